"""From a seat's observation to a vector of a fixed size. Nothing here is handed a secret."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tabletop._internal.text import quote
from tabletop.engine.memories import base_of, memories_of
from tabletop.engine.panels.parts import Board
from tabletop.engine.parts import Kind
from tabletop.errors import InvalidValue
from tabletop.rl.panel_features import Panels
from tabletop.rl.samples import AnyGame, Sample
from tabletop.rl.seats import seats_in
from tabletop.rl.state_features import Numbers, Value

Vector: TypeAlias = NDArray[np.float32]
Features: TypeAlias = Literal["state", "panels"] | Callable[[Any, str], ArrayLike] | None

LARGE_BOARD = 100
_DRAWN = 150


def features_of(sample: Sample, given: Features) -> "Derived | Given":
    if callable(given):
        return Given(sample, given)
    if given not in ("state", "panels", None):
        raise InvalidValue(f'`features` is "state", "panels" or a function, not {quote(given)}.')
    if given == "panels" and not sample.game.ruleset.panels:
        raise InvalidValue(f'{sample.game.name} has no panels. Use `features="state"`.')
    by_panels = given == "panels" if given else _is_a_whole_game(sample)
    return sample.once(_by_panels if by_panels else _by_state)


def _is_a_whole_game(sample: Sample) -> bool:
    game = sample.game
    if not game.ruleset.panels:
        return False
    panels = game.panels(game.observe(sample.states[0], None))
    has_a_map = any(isinstance(each, Board) and len(each.tiles) > LARGE_BOARD for each in panels)
    return has_a_map or game.ruleset.fight is not None


def _by_state(sample: Sample) -> "Derived":
    return Derived(sample, by_panels=False)


def _by_panels(sample: Sample) -> "Derived":
    return Derived(sample, by_panels=True)


def _spread(items: Sequence[Any], count: int) -> list[Any]:
    """Unevenly, since a fixed stride could fall in step with the seats' turns."""
    return [items[n * 7919 % len(items)] for n in range(count)] if len(items) > count else [*items]


class Derived:
    """The seat, the variants' memories, and the state or its panels.

    A number x is given as 2x / (|x| + m), where m is its largest size in the sample and at least 1.
    So a flag is 0 or 1, and a number beyond any in the sample is still told from the next.
    """

    bound = 2.0

    def __init__(self, sample: Sample, *, by_panels: bool) -> None:
        game, seats = sample.game, sample.once(seats_in)
        watchers = seats if game.has_secrets else seats[:1]
        seen = [game.observe(state, seat) for state in sample.states for seat in watchers]
        self._seats = {seat: place for place, seat in enumerate(seats)}
        names = [f"seat={seat}" for seat in seats]
        self._memories: list[tuple[str, int, Value]] = []
        for memory in game.memories:
            reader = Value(game, Kind.of(memory.kind), map(memory.get, seen))
            self._memories.append((memory.name, len(names), reader))
            names += [f"memories.{memory.name}{name}" for name in reader.names]
        self._at, self._by_panels = len(names), by_panels
        shown = [(each, self._shown(game, each)) for each in _spread(seen, _DRAWN)]
        self._reader: Panels | Value
        if by_panels:
            self._reader = Panels([panels for _, panels in shown])
        else:
            self._reader = Value(game, Kind.of(game.ruleset.state), map(base_of, seen))
        names += [name.removeprefix(".") or "state" for name in self._reader.names]
        self.names = tuple(names)
        self._sizes = np.ones(len(names))
        for each, position in shown:
            np.maximum(self._sizes, abs(self._numbers(each, position)), out=self._sizes)

    def _shown(self, game: AnyGame, seen: Any) -> Any:
        return game.panels(seen) if self._by_panels else base_of(seen)

    def _numbers(self, seen: Any, position: Any) -> Numbers:
        out, memories = np.zeros(len(self.names)), memories_of(seen)
        for name, at, reader in self._memories:
            reader.write(memories.get(name) if memories else None, out, at)
        self._reader.write(position, out, self._at)
        return out

    def __call__(self, game: AnyGame, seen: Any, seat: str) -> Vector:
        out = self._numbers(seen, self._shown(game, seen))
        out[self._seats[seat]] = 1
        return ((out + out) / (abs(out) + self._sizes)).astype(np.float32)


class Given:
    """A user's function, held to one size and to finite numbers."""

    bound = float(np.finfo(np.float32).max)

    def __init__(self, sample: Sample, read: Callable[[Any, str], ArrayLike]) -> None:
        self._read, seat = read, sample.once(seats_in)[0]
        size = len(self._vector(sample.game.observe(sample.states[0], seat), seat))
        self.names = tuple(f"features[{place + 1}]" for place in range(size))

    def _vector(self, seen: Any, seat: str) -> Vector:
        given = self._read(seen, seat)
        try:
            with np.errstate(over="ignore"):
                vector = np.array(given, np.float32)
            if vector.ndim == 1 and vector.size and np.isfinite(vector).all():
                return vector
        except (TypeError, ValueError, OverflowError):
            pass
        raise InvalidValue(
            f"`features` must give a flat list of finite numbers, not {quote(given)}."
        )

    def __call__(self, game: AnyGame, seen: Any, seat: str) -> Vector:
        if len(vector := self._vector(seen, seat)) != len(self.names):
            raise InvalidValue(
                f"`features` gave {len(self.names)} numbers at first, and now {len(vector)}."
            )
        return vector
