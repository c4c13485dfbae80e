"""Rule text for every id, action and term, built from the numbers in force."""

from collections.abc import Iterable, Iterator

from tabletop import Term
from tabletop.bitparty import movement, sheet
from tabletop.bitparty.rules import Enemy, Find, HeroClass, Rules, Speaker, Special, TimeOfDay
from tabletop.wording import counted

_STATS = {"atk": "ATK", "defence": "DEF", "mgk": "MGK"}
_TICKED_BY = {
    "kills": "Each kill ticks a box for the killer.",
    "chests": "Each chest ticks a box for its opener.",
    "abilities": "Each ability earned ticks a box for its earner.",
    "time": "Each round ticks a box, which is nobody's.",
}
_DOUBLES = {
    "face": "the highest face that repeats multiplies all three",
    "matches": "the most dice alike multiply all three",
    "double": "any repeated face doubles all three",
    "health_only": "the highest face that repeats multiplies its health",
    "off": "repeated faces do nothing",
}
_IN_DUELS = ("attack", "special", "eat", "cook", "health", "energy", "xp")


def glossary(rules: Rules) -> Iterator[Term]:
    bear = rules.enemies[rules.bear].name
    goal = (
        f"Bring {rules.bridge_wood} wood to mend the bridge, and kill the {bear} beyond it by "
        f"round {rules.flood_after}. Grow strong on lesser beasts first. Kills, chests and "
        "abilities tick boxes, and whoever ticks most comes first."
    )
    return _terms(goal, _actions(rules), rules)


def duel_glossary(rules: Rules) -> Iterator[Term]:
    actions = {verb: text for verb, text in _actions(rules).items() if verb in _IN_DUELS}
    goal = "Kill the enemy before its replies kill you, or walk away."
    return _terms(goal, actions | {"end": "Walk away from the duel, unharmed."}, rules)


def _terms(goal: str, actions: dict[str, str], rules: Rules) -> Iterator[Term]:
    yield Term("terms", "goal", "Goal", goal)
    for id, role in rules.classes.items():
        yield Term("classes", id, role.name, _class(role, rules))
        about = f"The {role.name}'s special attack: {_special(role.special, rules)}."
        yield Term("terms", f"{id}_special", role.special.name, about)
        yield Term(
            "terms", f"{id}_attack", role.basic, f"The {role.name}'s basic attack: ATK less DEF."
        )
    for id, enemy in rules.enemies.items():
        yield Term("enemies", id, enemy.name, _enemy(id, enemy, rules))
    for id, ability in rules.abilities.items():
        text = f"Earned on an ability die of {ability.face}: {ability_effects(id, rules)}."
        yield Term("abilities", id, ability.name, text)
    for id, time in rules.times.items():
        meals = " A meal now counts you as fed until the day ends." if time.mealtime else ""
        yield Term("times", id, time.name, f"{time_effects(time) or 'No stat changes.'}{meals}")
    for id, speaker in rules.speakers.items():
        yield Term("speakers", id, speaker.name, _speaker(speaker, rules))
    for id, rows in rules.trackers.items():
        text = (
            f"{_TICKED_BY[id]} There are {rows.rows * rows.length}, and no more. Each full row "
            f"of {rows.length} pays everyone {counted(rows.bitliths, 'Bitlith')}."
        )
        yield Term("trackers", id, f"{id.capitalize()} tracker", text)
    yield from (Term("actions", verb, verb, text) for verb, text in actions.items())
    for name, text in _words(rules).items():
        yield Term("terms", name.lower().replace(" ", "_"), name, text)


def _signed(amounts: Iterable[tuple[int, str]]) -> list[str]:
    return [f"{amount:+} {what}" for amount, what in amounts if amount]


def _one_off(effect: str | None) -> list[str]:
    return [f"the house effect {effect}"] if effect else []


