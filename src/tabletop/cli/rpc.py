"""The command `rpc`."""

import sys
from collections.abc import Iterator
from typing import IO, Annotated

from typer import Option

from tabletop._internal.output import output_alone
from tabletop.cli.options import GameFiles, OfferedVariants, rulesets_in
from tabletop.cli.screen import print_json
from tabletop.errors import FileError


def rpc(
    game: GameFiles = None,
    variant: OfferedVariants = None,
    show_schema: Annotated[
        bool, Option("--schema", help="Print the JSON Schema of the messages, and stop.")
    ] = False,
) -> None:
    """Answer JSON-RPC 2.0 on standard input and output, a message to a line."""
    from tabletop.rpc import Host, messages, schema

    if show_schema:
        print_json(schema())
        return
    if sys.stdin is None:
        raise FileError("Cannot read a message: standard input is closed.")
    with output_alone() as replies:
        host = Host(rulesets=rulesets_in(game), variants=variant)
        for line in _lines(sys.stdin.buffer, messages.MAX_MESSAGE):
            if line.strip() and (reply := host.answer(line)):
                replies.write(f"{reply}\n".encode())
                replies.flush()


def _lines(stream: IO[bytes], limit: int) -> Iterator[bytes]:
    """A line over the limit comes cut, but still too long, and its rest is passed over."""
    while line := stream.readline(limit + 2):
        yield line.rstrip(b"\r\n")
        while line and not line.endswith(b"\n"):
            line = stream.readline(65_536)
