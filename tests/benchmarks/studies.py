"""Studies and bots against the first release, which is taken from Git and run in a subprocess."""

import io
import json
import os
import resource
import secrets
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import report

ROOT = Path(__file__).parents[2]
RELEASE = "62fe470"
GENTLE = ROOT / "docs" / "examples" / "gentle.toml"
COMMAND = "from tabletop.cli import main; main()"
PLAY = """
import sys, time
from tabletop import analysis, load_game
game, games, seed = load_game(sys.argv[1]), *map(int, sys.argv[2:])
began = time.process_time()
run = analysis.simulate(game, games, "careful", seed=seed, method="games", workers=1)
print(time.process_time() - began, run.counts.get("win", 0))
"""


@contextmanager
def _sources():
    """The release's and ours, each with its bytecode."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        sources = Path(folder) / "src", ROOT / "src"
        subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], check=True)
        yield sources


def _run(source, code, *words, status=0):
    """The processor time, with that of the workers that it waited for, and the output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command, env = (
        [sys.executable, "-c", code, *map(str, words)],
        os.environ | {"PYTHONPATH": str(source)},
    )
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == status, done.stderr
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def _seed():
    return secrets.randbelow(2**31)


def studies(seeds=10, games=1_000):
    """processor time against the release, whose `compare` hardly varies and so is run twice"""
    compare = COMMAND, "compare", "miru", "--variant", GENTLE, "-n", games, "--json", "--seed"
    with _sources() as (release, ours):
        old = [_run(release, *compare, _seed())[0] for _ in range(min(2, seeds))]
        runs = [_run(ours, *compare, _seed(), "--until", "sign") for _ in range(seeds)]
        new, pairs = [taken for taken, _ in runs], [json.loads(out)["games"] for _, out in runs]
        detail = f"{fmean(new):.1f} s against {fmean(old):.1f} s"
        report("compare --until sign", detail, fmean(new) / fmean(old), at_most=0.2)
        print(f"    median {median(new):.1f} s; pairs {sorted(pairs)}")
        odds = COMMAND, "odds", "infinite_generation.battle"
        was, now = (_run(source, *odds, status=2)[0] for source in (release, ours))
        report("refusing a battle's odds", f"{now:.1f} s against {was:.1f} s", now / was, at_most=1)


def bots(games=100, rounds=3):
    """games a second of `careful` against the release's, in turns on the same fresh seeds"""
    with _sources() as sources:
        for name in "miru", "bitparty":
            taken, wins = [0.0, 0.0], [0, 0]
            for seed in [_seed() for _ in range(rounds)]:
                for place, source in enumerate(sources):
                    seconds, won = _run(source, PLAY, name, games, seed)[1].split()
                    taken[place] += float(seconds)
                    wins[place] += int(won)
            played = games * rounds
            detail = f"{played / taken[1]:.1f} against {played / taken[0]:.1f} a second"
            report(name, detail, taken[0] / taken[1], at_least=1.5)
            print(f"    wins {wins[1]} against {wins[0]}, of {played}")
