import pytest

from tabletop import miru
from tests.miru.helpers import QUIET, TOWER, duel, fighting, in_village, morning, start

SUPPER = morning().play("move e", *QUIET)
PILGRIMS = morning().meet("mountain_e3").sleep()
SHOP = in_village(bits=6)
VILLAGE_SUPPER = SHOP.play("pass").play("pass")
WINERY = SHOP.play("pass").play("accept wine").visit("D07")
TWO_BOTTLES = WINERY.but(hero=WINERY.hero.drop("wine")).visit("E07")
KNOWN = {"ts2": 0, "ts3": 0, "ts5": 0, "ts6": 0}
BEAR = duel("grolar_bear", 1, bag="hunting_knife", skills=KNOWN, ep=3, can_escape=False)
TASED = duel("grolar_bear", 1, bag="solar_taser small_bow").play("attack solar_taser", 1)


def supper(**sheet):
    return morning(bag={"meal_bar": 1, "fruit": 1, "wine": 1}, **sheet).play("move e", *QUIET)


@pytest.mark.parametrize(
    ("position", "question", "default"),
    [
        (morning(), "Where to", None),
        (morning().meet("mountain_r5"), "10 Bits", None),
        (morning(30, god="F07").play("move e"), "hide", None),
        (morning(seen="desert_r1").meet("desert_r1"), "seen this before", "pass"),
        (SHOP, "buy or sell? You have 6 Bits", "pass"),
        (SHOP.play("pass"), "quest", "pass"),
        (SUPPER, "eat", "eat meal_bar"),
        (supper(hp=10, ep=20), "eat", "eat meal_bar"),
        (supper(hp=20, ep=10), "eat", "eat fruit"),
        (morning(bag={"wine": 1}).play("move e", *QUIET), "eat", None),
        (PILGRIMS, "sends you north", None),
        (SUPPER.play("eat meal_bar"), "more", "pass"),
        (VILLAGE_SUPPER.sleep(), "sleep", "camp"),
        (BEAR, "Your turn. You have 20 HP and 3 EP", None),
    ],
)
def test_the_question_and_its_default(position, question, default):
    prompt = position.game.prompt(position.state)
    assert question in prompt.text
    assert (prompt.default and str(prompt.default)) == default


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        (morning(place="A01"), "move w", "off the map"),
        (morning(walls="F07"), "move e", "F07 is impassable"),
        (morning().play("move e", 1).sleep(), "move e", "your injury"),
        (PILGRIMS, "move e", "sends you north"),
        (morning(3, known="F07"), "move e", "draws you to unexplored ground"),
        (morning(walls="F07"), "go east", "F07 is impassable"),
        (start(miru.game(), None), "start E5", "bottom row"),
        (morning(), "hotel", "Where to"),
        (SHOP, "buy ts3", "from village 3 on"),
        (in_village(2, bits=99), "buy map_2", "map_1 is next"),
        (in_village(2, bits=99).play("buy map_1"), "buy map_2", "one map a visit"),
        (in_village(bag={"arrow": 3}), "sell arrow", "lots of 10"),
        (SHOP, "hand in wine", "not on that quest"),
        (SUPPER, "tavern", "only a village"),
        (TASED, "attack solar_taser", "charge is spent"),
        (TASED, "attack small_bow", "no Arrow"),
        (SHOP, "sell fruit", "none to sell"),
        (SUPPER, "starve", "must eat"),
        (SUPPER, "eat fruit", "have none"),
        (in_village(bits=3, bag={}).play("pass").play("pass"), "pass", "`starve`"),
        (morning().meet("swamp_e6", 1), "eat meal_bar", "in a fight"),
        (morning(hp=2).play("move e", 1), "camp", "over"),
        (BEAR, "escape", "will not let you go"),
        (BEAR, "attack laser_sword", "no such weapon"),
        (BEAR, "use ts1 hunting_knife", "do not know"),
        (BEAR, "use ts2 hunting_knife", "only on robots"),
        (BEAR, "use ts3 hunting_knife", "lack the EP"),
        (BEAR, "use ts6", "needs the Strong Bow"),
    ],
)
def test_a_refusal_gives_its_reason(position, action, reason):
    assert reason in position.refusal(action)


