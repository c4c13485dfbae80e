"""Fighters take turns, and a referee may rule on each roll and on what comes of a test."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Generic, TypeVar

from tabletop import InvalidValue, Outcome, Prompt, Turn, evolve, record
from tabletop.lowgood import amounts
from tabletop.lowgood.d20 import attacks
from tabletop.lowgood.d20.actions import (
    MAX_EXTRA_DICE,
    SHIFTS,
    Action,
    Attack,
    Cast,
    Deed,
    Rule,
    Wait,
)
from tabletop.lowgood.d20.events import Harmed, Told, told_terms
from tabletop.lowgood.d20.state import Fight, Fighter, HasFight, Ruling, S, Terms
from tabletop.turns import REFEREE, next_in_turn, with_referee

WAIT = Wait()

_MAX_PASSES = 100_000
AMOUNTS = ("1", "d4", "d6", "d8", "d10", "d12", "d20")
_OUTCOMES = {
    "win": Outcome("win"),
    "loss": Outcome("loss"),
    "draw": Outcome("draw", "neither side can hurt the other"),
}

_AC, _IS_FIGHTING = attrgetter("ac"), attrgetter("is_fighting")

R = TypeVar("R")


def _asking(state: S, ruling: Ruling | None) -> S:
    return state.with_fight(evolve(state.fight, ruling=ruling))


@record
class System(Generic[S, R]):
    """What sets one d20 game apart. Its methods are that game's turn loop."""

    options: Callable[[S, R], Sequence[Action]]
    initiative: Callable[[S, Fighter, Turn[R]], int]
    start_of_fight: Callable[[S, Turn[R]], S]
    start_of_turn: Callable[[S, Turn[R]], S]
    perform: Callable[[S, Deed, Terms, Turn[R]], S]
    is_a_threat: Callable[[S, Fighter, Fighter, Turn[R]], bool]
    can_level: Callable[[S, str], bool]
    level_up: Callable[[S, str, Turn[R]], S]

    def legal_actions(self, state: S, rules: R) -> Sequence[Action]:
        fight = state.fight
        if fight.ending:
            return ()
        return (
            tuple(self._referee_options(state, fight.ruling))
            if fight.ruling
            else self.options(state, rules)
        )

    def step(self, state: S, action: Action, turn: Turn[R]) -> S:
        fight = state.fight
        if isinstance(action, Rule):
            return self._rule(state, fight.ruling or Ruling(), action, turn)
        if not isinstance(action, Deed):
            turn.emit(Told(f"{fight.fighter.name} waits."))
            return _asking(state, Ruling()) if fight.refereed else self._pass_turn(state, turn)
        if fight.refereed:
            return _asking(state, Ruling(action))
        state = self.perform(state, action, attacks.NO_TERMS, turn)
        if isinstance(action, Attack):
            is_news = state.fight is not fight and _someone_has_left(fight, state.fight)
        else:
            is_news = state.fight is not fight or isinstance(action, Cast)
        return self._pass_turn(self._counted(fight, state, turn) if is_news else state, turn)

    def settle(self, before: S, after: S, turn: Turn[R], ends_turn: bool) -> S:
        """Make what a variant's code did count. If it saves a side that was gone, play goes on."""
        if after == before and not ends_turn:
            return after
        was_won = before.fight.ending in ("win", "loss")
        if was_won:
            after = after.with_fight(evolve(after.fight, ending=None))
        state = self._counted(before.fight, after, turn)
        if state.fight.ending:
            return state
        if ends_turn or was_won:
            return self._pass_turn(_asking(state, None), turn)
        state = _asking(state, self._still_to_rule(state, turn.rules))
        return state if state.fight.ruling else self._carry_on(state, turn)

    def _still_to_rule(self, state: S, rules: R) -> Ruling | None:
        fight, ruling = state.fight, state.fight.ruling
        if ruling and ruling.deed:
            is_open = _can_act(fight.fighter) and ruling.deed in self.options(state, rules)
            return ruling if is_open else None
        subject = ruling and (ruling.harming or ruling.healing)
        return Ruling() if subject and not fight.named(subject).is_fighting else ruling

    def _counted(self, before: Fight, state: S, turn: Turn[R]) -> S:
        tell_deaths(before, state.fight, turn)
        return self.with_ending(state, turn)

    def with_ending(self, state: S, turn: Turn[R]) -> S:
        """The state with its ending, if a side is gone or, with no referee, nobody can be hurt."""
        fight = state.fight
        standing = [fighter for fighter in fight.fighters if fighter.is_fighting]
        sides = {fighter.side for fighter in standing}
        if len(sides) < 2:
            return state.with_fight(
                evolve(fight, ending="win" if "a" in sides else "loss", ruling=None)
            )
        if not fight.refereed:
            for one in standing:
                for foe in _softest(fight.foes_of(one)):
                    if self.is_a_threat(state, one, foe, turn):
                        return state
            return state.with_fight(evolve(fight, ending="draw"))
        return state

    def begun(self, state: S, turn: Turn[R]) -> S:
        state = self._counted(state.fight, self.start_of_fight(state, turn), turn)
        if state.fight.fighter.is_fighting and not state.fight.ending:
            after = self.start_of_turn(state, turn)
            state = after if after is state else self._counted(state.fight, after, turn)
        return self._carry_on(state, turn)

    def in_order(self, state: S, turn: Turn[R]) -> S:
        """The highest initiative acts first, and equals keep their places."""
        ranks = {each.name: -self.initiative(state, each, turn) for each in state.fight.fighters}
        if not any(ranks.values()):
            return state
        fighters = sorted(state.fight.fighters, key=lambda fighter: ranks[fighter.name])
        return state.with_fight(evolve(state.fight, fighters=tuple(fighters)))

    def _pass_turn(self, state: S, turn: Turn[R]) -> S:
        if state.fight.ending:
            return state
        return self._carry_on(self._next_turn(state, turn), turn)

    def _next_turn(self, state: S, turn: Turn[R]) -> S:
        fight = state.fight
        place = next_in_turn(fight.fighters, fight.acting, _IS_FIGHTING)
        state = state.with_fight(evolve(fight, acting=place))
        after = self.start_of_turn(state, turn)
        return after if after is state else self._counted(state.fight, after, turn)

    def _carry_on(self, state: S, turn: Turn[R]) -> S:
        """Pass over the fallen, and those who miss their turn, until somebody can act."""
        passes = 0
        while not (_can_act(fighter := state.fight.fighter) or state.fight.ending):
            if (passes := passes + 1) > _MAX_PASSES:
                raise InvalidValue(f"{_MAX_PASSES:,} turns in a row were missed: nobody can act.")
            if fighter.is_fighting:
                turn.emit(Told(f"{fighter.name} misses a turn."))
                state = state.with_fighter(evolve(fighter, turns_to_miss=fighter.turns_to_miss - 1))
            state = self._next_turn(state, turn)
        return state

    def _referee_options(self, state: S, ruling: Ruling) -> Iterator[Rule]:
        if ruling.deed:
            yield Rule("roll")
            terms = ruling.terms
            yield from (call for call in map(Rule, SHIFTS) if shifted(terms, call) != terms)
            yield Rule("forbid")
        elif ruling.harming or ruling.healing:
            yield from (Rule("by", amount) for amount in AMOUNTS)
        else:
            standing = [fighter for fighter in state.fight.fighters if fighter.is_fighting]
            yield Rule("done")
            yield from (Rule("harm", each.name) for each in standing)
            yield from (Rule("heal", each.name) for each in standing if each.hp.missing)
            yield from (Rule("remove", each.name) for each in standing)
            yield from (Rule("level", f.name) for f in standing if self.can_level(state, f.name))

    def _rule(self, state: S, ruling: Ruling, call: Rule, turn: Turn[R]) -> S:
        fight, name = state.fight, call.subject
        match call.verb:
            case "easier" | "harder" | "advantage" | "disadvantage":
                return _asking(state, evolve(ruling, terms=shifted(ruling.terms, call)))
            case "forbid":
                turn.emit(Told(f"The referee asks {fight.fighter.name} to think again."))
                return _asking(state, None)
            case "roll" if ruling.deed:
                state = self.perform(_asking(state, None), ruling.deed, ruling.terms, turn)
                if isinstance(ruling.deed, Attack):
                    return self._pass_turn(self._counted(fight, state, turn), turn)
            case "harm" | "heal" if call.by:
                state = _with_hp_changed(state, name, call.verb == "harm", call.by, turn)
            case "harm":
                return _asking(state, Ruling(harming=name))
            case "heal":
                return _asking(state, Ruling(healing=name))
            case "by":
                name = str(ruling.harming or ruling.healing)
                state = _with_hp_changed(state, name, bool(ruling.harming), call.subject, turn)
            case "remove":
                turn.emit(Told(f"{name} is out of the fight."))
                state = state.with_fighter(evolve(fight.named(name), out=True))
            case "level":
                turn.emit(Told(f"{name} gains a level."))
                state = self.level_up(state, name, turn)
            case _:
                return self._pass_turn(_asking(state, None), turn)
        return self._counted(fight, _asking(state, Ruling()), turn)


