"""Classic games with secrets, whose values are known."""

from attrs import evolve, frozen

from tabletop import Bag, Game, Outcome, Ruleset

SEATS = ("a", "b")
HIDDEN = "?"


def result(gain):
    return Outcome("win" if gain > 0 else "loss" if gain < 0 else "draw")


def for_two(gain, legal_actions, **parts):
    """A game in which b pays a its `gain`, which is None until the end."""
    return Ruleset(
        rules=None,
        seats=lambda state: SEATS,
        legal_actions=lambda state, rules: legal_actions(state) if gain(state) is None else (),
        outcome=lambda state: None if gain(state) is None else result(gain(state)),
        scores=lambda state, rules: {"a": gain(state), "b": -gain(state)},
        **parts,
    )


@frozen
class Bids:
    """Choices made at once, of which a's is face down until b has chosen."""

    a: tuple[str, ...] = ()
    b: tuple[str, ...] = ()
    prizes: tuple[str, ...] = ()


def at_once(gain, choices, **parts):
    """`choices` gives what a seat may choose, from what it has chosen before."""

    def is_waiting(bids):
        return len(bids.a) > len(bids.b)

    def observe(bids, seat, rules):
        return evolve(bids, a=(*bids.a[:-1], HIDDEN)) if is_waiting(bids) and seat != "a" else bids

    def imagine(seen, seat, turn):
        if HIDDEN not in seen.a:
            return seen
        return evolve(seen, a=(*seen.a[:-1], turn.one_of(choices(seen.a[:-1]), "a's choice")))

    return for_two(
        gain,
        lambda bids: choices(bids.b if is_waiting(bids) else bids.a),
        state=Bids,
        actor=lambda bids: SEATS[is_waiting(bids)],
        observe=observe,
        imagine=imagine,
        is_secret=lambda bids, action, rules: not is_waiting(bids),
        **parts,
    )


def choose(bids, choice, turn):
    seat = SEATS[len(bids.a) > len(bids.b)]
    return evolve(bids, **{seat: (*getattr(bids, seat), choice)})


PENNIES = Game(
    at_once(
        lambda bids: (1 if bids.a == bids.b else -1) if bids.b else None,
        lambda chosen: ("heads", "tails"),
        name="pennies",
        start=lambda setup, turn: Bids(),
        step=choose,
    )
)


def unplayed(cards):
    return [card for card in "123" if card not in cards]


def turn_up_a_prize(bids, turn):
    if len(bids.b) == len(bids.prizes) and (left := unplayed(bids.prizes)):
        return evolve(bids, prizes=(*bids.prizes, turn.one_of(left, "the prize")))
    return bids


def lead_in_prizes(bids):
    if unplayed(bids.b):
        return None
    rounds = zip(bids.a, bids.b, bids.prizes, strict=True)
    return sum(int(prize) * ((a > b) - (a < b)) for a, b, prize in rounds)


GOOFSPIEL = Game(
    at_once(
        lead_in_prizes,
        unplayed,
        name="goofspiel",
        start=lambda setup, turn: turn_up_a_prize(Bids(), turn),
        step=lambda bids, card, turn: turn_up_a_prize(choose(bids, card, turn), turn),
    )
)
"""With three cards a suit. The higher bid takes the prize, and a tie throws it away."""


@frozen
class Guess:
    card: str
    guess: str = ""


ACES = Bag({"clubs": 1, "diamonds": 1, "hearts": 1, "spades": 1})


def lay_face_down(turn):
    return Guess(turn.deal(ACES, "the card", to=[])[0])


GUESS = Game(
    Ruleset(
        name="guess",
        rules=None,
        state=Guess,
        start=lambda setup, turn: lay_face_down(turn),
        legal_actions=lambda state, rules: () if state.guess else ACES,
        step=lambda state, guess, turn: Guess(state.card, guess),
        outcome=lambda s: Outcome("win" if s.guess == s.card else "loss") if s.guess else None,
        observe=lambda state, seat, rules: state if state.guess else Guess(HIDDEN),
        imagine=lambda seen, seat, turn: lay_face_down(turn),
    )
)


@frozen
class Hand:
    """A hand of poker: each seat's card, the shared one, and the calls of each round."""

    cards: tuple[str, ...]
    board: str = ""
    rounds: tuple[tuple[str, ...], ...] = ((),)


def is_closed(calls):
    return calls == ("check", "check") or calls[-1:] in (("call",), ("fold",))


def poker(name, deck, bets, most_raises):
    """Each seat antes 1 and gets a card. `bets` has each round's stake; a second has a board."""

    def gain(hand):
        if not is_closed(hand.rounds[-1]):
            return None
        raised = [bet * calls.count("raise") for bet, calls in zip(bets, hand.rounds, strict=False)]
        stake, last = 1 + sum(raised), hand.rounds[-1]
        if last[-1] == "fold":
            return (stake - bets[len(hand.rounds) - 1]) * (-1 if len(last) % 2 else 1)
        a, b = (rank(hand, place) for place in (0, 1))
        return stake * ((a > b) - (a < b))

    def rank(hand, place):
        return hand.cards[place][0] == hand.board[:1], "JQK".index(hand.cards[place][0])

    def legal_actions(hand):
        raises = hand.rounds[-1].count("raise")
        answers = ["fold", "call"] if raises else ["check"]
        return [*answers, "raise"] if raises < most_raises else answers

    def unseen(hand):
        return Bag({card: 1 for card in deck if card not in (*hand.cards, hand.board)})

    def deal_the_hidden(hand, turn):
        for place, seat in enumerate(SEATS):
            if hand.cards[place] == HIDDEN:
                card, _ = turn.deal(unseen(hand), "a card", seat, to=[seat])
                hand = evolve(hand, cards=(*hand.cards[:place], card, *hand.cards[place + 1 :]))
        return hand

    def step(hand, action, turn):
        calls = (*hand.rounds[-1], action)
        hand = evolve(hand, rounds=(*hand.rounds[:-1], calls))
        if is_closed(calls) and action != "fold" and len(hand.rounds) < len(bets):
            return Hand(hand.cards, turn.deal(unseen(hand), "the board")[0], (*hand.rounds, ()))
        return hand

    def observe(hand, seat, rules):
        if is_closed(hand.rounds[-1]) and hand.rounds[-1][-1] != "fold":
            return hand
        pairs = zip(SEATS, hand.cards, strict=True)
        return evolve(hand, cards=tuple(card if own == seat else HIDDEN for own, card in pairs))

    return Game(
        for_two(
            gain,
            legal_actions,
            name=name,
            state=Hand,
            start=lambda setup, turn: deal_the_hidden(Hand((HIDDEN, HIDDEN)), turn),
            step=step,
            actor=lambda hand: SEATS[len(hand.rounds[-1]) % 2],
            observe=observe,
            imagine=lambda seen, seat, turn: deal_the_hidden(seen, turn),
        )
    )


KUHN = poker("kuhn", ("J", "Q", "K"), bets=(1,), most_raises=1)
LEDUC = poker("leduc", ("Jh", "Js", "Qh", "Qs", "Kh", "Ks"), bets=(2, 4), most_raises=2)
KUHN_RULES = KUHN.ruleset
