import pytest
from attrs import evolve

import tabletop
from tabletop import Game, InvalidValue, Match, Outcome, Ruleset, Variant

SEATS = ("a", "b", "c")


def ended(outcome, seats=SEATS, **hooks):
    """A game of one decision by the first seat, after which the last is left as the actor."""
    ruleset = Ruleset(
        name="over",
        rules=None,
        state=bool,
        start=lambda setup, turn: False,
        legal_actions=lambda over, rules: [] if over else ["end"],
        step=lambda *_: True,
        outcome=lambda over: outcome if over else None,
        actor=lambda over: seats[-over],
        seats=lambda over: seats,
        **hooks,
    )
    match = Match.begin(Game(ruleset), seed=0).play("end")
    return "".join(match.outcome.winners), list(match.game.scores(match.state).values())


@pytest.mark.parametrize(
    ("outcome", "hooks", "expected"),
    [
        (Outcome("win"), {}, ("abc", [1, 1, 1])),
        (Outcome("loss"), {}, ("", [-1, -1, -1])),
        (Outcome("escaped"), {}, ("", [0, 0, 0])),
        (Outcome("done", winners=["c"]), {}, ("c", [-1, -1, 1])),
        (Outcome("win"), {"opponents": lambda _: "b"}, ("ac", [1, -1, 1])),
        (Outcome("loss"), {"opponents": lambda _: "b"}, ("b", [-1, 1, -1])),
        (Outcome("draw"), {"opposed": bool}, ("", [0, 0, 0])),
        (Outcome("loss"), {"seats": "ab", "opposed": lambda _: False}, ("b", [-1, 1])),
        (Outcome("loss"), {"seats": "ab", "opposed": lambda over: not over}, ("a", [1, -1])),
        (Outcome("done"), {"scores": lambda *_: {"c": 4, "a": 4}}, ("ac", [4, 0, 4])),
        (Outcome("done"), {"scores": lambda *_: dict.fromkeys(SEATS, 2)}, ("", [2, 2, 2])),
        (Outcome("win", winners="b"), {"scores": lambda *_: {"a": 9}}, ("b", [9, 0, 0])),
    ],
)
def test_winners_and_scores(outcome, hooks, expected):
    assert ended(outcome, **hooks) == expected


@pytest.mark.parametrize(
    ("outcome", "hooks", "cause"),
    [
        (Outcome("win"), {"opposed": bool}, "which seats are on which side"),
        (Outcome("win", winners=["z"]), {}, "`winners` names 'z', which is not a seat"),
        (Outcome("done"), {"scores": lambda *_: {"z": 1}}, "`scores` names 'z'"),
        (Outcome("done"), {"scores": lambda *_: {"a": "1"}}, "not a number"),
        (Outcome("done"), {"scores": lambda *_: {"a": float("nan")}}, "not a number"),
        (Outcome("done"), {"scores": lambda *_: (1, 2, 3)}, "a dict by seat"),
    ],
)
def test_results_that_cannot_be_read_are_refused(outcome, hooks, cause):
    with pytest.raises(InvalidValue, match=cause):
        ended(outcome, **hooks)


def test_an_outcome_has_a_known_name_and_ignores_its_winners():
    assert Outcome("win", winners=["a"]) == Outcome("win")
    with pytest.raises(InvalidValue, match="one of win, loss, draw, escaped, done, not 'won'"):
        Outcome("won")


def test_there_are_no_scores_before_the_end(pig):
    with pytest.raises(InvalidValue, match="until the game is over"):
        pig.scores(Match.begin(pig).state)


def test_a_game_that_lists_no_seats_still_ends_and_is_given_no_wrong_winner(pig):
    end = Match.begin(pig, seed=1).play_out("steady")
    unlisted = Game(evolve(pig.ruleset, seats=None))
    assert unlisted.outcome(end.state).winners == ()
    with pytest.raises(InvalidValue, match="Give its ruleset `seats`"):
        unlisted.scores(end.state)
    no_actor = Game(
        evolve(unlisted.ruleset, opposed=None, actor=lambda state: "ab"[2 * state.over])
    )
    assert no_actor.outcome(end.state) == end.outcome


def test_opponents_stand_for_opposed(pig):
    game = Game(evolve(pig.ruleset, opposed=None, opponents=lambda state: ["b"]))
    match = Match.begin(game, seed=0)
    assert [game.is_opposed(m.state) for m in (match, match.play("roll", faces=[1]))] == [0, 1]


@pytest.mark.parametrize("name", tabletop.game_names())
def test_our_seats_keep_one_order_and_all_have_a_score(name):
    game = tabletop.load_game(name)
    ends = [Match.begin(game, seed=seed).play_out("random", limit=30) for seed in range(6)]
    [seats] = {game.seats(past.state) for match in ends for past in match.replay()}
    for name in ("win", "loss"):
        over = game.with_variant(Variant("over", ending=lambda *_, name=name: Outcome(name)))
        assert tuple(over.scores(Match.begin(over, seed=1).state)) == seats


@pytest.mark.parametrize(
    ("name", "winners"),
    [
        ("lowgood.skirmish", ("wolf 1", "wolf 2")),
        ("lowgood.fkr", ("referee",)),
        ("lowgood.contest", ("Merchant",)),
        ("lowgood.mass", ("b",)),
        ("bitparty", ()),
    ],
)
def test_a_loss_is_the_other_sides_win(name, winners):
    game = tabletop.load_game(name, variant=Variant("over", ending=lambda *_: Outcome("loss")))
    assert Match.begin(game, seed=1).outcome.winners == winners
