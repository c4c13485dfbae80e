"""Everything a player can do. `str(action)` is what they type."""

from typing import Literal, get_args

from tabletop import record
from tabletop.grids import Square

__all__ = [
    "Activate",
    "Attack",
    "Become",
    "Eat",
    "End",
    "Interact",
    "Move",
    "Pick",
    "Revive",
    "Shed",
    "Take",
    "Use",
]

Verb = Literal["shake", "burn", "cut", "open", "touch", "talk", "read", "deliver", "warm", "try"]
VERBS: tuple[Verb, ...] = get_args(Verb)


@record
class Become:
    """Eat the fruit of knowledge, and take a class."""

    role: str

    def __str__(self) -> str:
        return f"become {self.role}"


@record
class Move:
    """Walk to a tile by the shortest way."""

    to: Square

    def __str__(self) -> str:
        return f"move {self.to}"


@record
class Attack:
    """With no target, it is at the duel's enemy or, if it hits all, at everything in range."""

    target: Square | None = None
    special: bool = False

    def __str__(self) -> str:
        return f"{'special' if self.special else 'attack'} {self.target or ''}".rstrip()


@record
class Interact:
    verb: Verb
    place: Square

    def __str__(self) -> str:
        return f"{self.verb} {self.place}"


@record
class Eat:
    food: Literal["food", "cooked_food"]

    def __str__(self) -> str:
        return "eat raw" if self.food == "food" else "eat cooked"


@record
class Use:
    """Cook with the Skillet, put on the Glasses, or light a campfire."""

    what: Literal["skillet", "glasses", "wood"]

    def __str__(self) -> str:
        return {"skillet": "cook", "glasses": "glasses", "wood": "campfire"}[self.what]


@record
class Activate:
    """Use an ability that has a one-off effect."""

    ability: str

    def __str__(self) -> str:
        return f"use {self.ability}"


@record
class Revive:
    name: str

    def __str__(self) -> str:
        return f"revive {self.name}"


@record
class End:
    """End your turn; in a duel, walk away."""

    def __str__(self) -> str:
        return "end"


@record
class Take:
    """Take a reward die."""

    face: int
    gain: Literal["health", "energy", "xp"]

    def __str__(self) -> str:
        return f"{self.gain} {self.face}"


@record
class Pick:
    ability: str

    def __str__(self) -> str:
        return f"pick {self.ability}"


@record
class Shed:
    """Give an ability to another player or, with none named, drop it."""

    ability: str
    to: str | None = None

    def __str__(self) -> str:
        return f"give {self.ability} to {self.to}" if self.to else f"drop {self.ability}"


DuelAction = Attack | Eat | Use | Take | End
Action = DuelAction | Become | Move | Interact | Activate | Revive | Pick | Shed
