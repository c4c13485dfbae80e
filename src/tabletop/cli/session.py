"""A match at the prompt, or in the hands of a bot."""

import math
import os
import time
from collections import deque
from pathlib import Path
from typing import Any

from tabletop.cli import commands
from tabletop.cli.autosave import Autosave
from tabletop.cli.keyboard import Keyboard
from tabletop.cli.menu import menu
from tabletop.cli.orders import Order, Orders, is_an_action, reads_as_an_action
from tabletop.cli.own_dice import with_own_dice
from tabletop.cli.players import Players
from tabletop.engine.invariants import BrokenInvariant
from tabletop.engine.ruleset import Clock, Prompt
from tabletop.engine.saves import AnyMatch
from tabletop.engine.undoing import back_to_a_choice
from tabletop.engine.view import Line
from tabletop.errors import (
    HistoryError,
    IllegalAction,
    InvalidValue,
    SaveError,
    UnknownName,
)

_ALONE = ("undo", "hint", "journal", "look", "actions", "quit")
_WITH_WORDS = ("save", "help", "ask", "set")
_ALIASES = {"?": "help", "explain": "help", "exit": "quit", "q": "quit"}
_FORCED_IN_A_ROW = 100
_BOT_SAVES_EVERY = 1.0
"""Seconds. A save holds the whole history, and a bot's decisions can be made again."""


class Quit(Exception):
    """The player asked to stop."""


