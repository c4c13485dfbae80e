"""One-offs, procedures, numbers and settling."""

import pytest

from tabletop import (
    InvalidValue,
    Match,
    NewAction,
    Scripted,
    UnknownName,
    Variant,
    evolve,
    on,
    replace,
)
from tabletop.lowgood import mass
from tabletop.lowgood.mass import Side, Unit
from tabletop.lowgood.mass.events import Killed
from tabletop.testing import check_game
from tests.lowgood.mass.helpers import each, game, militia, rabble, soldier

FIGHT_ON = {"options": {"fight_on": True}}


def varied(**parts):
    return mass.game(Variant("x", **parts))


def begin(a, b, *faces, **parts):
    return Match.begin(varied(**parts), dice=Scripted(faces), setup={"a": a, "b": b})


def action(do, ends_turn=False):
    return [NewAction("do it", when=lambda *_: True, do=do, ends_turn=ends_turn)]


def breathe(state, use, turn):
    return state.with_side(use.enemy.kill("rabble", 2 * use.unit.count, turn))


WYRMS = Unit("Wyrm", 0, 5, 2, one_off="breathe")


def test_settling_nothing_does_nothing_in_any_state():
    played = game(fight_on=True, who_flees="owner_picks")
    for past in Match.begin(played, seed=1).play_out("random").replay():
        turn = played.turn(Scripted([]))
        assert mass.RULESET.settle(past.state, past.state, turn, False) == past.state
        assert (turn.events, mass.RULESET.turn_is_open(past.state)) == ([], not past.outcome)


def test_a_turn_is_spent_on_the_rest_of_an_order_and_then_on_the_roll():
    army = [rabble(3), Unit("Ogre", 0, 4)]
    match = begin(army, [*army, rabble()], actions=action(lambda s, t: s, True)).play("do it")
    assert (match.state.b.order, match.state.side.name) == (("Rabble", "Ogre"), "b")
    assert (match.state.enemy.name, match.play("do it").outcome) == ("a", None)
    assert match.play("do it").play("do it").outcome.name == "loss"


@pytest.mark.parametrize("ends_turn", [False, True])
def test_an_army_that_is_wiped_out_before_the_roll_has_lost(ends_turn):
    def plague(state, turn):
        return evolve(state, b=evolve(state.b, army=(rabble(0), militia(0))))

    match = begin([rabble()], [rabble(), militia()], actions=action(plague, ends_turn)).play(
        "do it"
    )
    assert (match.outcome.name, match.state.picking, match.state.rounds) == ("win", None, ())


def test_no_order_is_asked_for_a_single_kind():
    raid = action(lambda state, turn: state.with_side(state.b.kill("Militia", 9, turn)))
    match = begin([rabble()], [rabble(), militia(2)], actions=raid).play("do it")
    assert (match.events, match.state.picking) == ((Killed("b", "Militia", 2),), None)


def test_a_reaction_can_end_a_battle_that_would_go_on_but_not_overturn_a_single_roll():
    doom = on(mass.Battle, lambda state, _, turn: state.with_side(state.a.kill("Wall", 9, turn)))
    a, b = ([Unit("Wall", 0, 1, count, health_modifier=50)] for count in (3, 2))
    assert begin(a, b, rules=FIGHT_ON).play("fight").outcome is None
    assert begin(a, b, rules=FIGHT_ON, reactions=[doom]).play("fight").outcome.name == "loss"
    assert begin(a, b, reactions=[doom]).play("fight").outcome.name == "win"


def test_reinforcements_let_a_lost_battle_go_on():
    relief = on(mass.Battle, lambda s, _, turn: s.with_side(s.b.reinforce(soldier(2), turn)))
    match = begin([rabble(5)], [rabble()], rules=FIGHT_ON, reactions=[relief]).play("fight")
    assert (match.outcome, match.state.b.army) == (None, (soldier(2),))


