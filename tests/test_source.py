"""Promises about the source itself: its docstrings, and what the rulesets stand on."""

import ast
import doctest
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import tabletop
from tabletop import analysis, testing
from tabletop.infinite_generation import stages, state

SOURCE = Path(tabletop.__file__).parent
RULESETS = sorted({name.partition(".")[0] for name in tabletop.game_names()})
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_work(name):
    failed, tried = doctest.testmod(import_module(name))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("module", [tabletop, analysis, testing], ids=lambda m: m.__name__)
def test_each_main_name_has_a_docstring(module):
    assert [name for name in module.__all__ if not vars(module)[name].__doc__] == []


def is_public(module, name):
    return not module.startswith("tabletop._") and name in getattr(
        import_module(module), "__all__", ()
    )


def test_what_most_rulesets_import_is_public():
    users = defaultdict(set)
    for ruleset in RULESETS:
        for path in (SOURCE / ruleset).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                parts = node.module.split(".") if isinstance(node, ast.ImportFrom) else [""]
                if parts[0] == "tabletop" and ruleset not in parts:
                    for alias in node.names:
                        users[node.module, alias.name].add(ruleset)
    common = [pair for pair, found in users.items() if len(found) >= 3]
    assert {name for module, name in common if not is_public(module, name)} == set()


def test_every_stage_that_a_save_can_name_is_defined_once():
    names = [name for part in get_args(state.Stage) for name in get_args(part)]
    assert sorted([*stages.ROUTINES, *stages.DECISIONS]) == sorted(names)
