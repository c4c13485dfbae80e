import base64
import io
import json
import tomllib
from functools import reduce

import openpyxl
import pytest

import tabletop
from tabletop import Match
from tabletop.engine import codec
from tabletop.rpc import Host
from tests.rpc.checking import Client, Refused

FRAIL = {"name": "frail", "rules": {"hero": {"max_hp": 12}}}


def refusal(call, method, **params):
    with pytest.raises(Refused) as refused:
        call(method, **params)
    return refused.value


def begun(call, game, **params):
    return call("begin", game=game, seed=1, **params)["match"]


def test_games_lists_what_the_command_line_offers(call):
    games = {game["name"]: game for game in call("games")["games"]}
    assert games.keys() == {"magpie", *tabletop.game_names()}
    assert games["miru.fight"]["variants"] == games["miru"]["variants"] == ["dog", "gentle"]
    assert (games["magpie"]["variants"], games["magpie"]["has_secrets"]) == ([], True)


@pytest.mark.parametrize("name", tabletop.game_names())
def test_the_default_setup_comes_as_data_that_begins_the_same_game(call, name):
    found = call("setup", game=name)
    match, seen, _ = call("begin", game=name, seed=1, setup=found["setup"]).values()
    usual = Match.begin(tabletop.load_game(name), seed=1)
    assert (call("save", match=match)["save"], seen["seats"]) == (
        tabletop.dumps(usual),
        found["seats"],
    )


@pytest.mark.parametrize(
    "variant",
    [FRAIL, {"text": json.dumps(FRAIL)}, {"text": "\ufeff[rules.hero]\r\nmax_hp = 12\r\n"}],
)
def test_a_variant_comes_as_data_or_as_a_files_text(call, variant):
    save = call("save", match=begun(call, "miru", variants=[variant]))["save"]
    assert tabletop.loads(save).game.rules.hero.max_hp == 12


@pytest.mark.parametrize("name", ["miru", "bitparty", "infinite_generation", "lowgood.mass"])
def test_the_fields_of_the_rules_are_those_of_a_variant(call, name):
    found, rules = call("rules", game=name), {}
    for field in found["fields"]:
        *tables, key = field["keys"]
        reduce(lambda table, key: table.setdefault(key, {}), tables, rules)[key] = field["value"]
    assert rules == codec.write(tabletop.load_game(name).rules)
    assert found["changes"] == []


def test_the_rules_come_with_meanings_bounds_and_changes(call):
    found = call("rules", game="miru", variants=[FRAIL])
    fields = {field["path"]: field for field in found["fields"]}
    assert (fields["hero.max_hp"]["value"], fields["hero.max_hp"]["bounds"][0]) == (12, 1)
    assert fields["options.minimum_one_damage"]["meaning"]
    assert [(c["path"], c["was"], c["is"]) for c in found["changes"]] == [("hero.max_hp", 20, 12)]
    assert tomllib.loads(found["toml"]) == found["variant"] == FRAIL | {"game": "miru"}


def test_a_variant_with_code_is_named_tuned_saved_and_loaded(call):
    save = call("save", match=begun(call, "miru", variants=[{"name": "dog", "params": {"hp": 9}}]))
    assert json.loads(save["save"])["variants"][0]["params"]["hp"] == 9
    assert call("save", match=call("load", **save)["match"]) == save
    assert call("load", save=json.loads(save["save"]))["seen"]["decision"] == 0


def test_no_text_in_a_message_is_a_path(call, write, examples):
    witness = write("witness", "")
    code = write("code.py", f"import os; os.remove({str(witness)!r})")
    assert refusal(call, "begin", game=f"{code}:X").code == 5
    assert refusal(call, "begin", game="miru", variants=[str(code)]).code == 5
    assert refusal(call, "begin", game="miru", variants=[str(examples / "gentle.toml")]).code == 5
    assert refusal(call, "begin", game="miru", setup=str(write("setup.json", "{}"))).code == -32602
    save = json.loads(call("save", match=begun(call, "miru"))["save"])
    assert refusal(call, "load", save=save | {"game": f"{code}:X"}).code == 8
    assert refusal(call, "load", save=save | {"variants": [{"name": str(code)}]}).code == 8
    assert witness.exists()


