"""Magpie: bid a card face down. The highest takes the pot, good or bad; the rest make the next.

Bids that match cancel out, and a magpie steals from a ring or a gem. After five rounds, the card
left in your hand counts too. Try `tabletop play magpie.py:MAGPIE`.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from tabletop import Bag, Deck, Outcome, Prompt, Ruleset, Turn, View

WORTH = {"wasp": -6, "nail": -4, "bone": -2, "magpie": 0, "key": 2, "coin": 4, "ring": 6, "gem": 8}
HIDDEN = "?"


@frozen
class Rules:
    steals_from: tuple[str, ...] = ("ring", "gem")


@frozen
class Setup:
    players: tuple[str, ...] = ("Ann", "Bo")


@frozen
class Player:
    name: str
    hand: tuple[str, ...]
    bid: tuple[str, ...] = ()
    points: int = 0


@frozen
class State:
    players: tuple[Player, ...]
    deck: Deck
    pot: tuple[str, ...]
    rounds_left: int = 5


def deal(deck: Deck, count: int, seat: str, turn: Turn[Rules]) -> tuple[tuple[str, ...], Deck]:
    cards = []
    for _ in range(count):
        card, deck = turn.deal(deck, "a card", seat, to=[seat])
        cards.append(card)
    return tuple(sorted(cards, key=worth)), deck


def start(setup: Setup, turn: Turn[Rules]) -> State:
    players, deck = [], Deck(Bag(dict.fromkeys(WORTH, 4)))
    for name in setup.players:
        hand, deck = deal(deck, 6, name, turn)
        players.append(Player(name, hand))
    card, deck = turn.deal(deck, "a card for the pot")
    return State(tuple(players), deck, (card,))


def bidder(state: State) -> Player:
    return next(player for player in state.players if not player.bid)


def step(state: State, card: str, turn: Turn[Rules]) -> State:
    me = bidder(state)
    place = me.hand.index(card)
    after = evolve(me, hand=me.hand[:place] + me.hand[place + 1 :], bid=(card,))
    state = evolve(state, players=tuple(after if p is me else p for p in state.players))
    return reveal(state, turn) if all(p.bid for p in state.players) else state


def reveal(state: State, turn: Turn[Rules]) -> State:
    bids, pot, deck = [p.bid[0] for p in state.players], state.pot, state.deck
    players = [evolve(p, bid=()) for p in state.players]
    turn.emit(", ".join(f"{p.name} bids {p.bid[0]}" for p in state.players) + ".")
    if lone := [card for card in bids if bids.count(card) == 1]:
        best = max(lone, key=worth)
        best = "magpie" if "magpie" in lone and best in turn.rules.steals_from else best
        place = bids.index(best)
        players[place] = evolve(players[place], points=players[place].points + worth(*pot))
        turn.emit(f"{players[place].name} takes the pot, worth {worth(*pot)}.")
        pot, deck = (), deck.discard(*pot, bids.pop(place))
    if state.rounds_left > 1:
        card, deck = turn.deal(deck, "a card for the pot")
        pot = (*pot, card)
    return State(tuple(players), deck, (*pot, *bids), state.rounds_left - 1)


def worth(*cards: str) -> int:
    return sum(WORTH[card] for card in cards)


def observe(state: State, seat: str | None, rules: Rules) -> State:
    """For all that a seat knows, the others' cards are still in the deck."""
    players, deck = [], state.deck
    for p in state.players:
        if p.name != seat and state.rounds_left:
            deck = deck.shuffled(*(card for card in p.hand + p.bid if card != HIDDEN))
            p = evolve(p, hand=(HIDDEN,) * len(p.hand), bid=(HIDDEN,) * len(p.bid))
        players.append(p)
    return evolve(state, players=tuple(players), deck=deck)


def imagine(seen: State, seat: str, turn: Turn[Rules]) -> State:
    players, deck = [], seen.deck
    for p in seen.players:
        if HIDDEN in p.hand:
            hand, deck = deal(deck, len(p.hand), p.name, turn)
            bid, deck = deal(deck, len(p.bid), p.name, turn)
            p = evolve(p, hand=hand, bid=bid)
        players.append(p)
    return evolve(seen, players=tuple(players), deck=deck)


def view(state: State, rules: Rules) -> View:
    lines = [f"{state.rounds_left} to go. Pot of {worth(*state.pot)}: {' '.join(state.pot)}"]
    lines += [f"{p.name} has {p.points} points and {' '.join(p.hand)}" for p in state.players]
    return View.of("\n".join(lines))


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    if not 2 <= len(set(setup.players)) == len(setup.players) <= 4:
        yield "players: Name two to four, all different."


MAGPIE = Ruleset(
    name="magpie",
    summary="Bid cards face down for a pot that may sting.",
    rules=Rules(),
    setup=Setup(),
    check_setup=check_setup,
    state=State,
    start=start,
    legal_actions=lambda s, rules: dict.fromkeys(bidder(s).hand) if s.rounds_left else [],
    possible_actions=lambda setup, rules: WORTH,
    step=step,
    outcome=lambda state: None if state.rounds_left else Outcome("done"),
    actor=lambda state: bidder(state).name,
    seats=lambda state: [p.name for p in state.players],
    scores=lambda state, rules: {p.name: p.points + worth(*p.hand) for p in state.players},
    observe=observe,
    imagine=imagine,
    is_secret=lambda state, card, rules: True,
    view=view,
    prompt=lambda state, rules: Prompt("Which card do you bid?"),
    describe=lambda state, card, rules: f"worth {WORTH[card]}",
)
