import subprocess
import sys

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import tabletop
from tabletop import Invariant, miru, testing
from tests.sizes import sized

GAME = miru.game()
QUICK = settings(max_examples=20)


@QUICK
@given(st.data(), testing.states(GAME))
def test_a_drawn_state_has_actions_to_draw(data, state):
    assert data.draw(testing.legal_actions(GAME, state)) in GAME.legal_actions(state)


@QUICK
@given(testing.playthroughs(GAME))
def test_a_playthrough_replays(match):
    assert list(match.replay())[-1] == match


@QUICK
@given(testing.steps(miru.fight.game()))
def test_a_step_is_what_its_faces_give(step):
    faces = [f for event in step.events if isinstance(event, tabletop.Rolled) for f in event.faces]
    assert testing.play(miru.fight.game(), step.before, step.action, faces) == step


def test_the_strategies_reach_the_late_game():
    search = settings(max_examples=200, phases=[Phase.generate])
    assert find(testing.states(GAME), lambda state: state.day > 40, settings=search).story.god


@sized("phases", [Phase.generate], list(Phase))
def test_the_state_machine_passes_the_book_and_catches_a_fault(pig, phases):
    run_state_machine_as_test(testing.state_machine(GAME), settings=settings(max_examples=5))
    small = Invariant("the pot stays small", lambda state, _: state.pot < 9)
    with pytest.raises(testing.CheckFailed, match="the pot stays small"):
        machine = testing.state_machine(pig, invariants=[small])
        run_state_machine_as_test(machine, settings=settings(QUICK, phases=phases))


def test_without_hypothesis_the_check_runs_and_strategies_name_the_extra():
    code = """
import sys; sys.modules["hypothesis"] = None
from tabletop import miru, testing
testing.check_game(miru.fight.game(), decisions=500)
testing.states(miru.game())
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.endswith('pip install "tabletop[testing]"\n')
