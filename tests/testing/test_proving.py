import random
from fractions import Fraction

import pytest
from attrs import evolve
from pytest import approx

import tabletop
from tabletop import (
    Game,
    Invariant,
    Outcome,
    Ruleset,
    StepInvariant,
    Variant,
    View,
    miru,
    wrap,
)
from tabletop.lowgood import fkr
from tabletop.testing import CheckFailed, TooLarge, find, prove
from tabletop.testing.proving import _STEPS_FOR_THE_CHANCE
from tests.analysis.games import CASES, DUEL
from tests.engine.bluff import BLUFF
from tests.sizes import sized
from tests.testing.rare import FAULTS

SMALL = {
    "miru.fight": {"hp": 14, "enemy": "wild_dogs", "items": {"solar_taser": 1}},
    "bitparty.duel": {
        "enemy_stats": {"atk": 3, "defence": 1, "health": {"value": 6, "maximum": 6}}
    },
    "infinite_generation.battle": {
        "party": [{"name": "Ash", "hp": 90, "sp": 10}],
        "monsters": ["sky_fish"],
    },
    "lowgood.skirmish": {
        "a": [{"name": "guard", "hp": 4, "ac": 14, "damage": "d4"}],
        "b": [{"name": "bandit", "hp": 3, "ac": 12, "damage": "d4"}],
    },
    "lowgood.fkr": {
        "party": [evolve(fkr.Setup().party[0], wounds=7)],
        "enemies": [{"name": "rat", "hd": 1, "ac": 10, "damage": "d2"}],
    },
    "lowgood.contest": {
        "a": {"name": "Ada", "skills": {"swords": "d4+1"}, "pools": {"health": "swords"}},
        "b": {"name": "Bo", "skills": {"swords": "d4"}, "pools": {"health": "swords"}},
        "challenges": [{"name": "duel", "skill": "swords", "pool": "health"}],
    },
    "lowgood.mass": {"a": {"soldier": 1, "rabble": 2}, "b": {"militia": 1, "rabble": 3}},
}


def climb(**changes):
    """From 0, a d3 is added until the count is 4 or more."""
    ruleset = Ruleset(
        name="climb",
        rules=None,
        state=int,
        start=lambda setup, turn: 0,
        legal_actions=lambda count, rules: ["climb"] if count < 4 else [],
        step=lambda count, action, turn: count + turn.die(3, "the climb"),
        outcome=lambda count: Outcome("done") if count >= 4 else None,
    )
    return Game(evolve(ruleset, **changes))


def failure(game, **options):
    with pytest.raises(CheckFailed) as caught:
        prove(game, **options)
    return caught.value


@pytest.mark.parametrize("name", SMALL)
def test_our_small_games_are_proved(name):
    proof = prove(tabletop.load_game(name), setup=SMALL[name])
    assert min(proof.steps, proof.states) > 15


def test_a_proof_counts_its_states_and_steps_and_says_what_it_assumed():
    idle = Invariant("idle", lambda *_: False, when=lambda count, _: count > 6)
    proof = prove(climb(), invariants=[idle])
    assert (proof.states, proof.steps, proof.applied) == (7, 4 * 3, {"idle": 0})
    assert all(text in str(proof) for text in ("reads alike", "explode 10 times", "never applies"))


def test_a_failure_is_shortest_and_has_its_chance():
    never_six = Invariant("never six", lambda count, _: count != 6)
    found = failure(climb(), invariants=[never_six])
    # Only a 3 on top of 3, which is reached by 3, by 1 and 2 in either order, or by three 1s.
    chance = (Fraction(1, 3) + Fraction(2, 9) + Fraction(1, 27)) / 3
    assert (found.match.decision, found.chance) == (2, approx(float(chance)))
    assert "`random` meets it in 19.75% of its games" in str(found)
    with pytest.raises(CheckFailed, match="never six"):
        exec(found.snippet, {"game": climb(), "invariants": [never_six]})


def test_a_fault_that_the_bot_never_meets_is_still_found():
    hasty = StepInvariant("nobody waits", lambda step: step.action != "wait")
    found = failure(DUEL, invariants=[hasty])
    assert (found.chance, "`eager` never meets it" in str(found)) == (0, True)


def test_a_position_with_no_way_to_an_end_is_found():
    def step(count, action, turn):
        return -3 - count if count < 0 else -1 if turn.d6("a pit") == 1 else 4

    game = climb(step=step)
    found = failure(game)
    assert (found.name, found.match.state) == ("an ending can always be reached", -1)
    assert found.chance == approx(1 / 6)
    with pytest.raises(CheckFailed, match="never ends"):
        exec(found.snippet, {"game": game})
    assert prove(game, drop=[found.name]).states == 4


