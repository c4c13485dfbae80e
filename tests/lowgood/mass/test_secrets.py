import pytest

from tabletop import Played, Seeded
from tabletop.testing import check_game
from tests.lowgood.mass.helpers import begin, game, hero, militia, rabble, soldier
from tests.sizes import sized

A, B = [soldier(2), militia(2), hero()], [militia(3), rabble(5), soldier()]


def test_an_order_is_in_nothing_that_the_other_side_sees_until_both_are_in():
    one, other = (begin(A, B).play(f"next {kind}").play("rest") for kind in ("rabble", "soldier"))
    for part in ("state", "view", "events", "prompt", "legal_actions", "history"):
        assert getattr(one.seen_by("b"), part) == getattr(other.seen_by("b"), part)
    assert one.seen_by("a").history == (Played("next Rabble"), Played("rest"))
    assert one.seen_by("a").state.b.order == ("Rabble", "Militia", "Soldier")
    assert "First to take damage: Rabble" in str(one.play("rest").seen_by("b").view)


def test_any_order_can_be_imagined_for_the_other_side():
    match = begin(A, B, options={"who_flees": "owner_picks"}).play("rest").play("rest")
    states = [match.game.imagine(match.seen_by("b").state, "b", Seeded(n)) for n in range(60)]
    assert len({s.b.order for s in states}) == len({s.a.flight for s in states}) == 6
    assert {(s.a.order, s.b.flight) for s in states} == {((), ())}


@sized("decisions", 200, 400)
@pytest.mark.parametrize("targets", [{}, {"a_targets": ["rabble"], "b_targets": ["hero"]}])
def test_no_order_of_flight_leaks(targets, decisions):
    setup = {"a": {"soldier": 2, "militia": 2, "hero": 1}, "b": {"militia": 3, "rabble": 5}}
    report = check_game(game(who_flees="owner_picks"), setup=setup | targets, decisions=decisions)
    assert report.decisions > 50