def test_units_that_join_or_are_killed_outside_the_roll_are_accounted_for():
    def after(state, battle, turn):
        pursued = state.b.kill("Rabble", 3, turn, fled=True)
        return state.with_side(pursued.reinforce(militia(), turn))

    played = varied(reactions=[on(mass.Battle, after)], effects={"breathe": breathe})
    setup = {"a": [WYRMS, soldier(9)], "b": [soldier(3), rabble(30)]}
    report = check_game(played, setup=setup, decisions=60)
    assert report.applied["every unit lives or is counted dead"] > 0


def test_killing_goes_row_by_row_and_takes_the_wounded_first():
    side, turn = Side("b", (soldier(2), rabble(), soldier(3, wounds=4))), game().turn(Scripted([]))
    assert side.kill("soldier", 3, turn).army == (rabble(), soldier(2))
    assert side.kill("hero", 3, turn) == side
    assert turn.events == [Killed("b", "Soldier", 3)]
    with pytest.raises(InvalidValue, match="lose -1 units"):
        side.kill("soldier", -1, turn)
    with pytest.raises(UnknownName, match="'c' is not in the battle"):
        mass.State(side, side).with_side(Side("c", ()))


def test_a_one_off_runs_before_the_roll_in_the_game_the_function_and_the_forecast():
    """Two wyrms burn 4 of 20 rabble, and lose by 6. One flees, and the other kills 5 more."""
    a, b, effects = [WYRMS], [rabble(20)], {"breathe": breathe}
    assert begin(a, b, effects=effects).play("fight").state.b.survivors == (rabble(11),)
    played = varied(effects=effects)
    assert mass.battle(a, b, played.turn(Scripted([]))).b.total == 16
    assert mass.expected_casualties(played, {"a": a, "b": b}, runs=2).b.dead == {"Rabble": 9}


def test_an_attack_bonus_sees_the_enemy_counts_for_the_fled_and_does_not_last():
    def pikes(unit, side, enemy, turn):
        return 2 * any("mounted" in each.tags for each in enemy.army)

    played = varied(procedures=[replace(mass.procedures.attack_bonus, pikes)])
    riders = [Unit("Rider", 0, 17, tags=("mounted",))]
    battle = mass.battle([rabble(5)], riders, played.turn(Scripted([])))
    assert (battle.a.total, battle.a.fled, battle.a.damage) == (15, 2, 9)
    assert battle.a.ranks[0].unit == rabble(5)


def test_casualties_are_a_procedure():
    one_each = replace(mass.procedures.casualties, lambda side, *_: [(1, 0)] * len(side.army))
    turn = varied(procedures=[one_each]).turn(Scripted([]))
    assert each(mass.battle([rabble(4), rabble(2)], [rabble()], turn).a, "dead") == [1, 1]


def test_the_percentages_count_alike_in_a_battle_and_in_the_vectorised_runs():
    """30 against 19: half of 11 is 5 who flee, and a quarter of 30 and of 14 is 7 and 3."""
    played = varied(rules={"flight_percent": 50, "damage_percent": 25})
    a, b = [rabble(30)], [rabble(19)]
    battle = mass.battle(a, b, played.turn(Scripted([])))
    assert (battle.b.fled, battle.b.dead, battle.a.dead) == (5, 7, 3)
    forecast = mass.expected_casualties(played, {"a": a, "b": b}, runs=3)
    means = (forecast.b.fled, forecast.b.dead, forecast.a.dead)
    assert means == ({"Rabble": 5}, {"Rabble": 7}, {"Rabble": 3})


@pytest.mark.parametrize(("strong", "weak"), ["ab", "ba"])
def test_a_game_has_a_winner_under_rules_that_the_default_armies_do_not_fit(strong, weak):
    wounded = mass.game(Variant("wounded", rules={"units": {"rabble": {"wounds": 5}}}))
    setup = {strong: {"dragon": 30}, weak: {"militia": 1}}
    assert Match.begin(wounded, seed=1, setup=setup).play_out("basic").outcome.winners == (strong,)
