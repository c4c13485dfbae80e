"""Exact odds, best play and simulation for any game, from its `step` alone."""

from tabletop.analysis.best_play import Best
from tabletop.analysis.comparing import Comparison, compare, sweep
from tabletop.analysis.equilibria import Equilibrium, equilibrium
from tabletop.analysis.estimates import Estimate
from tabletop.analysis.exact import Odds, odds
from tabletop.analysis.graph import TooLarge
from tabletop.analysis.hints import hint
from tabletop.analysis.rollouts import Search
from tabletop.analysis.seats import SeatResult
from tabletop.analysis.simulating import simulate
from tabletop.analysis.tallies import Simulation, SimulationStopped

__all__ = [
    "Best",
    "Comparison",
    "Equilibrium",
    "Estimate",
    "Odds",
    "Search",
    "SeatResult",
    "Simulation",
    "SimulationStopped",
    "TooLarge",
    "compare",
    "equilibrium",
    "hint",
    "odds",
    "simulate",
    "sweep",
]
