"""The A button: trees, chests, townsfolk, signs, water, houses and campfires."""

from tabletop import cached, evolve, procedure
from tabletop.bitparty import bridge, death, maps, sheet, trackers
from tabletop.bitparty.actions import Action, Interact, Verb
from tabletop.bitparty.events import Opened, Told
from tabletop.bitparty.rules import Find, Rules
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Board, Hero, State, Trigger
from tabletop.grids import Square

NO_USE = {
    maps.WATER: "Nobody here can swim.",
    maps.HOUSE: "The door stays shut.",
    maps.BRIDGE: "The bridge is in pieces.",
    maps.KNOWLEDGE: "The Tree of Knowledge has nothing more to teach.",
    maps.LIFE: "The Tree of Life is dead.",
}


@cached
def speaker_ids(rules: Rules) -> dict[str, str]:
    """By sign."""
    return {speaker.sign: id for id, speaker in rules.speakers.items()}


def options(state: State, rules: Rules) -> list[Action]:
    """What can be done on the hero's tile and the four beside it."""
    hero, board = state.hero, state.board
    signs = maps.terrain(board, rules).signs
    fires = () if state.progress.warmed else board.campfires
    ways_to_clear = _ways_to_clear_a_tree(hero, board, rules)
    actions: list[Action] = []
    for place in (hero.place, *hero.place.neighbours()):
        sign = signs.get(place, maps.GROUND)
        if sign == maps.TREE:
            actions += _on_a_tree(place, place in board.used, ways_to_clear)
        elif sign != maps.GROUND:
            actions += [Interact(verb, place) for verb in _verbs(state, sign, place, rules)]
        if fires and place in fires:
            actions.append(Interact("warm", place))
    return actions


@cached
def _on_a_tree(place: Square, is_spent: bool, ways_to_clear: tuple[Verb, ...]) -> list[Interact]:
    verbs: tuple[Verb, ...] = ways_to_clear if is_spent else ("shake", *ways_to_clear)
    return [Interact(verb, place) for verb in verbs]


def _ways_to_clear_a_tree(hero: Hero, board: Board, rules: Rules) -> tuple[Verb, ...]:
    fire_cost = sheet.class_of(hero, rules).fire_cost
    burn: tuple[Verb, ...] = ()
    if fire_cost is not None and hero.energy.value >= fire_cost:
        burn = ("burn",)
    return (*burn, "cut") if can_cut(hero, board, rules) else burn


def can_cut(hero: Hero, board: Board, rules: Rules) -> bool:
    has_hatchet = board.hatchet_lent or sheet.has_tool(hero, "hatchet", rules)
    return has_hatchet and hero.energy.value >= sheet.tool_cost(hero, "hatchet", rules)


def _verbs(state: State, sign: str, place: Square, rules: Rules) -> tuple[Verb, ...]:
    board = state.board
    if sign in (maps.CHEST, maps.LIFE) and place not in board.used:
        return ("open",) if sign == maps.CHEST else ("touch",)
    if id := speaker_ids(rules).get(sign):
        speaker = rules.speakers[id]
        if speaker.mends_bridge and board.wood_needed and "wood" in state.hero.bag:
            return "deliver", "talk"
        return ("read",) if speaker.is_sign else ("talk",)
    if sign == maps.BRIDGE:
        return ("try",) if board.wood_needed else ()
    if sign == maps.WATER and rules.options.swimming:
        return ()
    return ("try",) if sign in NO_USE else ()


@procedure
def interact(state: State, action: Interact, turn: Turn) -> State:
    """What any `verb` does at its `place`."""
    hero, place, rules = state.hero, action.place, turn.rules
    sign = maps.terrain(state.board, rules).signs[place]
    match action.verb:
        case "shake":
            state = state.with_hero(shake(hero, turn))
            return _use_up(state, place) if rules.options.shake_once else state
        case "burn":
            turn.emit(Told(f"{hero.name} burns down the tree at {place}."))
            hero = hero.heal(energy=-(sheet.class_of(hero, rules).fire_cost or 0))
            return _clear(state.with_hero(hero), place)
        case "cut":
            turn.emit(Told(f"{hero.name} fells the tree at {place}."))
            hero = sheet.spend(hero, sheet.tool_cost(hero, "hatchet", rules))
            return _collect_wood(_clear(state.with_hero(hero), place), turn)
        case "open":
            return _open(_use_up(state, place), place, turn)
        case "touch":
            hero = sheet.change(hero, "The Tree of Life", turn, health=rules.tree_of_life)
            turn.emit(Told("Its leaves drop, and it dies."))
            return _use_up(state.with_hero(hero), place)
        case "warm":
            state = state.with_hero(warm(hero, turn))
            return evolve(state, progress=evolve(state.progress, warmed=True))
        case "deliver":
            return bridge.deliver(state, turn)
        case "talk" | "read":
            id = speaker_ids(rules)[sign]
            return one_off(_hear(state, id, turn), rules.speakers[id].one_off, id, place, turn)
        case "try":
            turn.emit(Told(NO_USE[sign]))
            return state


