"""The few words beside an action: its cost, its chance and its risk."""

from math import ceil

from tabletop import evolve
from tabletop.bitparty import combat, interactions, kills, maps, movement, risks, sheet, trackers
from tabletop.bitparty.actions import (
    Action,
    Activate,
    Attack,
    Become,
    Eat,
    End,
    Interact,
    Move,
    Pick,
    Revive,
    Shed,
    Take,
    Use,
)
from tabletop.bitparty.glossary import ability_effects, special_effect
from tabletop.bitparty.rounds import actor
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, Foe, Hero, State
from tabletop.grids import Square
from tabletop.wording import counted, percent


def describe(state: State, action: Action, rules: Rules) -> str:
    hero = state.hero
    match action:
        case Move(place):
            return _move(state, place, rules)
        case End():
            return _ending_the_turn(state, rules)
        case Attack(place, special):
            targets = [
                e for e in movement.enemies_in_range(state, rules) if place in (None, e.place)
            ]
            return _attack(
                [kills.duel_with(state, hero, e, rules) for e in targets], special, rules
            )
        case Interact():
            return _interaction(state, action, rules)
        case Become(id):
            role = rules.classes[id]
            stats = f"ATK {role.atk} DEF {role.defence} MGK {role.mgk} range {role.range}"
            return f"{stats}; special {special_effect(role.special, rules)}"
        case Use("wood"):
            return f"1 wood; then `warm` gives {rules.campfire} health and energy a turn"
        case Use("glasses"):
            cost = sheet.tool_cost(hero, "glasses", rules)
            return f"{cost} energy; this turn, hit any tile within {rules.glasses_reach}"
        case Activate(id):
            return f"{sheet.ability_cost(id, rules)} energy"
        case Revive():
            price = counted(rules.revival_cost, "Bitlith")
            return f"{price}; back with {rules.revived_health} health"
        case Pick(id):
            return ability_effects(id, rules)
        case Shed(id):
            return f"lose: {ability_effects(id, rules)}"
    return _on_the_sheet(state.named(actor(state)), action, rules)


def describe_in_duel(duel: Duel, action: Action, rules: Rules) -> str:
    if isinstance(action, Attack):
        return _attack([duel], action.special, rules)
    if isinstance(action, End):
        return "walk away unharmed, with no reward"
    return _on_the_sheet(duel.hero, action, rules)


def _on_the_sheet(hero: Hero, action: Action, rules: Rules) -> str:
    match action:
        case Eat(food):
            worth = rules.cooked_food if food == "cooked_food" else rules.food
            return _gains(hero, health=worth, energy=worth)
        case Use("skillet"):
            cost = sheet.tool_cost(hero, "skillet", rules)
            return f"{cost} energy; one food restores {rules.cooked_food}, not {rules.food}"
        case Take(face, "xp"):
            levels, xp = divmod(hero.xp + face, rules.xp_a_level)
            return f"reach level {hero.level + levels}" if levels else f"to {xp}/{rules.xp_a_level}"
        case Take(face, gain):
            return f"to {(hero.health if gain == 'health' else hero.energy) + face}"
    return ""


def _gains(hero: Hero, *, health: int = 0, energy: int = 0) -> str:
    gains = {"health": min(health, hero.health.missing), "energy": min(energy, hero.energy.missing)}
    return ", ".join(f"+{n} {what}" for what, n in gains.items() if n) or "restores nothing now"


def _named(enemies: list[Foe], rules: Rules) -> str:
    return rules.enemies[enemies[0].id].name if len(enemies) == 1 else f"{len(enemies)} enemies"


def _move(state: State, place: Square, rules: Rules) -> str:
    """With a step to spare there is a way back, and `end` has the warning."""
    if movement.walks(state, rules).steps[place] < movement.moves_left(state, rules):
        return ""
    enemies = risks.threats(state, evolve(state.hero, place=place), rules)
    return f"last step, and {_named(enemies, rules)} can strike" if enemies else ""


