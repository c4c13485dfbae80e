"""What a study of MIRU reports: numbers of the last state, and counts of deaths."""

from collections.abc import Callable, Mapping

from tabletop import Step
from tabletop.miru import camp, sheet
from tabletop.miru.events import Died
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, State

OF_THE_GAME: Mapping[str, Callable[[State], float]] = {
    "days": lambda state: state.day,
    "HP left": lambda state: state.hero.hp.value,
    "tiles mapped": lambda state: len(state.map.terrain),
    "Bits left": lambda state: state.hero.bits,
}

OF_A_FIGHT: Mapping[str, Callable[[Fight], float]] = {
    "HP left": lambda fight: fight.hero.hp.value,
    "enemy HP left": lambda fight: fight.enemy.hp.value,
    "EP left": lambda fight: fight.hero.ep.value,
}


def _causes(step: Step[State, Rules]) -> list[str]:
    """The cause of the hero's death, unless a house rule has brought them back."""
    if step.after.hero.hp:
        return []
    return [event.cause for event in step.events if isinstance(event, Died)][-1:]


def _kind_of_place(state: State, rules: Rules) -> str:
    if camp.in_village(state):
        return "Village"
    terrain = state.map.terrain.get(state.place)
    return rules.terrains[terrain].name if terrain else "Unmapped"


TALLIES_OF_THE_GAME: Mapping[str, Callable[[Step[State, Rules]], list[str] | list[int]]] = {
    "deaths by cause": _causes,
    "deaths by place": lambda step: [_kind_of_place(step.after, step.rules) for _ in _causes(step)],
    "deaths by day": lambda step: [step.after.day for _ in _causes(step)],
}


def _causes_in_a_fight(step: Step[Fight, Rules]) -> list[str]:
    hero = step.after.hero
    return [] if hero.hp else [sheet.cause_of_death(hero, step.events)]


TALLIES_OF_A_FIGHT: Mapping[str, Callable[[Step[Fight, Rules]], list[str]]] = {
    "deaths by cause": _causes_in_a_fight,
    "deaths by last action": lambda step: [
        str(step.action or "none") for _ in _causes_in_a_fight(step)
    ],
}
