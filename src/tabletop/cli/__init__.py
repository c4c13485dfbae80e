"""The `tabletop` command."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperGroup
from typer.main import get_command

from tabletop.cli import signals, streams
from tabletop.cli.screen import notify
from tabletop.errors import TabletopError

_MODULE_OF = {
    **dict.fromkeys(("games", "rules", "explain", "schema"), "games"),
    **dict.fromkeys(("play", "resume", "replay"), "play"),
    **dict.fromkeys(("check", "prove"), "check"),
    **dict.fromkeys(("odds", "simulate", "equilibrium"), "analysis"),
    **dict.fromkeys(("compare", "sweep", "tune", "report"), "studies"),
    "table": "table",
    **dict.fromkeys(("roll", "dist"), "dice"),
    "rpc": "rpc",
    "serve": "serve",
}


class _Commands(Mapping[str, Any]):
    """Each command by its name. Its module is imported only when it is asked for."""

    def __getitem__(self, name: str) -> Any:
        module = _MODULE_OF[name]
        function = getattr(import_module(f"{__name__}.{module}"), name)
        alone = Typer(add_completion=False, rich_markup_mode=None)
        # An expression may begin with a minus sign.
        alone.command(context_settings={"ignore_unknown_options": module == "dice"})(function)
        return get_command(alone)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


class _LazyGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Any = _Commands()


app = Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tabletop {version('tabletop')}")
        raise Exit


@app.callback()
def _tabletop(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play tabletop rules, change them, and see what the change does."""


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        # The process is ours, and the collector need not search what is imported, again and again.
        gc.freeze()
    streams.prepare()
    try:
        with signals.as_interrupts(), streams.checked_output():
            app(arguments, prog_name="tabletop")
    except TabletopError as error:
        notify(str(error), "red")
        raise SystemExit(2) from error
    finally:
        streams.drop_unwritten()
