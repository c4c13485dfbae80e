"""Requests that are made in town, and the quests among them that are done in the dungeon."""

from collections.abc import Callable

from tabletop import evolve
from tabletop.infinite_generation import encounters, skills
from tabletop.infinite_generation.actions import Action, Do
from tabletop.infinite_generation.effects import Effect, Fight, TakeQuest
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.rules import Quest
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import Battle, Errand, Task


def _answers(at: Position, request: Task) -> list[Action]:
    return [] if at.party[request.who].is_ghost else [Do("accept"), Do("decline")]


def _answer(play: Play, request: Task, answer: Do) -> None:
    if answer.verb == "decline":
        play.tell(f"{request.who} turns the request down.")
    elif isinstance(request.effect, TakeQuest):
        take(play, request.who, request.effect.quest)
    else:
        _ask_the_next(play, evolve(request, other=request.who, group=(request.who,)))


def _offers_of_help(at: Position, asked: Task) -> list[Action]:
    return [] if at.party[asked.who].is_ghost else [Do("assist")]


def _volunteer(play: Play, asked: Task, action: Do) -> None:
    _ask_the_next(play, evolve(asked, group=(*asked.group, asked.who)))


def _ask_the_next(play: Play, asked: Task) -> None:
    """`other` has taken on a fight, and `group` are going so far."""
    order = [asked.other, *play.others(asked.other)]
    if waiting := order[order.index(asked.who) + 1 :]:
        play.next(evolve(asked, stage=VOLUNTEER, who=waiting[0]))
    elif going := tuple(name for name in asked.group if not play.party[name].is_ghost):
        encounters.begin_battle(play, Task(REQUEST, who=asked.other, effect=asked.effect), going)


def take(play: Play, who: str, quest: str, extra: tuple[Effect, ...] = ()) -> None:
    quests = (*play.adventure.quests, Errand(quest, who, extra))
    play.adventure = evolve(play.adventure, quests=quests)
    play.tell(f"{who} has a quest: {play.rules.quests[quest].name}.")


def abandon(play: Play, name: str, quest: str) -> None:
    """A PC gives up their own quest of that kind, or else the first other PC's."""
    errands = play.adventure.quests
    holders = [each.who for each in errands if each.quest == quest and not each.done]
    holder = name if name in holders else holders[0]
    kept = tuple(each for each in errands if each.done or (each.quest, each.who) != (quest, holder))
    play.adventure = evolve(play.adventure, quests=kept)
    play.tell(f"{holder} gives up a quest: {play.rules.quests[quest].name}.")


def _applies(at: Position, errand: Errand) -> bool:
    server = at.adventure.server
    return (
        bool(server) and not errand.done and at.rules.quests[errand.quest].server in (None, server)
    )


def _open(at: Position) -> list[Quest]:
    return [at.rules.quests[each.quest] for each in at.adventure.quests if _applies(at, each)]


def seeks_data_bug(at: Position) -> bool:
    return at.rules.options.data_bug_in_last_room and any(quest.data_bug for quest in _open(at))


def finds_data_bug(at: Position) -> bool:
    """One that nobody could destroy would bar the dungeon's end."""
    return seeks_data_bug(at) and (at.rules.revision < 2 or skills.can_drain(at))


def last_room(at: Position) -> Fight | None:
    """The boss or Data Bug that open quests put in the dungeon's last room."""
    bosses = [quest.boss for quest in _open(at) if quest.boss is not None]
    data_bug = finds_data_bug(at)
    if not bosses and not data_bug:
        return None
    specials = tuple(special for boss in bosses for special in boss)
    return Fight(rolled=1, can_avoid=False, data_bug=data_bug, specials=specials)


def _complete(play: Play, is_met: Callable[[Quest], bool]) -> None:
    errands = list(play.adventure.quests)
    for place, errand in enumerate(errands):
        if _applies(play, errand) and is_met(quest := play.rules.quests[errand.quest]):
            errands[place] = evolve(errand, done=True)
            play.tell(f"{errand.who} has done a quest: {quest.name}.")
    play.adventure = evolve(play.adventure, quests=tuple(errands))


def note_kills(play: Play, battle: Battle) -> None:
    slain = [pack for pack in battle.packs if 0 in pack.hp]
    _complete(play, lambda q: any(p.id == q.monster or (q.data_bug and p.data_bug) for p in slain))


def note_clearing(play: Play) -> None:
    _complete(play, lambda quest: not quest.monster and not quest.data_bug)


def pay(play: Play) -> None:
    errands = play.adventure.quests
    play.adventure = evolve(play.adventure, quests=tuple(e for e in errands if not e.done))
    for errand in reversed(errands):
        if errand.done:
            encounters.happen(
                play, play.rules.quests[errand.quest].prize + errand.extra, errand.who
            )


REQUEST = question("request", "Take on the request?", "forced", options=_answers, answer=_answer)
VOLUNTEER = question(
    "volunteer",
    "Fight beside {other}?",
    "optional",
    options=_offers_of_help,
    answer=_volunteer,
    declined=_ask_the_next,
)
