import pytest
from attrs import evolve

import tabletop
from tabletop import Memory, NewAction, bitparty, replace
from tabletop.bitparty import procedures
from tabletop.bitparty.state import Foe, Spoils, Stats
from tabletop.frozen import Bag
from tabletop.grids import Square
from tabletop.stats import Gauge
from tests.bitparty.helpers import scene

GAME = bitparty.game()
GLADE = """\
TTTTTTTTTTTT
TB.=......!T
TTTT.TTTTTTT
T..........T
T....S.....T
T..........T
TTTTTTTTTTTT
"""
HOUSE_RULES = {
    "other readings": {
        "options": {
            "one_attack_a_turn": True,
            "doubles": "matches",
            "specials_ignore_defence": True,
            "slash_x": "bonus",
            "carry": "total",
            "shake_once": True,
        }
    },
    "newcomers": {
        "classes": {
            "sniper": {
                "name": "Sniper",
                "atk": 5,
                "defence": 0,
                "mgk": 0,
                "range": 4,
                "basic": "Snipe",
                "special": {"name": "Volley", "hits_all": True},
            }
        },
        "enemies": {"toad": {"name": "Toad", "sign": "t", "stat_dice": 1, "reward_dice": 1}},
    },
    "free and idle": {"b_cost": 0, "food": 0, "spider_bite": 0, "flood_after": 30},
    "rooted": {"moves": 0, "flood_after": 5},
}


def play_out(bot, seed, game=GAME, setup=None):
    return tabletop.Match.begin(game, seed=seed, setup=setup).play_out(bot, limit=5000)


def in_the_glade(role="archer", enemy=None, stats=None, **sheet):
    setup = {"map": GLADE, "party": [{"name": "Ada", "hero": role}]}
    state = tabletop.Match.begin(GAME, seed=0, setup=setup).state
    rolled = stats and Stats(stats[0], stats[1], Gauge(stats[2], stats[2]))
    rabbits = (Foe("rabbid_rabbit", Square.parse(enemy), rolled),) if enemy else ()
    return evolve(state.with_hero(evolve(state.hero, **sheet)), enemies=state.enemies + rabbits)


def careful(state):
    """With no roller, so a bot that rolled would fail."""
    return GAME.bot("careful")(GAME, state, None)


@pytest.mark.parametrize("bot", ["random", "basic"])
def test_simple_bots_finish(bot):
    assert all(play_out(bot, seed).outcome for seed in range(5))


def test_careful_is_the_default_and_mostly_wins():
    outcomes = [play_out(GAME.default_bot, seed).outcome for seed in range(16)]
    assert all(outcomes)
    assert sum(outcome.name == "win" for outcome in outcomes) > 8


@pytest.mark.parametrize("role", GAME.rules.classes)
def test_careful_finishes_alone(role):
    setup = {"party": [{"name": "Ada", "hero": role}]}
    assert all(play_out("careful", seed, setup=setup).outcome for seed in range(3))


def test_careful_wins_on_generated_maps():
    outcomes = [play_out("careful", seed, setup={"map_seed": seed}).outcome for seed in range(6)]
    assert all(outcomes)
    assert sum(outcome.name == "win" for outcome in outcomes) >= 3


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_careful_finishes_under_house_rules(name):
    game = bitparty.game(tabletop.Variant(name, rules=HOUSE_RULES[name]))
    assert all(play_out("careful", seed, game, {"map_seed": seed}).outcome for seed in range(2))


def test_careful_gives_up_attacks_that_a_house_rule_makes_harmless():
    blunted = Memory("blunted", 0)
    variant = tabletop.Variant(
        "truce",
        rules={"flood_after": 12},
        memories=[blunted],
        procedures=[replace(procedures.damage, lambda blow, turn: blunted.get(turn))],
        actions=[NewAction("whistle", lambda state, rules: True, lambda state, turn: state)],
    )
    match = play_out("careful", 0, bitparty.game(variant))
    assert "flood" in str(match.outcome)


def test_careful_finishes_with_random_moves_mixed_in():
    def distracted(game, state, roller):
        bot = "random" if roller.die(5, "a slip") == 1 else "careful"
        return game.bot(bot)(game, state, roller)

    assert all(play_out(distracted, seed).outcome for seed in range(6))


def test_careful_goes_on_alike_after_a_save():
    match = tabletop.Match.begin(GAME, seed=1).play_out("careful", limit=60)
    assert match.outcome is None
    loaded = tabletop.loads(tabletop.dumps(match))
    assert loaded.play_out("careful").state == match.play_out("careful").state


def test_careful_takes_the_class_that_hits_hardest_from_afar():
    assert str(careful(in_the_glade(role=None))) == "become archer"


