import io
import sys
import tomllib
from pathlib import Path

import pytest

import tabletop
from tabletop.cli.new_setup import new_setup
from tabletop.cli.screen import Screen
from tests.conftest import EXAMPLES

MAGPIE = f"{EXAMPLES / 'magpie.py'}:MAGPIE"


@pytest.fixture
def make(monkeypatch, tmp_path, capsys):
    """Types the lines, which `|` separates, and wants every one of them to be read."""
    monkeypatch.chdir(tmp_path)

    def make(name, lines):
        game = tabletop.load_game(name)
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines.replace("|", "\n") + "\n"))
        setup = new_setup(game, game.read_setup(), Screen())
        assert not sys.stdin.read()
        return setup, capsys.readouterr().out

    return make


@pytest.mark.parametrize("name", [*tabletop.game_names(), MAGPIE], ids=lambda n: Path(n).name)
def test_enter_throughout_gives_the_default_setup(name, monkeypatch):
    game = tabletop.load_game(name)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 100))
    assert new_setup(game, game.read_setup(), Screen(quiet=True)) == game.ruleset.setup


def test_a_party_is_made_saved_and_played(cli):
    typed = "1|Ada|heal|6|items|money, health drink||theta||mine|quit|".replace("|", "\n")
    run = cli("play", "infinite_generation", "--new", "--save", "game.json", typed=typed)
    assert run.status == 0
    match = tabletop.load("game.json")
    [ada] = match.opening.setup.party
    assert (ada.name, ada.card, ada.role) == ("Ada", "healer", "hacker")
    assert (ada.items, match.opening.setup.server) == (("money", "health_drink"), "theta")
    assert match.game.read_setup("mine.toml") == match.opening.setup
    assert "The PCs, in seating order." in run.out
    assert "Wandering AI      Turns the die" in run.out  # An event has the same id.


def test_mistakes_are_asked_again_on_the_spot(make):
    setup, out = make("bitparty", "many|-1|2|Di|mage|9|help 2|archer|Di|Ed|done||")
    assert [(each.name, each.hero) for each in setup.party] == [("Di", "archer"), ("Ed", None)]
    for said in ("whole number", "between 0", "could be Dark Mage, Light Mage", "1 to 7", "be new"):
        assert said in out
    assert tabletop.load_game("bitparty").explain("archer") in out


def test_the_games_faults_lead_back_to_their_field(make):
    setup, out = make(MAGPIE, "1|Zed|3||Yan|Xi||")
    assert setup.players == ("Zed", "Yan", "Xi")
    assert "players: Name two to four" in out


def test_done_still_asks_for_what_a_new_member_needs(make):
    setup, _ = make("lowgood.fkr", "4|done||Di|done|thief||")
    assert (setup.party[3].name, setup.party[3].character_class) == ("Di", "thief")


def test_a_fault_that_is_left_can_be_mended_in_another_field(make):
    setup, out = make("bitparty.duel", "done|distance|2|2||hero|archer||")
    assert (setup.hero, setup.distance) == ("archer", 2)
    assert "the hero's range" in out


def test_a_map_gains_and_loses_entries(make):
    setup, _ = make("lowgood.mass", '|dragon|2|hero|none|done|names 2|"done"|a modifier|-1||')
    assert dict(setup.a) == {"soldier": 20, "militia": 30, "dragon": 2}
    assert (setup.names, setup.a_modifier) == (("a", "done"), -1)


def test_a_record_can_be_given_in_place_of_an_id(make):
    setup, _ = make("miru.fight", "your own|Crab|5|1|2|1-6|3|done||")
    assert (setup.enemy.name, setup.enemy.hp, setup.enemy.attack[4]) == ("Crab", 5, 3)


def test_a_file_is_replaced_only_on_request(make, write):
    old = write("old.toml", "# mine")
    _, out = make("miru", "Ada||old.toml||nowhere/new|new.json")
    assert old.read_text() == "# mine"
    assert "Cannot write" in out
    assert tabletop.load_game("miru").read_setup("new.json").name == "Ada"
    make("miru", "Ada||old|yes")
    assert tomllib.loads(old.read_text()) == {"name": "Ada"}


def test_a_setup_that_toml_cannot_hold_is_saved_as_json(make):
    setup, out = make("bitparty", "1||your own|Ash|none|5|5|3|3|done||ash.toml|ash")
    assert setup.party[0].hero.role is None
    assert "end the name in .json" in out
    assert tabletop.load_game("bitparty").read_setup("ash.json") == setup


@pytest.mark.parametrize(("ending", "is_error"), [("quit\n", False), ("", True)])
def test_answers_outlive_a_stop_and_can_be_taken_up_again(cli, ending, is_error):
    run = cli("play", "hexcrawl", "--new", "--set", "setup.hexes=3", typed=f"1\nAda\n{ending}")
    assert bool(run.status) == is_error
    assert "--new --setup hexcrawl-setup.toml" in run.err
    again = ("--new", "--setup", "hexcrawl-setup.toml", "--bot", "random", "--json")
    run = cli("play", "hexcrawl", *again, typed="done\n\n\n")
    assert "party 1: Ada" in run.err
    assert "hexes: 3" in run.err
    assert run.json["outcome"] == "done"
