"""How long a player waits for `hint`. Each position has a new process, so imports count."""

import json
import secrets
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from tabletop import Match, load_game
from tabletop.engine.registry import game_names
from tests.benchmarks.timing import report, seconds

ROOT = Path(__file__).parents[2]
MAGPIE = f"{ROOT / 'docs' / 'examples' / 'magpie.py'}:MAGPIE"
PROMISED = 2.0


def _positions(name, seed):
    """Of a bot's game: the first choice, the widest, and the first in any fight."""
    game = load_game(name)
    story = Match.begin(game, seed=seed).play_out(game.default_bot, limit=200).replay()
    choices = [past for past in story if len(past.legal_actions) > 1]
    widest = sorted(choices, key=lambda past: -len(past.legal_actions))
    fights = [past for past in choices if game.fight(past.state)]
    return {past.decision for past in choices[:1] + widest[:1] + fights[:1]}


def _time_one(name, seed, decision):
    from tabletop.cli.commands import show_hint
    from tabletop.cli.screen import Screen

    game = load_game(name)
    match = Match.begin(game, seed=seed).play_out(game.default_bot, limit=decision)
    with redirect_stdout(StringIO()) as out:
        taken = seconds(lambda: show_hint(match, Screen()))
    print(json.dumps([taken, len(match.legal_actions), out.getvalue()]))


def _kind(answer):
    if "Estimated from " in answer:
        return answer.partition("Estimated from ")[2].split()[0] + " trials"
    return "exact" if "(exact)" in answer else "bot"


def hints():
    """the longest wait in each game, against two seconds"""
    for name in [*game_names(), MAGPIE]:
        seed, runs = secrets.randbelow(2**31), []
        for decision in sorted(_positions(name, seed)):
            command = [sys.executable, "-m", __name__, name, str(seed), str(decision)]
            runs.append(json.loads(subprocess.check_output(command, cwd=ROOT)))
        if runs:
            taken, actions, _ = max(runs)
            kinds = ", ".join(_kind(answer) for *_, answer in runs)
            detail = f"{taken:.2f} s, {actions} actions; {kinds}"
            report(load_game(name).name, detail, taken / PROMISED, at_most=1.15)


if __name__ == "__main__":
    _time_one(sys.argv[1], *map(int, sys.argv[2:]))