class _Rewound(Exception):
    """An undo or an amendment took away the decision that was being asked about."""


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
        self._orders = Orders()

    def run(self, limit: int) -> None:
        """Play until the game ends, or bots have made `limit` decisions in a row."""
        self._greet()
        by_bots = unasked = 0
        while self.match.legal_actions and by_bots < limit:
            bot = self._players.bot_for(self.match)
            by_bots = by_bots + 1 if bot else 0
            try:
                action = self.match.ask(bot) if bot else self._orders.repeated(self.match)
                unasked = 0 if action is not None else unasked + 1
                if action is None and unasked <= _FORCED_IN_A_ROW:
                    action = self._unasked()
                if action is None:
                    action, unasked = self._decide(), 0
                    self._keyboard.decided(self.match, action)
                else:
                    self._keyboard.announce(self.match, action, by_bot=bool(bot))
                self._play(action, _BOT_SAVES_EVERY if bot and not self._own_dice else 0)
            except _Rewound:
                self._orders.stop()
        self._keyboard.put_down()

    def _greet(self) -> None:
        if self._keyboard.people and self.match.legal_actions:
            goals = [term for term in self.match.game.terms if term.id == "goal"]
            self._keyboard.tell([*goals, "Type `help` for commands, or `help TERM` for any rule."])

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

    def _unasked(self) -> object:
        """To skip the hand-over would tell the others that a hidden hand left no choice."""
        game, state, action = self.match.game, self.match.state, self.match._unasked()
        seat = game.actor(state)
        if action is not None and game.observe(state, seat) != game.observe(state, None):
            self._pass_to(seat)
        return action

    def _pass_to(self, seat: str) -> None:
        if typed := self._keyboard.pass_to(seat, self._ask):
            self._typed_ahead.append(typed)

    def _decide(self) -> object:
        game, seat = self.match.game, self.match.game.actor(self.match.state)
        self._orders.stop()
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
                return self._take(self._orders.read(text, self.match, prompt), prompt)
            except (IllegalAction, InvalidValue) as error:
                self._typed_ahead.clear()
                reason = error.reason if isinstance(error, IllegalAction) else error
                self._screen.say(f"{reason} Type a number, an action, or `help`.", "red")

    def _take(self, order: Order, prompt: Prompt[Any]) -> object:
        if order.stands:
            self.match = self.match.always(order.action)
            self._screen.say("That answer stands whenever it fits. `ask` takes it back.")
        action = prompt.default if order.action is None else order.action
        self._orders.begin(self.match, action, order.times)
        return action

    def _read(self, prompt: Prompt[Any]) -> str:
        left = f"{max(0, self._deadline - time.monotonic()):.0f} s " if self._clock else ""
        default = "" if prompt.default is None else f"[{prompt.default}] "
        text = self._ask(f"{left}{default}> ")
        if self._clock and text and all(word.isdecimal() for word in text.split()):
            # With so few actions, each digit is one: `423` is three keys.
            has_few = len(self.match.legal_actions) < 10
            text, *rest = list("".join(text.split())) if has_few else text.split()
            self._typed_ahead += rest
        return text

    def _look(self, *, whole: bool = False) -> None:
        game, state = self.match.game, self._keyboard.state(self.match)
        seat = game.actor(self.match.state)
        if game.has_secrets and not self._keyboard.is_with(seat):
            self._screen.show(game.view(state))
            return
        question = game.prompt(state).text
        is_named = question.startswith(f"{seat}:") or (
            len(seat) > 1 and f" {seat} " in f" {question}"
        )
        if seat != "player" and not is_named:
            question = f"{seat}: {question}"
        self._screen.show(game.view(state), question, self._menu, may_crop=not whole)

    def _menu(self, room: float) -> list[Line]:
        game, state = self.match.game, self._keyboard.state(self.match)
        actions = [(str(each), game.describe(state, each)) for each in self.match.legal_actions]
        out_of_reach = {str(action): why for action, why in game.out_of_reach(state).items()}
        return menu(actions, out_of_reach, self._screen.width, room)

    def _ask(self, question: str) -> str:
        """A line that is not one of our commands. A game's own action wins over a command."""
        while True:
            text = self._screen.ask(question)
            word, _, rest = text.partition(" ")
            command = _ALIASES.get(word.lower(), word.lower())
            is_ours = command in _WITH_WORDS or (command in _ALONE and not rest)
            if not is_ours or self._is_the_games(text):
                return text
            try:
                self._obey(command, rest.strip().strip("\"'"))
            except (HistoryError, SaveError, InvalidValue, UnknownName, BrokenInvariant) as error:
                self._screen.say(str(error), "red")

    def _is_the_games(self, text: str) -> bool:
        """Words such as `set` and `ask` are likely in a game's actions, so part of one will do."""
        if text.lower().partition(" ")[0] in ("set", "ask", "actions", "explain"):
            return reads_as_an_action(text, self.match)
        return is_an_action(text, self.match)

    def _obey(self, command: str, words: str) -> None:
        is_theirs = not self.match.game.has_secrets or self._keyboard.is_with(self.match.actor)
        match command:
            case "undo":
                self._undo()
            case "save":
                if words:
                    # Path's own method raises on an unknown ~user.
                    self._autosave.claim(Path(os.path.expanduser(words)), self.match)  # noqa: PTH111
                self._screen.say(f"Saved to {self._autosave.secure(self.match)}.")
            case "hint" | "actions" if not is_theirs:
                self._screen.say("That is for the seat that decides.")
            case "hint":
                commands.show_hint(self.match, self._screen)
            case "actions":
                for line in self._menu(math.inf):
                    self._screen.line(line)
            case "journal":
                self._screen.tell(self._keyboard.journal(self.match) or ["The journal is empty."])
            case "look":
                self._look(whole=True)
            case "help":
                commands.show_help(self.match, words, self._screen)
            case "ask":
                self.match = commands.without_answers(self.match, words, self._screen)
                self._autosave.update(self.match)
            case "set" if not words:
                commands.list_numbers(self._keyboard.state(self.match), self._screen)
            case "set":
                self.match = commands.with_number(self.match, words)
                self._autosave.update(self.match)
                self._keyboard.tell(self.match.events)
                raise _Rewound
            case "quit":
                raise Quit

    def _undo(self) -> None:
        self.match = back_to_a_choice(
            self.match, lambda past: self._keyboard.people and self._players.bot_for(past)
        )
        self._autosave.update(self.match)
        self._keyboard.undone()
        raise _Rewound
