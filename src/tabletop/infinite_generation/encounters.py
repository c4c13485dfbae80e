"""From a table's roll to an event's effects, and from an event to a battle and back."""

from collections.abc import Iterable

from tabletop import Bag, FrozenMap, Table, evolve, procedure
from tabletop.infinite_generation import (
    administrator,
    battlefield,
    combat,
    dungeon,
    items,
    one_offs,
    party_dice,
    quests,
    searches,
    settling,
    sheet,
    town,
    wounds,
)
from tabletop.infinite_generation.actions import Action, Choose
from tabletop.infinite_generation.effects import (
    Befriend,
    Effect,
    Feed,
    Fight,
    Gain,
    Hurt,
    Lengthen,
    OneOff,
    Prize,
    Recast,
    RollOn,
    Scene,
    Search,
    Special,
    TakeQuest,
)
from tabletop.infinite_generation.events import Happened
from tabletop.infinite_generation.play import NO_ADVENTURE, NO_BATTLE, NO_DICE, Play, Position, Turn
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import Battle, Names, Task


def table_of(at: Position, roll: Task) -> Table[str]:
    """A roll that names no table is for a Fight's monsters."""
    return at.rules.tables[roll.thing] if roll.thing else at.rules.monster_table


def _rolls(at: Position, roll: Task) -> list[Task]:
    """The roll, after the System Administrator's chance to fix it."""
    seat = at.adventure.administrator
    if seat and roll.thing != at.rules.reward_table:
        return [Task(administrator.ADMINISTER, who=seat), roll]
    return [roll]


@procedure
def table_roll(table: str, roller: str, at: Position, turn: Turn) -> int:
    """The total on one of the rules' `tables`, or on `monster_table`, before Money and depth."""
    if table in at.rules.tables:
        return at.rules.tables[table].total(turn, f"the {table} table", roller)
    return at.rules.monster_table.total(turn, "the monster table", roller)


def _roll(play: Play, roll: Task) -> None:
    table, roller = table_of(play, roll), roll.who or play.adventure.roller or play.asked(roll)
    total = table_roll(roll.thing or "monster_table", roller, play, play.turn)
    play.dice = FrozenMap({roller: total})
    play.next(*party_dice.chances_to_nudge(play, table.dice), evolve(roll, stage=ROW))


def _depth(at: Position, roll: Task) -> int:
    return searches.depth(at) if roll.thing == at.rules.dungeon_table else 0


def row_of(at: Position, roll: Task, total: int) -> str:
    return table_of(at, roll).at(total, _depth(at, roll))


def _read_row(play: Play, roll: Task) -> None:
    [total], play.dice = play.dice.values(), NO_DICE
    if depth := _depth(play, roll):
        play.tell(f"Depth {depth:+} makes it {total + depth}.")
    row = row_of(play, roll, total)
    if roll.thing:
        take_row(play, roll, row)
    else:
        holders = tuple(pc.name for pc in play.active() if pc.has("aromatic_grass"))
        _next_holder(play, Task(GRASS, thing=row, group=holders, effect=roll.effect))


def take_row(play: Play, roll: Task, row: str) -> None:
    if roll.thing:
        play.next(Task(EVENT, who=roll.who, thing=row))
    else:
        _spawn(play, roll, row)


def happen(play: Play, effects: Iterable[Effect], who: str = "") -> None:
    play.next(*[Task(EFFECT, who=who, effect=effect) for effect in effects])


def _event(play: Play, due: Task) -> None:
    event = play.rules.events[due.thing]
    play.emit(Happened(due.thing, event.text))
    happen(play, event.effects, due.who)


