"""The few words beside each action: its cost, its chance and its risk."""

from collections.abc import Iterable, Iterator

from tabletop.grids import Hex
from tabletop.miru import actions as a
from tabletop.miru import camp, chances, combat, god, travel, village, wording
from tabletop.miru import effects as e
from tabletop.miru import state as s
from tabletop.miru.rules import Heal, Rules, Skill
from tabletop.miru.state import Fight, Icon, Night, State
from tabletop.miru.wording import bits
from tabletop.wording import counted, listed, percent

_PASSING: dict[type, str] = {
    s.Repeating: "have a quiet day",
    s.Shopping: "leave the shop",
    s.Questing: "take none today",
    s.Eating: "eat no more",
}


def describe(state: State, action: a.Action, rules: Rules) -> str:
    hero = state.hero
    if fight := state.fight:
        if isinstance(action, a.Escape):
            return _escape(fight, camp.lost_night_hp(Night("fled"), state.hunger, rules), rules)
        return describe_move(fight, action, rules)
    match state.phase, action:
        case _, a.Confront():
            return _the_god(state, rules)
        case s.Morning() as morning, _:
            tile = travel.routes(state, morning, rules)[action]
            return f"{tile}: {', '.join(_tile(state, tile, rules))}"
        case s.Choosing(choice), a.Choose(id):
            return _story(choice.options[id].effects, hero.hp.value, rules)
        case _, a.Play(id):
            scene = rules.scenes[id]
            return f"{scene.title}: {_story(scene.effects, hero.hp.value, rules)}"
        case _, a.Hide():
            lost = camp.lost_night_hp(Night("skipped"), state.hunger, rules)
            return f"no supper or sleep: costs {_hp(lost, hero.hp.value)}"
        case _, a.TimeOut():
            return "give up for today, at no cost"
        case phase, a.Pass():
            return _PASSING.get(type(phase), "")
    return _trade(state, action, rules) or _evening(state, action, rules)


def _hp(cost: int, left: int) -> str:
    return f"{cost} HP, which kills you" if cost >= left else f"{cost} HP"


def _trade(state: State, action: a.Action, rules: Rules) -> str:
    match action:
        case a.Buy(id) if id in rules.shop:
            ware = rules.shop[id]
            parts = "".join(f" + {part}" for part in wording.goods(ware.parts, 0, rules))
            return f"{bits(ware.buy)}{parts}: {_ware(id, rules)}"
        case a.Buy(id) if id in rules.lessons:
            skill = rules.skills[id]
            does = f"{skill.atk:+} ATK" if skill.effect == "strike" else "a skill"
            only = " on robots" if skill.robots_only else ""
            return f"{bits(rules.lessons[id].buy)}: {skill.name}, {does}{only} for {skill.ep} EP"
        case a.Buy(id):
            treasure = rules.treasure_maps[id]
            found = ", found already" if village.is_found(state, treasure) else ""
            return f"{bits(treasure.buy)}: leads to {rules.items[treasure.item].name}{found}"
        case a.Sell(id):
            return f"for {bits((rules.shop.get(id) or rules.treasure_maps[id]).sell or 0)}"
        case a.Accept(id):
            quest = rules.quests[id]
            guarded = (
                ", guarded" if chances.force_a_fight(rules.scenes[quest.scene].effects) else ""
            )
            return f"{quest.name}: {wording.way(quest.at)}{guarded}, for {bits(quest.reward)}"
        case a.HandIn(id):
            return f"for {bits(village.payment(state.hero, rules.quests[id]))}"
    return ""


def _ware(id: str, rules: Rules) -> str:
    item, count = rules.items[id], rules.shop[id].count
    facts = [f"{count}× {item.name}"] if count > 1 else []
    if item.food:
        facts.append(wording.heal(item.food))
    if item.atk:
        facts.append(f"{item.atk:+} ATK")
    if item.ammo:
        facts.append(f"1 {rules.items[item.ammo].name} a shot")
    if item.defence:
        facts.append(f"{item.defence:+} DEF")
    return ", ".join(facts) or item.name


def _evening(state: State, action: a.Action, rules: Rules) -> str:
    hero = state.hero
    match action:
        case a.Eat(id) | a.Give(id):
            food = wording.heal(rules.items[id].food or Heal())
            return f"{food}; you have {hero.bag.count(id)}"
        case a.Starve():
            return f"costs {_hp(camp.hunger_hp(state.hunger, rules), hero.hp.value)}"
        case a.Tavern():
            return f"{bits(rules.camp.tavern_price)}: {wording.heal(rules.camp.tavern)}"
        case a.Hotel():
            return f"{bits(rules.camp.hotel_price)}: {wording.heal(rules.camp.hotel)}"
        case a.Camp():
            return wording.heal(camp.camping(state, rules))
    return ""


def _story(effects: Iterable[e.Effect], hp: int, rules: Rules) -> str:
    """Only its costs and risks: what there is to gain stays a surprise."""
    return "; ".join(_risks(effects, hp, rules)) or "safe"


