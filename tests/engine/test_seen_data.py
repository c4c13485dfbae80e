import json
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

import tabletop
from tabletop import Game, Match, evolve, miru
from tabletop.engine.seen_data import event_data
from tabletop.grids import Hex
from tests.conftest import EXAMPLES
from tests.rpc.checking import check


@dataclass
class TrapSprung:
    kind: str
    where: Hex
    odds: Fraction
    victims: frozenset


class Gained(NamedTuple):
    amount: float


def test_any_event_has_a_kind_its_text_and_its_fields():
    trap = TrapSprung("pit", Hex(3, 7), Fraction(1, 3), frozenset("ba"))
    fields = {"kind_": "pit", "where": "C07", "odds": "1/3", "victims": ["a", "b"]}
    assert event_data(trap) == {"kind": "trap_sprung", "text": str(trap), **fields}
    assert event_data(Gained(float("inf")))["amount"] == "inf"
    told = {"kind": "told", "text": "Rain."}
    assert event_data("Rain.") == told
    assert event_data(tabletop.Told("Rain.")) == told | {"text_": "Rain."}
    assert event_data(type("HPLost", (), {})())["kind"] == "hp_lost"
    assert event_data(type("Renamed", (), {"tag": "older"})())["kind"] == "older"
    rolled = event_data(tabletop.Rolled("luck", "Ash", 6, (4,)))
    assert (rolled["kind"], rolled["faces"], rolled["sides"]) == ("rolled", [4], 6)


def test_an_amendment_shows_no_state():
    match = Match.begin(miru.game(), seed=1).amend(values={"hero hp": 3}, note="ouch")
    [event] = match.seen_by("player").as_data()["events"]
    assert (event["kind"], event.keys()) == ("amended", {"kind", "text", "note", "variants"})


def test_an_action_names_the_tile_that_it_concerns():
    data = Match.begin(miru.game(), seed=1).play("start E12").seen_by("player").as_data()
    assert [(each["text"], each["concerns"]) for each in data["actions"]][:2] == [
        ("move ne", "F11"),
        ("move e", "F12"),
    ]


@pytest.mark.parametrize("name", tabletop.game_names())
def test_each_board_comes_drawn_with_its_tiles_named(name):
    match = Match.begin(tabletop.load_game(name), seed=1).play_out("random", limit=6)
    data = check("seen", match.seen_by(match.actor).as_data(pictures=True))
    assert json.loads(json.dumps(data)) == data
    for board in (panel for panel in data["panels"] if panel["kind"] == "board"):
        drawn = {each.get("data-tile") for each in ElementTree.fromstring(board["svg"]).iter()}
        assert drawn >= {tile["id"] for tile in board["tiles"]}


@pytest.mark.parametrize("path", sorted((EXAMPLES / "cookbook").glob("*.py")), ids=lambda p: p.stem)
def test_every_recipe_gives_data(path):
    variant = tabletop.load_variant(path)
    match = Match.begin(tabletop.load_game(variant.game, variant=variant), seed=1)
    match = match.play_out("random", limit=5)
    data = check("seen", match.seen_by(match.actor).as_data())
    assert [each["text"] for each in data["actions"]] == [*map(str, match.legal_actions)]


def test_a_game_with_no_panels_gives_its_view_and_its_own_picture(pig):
    game = Game(evolve(pig.ruleset, panels=None, picture=lambda state, rules: "<svg/>"))
    seen = Match.begin(game, seed=1).seen_by(None)
    data = check("seen", seen.as_data(pictures=True))
    assert (data["picture"], data["panels"][0]["notes"]) == ("<svg/>", str(seen.view).splitlines())
    assert (data["actions"], "picture" in seen.as_data()) == ([], False)
