import pytest
from attrs import evolve

import tabletop
from tabletop import NewAction
from tabletop import infinite_generation as ig
from tabletop.frozen import FrozenMap
from tabletop.infinite_generation.state import Errand, Inquiry, Task

GAME, BATTLE = ig.game(), ig.battle.game()
HOUSE_RULES = {
    "other readings": {
        "options": {
            "skills_fail_too": True,
            "damage_carries_over": True,
            "one_victim": True,
            "cobalt_knight_mends_ones": True,
            "guild_pays_in": "both",
            "data_bug_in_last_room": False,
        }
    },
    "newcomers": {
        "skills": {
            "pep": {"name": "Pep", "target": "party", "effects": [{"kind": "boost", "amount": 5}]}
        },
        "cards": {
            "bard": {
                "name": "Bard",
                "of_class": "long_arm",
                "hp": 300,
                "sp": 90,
                "skills": {3: "pep"},
            }
        },
        "monsters": {
            "disco_knives": {"attack": 0},
            "sky_fish": {"specials": ["seal", "union", "suvi_lei", "call_a_friend"]},
        },
        "items": {"money": {"nudge": 2}},
    },
    "all for free": {
        "skill_cost": 0,
        "recovery_cost": 1,
        "relationship_limit": 1,
        "relationships": {id: {"cost": 0} for id in GAME.rules.relationships},
    },
}


def pc(name, **sheet):
    return {"name": name, "hp": 100, "sp": 30, "role": "werewolf"} | sheet


def newcomers(size):
    return [{"name": name} for name in "ABCDE"[:size]]


def play_out(bot, seed, game=GAME, **setup):
    return tabletop.Match.begin(game, seed=seed, setup=setup).play_out(bot, limit=5000)


def careful(state, game=GAME):
    """With no roller, so a bot that rolled would fail."""
    return str(game.bot("careful")(game, state, None))


def facing(monster, *party):
    return tabletop.Match.begin(BATTLE, seed=0, setup={"party": party, "monsters": [monster]})


def asked(task, *party, dice=(), **adventure):
    state = tabletop.Match.begin(GAME, seed=0, setup={"party": party}).state
    return evolve(
        state, agenda=task, dice=FrozenMap(dice), adventure=evolve(state.adventure, **adventure)
    )


def in_the_dungeon(cleared, *party, **adventure):
    return asked((Task("room"),), *party, server="delta", rooms=10, cleared=cleared, **adventure)


@pytest.mark.parametrize("bot", ["random", "basic"])
def test_simple_bots_finish(bot):
    assert all(play_out(bot, seed).outcome for seed in range(5))


def test_careful_is_the_default_and_clears_delta_nine_times_in_ten():
    matches = [play_out(GAME.default_bot, seed) for seed in range(40)]
    assert sum(match.outcome.name == "win" for match in matches) >= 36
    assert {match.state.adventure.server for match in matches} - {None} == {"delta"}


@pytest.mark.parametrize("server", GAME.rules.servers)
@pytest.mark.parametrize("size", [1, 3, 5])
def test_careful_picks_cards_and_finishes(server, size):
    setup = {"party": newcomers(size), "server": server}
    assert all(play_out("careful", seed, **setup).outcome for seed in range(2))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_careful_finishes_under_house_rules(name):
    whistle = NewAction("whistle", lambda state, rules: True, lambda state, turn: state)
    game = ig.game(tabletop.Variant(name, rules=HOUSE_RULES[name], actions=[whistle]))
    assert all(play_out("careful", seed, game, party=newcomers(3)).outcome for seed in range(4))


def test_careful_finishes_with_random_moves_mixed_in():
    def distracted(game, state, roller):
        bot = "random" if roller.die(4, "a slip") == 1 else "careful"
        return game.bot(bot)(game, state, roller)

    setup = {"party": newcomers(4), "administrator": "Sys"}
    assert all(play_out(distracted, seed, **setup).outcome for seed in range(15))


def test_careful_goes_on_alike_after_a_save():
    match = tabletop.Match.begin(GAME, seed=1).play_out("careful", limit=10)
    assert match.outcome is None
    loaded = tabletop.loads(tabletop.dumps(match))
    assert loaded.play_out("careful").state == match.play_out("careful").state


def test_careful_passes_as_the_administrator():
    match = play_out("careful", 0, administrator="Sys")
    pasts = [past for past in match.replay() if not past.outcome]
    assert {careful(past.state) for past in pasts if GAME.actor(past.state) == "Sys"} == {"pass"}


