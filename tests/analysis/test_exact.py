import sys
from itertools import product

import pytest
from attrs import evolve
from pytest import approx

import tabletop
from tabletop import Game, Variant, analysis, miru
from tabletop.miru.actions import Attack
from tabletop.testing import play, position
from tests.analysis.games import CASES, CRUSHER, DUEL


def duel(**rules):
    return DUEL.with_variant(Variant("test", rules=rules))


@pytest.mark.parametrize(
    ("case", "chance"), [("miru-god", 0.2592592593), ("miru-t7", 0.6692559490)]
)
def test_the_known_fights(cli, case, chance):
    run = cli("odds", "miru.fight", "--setup", CASES / f"{case}.toml", "--bot", "best", "--json")
    assert run.json["outcomes"]["win"] == approx(chance, abs=1e-9)


@pytest.mark.parametrize(("bot", "length"), [("eager", 1.5), ("best", 1.5), ("random", 3)])
def test_a_game_with_cycles_matches_its_closed_form(bot, length):
    odds = analysis.odds(DUEL, bot)
    assert odds.outcomes == approx({"win": 3 / 4, "loss": 1 / 4}, abs=1e-12)
    assert odds.length == approx(length, abs=1e-12)


def test_play_that_never_ends_is_unfinished():
    odds = analysis.odds(duel(pit=2), "eager")
    assert odds.outcomes == approx({"win": 1 / 2, "loss": 1 / 6, "unfinished": 1 / 3})
    assert odds.length == approx(1.5)
    stalemate = analysis.odds(duel(mine=0, theirs=0), "best")
    assert (stalemate.outcomes, stalemate.length) == ({"unfinished": 1}, None)


def test_best_does_not_wait_for_ever_on_a_sure_win():
    assert analysis.odds(duel(theirs=0), "best").outcomes == approx({"win": 1})


def test_with_no_chance_to_win_best_runs():
    odds = analysis.odds(miru.fight.game(), "best", setup={"enemy": "wild_dogs", "hp": 1})
    # Each bite kills 2/3 of the time, and each escape works 1/3 of the time: (1/9) / (1 - 2/9).
    assert odds.outcomes == approx({"escaped": 1 / 7, "loss": 6 / 7})


def test_the_distribution_of_a_measure():
    setup = {"enemy": "wild_dogs", "items": {"laser_sword": 1}}
    odds = analysis.odds(miru.fight.game(), "basic", setup=setup)
    assert odds.distribution("hero.hp") == approx({6: 1 / 3, 8: 1 / 3, 10: 1 / 3})
    assert odds.distribution(lambda fight: fight.hero.bits) == approx({0: 2 / 3, 5: 1 / 3})
    with pytest.raises(tabletop.InvalidValue, match="Did you mean 'hero'"):
        odds.distribution("hreo.hp")


def test_odds_best_and_the_batch_follow_a_replaced_damage(examples):
    assert analysis.odds(miru.fight.game(), "best", setup=CRUSHER).outcomes["win"] == approx(1 / 4)
    # Survive one blow; then kill with a critical hit, or else survive another.
    by_hand = 1 / 2 * (1 / 6 + 5 / 6 * 1 / 2)
    game = miru.fight.game(examples / "criticals.py")
    for bot in ("basic", "best"):
        assert analysis.odds(game, bot, setup=CRUSHER).outcomes["win"] == approx(by_hand)
    run = analysis.simulate(game, 200_000, "best", setup=CRUSHER, seed=1)
    assert (run.method, run.outcomes["win"]) == ("batch", approx(by_hand, abs=0.004))


def test_best_finds_the_move_that_a_variant_makes_good():
    def iron_fist(original, blow, turn):
        return 8 if blow.by == Attack() else original(blow, turn)

    game = miru.fight.game(
        Variant("fist", procedures=[tabletop.wrap(miru.procedures.damage, iron_fist)])
    )
    chances = analysis.hint(game, position(game, setup=CRUSHER, faces=[1]))
    assert next(iter(chances)) == Attack()
    assert list(chances.values()) == approx([1, 1 / 2, 1 / 2])


def test_an_opponent_plays_its_best_too(pig):
    goal, wins = 8, {}

    def chance(mine, theirs, pot):
        return 1 if mine + pot >= goal else wins.get((mine, theirs, pot), 0.5)

    for _, mine, theirs, pot in product(range(60), range(goal), range(goal), range(goal)):
        rolls = [1 - chance(theirs, mine, 0), *(chance(mine, theirs, pot + n) for n in range(2, 7))]
        holding = 1 - chance(theirs, mine + pot, 0) if pot else 0
        wins[mine, theirs, pot] = max(sum(rolls) / 6, holding)
    game = pig.with_variant(Variant("short", rules={"goal": goal}))
    assert analysis.odds(game, "best").outcomes["win"] == approx(wins[0, 0, 0], abs=1e-9)


def test_an_opponent_who_can_stall_does():
    stalling = Game(evolve(DUEL.ruleset, opposed=lambda state: True))
    assert analysis.odds(stalling, "best").outcomes == {"unfinished": 1}


def test_a_hint_in_the_whole_game_is_about_the_fight(examples):
    game = miru.game(examples / "forage.py")
    morning = position(game, "start E12", hero={"hp": 2, "bag": {"hunting_knife": 1}})
    dogs = play(game, morning, "move ne", [4, 6, 6, 6, 1]).after
    # The knife needs two hits, so one bite must miss; any other move means two.
    assert list(analysis.hint(game, dogs).values()) == approx([1 / 3, 1 / 9, 2 / 27])


def test_too_much_work_is_refused_early(cli):
    calls = []
    counted = evolve(miru.RULESET, step=lambda *a: calls.append(1) or miru.RULESET.step(*a))
    with pytest.raises(analysis.TooLarge, match=r"500,000 calls.*Simulate"):
        analysis.odds(Game(counted), "best")
    assert len(calls) < 100_000
    assert cli("odds", "miru.fight", "--max-steps", 10).status == 2


@pytest.mark.parametrize(
    "step",
    [
        lambda state, action, turn: turn.faces(30, 6, "a vast roll") and "win",
        lambda state, action, turn: next(state for _ in iter(int, 1) if turn.d6("again") == 6),
        lambda state, action, turn: [turn.d6("many") for _ in range(30)] and state,
    ],
    ids=["one roll", "a loop", "few states"],
)
def test_the_limit_is_on_work_not_states(step):
    with pytest.raises(analysis.TooLarge):
        analysis.odds(Game(evolve(DUEL.ruleset, step=step)), "eager", max_steps=2000)


def test_without_scipy_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.sparse.csgraph", None)
    with pytest.raises(
        tabletop.MissingExtra, match=r'-m pip install "tabletop\[analysis\]"'
    ) as missing:
        analysis.odds(DUEL)
    assert sys.executable in str(missing.value)
    assert analysis.simulate(DUEL, 1000).method == "batch"
