"""The example of typing in a class card."""

from tabletop import infinite_generation as ig
from tests.infinite_generation.adventure.helpers import start


def test_the_example_is_in_the_manual(examples):
    manual = (examples.parent / "infinite-generation.md").read_text("utf-8")
    assert (examples / "cards.toml").read_text("utf-8") in manual


def test_a_typed_card_is_on_offer_and_its_skill_works(examples):
    at = start({"party": [{"name": "Ash", "role": "pk"}]}, ig.game(examples / "cards.toml"))
    card = at.game.parse_action(at.state, "card my_blade")
    assert at.game.describe(at.state, card) == "120/60: Saber Dance, Flame Arc, Repth, Whirl"
    assert "our stand-in" in at.describe("card duelist")
    two_sky_fish = at.play("card my_blade").enter().room(6, 3, 3, 3)
    at = two_sky_fish.play("attack", 4).play("skill flame_arc on 1")
    assert (at.state.battle.packs[0].hp, at.hp, at.sp) == ((90 - 2 * 45, 90), [100], [50])
