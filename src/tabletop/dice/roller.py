"""The roller: what rule code asks for dice, and tells what happened."""

from bisect import bisect_left
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

from tabletop._internal.records import record
from tabletop._internal.text import quote
from tabletop.dice.audiences import To, seats_in, with_audiences
from tabletop.dice.cards import Dealt, Deck, die_for
from tabletop.dice.readings import FACES, POOL, TOTAL, Branches, Faces, Reading, branches, some_pool
from tabletop.dice.sources import Dice
from tabletop.errors import InvalidValue, TabletopError
from tabletop.frozen import Bag

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
D = TypeVar("D", bound=Bag[Any] | Deck)


def _describe(count: int, sides: int, purpose: str, who: str) -> str:
    return f"{count}d{sides} for {purpose}{_by(who)}"


def _by(who: str) -> str:
    return f" ({who})" if who else ""


@record
class Rolled:
    """The event for each roll: what for, by whom, and the faces in the order they fell."""

    purpose: str
    who: str
    sides: int
    faces: tuple[int, ...]

    def __str__(self) -> str:
        asked = _describe(len(self.faces), self.sides, self.purpose, self.who)
        return f"{asked}: {' '.join(map(str, self.faces))}"


class NeedRoll(TabletopError):
    """The error when scripted dice run out. Add faces for this roll, and make the call again.

    For a card, `cards` has the face that stands for each. `to` names who may see a secret result.
    """

    def __init__(
        self,
        count: int,
        sides: int,
        purpose: str,
        who: str,
        reading: Reading,
        events: tuple[object, ...],
        *,
        cards: Mapping[str, int] | None = None,
        to: To = None,
    ) -> None:
        asked = _describe(count, sides, purpose, who)
        super().__init__(f"Draw {purpose}{_by(who)}" if cards else f"Roll {asked}")
        self.count = count
        self.sides = sides
        self.purpose = purpose
        self.who = who
        self.events = events
        self.reading = reading
        self.cards = cards
        self.to = None if to is None else seats_in(to)

    def branches(self) -> Branches:
        """Faces for each result that the rule can tell apart, with its whole-number weight."""
        return branches(self.count, self.sides, self.reading)


