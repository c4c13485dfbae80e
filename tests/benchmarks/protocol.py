"""What the protocol costs over the same moves in Python."""

import json
import re
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, geometric_mean, median
from tempfile import TemporaryDirectory

import tabletop
from tests.benchmarks.timing import report, seconds
from tests.rpc.checking import Refused
from tests.web.servers import message, serving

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


@contextmanager
def _server():
    with TemporaryDirectory() as folder, serving(Path(folder), stderr=None) as server:
        yield server


def _kept_alive(server):
    connection = server.connection()

    def call(method, **params):
        connection.request("POST", "/rpc", message(method, params))
        reply = json.loads(connection.getresponse().read())
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["result"]

    return call


def _as_the_page_does(call, match, action, at):
    call("play", match=match, action=action, at=at)
    call("wait", match=match)
    call("see", match=match, pictures=True)
    call("story", match=match, since=max(0, at - 29))


def _timed_moves(call, name, moves):
    """Each move is made in all three ways before the next, so that all meet the same noise."""
    times = []
    for seed, actions in games_to_replay(name, moves):
        saves = [tabletop.dumps(tabletop.Match.begin(tabletop.load_game(name), seed=seed))]
        plain, drawn = (call("begin", game=name, seed=seed)["match"] for _ in range(2))

        def in_python(action, saves=saves):
            saves.append(tabletop.dumps(tabletop.loads(saves.pop()).play(action)))

        for at, action in enumerate(actions):
            ways = [
                partial(in_python, action),
                partial(call, "play", match=plain, action=action, at=at),
                partial(_as_the_page_does, call, drawn, action, at),
            ]
            times.append([*map(seconds, ways)])
        call("close", match=plain), call("close", match=drawn)
    return [fmean(column) for column in zip(*times, strict=True)]


def http():
    """a stored move over HTTP among 500 matches, against load, play and dump in Python"""
    with _server() as server:
        call, ratios = _kept_alive(server), []
        _fill(call)
        for name in tabletop.game_names():
            _timed_moves(call, name, 30)
            python, move, page = _timed_moves(call, name, 400)
            detail = f"{1e3 * move:.2f} ms against {1e3 * python:.2f}; page {1e3 * page:.0f} ms"
            report(name, detail, move / python, at_most=3)
            ratios.append(move / python)
        report("geometric mean", f"median {median(ratios):.2f}x", geometric_mean(ratios), at_most=3)


def _fill(call, count=500):
    names = islice(cycle(tabletop.game_names()), count)
    seeded = [(name, secrets.randbelow(2**31)) for name in names]
    return {call("begin", game=name, seed=seed)["match"]: (name, seed) for name, seed in seeded}


def crowd(clients=50, rounds=8, moves=40):
    """50 clients play at once among 500 stored matches, and race one another for the same moves"""
    with _server() as server:
        matches, heard, sizes = _fill(_kept_alive(server)), [], []

        def client(contested):
            call = _kept_alive(server)
            for _ in range(moves):
                match = secrets.choice(secrets.choice([contested, list(matches)]))
                seen = call("see", match=match)["seen"]
                if seen["actions"]:
                    action, at = secrets.choice(seen["actions"])["text"], seen["decision"]
                    try:
                        call("play", match=match, action=action, at=at)
                        heard.append((match, at, action))
                    except Refused as refusal:
                        assert refusal.data["kind"] == "out_of_turn", refusal
                        heard.append(None)

        with ThreadPoolExecutor(clients) as pool:
            for _ in range(rounds):
                list(
                    pool.map(client, [[secrets.choice(list(matches)) for _ in range(9)]] * clients)
                )
                status = Path(f"/proc/{server.process.pid}/status").read_text()
                sizes.append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024)
        stored = [
            (match, at, entry.action)
            for match in matches
            for at, entry in enumerate(tabletop.loads(server("save", match=match)["save"]).history)
        ]
    made = [each for each in heard if each]
    assert sorted(made) == sorted(stored), "A move was lost, or played twice."
    print(
        f"  {len(made):,} moves acknowledged, each stored once; {heard.count(None):,} lost a race"
    )
    detail = " ".join(f"{size:.0f}" for size in sizes) + " MB"
    report("memory, last round to 2nd", detail, sizes[-1] / sizes[1], at_most=1.1)
