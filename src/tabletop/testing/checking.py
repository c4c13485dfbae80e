"""`check_game`: seeded exploration of a game with every step checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from tabletop._internal.text import find, quote, suggest
from tabletop.dice import Roller, Seeded
from tabletop.engine import bots
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.ruleset import AnyInvariant, Ruleset
from tabletop.engine.saves import AnyMatch
from tabletop.errors import InvalidValue, UnknownName
from tabletop.testing import findings, shrinking
from tabletop.testing.contract import Checker, Violation, rule
from tabletop.testing.coverage import Coverage
from tabletop.testing.findings import CheckFailed, Report
from tabletop.testing.walks import TAIL, AnyGame, BotLike, Lead, as_move, faces_for

DECISIONS = 15_000

# Random moves kill, so some games have few or none, and reach the late rules.
_NOISE = (10, 0, 10, 2)
_MAX_GAMES = 400
_MAX_DEPTH = 2_000
_SHRUNK_WHOLE = 150
_ONE_IN = 60


def invariants_for(
    game: AnyGame, added: Iterable[AnyInvariant], drop: Iterable[str]
) -> list[AnyInvariant]:
    kept = {invariant.name: invariant for invariant in (*game.invariants, *added)}
    for name in [drop] if isinstance(drop, str) else drop:
        if (found := find(name, kept)) is None:
            raise UnknownName(f"There is no invariant {quote(name)}. {suggest(name, kept)}")
        del kept[found]
    return list(kept.values())


def check_game(
    game: AnyGame | Ruleset[Any, Any, Any],
    *,
    invariants: Iterable[AnyInvariant] = (),
    drop: Iterable[str] = (),
    setup: Any = None,
    bot: BotLike | None = None,
    seed: int = 0,
    decisions: int = DECISIONS,
    allow_unexercised: bool = False,
) -> Report:
    """Check the contract and the invariants over about that many decisions, or raise CheckFailed.

    Short games make fewer, since the number of games is limited in proportion.
    `invariants` join the game's own, and `drop` names some to leave out. An invariant that never
    applied, or variant code that never ran, fails the check too, unless `allow_unexercised`.

    >>> from tabletop import hexcrawl
    >>> check_game(hexcrawl.game(), decisions=300, allow_unexercised=True).game
    'hexcrawl'
    """
    __tracebackhide__ = True
    if decisions < 1:
        raise InvalidValue("A check needs at least one decision.")
    game = Game(game) if isinstance(game, Ruleset) else game
    in_force = invariants_for(game, invariants, drop)
    game.bot(bot := bot or game.default_bot)
    explorer = _Explorer(game, in_force, game.read_setup(setup), Seeded(seed))
    while (
        explorer.decisions < decisions and len(explorer.depths) < _MAX_GAMES * decisions / DECISIONS
    ):
        number = len(explorer.depths)
        lead = Lead(Seeded(seed).fork(number).seed % 10**9, bot, _NOISE[number % len(_NOISE)])
        try:
            explorer.follow(lead)
        except Violation as violation:
            raise explorer.shrunk(lead, violation) from violation.__cause__
    report = explorer.report()
    if report.unexercised and not allow_unexercised:
        raise CheckFailed(f"Nothing broke, but not all was tested.\n{report}", report=report)
    return report


class _Explorer:
    """Follows a bot through whole games, and now and then tries every action and a random tail."""

    def __init__(
        self, game: AnyGame, invariants: list[AnyInvariant], setup: Any, dice: Seeded
    ) -> None:
        self.game = game
        self.setup = setup
        self.coverage = Coverage(game)
        self.checker = Checker(invariants)
        self.dice = dice
        self.decisions = 0
        self.depths: list[int] = []
        self.deepest = ""
        self.outcomes: Counter[str] = Counter()
        self.known = dict.fromkeys(game.every_action())
        self.tried: set[object] = set()
        # The game in hand: its moves, of which the first `led` are the bot's.
        self.moves: list[tuple[AnyMatch, Any, tuple[int, ...] | None]] = []
        self.led = 0

    def follow(self, lead: Lead) -> None:
        game, bot_dice = self.coverage.game, Roller(self.dice.fork(-2 - len(self.depths)))
        self.moves, self.led = [], 0
        match = self.checker.begin(lambda: Match.begin(game, seed=lead.seed, setup=self.setup))
        while match.legal_actions and match.decision < _MAX_DEPTH:
            self.coverage.notice(match.state)
            is_new = any(action not in self.tried for action in match.legal_actions)
            if is_new or bot_dice.die(_ONE_IN, "") == 1:
                self._branch_out(match, bot_dice, tail=not is_new)
            with rule("the bot picks a legal action", match) as require:
                action = match.ask(lead)
                require(action in match.legal_actions, f"It picked `{action}`.")
            match = self._play(match, action, None)
            self.led += 1
        self.checker.inspect(match)
        outcome = match.outcome
        if match.decision >= max(self.depths, default=0):
            self.deepest = str(outcome or "unfinished").rstrip(".")
        self.depths.append(match.decision)
        self.outcomes[outcome.name if outcome else "unfinished"] += 1

    def _play(self, match: AnyMatch, action: Any, faces: tuple[int, ...] | None) -> AnyMatch:
        self.decisions += 1
        self.moves.append((match, action, faces))
        return self.checker.play(match, action, faces)

    def _branch_out(self, match: AnyMatch, bot_dice: Roller, *, tail: bool) -> None:
        def fair(sides: int) -> int:
            return bot_dice.die(sides, "")

        def extreme(sides: int) -> int:
            return (1, sides, fair(sides))[fair(3) - 1]

        self.known |= dict.fromkeys(match.legal_actions)
        known = list(self.known)
        self.checker.inspect(match, [known[fair(len(known)) - 1] for _ in range(8)])
        for action in match.legal_actions:
            self.tried.add(action)
            self._play(match, action, faces_for(match, action, fair))
            self.moves.pop()
        draw = extreme if fair(2) == 1 else fair
        for _ in range(TAIL if tail else 0):
            if match.legal_actions:
                action = bots.random(match.game, match.state, bot_dice)
                match = self._play(match, action, faces_for(match, action, draw))
        self.checker.inspect(match)
        del self.moves[self.led :]

    def shrunk(self, lead: Lead, violation: Violation) -> CheckFailed:
        whole = len(self.moves) <= _SHRUNK_WHOLE
        prefix = 0 if whole else min(self.led, len(self.moves) - TAIL)
        checkpoint, moves = None, [as_move(*each) for each in self.moves[prefix:]]
        if violation.match:
            checkpoint = _lead_in(self.game, self.setup, lead, prefix)
            moves, violation = shrinking.shrink(self.checker, checkpoint, moves, violation)
        checked = [invariant.name for invariant in self.checker.invariants]
        code = findings.snippet(self.game, self.setup, lead, prefix, moves, checked)
        return findings.failure(violation, checkpoint, moves, code)

    def report(self) -> Report:
        applied = {each.name: self.checker.applied[each.name] for each in self.checker.invariants}
        idle = [f"The invariant {name!r} never applied." for name, n in applied.items() if not n]
        return Report(
            game=" + ".join([self.game.name, *(variant.name for variant in self.game.variants)]),
            decisions=self.decisions,
            depths=tuple(self.depths),
            deepest=self.deepest,
            outcomes=dict(self.outcomes),
            applied=applied,
            unexercised=(*idle, *self.coverage.unrun),
        )


def _lead_in(game: AnyGame, setup: Any, lead: Lead, prefix: int) -> AnyMatch:
    return list(islice(lead.matches(game, setup), prefix + 1))[-1]


def reproduce(
    game: AnyGame,
    *,
    seed: int,
    moves: Sequence[tuple[str, Sequence[int]]],
    setup: Any = None,
    invariants: Iterable[AnyInvariant] = (),
    drop: Iterable[str] = (),
    bot: BotLike = "random",
    noise: int = 0,
    prefix: int = 0,
) -> AnyMatch:
    """Play the moves of a CheckFailed's `snippet`. It raises that until the fault is mended."""
    __tracebackhide__ = True
    checker, lead = Checker(invariants_for(game, invariants, drop)), Lead(seed, bot, noise)
    try:
        checker.begin(lambda: Match.begin(game, seed=seed, setup=setup))
        match = _lead_in(game, setup, lead, prefix)
        for text, faces in moves:
            match = checker.play(match, game.parse_action(match.state, text), tuple(faces))
        checker.inspect(match, game.every_action())
    except Violation as violation:
        raise findings.plain_failure(violation) from violation.__cause__
    return match
