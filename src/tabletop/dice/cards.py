"""Cards. One is rolled for when it is drawn, so that no state holds a shuffled future."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache, partial
from itertools import accumulate

from tabletop._internal.records import evolve, record
from tabletop.dice.readings import Reading
from tabletop.frozen import Bag


@record
class Dealt:
    """The event for a card that is drawn or peeked at: what for, by whom, and which it is."""

    purpose: str
    who: str
    card: str

    def __str__(self) -> str:
        purpose = self.purpose[:1].upper() + self.purpose[1:]
        return f"{purpose} ({self.who}): {self.card}" if self.who else f"{purpose}: {self.card}"


@record
class Deck:
    """Shuffled `cards`, under any whose order is known, and `discards` beside them.

    A Bag will do for a deck that is only ever dealt from. `turn.deal` and `turn.peek` take cards.

    >>> deck = Deck(Bag({"ace": 2})).discard("king").put_back("queen")
    >>> deck.size, deck.top, deck.reshuffled().cards
    (3, ('queen',), Bag({'ace': 2, 'king': 1, 'queen': 1}))
    """

    cards: Bag[str]
    top: tuple[str, ...] = ()
    """The next cards to be dealt, in order."""
    discards: Bag[str] = Bag()

    @property
    def size(self) -> int:
        """How many cards are left to deal."""
        return sum(self.cards.values()) + len(self.top)

    def discard(self, *cards: str) -> "Deck":
        return evolve(self, discards=_plus(self.discards, *cards))

    def put_back(self, *cards: str) -> "Deck":
        """The deck with these on top, the first of them uppermost."""
        return evolve(self, top=(*cards, *self.top))

    def shuffled(self, *cards: str) -> "Deck":
        """The deck with its top and these cards shuffled in. The discards stay out."""
        return Deck(_plus(self.cards, *self.top, *cards), (), self.discards)

    def reshuffled(self) -> "Deck":
        """The deck with its top and its discards shuffled in."""
        return Deck(_plus(self.cards, *self.top, *Counter(self.discards).elements()))


def _plus(bag: Bag[str], *cards: str) -> Bag[str]:
    return Bag(Counter(bag) + Counter(cards))


@lru_cache(maxsize=4096)
def die_for(counts: tuple[int, ...]) -> tuple[tuple[int, ...], Reading]:
    """A die with a face for each card: the last face of each kind, and how to read its place."""
    lasts = tuple(accumulate(counts))
    return lasts, ("total", partial(bisect_left, lasts))
