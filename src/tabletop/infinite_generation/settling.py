"""Making what a house rule did to the state count, as the book's own code would have."""

from collections.abc import Callable

from tabletop import FrozenMap, InvalidValue, evolve
from tabletop.infinite_generation import (
    battlefield,
    combat,
    dungeon,
    encounters,
    free_actions,
    items,
    party_dice,
    relationships,
    searches,
    sheet,
    skills,
    wounds,
)
from tabletop.infinite_generation.events import Appeared, Restored, Struck, Wounded
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.state import PC, Battle, Pack, State, Task, next_body

_SOURCE = "a house rule"


def apply(play: Play, rule: Callable[[State, Turn], State]) -> None:
    """Run a procedure of the whole state, and settle what it did."""
    before = play.state()
    if (after := rule(before, play.turn)) is not before:
        play.take(after)
        take_note(play, before)
        conclude(play)


def take_note(play: Play, before: State, who: str = "") -> None:
    """Tell of whatever has fallen or risen since `before`, and hold all to the book's limits.

    Lesser changes go untold, or a reaction to a wound that deals one would never stop.
    """
    _refuse_the_impossible(play, before)
    if before.battle and not before.battle.result:
        _note_monsters(play, before.battle, who)
    for name, was in before.party.items():
        if play.party[name] != was:
            _note_pc(play, was, is_over=bool(before.ending))
    if before.ending:
        play.finish(before.ending)
    elif play.ending:
        play.finish(play.ending)
    elif before.battle and not before.battle.result and play.battle.result:
        battlefield.end_battle(play, play.battle.result)


def _refuse_the_impossible(at: Position, before: State) -> None:
    if not before.party.keys() <= at.party.keys():
        raise InvalidValue("A house rule cannot remove a PC: make them a Ghost, or `absent`.")
    if at.in_battle != (before.battle is not None):
        raise InvalidValue(
            "A house rule cannot add or remove `state.battle`: "
            "begin one with a `fight` effect, and end one by setting its `result`."
        )
    if before.battle and next_body(at.battle) < next_body(before.battle):
        raise InvalidValue("A house rule cannot remove a monster: take its HP to 0.")


def _note_monsters(play: Play, before: Battle, who: str) -> None:
    for was, pack in zip(before.packs, play.battle.packs, strict=False):
        for place, (had, has) in enumerate(zip(was.hp, pack.hp, strict=False)):
            if has < had:
                _note_wound(play, pack, pack.first + place, had, who)
    for pack in play.battle.packs[len(before.packs) :]:
        play.emit(Appeared(pack.monster.name, len(pack.hp), pack.data_bug))


def _note_wound(play: Play, pack: Pack, body: int, had: int, who: str) -> None:
    floor = min(had, play.rules.data_bug_floor) if pack.data_bug else 0
    left = max(floor, play.battle.hp_of(body))
    battlefield.set_hp(play, body, left)
    if who:
        battlefield.credit(play, who, had - left)
    if not left:
        play.emit(Struck(who, pack.monster.name, body, (), 1, had, 0))


def _note_pc(play: Play, was: PC, is_over: bool) -> None:
    pc = play.party[was.name]
    if pc.is_ghost != was.is_ghost:
        if is_over:
            play.put(evolve(pc, hp=was.hp))
        elif pc.is_ghost:
            play.emit(Wounded(pc.name, _SOURCE, "HP", was.hp.value, 0))
        else:
            play.emit(Restored(pc.name, "HP", pc.hp.value, pc.hp.value))
    for other, value in pc.friendship.items():
        if value != was.friendship.count(other):
            sheet.befriend(play, pc.name, other, 0)
    gained = [id for id, count in pc.items.items() for _ in range(count - was.items.count(id))]
    for id in gained[: max(0, sum(pc.items.values()) - play.rules.item_limit)]:
        pc = play.party[pc.name]
        play.put(evolve(pc, items=pc.items.remove(id)))
        play.next(Task(items.OVERFLOW, who=pc.name, thing=id))


def conclude(play: Play) -> None:
    """End a battle or a game that has lost a side, and drop what the fallen were to do."""
    if play.ending:
        return
    living = {pc.name for pc in play.living()}
    if not living:
        _rout(play)
    elif play.in_battle and not play.battle.result and not _are_arriving(play):
        if battlefield.is_cleared(play.battle):
            battlefield.end_battle(play, "win")
        else:
            play.dice = FrozenMap({name: n for name, n in play.dice.items() if name in living})
    play.agenda = tuple(due for due in play.agenda if not _is_void(due, living))


def _rout(play: Play) -> None:
    """A battle that is already decided is not decided again, though the game may be lost."""
    if not play.battle.result:
        wounds.rout(play)
    elif not play.state().adventure or all(pc.is_ghost for pc in play.party.values()):
        play.finish("loss")


def _are_arriving(at: Position) -> bool:
    """Whether monsters are still being rolled for, so that any die is the table's."""
    stages = [due.stage for due in at.agenda]
    ahead = stages[: stages.index(encounters.AFTERMATH)]
    return not encounters.ARRIVING.isdisjoint(ahead)


def _is_void(due: Task, living: set[str]) -> bool:
    """Questions that pass from PC to PC are not here: they pass over a Ghost by themselves."""
    for_the_living = (
        party_dice.MONEY, party_dice.MASCOT, party_dice.KEEP, party_dice.GUILD, skills.CHANGE_DIE,
        skills.SUPPORT, combat.STAFF, combat.INSTRUMENTS, combat.STRIKE, combat.CARRY_OVER,
        free_actions.CALLED, searches.ASSIST, dungeon.TEND,
    )  # fmt: skip
    if due.stage in (relationships.CONSENT, dungeon.CONFESS):
        return not living.issuperset((due.who, due.other, *due.group))
    return due.stage in for_the_living and due.who not in living
