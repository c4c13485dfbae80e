from collections import Counter

import pytest

from tabletop import Bag, Dealt, Deck, InvalidValue, NeedRoll, Roller, Scripted, Seeded

CARDS = Bag({"ace": 1, "jack": 3, "king": 2})


def test_a_card_is_a_face_of_a_die_with_one_branch_for_each_kind():
    drawn = [Roller(Scripted([face])).deal(CARDS, "a card")[0] for face in range(1, 7)]
    assert drawn == ["ace", "jack", "jack", "jack", "king", "king"]
    with pytest.raises(NeedRoll, match=r"Draw a card \(Bo\)") as need:
        Roller(Scripted()).deal(CARDS, "a card", "Bo", to="Bo")
    assert [ways for _, ways in need.value.branches()] == [1, 3, 2]
    assert {drawn[face - 1] for face in need.value.cards.values()} == need.value.cards.keys()
    assert need.value.to == ("Bo",)


def test_a_whole_deck_is_dealt_once_and_then_refuses():
    roller, deck, hand = Roller(Seeded(1)), CARDS, Counter()
    while deck:
        card, deck = roller.deal(deck, "a card")
        hand[card] += 1
    assert hand == CARDS
    for empty in (deck, Deck(deck).discard("ace")):
        with pytest.raises(InvalidValue, match="no card to deal for a card"):
            roller.deal(empty, "a card")
    with pytest.raises(InvalidValue, match="a Bag or a Deck"):
        roller.deal(["ace"], "a card")


def test_cards_that_are_all_alike_take_no_roll():
    assert Roller(Scripted()).deal(Bag({"ace": 2}), "a card") == ("ace", Bag({"ace": 1}))


def test_peeked_cards_stay_on_top_and_are_dealt_in_order():
    roller = Roller(Scripted([6, 1]))
    peeked, deck = roller.peek(Deck(CARDS), 2, "a look")
    assert (peeked, deck.size, roller.peek(deck, 1, "a look")) == (
        ("king", "ace"),
        6,
        (("king",), deck),
    )
    first, deck = roller.deal(deck, "a card")
    assert (first, deck) == ("king", Deck(Bag({"jack": 3, "king": 1}), ("ace",)))
    assert roller.events[-1] == Dealt("a card", "", "king")
    assert len(Roller(Seeded(1)).peek(Deck(CARDS), 99, "a look")[0]) == 6


def test_discards_come_back_only_with_a_reshuffle():
    deck = Deck(Bag({"ace": 1})).discard("jack", "jack").put_back("king")
    assert deck.shuffled("ace") == Deck(Bag({"ace": 2, "king": 1}), (), Bag({"jack": 2}))
    assert deck.reshuffled() == Deck(Bag({"ace": 1, "jack": 2, "king": 1}))
