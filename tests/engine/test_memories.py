import copy
import pickle

import attrs
import pytest

import tabletop
from tabletop import InvalidValue, Match, Memory, NewAction, Seeded, UnknownName, Variant, miru
from tabletop.engine.memories import remembering
from tabletop.testing import position

FAITH = Memory("faith", 3, label="Faith")
PIOUS = Variant("pious", memories=[FAITH, Memory("secret", 0)])


@pytest.mark.parametrize("name", tabletop.game_names())
def test_a_state_with_memories_is_still_the_games_own(name):
    book = Match.begin(tabletop.load_game(name), seed=1).play_out("basic", limit=1)
    match = Match.begin(book.game.with_variant(PIOUS), seed=1).play_out("basic", limit=1)
    state = match.state
    assert isinstance(state, book.game.ruleset.state)
    assert (state.base, type(state.base)) == (book.state, type(book.state))
    for same in (tabletop.evolve(state), attrs.evolve(state), copy.deepcopy(state)):
        assert (same, hash(same), same.base) == (state, hash(state), book.state)
    assert pickle.loads(pickle.dumps(state)) == state != match.amend(memories={"faith": 1}).state
    if book.game.ruleset.panels:
        *own, added = match.game.panels(state)
        assert (tuple(own), dict(added.stats)) == (book.game.panels(book.state), {"Faith": "3"})
    else:
        assert str(match.game.view(state)) == f"{book.game.view(book.state)}\nFaith: 3"


def test_a_referee_can_evolve_the_state_and_set_a_memory():
    match = Match.begin(miru.game(PIOUS), seed=7).amend(memories={"faith": 9})
    rich = match.amend(state=tabletop.evolve(match.state, hunger=2))
    assert (rich.state.hunger, rich.state.base.hunger, FAITH.get(rich.state)) == (2, 2, 9)
    loaded = tabletop.loads(tabletop.dumps(rich), variant=PIOUS)
    assert (loaded, FAITH.get(loaded.undo().state), FAITH.get(loaded.undo(2).state)) == (rich, 9, 3)


@pytest.mark.parametrize(
    ("memories", "cause"),
    [({"fatih": 1}, "Did you mean 'faith'"), ({"faith": "a"}, "whole number")],
)
def test_a_wrong_memory_is_refused(memories, cause):
    with pytest.raises(InvalidValue, match=cause):
        Match.begin(miru.game(PIOUS)).amend(memories=memories)
    with pytest.raises(InvalidValue, match=cause):
        position(miru.game(PIOUS), memories=memories)


def test_a_position_sets_memories():
    state = position(miru.game(PIOUS), hunger=1, memories={"faith": 0})
    assert (state.hunger, dict(state.memories)) == (1, {"faith": 0, "secret": 0})


def test_a_turn_of_your_own_has_the_memories():
    game = miru.game(PIOUS)
    turn = game.turn(Seeded(1))
    FAITH.set(turn, FAITH.get(turn) + 1)
    assert FAITH.get(game.turn(turn.dice, memories=turn.memories)) == 4
    assert FAITH.get(game.turn(turn.dice)) == 3
    with pytest.raises(UnknownName, match="no memory called 'luck'"):
        game.turn(turn.dice, memories={"luck": 1})


def test_an_action_reads_a_memory_from_the_state_or_the_turn():
    def pray(state, turn):
        FAITH.set(turn, FAITH.get(state) + FAITH.get(turn))
        return state

    game = miru.game([PIOUS, Variant("p", actions=[NewAction("pray", lambda *_: True, pray)])])
    assert FAITH.get(Match.begin(game).play("pray").state) == 6


@attrs.frozen
class Camp:
    base: str = "north"


@pytest.mark.parametrize("state", [Camp(), (1, 2)])
def test_a_state_that_cannot_be_subclassed_is_wrapped(state):
    wrapped = remembering(state, tabletop.FrozenMap({"faith": 1}))
    assert (wrapped.base, FAITH.get(wrapped)) == (state, 1)
    assert pickle.loads(pickle.dumps(wrapped)) == wrapped