@pytest.mark.parametrize(
    ("role", "sp", "plan"),
    [("bracelet_wielder", 10, "attack"), ("bracelet_wielder", 0, "run"), ("werewolf", 10, "run")],
)
def test_careful_fights_a_data_bug_only_if_it_can_drain(role, sp, plan):
    match = facing({"monster": "death_head", "data_bug": True}, pc("A", role=role, sp=sp))
    assert careful(match.state, BATTLE) == plan


@pytest.mark.parametrize(("hp", "plan"), [(60, "run"), (2000, "attack")])
def test_careful_runs_from_a_battle_that_it_would_lose(hp, plan):
    assert careful(facing("mimic", pc("A", hp=hp)).state, BATTLE) == plan


@pytest.mark.parametrize(
    ("role", "action"), [("werewolf", "abandon data_bug"), ("bracelet_wielder", "advance")]
)
def test_careful_abandons_a_data_bug_that_it_cannot_drain(role, action):
    state = in_the_dungeon(9, pc("A", role=role), quests=(Errand("data_bug", "A"),))
    assert careful(state) == action


@pytest.mark.parametrize(("cleared", "action"), [(1, "retreat"), (9, "advance")])
def test_careful_retreats_only_with_far_to_go(cleared, action):
    assert careful(in_the_dungeon(cleared, pc("A", hp_left=60), pc("B", hp_left=0))) == action


def test_careful_calls_on_whoever_can_revive_a_ghost():
    state = in_the_dungeon(1, pc("A"), pc("B", items=["resurrect"]), pc("C", hp_left=0))
    match = tabletop.Match.begin(GAME, seed=0).amend(state=state).play_out("careful", limit=2)
    assert match.state.party["C"].hp.value == 100


@pytest.mark.parametrize(("hp", "action"), [(10, "recover with B"), (90, "advance")])
def test_careful_keeps_recovery_for_need(hp, action):
    party = pc("A", hp_left=hp, friendship={"B": 50}), pc("B", friendship={"A": 50})
    assert careful(in_the_dungeon(5, *party)) == action


@pytest.mark.parametrize(
    ("size", "town", "action"),
    [(1, "mac_anu", "skip"), (3, "mac_anu", "search"), (3, "lia_fail", "go lia_fail")],
)
def test_careful_searches_in_the_right_town_unless_it_is_hopeless(size, town, action):
    state = asked((Task("inquiry", "A"),), *map(pc, "ABC"[:size]), inquiry=Inquiry(8, town, ()))
    assert careful(state) == action


@pytest.mark.parametrize(("other_die", "action"), [(4, "money up A"), (1, "pass")])
def test_careful_spends_money_only_if_it_saves_the_attack(other_die, action):
    state = facing("mimic", pc("A", items=["money"]), pc("B")).state
    agenda = (Task("money", "A", thing="d6"), Task("change_dice"), *state.agenda[1:])
    state = evolve(state, agenda=agenda, dice=FrozenMap({"A": 1, "B": other_die}))
    assert careful(state, BATTLE) == action


def test_there_are_two_cards_of_each_class_and_no_two_have_the_same_skills():
    cards = GAME.rules.cards.values()
    assert sorted(card.of_class for card in cards) == sorted([*GAME.rules.classes] * 2)
    assert len({frozenset(card.skills.values()) for card in cards}) == 14


@pytest.mark.parametrize(
    "verb", ["attack", "run", "hit", "skill", "pass", "skip", "assist", "call", "use", "accept"]
)
def test_the_bots_finish_when_a_verb_is_forbidden(verb):
    game = ig.game(tabletop.Variant("strict", forbid=[verb]))
    assert all(play_out(bot, 1, game).outcome for bot in ("basic", "careful"))


@pytest.mark.parametrize(
    ("verb", "choice"), [("give", "call Bo"), ("recover", "attack"), ("accept", "attack")]
)
def test_careful_calls_on_nobody_for_what_is_forbidden(verb, choice):
    friends = pc("Bo", hp_left=5, friendship={"Cy": 50}), pc("Cy", friendship={"Bo": 50})
    state = facing({"monster": "sky_fish", "count": 1}, pc("Ash"), *friends).state
    assert careful(state, ig.battle.game(tabletop.Variant("strict", forbid=[verb]))) == choice


@pytest.mark.parametrize(("size", "role"), [(1, "grunty_user"), (2, "bracelet_wielder")])
def test_careful_takes_a_grunty_when_alone(size, role):
    party = [{"name": name, "card": "duelist"} for name in "AB"[:size]]
    match = tabletop.Match.begin(GAME, seed=0, setup={"party": party}).play_out("careful", limit=1)
    assert match.state.party["A"].role == role
