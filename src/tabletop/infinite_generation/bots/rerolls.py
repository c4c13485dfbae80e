"""Changing dice that have fallen: Money, the Mascot and the Guild."""

from tabletop.infinite_generation import encounters, party_dice, searches
from tabletop.infinite_generation.actions import Choose, Do, Nudge
from tabletop.infinite_generation.bots import estimates
from tabletop.infinite_generation.effects import Fight
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.state import Task


def _ones(at: Position) -> int:
    return list(at.dice.values()).count(1)


def _nudge(at: Position, asked: Task, nudge: Nudge) -> float:
    """Money is spent only if what is left of it is enough to turn the roll."""
    roll = party_dice.roll_in_hand(at)
    number = at.dice[nudge.roller]
    if roll.stage == encounters.ROW:
        is_a_room = roll.thing == at.rules.dungeon_table
        return is_a_room and _is_a_battle(at, number) and not _is_a_battle(at, number + nudge.by)
    if roll.stage == encounters.HOW_MANY:
        rolled, moved = (encounters.pack_size(at, roll, n) for n in (number, number + nudge.by))
        return rolled - moved
    purses = [at.party[due.who].items for due in at.agenda if due.stage == party_dice.MONEY]
    reach = sum(at.rules.items[id].nudge * count for each in purses for id, count in each.items())
    if roll.stage == searches.SEARCHED:
        short = roll.amount - sum(at.dice.values()) - searches.bonus(at, at.dice)
        return nudge.by > 0 and 0 < short <= reach
    return number == 1 and _ones(at) <= reach


def _is_a_battle(at: Position, total: int) -> bool:
    row = at.rules.tables[at.rules.dungeon_table].at(total, searches.depth(at))
    return any(isinstance(effect, Fight) for effect in at.rules.events[row].effects)


def _mascot(at: Position, asked: Task, action: Do) -> float:
    return at.dice[asked.who] == 1 and _ones(at) == 1


def _reroll(at: Position, asked: Task, action: Choose) -> float:
    price = at.rules.relationships["guild"].amount
    is_affordable = at.party[asked.who].hp.value > 2 * price
    return _ones(at) == 1 and is_affordable and estimates.incoming(at) > price


SCORES: estimates.Scores = {
    party_dice.MONEY: _nudge,
    party_dice.MASCOT: _mascot,
    party_dice.KEEP: lambda at, asked, action: action.choice,
    party_dice.GUILD: _reroll,
}
