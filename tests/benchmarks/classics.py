"""The classic games that are too slow for the tests."""

import time
from pathlib import Path

from tabletop import Variant, analysis, load_game
from tests.analysis.secret_classics import LEDUC

PIG = Path(__file__).parents[2] / "docs" / "examples" / "pig.py"


def _pig_to_100():
    game = load_game(f"{PIG}:PIG", variant=Variant("to 100", rules={"goal": 100}))
    return analysis.odds(game, "best", max_steps=10_000_000).outcomes["win"]


def _leduc():
    return analysis.equilibrium(LEDUC).values["a"]


def classics():
    """the first player's value, against the known one"""
    for label, solve, known, within in (
        ("Leduc poker", _leduc, -0.085606, 0.001),
        ("Pig to 100", _pig_to_100, 0.5305927, 0.5e-7),
    ):
        began = time.process_time()
        value = solve()
        taken = time.process_time() - began
        missed = "" if abs(value - known) <= within else "  MISSED"
        print(f"  {label:26} {value:10.7f}  (known: {known})  {taken:.1f} s{missed}")
