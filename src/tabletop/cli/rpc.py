"""The command `rpc`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from io import UnsupportedOperation
from typing import IO, Annotated

from typer import Option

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
    with _replies_alone() as replies:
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


@contextmanager
def _replies_alone() -> Iterator[IO[bytes]]:
    """Whatever a game's code prints goes to standard error, where it breaks no message."""
    replies: IO[bytes] = sys.stdout.buffer
    with ExitStack() as stack:
        try:
            out, errors = sys.stdout.fileno(), sys.stderr.fileno()
        except UnsupportedOperation:
            pass
        else:
            replies = stack.enter_context(os.fdopen(os.dup(out), "wb"))
            os.dup2(errors, out)
            stack.callback(os.dup2, replies.fileno(), out)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield replies
