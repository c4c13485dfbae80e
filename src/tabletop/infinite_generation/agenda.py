"""Working through the agenda, from one real decision to the next."""

from collections.abc import Callable, Sequence

from tabletop import Outcome
from tabletop.infinite_generation import combat, free_actions, settling
from tabletop.infinite_generation.actions import PASS, Action, FreeAction
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import DECISIONS, ROUTINES, Decision, Routine
from tabletop.infinite_generation.state import State, Task
from tabletop.turns import Agenda, Question, with_referee

_OUTCOMES = {"win": Outcome("win"), "loss": Outcome("loss"), "escaped": Outcome("escaped")}


def _in_place(run: Routine) -> Callable[[Play, Task, Turn], Play]:
    def stage(play: Play, due: Task, turn: Turn) -> Play:
        run(play, due)
        return play

    return stage


def _question(decision: Decision) -> Question[Play, Task, Action]:
    def answer(play: Play, asked: Task, action: Action, turn: Turn) -> Play:
        if action == PASS:
            if decision.declined:
                decision.declined(play, asked)
        elif decision.kind == "pause" and isinstance(action, FreeAction):
            free_actions.act(play, asked, action)
        else:
            decision.answer(play, asked, action)
        return play

    def skipped(play: Play, asked: Task, turn: Turn) -> Play:
        if decision.unasked:
            play.tell(decision.unasked.format(who=asked.who))
        if decision.declined:
            decision.declined(play, asked)
        return play

    return Question(
        lambda play, asked, rules: decision.options(play, asked),
        answer,
        ask="if_several" if decision.kind == "forced" else "if_any",
        otherwise=skipped if decision.declined or decision.unasked else None,
    )


_STAGES: dict[str, Question[Play, Task, Action] | Callable[[Play, Task, Turn], Play]] = {
    **{name: _in_place(run) for name, run in ROUTINES.items()},
    **{name: _question(decision) for name, decision in DECISIONS.items()},
}
_AGENDA = Agenda[Play, Task, Action](lambda due: _STAGES[due.stage], without_first=Play.skip_task)


def legal_actions(state: State, rules: Rules) -> Sequence[Action]:
    if not state.agenda:
        return ()
    at, asked = Position(state, rules), state.agenda[0]
    decision = DECISIONS[asked.stage]
    options = decision.options(at, asked)
    if decision.kind == "pause":
        return (*options, *free_actions.options(at, asked))
    # A referee's amendment can leave a question with nothing to offer.
    return options if decision.kind == "forced" and options else (*options, PASS)


def step(state: State, action: Action, turn: Turn) -> State:
    return _AGENDA.step(Play(state, turn), action, turn).state()


def carry_on(play: Play) -> State:
    return _AGENDA.carry_on(play, play.turn).state()


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    """Make a house rule's change count, and play on to the next question that makes sense."""
    if after == before and not ends_turn:
        return after
    play = Play(after, turn)
    if ends_turn and play.agenda and play.agenda[0].stage == combat.READY:
        play.skip_task().next(Task(combat.TURN_SPENT))
    settling.take_note(play, before, before.actor if ends_turn else "")
    settling.conclude(play)
    return carry_on(play)


def turn_is_open(state: State) -> bool:
    """Only a battle has turns, and the party spends each one together, before it rolls."""
    if not state.battle or not state.agenda or state.agenda[0].stage != combat.READY:
        return False
    out = state.battle.absent + state.battle.paralysed
    return any(not pc.is_ghost and pc.name not in out for pc in state.party.values())


def outcome(state: State) -> Outcome | None:
    return _OUTCOMES[state.ending] if state.ending else None


def seats(state: State) -> list[str]:
    return with_referee(state.party, state.adventure.administrator if state.adventure else None)


def actor(state: State) -> str:
    return state.actor
