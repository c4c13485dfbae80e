import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import tabletop
from tabletop import Match
from tests.cli.processes import PATIENCE, finished, posix_only, wait_until
from tests.rpc.checking import Refused
from tests.web.servers import message, serving

GAMES = message("games", {})


def kind_of_refusal(call, method, **params):
    with pytest.raises(Refused) as refused:
        call(method, **params)
    return refused.value.data["kind"]


@pytest.fixture
def magpie(server):
    """A match, and Bo's way of calling."""
    match = server("begin", game="magpie", seed=1)["match"]
    return match, server.caller(server("invite", match=match, seats=["bo"])["links"]["Bo"])


def test_the_page_comes_under_a_strict_policy(server):
    page = server.request("/")
    policy = page.getheader("content-security-policy")
    assert (page.status, "default-src 'none'" in policy, "unsafe" in policy) == (200, True, False)
    assert server.request("/main.js").getheader("content-type").startswith("text/javascript")
    paths = "/../app.py", "/..%2fapp.py", "/%2e%2e", "/types.d.ts", "/reports/none"
    assert {server.request(path).status for path in paths} == {404}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": "Bearer guessed"}, 403),
        ({"Content-Length": "20000001"}, 413),
    ],
    ids=str,
)
def test_only_its_own_page_may_call(server, headers, status):
    assert server.request("/rpc", GAMES, **headers).status == status


def test_a_link_sees_and_plays_its_seat_alone(server, magpie):
    match, bo = magpie
    assert bo("see") == server("see", match=match, seat="Bo") != server("see", match=match)
    assert bo("story") == server("story", match=match, seat="Bo")
    assert (bo("wait")["seat"], bo("wait")["links"]) == ("Bo", {})
    assert kind_of_refusal(bo, "play", action="gem") == kind_of_refusal(bo, "hint") == "out_of_turn"
    server("play", match=match, action=server("ask", match=match)["action"])
    assert bo("play", action=bo("see")["seen"]["actions"][0]["text"])["seen"]["seat"] == "Bo"


def test_a_seat_with_an_empty_name_is_no_way_to_anothers_hand(server):
    match = server("begin", game="magpie", setup={"players": ["Ann", ""]})["match"]
    token = server("invite", match=match, seats=[""])["links"][""]
    assert server.caller(token)("see")["seen"]["seat"] == ""
    batch = server.request("/rpc", b"[%s]" % message("see", {}), Authorization=f"Bearer {token}")
    assert json.loads(batch.text)["error"]["data"]["kind"] == "forbidden"


def test_all_else_is_the_owners(server, magpie):
    match, bo = magpie
    other = server("begin", game="hexcrawl")["match"]
    owners = [
        "save",
        "undo",
        "close",
        "begin",
        "load",
        "matches",
        "invite",
        "seat_bots",
        "ask",
        "study",
        "rules",
        "table",
    ]
    refused = [kind_of_refusal(bo, method, match=match) for method in owners]
    refused += [kind_of_refusal(bo, m, seat=s) for m in ("see", "story") for s in ("Ann", "", None)]
    refused += [kind_of_refusal(bo, method, match=other) for method in ("see", "wait", "explain")]
    plays = {"by": "Ann"}, {"by": None}, {"faces": []}, {"times": 2}
    refused += [kind_of_refusal(bo, "play", action="gem", **each) for each in plays]
    assert set(refused) == {"forbidden"}
    assert kind_of_refusal(bo, "play", action="x" * 10_000) == "over_limit"


@pytest.mark.parametrize("ending", [("invite", {"seats": ["Ann"]}), ("close", {})], ids=str)
def test_a_link_can_be_ended_even_while_it_waits(server, magpie, ending):
    match, bo = magpie
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(kind_of_refusal, bo, "wait", revision=bo("wait")["revision"])
        server("games")
        server(ending[0], match=match, **ending[1])
        assert waiting.result(PATIENCE) == "forbidden"


def test_waiting_ends_with_the_next_move(server, magpie):
    match, bo = magpie
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(bo, "wait", revision=bo("wait")["revision"])
        server("play", match=match, action=server("ask", match=match)["action"])
        assert waiting.result(PATIENCE)["actor"] == "Bo"


def test_of_many_who_send_one_move_at_once_one_is_heard(server):
    match = server("begin", game="hexcrawl", seed=1)["match"]

    def play(at):
        try:
            return bool(server("play", match=match, action="depart topshelf", at=at))
        except Refused as refusal:
            return refusal.data["kind"]

    with ThreadPoolExecutor(8) as pool:
        for at in range(2):
            assert sorted(pool.map(play, [at] * 8), key=str) == [True, *["out_of_turn"] * 7]
    assert kind_of_refusal(server, "see", match=f"0{match}") == "unknown_match"


def test_studies_have_a_limit_and_can_be_cancelled_and_play_goes_on(server):
    studies = [server("study", kind=kind, game="miru")["study"] for kind in ("check", "compare")]
    try:
        assert kind_of_refusal(server, "study", kind="check", game="miru") == "over_limit"
        match = server("begin", game="miru")["match"]
        assert server("play", match=match, action="start E12")["seen"]["decision"] == 1
        assert {server("progress", study=each)["state"] for each in studies} == {"running"}
    finally:
        for each in studies:
            server("cancel", study=each)
    assert {server("progress", study=each)["state"] for each in studies} == {"cancelled"}


FAULTY = """
from tabletop import Invariant, Variant
FAULTY = Variant("faulty", "hexcrawl", invariants=[Invariant("never", lambda *_: False)])
"""


@posix_only
def test_with_a_host_the_owner_needs_a_token_and_a_kill_loses_nothing(tmp_path, write):
    options = "--host", "127.0.0.1", "--allow-host", "Table.example"
    options += "--variant", write("faulty.py", FAULTY)
    played = Match.begin(tabletop.load_game("miru"), seed=1).play_out("careful", limit=8)
    with serving(tmp_path, *options) as first:
        assert len(first.token) >= 32
        assert kind_of_refusal(first.caller(None), "games") == "forbidden"
        hosts = "table.example", "192.0.2.1:80", "other.example"
        assert [first.request("/", Host=host).status for host in hosts] == [200, 200, 403]
        status, _, err = finished(tmp_path, "serve", "--port", 0, "--store", "store.sqlite3")
        assert (status, "another server is using it" in err) == (2, True)
        study = first("study", kind="check", game="hexcrawl", variants=["faulty"])["study"]
        wait_until(lambda: first("progress", study=study)["state"] != "running")
        found = first("progress", study=study)
        assert (found["passed"], "never" in found["text"]) == (False, True)
        coded = first("load", save=found["save"])["match"]
        match = first("begin", game="miru", seed=1)["match"]
        token = first("invite", match=match, seats=["player"])["links"]["player"]
        for entry in played.history:
            first.caller(token)("play", action=entry.action)
        first.process.kill()
    with serving(tmp_path, "--host", "127.0.0.1") as second:
        assert second.token == first.token
        assert second("save", match=match)["save"] == tabletop.dumps(played)
        assert second.caller(token)("see")["seen"]["decision"] == 8
        assert kind_of_refusal(second, "see", match=coded) == "bad_save"
        assert json.loads(second("save", match=coded)["save"])["variants"] == [{"name": "faulty"}]
        second.process.send_signal(signal.SIGTERM)
        assert second.process.wait(PATIENCE) == 143
    assert (tmp_path / "store.sqlite3").stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve", "--port", port, "--store", "store.sqlite3")
    assert (run.status, f"Cannot listen on 127.0.0.1, port {port}" in run.err) == (2, True)