def _with_hp_changed(state: S, name: str, is_harm: bool, by: str, turn: Turn[Any]) -> S:
    amount = amounts.roll_amount(by, turn, "the referee's call", REFEREE)
    fighter = state.fight.named(name)
    if is_harm:
        return state.with_fighter(fighter.hurt(amount, turn, cause="the referee"))
    return state.with_fighter(fighter.heal(amount, turn))


def _can_act(fighter: Fighter) -> bool:
    return fighter.turns_to_miss <= 0 and fighter.is_fighting


def _someone_has_left(before: Fight, after: Fight) -> bool:
    for old, new in zip(before.fighters, after.fighters, strict=False):
        if new is not old and (new.side != old.side or not new.is_fighting):
            return True
    return False


def tell_deaths(before: Fight, after: Fight, turn: Turn[Any]) -> None:
    """Tell of each death that a variant's code brought about without a word."""
    if dead := {fighter.name for fighter in after.fighters if not fighter.hp.value}:
        dead -= {each.who for each in turn.events if isinstance(each, Harmed) and not each.hp_left}
        for fighter in before.fighters:
            if fighter.name in dead and fighter.hp.value:
                turn.emit(Harmed(fighter.name, fighter.hp.value, 0))


def _softest(foes: Sequence[Fighter]) -> Iterator[Fighter]:
    """Only AC and tags set one target apart from another."""
    seen = set()
    for foe in sorted(foes, key=_AC):
        if foe.tags not in seen:
            seen.add(foe.tags)
            yield foe


