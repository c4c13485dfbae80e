import json
import re
import shutil
import subprocess

import pytest

import tabletop
from tabletop import Match
from tabletop.rpc.messages import MAX_MESSAGE
from tests.cli.processes import COMMAND, finished, started
from tests.conftest import need
from tests.rpc.checking import Client, check

GAMES = '{"jsonrpc": "2.0", "id": 7, "method": "games"}'
NOISY = """
import os
from tabletop import NewAction, Variant

def shout(state, turn):
    print("by print")
    os.write(1, b"by the descriptor")
    return state

def crash(state, turn):
    raise SystemExit("gone")

print("on loading")
actions = [NewAction(f.__name__, lambda *_: True, f) for f in (shout, crash)]
NOISY = Variant("noisy", actions=actions)
"""


@pytest.fixture(scope="module")
def pipe(tmp_path_factory):
    with started(tmp_path_factory.mktemp("pipe"), "rpc") as process:

        def send(message):
            process.stdin.write((message if type(message) is bytes else message.encode()) + b"\n")
            process.stdin.flush()
            return process.stdout.readline()

        yield Client(send)


def request(id, method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params}) + "\n"


@pytest.mark.parametrize("name", tabletop.game_names())
def test_a_whole_game_ends_with_the_same_save_as_in_python(pipe, name):
    game = tabletop.load_game(name)
    played = Match.begin(game, seed=1).play_out(game.default_bot)
    match, seen, _ = pipe("begin", game=name, seed=1).values()
    while not seen["outcome"]:
        action = pipe("ask", match=match)["action"]
        assert action in [each["text"] for each in seen["actions"]]
        seen = pipe("play", match=match, action=action, at=seen["decision"])["seen"]
    assert seen["outcome"]["name"] == played.outcome.name
    assert pipe("save", match=match)["save"] == tabletop.dumps(played)
    assert pipe("close", match=match) == {}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 100_000, -32700),
        (b"9" * 5_000, -32700),
        (b'{"id": 1, "id": 2}', -32700),
        (b"7", -32600),
        (b"[]", -32600),
        (b'{"id": 1, "method": "games"}', -32600),
        (b'{"jsonrpc": "2.0", "id": NaN, "method": "games"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "_opened"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "see", "params": ["1"]}', -32602),
        (b"[" + b"1," * 100 + b"1]", 10),
        (b"x" * (MAX_MESSAGE + 70_000), 10),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_line_gets_one_error_and_the_next_is_answered(pipe, line, code):
    assert check("reply", json.loads(pipe.send(line)))["error"]["code"] == code
    assert json.loads(pipe.send(GAMES))["id"] == 7


def test_blank_lines_and_notifications_get_no_reply_and_windows_lines_do(pipe):
    quiet = '\n\r\n{"jsonrpc": "2.0", "method": "nothing"}\n'
    assert json.loads(pipe.send(f"{quiet}\ufeff{GAMES}\r"))["id"] == 7


def test_a_batch_gets_a_list(pipe):
    replies = json.loads(pipe.send(f'[{GAMES}, {{"jsonrpc": "2.0", "method": "games"}}, 1]'))
    assert [(each["id"], "error" in each) for each in replies] == [(7, False), (None, True)]


def test_code_comes_from_the_command_line_and_can_neither_break_a_message_nor_exit(
    tmp_path, write, examples
):
    lines = [
        request(1, "begin", game="pig", variants=["noisy"]),
        request(2, "play", match="1", action="shout"),
        request(3, "play", match="1", action="crash"),
        request(4, "see", match="1"),
    ]
    options = "--game", f"{examples / 'pig.py'}:PIG", "--variant", write("noisy.py", NOISY)
    status, out, err = finished(tmp_path, "rpc", *options, typed="".join(lines))
    _, shouted, crashed, last = map(json.loads, out.splitlines())
    assert (status, crashed["error"]["code"]) == (0, -32603)
    assert shouted["result"]["seen"]["decision"] == last["result"]["seen"]["decision"] == 1
    assert all(text in err for text in ("on loading", "by print", "by the descriptor"))


def test_the_published_schema_is_the_one_in_force(cli, examples):
    published = json.loads((examples.parent / "rpc.schema.json").read_text("utf-8"))
    assert cli("rpc", "--schema").json == published


def test_the_client_for_node_borrows_a_fight(examples):
    need(shutil.which("node"), "Node is not installed, so its client is not tested")
    client = examples / "borrow.mjs"
    assert len(client.read_text("utf-8").splitlines()) < 80
    lines = subprocess.check_output(["node", client, *COMMAND], text=True, timeout=120).splitlines()
    # The spade deals 1 + 4 - 1 to 12 HP. The ghoul goes first, so it has three blows of 0 or 4 - 1.
    assert sum("Wren hits Ghoul for 4" in line for line in lines) == 3
    assert re.fullmatch("win: Wren has (11|14|17|20) HP left.", lines[-1])
