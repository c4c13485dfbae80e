import gc
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from math import sqrt

import numpy as np
import pytest
from attrs import evolve
from pytest import approx

import tabletop
from tabletop import Game, Match, NewAction, Seeded, Variant, analysis, miru
from tabletop.analysis import Estimate, SimulationStopped, simulate
from tabletop.dice.bulk import words
from tests.analysis.games import CASES, CRUSHER, DUEL
from tests.sizes import sized


def facts(run):
    return run.games, run.counts, run.means


def duel_with(step):
    return Game(evolve(DUEL.ruleset, step=step))


@pytest.mark.parametrize(("method", "games"), [("batch", 300_000), ("games", 3000)])
@pytest.mark.parametrize(
    ("case", "chance"), [("miru-god", 0.2592592593), ("miru-t7", 0.6692559490)]
)
def test_both_paths_agree_with_the_known_fights(case, chance, method, games):
    setup = CASES / f"{case}.toml"
    run = simulate(miru.fight.game(), games, "best", setup=setup, seed=0, method=method, workers=1)
    assert run.outcomes["win"] == approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / games))


def test_the_batch_is_chosen_where_it_pays():
    assert simulate(miru.fight.game(), 100_000, "random").method == "batch"
    assert simulate(miru.fight.game(), 10, "random").method == "games"
    assert simulate(miru.game(), 50, "random").method == "games"


def test_the_batch_draws_the_same_stream():
    drawn, after = words(Seeded(1234567, 1), 2)
    assert (drawn.tolist(), after.position) == ([3203168211198807973, 9817491932198370423], 3)


@pytest.mark.parametrize("method", ["batch", "games"])
def test_measures_per_game_and_unfinished_games(method):
    game = DUEL.with_variant(Variant("pit", rules={"pit": 2}))
    run = simulate(
        game, 3000, seed=1, measures={"letters": len}, per_game=True, method=method, limit=40
    )
    outcome, letters, decisions = (run.per_game[n] for n in ("outcome", "letters", "decisions"))
    assert run.outcomes == approx({"win": 1 / 2, "loss": 1 / 6, "unfinished": 1 / 3}, abs=0.03)
    assert (letters == np.where(outcome == "loss", 4, 3)).all()
    assert (decisions[outcome == "unfinished"] == 40).all()
    assert decisions[outcome != "unfinished"].mean() == approx(1.5, abs=0.07)
    mean = run.means["decisions"]
    assert mean.value == approx(decisions.mean())
    # The lengths have a long tail above, so the interval reaches a little further that way.
    normal = 1.96 * decisions.std(ddof=1) / sqrt(3000)
    assert mean.value - mean.low == approx(normal, rel=1e-3)
    assert normal * 1.005 < mean.high - mean.value < normal * 1.05


def test_wilsons_interval():
    # Newcombe (1998), examples with 81 of 263 and 0 of 20.
    for count, games, low, high in ((81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)):
        share = Estimate.of_share(count, games)
        assert (share.low, share.high) == approx((low, high), abs=5e-5)


def test_each_game_is_the_match_with_its_seed():
    run = simulate(miru.game(), 3, "random", seed=5, per_game=True)
    matches = [Match.begin(miru.game(), seed=Seeded(5).fork(n).seed) for n in range(3)]
    assert run.per_game["decisions"].tolist() == [m.play_out("random").decision for m in matches]


def test_one_seed_gives_one_result_on_any_workers(examples):
    from distributed import Client

    game = miru.game([examples / "forage.py", examples / "gentle.toml"])
    options = {"seed": 3, "measures": {"bits": lambda state: state.hero.bits}}
    alone = facts(simulate(game, 60, "random", workers=1, **options))
    assert facts(simulate(game, 60, "random", workers=2, **options)) == alone
    with ThreadPoolExecutor(3) as threads:
        assert facts(simulate(game, 60, "random", executor=threads, **options)) == alone
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as dask:
        assert facts(simulate(game, 60, "random", executor=dask.get_executor(), **options)) == alone
    assert facts(simulate(game, 60, "random", **options | {"seed": 4})) != alone


