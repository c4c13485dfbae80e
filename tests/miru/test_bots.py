import attrs
import pytest
from attrs import evolve

import tabletop
from tabletop import analysis, miru
from tabletop.engine.bots import bot_roller
from tabletop.frozen import Bag, FrozenMap
from tabletop.grids import Hex
from tabletop.miru import state as s
from tabletop.miru.actions import Attack, Escape
from tabletop.miru.rules import Options
from tabletop.stats import Gauge
from tests.miru.helpers import morning

GAME = miru.game()
FIGHT = miru.fight.game()
HERE = Hex(5, 6)
VILLAGE = s.Map(
    terrain=FrozenMap({HERE: "forest"}),
    icons=FrozenMap({HERE: s.Icon("village")}),
    villages=(HERE,),
)
HOUSE_RULES = {
    "every option": {"options": dict.fromkeys(attrs.fields_dict(Options), True)},
    "bare shops": {
        "shop": {"remove": list(GAME.rules.shop)},
        "lessons": {"remove": list(GAME.rules.lessons)},
        "treasure_maps": {"remove": list(GAME.rules.treasure_maps)},
    },
    "free goods": {
        "items": {"axe": {"name": "Axe", "weapon": "melee", "atk": 7}},
        "shop": {"axe": {"buy": 0, "sell": 1}, "fruit": {"buy": 0}},
    },
    "small map": {"grid": {"columns": 3, "rows": 3}},
}


def hero(hp=20, bits=0, skills=(), **items):
    return s.Hero("Ada", Gauge(hp, 20), Gauge(20, 20), bits, Bag(items), FrozenMap(skills))


def against(enemy, hero, hp=None):
    foe = s.Foe.of(enemy, GAME.rules.enemies[enemy])
    return s.Fight(hero, evolve(foe, hp=Gauge(hp or foe.hp.value, foe.hp.maximum)))


def position(phase, hero, **rest):
    return s.State(hero, HERE, HERE, phase, **{"day": 1, **rest})


def careful(state):
    """With no roller, so a bot that rolled would fail."""
    game = FIGHT if isinstance(state, s.Fight) else GAME
    return str(game.bot("careful")(game, state, None))


def play_out(bot, seed, game=GAME):
    return tabletop.Match.begin(game, seed=seed).play_out(bot, limit=3000)


@pytest.mark.parametrize("bot", ["random", "basic"])
def test_simple_bots_finish(bot):
    assert all(play_out(bot, seed).outcome for seed in range(30))


def test_careful_finishes_and_often_wins():
    outcomes = [play_out("careful", seed).outcome for seed in range(24)]
    assert all(outcomes)
    assert sum(outcome.name == "win" for outcome in outcomes) >= 6


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_careful_finishes_under_house_rules(name):
    game = miru.game(tabletop.Variant(name, rules=HOUSE_RULES[name]))
    assert all(play_out("careful", seed, game).outcome for seed in range(4))


def test_careful_finishes_with_random_moves_mixed_in():
    def distracted(game, state, roller):
        return game.bot("random" if roller.die(10, "a slip") == 1 else "careful")(
            game, state, roller
        )

    assert all(play_out(distracted, seed).outcome for seed in range(10))


def test_careful_goes_on_alike_after_a_save():
    match = tabletop.Match.begin(GAME, seed=1).play_out("careful", limit=80)
    assert match.outcome is None
    loaded = tabletop.loads(tabletop.dumps(match))
    assert loaded.play_out("careful").state == match.play_out("careful").state


@pytest.mark.parametrize(
    ("fight", "move"),
    [
        (against("buster_t7", hero()), "escape"),
        (against("wild_dogs", hero(hp=1, hunting_knife=1, solar_taser=1)), "attack solar_taser"),
        (against("wild_dogs", hero(hunting_knife=1, laser_sword=1)), "attack laser_sword"),
        (against("god", hero(skills={"ts5": 0})), "use ts5"),
        (against("god", hero(skills={"ts3": 6}, laser_sword=1), hp=10), "use ts3 laser_sword"),
    ],
)
def test_careful_in_a_fight(fight, move):
    assert careful(fight) == move
    assert careful(position(s.Fighting(fight.enemy), fight.hero)) == move


def test_careful_runs_from_long_odds_only_if_there_is_a_game_to_go_on_with():
    fight = against("mountain_lion", hero(hp=7, hunting_knife=1))
    assert careful(fight) == "attack hunting_knife"
    assert careful(position(s.Fighting(fight.enemy), fight.hero)) == "escape"


BOW = {"strong_bow": 1, "arrow": 10, "solar_taser": 1, "military_helmet": 1, "minor_shield": 1}
SWORD = {"laser_sword": 1, "solar_taser": 1, "military_helmet": 1}


def test_careful_wins_the_default_fight_nearly_as_often_as_best_play():
    best = analysis.odds(FIGHT, "best").outcomes["win"]
    assert analysis.odds(FIGHT, "careful").outcomes["win"] > best - 0.02