def _effect(play: Play, due: Task) -> None:
    """`who` is the PC whose event it is, or nobody if it is the party's."""
    who = due.who
    match due.effect:
        case RollOn(table):
            play.next(*_rolls(play, Task(TABLE, who=who, thing=table)))
        case Search() as search:
            searches.open_search(play, who, search)
        case Fight(fighters="pair"):
            play.next(evolve(due, stage=ALLY))
        case Fight(fighters="volunteers") as fight if play.rules.revision < 2:
            happen(play, [evolve(fight, fighters="everyone")], who)
        case TakeQuest(quest) if play.rules.revision < 2:
            quests.take(play, play.asked(due), quest)
        case Fight(fighters="volunteers") | TakeQuest():
            play.next(evolve(due, stage=quests.REQUEST, who=play.asked(due)))
        case Fight(fighters="party"):
            lost = play.adventure.in_netslum
            begin_battle(play, due, tuple(n for n in play.party if n == who or n not in lost))
        case Fight(fighters="everyone"):
            begin_battle(play, due, tuple(play.party))
        case Fight():
            begin_battle(play, due, searches.searchers(play))
        case Gain() | Prize() if not who:
            play.next(evolve(due, stage=items.RECIPIENT))
        case Gain(item):
            items.gain(play, who, item)
        case Prize():
            play.next(evolve(due, stage=items.PRIZE))
        case Befriend(amount):
            sheet.befriend_all(play, amount)
        case Hurt() as hurt:
            _hurt(play, hurt)
        case Feed(role, hp):
            _feed(play, role, hp)
        case Recast(role):
            play.next(Task(town.RECAST, who=who, thing=role))
        case Lengthen(sides) if play.adventure.server:
            roller = play.adventure.roller
            play.dice = FrozenMap({roller: play.turn.die(sides, "extra rooms", roller)})
            play.next(*party_dice.chances_to_nudge(play, f"d({sides})"), Task(dungeon.LENGTHENED))
        case Scene(name):
            play.next(Task(name, who=play.asked(due)))
        case Special(effect):
            play.run(play.turn.effects[effect])
        case OneOff(name):
            one_offs.run(play, name, one_offs.Use(id=due.thing, who=who, on=due.other))
            settling.conclude(play)


def _feed(play: Play, role: str, hp: int) -> None:
    hungry = [pc.name for pc in play.living() if pc.role == role and pc.hp.missing]
    for name in hungry:
        sheet.heal(play, name, hp)
    if not hungry:
        play.tell(f"It would only help a {play.rules.roles[role].name} who is hurt.")


def _hurt(play: Play, hurt: Hurt) -> None:
    pcs = [play.party[name] for name in searches.searchers(play)]
    if hurt.unless_role and any(pc.role == hurt.unless_role for pc in pcs):
        play.tell(f"A {play.rules.roles[hurt.unless_role].name} sees you through unharmed.")
    elif hurt.unless_item and any(pc.has(hurt.unless_item) for pc in pcs):
        play.tell(f"A {play.rules.rare_items[hurt.unless_item].name} sees you through unharmed.")
    else:
        wounds.inflict(play, {pc.name: hurt.amount for pc in pcs}, "mishap")


def _allies(at: Position, asked: Task) -> list[Action]:
    return [Choose("pick", name) for name in searches.searchers(at) if name != at.asked(asked)]


def _fight_as_a_pair(play: Play, due: Task, ally: Choose | None = None) -> None:
    begin_battle(play, due, (play.asked(due), *([str(ally.choice)] if ally else [])))


def begin_battle(play: Play, due: Task, fighters: Names) -> None:
    fight = due.effect
    assert isinstance(fight, Fight)
    absent = tuple(name for name in play.party if name not in fighters)
    nearby = [pc.name for pc in play.living() if pc.name not in play.adventure.in_netslum]
    play.battle = Battle(
        can_escape=fight.can_escape or fight.data_bug,
        can_avoid=fight.can_escape and fight.can_avoid,
        absent=absent,
        may_join=tuple(n for n in absent if n in nearby and fight.fighters == "searchers_first"),
        dealt=Bag() if fight.prize_for == "most_damage" else None,
    )
    play.next(Task(combat.READY), evolve(due, stage=AFTERMATH))
    if seat := play.adventure.administrator:
        play.next(Task(administrator.ADMINISTER, who=seat))
    for _ in range(fight.rolled):
        play.next(*_rolls(play, Task(TABLE, who=due.who, effect=fight)))
    for id in fight.monsters:
        _spawn(play, due, id, 1)


