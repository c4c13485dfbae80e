"""`check_game`: seeded exploration of a game with every step checked."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from tabletop._internal.text import find, quote, suggest
from tabletop.engine.game import Game
from tabletop.engine.ruleset import AnyInvariant, Ruleset
from tabletop.engine.saves import AnyMatch
from tabletop.errors import UnknownName
from tabletop.testing import findings
from tabletop.testing.contract import Checker, Violation
from tabletop.testing.exploring import Explorer
from tabletop.testing.findings import CheckFailed, Report
from tabletop.testing.walks import AnyGame, BotLike, Lead, Opening

DECISIONS = 15_000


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
    vary_setup: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Check the contract and the invariants over about that many decisions, or raise CheckFailed.

    `invariants` join the game's own, and `drop` names some to leave out. An invariant that never
    applied, or variant code that never ran, fails the check too, unless `allow_unexercised`. With
    `vary_setup`, most games begin from a setup that is changed at random. Before each game,
    `progress` is told the decisions so far, and how many there may be.

    >>> from tabletop import hexcrawl
    >>> check_game(hexcrawl.game(), decisions=300, allow_unexercised=True).game
    'hexcrawl'
    """
    __tracebackhide__ = True
    game = Game(game) if isinstance(game, Ruleset) else game
    checker = Checker(invariants_for(game, invariants, drop))
    explorer = Explorer(game, checker, bot, seed, decisions)

    def would_fail() -> bool:
        return not allow_unexercised and bool(_unexercised(explorer))

    given = game.read_setup(setup)
    if finding := explorer.run(given, vary_setup=vary_setup, goes_on=would_fail, progress=progress):
        snippet = findings.snippet(game, finding, checker)
        raise findings.failure(finding, snippet) from finding.violation.__cause__
    report = report_of(explorer)
    if report.unexercised and not allow_unexercised:
        raise CheckFailed(f"Nothing broke, but not all was tested.\n{report}", report=report)
    return report


def _unexercised(explorer: Explorer) -> tuple[str, ...]:
    idle = [name for name, count in explorer.checker.tally().items() if not count]
    return (*(f"The invariant {name!r} never applied." for name in idle), *explorer.coverage.unrun)


def report_of(explorer: Explorer) -> Report:
    return Report(
        game=findings.title(explorer.game),
        decisions=explorer.decisions,
        depths=tuple(explorer.depths),
        deepest=explorer.deepest,
        outcomes=dict(explorer.outcomes),
        applied=explorer.checker.tally(),
        unexercised=_unexercised(explorer),
        rare_rolls=explorer.rare.calls,
        unreached=explorer.reach.unreached(),
        unreached_changes=tuple(explorer.reach.unreached_changes()),
    )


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
    faces: Sequence[int] | None = None,
) -> AnyMatch:
    """Play the moves of a CheckFailed's `snippet`. It raises that until the fault is mended.

    `faces` are those of the opening, where it does not follow from the seed.
    """
    __tracebackhide__ = True
    checker = Checker(invariants_for(game, invariants, drop))
    opening = Opening(setup, seed, None if faces is None else tuple(faces))
    try:
        match = Lead(seed, bot, noise).after(prefix, checker.begin(partial(opening.match, game)))
        for text, rolled in moves:
            match = checker.play(match, game.parse_action(match.state, text), tuple(rolled))
        checker.inspect(match, game.every_action())
    except Violation as violation:
        raise findings.plain_failure(violation) from violation.__cause__
    return match
