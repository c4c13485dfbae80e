"""A line of rule text for every id, action and term, from the numbers in force."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, assert_never

from tabletop import Table, Term
from tabletop.miru import camp, combat, wording
from tabletop.miru import effects as e
from tabletop.miru.rules import Chapter, Enemy, Item, Quest, Rules, Skill, Terrain
from tabletop.miru.state import Night
from tabletop.miru.wording import bits, goods, heal, way
from tabletop.wording import counted, listed

T = TypeVar("T")


def of_the_game(rules: Rules) -> Iterator[Term]:
    days = [c.day for c in rules.chapters.values() if e.OneOff("god_appears") in _plot(c, rules)]
    roams = f", which roams the map from day {min(days)}" if days else ""
    god = rules.enemies[rules.god].name.replace("The ", "the ", 1)
    goal = (
        f"Kill {god}{roams}. Explore a tile a day for food, gear and "
        "skills, and weaken it at the radio tower and the power supply. You lose at 0 HP."
    )
    yield Term("terms", "goal", "Goal", goal)
    yield from _shared(rules)
    yield from _entries("terms", _journey_terms(rules))
    yield from _entries("actions", _journey_actions(rules))


def of_a_fight(rules: Rules) -> Iterator[Term]:
    yield Term("terms", "goal", "Goal", "Bring the enemy to 0 HP before it does so to you, or run.")
    yield from _shared(rules)
    cost = f"Roll a d6 over the enemy's ESC to get away, for {rules.combat.escape_ep} EP."
    yield Term("actions", "escape", "Escape", f"{cost} A failure wastes the turn.")


def _plot(chapter: Chapter, rules: Rules) -> tuple[e.Effect, ...]:
    return rules.scenes[chapter.scene].effects


def _entries(section: str, texts: dict[str, str]) -> Iterator[Term]:
    for name, text in texts.items():
        yield Term(section, name.lower().replace(" ", "_"), name, text)


def _sentence(parts: Iterable[str]) -> str:
    text = "; ".join(parts)
    return f"{text[:1].upper()}{text[1:]}." if text else "It has no effect."


def _rows(table: Table[T], say: Callable[[T], str] = str) -> str:
    return f"{table.dice}: " + ", ".join(f"{say(value)} on {span}" for span, value in table.rows)


def _shared(rules: Rules) -> Iterator[Term]:
    for id, item in rules.items.items():
        yield Term("items", id, item.name, _sentence([*_item(item, rules), *_uses(id, rules)]))
    for id, skill in rules.skills.items():
        yield Term("skills", id, skill.name, _sentence(_skill(id, skill, rules)))
    for id, enemy in rules.enemies.items():
        yield Term("enemies", id, enemy.name, _sentence(_enemy(enemy, rules)))
    for id, terrain in rules.terrains.items():
        yield Term("terrains", id, terrain.name, _sentence(_terrain(terrain, rules)))
    for id, scene in rules.scenes.items():
        yield Term("scenes", id, scene.title, _sentence(_effects(scene.effects, rules)))
    for id, chapter in rules.chapters.items():
        yield Term("chapters", id, wording.site(id, rules), _chapter(chapter))
    yield from _village(rules)
    yield from (Term("effects", id, id, text) for id, text in _one_offs(rules).items())
    yield from _entries("terms", _fight_terms(rules))
    yield Term("actions", "attack", "Attack", "It always hits, for your ATK less the enemy's DEF.")
    yield Term("actions", "use", "Use", "Pay a skill's EP and try it, with a weapon for a strike.")


def _item(item: Item, rules: Rules) -> Iterator[str]:
    if item.food:
        yield f"a food: {heal(item.food)}"
    if item.keepsake:
        yield "you may starve rather than eat it"
    if item.weapon:
        yield f"a {item.weapon} weapon: {item.atk:+} ATK"
    if item.ammo:
        yield f"each shot uses 1 {rules.items[item.ammo].name}"
    if item.daily:
        yield "it works once a day"
    if item.defence:
        copies = "each copy counts" if rules.options.copies_stack else "a copy adds nothing"
        yield f"{item.defence:+} DEF while carried ({copies})"
    if item.atk_against_robots:
        yield f"{item.atk_against_robots:+} ATK against robots"
    if item.teaches:
        yield f"teaches {rules.skills[item.teaches].name}"
    if item.camping:
        yield f"camping gives at least {heal(item.camping)}"
    if item.grows:
        crop = rules.items[item.grows.item].name
        yield f"bears 1 {crop} every {counted(item.grows.every, 'day')}"
    if item.one_off:
        yield f"each use runs the effect {item.one_off}"


def _uses(id: str, rules: Rules) -> Iterator[str]:
    if weapons := [item.name for item in rules.items.values() if item.ammo == id]:
        yield f"ammunition for the {listed(weapons, word='or')}"
    if wares := [rules.items[ware].name for ware, row in rules.shop.items() if id in row.parts]:
        yield f"part of the price of the {listed(wares)}"
    if quests := [quest.name for quest in rules.quests.values() if quest.item == id]:
        yield f"wanted for the quest {listed(quests)}"
    if digits := sum(len(clue.cells) for clue in rules.tower.clues.values() if clue.item == id):
        yield f"gives {counted(digits, 'digit')} of the radio tower's code"


def _skill(id: str, skill: Skill, rules: Rules) -> Iterator[str]:
    cost = f"for {skill.ep} EP"
    match skill.effect:
        case "strike":
            kinds = listed(skill.weapons, word="or")
            yield f"{cost} and a training roll, attack at {skill.atk:+} ATK with a {kinds} weapon"
        case "stun":
            yield f"{cost} and a training roll, stun for half the best die that works, rounded up"
            if thrown := combat.charge_used(skill, rules):
                yield f"this spends the charge of the {rules.items[thrown].name}"
        case "lasting":
            yield f"{cost} and a turn, {listed(wording.lasting(skill, rules))} for this fight"
        case "one_off":
            yield f"{cost} and a turn, it always works"
    if skill.one_off:
        yield f"it runs the effect {skill.one_off}"
    if skill.robots_only:
        yield "only against robots"
    if skill.needs:
        yield f"needs the {listed(rules.items[item].name for item in skill.needs)}"
    if sources := [item.name for item in rules.items.values() if item.teaches == id]:
        yield f"learned from the {listed(sources, word='or')}"


def _enemy(enemy: Enemy, rules: Rules) -> Iterator[str]:
    robot = "a robot: " if enemy.robot else ""
    yield f"{robot}{enemy.hp} HP, DEF {enemy.defence}, ESC {enemy.esc}"
    yield f"ATK by {_rows(enemy.attack, lambda atk: str(atk or 'a miss'))}"
    if enemy.rewards:
        loot = _rows(enemy.rewards, lambda loot: listed(goods(loot.items, loot.bits, rules)))
        yield f"reward by {loot}"
    if enemy.one_off:
        yield f"its hits run the effect {enemy.one_off}"


def _terrain(terrain: Terrain, rules: Rules) -> Iterator[str]:
    yield f"a new tile holds, by {_rows(terrain.events)}"
    if terrain.nothing:
        yield f"on `nothing`, {listed(_effects(terrain.nothing, rules))}"


def _chapter(chapter: Chapter) -> str:
    return {
        "morning": f"A god event, on the morning of day {chapter.day}.",
        "blank": f"A god event, on the first unexplored tile from day {chapter.day}.",
        "site": f"A god event from day {chapter.day}: at its mark, or with none on your next tile.",
    }[chapter.where]


def _village(rules: Rules) -> Iterator[Term]:
    for id, ware in rules.shop.items():
        price = listed(goods(ware.parts, ware.buy, rules))
        resale = "not bought back" if ware.sell is None else f"bought back for {bits(ware.sell)}"
        text = f"{ware.count} for {price}, from village {ware.tier} on; {resale}."
        yield Term("shop", id, rules.items[id].name, text)
    for id, lesson in rules.lessons.items():
        text = f"Taught for {bits(lesson.buy)}, from village {lesson.tier} on."
        yield Term("lessons", id, rules.skills[id].name, text)
    for id, map in rules.treasure_maps.items():
        text = (
            f"For {bits(map.buy)}, from village {map.tier} on, it marks the "
            f"{rules.items[map.item].name} about {way(map.at)} of the shop."
        )
        yield Term("treasure_maps", id, map.name, text)
    for id, quest in rules.quests.items():
        yield Term("quests", id, quest.name, _sentence(_quest(quest, rules)))


def _quest(quest: Quest, rules: Rules) -> Iterator[str]:
    errand = "come back"
    if quest.item:
        wanted = listed(goods({quest.item: quest.count}, 0, rules))
        errand = f"{'show' if quest.keep_item else 'bring back'} {wanted}"
    yield f"go about {way(quest.at)} of the village and {errand}, for {bits(quest.reward)}"
    if quest.reward_each:
        yield f"fewer earn {bits(quest.reward_each)} each"


def _effects(effects: Iterable[e.Effect], rules: Rules) -> list[str]:
    return [text for effect in effects if (text := _effect(effect, rules))]


def _effect(effect: e.Effect, rules: Rules) -> str:
    match effect:
        case e.Say():
            return ""
        case e.Gain(items, money, hp, ep, overnight):
            gains = listed([*goods(items, money, rules), *wording.gauges(hp, ep)])
            return f"gain {gains}{' in the morning' if overnight else ''}"
        case e.Lose():
            return f"lose {listed(wording.loss(effect, rules))}"
        case e.GiveFood():
            return "give away 1 food"
        case e.Face(id, hp, attack):
            changes = [f"{hp} HP"] if hp else []
            changes += [f"ATK {atk} on {span}" for span, atk in attack.items()]
            return f"fight {rules.enemies[id].name}" + (
                f" with {listed(changes)}" if changes else ""
            )
        case e.Reward(id):
            return f"roll for the reward of {rules.enemies[id].name}"
        case e.Choice(_, options):
            sides = {id: ", ".join(_effects(side.effects, rules)) for id, side in options.items()}
            told = (f"{id} ({text or 'nothing happens'})" for id, text in sides.items())
            return f"choose {listed(told, word='or')}"
        case e.Rumour(site=site):
            return f"mark {wording.site(site, rules) if site else 'a village'} about {way(effect)}"
        case e.Close():
            return "the tile closes behind you"
        case e.Later(scene):
            return f"your next visit brings {rules.scenes[scene].title}"
        case e.Tonight(night):
            return "sleep restores nothing" if night == "restless" else "no supper and no sleep"
        case e.Tomorrow(how, bearing):
            return {
                "retry": "explore this tile again tomorrow",
                "may_stay": "you may stay tomorrow",
                "back": "start tomorrow from the tile before",
                "step": f"go {bearing} tomorrow",
                "carried": f"wake about {way(effect)}",
                "lift": f"you may ride {way(effect)} tomorrow",
            }[how]
        case e.OneOff(name):
            text = _one_offs(rules).get(name, f"The effect {name} runs.")
            return text[0].lower() + text[1:-1]
    assert_never(effect)


def _one_offs(rules: Rules) -> dict[str, str]:
    tower, supply = rules.tower, rules.power_supply
    clock = "" if rules.options.untimed_tower else f" in {counted(tower.seconds, 'second')}"
    overlap = ", or the tower's share if more" if rules.options.god_debuffs_overlap else ""
    return {
        "obelisk": "Your HP and EP are restored in full.",
        "mushrooms": "The next god event comes early, on your next unexplored tile.",
        "god_appears": "The God starts to roam, one tile each morning.",
        "radio_tower": (
            f"Solve the keypad{clock}, and the God loses {tower.god_hp} HP and enemies no longer "
            "wait for you."
        ),
        "power_supply": (
            f"With {rules.skills[supply.skill].name}, the {rules.items[supply.item].name} and "
            f"{supply.ep} EP you short it out: other robots lose {supply.robot_hp} HP, and the God "
            f"{supply.god_hp}{overlap}."
        ),
        "clear_icon": "The mark on this tile is rubbed out.",
    }


def _fight_terms(rules: Rules) -> dict[str, str]:
    hero, numbers = rules.hero, rules.combat
    least = int(rules.options.minimum_one_damage)
    return {
        "HP": f"Health, up to {hero.max_hp}. Food and sleep restore it, and at 0 you die.",
        "EP": f"Energy, up to {hero.max_ep}, for skills and escapes. Food and sleep restore it.",
        "ATK": f"Yours is {hero.atk}, plus a weapon and any skill. An enemy rolls for its own.",
        "DEF": f"Taken from each blow's ATK, down to {least}. Yours is {hero.defence}, plus gear.",
        "ESC": "The number that a d6 must beat for you to escape an enemy.",
        "Bits": "Money, for a village's shop, tavern and hotel.",
        "Training": (
            f"Roll a d6 for each skill you know, up to {numbers.max_skill_dice}. One must show "
            f"{numbers.training_target} or less, plus 1 for each past success with that skill; "
            f"after {numbers.mastery} it always works. A failure costs the EP, and "
            f"{numbers.failed_skill_defence} DEF until your next turn."
        ),
        "Stun": "A stunned enemy skips that many of its turns.",
        "Robot": "A machine. Some skills and charms work only against these.",
    }


def _journey_terms(rules: Rules) -> dict[str, str]:
    evening = rules.camp
    days = listed(map(str, sorted(chapter.day for chapter in rules.chapters.values())))
    return {
        "Day": "Move one tile, see what it holds, eat and sleep.",
        "Hunger": (
            f"A day without food costs {evening.starvation} HP, and each further one in a row "
            f"{evening.starvation_step} more than the last."
        ),
        "Injury": f"It costs {rules.injury_hp} HP, and you explore the same tile again next day.",
        "Ambush": "A fight that you cannot refuse. The enemy strikes first.",
        "Village": "It has a shop, quests, a tavern and a hotel. Each new one may stock more.",
        "Impassable": "A wall, which you can cross only when there is no other way on.",
        "God event": f"A chapter of the story. They fall due on days {days}.",
        "Asleep": "A marked site does nothing until the day of its god event.",
        "Waiting enemy": "One that you ran from. It keeps its wounds, and bars a second escape.",
        "Keypad": "A grid in which each row, column and box of six must hold 1 to 6 once.",
    }


def _journey_actions(rules: Rules) -> dict[str, str]:
    evening = rules.camp
    running, hiding = (camp.lost_night_hp(Night(how), 0, rules) for how in ("fled", "skipped"))
    return {
        "Start": "Pick a tile on the bottom row to set out from.",
        "Move": "Go to a neighbouring tile, and explore it. A known one is safer, and has less.",
        "Stay": "Explore this tile again, after an injury or a failure at the keypad.",
        "Ride": "Take the lift in place of today's move.",
        "Wake": "Explore the tile that you were carried to.",
        "Fight": "Take on the God. It strikes first, and keeps any wounds if you get away.",
        "Hide": f"Avoid the God, and lose the day, its supper and sleep, and {hiding} HP.",
        "Escape": (
            f"Roll a d6 over the enemy's ESC to get away, for {rules.combat.escape_ep} EP, the "
            f"night's supper and sleep, and {running} HP. A failure wastes the turn."
        ),
        "Play": "Take this event in place of one that you have seen.",
        "Pass": "Go on without an event, a quest, more shopping or more food.",
        "Choose": "Answer the story's question.",
        "Give": "Part with one food.",
        "Buy": "Pay Bits, and any parts, for an item, a skill or a treasure map.",
        "Sell": "Trade an item or a map for Bits, at a shop that stocks it.",
        "Accept": f"Take on a quest, and mark it. A village gives {rules.quests_per_village}.",
        "Hand": "`hand in` a finished quest at the village that gave it, for its reward.",
        "Press": "Key a digit into the keypad's next empty cell.",
        "Erase": "Take back the last digit.",
        "Time": "`time out` leaves the keypad unharmed. You may try again tomorrow.",
        "Eat": f"Each evening you must eat a food if you have one, and may eat {evening.meals}.",
        "Tavern": f"A village meal for {bits(evening.tavern_price)}: {heal(evening.tavern)}.",
        "Starve": f"Go without, for {evening.starvation} HP or more: see hunger.",
        "Camp": f"Sleep for free: {heal(evening.wild)}, or in a village {heal(evening.village)}.",
        "Hotel": f"A village bed for {bits(evening.hotel_price)}: {heal(evening.hotel)}.",
    }
