"""At noon the Swordsman has ATK 4 and DEF 3, and the Healer ATK 1, DEF 2 and MGK 4."""

from functools import cache
from pathlib import Path

import pytest

import tabletop
from tabletop import Gauge, Roller, Seeded
from tests.bitparty.helpers import scene, start, stats, tiles

RECIPES = Path(__file__).parents[2] / "docs" / "examples" / "cookbook"


@cache
def under(recipe, name="bitparty"):
    return tabletop.load_game(name, variant=RECIPES / f"{recipe}.py")


def paladin(drawing, **more):
    return scene(drawing, "paladin", game=under("paladin"), **more)


def test_the_paladin_picks_an_ally_and_spends_the_turn():
    position = paladin("&@.%", bo={"hp": 4}, cy={"hp": 17})
    assert position.offers("heal") == {"Bo", "Cy"}
    assert position.describe("heal Cy") == "+5 health"
    after = position.play("heal Cy")
    assert [hero.health.value for hero in after.heroes] == [10, 4, 20]
    assert (after.actor, after.offers("heal")) == ("Bo", set())


def test_the_paladin_heals_neither_the_far_nor_the_whole_nor_the_dead():
    assert not paladin("@&.%", bo={"hp": 20}, cy={"hp": 1}).offers("heal")
    assert not paladin("@&", bo={"hp": 0, "lost_after": 5}).offers("heal")


@pytest.mark.parametrize(("health", "heals"), [(9, True), (10, False)])
def test_careful_heals_an_ally_under_half_health(health, heals):
    game, state = under("paladin"), paladin("@& ..", bo={"hp": health}).state
    assert (str(game.bot("careful")(game, state, Roller(Seeded(0)))) == "heal Bo") is heals


def test_boots_are_won_on_a_seven_and_carry_two_tiles_further_at_once():
    position = scene("@......... $TTTTTTTTT", game=under("boots"), unspent=1)
    assert position.offers("move") == tiles("A2 B1 C1 D1 E1 F1 G1")
    shod = position.play("open A2", 2, 7).play("pick boots")
    assert shod.offers("move") == tiles("A2 B1 C1 D1 E1 F1 G1 H1 I1")
    assert shod.play("move H1").prompt.startswith("Your turn, with 1 step left.")


def test_a_chest_holds_the_boots_while_nobody_does():
    assert scene("$@&", game=under("boots")).play("open A1", 4).ash.abilities == ("boots",)
    taken = scene("$@&", game=under("boots"), bo={"has": "boots"}).play("open A1", 4)
    assert (taken.ash.abilities, taken.ash.xp) == ((), 3)
    laden = scene("$@", game=under("boots"), has="heart bolt").play("open A1", 4)
    assert laden.offers("drop") == {"boots", "bolt", "heart"}


def test_boots_can_be_tuned():
    game = tabletop.bitparty.game(under("boots").variants[0].tuned(steps=1))
    assert max(scene("@.........", game=game, has="boots").offers("move")) == "H1"


def test_thorns_answer_a_reply_that_wounds_and_no_other():
    # The attack deals 4 - 1, and then a reply of 5 - 3 is answered with 2.
    assert scene("@r", foe=(5, 1, 9), game=under("thorns")).play("attack B1").dealt == 5
    assert scene("@r", foe=(3, 1, 9), game=under("thorns")).play("attack B1").dealt == 3


def test_a_kill_by_thorns_at_the_end_of_the_round_goes_to_the_hero_who_was_hit():
    position = scene("@TT&r", foe=(5, 1, 2), game=under("thorns")).end_round(2, 6)
    assert (position.enemies, position.actor, position.bo.boxes) == ((), "Bo", 1)
    paid = position.then("health 2", "xp 6")
    assert (paid.bo.health.value, paid.bo.xp, paid.ash.xp, paid.actor) == (10, 6, 0, "Ash")


def test_stone_costs_an_enemy_its_reply_and_its_next_attack():
    # Drain deals 4 - 2 and restores 1. The third attack deals 6 - 2.
    struck = scene("@r", "healer", foe=(6, 2, 20), game=under("petrify")).play("special B1")
    assert (struck.hp, struck.dealt) == (11, 2)
    assert "health 18/20, stone 1)" in str(struck.game.view(struck.state))
    assert struck.end_round().hp == 11
    assert struck.end_round().end_round().hp == 7


def test_stone_carries_into_the_duel():
    setup = {"hero": "healer", "enemy_stats": stats(6, 2, 20)}
    position = start(under("petrify", "bitparty.duel"), setup)
    assert position.then("special", "attack").hero.health == Gauge(11, 20)
    assert position.then("special", "attack", "attack").hp == 7
