"""`bitparty.duel` and its setups."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil
from pathlib import Path

import pytest

import tabletop
from tabletop import Gauge, bitparty
from tabletop.analysis import odds
from tabletop.bitparty.state import Stats
from tests.bitparty.helpers import CLASSES, DEADLY, FRAIL, NIGHT, hero, ruled, scene, start, stats

DEER = Path(__file__).parent.parent / "cases" / "bitparty-deer.toml"


def duel(*faces, foe=None, options=(), **setup):
    game = ruled(bitparty.duel, **dict(options))
    return start(game, {"enemy_stats": foe and stats(*foe), **setup}, *faces)


def test_the_default_is_a_new_swordsman_beside_a_rabbit_at_noon():
    fight = start(ruled(bitparty.duel), None, 2, 3, 6)
    assert (fight.foe.id, fight.foe_stats, fight.hp, fight.ep) == (
        "rabbid_rabbit",
        (6, 2, 11),
        10,
        10,
    )
    assert (fight.actor, fight.actions) == ("Swordsman", {"attack", "special", "end"})
    assert fight.describe("end").startswith("walk away")
    hit = fight.play("attack")
    assert (hit.dealt, hit.hp, hit.outcome) == (4 - 2, 10 - (6 - 3), None)


def test_the_deer_case():
    wins = 0
    for dice in product(range(1, 7), repeat=4):
        times = max((face for face, count in Counter(dice).items() if count > 1), default=1)
        dealt, taken = 8 - min(dice) * times, max(0, max(dice) * times - 6)
        wins += dealt > 0 and (ceil(sum(dice) * times / dealt) - 1) * taken < 20
    assert float(Fraction(wins, 6**4)) == pytest.approx(0.4645061728, abs=1e-10)
    chances = odds(bitparty.duel.game(), "basic", setup=DEER)
    assert chances.outcomes["win"] == pytest.approx(0.4645061728, abs=1e-10)


def test_a_win_waits_for_the_rewards():
    won = duel(foe=FRAIL).play("attack", 3, 5)
    assert (won.outcome, won.actions) == (None, {"health 3", "health 5", "energy 3", "energy 5"})
    assert "Reward dice 3, 5" in won.prompt
    done = won.then("energy 3", "xp 5")
    assert (done.outcome, done.ep, done.ash.xp, done.actions) == ("win", 13, 5, set())


def test_the_bear_has_no_rewards():
    assert duel(foe=FRAIL, enemy="mutated_bear").play("attack").outcome == "win"


@pytest.mark.parametrize(
    ("action", "outcome", "hp"), [("attack", "loss", 0), ("end", "escaped", 10)]
)
def test_falling_and_walking_away(action, outcome, hp):
    over = duel(foe=DEADLY).play(action)
    assert (over.outcome, over.hp, over.actions) == (outcome, hp, set())


def test_an_enemy_two_tiles_off_cannot_reply():
    shot = duel(foe=DEADLY, hero="archer", distance=2, energy=3).play("special")
    assert (shot.dealt, shot.hp, shot.ep, shot.actions) == (6, 10, 1, {"attack", "end"})


def test_one_attack_a_turn():
    assert duel(foe=(0, 0, 50), options={"one_attack_a_turn": True}).play("attack").actions == {
        "end"
    }


def test_cooking_and_eating():
    fed = duel(foe=DEADLY, food=2, abilities=["skillet"]).then("cook", "eat cooked", "eat raw")
    assert (fed.hp, fed.ep, fed.ash.bag) == (20, 20, {})


def test_a_sheet_with_changes():
    sheet = hero(role="sensei", has="heart", xp=4)
    fight = duel(foe=(9, 0, 50), hero=sheet, level=2, health=33, time="dark").play("attack")
    assert (fight.dealt, fight.ash.health, fight.ash.xp) == (6, Gauge(33 - (10 - 3), 40), 4)


@pytest.mark.parametrize("role", CLASSES)
def test_it_plays_as_a_fight_in_the_whole_game_does(role):
    deer, slash = (2, 2, 3, 6), (3, 4) * (role == "swordsman")
    special = "special" if role == "light_mage" else "special B1"
    whole = scene("@d", role, round=NIGHT, level=2, hp=20).play(special, *deer, *slash)
    alone = duel(*deer, hero=role, enemy="zombie_deer", time="night", level=2, health=20)
    alone = alone.play("special", *slash)
    assert (alone.foe, alone.hp, alone.ep) == (whole.foe, whole.hp, whole.ep)


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        ({"hero": "bard"}, "bard"),
        ({"enemy": "dragon"}, "dragon"),
        ({"time": "teatime"}, "teatime"),
        ({"level": 0}, "level"),
        ({"health": 0}, "health"),
        ({"health": 21}, "health"),
        ({"energy": 21}, "energy"),
        ({"abilities": ["heart", "bolt", "glasses"]}, "abilities"),
        ({"distance": 0}, "distance"),
        ({"distance": 2}, "distance"),
        ({"hero": hero(hp=0)}, "some health"),
        ({"hero": hero(role=None)}, "role"),
        ({"enemy_stats": stats(-1, 0, 5)}, "enemy_stats"),
        ({"enemy_stats": Stats(1, 1, Gauge(0, 5))}, "enemy_stats"),
        ({"enemy_stats": Stats(1, 1, Gauge(6, 5))}, "enemy_stats"),
    ],
)
def test_a_bad_setup_names_its_fault(setup, named):
    with pytest.raises(tabletop.SetupError, match=named):
        start(ruled(bitparty.duel), setup, 1, 2, 3)
