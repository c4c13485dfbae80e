"""What players are asked, what they are told of an action, and why one is refused."""

import pytest

from tabletop.infinite_generation.actions import Do, Hit, UseItem
from tests.infinite_generation.battle.helpers import SKILLED, bound, fight, foe, role, ruled

OGRE = foe(attack=60)


def test_the_default_is_to_attack_and_to_spend_nothing():
    ready = fight({"items": ["money"]}, vs=[foe(), foe()])
    asked = ready.attack(2)
    assert (str(ready.prompt.default), str(asked.prompt.default)) == ("attack", "pass")


def test_a_blow_goes_by_default_to_the_weakest_monster_that_it_can_hurt():
    asked = fight({}, vs=[foe(), foe(hp=50, data_bug=True), foe(hp=90)]).attack(2)
    assert str(asked.prompt.default) == "hit 3"


def test_a_question_names_what_is_at_stake():
    cover = fight({}, bound("close_friend", "Ash"), vs=OGRE).attack(1, 2)
    assert "Ash is about to lose 30 HP" in cover.prompt.text
    victim = fight({}, {}, vs=OGRE, game=ruled(one_victim=True)).attack(1, 2)
    assert "60 from Dummy" in victim.prompt.text
    assert "over" in fight({}).play("run", 2).prompt.text


@pytest.mark.parametrize(
    ("face", "action", "description"),
    [
        (3, "hit 1", "30 damage to Dummy (1000 HP)"),
        (3, "skill jab on 1", "45 damage to Dummy (1000 HP), 10 SP"),
        (4, "skill sweep", "25 damage to all, 10 SP"),
        (5, "skill mend on Ash", "+35 HP, 10 SP"),
        (6, "skill douse on 1", "35 damage to Dummy (1000 HP), 10 SP"),
        (2, "skill beast_form", "+20 damage this battle, 10 SP"),
    ],
)
def test_a_blow_or_a_skill_is_described(face, action, description):
    asked = fight(SKILLED | role("werewolf", hp_left=100)).attack(face)
    assert asked.describe(action) == description


def test_a_cheat_items_price_is_twenty():
    asked = fight({"sp": 50, "rare_items": [{"id": "cheat_item", "declared": "jab"}]}).attack(5)
    assert asked.describe("skill jab on 1").endswith("20 SP")


def test_items_and_recovery_are_described():
    ash = {"items": ["health_drink", "healing_elixir"], "hp_left": 9, "friendship": {"Bo": 50}}
    ready = fight(ash, {"friendship": {"Ash": 50}})
    assert ready.describe("use health_drink on Ash") == "+40 HP"
    assert ready.describe("use healing_elixir on Ash") == "full HP"
    assert "50 friendship" in ready.describe("recover with Bo")


def test_what_is_carried_over_is_described():
    ready = fight({}, vs=[foe(hp=25), foe(), foe()], game=ruled(damage_carries_over=True))
    assert ready.attack(6).play("hit 1").describe("hit 2").startswith("35 damage")


def test_a_blow_is_described_with_its_bonuses():
    beast = fight(role("werewolf"), vs=[foe(), foe()]).attack(2).play("skill beast_form")
    assert "50" in beast.attack(3).describe("hit 1")


def test_a_mended_die_is_described_by_its_new_face():
    asked = fight(role("cobalt_knight"), {}, game=ruled(cobalt_knight_mends_ones=True)).attack(2, 1)
    assert "6" in asked.describe("skill system_modification on Bo to 6")


def test_a_refusal_gives_its_reason():
    ready = fight(SKILLED, {}, vs=foe(count=2))
    assert "attack has failed" in ready.attack(3, 1).refusal(Hit(1))
    assert "alike" in ready.attack(3, 2).refusal(Hit(2))
    assert "no monster 9" in ready.attack(3, 2).refusal(Hit(9))
    assert "Where does your blow go?" in ready.attack(3, 2).refusal(Do("run"))
    assert "Ash has none" in ready.refusal(UseItem("money"))


def test_a_turn_is_narrated():
    story = fight({"hp": 30}, {}, vs=OGRE).attack(4, 4).story + " "
    story += fight({"hp": 30}, vs=OGRE).attack(4).story
    assert "Ash and Bo roll alike" in story
    assert "Bo hits Dummy 1 for 40" in story
    assert "Ash loses 60 HP to Dummy, and is a Ghost" in story
