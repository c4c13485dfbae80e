"""The cost, chance and risk beside each action. Chances are checked by playing every roll."""

from itertools import product

import pytest

from tabletop import Scripted
from tests.bitparty.helpers import NIGHT, ruled, scene


@pytest.mark.parametrize(
    ("drawing", "role", "action", "hint"),
    [
        ("@r", "archer", "attack B1", "Rabbid Rabbit: 3 damage, 3 to kill, reply 4"),
        ("@.r", "archer", "special C1", "Rabbid Rabbit: 2 energy, 5 damage, 2 to kill, no risk"),
        ("@r", "swordsman", "special B1", "Rabbid Rabbit: 2 energy, 3 damage ×1-6, reply up to 2"),
        ("r@r", "light_mage", "special", "2 enemies: 2 energy, reply 8"),
        ("@r", "healer", "attack B1", "Rabbid Rabbit: 0 damage, reply 3"),
        ("@", None, "become healer", "ATK 1 DEF 2 MGK 4 range 1; special MGK, heals half"),
        ("@3", "archer", "talk B1", "Hat Man"),
        ("@T", "archer", "burn B1", "free; clears the tile"),
        ("@T", "archer", "cut B1", "2 energy; clears the tile, 1 wood"),
        ("@T", "archer", "shake B1", "50% food, 50% 1 damage"),
        ("@....r", "archer", "end", "Rabbid Rabbit can strike you for 4"),
        ("@.....r", "archer", "end", ""),
        ("@.~.r", "archer", "end", ""),
        ("@.......r", "archer", "move G1", "last step, and Rabbid Rabbit can strike"),
        ("@.......r", "archer", "move F1", ""),
        ("@......Tr", "archer", "move G1", ""),
    ],
)
def test_a_hint(drawing, role, action, hint):
    assert scene(drawing, role, foe=(5, 1, 9), has="hatchet").describe(action) == hint


def test_the_promised_damage_follows_the_options():
    def special(role, **options):
        return scene("@r", role, foe=(5, 1, 9), game=ruled(**options)).describe("special B1")

    assert "6 damage" in special("archer", specials_ignore_defence=True)
    assert "5 damage" in special("archer", slash_x="damage")
    assert "damage" not in special("swordsman", slash_x="damage")
    assert "damage" not in special("swordsman", slash_x="bonus")
    assert "damage" not in scene("@r").describe("attack B1")


def share(position, text, dice, happened):
    """Of all the rolls of that many dice, as a percentage. Any later die shows 1."""
    game, state = position.game, position.state
    action, rolls = game.parse_action(state, text), list(product(range(1, 7), repeat=dice))
    ends = [game.step(state, action, Scripted([*roll, *[1] * 9]))[0] for roll in rolls]
    return f"{sum(bool(happened(end.heroes[0])) for end in ends) / len(rolls):.0%}"


@pytest.mark.parametrize(
    ("position", "action", "dice"),
    [
        (scene("@r"), "attack B1", 3),
        (scene("@r", "healer", hp=4, round=NIGHT), "special B1", 3),
        (scene("@r", foe=(20, 1, 10)), "special B1", 2),
        (
            scene("@r", foe=(20, 1, 7), game=ruled(slash_x="bonus", slash_rounds_up=True)),
            "special B1",
            2,
        ),
        (scene("@..r", "archer", hp=5), "end", 3),
    ],
)
def test_the_chance_of_death_is_true(position, action, dice):
    deaths = share(position, action, dice, lambda hero: not hero.alive)
    assert f" {deaths} " in position.describe(action)


def test_a_rabbits_first_reply_kills_a_new_swordsman_one_time_in_four():
    assert "reply 25% fatal" in scene("@r").describe("attack B1")


def test_the_chances_of_a_chest_are_true():
    chest = scene("@$", hp=2, ticked={"chests": 12})
    wood = share(chest, "open B1", 3, lambda hero: "wood" in hero.bag)
    trap = share(chest, "open B1", 3, lambda hero: not hero.alive)
    assert chest.describe("open B1") == f"{wood} wood, {trap} a trap, {trap} fatal; no box left"
    assert "<1% fatal" in scene("@$", hp=3).describe("open B1")  # 1, 5, 5: one in 216
