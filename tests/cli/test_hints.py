from math import inf

import pytest
from attrs import evolve
from pytest import approx

from tabletop import Game, Match, Outcome, Ruleset, analysis, miru
from tabletop.cli.commands import show_hint
from tabletop.cli.screen import Screen
from tabletop.dice import Roller, Seeded

ENDS = {"won": Outcome("win"), "lost": Outcome("loss"), "over": Outcome("done")}


def step(state, action, turn):
    if action in ("bold", "timid"):
        return "won" if turn.d6("the leap") > (2 if action == "bold" else 5) else "lost"
    return {"wait": "waiting", "leave": "over"}[action]


def leap(*actions, **parts):
    """A bold leap wins on 3 to 6, a timid one on a 6, and waiting never ends."""
    ruleset = Ruleset(
        name="leap",
        rules=None,
        state=str,
        start=lambda setup, turn: "edge",
        legal_actions=lambda state, rules: {"edge": actions, "waiting": ["wait"]}.get(state, ()),
        step=step,
        outcome=ENDS.get,
        bots={"first": lambda game, state, roller: game.legal_actions(state)[0]},
    )
    return Game(evolve(ruleset, **parts))


@pytest.fixture
def hint(capsys, monkeypatch):
    """Each clock has either run out or never will."""

    def hint(game, *, to_solve=inf, in_all=inf):
        monkeypatch.setattr("tabletop.analysis.advice._SECONDS_TO_SOLVE", to_solve)
        monkeypatch.setattr("tabletop.analysis.advice._SECONDS", in_all)
        monkeypatch.setattr("tabletop.analysis.hints._MOST_TRIALS", 100)
        monkeypatch.setattr("tabletop.analysis.hints._DEPTH_IN_TIME", 5)
        show_hint(Match.begin(game, seed=1), Screen())
        return capsys.readouterr().out.splitlines()

    return hint


def test_exact_figures_say_so(hint):
    assert hint(leap("timid", "bold"))[:3] == [
        "The chance to win, with best play from then on (exact):",
        "   66.7%  bold",
        "   16.7%  timid",
    ]


def test_with_no_time_to_solve_it_gives_trials_and_margins(hint):
    lines = hint(leap("timid", "bold"), to_solve=-1)
    assert lines[1] == "Estimated from 100 trial games each, with 95% margins:"
    faces = [Roller(Seeded(0).fork(trial)).d6("the leap") for trial in range(100)]
    for line, action, least in zip(lines[2:4], ("bold", "timid"), (3, 6), strict=True):
        won = sum(face >= least for face in faces)
        share, _, margin, named = line.replace("%", "").split()
        assert (named, float(share)) == (action, won)
        # Wilson's interval reaches a little further than the normal one, on one side.
        assert 0 < float(margin) - 1.96 * (won * (100 - won) / 100) ** 0.5 < 2


@pytest.mark.parametrize(
    ("actions", "in_all"), [(("timid", "bold"), -1), (("timid", "wait"), inf), (("leave",), inf)]
)
def test_with_too_few_trials_decided_it_gives_only_the_bots_choice(hint, actions, in_all):
    assert hint(leap(*actions), to_solve=-1, in_all=in_all) == [
        "No chance of a win could be worked out in the time.",
        f"The bot `first` would play `{actions[0]}`. That is its habit, not a calculation.",
    ]


def test_a_random_choice_does_not_pass_for_advice(hint):
    lines = hint(leap("timid", "bold", bots={}), to_solve=-1, in_all=-1)
    assert lines[-1] == "This game has no bot of its own to ask."


def test_outside_a_fight_it_gives_the_bots_choice(cli):
    choice = Match.begin(miru.game(), seed=1).ask("careful")
    assert (
        f"`careful` would play `{choice}`" in cli("play", "miru", "--seed", 1, typed="hint\n").out
    )


def test_trials_that_are_cut_short_do_not_pass_for_losses():
    secret = {"observe": lambda state, seat, rules: state, "imagine": lambda seen, seat, turn: seen}
    hints = analysis.hint(leap("timid", "wait", **secret), "edge", max_steps=2000)
    assert (hints["wait"], hints.margins["wait"]) == approx((0.5, 0.5))
    assert "10 of 20 trials were cut short" in hints.assumed[-1]
