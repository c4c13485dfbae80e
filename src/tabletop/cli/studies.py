"""The commands `compare`, `sweep`, `tune` and `report`. Each imports NumPy only when it runs."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tabletop._internal.text import quote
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
    typed_value,
    values_by_path,
)
from tabletop.cli.runs import CsvFile, Games, Measured, PerGame, Tallied, Workers
from tabletop.cli.screen import notify
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.game import Game
from tabletop.engine.registry import load_game
from tabletop.errors import InvalidValue

GamesIfAny = Annotated[
    int | None, Option("--games", "-n", help="The most games for each arm. [default: 1000]")
]
MaxStepsIfAny = Annotated[
    int | None, Option("--max-steps", min=1, help="The most work to spend on exact figures.")
]
Until = Annotated[
    str | None,
    Option(metavar="sign|WIDTH", help="Stop once each change's sign is known, or to within 0.02."),
]
Arms = Annotated[
    list[str] | None,
    Option(
        "--arm", metavar="KEY=VALUE,...", help="A row of its own: name, variant, setup, set, bot."
    ),
]
PlotFile = Annotated[
    Path | None, Option("--plot", metavar="FILE", help="Draw it: PNG, SVG or PDF.")
]
_RULE = "A path as for --set, such as enemies.god.hp."
_ARM_PART = re.compile(r"(?:^|,)\s*(name|variant|setup|set|bot)\s*=")


def compare(
    name: GameName,
    variant: VariantFiles = None,
    settings: Settings = None,
    arm: Arms = None,
    bot: BotNames = None,
    games: GamesIfAny = None,
    until: Until = None,
    measure: Measured = None,
    tally: Tallied = None,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    plot: PlotFile = None,
    csv: CsvFile = None,
    per_game: PerGame = False,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxStepsIfAny = None,
    as_json: AsJson = False,
) -> None:
    """Say what a house rule, a setup or a bot does to the result."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    base, others = _sides(name, game, given, arm)
    runs.run(
        lambda progress: analysis.compare(
            base, others, bot=runs.bots_for(bot, game, given), games=games, until=_until(until),
            measures=measure or (), tally=runs.tallies_for(tally, game), per_game=per_game,
            workers=workers, seed=seed, setup=given, limit=limit, max_steps=max_steps,
            progress=progress,
        ),
        _shown(plot, csv, as_json),
    )  # fmt: skip


def sweep(
    name: GameName,
    rule: Annotated[str, Argument(help=_RULE)],
    values: Annotated[
        str, Argument(help="Such as 20,30,40 or 1..5 or 20..50:10, or `all` ids that fit.")
    ] = "all",
    other: Annotated[str | None, Argument(help="A second path, for a grid.")] = None,
    other_values: Annotated[str, Argument(help="Its values.")] = "all",
    variant: VariantFiles = None,
    settings: Settings = None,
    bot: BotNames = None,
    games: GamesIfAny = None,
    until: Until = None,
    measure: Measured = None,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    plot: PlotFile = None,
    csv: CsvFile = None,
    per_game: PerGame = False,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxStepsIfAny = None,
    as_json: AsJson = False,
) -> None:
    """Give the win rate under each value of one rule, or of two."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    texts = {rule: values} | ({other: other_values} if other else {})
    if other == rule:
        raise InvalidValue("The two paths of a sweep must differ.")
    axes = {path: _values(text, game, given, path) for path, text in texts.items()}
    runs.run(
        lambda progress: analysis.sweep(
            game, axes, bot=runs.bots_for(bot, game, given), games=games, until=_until(until),
            measures=measure or (), per_game=per_game, workers=workers, seed=seed, setup=given,
            limit=limit, max_steps=max_steps, progress=progress,
        ),
        _shown(plot, csv, as_json),
    )  # fmt: skip


def tune(
    name: GameName,
    rule: Annotated[str, Argument(help=_RULE)],
    between: Annotated[str, Argument(metavar="LOW..HIGH", help="Such as 20..200, or 0.5..2.0.")],
    target: Annotated[float, Option(min=0, max=1, help="The chance of a win to aim at.")] = 0.5,
    variant: VariantFiles = None,
    settings: Settings = None,
    bot: BotNames = None,
    games: Games = 1000,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    csv: CsvFile = None,
    limit: StepLimit = STEP_LIMIT,
    max_steps: MaxStepsIfAny = None,
    as_json: AsJson = False,
) -> None:
    """Find the value of one number that brings the win rate nearest to a target."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    low, dots, high = between.partition("..")
    if not dots:
        raise InvalidValue(f"{quote(between)} is not a range such as 20..200.")
    runs.run(
        lambda progress: analysis.tune(
            game, rule, target=target, between=(typed_value(low), typed_value(high)),
            bot=runs.bots_for(bot, game, given), games=games, workers=workers, seed=seed,
            setup=given, limit=limit, max_steps=max_steps, progress=progress,
        ),
        runs.shown(csv, as_json),
    )  # fmt: skip


