"""What a PC may do whenever play pauses. Whoever is being asked can call on any other."""

from collections.abc import Iterator

from tabletop import cached, evolve
from tabletop.infinite_generation import administrator, battlefield, items, quests, relationships
from tabletop.infinite_generation.actions import (
    PASS,
    Abandon,
    Action,
    Call,
    Fetch,
    FreeAction,
    Give,
    Propose,
    Recover,
    UseItem,
)
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import PC, Task


def options(at: Position, asked: Task) -> list[Action]:
    seat, out = at.asked(asked), at.battle.absent + at.battle.paralysed
    own: list[Action] = []
    calls: list[Action] = []
    for pc in at.party.values():
        if pc.name in out:
            continue
        if pc.name == seat:
            own += _of(at, pc)
        elif asked.stage != CALLED and any(_of(at, pc)):
            calls.append(Call(pc.name))
    adventure = at.adventure
    if adventure.quests and not at.in_battle and at.rules.revision >= 2:
        own += map(Abandon, dict.fromkeys(e.quest for e in adventure.quests if not e.done))
    if adventure.administrator and asked.stage != CALLED:
        calls.append(Call(adventure.administrator))
    return own + calls


@cached
def _lowest_price(rules: Rules) -> int:
    return min(bond.cost for bond in rules.relationships.values())


def _of(at: Position, pc: PC) -> Iterator[FreeAction]:
    highest = max(pc.friendship.values()) if pc.friendship and not pc.is_ghost else 0
    if pc.items:
        yield from items.uses(at, pc.name, pc.items)
    if highest >= at.rules.recovery_cost:
        yield from relationships.recoveries(at, pc)
    if at.in_battle:
        if pc.has("golden_grunty") and at.battle.can_avoid and not (at.battle.turn or pc.is_ghost):
            yield UseItem("golden_grunty")
        return
    adventure = at.adventure
    if pc.items or pc.rare_items:
        yield from items.gifts(at, pc.name, [*pc.items, *items.spare_rare_items(pc)])
    if pc.stored and adventure.server is None and items.has_room(pc, at.rules):
        yield from map(Fetch, pc.stored)
    if highest and highest >= _lowest_price(at.rules):
        yield from relationships.proposals(at, pc)
    if at.rules.revision < 2:
        own = [each.quest for each in adventure.quests if each.who == pc.name and not each.done]
        yield from map(Abandon, dict.fromkeys(own))


def act(play: Play, asked: Task, action: FreeAction) -> None:
    name = play.asked(asked)
    play.next(asked)
    match action:
        case Call(other) if other not in play.party:
            play.next(Task(administrator.ADMINISTER, who=other, other=name))
        case Call(other):
            play.next(Task(CALLED, who=other))
        case UseItem("golden_grunty"):
            items.lose(play, name, "golden_grunty")
            battlefield.end_battle(play, "avoided")
        case UseItem():
            items.use(play, name, action)
        case Give():
            items.give(play, name, action)
        case Fetch(item):
            pc = play.party[name]
            play.put(evolve(pc, stored=pc.stored.remove(item)))
            items.gain(play, name, item)
        case Recover(friend):
            relationships.ask(play, name, (friend,), relationships.RECOVERY)
        case Propose():
            relationships.propose(play, name, action)
        case Abandon(quest):
            quests.abandon(play, name, quest)


def _while_able(at: Position, asked: Task) -> list[Action]:
    return [PASS] if any(_of(at, at.party[asked.who])) else []


CALLED = question("called", "The party waits for you.", "pause", options=_while_able)
