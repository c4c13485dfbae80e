"""Everything a player can do. `str(action)` is what they type."""

from typing import Literal

from tabletop import record

__all__ = [
    "Abandon",
    "Assign",
    "Call",
    "Choose",
    "Confiscate",
    "Do",
    "Fetch",
    "Give",
    "Hit",
    "Nudge",
    "Propose",
    "Recover",
    "UseItem",
    "UseSkill",
]


@record
class Do:
    """An action of one word."""

    verb: Literal[
        "attack", "run", "pass", "event", "search", "skip", "assist", "join", "advance",
        "retreat", "accept", "decline", "mascot", "cover", "costumes", "finish",
    ]  # fmt: skip

    def __str__(self) -> str:
        return self.verb


@record
class Choose:
    """The pick of one PC, id or number."""

    verb: Literal[
        "card", "become", "go", "enter", "pick", "take", "declare", "drop", "offer", "store",
        "remember", "forget", "keep", "reroll", "staff", "serenade", "guard", "lure", "fix",
        "grant",
    ]  # fmt: skip
    choice: str | int

    def __str__(self) -> str:
        return f"{self.verb} {self.choice}"


@record
class Hit:
    """Deal your die's damage to the monster with that number."""

    body: int

    def __str__(self) -> str:
        return f"hit {self.body}"


@record
class UseSkill:
    """`on` is a PC, a monster's number or an element."""

    skill: str
    on: str | int | None = None
    face: int | None = None

    def __str__(self) -> str:
        target = "" if self.on is None else f" on {self.on}"
        return f"skill {self.skill}{target}" + (f" to {self.face}" if self.face else "")


@record
class Nudge:
    """Spend Money on a PC's roll."""

    item: str
    roller: str
    by: int

    def __str__(self) -> str:
        return f"{self.item} {'up' if self.by > 0 else 'down'} {self.roller}"


@record
class UseItem:
    """`on` is a PC, or a monster's number."""

    item: str
    on: str | int | None = None

    def __str__(self) -> str:
        return f"use {self.item}" + (f" on {self.on}" if self.on else "")


@record
class Give:
    item: str
    to: str

    def __str__(self) -> str:
        return f"give {self.item} to {self.to}"


@record
class Fetch:
    """Take an item out of your Home."""

    item: str

    def __str__(self) -> str:
        return f"fetch {self.item}"


@record
class Recover:
    """Ask a friend to spend friendship with you, for full HP and SP."""

    friend: str

    def __str__(self) -> str:
        return f"recover with {self.friend}"


@record
class Propose:
    """Form a relationship, or ask for one that needs the others' consent."""

    bond: str
    others: tuple[str, ...]

    def __str__(self) -> str:
        return f"bond {self.bond} with {' and '.join(self.others)}"


@record
class Abandon:
    quest: str

    def __str__(self) -> str:
        return f"abandon {self.quest}"


@record
class Call:
    """Let another PC use their items and their friendship, or the System Administrator step in."""

    name: str

    def __str__(self) -> str:
        return f"call {self.name}"


@record
class Assign:
    """The System Administrator gives a special skill to the pack with that monster."""

    special: str
    body: int

    def __str__(self) -> str:
        return f"assign {self.special} to {self.body}"


@record
class Confiscate:
    item: str
    holder: str

    def __str__(self) -> str:
        return f"confiscate {self.item} from {self.holder}"


FreeAction = UseItem | Give | Fetch | Recover | Propose | Abandon | Call
Action = Do | Choose | Hit | UseSkill | Nudge | FreeAction | Assign | Confiscate

PASS = Do("pass")