def _risks(effects: Iterable[e.Effect], hp: int, rules: Rules) -> Iterator[str]:
    for effect in effects:
        match effect:
            case e.Lose() if effect.hp >= hp:
                yield f"costs {_hp(effect.hp, hp)}"
            case e.Lose():
                yield f"costs {listed(wording.loss(effect, rules))}"
            case e.GiveFood():
                yield "costs 1 food"
            case e.Face(enemy):
                yield f"fight {rules.enemies[enemy].name}"
            case e.Close():
                yield "closes this tile"
            case e.Tonight():
                yield "no rest"
            case e.Choice():
                yield "a choice of fights" if chances.force_a_fight([effect]) else "a choice"
            case e.OneOff(name) if name != "obelisk":
                yield "something strange"


def _the_god(state: State, rules: Rules) -> str:
    foe = god.foe(state, rules)
    worst = combat.worst_blow(Fight(state.hero, foe), rules)
    return f"{foe.hp.value} HP, DEF {foe.stats.defence}; it strikes first, for up to {worst}"


def _tile(state: State, tile: Hex, rules: Rules) -> Iterator[str]:
    """What is known of the tile, and then what going there would bring."""
    map, roaming = state.map, state.story.god
    terrain = rules.terrains[map.terrain[tile]] if tile in map.terrain else None
    icon = map.icons.get(tile)
    is_asleep = icon is not None and icon.of == "site" and not god.is_active(state, icon.id, rules)
    yield terrain.name if terrain else "unexplored"
    if icon:
        yield _icon(state, tile, icon, rules) + (" (asleep)" if is_asleep else "")
    if roaming and roaming.place == tile:
        yield "the God"
    elif tile in map.impassable:
        yield "impassable: a day to cross"
    elif waiting := map.waiting.get(tile):
        escape = "" if state.story.tower_off else ", no escape"
        yield f"fight {waiting.enemy.stats.name} ({waiting.enemy.hp.value} HP){escape}"
    elif god.chapter_at(state, tile, rules):
        yield "a god event"
    elif icon and not is_asleep:
        return
    elif scene := map.later.get(tile):
        yield rules.scenes[scene].title
    elif terrain:
        yield f"{percent(chances.ambush_on_a_known_tile(state, terrain, rules))} ambush"
    elif not icon and not rules.options.challenge_terrain:
        yield f"{percent(chances.ambush_on_a_blank_tile(state, rules))} ambush"
        cost = "fatal" if rules.injury_hp >= state.hero.hp.value else f"{rules.injury_hp} HP"
        yield f"{percent(chances.injury(rules))} injury ({cost})"


def _icon(state: State, tile: Hex, icon: Icon, rules: Rules) -> str:
    villages = state.map.villages
    match icon.of:
        case "village":
            return f"village {villages.index(tile) + 1}" if tile in villages else "a new village"
        case "site":
            return wording.site(icon.id, rules)
        case "quest":
            return rules.quests[icon.id].name
        case "treasure":
            return rules.treasure_maps[icon.id].name


def describe_move(fight: Fight, action: a.Action, rules: Rules) -> str:
    match action:
        case a.Attack(weapon):
            return _blow(fight, action, rules) + _wear(weapon, rules)
        case a.Use(id):
            skill = rules.skills[id]
            return f"{skill.name}, {skill.ep} EP: {_skill(fight, action, skill, rules)}"
    return _escape(fight, 0, rules)


def _blow(fight: Fight, action: a.Attack, rules: Rules) -> str:
    dealt = combat.plain_damage(fight, action, rules)
    return f"{dealt} damage" + (" (kills)" if dealt >= fight.enemy.hp.value else "")


def _wear(weapon: str | None, rules: Rules) -> str:
    item = rules.items[weapon] if weapon else None
    if item and item.ammo:
        return f", for 1 {rules.items[item.ammo].name}"
    return ", for today's charge" if item and item.daily else ""


def _skill(fight: Fight, action: a.Use, skill: Skill, rules: Rules) -> str:
    if skill.effect in ("lasting", "one_off"):
        return ", ".join(wording.lasting(skill, rules)) or "always works"
    dealt = combat.plain_damage(fight, action, rules)
    does = "a kill" if dealt >= fight.enemy.hp.value else f"{dealt} damage"
    if skill.effect == "stun":
        most = (min(6, combat.training_target(fight.hero, action.skill, rules)) + 1) // 2
        does = f"a stun of {'1-' if most > 1 else ''}{counted(most, 'turn')}"
    if (chance := chances.skill(fight, action.skill, rules)) == 1:
        return does
    return f"{percent(chance)} {does}, else -{rules.combat.failed_skill_defence} DEF"


def _escape(fight: Fight, hunger: int, rules: Rules) -> str:
    if not (chance := chances.escape(fight, rules)):
        return f"cannot work: no d6 beats ESC {combat.escape_number(fight, rules)}"
    costs = f"{percent(chance)} to get away, for {rules.combat.escape_ep} EP"
    return f"{costs} and {_hp(hunger, fight.hero.hp.value)}" if hunger else costs
