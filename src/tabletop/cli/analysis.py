"""The commands of analysis, from `odds` to `sweep`. Each imports NumPy only when it runs."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from attrs import asdict
from typer import Argument, Exit, Option

from tabletop._internal.text import find
from tabletop.cli.options import (
    AsJson,
    BotNames,
    GameName,
    Seed,
    Settings,
    SetupFile,
    StepLimit,
    VariantFiles,
    bots_by_seat,
    open_game,
    typed_value,
)
from tabletop.cli.progress import progress_shown
from tabletop.cli.screen import Screen, print_json
from tabletop.cli.signals import INTERRUPTED
from tabletop.dice import Seeded
from tabletop.engine.bots import MAX_STEPS, STEP_LIMIT
from tabletop.engine.game import Game
from tabletop.engine.registry import load_game
from tabletop.errors import InvalidValue

if TYPE_CHECKING:
    from tabletop.analysis import Comparison, Odds, Simulation

T = TypeVar("T")

Games = Annotated[int, Option("--games", "-n", help="How many games to play.")]
Workers = Annotated[int | None, Option("--workers", help="Processes. [default: one a core]")]
MaxSteps = Annotated[int, Option("--max-steps", min=1, help="The most work for exact analysis.")]
MaxStepsIfAny = Annotated[
    int | None, Option("--max-steps", min=1, help="The most work to spend on exact figures.")
]
Measured = Annotated[
    list[str] | None,
    Option("--measure", metavar="PATH", help="A part of the final state, such as hero.hp."),
]
PlotFile = Annotated[
    Path | None, Option("--plot", metavar="FILE", help="Draw it: PNG, SVG or PDF.")
]


def odds(
    name: GameName,
    bot: BotNames = None,
    setup: SetupFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    measure: Measured = None,
    max_steps: MaxSteps = MAX_STEPS,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact chance of each outcome."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    solve = partial(
        analysis.odds,
        game,
        _bots(bot, game, given),
        setup=given,
        max_steps=max_steps,
        shortcut=not measure,
    )
    found = solve()
    if not set(found.forgotten).isdisjoint(measure or ()):
        found = solve(forget=False)
    spreads = {
        path: {str(value): chance for value, chance in found.distribution(path).items()}
        for path in measure or ()
    }
    if as_json:
        facts = {"outcomes": found.outcomes, "length": found.length, "states": found.states}
        print_json({**facts, "measures": spreads, "left_out": found.left_out, **_by_seat(found)})
        return
    screen = Screen()
    screen.say(str(found))
    for path, spread in spreads.items():
        screen.say()
        screen.table(
            [(path, "chance"), *((v, f"{c:.10f}") for v, c in spread.items())], header=True
        )


def simulate(
    name: GameName,
    games: Games = 1000,
    bot: BotNames = None,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    measure: Measured = None,
    method: Annotated[Literal["auto", "batch", "games"], Option(help="Force one way.")] = "auto",
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxSteps = MAX_STEPS,
    as_json: AsJson = False,
) -> None:
    """Play many games, and give the share of each outcome."""
    from tabletop import analysis

    def show(run: "Simulation") -> None:
        if not as_json:
            Screen().say(str(run))
            return
        shares = {name: run.share(name) for name in run.counts}
        print_json(
            {
                "outcomes": run.outcomes,
                "intervals": {name: [share.low, share.high] for name, share in shares.items()},
                "means": {name: asdict(mean) for name, mean in run.means.items()},
                "games": run.games,
                "seed": run.seed,
                "method": run.method,
                **_by_seat(run),
            }
        )

    game, given = open_game(name, variant, settings, setup)
    options: dict[str, Any] = dict(setup=given, seed=seed, workers=workers, limit=limit)  # noqa: C408
    options |= {"measures": measure or (), "method": method, "max_steps": max_steps}
    player = _bots(bot, game, given)
    _run(
        lambda progress: analysis.simulate(game, games, player, progress=progress, **options), show
    )


def compare(
    name: GameName,
    variant: VariantFiles = None,
    settings: Settings = None,
    bot: BotNames = None,
    games: Games = 1000,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    plot: PlotFile = None,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxStepsIfAny = None,
    as_json: AsJson = False,
) -> None:
    """Say what a house rule does to the win rate."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    _run(
        lambda progress: analysis.compare(
            load_game(name), game.variants, bot=_bots(bot, game, given), games=games,
            workers=workers, seed=seed, setup=given,
            limit=limit, max_steps=max_steps, progress=progress,
        ),
        _comparison_shown(plot, as_json),
    )  # fmt: skip


