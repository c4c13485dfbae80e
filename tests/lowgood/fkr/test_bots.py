import pytest

from tabletop.lowgood import fkr
from tests.lowgood.fkr.helpers import fight, hero, orc
from tests.lowgood.skirmish.helpers import varied

CLERIC = hero("cleric", wisdom=14)


def test_basic_makes_plain_attacks():
    assert fight(CLERIC, enemies=[orc(), orc(name="rat", hp=1)]).choice("basic") == "attack rat"


def test_basic_does_not_swing_for_ever_at_what_it_cannot_hit():
    assert fight(CLERIC, enemies=[orc(ac=21, hp=10)]).choice("basic") == "cast smiting on orc"
    foes = [orc(name="ghost", ac=30, hp=1), orc(ac=23)]
    assert fight(hero(best="strength"), enemies=foes).choice("basic") == "attack orc"


@pytest.mark.parametrize(
    ("party", "choice"),
    [
        ([hero(ranged_weapon="big")], "shoot orc"),
        ([hero("thief")], "backstab orc"),
        ([hero("wizard")], "invoke damage on orc"),
        ([CLERIC, hero(name="Bo", wounds=5)], "cast smiting on orc"),
        ([CLERIC, hero(name="Bo", wounds=6)], "cast healing on Bo"),
        ([hero(best="dexterity")], "perk dexterity_ac"),
        ([hero(best="dexterity", ranged_weapon="normal")], "perk dexterity_ranged"),
        ([hero(best="strength charisma")], "perk charisma"),
        ([hero(best="strength constitution")], "perk strength"),
        ([hero("wizard", best="strength constitution")], "perk constitution"),
        ([hero("cleric", best="intelligence wisdom")], "perk wisdom"),
    ],
)
def test_careful_does_what_is_worth_most(party, choice):
    assert fight(*party, behind=("Ash",), enemies=[orc(hp=10)]).choice("careful") == choice


def test_careful_plays_enemies_and_the_referee_plainly():
    ready = fight(hero(), referee=True)
    assert ready.play("wait").play("done").choice("careful") == "attack Ash"
    assert ready.play("attack orc").choice("careful") == "roll"


def test_careful_wards_and_hinders_only_in_a_long_fight():
    """Either stops 2 of the orc's 12 hitting faces: more than 3.5 HP of 60, less than 3.5 of 10."""
    assert fight(CLERIC, enemies=[orc(hp=10)]).choice("careful") == "cast smiting on orc"
    long = fight(CLERIC, enemies=[orc(hp=60)])
    assert long.choice("careful") == "cast protection on Ash"
    assert long.but(enchanted=("Ash",)).choice("careful") == "cast bane on orc"


@pytest.mark.parametrize(("times", "choice"), [(2, "attack orc"), (3, "try hide")])
def test_careful_hides_if_a_backstab_repays_the_turns(times, choice):
    """Hiding works 7 times in 10, so a backstab takes 17/7 turns."""
    game = varied(fkr, classes={"thief": {"backstab": times}})
    thief = hero("thief", best="dexterity", perks=("dexterity_ac",))
    assert fight(thief, game=game).choice("careful") == choice
