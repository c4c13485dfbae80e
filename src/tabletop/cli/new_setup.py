"""`play --new`: a setup made at the prompt, looked over, and saved if the player likes."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from typer import Exit

from tabletop._internal.text import fitted, quote, slug, suggest, words
from tabletop.cli import signals
from tabletop.cli.answers import YES_OR_NO, AnyGame, is_map, shape, shown, typed
from tabletop.cli.autosave import unused
from tabletop.cli.draft import Draft
from tabletop.cli.questions import Done, Questions
from tabletop.cli.screen import Screen, notify
from tabletop.cli.session import Quit
from tabletop.engine import codec, paths
from tabletop.engine.parts import Kind
from tabletop.errors import FileError, InvalidValue

_FAULTS_SHOWN = 3


def new_setup(game: AnyGame, setup: Any, screen: Screen) -> Any:
    """The setup that the player makes from this one. If they stop, their answers go to a file."""
    kind = Kind(type(setup))
    if shape(kind) is not dict or is_map(kind) or not kind.fields():
        screen.say(f"{game.name} has nothing to set up.")
        return setup
    draft = Draft(game, setup)
    maker = _Maker(draft, screen)
    try:
        maker.make()
        with suppress(Done):
            maker.offer_to_save()
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        notify("")
        draft.faults()
        if draft.last_valid != setup:
            game.save_setup(draft.last_valid, path := _free_name(draft))
            notify(f"Your answers are kept. To go on, add: --new --setup {shlex.quote(str(path))}")
        if isinstance(stop, EOFError):
            raise InvalidValue("The input ended before the game could start.") from None
        raise Exit(signals.INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0) from None
    screen.say()
    return draft.last_valid


class _Maker:
    def __init__(self, draft: Draft, screen: Screen) -> None:
        self._draft = draft
        self._screen = screen
        self._questions = Questions(draft, screen)

    def make(self) -> None:
        """Ask until the game accepts the draft, and the player does too."""
        self._screen.say(f"A new setup for {self._draft.game.name}", "bold")
        self._screen.say("Enter keeps what is in [brackets], and `done` all the rest. Try `help`.")
        with suppress(Done):
            self._questions.usual_fields(self._draft.kind, ())
        while True:
            faults = self._mended()
            self._show(faults)
            field = ""
            with suppress(Done):
                question = "(a field to change) " if faults else "(a field to change) [go on] "
                field = self._questions.read(question, self._field)
            if not (field or faults):
                return
            self._ask_again(field)

    def _mended(self) -> list[str]:
        """Go to each faulty field. What is left may need a change to some other."""
        while faults := self._draft.faults():
            field = faults[0].partition(": ")[0]
            if not self._draft.place(field)[0]:
                break
            self._screen.say()
            self._screen.say(faults[0], "red")
            self._ask_again(field)
            if faults[0] in (left := self._draft.faults()):
                return left
        return faults

    def _ask_again(self, field: str) -> None:
        path, kinds = self._draft.place(field)
        if path:
            with suppress(Done):
                self._questions.part(kinds[-2], path, kinds[-1])

    def _field(self, text: str) -> str:
        """A path, which may also be typed as a title gives it: `party 2 role`."""
        if not text:
            return ""
        pieces = text.replace(",", " ").split()
        spelled = "".join(f"[{piece}]." if piece.isdecimal() else piece for piece in pieces)
        for each in (text, spelled.rstrip("."), ".".join(pieces)):
            if (path := self._draft.place(each)[0]) and len(path) == len(paths.parse(each)):
                return each
        advice = suggest(text, map(words, self._draft.fields(self._draft.kind)))
        raise InvalidValue(f"There is no field {quote(text)}. {advice}")

    def _show(self, faults: list[str]) -> None:
        draft, screen = self._draft, self._screen
        screen.say()
        screen.say("Your setup", "bold cyan")
        summary = draft.summary(draft.kind, draft.data)
        for name, value in summary.items():
            rows = {words(name): value}
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                rows = {f"{words(name)} {place}": item for place, item in enumerate(value, 1)}
            for label, row in rows.items():
                screen.tell(fitted(f"  {label}: {shown(row)}", screen.console.width, "      "))
        if others := [name for name in draft.fields(draft.kind) if name not in summary]:
            self._questions.offer("You can also set", others)
        for fault in faults[:_FAULTS_SHOWN]:
            screen.say(fault, "red")

    def offer_to_save(self) -> None:
        self._screen.say()
        question = "Save it for another day? (a file's name, yes, or no) [no] "
        if path := self._questions.read(question, self._saved):
            self._screen.say(f"Saved. To use it again, add: --setup {shlex.quote(str(path))}")

    def _saved(self, text: str) -> Path | None:
        draft, is_yes = self._draft, YES_OR_NO.get(text.lower() or "no")
        if is_yes is False:
            return None
        name = os.path.expanduser(text.strip("\"'"))  # noqa: PTH111  Path's raises on a bad ~user.
        if not name.lower().endswith((".toml", ".json")):
            name += _suffix(draft)
        path = _free_name(draft) if is_yes else Path(name)
        if _suffix(draft) == ".json" != path.suffix.lower():
            raise InvalidValue("TOML cannot hold this setup's `none`: end the name in .json.")
        if os.path.lexists(path):
            question = f"{path} exists. Replace it? [no] "
            if not self._questions.read(question, lambda text: typed(text or "no", Kind(bool))):
                raise InvalidValue(f"{path} is left as it is.")
        try:
            draft.game.save_setup(draft.last_valid, path)
        except FileError as error:
            raise InvalidValue(str(error)) from None
        return path


def _free_name(draft: Draft) -> Path:
    return unused(Path(), slug(draft.game.name).replace("/", "_") + "-setup", _suffix(draft))


def _suffix(draft: Draft) -> str:
    return ".json" if _holds_none(codec.write(draft.last_valid)) else ".toml"


def _holds_none(data: Any) -> bool:
    if isinstance(data, dict | list):
        return any(map(_holds_none, data.values() if isinstance(data, dict) else data))
    return data is None