def sweep(
    name: GameName,
    rule: Annotated[str, Argument(help="A path as for --set, such as enemies.god.hp.")],
    values: Annotated[str, Argument(help="Such as 20,30,40 or 1..5 or 20..50:10.")],
    variant: VariantFiles = None,
    settings: Settings = None,
    bot: BotNames = None,
    games: Games = 1000,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    plot: PlotFile = None,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxStepsIfAny = None,
    as_json: AsJson = False,
) -> None:
    """Give the win rate under each value of one rule."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    _run(
        lambda progress: analysis.sweep(
            game, rule, _values(values), bot=_bots(bot, game, given), games=games,
            workers=workers, seed=seed, setup=given, limit=limit, max_steps=max_steps,
            progress=progress,
        ),
        _comparison_shown(plot, as_json),
    )  # fmt: skip


def equilibrium(
    name: GameName,
    setup: SetupFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    strategy: Annotated[bool, Option("--strategy", help="Also say how to play.")] = False,
    tolerance: Annotated[float, Option(min=0, help="Stop at this exploitability.")] = 1e-4,
    max_iterations: Annotated[int, Option(min=1, help="Or else after this many.")] = 20_000,
    max_steps: MaxSteps = MAX_STEPS,
    as_json: AsJson = False,
) -> None:
    """Find play that cannot be exploited, for two seats with opposite scores."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    found = analysis.equilibrium(
        game, setup=given, tolerance=tolerance, max_iterations=max_iterations, max_steps=max_steps
    )
    advice = [
        (seat, str(game.view(seen)), {str(action): chance for action, chance in chances.items()})
        for (seat, seen), chances in (found.strategy.items() if strategy else ())
    ]
    if as_json:
        names = "values", "exploitability", "iterations", "converged", "assumed"
        facts = {name: getattr(found, name) for name in names}
        plays = [{"seat": seat, "view": view, "chances": each} for seat, view, each in advice]
        print_json({**facts, "information_sets": len(found.strategy), "strategy": plays})
        return
    screen = Screen()
    for seat, view, chances in advice:
        screen.say(f"{seat} sees: {view}")
        screen.table((f"{chance:8.1%}", action) for action, chance in chances.items())
    screen.say(str(found))


def _bots(
    options: list[str] | None, game: Game[Any, Any, Any], setup: Any
) -> str | dict[str, str] | None:
    seated, for_all = bots_by_seat(options)
    if not (seated and for_all):
        return seated or for_all
    seats = game.seats(game.start(Seeded(0), setup=setup)[0])
    return {seat: for_all for seat in seats if find(seat, seated) is None} | seated


def _by_seat(found: "Odds | Simulation") -> dict[str, object]:
    by_seat = {seat: asdict(result) for seat, result in found.by_seat.items()}
    return {"by_seat": by_seat, "assumed": found.assumed}


def _values(text: str) -> Iterable[Any]:
    if found := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})(?::([1-9]\d{0,8}))?", text.strip()):
        first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
        return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if ".." in text:
        raise InvalidValue(f"{text!r} is not a range such as 1..5 or 20..50:10.")
    return [typed_value(word.strip()) for word in text.split(",") if word.strip()]


def _comparison_shown(plot: Path | None, as_json: bool) -> Callable[["Comparison"], None]:
    if plot:
        from tabletop.analysis.plots import new_figure

        new_figure(plot)

    def show(comparison: "Comparison") -> None:
        if as_json:
            print_json(comparison.as_dict())
            Screen(stderr=True).tell(comparison.warnings)
        else:
            Screen().say(str(comparison))
        if plot:
            comparison.plot(plot)

    return show


def _run(study: Callable[[Callable[[int, int], None]], T], show: Callable[[T], None]) -> None:
    from tabletop.analysis import SimulationStopped

    try:
        with progress_shown() as progress:
            result = study(progress)
    except SimulationStopped as stopped:
        told = " These are the results so far." if stopped.so_far else ""
        Screen(stderr=True).say(f"{stopped}{told}", "red")
        if stopped.so_far:
            show(stopped.so_far)
        raise Exit(INTERRUPTED if stopped.interrupted else 1) from None
    show(result)
