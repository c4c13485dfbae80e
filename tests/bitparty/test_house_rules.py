"""The numbers, one-off effects and procedures that the book leaves unused.

At noon the Swordsman has ATK 4 and DEF 3, and the Archer ATK 4, DEF 1 and range 2.
"""

import pytest
from attrs import evolve

import tabletop
from tabletop import Gauge, Variant, bitparty, replace, wrap
from tabletop.bitparty import Trigger, duel, hurt_enemy, procedures, sheet
from tabletop.bitparty.state import Foe
from tabletop.testing import check_game
from tests.bitparty.helpers import DEADLY, FRAIL, NIGHT, at, ruled, scene, start, stats, tiles

IT = {"one_off": "it"}
ROAD = "@" + "." * 12


def with_rules(effect=None, game=bitparty, **rules):
    return game.game(Variant("x", rules=rules, effects={"it": effect} if effect else {}))


def with_code(*overrides, game=bitparty):
    return game.game(Variant("x", procedures=overrides))


def with_progress(state, **changes):
    return evolve(state, progress=evolve(state.progress, **changes))


def test_moves_add_up_from_the_class_the_abilities_the_time_and_the_turn():
    game = with_rules(
        classes={"swordsman": {"extra_moves": 1}},
        abilities={"heart": {"extra_moves": 2}},
        times={"night": {"extra_moves": -4}},
    )
    assert len(scene(ROAD, game=game, has="heart").offers("move")) == 9
    night = scene(ROAD, game=game, has="heart", round=NIGHT)
    assert len(night.offers("move")) == 5
    assert len(night.but(progress=evolve(night.progress, extra_moves=-2)).offers("move")) == 3
    assert not night.but(progress=evolve(night.progress, extra_moves=-9)).offers("move")


def test_a_die_can_set_the_moves_as_a_turn_begins():
    def roll(state, turn):
        return with_progress(state, extra_moves=turn.d6("moves") - 6)

    position = scene(ROAD, game=with_code(replace(procedures.start_of_turn, roll)))
    assert position.play("end", 2).offers("move") == tiles("B1 C1")


def test_diagonal_steps_and_swimming():
    assert not scene("@T T.").offers("move")
    assert scene("@T T.", game=ruled(diagonal_moves=True)).offers("move") == {"B2"}
    swimmer = scene("@~.", game=ruled(swimming=True))
    assert (swimmer.offers("move"), swimmer.offers("try")) == (tiles("B1 C1"), set())


def test_extra_range_lengthens_a_diagonal_only_for_a_class_that_has_one():
    game, drawing = with_rules(abilities={"heart": {"extra_range": 1}}), "@.rr .r.. ..r."
    assert scene(drawing, game=game, has="heart").offers("attack") == {"C1"}
    assert scene(drawing, "archer", game=game, has="heart").offers("attack") == tiles("C1 D1 B2 C3")


def test_an_abilitys_bonus_comes_after_the_multipliers():
    game = with_rules(abilities={"heart": {"atk": 1}})
    position = scene("@r", foe=(0, 0, 99), game=game, has="heart stat_graph", level=2)
    assert position.play("attack B1").dealt == 4 * 2 * 2 + 1


def test_a_special_and_a_tool_can_have_their_own_costs():
    game = with_rules(
        classes={"sensei": {"special": {"cost": 5}}}, abilities={"hatchet": {"cost": 1}}
    )
    position = scene("T@r", "sensei", foe=(0, 0, 99), game=game, has="hatchet", ep=6)
    after = position.play("special C1")
    assert (after.ep, after.offers("special"), after.describe("cut A1")[:8]) == (
        1,
        set(),
        "1 energy",
    )
    assert after.play("cut A1").ep == 0


def test_maximums_follow_the_class_and_the_level_and_outlast_a_change_of_abilities():
    game = with_rules(classes={"sensei": {"max_health": 30}}, health_a_level=5, energy_a_level=1)
    position = scene("@$", None, game=game, xp=7).play("become sensei")
    assert position.ash.health == Gauge(10, 30)
    hero = position.play("open B1", 4).ash
    assert (hero.health, hero.energy) == (Gauge(10, 35), Gauge(10, 21))
    assert sheet.with_abilities(hero, ["skillet"], game.rules).health.maximum == 35


def test_an_enemy_can_have_its_own_moves_and_even_the_bear_can_walk():
    game = with_rules(enemies={"rabbid_rabbit": {"moves": 1}, "mutated_bear": {"moves": 2}})
    after = scene("r....@....B", game=game, wood_needed=0).play("end")
    assert after.foe_places == ["B1", "I1"]


def test_an_enemy_with_range_stops_short_and_replies_from_afar():
    game = with_rules(enemies={"rabbid_rabbit": {"range": 2}})
    after = scene("@...r", "archer", foe=(3, 0, 99), game=game).play("end")
    assert (after.foe_places, after.hp) == (["C1"], 8)
    assert after.play("attack C1").hp == 6


def test_sight_can_be_limited():
    assert scene("r..@...r", game=with_rules(enemy_sight=3), foe=FRAIL).play("end").foe_places == [
        "C1",
        "H1",
    ]


