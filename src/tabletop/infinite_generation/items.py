"""Items and rare items: getting, using, giving and losing them."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop import Modifier, evolve
from tabletop.infinite_generation import battlefield, encounters, one_offs, settling, sheet
from tabletop.infinite_generation.actions import Action, Choose, Give, UseItem
from tabletop.infinite_generation.effects import Aid, Damage, OneOff, Prize, Revive
from tabletop.infinite_generation.events import Gained, Lost, Used
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.rules import Item, Rules
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import PC, Rare, Task


def name_of(item: str, rules: Rules) -> str:
    return rules.items[item].name if item in rules.items else rules.rare_items[item].name


def has_room(pc: PC, rules: Rules) -> bool:
    return sum(pc.items.values()) < rules.item_limit


def room_at_home(pc: PC, rules: Rules) -> int:
    """It is negative if more is stored than the PC has a Home for."""
    room = rules.rare_items["home"].amount if pc.has("home") else 0
    return room - sum(pc.stored.values())


def gain(play: Play, name: str, item: str) -> None:
    """A regular item may be one too many, and a rare one may need a declaration."""
    pc = play.party[name]
    play.emit(Gained(name, name_of(item, play.rules)))
    if item not in play.rules.items:
        play.next(Task(DECLARE, who=name, thing=item))
    elif has_room(pc, play.rules):
        play.put(evolve(pc, items=pc.items.add(item)))
    else:
        play.next(Task(OVERFLOW, who=name, thing=item))


def _take_from(play: Play, name: str, item: str) -> Rare | None:
    pc = play.party[name]
    if item in play.rules.items:
        play.put(evolve(pc, items=pc.items.remove(item)))
        return None
    rares = list(pc.rare_items)
    rare = rares.pop([rare.id for rare in rares].index(item))
    play.put(evolve(pc, rare_items=tuple(rares)))
    return rare


def lose(play: Play, name: str, item: str) -> None:
    _take_from(play, name, item)
    play.emit(Lost(name, name_of(item, play.rules)))


def steal_from(play: Play, names: Sequence[str]) -> None:
    """One regular item, each as likely as the next."""
    held = [
        (n, item)
        for n in names
        for item, count in play.party[n].items.items()
        for _ in range(count)
    ]
    if held:
        lose(play, *play.turn.one_of(held, "the stolen item"))
    else:
        play.tell("There is nothing to steal.")


def spare_rare_items(pc: PC) -> list[str]:
    """Those that the PC can part with. A Home that is in use stays."""
    if not (ids := [rare.id for rare in pc.rare_items]):
        return ids
    needed = (pc.stored or "laboratory" in ids) and ids.count("home") == 1
    return [id for id in dict.fromkeys(ids) if not (needed and id == "home")]


def rare_offers(pc: PC) -> list[Action]:
    return [Choose("offer", id) for id in spare_rare_items(pc)]


def can_own(pc: PC, item: str) -> bool:
    return item != "laboratory" or pc.has("home")


def revives(item: Item) -> bool:
    return Revive() in item.effects


def uses(at: Position, name: str, items: Iterable[str]) -> Iterator[UseItem]:
    """The uses that would do something. All that a Ghost can do with an item is to rise by it."""
    is_ghost = at.party[name].is_ghost
    for id in items:
        item = at.rules.items[id]
        if not item.effects or (is_ghost and not (revives(item) and at.rules.revision >= 2)):
            continue
        for on in [name] if is_ghost else _worth_using_on(at, name, item):
            if item.target not in ("pc", "monster"):
                yield UseItem(id)
                break
            yield UseItem(id, on)


def _worth_using_on(at: Position, name: str, item: Item) -> Iterator[str | int]:
    if item.target in ("monster", "monsters"):
        yield from () if at.battle.result else battlefield.targets(at.battle)
        return
    for pc in sheet.in_reach(at, name, item.target):
        for effect in item.effects:
            if not isinstance(effect, Damage) and sheet.would_help(at, effect, pc):
                yield pc.name
                break


def gifts(at: Position, name: str, items: Sequence[str]) -> Iterator[Give]:
    for other in at.party.values():
        if other.name != name and not other.is_ghost:
            full = not has_room(other, at.rules)
            for item in items:
                if item != "laboratory" and not (full and item in at.rules.items):
                    yield Give(item, other.name)


def use(play: Play, name: str, action: UseItem) -> None:
    id, item, before = action.item, play.rules.items[action.item], play.battle
    _take_from(play, name, id)
    play.emit(Used(name, item.name, id=id))
    names, bodies = one_offs.aimed_at(play, name, item.target, action.on, before)
    for effect in item.effects:
        if isinstance(effect, OneOff):
            use = one_offs.Use(id=id, who=name)
            one_offs.on_each(play, effect, use, item.target, action.on, before)
            if one_offs.is_cut_short(play, name, before):
                break
        elif isinstance(effect, Damage):
            base = Modifier(item.name, effect.amount)
            for body in filter(play.battle.hp_of, bodies):
                battlefield.strike(play, name, body, base, effect.against, item=id)
        else:
            for other in names:
                sheet.give_aid(play, effect, other, name)
    for other in names:
        _owe(play, other, name)
    if not all(isinstance(effect, Aid) for effect in item.effects):
        settling.conclude(play)


def give(play: Play, name: str, action: Give) -> None:
    if rare := _take_from(play, name, action.item):
        _add_rare(play, action.to, rare)
        play.emit(Gained(action.to, name_of(rare.id, play.rules)))
    else:
        gain(play, action.to, action.item)
    _owe(play, action.to, name)


def _owe(play: Play, name: str, giver: str) -> None:
    pc = play.party[name]
    if giver not in (name, *pc.indebted_to):
        play.put(evolve(pc, indebted_to=tuple(sorted((*pc.indebted_to, giver)))))


def _add_rare(play: Play, name: str, rare: Rare) -> None:
    pc = play.party[name]
    play.put(evolve(pc, rare_items=(*pc.rare_items, rare)))


def _ways_to_make_room(at: Position, asked: Task) -> list[Action]:
    pc = at.party[asked.who]
    if has_room(pc, at.rules):
        return []
    held = list(pc.items.add(asked.thing))
    usable = uses(at, pc.name, held)
    return [*usable, *gifts(at, pc.name, held), *[Choose("drop", item) for item in held]]


def _pocket(play: Play, asked: Task) -> None:
    pc = play.party[asked.who]
    play.put(evolve(pc, items=pc.items.add(asked.thing)))


def _make_room(play: Play, asked: Task, action: UseItem | Give | Choose) -> None:
    _pocket(play, asked)
    if isinstance(action, UseItem):
        use(play, asked.who, action)
    elif isinstance(action, Give):
        give(play, asked.who, action)
    else:
        lose(play, asked.who, str(action.choice))


def declarations(item: str, card: str | None, rules: Rules) -> list[str]:
    """The classes that Famous Weapons can be for, or the skills that a Cheat Item can hold."""
    if item != "cheat_item":
        return list(rules.classes) if item == "famous_weapons" else []
    own = card and rules.cards[card].of_class
    others = [other for other in rules.cards.values() if other.of_class != own]
    return list(dict.fromkeys(id for other in others for id in other.skills.values()))


def _declarations(at: Position, asked: Task) -> list[Action]:
    choices = declarations(asked.thing, at.party[asked.who].card, at.rules)
    return [Choose("declare", choice) for choice in choices]


def _declare(play: Play, asked: Task, action: Choose | None = None) -> None:
    _add_rare(play, asked.who, Rare(asked.thing, str(action.choice) if action else None))


def _recipients(at: Position, asked: Task) -> list[Action]:
    return [Choose("pick", pc.name) for pc in at.living()]


def _hand_over(play: Play, asked: Task, action: Choose) -> None:
    play.next(Task(encounters.EFFECT, who=str(action.choice), effect=asked.effect))


def on_offer(at: Position, asked: Task) -> Iterable[str]:
    """The rare items of a prize, whether or not its winner can own them."""
    assert isinstance(asked.effect, Prize)
    return asked.effect.rare_items or at.rules.rare_items


def _prizes(at: Position, asked: Task) -> list[Action]:
    pc, prize = at.party[asked.who], asked.effect
    assert isinstance(prize, Prize)
    offered = [item for item in on_offer(at, asked) if can_own(pc, item)]
    roles = [prize.role] if prize.role and prize.role != pc.role else []
    return [*[Choose("take", item) for item in offered], *[Choose("become", id) for id in roles]]


def _take_prize(play: Play, asked: Task, action: Choose) -> None:
    (gain if action.verb == "take" else sheet.change_role)(play, asked.who, str(action.choice))


GAIN = routine("gain", lambda play, gift: gain(play, gift.who, gift.thing))
OVERFLOW = question(
    "overflow",
    "That is one item too many.",
    "forced",
    options=_ways_to_make_room,
    answer=_make_room,
    declined=_pocket,
)
DECLARE = question(
    "declare",
    "Declare what {thing} is for.",
    "forced",
    options=_declarations,
    answer=_declare,
    declined=_declare,
)
RECIPIENT = question("recipient", "Who gets it?", "forced", options=_recipients, answer=_hand_over)
PRIZE = question("prize", "Choose your prize.", "forced", options=_prizes, answer=_take_prize)
