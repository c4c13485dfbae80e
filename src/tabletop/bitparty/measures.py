"""What a study reads from a finished game, and counts along the way."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tabletop import Step
from tabletop.bitparty.events import Attacked, Fell, RoundBegan
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, State


def _rounds(state: State) -> int:
    return state.order.round


def _level(state: State) -> float:
    return sum(hero.level for hero in state.heroes) / len(state.heroes)


def _enemies_left(state: State) -> int:
    return len(state.enemies)


def _heroes_dead(state: State) -> int:
    return sum(not hero.alive for hero in state.heroes)


def _health_left(duel: Duel) -> int:
    return duel.hero.health.value


def _energy_left(duel: Duel) -> int:
    return duel.hero.energy.value


def _enemy_health_left(duel: Duel) -> int:
    return duel.enemy.stats.health.value if duel.enemy.stats else 0


def _deaths(step: Step[Any, Rules]) -> list[Fell]:
    return [event for event in step.events if isinstance(event, Fell) and event.enemy is None]


def _deaths_by_cause(step: Step[Any, Rules]) -> list[str]:
    return [death.cause for death in _deaths(step)]


def _deaths_by_class(step: Step[State, Rules]) -> list[str]:
    roles = [step.after.named(death.who).role for death in _deaths(step)]
    return [step.rules.classes[role].name if role else "no class" for role in roles]


def _deaths_by_round(step: Step[State, Rules]) -> Iterator[int]:
    round = step.before.order.round
    for event in step.events:
        if isinstance(event, RoundBegan):
            round = event.round
        elif isinstance(event, Fell) and event.enemy is None:
            yield round


def _kills_by_enemy(step: Step[State, Rules]) -> list[str]:
    return [event.who for event in step.events if isinstance(event, Fell) and event.enemy]


def _attacks_by_name(step: Step[Any, Rules]) -> list[str]:
    return [event.attack for event in step.events if isinstance(event, Attacked) and event.by_hero]


IN_THE_GAME = {
    "rounds": _rounds,
    "level": _level,
    "heroes dead": _heroes_dead,
    "enemies left": _enemies_left,
}
IN_DUELS = {
    "health left": _health_left,
    "energy left": _energy_left,
    "enemy health left": _enemy_health_left,
}
TALLIES_IN_DUELS = {"deaths by cause": _deaths_by_cause, "attacks by name": _attacks_by_name}
TALLIES_IN_THE_GAME: dict[str, Callable[[Step[State, Rules]], Iterable[str | int]]] = {
    "deaths by cause": _deaths_by_cause,
    "deaths by class": _deaths_by_class,
    "deaths by round": _deaths_by_round,
    "kills by enemy": _kills_by_enemy,
    "attacks by name": _attacks_by_name,
}
