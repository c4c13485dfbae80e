"""The encounter rules as a game: a journey of so many hexes."""

from collections.abc import Iterator
from functools import partial

from tabletop import Outcome, Prompt, cached, evolve
from tabletop.hexcrawl import encounters
from tabletop.hexcrawl.actions import Action, Depart, Elect, Signature
from tabletop.hexcrawl.encounters import Turn
from tabletop.hexcrawl.events import Departed
from tabletop.hexcrawl.rules import Rules
from tabletop.hexcrawl.state import TRAIL, Pending, Scene, Setup, State, Stretch
from tabletop.setups import find


def start(setup: Setup, turn: Turn) -> State:
    return State(setup, setup.strong_signature)


def legal_actions(state: State, rules: Rules) -> tuple[Action, ...]:
    if state.pending:
        return tuple(Elect(pc.name) for pc in state.setup.party)
    return () if state.over else _on_the_road(state.strong_signature, rules)


@cached
def _on_the_road(strong: bool, rules: Rules) -> tuple[Action, ...]:
    return *map(Depart, rules.regions), Signature(not strong)


def possible_actions(setup: Setup, rules: Rules) -> Iterator[Action]:
    yield from _on_the_road(False, rules)
    yield Signature(False)
    yield from (Elect(pc.name) for pc in setup.party)


def every_action(rules: Rules) -> Iterator[Action]:
    """Only the default party can be listed, since names come from the setup."""
    return possible_actions(Setup(), rules)


def step(state: State, action: Action, turn: Turn) -> State:
    setup, pending, premonition = state.setup, state.pending, state.scene.premonition
    if isinstance(action, Signature):
        return evolve(state, strong_signature=action.strong)
    if isinstance(action, Elect):
        assert pending
        [subject] = [pc for pc in setup.party if pc.name == action.name]
        scene = encounters.unfold(
            pending.categories, pending.region, setup, subject, premonition, turn
        )
        trail = _longer(state.trail[:-1], pending.region, scene)
        return evolve(state, scene=scene, pending=None, trail=trail)
    region = turn.rules.regions[action.region]
    turn.emit(Departed(region.name, id=action.region))
    categories, premonition = encounters.checks(region, state.strong_signature, premonition, turn)
    has_choice = len(setup.party) > 1 and not turn.rules.options.personal_roll_each
    if has_choice and "personal" in categories:
        scene, pending = Scene(premonition=premonition), Pending(action.region, categories)
    else:
        scene = encounters.unfold(
            categories, action.region, setup, setup.party[0], premonition, turn
        )
    trail = _longer(state.trail, action.region, scene)
    return evolve(state, departed=state.departed + 1, scene=scene, pending=pending, trail=trail)


def _longer(trail: tuple[Stretch, ...], region: str, scene: Scene) -> tuple[Stretch, ...]:
    return *trail[1 - TRAIL :], Stretch(region, scene.encounters)


def last_region(state: State) -> str:
    return state.trail[-1].region if state.trail else ""


def turn_is_open(state: State) -> bool:
    """A turn is one hex of the journey."""
    return not state.pending and not state.over


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    """Make a house rule's change count. To end the turn is to leave a hex with no check."""
    if after == before and not ends_turn:
        return after
    setup, scene = after.setup, after.scene
    if ends_turn and scene is before.scene:
        scene = Scene(premonition=scene.premonition)
    roll = partial(encounters.context_as_needed, scene.encounters, setup, turn)
    scene = encounters.with_fitting_context(scene, roll, turn)
    departed = max(0, min(after.departed + ends_turn, setup.hexes))
    trail = after.trail
    if ends_turn or trail:
        trail = _longer(trail if ends_turn else trail[:-1], last_region(after), scene)
    state = evolve(after, departed=departed, scene=scene, lost=not setup.party, trail=trail)
    if state.lost:
        return evolve(state, pending=None)
    if state.pending and len(setup.party) == 1:
        return step(state, Elect(setup.party[0].name), turn)
    return state


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    return Outcome("loss", "Nobody is left.") if state.lost else Outcome("done")


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if state.pending:
        first = Elect(state.setup.party[0].name)
        return Prompt("Whom does a personal event befall?", first, topic="subject")
    if state.over:
        return Prompt("The journey is over.")
    onward = Depart(region) if (region := last_region(state)) in rules.regions else None
    return Prompt("Which region's hex do you leave?", onward, topic="region")


def objection(state: State, action: Action, rules: Rules) -> str:
    if isinstance(action, Elect):
        return "nobody in the party has that name" if state.pending else "no personal event waits"
    if state.pending:
        return "first `elect` the subject of the personal event"
    return "it is so already" if isinstance(action, Signature) else "there is no such region"


def read_action(state: State, text: str, rules: Rules) -> Action | None:
    """A region by its name, and an election of anyone."""
    word, _, rest = text.partition(" ")
    if word.lower() == "elect" and rest:
        return Elect(find(rest, [pc.name for pc in state.setup.party]) or rest)
    ids = {region.name: id for id, region in rules.regions.items()}
    name = find(rest if word.lower() == "depart" else text, ids)
    return Depart(ids[name]) if name else None
