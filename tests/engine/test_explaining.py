import pytest

import tabletop
from tabletop import Game, IllegalAction, Match, NewAction, Scripted, UnknownName, Variant
from tests.engine.market import MARKET, Act, State

GAME = Game(MARKET)
FILE = f"{__file__.removesuffix('test_explaining.py')}market.py:MARKET"


@pytest.mark.parametrize("term", ["fig", "Dried Fig", "DRIED_FIG", "wares.fig", "dried"])
def test_a_term_is_found_by_its_id_its_name_or_a_word_of_it(term):
    assert GAME.explain(term) == "Dried Fig: Supper, for 2 coins."


def test_an_action_is_explained_with_what_it_names():
    assert GAME.explain("buy fig").splitlines() == [
        "Buy (actions): Pay its price.",
        "Dried Fig (wares): Supper, for 2 coins.",
    ]


def test_the_numbers_are_those_in_force_and_new_content_has_a_plain_entry():
    wares = {"fig": {"price": 7}, "map": {"name": "Old Map", "price": 3}}
    dance = NewAction("dance", lambda *_: True, lambda state, turn: state, describe="It is free")
    game = Game(MARKET, Variant("dear", rules={"wares": wares}, actions=[dance]))
    assert [game.explain(term) for term in ("fig", "map", "dance")] == [
        "Dried Fig: Supper, for 7 coins.",
        "Old Map: price 3.",
        "dance: It is free. From the house rule 'dear'.",
    ]
    coded = Game(MARKET, Variant("sudden", ending=lambda *_: None))
    assert "house rule may change this: sudden" in coded.explain("goal")


@pytest.mark.parametrize(("term", "cause"), [("lampp", "Did you mean 'lamp'"), ("", "no term ''")])
def test_an_unknown_term(term, cause):
    with pytest.raises(UnknownName, match=cause):
        GAME.explain(term)


def test_what_is_out_of_reach_is_listed_and_refused_with_its_reason():
    assert GAME.out_of_reach(State(coins=55)) == {Act("buy rug"): "it costs 60"}
    with pytest.raises(IllegalAction, match="'buy lamp' is not legal: it costs 50"):
        Match.begin(GAME).play("buy lamp")


def test_an_amount_is_one_action_wherever_its_plain_form_is_legal():
    match = Match.begin(GAME).play("beg  40")
    assert (match.state.coins, match.history) == (49, (tabletop.Played("beg 40"),))
    assert list(tabletop.loads(tabletop.dumps(match), game=GAME).replay())[-1] == match
    with pytest.raises(IllegalAction, match="not legal"):
        GAME.step(State(is_evening=True), Act("beg", 3), Scripted())
    with pytest.raises(IllegalAction, match="'proud' forbids it"):
        Match.begin(Game(MARKET, Variant("proud", forbid=["beg"]))).play("beg 3")


def test_the_command(cli):
    assert cli("explain", FILE, "dried", "fig", "--set", "wares.fig.price=4").out == (
        "Dried Fig: Supper, for 4 coins.\n"
    )
    assert cli("explain", FILE).out.splitlines()[::3] == [
        "Goal: Last 6 days.",
        "wares: fig, lamp, rug",
    ]
    assert len(cli("explain", FILE, "--json").json) == 5
    assert cli("explain", FILE, "nothing").status == 2
