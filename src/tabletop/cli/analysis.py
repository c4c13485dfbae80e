"""The commands `odds`, `simulate` and `equilibrium`. Each imports NumPy only when it runs."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from tabletop._internal.text import fold
from tabletop.cli import runs
from tabletop.cli.options import (
    AsJson,
    BotNames,
    GameName,
    Seed,
    Settings,
    SetupFile,
    StepLimit,
    VariantFiles,
    open_game,
)
from tabletop.cli.runs import CsvFile, Games, Measured, PerGame, Tallied, Workers
from tabletop.cli.screen import Screen, print_json
from tabletop.engine.bots import MAX_STEPS, STEP_LIMIT
from tabletop.engine.game import Game

MaxSteps = Annotated[int, Option("--max-steps", min=1, help="The most work for exact analysis.")]


def odds(
    name: GameName,
    bot: BotNames = None,
    setup: SetupFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    measure: Measured = None,
    max_steps: MaxSteps = MAX_STEPS,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    csv: CsvFile = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact chance of each outcome. At a terminal, too large a game is simulated."""
    from tabletop import analysis
    from tabletop.analysis.forgetting import reads
    from tabletop.analysis.measures import reader

    game, given = open_game(name, variant, settings, setup)
    screen, player = Screen(), runs.bots_for(bot, game, given)
    solve = partial(
        analysis.odds, game, player, setup=given, max_steps=max_steps, shortcut=not measure
    )
    try:
        found = solve()
    except analysis.TooLarge:
        if as_json or not screen.console.is_terminal:
            raise
        _simulate_instead(game, given, player, measure or [], seed, csv)
        return
    if any(reads(reader(path, game), found.endings, found.forgotten) for path in measure or ()):
        found = solve(forget=False)
    spreads = {
        path: {str(value): n for value, n in found.distribution(reader(path, game)).items()}
        for path in measure or ()
    }
    if csv:
        found.to_csv(csv)
    if as_json:
        print_json({**found.as_dict(), "measures": spreads})
        return
    screen.say(str(found))
    for path, spread in spreads.items():
        screen.say()
        screen.table(
            [(path, "chance"), *((v, f"{c:.10f}") for v, c in spread.items())], header=True
        )


def _simulate_instead(
    game: Game[Any, Any, Any],
    setup: Any,
    bot: Any,
    measures: list[str],
    seed: int | None,
    csv: Path | None,
) -> None:
    from tabletop import analysis

    Screen().say(
        "This is too large for exact odds, so these are estimates from a simulation.", "bold"
    )
    if "best" in map(fold, bot.values() if isinstance(bot, dict) else [bot or ""]):
        Screen().say(f"It is too large for `best` too, so `{game.default_bot}` plays.", "bold")
        bot = None
    simulate = partial(analysis.simulate, game, 1000, bot, setup=setup, seed=seed, method="games")
    runs.run(
        lambda progress: simulate(measures=measures, progress=progress), runs.shown(csv, False)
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
    tally: Tallied = None,
    usage: Annotated[
        bool, Option("--usage", help="Count what is met, offered and chosen.")
    ] = False,
    method: Annotated[Literal["auto", "batch", "games"], Option(help="Force one way.")] = "auto",
    csv: CsvFile = None,
    per_game: PerGame = False,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxSteps = MAX_STEPS,
    as_json: AsJson = False,
) -> None:
    """Play many games, and give the share of each outcome."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    # A measure of the game's own might read a forgotten value, and so change the method.
    own = () if game.ruleset.forgettable else game.ruleset.measures
    runs.run(
        lambda progress: analysis.simulate(
            game, games, runs.bots_for(bot, game, given), setup=given, seed=seed, workers=workers,
            measures=measure or list(own), tally=runs.tallies_for(tally, game), usage=usage,
            method="games" if per_game and method == "auto" else method, per_game=per_game,
            limit=limit, max_steps=max_steps, progress=progress,
        ),
        runs.shown(csv, as_json),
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
        plays = [{"seat": seat, "view": view, "chances": each} for seat, view, each in advice]
        print_json({**found.as_dict(), "strategy": plays})
        return
    screen = Screen()
    for seat, view, chances in advice:
        screen.say(f"{seat} sees: {view}")
        screen.table((f"{chance:8.1%}", action) for action, chance in chances.items())
    screen.say(str(found))
