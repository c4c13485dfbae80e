import json
from pathlib import Path

import pytest

from tabletop._internal.text import cells
from tabletop.cli.menu import menu

MARKET = f"{Path(__file__).parents[1] / 'engine' / 'market.py'}:MARKET"


@pytest.fixture
def market(cli):
    def play(*lines):
        run = cli("play", MARKET, "--save", "game.json", typed="\n".join(lines) + "\n")
        return run.out, json.loads(Path("game.json").read_text("utf-8"))["history"]

    return play


@pytest.mark.parametrize(
    ("lines", "history"),
    [
        (["buy fig x2", "leave"], ["buy fig", "buy fig", "leave"]),
        (["buy fig 9", "leave"], ["buy fig"] * 4 + ["leave"]),
        (["1 ×2", "again"], ["buy fig"] * 3),
        (["beg 4", "again 2"], ["beg 4"] * 3),
        (["leave", "always sing", "leave x2"], ["leave", "sing"] * 3),
        (["leave", "always", "ask", "leave", "sing"], ["leave", "fast", "leave", "sing"]),
        (["leave", "always", "beg", "leave", "undo"], ["leave", "fast", "beg"]),
    ],
)
def test_the_history_holds_single_actions(market, lines, history):
    assert market(*lines)[1] == history


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("again", "no action to repeat"),
        ("leave x0", "from 1 to 1,000"),
        ("leave x99999", "from 1 to 1,000"),
        ("always", "no default"),
        ("always dance", "not an action here"),
        ("ask", "no standing answer"),
        ("buy lamp 2", "it costs 50"),
        ("set hp", "Say what to set"),
        ("set mana 3", "no gauge or number"),
        ("set hp 6", "from 0 to 5"),
        ("help fgi", "no term 'fgi'"),
        ("help fig", "Supper, for 2 coins."),
        ("help 1", "Pay its price."),
        ("help again", "repeat the last action"),
        ("set", "hp  5/5"),
        ("actions", "buy lamp: it costs 50"),
    ],
)
def test_a_line_that_is_no_move_is_answered(market, line, said):
    out, history = market(line)
    assert (said in out.partition("> ")[2], history) == (True, [])


def test_a_game_opens_with_its_goal_and_the_story_stands_under_the_picture(market):
    opening, after = market("beg")[0].split("> ")[:2]
    assert (
        opening.index("Trader") < opening.index("Goal: Last 6 days.") < opening.index("1 buy fig")
    )
    assert after.index("Coins 10") < after.index("Day 1: beg.") < after.index("The market is open")


def test_setting_a_gauge_is_an_amendment_that_can_be_undone(market):
    out, [entry] = market("set hp to 3/7")
    assert (entry["amend"]["state"]["hp"], "HP 3/7" in out) == ({"value": 3, "maximum": 7}, True)
    assert market("beg", "set coins 1", "undo")[1] == ["beg"]


@pytest.mark.parametrize("room", [4, 9, 14, 20, 200])
def test_a_long_menu_fits_its_room_and_keeps_what_hints_it_can(room):
    moves = [(f"move A{n}", "a wolf is near " * 6) for n in range(40)]
    actions = [*moves, ("attack wolf", "60% to hit"), ("end", "")]
    lines = ["".join(s.text for s in line) for line in menu(actions, {"buy x": "dear"}, 79, room)]
    assert (len(lines) <= room, max(map(cells, lines)) < 80) == (True, True)
    text = "\n".join(lines)
    assert ("`actions`" in text, "a wolf" in text) == (room < 200, room == 200)
    assert room < 14 or all(part in text for part in ("40 ", "60% to hit", "42 end", "dear"))


def test_an_odd_die_comes_with_advice_and_enter_rolls_it(cli, write):
    source = """
from attrs import evolve
from tests.engine.market import MARKET, State
ODD = evolve(MARKET, start=lambda setup, turn: State(coins=turn.die(7, "coins")))
"""
    write("odd.py", source)
    out = cli("play", "odd.py:ODD", "--own-dice", typed="\n").out
    assert "No d7? Roll a d8 until it shows 7 or less" in out
    assert f"Coins {out.partition('It shows ')[2][0]}" in out


def test_a_number_that_names_a_target_is_never_taken_for_a_count(cli):
    typed = "set wolf 2 hp 0\nattack wolf 2\n1 2\n"
    run = cli("play", "lowgood.skirmish", "--seed", 1, "--json", typed=typed)
    assert run.json["decisions"] == 0


def test_enough_of_a_games_own_action_wins_over_a_word_of_the_prompt(cli, write):
    source = """
from tabletop import Outcome, Ruleset
ACTIONS = ["roll again", "set sail", "ask the oracle", "rest"]
OWN = Ruleset(
    name="own", rules=None, state=int, start=lambda *_: 0, step=lambda n, *_: n + 1,
    legal_actions=lambda n, _: ACTIONS * (n < 3),
    outcome=lambda n: Outcome("done") if n > 2 else None,
)
"""
    write("own.py", source)
    cli("play", "own.py:OWN", "--save", "game.json", typed="again\nset\nask oracle\n")
    history = json.loads(Path("game.json").read_text("utf-8"))["history"]
    assert history == ["roll again", "set sail", "ask the oracle"]