def _lures(at: Position, asked: Task) -> list[Action]:
    if at.party[asked.who].is_ghost:
        return []
    others = [id for id in dict.fromkeys(at.rules.monster_table.values()) if id != asked.thing]
    return [Choose("lure", id) for id in others]


def _lure(play: Play, asked: Task, action: Choose) -> None:
    play.tell(f"The Aromatic Grass of {asked.who} draws something else.")
    _spawn(play, asked, str(action.choice))


def _next_holder(play: Play, asked: Task) -> None:
    if asked.group:
        play.next(evolve(asked, who=asked.group[0], group=asked.group[1:]))
    else:
        _spawn(play, asked, asked.thing)


def _spawn(play: Play, due: Task, id: str, count: int | None = None) -> None:
    fight = due.effect
    assert isinstance(fight, Fight)
    monster = battlefield.with_specials(play.rules.monsters[id], fight.specials)
    if isinstance(monster.appear, Table) and count is None and not fight.data_bug:
        nudges = party_dice.chances_to_nudge(play, monster.appear.dice)
        if nudges and play.rules.revision >= 2:
            total = monster.appear.total(play.turn, "how many", monster.name)
            play.dice = FrozenMap({play.adventure.roller or play.asked(due): total})
            play.next(*nudges, Task(HOW_MANY, thing=id, effect=fight))
            return
    battlefield.appear(play, id, monster, count, fight.data_bug)


def pack_size(at: Position, roll: Task, total: int) -> int:
    appear = at.rules.monsters[roll.thing].appear
    return appear if isinstance(appear, int) else appear.at(total)


def _how_many(play: Play, roll: Task) -> None:
    """The die has had its chance of Money. A house rule still has its say in the number."""
    [total], play.dice = play.dice.values(), NO_DICE
    counted = evolve(play.rules.monsters[roll.thing], appear=pack_size(play, roll, total))
    _spawn(play, roll, roll.thing, battlefield.number_appearing(counted, play.turn))


def _aftermath(play: Play, due: Task) -> None:
    battle, fight = play.battle, due.effect
    if play.adventure is NO_ADVENTURE or not isinstance(fight, Fight):
        play.finish(battle.result if battle.result in ("win", "loss") else "escaped")
        return
    quests.note_kills(play, battle)
    play.battle = NO_BATTLE
    if battle.result == "win":
        play.adventure = evolve(play.adventure, has_won_a_battle=True)
        happen(play, fight.prize, _most_damage(play, battle.dealt) if battle.dealt else due.who)
    elif battle.result != "avoided" and play.adventure.server:
        play.agenda = (Task(dungeon.ROOM),)
    elif battle.result != "avoided":
        play.adventure = evolve(play.adventure, inquiry=None)
        if battle.result == "escaped" and play.rules.revision >= 2:
            town.roll_again(play, due.who)


def _most_damage(play: Play, dealt: Bag[str]) -> str:
    best = [name for name in play.party if dealt.count(name) == max(dealt.values())]
    return play.turn.one_of(best, "the prize")


TABLE = routine("table", _roll)
ROW = routine("row", _read_row)
EVENT = routine("event", _event)
EFFECT = routine("effect", _effect)
ALLY = question(
    "ally",
    "Who fights beside you?",
    "forced",
    options=_allies,
    answer=_fight_as_a_pair,
    declined=_fight_as_a_pair,
)
GRASS = question(
    "grass",
    "{thing} is coming. Lure another?",
    "optional",
    options=_lures,
    answer=_lure,
    declined=_next_holder,
)
HOW_MANY = routine("how_many", _how_many)
ARRIVING = frozenset({TABLE, ROW, GRASS, HOW_MANY})
"""While one of these is to come in a battle, its monsters are still being rolled for."""
AFTERMATH = routine("aftermath", _aftermath)
