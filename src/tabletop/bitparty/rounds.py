"""The order of play: turns, the end of the round and the end of the game."""

from tabletop import Outcome, evolve, procedure
from tabletop.bitparty import (
    abilities,
    battles,
    combat,
    death,
    interactions,
    kills,
    movement,
    sheet,
    trackers,
)
from tabletop.bitparty.actions import (
    Action,
    Activate,
    Attack,
    Become,
    Eat,
    End,
    Interact,
    Move,
    Pick,
    Revive,
    Shed,
    Take,
    Use,
)
from tabletop.bitparty.events import RoundBegan, Told
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Hero, Progress, State
from tabletop.turns import TurnOrder, next_in_turn

_FRESH, _END, _KINDLE = Progress(), End(), Use("wood")


def seats(state: State) -> tuple[str, ...]:
    """Round the table from the first name in the alphabet, whoever won the roll to go first."""
    names = state.order.seats
    first = names.index(min(names))
    return names[first:] + names[:first]


def actor(state: State) -> str:
    if state.gift:
        return state.gift.seat
    return (state.spoils[0].seat if state.spoils else None) or state.order.current


def outcome(state: State) -> Outcome | None:
    if state.ending is None:
        return None
    if state.ending == "bear":
        most = trackers.winners(state)
        detail = f"The bear is dead. Most boxes: {' and '.join(most)}."
        return Outcome("win", detail, winners=[seat for seat in seats(state) if seat in most])
    return Outcome("loss", "The flood came." if state.ending == "flood" else "Everyone has fallen.")


def legal_actions(state: State, rules: Rules) -> list[Action]:
    hero = state.hero
    if state.ending:
        return []
    if state.gift:
        return trackers.gift_options(state, state.gift, rules)
    if state.spoils:
        return [*combat.spoil_options(state.spoils[0])]
    if hero.role is None:
        return [*map(Become, rules.classes)]
    actions = battles.options(state, rules) + interactions.options(state, rules)
    if hero.bag:
        actions += sheet.meal_options(hero, rules)
        if "wood" in hero.bag and hero.place not in state.board.campfires:
            actions.append(_KINDLE)
    if hero.abilities:
        actions += abilities.options(state, rules)
    if hero.bitliths >= rules.revival_cost:
        actions += [Revive(other.name) for other in state.heroes if death.can_revive(state, other)]
    return [*actions, _END, *movement.walks(state, rules).moves]


def step(state: State, action: Action, turn: Turn) -> State:
    return carry_on(_act(state, action, turn), turn)


def _act(state: State, action: Action, turn: Turn) -> State:
    match action:
        case Move():
            return movement.walk(state, action, turn)
        case End():
            return _pass_turn(state, turn)
        case Interact():
            return count_the_dead(state, interactions.interact(state, action, turn), turn)
        case Attack():
            return count_the_dead(state, battles.attack(state, action, turn), turn)
        case Eat(food):
            hero = sheet.eat(state.hero, food, state.time(turn.rules), turn)
            return count_the_dead(state, state.with_hero(hero), turn)
        case Use("skillet"):
            return state.with_hero(sheet.cook(state.hero, turn))
        case Use("wood"):
            return interactions.kindle(state, turn)
        case Use():
            return abilities.put_on_glasses(state, turn)
        case Activate(ability):
            return count_the_dead(state, abilities.activate(state, ability, turn), turn)
        case Take():
            hero, rest = combat.take(state.named(actor(state)), state.spoils[0], action, turn)
            after = evolve(state.with_hero(hero), spoils=(*filter(None, [rest]), *state.spoils[1:]))
            return count_the_dead(state, after, turn)
        case Pick(ability):
            return trackers.pick(state, actor(state), ability, turn)
        case Shed():
            return trackers.shed(state, actor(state), action, turn)
        case Revive(name):
            return count_the_dead(state, death.revive(state, state.named(name), turn), turn)
        case Become(role):
            return state.with_hero(become(state.hero, role, turn))


@procedure
def become(hero: Hero, role: str, turn: Turn) -> Hero:
    """The hero eats the fruit of knowledge, and has the class with that id."""
    name = turn.rules.classes[role].name
    turn.emit(Told(f"{hero.name} eats the fruit of knowledge, and is now the {name}."))
    return sheet.with_role(hero, role, turn.rules)


def count_the_dead(before: State, after: State, turn: Turn) -> State:
    """Whoever has been taken to 0 health since `before` falls: enemies first, and then heroes."""
    if fallen := kills.newly_dead(before, after):
        after = kills.count(after, fallen, turn)
    for hero in after.heroes:
        if hero.health.value <= 0 and hero.lost_after is None and before.named(hero.name).alive:
            return death.mourn(after, turn)
    return after


def carry_on(state: State, turn: Turn) -> State:
    """Pass each turn that cannot go on, and roll for any ability that has been earned."""
    while not state.ending:
        if state.hero.alive and not (state.progress.over and state.turn_is_open):
            return state if state.gift else trackers.offer_gifts(state, turn)
        state = _pass_turn(state, turn)
    return state


def _pass_turn(state: State, turn: Turn) -> State:
    if state.hero.alive:
        state = count_the_dead(state, end_of_turn(state, turn), turn)
    state = death.mourn(state, turn)
    if state.ending:
        return state
    order = state.order.advance(skip=[hero.name for hero in state.heroes if not hero.alive])
    state = (
        _end_round(state, turn) if order.round > state.order.round else evolve(state, order=order)
    )
    return state if state.ending else begin_turn(evolve(state, progress=_FRESH), turn)


def begin_turn(state: State, turn: Turn) -> State:
    after = start_of_turn(state, turn)
    # Only kills by `hurt_enemy` count here, or saves made under older wrappers would not replay.
    fallen = [enemy for enemy in kills.newly_dead(state, after) if enemy.killer]
    after = kills.count(after, fallen, turn)
    return after if after.hero.alive else death.mourn(after, turn)


def _end_round(state: State, turn: Turn) -> State:
    state = death.mourn(battles.enemies_act(state, turn), turn)
    if state.ending:
        return state
    if state.order.round >= turn.rules.flood_after:
        turn.emit(Told("The rain does not stop, and the forest goes under."))
        return evolve(state, ending="flood")
    first = next_in_turn(state.heroes, -1, lambda hero: hero.alive)
    order = TurnOrder(state.order.seats, first, state.order.round + 1)
    return begin_round(evolve(trackers.tick(state, "time", None, turn), order=order), turn)


def begin_round(state: State, turn: Turn) -> State:
    rules, number = turn.rules, state.order.round
    turn.emit(RoundBegan(number, rules.times[state.time(rules)].name))
    if (number - 1) % len(rules.day.phases):
        return state
    if state.board.campfires:
        turn.emit(Told("The campfires go out."))
        state = evolve(state, board=evolve(state.board, campfires=frozenset()))
    return evolve(state, heroes=tuple(evolve(hero, fed=False) for hero in state.heroes))


@procedure
def start_of_turn(state: State, turn: Turn) -> State:
    """Runs as each player's turn begins. The book has nothing happen."""
    return state


@procedure
def end_of_turn(state: State, turn: Turn) -> State:
    """Runs as a living hero's turn ends, before any enemy acts. The book has nothing happen."""
    return state