def test_death_and_revival_have_their_numbers():
    game = with_rules(revival_nights=2, revived_energy=3, options={"dead_keep_abilities": True})
    position = scene("&@r", foe=DEADLY, game=game, has="heart", bo={"bitliths": 1})
    dead = position.play("attack C1")
    assert (dead.ash.lost_after, dead.ash.abilities) == (10, ("heart",))
    assert dead.play("revive Ash").ep == 3


def test_a_full_row_pays_what_its_tracker_says():
    game = with_rules(trackers={"chests": {"bitliths": 0}, "kills": {"bitliths": 3}})
    position = scene("$@r", foe=FRAIL, game=game, ticked={"chests": 3, "kills": 4})
    assert position.play("open A1", 6).ash.bitliths == 0
    assert position.play("attack C1", 1, 1, 1).ash.bitliths == 3


@pytest.fixture
def heard():
    """A one-off effect that gives the hero 1 energy, and keeps its triggers."""

    def effect(state, trigger, turn):
        effect.triggers.append(trigger)
        return state.with_hero(state.hero.heal(energy=1))

    effect.triggers = []
    return effect


@pytest.mark.parametrize(
    ("rules", "play", "id", "place", "damage", "energy"),
    [
        ({"classes": {"sensei": {"special": IT}}}, ["special C1"], "sensei", "C1", 4, 9),
        ({"enemies": {"rabbid_rabbit": IT}}, ["attack C1"], "rabbid_rabbit", "C1", 3, 11),
        ({"abilities": {"heart": IT}}, ["use heart"], "heart", "B1", 0, 9),
        ({"chest": {"6": IT}}, ["open A1", 6], "chest", "A1", 0, 11),
        ({"speakers": {"boy": IT}}, ["talk B2"], "boy", "B2", 0, 11),
    ],
)
def test_each_kind_of_content_runs_its_one_off(heard, rules, play, id, place, damage, energy):
    # Fire Punch deals 3 + 2 - 1, and the reply 5 - 2.
    game = with_rules(heard, **rules)
    after = scene("$@r .4.", "sensei", foe=(5, 1, 99), game=game, has="heart").play(*play)
    assert heard.triggers == [Trigger(id=id, hero="Ash", place=at(place), damage=damage)]
    assert after.ep == energy


def test_an_ability_is_used_only_by_its_holder_and_for_its_price(heard):
    game = with_rules(heard, abilities={"heart": {"one_off": "it", "cost": 4}})
    assert scene("@.", game=game, has="heart", ep=4).describe("use heart").startswith("4 energy")
    assert not scene("@.", game=game, has="heart", ep=3).offers("use")
    assert not scene("@.", game=game).offers("use")


def test_an_unknown_one_off_is_refused():
    with pytest.raises(tabletop.VariantError, match=r"speakers\.boy\.one_off"):
        with_rules(speakers={"boy": IT})


def test_a_one_offs_kills_and_deaths_count():
    def blast(state, trigger, turn):
        return hurt_enemy(state.with_hero(state.named("Bo").hurt(99)), at("D1"), 1, turn)

    game = with_rules(blast, chest={"6": IT})
    after = scene("$@&r", foe=FRAIL, game=game).play("open A1", 6, 3, 5)
    assert (after.enemies, after.ash.boxes, after.bo.lost_after) == ((), 2, 5)
    assert after.offers("health") == {"3", "5"}


def test_a_one_off_can_raise_the_dead():
    def raise_bo(state, trigger, turn):
        return state.with_hero(state.named("Bo").heal(health=1))

    game = with_rules(raise_bo, speakers={"boy": IT})
    after = scene("4@&", game=game, bo={"hp": 0, "lost_after": 5}).play("talk A1")
    assert (after.bo.lost_after, after.play("end").actor) == (None, "Bo")


def test_a_third_ability_from_a_special_must_be_shed():
    def steal(fight, trigger, turn):
        held = (*fight.hero.abilities, "skillet")
        return fight.with_hero(sheet.with_abilities(fight.hero, held, turn.rules))

    game = with_rules(steal, classes={"sensei": {"special": IT}})
    after = scene("@r", "sensei", foe=(0, 0, 99), game=game, has="heart bolt").play("special B1")
    assert after.offers("drop") == {"heart", "bolt", "skillet"}


def test_a_special_can_heal_allies_and_push_an_enemy_onto_a_free_tile():
    def shove(fight, trigger, turn):
        fight = fight.with_hero(fight.allies[0].heal(health=2))
        return fight.with_enemy(evolve(fight.enemy, place=trigger.place.neighbours()[1]))

    game = with_rules(shove, classes={"sensei": {"special": IT}})
    after = scene("&@r.", "sensei", foe=(5, 0, 99), game=game).play("special C1")
    assert (after.foe_places, after.hp, after.bo.health.value) == (["D1"], 10, 12)
    after = scene("&@rT", "sensei", foe=(5, 0, 99), game=game).play("special C1")
    assert (after.foe_places, after.hp) == (["C1"], 7)


