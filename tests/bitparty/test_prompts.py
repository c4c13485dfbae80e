"""What players are asked, what they are told of an action, and why one is refused."""

import pytest
from attrs import evolve

import tabletop
from tabletop import bitparty
from tabletop.bitparty.actions import Attack, End
from tabletop.bitparty.checks import check_rules
from tests.bitparty.helpers import FRAIL, NIGHT, at, ruled, scene


def asked(position):
    return position.game.prompt(position.state)


def test_each_question():
    assert "fruit" in scene("@", None).prompt
    assert "4 steps" in scene("@..").play("move C1").prompt
    won = scene("@r", foe=FRAIL).play("attack B1", 5, 2)
    assert "2, 5: take one as health or energy" in won.prompt
    assert "5: take one as XP" in won.play("health 2").prompt
    gift = scene("@$", unspent=1, has="heart bolt").play("open B1", 2, 3)
    assert "Pick" in gift.prompt
    assert "too many" in gift.play("pick stat_graph").prompt
    assert "over" in scene("@", round=200).play("end").prompt


def test_enter_keeps_the_best_reward_die_for_xp():
    won = scene("@d", foe=FRAIL, ep=4).play("attack B1", 5, 2, 3)
    assert str(asked(won).default) == "energy 3"
    assert str(asked(won.play("energy 3")).default) == "xp 5"


@pytest.mark.parametrize(
    ("drawing", "sheet", "topic"),
    [
        ("@......T", {}, "spent turn"),
        ("@......T", {"hp": 9}, "turn"),
        ("@......$", {}, "turn"),
        ("@......r", {}, "turn"),
        ("@......!", {}, "turn"),
        ("@......T", {"has": "hatchet"}, "turn"),
        ("@......T", {"has": "hatchet", "wood_needed": 0}, "spent turn"),
        ("@.......", {"bag": {"food": 1}}, "spent turn"),
        ("@........r", {"bag": {"food": 1}}, "turn"),
    ],
)
def test_a_turn_is_spent_only_when_nothing_at_hand_matters(drawing, sheet, topic):
    assert asked(scene(drawing, **sheet)).topic == "turn"
    assert asked(scene(drawing, **sheet).play("move G1")).topic == topic


def refused(position, text):
    with pytest.raises(tabletop.IllegalAction) as refusal:
        position.game.parse_action(position.state, text)
    return refusal.value.reason


@pytest.mark.parametrize(
    ("drawing", "text", "reason"),
    [
        ("@.......", "move H1", "7 steps away, and you have 6"),
        ("@T.", "move C1", "no way there"),
        ("@~", "east", "water"),
        ("@=", "e", "needs 3 more wood"),
        ("@3", "move B1", "Hat Man stands"),
        ("@r", "move B1", "Rabbid Rabbit stands"),
        ("@.", "move Z9", "off the map"),
        ("@.", "attack", "no enemy is in range"),
        ("@.", "attack B1", "no enemy is there"),
        ("@..r", "attack D1", "your range, which is 2"),
        ("@Tr", "attack C1", "in the way"),
        ("@B", "attack B1", "until the bridge"),
        ("@r", "special B1", "takes 2 energy, and you have 1"),
        ("@.$", "open C1", "not beside"),
        ("@T", "open B1", "takes a chest"),
        ("@T", "cut east", "no hatchet"),
        ("@!", "deliver B1", "no wood"),
        ("@.", "campfire", "no wood"),
        ("@.", "eat", "no raw food"),
        ("@.", "cook", "lack the Skillet"),
        ("@&", "revive bo", "Bo is alive"),
        ("@.", "become healer", "have a class"),
        ("@.", "xp 3", "from a kill"),
        ("@&", "give heart to Bo", "only when"),
        ("@.", "use heart", "do not hold"),
    ],
)
def test_a_refusal_gives_its_reason(drawing, text, reason):
    assert reason in refused(scene(drawing, "archer", ep=1), text)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("n", "move B1"),
        ("Move North", "move B1"),
        ("s 2", "move B4"),
        ("south x9", "move B4"),
        ("shake w", "shake A2"),
        ("attack east", "attack D2"),
    ],
)
def test_the_compass(text, action):
    position = scene(".... T@.r .... .... .T..", "archer")
    assert str(position.game.parse_action(position.state, text)) == action


def test_what_is_too_dear_is_listed_with_its_price():
    position = scene("T@r", "archer", ep=1, has="hatchet")
    listed = position.game.out_of_reach(position.state)
    assert {str(action) for action in listed} == {"special C1", "cut A1"}
    assert set(listed.values()) == {"it takes 2 energy, and you have 1"}


def test_narration_shows_modifiers_and_why_nothing_happens():
    story = scene("@r", level=2, round=NIGHT, foe=(3, 1, 30)).play("attack B1").story
    assert "(4 + 4 level = 8 against DEF 1 + 1 Night = 2)" in story
    assert "(3 + 1 Night = 4 against DEF 3 + 3 level - 1 Night = 5)" in story
    assert "ticks no box" in scene("@$", ticked={"chests": 12}).play("open B1", 4).story
    assert "at the maximum" in scene("@L", hp=20).play("touch B1").story


def test_the_glossary_follows_the_numbers_in_force(examples):
    changes = {"bridge_wood": 5, "abilities": {"heart": {"max_health": 33, "extra_moves": 1}}}
    game = bitparty.game([examples / "necromancer.toml", tabletop.Variant("x", rules=changes)])
    assert "Bring 5 wood" in game.explain("goal")
    assert "maximum health 33, +1 steps" in game.explain("heart")
    assert "ATK+MGK, heals half" in game.explain("wither")
    assert "stats from 2d6" in game.explain("skeleton")


def test_a_refusal_names_the_open_question_or_the_spent_attack():
    assert "fruit" in scene("@", None).refusal(End())
    once = scene("@r", foe=(0, 0, 50), game=ruled(one_attack_a_turn=True)).play("attack B1")
    assert "attacked this turn" in once.refusal(Attack(at("B1")))


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"health": 21}, "max_health"),
        ({"energy": 21}, "max_energy"),
        ({"speakers": {"bridge_man": {"mends_bridge": False}}}, "mend the bridge"),
        ({"enemies": {"zombie_deer": {"sign": "T"}}}, "zombie_deer.sign"),
        ({"enemies": {"zombie_deer": {"sign": "r"}}}, "zombie_deer.sign"),
        ({"speakers": {"boy": {"sign": "yy"}}}, "boy.sign"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(rules, named):
    with pytest.raises(tabletop.VariantError, match=named):
        bitparty.game(tabletop.Variant("x", rules=rules))


def test_rules_need_a_class():
    [fault] = check_rules(evolve(ruled().rules, classes=tabletop.FrozenMap()))
    assert "rules.classes" in fault
