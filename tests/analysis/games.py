"""Small games whose odds are known in closed form."""

from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from tabletop import Game, Outcome, Ruleset, Table, miru
from tabletop.frozen import FrozenMap
from tabletop.schema import IdOf

CASES = Path(__file__).parent.parent / "cases"


@frozen
class Rules:
    """How many faces of a d6 hit, for each side, and how many open a pit with no way out."""

    mine: int = 3
    theirs: int = 2
    pit: int = 0
    unused: int = 0


def start(setup, turn):
    return "pit" if turn.rules.pit and turn.d6("pit") <= turn.rules.pit else "on"


def legal_actions(state, rules):
    return {"on": ("wait", "shoot"), "pit": ("wait",)}.get(state, ())


def step(state, action, turn):
    if action == "wait":
        return state
    if turn.d6("my shot") <= turn.rules.mine:
        return "win"
    return "loss" if turn.d6("their shot") <= turn.rules.theirs else "on"


DUEL = Game(
    Ruleset(
        name="duel",
        rules=Rules(),
        state=str,
        start=start,
        legal_actions=legal_actions,
        step=step,
        outcome=lambda state: Outcome(state) if state in ("win", "loss") else None,
        bots={"eager": lambda game, state, roller: game.legal_actions(state)[-1]},
    )
)
"""Both can miss for ever. Shooting wins p / (1 - (1 - p)(1 - q)) = 3/4, in 3/2 shots."""


def duel_wins(mine, theirs):
    return mine / 6 / (1 - (1 - mine / 6) * (1 - theirs / 6))


@frozen
class Weapon:
    hits: int


@frozen
class HuntRules:
    weapons: FrozenMap[str, Weapon] = FrozenMap(
        {"sling": Weapon(2), "bow": Weapon(3), "spear": Weapon(4)}
    )


@frozen
class Hunter:
    weapon: Annotated[str, IdOf("weapons")] = "bow"
    shots: int = 2


@frozen
class Hunt:
    weapon: str
    shots: int
    end: str = ""


def hunt(state, action, turn):
    if action == "flee":
        return evolve(state, end="loss")
    is_hit = turn.d6("the shot") <= turn.rules.weapons[state.weapon].hits
    return Hunt(state.weapon, state.shots - 1, "win" if is_hit else "loss" * (state.shots == 1))


HUNT = Game(
    Ruleset(
        name="hunt",
        rules=HuntRules(),
        setup=Hunter(),
        state=Hunt,
        start=lambda setup, turn: Hunt(setup.weapon, setup.shots),
        legal_actions=lambda state, rules: () if state.end else ("flee", "shoot"),
        step=hunt,
        outcome=lambda state: Outcome(state.end) if state.end else None,
        measures={"shots left": lambda state: state.shots},
        tallies={"shots with": lambda step: [step.after.weapon] if step.action == "shoot" else []},
        bots={"timid": lambda *_: "flee", "eager": lambda *_: "shoot"},
    )
)
"""One hit wins, so shooting wins 1 - (1 - hits / 6) ** shots."""

CRUSHER = miru.fight.Setup(
    enemy=miru.Enemy("Crusher", hp=8, defence=1, esc=6, attack=Table("d6", {"1-3": 0, "4-6": 30})),
    items={"hunting_knife": 1},
)
"""It strikes first and kills half the time. The knife needs two hits of 4, so the hero wins 1/4."""


def maze(moves, scores=None, **parts):
    """A game from its graph: `moves[state][action]` lists equally likely next states.

    It opens in the first state. A state's first letter is the seat that decides there. Any state
    without moves is an end: an outcome's name, or a key of `scores`, which has a number by seat.
    """
    seats = sorted({state[0] for state in moves})
    if scores:
        parts["scores"] = lambda end, rules: dict(zip(seats, scores[end], strict=True))
    return Game(
        Ruleset(
            name="maze",
            rules=None,
            state=str,
            start=lambda setup, turn: next(iter(moves)),
            legal_actions=lambda state, rules: moves.get(state, ()),
            step=lambda state, action, turn: turn.one_of(moves[state][action].split(), "the way"),
            outcome=lambda state: None if state in moves else Outcome("done" if scores else state),
            actor=lambda state: state[0] if state in moves else seats[0],
            seats=lambda state: seats,
            **parts,
        )
    )
