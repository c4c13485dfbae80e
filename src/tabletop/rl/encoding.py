"""A game in a learner's terms: an id for each action, and a vector for each observation."""

import operator
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tabletop._internal.text import quote
from tabletop.dice import Roller
from tabletop.engine import possible
from tabletop.errors import IllegalAction, InvalidValue, UnknownName
from tabletop.rl.features import Features, Vector, features_of
from tabletop.rl.samples import AnyGame, Sample, sample_of
from tabletop.rl.seats import seats_in

Mask: TypeAlias = NDArray[np.int8]
OnIllegal: TypeAlias = Literal["raise", "random"]
Policy: TypeAlias = Callable[[Vector, NDArray[np.bool_]], SupportsIndex]


def _sampled_actions(sample: Sample) -> list[str]:
    game = sample.game
    met = {str(action) for state in sample.play(10) for action in game.legal_actions(state)}
    return [*map(str, game.every_action()), *sorted(met)]


def _texts(sample: Sample, extra: Iterable[str]) -> tuple[str, ...]:
    texts = [*possible.listed(sample.game, sample.setup)]
    if gaps := " ".join(possible.gaps(sample.game)):
        texts += sample.once(_sampled_actions)
        warning = f"{gaps} So the action ids come from sample games, and may lack some."
        warnings.warn(warning, stacklevel=4)
    texts += [extra] if isinstance(extra, str) else map(str, extra)
    if not texts:
        raise InvalidValue(f"{sample.game.name} offers no action from this setup.")
    return tuple(dict.fromkeys(texts))


class Encoding:
    """All that is fixed for a game, its variants and its setup."""

    def __init__(
        self,
        game: AnyGame,
        setup: Any,
        features: Features,
        extra_actions: Iterable[str],
        on_illegal: OnIllegal,
    ) -> None:
        if on_illegal not in ("raise", "random"):
            raise InvalidValue(f'`on_illegal` is "raise" or "random", not {quote(on_illegal)}.')
        self.game, self.setup, self._on_illegal = game, game.read_setup(setup), on_illegal
        sample = sample_of(game, self.setup)
        self.seats = sample.once(seats_in)
        self.features = features_of(sample, features)
        self.actions = _texts(sample, extra_actions)
        self._ids = {text: id for id, text in enumerate(self.actions)}

    def actor(self, game: AnyGame, state: Any) -> str:
        if (seat := game.actor(state)) not in self.seats:
            raise UnknownName(
                f"{quote(seat)} is to decide, but is not a seat of this environment. "
                "The ruleset's `seats` must list them all from the start."
            )
        return seat

    def offers(self, game: AnyGame, state: Any) -> dict[int, Any]:
        """The legal actions by id."""
        legal = game.legal_actions(state)
        try:
            return {self._ids[str(action)]: action for action in legal}
        except KeyError:
            lacking = [str(action) for action in legal if str(action) not in self._ids]
            raise UnknownName(
                f"The action {quote(lacking[0])} is legal, but has no id. List it in the ruleset's "
                "`possible_actions` or a targeted action's `possible_targets`, or give the "
                f"environment `extra_actions={lacking!r}`."
            ) from None

    def mask(self, ids: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.actions), np.int8)
        for id in ids:
            mask[id] = 1
        return mask

    def checked(self, given: Any) -> int:
        try:
            if 0 <= (id := operator.index(given)) < len(self.actions):
                return id
        except TypeError:
            pass
        last = len(self.actions) - 1
        raise InvalidValue(f"An action id is a whole number from 0 to {last}, not {quote(given)}.")

    def instead(self, id: int, offers: dict[int, Any], roller: Roller) -> Any:
        """What is played for an id that is not on offer."""
        if self._on_illegal == "raise":
            reason = f"Action {id}, {quote(self.actions[id])}, is not on offer."
            raise IllegalAction(reason, [*offers.values()])
        return roller.one_of([*offers.values()], "a random action")


@frozen(eq=False)
class LearnedBot:
    """Shows a policy what the environment would, and plays its answer as the environment would."""

    encoding: Encoding
    policy: Policy

    def __call__(self, game: AnyGame, seen: Any, roller: Roller, /) -> Any:
        encoding = self.encoding
        offers = encoding.offers(game, seen)
        vector = encoding.features(game, seen, encoding.actor(game, seen))
        id = encoding.checked(self.policy(vector, encoding.mask(offers).astype(bool)))
        return offers[id] if id in offers else encoding.instead(id, offers, roller)
