"""Spending friendship: on recovery, and on relationships."""

from collections.abc import Iterator
from itertools import combinations, permutations

from tabletop import evolve
from tabletop.infinite_generation import sheet
from tabletop.infinite_generation.actions import Action, Choose, Do, Propose, Recover
from tabletop.infinite_generation.events import Bonded
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import PC, Relationship, Task

RECOVERY, CONFESSION = "recovery", "confession"

PAID_BY_ALL = ("partner", "close_friend", "guild")
_GUILD_TIES = {"loyalty", "partner", "rival"}


def recoveries(at: Position, pc: PC) -> Iterator[Recover]:
    cost = at.rules.recovery_cost
    for name, friendship in pc.friendship.items():
        if friendship >= cost and (friend := at.party[name]) in at.active():
            in_need = any(each.hp.missing or each.sp.missing for each in (pc, friend))
            if in_need and friend.friendship.count(pc.name) >= cost:
                yield Recover(name)


def is_new(pc: PC, bond: str, other: str) -> bool:
    held = pc.bonds_with(other)
    return bond not in held and not (bond == "unrequited_love" and "lover" in held)


def proposals(at: Position, pc: PC) -> Iterator[Propose]:
    for id, bond in at.rules.relationships.items():
        friends = [
            name
            for name, friendship in pc.friendship.items()
            if friendship >= bond.cost and not at.party[name].is_ghost
        ]
        if id == "guild":
            yield from _guilds(at, pc, friends)
            continue
        for name in friends:
            friend = at.party[name]
            can_pay = id not in PAID_BY_ALL or friend.friendship.count(pc.name) >= bond.cost
            if can_pay and is_new(pc, id, name) and _qualifies(at, id, pc, friend):
                yield Propose(id, (name,))


def _qualifies(at: Position, bond: str, pc: PC, friend: PC) -> bool:
    """What the cards can show. Feelings and confidences are for the players to judge."""
    held = pc.bonds_with(friend.name)
    match bond:
        case "loyalty":
            return friend.name in pc.indebted_to
        case "partner":
            return at.adventure.has_won_a_battle
        case "lover":
            return "unrequited_love" in held
        case "family":
            is_close = "close_friend" in held or "lover" in held
            return is_close and (pc.has("home") or friend.has("home"))
    return True


def _guilds(at: Position, founder: PC, friends: list[str]) -> Iterator[Propose]:
    cost = at.rules.relationships["guild"].cost
    for size in range(at.rules.guild_size - 1, len(friends) + 1):
        for names in combinations(friends, size):
            members = [founder, *[at.party[name] for name in names]]
            pairs = list(permutations(members, 2))
            if (
                any(member.has("home") for member in members)
                and any(is_new(one, "guild", other.name) for one, other in pairs)
                and all(one.friendship.count(other.name) >= cost for one, other in pairs)
                and all(
                    _GUILD_TIES & {*one.bonds_with(other.name), *other.bonds_with(one.name)}
                    for one, other in pairs
                )
            ):
                yield Propose("guild", names)


def propose(play: Play, name: str, action: Propose) -> None:
    bond = play.rules.relationships[action.bond]
    if action.bond == "lover" or not bond.mutual:  # A confession is paid for, whatever the answer.
        sheet.befriend(play, name, action.others[0], -bond.cost)
    if bond.mutual:
        ask(play, name, action.others, action.bond)
    else:
        form(play, action.bond, name, action.others)


def ask(play: Play, name: str, others: tuple[str, ...], thing: str) -> None:
    play.next(offer_of(name, others, thing))


def offer_of(name: str, others: tuple[str, ...], thing: str) -> Task:
    return Task(CONSENT, who=others[0], other=name, thing=thing, group=others)


def _answers(at: Position, offer: Task) -> list[Action]:
    return [Do("accept"), Do("decline")]


def _answer(play: Play, offer: Task, answer: Do) -> None:
    name, others, thing, rules = offer.other, offer.group, offer.thing, play.rules
    if answer.verb == "decline":
        play.tell(f"{offer.who} says no to {name}.")
    elif offer.who != others[-1]:
        play.next(evolve(offer, who=others[others.index(offer.who) + 1]))
    elif thing == RECOVERY:
        _all_pay(play, (name, *others), rules.recovery_cost)
        play.tell(f"{name} and {offer.who} draw strength from each other.")
        for pc in (play.party[name], play.party[offer.who]):
            sheet.heal(play, pc.name, pc.hp.missing)
            sheet.restore_sp(play, pc.name, pc.sp.missing)
    elif thing == CONFESSION:
        _all_pay(play, (name, *others), rules.confession_cost)
        form(play, "lover", name, others)
    else:
        if thing in PAID_BY_ALL:
            _all_pay(play, (name, *others), rules.relationships[thing].cost)
        elif thing != "lover":
            sheet.befriend(play, name, offer.who, -rules.relationships[thing].cost)
        form(play, thing, name, others)


def _all_pay(play: Play, names: tuple[str, ...], cost: int) -> None:
    for one, other in permutations(names, 2):
        sheet.befriend(play, one, other, -cost)


def form(play: Play, bond: str, name: str, others: tuple[str, ...]) -> None:
    is_mutual = play.rules.relationships[bond].mutual
    pairs = list(permutations((name, *others), 2)) if is_mutual else [(name, others[0])]
    if bond == "lover":
        for one, other in pairs:
            dissolve(play, one, "unrequited_love", other)
    new = [(one, other) for one, other in pairs if is_new(play.party[one], bond, other)]
    play.next(
        *[Task(REPLACE, who=one, other=other, thing=bond, group=(name,)) for one, other in new]
    )


def dissolve(play: Play, name: str, bond: str, other: str) -> None:
    pc = play.party[name]
    kept = tuple(tie for tie in pc.relationships if (tie.bond, tie.to) != (bond, other))
    play.put(evolve(pc, relationships=kept))


def _in_the_way(at: Position, asked: Task) -> list[Action]:
    held = at.party[asked.who].bonds_with(asked.other)
    return [Choose("forget", bond) for bond in held if len(held) >= at.rules.relationship_limit]


def _tie(play: Play, asked: Task, forgotten: Choose | None = None) -> None:
    if forgotten:
        dissolve(play, asked.who, str(forgotten.choice), asked.other)
    pc, founder = play.party[asked.who], play.party[asked.group[0]]
    name = (founder.guild_name or f"Guild of {founder.name}") if asked.thing == "guild" else None
    tie = Relationship(asked.thing, asked.other, name)
    play.put(evolve(pc, relationships=(*pc.relationships, tie)))
    play.emit(Bonded(pc.name, asked.other, name or play.rules.relationships[asked.thing].name))


CONSENT = question(
    "consent", "{other} puts it to you: {thing}?", "forced", options=_answers, answer=_answer
)
REPLACE = question(
    "replace",
    "Which bond with {other} makes way for {thing}?",
    "forced",
    options=_in_the_way,
    answer=_tie,
    declined=_tie,
)
