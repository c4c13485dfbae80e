"""A ruleset wrapped so that it carries what variants add: actions, reactions, endings, memories."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from attrs import evolve, fields, frozen

from tabletop.dice import Roller, Scripted
from tabletop.engine import commands
from tabletop.engine.binding import AnyRuleset, Binding
from tabletop.engine.branching import could_happen
from tabletop.engine.invariants import Invariant, Step
from tabletop.engine.memories import Extended, base_of, in_words, remembering
from tabletop.engine.reading import listed_form
from tabletop.engine.ruleset import AnyInvariant, Bot, Outcome, Prompt
from tabletop.engine.turn import Turn
from tabletop.engine.variants import NewAction, TargetedAction
from tabletop.engine.view import View, wrapped
from tabletop.errors import InvalidValue, VariantError

if TYPE_CHECKING:
    from tabletop.engine.game import Game

_MAX_REACTIONS = 1_000
_HINT_TRIALS = 64


@frozen
class Aimed:
    """A TargetedAction on one of its targets."""

    text: str
    target: str

    def __str__(self) -> str:
        return f"{self.text} {self.target}"


ADDED = (NewAction, Aimed)
"""The classes of the actions that variants add."""


@frozen
class Extension:
    """The hooks of the wrapped ruleset, whose own code goes on seeing only its own types."""

    ruleset: AnyRuleset
    bound: Binding

    def extended(self) -> AnyRuleset:
        ruleset, bound = self.ruleset, self.bound
        if not bound.changes_play:
            return ruleset
        hooks: dict[str, Any] = {name: _on_own_types(hook) for name, hook in _hooks(ruleset)}
        own = "start step legal_actions outcome every_action describe objection prompt view"
        hooks |= {name: getattr(self, name) for name in own.split()}
        if ruleset.observe and bound.memories:
            hooks["observe"] = partial(_keeping_memories, ruleset.observe)
            hooks["imagine"] = ruleset.imagine and partial(_keeping_memories, ruleset.imagine)
        hooks["bots"] = {name: partial(self.choose, bot) for name, bot in ruleset.bots.items()}
        hooks["invariants"] = [_invariant_on_base(each) for each in ruleset.invariants]
        return evolve(ruleset, **hooks)

    def start(self, setup: Any, turn: Turn[Any]) -> Any:
        return self._finished(self.ruleset.start(setup, turn), turn)

    def step(self, state: Any, action: Any, turn: Turn[Any]) -> Any:
        before = base_of(state)
        if self.bound.memories:
            turn.memories = state.memories
        if not isinstance(action, ADDED):
            return self._finished(self.ruleset.step(before, action, turn), turn)
        added = self.bound.actions[type(action) is Aimed, action.text].checked
        target = (action.target,) if isinstance(action, Aimed) else ()
        do: Callable[..., Any] = added.do
        after = do(self._for_a_variant(before, turn), *target, turn)
        if added.ends_turn is not None:
            after = self._settled(before, after, turn, added.ends_turn)
        return self._finished(after, turn)

    def _for_a_variant(self, base: Any, turn: Turn[Any]) -> Any:
        state = remembering(base, turn.memories) if self.bound.memories else base
        return base if isinstance(state, Extended) else state

    def _settled(self, before: Any, after: Any, turn: Turn[Any], ends_turn: bool) -> Any:
        settle = self.ruleset.settle
        return settle(before, after, turn, ends_turn) if settle else after

    def _finished(self, state: Any, turn: Turn[Any]) -> Any:
        if self.bound.reactions:
            state = self._reacted(state, turn)
        return remembering(state, turn.memories) if self.bound.memories else state

    def _reacted(self, state: Any, turn: Turn[Any]) -> Any:
        """Events from settling cause further reactions, and a reaction's own do not."""
        events, of_reactions, count = turn.events, set[int](), 0
        for place, event in enumerate(events):
            for source, reaction in self.bound.reactions:
                if place in of_reactions or not isinstance(event, reaction.kind):
                    continue
                if (count := count + 1) > _MAX_REACTIONS:
                    raise VariantError(source, ["reactions: They set one another off without end."])
                first = len(events)
                after = reaction.do(self._for_a_variant(state, turn), event, turn)
                of_reactions.update(range(first, len(events)))
                state = self._settled(state, after, turn, False)
        return state

    def _ending(self, state: Any) -> Outcome | None:
        for ending in self.bound.endings[::-1]:
            if found := ending(state, self.bound.rules):
                return found
        return None

    def outcome(self, state: Any) -> Outcome | None:
        return self.ruleset.outcome(base_of(state)) or self._ending(state)

    def legal_actions(self, state: Any, rules: Any) -> Sequence[Any]:
        return self._allowed(state, self.offered(state, rules))

    def offered(self, state: Any, rules: Any) -> tuple[Any, ...]:
        """The legal actions, before any is forbidden."""
        own = tuple(self.ruleset.legal_actions(base_of(state), rules))
        if not own or self._ending(state):
            return ()
        return (*own, *self._added(state, rules))

    def _added(self, state: Any, rules: Any) -> Iterator[object]:
        is_open = self.ruleset.turn_is_open
        for given, action in self.bound.actions.values():
            if action.ends_turn and is_open and not is_open(base_of(state)):
                continue
            if isinstance(action, TargetedAction):
                targets = dict.fromkeys(action.targets(state, rules))
                yield from (Aimed(action.text, target) for target in targets)
            elif action.when(state, rules) and isinstance(given, NewAction):
                yield given

    def _allowed(self, state: Any, actions: Sequence[Any]) -> Sequence[Any]:
        if not self.bound.forbidden:
            return actions
        return [action for action in actions if not self._forbidden(state, action)] or actions

    def _forbidden(self, state: Any, action: Any) -> str | None:
        for forbids in self.bound.forbidden:
            if reason := forbids(state, action, self.bound.rules):
                return reason
        return None

    def every_action(self, rules: Any) -> Iterable[Any]:
        own = self.ruleset.every_action(rules) if self.ruleset.every_action else ()
        added = [given for given, _ in self.bound.actions.values()]
        return (*own, *[action for action in added if isinstance(action, NewAction)])

    def describe(self, state: Any, action: Any, rules: Any) -> str:
        if not isinstance(action, ADDED):
            describe = self.ruleset.describe
            return describe(base_of(state), action, rules) if describe else ""
        hint: Any = self.bound.actions[type(action) is Aimed, action.text].checked.describe
        target = (action.target,) if isinstance(action, Aimed) else ()
        return str(hint(state, *target, rules) if callable(hint) else hint)

    def objection(self, state: Any, action: Any, rules: Any) -> str | None:
        for form in (action, listed_form(action)):
            if form in self.offered(state, rules):
                return self._forbidden(state, form)
        if isinstance(action, ADDED) or not self.ruleset.objection:
            return None
        return self.ruleset.objection(base_of(state), action, rules)

    def prompt(self, state: Any, rules: Any) -> Prompt[Any]:
        if self._ending(state):
            return Prompt("The game is over.")
        ask = self.ruleset.prompt
        prompt = ask(base_of(state), rules) if ask else Prompt[Any]("What now?")
        if not self.bound.forbidden or not (legal := self.legal_actions(state, rules)):
            return prompt
        default = prompt.default if prompt.default in legal else None
        clock = prompt.clock if prompt.clock and prompt.clock.timeout in legal else None
        return evolve(prompt, default=default, clock=clock)

    def view(self, state: Any, rules: Any) -> View:
        base, draw = base_of(state), self.ruleset.view
        view = draw(base, rules) if draw else View.of(str(base))
        labelled = [memory for memory in self.bound.memories.values() if memory.label]
        shown = [f"{memory.label}: {in_words(memory.get(state))}" for memory in labelled]
        return View((*view.lines, *[line for text in shown for line in wrapped(text, "yellow")]))

    def choose(
        self, bot: Bot[Any, Any, Any], game: "Game[Any, Any, Any]", state: Any, roller: Roller
    ) -> Any:
        """What one of the ruleset's own bots does, which knows nothing of the variants."""
        for advise in reversed(self.bound.advice):
            action = on_offer(advise(game, state, roller), game.legal_actions(state))
            if action is not None:
                return action
        if not self.bound.forbidden:
            return bot(game.unextended, base_of(state), roller)
        action = bot(game._played_by(self._filtered(state)), base_of(state), roller)
        if action in (legal := game.legal_actions(state)):
            return action
        default = game.prompt(state).default
        return roller.one_of(legal, "an action that is allowed") if default is None else default

    def _filtered(self, now: Any) -> AnyRuleset:
        """The ruleset less what is forbidden, with the memories as they now are."""

        def legal_actions(base: Any, rules: Any) -> Sequence[Any]:
            state = remembering(base, now.memories) if self.bound.memories else base
            return self._allowed(state, tuple(self.ruleset.legal_actions(base, rules)))

        return evolve(self.ruleset, legal_actions=legal_actions)


