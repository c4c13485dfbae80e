import re
from collections import Counter
from math import comb

import pytest
from attrs import evolve

import tabletop
from tabletop import Bag, Deck, Invariant, Match, Roller, Seeded, analysis
from tabletop.testing import check_game

FOUR = {"players": ["Ann", "Bo", "Cy", "Di"]}


@pytest.fixture
def game(examples):
    return tabletop.load_game(f"{examples / 'magpie.py'}:MAGPIE")


def after_bids(game, bids, rounds_left=5):
    """The pot is a gem and a bone, worth 6. Each player keeps a key, and a nail is turned up."""
    state = Match.begin(game, seed=0, setup={"players": FOUR["players"][: len(bids)]}).state
    players = tuple(evolve(p, hand=(b, "key")) for p, b in zip(state.players, bids, strict=True))
    state = type(state)(players, Deck(Bag({"nail": 1})), ("gem", "bone"), rounds_left)
    for bid in bids:
        state = game.step(state, bid, Seeded(0))[0]
    return state


@pytest.mark.parametrize(
    ("bids", "points", "pot"),
    [
        ("coin wasp", [6, 0], "nail wasp"),
        ("magpie coin", [0, 6], "nail magpie"),
        ("magpie ring", [6, 0], "nail ring"),
        ("gem coin magpie", [0, 0, 6], "nail gem coin"),
        ("gem gem wasp", [0, 0, 6], "nail gem gem"),
        ("gem gem magpie coin", [0, 0, 0, 6], "nail gem gem magpie"),
        ("magpie magpie ring", [0, 0, 6], "nail magpie magpie"),
        ("coin coin", [0, 0], "gem bone nail coin coin"),
    ],
)
def test_who_takes_the_pot_and_what_makes_the_next(game, bids, points, pot):
    state = after_bids(game, bids.split())
    assert ([p.points for p in state.players], state.pot) == (points, tuple(pot.split()))


def test_the_card_left_in_hand_counts(game):
    end = after_bids(game, ["wasp", "coin"], rounds_left=1)
    assert (game.scores(end), game.outcome(end).winners) == ({"Ann": 2, "Bo": 8}, ("Bo",))


@pytest.mark.parametrize("players", [["Ann"], ["Ann", "Ann"], list("abcde")])
def test_it_is_for_two_to_four(game, players):
    with pytest.raises(tabletop.SetupError, match="two to four"):
        Match.begin(game, setup={"players": players})


def test_it_passes_the_check_and_loses_no_card(game):
    def has_four_of_each(state, rules):
        held = Counter(card for p in state.players for card in p.hand + p.bid)
        cards = held + Counter(state.pot) + Counter(state.deck.cards) + Counter(state.deck.discards)
        return list(cards.values()) == [4] * 8

    whole = Invariant("four of each card", has_four_of_each)
    assert check_game(game, setup=FOUR, invariants=[whole], decisions=20).outcomes["done"]


def test_search_sees_to_the_end_and_observing_twice_changes_nothing(game):
    end = Match.begin(game, seed=1, setup=FOUR).play_out("random")
    assert end.decision == 20 <= analysis.Search().depth
    for past in end.replay():
        for seat in (*FOUR["players"], None):
            seen = past.seen_by(seat).state
            assert game.observe(seen, seat) == seen


@pytest.mark.parametrize(("seat", "other"), [("Ann", "Bo"), ("Bo", "Ann")])
def test_search_beats_random(game, seat, other):
    bots = {seat: analysis.Search(steps=1), other: "random"}
    run = analysis.simulate(game, 30, bots, seed=1, workers=1)
    won, lost = (round(30 * run.by_seat[each].wins.value) for each in (seat, other))
    by_luck = sum(comb(won + lost, n) for n in range(lost + 1)) / 2 ** (won + lost)
    assert by_luck < 0.05


def test_search_and_hint_choose_alike_whatever_the_other_has_bid(game):
    start = Match.begin(game, seed=1)
    states = [start.play(card).state for card in start.legal_actions[:2]]
    ann, bo = states[0].players
    deck = states[0].deck.shuffled(*ann.hand, *ann.bid)
    cards = list(Counter(deck.cards).elements())[:6]
    ann = evolve(ann, hand=tuple(cards[1:]), bid=(cards[0],))
    deck = Deck(Bag(Counter(deck.cards) - Counter(cards)))
    states.append(evolve(states[0], players=(ann, bo), deck=deck))
    assert len(set(states)) == 3
    hints = [list(analysis.hint(game, state, max_steps=1).items()) for state in states]
    assert hints[0] == hints[1] == hints[2]
    for seed in range(3):
        search = analysis.Search(steps=1)
        assert len({search(game, state, Roller(Seeded(seed))) for state in states}) == 1


def test_a_save_between_two_bids_keeps_the_first_and_keeps_it_secret(game):
    match = Match.begin(game, seed=2).play_out("random", limit=3)
    loaded = tabletop.loads(tabletop.dumps(match), game=game)
    assert loaded.state == match.state
    assert loaded.state.players[0].bid == (match.history[-1].action,)
    assert loaded.seen_by("Bo").state.players[0].bid == ("?",)
    assert loaded.play_out("random").state == match.play_out("random").state


def test_it_is_small_and_uses_public_names_only(examples):
    source = (examples / "magpie.py").read_text()
    assert len(source.splitlines()) < 150
    [(module, names)] = re.findall(r"^(?:from|import) (tabletop\S*)(?: import )?(.*)", source, re.M)
    assert module == "tabletop"
    assert set(names.split(", ")) <= set(tabletop.__all__)
    assert not re.search(r"\._[a-z]", source)
