"""The System Administrator, asked before each event, monster and battle, and whenever called."""

from tabletop import evolve
from tabletop.infinite_generation import battlefield, encounters, items
from tabletop.infinite_generation.actions import Action, Assign, Choose, Confiscate
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import Task


def _powers(at: Position, asked: Task) -> list[Action]:
    """While this is asked, it is first on the agenda, and the roll that it can fix is second."""
    rules, coming = at.rules, at.agenda[1]
    rows = encounters.table_of(at, coming).values() if coming.stage == encounters.TABLE else ()
    return [
        *[Choose("fix", row) for row in dict.fromkeys(rows)],
        *[
            Assign(id, pack.first)
            for pack in at.battle.packs
            for id in rules.specials
            if id not in pack.monster.specials
        ],
        *[
            Choose("grant", id)
            for id in (*rules.items, *rules.rare_items)
            if _grantees(at, Task(GRANT, thing=id))
        ],
        *[
            Confiscate(id, pc.name)
            for pc in at.party.values()
            for id in (*pc.items, *items.spare_rare_items(pc))
        ],
    ]


def _intervene(play: Play, asked: Task, action: Choose | Assign | Confiscate) -> None:
    if isinstance(action, Choose) and action.verb == "fix":
        roll = play.agenda[0]
        encounters.take_row(play.skip_task(), roll, str(action.choice))
        return
    play.next(asked)
    if isinstance(action, Choose):
        play.next(Task(GRANT, who=asked.who, thing=str(action.choice)))
    elif isinstance(action, Confiscate):
        items.lose(play, action.holder, action.item)
    else:
        place, pack = play.battle.find(action.body)
        monster = battlefield.with_specials(pack.monster, [action.special])
        battlefield.put_pack(play, place, evolve(pack, monster=monster))
        play.tell(f"{monster.name} learns {play.rules.specials[action.special].name}.")


def _grantees(at: Position, asked: Task) -> list[Action]:
    return [Choose("pick", pc.name) for pc in at.living() if items.can_own(pc, asked.thing)]


def _grant(play: Play, asked: Task, action: Choose) -> None:
    items.gain(play, str(action.choice), asked.thing)


ADMINISTER = question(
    "administer", "Step in, or let it be?", "optional", options=_powers, answer=_intervene
)
GRANT = question("grant", "Who gets {thing}?", "forced", options=_grantees, answer=_grant)
