"""Exact odds, best play and simulation for any game, from its `step` alone."""

from tabletop.analysis.best_play import Best
from tabletop.analysis.comparing import Arm, compare, sweep
from tabletop.analysis.equilibria import Equilibrium, equilibrium
from tabletop.analysis.estimates import Estimate
from tabletop.analysis.exact import Odds, odds
from tabletop.analysis.graph import TooLarge
from tabletop.analysis.hints import hint
from tabletop.analysis.reporting import Report, report
from tabletop.analysis.rollouts import Search
from tabletop.analysis.rows import Comparison
from tabletop.analysis.seats import SeatResult
from tabletop.analysis.simulating import simulate
from tabletop.analysis.tallies import Simulation, SimulationStopped
from tabletop.analysis.tuning import Tuned, tune

__all__ = [
    "Arm",
    "Best",
    "Comparison",
    "Equilibrium",
    "Estimate",
    "Odds",
    "Report",
    "Search",
    "SeatResult",
    "Simulation",
    "SimulationStopped",
    "TooLarge",
    "Tuned",
    "compare",
    "equilibrium",
    "hint",
    "odds",
    "report",
    "simulate",
    "sweep",
    "tune",
]
