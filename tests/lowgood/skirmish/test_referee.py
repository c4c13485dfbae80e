import pytest

from tabletop import Gauge
from tabletop.lowgood import skirmish
from tests.lowgood.skirmish.helpers import WITH_FACTIONS, entity, fight

CALLS = {"roll", "easier", "harder", "advantage", "disadvantage", "forbid"}


def asked(deed="attack orc", **setup):
    return fight(referee=True, **setup).play(deed)


def aftermath(**setup):
    return asked("try weakness", **setup).play("roll", 10)


def test_the_referee_is_asked_before_each_roll():
    position = asked()
    assert (position.actor, position.actions) == ("referee", CALLS)
    after = position.play("roll", 12, 3)
    assert (after.actor, after.hp("orc")) == ("orc", 7)
    assert (asked("wait").actor, asked("wait").play("done").actor) == ("referee", "orc")


@pytest.mark.parametrize(
    ("calls", "hit", "miss"),
    [
        ("easier easier", [10], [9]),
        ("harder", [13], [12]),
        ("advantage", [1, 12], [11, 11]),
        ("disadvantage", [12, 12], [20, 11]),
        ("advantage disadvantage easier harder", [12], [11]),
    ],
)
def test_calls_change_an_attack_but_not_its_damage(calls, hit, miss):
    position = asked().then(*calls.split())
    assert position.play("roll", *hit, 3).hp("orc") == 7
    assert position.play("roll", *miss).hp("orc") == 10


def test_calls_change_a_test_and_last_for_one_roll():
    position = asked("try frailty").then("harder", "advantage")
    assert position.prompt.text == "Ash wants to try frailty (modifier -1, extra dice +1)."
    assert "fails Frailty (10, harder by 1, best of 2 dice)." in position.play("roll", 10, 3).story
    after = position.play("roll", 11, 3)
    assert "passes" in after.story
    assert after.then("done", "attack Ash").play("roll", 12, 1).hp("Ash") == 9


def test_calls_have_limits():
    position = asked().then(*["harder"] * 20, *["advantage"] * 5)
    assert position.actions == CALLS - {"harder", "advantage"}


def test_a_forbidden_deed_costs_no_turn():
    assert asked().then("easier", "forbid").state == fight(referee=True).state


def test_the_referee_says_what_comes_of_a_test():
    position = aftermath(orc={"hd": 1, "hp_left": 4})
    assert (position.actor, position.prompt.text) == ("referee", "What comes of it?")
    assert position.offers("harm") == position.offers("remove") == {"Ash", "orc"}
    assert (position.offers("heal"), position.offers("level")) == ({"orc"}, {"Ash"})
    assert position.play("done").actor == "orc"


def test_harm_and_healing_take_an_amount():
    position = aftermath().play("harm Ash")
    assert position.prompt.text == "By how much?"
    assert position.offers("by") == {"1", "d4", "d6", "d8", "d10", "d12", "d20"}
    hurt = position.play("by d8", 7).play("heal Ash")
    assert (hurt.hp("Ash"), hurt.play("by 1").hp("Ash")) == (3, 4)
    assert "Ash regains 7 HP, and has 10." in hurt.play("by d20", 20).story


def test_a_call_may_end_the_fight():
    assert aftermath().play("harm Ash").play("by d10", 10).outcome == "loss"
    assert aftermath().play("remove orc").outcome == "win"


def test_one_who_is_removed_lives_but_takes_no_part():
    after = aftermath(b=[entity("rat", count=2)]).then("remove rat 1", "done")
    assert (after.actor, after.play("wait").play("done").offers("attack")) == ("rat 2", {"rat 2"})
    assert len(skirmish.survivors(after.state, "b")) == 2
    assert "rat 1 (b)  out" in after.view


def test_the_referee_grants_levels():
    after = aftermath(game=WITH_FACTIONS, ash={"character_class": "singer"}).play("level Ash")
    assert (after["Ash"].hp, after["Ash"].to_hit) == (Gauge(13, 13), 1)
    assert after.state.sheets["Ash"].level == 2


def test_the_bot_and_the_default_let_all_be():
    assert [asked().choice("basic"), aftermath().choice("basic")] == ["roll", "done"]
    assert [str(asked().prompt.default), str(aftermath().prompt.default)] == ["roll", "done"]
