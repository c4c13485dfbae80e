"""The dungeon: the gate, room after room, its quiet scenes, and the adventure's end."""

from collections.abc import Sequence

from tabletop import Bag, evolve, procedure
from tabletop.infinite_generation import (
    encounters,
    items,
    quests,
    relationships,
    settling,
    sheet,
    skills,
)
from tabletop.infinite_generation.actions import Action, Choose, Do, UseSkill
from tabletop.infinite_generation.effects import Effect, RollOn
from tabletop.infinite_generation.events import RoomEntered, Told
from tabletop.infinite_generation.play import NO_DICE, Play, Position, Turn
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import State, Task
from tabletop.turns import next_in_turn

_ADVANCE, _RETREAT = Do("advance"), Do("retreat")


@procedure
def rest_in_town(state: State, turn: Turn) -> State:
    """Runs at the gate and after a win, once Ghosts are revived. The book does nothing more."""
    return state


@procedure
def room_effects(room: int, at: Position, turn: Turn) -> Sequence[Effect]:
    """What the room with that number holds: a roll on the dungeon's table, or a quest's battle."""
    is_last = room == at.adventure.rooms
    if is_last and quests.seeks_data_bug(at) and not quests.finds_data_bug(at):
        turn.emit(Told("Nobody can use Data Drain, so the quest's Data Bug stays hidden."))
    if fight := is_last and quests.last_room(at):
        turn.emit(Told("What a quest sent you for is waiting here."))
    return (fight or RollOn(at.rules.dungeon_table),)


def _back_in_town(play: Play) -> None:
    for name in play.party:
        sheet.revive(play, name)
    quests.pay(play)
    settling.apply(play, rest_in_town)


def _gather(play: Play, _: Task) -> None:
    play.adventure = evolve(play.adventure, server=None, rooms=0, cleared=0, roller="", lost=())
    play.next(Task(SERVER))
    _back_in_town(play)


def _servers(at: Position, asked: Task) -> list[Action]:
    fixed = at.adventure.bound_for
    return [Choose("enter", id) for id in ([fixed] if fixed else at.rules.servers)]


def _enter(play: Play, asked: Task, action: Choose) -> None:
    id, weakest = str(action.choice), min(play.living(), key=lambda pc: pc.hp.value)
    server = play.rules.servers[id]
    play.adventure = evolve(play.adventure, server=id, rooms=server.rooms, roller=weakest.name)
    play.tell(f"The party warps to the {server.name} server, and {server.rooms} rooms of dungeon.")
    play.next(Task(ROOM))


def _ways_on(at: Position, asked: Task) -> list[Action]:
    at_will = at.rules.options.retreat_at_will and at.adventure.cleared
    may_retreat = at_will or len(at.living()) < len(at.party)
    return [_ADVANCE, _RETREAT] if may_retreat else [_ADVANCE]


def _go_on(play: Play, asked: Task, action: Do) -> None:
    if action.verb == "retreat":
        play.tell("The party falls back to town.")
        play.next(Task(GATE))
        return
    room, rooms = play.adventure.cleared + 1, play.adventure.rooms
    play.emit(RoomEntered(room, rooms))
    play.next(Task(ROOM_CLEARED))
    encounters.happen(play, room_effects(room, play, play.turn))


def _room_cleared(play: Play, due: Task) -> None:
    adventure, names = play.adventure, list(play.party)
    backwards = names[::-1]
    seat = backwards.index(adventure.roller or play.asked(due))
    roller = backwards[next_in_turn(backwards, seat, lambda name: not play.party[name].is_ghost)]
    play.adventure = evolve(adventure, cleared=adventure.cleared + 1, roller=roller)
    if play.adventure.cleared < adventure.rooms:
        play.next(Task(ROOM))
        return
    play.tell("The last room is yours. The dungeon is cleared!")
    play.next(
        Task(FAREWELL),
        *[Task(stage, who=name) for name in names for stage in (STORE, REMEMBER)],
        Task(FINISH),
    )
    sheet.befriend_all(play, play.rules.servers[str(adventure.server)].friendship)
    quests.note_clearing(play)
    _back_in_town(play)


def _lengthen(play: Play, _: Task) -> None:
    [more], play.dice = play.dice.values(), NO_DICE
    play.adventure = evolve(play.adventure, rooms=play.adventure.rooms + more)
    play.tell(f"The way grows longer by {more}.")


def _rest(play: Play, _: Task) -> None:
    healers = [Task(TEND, who=pc.name) for pc in play.living() if pc.card]
    play.next(*healers)
    if not any(_cures(play, healer) for healer in healers):
        play.tell("But that takes a healing skill, its SP, and someone to heal.")


def _cures(at: Position, asked: Task) -> list[Action]:
    pc, rules = at.party[asked.who], at.rules
    known = rules.cards[pc.card].skills.values() if pc.card else ()
    ids = [id for id in rules.healing_skills if id in known and pc.sp.value >= rules.cost_of(id)]
    return [use for id in ids for use in skills.uses_of(at, pc.name, id)]


