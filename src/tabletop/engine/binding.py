"""Stacking variants on a ruleset, each checked whole as it goes on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from attrs import Factory, define, evolve, fields, has

from tabletop._internal.text import find, fold, nearest, quote, suggest
from tabletop.engine import commands
from tabletop.engine.mistakes import Blame, Wanted, checked, giving_a_state, returned_by
from tabletop.engine.ruleset import AnyInvariant, Outcome, Ruleset
from tabletop.engine.turn import Memory
from tabletop.engine.variants import AnyAction, Reaction, TargetedAction, Variant, file_of
from tabletop.errors import VariantError

AnyRuleset = Ruleset[Any, Any, Any]

_MAX_STACKS = 64
_PATCHED: WeakKeyDictionary[object, dict[tuple[str, ...], dict[str, Any]]] = WeakKeyDictionary()
"""By ruleset and stack of patches, the sections of the rules that came of them.

A host loads the same few variants again and again, and checking one takes tens of milliseconds.
"""


class BoundAction(NamedTuple):
    given: AnyAction
    checked: AnyAction
    """The same, with functions whose results are checked."""


@define
class Binding:
    """The rules, procedures and invariants of a game, after its variants are applied."""

    rules: Any
    effects: dict[str, Callable[..., Any]]
    overrides: dict[str, Callable[..., Any]] = Factory(dict)
    actions: dict[tuple[bool, str], BoundAction] = Factory(dict)
    """By whether it takes a target, and its text."""
    reactions: list[tuple[str, Reaction]] = Factory(list)
    """Each after its variant's source."""
    forbidden: list[Callable[[Any, Any, Any], str | None]] = Factory(list)
    endings: list[Callable[[Any, Any], Outcome | None]] = Factory(list)
    advice: list[Callable[..., Any]] = Factory(list)
    memories: dict[str, Memory[Any]] = Factory(dict)
    invariants: dict[str, AnyInvariant] = Factory(dict)
    dropped: set[str] = Factory(set)
    left_out: list[str] = Factory(list)
    found: list[Any] = Factory(list)
    """For each variant, the rules as it found them."""
    patches: tuple[str, ...] = ()
    """Each patch so far as text, which tells two stacks apart."""

    @property
    def changes_play(self) -> bool:
        """Whether there is more in it than a Turn can carry."""
        parts = self.actions, self.reactions, self.forbidden, self.endings, self.advice
        return any(parts) or bool(self.memories)


def bind(ruleset: AnyRuleset, variants: Sequence[Variant], onto: Binding | None = None) -> Binding:
    """What is in force with these variants on top of the book's rules, or of an earlier binding."""
    binding = Binding(ruleset.rules, dict(ruleset.effects))
    if onto:
        parts = {field.name: copy(getattr(onto, field.name)) for field in fields(Binding)[1:]}
        binding = Binding(onto.rules, **parts)
    for variant in variants:
        if problems := list(_add(binding, variant, ruleset)):
            raise VariantError(variant.source, problems)
    return binding


def is_for(variant: Variant, ruleset: AnyRuleset) -> bool:
    """Whether it was written for this very game, and not for a whole that this is a fight of."""
    return fold(variant.game or ruleset.name) == fold(ruleset.name)


def _add(binding: Binding, variant: Variant, ruleset: AnyRuleset) -> Iterator[str]:
    binding.found.append(binding.rules)
    yield from variant.faults
    is_whole = is_for(variant, ruleset)
    if not is_whole and not fold(ruleset.name).startswith(fold(variant.game) + "."):
        yield f"game: This variant is for {quote(variant.game)}, not for {ruleset.name!r}."
        return
    for id, effect in variant.effects.items():
        binding.effects[id] = giving_a_state(effect, Blame(variant.source, f"effects.{id}"))
    if variant.rules:
        yield from _patch(binding, variant, ruleset)
    yield from _override(binding, variant, ruleset)
    binding.memories |= {memory.name: memory for memory in variant.memories}
    known = [*(invariant.name for invariant in ruleset.invariants), *binding.invariants]
    for dropped in variant.drop_invariants:
        if found := find(dropped, known):
            binding.dropped.add(found)
            binding.invariants.pop(found, None)
        elif is_whole:
            yield f"drop_invariants: There is no {quote(dropped)}. {suggest(dropped, known)}"
    texts = [each for each in variant.forbid if isinstance(each, str)]
    binding.forbidden += [partial(_forbids_text, text, variant.name) for text in texts]
    # A fight has a state of its own, which code written for the whole game cannot read.
    if is_whole:
        yield from _add_actions(binding, variant, ruleset)
        _add_state_code(binding, variant)
        yield from _mistyped(texts, binding, ruleset)
    else:
        binding.left_out += [f"{part} of {quote(variant.name)}" for part in _state_code(variant)]


def _patch(binding: Binding, variant: Variant, ruleset: AnyRuleset) -> list[str]:
    from tabletop.engine import codec, patching

    changes, before = codec.write(variant.rules), binding.rules
    binding.patches += (repr((changes, list(binding.effects))),)
    known = _PATCHED.setdefault(ruleset, {})
    if sections := known.get(binding.patches):
        binding.rules = evolve(before, **sections)
        return []
    binding.rules, problems = patching.patch(ruleset, before, changes, binding.effects)
    if not problems and has(type(before)):
        if len(known) >= _MAX_STACKS:
            known.clear()
        given = [field for field in fields(type(before)) if field.init]
        known[binding.patches] = {f.alias: getattr(binding.rules, f.name) for f in given}
    return problems


