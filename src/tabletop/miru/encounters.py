"""A fight within the whole game: what the world does to it, and what it leaves behind."""

from tabletop import FrozenMap, Gauge, evolve, procedure
from tabletop.miru import combat, god
from tabletop.miru.actions import Action, Confront, FightAction, Hide
from tabletop.miru.effects import Face
from tabletop.miru.events import Told
from tabletop.miru.rules import Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import (
    UNFOLDING,
    Fight,
    Fighting,
    Foe,
    Meeting,
    State,
    Waiting,
    Won,
    fight_of,
)


def face(state: State, effect: Face, turn: Turn) -> State:
    stats = turn.rules.enemies[effect.enemy]
    if effect.hp is not None:
        stats = evolve(stats, hp=effect.hp)
    if effect.attack:
        stats = evolve(stats, attack=stats.attack.patched(effect.attack))
    enemy = Foe.of(effect.enemy, stats)
    if stats.robot and state.story.supply_off:
        enemy = enemy.weakened(turn.rules.power_supply.robot_hp)
    fight = Fight(state.hero, enemy_met(state, enemy, turn))
    return _follow(state, combat.begin(fight, turn), turn)


@procedure
def enemy_met(state: State, enemy: Foe, turn: Turn) -> Foe:
    """The enemy that a scene's fight is with, given the day and the place. The book's is as is."""
    return enemy


def meeting_options(state: State, _: Meeting, rules: Rules) -> list[Action]:
    return [Confront(), Hide()]


def meet(state: State, _: Meeting, action: Confront | Hide, turn: Turn) -> State:
    if isinstance(action, Hide):
        turn.emit(Told("You press yourself into a hollow until the footsteps fade."))
        return evolve(state, phase=UNFOLDING, night=evolve(state.night, sleep="skipped"))
    return confront(state, turn)


def confront(state: State, turn: Turn) -> State:
    return _follow(state, combat.begin(Fight(state.hero, god.foe(state, turn.rules)), turn), turn)


def resume(state: State, turn: Turn) -> State:
    """Meet the enemy that waits here. While the tower stands, it bars your escape."""
    waiting = state.map.waiting[state.place]
    map = evolve(state.map, waiting=state.map.waiting.without(state.place))
    fight = Fight(state.hero, waiting.enemy, cornered=not state.story.tower_off)
    return _follow(evolve(state, map=map, agenda=waiting.rest), combat.begin(fight, turn), turn)


def fight_options(state: State, phase: Fighting, rules: Rules) -> tuple[FightAction, ...]:
    return combat.options(fight_of(state.hero, phase), rules)


def act(state: State, phase: Fighting, action: FightAction, turn: Turn) -> State:
    return _follow(state, combat.act(fight_of(state.hero, phase), action, turn), turn)


def settle(state: State, turn: Turn, ends_turn: bool) -> State:
    """Make a house rule's change to any fight in progress count."""
    if not (fight := state.fight):
        return state
    return _follow(state, combat.settle(fight, turn, ends_turn), turn)


def _follow(state: State, fight: Fight, turn: Turn) -> State:
    if not fight.over:
        phase = Fighting(fight.enemy, fight.cornered, fight.active)
        return evolve(state, hero=fight.hero, phase=phase)
    state = evolve(state, hero=fight.hero, phase=UNFOLDING)
    if fight.escaped:
        return _run_from(state, fight.enemy, turn.rules)
    if fight.hero.hp and fight.enemy.id == turn.rules.god:
        turn.emit(Told(turn.rules.ending))
        return evolve(state, phase=Won(), agenda=())
    return state


def _run_from(state: State, enemy: Foe, rules: Rules) -> State:
    rest = state.agenda
    state = evolve(state, agenda=(), night=evolve(state.night, sleep="fled"))
    story = state.story
    if enemy.id == rules.god and story.god:
        return evolve(state, story=evolve(story, god=evolve(story.god, wounds=enemy.hp.missing)))
    waiting = state.map.waiting.set(state.place, Waiting(evolve(enemy, stunned=0), rest))
    state = evolve(state, map=evolve(state.map, waiting=waiting))
    return disperse(state) if story.tower_off else state


def disperse(state: State) -> State:
    """No enemy waits, except that the guard of a quest or treasure starts afresh."""
    guards = {}
    for tile, waiting in state.map.waiting.items():
        if (icon := state.map.icons.get(tile)) and icon.of in ("quest", "treasure"):
            hp = Gauge(waiting.enemy.hp.maximum, waiting.enemy.hp.maximum)
            guards[tile] = evolve(waiting, enemy=evolve(waiting.enemy, hp=hp))
    return evolve(state, map=evolve(state.map, waiting=FrozenMap(guards)))