def _tend(play: Play, asked: Task, action: UseSkill) -> None:
    sheet.spend_sp(play, asked.who, play.rules.cost_of(action.skill))
    skills.cast(play, asked.who, action)


def _confessions(play: Play, _: Task) -> None:
    living = [pc.name for pc in play.living()]
    pairs = [Task(CONFESS, who=name, other=other) for name in living for other in living]
    play.next(*pairs)
    if not any(_is_smitten(play, pair) for pair in pairs):
        cost = play.rules.confession_cost
        play.tell(f"But nobody has an Unrequited Love, and {cost} friendship to confess it with.")


def _is_smitten(at: Position, due: Task) -> bool:
    pc, cost = at.party[due.who], at.rules.confession_cost
    return "unrequited_love" in pc.bonds_with(due.other) and pc.friendship.count(due.other) >= cost


def _confess(play: Play, due: Task) -> None:
    pc, other, cost = play.party[due.who], play.party[due.other], play.rules.confession_cost
    if _is_smitten(play, due):
        play.tell(f"{pc.name} can keep it from {other.name} no longer.")
        if other.friendship.count(pc.name) >= cost:
            relationships.ask(play, pc.name, (other.name,), relationships.CONFESSION)
        else:
            play.tell(f"{other.name} does not feel the same.")


def _other_party(play: Play, due: Task) -> None:
    living = tuple(pc.name for pc in play.living())
    _ask_the_next(play, Task(BARTER, group=living))
    if not any(_wares(play, Task(BARTER, who=name)) for name in living):
        play.tell("But that takes an item to give, and someone to heal.")


def _ask_the_next(play: Play, asked: Task) -> None:
    if asked.group:
        play.next(Task(BARTER, who=asked.group[0], group=asked.group[1:]))


def _favours(at: Position, asked: Task) -> list[Action]:
    return [use for id in at.rules.healing_skills for use in skills.uses_of(at, asked.who, id)]


def _wares(at: Position, asked: Task) -> list[Action]:
    if at.party[asked.who].is_ghost:
        return []
    return [Choose("offer", item) for item in at.party[asked.who].items if _favours(at, asked)]


def _barter(play: Play, asked: Task, action: Choose) -> None:
    items.lose(play, asked.who, str(action.choice))
    play.next(Task(FAVOUR, who=asked.who))


def _favour(play: Play, asked: Task, action: UseSkill) -> None:
    skills.cast(play, "", action)


def _storable(at: Position, asked: Task) -> list[Action]:
    pc = at.party[asked.who]
    room = items.room_at_home(pc, at.rules)
    choices: list[Action] = [Choose("store", item) for item in pc.items if room > 0]
    return choices[:1] if sum(pc.items.values()) <= room else choices


def _store(play: Play, asked: Task, action: Choose) -> None:
    play.next(asked)
    pc, item = play.party[asked.who], str(action.choice)
    play.put(evolve(pc, items=pc.items.remove(item), stored=pc.stored.add(item)))
    play.tell(f"{pc.name} leaves {play.rules.items[item].name} at Home.")


def _fond_memories(at: Position, asked: Task) -> list[Action]:
    pc = at.party[asked.who]
    names = [name for name in pc.fond_of if name not in pc.memories and pc.has("memory_fragments")]
    return [Choose("remember", name) for name in names]


def _remember(play: Play, asked: Task, action: Choose) -> None:
    play.next(asked)
    items.lose(play, asked.who, "memory_fragments")
    pc = play.party[asked.who]
    play.put(evolve(pc, memories=(*pc.memories, str(action.choice))))
    play.tell(f"{pc.name} will remember {action.choice}.")


def _finish(play: Play, _: Task) -> None:
    for pc in play.party.values():
        play.put(evolve(pc, items=Bag(), friendship=Bag(), fond_of=(), indebted_to=()))
    play.finish("win")


GATE = routine("gate", _gather)
SERVER = question("server", "Which server's dungeon?", "pause", options=_servers, answer=_enter)
ROOM = question("room", "On to the next room?", "pause", options=_ways_on, answer=_go_on)
ROOM_CLEARED = routine("room_cleared", _room_cleared)
LENGTHENED = routine("lengthened", _lengthen)
TEND = question("tend", "Use a healing skill?", "optional", options=_cures, answer=_tend)
CONFESS = routine("confess", _confess)
BARTER = question(
    "barter",
    "Give them an item?",
    "optional",
    options=_wares,
    answer=_barter,
    declined=_ask_the_next,
)
FAVOUR = question("favour", "What do they cast?", "forced", options=_favours, answer=_favour)
FAREWELL = question(
    "farewell",
    "Friendship is about to reset. Any last bonds?",
    "pause",
    options=lambda *_: [Do("finish")],
)
STORE = question("store", "What do you leave at Home?", "forced", options=_storable, answer=_store)
REMEMBER = question(
    "remember", "Use your Memory Fragments?", "optional", options=_fond_memories, answer=_remember
)
FINISH = routine("finish", _finish)
# Only an event's `Scene` names these.
routine("rest", _rest)
routine("confessions", _confessions)
routine("other_party", _other_party)
