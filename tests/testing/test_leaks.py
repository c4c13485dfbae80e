"""Each planted leak is caught at the default settings."""

import pytest
from attrs import evolve

from tabletop import Bag, Deck, FrozenMap, Game, Invariant, Prompt, View
from tabletop.testing import CheckFailed, check_game
from tests.engine import bluff
from tests.engine.bluff import BLUFF


def dealt_face_up(setup, turn):
    first, deck = turn.deal(Deck(Bag(dict.fromkeys(bluff.CARDS, 1))), "a card", "a")
    second, deck = turn.deal(deck, "a card", "b", to=["b"])
    return bluff.State((first, second), deck)


def telling(text, **to):
    def step(state, action, turn):
        turn.emit(text(state, action), **to)
        return bluff.step(state, action, turn)

    return step


def no_bluffing_an_ace(state, rules):
    return (
        ["high"]
        if state.hands[1] == "ace" and not state.call
        else bluff.legal_actions(state, rules)
    )


def in_the_order_of_the_deck(state, seat, rules):
    """Order plays no part in a mapping's equality, so the observations are equal."""
    seen = bluff.observe(state, seat, rules)
    cards = dict.fromkeys(c for c in (*state.hands, *seen.deck.cards) if c in seen.deck.cards)
    return evolve(seen, deck=evolve(seen.deck, discards=FrozenMap(cards)))


def forgetting_its_own_hand(seen, seat, turn):
    return evolve(bluff.start(None, turn), call=bluff.imagine(seen, seat, turn).call)


LEAKS = {
    "an event it can: 'A card": {"start": dealt_face_up},
    "an event.*holds": {"step": telling(lambda state, _: f"a holds {state.hands[0]}")},
    "an event.*says": {"step": telling(lambda state, action: f"Someone says {action}.")},
    "the prompt": {"prompt": lambda state, rules: Prompt(f"Beat {state.hands[1]}?")},
    "an action's hint": {"describe": lambda s, action, rules: "right" if s.call in action else ""},
    "is offered `high`,|the list of actions": {"legal_actions": no_bluffing_an_ace},
    "the view": {
        "observe": in_the_order_of_the_deck,
        "view": lambda state, rules: View.of(" ".join(state.deck.discards)),
    },
    "The history shows the seat 'b'": {"is_secret": None},
    "but in what it imagined": {"imagine": forgetting_its_own_hand},
    "which breaks: no card is in both hands": {
        "imagine": lambda seen, seat, turn: evolve(
            bluff.imagine(seen, seat, turn), hands=(seen.hands[bluff.SEATS.index(seat)],) * 2
        ),
        "invariants": [Invariant("no card is in both hands", lambda s, _: len({*s.hands}) == 2)],
    },
    "told to 'A', which is not a seat": {"step": telling(lambda *_: "Hush.", to="A")},
    "observation can be used": {
        "observe": lambda state, seat, rules: bluff.observe(state, seat.lower(), rules)
    },
}


@pytest.mark.parametrize("cause", LEAKS)
def test_a_planted_leak_is_caught_and_can_be_played_again(cause):
    game = Game(evolve(BLUFF, **LEAKS[cause]))
    with pytest.raises(CheckFailed, match=cause) as found:
        check_game(game)
    with pytest.raises(CheckFailed, match=found.value.name):
        exec(found.value.snippet, {"game": game})


@pytest.mark.parametrize("changes", [{}, {"imagine": None}])
def test_a_game_that_keeps_its_secrets_passes(changes):
    assert check_game(evolve(BLUFF, **changes), decisions=500).outcomes.keys() == {"done"}