def _override(binding: Binding, variant: Variant, ruleset: AnyRuleset) -> Iterator[str]:
    defaults = {procedure.name: procedure.default for procedure in ruleset.procedures}
    for override in variant.procedures:
        name = override.procedure
        if name not in defaults:
            yield f"procedures: {ruleset.name} has no {name!r}. {suggest(name, defaults)}"
        elif len({override.file, file_of(defaults[name])} - {""}) > 1:
            yield f"procedures: This {name!r} is from {override.module}, not from {ruleset.name}."
        else:
            blame = Blame(variant.source, f"procedures.{name}")
            function = checked(override.function, returned_by(defaults[name]), blame)
            original = binding.overrides.get(name, defaults[name])
            binding.overrides[name] = partial(function, original) if override.wraps else function


def _add_actions(binding: Binding, variant: Variant, ruleset: AnyRuleset) -> Iterator[str]:
    for given in variant.actions:
        blame = Blame(variant.source, f"actions.{given.text}")
        if given.ends_turn and not ruleset.settle:
            yield (
                f"{blame.part}: It cannot end a turn, since {ruleset.name} has no `settle`. Give "
                "the ruleset one, or leave out `ends_turn` and pass the turn on in `do`."
            )
        parts = {"do": giving_a_state(given.do, blame)}
        if callable(given.describe):
            parts["describe"] = checked(given.describe, Wanted((str,), "text"), blame)
        if isinstance(given, TargetedAction):
            parts["targets"] = partial(_checked_targets, given.targets, blame)
        key = isinstance(given, TargetedAction), given.text
        binding.actions[key] = BoundAction(given, evolve(given, **parts))


def _checked_targets(targets: Callable[..., Any], blame: Blame, *arguments: Any) -> list[str]:
    found = targets(*arguments)
    if isinstance(found, Iterable) and not isinstance(found, str):
        found = list(found)
        if all(isinstance(each, str) for each in found):
            return found
    raise blame.error(targets, found, "a list of texts, such as names")


def _add_state_code(binding: Binding, variant: Variant) -> None:
    source = variant.source
    for reaction in variant.reactions:
        do = giving_a_state(reaction.do, Blame(source, "reactions"))
        binding.reactions.append((source, evolve(reaction, do=do)))
    for each in variant.forbid:
        if callable(each):
            binding.forbidden.append(partial(_forbids_by_code, each, variant.name))
    if variant.ending:
        binding.endings.append(partial(_checked_ending, variant.ending, Blame(source, "ending")))
    if variant.advice:
        binding.advice.append(partial(_checked_advice, variant.advice, Blame(source, "advice")))
    binding.invariants |= {invariant.name: invariant for invariant in variant.invariants}


def _checked_ending(ending: Callable[..., Any], blame: Blame, *arguments: Any) -> Outcome | None:
    found = ending(*arguments)
    if not isinstance(found, Outcome | None):
        raise blame.error(ending, found, "an Outcome or None")
    return found


def _checked_advice(advice: Callable[..., Any], blame: Blame, *arguments: Any) -> Any:
    action = advice(*arguments)
    if isinstance(action, bool | list | TargetedAction):
        raise blame.error(advice, action, "an action, its whole text, or None")
    return action


def _state_code(variant: Variant) -> Iterator[str]:
    yield from (f"the action {quote(action.text)}" for action in variant.actions)
    parts = {
        "the reactions": variant.reactions,
        "the forbidding function": any(map(callable, variant.forbid)),
        "the ending": variant.ending,
        "the advice": variant.advice,
    }
    yield from (name for name, part in parts.items() if part)


def _because_of(name: str) -> str:
    return f"the house rule {quote(name)} forbids it"


def _forbids_text(text: str, name: str, state: Any, action: Any, rules: Any) -> str | None:
    return _because_of(name) if commands.begins_with(str(action), text) else None


def _forbids_by_code(forbids: Callable[..., Any], name: str, *arguments: Any) -> str | None:
    reason = forbids(*arguments)
    return reason if isinstance(reason, str) else _because_of(name) if reason else None


def _mistyped(texts: Sequence[str], binding: Binding, ruleset: AnyRuleset) -> Iterator[str]:
    """Forbidden texts that begin no action, but nearly do, in a game that lists its actions."""
    if not texts or not ruleset.every_action:
        return
    known = [*map(str, ruleset.every_action(binding.rules)), *(text for _, text in binding.actions)]
    starts = [" ".join(words[:end]) for words in map(str.split, known) for end in (1, len(words))]
    for text in texts:
        begins_one = any(commands.begins_with(each, text) for each in known)
        is_aimed = any(aimed and commands.begins_with(text, own) for aimed, own in binding.actions)
        if not begins_one and not is_aimed and (near := nearest(text, starts, likeness=0.75)):
            yield f"forbid: No action begins with {quote(text)}. Did you mean {near!r}?"
