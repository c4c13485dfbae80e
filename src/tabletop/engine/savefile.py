"""Format 1 of saves: a match to plain data and back."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from tabletop._internal.text import quote
from tabletop.dice import Scripted, Seeded
from tabletop.engine import codec
from tabletop.engine.answers import NO_ANSWERS, Answers
from tabletop.engine.game import Game
from tabletop.engine.history import Amended, Entry, Played, Reseeded
from tabletop.engine.match import Match, Opening
from tabletop.engine.registry import installed_ruleset
from tabletop.engine.ruleset import Ruleset
from tabletop.engine.states import check_memories, check_state, read_state, write_state
from tabletop.engine.upgrades import upgraded
from tabletop.engine.variants import Variant
from tabletop.errors import DataError, SaveError, UnknownName, VariantError
from tabletop.frozen import FrozenMap

FORMAT = 1

_Data = FrozenMap[str, Any]


@frozen
class _Variant:
    """Whole if it is all data, and only named if it has code."""

    name: str
    game: str = ""
    rules: _Data | None = None
    drop_invariants: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    params: _Data = FrozenMap()


@frozen
class _Amendment:
    variants: tuple[_Variant, ...]
    note: str
    state: Any = None
    memories: _Data = FrozenMap()


@frozen
class _Entry:
    """One of `action` with its `faces`, `seed`, or `amend`."""

    action: str | None = None
    faces: tuple[int, ...] | None = None
    seed: int | None = None
    amend: _Amendment | None = None


@frozen
class _Save:
    format: int
    game: str
    rules_version: int
    variants: tuple[_Variant, ...]
    setup: _Data
    first_dice: Seeded | Scripted
    dice: Seeded | Scripted
    history: tuple[str | _Entry, ...]
    state: Any
    memories: _Data = FrozenMap()
    answers: Answers = NO_ANSWERS


def write_match(match: Match[Any, Any, Any]) -> dict[str, Any]:
    check_memories(match.state, match.game)
    return {
        "format": FORMAT,
        "game": match.game.name,
        "rules_version": match.game.ruleset.version,
        "variants": [_write_variant(variant) for variant in match.opening.game.variants],
        "setup": codec.write(match.opening.setup),
        "first_dice": codec.write(match.opening.dice),
        "dice": codec.write(match.dice),
        **write_state(match.state),
        "history": [_write_entry(entry) for entry in match.history],
        **({"answers": codec.write(match.answers)} if match.answers else {}),
    }


def _write_variant(variant: Variant) -> dict[str, Any]:
    if variant.has_code:
        params = {"params": codec.write(variant.params)} if variant.params else {}
        return {"name": variant.name} | params
    whole = {"name": variant.name, "game": variant.game, "rules": codec.write(variant.rules)}
    lists = {"drop_invariants": variant.drop_invariants, "forbid": variant.forbid}
    return whole | {key: texts for key, texts in lists.items() if texts}


def _write_entry(entry: Entry) -> Any:
    match entry:
        case Played(action, faces):
            return action if faces is None else {"action": action, "faces": faces}
        case Reseeded(seed):
            return {"seed": seed}
        case Amended(state, variants, note):
            amendment = {"variants": list(map(_write_variant, variants)), "note": note}
            return {"amend": amendment | ({} if state is None else write_state(state))}


def read_match(
    data: Any, given: Game[Any, Any, Any] | None, supplied: Sequence[Variant]
) -> Match[Any, Any, Any]:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise SaveError("This is not a tabletop save: it has no whole number as its format.")
    if data["format"] > FORMAT:
        raise SaveError(
            f"This save is in format {quote(data['format'])}, from a newer tabletop. "
            f"This one reads up to format {FORMAT}: upgrade it."
        )
    if data["format"] < 1:
        raise SaveError(f"The save is damaged. There is no format {quote(data['format'])}.")
    try:
        save = codec.read(data, _Save, lambda _: ())
        ruleset = _ruleset_of(save, given)
        if save.rules_version != ruleset.version:
            save = codec.read(upgraded(data, ruleset), _Save, lambda _: ())
        return _read(save, ruleset, given, supplied)
    except (codec.Faults, DataError) as error:
        raise _damaged(str(error)) from None


def _damaged(cause: str) -> SaveError:
    return SaveError(f"The save is damaged. {cause}")


def _ruleset_of(save: _Save, given: Game[Any, Any, Any] | None) -> Ruleset[Any, Any, Any]:
    if given is not None and given.name != save.game:
        raise SaveError(f"This is a save of {quote(save.game)}, not of {given.name!r}.")
    try:
        return given.ruleset if given else installed_ruleset(save.game)
    except UnknownName as error:
        raise SaveError(f"{error} A game from a file must be supplied with its save.") from None


def _read(
    save: _Save,
    ruleset: Ruleset[Any, Any, Any],
    given: Game[Any, Any, Any] | None,
    supplied: Sequence[Variant],
) -> Match[Any, Any, Any]:
    supplied = [*supplied, *(given.variants if given else ())]
    variants = tuple(_read_variant(variant, supplied) for variant in save.variants)
    game = given if given and given.variants == variants else Game(ruleset, variants)
    opening = Opening(game, game.read_setup(save.setup), save.first_dice)
    history: list[Entry] = []
    for entry in save.history:
        match entry:
            case str():
                history.append(Played(entry))
            case _Entry(str() as action, faces, None, None):
                history.append(Played(action, faces))
            case _Entry(None, None, int() as seed, None):
                history.append(Reseeded(seed))
            case _Entry(None, None, None, _Amendment() as amendment):
                added = tuple(_read_variant(variant, supplied) for variant in amendment.variants)
                game = game.with_variant(added)
                state = None if amendment.state is None else _read_state(amendment, game)
                history.append(Amended(state, added, amendment.note))
            case _:
                raise _damaged(f"Entry {len(history) + 1} of its history makes no sense.")
    state = _read_state(save, game)
    check_state(state, game, _damaged)
    try:
        actions, outcome, _ = game.legal_actions(state), game.outcome(state), game.panels(state)
    except Exception as error:
        raise _damaged(f"The rules cannot make sense of its state ({error!r}).") from error
    # A house rule's code may have led there, and then `undo` is the way out.
    if not (actions or outcome or game.has_code):
        raise _damaged("The game is not over, yet nothing can be done in it.")
    return Match(game, state, (), save.dice, tuple(history), opening, answers=save.answers)


def _read_state(holder: _Save | _Amendment, game: Game[Any, Any, Any]) -> Any:
    return read_state({"state": holder.state, "memories": holder.memories}, game, _damaged)


def _read_variant(saved: _Variant, supplied: Sequence[Variant]) -> Variant:
    if saved.rules is not None:
        rules = dict(saved.rules)
        dropped, forbid = saved.drop_invariants, saved.forbid
        return Variant(saved.name, saved.game, rules=rules, drop_invariants=dropped, forbid=forbid)
    for variant in supplied:
        # A tunable variant's name may hang on its numbers.
        if saved.params and (
            variant.name == saved.name or saved.params.keys() == variant.params.keys()
        ):
            try:
                variant = variant.tuned(**saved.params)
            except VariantError as error:
                if variant.name == saved.name:
                    raise SaveError(f"The save's numbers do not fit. {error}") from None
        if variant.name == saved.name and variant.has_code:
            return variant
    raise SaveError(
        f"This save needs the variant {quote(saved.name)}. It has code, which a save never holds: "
        "supply it with `variant=`, or with --variant file.py:NAME."
    )