class Roller:
    """What a rule rolls dice with. It draws from `dice`, and gathers each roll in `events`.

    Ask for no more than the rule reads: exact analysis has one branch for each answer. A roll
    raises NeedRoll if scripted dice have run out, and InvalidValue if no such die can exist.
    With `to`, only those seats learn of a roll, a card or an event.

    >>> from tabletop import Scripted
    >>> roller = Roller(Scripted([2, 6]))
    >>> roller.total(2, 6, "damage"), str(roller.events[0])
    (8, '2d6 for damage: 2 6')
    """

    __slots__ = ("_audiences", "dice", "events")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[object] = []
        self._audiences: dict[int, tuple[str, ...]] | None = None

    def emit(self, event: object, *, to: To = None) -> None:
        """Add an event: any value whose `str` is one line."""
        if to is not None:
            self._audiences = self._audiences or {}
            self._audiences[len(self.events)] = seats_in(to)
        self.events.append(event)

    def die(self, sides: int, purpose: str, who: str = "", *, to: To = None) -> int:
        return self._draw(1, sides, purpose, who, FACES, to)[0]

    def d6(self, purpose: str, who: str = "", *, to: To = None) -> int:
        return self._draw(1, 6, purpose, who, FACES, to)[0]

    def one_of(self, choices: Sequence[T], purpose: str, who: str = "", *, to: To = None) -> T:
        """One of the choices at random, on a die with a side for each. A lone one takes no roll."""
        if len(choices) == 1:
            return choices[0]
        return choices[self._draw(1, len(choices), purpose, who, FACES, to)[0] - 1]

    def faces(self, count: int, sides: int, purpose: str, who: str = "", *, to: To = None) -> Faces:
        """Several dice whose order matters."""
        return self._draw(count, sides, purpose, who, FACES, to)

    def pool(self, count: int, sides: int, purpose: str, who: str = "", *, to: To = None) -> Faces:
        """Several dice, lowest first."""
        return tuple(sorted(self._draw(count, sides, purpose, who, POOL, to)))

    def total(self, count: int, sides: int, purpose: str, who: str = "", *, to: To = None) -> int:
        return sum(self._draw(count, sides, purpose, who, TOTAL, to))

    def read_pool(
        self,
        count: int,
        sides: int,
        key: Callable[[Faces], K],
        purpose: str,
        who: str = "",
        *,
        to: To = None,
    ) -> K:
        """What `key` makes of a pool, lowest first."""
        return key(tuple(sorted(self._draw(count, sides, purpose, who, ("pool", key), to))))

    def read_total(
        self,
        count: int,
        sides: int,
        key: Callable[[int], K],
        purpose: str,
        who: str = "",
        *,
        to: To = None,
    ) -> K:
        """What `key` makes of a total."""
        return key(sum(self._draw(count, sides, purpose, who, ("total", key), to)))

    def check(
        self, count: int, sides: int, target: int, purpose: str, who: str = "", *, to: To = None
    ) -> bool:
        """Whether the total reaches the target."""
        return sum(self._draw(count, sides, purpose, who, _reaching(target), to)) >= target

    def until(
        self, sides: int, allowed: Container[int], purpose: str, who: str = "", *, to: To = None
    ) -> int:
        """One die, rolled again until it shows an allowed face."""
        if not any(face in allowed for face in range(1, sides + 1)):
            raise InvalidValue(f"No face of the d{sides} for {purpose} is allowed.")
        reading: Reading = ("allowed", allowed.__contains__)
        while (face := self._draw(1, sides, purpose, who, reading, to)[0]) not in allowed:
            pass
        return face

    def pool_until(
        self,
        count: int,
        sides: int,
        key: Callable[[Faces], K],
        purpose: str,
        who: str = "",
        *,
        to: To = None,
    ) -> K:
        """As `read_pool`, but all are rolled again until the key gives something true."""
        if some_pool(count, sides, key) is None:
            raise InvalidValue(f"No roll of {_describe(count, sides, purpose, who)} will do.")
        while True:
            faces = self._draw(count, sides, purpose, who, ("wanted", key), to)
            if found := key(tuple(sorted(faces))):
                return found

    def deal(self, deck: D, purpose: str, who: str = "", *, to: To = None) -> tuple[str, D]:
        """The next card of a Bag or a Deck, and what is left. Raises InvalidValue if none is.

        >>> from tabletop import Scripted
        >>> Roller(Scripted([3])).deal(Bag({"ace": 2, "king": 1}), "a card")
        ('king', Bag({'ace': 2}))
        """
        if not isinstance(deck, Deck):
            card = self._card(deck, purpose, who, to)
            return card, cast(D, deck.remove(card))
        if deck.top:
            self.emit(Dealt(purpose, who, deck.top[0]), to=to)
            return deck.top[0], cast(D, Deck(deck.cards, deck.top[1:], deck.discards))
        card = self._card(deck.cards, purpose, who, to)
        return card, cast(D, Deck(deck.cards.remove(card), (), deck.discards))

    def peek(
        self, deck: Deck, count: int, purpose: str, who: str = "", *, to: To = None
    ) -> tuple[tuple[str, ...], Deck]:
        """That many cards from the top, or all there are, and the deck with them still on it."""
        cards = []
        for _ in range(min(count, deck.size)):
            card, deck = self.deal(deck, purpose, who, to=to)
            cards.append(card)
        return tuple(cards), deck.put_back(*cards)

    def _card(self, bag: Bag[str], purpose: str, who: str, to: To) -> str:
        """Its face is in no event, since that would tell what else the deck holds."""
        if not isinstance(bag, Bag):
            raise InvalidValue(f"A deck is a Bag or a Deck, not {quote(bag)}.")
        if not bag or min(bag.values()) < 0:
            raise InvalidValue(f"There is no card to deal for {purpose}{_by(who)} in {quote(bag)}.")
        cards, (lasts, reading), place = list(bag), die_for(tuple(bag.values())), 0
        if len(cards) > 1:
            if (drawn := self.dice.draw(1, lasts[-1], reading)) is None:
                faces = dict(zip(cards, lasts, strict=True))
                raise NeedRoll(
                    1, lasts[-1], purpose, who, reading, self._told(), cards=faces, to=to
                )
            (face,), self.dice = drawn
            place = bisect_left(lasts, face)
        self.emit(Dealt(purpose, who, cards[place]), to=to)
        return cards[place]

    def draw(self, count: int, sides: int, purpose: str, who: str, reading: Reading) -> Faces:
        """Faces in the order they fell, of which the caller promises to read only so much."""
        return self._draw(count, sides, purpose, who, reading, None)

    def _draw(
        self, count: int, sides: int, purpose: str, who: str, reading: Reading, to: To
    ) -> Faces:
        if count < 0 or sides < 1:
            raise InvalidValue(f"Nobody can roll {_describe(count, sides, purpose, who)}.")
        drawn = self.dice.draw(count, sides, reading)
        if drawn is None:
            raise NeedRoll(count, sides, purpose, who, reading, self._told(), to=to)
        faces, self.dice = drawn
        if to is None:
            self.events.append(Rolled(purpose, who, sides, faces))
        else:
            self.emit(Rolled(purpose, who, sides, faces), to=to)
        return faces

    def _told(self) -> tuple[object, ...]:
        return with_audiences(self.events, self._audiences)


@lru_cache(maxsize=256)
def _reaching(target: int) -> Reading:
    return "total", target.__le__
