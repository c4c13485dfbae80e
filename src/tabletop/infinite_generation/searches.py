"""Searching, in town and in the dungeon, and the mysteries that it leads to."""

from collections.abc import Iterable, Mapping

from tabletop import evolve, procedure
from tabletop.infinite_generation import encounters, items, party_dice, quests, relationships
from tabletop.infinite_generation.actions import Action, Choose, Do
from tabletop.infinite_generation.effects import Prize, RollOn, Search
from tabletop.infinite_generation.events import Searched
from tabletop.infinite_generation.play import NO_DICE, Play, Position, Turn
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import Inquiry, Names, Task

_TRY, _SKIP = Do("search"), Do("skip")


def depth(at: Position) -> int:
    """What the rooms passed add to the dungeon's rolls and difficulties."""
    return at.adventure.cleared // at.rules.rooms_per_depth


def searchers(at: Position) -> Names:
    """Those of the last search in town who are still standing, or else all the living."""
    living = tuple(pc.name for pc in at.living())
    return tuple(name for name in living if name in at.adventure.searchers) or living


def helpers(at: Position, owner: str) -> list[str]:
    """Those who could help a search in this town."""
    away = () if at.adventure.town == at.rules.netslum else at.adventure.in_netslum
    return [pc.name for pc in at.living() if pc.name not in (owner, *away)]


def open_search(play: Play, who: str, search: Search) -> None:
    if play.adventure.server or not who:
        amount = search.difficulty + depth(play)
        play.next(Task(SEARCH if search.compulsory else DARE, amount=amount, effect=search))
        return
    towns = [id for id, town in play.rules.towns.items() if town.keyword == search.keyword]
    inquiry = Inquiry(search.difficulty, towns[0] if search.keyword else None, search.success)
    play.adventure = evolve(play.adventure, inquiry=inquiry)
    if inquiry.town:
        play.tell(
            f"The keyword, {search.keyword}, points to {play.rules.towns[inquiry.town].name}."
        )
    play.next(Task(INQUIRY, who=who))


def _leads(at: Position, asked: Task) -> list[Action]:
    adventure, netslum = at.adventure, at.rules.netslum
    if adventure.inquiry is None or at.party[asked.who].is_ghost:
        return []
    if asked.who in adventure.in_netslum:
        return [_TRY, _SKIP]
    open_towns = [id for id in at.rules.towns if id != netslum or adventure.in_netslum]
    moves = [Choose("go", id) for id in open_towns if id != adventure.town]
    is_exhausted = adventure.town in adventure.inquiry.exhausted
    return [*moves, _SKIP] if is_exhausted else [_TRY, *moves, _SKIP]


def _follow(play: Play, asked: Task, action: Do | Choose) -> None:
    adventure, owner = play.adventure, asked.who
    play.next(asked)
    if isinstance(action, Choose):
        play.adventure = evolve(adventure, town=str(action.choice))
        play.tell(f"{owner} goes to {play.rules.towns[play.adventure.town].name}.")
    elif action.verb == "search" and adventure.inquiry:
        play.adventure = evolve(adventure, searchers=(owner,))
        play.next(
            *[Task(ASSIST, who=name, other=owner) for name in helpers(play, owner)],
            Task(SEARCH, who=owner, amount=adventure.inquiry.difficulty),
        )
    else:
        play.tell(f"{owner} lets the matter rest.")
        _close(play, asked)


def _close(play: Play, _: Task) -> None:
    town = play.adventure.town
    town = play.rules.first_town if town == play.rules.netslum else town
    play.adventure = evolve(play.adventure, inquiry=None, searchers=(), town=town)


def _assist(play: Play, asked: Task, action: Do) -> None:
    play.adventure = evolve(play.adventure, searchers=(*play.adventure.searchers, asked.who))


def _search(play: Play, due: Task, action: Do | None = None) -> None:
    party_dice.throw(play, searchers(play), "search")
    play.next(*party_dice.chances_to_nudge(play), evolve(due, stage=SEARCHED))


def bonus(at: Position, names: Iterable[str]) -> int:
    fragments = sum(at.party[name].has("epitaph_fragment") for name in names)
    return fragments * at.rules.rare_items["epitaph_fragment"].amount


@procedure
def search_total(dice: Mapping[str, int], at: Position, turn: Turn) -> int:
    """What is set against a search's difficulty."""
    return sum(dice.values()) + bonus(at, dice)


