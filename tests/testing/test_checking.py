from pathlib import Path

import pytest
from attrs import evolve

import tabletop
from tabletop import Invariant, NewAction, StepInvariant, Variant, miru
from tabletop.testing import CheckFailed, check_game
from tests.testing.broken import CAUGHT_AS

BROKEN = Path(__file__).parent / "broken.py"


def finding(game, **options):
    with pytest.raises(CheckFailed) as caught:
        check_game(game, **options)
    return caught.value


@pytest.mark.slow
@pytest.mark.parametrize("name", tabletop.game_names())
def test_every_game_keeps_the_contract_and_its_invariants(name):
    report = check_game(tabletop.load_game(name))
    assert "unfinished" not in report.outcomes
    assert min(report.applied.values()) > 0


@pytest.mark.parametrize("name", tabletop.game_names())
def test_every_game_passes_a_short_check(name):
    report = check_game(tabletop.load_game(name), decisions=500, allow_unexercised=True)
    assert "unfinished" not in report.outcomes


@pytest.mark.parametrize(("name", "rule"), CAUGHT_AS.items())
def test_a_broken_variant_is_caught_at_the_default_settings(name, rule):
    found = finding(miru.game(f"{BROKEN}:{name}"))
    assert found.name == rule
    assert str(found).startswith(f"Broken: {rule}\n")
    if "pure" not in rule:
        with pytest.raises(CheckFailed, match=rule):
            exec(found.snippet, {})


def test_a_finding_is_shrunk_and_told(pig):
    modest = Invariant("b never scores", lambda state, _: state.scores[1] == 0)
    found = finding(pig, invariants=[modest])
    # At the least, a must lose the turn, and then b must roll and hold.
    assert len(found.match.history) <= 4
    assert "  > hold\n    b banks" in str(found)
    with pytest.raises(CheckFailed, match="b never scores"):
        exec(found.snippet, {"invariants": [modest]})


def test_invariants_can_be_dropped():
    game = miru.game(f"{BROKEN}:free_purchase")
    report = check_game(game, drop=["a purchase costs its price"], decisions=1000)
    assert "a purchase costs its price" not in report.applied
    with pytest.raises(tabletop.UnknownName, match="Did you mean 'time never runs back'"):
        check_game(game, drop=["time runs back"])


def test_what_never_applied_or_ran_is_reported_not_passed():
    idle = StepInvariant("idle", lambda step: False, when=lambda step: step.action == "dance")
    variant = Variant(
        "unused",
        procedures=[tabletop.replace(miru.procedures.rest, print)],
        actions=[NewAction("dance", lambda *_: False, print)],
    )
    game = miru.fight.game(variant)
    found = finding(game, invariants=[idle], decisions=500)
    assert found.report.unexercised == (
        "The invariant 'idle' never applied.",
        "The procedure 'rest' of the variant 'unused' never ran.",
        "The action 'dance' of the variant 'unused' never ran.",
    )
    allowed = check_game(game, invariants=[idle], decisions=500, allow_unexercised=True)
    assert allowed.unexercised == found.report.unexercised
    assert allowed.decisions < 1500 <= found.report.decisions


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"step": lambda state, action, turn: state}, "there is no dead end"),
        ({"legal_actions": lambda *_: [object()]}, "an action's text reads back"),
        ({"outcome": lambda state: tabletop.Outcome("win")}, "a game that is over is over"),
        ({"start": lambda *_: 1 / 0}, "the game starts"),
        ({"view": lambda state, _: state.pot and 1 / 0}, "the position can be shown"),
        ({"prompt": lambda *_: tabletop.Prompt("?", "pass")}, "the position can be shown"),
        ({"bots": {"cheat": lambda *_: "win"}}, "the bot picks a legal action"),
    ],
)
def test_a_ruleset_that_breaks_the_contract(pig, changes, rule):
    assert finding(evolve(pig.ruleset, origin=None, **changes)).name == rule


def test_the_command_writes_a_save_for_replay(cli):
    variant = f"{BROKEN}:overhealing"
    run = cli("check", "miru", "--variant", variant)
    assert run.status == 1
    assert "Broken: gauges stay within bounds" in run.out
    assert "tabletop replay miru-finding.json --variant" in run.out
    assert "21/20" in cli("replay", "miru-finding.json", "--variant", variant).out


def test_the_command_says_how_deep_it_got(cli):
    run = cli("check", "miru.fight", "--decisions", 300)
    assert (run.status, "Depth: " in run.out) == (0, True)
