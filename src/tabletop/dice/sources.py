"""Where faces come from."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from struct import Struct
from typing import ClassVar, Protocol, Self

from attrs import field, frozen

from tabletop._internal.records import maker
from tabletop._internal.text import quote
from tabletop.dice.readings import FACES, Faces, Reading
from tabletop.errors import InvalidValue

WORD = 1 << 64
GAMMA = 0x9E3779B97F4A7C15
_FIRST, _SECOND = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_MASK = WORD - 1
_SMALL = 1 << 20
_FAIR_IF_SMALL = WORD - _SMALL

_BLOCK = 64
# A block pays only in a stream that goes on. Bots take a word or two from far along theirs.
_SOON, _FAR = 16, 1 << 32
_LANES = sum(1 << 128 * lane for lane in range(_BLOCK))
_LANE_STEPS = sum((lane + 1) * GAMMA << 128 * lane for lane in range(_BLOCK))
_LANE_MASKS = _MASK * _LANES
_unpack = Struct("<" + "Q8x" * _BLOCK).unpack


class WrongFace(InvalidValue):
    """A scripted face is not on the die that was asked for."""


class Dice(Protocol):
    """A source of faces. Drawing returns the source advanced, and leaves this one as it was."""

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self] | None:
        """The next faces, or None if it has run out."""


def mix(word: int) -> int:
    """The output function of SplitMix64."""
    word &= _MASK
    word = (word ^ word >> 30) * _FIRST & _MASK
    word = (word ^ word >> 27) * _SECOND & _MASK
    return word ^ word >> 31


@lru_cache(maxsize=32)
def _block(seed: int, index: int) -> tuple[int, ...]:
    """`mix` of 64 words of a stream at once, as lanes of 128 bits in one long number."""
    words = ((seed + index * _BLOCK * GAMMA & _MASK) * _LANES + _LANE_STEPS) & _LANE_MASKS
    words = ((words ^ words >> 30) & _LANE_MASKS) * _FIRST & _LANE_MASKS
    words = ((words ^ words >> 27) & _LANE_MASKS) * _SECOND & _LANE_MASKS
    return _unpack((words ^ words >> 31).to_bytes(16 * _BLOCK, "little"))


@frozen
class Seeded:
    """Dice that follow from a seed, alike on every machine and in every release (SplitMix64).

    Raises InvalidValue if the seed is not a whole number.
    """

    tag: ClassVar[str] = "seeded"

    seed: int
    position: int = 0

    def __attrs_post_init__(self) -> None:
        if type(self.seed) is not int:
            raise InvalidValue(f"A seed is a whole number, not {quote(self.seed)}.")

    @classmethod
    def random(cls) -> "Seeded":
        """A stream with a seed from the operating system."""
        import secrets

        return cls(secrets.randbits(48))

    def fork(self, index: int) -> "Seeded":
        """A stream of its own for each index, independent of this one."""
        return Seeded(mix(mix(~self.seed + self.position * GAMMA) + (index + 1) * GAMMA))

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, "Seeded"]:
        seed, position = self.seed, self.position
        if _SOON <= position < _FAR and count <= _BLOCK and sides <= _SMALL:
            index, first = divmod(position, _BLOCK)
            words = _block(seed, index)
            if count == 1 and (word := words[first]) < _FAIR_IF_SMALL:
                return (word % sides + 1,), _seeded(seed, position + 1)
            if first + count > _BLOCK:
                words += _block(seed, index + 1)
            drawn = [w % sides + 1 for w in words[first : first + count] if w < _FAIR_IF_SMALL]
            if len(drawn) == count:
                return tuple(drawn), _seeded(seed, position + count)
        if sides > WORD:
            return self._draw_huge(count, sides)
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = WORD - WORD % sides
        faces: list[int] = []
        while count:
            position += 1
            if (word := mix(seed + position * GAMMA)) < fair:
                faces.append(word % sides + 1)
                count -= 1
        return tuple(faces), _seeded(seed, position)

    def _draw_huge(self, count: int, sides: int) -> tuple[Faces, "Seeded"]:
        """As `draw`, with numbers made of as many words as the die needs."""
        length, dice = -(-(sides - 1).bit_length() // 64), self
        faces: list[int] = []
        while len(faces) < count:
            words, dice = dice.draw(length, WORD, FACES)
            number = reduce(lambda high, word: high * WORD + word - 1, words, 0)
            if number < WORD**length // sides * sides:
                faces.append(number % sides + 1)
        return tuple(faces), dice


_seeded = maker(Seeded)


def seeded_or_random(seed: int | None) -> Seeded:
    return Seeded.random() if seed is None else Seeded(seed)


def _as_faces(faces: Iterable[int]) -> Faces:
    return tuple(faces)


@frozen
class Scripted:
    """Dice whose faces are given in advance, in order: for tests, replays and real dice.

    A roll raises NeedRoll when they run out, and InvalidValue for a face that its die lacks.
    """

    tag: ClassVar[str] = "scripted"

    faces: tuple[int, ...] = field(default=(), converter=_as_faces)

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, "Scripted"] | None:
        faces = self.faces[:count]
        for face in faces:
            if type(face) is not int or not 1 <= face <= sides:
                raise WrongFace(f"A d{sides} cannot show {quote(face)}.")
        return (faces, Scripted(self.faces[count:])) if len(faces) == count else None