def report(
    name: GameName,
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=runs.ending_in(".html", ".htm"),
            help="The page.",
        ),
    ],
    variant: VariantFiles = None,
    settings: Settings = None,
    arm: Arms = None,
    bot: BotNames = None,
    games: GamesIfAny = None,
    until: Until = None,
    measure: Measured = None,
    workers: Workers = None,
    seed: Seed = None,
    setup: SetupFile = None,
    csv: CsvFile = None,
    limit: StepLimit = STEP_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Write one page on a game or a house rule, to hand to a group."""
    from tabletop import analysis

    game, given = open_game(name, variant, settings, setup)
    base, others = _sides(name, game, given, arm)

    def show(found: analysis.Report) -> None:
        found.save(output)
        runs.shown(csv, as_json)(found)
        notify(f"Wrote {output}.")

    runs.run(
        lambda progress: analysis.report(
            base, others, bot=runs.bots_for(bot, game, given), games=games, until=_until(until),
            measures=measure or (), workers=workers, seed=seed, setup=given, limit=limit,
            progress=progress,
        ),
        show,
    )  # fmt: skip


def _sides(
    name: str, game: Game[Any, Any, Any], setup: Any, arms: list[str] | None
) -> tuple[Game[Any, Any, Any], Any]:
    """The variants are set against the book or, with arms, are in force in all of them."""
    if not arms:
        return load_game(name), game.variants
    found = dict(_arm(text, game, setup) for text in arms)
    if len(found) < len(arms):
        raise InvalidValue("Two arms have the same name.")
    return game, found


def _arm(text: str, base: Game[Any, Any, Any], setup: Any) -> tuple[str, Any]:
    from tabletop.analysis import Arm
    from tabletop.engine.paths import with_values

    before, *pieces = _ARM_PART.split(text)
    if before or not pieces:
        raise InvalidValue(f"--arm takes such as variant=a.toml,bot=basic, not {quote(text)}.")
    given: dict[str, list[str]] = {}
    for key, value in zip(pieces[::2], pieces[1::2], strict=True):
        given.setdefault(key, []).append(value.strip())
    game, own = base.with_variant(given.get("variant")), given.get("setup", [setup])[-1]
    game, own = with_values(game, own, values_by_path(given.get("set")))
    if game.variants[: len(base.variants)] != base.variants:
        raise InvalidValue("An arm cannot tune a variant that all share: give it as its own.")
    added, bots = game.variants[len(base.variants) :], runs.bots_for(given.get("bot"), game, own)
    return given.get("name", [text])[-1], Arm(variant=added, setup=own, bot=bots)


def _until(text: str | None) -> Any:
    if text is None or not text.endswith("%"):
        return text and typed_value(text)
    width = typed_value(text[:-1])
    return width / 100 if isinstance(width, int | float) else text


def _values(text: str, game: Game[Any, Any, Any], setup: Any, path: str) -> Iterable[Any] | None:
    from tabletop.engine.paths import fits

    if text == "all" and not fits(game, setup, {path: text}):
        return None
    if found := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})(?::([1-9]\d{0,8}))?", text.strip()):
        first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
        return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if ".." in text:
        raise InvalidValue(f"{text!r} is not a range such as 1..5 or 20..50:10.")
    return [typed_value(word.strip()) for word in text.split(",") if word.strip()]


def _shown(plot: Path | None, csv: Path | None, as_json: bool) -> Callable[[Any], None]:
    if plot:
        from tabletop.analysis.plots import new_figure

        new_figure(plot)

    def show(comparison: Any) -> None:
        runs.shown(csv, as_json)(comparison)
        if plot:
            comparison.plot(plot)

    return show
