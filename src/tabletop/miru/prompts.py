"""What the player is asked, what Enter answers, and the topics of standing answers."""

from tabletop import Clock, Prompt
from tabletop.miru import actions as a
from tabletop.miru import camp, god, sheet, travel, wording
from tabletop.miru import state as s
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, Hero, State


def prompt(state: State, rules: Rules) -> Prompt[a.Action]:
    if not state.hero.hp:
        return Prompt("You are dead.")
    match state.phase:
        case s.Starting():
            return Prompt("Where on the bottom edge do you start?")
        case s.Morning() as morning:
            why = constraint(state, morning, rules)
            note = f"{why[0].upper()}{why[1:]}." if why else _vitals(state.hero)
            return Prompt(f"Where to today? {note}", topic="route")
        case s.Meeting():
            text = f"Fight the God, or hide? {_vitals(state.hero)}"
            return Prompt(text, topic=_topic("the God", state))
        case s.Repeating():
            text = "You have seen this before. Play another event, or pass?"
            return Prompt(text, a.Pass(), topic="repeated event")
        case s.Choosing(choice):
            return Prompt(choice.question)
        case s.Giving():
            return Prompt("Which food do you give?")
        case s.Fighting():
            return Prompt(f"Your turn. {_vitals(state.hero)}", topic=_topic("fight", state))
        case s.Shopping():
            text = f"What will you buy or sell? You have {wording.bits(state.hero.bits)}."
            return Prompt(text, a.Pass(), topic="shop")
        case s.Questing():
            return Prompt("Will you take on a quest?", a.Pass(), topic="quest")
        case s.Keypad():
            clock: Clock[a.Action] = Clock(rules.tower.seconds, a.TimeOut())
            text = "Key in the missing digits, in reading order."
            return Prompt(text, clock=None if rules.options.untimed_tower else clock)
        case s.Eating(0):
            return Prompt("What do you eat?", _supper(state, rules), topic=_topic("supper", state))
        case s.Eating():
            return Prompt("Anything more?", a.Pass(), topic=_topic("second helping", state))
        case s.Bedtime():
            return Prompt("Where do you sleep?", a.Camp(), topic=_topic("bed", state))
    return Prompt("The game is over.")


def fight_prompt(fight: Fight, rules: Rules) -> Prompt[a.FightAction]:
    if fight.over:
        return Prompt("The fight is over.")
    return Prompt(f"Your turn. {_vitals(fight.hero)}", topic=_topic("fight", fight))


def _vitals(hero: Hero) -> str:
    """A long story can push the sheet off a small screen."""
    return f"You have {hero.hp.value} HP and {hero.ep.value} EP."


def _topic(name: str, state: State | Fight) -> str:
    """An answer that was given in good health must not stand for a hero who is near death."""
    hp = state.hero.hp
    return f"{name} when hurt" if 2 * hp.value <= hp.maximum else name


def _supper(state: State, rules: Rules) -> a.Action | None:
    """Enter never spends Bits, eats a keepsake or starves."""
    foods = [id for id in sheet.foods(state.hero, rules) if not rules.items[id].keepsake]
    return a.Eat(camp.best_food(state, foods, rules)) if foods else None


def constraint(state: State, morning: s.Morning, rules: Rules) -> str | None:
    """What narrows today's choice of ways, other than walls."""
    ways, plan = travel.routes(state, morning, rules), morning.plan
    if plan and plan.how == "retry":
        return "your injury keeps you here"
    if plan and a.Wake() in ways:
        return "you were carried off in the night"
    if plan and plan.how == "step" and len(ways) == 1:
        return f"the story sends you {plan.bearing}"
    if god.wants_a_blank_tile(state, rules) and all(map(state.map.is_blank, ways.values())):
        return "a god event draws you to unexplored ground"
    return None
