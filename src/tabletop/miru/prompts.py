"""What the player is asked, and what they are told of each action."""

from collections.abc import Iterable, Iterator

from tabletop import Clock, Prompt
from tabletop.grids import DIRECTIONS, Hex
from tabletop.miru import actions as a
from tabletop.miru import camp, combat, puzzle, travel, village
from tabletop.miru import state as s
from tabletop.miru.effects import Choice, Effect
from tabletop.miru.rules import Heal, Rules
from tabletop.miru.state import Eating, Fight, State

_QUESTIONS: dict[type, str] = {
    s.Starting: "Where on the bottom edge do you start?",
    s.Morning: "Where to today?",
    s.Meeting: "Fight the God, or hide?",
    s.Repeating: "You have seen this before. Play another event, or pass?",
    s.Giving: "Which food do you give?",
    s.Fighting: "Your turn.",
    s.Shopping: "What will you buy or sell?",
    s.Questing: "Will you take on a quest?",
    s.Eating: "What do you eat?",
    s.Bedtime: "Where do you sleep?",
}


def prompt(state: State, rules: Rules) -> Prompt[a.Action]:
    phase = state.phase
    text = _QUESTIONS.get(type(phase), "The game is over.") if state.hero.hp else "You are dead."
    match phase:
        case s.Choosing(choice):
            return Prompt(choice.question)
        case s.Keypad():
            clock: Clock[a.Action] = Clock(rules.tower.seconds, a.TimeOut())
            text = "Key in the missing digits, in reading order."
            return Prompt(text, clock=None if rules.options.untimed_tower else clock)
        case s.Eating(eaten) if eaten:
            return Prompt("Anything more?", a.Pass())
        case s.Repeating() | s.Shopping() | s.Questing():
            return Prompt(text, a.Pass())
        case s.Bedtime():
            return Prompt(text, a.Camp())
    return Prompt(text)


def describe(state: State, action: a.Action, rules: Rules) -> str:
    if fight := state.fight:
        return describe_move(fight, action, rules)
    if isinstance(state.phase, s.Morning) and not isinstance(action, a.Confront):
        return _tile(state, travel.routes(state, state.phase, rules)[action], rules)
    match action:
        case a.Buy(id) if id in rules.shop:
            ware = rules.shop[id]
            parts = "".join(f" + {n}× {rules.items[part].name}" for part, n in ware.parts.items())
            return f"{_bits(ware.buy)}{parts}: {_item(id, ware.count, rules)}"
        case a.Buy(id) if id in rules.lessons:
            skill, price = rules.skills[id], _bits(rules.lessons[id].buy)
            return f"{price}: {skill.name}, {skill.atk:+} ATK for {skill.ep} EP"
        case a.Buy(id):
            treasure = rules.treasure_maps[id]
            return f"{_bits(treasure.buy)}: leads to {rules.items[treasure.item].name}"
        case a.Sell(id):
            return f"for {_bits((rules.shop.get(id) or rules.treasure_maps[id]).sell or 0)}"
        case a.Accept(id):
            quest = rules.quests[id]
            way = f"{quest.at.distance} {quest.at.bearing}"
            return f"{quest.name}: {way}, for {_bits(quest.reward)}"
        case a.HandIn(id):
            return f"for {_bits(village.payment(state.hero, rules.quests[id]))}"
        case a.Play(id):
            return rules.scenes[id].title
        case a.Eat(id):
            return _heal(rules.items[id].food or Heal())
        case a.Tavern():
            return f"{_bits(rules.camp.tavern_price)}: {_heal(rules.camp.tavern)}"
        case a.Hotel():
            return f"{_bits(rules.camp.hotel_price)}: {_heal(rules.camp.hotel)}"
        case a.Camp():
            return _heal(camp.camping(state, rules))
    return ""


def describe_move(fight: Fight, action: a.Action, rules: Rules) -> str:
    match action:
        case a.Attack():
            return f"{combat.plain_damage(fight, action, rules)} damage"
        case a.Use(id, weapon):
            skill = rules.skills[id]
            dealt = f", {combat.plain_damage(fight, action, rules)} damage" if weapon else ""
            return f"{skill.name}: {skill.ep} EP{dealt}"
    return f"roll over {combat.escape_number(fight, rules)}"


