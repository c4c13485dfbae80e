"""Playing a scene: its effects go on the agenda, and are worked off one at a time."""

from collections.abc import Callable
from typing import assert_never

from tabletop import evolve
from tabletop.miru import combat, directions, encounters, god, sheet, tower, wording
from tabletop.miru.actions import Action, Choose, Give, Pass, Play
from tabletop.miru.effects import (
    Choice,
    Close,
    Effect,
    Face,
    Gain,
    GiveFood,
    Later,
    Lose,
    OneOff,
    Reward,
    Rumour,
    Say,
    Tomorrow,
    Tonight,
)
from tabletop.miru.events import Blocked, SceneBegan, Told
from tabletop.miru.rules import Heal, Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import UNFOLDING, Choosing, Giving, Hero, Icon, Repeating, State


def begin(state: State, id: str, turn: Turn, *then: Effect) -> State:
    scene = turn.rules.scenes[id]
    turn.emit(SceneBegan(id, scene.title, scene.text))
    story = evolve(state.story, seen=state.story.seen | {id})
    return evolve(state, phase=UNFOLDING, agenda=(*scene.effects, *then), story=story)


def repeat_options(state: State, phase: Repeating, rules: Rules) -> list[Action]:
    return [*map(Play, phase.scenes), Pass()]


def repeat(state: State, _: Repeating, action: Play | Pass, turn: Turn) -> State:
    if isinstance(action, Pass):
        return evolve(state, phase=UNFOLDING)
    return begin(state, action.scene, turn)


def _open_options(hero: Hero, choice: Choice, rules: Rules) -> list[Action]:
    has_food = bool(sheet.foods(hero, rules))
    return [
        Choose(id)
        for id, option in choice.options.items()
        if hero.bag.holds(option.needs) and (has_food or GiveFood() not in option.effects)
    ]


def choice_options(state: State, phase: Choosing, rules: Rules) -> list[Action]:
    return _open_options(state.hero, phase.choice, rules)


def choose(state: State, phase: Choosing, action: Choose, turn: Turn) -> State:
    option = phase.choice.options[action.option]
    if option.text:
        turn.emit(Told(option.text))
    return evolve(state, phase=UNFOLDING, agenda=option.effects + state.agenda)


def gift_options(state: State, _: Giving, rules: Rules) -> list[Action]:
    return [*map(Give, sheet.foods(state.hero, rules))]


def give(state: State, _: Giving, action: Give, turn: Turn) -> State:
    return evolve(state, phase=UNFOLDING, hero=sheet.lose(state.hero, {action.food: 1}, 0, turn))


def unfold(state: State, effect: Effect, turn: Turn) -> State:
    hero, night, rules = state.hero, state.night, turn.rules
    match effect:
        case Say(text):
            turn.emit(Told(text))
            return state
        case Gain(overnight=True):
            return evolve(state, night=evolve(night, gifts=(*night.gifts, effect)))
        case Gain():
            return evolve(state, hero=gain(hero, effect, turn))
        case Lose():
            return evolve(state, hero=_lose(hero, effect, turn))
        case GiveFood():
            return evolve(state, phase=Giving()) if sheet.foods(hero, rules) else state
        case Face():
            return encounters.face(state, effect, turn)
        case Reward(enemy):
            return evolve(state, hero=combat.collect(hero, rules.enemies[enemy], turn))
        case Choice():
            return (
                evolve(state, phase=Choosing(effect))
                if _open_options(hero, effect, rules)
                else state
            )
        case Rumour():
            return _rumour(state, effect, turn)
        case Close():
            return _close(state, turn)
        case Later(scene):
            later = state.map.later.set(state.place, scene)
            return evolve(state, map=evolve(state.map, later=later))
        case Tonight(sleep):
            return evolve(state, night=evolve(night, sleep=sleep))
        case Tomorrow("carried") if night.sleep == "skipped" and rules.revision >= 2:
            return evolve(state, night=evolve(night, sleep="knocked_out", tomorrow=effect))
        case Tomorrow():
            return evolve(state, night=evolve(night, tomorrow=effect))
        case OneOff(name):
            after: State = turn.effects[name](state, turn)
            return after
    assert_never(effect)


def gain(hero: Hero, effect: Gain, turn: Turn) -> Hero:
    hero = sheet.gain(hero, effect.items, effect.bits, turn)
    if effect.hp or effect.ep:
        hero = sheet.heal(hero, Heal(effect.hp, effect.ep), "It", turn)
    return hero


def _lose(hero: Hero, effect: Lose, turn: Turn) -> Hero:
    shares = {"half": (hero.bits + 1) // 2, "all": hero.bits}
    bits = shares[effect.bits] if isinstance(effect.bits, str) else effect.bits
    if effect.bits and not hero.bits:
        turn.emit(Told("You have no Bits to lose."))
    hero = sheet.lose(hero, effect.items, bits, turn)
    if effect.hp or effect.ep:
        hero = sheet.hurt(hero, sheet.THE_SCENE, turn, hp=effect.hp, ep=effect.ep)
    return hero


def _rumour(state: State, rumour: Rumour, turn: Turn) -> State:
    icon, what = Icon("village"), "a village"
    if rumour.site:
        icon = Icon("site", rumour.site)
        what = wording.site(rumour.site, turn.rules)
        if rumour.site in state.story.played or directions.find_icon(state, icon):
            turn.emit(Told("You know of that place already."))
            return state
        if not god.is_active(state, rumour.site, turn.rules):
            what += f", asleep until day {turn.rules.chapters[rumour.site].day}"
    at = rumour.bearing, rumour.distance, rumour.terrain
    return directions.place_icon(state, icon, what, *at, turn)


def _close(state: State, turn: Turn) -> State:
    icon = state.map.icons.get(state.place)
    # Closing a site would shut the hero out of its chapter for good.
    if icon and icon.of == "site":
        return state
    return block(state, turn)


def block(state: State, turn: Turn) -> State:
    turn.emit(Blocked(state.place))
    return evolve(state, map=evolve(state.map, impassable=state.map.impassable | {state.place}))


def _obelisk(state: State, turn: Turn) -> State:
    hero = state.hero
    full = Heal(hero.hp.missing, hero.ep.missing)
    return evolve(state, hero=sheet.heal(hero, full, "The obelisk", turn))


def _clear_icon(state: State, turn: Turn) -> State:
    return directions.without_icon(state, state.place)


ONE_OFFS: dict[str, Callable[[State, Turn], State]] = {
    "obelisk": _obelisk,
    "mushrooms": god.mushrooms,
    "god_appears": god.appears,
    "radio_tower": tower.climb,
    "power_supply": god.power_supply,
    "clear_icon": _clear_icon,
}
