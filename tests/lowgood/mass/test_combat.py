import pytest

from tabletop import Scripted, Variant, load, replace, wrap
from tabletop.errors import InvalidValue, UnknownName
from tabletop.lowgood import mass
from tabletop.lowgood.mass import Unit, procedures
from tests.lowgood.mass.helpers import dragon, each, fight, hero, militia, rabble, soldier
from tests.released import STORED


def test_the_five_sample_units():
    assert {id: (u.dice, u.health) for id, u in mass.game().rules.units.items()} == {
        "rabble": ("1", 1),
        "militia": ("d4+1", 3),
        "soldier": ("d6+4", 7),
        "hero": ("d100+50", 100),
        "dragon": ("d150+75", 150),
    }


def test_half_an_odd_die_is_rounded_down():
    assert Unit("Imp", 5, 2).health == 4


def test_every_unit_adds_its_roll_and_score():
    battle = fight([soldier(2), rabble(3)], [militia(3)], [6, 1, 4, 2, 3])
    assert (battle.a.total, battle.b.total, battle.margin) == (10 + 5 + 3, 5 + 3 + 4, 6)


def test_a_tie_has_damage_and_no_flight():
    battle = fight([soldier()], [rabble(7)], [3])
    assert (battle.margin, battle.a.fled, battle.b.fled) == (0, 0, 0)
    assert (battle.a.dead, battle.b.dead) == (1, 7)


@pytest.mark.parametrize(
    ("who_flees", "fled", "damage"),
    [("fit", [1, 2], 24 - 12), ("round_up", [2, 0], 24 - 10 - 5), ("reverse", [1, 2], 24 - 2 - 7)],
)
def test_the_margin_flees_in_scores_and_deals_nothing(who_flees, fled, damage):
    battle = fight([rabble(30)], [soldier(3), rabble(2)], [6, 1, 3], who_flees=who_flees)
    assert (battle.margin, each(battle.b, "fled"), battle.b.damage) == (6, fled, damage)
    assert (battle.a.fled, battle.a.damage, battle.a.dead) == (0, 30, damage)


def test_a_score_that_does_not_fit_is_passed_over():
    battle = fight([dragon(), rabble(20)], [soldier(17)], [1, *[6] * 17])  # 96 to 170.
    assert (each(battle.a, "fled"), battle.a.damage) == ([0, 20], 76)


def test_a_score_that_does_not_fit_can_stop_the_flight():
    assert fight([rabble(105)], [hero(), rabble(5)], [1], flight_stops=True).b.fled == 0  # By 49.
    assert each(fight([rabble(107)], [hero(), rabble(5)], [1]).b, "fled") == [1, 1]


def test_a_save_of_version_1_goes_on_with_flight_that_stops():
    match = load(STORED / "lowgood.mass" / "format1-flight-stops.json")
    again = match.undo().play("fight", faces=[*[6] * 17, 1])
    for kept in (match, again, list(match.replay())[-1]):
        assert (kept.state.rounds[0].b.fled, kept.state.rounds[0].b.damage) == (0, 96)


def test_narration_gives_the_winner_first_and_counts_each_unit_once():
    turn = mass.game().turn(Scripted([6, 1]))
    mass.battle([rabble(12, health_modifier=9)], [soldier(2, attack_modifier=1)], turn)
    assert [str(event) for event in turn.events[1:]] == [
        "a makes 12: Rabble 12 (12 × 1).",
        "b makes 17: Soldier 17 (2 × d6+4, modifier +1).",
        "b wins by 5: 17 to 12. a loses the attack of 5 who run (1 killed as they run). "
        "b takes 7 damage: 1 dead, 0 fled, 1 standing. "
        "a takes 17 damage: 1 dead, 4 fled, 7 standing.",
    ]


def test_the_margin_alone_as_damage():
    battle = fight([rabble(30)], [soldier(3), rabble(2)], [6, 1, 3], damage="margin")
    assert (battle.a.damage, battle.b.damage) == (6, 0)
    assert battle.b.survivors == (soldier(3, wounds=6), rabble(2))


