"""The A button: trees, chests, townsfolk, signs, water and houses."""

import pytest

import tabletop
from tabletop import Variant, bitparty
from tests.bitparty.helpers import CLASSES, ruled, scene, tiles
from tests.released import STORED


def sheet(position):
    """What differs from 10 health and an empty sheet."""
    ash = position.ash
    counts = {"hp": position.hp - 10, "xp": ash.xp, "bitliths": ash.bitliths, **ash.bag}
    return {name: count for name, count in counts.items() if count}


def test_a_reaches_the_four_tiles_beside_you():
    assert scene("TTTT T@TT TTTT").offers("shake") == tiles("B1 A2 C2 B3")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_shaken_tree_drops_food_on_evens_and_a_spider_that_ignores_def_on_odds(face):
    expected = {"food": 1} if face in (2, 4, 6) else {"hp": -1}
    assert sheet(scene("@T", level=5).play("shake B1", face)) == expected


def test_a_tree_can_be_shaken_again_and_again():
    shaken = scene("@T").play("shake B1", 1).play("shake B1", 3).play("shake B1", 2)
    assert sheet(shaken) == {"hp": -2, "food": 1}


def test_or_only_once_though_it_still_burns():
    shaken = scene("T@T", "archer", game=ruled(shake_once=True)).play("shake A1", 1).play("end")
    assert (shaken.offers("shake"), shaken.offers("burn")) == ({"C1"}, {"A1", "C1"})


@pytest.mark.parametrize("role", ["archer", "sensei", "light_mage", "dark_mage"])
def test_fire_is_free_clears_one_tree_and_leaves_no_wood(role):
    burnt = scene("@TT", role, ep=2).play("burn B1")
    assert (burnt.ep, burnt.ash.bag, burnt.offers("move")) == (2, {}, {"B1"})
    assert burnt.offers("shake") == set()


@pytest.mark.parametrize("role", CLASSES)
def test_who_can_burn(role):
    assert bool(scene("@T", role, ep=0).offers("burn")) == (role not in ("swordsman", "healer"))


def test_a_variant_can_charge_for_fire():
    game = bitparty.game(Variant("dear", rules={"classes": {"archer": {"fire_cost": 2}}}))
    assert scene("@T", "archer", ep=2, game=game).play("burn B1").ep == 0
    assert scene("@T", "archer", ep=1, game=game).offers("burn") == set()


def test_only_ordinary_trees_are_shaken_burnt_or_cut():
    grove = scene(".H. K@L .$.", "dark_mage", has="hatchet")
    assert grove.offers("shake") == grove.offers("burn") == grove.offers("cut") == set()


@pytest.mark.parametrize(
    ("has", "hp", "healed"), [("", 3, 20), ("heart", 3, 23), ("heart", 30, 40)]
)
def test_the_tree_of_life_gives_twenty_health_up_to_the_maximum(has, hp, healed):
    touched = scene("@L", has=has, hp=hp).play("touch B1")
    assert (touched.hp, touched.ep) == (healed, 10)


def test_the_tree_of_life_dies_for_everyone():
    bo = scene("@L&").then("touch B1", "end")
    assert bo.actions == {"try B1", "end"}
    assert "dead" in bo.play("try B1").story


@pytest.mark.parametrize(
    ("faces", "gains"),
    [
        ((2,), {"bitliths": 1}),
        ((3,), {"wood": 1}),
        ((4,), {"xp": 3}),
        ((5,), {"hp": -2}),
        ((6,), {"food": 1}),
        ((1, 2, 3), {"bitliths": 1, "wood": 1}),
        ((1, 5, 6), {"hp": -2, "food": 1}),
        ((1, 4, 4), {"xp": 6}),
        ((1, 5, 5), {"hp": -4}),
        ((1, 1, 6), {}),
        ((1, 5, 1), {}),
        ((1, 1, 1), {}),
    ],
)
def test_a_chest(faces, gains):
    opened = scene("@$").play("open B1", *faces)
    assert (sheet(opened), opened.ash.boxes) == (gains, 1)
    assert ("empty" in opened.story) == (not gains)


def test_a_chest_opens_once_for_the_whole_party():
    opened = scene("@$&").play("open B1", 6)
    assert opened.offers("open") == opened.play("end").offers("open") == set()


def test_chests_and_signs_work_from_their_own_tile():
    assert scene("@.$").play("move C1").offers("open") == {"C1"}
    assert scene("@.5").play("move C1").offers("read") == {"C1"}


@pytest.mark.parametrize(
    ("sign", "action", "words"),
    [
        ("1", "talk B1", ("Noah's Son", "Tempers")),
        ("2", "talk B1", ("Noah's Wife", "animals")),
        ("3", "talk B1", ("Hat Man", "bridge")),
        ("4", "talk B1", ("Boy in Town", "bear")),
        ("5", "read B1", ("Forest Sign", "Nod", "Eden")),
        ("6", "read B1", ("Land of Noah Sign", "boat")),
        ("~", "try B1", ("swim",)),
        ("H", "try B1", ("door",)),
        ("K", "try B1", ("Tree of Knowledge",)),
        ("=", "try B1", ("bridge",)),
    ],
)
def test_what_only_has_something_to_say(sign, action, words):
    before = scene(f"@{sign}", bag={"wood": 1})
    heard = before.play(action)
    assert before.actions - {"move B1", "campfire", "end"} == {action}
    assert heard.state == before.state
    assert [word for word in words if word not in heard.story] == []


def test_a_released_save_still_pays_for_fire():
    saved = tabletop.load(STORED / "bitparty" / "format1-paid-fire.json")
    assert saved.history[-1].action == "burn M23"
    assert [past.state.hero.energy.value for past in saved.replay()][-2:] == [10, 8]
    assert saved.undo().play("burn M23").state == saved.state