def _searched(play: Play, due: Task) -> None:
    party_dice.compare_dice(play)
    total = search_total(play.dice, play, play.turn)
    deeper = depth(play) if isinstance(due.effect, Search) else 0
    play.emit(Searched(total, due.amount, bonus=bonus(play, play.dice), depth=deeper))
    play.dice = NO_DICE
    inquiry, rules = play.adventure.inquiry, play.rules
    if isinstance(due.effect, Search):
        encounters.happen(play, due.effect.success if total >= due.amount else due.effect.failure)
    elif total < due.amount:
        play.next(
            Task(encounters.EVENT, who=due.who, thing=rules.towns[play.adventure.town].failure)
        )
    elif inquiry:
        _succeed(play, due.who, inquiry)
        if due.amount >= rules.rare_items["laboratory"].amount:
            chemists = [name for name in searchers(play) if play.party[name].has("laboratory")]
            play.next(
                *[Task(items.GAIN, who=name, thing=rules.laboratory_makes) for name in chemists]
            )


def _succeed(play: Play, owner: str, inquiry: Inquiry) -> None:
    adventure, rules = play.adventure, play.rules
    if inquiry.town is None:
        play.adventure = evolve(adventure, inquiry=None)
        encounters.happen(play, inquiry.reward, owner)
    elif inquiry.town == adventure.town:
        play.adventure = evolve(adventure, inquiry=evolve(inquiry, stranded=()))
        encounters.happen(play, [RollOn(rules.truth_table)], owner)
    else:
        play.adventure = evolve(adventure, inquiry=evolve(_sent_on(play, inquiry), stranded=()))
        play.next(Task(encounters.EVENT, who=owner, thing=rules.wrong_town))


def _sent_on(at: Position, inquiry: Inquiry) -> Inquiry:
    """A mystery that has pointed elsewhere is not searched again in this town."""
    here = () if at.rules.revision < 2 else (at.adventure.town,)
    exhausted = tuple(sorted({*inquiry.exhausted, *here}))
    return evolve(inquiry, difficulty=at.rules.another_town_difficulty, exhausted=exhausted)


def _solve(play: Play, due: Task) -> None:
    inquiry = play.adventure.inquiry
    play.adventure = evolve(play.adventure, inquiry=None)
    encounters.happen(play, (Prize(), *(inquiry.reward if inquiry else ())), due.who)


def _shared_secret(play: Play, due: Task) -> None:
    if others := play.others(due.who):
        play.next(Task(SECRET_BOND, who=due.who, other=play.turn.one_of(others, "who knew")))
    else:
        play.tell(f"{due.who} is alone, so no bond comes of it.")


def _free_bonds(at: Position, asked: Task) -> list[Action]:
    pc, bonds = at.party[asked.who], [id for id in at.rules.relationships if id != "guild"]
    return [Choose("take", id) for id in bonds if relationships.is_new(pc, id, asked.other)]


def _bond_for_free(play: Play, asked: Task, action: Choose) -> None:
    relationships.form(play, str(action.choice), asked.who, (asked.other,))


def _answer_below(play: Play, due: Task) -> None:
    inquiry = play.adventure.inquiry
    play.adventure = evolve(play.adventure, inquiry=None)
    quests.take(play, due.who, play.rules.mystery_quest, inquiry.reward if inquiry else ())


def _another_town(play: Play, due: Task) -> None:
    adventure, rules = play.adventure, play.rules
    if adventure.inquiry is None:
        return
    onward = _sent_on(play, adventure.inquiry)
    closed = (adventure.town, rules.netslum, *onward.exhausted)
    if towns := [id for id in rules.towns if id not in closed]:
        town = play.turn.one_of(towns, "the next town")
        play.adventure = evolve(adventure, inquiry=evolve(onward, town=town))
        play.tell(f"The answer is now to be sought in {rules.towns[town].name}.")
    elif onward.exhausted:
        play.adventure = evolve(adventure, inquiry=None)
        play.tell("No town is left to ask in, so the trail goes cold.")


def _payments(at: Position, asked: Task) -> list[Action]:
    return items.rare_offers(at.party[asked.who])


def _exchange(play: Play, asked: Task, action: Choose) -> None:
    items.lose(play, asked.who, str(action.choice))
    encounters.happen(play, [RollOn(play.rules.truth_table)], asked.who)


INQUIRY = question(
    "inquiry",
    "Search here, go elsewhere, or skip it?",
    "pause",
    options=_leads,
    answer=_follow,
    declined=_close,
)
ASSIST = question(
    "assist", "Help {other} search?", "optional", options=lambda *_: [Do("assist")], answer=_assist
)
DARE = question(
    "dare", "Search, at difficulty {amount}?", "optional", options=lambda *_: [_TRY], answer=_search
)
SEARCH = routine("search", _search)
SEARCHED = routine("searched", _searched)
SECRET_BOND = question(
    "secret_bond",
    "What is {other} to you now?",
    "forced",
    options=_free_bonds,
    answer=_bond_for_free,
)
question(
    "exchange",
    "Pay with a rare item, to roll for the truth again?",
    "optional",
    options=_payments,
    answer=_exchange,
    unasked="{who} has no rare item to pay with.",
)
# Only an event's `Scene` names these.
routine("solve", _solve)
routine("shared_secret", _shared_secret)
routine("answer_below", _answer_below)
routine("another_town", _another_town)