def _bits(count: int) -> str:
    return f"{count} Bit{'s' * (count != 1)}"


def _heal(heal: Heal) -> str:
    return f"+{heal.hp} HP, +{heal.ep} EP"


def _item(id: str, count: int, rules: Rules) -> str:
    item = rules.items[id]
    facts = [f"{count}× {item.name}" if count > 1 else item.name]
    facts += [_heal(item.food)] if item.food else []
    facts += [f"{item.atk:+} ATK"] * bool(item.atk) + [f"{item.defence:+} DEF"] * bool(item.defence)
    return ", ".join(facts)


def _tile(state: State, tile: Hex, rules: Rules) -> str:
    map, god = state.map, state.story.god
    facts = [rules.terrains[map.terrain[tile]].name if tile in map.terrain else "unexplored"]
    facts += [map.icons[tile].of] if tile in map.icons else []
    facts += ["impassable"] * (tile in map.impassable)
    facts += [f"{map.waiting[tile].enemy.stats.name} waits"] if tile in map.waiting else []
    facts += ["the God"] * bool(god and god.place == tile)
    return f"{tile}: {', '.join(facts)}"


def objection(state: State, action: a.Action, rules: Rules) -> str | None:
    if fight := state.fight:
        return move_objection(fight, action, rules)
    match state.phase, action:
        case s.Morning(), a.Move(direction):
            tile = state.place.step(direction)
            if tile not in rules.grid:
                return "that is off the map"
            return f"{tile} is impassable" if tile in state.map.impassable else "the story leads on"
        case s.Shopping(), a.Buy():
            return "it is not on sale to you here, or you cannot pay for it"
        case s.Shopping(), a.Sell():
            return "you have none to sell, or this shop does not deal in it"
        case s.Eating(0), a.Starve() | a.Pass():
            may_starve = a.Starve() in camp.meal_options(state, Eating(), rules)
            return "going without is `starve`" if may_starve else "you must eat while you have food"
        case s.Eating(), a.Eat():
            return "you have none"
    return f"the question is {prompt(state, rules).text!r}"


def move_objection(fight: Fight, action: a.Action, rules: Rules) -> str | None:
    match action:
        case a.Escape():
            return "this enemy will not let you go"
        case a.Use(id) if id not in fight.hero.skills:
            return "you do not know that skill"
        case a.Use(id) if reason := combat.skill_objection(fight, id, rules.skills[id], rules):
            return reason
        case a.Attack() | a.Use():
            return "you have no such weapon ready for it"
    return "you are in a fight"


def every_move(rules: Rules) -> Iterator[a.FightAction]:
    weapons = [None, *(id for id, item in rules.items.items() if item.weapon)]
    yield from map(a.Attack, weapons)
    yield from (a.Use(skill, weapon) for skill in rules.skills for weapon in weapons)
    yield a.Escape()


def _answers(effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if isinstance(effect, Choice):
            for id, option in effect.options.items():
                yield id
                yield from _answers(option.effects)


def every_action(rules: Rules) -> Iterator[a.Action]:
    foods = [id for id, item in rules.items.items() if item.food]
    goods = [*rules.shop, *rules.lessons, *rules.treasure_maps]
    terrains = rules.terrains.values()
    stories = [*(scene.effects for scene in rules.scenes.values()), *(t.nothing for t in terrains)]
    rolled = [id for t in terrains for id in (*t.ruins.values(), *t.encounters.values())]
    yield from every_move(rules)
    yield from travel.starts(rules)
    yield from map(a.Move, DIRECTIONS)
    yield from (a.Press(int(digit)) for digit in puzzle.DIGITS)
    yield from (verb(food) for verb in (a.Eat, a.Give) for food in foods)
    yield from (verb(id) for verb in (a.Buy, a.Sell) for id in goods)
    yield from (verb(id) for verb in (a.Accept, a.HandIn) for id in rules.quests)
    yield from map(a.Choose, dict.fromkeys(id for story in stories for id in _answers(story)))
    yield from map(a.Play, dict.fromkeys(rolled))
    yield from (a.Stay(), a.Ride(), a.Wake(), a.Confront(), a.Hide(), a.Pass(), a.Erase())
    yield from (a.TimeOut(), a.Tavern(), a.Starve(), a.Camp(), a.Hotel())
