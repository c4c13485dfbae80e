"""The Root Town: making a PC, each PC's event, and the towns' own scenes."""

from tabletop import Gauge, evolve
from tabletop.infinite_generation import dungeon, encounters, items, relationships, searches, sheet
from tabletop.infinite_generation.actions import Action, Choose, Do
from tabletop.infinite_generation.effects import Prize, RollOn
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import Task


def _cards(at: Position, asked: Task) -> list[Action]:
    return [Choose("card", id) for id in at.rules.cards]


def _take_card(play: Play, asked: Task, action: Choose) -> None:
    id = str(action.choice)
    card, pc = play.rules.cards[id], play.party[asked.who]
    play.put(evolve(pc, card=id, hp=Gauge(card.hp, card.hp), sp=Gauge(card.sp, card.sp)))
    play.tell(f"{pc.name} logs in as a {play.rules.classes[card.of_class]}.")


def _roles(at: Position, asked: Task) -> list[Action]:
    return [Choose("become", id) for id in at.rules.roles]


def _take_role(play: Play, asked: Task, action: Choose) -> None:
    sheet.change_role(play, asked.who, str(action.choice))


def _plans(at: Position, asked: Task) -> list[Action]:
    is_away = at.party[asked.who].is_ghost or asked.who in at.adventure.lost
    return [] if is_away else [Do("event"), Do("skip")]


def _go_about(play: Play, asked: Task, action: Do) -> None:
    if action.verb == "event":
        encounters.happen(play, [RollOn(play.rules.town_table)], asked.who)


def roll_again(play: Play, name: str) -> None:
    """A PC who has run from their event has another, once what is left of it is over."""
    for place, due in enumerate(play.agenda):
        if name and due.stage in (TOWN, dungeon.GATE):
            play.tell(f"The event of {name} can be rolled again.")
            play.agenda = (*play.agenda[:place], Task(TOWN, who=name), *play.agenda[place:])
            return


def _searchers(at: Position, asked: Task) -> list[Action]:
    return [Choose("pick", name) for name in searches.searchers(at)]


def _strand(play: Play, asked: Task, action: Choose) -> None:
    name, adventure = str(action.choice), play.adventure
    if inquiry := adventure.inquiry:
        town = play.rules.netslum if name == asked.who else adventure.town
        inquiry = evolve(inquiry, stranded=(*inquiry.stranded, name))
        play.adventure = evolve(adventure, inquiry=inquiry, town=town)
        play.tell(f"{name} is stuck in Netslum until the search is over.")


def _recast(play: Play, asked: Task, action: Choose) -> None:
    sheet.change_role(play, str(action.choice), asked.thing)


def _quarrel(play: Play, due: Task) -> None:
    pc, loves = play.party[due.who], {"lover", "unrequited_love"}
    loved = [name for name in searches.searchers(play) if loves & {*pc.bonds_with(name)}]
    for other in loved:
        relationships.dissolve(play, due.who, "unrequited_love", other)
        relationships.dissolve(play, due.who, "lover", other)
        relationships.dissolve(play, other, "lover", due.who)
        play.tell(f"{due.who} and {other} quarrel, and love cools.")
    if not loved:
        play.tell(f"{due.who} loves none of the searchers, so nobody minds.")


def _sweethearts(at: Position, asked: Task) -> list[Action]:
    pc = at.party[asked.who]
    names = [n for n in at.others(pc.name) if relationships.is_new(pc, "unrequited_love", n)]
    return [Choose("pick", name) for name in names]


def _fall_in_love(play: Play, asked: Task, action: Choose) -> None:
    relationships.form(play, "unrequited_love", asked.who, (str(action.choice),))


def _things_to_trade(at: Position, asked: Task) -> list[Action]:
    return items.rare_offers(at.party[asked.who])


def _trade(play: Play, asked: Task, action: Choose) -> None:
    items.lose(play, asked.who, str(action.choice))
    encounters.happen(play, [Prize()], asked.who)


def _get_lost(play: Play, due: Task) -> None:
    play.adventure = evolve(play.adventure, lost=(*play.adventure.lost, due.who))


CARD = question(
    "card",
    "Choose a card: HP/SP, then skills on 3 to 6.",
    "forced",
    options=_cards,
    answer=_take_card,
)
ROLE = question(
    "role",
    "Choose your role, for its skill on a roll of 2.",
    "forced",
    options=_roles,
    answer=_take_role,
)
TOWN = question(
    "town",
    "See what the town has for you?",
    "pause",
    options=_plans,
    answer=_go_about,
    unasked="{who} is a Ghost or lost, and has no event.",
)
STRAND = question(
    "strand", "Who falls through to Netslum?", "forced", options=_searchers, answer=_strand
)
RECAST = question(
    "recast", "Who is swallowed, and changed?", "forced", options=_searchers, answer=_recast
)
HINT_OF_LOVE = question(
    "hint_of_love",
    "Who is it for?",
    "forced",
    options=_sweethearts,
    answer=_fall_in_love,
    unasked="{who} has nobody new to fall for.",
)
TRADE = question(
    "trade",
    "Trade a rare item for another?",
    "optional",
    options=_things_to_trade,
    answer=_trade,
    unasked="{who} has no rare item to trade.",
)
# Only an event's `Scene` names these.
routine("thief", lambda play, _: items.steal_from(play, searches.searchers(play)))
routine("quarrel", _quarrel)
routine("lost_in_netslum", _get_lost)
