"""What happens. `str(event)` is one line of narration; a Battle is an event too."""

from tabletop import Rolled, record
from tabletop import Told as Told
from tabletop.lowgood.mass.state import Battle, Killed, Reinforced, Side

__all__ = ["Killed", "Reinforced", "RolledMany"]


@record
class RolledMany:
    """In place of `Rolled`, for too many dice to list."""

    who: str
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.who} rolls {self.count:,}d{self.sides}."


@record
class Totalled:
    """A side's total, from each row's attack and any bonus that the situation gave its units."""

    side: Side
    attacks: tuple[int, ...]
    bonuses: tuple[int, ...]

    def __str__(self) -> str:
        rows = []
        for unit, attack, bonus in zip(self.side.army, self.attacks, self.bonuses, strict=True):
            shifts = {"modifier": unit.attack_modifier, "situation": bonus}
            notes = "".join(f", {name} {amount:+}" for name, amount in shifts.items() if amount)
            rows.append(f"{unit.name} {attack:,} ({unit.count:,} × {unit.dice}{notes})")
        return f"{self.side.name} makes {sum(self.attacks):,}: {', '.join(rows) or 'nobody'}."


Event = Rolled | RolledMany | Totalled | Told | Battle | Killed | Reinforced
