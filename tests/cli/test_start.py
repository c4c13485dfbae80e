import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND_MODULES = {"analysis", "check", "dice", "games", "play", "table"}


def test_version(cli):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert cli("--version") == (0, f"tabletop {project['version']}\n", "")


def test_help_lists_the_commands_and_a_typo_is_refused(cli):
    assert re.search(r"\n  roll +Roll dice.\n", cli("--help").out)
    assert "Usage: tabletop roll " in cli("roll", "--help").out
    typo = cli("rol", "d6")
    assert (typo.status, typo.out) == (2, "")
    assert "No such command 'rol'" in typo.err


@pytest.mark.parametrize(
    ("arguments", "own"),
    [("--version", set()), ("roll d6", {"dice"}), ("play miru --bot random --limit 1", {"play"})],
)
def test_a_command_loads_no_other_commands_code(arguments, own):
    code = (
        "import atexit, sys; from tabletop.cli import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", code, *arguments.split()]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert {name for name in COMMAND_MODULES if f"tabletop.cli.{name}" in loaded} == own
    assert not loaded & {"tabletop.testing", "tabletop.analysis", "numpy", "cattrs"}
