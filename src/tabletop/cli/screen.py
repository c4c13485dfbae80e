"""All output goes through here, so that users' text is never taken for markup or escapes."""

import errno
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.color import ANSI_COLOR_NAMES
from rich.console import Console
from rich.text import Text

from tabletop._internal.text import columns, printable
from tabletop.dice import Rolled
from tabletop.engine.view import Span, View
from tabletop.errors import FileError

_STYLES = {*ANSI_COLOR_NAMES, "bold", "dim", "reverse"}
_LONG_MENU = 12
_ASCII = str.maketrans("█░×■·–—−", "#.x#.---")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit here, with the game unsaved."""
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


class Screen:
    def __init__(self, *, stderr: bool = False, quiet: bool = False) -> None:
        self.console = _Console(
            stderr=stderr, quiet=quiet, markup=False, highlight=False, emoji=False
        )
        self._plainer = {} if self.console.encoding.startswith("utf") else _ASCII

    def say(self, text: str = "", style: str = "") -> None:
        self.line([Span(text, style)])

    def line(self, spans: Iterable[Span], end: str = "\n") -> None:
        if self.console.quiet:
            return
        text = Text()
        for span in spans:
            style = " ".join(word for word in span.style.split() if word in _STYLES)
            text.append(printable(span.text).translate(self._plainer), style)
        # Piped output keeps its lines whole, for grep and diff.
        self.console.print(text, end=end, soft_wrap=not self.console.is_terminal)

    def tell(self, events: Iterable[object]) -> None:
        for event in events:
            if isinstance(event, Rolled):
                self.say(f"  {event}", "dim")
            else:
                self.say(str(event))

    def show(self, view: View) -> None:
        self.say()
        for line in view.lines:
            self.line(line)

    def wipe(self) -> bool:
        """Clear a terminal, and what has scrolled off it. False if this is no terminal."""
        if not self.console.is_terminal or self.console.is_dumb_terminal:
            return False
        self.console.clear()
        if not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")
        return True

    def table(self, rows: Iterable[Iterable[str]], *, header: bool = False) -> None:
        for place, line in enumerate(columns(rows)):
            self.say(line, "bold" if header and not place else "")

    def menu(self, entries: Sequence[tuple[str, str]]) -> None:
        """Numbered choices with their remarks. In a long menu, those with none share lines."""
        width = max(len(text) for text, _ in entries) + 2
        across = max(1, 79 // (width + 4)) if len(entries) > _LONG_MENU else 1
        shared: list[Span] = []
        for number, (text, remark) in enumerate(entries, 1):
            if shared and (remark or len(shared) == 2 * across):
                self.line(shared)
                shared = []
            entry = [
                Span(f"{number:3} ", "cyan"),
                Span(text.ljust(width) if remark or across > 1 else text),
            ]
            if remark:
                self.line([*entry, Span(remark, "dim")])
            else:
                shared += entry
        if shared:
            self.line(shared)

    def ask(self, question: str) -> str:
        """One line from the player. Raises EOFError when there are no more."""
        if sys.stdin is None:
            raise FileError("Cannot read an answer: standard input is closed.")
        self.line([Span(question, "bold")], end="")
        try:
            return input().strip().lstrip("\ufeff")
        except OSError as error:
            raise FileError(f"Cannot read an answer: {str(error.strerror).lower()}.") from error


def notify(text: str, style: str = "") -> None:
    """A line on standard error. If that cannot be written, the work still goes on."""
    with suppress(OSError):
        Screen(stderr=True).say(text, style)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
