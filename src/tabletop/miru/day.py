"""The order of play: which chapter of the rules answers in each phase."""

from collections.abc import Callable, Iterable
from typing import Any

from tabletop import Outcome, evolve, record
from tabletop.grids import Hex
from tabletop.miru import camp, encounters, exploring, god, scenes, sheet, tower, travel, village
from tabletop.miru.actions import Action
from tabletop.miru.effects import Effect
from tabletop.miru.events import Died, Told
from tabletop.miru.rules import Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import (
    UNFOLDING,
    Bedtime,
    Choosing,
    Eating,
    Fighting,
    Giving,
    Keypad,
    Meeting,
    Morning,
    Phase,
    Questing,
    Repeating,
    Shopping,
    Starting,
    State,
    Unfolding,
    Won,
)
from tabletop.turns import Agenda, Question


@record
class Setup:
    name: str = "Wanderer"
    """The hero's name."""


def check_setup(setup: Setup, rules: Rules) -> Iterable[str]:
    if not 1 <= len(setup.name.strip()) <= 40 or "\n" in setup.name:
        yield "name: A name is one line of 1 to 40 letters."


def start(setup: Setup, turn: Turn) -> State:
    rules = turn.rules
    turn.emit(Told(f"A robot took your brother. You, {setup.name}, set out to end their God."))
    middle = Hex(rules.grid.columns // 2 + 1, rules.grid.rows)
    return State(sheet.new_hero(setup.name, rules.hero.items, rules), middle, middle)


def outcome(state: State) -> Outcome | None:
    if isinstance(state.phase, Won):
        return Outcome("win", f"{state.hero.name} killed the God on day {state.day}.")
    if not state.hero.hp:
        return Outcome("loss", f"{state.hero.name} died on day {state.day}.")
    return None


def _due(state: State) -> Phase | Effect | None:
    """The phase's question or, with none open, the scene's next effect. After those comes dusk."""
    if state.hero.hp.value <= 0 or isinstance(state.phase, Won):
        return None
    return state.agenda[0] if state.agenda and isinstance(state.phase, Unfolding) else state.phase


def _without_due(state: State) -> State:
    """A phase lasts until its answer brings on another."""
    if state.agenda and isinstance(state.phase, Unfolding):
        return evolve(state, agenda=state.agenda[1:])
    return state


_Stage = Question[State, Any, Action] | Callable[[State, Any, Turn], State]
_PHASES: dict[type, _Stage] = {
    Starting: Question(travel.start_options, travel.set_out),
    Morning: Question(travel.morning_options, travel.travel),
    Meeting: Question(encounters.meeting_options, encounters.meet),
    Repeating: Question(scenes.repeat_options, scenes.repeat),
    Choosing: Question(scenes.choice_options, scenes.choose),
    Giving: Question(scenes.gift_options, scenes.give),
    Fighting: Question(encounters.fight_options, encounters.act),
    Shopping: Question(village.shop_options, village.shop),
    Questing: Question(village.quest_options, village.accept),
    Keypad: Question(tower.options, tower.act),
    Unfolding: camp.dusk,
    Eating: Question(camp.meal_options, camp.dine),
    Bedtime: Question(camp.bed_options, camp.sleep),
}


def _stage_of(due: Phase | Effect) -> _Stage:
    return _PHASES.get(type(due), scenes.unfold)


AGENDA = Agenda(_stage_of, first=_due, without_first=_without_due)


def step(state: State, action: Action, turn: Turn) -> State:
    state = AGENDA.step(state, action, turn)
    if not state.hero.hp:
        _tell_of_death(state, turn)
    return state


def _tell_of_death(state: State, turn: Turn) -> None:
    turn.emit(Died(state.hero.name, cause=sheet.cause_of_death(state.hero, turn.events)))


def turn_is_open(state: State) -> bool:
    """A turn is one action in a fight, and otherwise the day's move."""
    return bool(state.hero.hp) and isinstance(state.phase, Fighting | Morning)


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    """Make a house rule's change count, and carry on to the next question."""
    if after == before and not ends_turn:
        return after
    state = encounters.settle(after, turn, ends_turn and bool(before.fight))
    if state.hero.hp:
        phase = after.phase
        if not before.hero.hp and isinstance(phase, Unfolding):
            # Brought back: the rest of the scene was for a hero who had lived through it.
            state = travel.dawn(evolve(state, agenda=()), turn)
        elif ends_turn and isinstance(before.phase, Morning) and isinstance(phase, Morning):
            state = travel.spend_the_day(state, phase, before.place, turn)
        else:
            state = _without_stale_question(state, turn)
        state = AGENDA.carry_on(state, turn)
    if not state.hero.hp and (before.hero.hp or after.hero.hp):
        _tell_of_death(state, turn)
    return state


def _without_stale_question(state: State, turn: Turn) -> State:
    match state.phase:
        case Choosing() | Giving() if not any(AGENDA.legal_actions(state, turn.rules)):
            return evolve(state, phase=UNFOLDING)
        case Shopping() | Questing() if not camp.in_village(state):
            return evolve(state, phase=UNFOLDING)
        case Meeting() if not god.is_here(state):
            return exploring.explore(evolve(state, phase=UNFOLDING), turn)
    return camp.settle(state, turn)
