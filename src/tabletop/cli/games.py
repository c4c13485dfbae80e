"""The commands `games`, `rules`, `explain` and `schema`."""

import sys
from typing import Annotated, Any

from attrs import asdict
from typer import Argument, Option

from tabletop.cli.options import AsJson, GameName, Settings, VariantFiles, open_game
from tabletop.cli.screen import Screen, print_json
from tabletop.engine.game import Game
from tabletop.engine.registry import game_names, load_game
from tabletop.errors import InvalidValue, TabletopError


def games(as_json: AsJson = False) -> None:
    """List the installed games."""
    listed: list[dict[str, Any]] = []
    for name in game_names():
        try:
            game = load_game(name)
        except TabletopError as error:
            Screen(stderr=True).say(str(error), "red")
        else:
            listed.append({"name": name, "summary": game.ruleset.summary, "bots": list(game.bots)})
    if as_json:
        print_json(listed)
    else:
        Screen().table((game["name"], game["summary"]) for game in listed)


def rules(
    name: GameName,
    path: Annotated[
        str, Argument(metavar="[PATH]", help="Only this part, such as enemies.god.")
    ] = "",
    variant: VariantFiles = None,
    settings: Settings = None,
    diff: Annotated[bool, Option("--diff", help="Only what differs from the book.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print all that a variant can change, or a part, as a variant with comments."""
    from tabletop.engine import printing

    game = _open(name, variant, settings)
    for overlap in game.overlaps():
        Screen(stderr=True).say(f"Overlap: {overlap}", "yellow")
    if as_json:
        print_json(printing.as_variant(game, path, only_changes=diff))
    else:
        sys.stdout.buffer.write(printing.as_toml(game, path, only_changes=diff).encode())


def explain(
    name: GameName,
    words: Annotated[
        list[str] | None, Argument(metavar="[TERM]", help="An id, a name or an action.")
    ] = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Give the rule for an item, an enemy, an action or any other term, or list them all."""
    game, screen = _open(name, variant, settings), Screen()
    if words and as_json:
        print_json({"text": game.explain(" ".join(words))})
    elif words:
        screen.paragraphs(game.explain(" ".join(words)))
    elif as_json:
        print_json([asdict(term) for term in game.terms])
    else:
        screen.paragraphs("\n".join(str(term) for term in game.terms if term.id == "goal"))
        for section in dict.fromkeys(term.section for term in game.terms):
            ids = ", ".join(term.id for term in game.terms if term.section == section)
            screen.paragraphs(f"{section}: {ids}")


def schema(
    name: GameName,
    variant: VariantFiles = None,
    settings: Settings = None,
    setup: Annotated[bool, Option("--setup", help="That of a setup file instead.")] = False,
) -> None:
    """Print the JSON Schema of a variant file, for an editor."""
    from tabletop.engine import json_schema

    game = _open(name, variant, settings)
    print_json(json_schema.of_setup(game) if setup else json_schema.of_variant(game))


def _open(name: str, variants: list[str] | None, settings: list[str] | None) -> Game[Any, Any, Any]:
    game, setup = open_game(name, variants, settings)
    if setup is not None:
        raise InvalidValue("--set names a value of the setup, which this command does not read.")
    return game
