"""Asking for each part of a setup, by its annotation."""

from collections.abc import Callable, Mapping
from math import inf
from textwrap import shorten
from types import NoneType
from typing import Any, TypeVar

from tabletop._internal.text import cells, find, fitted, fold, quote, words
from tabletop.cli import answers
from tabletop.cli.answers import NONE, is_map, shape, shown
from tabletop.cli.draft import UNSET, Draft, default_of, entry_kind, item_kinds, member_holding
from tabletop.cli.menu import menu
from tabletop.cli.screen import Screen
from tabletop.cli.session import Quit
from tabletop.engine import codec, meanings
from tabletop.engine.parts import Kind, Path
from tabletop.errors import InvalidValue, UnknownName
from tabletop.schema import Between, IdOf
from tabletop.tables import Table

T = TypeVar("T")

_SHORT_MENU = 16
_LENGTH = Kind(int, marks=(Between(0, 100),))
_HELP = {
    "Enter": "keep what is in brackets",
    "a number": "pick from a list; a name, or enough of it, does too",
    NONE: "leave a value out, or empty a list",
    "help TERM": "read the rule for a choice, by its name or its number",
    "done": "keep all the rest as it is",
    "quit": "stop, and keep your answers in a file",
    '"done"': "in quotes, any word is only text",
}


class Done(Exception):
    """The player wants no more questions."""


