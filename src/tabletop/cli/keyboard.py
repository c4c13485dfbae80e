"""One screen, on which each person is shown only what their seat may know."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tabletop.cli.screen import Screen
from tabletop.dice.audiences import audiences_of, told_to
from tabletop.engine.saves import AnyMatch
from tabletop.engine.seen import as_told
from tabletop.engine.view import Span

_MOST_RETOLD = 200
HELPER = "someone who is not playing"
"""Who holds the keyboard to type in a real card that no player may see."""


class Keyboard:
    """With no `people`, bots play for a watcher who sees all. Several pass the keyboard round."""

    def __init__(self, screen: Screen, people: Iterable[str]) -> None:
        self.screen = screen
        self.people = tuple(people)
        screen.keeps_story = bool(self.people)
        self._owner = self.people[0] if len(self.people) == 1 else None
        self._holder = self._owner
        self._held_back: dict[str, list[object]] = defaultdict(list)
        self._to_retell: list[object] = []
        self._has_unread_secrets = False
        self._is_next_event_typed = False

    @property
    def _seat(self) -> str | None:
        return None if self._holder == HELPER else self._holder

    def state(self, match: AnyMatch) -> Any:
        """The position, as whoever is at the screen may see it."""
        return match.game.observe(match.state, self._seat) if self.people else match.state

    def journal(self, match: AnyMatch) -> tuple[str, ...]:
        return match.seen_by(self._seat).journal() if self.people else match.journal()

    def announce(self, match: AnyMatch, action: object, *, by_bot: bool) -> None:
        """Show an action that nobody typed."""
        text = as_told(match, action, self._holder) if self.people else str(action)
        seat = match.actor if by_bot and self.people else ""
        self.screen.narrate(Span(f"{seat}> {text}", "bold"))
        self._to_retell.append(f"{match.actor}> {as_told(match, action, None)}")
        self._has_unread_secrets |= text != as_told(match, action, None)

    def tell(self, events: Sequence[object], first: int = 0) -> None:
        new, self._is_next_event_typed = first + self._is_next_event_typed, False
        self.screen.tell(told_to(self._holder, events, new) if self.people else events[new:])
        self._to_retell = [*self._to_retell[-_MOST_RETOLD:], *told_to(None, events, first)]
        for place, seats in audiences_of(events).items():
            for seat in seats if place >= first else ():
                if seat == self._holder:
                    self._has_unread_secrets |= place >= new
                elif seat in self.people:
                    self._held_back[seat].append(events[place])

    def rolled(self) -> None:
        """The next event is a roll that the holder typed in, and so only the others need."""
        self._is_next_event_typed, self._has_unread_secrets = True, False

    def is_with(self, seat: str | None) -> bool:
        """Whether the screen may show what that seat sees."""
        return seat == self._holder or not self.people

    def has_secrets_for(self, seat: str) -> bool:
        return bool(self._held_back[seat])

    def decided(self, match: AnyMatch, action: object) -> None:
        """Whoever typed this has read all that came before it."""
        self._to_retell = [f"{match.actor}> {as_told(match, action, None)}"]
        self._has_unread_secrets = False

    def undone(self) -> None:
        """Say so, and drop what was waiting to be told, which now has not happened."""
        self._held_back.clear()
        self._to_retell.clear()
        self._has_unread_secrets = False
        self.tell(["Undone."])

    def pass_to(self, seat: str, ask: Callable[[str], str]) -> str:
        """Give that person the screen. Returns anything that they typed before Enter."""
        if self.is_with(seat):
            return ""
        self.put_down()
        typed = self._wait(f"Pass the keyboard to {seat}.", ask) if seat != self._owner else ""
        self._holder = seat
        self.screen.tell(self._held_back.pop(seat, ()))
        return typed

    def put_down(self, *, wait: bool = True) -> None:
        """Take the holder's secrets off the screen, and tell again what all may know."""
        if self._holder == self._owner:
            return
        if wait and self._has_unread_secrets:
            self._wait(f"{self._holder}, your secrets are about to be hidden.", self.screen.ask)
        self._holder, self._has_unread_secrets = self._owner, False
        if self.screen.wipe():
            self.screen.tell(self._to_retell)
        if self._owner:
            self.screen.tell(self._held_back.pop(self._owner, ()))

    def _wait(self, text: str, ask: Callable[[str], str]) -> str:
        """A script cannot peek, and has no line to spare for this."""
        if sys.stdin is None or not sys.stdin.isatty():
            self.screen.say(text, "bold")
            return ""
        return ask(f"{text} Press Enter when ready. ")