def test_the_fled_can_be_killed():
    battle = fight([rabble(10)], [soldier(1), rabble(1)], [1])
    assert (each(battle.b, "fled"), battle.b.survivors) == ([1, 0], ())


def test_the_winner_stays_the_winner_though_it_is_wiped_out():
    battle = fight([soldier()], [rabble(9)], [6])
    assert (battle.margin, battle.a.survivors) == (1, ())


@pytest.mark.parametrize(
    ("targets", "left"),
    [((), (soldier(2, wounds=6), rabble(4))), (["rabble"], (soldier(2, wounds=2),))],
)
def test_each_side_orders_the_enemys_casualties(targets, left):
    army = [soldier(2), rabble(4)]  # It wins by 4, so six of the ten stand and strike.
    assert fight([rabble(10)], army, [1, 1], a_targets=targets).b.survivors == left
    assert fight(army, [rabble(10)], [1, 1], b_targets=targets).a.survivors == left


def test_wounds_last_and_do_not_weaken():
    first = fight([dragon()], [rabble(100)], [25])
    assert first.a.survivors == (dragon(wounds=100),)
    second = fight(first.a.survivors, [rabble(88)], [50])
    assert (second.a.total, second.b.damage, second.a.dead) == (125, 88 - 37, 1)


def test_only_the_first_of_a_row_bears_its_wounds():
    battle = fight([soldier(3, wounds=5)], [rabble(15)], [1, 1, 1])
    assert battle.a.survivors == (soldier(1, wounds=15 - 2 - 7),)


def test_modifiers_count_for_attack_and_health_apart():
    battle = fight([soldier(2, attack_modifier=2, health_modifier=-3)], [rabble(14)], [1, 1])
    assert (battle.a.total, battle.a.dead) == (14, 2)
    assert soldier(health_modifier=-3).health == 4
    assert soldier(health_modifier=-30).health == 1


def test_no_units_attack_is_under_0():
    army = [soldier(2, attack_modifier=-7), rabble(5, attack_modifier=-2)]
    assert fight(army, [rabble()], [1, 6]).a.total == 3


@pytest.mark.parametrize(("modifier", "fled"), [(2, 2), (-1, 6), (-5, 6)])
def test_flight_goes_by_the_modified_score_and_at_least_1(modifier, fled):
    losers = rabble(10, attack_modifier=modifier)
    assert fight([rabble(10 * max(0, 1 + modifier) + 6)], [losers]).b.fled == fled


@pytest.mark.parametrize(
    ("army", "cause"),
    [
        ([], "empty"),
        ([soldier(0)], "empty"),
        ([soldier(-3)], "count of 'Soldier'"),
        ([soldier(10**12)], "10,000,000"),
        ([soldier(6_000_000)] * 2, "at most 10,000,000 units"),
        ([soldier()] * 201, "200 rows"),
        ([soldier(wounds=7)], "wounds"),
        ([Unit("Titan", 10**9, 1)], "die"),
        ([Unit(" ", 6, 1)], "name"),
    ],
)
def test_nonsense_is_refused(army, cause):
    with pytest.raises(InvalidValue, match=cause):
        fight(army, [rabble()])


def test_an_unknown_target_is_refused():
    with pytest.raises(UnknownName, match="Did you mean 'Rabble'"):
        fight([rabble()], [rabble()], a_targets=["rable"])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (wrap(procedures.damage, lambda base, *given: base(*given)), (8, 2, 6)),
        (replace(procedures.unit_rolls, lambda unit, side, turn: [2]), (6, 0, 6)),
        (replace(procedures.flight, lambda side, margin, turn: [0]), (8, 0, 6)),
        (wrap(procedures.damage, lambda base, *given: base(*given) // 2), (8, 2, 4)),
        (replace(procedures.unit_health, lambda unit, side, turn: 5), (8, 2, 1)),
    ],
)
def test_each_procedure_can_be_taken_over(change, expected):
    turn = mass.game(Variant("ours", procedures=[change])).turn(Scripted([4]))
    battle = mass.battle([soldier()], [rabble(6)], turn)
    assert (battle.a.total, battle.b.fled, battle.b.dead) == expected
