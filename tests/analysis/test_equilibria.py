from itertools import product

import pytest
from attrs import evolve
from pytest import approx

from tabletop import Game, InvalidValue, Match, analysis, load_game
from tests.analysis import secret_classics
from tests.analysis.games import DUEL, maze
from tests.analysis.secret_classics import GUESS, HIDDEN, KUHN, PENNIES

KUHN_FILE = f"{secret_classics.__file__}:KUHN_RULES"

ANSWERS = {
    (): ("check", "raise"),
    ("check",): ("check", "raise"),
    ("raise",): ("fold", "call"),
    ("check", "raise"): ("fold", "call"),
}


def kuhn_value(chances):
    """The first seat's mean gain, from each action's chance by card and calls so far."""

    def value(cards, calls):
        if calls in ANSWERS:
            own = chances[cards[len(calls) % 2], calls]
            return sum(chance * value(cards, (*calls, call)) for call, chance in own.items())
        if calls[-1] == "fold":
            return 1 if len(calls) == 2 else -1
        return (2 if calls[-1] == "call" else 1) * (1 if cards in ("KQ", "KJ", "QJ") else -1)

    return sum(value(cards, ()) for cards in ("JQ", "JK", "QJ", "QK", "KJ", "KQ")) / 6


def values_of_pure_replies(chances, place):
    spots = [(card, calls) for card, calls in chances if len(calls) % 2 == place]
    for picks in product(*(ANSWERS[calls] for _, calls in spots)):
        yield kuhn_value(chances | {s: {pick: 1} for s, pick in zip(spots, picks, strict=True)})


@pytest.mark.parametrize("iterations", [1, 7, 1000])
def test_exploitability_is_what_the_best_pure_replies_gain(iterations):
    found = analysis.equilibrium(KUHN, max_iterations=iterations)
    chances = {
        (seen.cards["ab".index(seat)], seen.rounds[0]): each
        for (seat, seen), each in found.strategy.items()
    }
    most, least = max(values_of_pure_replies(chances, 0)), min(values_of_pure_replies(chances, 1))
    assert found.exploitability == approx((most - least) / 2, abs=1e-12)
    assert found.values["a"] == approx(kuhn_value(chances), abs=1e-12)
    assert found.converged == (iterations == 1000) == ("Warning" not in str(found))


def test_one_seat_gets_its_best_honest_score():
    assert analysis.equilibrium(GUESS).values == approx({"player": 1 / 4 - 3 / 4})


def forget_the_card(hand, seat, rules):
    seen = KUHN.observe(hand, seat)
    return evolve(seen, cards=(HIDDEN, HIDDEN)) if len(hand.rounds[0]) == 2 else seen


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (Game(evolve(KUHN.ruleset, observe=forget_the_card)), "'a' forgets"),
        (DUEL, "no secrets, so use `best`"),
        (maze({"a": {1: "b"}, "b": {1: "c"}, "c": {1: "win"}}), "for two seats"),
        (maze({"a": {1: "b"}, "b": {1: "x", 2: "y"}}, {"x": (1, 1), "y": (0, 3)}), "opposite"),
    ],
)
def test_refusals(game, reason):
    with pytest.raises(InvalidValue, match=reason):
        analysis.equilibrium(game)
    with pytest.raises(InvalidValue, match=reason):
        analysis.simulate(game, 5, "equilibrium")


def test_scores_may_add_up_to_any_constant():
    game = maze({"a": {1: "b"}, "b": {1: "x", 2: "y"}}, {"x": (4, 6), "y": (3, 7)})
    assert analysis.equilibrium(game).values == approx({"a": 3, "b": 7}, abs=0.001)


def test_limits():
    with pytest.raises(analysis.TooLarge):
        analysis.equilibrium(KUHN, max_steps=20)
    for options in ({"tolerance": -1}, {"tolerance": float("nan")}, {"max_iterations": 0}):
        with pytest.raises(InvalidValue, match="needs a tolerance"):
            analysis.equilibrium(KUHN, **options)


def test_its_bot_has_exact_odds():
    assert analysis.odds(KUHN, "equilibrium").by_seat["a"].score.value == approx(-1 / 18, abs=0.001)
    bots = {"a": lambda game, seen, roller: "heads", "b": analysis.equilibrium(PENNIES).bot}
    assert analysis.odds(PENNIES, bots).outcomes == approx({"win": 0.5, "loss": 0.5}, abs=0.001)


def test_two_workers_give_the_same_results_by_seat():
    game = load_game(KUHN_FILE)
    bots = {"a": analysis.equilibrium(game, tolerance=0.01).bot, "b": "equilibrium"}
    one, two = (
        analysis.simulate(game, 300, bots, seed=1, method="games", workers=n) for n in (1, 2)
    )
    assert one.by_seat == two.by_seat
    assert one.by_seat["a"].score.low < -1 / 18 < one.by_seat["a"].score.high


def test_its_bot_mixes_its_choices_in_a_match():
    bot = analysis.equilibrium(PENNIES).bot
    ends = [Match.begin(PENNIES, seed=seed).play_out(bot).state for seed in range(30)]
    assert len(set(ends)) == 4


def test_the_command(cli):
    found = cli("equilibrium", KUHN_FILE, "--json", "--strategy").json
    assert found["values"] == approx({"a": -1 / 18, "b": 1 / 18}, abs=0.001)
    assert found["information_sets"] == len(found["strategy"]) == 12
    bluffs = [each["chances"].get("raise") for each in found["strategy"] if each["seat"] == "b"]
    assert approx(1 / 3, abs=0.01) in bluffs
    told = cli("equilibrium", KUHN_FILE, "--strategy").out
    assert told.count("b sees:") == 6
    assert "-0.055" in told
