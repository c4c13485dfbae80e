"""The commands `check` and `prove`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from attrs import asdict
from typer import Exit, Option

from tabletop import testing
from tabletop.cli.autosave import Autosave, command_for
from tabletop.cli.options import AsJson, GameName, Settings, SetupFile, VariantFiles, open_game
from tabletop.cli.screen import Screen, notify, print_json
from tabletop.engine.saves import AnyMatch
from tabletop.errors import TabletopError
from tabletop.testing import CheckFailed, Proof, Report, check_game
from tabletop.testing.checking import DECISIONS
from tabletop.testing.every_step import MAX_STEPS

Dropped = Annotated[list[str] | None, Option("--drop", metavar="NAME", help="Skip an invariant.")]
FindingFile = Annotated[
    Path | None, Option("--save", metavar="FILE", help="Where a failing game goes.")
]


def check(
    name: GameName,
    variant: VariantFiles = None,
    settings: Settings = None,
    setup: SetupFile = None,
    bot: Annotated[str | None, Option(help="The bot that leads the way in.")] = None,
    seed: Annotated[int, Option(help="Another seed explores other games.")] = 0,
    decisions: Annotated[int, Option(min=1, help="About how many to check.")] = DECISIONS,
    vary_setup: Annotated[
        bool, Option("--vary-setup", help="Try other parties and enemies.")
    ] = False,
    drop: Dropped = None,
    save: FindingFile = None,
    as_json: AsJson = False,
) -> None:
    """Property-test a game or a variant. The exit status is 1 on a finding."""
    game, given = open_game(name, variant, settings, setup)
    options: dict[str, Any] = {
        "bot": bot,
        "seed": seed,
        "decisions": decisions,
        "vary_setup": vary_setup,
    }
    run = partial(check_game, game, setup=given, drop=drop or (), **options)
    _tell(run, "Nothing broke.", save, as_json)


def prove(
    name: GameName,
    variant: VariantFiles = None,
    settings: Settings = None,
    setup: SetupFile = None,
    max_steps: Annotated[int, Option(min=1, help="The most work to spend.")] = MAX_STEPS,
    drop: Dropped = None,
    save: FindingFile = None,
    as_json: AsJson = False,
) -> None:
    """Check every step of a small game. The exit status is 1 on a finding."""
    game, given = open_game(name, variant, settings, setup)
    run = partial(testing.prove, game, setup=given, drop=drop or (), max_steps=max_steps)
    _tell(run, "Proved.", save, as_json)


def _tell(
    run: Callable[[], Report | Proof], verdict: str, save: Path | None, as_json: bool
) -> None:
    screen = Screen(quiet=as_json)
    try:
        result = run()
    except CheckFailed as failed:
        screen.say(str(failed))
        path = _keep(failed.match, save, screen) if failed.match else None
        if as_json:
            found = {"broken": failed.name, "message": str(failed), "save": path and str(path)}
            more = asdict(failed.report) if failed.report else {"chance": failed.chance}
            print_json({"passed": False, **found, **more})
        raise Exit(1) from None
    screen.say(str(result))
    screen.say(verdict, "green")
    if as_json:
        print_json({"passed": True, **asdict(result)})


def _keep(match: AnyMatch, path: Path | None, screen: Screen) -> Path | None:
    autosave = Autosave(label="finding")
    try:
        if path:
            autosave.claim(path, match)
        path = autosave.secure(match)
    except TabletopError as error:
        notify(f"The failing game is not kept. {error}", "red")
        return None
    screen.say(f"\nTo see the whole game: {command_for('replay', path, match)}")
    return path
