"""Tabletop rules as typed state and pure step functions."""

from tabletop._internal.caching import cached
from tabletop._internal.records import evolve, record
from tabletop.dice import NeedRoll, Rolled, Roller, Scripted, Seeded, roll
from tabletop.dice.cards import Dealt, Deck
from tabletop.engine.game import Game
from tabletop.engine.history import Amended, Played, Reseeded
from tabletop.engine.invariants import BrokenInvariant, Invariant, Step, StepInvariant
from tabletop.engine.match import Match
from tabletop.engine.narration import Told
from tabletop.engine.registry import game_names, load_game
from tabletop.engine.ruleset import Bot, Clock, Outcome, Prompt, Ruleset, Term
from tabletop.engine.saves import dumps, load, loads, save
from tabletop.engine.seen import Seen
from tabletop.engine.tuning import tunable
from tabletop.engine.turn import Memory, Turn, procedure
from tabletop.engine.upgrades import keeping_rules
from tabletop.engine.variants import (
    NewAction,
    TargetedAction,
    Variant,
    load_variant,
    on,
    replace,
    wrap,
)
from tabletop.engine.view import Span, View
from tabletop.errors import (
    AmbiguousAction,
    DataError,
    FileError,
    HistoryError,
    IllegalAction,
    InvalidValue,
    MissingExtra,
    OutOfTurn,
    SaveError,
    SetupError,
    TabletopError,
    UnknownName,
    UnreadableAction,
    VariantError,
)
from tabletop.frozen import Bag, FrozenMap
from tabletop.stats import Gauge, Modifier
from tabletop.svg import Svg
from tabletop.tables import Table

__all__ = [
    "AmbiguousAction",
    "Amended",
    "Bag",
    "Bot",
    "BrokenInvariant",
    "Clock",
    "DataError",
    "Dealt",
    "Deck",
    "FileError",
    "FrozenMap",
    "Game",
    "Gauge",
    "HistoryError",
    "IllegalAction",
    "InvalidValue",
    "Invariant",
    "Match",
    "Memory",
    "MissingExtra",
    "Modifier",
    "NeedRoll",
    "NewAction",
    "OutOfTurn",
    "Outcome",
    "Played",
    "Prompt",
    "Reseeded",
    "Rolled",
    "Roller",
    "Ruleset",
    "SaveError",
    "Scripted",
    "Seeded",
    "Seen",
    "SetupError",
    "Span",
    "Step",
    "StepInvariant",
    "Svg",
    "Table",
    "TabletopError",
    "TargetedAction",
    "Term",
    "Told",
    "Turn",
    "UnknownName",
    "UnreadableAction",
    "Variant",
    "VariantError",
    "View",
    "cached",
    "dumps",
    "evolve",
    "game_names",
    "keeping_rules",
    "load",
    "load_game",
    "load_variant",
    "loads",
    "on",
    "procedure",
    "record",
    "replace",
    "roll",
    "save",
    "tunable",
    "wrap",
]
