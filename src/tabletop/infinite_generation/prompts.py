"""What a player is asked, and what they are told of each action."""

from tabletop import Prompt
from tabletop.infinite_generation import (
    agenda,
    battlefield,
    combat,
    dungeon,
    effects,
    felling,
    quests,
    skills,
    town,
)
from tabletop.infinite_generation.actions import (
    PASS,
    Action,
    Choose,
    Do,
    Hit,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Item, Rules, Skill
from tabletop.infinite_generation.stages import DECISIONS
from tabletop.infinite_generation.state import State
from tabletop.stats import total

_TARGETS = {"party": " for all", "monsters": " to all"}


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if not state.agenda:
        return Prompt("The game is over.")
    asked = state.agenda[0]
    question, actions = DECISIONS[asked.stage], agenda.legal_actions(state, rules)
    thing = asked.thing.replace("_", " ")
    other = asked.other
    if asked.stage == felling.BRUNT:
        other = " and ".join(felling.doomed(Position(state, rules))) or "nobody"
    text = question.text.format(other=other, thing=thing, amount=asked.amount)
    has_a_usual = asked.stage in (combat.READY, dungeon.ROOM, town.TOWN, dungeon.FAREWELL)
    usual = actions[0] if has_a_usual else None
    if asked.stage == quests.REQUEST:
        usual = Do("decline" if isinstance(asked.effect, effects.Fight) else "accept")
    return Prompt(text, PASS if PASS in actions else usual)


def describe(state: State, action: Action, rules: Rules) -> str:
    at, asked = Position(state, rules), state.agenda[0]
    match action:
        case Hit(body):
            return f"{asked.amount or _blow(at, asked.who)} damage to {_body(at, body)}"
        case UseSkill(id, face=int(face)):
            return f"make the die a {face}, {rules.cost_of(id)} SP"
        case UseSkill(id, on):
            usable = skills.affordable(at, asked.who) if asked.who in state.dice else ()
            cost = next((each.cost for each in usable if each.id == id), rules.cost_of(id))
            target = f" to {_body(at, on)}" if isinstance(on, int) else ""
            price = "" if asked.stage == dungeon.FAVOUR else f", {cost} SP"
            return _about_use(rules.skills[id]) + target + price
        case UseItem(id, on) if id in rules.items:
            return _about_use(rules.items[id]) + (
                f" to {_body(at, on)}" if isinstance(on, int) else ""
            )
        case Recover():
            return f"full HP and SP, for {rules.recovery_cost} friendship each"
        case Propose(id):
            return f"{rules.relationships[id].cost} friendship"
        case Choose("card", str(id)):
            card = rules.cards[id]
            facts = f"{rules.classes[card.of_class]}, HP {card.hp}, SP {card.sp}"
            return facts + " (our stand-in)" * card.stand_in
        case Choose("become", str(id)):
            skill = rules.skills[rules.roles[id].skill]
            return f"{skill.name}: {_about_use(skill)}"
        case Choose("enter", str(id)):
            return f"{rules.servers[id].rooms} rooms"
        case Choose("go", id) if at.adventure.inquiry and at.adventure.inquiry.town == id:
            return "where the trail leads"
        case Choose("declare", str(id)) if id in rules.skills:
            return _about_use(rules.skills[id])
    return ""


def _blow(at: Position, name: str) -> int:
    bonus = total(battlefield.bonuses(at.party[name], at))
    return (at.dice[name] * at.rules.damage_per_pip + bonus) * (2 if name in at.now.doubled else 1)


def _body(at: Position, body: int) -> str:
    _, pack = at.battle.find(body)
    return f"{pack.monster.name} ({at.battle.hp_of(body)} HP)"


def _about_use(used: Skill | Item) -> str:
    return ", ".join(map(_about, used.effects)) + _TARGETS.get(used.target, "")


def _about(effect: effects.SkillEffect) -> str:
    match effect:
        case effects.Damage(amount, against):
            return f"{amount} damage" + (f" (more on {against})" if against else "")
        case effects.Heal(amount):
            return f"+{amount} HP" if amount else "full HP"
        case effects.RestoreSP(amount):
            return f"+{amount} SP"
        case effects.Boost(amount, lasts):
            return f"+{amount} damage this {lasts}"
        case effects.SetDie(face):
            return f"make a die a {face}"
        case effects.Warm(amount):
            return f"+{amount} friendship"
        case effects.OneOff(name):
            return name.replace("_", " ")
    return {
        "drain": "destroy a worn-down Data Bug",
        "revive": "revive a Ghost",
        "double": "double a PC's damage",
        "shield": "no damage this turn",
        "set_element": "set the monsters' element",
        "teleport": "leave the battle",
        "estrange": "lose friendship",
    }[effect.tag]


def objection(state: State, action: Action, rules: Rules) -> str | None:
    if isinstance(action, Hit) and state.battle and state.agenda[0].stage == combat.STRIKE:
        if state.now.failed:
            return "the attack has failed"
        if action.body in state.battle.bodies:
            return "of monsters that are alike, name the first"
    return f"the question is {prompt(state, rules).text!r}"
