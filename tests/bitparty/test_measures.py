import pytest

import tabletop
from tabletop import NewAction, Step, bitparty
from tabletop.bitparty import duel, events, sheet
from tests.bitparty.helpers import DEADLY, FRAIL, NIGHT, scene, start, stats


def tallied(before, after):
    step = Step(before.state, None, tuple(after.events), after.state, after.game.rules)
    counts = {name: list(keys(step)) for name, keys in after.game.ruleset.tallies.items()}
    return {name: keys for name, keys in counts.items() if keys}


def measured(position):
    return {name: read(position.state) for name, read in position.game.ruleset.measures.items()}


def causes(position):
    return [event.cause for event in position.told(events.Fell)]


def test_a_death_as_the_round_ends_counts_for_that_round():
    before = scene("@r.T&", round=NIGHT, foe=DEADLY, level=4).play("end")
    after = before.play("end")
    assert tallied(before, after) == {
        "deaths by cause": ["Rabbid Rabbit"],
        "deaths by class": ["Swordsman"],
        "deaths by round": [NIGHT],
    }
    assert measured(after) == {"rounds": 6, "level": 2.5, "heroes dead": 1, "enemies left": 1}


def test_a_kill_is_no_death():
    before = scene("@r", foe=FRAIL)
    after = before.play("attack B1", 3, 5)
    expected = {"kills by enemy": ["Rabbid Rabbit"], "attacks by name": ["Slash"]}
    assert tallied(before, after) == expected
    assert measured(after)["enemies left"] == 0


def test_spiders_and_traps_are_causes():
    assert causes(scene("@T", hp=1).play("shake B1", 1)) == ["A spider's bite"]
    assert causes(scene("@$", hp=2).play("open B1", 5)) == ["A trap"]


@pytest.mark.parametrize(("poison", "cause"), [(10, "Poison"), (1, "A house rule")])
def test_a_house_rules_kill_is_named_only_by_a_fatal_change(poison, cause):
    def drink(state, turn):
        return state.with_hero(sheet.change(state.hero, "Poison", turn, health=-poison).hurt(99))

    action = NewAction("drink", lambda state, rules: True, drink, ends_turn=False)
    game = bitparty.game(tabletop.Variant("x", "bitparty", actions=[action]))
    assert causes(scene("@.", game=game).play("drink")) == [cause]


def test_a_lost_duel():
    before = start(duel.game(), {"enemy_stats": stats(*DEADLY)})
    after = before.play("attack")
    expected = {"deaths by cause": ["Rabbid Rabbit"], "attacks by name": ["Slash"]}
    assert tallied(before, after) == expected
    assert measured(after) == {"health left": 0, "energy left": 10, "enemy health left": 99 - 4}