@procedure
def shake(hero: Hero, turn: Turn) -> Hero:
    """An even die brings down food, and an odd one a spider."""
    if turn.read_total(1, 6, _is_odd, "shaking a tree", hero.name):
        return sheet.change(hero, "A spider's bite", turn, health=-turn.rules.spider_bite)
    return sheet.collect(hero, "food", turn)


def _is_odd(face: int) -> bool:
    return face % 2 == 1


@procedure
def warm(hero: Hero, turn: Turn) -> Hero:
    """A rest by a campfire."""
    rest = turn.rules.campfire
    return sheet.change(hero, "The campfire", turn, health=rest, energy=rest)


@procedure
def chest_roll(hero: Hero, turn: Turn) -> tuple[Find, ...]:
    """What a chest holds. A 1 is two more rolls, and another 1 voids them both."""
    table = turn.rules.chest
    if not (first := table.roll(turn, "the chest", hero.name)).roll_two:
        return (first,)
    both = tuple(table.roll(turn, "the chest", hero.name) for _ in range(2))
    if not any(find.roll_two for find in both):
        return both
    turn.emit(Told("A second call to roll again voids both dice."))
    return ()


def one_off(state: State, effect: str | None, id: str, place: Square, turn: Turn) -> State:
    """Run the effect, if there is one, that the content with this id names."""
    if effect is None:
        return state
    trigger = Trigger(id=id, hero=state.hero.name, place=place)
    state = turn.effects[effect](state, trigger, turn)
    return trackers.review_gift(death.raise_the_healed(state), turn.rules)


def kindle(state: State, turn: Turn) -> State:
    hero, board = state.hero, state.board
    turn.emit(Told(f"{hero.name} lights a campfire at {hero.place}."))
    state = state.with_hero(evolve(hero, bag=hero.bag.remove("wood")))
    return evolve(state, board=evolve(board, campfires=board.campfires | {hero.place}))


def _use_up(state: State, place: Square) -> State:
    return evolve(state, board=evolve(state.board, used=state.board.used | {place}))


def _clear(state: State, place: Square) -> State:
    return evolve(state, board=evolve(state.board, cleared=state.board.cleared | {place}))


def can_take_wood(state: State, rules: Rules) -> bool:
    is_exempt = bridge.shortfall(state) > 0
    return (sheet.has_room if is_exempt else sheet.can_take)(state.hero, "wood", rules)


def _collect_wood(state: State, turn: Turn) -> State:
    return state.with_hero(
        sheet.collect(state.hero, "wood", turn, exempt=bridge.shortfall(state) > 0)
    )


def _open(state: State, place: Square, turn: Turn) -> State:
    turn.emit(Opened(state.hero.name, place))
    finds = chest_roll(state.hero, turn)
    if not finds:
        turn.emit(Told("It is empty."))
    for find in finds:
        for _ in range(find.wood):
            state = _collect_wood(state, turn)
        hero = state.hero
        for _ in range(find.food):
            hero = sheet.collect(hero, "food", turn)
        if find.bitliths:
            hero = sheet.gain_bitliths(hero, find.bitliths, turn)
        if find.xp:
            hero = sheet.gain_xp(hero, find.xp, turn)
        if find.damage:
            hero = sheet.change(hero, "A trap", turn, health=-find.damage)
        state = one_off(state.with_hero(hero), find.one_off, "chest", place, turn)
    return trackers.tick(state, "chests", state.hero.name, turn)


def _hear(state: State, id: str, turn: Turn) -> State:
    speaker, needed = turn.rules.speakers[id], state.board.wood_needed
    if not speaker.mends_bridge:
        turn.emit(Told(f'{speaker.name}: "{speaker.text}"'))
        return state
    speech = f"{speaker.text} I am {needed} short." if needed else "She will hold. Over you go."
    turn.emit(Told(f'{speaker.name}: "{speech}"'))
    return bridge.lend_a_hand(state, turn)
