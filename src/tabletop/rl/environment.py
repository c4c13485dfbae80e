"""What both libraries' environments share: a match, its seeds, its rewards and its picture."""

import operator
from collections.abc import Callable, Iterable
from math import isfinite
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from tabletop._internal.text import printable, quote
from tabletop.dice import Seeded
from tabletop.engine.bots import AnyBot, bot_roller, bot_seed
from tabletop.engine.invariants import Step
from tabletop.engine.match import Match
from tabletop.errors import IllegalAction, InvalidValue
from tabletop.rl.encoding import Encoding, LearnedBot, Mask, Policy
from tabletop.rl.features import Vector

Reward: TypeAlias = Callable[[Step[Any, Any], str], float]
RenderMode: TypeAlias = Literal["ansi", "human", "svg"]


class Environment:
    """Plays a match for some `learners`, and shows it as the `viewer` sees it."""

    def __init__(
        self,
        encoding: Encoding,
        learners: Iterable[str],
        viewer: str | None,
        reward: Reward | None,
        limit: int,
        render_mode: str | None,
    ) -> None:
        modes = list(get_args(RenderMode))
        if render_mode not in (None, *modes):
            raise InvalidValue(
                f"`render_mode` is one of {', '.join(modes)}, not {quote(render_mode)}."
            )
        if not isinstance(limit, int | np.integer) or limit < 1:
            raise InvalidValue(f"`limit` is a number of decisions from 1, not {quote(limit)}.")
        if reward is not None and not callable(reward):
            raise InvalidValue(f"`reward` is a function of `(step, seat)`, not {quote(reward)}.")
        self.actions = encoding.actions
        self.feature_names = encoding.features.names
        self.render_mode = render_mode
        self.metadata = {"name": encoding.game.name, "render_modes": modes, "render_fps": 1}
        self._encoding, self._game, self._viewer = encoding, encoding.game, viewer
        self._reward, self._limit = reward, int(limit)
        self._seeds, self._games = Seeded.random(), 0
        self._match: Match[Any, Any, Any] | None = None
        self._owed = dict.fromkeys(learners, 0.0)
        self._offered: tuple[object, dict[int, Any]] = None, {}
        self._is_finished = False

    @property
    def match(self) -> Match[Any, Any, Any]:
        """The match being played, secrets and all."""
        if self._match is None:
            raise IllegalAction("No game has begun. Call `reset` first.")
        return self._match

    def action_masks(self) -> NDArray[np.bool_]:
        """For each id, whether it is legal now."""
        return self._mask().astype(bool)

    def bot(self, policy: Policy) -> AnyBot:
        """A bot that plays the id which `policy(features, mask)` gives."""
        return LearnedBot(self._encoding, policy)

    def render(self) -> Any:
        """The position as text or as SVG. In the mode `human`, it is printed."""
        if self.render_mode is None:
            return None
        seen = self._game.observe(self.match.state, self._viewer)
        if self.render_mode == "svg":
            return str(self._game.svg(seen))
        text = printable(str(self._game.view(seen)))
        return print(text) if self.render_mode == "human" else text

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _begin(self, seed: int | None) -> None:
        """After a seed, the games without one are those that `simulate` plays from it."""
        if seed is None:
            dice, self._games = self._seeds.fork(self._games), self._games + 1
        else:
            dice = Seeded(operator.index(seed) if isinstance(seed, np.integer) else seed)
            self._seeds, self._games = dice, 0
        self._match = Match.begin(self._game, dice=dice, setup=self._encoding.setup)
        self._owed, self._is_finished = dict.fromkeys(self._owed, 0.0), False
        self._go_on()

    def _take(self, given: Any) -> bool:
        """Play a learner's id, and say whether it was illegal.

        Neither library lets `reset` end a game. So if one is over before a learner has decided,
        the first step, whatever its id, only reports that.
        """
        match = self.match
        if self._is_finished:
            raise IllegalAction("The game is over. Call `reset`.")
        id, is_illegal = self._encoding.checked(given), False
        if id in self._offers:
            self._play(self._offers[id])
        elif not self._has_stopped():
            roller = bot_roller(bot_seed(match.opening.dice), match.decision)
            self._play(self._encoding.instead(id, self._offers, roller))
            is_illegal = True
        self._go_on()
        self._is_finished = not self._offers
        if not self.match.legal_actions and not self._reward:
            scores = self._game.scores(self.match.state)
            self._owed = {seat: float(scores.get(seat, 0)) for seat in self._owed}
        return is_illegal

    def _go_on(self) -> None:
        """Bring the game to a learner's decision, or to its end."""
        self._let_others_play()
        if self.render_mode == "human":
            self.render()

    @property
    def _offers(self) -> dict[int, Any]:
        """The legal actions by id. There are none once the game has stopped."""
        if self._offered[0] is not (match := self.match):
            offers = {} if self._has_stopped() else self._encoding.offers(self._game, match.state)
            self._offered = match, offers
        return self._offered[1]

    def _let_others_play(self) -> None:
        pass

    def _play(self, action: Any) -> None:
        before = self.match
        self._match = after = before.play(action)
        if self._reward:
            step = Step(before.state, action, after.events, after.state, self._game.rules)
            for seat in self._owed:
                paid: Any = self._reward(step, seat)
                if not isinstance(paid, Real | np.bool_) or not isfinite(paid):
                    raise InvalidValue(f"`reward` must give a finite number, not {quote(paid)}.")
                self._owed[seat] += float(paid)

    def _has_stopped(self) -> bool:
        return not self.match.legal_actions or self.match.decision >= self._limit

    def _pay(self) -> dict[str, float]:
        paid, self._owed = self._owed, dict.fromkeys(self._owed, 0.0)
        return paid

    def _ending(self) -> tuple[bool, bool]:
        """Whether it is terminated, and whether truncated."""
        is_over = not self.match.legal_actions
        return is_over, self._is_finished and not is_over

    def _mask(self) -> Mask:
        awaits_its_only_step = self._has_stopped() and not self._is_finished
        return self._encoding.mask([0] if awaits_its_only_step else self._offers)

    def _features(self, seat: str) -> Vector:
        seen = self._game.observe(self.match.state, seat)
        return self._encoding.features(self._game, seen, seat)
