"""What a player sees and is told on a journey."""

import os
import re
from xml.etree import ElementTree

import pytest

import tabletop
from tabletop import Match, Variant, hexcrawl

GAME = hexcrawl.game()
START = Match.begin(GAME, seed=1)


def hints(match):
    return {str(each): match.game.describe(match.state, each) for each in match.legal_actions}


def test_enter_repeats_the_last_region_even_after_a_save(cli):
    assert GAME.prompt(START.state).default is None
    cli("play", "hexcrawl", "--own-dice", "--save", "g.json", typed="Aunts & Uncles\n5\n\n6\n")
    cli("resume", "g.json", typed="\n4\n\n1\n\n5\n")
    onward = "depart aunts_and_uncles"
    played = [entry.action for entry in tabletop.load("g.json").history]
    assert played == [onward, onward, onward, "elect Scout", onward]


def test_hints_give_the_chances():
    """Four faces in six bring something, so two checks are both blank one time in nine."""
    assert hints(START)["depart topshelf"] == "67% eventful; factions lean to Devil"
    assert hints(START)["signature strong"] == "2 checks a hex: 89% eventful"
    strong = hints(START.play("signature strong"))
    assert strong["depart solar_desert"] == "89% eventful; factions lean to Duster or Trucker"


@pytest.mark.parametrize(
    ("face", "text", "reason"),
    [
        (5, "elect Seer", "no personal event"),
        (5, "signature faint", "so already"),
        (4, "depart topshelf", "first `elect`"),
        (4, "elect Zed", "nobody in the party"),
    ],
)
def test_a_refusal_gives_its_reason(face, text, reason):
    with pytest.raises(tabletop.IllegalAction, match=reason):
        START.play("depart topshelf", faces=[face]).play(text)


def test_every_action_of_the_default_party_is_listed():
    met = {each for past in START.play_out("random").replay() for each in past.legal_actions}
    assert met == set(GAME.every_action())


def test_the_glossary_follows_the_tables_in_force():
    game = hexcrawl.game(
        Variant("x", rules={"regions": {"topshelf": {"factions": {"1-3": "Imp"}}}})
    )
    assert game.explain("topshelf").endswith("Imp 50%, Devil 33%, Other 17%.")


def test_the_trail_shows_what_each_hex_brought():
    match = START.play("depart topshelf", faces=[5]).play("depart topshelf", faces=[4])
    assert GAME.panels(match.state)[1].tiles[1].name == ""  # Not "quiet": it is still to be rolled.
    match = match.play("elect Seer", faces=[2]).play("depart topshelf", faces=[2, 4, 1, 1, 1, 1])
    _, board, *_ = GAME.panels(match.state)
    assert "".join(tile.sign for tile in board.tiles) == "-pt" + "." * 18
    assert [token.tile for token in board.tokens] == ["hex 3"]
    assert {"Leak", "Canyon", "Topshelf"} <= set(re.findall(">([^<]+)<", GAME.svg(match.state)))


def test_the_manuals_picture_is_current(examples):
    """To draw it afresh: RECORD=1 pytest tests/hexcrawl"""
    match = Match.begin(GAME, seed=2)
    for region in ["topshelf"] * 4 + ["solar_desert"] * 5 + ["mercurial_ponds"] * 5:
        match = match.play(f"depart {region}")
        match = match.play("elect Seer") if match.state.pending else match
    path, svg = examples.parent / "images" / "hexcrawl.svg", GAME.svg(match.state)
    if os.environ.get("RECORD"):
        svg.save(path)
    assert path.read_text("utf-8") == svg


def test_a_long_trail_moves_with_the_party_and_keeps_labels_as_text():
    game = hexcrawl.game(
        Variant("x", rules={"check": {"1-6": "terrain"}, "terrain": {"1-6": "<b>&\x1b"}})
    )
    match = Match.begin(game, seed=1, setup={"hexes": 100}).play_out("basic", limit=70)
    _, board, *_ = game.panels(match.state)
    assert [tile.sign != "." for tile in board.tiles] == [True] * 16 + [False] * 5
    assert "<b>&\\x1b" in ElementTree.fromstring(game.svg(match.state)).itertext()
