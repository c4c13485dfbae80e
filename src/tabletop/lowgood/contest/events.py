"""What happens. `str(event)` is one line of narration."""

from attrs import field

from tabletop import Rolled, record
from tabletop import Told as Told
from tabletop.lowgood.contest.rules import Skill
from tabletop.lowgood.contest.state import Challenge

__all__ = ["Compared", "PoolChanged"]


@record
class Compared:
    """`other` is empty for a fixed target."""

    who: str
    total: int
    other: str
    against: int
    skills: tuple[Skill, ...] = field(default=(), kw_only=True, eq=False)
    """Those that were rolled: its own, and any other's."""
    modifier: int = field(default=0, kw_only=True, eq=False)

    def __str__(self) -> str:
        ruled = f", referee {self.modifier:+}" if self.modifier else ""
        own = "".join(f" ({skill}{ruled})" for skill in self.skills[:1])
        theirs = "".join(f" ({skill})" for skill in self.skills[1:])
        if not self.other:
            result = "meets" if self.total >= self.against else "falls short of"
            return f"{self.who} makes {self.total}{own}, and {result} {self.against}."
        tie = " A tie harms neither." if self.total == self.against else ""
        opposite = f"the {self.against}{theirs} of {self.other}"
        return f"{self.who} makes {self.total}{own} against {opposite}.{tie}"


@record
class PoolMade:
    """A pool's skill has been chosen in play, and not by the setup."""

    who: str
    pool: str
    size: int
    skill: str
    why: str

    def __str__(self) -> str:
        return f"The {self.pool} of {self.who} is {self.size}, from {self.skill}, {self.why}."


@record
class Posed:
    challenge: Challenge

    def __str__(self) -> str:
        return f"The referee sets {told_challenge(self.challenge)}."


def told_challenge(challenge: Challenge) -> str:
    against = "" if challenge.against is None else f" against {challenge.against}"
    deadly = ", deadly" if challenge.deadly else ""
    decisive = ", decisive" if challenge.decisive else ""
    return f"{challenge.name} ({challenge.skill}{against} for {challenge.pool}{deadly}{decisive})"


@record
class PoolChanged:
    who: str
    pool: str
    change: int
    left: int
    cause: str = field(default="", kw_only=True, eq=False, repr=False)
    """For a loss, the skill that fell short, or `a house rule`."""

    def __str__(self) -> str:
        verb = "loses" if self.change < 0 else "regains"
        return f"{self.who} {verb} {abs(self.change)} {self.pool}, and has {self.left}."


Event = Rolled | Told | Compared | PoolMade | Posed | PoolChanged