def special_effect(special: Special, rules: Rules) -> str:
    """In a few words."""
    damage = "+".join(_STATS[stat] for stat in special.stats) or "0"
    if special.slashes:
        readings = {"slashes": f"{damage}, 1-6 times", "bonus": f"{damage}+1-6", "damage": "1-6"}
        damage = readings[rules.options.slash_x]
    if special.hits_all:
        damage += " on all in range"
    return f"{damage}, heals half" if special.drains else damage


def _special(special: Special, rules: Rules) -> str:
    cost = rules.b_cost if special.cost is None else special.cost
    facts = [f"for {cost} energy, it deals {special_effect(special, rules)}"]
    if special.slashes:
        facts.append(f"half of 2d6, rounded {'up' if rules.options.slash_rounds_up else 'down'}")
    facts.append("DEF is ignored" if rules.options.specials_ignore_defence else "DEF is subtracted")
    return "; ".join(facts + _one_off(special.one_off))


def _class(role: HeroClass, rules: Rules) -> str:
    reach = f"range {role.range}"
    if role.diagonal_range:
        reach += f" ({role.diagonal_range} diagonally)"
    facts = [f"ATK {role.atk}, DEF {role.defence}, MGK {role.mgk} a level", reach]
    if role.max_health:
        facts.append(f"up to {role.max_health} health")
    if role.max_energy:
        facts.append(f"up to {role.max_energy} energy")
    facts += _signed([(role.extra_moves, "steps")])
    if role.fire_cost is not None:
        facts.append(
            f"burns trees for {role.fire_cost} energy" if role.fire_cost else "burns trees"
        )
    return f"{'; '.join(facts)}. {role.special.name}: {_special(role.special, rules)}."


def _enemy(id: str, enemy: Enemy, rules: Rules) -> str:
    moves = movement.enemy_moves(id, rules)
    facts = [
        f"`{enemy.sign}` on the map",
        f"stats from {enemy.stat_dice}d6 (see `stats`)",
        f"strikes within {counted(enemy.range, 'tile')}",
        f"chases {counted(moves, 'step')} a round" if moves else "never moves",
        *_one_off(enemy.one_off),
    ]
    if id == rules.bear:
        return f"{'; '.join(facts)}. It waits for the bridge, and its death wins the game."
    return f"{'; '.join(facts)}; {enemy.reward_dice}d6 of rewards."


def ability_effects(id: str, rules: Rules) -> str:
    """In a few words."""
    ability, cost = rules.abilities[id], f"for {sheet.ability_cost(id, rules)} energy"
    tools = {
        "glasses": f"`glasses` {cost}: hit any tile within {rules.glasses_reach}",
        "hatchet": f"`cut` a tree {cost}: 1 wood",
        "skillet": f"`cook` {cost}: food restores {rules.cooked_food}",
    }
    facts = []
    if ability.max_health:
        facts.append(f"maximum health {ability.max_health}")
    if ability.max_energy:
        facts.append(f"maximum energy {ability.max_energy}")
    if ability.stat_multiplier != 1:
        facts.append(f"ATK, DEF and MGK ×{ability.stat_multiplier}")
    facts += _signed((getattr(ability, stat), name) for stat, name in _STATS.items())
    facts += _signed([(ability.extra_moves, "steps"), (ability.extra_range, "range")])
    if ability.tool:
        facts.append(tools[ability.tool])
    facts += [f"`use {id}` {cost}: {effect}" for effect in _one_off(ability.one_off)]
    return ", ".join(facts) or "nothing by itself"


def time_effects(time: TimeOfDay) -> str:
    heroes = [(getattr(time, stat), name) for stat, name in _STATS.items()]
    sides = {
        "Heroes": _signed([*heroes, (time.fed_defence, "DEF if fed"), (time.extra_moves, "steps")]),
        "Enemies": _signed([(time.enemy_atk, "ATK"), (time.enemy_defence, "DEF")]),
    }
    return " ".join(f"{who} {', '.join(changes)}." for who, changes in sides.items() if changes)


