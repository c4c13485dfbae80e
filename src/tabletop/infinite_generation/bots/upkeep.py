"""Looking after the party between turns and rooms: items, recovery, bonds and quests."""

from collections.abc import Callable, Sequence

from tabletop.infinite_generation import dungeon, free_actions, items, relationships, sheet, skills
from tabletop.infinite_generation.actions import (
    Abandon,
    Action,
    Call,
    Choose,
    Do,
    Fetch,
    Give,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.bots import advancement, estimates, fighting
from tabletop.infinite_generation.effects import Aid, Heal, ItemEffect, OneOff, RestoreSP, Revive
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.state import PC, Task

_LOW = 0.35
_FIT_FOR_A_DATA_BUG = 0.6
_LONG_WAY = 10

Offers = Callable[[Task, Action], bool]
"""Whether a question would offer that action, which a house rule may forbid."""


def choose(at: Position, actions: Sequence[Action], offers: Offers) -> Action | None:
    """The most pressing chore, or a call to whoever can do it.

    A chore's urgency does not depend on who is being asked, so no call is made in vain.
    """
    seat = at.party[at.asked(at.agenda[0])]
    best, most = None, 0.0
    for action in actions:
        if isinstance(action, Call) and action.name in at.party:
            urgency = _urgency_of_call(at, at.party[action.name], offers)
        else:
            urgency = _urgency_if_agreed(at, seat, action, offers)
        if urgency > most:
            best, most = action, urgency
    return best


def _urgency_of_call(at: Position, pc: PC, offers: Offers) -> float:
    called = Task(free_actions.CALLED, who=pc.name)
    theirs = {a: _urgency_if_agreed(at, pc, a, offers) for a in free_actions.options(at, called)}
    return max(
        (urgency for a, urgency in theirs.items() if urgency and offers(called, a)), default=0
    )


def _urgency_if_agreed(at: Position, pc: PC, action: Action, offers: Offers) -> float:
    urgency = _urgency(at, pc, action)
    return urgency if urgency and can_be_agreed(at, pc, action, offers) else 0


def can_be_agreed(at: Position, pc: PC, action: Action, offers: Offers) -> bool:
    """An offer that could only be declined would be made again for ever."""
    consent = _consent_to(at, pc, action)
    return consent is None or offers(consent, Do("accept"))


def _consent_to(at: Position, pc: PC, action: Action) -> Task | None:
    if isinstance(action, Recover):
        return relationships.offer_of(pc.name, (action.friend,), relationships.RECOVERY)
    if isinstance(action, Propose) and at.rules.relationships[action.bond].mutual:
        return relationships.offer_of(pc.name, action.others, action.bond)
    return None


def _urgency(at: Position, pc: PC, action: Action) -> float:
    match action:
        case Fetch():
            return 1
        case Abandon(quest):
            return at.rules.quests[quest].data_bug and _data_bug_is_too_much(at)
        case Propose():
            can_spare = _can_spare_friendship(at, pc, action)
            return advancement.preference_for(action.bond) if can_spare else 0
        case UseItem("golden_grunty"):
            return estimates.cost_of_fighting(at) > estimates.usual_cost(at)
        case UseItem(item) if at.rules.items[item].target in ("monster", "monsters"):
            return estimates.cost_of_fighting(at) >= estimates.usual_cost(at)
        case UseItem(item) if not _is_over(at):
            return sum(
                fighting.aid_worth(aid, patient)
                for patient in _patients(at, pc.name, action)
                for aid in at.rules.items[item].effects
                if isinstance(aid, Aid) and _needs(at, patient, aid)
            )
        case Recover(friend) if not _is_over(at):
            pair = (pc, at.party[friend])
            is_due = any(_is_in_danger(at, each) for each in pair) or estimates.health(pair) < _LOW
            return sum(each.hp.missing + each.sp.missing for each in pair) if is_due else 0
    return 0


def _patients(at: Position, user: str, use: UseItem) -> list[PC]:
    if isinstance(use.on, str):
        return [at.party[use.on]]
    is_for_all = at.rules.items[use.item].target == "party"
    return sheet.in_reach(at, user, "party" if is_for_all else "self")


def _is_over(at: Position) -> bool:
    return any(due.stage == dungeon.FAREWELL for due in at.agenda)


def _is_in_danger(at: Position, pc: PC) -> bool:
    """Whether the monsters' next attack, or a trap, could be the end of this PC."""
    share = estimates.incoming(at) / max(1, len(at.living()))
    return pc.hp.missing > 0 and pc.hp.value <= max(1.5 * share, pc.hp.maximum / 5)


def _needs(at: Position, pc: PC, aid: Aid) -> bool:
    match aid:
        case Heal(amount):
            return _is_in_danger(at, pc) or (amount is not None and pc.hp.missing >= amount)
        case RestoreSP(amount):
            return pc.sp.missing >= amount or pc.sp.value < at.rules.skill_cost
    return True


def _data_bug_is_too_much(at: Position) -> bool:
    if estimates.rooms_left(at) != 1 or not at.rules.options.data_bug_in_last_room:
        return False
    return not skills.can_drain(at) or estimates.health(at.party.values()) < _FIT_FOR_A_DATA_BUG


def _can_spare_friendship(at: Position, pc: PC, offer: Propose) -> bool:
    """Recovery comes first, except that a Rival's SP repays its price on a long way."""
    rules = at.rules
    if any(len(pc.bonds_with(other)) >= rules.relationship_limit for other in offer.others):
        return False
    if _is_over(at):
        return True
    if offer.bond == "rival" and estimates.rooms_left(at) >= _LONG_WAY:
        return estimates.health([pc, at.party[offer.others[0]]]) > 2 * _LOW
    needed = rules.relationships[offer.bond].cost + rules.recovery_cost
    return all(pc.friendship.count(other) >= needed for other in offer.others)


def _item_worth(at: Position, id: str) -> float:
    item, most = at.rules.items[id], max(pc.hp.maximum for pc in at.party.values())
    return sum(_at_best(each, most) for each in item.effects) + item.nudge * at.rules.damage_per_pip


def _at_best(effect: ItemEffect, most_hp: int) -> float:
    if isinstance(effect, OneOff):
        return fighting.ONE_OFF
    return most_hp if isinstance(effect, Revive) else effect.amount or most_hp


def _make_room(at: Position, asked: Task, action: UseItem | Give | Choose) -> float:
    """The less that is wasted, the better."""
    if isinstance(action, Give):
        return 0
    if isinstance(action, Choose):
        return -_item_worth(at, str(action.choice))
    patients, aids = _patients(at, asked.who, action), at.rules.items[action.item].effects
    worth = sum(fighting.aid_worth(aid, patient) for patient in patients for aid in aids)
    return worth - _item_worth(at, action.item)


def _tend(at: Position, asked: Task, use: UseSkill) -> float:
    return fighting.skill_worth(at, asked.who, use) - at.rules.cost_of(use.skill)


def _barter(at: Position, asked: Task, offer: Choose) -> float:
    missing = max(pc.hp.missing for pc in at.party.values())
    return missing / 2 - _item_worth(at, str(offer.choice))


SCORES: estimates.Scores = {
    items.OVERFLOW: _make_room,
    dungeon.TEND: _tend,
    dungeon.FAVOUR: _tend,
    dungeon.BARTER: _barter,
    dungeon.STORE: lambda at, asked, action: _item_worth(at, action.choice),
    relationships.CONSENT: lambda at, asked, answer: answer.verb == "accept",
}
