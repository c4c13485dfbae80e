"""What each action costs, risks and brings, in a few words."""

from tabletop.infinite_generation import (
    battlefield,
    chances,
    combat,
    dungeon,
    encounters,
    felling,
    free_actions,
    gists,
    monsters,
    party_dice,
    quests,
    relationships,
    searches,
    skills,
    town,
    wounds,
)
from tabletop.infinite_generation.actions import (
    Abandon,
    Action,
    Assign,
    Call,
    Choose,
    Confiscate,
    Do,
    Fetch,
    Give,
    Hit,
    Nudge,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.effects import Damage, Fight, Search, TakeQuest
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Item, Rules, Skill
from tabletop.infinite_generation.state import PC, State, Task
from tabletop.stats import total
from tabletop.wording import percent

_PLAIN = {
    "retreat": "Ghosts revive, but the dungeon starts over",
    "finish": "win; carried items and friendship are lost",
    "mascot": "once an adventure: keep either die, or their sum",
    "costumes": "lose no HP, but the Costumes are gone",
}


def describe(state: State, action: Action, rules: Rules) -> str:
    at, asked = Position(state, rules), state.agenda[0]
    match action:
        case Do(verb):
            return _PLAIN.get(verb) or _of_verb(at, asked, verb)
        case Choose(verb, choice):
            return _of_choice(at, asked, verb, str(choice))
        case Hit(body) if asked.stage == combat.CARRY_OVER:
            return _damage_to(at, body, asked.amount)
        case Hit(body):
            return _blow(at, asked.who, body, Damage(at.dice[asked.who] * rules.damage_per_pip))
        case UseSkill():
            return _of_skill(at, asked, action)
        case Nudge(_, roller, by):
            return _of_roll(at, roller, at.dice[roller] + by)
        case UseItem(id, on) if id in rules.items:
            return _of_use(at, at.asked(asked), rules.items[id], on)
        case UseItem(id) | Give(id) | Fetch(id) | Confiscate(id):
            return gists.of_item(id, rules)
        case Recover():
            return _of_offer(rules, relationships.RECOVERY)
        case Propose(bond):
            return _of_offer(rules, bond)
        case Abandon(quest):
            return f"forgo {gists.of_effects(rules.quests[quest].prize, rules)}"
        case Call(name) if name in at.party:
            theirs = free_actions.options(at, Task(free_actions.CALLED, who=name))
            verbs = dict.fromkeys(str(each).split()[0] for each in theirs)
            return f"{name} can {', '.join(verbs)}"
        case Call():
            return "the System Administrator steps in"
        case Assign(special):
            return gists.of_special(special, rules)


def _of_verb(at: Position, asked: Task, verb: str) -> str:
    match verb:
        case "attack":
            chance = percent(chances.of_no_ones(len(at.active())))
            return f"{chance} that nobody rolls a 1; the monsters' attack is {_incoming(at)}"
        case "run":
            chance = percent(chances.of_no_ones(len(at.living())))
            return f"{chance} to get away, unrewarded; or face attack {_incoming(at)}"
        case "event":
            return "roll on the town table" + _risk_of_battle(at, at.rules.town_table)
        case "advance":
            return _of_next_room(at)
        case "search":
            return _of_search(at, asked)
        case "assist":
            return _of_help(at, asked)
        case "skip":
            return "give up the search" if asked.stage == searches.INQUIRY else "have no event"
        case "join":
            return "fight, and share the monsters' attacks"
        case "cover":
            return _of_wound(at.party[asked.who], asked.amount)
        case "accept" if asked.stage == quests.REQUEST:
            return _of_request(at.rules, asked)
        case "accept":
            return _of_offer(at.rules, asked.thing)
        case "pass":
            return _of_passing(at, asked)
    return ""


def _of_choice(at: Position, asked: Task, verb: str, id: str) -> str:
    rules = at.rules
    match verb:
        case "card":
            return _of_card(rules, id)
        case "become":
            skill = rules.skills[rules.roles[id].skill]
            return f"{skill.name}: {gists.of_use(skill)}"
        case "enter":
            server = rules.servers[id]
            return f"{server.rooms} rooms, for {server.friendship:+} friendship"
        case "go":
            is_right = at.adventure.inquiry and at.adventure.inquiry.town == id
            risk = f"a failed search: {_failure(rules, id)}"
            return f"the right town; {risk}" if is_right else risk
        case "pick":
            return _of_pick(at, asked, at.party[id])
        case "forget" | "take" if verb == "forget" or asked.stage == searches.SECRET_BOND:
            return gists.of_bond(id, rules)
        case "declare" if asked.thing == "cheat_item":
            return gists.of_use(rules.skills[id])
        case "declare":
            pcs = at.party.values()
            names = [pc.name for pc in pcs if pc.card and rules.cards[pc.card].of_class == id]
            return f"the class of {' and '.join(names) or 'nobody here'}"
        case "remember":
            return f"begin the next adventure at {rules.rare_items['memory_fragments'].amount}"
        case "keep":
            return _of_die(at, asked.who, int(id))
        case "reroll":
            chance = percent(chances.of_no_ones(1))
            return f"pay {party_dice.price_in_words(at)}: {chance} to lose the 1"
        case "staff":
            return f"+{rules.rare_items['staff_of_healing'].amount} HP"
        case "serenade":
            return gists.of_item("cursed_instruments", rules)
        case "guard":
            return f"{id} SP: " + _of_wound(at.party[asked.other], asked.amount - int(id))
        case "lure":
            return gists.of_monster(id, rules)
        case "fix":
            return gists.of_event(id, rules) if at.agenda[1].thing else gists.of_monster(id, rules)
    return gists.of_item(id, rules)


def _of_passing(at: Position, asked: Task) -> str:
    match asked.stage:
        case party_dice.MONEY:
            return f"save it; {_of_roll(at)}"
        case encounters.GRASS:
            return gists.of_monster(asked.thing, at.rules)
        case felling.BRUNT:
            return f"split it: {' and '.join(felling.doomed(at)) or 'nobody'} will fall"
        case wounds.PROTECT | felling.RESCUE:
            return _of_wound(at.party[asked.other], asked.amount)
        case skills.SUPPORT | skills.CHANGE_DIE:
            return "save the SP"
    return ""


def _of_card(rules: Rules, id: str) -> str:
    card = rules.cards[id]
    names = ", ".join(rules.skills[skill].name for _, skill in sorted(card.skills.items()))
    is_marked = card.stand_in and not all(each.stand_in for each in rules.cards.values())
    facts = f"{card.hp}/{card.sp}: {names or 'no skills'}"
    return f"our stand-in, {facts}" if is_marked else facts


def _of_pick(at: Position, asked: Task, pc: PC) -> str:
    match asked.stage:
        case felling.BRUNT | monsters.VICTIM if asked.other != "SP":
            return _of_wound(pc, asked.amount)
        case monsters.VICTIM | encounters.ALLY:
            return f"HP {pc.hp}, SP {pc.sp}"
        case town.STRAND:
            return "stuck there until the search is over"
        case town.RECAST:
            return f"is {at.rules.roles[pc.role].name} no more" if pc.role else "has no role yet"
        case town.HINT_OF_LOVE:
            return gists.of_bond("unrequited_love", at.rules)
    return f"carries {sum(pc.items.values())} of {at.rules.item_limit} items"


def _of_wound(pc: PC, amount: int) -> str:
    left = pc.hp.value - amount
    return f"{pc.name} loses {amount} HP, and " + (f"has {left}" if left > 0 else "falls")


def _of_offer(rules: Rules, thing: str) -> str:
    if thing == relationships.RECOVERY:
        return f"full HP and SP, for {rules.recovery_cost} friendship each"
    if thing == relationships.CONFESSION:
        return f"{rules.confession_cost} friendship each: {gists.of_bond('lover', rules)}"
    each = " each" if thing in relationships.PAID_BY_ALL else ""
    return f"{rules.relationships[thing].cost} friendship{each}: {gists.of_bond(thing, rules)}"


def _of_request(rules: Rules, request: Task) -> str:
    effect = request.effect
    assert isinstance(effect, Fight | TakeQuest)
    prize = effect.prize if isinstance(effect, Fight) else rules.quests[effect.quest].prize
    return f"{gists.of_effects([effect], rules)}, for {gists.of_effects(prize, rules)}"


def _incoming(at: Position) -> int:
    """The attack of the monsters that stand now, before their special skills."""
    packs = [pack for pack in at.battle.packs if any(pack.hp)]
    return sum(p.monster.attack * p.standing + p.extra_attack + monsters.rage_of(p) for p in packs)


def _risk_of_battle(at: Position, table: str) -> str:
    chance = chances.of_battle(at, table)
    return "" if chance is None else f": {percent(chance)} a battle"


def _of_next_room(at: Position) -> str:
    room, rooms = at.adventure.cleared + 1, at.adventure.rooms
    if room == rooms and (fight := quests.last_room(at)):
        return f"the last room: {gists.of_effects([fight], at.rules)}, for a quest"
    return f"room {room} of {rooms}" + _risk_of_battle(at, at.rules.dungeon_table)


def _failure(rules: Rules, town: str) -> str:
    return gists.of_event(rules.towns[town].failure, rules)


def _of_search(at: Position, asked: Task) -> str:
    if isinstance(asked.effect, Search):
        chance = percent(chances.of_search(at, searches.searchers(at), asked.amount))
        success, failure = asked.effect.success, asked.effect.failure
        risk = f"; or {gists.of_effects(failure, at.rules)}" if failure else ", at no risk"
        return f"{chance} for {gists.of_effects(success, at.rules)}{risk}"
    inquiry, here = at.adventure.inquiry, at.adventure.town
    assert inquiry
    alone, helped = (
        percent(chances.of_search(at, names, inquiry.difficulty))
        for names in ([asked.who], [asked.who, *searches.helpers(at, asked.who)])
    )
    odds = alone if alone == helped else f"{alone} alone, {helped} with all"
    if inquiry.town not in (None, here):
        return f"wrong town: {helped} to be sent on; else {_failure(at.rules, here)}"
    if inquiry.town and (ambush := chances.of_battle(at, at.rules.truth_table)):
        odds += f", then {percent(ambush)} a battle"
    return f"{odds}; else {_failure(at.rules, here)}"


def _of_help(at: Position, asked: Task) -> str:
    inquiry, names = at.adventure.inquiry, at.adventure.searchers
    if asked.effect or not inquiry:
        return gists.of_effects([asked.effect] if asked.effect else [], at.rules)
    without, helped = (
        percent(chances.of_search(at, each, inquiry.difficulty))
        for each in (names, (*names, asked.who))
    )
    return f"{without} becomes {helped}; you share any battle or mishap"


def _of_roll(at: Position, roller: str = "", number: int = 0) -> str:
    """What the dice that Money could move will bring: as they lie, or with one at this number."""
    roll, rules = party_dice.roll_in_hand(at), at.rules
    dice = at.dice.set(roller, number) if roller else at.dice
    shown = sum(dice.values())
    match roll.stage:
        case encounters.ROW if roll.thing:
            row = encounters.row_of(at, roll, shown)
            return f"{shown} is {row}: {gists.of_event(row, rules)}"
        case encounters.ROW:
            monster = rules.monsters[encounters.row_of(at, roll, shown)]
            return f"{shown} is {monster.name}: {gists.of_strength(monster)}"
        case encounters.HOW_MANY:
            size = encounters.pack_size(at, roll, shown)
            return f"{shown} is {rules.monsters[roll.thing].name} ×{size}"
        case dungeon.LENGTHENED:
            return f"the dungeon grows by {shown}"
        case searches.SEARCHED:
            shown += searches.bonus(at, dice)
            result = "succeeds" if shown >= roll.amount else "fails"
            return f"{shown} against {roll.amount} {result}"
    plan = "escape" if roll.stage == combat.FLEE else "attack"
    verdict = f"a 1 spoils the {plan}" if 1 in dice.values() else f"the {plan} works"
    if roller and plan == "attack" and number > 1:
        return f"{_of_die(at, roller, number)}; {verdict}"
    return verdict


def _of_die(at: Position, name: str, number: int) -> str:
    if number == 1:
        return "a 1 spoils the attack"
    names = [at.rules.skills[each.id].name for each in skills.on_roll(at, name, number)]
    return " or ".join([f"{number * at.rules.damage_per_pip} damage", *names])


def _of_skill(at: Position, asked: Task, use: UseSkill) -> str:
    usable = skills.affordable(at, asked.who) if asked.who in at.dice else ()
    cost = next((each.cost for each in usable if each.id == use.skill), at.rules.cost_of(use.skill))
    if use.face:
        return f"make the die a {use.face}, {cost} SP"
    price = "" if asked.stage == dungeon.FAVOUR else f", {cost} SP"
    return _of_use(at, asked.who, at.rules.skills[use.skill], use.on) + price


def _of_use(at: Position, user: str, used: Skill | Item, on: str | int | None) -> str:
    if not isinstance(on, int):
        return gists.of_use(used)
    return ", ".join(
        _blow(at, user, on, effect) if isinstance(effect, Damage) else gists.of_skill_effect(effect)
        for effect in used.effects
    )


def _blow(at: Position, name: str, body: int, damage: Damage) -> str:
    amount = damage.amount + total(battlefield.bonuses(at.party[name], at))
    pack = at.battle.find(body)[1]
    return _damage_to(at, body, amount * battlefield.multiplier(at, name, pack, damage.against))


def _damage_to(at: Position, body: int, amount: int) -> str:
    pack, hp = at.battle.find(body)[1], at.battle.hp_of(body)
    if pack.data_bug and hp - amount < (floor := min(hp, at.rules.data_bug_floor)):
        return f"{hp - floor} damage: a Data Bug keeps {floor} HP"
    return f"{amount} damage to {pack.monster.name} ({hp} HP)"
