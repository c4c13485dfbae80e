import json
from xml.etree import ElementTree

import pytest
from attrs import evolve

from tabletop import Game, Gauge, InvalidValue, Memory, Variant, View
from tabletop._internal.text import cells
from tabletop.panels import Board, Sheet, Tile, Token
from tests.engine.market import MARKET, Act, State

GAME = Game(MARKET)
HOSTILE = '<script>&"]]>\x07 龍龍龍' + "x" * 120


def showing(*panels):
    return Game(evolve(MARKET, panels=lambda state, rules: panels))


def grid(columns, rows, **options):
    tiles = [Tile(f"{c}.{r}", c + 1, r + 1) for c in range(columns) for r in range(rows)]
    return Board("", tiles, [Token("me", "1.1", sign="@"), Token("it", "1.1", sign="!")], **options)


def test_one_description_gives_text_a_picture_and_data():
    state = State(hp=Gauge(2, 5))
    assert str(GAME.view(state)).splitlines() == [
        "Trader  HP 2/5 ████░░░░░░  Coins 9",
        "Market",
        "f l @",
        "@ you  f fig  l lamp  r rug",
    ]
    elements = list(ElementTree.fromstring(GAME.svg(state)).iter())
    assert [e.get("data-tile") for e in elements if e.get("data-tile")] == ["fig", "lamp", "rug"]
    assert {"Trader", "2/5", "Coins 9"} <= {e.text for e in elements}
    sheet, board = json.loads(json.dumps([panel.as_data() for panel in GAME.panels(state)]))
    assert sheet["gauges"] == [{"name": "HP", "value": 2, "maximum": 5}]
    assert (board["kind"], board["tokens"][0]["tile"]) == ("board", "rug")


def test_hexes_are_staggered_and_sheets_stand_beside_a_tall_board():
    lines = str(showing(grid(3, 6, shape="hex", has_coordinates=True), Sheet("Ash")).view(State()))
    assert lines.splitlines()[:3] == ["    A   B   C      Ash", "01  .   .   .", "02    .  !.@  ."]


@pytest.mark.parametrize(
    "board",
    [grid(1, 1), grid(18, 9, shape="hex"), grid(60, 9, has_coordinates=True), Board("", [])],
)
@pytest.mark.parametrize("side", ["", "b"])
def test_any_text_fits_80_columns_and_stays_text(board, side):
    sheet = Sheet(
        HOSTILE, subtitle=HOSTILE, gauges={HOSTILE: Gauge(9, 0)}, stats={HOSTILE: HOSTILE},
        tags=[HOSTILE], lists={HOSTILE: [HOSTILE] * 2}, notes=[HOSTILE], side=side,
    )  # fmt: skip
    named = evolve(board, title=HOSTILE, tokens=[Token(HOSTILE, "0.0", sign="<", name=HOSTILE)])
    game = showing(named, sheet, evolve(sheet, side="a", is_out=True))
    assert max(map(cells, str(game.view(State())).splitlines())) < 80
    tags = {e.tag.partition("}")[2] for e in ElementTree.fromstring(game.svg(State())).iter()}
    assert tags <= {"svg", "title", "rect", "g", "text", "polygon"}


def test_a_board_may_draw_itself():
    own = '<?xml version="1.0"?><svg viewBox="0 0 400 320" width="9"><circle r="7"/></svg>'
    picture = ElementTree.fromstring(
        showing(grid(2, 2, draw=lambda: own), Sheet("Ash")).svg(State())
    )
    [inner] = picture.findall(".//{*}svg")
    assert (inner.get("width"), inner[0].get("r")) == ("400", "7")
    with pytest.raises(InvalidValue, match="viewBox"):
        showing(grid(2, 2, draw=lambda: "<svg/>")).svg(State())


def test_a_rulesets_own_view_or_picture_wins_and_a_plain_view_is_a_sheet():
    own = Game(evolve(MARKET, view=lambda *_: View.of("mine"), picture=lambda *_: "<svg/>"))
    assert (str(own.view(State())), own.svg(State())) == ("mine", "<svg/>")
    assert MARKET.view(State(), MARKET.rules) == GAME.view(State())
    plain = Game(evolve(own.ruleset, panels=None))
    assert plain.panels(State()) == (Sheet("", notes=["mine"]),)


def test_a_labelled_memory_is_in_the_text_and_the_picture():
    game = Game(MARKET, Variant("x", memories=[Memory("faith", 3, label="Faith")]))
    state = game.start(None)[0]
    assert str(game.view(state)).count("Faith") == game.svg(state).count("Faith") == 1


def test_an_action_names_what_it_concerns():
    assert GAME.concerns(State(), GAME.legal_actions(State())) == {
        Act("buy fig"): "fig",
        Act("beg"): "you",
    }
