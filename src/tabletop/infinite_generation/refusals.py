"""Why an action is not on offer, and which of those a player should hear of."""

from collections.abc import Iterator

from tabletop.infinite_generation import (
    administrator,
    combat,
    dungeon,
    free_actions,
    items,
    party_dice,
    prompts,
    relationships,
    searches,
    skills,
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
    FreeAction,
    Give,
    Hit,
    Nudge,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import DECISIONS
from tabletop.infinite_generation.state import PC, State, Task

_TIMINGS = {skills.CHANGE_DIE: "change_die", skills.SUPPORT: "support", combat.STRIKE: "strike"}
_CONDITIONS = {
    "loyalty": "it takes an item from that PC first",
    "partner": "it takes a battle won together",
    "lover": "it takes an Unrequited Love first",
    "family": "it takes a Close Friend or a Lover, and a Home",
    "guild": "it takes a Home, and Loyalty, Partner or Rival in each pair",
}


def out_of_reach(state: State, rules: Rules) -> Iterator[Action]:
    """The game leaves out any of these that is legal."""
    at, asked = Position(state, rules), state.agenda[0]
    pc = at.party.get(at.asked(asked))
    if asked.stage == combat.READY:
        yield combat.RUN
    elif asked.stage == searches.INQUIRY:
        yield Do("search")
    elif asked.stage == items.PRIZE:
        yield from (Choose("take", id) for id in items.on_offer(at, asked))
    elif asked.stage in (skills.SUPPORT, combat.STRIKE):
        known = skills.on_roll(at, asked.who, at.dice[asked.who])
        yield from (UseSkill(s.id) for s in known if s not in skills.affordable(at, asked.who))
    elif pc and pc.friendship and asked.stage in (dungeon.ROOM, dungeon.FAREWELL):
        friend = max(pc.friendship, key=pc.friendship.count)
        if asked.stage == dungeon.FAREWELL:
            bonds = [id for id in rules.relationships if relationships.is_new(pc, id, friend)]
            yield from (Propose(id, (friend,)) for id in bonds)
        elif pc.hp.missing:
            yield Recover(friend)


def objection(state: State, action: Action, rules: Rules) -> str | None:
    at, asked = Position(state, rules), state.agenda[0]
    return _reason(at, asked, action) or f"the question is {prompts.question(at, asked)!r}"


def _reason(at: Position, asked: Task, action: Action) -> str | None:
    if isinstance(action, FreeAction):
        is_a_pause = DECISIONS[asked.stage].kind == "pause"
        return _not_free(at, at.party[at.asked(asked)], action) if is_a_pause else None
    match action, asked.stage:
        case Do("run"), combat.READY:
            return "there is no escape from this battle"
        case ((Hit() | UseSkill()), combat.READY):
            return "that comes after the roll: `attack` first"
        case Hit(body), combat.STRIKE | combat.CARRY_OVER:
            if at.now.failed and asked.stage == combat.STRIKE:
                return "the attack has failed"
            is_standing = body in at.battle.bodies
            return "of monsters that are alike, name the first" if is_standing else _no_such(body)
        case UseSkill() as use, stage if stage in _TIMINGS:
            return _no_skill(at, asked, use)
        case Do("retreat"), dungeon.ROOM if not at.rules.options.retreat_at_will:
            return "the party retreats only when someone is a Ghost"
        case Do("search"), searches.INQUIRY:
            return "this town has already pointed elsewhere"
        case Choose("go", town), searches.INQUIRY:
            if asked.who in at.adventure.in_netslum:
                return f"{asked.who} is stuck in Netslum"
            is_here = town == at.adventure.town
            return "you are there already" if is_here else "nobody is stuck there to be helped"
        case Choose("enter"), dungeon.SERVER if at.adventure.bound_for:
            return f"this adventure is set on {at.adventure.bound_for}"
        case Choose("take", str(id)), items.PRIZE:
            return "it needs a Home" if id in items.on_offer(at, asked) else "it is not this prize"
        case Nudge(item, roller), party_dice.MONEY:
            if roller not in at.dice:
                return f"{roller} has not rolled"
            return _lacks(at, at.party[asked.who], item) or "the dice cannot show that number"
        case Assign(_, body), administrator.ADMINISTER:
            if not at.battle.packs:
                return "no monster has appeared"
            return (
                "its pack has that skill" if body in _firsts(at) else "name a pack's first monster"
            )
        case Confiscate(item, holder), administrator.ADMINISTER if holder in at.party:
            return _lacks(at, at.party[holder], item) or "a Home that is in use stays"
    return None


def _firsts(at: Position) -> list[int]:
    return [pack.first for pack in at.battle.packs]


def _no_such(body: int) -> str:
    return f"no monster {body} is standing"


def _no_skill(at: Position, asked: Task, use: UseSkill) -> str:
    pc, number = at.party[asked.who], at.dice[asked.who]
    usable = next((s for s in skills.on_roll(at, pc.name, number) if s.id == use.skill), None)
    if usable is None:
        return f"{pc.name} does not have that skill on a {number}"
    if at.battle.sealed:
        return "skills are sealed for this battle"
    if usable.cost > pc.sp.value:
        return f"it costs {usable.cost} SP, and {pc.name} has {pc.sp.value}"
    if usable.timing != _TIMINGS[asked.stage]:
        return "skills change dice first, then help, and strike last"
    if isinstance(use.on, int) and use.on not in at.battle.bodies:
        return _no_such(use.on)
    uses = skills.uses_of(at, pc.name, use.skill)
    return f"try `{uses[0]}`" if uses else "it would do nothing now"


def _lacks(at: Position, pc: PC, item: str) -> str | None:
    holders = [each.name for each in at.party.values() if item in each.items or each.has(item)]
    if pc.name in holders:
        return None
    return f"{pc.name} has none" + (f", but {holders[0]} has" if holders else "")


def _not_free(at: Position, pc: PC, action: FreeAction) -> str | None:
    if at.in_battle and isinstance(action, Give | Fetch | Propose | Abandon):
        return "that cannot be done in battle"
    if pc.name in at.battle.paralysed and not isinstance(action, Call):
        return f"{pc.name} is paralysed"
    match action:
        case UseItem(item):
            return _lacks(at, pc, item) or _no_use(at, pc, action)
        case Give(item, to) if to in at.party:
            return _lacks(at, pc, item) or _no_gift(at, pc, item, at.party[to])
        case Fetch(item) if item not in pc.stored:
            return f"{pc.name} has none at Home"
        case Fetch():
            return "Home is in town" if at.adventure.server else f"{pc.name} can carry no more"
        case Recover(friend) if friend in at.party:
            pair = [pc, at.party[friend]]
            reason = _cannot_pay(pair, pair, at.rules.recovery_cost)
            is_out = pair[1] not in at.active()
            return reason or (f"{friend} cannot act" if is_out else "both have full HP and SP")
        case Propose(bond, others) if bond in at.rules.relationships and at.party.keys() >= {
            *others
        }:
            return _no_bond(at, bond, [pc, *[at.party[name] for name in others]])
        case Abandon():
            return f"{pc.name if at.rules.revision < 2 else 'the party'} has no such open quest"
        case Call(name) if name == pc.name:
            return f"{name} is being asked already"
        case Call(name):
            is_called = at.agenda[0].stage == free_actions.CALLED
            return "`pass` first" if is_called else f"{name} has nothing to do now"
    return None


def _no_use(at: Position, pc: PC, use: UseItem) -> str:
    item = at.rules.items.get(use.item)
    if pc.is_ghost:
        return "a Ghost can only use an item to rise again"
    if use.item == "golden_grunty":
        return "it works before the first turn of a battle that can be avoided"
    if item is None or not item.effects:
        return "it is offered when it can do something"
    uses = list(items.uses(at, pc.name, [use.item]))
    return f"try `{uses[0]}`" if uses and use.on is None else "it would do nothing"


def _no_gift(at: Position, pc: PC, item: str, to: PC) -> str:
    if to == pc:
        return "it takes another PC"
    if to.is_ghost:
        return f"{to.name} is a Ghost"
    return f"{to.name} can carry no more" if item in at.rules.items else "it cannot be moved"


def _cannot_pay(payers: list[PC], members: list[PC], cost: int) -> str | None:
    if members[0] in members[1:]:
        return "it takes another PC"
    if ghosts := [pc.name for pc in members if pc.is_ghost]:
        return f"{ghosts[0]} is a Ghost"
    for payer in payers:
        for other in members:
            if other != payer and (has := payer.friendship.count(other.name)) < cost:
                return f"it takes {cost} friendship, and {payer.name} has {has}"
    return None


def _no_bond(at: Position, id: str, members: list[PC]) -> str | None:
    pc, size = members[0], at.rules.guild_size
    if id == "guild" and len(members) < size:
        return f"a Guild takes {size} PCs or more"
    if id != "guild" and len(members) != 2:
        return "it is between two PCs"
    if not any(relationships.is_new(pc, id, other.name) for other in members[1:]):
        return f"{pc.name} has that bond already"
    payers = members if id in relationships.PAID_BY_ALL else [pc]
    return _cannot_pay(payers, members, at.rules.relationships[id].cost) or _CONDITIONS.get(id)