class Questions:
    def __init__(self, draft: Draft, screen: Screen) -> None:
        self._draft = draft
        self._game = draft.game
        self._screen = screen
        self._listed: dict[str, str] = {}

    def read(self, question: str, understand: Callable[[str], T]) -> T:
        """Ask until a line is understood."""
        while True:
            text = self._screen.ask(f"{question}> ")
            word, _, term = text.partition(" ")
            if text.lower() in ("quit", "exit"):
                raise Quit
            if text.lower() == "done":
                raise Done
            try:
                if word.lower() not in ("help", "?"):
                    return understand(text)
                self._help(term.strip())
            except (InvalidValue, UnknownName) as error:
                self._screen.say(str(error), "red")

    def _help(self, term: str) -> None:
        if term:
            self._screen.say(self._game.explain(self._on_menu(term)))
        else:
            self._screen.table(_HELP.items())

    def _on_menu(self, term: str) -> str:
        return answers.chosen(term, self._listed) if term.isdecimal() and self._listed else term

    def usual_fields(self, record: Kind, path: Path) -> None:
        for name in self._draft.usual_fields(record):
            self.part(record, (*path, name), self._draft.fields(record)[name])

    def other_fields(self, record: Kind) -> list[str]:
        usual = self._draft.usual_fields(record)
        return [name for name in self._draft.fields(record) if name not in usual]

    def part(self, holder: Kind, path: Path, kind: Kind) -> None:
        """Ask for a field of a record, a member of a list, or an entry of a map."""
        meaning, default = "", UNSET
        if shape(holder) is dict and not is_map(holder):
            field = next(field for field, _ in holder.fields() if field.name == path[-1])
            meaning, default = meanings.of_field(holder.base, field.name), default_of(field)
        if self._draft.get(path) is UNSET and default is not UNSET:
            self._draft.set(path, codec.write(default))
        self._screen.say()
        self._screen.say(self._title(path), "bold cyan")
        if meaning:
            self._screen.say(meaning.replace("`", ""), "dim")
        self._value(kind, path, removable=is_map(holder))

    def _title(self, path: Path) -> str:
        """Such as `party 2 (Bo), role`."""
        title = ""
        for end, key in enumerate(path, 1):
            title += f" {key + 1}" if isinstance(key, int) else f", {words(key)}"
            value = self._draft.get(path[:end])
            if isinstance(value, dict) and "name" in value and path[end:] != ("name",):
                title += f" ({shown(value['name'])})"
        return title.removeprefix(", ")

    def _value(self, kind: Kind, path: Path, *, removable: bool = False) -> None:
        if not shape(kind) or removable:
            self._single(kind, path, removable)
        elif self._draft.get(path) is UNSET:
            self._draft.set(path, _empty(kind))
        if not (held := member_holding(kind, self._draft.get(path))):
            return
        if is_map(held):
            self._map(held, path)
        elif shape(held) is dict:
            self._record(held, path)
        elif (item := held.item()) and _is_only_chosen(item):
            self._picks(item, path)
        else:
            self._list(held, path)

    def _single(self, kind: Kind, path: Path, removable: bool) -> None:
        """A number, a text or a choice, which may be to give a list, a map or a record."""
        old, names = self._draft.get(path), answers.choices(kind, self._game)
        free, held = answers.free_members(kind), member_holding(kind, old)
        wholes = {member: _called(member) for member in kind.members() if shape(member)}
        is_optional = any(member.base is NoneType for member in kind.members())
        options = {**names, **wholes}

        def understand(text: str) -> Any:
            if not text:
                if old is UNSET and not removable:
                    raise InvalidValue("This needs an answer.")
                return old
            if fold(text) == NONE and NONE not in names and (is_optional or removable):
                return None if is_optional else UNSET
            if not free or find(text, options.values()):
                pick = answers.chosen(text, options)
                return pick if pick not in wholes else old if pick == held else _empty(pick)
            return _first_that_fits(text, free)

        forms = [answers.wanted(member) for member in free]
        if free or len(options) == 1:
            forms += options.values()
        else:
            self._menu(kind, options)
        if is_optional or removable:
            forms.append(NONE)
        now = wholes[held] if held else names.get(old) or shown(old)
        question = "" if forms in ([], ["text"]) else f"({', or '.join(forms)}) "
        if old is not UNSET:
            question += f"[{now}] "
        self._settle(path, question, understand)

    def _settle(self, path: Path, question: str, understand: Callable[[str], Any]) -> None:
        """A value that the game faults is asked for again. Typed twice it stands, for a later
        answer may yet make it right."""
        old, refused = self._draft.get(path), UNSET
        while True:
            self._draft.set(path, new := self.read(question, understand))
            if new in (old, refused, {}, []):
                return
            here = f"{codec.dotted(path)}: "
            if not (faults := [each for each in self._draft.faults() if each.startswith(here)]):
                return
            self._screen.say(faults[0].removeprefix(here), "red")
            self._draft.set(path, old)
            refused = new

    def _menu(self, kind: Kind, names: Mapping[Any, str]) -> None:
        """A short one has room for the start of each choice's rule text."""
        self._listed = {name: name for name in names.values()}
        if not names:
            return
        sections = [mark.section for member in kind.members() if (mark := member.mark(IdOf))]
        texts = {term.id: term.text for term in self._game.terms if term.section in sections}
        room = self._screen.console.width - max(map(cells, names.values())) - 7
        has_room = len(names) <= _SHORT_MENU and room >= 20
        entries = [
            (name, shorten(texts.get(id, ""), room, placeholder="...") if has_room else "")
            for id, name in names.items()
        ]
        for line in menu(entries, {}, self._screen.width, inf):
            self._screen.line(line)

    def _record(self, record: Kind, path: Path) -> None:
        self.usual_fields(record, path)
        fields = self._draft.fields(record)
        names = {name: words(name) for name in fields}
        while others := self.other_fields(record):
            self._screen.say()
            self.offer(f"More for {self._title(path)}", others)
            name = self.read("(one of these) [go on] ", lambda t: t and answers.chosen(t, names))
            if not name:
                return
            self.part(record, (*path, name), fields[name])

    def offer(self, label: str, fields: list[str]) -> None:
        text = f"{label}: " + ", ".join(name.replace("_", "\xa0") for name in fields)
        self._screen.tell(fitted(text, self._screen.console.width, "  "))

    def _list(self, kind: Kind, path: Path) -> None:
        old = self._draft.get(path)
        length = len(kind.arguments)
        if kind.item():
            if old:
                called = [
                    item.get("name", item) if isinstance(item, dict) else item for item in old
                ]
                self._screen.say(f"Now: {shown([None if c is UNSET else c for c in called])}")
            length = self.read(f"How many? [{len(old)}] ", lambda text: _length(text, len(old)))
        self._draft.set(path, [*old, *[UNSET] * length][:length])
        for place, item in enumerate(item_kinds(kind, length)):
            if shape(item) is dict and not is_map(item):
                self._value(item, (*path, place))  # Each field has a title of its own.
            else:
                self.part(kind, (*path, place), item)

    def _picks(self, item: Kind, path: Path) -> None:
        old, names = self._draft.get(path), answers.choices(item, self._game)

        def understand(text: str) -> Any:
            if fold(text) == NONE:
                return []
            picks = text.split() if text.replace(" ", "").isdecimal() else text.split(",")
            return [answers.chosen(pick.strip(), names) for pick in picks if pick.strip()] or old

        self._menu(item, names)
        now = shown([names.get(each, each) for each in old])
        self._settle(path, f"(any, with commas) [{now}] ", understand)

    def _map(self, kind: Kind, path: Path) -> None:
        key_kind = Kind(str) if kind.is_a(Table) else kind.entry()[0]
        names = answers.choices(key_kind, self._game)
        wanted = "`dice`, or a row such as 1-3," if kind.is_a(Table) else "a name"

        def understand(text: str) -> str:
            if not text or names:
                return text and str(answers.chosen(text, names))
            keys = answers.free_members(key_kind)
            return find(text, self._draft.get(path)) or str(_first_that_fits(text, keys))

        while True:
            self._menu(key_kind, names)
            entries = self._draft.summary(kind, self._draft.get(path))
            self._screen.say(f"Now: {shown(entries)}")
            question = f"({'one' if names else wanted} to add or change) [go on] "
            if not (key := self.read(question, understand)):
                return
            self.part(kind, (*path, key), entry_kind(kind, key))
            self._screen.say()


def _is_only_chosen(kind: Kind) -> bool:
    return not answers.free_members(kind) and not any(map(shape, kind.members()))


def _called(kind: Kind) -> str:
    if shape(kind) is list:
        return "a list of your own" if (item := kind.item()) and shape(item) else "a list"
    if is_map(kind):
        return (
            "a number for each kind"
            if kind.entry()[1].base is int and not kind.is_a(Table)
            else "a table"
        )
    return f"your own {kind.base.__name__.lower()}"


def _empty(kind: Kind) -> Any:
    if shape(kind) is list:
        return []
    return {codec.TAG: kind.base.tag} if hasattr(kind.base, "tag") else {}


def _length(text: str, old: int) -> int:
    return 0 if fold(text) == NONE else int(answers.typed(text, _LENGTH)) if text else old


def _first_that_fits(text: str, kinds: list[Kind]) -> Any:
    refusal = InvalidValue(f"{quote(text)} is not a choice here.")
    for kind in kinds:
        try:
            return answers.typed(text, kind)
        except InvalidValue as error:
            refusal = error
    raise refusal
