"""Each entity's pools and skills, and what they contend over."""

from collections.abc import Iterator

from tabletop.lowgood import art
from tabletop.lowgood.contest.events import told_challenge
from tabletop.lowgood.contest.rules import Rules
from tabletop.lowgood.contest.state import Pool, State
from tabletop.panels import Panel, Sheet


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    yield Sheet("", lists={"Challenges": [told_challenge(each) for each in state.challenges]})
    for place, entity in enumerate(state.entities):
        pools = {name: pool for name, pool in entity.pools.items() if isinstance(pool, Pool)}
        is_active = place == state.acting and not state.ending
        tags = ["dead"] if entity.is_dead else []
        if entity.turns_to_miss > 0:
            tags.append(f"turns to miss {entity.turns_to_miss}")
        if is_active and state.modifier:
            tags.append(f"next roll {state.modifier:+}")
        yield Sheet(
            entity.name,
            gauges={name: pool.hp for name, pool in pools.items()},
            tags=tags,
            lists={
                "Skills": [f"{name} {skill}" for name, skill in entity.skills.items()],
                "Pools": [f"{name} from {pool.skill}" for name, pool in pools.items()],
            },
            side="b" if place else "a",
            art=art.emblem(entity.name, art.BUST),
            is_active=is_active,
            is_out=state.ending == ("win" if place else "loss"),
        )
