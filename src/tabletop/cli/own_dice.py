"""Asking a player for the faces of their own dice, and for the cards that they draw."""

import random
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from tabletop._internal.text import find, quote
from tabletop.cli.keyboard import HELPER, Keyboard
from tabletop.cli.screen import Screen
from tabletop.dice import NeedRoll

T = TypeVar("T")

_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


def with_own_dice(
    attempt: Callable[[list[int]], T], ask: Callable[[str], str], keyboard: Keyboard
) -> tuple[T, int]:
    """Make the call again with each roll that it needs. Also gives how many events were told."""
    faces: list[int] = []
    told = 0
    while True:
        try:
            return attempt(faces), told
        except NeedRoll as need:
            keyboard.tell(need.events, told)
            told = len(need.events)
            faces += _answer(need, ask, keyboard)


def _answer(need: NeedRoll, ask: Callable[[str], str], keyboard: Keyboard) -> list[int]:
    """Dice that no player may see are rolled for them, but a card must leave the real deck."""
    if need.to is not None and keyboard.people:
        seats = [seat for seat in need.to if seat in keyboard.people]
        if not seats and not need.cards:
            return _rolled(need)
        if not any(map(keyboard.is_with, seats)):
            keyboard.pass_to(seats[0] if seats else HELPER, ask)
    elif keyboard.is_with(HELPER):
        keyboard.put_down()
    screen = keyboard.screen
    faces = [_card(need, need.cards, ask, screen)] if need.cards else _faces(need, ask, screen)
    keyboard.rolled()
    return faces


def _rolled(need: NeedRoll) -> list[int]:
    return [random.randint(1, need.sides) for _ in range(need.count)]


def _for_an_odd_die(sides: int) -> str:
    if sides in _COMMON_DICE:
        return ""
    if larger := next((die for die in _COMMON_DICE if die > sides), None):
        return f"Roll a d{larger} until it shows {sides} or less, or"
    return "Just"


def _faces(need: NeedRoll, ask: Callable[[str], str], screen: Screen) -> list[int]:
    if advice := _for_an_odd_die(need.sides):
        screen.say(f"No d{need.sides}? {advice} press Enter to have it rolled for you.", "dim")
    while True:
        if not (typed := ask(f"{need}: ")) and advice:
            screen.say(f"It shows {' '.join(map(str, faces := _rolled(need)))}.")
            return faces
        words = re.split(r"[\s,+]+", typed)
        faces = [int(word) if re.fullmatch(r"\d{1,9}", word) else 0 for word in words]
        if len(faces) == need.count and all(1 <= face <= need.sides for face in faces):
            return faces
        wanted = "one number" if need.count == 1 else f"{need.count} numbers, one for each die,"
        screen.say(f"Type {wanted} from 1 to {need.sides}.", "red")


def _card(
    need: NeedRoll, cards: Mapping[str, int], ask: Callable[[str], str], screen: Screen
) -> int:
    """What the deck holds is never listed, since that would tell what the hands do."""
    while True:
        typed = ask(f"{need}. Which card is it? ")
        if (card := find(typed, cards)) is not None:
            return cards[card]
        screen.say(f"The deck has no {quote(typed)} left. Type the card's whole name.", "red")
