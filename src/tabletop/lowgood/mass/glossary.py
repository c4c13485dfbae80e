"""A line of rule text for each word of mass combat."""

from collections.abc import Iterator

from tabletop import Term
from tabletop.lowgood.mass.rules import Rules

_ORDERS_OF_FLIGHT = {
    "fit": "in casualty order",
    "round_up": "in casualty order",
    "reverse": "from the end of the casualty order",
    "owner_picks": "in an order that their owner gives",
}


def terms(rules: Rules) -> Iterator[Term]:
    options = rules.options
    if options.fight_on:
        aim = f"Drive every enemy from the field, within {rules.max_rounds} rolls of both armies."
    else:
        aim = "Make the higher total, when every unit rolls once."
    if options.damage == "total":
        damage = "Each side deals its total, less the attack of those who fled."
    else:
        damage = "The winner deals the margin, and the loser nothing."
    words = {
        "goal": f"{aim} First each side picks, in secret, which enemies take damage first.",
        "attack": "A unit's die plus its score and any modifier. A side's total is their sum.",
        "score": "A unit's combat score, which counts for its attack, its health and its flight.",
        "health": "Half a unit's die, plus its score. That much damage kills it.",
        "margin": "By how much the higher total wins. It decides how many of the losers flee.",
        "flight": _flight(rules),
        "fled": "Units that ran. They deal no damage, but can still be killed.",
        "damage": f"{damage}{_share(rules.damage_percent)} It kills one unit after another, in the "
        "casualty order.",
        "order": "The casualty order: which kinds take damage first. Their enemy picks it. It "
        "changes who dies and flees, but not who wins a roll.",
        "wounds": "Damage that has not yet killed a unit. It lasts, but costs no attack.",
    }
    actions = {
        "next": "Put a kind of unit next in the order that you are giving.",
        "rest": "Finish the order, with the other kinds as their army lists them.",
        "fight": "Roll for every unit of both armies.",
    }
    yield from (Term("terms", id, id.capitalize(), text) for id, text in words.items())
    yield from (Term("actions", id, id, text) for id, text in actions.items())
    for id, unit in rules.units.items():
        modifier = f" ({unit.attack_modifier:+})" if unit.attack_modifier else ""
        code = f" Before each roll it runs the house rule's {unit.one_off}." if unit.one_off else ""
        text = (
            f"Attack {unit.dice}{modifier} and health {unit.health}. In flight it uses up "
            f"{max(1, unit.attack_score)} of the margin.{code}"
        )
        yield Term("units", id, unit.name, text)


def _flight(rules: Rules) -> str:
    who = rules.options.who_flees
    if who == "round_up":
        end = "Whatever is left takes one more."
    else:
        result = "ends the flight" if rules.options.flight_stops else "is passed over"
        end = f"One whose score does not fit {result}."
    start = f"The loser's units run {_ORDERS_OF_FLIGHT[who]}, each using up its score"
    return f"{start} from the margin.{_share(rules.flight_percent)} {end}"


def _share(percent: int) -> str:
    return "" if percent == 100 else f" That counts at {percent}%."
