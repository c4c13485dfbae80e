"""Both armies as an onlooker sees them: neither side's order shows until both are in."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tabletop import Gauge
from tabletop.lowgood import art
from tabletop.lowgood.mass import field, secrets
from tabletop.lowgood.mass.actions import Action, Next
from tabletop.lowgood.mass.companies import Company, companies
from tabletop.lowgood.mass.rounds import being_ordered
from tabletop.lowgood.mass.rules import Rules, Unit
from tabletop.lowgood.mass.state import Side, State
from tabletop.panels import Board, Panel, Sheet


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    seen = secrets.observe(state, None, rules)
    a, b = companies(seen.a, seen), companies(seen.b, seen)
    yield Board("", (), draw=partial(field.picture, a, b))
    yield from _army(seen.a, "a", a, seen)
    yield from _army(seen.b, "b", b, seen)


def _army(
    side: Side, place: Literal["a", "b"], kinds: list[Company], state: State
) -> Iterator[Sheet]:
    last = getattr(state.rounds[-1], place) if state.rounds else None
    yield Sheet(
        f"Army {side.name}",
        id=side.name,
        subtitle=f"{side.size:,} on the field",
        stats={"Rolled": f"{last.total:,}", "Dealt": f"{last.damage:,}"} if last else {},
        tags=["victory"] if state.ending == ("win" if place == "a" else "loss") else [],
        lists={"First to take damage": side.order},
        side=place,
        art=art.BANNERS[place],
        is_active=side is state.side and not state.ending,
    )
    for company in kinds:
        rows, wounds = company.rows, sum(unit.wounds for unit in company.rows)
        fates = {"fled": company.fled, "dead": company.dead, "damage": company.standing and wounds}
        yield Sheet(
            company.kind,
            id=_id(company.kind, side),
            subtitle="; ".join(dict.fromkeys(map(_numbers, rows))),
            gauges={"Units": Gauge(company.standing, company.size)},
            tags=[f"{count:,} {fate}" for fate, count in fates.items() if count],
            side=place,
            art=art.emblem(company.kind, art.SWORD),
            is_out=not company.standing,
        )


def _numbers(unit: Unit) -> str:
    modifier = f" ({unit.attack_modifier:+})" if unit.attack_modifier else ""
    return f"attack {unit.dice}{modifier}, health {unit.health:,}"


def _id(kind: str, side: Side) -> str:
    return f"{kind} of {side.name}"


def concerns(state: State, action: Action, rules: Rules) -> str | None:
    if isinstance(action, Next) and state.picking:
        return _id(action.kind, being_ordered(state, state.picking)[0])
    return None
