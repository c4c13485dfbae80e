"""The command in a process of its own. Tests wait for what it does, and never for a set time."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

COMMAND = [sys.executable, "-m", "tabletop"]
PATIENCE = 120

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or terminals")


def environment(**changes):
    """With Python's usual buffering, under which a failed write shows late."""
    return {**os.environ, "PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1", **changes}


@contextmanager
def started(folder, *arguments, command=COMMAND, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {**pipes, "env": environment(), **options}
    with subprocess.Popen([*command, *map(str, arguments)], cwd=folder, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(folder, *arguments, typed="", **options):
    """The exit status, the output and the errors."""
    with started(folder, *arguments, **options) as process:
        out, err = process.communicate(typed.encode(), PATIENCE)
    return process.returncode, (out or b"").decode(), (err or b"").decode()


def read_until(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        if os.name == "posix":
            assert select.select([descriptor], [], [], PATIENCE)[0], f"No {text!r} in {seen!r}"
        chunk = os.read(descriptor, 4096)
        assert chunk, f"The output ended without {text!r}: {seen!r}"
        seen += chunk


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
