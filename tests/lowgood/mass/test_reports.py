import pytest
from markdown_it import MarkdownIt

from tabletop import Scripted
from tabletop.lowgood import mass
from tabletop.lowgood.mass import Unit
from tests.lowgood.mass.helpers import fight, rabble, soldier


def report(name):
    army, turn = [Unit(name, 0, 1, 2)], mass.game().turn(Scripted())
    return mass.report(mass.battle(army, [rabble()], turn, names=(name, "b")))


def test_the_report_of_a_battle():
    lines = mass.report(fight([soldier(2, health_modifier=1)], [rabble(12)], [6, 1])).splitlines()
    assert lines[:3] == ["## a against b", "", "Victory for a, by 3: 15 to 12."]
    assert "| Soldier | d6+4, health +1 | 2 | 15 | 1 | 0 | 1 | 1 |" in lines
    assert "| Rabble | 1 | 12 | 12 | 12 | 0 | 0 | 0 |" in lines
    assert "b loses the attack of 3 who run (3 killed as they run)." in lines
    assert "Victory for b, by 1: 2 to 1." in mass.report(fight([rabble()], [rabble(2)]))
    assert "It dealt 15 damage, and took 9." in lines
    assert "A draw: 1 to 1." in mass.report(fight([rabble()], [rabble()]))


@pytest.mark.parametrize(
    "name",
    [
        *["[x](http://a.b)", "![x](y.png)", "<img src=x>", "<http://a.b>", "[[x]]", "a|b", "a\\|b"],
        *["**x** _y_ `z`", "~~x~~", "&amp;", "x #", "x\\", "=1+1", "@all", "www.a.b"],
    ],
)
def test_names_stay_text(name):
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(report(name))
    spans = [span for block in blocks for span in block.children or ()]
    assert {span.type for span in spans} == {"text"}
    assert [span.content for span in spans].count(name) == 2  # Its heading, and its cell.


@pytest.mark.parametrize("live", ["[[", "]]", "http:", "www.", " @", "\r", "\x1b"])
def test_nothing_is_left_for_a_forum_or_a_terminal_to_act_on(live):
    assert live not in report("[[x]] http://www.a.b @all \r\x1b")