@pytest.mark.parametrize(
    ("method", "params", "code", "words"),
    [
        ("play", {"action": "dance"}, 2, "'dance' is not an action here"),
        ("play", {"action": "rest", "by": "b"}, 3, "for 'a' to decide"),
        ("play", {"action": "rest", "by": "b", "always": True}, 3, "for 'a' to decide"),
        ("play", {"action": "rest", "at": 4, "times": 2}, 3, "for decision 4"),
        ("play", {"action": "rest", "times": 0}, -32602, "times: 0 is not between 1 and 1,000"),
        ("play", {"action": "rest", "faces": [1]}, 1, "did not need the last 1"),
        ("play", {"acton": "rest"}, -32602, "Did you mean 'action'"),
        ("play", {"action": 3}, -32602, "action: Expected text"),
        ("see", {"seat": "c"}, 5, "no seat called 'c'"),
        ("see", {"match": "9"}, 6, "no match '9'"),
        ("see", {"at": 1}, 9, "the game is at 0"),
        ("undo", {}, 9, "nothing to undo"),
        ("hint", {"by": "b"}, 3, "for 'a' to decide"),
        ("ask", {"bot": "clever"}, 5, "no bot 'clever'"),
        ("seat_bots", {"bots": {"c": "random"}}, 5, "no seat called 'c'"),
        ("seat_bots", {"bots": {"b": ""}}, 5, "cannot be empty"),
        ("play", {"action": "rest", "revision": 1}, 3, "has changed since"),
        ("explain", {"term": "zzz"}, 5, "no term 'zzz'"),
    ],
)
def test_a_refusal_has_its_code_and_changes_nothing(call, method, params, code, words):
    match = begun(call, "lowgood.mass")
    before = call("matches")
    refused = refusal(call, method, **{"match": match} | params)
    assert (refused.code, words in str(refused)) == (code, True), refused
    assert call("matches") == before


def test_bad_data_lists_its_problems(call):
    variant = {"rules": {"hero": {"max_hp": "x"}}, "colour": 1}
    refused = refusal(call, "begin", game="miru", variants=[variant])
    paths = [problem.partition(":")[0] for problem in refused.data["problems"]]
    assert (refused.code, paths) == (7, ["'colour'", "rules.hero.max_hp"])


def test_open_matches_have_a_limit(call):
    matches = [begun(call, "hexcrawl") for _ in range(5)]
    assert refusal(call, "begin", game="hexcrawl").code == 10
    call("close", match=matches[0])
    assert begun(call, "hexcrawl") not in matches


def test_real_dice_are_asked_for_one_roll_at_a_time(call):
    match = begun(call, "lowgood.skirmish")
    need = refusal(call, "play", match=match, action="attack wolf 1", faces=[])
    assert (need.code, need.data["count"], need.data["sides"]) == (4, 1, 20)
    seen = call("play", match=match, action="attack wolf 1", faces=[20, 3])["seen"]
    assert [each["faces"] for each in seen["events"] if each["kind"] == "rolled"] == [[20], [3]]


def test_seated_bots_play_their_turns_and_undo_passes_over_them(call):
    match, first, _ = call("begin", game="magpie", seed=1, bots={"bo": "random"}).values()
    seen = call("play", match=match, action=first["actions"][0]["text"])["seen"]
    assert (seen["decision"], seen["actor"]) == (2, "Ann")
    assert any("Bo bids" in event["text"] for event in seen["events"])
    assert call("undo", match=match)["seen"] == first | {"events": []}
    assert call("seat_bots", match=match, bots={"Ann": "random", "Bo": "random"})["seen"]["outcome"]


def test_a_seat_learns_nothing_of_anothers_secret_choice(call):
    def known_to_bo(choice):
        match, seen, _ = call("begin", game="magpie", seed=1).values()
        call("play", match=match, action=seen["actions"][choice]["text"])
        return [
            call(method, match=match, seat=seat, **more)
            for seat in ("Bo", None, "Ann")
            for method, more in [("see", {"pictures": True}), ("see", {"at": 0}), ("story", {})]
        ]

    one, other = known_to_bo(0), known_to_bo(-1)
    assert one[:6] == other[:6]
    assert one[6] != other[6] and one[8] != other[8]
    dealt = [event for event in one[2]["steps"][0]["events"] if event["kind"] == "dealt"]
    assert {event["who"] for event in dealt} == {"Bo", ""}


def test_the_story_follows_play_and_undo(call):
    match = begun(call, "miru")
    events = [call("play", match=match, action=a)["seen"]["events"] for a in ("start E12", "ne")]
    steps = call("story", match=match, since=1)["steps"]
    assert [(each["action"], each["events"]) for each in steps] == [
        ("start E12", events[0]),
        ("move ne", events[1]),
    ]
    assert call("see", match=match, at=1)["seen"]["events"] == events[0]
    call("undo", match=match)
    call("play", match=match, action="move e")
    assert [each["action"] for each in call("story", match=match, since=2)["steps"]] == ["move e"]
    assert call("journal", match=match)["lines"] == list(
        tabletop.loads(call("save", match=match)["save"]).journal()
    )


def test_repeats_and_standing_answers(call):
    post = {"name": "Post", "hp": 50, "defence": 0, "esc": 1, "attack": {"1-6": 0}}
    setup = call("setup", game="miru.fight")["setup"] | {"enemy": post}
    play = {"match": begun(call, "miru.fight", setup=setup), "action": "attack hunting knife"}
    match = play["match"]
    assert call("play", **play, times=2)["seen"]["decision"] == 2
    seen = call("play", **play, always=True)["seen"]
    assert seen["outcome"]["name"] == "win"
    assert [each["actions"] for each in seen["answers"]] == [["attack hunting_knife"]]
    assert call("ask_again", match=match)["seen"]["answers"] == []


