"""What a game's words mean, with the numbers in force."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

from tabletop._internal.text import fold, nearest, quote
from tabletop.engine.content import sections
from tabletop.engine.memories import in_words
from tabletop.engine.ruleset import Term
from tabletop.errors import UnknownName

if TYPE_CHECKING:
    from tabletop.engine.game import Game


def terms(game: "Game[Any, Any, Any]") -> tuple[Term, ...]:
    """The ruleset's own, and plain ones for any content and added action that it leaves out."""
    write = game.ruleset.glossary
    own = list(write(game.rules)) if write else []
    known = {(term.section, term.id) for term in own}
    return (*own, *(term for term in _plain(game) if (term.section, term.id) not in known))


def _plain(game: "Game[Any, Any, Any]") -> Iterator[Term]:
    for section, entries in sections(game.rules).items():
        for id, entry in entries.items():
            yield Term(section, id, str(getattr(entry, "name", id)), _spelled_out(entry))
    for variant in game.variants:
        source = f"From the house rule {quote(variant.name)}."
        for action in variant.actions:
            hint = (
                f"{action.describe.rstrip('.')}. "
                if isinstance(action.describe, str) and action.describe
                else ""
            )
            yield Term("actions", action.text, action.text, hint + source)
        for id, effect in variant.effects.items():
            about = (effect.__doc__ or "").strip().partition("\n")[0]
            yield Term("effects", id, id, f"{about} {source}".strip())


def _spelled_out(entry: Any) -> str:
    if not attrs.has(type(entry)):
        return f"{in_words(entry)}."
    values = {f.name: getattr(entry, f.name) for f in attrs.fields(type(entry)) if f.name != "name"}
    return "; ".join(f"{name.replace('_', ' ')} {in_words(v)}" for name, v in values.items()) + "."


def explain(game: "Game[Any, Any, Any]", text: str) -> str:
    known = game.terms
    if not (found := _named(text, known) or _in_an_action(text, known) or _partly(text, known)):
        near = nearest(text, [name for term in known for name in (term.id, term.name)])
        advice = f" Did you mean {near!r}?" if near else ""
        raise UnknownName(f"{game.name} has no term {quote(text)}.{advice}")
    is_mixed = len({term.section for term in found}) > 1
    lines = [
        f"{term.name} ({term.section.replace('_', ' ')}): {term.text}" if is_mixed else str(term)
        for term in found
    ]
    if code := [v.name for v in game.variants if v.procedures or v.reactions or v.ending]:
        lines.append(f"The code of a house rule may change this: {', '.join(code)}.")
    return "\n".join(lines)


def _named(text: str, known: tuple[Term, ...]) -> list[Term]:
    typed = fold(text)
    return [t for t in known if typed in (fold(t.id), fold(t.name), fold(f"{t.section}.{t.id}"))]


def _in_an_action(text: str, known: tuple[Term, ...]) -> list[Term]:
    """For `buy fruit`, both buying and fruit."""
    verb, _, rest = text.strip().partition(" ")
    actions = [term for term in _named(verb, known) if term.section == "actions"]
    things = _named(rest, known) or [t for word in rest.split() for t in _named(word, known)]
    return list(dict.fromkeys([*actions, *things])) if actions else []


def _partly(text: str, known: tuple[Term, ...]) -> list[Term]:
    """For `taser`, the Solar Taser; and for `items`, all of them."""
    typed = fold(text)
    return (
        [t for t in known if typed in (*map(fold, t.name.split()), fold(t.section))]
        if typed
        else []
    )