def _ending_the_turn(state: State, rules: Rules) -> str:
    hero, time = state.hero, state.time(rules)
    if state.order.round >= rules.flood_after:
        return "the flood comes as this round ends"
    if not (enemies := risks.threats(state, hero, rules)):
        return ""
    warning = f"{_named(enemies, rules)} can strike you"
    if chance := risks.fatal(hero, [risks.toll_of_waiting(hero, e, time, rules) for e in enemies]):
        return f"{warning}: {percent(chance)} fatal if {'all do' if enemies[1:] else 'it does'}"
    blows = [risks.blow(hero, e.stats, time, rules) for e in enemies if e.stats]
    return f"{warning} for {sum(blows)}" if len(blows) == len(enemies) else warning


def _attack(duels: list[Duel], special: bool, rules: Rules) -> str:
    hero, enemies = duels[0].hero, [duel.enemy for duel in duels]
    facts = [f"{sheet.special_cost(hero, rules)} energy"] if special else []
    if len(duels) == 1 and (enemies[0].stats or not special):
        facts.append(_damage(duels[0], special, rules))
    tolls = [risks.toll_of_attacking(duel, special, rules) for duel in duels]
    worst = sum(max(lost for _, lost in toll) for toll in tolls)
    if chance := risks.fatal(hero, tolls):
        facts.append(f"reply {percent(chance)} fatal")
    elif worst:
        is_sure = all(len({lost for _, lost in toll}) == 1 for toll in tolls)
        facts.append(f"reply {worst}" if is_sure else f"reply up to {worst}")
    else:
        facts.append("no risk")
    return f"{_named(enemies, rules)}: {', '.join(filter(None, facts))}"


def _damage(duel: Duel, special: bool, rules: Rules) -> str:
    stats, dealt = duel.enemy.stats, combat.plain_damage(duel, special, rules)
    if stats is None:
        return "stats unknown"
    if not dealt:
        return "" if dealt is None else "0 damage"
    if special and sheet.class_of(duel.hero, rules).special.slashes:
        return f"{dealt} damage ×1-6"
    hits = ceil(stats.health.value / dealt)
    return f"{dealt} damage, " + ("kills it" if hits == 1 else f"{hits} to kill")


def _interaction(state: State, action: Interact, rules: Rules) -> str:
    hero, sign = state.hero, maps.terrain(state.board, rules).signs[action.place]
    match action.verb:
        case "shake":
            is_fatal = rules.spider_bite >= hero.health.value
            bite = "a fatal bite" if is_fatal else f"{rules.spider_bite} damage"
            return f"50% {'food' if sheet.can_take(hero, 'food', rules) else 'no room'}, 50% {bite}"
        case "burn":
            cost = sheet.class_of(hero, rules).fire_cost
            return f"{f'{cost} energy' if cost else 'free'}; clears the tile"
        case "cut":
            wood = "1 wood" if interactions.can_take_wood(state, rules) else "no room for wood"
            return f"{sheet.tool_cost(hero, 'hatchet', rules)} energy; clears the tile, {wood}"
        case "open":
            return _chest(state, rules)
        case "touch":
            return f"{_gains(hero, health=rules.tree_of_life)}; the Tree of Life then dies"
        case "warm":
            return _gains(hero, health=rules.campfire, energy=rules.campfire)
        case "deliver":
            needed = state.board.wood_needed
            return f"{min(hero.bag.count('wood'), needed)} wood, of the {needed} still needed"
        case "try":
            return f"{maps.NAMES[sign]}: does nothing"
    return rules.speakers[interactions.speaker_ids(rules)[sign]].name


def _chest(state: State, rules: Rules) -> str:
    contents = risks.chest_contents(rules)

    def trap(least: int) -> float:
        return float(sum(p for finds, p in contents if sum(f.damage for f in finds) >= least))

    wood = sum(chance for finds, chance in contents if any(find.wood for find in finds))
    facts = [f"{percent(wood)} wood", f"{percent(trap(1))} a trap"]
    if chance := trap(state.hero.health.value):
        facts.append(f"{percent(chance)} fatal")
    return ", ".join(facts) + ("" if trackers.has_room(state, "chests", rules) else "; no box left")
