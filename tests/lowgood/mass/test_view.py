import pytest

from tabletop import Gauge, IllegalAction
from tabletop.lowgood.mass import Unit
from tabletop.panels import Sheet
from tests.lowgood.mass.helpers import begin, dragon, game, militia, rabble, soldier


def hints(match):
    return {str(each): match.game.describe(match.state, each) for each in match.legal_actions}


def test_each_kind_shows_what_became_of_it():
    match = begin([rabble(12, health_modifier=9)], [soldier(2, attack_modifier=1)], [6, 1])
    state = match.play("fight").state
    sheets = {each.id: each for each in match.game.panels(state) if isinstance(each, Sheet)}
    mob = sheets["Rabble of a"]
    assert (mob.gauges["Units"], mob.tags) == (Gauge(7, 12), ("4 fled", "1 dead"))
    assert sheets["Soldier of b"].subtitle == "attack d6+4 (+1), health 7"
    assert (sheets["b"].tags, sheets["b"].stats["Rolled"]) == (("victory",), "17")


def test_no_order_shows_in_the_picture_until_both_are_in():
    start = begin(*[[soldier(), militia(), rabble()]] * 2)
    one, other = start.play("next rabble").play("rest"), start.play("rest")
    assert one.game.svg(one.state) == other.game.svg(other.state)


def test_the_picture_of_the_largest_armies_stays_small():
    many = [Unit(f"kind {n}", 6, 1, 50_000) for n in range(200)]
    match = begin(many, [dragon(4), rabble(9_000_000)])
    svg = match.game.svg(match.state)
    assert "Only 9 kinds a side are drawn" in svg
    assert len(svg) < 500_000


def test_hints():
    # d6+4 beats 7 on three faces, and falls short on two.
    assert hints(begin([soldier()], [rabble(7)])) == {"fight": "the roll goes to a 50%, to b 33%"}
    assert hints(begin([soldier(50)], [rabble(251)]))["fight"].endswith("a >99%, to b <1%")
    assert hints(begin([soldier()], [rabble(11)]))["fight"].endswith("a 0%, to b 100%")
    ordering = begin([rabble()], [soldier(3, wounds=2), rabble()])
    assert hints(ordering)["next Soldier"] == "19 damage kills all; their scores come to 12"


@pytest.mark.parametrize(
    ("before", "text", "reason"),
    [
        ([], "fight", "the orders are not all in"),
        ([], "next dragon", "still to place are Soldier, Militia, Rabble"),
        (["next rabble"], "next rabble", "Rabble is already in the order"),
        (["rest"], "rest", "time to `fight`"),
    ],
)
def test_a_refusal_says_why(before, text, reason):
    match = begin([rabble()], [soldier(), militia(), rabble()])
    for each in before:
        match = match.play(each)
    with pytest.raises(IllegalAction, match=reason):
        match.play(text)


def test_the_glossary_follows_the_options():
    assert "is passed over" in game().explain("flight")
    assert "ends the flight" in game(flight_stops=True).explain("flight")
