"""A small game with every kind of secret.

Each seat is dealt a card. `a` secretly calls high or low, `b` may peek at the deck, a die that all
see is cast for nothing, and then `b` guesses the call.
"""

from attrs import evolve, frozen

from tabletop import Bag, Deck, Outcome, Prompt, Ruleset, View

SEATS = ("a", "b")
CARDS = ("ace", "jack", "king", "queen")
UNSEEN = "?"


@frozen
class State:
    hands: tuple[str, str]
    deck: Deck
    call: str = ""
    has_looked: bool = False
    guess: str = ""


def start(setup, turn):
    first, deck = turn.deal(Deck(Bag(dict.fromkeys(CARDS, 1))), "a card", "a", to=["a"])
    second, deck = turn.deal(deck, "a card", "b", to=["b"])
    return State((first, second), deck)


def legal_actions(state, rules):
    if state.guess:
        return []
    if not state.call:
        return ["high", "low"]
    return ["guess high", "guess low"] if state.has_looked else ["peek", "pass"]


def step(state, action, turn):
    if not state.call:
        turn.emit("a has called.")
        turn.emit(f"You called {action}.", to="a")
        return evolve(state, call=action)
    if not state.has_looked:
        deck = turn.peek(state.deck, action == "peek", "the top card", "b", to=["b"])[1]
        turn.d6("show")
        return evolve(state, deck=deck, has_looked=True)
    turn.emit(f"The call was {state.call}.")
    return evolve(state, guess=action.split()[1])


def observe(state, seat, rules):
    hands = tuple(card if s == seat else UNSEEN for s, card in zip(SEATS, state.hands, strict=True))
    top = state.deck.top if seat == "b" else ()
    unseen = Bag({card: 1 for card in CARDS if card not in hands + top})
    call = state.call if seat == "a" or not state.call else UNSEEN
    return evolve(state, hands=hands, deck=Deck(unseen, top), call=call)


def imagine(seen, seat, turn):
    card, cards = turn.deal(seen.deck.cards, "the other hand")
    hands = tuple(card if held == UNSEEN else held for held in seen.hands)
    call = turn.one_of(["high", "low"], "the call") if seen.call == UNSEEN else seen.call
    return evolve(seen, hands=hands, deck=Deck(cards, seen.deck.top), call=call)


BLUFF = Ruleset(
    name="bluff",
    rules=None,
    state=State,
    start=start,
    legal_actions=legal_actions,
    step=step,
    outcome=lambda state: Outcome("done") if state.guess else None,
    scores=lambda s, rules: {"a": -1, "b": 1} if s.guess == s.call else {"a": 1, "b": -1},
    actor=lambda state: "b" if state.call else "a",
    seats=lambda state: SEATS,
    observe=observe,
    imagine=imagine,
    is_secret=lambda state, action, rules: not state.call,
    prompt=lambda state, rules: Prompt("Your move."),
    view=lambda state, rules: View.of(f"Hands: {' '.join(state.hands)}. Call: {state.call}."),
    journal=lambda events: map(str, events),
)