def _speaker(speaker: Speaker, rules: Rules) -> str:
    facts = [
        f"`{speaker.sign}` on the map",
        "`read` it" if speaker.is_sign else "`talk` from beside them",
    ]
    if speaker.mends_bridge:
        facts.append(f"mends the bridge once you `deliver` {rules.bridge_wood} wood")
        facts.append("lends a hatchet if the chests in reach are too few")
    return f"{'; '.join(facts + _one_off(speaker.one_off))}."


def _find(find: Find) -> str:
    if find.roll_two:
        return "two more rolls, both void if either is this again"
    amounts = (find.wood, "wood"), (find.food, "food"), (find.xp, "XP"), (find.damage, "damage")
    facts = [counted(find.bitliths, "Bitlith")] if find.bitliths else []
    facts += [f"{amount} {what}" for amount, what in amounts if amount]
    return " and ".join(facts + _one_off(find.one_off)) or "nothing"


def _chest(rules: Rules) -> str:
    rows = "; ".join(f"on {span}, {_find(find)}" for span, find in rules.chest.rows)
    return f"A chest opens once. Roll {rules.chest.dice}: {rows}."


def _actions(rules: Rules) -> dict[str, str]:
    options = rules.options
    how_often = "once a turn" if options.one_attack_a_turn else "as often as you like"
    once = ", once" if options.shake_once else ""
    burners = ", ".join(role.name for role in rules.classes.values() if role.fire_cost is not None)
    return {
        "become": "Take a class for the rest of the game. It costs no steps.",
        "move": (
            f"Walk to a tile (`move N20`) or by the compass (`n`, `east 3`): {rules.moves} steps a "
            f"turn, {'diagonals too' if options.diagonal_moves else 'never diagonal'}. You may act "
            "between steps, and walk away from an enemy freely."
        ),
        "attack": f"Deal your ATK less its DEF, {how_often}. If it can, it replies.",
        "special": f"Your class's special attack, as a rule for {rules.b_cost} energy.",
        "shake": (
            f"Shake a tree beside you{once}. On a d6, even is 1 food, and "
            f"odd a spider's bite of {rules.spider_bite} damage."
        ),
        "burn": f"Clear a tree beside you, leaving no wood. Those who can: {burners or 'nobody'}.",
        "cut": f"With a hatchet, clear a tree for 1 wood, as a rule for {rules.b_cost} energy.",
        "open": _chest(rules),
        "touch": f"The Tree of Life gives one hero up to {rules.tree_of_life} health, and dies.",
        "talk": "Hear a townsperson beside you. It is free.",
        "read": "Read a sign. It is free.",
        "try": "Try water, a house, the broken bridge or a spent tree. It does nothing.",
        "deliver": f"Hand your wood to the bridge's mender, who needs {rules.bridge_wood} in all.",
        "campfire": "Burn 1 wood on your tile, to `warm` yourself by until the next day begins.",
        "warm": f"Once a turn, regain {rules.campfire} health and energy on or beside a campfire.",
        "eat": f"Regain {rules.food} health and energy, or {rules.cooked_food} if it is cooked.",
        "cook": f"With the Skillet, make one food restore {rules.cooked_food}, not {rules.food}.",
        "glasses": f"With the Glasses, attack any tile within {rules.glasses_reach} for this turn.",
        "use": "Pay energy for the effect of an ability that a house rule adds.",
        "revive": (
            f"Beside a fallen ally, pay {counted(rules.revival_cost, 'Bitlith')}. They rise with "
            f"{rules.revived_health} health and {rules.revived_energy} energy."
        ),
        "health": "Take a reward die as health.",
        "energy": "Take a reward die as energy.",
        "xp": "Take a second reward die as XP.",
        "pick": "Take a free ability that one of your ability dice shows.",
        "give": f"With more than {rules.ability_limit} abilities, hand one to an ally with room.",
        "drop": f"With more than {rules.ability_limit} abilities, let one go, for anyone to earn.",
        "end": "End your turn. After the last hero's, the enemies act and the hour moves on.",
    }


