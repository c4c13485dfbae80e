"""The boxes below the map, and the abilities that Bitliths earn."""

from collections.abc import Callable

from tabletop import cached, evolve, procedure
from tabletop.bitparty import sheet
from tabletop.bitparty.actions import Action, Pick, Shed
from tabletop.bitparty.events import Told
from tabletop.bitparty.rules import Rules, Tracker
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Gift, Hero, State


def has_room(state: State, tracker: Tracker, rules: Rules) -> bool:
    rows = rules.trackers.get(tracker)
    return rows is not None and state.ticked.count(tracker) < rows.length * rows.rows


def tick(state: State, tracker: Tracker, by: str | None, turn: Turn) -> State:
    """Tick a box, if one is left. A full row pays everyone a Bitlith."""
    if not has_room(state, tracker, turn.rules):
        if by and tracker in turn.rules.trackers:
            turn.emit(Told(f"The {tracker} tracker is full, so {by} ticks no box."))
        return state
    rows, ticked = turn.rules.trackers[tracker], state.ticked.count(tracker) + 1
    state = evolve(state, ticked=state.ticked.add(tracker))
    if by:
        state = state.with_hero(evolve(state.named(by), boxes=state.named(by).boxes + 1))
    if ticked % rows.length:
        return state
    turn.emit(Told(f"A row of the {tracker} tracker is full."))
    if not rows.bitliths:
        return state
    paid = (sheet.gain_bitliths(hero, rows.bitliths, turn) for hero in state.heroes)
    return evolve(state, heroes=tuple(paid))


def winners(state: State) -> tuple[str, ...]:
    """Once the bear is dead, those who ticked the most boxes."""
    most = max(hero.boxes for hero in state.heroes)
    return tuple(h.name for h in state.heroes if h.boxes == most and state.ending == "bear")


@procedure
def ability_roll(hero: Hero, free: tuple[str, ...], turn: Turn) -> tuple[str, ...]:
    """The free abilities that show on a die for each level, rolled again until one does."""
    abilities = turn.rules.abilities
    sides = max(6, *(ability.face for ability in abilities.values()))
    wanted = _showing(frozenset(abilities[id].face for id in free))
    roll = turn.read_pool if turn.rules.options.ability_roll_can_miss else turn.pool_until
    faces = roll(hero.level, sides, wanted, "an ability", hero.name)
    return tuple(id for id in free if abilities[id].face in faces)


@cached
def _showing(faces: frozenset[int]) -> Callable[[tuple[int, ...]], frozenset[int]]:
    return faces.intersection


def offer_gifts(state: State, turn: Turn) -> State:
    """Roll for the first living player who has earned an ability. The dead wait for theirs."""
    price = turn.rules.bitliths_an_ability
    for hero in state.heroes:
        if hero.unspent < price or not (hero.alive and hero.role):
            continue
        held = {id for each in state.heroes for id in each.abilities}
        if not (free := tuple(id for id in turn.rules.abilities if id not in held)):
            turn.emit(Told(f"No ability is left for {hero.name}: all are held."))
            hero = evolve(hero, unspent=hero.unspent % price)
        while hero.unspent >= price:
            hero = evolve(hero, unspent=hero.unspent - price)
            if offered := ability_roll(hero, free, turn):
                return evolve(state.with_hero(hero), gift=Gift(hero.name, "pick", offered))
            turn.emit(Told(f"No die shows a free ability, so {hero.name}'s roll is wasted."))
        state = state.with_hero(hero)
    return state


def review_gift(state: State, rules: Rules) -> State:
    """Keep the question about abilities true to the sheets. An unpicked ability is owed again."""
    gift = state.gift
    if gift and gift.stage == "pick":
        hero, held = state.named(gift.seat), {id for h in state.heroes for id in h.abilities}
        offered = tuple(id for id in gift.offered if id not in held)
        if hero.alive and offered:
            return evolve(state, gift=evolve(gift, offered=offered))
        state = state.with_hero(evolve(hero, unspent=hero.unspent + rules.bitliths_an_ability))
    laden = [h.name for h in state.heroes if h.alive and len(h.abilities) > rules.ability_limit]
    return evolve(state, gift=Gift(laden[0], "shed") if laden else None)


def gift_options(state: State, gift: Gift, rules: Rules) -> list[Action]:
    if gift.stage == "pick":
        return [*map(Pick, gift.offered)]
    takers = [h.name for h in state.heroes if h.alive and len(h.abilities) < rules.ability_limit]
    return [Shed(id, to) for id in state.named(gift.seat).abilities for to in (*takers, None)]


def pick(state: State, seat: str, id: str, turn: Turn) -> State:
    hero, rules = state.named(seat), turn.rules
    turn.emit(Told(f"{seat} earns the {rules.abilities[id].name}."))
    hero = sheet.with_abilities(hero, (*hero.abilities, id), rules)
    gift = Gift(seat, "shed") if len(hero.abilities) > rules.ability_limit else None
    return tick(evolve(state.with_hero(hero), gift=gift), "abilities", seat, turn)


def shed(state: State, seat: str, action: Shed, turn: Turn) -> State:
    hero, rules = state.named(seat), turn.rules
    name = rules.abilities[action.ability].name
    turn.emit(
        Told(
            f"{seat} gives the {name} to {action.to}."
            if action.to
            else f"{seat} lets the {name} go."
        )
    )
    state = state.with_hero(
        sheet.with_abilities(hero, set(hero.abilities) - {action.ability}, rules)
    )
    if action.to:
        taker = state.named(action.to)
        state = state.with_hero(
            sheet.with_abilities(taker, (*taker.abilities, action.ability), rules)
        )
    return evolve(state, gift=None)