@pytest.mark.parametrize(
    ("items", "skills", "skill"),
    [(BOW, {}, "ts6"), (BOW, {}, "ts7"), (SWORD, {"ts3": 6}, "ts4"), (SWORD, {}, "ts2")],
)
def test_careful_gains_by_each_skill(items, skills, skill):
    def wins(skills):
        setup = {"enemy": "god", "enemy_hp": 20, "hp": 20, "items": items, "skills": skills}
        return analysis.odds(FIGHT, "careful", setup=setup).outcomes.get("win", 0)

    assert wins({**skills, skill: 6}) > wins(skills) + 0.01


def test_careful_fights_on_in_a_fight_too_long_to_look_through():
    giant = against("buster_t7", hero(laser_sword=1, hunting_knife=1), hp=5000)
    assert careful(giant) == "attack laser_sword"


@pytest.mark.parametrize(("hp", "move"), [(20, "use ts4"), (4, "attack laser_sword")])
def test_careful_practises_the_emp_when_it_is_safe(hp, move):
    fight = against("seeker_k9", hero(hp, skills={"ts4": 0}, laser_sword=1, solar_taser=1), hp=8)
    assert careful(position(s.Fighting(fight.enemy), fight.hero)) == move


def test_careful_trains_only_when_it_is_safe():
    def move(hp):
        fight = against("wild_dogs", hero(hp, skills={"ts1": 0}, solar_taser=1))
        return careful(position(s.Fighting(fight.enemy), fight.hero))

    assert move(hp=20).startswith("use ts1")
    assert move(hp=3) == "attack solar_taser"


def test_careful_buys_a_weapon_and_then_food():
    assert careful(position(s.Shopping(), hero(bits=4), map=VILLAGE)) == "buy hunting_knife"
    armed = hero(bits=4, hunting_knife=1)
    assert careful(position(s.Shopping(), armed, map=VILLAGE)) == "buy fruit"


@pytest.mark.parametrize(("hp", "bed"), [(4, "hotel"), (20, "camp")])
def test_careful_pays_for_a_bed_only_when_hurt(hp, bed):
    assert careful(position(s.Bedtime(), hero(hp, bits=9), map=VILLAGE)) == bed


@pytest.mark.parametrize(("hp", "supper"), [(20, "starve"), (2, "eat wine")])
def test_careful_keeps_the_wine_unless_its_life_is_at_stake(hp, supper):
    assert careful(position(s.Eating(), hero(hp, wine=3))) == supper


def test_careful_hides_until_it_can_beat_the_god():
    story = s.Story(god=s.God(HERE), tower_off=True, supply_off=True)
    ready = hero(skills={"ts3": 6}, laser_sword=1, minor_shield=1, military_helmet=1)
    assert careful(position(s.Meeting(), hero(hunting_knife=1), story=story)) == "hide"
    assert careful(position(s.Meeting(), ready, story=story)) == "fight"


def test_careful_heads_for_the_tower():
    tower = s.Map(icons=FrozenMap({Hex(8, 6): s.Icon("site", "radio_tower")}))
    story = s.Story(played=frozenset({"sleepers", "warehouse", "god_itself"}))
    state = position(s.Morning(), hero(fruit=9), day=40, map=tower, story=story)
    assert careful(state) == "move e"


def test_careful_erases_wrong_digits_and_solves_the_keypad():
    # The top row's printed 4 makes every one of these wrong.
    state = position(s.Keypad("".join(GAME.rules.tower.grid), "444"), hero(fruit=1))
    moves = []
    while isinstance(state.phase, s.Keypad) and len(moves) < 50:
        moves.append(careful(state))
        state, _, _ = GAME.step(state, GAME.parse_action(state, moves[-1]), tabletop.Seeded(0))
    assert moves.count("erase") == 3
    assert state.story.tower_off


def test_basic_uses_plain_attacks_and_gives_up_when_they_do_nothing():
    def move(enemy):
        fight = against(enemy, hero(skills={"ts3": 6}, hunting_knife=1))
        return FIGHT.bot("basic")(FIGHT, fight, bot_roller(0, 0))

    assert move("buster_t7") == Attack("hunting_knife")
    assert move("god") == Escape()


@pytest.mark.parametrize("bot", ["basic", "careful"])
@pytest.mark.parametrize("verb", ["attack", "escape", "use", "eat", "pass", "move e"])
def test_a_bot_plays_to_the_end_with_a_verb_forbidden(bot, verb):
    game = miru.game(tabletop.Variant("x", forbid=[verb]))
    assert tabletop.Match.begin(game, seed=2).play_out(bot, limit=1500).outcome


def test_basic_solves_the_keypad_if_it_may_not_give_up():
    game = miru.game(tabletop.Variant("x", forbid=["time out"]))
    panel = morning().but(phase=s.Keypad("".join(game.rules.tower.grid)))
    match = tabletop.Match.begin(game).amend(state=panel.state)
    assert match.play_out("basic", limit=28).state.story.tower_off
