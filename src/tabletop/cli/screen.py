"""All output goes through here, so that users' text is never taken for markup or escapes."""

import errno
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import inf

from rich.color import ANSI_COLOR_NAMES
from rich.console import Console
from rich.text import Text

from tabletop._internal.text import columns, fitted, printable
from tabletop.dice import Rolled
from tabletop.engine.view import Line, Span, View
from tabletop.errors import FileError

_STYLES = {*ANSI_COLOR_NAMES, "bold", "dim", "reverse"}
_LONGEST_STORY = 400
_FEWEST_ROWS = 5
_ASCII = str.maketrans("█░×■·–—−…", "#.x#.---~")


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
        self.keeps_story = False
        """Whether narration waits, to go under the next picture. Any other output lets it out."""
        self._story: list[Span] = []

    def say(self, text: str = "", style: str = "") -> None:
        self.line([Span(text, style)])

    def line(self, spans: Iterable[Span], end: str = "\n") -> None:
        if self._story:
            self.flush()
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
            self.narrate(
                Span(f"  {event}", "dim") if isinstance(event, Rolled) else Span(str(event))
            )

    def narrate(self, span: Span) -> None:
        self._story.append(span)
        if not self.keeps_story or len(self._story) > _LONGEST_STORY:
            self.flush()

    def flush(self) -> None:
        story, self._story = self._story, []
        for span in story:
            self.line([span])

    def paragraphs(self, text: str) -> None:
        for paragraph in text.splitlines():
            for line in fitted(paragraph, self.width, "  "):
                self.say(line)

    @property
    def width(self) -> int:
        return max(40, self.console.width - 1) if self.console.is_terminal else 79

    def show(
        self,
        view: View,
        question: str = "",
        menu: Callable[[float], list[Line]] | None = None,
        *,
        may_crop: bool = False,
    ) -> None:
        """The picture, and under it the story so far and the choices, made to fit a terminal.

        A story that is too long is told whole above the picture, and below it in brief.
        """
        story, self._story = self._story, []
        height = self.console.height if self.console.is_terminal else inf
        room = height - self._height([Span(question)]) - 2
        choices = (
            menu(room - min(self._height(story), height // 3 if height < inf else 0))
            if menu
            else []
        )
        room -= len(choices)
        if self._height(story) > room:
            self._story, story = story, [span for span in story if span.style != "dim"]
            while len(story) > 1 and self._height(story) >= room:
                del story[0]
            story.insert(0, Span("(There is more above.)", "dim"))
        self.say()
        for line in _cropped(view.lines, room - self._height(story)) if may_crop else view.lines:
            self.line(line)
        if story or question:
            self.say()
        for line in [
            *((span,) for span in story),
            *([(Span(question, "bold"),)] if question else []),
            *choices,
        ]:
            self.line(line)

    def _height(self, spans: Iterable[Span]) -> int:
        return sum(len(fitted(span.text, self.width)) for span in spans)

    def wipe(self) -> bool:
        """Clear a terminal, and what has scrolled off it. False if this is no terminal."""
        if not self.console.is_terminal or self.console.is_dumb_terminal:
            return False
        self._story.clear()
        self.console.clear()
        if not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")
        return True

    def table(self, rows: Iterable[Iterable[str]], *, header: bool = False) -> None:
        for place, line in enumerate(columns(rows)):
            self.say(line, "bold" if header and not place else "")

    def ask(self, question: str) -> str:
        """One line from the player. Raises EOFError when there are no more."""
        if sys.stdin is None:
            raise FileError("Cannot read an answer: standard input is closed.")
        self.line([Span(question, "bold")], end="")
        try:
            return input().strip().lstrip("\ufeff")
        except OSError as error:
            raise FileError(f"Cannot read an answer: {str(error.strerror).lower()}.") from error


def _cropped(lines: Sequence[Line], room: float) -> Sequence[Line]:
    """The first line, and those around the player's mark, if that would scroll off otherwise."""
    marked = [n for n, line in enumerate(lines) if any("reverse" in span.style for span in line)]
    if (
        not marked
        or room < _FEWEST_ROWS
        or marked[0] - 2 >= len(lines) - room
        or len(lines) <= room
    ):
        return lines
    rows = int(room) - 2
    first = max(1, min(marked[0] - rows // 2, len(lines) - rows))
    return [lines[0], *lines[first : first + rows], (Span("(`look` shows it all.)", "dim"),)]


def notify(text: str, style: str = "") -> None:
    """A line on standard error. If that cannot be written, the work still goes on."""
    with suppress(OSError):
        Screen(stderr=True).say(text, style)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
