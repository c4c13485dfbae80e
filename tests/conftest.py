import compileall
import gc
import io
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import tabletop
from tabletop.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


def pytest_configure(config):
    # By default the collector would search the games and their caches again and again.
    gc.set_threshold(50_000, 20, 20)
    # Or each process that imports NumPy starts threads that spin on the other workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not hasattr(config, "workerinput"):
        # Where Python writes no bytecode, each process that a test starts would compile it all.
        compileall.compile_dir(Path(tabletop.__file__).parent, quiet=2)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def pig():
    return tabletop.load_game(f"{EXAMPLES / 'pig.py'}:PIG")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with `typed` as its input."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def need(program, without_it):
    """Skip a test whose program is missing, unless CI has said that none may be."""
    if not program:
        (pytest.fail if os.environ.get("SKIP_NOTHING") else pytest.skip)(without_it)
