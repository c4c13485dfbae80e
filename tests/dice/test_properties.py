from contextlib import suppress
from math import sqrt
from unittest import mock

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tabletop import Roller, Seeded
from tabletop.dice import DiceError, parse
from tabletop.dice.sampling import _Sampler
from tabletop.dice.weights import TooMuchWork
from tests.dice.generated import MANY, WORDS, expressions, given_up_to, over_all_faces


@given_up_to(250, expressions(), st.integers(0, 2))
def test_rolling_over_all_faces_gives_the_odds(expression, depth):
    rolled = over_all_faces(lambda dice: expression.roll(dice, depth=depth).total)
    assert dict(expression.odds(depth=depth)) == rolled


@given(expressions())
def test_the_bare_total_has_the_same_odds(expression):
    assume(not expression.explodes)
    assert dict(expression.odds()) == over_all_faces(lambda dice: expression.total(Roller(dice)))


def without_odds_for_dice(self, weights):
    if len(weights) > 1:
        raise TooMuchWork("")
    return FROM_ODDS(self, weights)


FROM_ODDS = _Sampler._from_odds


@pytest.mark.parametrize(
    "from_odds", [FROM_ODDS, without_odds_for_dice], ids=["as is", "die by die"]
)
@settings(MANY, max_examples=120)
@given(expressions())
def test_samples_follow_the_odds(from_odds, expression):
    try:
        odds = expression.odds(depth=9, max_work=1_000_000)
    except TooMuchWork:
        assume(False)
    with mock.patch.object(_Sampler, "_from_odds", from_odds):
        drawn = expression.sample(20_000, seed=0)
    # Kolmogorov and Smirnov's bound, which a fair sample passes all but once in a million times.
    for total in list(odds)[:: 1 + len(odds) // 20]:
        assert abs((drawn <= float(total)).mean() - odds.at_most(total)) < 2.7 / sqrt(20_000)
    assert expression.explodes or set(drawn.tolist()) <= set(map(float, odds))


@given_up_to(250, expressions(), st.integers(0, 99))
def test_printing_and_parsing_round_trip(expression, seed):
    again = parse(str(expression), expression.dialect)
    assert str(again) == str(expression)
    assert again.roll(Seeded(seed)) == expression.roll(Roller(Seeded(seed)))


PIECES = [
    *"0123456789dddDF%(){},+-*/!<>=@#[]. xkhlrpe",
    "kh",
    "rr",
    "cs",
    "min",
    "max(",
    "99999",
    "d6",
]


@given_up_to(
    1500,
    st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join),
    st.sampled_from([*WORDS]),
)
def test_any_text_gives_a_result_or_our_error(text, dialect):
    with suppress(DiceError):
        expression = parse(text, dialect)
        assert parse(str(expression), dialect) == expression
        assert " = " in str(expression.roll(Seeded(0)))
        assert len(expression.sample(3, seed=0)) == 3
        assert sum(expression.odds(max_work=20_000).values()) == 1
