"""What the commands of analysis share: their options, their progress, and their output."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Exit, Option

from tabletop._internal.files import check_target
from tabletop._internal.text import find
from tabletop.cli.options import bots_by_seat
from tabletop.cli.progress import progress_shown
from tabletop.cli.screen import Screen, print_json
from tabletop.cli.signals import INTERRUPTED
from tabletop.engine.game import Game
from tabletop.engine.seen import opening_seats
from tabletop.errors import InvalidValue

T = TypeVar("T")


def ending_in(*suffixes: str) -> Callable[[Path | None], Path | None]:
    """Checked before the run, so that none is wasted and no other file is written over."""

    def checked(path: Path | None) -> Path | None:
        if path:
            check_target(path, suffixes)
        return path

    return checked


Games = Annotated[int, Option("--games", "-n", help="How many games to play.")]
Workers = Annotated[int | None, Option("--workers", help="Processes. [default: one a core]")]
Measured = Annotated[
    list[str] | None,
    Option("--measure", metavar="PATH", help="A part of the final state, or a game's own measure."),
]
Tallied = Annotated[
    list[str] | None,
    Option("--tally", metavar="NAME", help="One of the game's own counts, or `all`."),
]
CsvFile = Annotated[
    Path | None,
    Option("--csv", metavar="FILE", callback=ending_in(".csv"), help="Write the figures here."),
]
PerGame = Annotated[
    bool, Option("--per-game", help="In --csv and --json, give each game with its seed.")
]


def bots_for(
    options: list[str] | None, game: Game[Any, Any, Any], setup: Any
) -> str | dict[str, str] | None:
    seated, for_all = bots_by_seat(options)
    if not (seated and for_all):
        return seated or for_all
    seats = opening_seats(game, setup)
    return {seat: for_all for seat in seats if find(seat, seated) is None} | seated


def tallies_for(names: list[str] | None, game: Game[Any, Any, Any]) -> list[str] | None:
    if names and not game.ruleset.tallies:
        raise InvalidValue(f"{game.name} has no tallies of its own.")
    return list(game.ruleset.tallies) if names == ["all"] else names


def shown(csv: Path | None, as_json: bool) -> Callable[[Any], None]:
    def show(result: Any) -> None:
        if as_json:
            print_json(result.as_dict())
            Screen(stderr=True).tell(getattr(result, "warnings", ()))
        else:
            Screen().say(str(result))
        if csv:
            result.to_csv(csv)

    return show


def run(study: Callable[[Callable[[int, int], None]], T], show: Callable[[T], None]) -> None:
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
