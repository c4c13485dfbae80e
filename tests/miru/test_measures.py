import pytest
from attrs import evolve

import tabletop
from tabletop import miru
from tabletop.miru.effects import Lose
from tabletop.miru.events import Attacked, Died
from tabletop.miru.state import UNFOLDING, Questing
from tests.miru.helpers import QUIET, duel, fighting, in_village, morning, under


def tallies(before, action, *faces):
    after = before.play(action, *faces)
    step = tabletop.Step(before.state, action, after.events, after.state, before.game.rules)
    return [key for tally in before.game.ruleset.tallies.values() for key in tally(step)]


def measures(position):
    return {name: of(position.state) for name, of in position.game.ruleset.measures.items()}


def kill(state, *_):
    return evolve(state, hero=state.hero.spend(hp=99))


def test_the_measures_of_the_game_and_of_a_fight():
    game = morning(day=9, hp=7, bits=4, known="E06 F07")
    assert measures(game) == {"days": 9, "HP left": 7, "tiles mapped": 3, "Bits left": 4}
    bitten = duel("wild_dogs", 3, ep=6)
    assert measures(bitten) == {"HP left": 18, "enemy HP left": 8, "EP left": 6}


@pytest.mark.parametrize(
    ("position", "moves", "keys"),
    [
        (fighting("wild_dogs", hp=1), ("attack unarmed", 6), ["Wild Dogs", "Forest", 5]),
        (fighting("wild_dogs", hp=9), ("attack unarmed", 6), []),
        (morning(day=8, hp=1, bag={}), ("move e", *QUIET), ["hunger", "Grassland", 8]),
        (morning(hp=1), ("move e", 1), ["a minor injury", "Unmapped", 5]),
        (in_village(hp=1, bag={}).but(phase=Questing()), ("pass",), ["hunger", "Village", 5]),
    ],
)
def test_deaths_by_cause_place_and_day(position, moves, keys):
    assert tallies(position, *moves) == keys


@pytest.mark.parametrize(("hp", "cause"), [(3, "an event"), (4, "a house rule")])
def test_only_the_harm_that_takes_the_last_hp_is_the_cause(hp, cause):
    def evening(usual, state, turn):
        return kill(state)

    def trap(state, turn):
        return evolve(state, phase=UNFOLDING, agenda=(Lose(hp=3),))

    trapped = under(
        morning(hp=hp),
        actions=[tabletop.NewAction("dig", when=lambda *_: True, do=trap, ends_turn=True)],
        procedures=[tabletop.wrap(miru.procedures.end_of_day, evening)],
    )
    assert tallies(trapped, "dig")[0] == cause


def test_a_reactions_kill_is_not_blamed_on_the_enemy():
    rule = {"reactions": [tabletop.on(Attacked, kill)]}
    assert tallies(under(fighting("wild_dogs"), **rule), "attack unarmed", 6)[0] == "a house rule"
    assert tallies(under(duel("wild_dogs", 1), **rule), "attack unarmed", 6)[0] == "a house rule"


def test_a_death_that_is_taken_back_is_not_counted():
    def mend(state, event, turn):
        return evolve(state, hero=state.hero.heal(hp=5))

    blessed = under(fighting("wild_dogs", hp=1), reactions=[tabletop.on(Died, mend)])
    assert tallies(blessed, "attack unarmed", 6) == []


def test_deaths_in_a_fight_alone():
    assert tallies(duel("wild_dogs", 1, hp=1), "escape", 1, 6) == ["Wild Dogs", "escape"]
    assert tallies(duel("wild_dogs", 1, hp=1), "escape", 1, 1) == []
