import json

import pytest

import tabletop
from tabletop import Game, Gauge, IllegalAction, InvalidValue, Match, Memory, UnknownName, Variant
from tabletop.lowgood import mass, skirmish
from tests.engine.market import MARKET

GAME = Game(MARKET)
START = Match.begin(GAME, seed=1)


def texts(match):
    return [entry.action for entry in match.history]


def test_a_repeat_is_single_actions_and_stops_when_the_action_is_not_on_offer():
    assert texts(START.repeat("fig", 3)) == ["buy fig"] * 3
    short = START.repeat("buy fig", 9)
    assert (short.state.figs, len(short.events)) == (4, 4)
    with pytest.raises(IllegalAction):
        short.repeat("buy fig", 2)
    for times in (0, 1001):
        with pytest.raises(InvalidValue, match="from 1 to 1,000"):
            START.repeat("beg", times)


def test_a_repeat_never_plays_for_another_seat(pig):
    match = Match.begin(pig, dice=tabletop.Scripted([2, 1])).play("roll").repeat("roll", 1)
    assert (match.actor, match.decision) == ("b", 2)
    fight = Match.begin(skirmish.game(), seed=1)
    assert fight.repeat("attack wolf 2", 5).decision == 1


def test_a_repeat_stops_when_the_question_changes():
    def prompt(state, rules):
        return tabletop.Prompt("Well?", topic="rich" if state.coins > 11 else "poor")

    match = Match.begin(Game(tabletop.evolve(MARKET, prompt=prompt)))
    assert match.repeat("beg", 9).state.coins == 12


def test_a_standing_answer_is_taken_while_it_is_legal_and_then_the_next():
    evening = START.play("buy fig").play("leave").always("eat")
    hungry = evening.play_forced().repeat("leave", 9)
    assert texts(hungry)[2:] == ["eat", "leave"]
    ended = hungry.always("sing").play_forced().play("buy fig").repeat("leave", 9)
    assert texts(ended)[4:10] == ["sing", "buy fig", "leave", "eat", "leave", "sing"]
    assert ended.outcome


def test_the_default_can_stand_and_be_taken_back():
    evening = START.play("buy fig").play("leave").always()
    later = evening.play_forced().repeat("leave", 2)
    assert texts(later)[2:] == ["eat", "leave", "fast", "leave"]
    assert later.answers == {"player": {"Supper on day #?": ("",)}}
    assert later.ask_again("market").play_forced().decision == later.decision + 1
    for asking in (later.ask_again(), later.ask_again("Supper on day #?")):
        assert (asking.answers, asking.play_forced().decision) == ({}, later.decision)
    with pytest.raises(InvalidValue, match="no default"):
        START.always()
    with pytest.raises(IllegalAction):
        START.always("eat")


def test_standing_answers_outlast_a_save_an_undo_and_an_amendment():
    match = START.always("leave").play("beg").amend(values={"coins": 1})
    loaded = tabletop.loads(tabletop.dumps(match), game=GAME)
    assert loaded.undo(2).answers == {"player": {"market": ("leave",)}}
    assert "answers" not in json.loads(tabletop.dumps(loaded.ask_again()))


def test_a_referee_sets_a_gauge_or_a_number_and_the_game_settles():
    match = START.amend(values={"hp": 2, "coins": 70})
    assert (match.state.hp, match.state.coins) == (Gauge(2, 5), 70)
    assert START.amend(values={"hp": Gauge(8, 9)}).state.hp == Gauge(8, 9)
    fainted = match.amend(values={"hp": 0})
    assert (fainted.outcome.name, fainted.events[1:]) == ("done", ("You faint.",))
    assert list(fainted.replay())[-1] == fainted


def test_numbers_are_named_by_what_holds_them():
    fight = Match.begin(skirmish.game(), seed=1).amend(values={"wolf 1 hp": 0, "WOLF 2 hp": 0})
    assert fight.outcome.name == "win"
    war = Match.begin(mass.game()).amend(values={"b militia count": 7})
    assert [unit.count for unit in war.state.b.army] == [1, 7, 130]
    luck = Memory("luck", 3)
    lucky = Match.begin(Game(MARKET, Variant("lucky", memories=[luck])))
    assert luck.get(lucky.amend(values={"luck": 9, "hp": 1}).state) == 9


@pytest.mark.parametrize(
    ("values", "error", "cause"),
    [
        ({"hp": 1}, UnknownName, "several numbers: fight fighters guard hp; "),
        ({"mana": 1}, UnknownName, "no gauge or number called 'mana'"),
        ({"guard hp": 99}, InvalidValue, "is from 0 to"),
        ({"guard hp": "3"}, InvalidValue, "takes a whole number"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(values, error, cause):
    with pytest.raises(error, match=cause):
        Match.begin(skirmish.game(), seed=1).amend(values=values)