def may_run_variant_code(ruleset: AnyRuleset, bound: Binding, state: Any, action: Any) -> bool:
    """Whether one of the book's actions could, on some dice, reach a variant's code."""
    added = {id: _stop for id, run in bound.effects.items() if run != ruleset.effects.get(id)}
    kinds = tuple(reaction.kind for _, reaction in bound.reactions)
    if isinstance(action, ADDED) or not (bound.overrides or added or kinds):
        return False

    def is_reacted_to(trial: Turn[Any]) -> bool:
        ruleset.step(base_of(state), action, trial)
        return any(isinstance(event, kinds) for event in trial.events)

    stops = dict.fromkeys(bound.overrides, _stop)
    turn = Turn(Scripted(), bound.rules, stops, bound.effects | added)
    return could_happen(is_reacted_to, turn, trials=_HINT_TRIALS)


def _stop(*args: object, **kwargs: object) -> NoReturn:
    raise InvalidValue("A variant's code was reached.")


def on_offer(advised: Any, legal: Sequence[Any]) -> Any:
    """The legal action that was advised, by itself or by its text, or None."""
    action = commands.spelled(advised, legal) if isinstance(advised, str) else advised
    return action if action in legal else None


def _hooks(ruleset: AnyRuleset) -> Iterator[tuple[str, Any]]:
    for field in fields(type(ruleset)):
        hook = getattr(ruleset, field.name)
        if callable(hook) and field.name not in ("rules", "state", "setup"):
            yield field.name, hook


def _on_own_types(hook: Callable[..., Any]) -> Callable[..., Any]:
    """The hook, given states without their memories. Of a variant's action it says nothing."""

    def call(*arguments: Any) -> Any:
        if any(isinstance(each, ADDED) for each in arguments):
            return None
        return hook(*map(base_of, arguments))

    return call


def _keeping_memories(hook: Callable[..., Any], state: Any, *arguments: Any) -> Any:
    return remembering(hook(state.base, *arguments), state.memories)


def _on_base_step(function: Callable[[Step[Any, Any]], object]) -> Callable[..., Any]:
    return lambda step: function(
        evolve(step, before=base_of(step.before), after=base_of(step.after))
    )


def _invariant_on_base(invariant: AnyInvariant) -> AnyInvariant:
    adapt: Any = _on_own_types if isinstance(invariant, Invariant) else _on_base_step
    when = invariant.when and adapt(invariant.when)
    return type(invariant)(invariant.name, adapt(invariant.holds), when=when)
