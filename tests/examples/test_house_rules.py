import pickle
import runpy
import subprocess
import sys

import pytest

import tabletop
from tabletop import Match, miru
from tabletop.testing import check_game, play, position
from tests.sizes import sized

HOUSE_RULES = "gentle.toml wolves.toml criticals.py last_stand.py forage.py stack.py referee.py"
KNIFE_AGAINST_T7 = {"enemy": "buster_t7", "items": {"hunting_knife": 1}, "hp": 20}


@pytest.fixture(autouse=True)
def among_the_examples(examples, monkeypatch):
    monkeypatch.chdir(examples)


@pytest.mark.parametrize("name", HOUSE_RULES.split())
def test_each_is_short_and_is_in_the_manual(examples, name):
    text = (examples / name).read_text("utf-8")
    assert len(text.splitlines()) <= 20
    assert text in (examples.parent / "house-rules.md").read_text("utf-8")


@sized("decisions", 750, 1500)
@pytest.mark.parametrize("name", HOUSE_RULES.split()[:5])
def test_each_variant_passes_the_check(name, decisions):
    assert check_game(miru.game(name), decisions=decisions).decisions >= decisions


@pytest.mark.parametrize("name", ["stack.py", "referee.py"])
def test_the_scripts_hold_their_assertions(name):
    assert runpy.run_path(name)


def test_gentle():
    rules = miru.game("gentle.toml").rules
    assert (rules.enemies["god"].hp, rules.options.minimum_one_damage) == (40, True)
    assert rules.terrains["swamp"].events == tabletop.Table(
        "2d6", {"2-3": "nothing", 4: "village", "5-8": "ruins", "9-12": "ruins"}
    )
    assert miru.game().rules.enemies["god"].hp == 50


def test_wolves():
    game = miru.game("wolves.toml")
    morning = position(game, "start E12", hero={"bits": 6})
    den = play(game, morning, "move ne", [2, 5, 5, 6]).after
    fight = play(game, den, "choose yes", [4]).after
    assert fight.hero.hp.value == 10 - (5 - 1)
    assert play(game, fight, "attack spear", [1]).after.fight.enemy.hp.value == 9 - (1 + 5 - 1)
    shop = play(game, morning, "move ne", [2, 2, 2]).after
    assert play(game, shop, "buy spear").after.hero.bag["spear"] == 1


def test_criticals():
    game = miru.fight.game("criticals.py:CRITICALS")
    fight = position(game, setup=KNIFE_AGAINST_T7, faces=[1, 5])
    after = play(game, fight, "attack hunting_knife", [6, 3, 6]).after
    assert (after.enemy.hp.value, after.hero.hp.value) == (15 - 2 * 2, 20 - 2 - 2 * 4)


def test_a_wrapper_calls_what_was_there_before_it():
    game = miru.fight.game(["criticals.py", "last_stand.py"])
    fight = position(game, setup=KNIFE_AGAINST_T7, faces=[1, 5], hero={"hp": 5})
    after = play(game, fight, "attack hunting_knife", [6, 1, 1]).after
    assert (after.enemy.hp.value, after.hero.hp.value) == (15 - (2 * 2 + 2), 5 - 2)


def test_forage_once_a_day_and_through_a_save():
    game = miru.game("forage.py:FORAGE")
    match = Match.begin(game, seed=1).play("start E12").play("forage")
    assert (match.state.hero.ep.value, match.state.hero.bag["fruit"]) == (8, 1)
    loaded = tabletop.loads(tabletop.dumps(match), variant="forage.py:FORAGE")
    assert loaded == match
    with pytest.raises(tabletop.IllegalAction, match="'forage' is not legal"):
        loaded.play("forage")
    while loaded.state.day == 1:
        loaded = loaded.play(loaded.ask("careful"))
    assert loaded.play("forage").state.memories == {"last_forage": 2}
    with pytest.raises(tabletop.SaveError, match="needs the variant 'forage'"):
        tabletop.loads(tabletop.dumps(match))


def test_forage_at_the_prompt(cli, examples):
    variant = f"{examples / 'forage.py'}:FORAGE"
    run = cli("play", "miru", "--variant", variant, "--save", "g.json", typed="5\n5\n")
    assert "5 forage" in run.out
    assert f"--variant {variant}" in run.err
    assert "find a Fruit" in cli("replay", "g.json", "--variant", variant).out
    assert cli("replay", "g.json").status == 2


def test_a_variant_from_a_file_reaches_a_process_that_cannot_see_the_file(tmp_path):
    match = Match.begin(miru.game("forage.py"), seed=1).play("start E12")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play('forage').state.hero.ep)"
    told = subprocess.check_output(
        [sys.executable, "-c", code], input=pickle.dumps(match), cwd=tmp_path
    )
    assert told.strip() == b"8/20"