def sting(fight, trigger, turn):
    return fight.with_enemy(fight.enemy.hurt(99))


def test_an_enemy_that_dies_of_its_own_attack_is_its_victims_kill():
    rules = {"enemies": {"rabbid_rabbit": IT}}
    after = scene("@T&r", foe=(5, 0, 9), game=with_rules(sting, **rules)).end_round(3, 5)
    assert (after.enemies, after.actor, after.bo.boxes) == ((), "Bo", 1)
    fight = start(with_rules(sting, duel, **rules), {"enemy_stats": stats(5, 0, 9)})
    assert fight.play("attack", 3, 5).then("health 3", "xp 5").outcome == "win"


def test_poison_can_kill_as_a_turn_begins():
    def poison(state, turn):
        return hurt_enemy(state, at("C1"), state.enemies[0].marks.count("poison"), turn)

    position = scene("@Tr", game=with_code(replace(procedures.start_of_turn, poison)))
    poisoned = Foe("rabbid_rabbit", at("C1"), stats(0, 0, 2)).mark("poison", 2)
    assert position.but(enemies=(poisoned,)).play("end", 3, 5).ash.boxes == 1


def test_a_turn_can_be_skipped_as_it_begins():
    def sleep(state, turn):
        return with_progress(state, over=state.hero.name == "Bo")

    game = with_code(replace(procedures.start_of_turn, sleep))
    assert scene("@&%", game=game).play("end").actor == "Cy"


def test_the_end_of_a_turn_knows_what_was_done_with_it():
    def rest(state, turn):
        return state.with_hero(state.hero.heal(energy=6 - state.progress.steps))

    game = with_code(replace(procedures.end_of_turn, rest))
    assert scene(ROAD, game=game).then("move E1", "end").ep == 12


def test_a_last_breath_can_save_a_hero_in_both_games():
    saved = replace(procedures.last_breath, lambda hero, turn: hero.heal(health=1))
    after = scene("@r", foe=DEADLY, game=with_code(saved), has="heart").play("attack B1")
    assert (after.hp, after.ash.abilities, after.play("end").outcome) == (1, ("heart",), None)
    fight = start(with_code(saved, game=duel), {"enemy_stats": stats(*DEADLY)})
    assert fight.play("attack").hp == 1


def test_without_replies_enemies_still_attack_at_the_end_of_the_round():
    game = with_code(replace(procedures.reply, lambda fight, turn: fight))
    after = scene("@r", foe=(5, 0, 99), game=game).play("attack B1")
    assert (after.hp, after.play("end").hp) == (10, 8)


def test_an_enemy_pursues_only_the_heroes_that_it_is_told_of():
    def unseen(original, state, enemy, heroes, turn):
        return original(state, enemy, [hero for hero in heroes if hero.name != "Ash"], turn)

    game = with_code(wrap(procedures.enemy_turn, unseen))
    assert scene("@.r......&", game=game).end_round().foe_places == ["G1"]
    assert scene("@.r", game=game).end_round().foe_places == ["C1"]


def test_the_first_player_can_be_named():
    game = with_code(replace(procedures.first_player, lambda names, turn: names[-1]))
    assert start(game, None).order.seats == ("Cy", "Ash", "Bo")


def test_tiles_can_be_read_and_a_newcomer_placed():
    position = scene("@rT .&~").on_board(cleared=frozenset([at("C1")]))
    state, rules = position.state, position.game.rules
    places = [at(name) for name in ("A1", "B1", "C1", "A2", "B2", "C2", "D1")]
    assert [state.board.sign_at(place) for place in places] == [*".....~", None]
    assert [str(place) for place in places if bitparty.is_free(state, place, rules)] == ["C1", "A2"]
    crowded = state.with_enemy(Foe("zombie_deer", at("A2")))
    in_range = bitparty.enemies_in_range(crowded, rules)
    assert [enemy.id for enemy in in_range] == ["rabbid_rabbit", "zombie_deer"]


def test_the_invariants_and_the_bots_follow_the_new_numbers():
    game = with_rules(
        options={"diagonal_moves": True, "swimming": True, "dead_keep_abilities": True},
        classes={"archer": {"extra_moves": 3, "max_health": 25, "special": {"cost": 1}}},
        enemies={"rabbid_rabbit": {"moves": 6, "range": 2}, "mutated_bear": {"moves": 1}},
        abilities={"heart": {"extra_range": 2, "extra_moves": -2}},
        health_a_level=2,
        flood_after=15,
    )
    assert check_game(game, decisions=300).decisions >= 300


VERBS = (
    "become move attack special shake burn cut open touch talk read try deliver campfire warm eat "
    "cook glasses revive health energy xp pick give drop"
)


@pytest.mark.parametrize("verb", VERBS.split())
def test_the_bots_finish_whichever_verb_is_forbidden(verb):
    game = bitparty.game(Variant("ban", rules={"flood_after": 6}, forbid=[verb]))
    for bot in ("basic", "careful"):
        assert tabletop.Match.begin(game, seed=1).play_out(bot, limit=1000).outcome
