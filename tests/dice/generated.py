"""Small expressions in each dialect, and their odds by brute force."""

from collections import Counter
from fractions import Fraction

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tabletop import NeedRoll, Scripted
from tabletop.dice import DiceError, parse
from tests.sizes import sized

MANY = settings(max_examples=250, suppress_health_check=list(HealthCheck))

WORDS = {
    None: "kh2 kl1 dl1 dh1 k>1 p2 ro1 ro>2 rr1 ! !! !p e2 min2 max2",
    "avrae": "kh2 kl1 pl1 ph1 k>1 p2 ro1 ro>2 rr1 e3 e2 mi2 ma2 ra3 rah1 rol1 roh2 eh1 el1",
    "roll20": "k2 kl1 d1 dh1 ro1 ro>2 r1 ! !! !p !2",
    "foundry": "k2 kl1 d1 dh1 r1 r>2 rr1 x xo x2 min2 max2",
}
COUNTS = {
    None: ["cs>=2", "cs>2df1"],
    "avrae": [],
    "roll20": [">2", ">3f1"],
    "foundry": ["cs>=2", "cf1", "cs>2df"],
}


def given_up_to(most, *strategies):
    """Like `given`, with a fifth of the examples by default and all of them in a slow test."""

    def decorate(check):
        @sized("count", most // 5, most)
        def test(count):
            settings(MANY, max_examples=count)(given(*strategies)(check))()

        return test

    return decorate


def joined(*parts):
    return st.tuples(*(st.just(p) if isinstance(p, str) else p for p in parts)).map("".join)


def texts(dialect):
    pick, is_plain = st.sampled_from, dialect == "avrae"
    amount = pick(["", "2", "3", "0"] + ([] if is_plain else ["(1d2)"]))
    die = pick(["3", "4", "2"] + ([] if is_plain else ["F", "{1,3,3,40}", "(1d2+2)"]))
    modifiers = st.lists(pick(WORDS[dialect].split()), max_size=3).map("".join)
    throw = joined(amount, "d", die, modifiers, pick(["", "", *COUNTS[dialect]]))
    term = throw | pick(["1", "2", "5"])
    rankings = ["", "kh1", "kl1", "kh2"] + (["pl1", "k>2"] if is_plain else ["dl1", "kh2dh1"])
    ranking = pick(rankings + COUNTS[dialect])
    opening, closing = "()" if is_plain else "{}"
    return st.one_of(
        throw,
        joined(throw, pick(["", "[ice]"]), pick(["+", "-", "*"]), term),
        joined("-(", throw, "+", term, ")", pick(["/2", "/3*2", "%3"])),
        joined(opening, throw, pick(["", "/2"]), ",", term, ",", term, closing, ranking),
        joined(opening, throw, pick(["", "-1"]) | joined("+", term), closing, ranking),
    )


@st.composite
def expressions(draw, dialects=tuple(WORDS)):
    dialect = draw(st.sampled_from(dialects))
    try:
        return parse(draw(texts(dialect)), dialect)
    except DiceError:
        assume(False)


def over_all_faces(roll):
    """The chance of each total, by rolling every sequence of faces."""
    chances, todo = Counter(), [((), Fraction(1))]
    for _ in range(3000):
        if not todo:
            return chances
        faces, chance = todo.pop()
        try:
            chances[roll(Scripted(faces))] += chance
        except NeedRoll as need:
            ways = sum(weight for _, weight in need.branches())
            todo += [(faces + more, chance * weight / ways) for more, weight in need.branches()]
    return assume(False)