def shifted(terms: Terms, call: Rule) -> Terms:
    """The terms after `harder` or its like, which stop at their limits."""
    modifier, dice = (step * int(call.subject or 1) for step in SHIFTS[call.verb])
    return Terms(
        amounts.held(terms.modifier + modifier, amounts.MAX_MODIFIER),
        amounts.held(terms.extra_dice + dice, MAX_EXTRA_DICE),
    )


def outcome(state: HasFight) -> Outcome | None:
    return _OUTCOMES[state.fight.ending] if state.fight.ending else None


def turn_is_open(state: HasFight) -> bool:
    return not (state.fight.ending or state.fight.ruling)


def seats(state: HasFight) -> list[str]:
    return with_referee([fighter.name for fighter in state.fight.fighters], state.fight.refereed)


def actor(state: HasFight) -> str:
    return REFEREE if state.fight.ruling else state.fight.fighter.name


def opponents(state: HasFight) -> list[str]:
    return with_referee(fighter.name for fighter in state.fight.fighters if fighter.side == "b")


def opposed(state: HasFight) -> bool:
    return state.fight.ruling is not None or state.fight.fighter.side == "b"


def prompt(state: HasFight, rules: Any) -> Prompt[Action]:
    name, ruling = state.fight.fighter.name, state.fight.ruling
    if ruling is None:
        return Prompt(f"What does {name} do?")
    if ruling.deed:
        terms = ", ".join(told_terms(ruling.terms.modifier, ruling.terms.extra_dice))
        text = f"{name} wants to {ruling.deed}{terms and f' ({terms})'}."
        return Prompt(text, Rule("roll"), topic="a roll")
    if ruling.harming or ruling.healing:
        return Prompt("By how much? Type any number or dice, as in `by 3` or `by 2d6`.")
    return Prompt("What comes of it?", Rule("done"), topic="what comes of it")
