"""The command `serve`."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Option

from tabletop.cli.options import GameFiles, OfferedVariants, rulesets_in
from tabletop.cli.screen import Screen
from tabletop.engine.variants import load_variants


def serve(
    game: GameFiles = None,
    variant: OfferedVariants = None,
    host: Annotated[
        str | None,
        Option(help="Let others in, at this address: 0.0.0.0 for all. You then need a token."),
    ] = None,
    port: Annotated[int, Option(min=0, max=65_535, help="0 takes any that is free.")] = 8642,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A name that it also goes by. You then need a token."),
    ] = None,
    store: Annotated[
        Path | None, Option(metavar="FILE", help="Keep matches here, not in your data folder.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open a table in the browser, to play, change rules and invite friends."""
    from tabletop.rpc.shelf import Shelf
    from tabletop.web import serving

    shelf = Shelf(rulesets_in(game), load_variants(variant))
    path = store or serving.usual_store()

    def announce(address: str) -> None:
        print(f"The table is at {address}", flush=True)
        Screen().say(f"Matches are kept in {path}. Ctrl-C stops the server.")
        sys.stdout.flush()
        if sys.stdout.isatty() and not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serving.serve(shelf, path, host, port, allow_host or [], announce)