@pytest.mark.parametrize(
    ("position", "action", "words"),
    [
        (morning(), "move e", "F07: unexplored, 11% ambush, 17% injury (2 HP)"),
        (morning(3), "move e", "F07: unexplored, a god event"),
        (morning(icons={"F07": TOWER}), "move e", "F07: unexplored, Radio Tower (asleep)"),
        (morning(30, god="E07"), "fight", "50 HP, DEF 5; it strikes first, for up to 13"),
        (morning(30, god="F07").play("move e"), "hide", "no supper or sleep: costs 2 HP"),
        (morning().meet("forest_e3"), "choose yes", "costs half your Bits; closes this tile"),
        (morning(hp=5).meet("forest_e3"), "choose no", "costs 5 HP, which kills you; no rest"),
        (fighting("god"), "escape", "cannot work: no d6 beats ESC 6"),
        (fighting("wild_dogs"), "escape", "33% to get away, for 2 EP and 2 HP"),
        (
            fighting("buster_t5", hp=2),
            "escape",
            "50% to get away, for 2 EP and 2 HP, which kills you",
        ),
        (morning(30, known="F07", god="F07"), "move e", "F07: Forest, the God"),
        (SHOP, "buy arrow", "2 Bits: 10× Arrow"),
        (SHOP, "sell meal_bar", "for 1 Bit"),
        (SHOP, "buy fruit", "1 Bit: +1 HP, +2 EP"),
        (VILLAGE_SUPPER, "tavern", "3 Bits: +10 HP, +4 EP"),
        (SHOP, "buy ts1", "5 Bits: Dodge & Strike, +2 ATK for 2 EP"),
        (in_village(2, bits=5), "buy map_1", "5 Bits: leads to Improved Camping Gear"),
        (SHOP.play("pass"), "accept wine", "The Stash of Wine: 1 west, for 50 Bits"),
        (TWO_BOTTLES, "hand in wine", "for 20 Bits"),
        (morning(seen="desert_r1").meet("desert_r1"), "play desert_r2", "The Tankman: safe"),
        (SUPPER, "eat meal_bar", "+2 HP, +1 EP; you have 3"),
        (VILLAGE_SUPPER.sleep(), "hotel", "3 Bits: +10 HP, +6 EP"),
        (VILLAGE_SUPPER.sleep(), "camp", "+4 HP, +3 EP"),
        (SHOP, "pass", "leave the shop"),
        (BEAR, "use ts5", "Sprint Tech, 2 EP: -2 to the enemy's ESC"),
        (
            duel("grolar_bear", 1, bag="hunting_knife", skills=KNOWN),
            "use ts3 hunting_knife",
            "Jump & Attack, 4 EP: 42% 9 damage, else -2 DEF",
        ),
        (morning().meet("swamp_e6", 1), "attack unarmed", "0 damage"),
        (BEAR, "attack hunting_knife", "3 damage"),
        (duel("grolar_bear", 1), "escape", "33% to get away, for 2 EP"),
    ],
)
def test_an_action_is_described(position, action, words):
    game, state = position.game, position.state
    assert game.describe(state, game.parse_action(state, action)) == words


def out_of_reach(position):
    return {str(action): why for action, why in position.game.out_of_reach(position.state).items()}


def test_the_shop_lists_what_you_cannot_pay_for():
    assert out_of_reach(in_village(2, bits=8, bag={"spare_parts": 1})) == {
        "buy laser_sword": "you lack 2 Bits and 1× Laser Arm",
        "buy strong_bow": "you lack 1× Spare Parts",
        "buy ts2": "it costs 10 Bits, and you have 8",
    }


def test_a_fight_lists_the_skills_that_you_cannot_use():
    assert set(out_of_reach(BEAR)) == {"use ts2", "use ts3", "use ts6", "escape"}


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        (morning(), "north-east", "move ne"),
        (morning(), "go west", "move w"),
        (morning(), "move f7", "move e"),
        (SHOP, "leave", "pass"),
        (morning().meet("mountain_r5"), "leave", "choose leave"),
        (fighting("wild_dogs"), "run", "escape"),
    ],
)
def test_other_spellings(position, typed, meant):
    assert str(position.game.parse_action(position.state, typed)) == meant


def test_an_answer_given_in_health_does_not_stand_for_a_hurt_hero():
    well, hurt = (each.game.prompt(each.state).topic for each in (supper(hp=11), supper(hp=10)))
    assert (well, hurt) == ("supper", "supper when hurt")
