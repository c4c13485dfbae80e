import pytest

from tabletop import IllegalAction
from tabletop.lowgood import fkr
from tests.lowgood.fkr.helpers import fight, hero, orc, ruled
from tests.lowgood.skirmish.helpers import varied


def test_the_view_shows_class_perk_and_scores():
    view = fight(hero("wizard", level=2), hero("thief", name="Bo"), behind=("Bo",)).view
    assert " ".join(view.split()).startswith(
        "> Ash level 2 Wizard HP 8/8 ██████████ AC 10 To hit +0 Damage d4 sure casts 2 "
        "Scores: STR 10, CON 10, DEX 10, INT 15, WIS 10, CHA 10, best in Intelligence Bo"
    )
    assert "behind the enemy" in view


def test_it_fits_80_columns():
    ash = hero(best="charisma", name="A" * 40, level=100)
    view = fight(ash, enemies=[orc(name="o" * 40, count=11)], faces=[1]).view
    assert max(map(len, view.splitlines())) <= 80


def test_actions_are_described():
    position = fight(hero("wizard"))
    assert position.describe("attack orc") == "HP 30/30: 40% to hit for d4"
    assert position.describe("cast illusion") == "70%: story only"
    assert position.describe("cast damage on orc") == "70%: 1d6 damage"
    assert position.describe("invoke warding on Ash") == "100%: +2 AC for the fight; spends 1 of 1"
    assert fight(hero(best="dexterity")).describe("perk dexterity_ac") == "+2 AC"
    # It hits on 10 or more, and kills on a 3 or a 4: 55% and half of that.
    thief = fight(hero("thief", "strength"), enemies=[orc(hp=10)], behind=("Ash",))
    assert thief.describe("backstab orc") == "HP 10/10: 55% to hit for 2×(d4+2); 28% kills"


@pytest.mark.parametrize("equal_passes", [False, True])
def test_the_chance_of_a_check_is_the_share_of_faces_that_pass(equal_passes):
    position = fight(hero("thief"), game=ruled(equal_passes=equal_passes), referee=True)
    position = position.then("try hide", "harder 3")
    passes = sum("passes" in position.play("roll", face).story for face in range(1, 21))
    assert position.describe("roll") == f"{5 * passes}% to get behind, for a backstab"


def test_what_is_out_of_reach_says_why():
    def listed(role):
        position = fight(hero(role))
        return {str(a): why for a, why in position.game.out_of_reach(position.state).items()}

    assert listed("cleric") == {"cast healing": "nobody is hurt"}
    assert listed("thief")["backstab orc"].endswith("by `try hide` or `try move_silently`")
    assert listed("warrior") == {}


@pytest.mark.parametrize(
    ("who", "text", "reason"),
    [
        (hero(), "shoot orc", "no ranged weapon"),
        (hero(), "backstab orc", "a Warrior cannot backstab"),
        (hero(), "cast bane on orc", "Ash can cast no spells"),
        (hero("cleric"), "invoke bane on orc", "no sure cast"),
        (hero("cleric"), "cast bane on Ash", "one of: orc"),
        (hero(), "perk strength", "no perk to choose"),
        (hero(best="dexterity"), "attack orc", "first take a perk"),
    ],
)
def test_a_refusal_says_why(who, text, reason):
    position = fight(who)
    with pytest.raises(IllegalAction, match=reason):
        position.game.parse_action(position.state, text)


def test_the_glossary_has_the_numbers_in_force():
    game = varied(fkr, spell_die=8, classes={"thief": {"backstab": 3}})
    assert "d8 damage" in game.explain("smiting")
    assert "3 times the damage" in game.explain("thief")
