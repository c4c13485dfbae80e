"""Speed, as ratios within one run: python -m tests.benchmarks [NAME ...]"""

import platform
import sys

from tests.benchmarks import (
    classics,
    coverage,
    dice,
    games,
    growth,
    hints,
    learning,
    protocol,
    studies,
)

SUITES = {
    "play": games.random_play,
    "hosting": games.hosting,
    "batch": games.batch,
    "workers": games.workers,
    "memory": games.memory,
    "mass": games.mass_battle,
    "classics": classics.classics,
    "hints": hints.hints,
    "pipe": protocol.pipe,
    "http": protocol.http,
    "crowd": protocol.crowd,
    "studies": studies.studies,
    "bots": studies.bots,
    "environments": learning.environments,
    "learner": learning.learner,
    "coverage": coverage.coverage,
    "growth": growth.growth,
    "start": growth.start_up,
    "import": games.import_time,
    "odds": dice.odds,
    "pools": dice.pools,
    "limits": dice.limits,
    "rolls": dice.rolls,
    "samples": dice.samples,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in sys.argv[1:] or SUITES:
        print(f"\n{name}: {SUITES[name].__doc__}")
        SUITES[name]()
