"""Damage to PCs, and what can come between: a Close Friend, Loyalty and Costumes."""

from collections.abc import Mapping

from tabletop import evolve, procedure
from tabletop.infinite_generation import battlefield, felling, items, sheet
from tabletop.infinite_generation.actions import Action, Choose, Do
from tabletop.infinite_generation.events import BattleEnded, Wounded
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import PC, Task


def inflict(
    play: Play, shares: Mapping[str, int], source: str, on_sp: bool = False, whole: int = 0
) -> None:
    """`whole` is the attack that was split, if one PC could take it in the others' place."""
    if play.now.shielded:
        play.tell(f"The party is safe from {source}.")
    elif on_sp:
        for name, amount in shares.items():
            sheet.spend_sp(play, name, amount)
            play.emit(Wounded(name, source, "SP", amount, play.party[name].sp.value))
    elif (is_deadly := felling.is_near(play, shares)) or play.is_equipped():
        play.next(*[_share(play, name, n, source) for name, n in shares.items() if n > 0])
        if is_deadly and whole and len(shares) > 1:
            play.next(Task(felling.BRUNT, thing=source, amount=whole))
    else:
        for name, amount in shares.items():
            hurt(play, name, amount, source)


def _share(at: Position, name: str, amount: int, source: str) -> Task:
    """Each friend is asked in turn, and last the one who is hit."""
    friends = [
        pc.name
        for pc in at.active()
        for tie in pc.relationships
        if tie.to == name and tie.bond in ("close_friend", "loyalty") and at.in_battle
    ]
    first, *rest = *dict.fromkeys(friends), name
    return Task(PROTECT, who=first, other=name, thing=source, amount=amount, group=tuple(rest))


def _protections(at: Position, share: Task) -> list[Action]:
    pc, options = at.party[share.who], list[Action]()
    if pc.is_ghost or at.party[share.other].is_ghost:
        return options
    if pc.name == share.other:
        return [Do("costumes")] if pc.has("costumes") else []
    if at.is_bound(pc.name, "close_friend", share.other):
        options.append(Do("cover"))
    if at.is_bound(pc.name, "loyalty", share.other) and (most := min(pc.sp.value, share.amount)):
        options += [Choose("guard", sp) for sp in sorted({1, min(10, most), most})]
    return options


def _protect(play: Play, share: Task, action: Do | Choose) -> None:
    if isinstance(action, Choose):
        sp = int(action.choice)
        sheet.spend_sp(play, share.who, sp)
        play.tell(f"{share.who} spends {sp} SP to soften the blow for {share.other}.")
        if sp < share.amount:
            play.next(evolve(share, amount=share.amount - sp))
    elif action.verb == "cover":
        play.tell(f"{share.who} steps in front of {share.other}.")
        play.next(evolve(share, other=share.who, group=()))
    else:
        play.tell(f"The blow only tears the costume of {share.who}.")
        items.lose(play, share.who, "costumes")


def _pass_on(play: Play, share: Task) -> None:
    if share.group:
        play.next(evolve(share, who=share.group[0], group=share.group[1:]))
    elif felling.is_near(play, {share.other: share.amount}):
        felling.last_chance(play, share)
    else:
        hurt(play, share.other, share.amount, share.thing)


@procedure
def damage_taken(pc: PC, amount: int, source: str, at: Position, turn: Turn) -> int:
    """The HP lost to a blow that nobody has stopped. `source` is a monster's name, or `mishap`."""
    return amount


def hurt(play: Play, name: str, amount: int, source: str) -> None:
    pc = play.party[name]
    if amount <= 0 or not pc.hp.value:
        return
    if (amount := damage_taken(pc, amount, source, play, play.turn)) <= 0:
        return
    hp = pc.hp - amount
    play.put(evolve(pc, hp=hp))
    play.emit(Wounded(name, source, "HP", amount, hp.value))
    if not hp.value and not play.living():
        rout(play)


def rout(play: Play) -> None:
    """Nobody here is left standing. The game is lost, unless some PCs were elsewhere."""
    if any(not pc.is_ghost for pc in play.party.values()):
        battlefield.end_battle(play, "loss")
        return
    if play.in_battle:
        play.battle = evolve(play.battle, result="loss")
        play.emit(BattleEnded("loss"))
    play.finish("loss")


PROTECT = question(
    "protect",
    "{other} is about to lose {amount} HP.",
    "optional",
    options=_protections,
    answer=_protect,
    declined=_pass_on,
)
