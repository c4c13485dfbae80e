import os
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import tabletop
from tabletop import Match, Span, Table, View, analysis, bitparty, miru
from tabletop._internal.text import cells, columns
from tabletop.dice import parse
from tabletop.engine.view import wrapped
from tabletop.tables import parse_tables

HOSTILE = '</text><script>&"\x1b\uffff$x$'
SHOWN = '</text><script>&"\\x1b\ufffd$x$'


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(svg):
    return [each.text for each in elements(svg, "text")]


def html_text(html):
    """The tags that a browser would see, and the text."""
    tags, pieces, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = pieces.append
    parser.feed(html)
    return tags, "".join(pieces)


@pytest.mark.parametrize("name", tabletop.game_names())
def test_every_game_is_drawn_from_its_start_to_its_end(name):
    game = tabletop.load_game(name)
    story = list(Match.begin(game, seed=1).play_out(game.default_bot).replay())
    for match in (*story[::25], story[-1]):
        assert texts(game.svg(match.state))
        assert match._repr_svg_() == game.svg(match.state)._repr_svg_()


def test_mirus_map_has_a_hex_for_each_tile_and_the_sheet():
    svg = miru.game().svg(Match.begin(miru.game(), seed=7).play("start E12").state)
    assert len(elements(svg, "polygon")) == 9 * 12 + 5  # The key has one for each terrain.
    assert {"Wanderer", "10/20", "A", "I", "01", "12"} <= set(texts(svg))


def test_a_terrain_of_your_own_is_drawn_with_its_sign():
    ice = {"name": "Ice", "sign": "i", "colour": "blue", "events": {"1-6": "nothing"}}
    ice |= {"ruins": {"1-6": "forest_r1"}, "encounters": {"1-6": "forest_r1"}}
    game = miru.game(tabletop.Variant("ice", rules={"terrains": {"ice": ice}}))
    assert {"Ice", "i"} <= set(texts(game.svg(Match.begin(game, seed=7).state)))


def test_bitpartys_board_has_a_sprite_for_each_thing_on_it():
    drawn = "TTTBTTT\n~~~=~~~\nT$!.r.T\nTK.S.$T"
    match = Match.begin(bitparty.game(), seed=1, setup={"map": drawn, "party": [{"name": "Zed"}]})
    svg = match.game.svg(match.state)
    stamps = [use.get("href").removeprefix("#bitparty-") for use in elements(svg, "use")]
    in_the_key = 1
    assert (stamps.count("tree"), stamps.count("water"), stamps.count("broken")) == (10, 6, 1)
    assert stamps.count("chest") == 2 + in_the_key
    assert {"Zed", "Rabbid Rabbit"} <= set(texts(svg))


def test_names_stay_text_in_pictures():
    solo = Match.begin(miru.game(), seed=1, setup={"name": "<b>&\x1b"})
    party = Match.begin(bitparty.game(), seed=1, setup={"party": [{"name": "<b>&\x1b"}]})
    for match in (solo, party):
        assert "<b>&\\x1b" in texts(match.game.svg(match.state))
    assert texts(View(((Span(HOSTILE, 'reverse " onload="x'),),))._repr_svg_()) == [SHOWN]


def test_a_distribution_has_a_bar_in_proportion_for_each_total():
    svg = parse("2d6").odds()._repr_svg_()
    heights = [float(group[1].get("height")) for group in elements(svg, "g")]
    assert [round(h / heights[0]) for h in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert len(elements(parse("100d20").odds()._repr_svg_(), "g")) < 70


def test_tables_display_their_rows_and_chances_as_text():
    tags, text = html_text(Table("d4", {1: HOSTILE, "2-4": "sun"})._repr_html_())
    assert tags == {"table", "tr", "th", "td", "span"}
    assert text == f"d4ResultChance1{SHOWN}25.0%2-4sun75.0%"
    tables = parse_tables("d2,Sky\n1,<i>rain\n2,sun\n", "csv", "Weather")
    assert html_text(tables._repr_html_())[1].endswith("d2SkyChance1<i>rain50.0%2sun50.0%")


def test_results_display_what_they_print():
    game = miru.fight.game()
    easy = tabletop.Variant("<b>easy", rules={"enemies": {"buster_t7": {"hp": 2}}})
    odds, run = (
        analysis.odds(game, "basic"),
        analysis.simulate(game, 50, "basic", seed=0, workers=1),
    )
    for result in (odds, run, analysis.compare(game, easy, bot="basic")):
        tags, text = html_text(result._repr_html_())
        assert tags == {"table", "tr", "th", "td", "p"}
        assert "".join(text.split()) == "".join(str(result).split())


def test_wide_letters_count_double_in_a_terminal():
    lines = [line[0].text for line in wrapped("無限増殖 " * 30)]
    assert max(map(cells, lines)) <= 79 < 2 * max(map(len, lines)) + 9
    assert columns([["無限", "x"], ["abc", "y"]]) == ["無限  x", "abc   y"]


def test_play_and_replay_draw_the_last_position(cli, tmp_path):
    save, first, second = (tmp_path / name for name in ("game.json", "a.svg", "b.svg"))
    cli("play", "miru", "--seed", "7", "--bot", "basic", "--save", save, "--svg", first)
    cli("replay", save, "--svg", second)
    match = tabletop.load(save)
    assert first.read_text("utf-8") == second.read_text("utf-8") == match.game.svg(match.state)


@pytest.mark.parametrize(("name", "cause"), [("game.json", "end in .svg"), ("no/a.svg", "folder")])
def test_a_picture_that_could_not_be_written_is_refused_before_play(cli, tmp_path, name, cause):
    result = cli("play", "miru", "--bot", "basic", "--svg", tmp_path / name)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


@pytest.mark.parametrize(("name", "seed", "decisions"), [("miru", 1, 290), ("bitparty", 1, 70)])
def test_the_manuals_pictures_are_current(name, seed, decisions, examples):
    """To draw them afresh: RECORD=1 pytest tests/test_pictures.py"""
    match = Match.begin(tabletop.load_game(name), seed=seed).play_out("careful", limit=decisions)
    path, svg = examples.parent / "images" / f"{name}.svg", match.game.svg(match.state)
    if os.environ.get("RECORD"):
        svg.save(path)
    assert path.read_text("utf-8") == svg
