"""`careful`: do all that is safe, then rest, and only then take the least risk that is left."""

from collections.abc import Iterator, Sequence

from tabletop import Game, Roller, Seeded
from tabletop.bitparty import movement
from tabletop.bitparty.actions import Action, Attack, End, Move
from tabletop.bitparty.bots import advancement, chores, fighting, goals, resting
from tabletop.bitparty.bots.route import Routes
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import State


def play(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    actions, rules = game.legal_actions(state), game.rules
    if not state.turn_is_open:
        return advancement.choose(state, actions, rules)
    for action in _wishes(state, actions, rules):
        if isinstance(action, Move | End):
            return action
        if action in actions and _does_something(game, state, action, roller):
            return action
    return End()


def _wishes(state: State, actions: Sequence[Action], rules: Rules) -> Iterator[Action]:
    """What to do, the best first."""
    yield from chores.at_hand(state, actions, rules)
    yield from fighting.attacks(state, rules)
    if not movement.moves_left(state, rules):
        return
    routes = Routes(state, actions, rules)
    if chores.wants_to_cut(state, rules):
        yield from routes.cuts()
    fights = list(goals.fights(state, routes.packs, rules))
    errands = list(goals.errands(state, routes.survey, routes.exposed, rules))
    has_work = routes.aim(errands + [goal for peril, goal in fights if not peril])
    if step := routes.advance():
        yield step
    is_fresh = not (state.progress.steps or state.progress.attacked)
    if is_fresh or not has_work:
        if resting.is_tired(state.hero, rules):
            yield from _rest(state, actions, routes, has_work, rules)
        if not resting.waits_for_an_ability(state, rules):
            yield from _take_a_risk(state, routes, errands, fights, rules)
    yield routes.hide()


def _rest(
    state: State, actions: Sequence[Action], routes: Routes, has_work: bool, rules: Rules
) -> Iterator[Action]:
    if routes.is_sheltered():
        yield from resting.by_a_fire(state, routes, rules)
    yield from chores.meals(state.hero, actions, rules)
    # Work that is only held up would draw the hero straight back from a walk.
    if not has_work and routes.aim(goals.rests(state, routes.survey, rules)):
        yield routes.advance() or routes.hide()


def _take_a_risk(
    state: State,
    routes: Routes,
    errands: list[goals.Goal],
    fights: list[tuple[float, goals.Goal]],
    rules: Rules,
) -> Iterator[Action]:
    wanted = errands + [goal for _, goal in fights]
    if not (routes.aim(wanted) or routes.aim(wanted, boldly=True)):
        return
    if perils := [peril for peril, goal in fights if routes.has_arrived(goal)]:
        yield from fighting.attacks(state, rules, daring=max(perils))
    if step := routes.advance():
        yield step
    if not (state.progress.steps or state.progress.attacked) and (step := routes.dare()):
        yield step


def _does_something(
    game: Game[State, Action, Rules], state: State, action: Action, roller: Roller
) -> bool:
    """A house rule's code can void what the numbers promise, and A can be pressed for ever.

    So under one, the action is first tried with dice of the bot's own.
    """
    if not any(variant.procedures or variant.effects for variant in game.variants):
        return True
    turn = game.turn(Seeded(roller.die(1000, "a trial")))
    after = game.ruleset.step(state, action, turn)
    return after.enemies != state.enemies if isinstance(action, Attack) else after != state