def _words(rules: Rules) -> dict[str, str]:
    options, limit = rules.options, rules.carry_limit
    carried = {
        "each": f"{limit} food and {limit} wood",
        "total": f"{limit} items in all",
        "kinds": f"any amount of {limit} kinds of item",
    }
    sight = f"up to {rules.enemy_sight} tiles " if rules.enemy_sight else ""
    least = int(options.minimum_one_damage)
    miss = "wasted" if options.ability_roll_can_miss else "rolled again"
    return {
        "ATK": f"A hit never misses. It deals ATK less the target's DEF, and at least {least}.",
        "DEF": "It is taken off each hit, but not off a spider's bite or a trap.",
        "MGK": "Magic. Only special attacks use it.",
        "Health": f"At 0 you fall. The usual maximum is {rules.max_health}.",
        "Energy": (
            f"It pays for specials and tools, up to {rules.max_energy} as a rule. Food, campfires "
            "and rewards restore it; time does not."
        ),
        "XP": f"Every {rules.xp_a_level} bring a level. Kills and chests give it.",
        "Level": "It multiplies your class's ATK, DEF and MGK, and is your number of ability dice.",
        "Stats": (
            "An enemy's dice are rolled when either side first attacks. The highest is its ATK, "
            f"the lowest its DEF and the sum its health; {_DOUBLES[options.doubles]}."
        ),
        "Reply": "An enemy that lives through an attack hits back if you are in its range.",
        "Range": (
            "How far attacks carry in a straight line. Trees and houses stop them. An enemy's "
            "range includes diagonals, and from beyond it you draw no reply."
        ),
        "Eyesight": (
            f"As a round ends, an enemy looks {sight}along its row and column, as far as a tree or "
            "a house. It chases the nearest hero that it sees, and attacks one in its range."
        ),
        "Exposed": "If the round ended with you on that tile, an enemy could come and strike you.",
        "Rewards": "Of an enemy's reward dice, its killer takes one to recover, and one as XP.",
        "Bitlith": (
            f"Chests and full tracker rows give them. Every {rules.bitliths_an_ability} that you "
            "gain earn an ability, and you keep them to `revive` allies."
        ),
        "Ability": (
            f"Roll a die for each level, and pick a free ability that shows; a miss is {miss}. "
            f"There is one of each, and you can hold {rules.ability_limit}."
        ),
        "Boxes": "Your ticks on the kills, chests and abilities trackers. Most boxes comes first.",
        "Bag": (
            f"It holds {carried[options.carry]}. Once you have picked up {rules.bag_breaks_at} of "
            "an item, you can take no more, except wood that the bridge lacks."
        ),
        "Food": f"From trees and chests. To `eat` it raw restores {rules.food} health and energy.",
        "Wood": "From chests, or `cut` with a hatchet. It mends the bridge, or makes a campfire.",
        "Tree": "It blocks steps, shots and sight. You can `shake`, `burn` or `cut` it.",
        "Tree of Life": f"`touch` it for up to {rules.tree_of_life} health. It works once.",
        "Tree of Knowledge": "Its fruit gives each hero a class on their first turn.",
        "Water": "Heroes and enemies can cross it."
        if options.swimming
        else "It blocks steps, but not shots.",
        "Chest": _chest(rules),
        "Bridge": f"It can be crossed once its mender has {rules.bridge_wood} wood.",
        "Flood": f"The game is lost when round {rules.flood_after} ends.",
        "Death": (
            f"A hero at 0 health falls, and {'keeps' if options.dead_keep_abilities else 'loses'} "
            f"abilities. Allies have {counted(rules.revival_nights, 'night')} to `revive` them."
        ),
    }
