import pytest

from tabletop import Gauge, IllegalAction, Match, dumps, loads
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
    assert position.prompt.text == "Ash wants to try frailty (harder by 1, best of 2 dice)."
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
    assert position.prompt.text.startswith("By how much?")
    assert position.offers("by") == {"1", "d4", "d6", "d8", "d10", "d12", "d20"}
    hurt = position.play("by d8", 7).play("heal Ash")
    assert (hurt.hp("Ash"), hurt.play("by 1").hp("Ash")) == (3, 4)
    assert "Ash regains 7 HP, and has 10." in hurt.play("by d20", 20).story


def test_the_referee_types_amounts():
    position = asked("try weakness").then("harder 4", "advantage 2")
    assert position.state == asked("try weakness").then(*["harder"] * 4, *["advantage"] * 2).state
    after = position.play("roll", 12, 13, 1)
    assert "Ash fails Weakness (10, harder by 4, best of 3 dice)." in after.story
    assert after.play("harm Ash").play("by 7").hp("Ash") == 3
    assert after.play("harm Ash").play("by 2d6", 3, 5).hp("Ash") == 2
    assert after.play("harm orc by 2d4+1", 3, 4).play("heal orc by 3").hp("orc") == 5
    assert after.play("harm orc by 10").outcome == "win"
    assert "harder by 20" in asked().then("harder 15", "harder 15").prompt.text


def test_typed_amounts_are_saved_and_replayed():
    match = Match.begin(skirmish.game(), seed=1, setup={"referee": True}).play("try weakness")
    for text in ("Harder by 4", "roll", "harm wolf 1", "by 1D2 + 1", "harm Scout by 3"):
        match = match.play(text)
    assert match.state.fight.named("scout").hp == Gauge(5, 8)
    assert list(loads(dumps(match)).replay())[-1] == match


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (fight, "harder 2", "lacks `referee = true`"),
        (lambda: fight(referee=True), "harder 2", "Ash must choose an action first"),
        (asked, "harder 21", "a number from 1 to 20"),
        (asked, "easier -2", "a number from 1 to 20"),
        (asked, "advantage 6", "a number from 1 to 5"),
        (lambda: asked().play("harder 20"), "harder 2", "any further"),
        (asked, "harm orc by 3", "the roll comes first"),
        (asked, "attack orc", "the referee has a call to make"),
        (aftermath, "by 3", "`harm`, `heal`"),
        (aftermath, "heal orc by 3", "orc is unhurt"),
        (aftermath, "harm elf", "not among the fighters: Ash, orc"),
        (aftermath, "harm orc by lots", "a number or dice"),
        (aftermath, "level orc", "not one who can gain a level"),
        (lambda: aftermath().play("harm orc"), "by -3", "a number or dice"),
        (lambda: aftermath().play("harm orc"), "by 1/0", "a number or dice"),
        (lambda: aftermath().play("harm orc"), "done", "an amount is wanted"),
    ],
)
def test_a_refused_call_says_why(position, text, reason):
    now = position()
    with pytest.raises(IllegalAction, match=reason):
        now.game.parse_action(now.state, text)


def test_step_refuses_an_unsound_amount():
    assert "1 to 20" in asked().refusal(skirmish.actions.Rule("harder", "x"))


def test_a_call_may_end_the_fight():
    assert aftermath().play("harm Ash").play("by d10", 10).outcome == "loss"
    assert aftermath().play("remove orc").outcome == "win"


def test_one_who_is_removed_lives_but_takes_no_part():
    after = aftermath(b=[entity("rat", count=2)]).then("remove rat 1", "done")
    assert (after.actor, after.play("wait").play("done").offers("attack")) == ("rat 2", {"rat 2"})
    assert len(skirmish.survivors(after.state, "b")) == 2
    assert "rat 1  out of the fight" in after.view


def test_the_referee_grants_levels():
    after = aftermath(game=WITH_FACTIONS, ash={"character_class": "singer"}).play("level Ash")
    assert (after["Ash"].hp, after["Ash"].to_hit) == (Gauge(13, 13), 1)
    assert after.state.sheets["Ash"].level == 2


def test_the_bot_and_the_default_let_all_be():
    assert [asked().choice("basic"), aftermath().choice("basic")] == ["roll", "done"]
    assert [str(asked().prompt.default), str(aftermath().prompt.default)] == ["roll", "done"]
