"""A blow that would fell a PC: another can take the whole attack, or an item can come first."""

from collections.abc import Mapping
from itertools import takewhile

from tabletop import evolve
from tabletop.infinite_generation import free_actions, items, relationships, wounds
from tabletop.infinite_generation.actions import Action, Choose, Recover, UseItem
from tabletop.infinite_generation.effects import Heal
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import PC, Task


def is_near(at: Position, shares: Mapping[str, int]) -> bool:
    """Whether one of these shares would fell a PC. Saves of rules version 1 do not ask."""
    for name, amount in shares.items():
        if 0 < at.party[name].hp.value <= amount:
            return at.rules.revision >= 2
    return False


def shares_due(at: Position) -> list[Task]:
    """The split attack's shares, which follow the question of who bears the brunt."""
    ahead = at.agenda[1:] if at.agenda[0].stage == BRUNT else at.agenda
    return list(takewhile(lambda due: due.stage == wounds.PROTECT, ahead))


def doomed(at: Position) -> list[str]:
    return [due.other for due in shares_due(at) if is_near(at, {due.other: due.amount})]


def _bearers(at: Position, asked: Task) -> list[Action]:
    living = at.living()
    return [Choose("pick", pc.name) for pc in living] if len(living) > 1 and doomed(at) else []


def _bear(play: Play, asked: Task, action: Choose) -> None:
    play.agenda = play.agenda[len(shares_due(play)) :]
    play.tell(f"{action.choice} takes the whole attack.")
    wounds.inflict(play, {str(action.choice): asked.amount}, asked.thing)


def last_chance(play: Play, share: Task) -> None:
    """The one who is hit is asked first, and then each of the others."""
    others = tuple(play.others(share.other))
    play.next(evolve(share, stage=RESCUE, who=share.other, group=others))


def _rescues(at: Position, share: Task) -> list[Action]:
    pc, victim = at.party[share.who], at.party[share.other]
    is_out = pc.name in at.battle.absent + at.battle.paralysed
    if is_out or not is_near(at, {victim.name: share.amount}):
        return []
    uses = list(items.uses(at, pc.name, pc.items))
    options: list[Action] = []
    if victim.hp.maximum > share.amount:
        options += [use for use in uses if _heals(at, pc, use, victim)]
        options += relationships.recoveries(at, pc) if pc == victim else ()
    if at.living() == [victim]:
        options += [use for use in uses if items.revives(at.rules.items[use.item])]
    return list(dict.fromkeys(options))


def _heals(at: Position, user: PC, use: UseItem, patient: PC) -> bool:
    item = at.rules.items[use.item]
    on = {"party": patient.name, "self": user.name}.get(item.target, use.on)
    is_a_cure = any(isinstance(effect, Heal) for effect in item.effects)
    return is_a_cure and on == patient.name and patient.hp.missing > 0


def _rescue(play: Play, share: Task, action: UseItem | Recover) -> None:
    free_actions.act(play, share, action)


def _pass_on(play: Play, share: Task) -> None:
    if share.group:
        play.next(evolve(share, who=share.group[0], group=share.group[1:]))
    else:
        wounds.hurt(play, share.other, share.amount, share.thing)


BRUNT = question(
    "brunt",
    "Split, this attack fells {other}. Does one PC take all {amount}?",
    "optional",
    options=_bearers,
    answer=_bear,
)
RESCUE = question(
    "rescue",
    "{other} is about to lose {amount} HP, and fall. Use something first?",
    "optional",
    options=_rescues,
    answer=_rescue,
    declined=_pass_on,
)
