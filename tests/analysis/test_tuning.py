import pytest
from attrs import evolve
from pytest import approx

import tabletop
from tabletop import Game, miru
from tabletop.analysis import sweep, tune
from tests.analysis.games import DUEL, duel_wins


def lottery(chance):
    """It is won with that function of `mine`, in hundredths."""

    def step(state, action, turn):
        return "win" if turn.die(100, "luck") <= chance(turn.rules.mine) else "loss"

    return Game(evolve(DUEL.ruleset, step=step))


@pytest.mark.parametrize("target", [0.4, 0.5, 0.7, 0.8, 0.99])
def test_it_finds_the_nearest_whether_wins_rise_or_fall(target):
    rising = min(range(1, 7), key=lambda mine: abs(duel_wins(mine, 2) - target))
    found = tune(DUEL, "mine", target=target, between=(1, 6))
    assert (found.value, found.win.value) == (rising, approx(duel_wins(rising, 2)))
    assert (found.reached, found.games) == (True, None)
    falling = min(range(7), key=lambda theirs: abs(duel_wins(3, theirs) - target))
    assert tune(DUEL, "theirs", target=target, between=(0, 6)).value == falling


def test_the_interval_holds_the_values_that_do_as_well():
    found = tune(lottery(lambda n: n // 10 * 10), "mine", target=0.52, between=(0, 100))
    assert (found.value, found.interval) == (50, (50, 59))


@pytest.mark.slow
def test_it_agrees_with_a_full_sweep_of_a_fight():
    fight, path = miru.fight.game(), "enemies.buster_t7.hp"
    rows = sweep(fight, path, range(1, 31), bot="best").rows
    nearest = min(rows, key=lambda row: round(abs(row.win.value - 0.5), 10))
    found = tune(fight, path, between=(1, 30), bot="best")
    assert (str(found.value), found.win.value) == (nearest.name, approx(nearest.win.value))


def test_by_games():
    found = tune(lottery(int), "mine", target=0.3, between=(0, 100), max_steps=1, games=400, seed=1)
    low, high = found.interval
    assert 15 < low <= 30 <= high < 45
    assert found.win.low < found.value / 100 < found.win.high
    assert found.games < 400 * len(found.tried)
    assert "Exact" not in str(found)


def test_out_of_reach():
    found = tune(DUEL, "theirs", target=0.2, between=(0, 6))
    assert (found.reached, found.value, found.win.value) == (False, 6, approx(0.5))
    assert "20.0% is out of reach" in str(found)


def test_a_win_rate_that_rises_and_falls_is_warned_of():
    found = tune(lottery(lambda n: 80 - abs(n - 70)), "mine", between=(0, 140))
    assert (found.reached, found.value) == (True, 40)
    assert "rises and falls" in str(found)


def test_a_large_value_is_printed_whole():
    assert "mine = 1234567," in str(
        tune(lottery(lambda n: n - 1234517), "mine", between=(1234560, 1234570))
    )


@pytest.mark.parametrize(
    "between", [(3, 3), (5, 1), (1,), 4, ("a", "b"), (0, float("inf")), (0, 10**400), None]
)
def test_a_bad_range(between):
    with pytest.raises(tabletop.InvalidValue, match="a low number and a higher one"):
        tune(DUEL, "mine", between=between)


@pytest.mark.parametrize("target", [50, -0.1, "half", float("nan")])
def test_a_bad_target(target):
    with pytest.raises(tabletop.InvalidValue, match="from 0 to 1"):
        tune(DUEL, "mine", target=target, between=(1, 6))
