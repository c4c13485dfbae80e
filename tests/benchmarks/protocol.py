"""What the protocol costs over the same moves in Python."""

import json
import secrets
import subprocess
import sys
from functools import partial

import tabletop
from tests.benchmarks.timing import seconds

MOVES = 600


def games_to_replay(name, moves=MOVES):
    """Seeds and a bot's actions, so that no bot is timed."""
    game, found = tabletop.load_game(name), []
    while moves > 0:
        seed = secrets.randbelow(2**31)
        match = tabletop.Match.begin(game, seed=seed).play_out(game.default_bot, limit=moves)
        found.append((seed, [entry.action for entry in match.history]))
        moves -= max(1, match.decision)
    return found


def replay(call, name, games, **options):
    for seed, actions in games:
        match = call("begin", game=name, seed=seed)["match"]
        for at, action in enumerate(actions):
            call("play", match=match, action=action, at=at, **options)
        call("close", match=match)


def message(method, params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()


def pipe():
    """calls a second through `tabletop rpc`, one at a time, with each reply parsed"""
    command = [sys.executable, "-m", "tabletop", "rpc"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def call(method, **params):
            process.stdin.write(message(method, params) + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())["result"]

        call("roll", dice="d6")
        idle = 2_000 / seconds(lambda: [call("roll", dice="d6") for _ in range(2_000)])
        print(f"  {'roll d6':28} {idle:8,.0f} a second")
        for name in tabletop.game_names():
            replay(call, name, games_to_replay(name, 50))
            games = games_to_replay(name)
            calls = sum(len(actions) + 2 for _, actions in games)
            rate = calls / seconds(partial(replay, call, name, games))
            print(f"  {name:28} {rate:8,.0f} a second, {rate / idle:.2f}x a roll's")
