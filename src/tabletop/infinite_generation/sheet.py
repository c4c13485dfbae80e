"""What changes on a PC's card: HP, SP, friendship and role."""

from tabletop import evolve, procedure
from tabletop.infinite_generation.effects import Aid, Heal, OneOff, RestoreSP, Revive, Warm
from tabletop.infinite_generation.events import Restored, Told
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.rules import Target
from tabletop.infinite_generation.state import PC


@procedure
def healing(pc: PC, amount: int, healer: str, at: Position, turn: Turn) -> int:
    """The HP that a skill or an item restores. `healer` is empty for a stranger."""
    if healer and at.is_bound(healer, "unrequited_love", pc.name):
        love = at.rules.relationships["unrequited_love"]
        turn.emit(Told(f"{love.name}: healing {love.amount:+}."))
        return amount + love.amount
    return amount


@procedure
def revival_hp(pc: PC, at: Position, turn: Turn) -> int:
    """The HP that a Ghost comes back with, which is never less than 1."""
    return pc.hp.maximum


def treat(play: Play, name: str, amount: int, healer: str) -> None:
    heal(play, name, max(0, healing(play.party[name], amount, healer, play, play.turn)))


def heal(play: Play, name: str, amount: int) -> None:
    pc = play.party[name]
    if amount := min(amount, pc.hp.missing):
        play.put(evolve(pc, hp=pc.hp + amount))
        play.emit(Restored(name, "HP", amount, pc.hp.value + amount))


def restore_sp(play: Play, name: str, amount: int) -> None:
    pc = play.party[name]
    if amount := min(amount, pc.sp.missing):
        play.put(evolve(pc, sp=pc.sp + amount))
        play.emit(Restored(name, "SP", amount, pc.sp.value + amount))


def spend_sp(play: Play, name: str, amount: int) -> None:
    pc = play.party[name]
    play.put(evolve(pc, sp=pc.sp - amount))


def revive(play: Play, name: str) -> None:
    if (pc := play.party[name]).is_ghost:
        play.tell(f"{name} is a Ghost no more.")
        heal(play, name, max(1, revival_hp(pc, play, play.turn)))


def befriend(play: Play, name: str, other: str, amount: int) -> None:
    """Change one PC's friendship for another."""
    pc = play.party[name]
    value = max(0, min(pc.friendship.count(other) + amount, play.rules.max_friendship))
    fond_of = pc.fond_of
    if value >= play.rules.rare_items["memory_fragments"].amount:
        fond_of = tuple(sorted({*fond_of, other}))
    play.put(evolve(pc, friendship=pc.friendship.set(other, value), fond_of=fond_of))


def befriend_all(play: Play, amount: int) -> None:
    for name in play.party:
        for other in play.others(name):
            befriend(play, name, other, amount)
    if len(play.party) > 1:
        play.tell(f"Friendship all round: {amount:+}.")
    else:
        play.tell("With a party of one, no friendship changes.")


def change_role(play: Play, name: str, role: str) -> None:
    play.put(evolve(play.party[name], role=role))
    play.tell(f"The role of {name} is now {play.rules.roles[role].name}.")


def in_reach(at: Position, user: str, target: Target) -> list[PC]:
    """The PCs that a skill or an item with this target could be for."""
    if target == "self":
        return [at.party[user]]
    return [pc for pc in at.party.values() if pc.name not in at.battle.absent]


def would_help(at: Position, aid: Aid | OneOff, pc: PC) -> bool:
    if isinstance(aid, OneOff):
        return pc.is_ghost == aid.for_ghosts
    if not pc.hp.value:
        return isinstance(aid, Revive)
    if isinstance(aid, Heal):
        return pc.hp.value < pc.hp.maximum
    if isinstance(aid, RestoreSP):
        return pc.sp.value < pc.sp.maximum
    return isinstance(aid, Warm) and len(at.party) > 1


def give_aid(play: Play, aid: Aid, name: str, giver: str = "") -> None:
    pc = play.party[name]
    if not would_help(play, aid, pc):
        return
    match aid:
        case Heal(amount):
            treat(play, name, amount or pc.hp.maximum, giver)
        case RestoreSP(amount):
            restore_sp(play, name, amount)
        case Revive():
            revive(play, name)
        case Warm(amount):
            for other in play.others(name):
                befriend(play, name, other, amount)
            play.tell(f"{name} warms to everyone: friendship {amount:+}.")