@pytest.mark.parametrize(
    ("changes", "name", "chance"),
    [
        ({"view": lambda count, _: View.of(str(1 // (count - 1)))}, "can be shown", 1 / 3),
        ({"start": lambda setup, turn: 1 // (turn.die(50, "x") - 7)}, "the game starts", 1 / 50),
        ({"step": lambda count, action, turn: 4 + turn.check(1, 4, 4, "x") / 2}, "a save", 1 / 4),
        ({"step": lambda count, action, turn: 4 + (random.random() < 1e-9)}, "is pure", 1),
    ],
)
def test_the_contract_is_proved_too(changes, name, chance):
    found = failure(climb(**changes))
    assert (name in found.name, found.chance) == (True, approx(chance))
    with pytest.raises(CheckFailed, match=name):
        exec(found.snippet, {"game": climb(**changes)})


def test_exploding_dice_are_followed_to_their_stated_depth():
    def step(count, action, turn):
        return 4 + tabletop.roll("d2!", turn).total + 100 * turn.die(3, "after it")

    # Ten explosions at most, and then a 1: the odd totals from 1 to 21.
    assert prove(climb(step=step)).states == 1 + 11 * 3


def test_a_game_with_secrets_is_proved_but_for_its_leaks():
    assert "only against a sample" in str(prove(BLUFF))


@pytest.mark.parametrize("name", [name for name, fault in FAULTS.items() if fault.shortest])
def test_a_rare_fault_in_a_fight_is_found_with_a_shortest_story(name, monkeypatch):
    monkeypatch.setattr("tabletop.testing.proving._STEPS_FOR_THE_CHANCE", 300)
    fault = FAULTS[name]
    found = failure(tabletop.load_game(fault.game, variant=fault.variant), setup=fault.setup)
    assert (found.name, str(found).count("\n  > ")) == (fault.caught_as, fault.shortest)
    assert "too large" not in str(found)


def test_a_game_that_is_too_large_is_refused_and_never_half_proved(cli):
    with pytest.raises(TooLarge, match="Nothing is proved"):
        prove(climb(), max_steps=12)
    assert cli("prove", "lowgood.mass", "--max-steps", 50).status == 2


def test_a_fault_is_still_told_where_a_step_has_too_many_branches():
    def cursed(original, blow, turn):
        return -1 if turn.faces(7, 6, "luck") == (6,) * 7 else original(blow, turn)

    found = failure(
        miru.fight.game(Variant("x", procedures=[wrap(miru.procedures.damage, cursed)]))
    )
    assert ("never heals" in found.name, "may be a shorter way" in str(found)) == (True, True)


@sized("steps", 300, _STEPS_FOR_THE_CHANCE)
def test_the_command(cli, monkeypatch, steps):
    monkeypatch.setattr("tabletop.testing.proving._STEPS_FOR_THE_CHANCE", steps)
    setup = ["--set", "setup.enemy_hp=2"]
    proved = cli("prove", "miru.fight", *setup, "--json").json
    assert (proved["passed"], proved["steps"] > proved["states"] > 1) == (True, True)
    variant = ["--variant", f"{CASES.parent / 'testing' / 'rare.py'}:four_sixes_heal"]
    run = cli("prove", "miru.fight", *variant, "--set", "setup.hp=7", "--save", "bad.json")
    assert (run.status, "Broken: an enemy never heals" in run.out) == (1, True)
    assert "4d6 for luck: 6 6 6 6" in cli("replay", "bad.json", *variant).out


def test_find_gives_a_shortest_game_or_proves_that_there_is_none():
    assert [find(climb(), lambda count, n=n: count == n).decision for n in (0, 3, 4, 6)] == [
        0,
        1,
        2,
        2,
    ]
    assert find(climb(), lambda count: count == 7) is None
    with pytest.raises(TooLarge, match="No game that was tried got there"):
        find(climb(), lambda count: count == 7, max_steps=5, decisions=20)


def test_find_rules_nothing_out_where_dice_explode_past_its_depth():
    game = climb(step=lambda count, action, turn: 4 + tabletop.roll("d6!", turn).total)
    with pytest.raises(TooLarge):
        find(game, lambda count: count == 1005, decisions=5)


def test_a_found_game_can_be_played_on_and_saved():
    match = find(miru.fight.game(), lambda fight: fight.hero.hp.value == 5)
    assert tabletop.loads(tabletop.dumps(match)).play_out("careful").outcome


def test_find_explores_a_game_that_is_too_large_to_walk():
    match = find(miru.game(), lambda state: state.day == 12, max_steps=100)
    assert list(match.replay())[-1].state.day == 12


def test_an_error_in_the_condition_is_the_users_own():
    with pytest.raises(AttributeError):
        find(climb(), lambda count: count.hp)
