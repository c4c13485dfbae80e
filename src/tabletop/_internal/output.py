"""Standard output as a channel for messages."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from io import UnsupportedOperation
from typing import IO


@contextmanager
def output_alone() -> Iterator[IO[bytes]]:
    """Whatever a game's code prints goes to standard error, where it breaks no message."""
    output: IO[bytes] = sys.stdout.buffer
    with ExitStack() as stack:
        try:
            out, errors = sys.stdout.fileno(), sys.stderr.fileno()
        except UnsupportedOperation:
            pass
        else:
            output = stack.enter_context(os.fdopen(os.dup(out), "wb"))
            os.dup2(errors, out)
            stack.callback(os.dup2, output.fileno(), out)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield output
