import random

import pytest

import tabletop
from tabletop import Invariant, Variant, bitparty, miru, wrap
from tabletop.testing import CheckFailed, check_game
from tests.testing.rare import FAULTS


@pytest.mark.parametrize("name", FAULTS)
def test_a_rare_fault_is_caught_at_the_default_settings(name):
    fault = FAULTS[name]
    game = tabletop.load_game(fault.game, variant=fault.variant)
    with pytest.raises(CheckFailed) as found:
        check_game(game, setup=fault.setup)
    assert found.value.name == fault.caught_as
    with pytest.raises(CheckFailed, match=fault.caught_as):
        exec(found.value.snippet, {"game": game})


def in_a_fight(function, procedure=miru.procedures.damage):
    return miru.fight.game(Variant("test", procedures=[wrap(procedure, function)]))


def test_a_rare_fault_in_the_opening_is_caught_and_can_be_played_again():
    def jinxed(original, fight, turn):
        assert turn.faces(3, 12, "a jinx") != (5, 11, 2)
        return original(fight, turn)

    game = in_a_fight(jinxed, miru.procedures.start_of_fight)
    with pytest.raises(CheckFailed, match="the game starts") as found:
        check_game(game)
    with pytest.raises(CheckFailed, match="the game starts"):
        exec(found.value.snippet, {"game": game})


def test_the_use_of_random_is_named_even_where_it_seldom_shows():
    def lucky(original, blow, turn):
        return -5 if random.random() < 0.001 else original(blow, turn)

    with pytest.raises(CheckFailed, match=r"pure and deterministic\n`lucky` \(test_rare.py, line"):
        check_game(in_a_fight(lucky))


def test_chance_from_elsewhere_is_not_blamed_on_another_rule():
    own = random.Random(1)

    def moody(original, fight, turn):
        assert own.random() < 0.7
        return original(fight, turn)

    with pytest.raises(CheckFailed, match="Broken: a step is pure"):
        check_game(in_a_fight(moody, miru.procedures.escape))


def test_a_short_game_takes_the_whole_budget():
    assert check_game(miru.fight.game(), decisions=500).decisions >= 500


def test_what_was_never_reached_is_told_and_does_not_fail_the_check():
    enemies = {"wild_dogs": {"hp": 9}, "buster_t7": {"hp": 9}}
    game = miru.fight.game(Variant("tough", rules={"enemies": enemies}))
    report = check_game(game, decisions=300)
    assert report.unreached_changes == ("enemies.wild_dogs",)
    assert {*game.rules.enemies} - {*report.unreached["enemies"]} == {"buster_t7"}
    assert "purchase" in report.unreached["procedures"]
    assert "damage" not in report.unreached["procedures"]
    assert "attack laser_sword" in report.unreached["actions"]
    assert "escape" not in report.unreached["actions"]
    assert "a variant added or changed it: enemies.wild_dogs." in str(report)


def test_other_setups_are_tried_when_asked_for(cli, examples):
    game = bitparty.duel.game(examples / "necromancer.toml")
    assert "classes.necromancer" in check_game(game, decisions=100).unreached_changes
    tame = Invariant("no necromancy", lambda duel, _: duel.hero.role != "necromancer")
    with pytest.raises(CheckFailed, match="no necromancy") as found:
        check_game(game, invariants=[tame], vary_setup=True)
    with pytest.raises(CheckFailed, match="no necromancy"):
        exec(found.value.snippet, {"invariants": [tame]})
    run = cli("check", "miru.fight", "--vary-setup", "--decisions", 300, "--json").json
    assert len(run["unreached"].get("enemies", ())) < 4
