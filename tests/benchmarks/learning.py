import random
import runpy
import time
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median

from pettingzoo.classic.tictactoe import tictactoe

import tabletop
from tabletop import Seeded, analysis, rl
from tests.benchmarks.timing import cpu_seconds

LEARNER = Path(__file__).parents[2] / "docs" / "examples" / "learner.py"
STEPS = 500
ROUNDS = 5


def play_aec(env, seed):
    pick, left = random.Random(seed).choice, STEPS
    env.reset(seed=seed)
    while left:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(pick(seen["action_mask"].nonzero()[0].tolist()))
            left -= 1


def play_gym(env, seed):
    pick = random.Random(seed).choice
    _, info = env.reset(seed=seed)
    for _ in range(STEPS):
        *_, terminated, truncated, info = env.step(pick(info["action_mask"].nonzero()[0].tolist()))
        if terminated or truncated:
            _, info = env.reset()


def environments():
    """random steps a second, each with its observation, against PettingZoo's tic-tac-toe"""
    for name in tabletop.game_names():
        game, began = tabletop.load_game(name), time.process_time()
        env = rl.aec_env(game)
        making = time.process_time() - began
        works = [
            partial(play_aec, env),
            partial(play_gym, rl.gym_env(game, bots="random")),
            partial(play_aec, tictactoe.env()),
            partial(play_aec, tictactoe.raw_env()),
        ]
        rounds = [
            [cpu_seconds(partial(work, Seeded.random().seed)) for work in works]
            for _ in range(ROUNDS)
        ]
        aec, gym, theirs, bare = zip(*rounds, strict=True)
        speeds = [f"{STEPS / median(each):7,.0f}" for each in (aec, gym, theirs, bare)]
        ratio = median(map(truediv, theirs, aec))
        print(
            f"  {name:26} aec {speeds[0]} {ratio:5.2f}x  gym {speeds[1]}"
            f"  tic-tac-toe {speeds[2]}, unwrapped {speeds[3]}  {len(env.actions):6,} ids"
            f" {len(env.feature_names):6,} features, made in {making:.2f} s"
        )


def learner():
    """the example learner's time and exact chance of a win, and random play's in the whole games"""
    example = runpy.run_path(str(LEARNER))
    for _ in range(5):
        seed, began = Seeded.random().seed, time.process_time()
        bot = example["train"](seed)
        taken = time.process_time() - began
        win = analysis.odds(example["GAME"], bot).outcomes["win"]
        missed = "" if win >= 0.35 and taken < 60 else "  MISSED"
        print(f"  seed {seed:<16} {taken:5.1f} s  {win:.3f}  (under 60 s, at least 0.35){missed}")
    for name in ("miru", "bitparty", "infinite_generation"):
        game, first = tabletop.load_game(name), Seeded.random()
        begun = (tabletop.Match.begin(game, dice=first.fork(index)) for index in range(1_000))
        ends = [match.play_out("random").outcome for match in begun]
        wins = sum(end is not None and end.name == "win" for end in ends)
        print(f"  {name:26} random play wins {wins} of {len(ends):,}")
