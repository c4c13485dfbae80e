"""Property tests for any game. Only the strategies and the state machine need Hypothesis."""

from tabletop.engine.walking import TooLarge
from tabletop.testing.checking import check_game, reproduce
from tabletop.testing.findings import CheckFailed, Report
from tabletop.testing.positions import play, position
from tabletop.testing.proving import Proof, prove
from tabletop.testing.seeking import find
from tabletop.testing.strategies import (
    legal_actions,
    playthroughs,
    setups,
    state_machine,
    states,
    steps,
    variants,
)
from tabletop.testing.unchanged import check_unchanged

__all__ = [
    "CheckFailed",
    "Proof",
    "Report",
    "TooLarge",
    "check_game",
    "check_unchanged",
    "find",
    "legal_actions",
    "play",
    "playthroughs",
    "position",
    "prove",
    "reproduce",
    "setups",
    "state_machine",
    "states",
    "steps",
    "variants",
]