def test_careful_shoots_from_two_tiles_off_and_steps_back_from_one():
    assert str(careful(in_the_glade(enemy="H5"))) == "attack H5"
    assert careful(in_the_glade(enemy="G5")).to == Square.parse("E5")


def test_careful_pays_for_a_special_to_pierce_defence_or_with_energy_to_spare():
    # At dawn the Archer has ATK 3, and Fireshot deals 5.
    low = Gauge(8, 20)
    assert str(careful(in_the_glade(enemy="H5", stats=(6, 2, 6), energy=low))) == "attack H5"
    assert str(careful(in_the_glade(enemy="H5", stats=(6, 3, 6), energy=low))) == "special H5"
    assert str(careful(in_the_glade(enemy="H5", stats=(6, 2, 6)))) == "special H5"


def plays(position, count):
    """The bot's next actions, which must roll no dice."""
    actions = []
    for _ in range(count):
        actions.append(str(careful(position.state)))
        position = position.play(actions[-1])
    return actions


def test_careful_puts_on_the_glasses_to_strike_with_no_reply():
    position = scene("@.. ..r", has="glasses", foe=(30, 0, 20), wood_needed=0)
    assert plays(position, 2) == ["glasses", "attack C2"]


def test_careful_burns_a_way_if_it_has_fire():
    assert plays(scene("@T.$", "sensei", hp=20), 2) == ["burn B1", "move C1"]
    assert plays(scene("@T.$", "swordsman", hp=20), 1) == ["end"]


def test_careful_keeps_the_tree_that_hides_it():
    assert plays(scene("@Tr", "sensei", hp=20, foe=(0, 0, 1)), 1) == ["burn B1"]
    assert plays(scene("@T.r", "sensei", hp=20, foe=(30, 0, 1)), 1) == ["end"]


def test_careful_cooks_before_it_eats():
    position = scene("@.", has="skillet", hp=5, bag={"food": 1})
    assert plays(position, 2) == ["cook", "eat cooked"]


def test_careful_rests_by_a_fire_of_wood_that_the_bridge_does_not_need():
    assert plays(scene("@.", bag={"wood": 1}, wood_needed=0), 3) == ["campfire", "warm A1", "end"]
    assert plays(scene("@.", bag={"wood": 1}), 1) == ["end"]


def test_careful_waits_for_the_days_bitliths_before_it_risks_a_reply():
    fresh = {"hp": 20, "ep": 20, "wood_needed": 0}
    assert plays(scene("@.. ..r", **fresh), 1) == ["end"]
    assert plays(scene("@.. ..r", ticked={"time": 30}, **fresh), 1)[0] in ("move B2", "move C1")


def test_careful_drains_when_hurt_with_a_class_that_a_variant_adds(examples):
    game = bitparty.game(examples / "necromancer.toml")
    for health, action in ((5, "special C1"), (20, "attack C1")):
        position = scene("@.r", "necromancer", hp=health, ep=6, foe=(1, 0, 20), game=game)
        assert str(game.bot("careful")(game, position.state, None)) == action


def test_careful_leaves_the_sight_of_an_enemy_that_it_cannot_hurt():
    lair = Square.parse("H5")
    refuge = careful(in_the_glade(enemy="H5", stats=(36, 30, 100))).to
    assert lair.distance(refuge) > 1
    assert not lair.is_in_line(refuge)


@pytest.mark.parametrize(("health", "fights"), [(10, True), (3, False)])
def test_careful_trades_blows_only_if_it_will_outlast_the_enemy(health, fights):
    # Two of the Healer's Drains deal 3 each, and the one reply between them deals 6 - 2.
    state = in_the_glade("healer", "G5", (6, 1, 6), health=Gauge(health, 20))
    assert (str(careful(state)) == "special G5") is fights


def test_careful_keeps_the_best_reward_die_for_xp():
    state = evolve(in_the_glade(health=Gauge(4, 20)), spoils=(Spoils((2, 4, 6)),))
    assert str(careful(state)) == "health 4"


def test_careful_eats_only_when_hurt():
    assert str(careful(in_the_glade(bag=Bag({"food": 1}), health=Gauge(3, 20)))) == "eat raw"
    assert str(careful(in_the_glade(bag=Bag({"food": 1}), health=Gauge(20, 20)))) != "eat raw"


def test_careful_borrows_the_hatchet_where_there_are_no_chests():
    setup = {"map": GLADE, "party": [{"name": "Ada", "hero": "archer"}]}
    match = play_out("careful", 0, setup=setup)
    assert "talk K2" in [str(entry.action) for entry in match.history]
    assert match.state.board.wood_needed == 0
