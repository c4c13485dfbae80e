import re

import pytest

import tabletop


@pytest.fixture
def name(examples):
    return f"{examples / 'pig.py'}:PIG"


def test_it_is_small_and_uses_public_names_only(examples):
    source = (examples / "pig.py").read_text()
    assert len(source.splitlines()) < 100
    assert source in (examples.parent / "new-game.md").read_text()
    for module, names in re.findall(r"^from (tabletop\S*) import (.*)", source, re.M):
        assert set(names.split(", ")) <= set(__import__(module, fromlist=["_"]).__all__)


def test_it_plays_saves_and_resumes(cli, name):
    run = cli("play", name, "--own-dice", "--save", "pig.json", typed="5\nhold\n")
    assert "a banks 5." in run.out
    assert "Scores (5, 0) of 20" in cli("resume", "pig.json", "--game", name, typed="2\n").out
    assert "must be supplied" in cli("resume", "pig.json").err


def test_it_takes_variants_and_the_check(cli, name, write):
    assert cli("rules", name, "--json").json["rules"] == {"goal": 20, "sides": 6}
    short = write("short.toml", "[rules]\ngoal = 2\n")
    run = cli("play", name, "--variant", short, "--own-dice", "--json", typed="2\n")
    assert run.json["outcome"] == "win"
    assert cli("check", name, "--variant", short, "--decisions", 500, "--json").json["passed"]
    with pytest.raises(tabletop.VariantError, match=r"rules\.goal: 0 is not between"):
        tabletop.load_game(name, variant=write("none.toml", "rules.goal = 0"))
