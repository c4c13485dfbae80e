"""A match at the prompt, or in the hands of a bot."""

import math
import os
import time
from collections import deque
from pathlib import Path
from typing import Any

from tabletop.cli.autosave import Autosave
from tabletop.cli.hints import show_hint
from tabletop.cli.keyboard import Keyboard
from tabletop.cli.own_dice import with_own_dice
from tabletop.cli.players import Players
from tabletop.engine.history import Played
from tabletop.engine.ruleset import Clock, Prompt
from tabletop.engine.saves import AnyMatch
from tabletop.errors import HistoryError, IllegalAction, InvalidValue, SaveError

_COMMANDS = {
    "undo": "take back the last decision that a person made",
    "save": "save now; `save FILE` saves there from now on",
    "hint": "what each action is worth; in a long game, only during a fight",
    "journal": "read the journal",
    "look": "show the position again",
    "help": "show this",
    "quit": "save and stop",
}
_FORCED_IN_A_ROW = 100
_BOT_SAVES_EVERY = 1.0
"""Seconds. A save holds the whole history, and a bot's decisions can be made again."""


class Quit(Exception):
    """The player asked to stop."""


class _Rewound(Exception):
    """An undo took away the decision that was being asked about."""


class Session:
    def __init__(
        self,
        match: AnyMatch,
        players: Players,
        keyboard: Keyboard,
        autosave: Autosave,
        own_dice: bool,
    ) -> None:
        self.match = match
        self._players = players
        self._keyboard = keyboard
        self._screen = keyboard.screen
        self._autosave = autosave
        self._own_dice = own_dice
        self._clock: Clock[Any] | None = None
        self._deadline = 0.0
        self._saved_at = -math.inf
        self._typed_ahead: deque[str] = deque()

    def run(self, limit: int) -> None:
        """Play until the game ends, or bots have made `limit` decisions in a row."""
        by_bots = forced = 0
        while (actions := self.match.legal_actions) and by_bots < limit:
            bot = self._players.bot_for(self.match)
            by_bots = by_bots + 1 if bot else 0
            forced = forced + 1 if len(actions) == 1 else 0
            try:
                if bot or 0 < forced <= _FORCED_IN_A_ROW:
                    action = self.match.ask(bot) if bot else self._forced(actions[0])
                    self._keyboard.announce(self.match, action, by_bot=bool(bot))
                else:
                    action, forced = self._decide(), 0
                    self._keyboard.decided(self.match, action)
                self._play(action, _BOT_SAVES_EVERY if bot and not self._own_dice else 0)
            except _Rewound:
                continue
        self._keyboard.put_down()

    def _play(self, action: object, save_every: float) -> None:
        match, told = self.match, 0
        if self._own_dice:
            self.match, told = with_own_dice(
                lambda faces: match.play(action, faces=faces), self._ask, self._keyboard
            )
        else:
            self.match = match.play(action)
        if time.monotonic() - self._saved_at >= save_every:
            self._autosave.update(self.match)
            self._saved_at = time.monotonic()
        self._keyboard.tell(self.match.events, told)
        if self._clock and self.match.game.prompt(self.match.state).clock != self._clock:
            self._clock = None
            self._typed_ahead.clear()

    def _forced(self, action: object) -> object:
        """To skip the hand-over would tell the others that a hidden hand left no choice."""
        game, state = self.match.game, self.match.state
        seat = game.actor(state)
        if game.has_secrets and game.observe(state, seat) != game.observe(state, None):
            self._pass_to(seat)
        return action

    def _pass_to(self, seat: str) -> None:
        if typed := self._keyboard.pass_to(seat, self._ask):
            self._typed_ahead.append(typed)

    def _decide(self) -> object:
        game, seat = self.match.game, self.match.game.actor(self.match.state)
        if game.has_secrets or self._keyboard.has_secrets_for(seat):
            self._pass_to(seat)
        else:
            self._keyboard.put_down()
        prompt = self.match.seen_by(seat).prompt
        if prompt.clock != self._clock:
            self._clock = prompt.clock
            self._deadline = time.monotonic() + (prompt.clock.seconds if prompt.clock else 0)
        if not (self._clock and self._typed_ahead):
            self._look()
        while True:
            text = self._typed_ahead.popleft() if self._typed_ahead else self._read(prompt)
            if self._clock and time.monotonic() > self._deadline:
                self._screen.say("Time is up.", "red")
                return self._clock.timeout
            try:
                return self._action(text, prompt)
            except IllegalAction as error:
                self._typed_ahead.clear()
                self._screen.say(f"{error.reason} Type a number, an action, or `help`.", "red")

    def _read(self, prompt: Prompt[Any]) -> str:
        left = f"{max(0, self._deadline - time.monotonic()):.0f} s " if self._clock else ""
        default = "" if prompt.default is None else f"[{prompt.default}] "
        text = self._ask(f"{left}{default}> ")
        if self._clock and text and all(word.isdecimal() for word in text.split()):
            text, *rest = text.split()
            self._typed_ahead += rest
        return text

    def _action(self, text: str, prompt: Prompt[Any]) -> object:
        actions = self.match.legal_actions
        if not text and prompt.default is not None:
            return prompt.default
        if not text.isdecimal() or len(text) > 9:
            return self.match.game.parse_action(self.match.state, text)
        if not 1 <= int(text) <= len(actions):
            raise IllegalAction(f"The actions are numbered 1 to {len(actions)}.")
        return actions[int(text) - 1]

    def _look(self) -> None:
        game, state = self.match.game, self._keyboard.state(self.match)
        self._screen.show(game.view(state))
        seat, actions = game.actor(self.match.state), self.match.legal_actions
        if game.has_secrets and not self._keyboard.is_with(seat):
            return
        self._screen.say()
        self._screen.say(f"{seat}: " * (seat != "player") + game.prompt(state).text, "bold")
        self._screen.menu([(str(action), game.describe(state, action)) for action in actions])

    def _ask(self, question: str) -> str:
        """A line that is not one of our commands. A game's own action wins over a command."""
        while True:
            text = self._screen.ask(question)
            word, _, rest = text.partition(" ")
            command = {"?": "help", "exit": "quit", "q": "quit"}.get(word.lower(), word.lower())
            is_action = any(str(action) == text for action in self.match.legal_actions)
            if command not in _COMMANDS or is_action or (rest and command != "save"):
                return text
            try:
                self._obey(command, rest.strip().strip("\"'"))
            except (HistoryError, SaveError, InvalidValue) as error:
                self._screen.say(str(error), "red")

    def _obey(self, command: str, file: str) -> None:
        match command:
            case "undo":
                self._undo()
            case "save":
                if file:
                    # Path's own method raises on an unknown ~user.
                    self._autosave.claim(Path(os.path.expanduser(file)), self.match)  # noqa: PTH111
                self._screen.say(f"Saved to {self._autosave.secure(self.match)}.")
            case "hint" if self.match.game.has_secrets and not self._keyboard.is_with(
                self.match.actor
            ):
                self._screen.say("A hint is for the seat that decides.")
            case "hint":
                show_hint(self.match, self._screen)
            case "journal":
                self._screen.tell(self._keyboard.journal(self.match) or ["The journal is empty."])
            case "look":
                self._look()
            case "help":
                self._screen.say("Type an action's number, its text, or enough of its words.")
                self._screen.say("Against a clock, you can type several numbers on one line.")
                self._screen.table(_COMMANDS.items())
            case "quit":
                raise Quit

    def _undo(self) -> None:
        """Go back to the last real choice: a forced action would only be played again."""
        history = self.match.history
        choices = (
            past
            for past in self.match.replay()
            if past.decision < len(history)
            and isinstance(history[past.decision], Played)
            and len(past.legal_actions) > 1
            and not (self._keyboard.people and self._players.bot_for(past))
        )
        if not (last := deque(choices, maxlen=1)):
            raise HistoryError("There is nothing to undo.")
        self.match = last[0]
        self._autosave.update(self.match)
        self._keyboard.undone()
        raise _Rewound
