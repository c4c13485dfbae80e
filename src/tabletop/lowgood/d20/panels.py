"""What every fighter's sheet shows."""

from collections.abc import Iterable, Mapping

from tabletop.lowgood.d20.state import Fight, Fighter
from tabletop.panels import Sheet


def sheet(
    fighter: Fighter,
    fight: Fight,
    art: str,
    subtitle: str = "",
    *,
    tags: Iterable[str] = (),
    lists: Mapping[str, Iterable[str]] | None = None,
) -> Sheet:
    name, side = fighter.name, fighter.side
    if not fighter.is_fighting:
        fate = "out of the fight" if fighter.hp else "dead"
        return Sheet(
            name, subtitle=fate, gauges={"HP": fighter.hp}, side=side, art=art, is_out=True
        )
    stunned = [f"turns to miss {fighter.turns_to_miss}"] if fighter.turns_to_miss > 0 else []
    return Sheet(
        name,
        subtitle=subtitle,
        gauges={"HP": fighter.hp},
        stats={"AC": fighter.ac, "To hit": f"{fighter.to_hit:+}", "Damage": fighter.damage},
        tags=[*stunned, *tags],
        lists=lists or {},
        side=side,
        art=art,
        is_active=fighter is fight.fighter and not fight.ending,
    )