def test_explain_and_hint(call):
    match = begun(call, "miru", variants=["gentle"])
    gentle = call("explain", game="miru", variants=["gentle"], term="god")
    assert (
        call("explain", match=match, term="god")
        == gentle
        != call("explain", game="miru", term="god")
    )
    assert "goal" in [term["id"] for term in call("explain", match=match)["terms"]]
    assert call("hint", match=match)["above"][0] == "Chances are worked out only in a fight."


def test_dice(call):
    rolled = call("roll", dice="4d6kh3+@str", variables={"str": 2}, seed=5)
    assert rolled["total"] == sum(sorted(die["value"] for die in rolled["pools"][0])[1:]) + 2
    odds = call("odds", dice="2d2")
    assert odds["bars"] == [
        {"totals": total, "chance": chance}
        for total, chance in (("2", 0.25), ("3", 0.5), ("4", 0.25))
    ]
    assert (odds["mean"], odds["depth"]) == (3, None)
    assert refusal(call, "roll", dice="4d").code == 1


def test_a_table_comes_as_text_or_as_a_files_bytes(call):
    text = "d2,Fish\r\n1,Pike\r\n2,Café eel\r\n"
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(file)
    files = {"CSV": text.encode("utf-16"), "txt": text.encode("cp1252"), "xlsx": file.getvalue()}
    [table] = call("table", text=text, seed=1, count=20)["tables"]
    rows = {(each["range"], each["text"]) for each in table["results"]}
    assert rows == {("1", "Pike"), ("2", "Café eel")}
    for format, raw in files.items():
        found = call(
            "table", base64=base64.b64encode(raw).decode(), filename=f"a.{format}", seed=1, count=20
        )
        assert found["tables"][0]["results"] == table["results"]
    assert "not base64" in str(refusal(call, "table", base64="a"))


def test_a_move_from_before_an_undo_is_refused_by_its_revision(call):
    match, _, revision = call("begin", game="miru", variants=None, bots=None).values()
    move = {"match": match, "action": "start E12", "at": 0, "revision": revision, "by": "PLAYER"}
    assert call("play", **move)["seen"]["events"]
    assert call("ask_again", match=match)["seen"]["events"] == []
    call("undo", match=match)
    assert refusal(call, "play", **move).data["kind"] == "out_of_turn"


def test_slow_bots_hand_back_control_and_go_on_to_the_same_end(call, monkeypatch):
    options = {"game": "miru.fight", "seed": 1, "bots": {"player": "careful"}}
    whole = call("save", match=call("begin", **options)["match"])
    monkeypatch.setattr("tabletop.rpc.hosted.BOT_SECONDS", -1)
    match, seen, _ = call("begin", **options).values()
    assert (seen["decision"], seen["actor"]) == (1, "player")
    while not seen["outcome"]:
        seen = call("go_on", match=match)["seen"]
    assert call("save", match=match) == whole


@pytest.mark.parametrize(
    "damage", [{"first_dice": {"kind": "seeded", "seed": 99}}, {"history": ["dance"] * 9}]
)
def test_a_history_that_leads_elsewhere_tells_no_story(call, damage):
    played = Match.begin(tabletop.load_game("miru"), seed=1).play_out("careful", limit=9)
    match = call("load", save=json.loads(tabletop.dumps(played)) | damage)["match"]
    for method, more in [("story", {}), ("story", {"since": 3}), ("see", {"at": 1})]:
        assert refusal(call, method, match=match, **more).data == {"kind": "history"}


def test_a_long_story_comes_in_parts(call, monkeypatch):
    monkeypatch.setattr("tabletop.rpc.calls.MAX_STEPS_TOLD", 3)
    match = begun(call, "hexcrawl", bots={"player": "random"})
    assert refusal(call, "story", match=match).code == 10
    steps = call("story", match=match, since=4, until=6)["steps"]
    assert [each["decision"] for each in steps] == [4, 5, 6]


@pytest.mark.parametrize("text", ["", "[rules", "[rules.hero]\nmax_hp = 0x" + "f" * 4_000], ids=len)
def test_a_variants_bad_text_is_bad_data(call, text):
    assert refusal(call, "begin", game="miru", variants=[{"text": text}]).code == 7


def test_a_name_alone_is_the_variant_on_offer(call):
    assert begun(call, "miru", variants=[{"name": "dog"}])
    assert refusal(call, "begin", game="miru", variants=[{"name": "cat"}]).code == 5


def test_a_game_that_lists_no_seats_can_be_played_by_seat(pig):
    call = Client(Host(rulesets=[tabletop.evolve(pig.ruleset, seats=None)]).answer)
    first, second = pig.seats(Match.begin(pig).state)
    match, seen, _ = call("begin", game="pig", seed=1, bots={second: "random"}).values()
    while not seen["outcome"]:
        seen = call("play", match=match, action=seen["actions"][-1]["text"], by=first)["seen"]
        assert seen["seat"] == first