def test_nothing_is_kept_for_each_game_unless_asked():
    assert simulate(DUEL, 1000).per_game == {}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_game_that_raises_is_reported_with_its_seed(workers):
    game = duel_with(lambda state, action, turn: "win" if turn.die(50, "luck") > 1 else 1 / 0)
    with pytest.raises(SimulationStopped, match=r"seed \d+ raised ZeroDivisionError") as caught:
        simulate(game, 1000, seed=0, workers=workers)
    assert caught.value.seed == Seeded(0).fork(caught.value.so_far.games).seed
    with pytest.raises(ZeroDivisionError):
        Match.begin(game, seed=caught.value.seed).play_out("eager")


def test_a_dead_worker_gives_a_clear_error():
    game = duel_with(
        lambda state, action, turn: "win" if turn.die(500, "luck") > 1 else os._exit(1)
    )
    with pytest.raises(SimulationStopped, match="A worker died"):
        simulate(game, 20_000, seed=0, workers=2, method="games")


class Stalling(ThreadPoolExecutor):
    """Runs its first three tasks, and never starts another."""

    def __init__(self):
        super().__init__(1)
        self.tasks, self.release = 0, threading.Event()

    def submit(self, *task):
        self.tasks += 1
        return super().submit(*task) if self.tasks <= 3 else super().submit(self.release.wait)


def test_a_silent_worker_is_no_hang():
    with Stalling() as executor:
        with pytest.raises(SimulationStopped, match="No worker has answered") as caught:
            simulate(DUEL, 100, method="games", executor=executor, patience=1.5)
        executor.release.set()
    assert caught.value.so_far.games == 3


def test_ctrl_c_gives_the_results_so_far():
    def interrupt(done, total):
        if done >= 50:
            raise KeyboardInterrupt

    with pytest.raises(SimulationStopped, match="Interrupted") as caught:
        simulate(DUEL, 1000, seed=0, method="games", progress=interrupt)
    assert caught.value.so_far.counts == simulate(DUEL, 50, seed=0, method="games").counts


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"games": 0}, "number of games"), ({"workers": 0}, "workers"), ({"bot": "bset"}, "'best'")],
)
def test_nonsense_is_refused(options, cause):
    with pytest.raises(tabletop.TabletopError, match=cause):
        simulate(DUEL, **options)


def test_search_uses_an_action_that_a_variant_adds():
    def topple(fight, turn):
        return evolve(fight, enemy=fight.enemy.hurt(99))

    game = miru.fight.game(Variant("lever", actions=[NewAction("topple", lambda *_: True, topple)]))
    match = Match.begin(game, dice=tabletop.Scripted([1]), setup=CRUSHER)
    assert str(match.ask(analysis.Search())) == "topple"
    assert str(match.ask("careful")) == "attack hunting_knife"


@sized("games", 3, 20)
def test_the_command(cli, monkeypatch, games):
    monkeypatch.setattr("tabletop.cli.progress._LINE_EVERY", 0)
    monkeypatch.setattr("tabletop.analysis.workers._WORTH_WORKERS", 0)
    run = cli(
        "simulate", "miru.fight", "-n", games, "--bot", "search", "--measure", "hero.hp", "--json"
    )
    assert sum(run.json["outcomes"].values()) == approx(1)
    assert set(run.json["means"]) == {"decisions", "hero.hp"}
    assert f"{games} of {games} games" in run.err
    assert "95% interval" in cli("simulate", "miru.fight", "-n", 20).out


@pytest.mark.parametrize("was_on", [True, False])
def test_the_collector_is_left_as_it_was_even_by_a_game_that_raises(was_on):
    before = gc.isenabled()
    (gc.enable if was_on else gc.disable)()
    try:
        simulate(DUEL, 2, method="games", workers=1)
        assert gc.isenabled() == was_on
        with pytest.raises(SimulationStopped):
            simulate(duel_with(lambda *_: 1 / 0), 2, method="games", workers=1)
        assert gc.isenabled() == was_on
    finally:
        (gc.enable if before else gc.disable)()
