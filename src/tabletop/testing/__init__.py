"""Property tests for any game. Only the strategies and the state machine need Hypothesis."""

from tabletop.testing.checking import check_game, reproduce
from tabletop.testing.findings import CheckFailed, Report
from tabletop.testing.positions import play, position
from tabletop.testing.strategies import (
    legal_actions,
    playthroughs,
    setups,
    state_machine,
    states,
    steps,
    variants,
)

__all__ = [
    "CheckFailed",
    "Report",
    "check_game",
    "legal_actions",
    "play",
    "playthroughs",
    "position",
    "reproduce",
    "setups",
    "state_machine",
    "states",
    "steps",
    "variants",
]
