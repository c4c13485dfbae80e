"""What a player is asked, what Enter does, and the topic for a standing answer."""

from collections.abc import Sequence

from tabletop import Prompt
from tabletop._internal.text import words
from tabletop.infinite_generation import (
    administrator,
    agenda,
    combat,
    dungeon,
    encounters,
    felling,
    free_actions,
    items,
    quests,
    relationships,
    town,
)
from tabletop.infinite_generation.actions import PASS, Action, Choose, Do, Hit
from tabletop.infinite_generation.effects import Fight
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import DECISIONS
from tabletop.infinite_generation.state import State, Task

_TOPICS = {administrator.ADMINISTER: "administrator", combat.READY: "battle", town.TOWN: "event"}
_ON_BY_DEFAULT = (combat.READY, dungeon.ROOM, town.TOWN, dungeon.FAREWELL)


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if not state.agenda:
        return Prompt("The game is over.")
    at, asked = Position(state, rules), state.agenda[0]
    default = _default(at, asked, agenda.legal_actions(state, rules))
    return Prompt(question(at, asked), default, topic=_topic(asked))


def question(at: Position, asked: Task) -> str:
    other, thing, rules = asked.other, words(asked.thing), at.rules
    if asked.stage == felling.BRUNT:
        other = " and ".join(felling.doomed(at)) or "nobody"
    elif asked.stage == encounters.GRASS:
        thing = rules.monsters[asked.thing].name
    elif asked.stage in (items.DECLARE, administrator.GRANT):
        thing = items.name_of(asked.thing, rules)
    text = DECISIONS[asked.stage].text.format(other=other, thing=thing, amount=asked.amount)
    if asked.stage == town.CARD and all(card.stand_in for card in rules.cards.values()):
        return f"{text} Each is our stand-in."
    return text


def _default(at: Position, asked: Task, actions: Sequence[Action]) -> Action | None:
    """It spends nothing, and never walks into a fight that could be declined."""
    if PASS in actions:
        return PASS
    if asked.stage in _ON_BY_DEFAULT:
        return actions[0]
    if asked.stage == quests.REQUEST:
        return Do("decline" if isinstance(asked.effect, Fight) else "accept")
    if asked.stage == items.RECIPIENT:
        return Choose("pick", min(at.living(), key=lambda pc: sum(pc.items.values())).name)
    hits = [action for action in actions if isinstance(action, Hit)]
    return min(hits, key=lambda hit: _last_to_hit(at, hit.body), default=None)


def _last_to_hit(at: Position, body: int) -> tuple[bool, int]:
    """The weakest monster comes first, unless it is a Data Bug that blows no longer hurt."""
    pack, hp = at.battle.find(body)[1], at.battle.hp_of(body)
    return pack.data_bug and hp <= at.rules.data_bug_floor, hp


def _topic(asked: Task) -> str:
    """An answer must not stand for a question with more at stake, or for one that was asked for."""
    if asked.stage == administrator.ADMINISTER and asked.other:
        return free_actions.CALLED
    if asked.stage == quests.REQUEST and not isinstance(asked.effect, Fight):
        return "quest"
    if asked.stage == relationships.CONSENT:
        return asked.thing
    return _TOPICS.get(asked.stage, asked.stage)
