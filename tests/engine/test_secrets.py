import copy
import pickle

import pytest
from attrs import evolve

import tabletop
from tabletop import Dealt, Game, Match, Memory, NewAction, Played, Scripted, Variant, miru
from tests.engine.bluff import BLUFF

GAME = Game(BLUFF)
SECRET = Played("(a secret choice)")


def dealt(game=GAME):
    """a holds the king, and b the ace."""
    return Match.begin(game, dice=Scripted([3, 1]))


def test_each_seat_sees_its_own_card_alone():
    match = dealt()
    assert match.events == (Dealt("a card", "a", "king"), Dealt("a card", "b", "ace"))
    assert [match.seen_by(seat).events for seat in ("a", "b", None)] == [
        match.events[:1],
        match.events[1:],
        (),
    ]
    assert [str(match.seen_by(seat).view)[:14] for seat in ("a", "B", None)] == [
        "Hands: king ?.",
        "Hands: ? ace. ",
        "Hands: ? ?. Ca",
    ]
    with pytest.raises(tabletop.UnknownName, match="no seat called 'c'"):
        match.seen_by("c")


def test_only_the_seat_that_decides_is_asked():
    mine, theirs = dealt().seen_by("a"), dealt().seen_by("b")
    assert (mine.legal_actions, mine.prompt.text) == (("high", "low"), "Your move.")
    assert (theirs.legal_actions, theirs.prompt.text, theirs.actor) == ((), "Waiting for a.", "a")


def test_a_choice_made_at_once_stays_secret_across_a_save():
    match = tabletop.loads(tabletop.dumps(dealt().play("low")), game=GAME)
    assert match.seen_by("a").history == (Played("low"),)
    assert match.seen_by("b").history == match.seen_by(None).history == (SECRET,)
    assert match.seen_by("b").state == dealt().play("high").seen_by("b").state
    assert match.seen_by("b").journal() == ("A card (b): ace", "a has called.")
    ended = match.play("pass", faces=[4]).play("guess low")
    assert ended.seen_by("b").events == ("The call was low.",)
    assert ended.seen_by("a").outcome.winners == ("b",)


def test_a_history_tells_nothing_of_the_dice_or_of_a_corrected_state():
    match = dealt().play("low").play("peek", faces=[2, 5]).play("guess low").undo(seed=9)
    match = match.amend(state=evolve(match.state, call="high"), note="misheard")
    seen = match.seen_by("b")
    assert seen.history[:2] == (SECRET, Played("peek"))
    assert [entry.state.call for entry in (*seen.history[2:], *seen.events)] == ["?", "?"]
    open_game = Match.begin(miru.game(), seed=1).play("start E12").play("move ne").undo(seed=9)
    assert open_game.seen_by("player").history == (Played("start E12"),)


def test_secret_events_stay_secret_when_joined_copied_or_pickled():
    forced = Game(evolve(BLUFF, legal_actions=lambda s, r: BLUFF.legal_actions(s, r)[:1]))
    match = dealt(forced).play_forced(limit=1)
    for events in (
        match.events,
        copy.deepcopy(match.events),
        pickle.loads(pickle.dumps(match.events)),
    ):
        told = evolve(match, events=events).seen_by("b").events
        assert told == (Dealt("a card", "b", "ace"), "a has called.")


@pytest.mark.parametrize(
    "roll",
    [
        lambda turn, to: turn.d6("x", to=to),
        lambda turn, to: turn.die(4, "x", to=to),
        lambda turn, to: turn.one_of("pq", "x", to=to),
        lambda turn, to: turn.faces(2, 6, "x", to=to),
        lambda turn, to: turn.pool(2, 6, "x", to=to),
        lambda turn, to: turn.total(2, 6, "x", to=to),
        lambda turn, to: turn.read_pool(2, 6, max, "x", to=to),
        lambda turn, to: turn.read_total(2, 6, bool, "x", to=to),
        lambda turn, to: turn.check(2, 6, 7, "x", to=to),
        lambda turn, to: turn.until(6, {6}, "x", to=to),
        lambda turn, to: turn.pool_until(2, 6, lambda pool: 6 in pool, "x", to=to),
    ],
)
def test_any_roll_can_be_secret(roll):
    def step(state, action, turn):
        roll(turn, ["b"])
        return state

    match = Match.begin(Game(evolve(BLUFF, step=step)), seed=1).play("low")
    assert match.seen_by("b").events == match.events != match.seen_by("a").events == ()


def test_a_bot_is_handed_its_seats_observation():
    shown = []

    def spy(game, state, roller):
        shown.append((state.hands, state.call))
        return game.legal_actions(state)[-1]

    Match.begin(GAME, dice=Scripted([3, 1, 6])).play_out({"a": spy, "B": spy})
    assert shown == [(("king", "?"), ""), (("?", "ace"), "?"), (("?", "ace"), "?")]


def test_bots_by_seat_stop_where_a_person_decides():
    assert dealt().play_out({"a": "random"}).actor == "b"
    with pytest.raises(tabletop.UnknownName, match="no seat 'c' for a bot"):
        dealt().play_out({"a": "random", "c": "random"})
    with pytest.raises(tabletop.UnknownName, match=r"analysis\.Search\(\)"):
        dealt().ask({"a": "search"})


def test_a_refusal_gives_no_secret_away():
    game = Game(evolve(BLUFF, objection=lambda state, action, rules: f"b holds {state.hands[1]}"))
    with pytest.raises(tabletop.IllegalAction, match=r"b holds \?"):
        game.step(dealt().state, "peek", Scripted())


def test_under_a_house_rule_memories_and_new_actions_are_public():
    sighs = Memory("sighs", 0)

    def sigh(state, turn):
        sighs.set(turn, sighs.get(turn) + 1)
        return state

    game = Game(
        BLUFF, Variant("sighs", actions=[NewAction("sigh", lambda *_: 1, sigh)], memories=[sighs])
    )
    seen = dealt(game).play("sigh").play("low").seen_by("b")
    assert (seen.history, sighs.get(seen.state)) == ((Played("sigh"), SECRET), 1)
    imagined = game.imagine(seen.state, "b", Scripted([1, 1]))
    assert (imagined.hands, imagined.call, sighs.get(imagined)) == (("jack", "ace"), "high", 1)


def test_hooks_that_need_each_other_say_so():
    with pytest.raises(tabletop.InvalidValue, match="needs `observe`"):
        evolve(BLUFF, observe=None)
    with pytest.raises(tabletop.InvalidValue, match="give its ruleset an `imagine`"):
        Game(evolve(BLUFF, imagine=None)).imagine(dealt().state, "a", Scripted())
