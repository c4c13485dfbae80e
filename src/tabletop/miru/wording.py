"""The rules' numbers as phrases, for hints, refusals and the glossary."""

from collections.abc import Iterator, Mapping

from tabletop.miru import effects as e
from tabletop.miru.rules import Heal, Rules, Skill, Whereabouts
from tabletop.wording import counted


def bits(count: int) -> str:
    return counted(count, "Bit")


def heal(amount: Heal) -> str:
    return f"+{amount.hp} HP, +{amount.ep} EP"


def goods(items: Mapping[str, int], money: int, rules: Rules) -> list[str]:
    named = [f"{count}× {rules.items[id].name}" for id, count in items.items() if count]
    return [bits(money), *named] if money else named


def gauges(hp: int, ep: int) -> list[str]:
    return [f"{amount} {name}" for amount, name in ((hp, "HP"), (ep, "EP")) if amount]


def loss(lose: e.Lose, rules: Rules) -> list[str]:
    amounts = gauges(lose.hp, lose.ep)
    if isinstance(lose.bits, str):
        return [*amounts, f"{lose.bits} your Bits", *goods(lose.items, 0, rules)]
    return [*amounts, *goods(lose.items, lose.bits, rules)]


def way(at: Whereabouts | e.Rumour | e.Tomorrow) -> str:
    return f"{at.distance} {at.bearing}"


def site(chapter: str, rules: Rules) -> str:
    return rules.scenes[rules.chapters[chapter].scene].title


def lasting(skill: Skill, rules: Rules) -> Iterator[str]:
    """What a lasting skill does while it holds."""
    if skill.boosts:
        yield f"{skill.atk:+} ATK with the {rules.items[skill.boosts].name}"
    if skill.lowers_esc:
        yield f"-{skill.lowers_esc} to the enemy's ESC"
