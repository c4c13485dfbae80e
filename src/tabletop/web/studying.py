"""The process of one study. It reads its job, and writes its news as lines of JSON."""

import json
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tabletop import analysis, testing
from tabletop._internal.output import output_alone
from tabletop.engine.game import Game
from tabletop.engine.saves import dumps
from tabletop.errors import TabletopError
from tabletop.rpc.messages import Data

Progress = Callable[[int, int], None]


def _check(game: Game[Any, Any, Any], progress: Progress) -> Data:
    try:
        return {
            "passed": True,
            "text": str(testing.check_game(game, progress=progress)),
        }
    except testing.CheckFailed as failed:
        found: Data = {"passed": False, "text": str(failed)}
        with suppress(TabletopError):
            found |= {"save": dumps(failed.match)} if failed.match else {}
        return found


def _compare(game: Game[Any, Any, Any], progress: Progress) -> Data:
    workers = max(1, (os.cpu_count() or 1) - 1)
    report = analysis.report(
        Game(game.ruleset), game.variants or None, workers=workers, progress=progress
    )
    return {"text": str(report), "html": report.html}


def _end_with_the_server() -> None:
    """Its end of our input closes however it dies."""
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with output_alone() as output:

        def tell(**news: object) -> None:
            output.write(json.dumps(news).encode() + b"\n")
            output.flush()

        try:
            kind, game = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_end_with_the_server, daemon=True).start()
            run = _check if kind == "check" else _compare
            tell(state="done", **run(game, lambda done, total: tell(done=done, total=total)))
        except Exception as error:
            is_ours = isinstance(error, TabletopError)
            tell(state="failed", text=str(error) if is_ours else repr(error))


if __name__ == "__main__":
    main()
