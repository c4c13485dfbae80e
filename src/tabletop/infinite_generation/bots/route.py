"""Where the party goes: the town's events and searches, the server, and onward or back."""

from tabletop.infinite_generation import chances, dungeon, quests, searches, town
from tabletop.infinite_generation.actions import Choose, Do
from tabletop.infinite_generation.bots import estimates
from tabletop.infinite_generation.effects import Search, TakeQuest
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.state import Task

_FIT_FOR_TOWN = 0.75
_FAIR_CHANCE = 0.4
_WORTH_GOING_BACK = 1.25


def _is_fit(at: Position) -> bool:
    return estimates.health(at.party.values()) >= _FIT_FOR_TOWN


def _town(at: Position, asked: Task, action: Do) -> float:
    """A fight in town may fall on one PC, with no way out, and nobody rests afterwards."""
    return action.verb == ("event" if _is_fit(at) and len(at.party) > 1 else "skip")


def _inquiry(at: Position, asked: Task, action: Do | Choose) -> float:
    """Quitting scores 0. A search is only ever made where, and while, it can get somewhere."""
    adventure, inquiry = at.adventure, at.adventure.inquiry
    if action.verb == "skip" or inquiry is None:
        return 0
    names = [asked.who, *searches.helpers(at, asked.who)]
    chance = chances.of_search(at, names, inquiry.difficulty)
    if chance < _FAIR_CHANCE or not _is_fit(at):
        return -1
    if isinstance(action, Choose):
        return 1 if action.choice == inquiry.town else -1
    return 1 if inquiry.town in (None, adventure.town) or asked.who in inquiry.stranded else -1


def _assist(at: Position, asked: Task, action: Do) -> float:
    """One PC of several stays out of a mystery: its ambush has no way out, and could end all."""
    inquiry, others = at.adventure.inquiry, len(at.living()) - 1
    may_be_ambushed = inquiry is not None and inquiry.town == at.adventure.town
    return not (may_be_ambushed and len(at.adventure.searchers) == others > 1)


def _request(at: Position, asked: Task, action: Do) -> float:
    """A quest can always be abandoned, but a fight with no way out cannot."""
    return action.verb == ("accept" if isinstance(asked.effect, TakeQuest) else "decline")


def _dare(at: Position, asked: Task, action: Do) -> float:
    is_free = isinstance(asked.effect, Search) and not asked.effect.failure
    return is_free or chances.of_total(len(at.living()), asked.amount) >= 1 - _FAIR_CHANCE


def _room(at: Position, asked: Task, action: Do) -> float:
    """Go back if the party is short of HP for the rooms ahead, and would be far less so afresh.

    Only Ghosts are healed in town. A party that is short of HP may be wiped out on any attempt,
    so it cannot go back for ever.
    """
    if action.verb != "retreat":
        return 0
    hp, enough = estimates.hp_left(at), estimates.usual_cost(at) / 2
    revived = hp + sum(pc.hp.maximum for pc in at.party.values() if pc.is_ghost)
    now = hp / max(1, estimates.rooms_left(at))
    afresh = revived / at.rules.servers[str(at.adventure.server)].rooms
    return 1 if now < enough and afresh > now * _WORTH_GOING_BACK else -1


SCORES: estimates.Scores = {
    town.TOWN: _town,
    searches.INQUIRY: _inquiry,
    quests.REQUEST: _request,
    searches.ASSIST: _assist,
    town.STRAND: lambda at, asked, action: action.choice == asked.who,
    searches.DARE: _dare,
    dungeon.SERVER: lambda at, asked, action: -at.rules.servers[action.choice].rooms,
    dungeon.ROOM: _room,
}
