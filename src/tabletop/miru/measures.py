"""What a study of MIRU reports: numbers of the last state, and counts of deaths."""

from collections.abc import Callable, Mapping

from tabletop import Step
from tabletop.miru import camp, sheet
from tabletop.miru.events import Died
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, State


def _days(state: State) -> int:
    return state.day


def _hp_left(state: State | Fight) -> int:
    return state.hero.hp.value


def _tiles_mapped(state: State) -> int:
    return len(state.map.terrain)


def _bits_left(state: State) -> int:
    return state.hero.bits


def _enemy_hp_left(fight: Fight) -> int:
    return fight.enemy.hp.value


def _ep_left(fight: Fight) -> int:
    return fight.hero.ep.value


OF_THE_GAME: Mapping[str, Callable[[State], float]] = {
    "days": _days,
    "HP left": _hp_left,
    "tiles mapped": _tiles_mapped,
    "Bits left": _bits_left,
}

OF_A_FIGHT: Mapping[str, Callable[[Fight], float]] = {
    "HP left": _hp_left,
    "enemy HP left": _enemy_hp_left,
    "EP left": _ep_left,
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


def _places(step: Step[State, Rules]) -> list[str]:
    return [_kind_of_place(step.after, step.rules) for _ in _causes(step)]


def _days_of_death(step: Step[State, Rules]) -> list[int]:
    return [step.after.day for _ in _causes(step)]


TALLIES_OF_THE_GAME: Mapping[str, Callable[[Step[State, Rules]], list[str] | list[int]]] = {
    "deaths by cause": _causes,
    "deaths by place": _places,
    "deaths by day": _days_of_death,
}


def _causes_in_a_fight(step: Step[Fight, Rules]) -> list[str]:
    hero = step.after.hero
    return [] if hero.hp else [sheet.cause_of_death(hero, step.events)]


def _last_actions(step: Step[Fight, Rules]) -> list[str]:
    return [str(step.action or "none") for _ in _causes_in_a_fight(step)]


TALLIES_OF_A_FIGHT: Mapping[str, Callable[[Step[Fight, Rules]], list[str]]] = {
    "deaths by cause": _causes_in_a_fight,
    "deaths by last action": _last_actions,
}
