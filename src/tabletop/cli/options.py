"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tabletop._internal.text import quote
from tabletop.engine.game import Game
from tabletop.engine.registry import load_game
from tabletop.engine.ruleset import Ruleset
from tabletop.errors import InvalidValue

GameName = Annotated[
    str, Argument(metavar="GAME", help="A name from `tabletop games`, or file.py:NAME.")
]
VariantFiles = Annotated[
    list[str] | None,
    Option(
        "--variant", metavar="FILE", help="House rules: TOML, JSON or file.py:NAME. They stack."
    ),
]
GameFiles = Annotated[
    list[str] | None,
    Option("--game", metavar="FILE", help="Offer the game at file.py:NAME too."),
]
OfferedVariants = Annotated[
    list[str] | None,
    Option("--variant", metavar="FILE", help="Offer this house rule, by its name."),
]
Settings = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="PATH=VALUE",
        help="Change one value: enemies.god.hp=40, params.dog.hp=8 or setup.party[1].name=Di.",
    ),
]
SetupFile = Annotated[
    Path | None, Option("--setup", metavar="FILE", help="The game's setup, in TOML or JSON.")
]
Seed = Annotated[int | None, Option("--seed", help="The same seed gives the same dice.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value, and nothing else.")]
StepLimit = Annotated[
    int, Option("--limit", min=1, help="The decisions after which a bot's game is unfinished.")
]
BotNames = Annotated[
    list[str] | None,
    Option(
        "--bot",
        metavar="[SEAT=]BOT",
        help="One of the game's bots, `best`, `search` or `equilibrium`, for one seat or for all.",
    ),
]
Values = Annotated[
    list[str] | None, Option("--var", metavar="NAME=VALUE", help="A value for @NAME.")
]


def rulesets_in(files: list[str] | None) -> list[Ruleset[Any, Any, Any]]:
    return [load_game(file).ruleset for file in files or ()]


def variables(values: list[str] | None) -> dict[str, str]:
    for value in values or ():
        if "=" not in value:
            raise InvalidValue(f"--var takes NAME=VALUE, not {quote(value)}.")
    pairs = (value.partition("=") for value in values or ())
    return {name.lstrip("@"): text for name, _, text in pairs}


def bots_by_seat(options: list[str] | None) -> tuple[dict[str, str], str | None]:
    """The bots that --bot gives to seats, and the one that it gives to all others."""
    parts = [option.rpartition("=") for option in options or ()]
    for_all = [bot for _, sign, bot in parts if not sign]
    return {seat: bot for seat, sign, bot in parts if sign}, for_all[-1] if for_all else None


def typed_value(text: str) -> Any:
    """A value as TOML would read it, or else the text itself."""
    import tomllib

    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def values_by_path(settings: list[str] | None) -> dict[str, Any]:
    for setting in settings or ():
        if "=" not in setting:
            raise InvalidValue(f"--set takes PATH=VALUE, not {quote(setting)}.")
    pairs = (setting.partition("=") for setting in settings or ())
    return {path.strip(): typed_value(text) for path, _, text in pairs}


def open_game(
    name: str, variants: list[str] | None, settings: list[str] | None, setup: Path | None = None
) -> tuple[Game[Any, Any, Any], Any]:
    """The game and the setup that a command's options describe."""
    game = load_game(name, variant=variants)
    if not settings:
        return game, setup
    from tabletop.engine.paths import with_values

    return with_values(game, setup, values_by_path(settings))
