"""A hero's death, and their revival."""

from tabletop import Gauge, evolve, procedure
from tabletop.bitparty import sheet, trackers
from tabletop.bitparty.events import Attacked, Changed, Fell, Told
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Hero, State


@procedure
def last_breath(hero: Hero, turn: Turn) -> Hero:
    """Runs on a hero at 0 health, who dies unless it restores some. The book restores none."""
    return hero


def mourn(state: State, turn: Turn) -> State:
    """The newly dead fall. When nobody is left, the game is lost."""
    for hero in state.heroes:
        if hero.health.value <= 0 and hero.lost_after is None:
            hero = last_breath(hero, turn)
            state = state.with_hero(hero) if hero.alive else _fall(state, hero, turn)
            if not (state.ending or any(h.alive or h.lost_after is None for h in state.heroes)):
                state = evolve(state, ending="wipe")
    return state


def announce(hero: Hero, turn: Turn) -> None:
    turn.emit(Fell(hero.name, cause=_cause(hero, turn) or "A house rule"))


def _cause(hero: Hero, turn: Turn) -> str | None:
    """What last changed the hero's health in this step's events, if it left them none."""
    for event in reversed(turn.events):
        if isinstance(event, Attacked) and not event.by_hero and event.target == hero.name:
            return event.attacker if event.health_left == 0 else None
        if isinstance(event, Changed) and event.hero == hero.name and event.health:
            return event.cause if event.health_left == 0 else None
    return None


def _fall(state: State, hero: Hero, turn: Turn) -> State:
    """They lose their abilities and rewards, and can be revived until the next night has passed."""
    rules = turn.rules
    announce(hero, turn)
    last_round = (rules.day.laps(state.order.round) + rules.revival_nights) * len(rules.day.phases)
    kept = hero.abilities[: rules.ability_limit] if rules.options.dead_keep_abilities else ()
    state = state.with_hero(evolve(sheet.with_abilities(hero, kept, rules), lost_after=last_round))
    spoils = tuple(each for each in state.spoils if (each.seat or state.hero.name) != hero.name)
    state = evolve(state, spoils=spoils)
    return trackers.review_gift(state, rules) if state.gift else state


def raise_the_healed(state: State) -> State:
    """A fallen hero to whom a house rule has given health is back."""
    for hero in state.heroes:
        if hero.alive and hero.lost_after is not None:
            state = state.with_hero(evolve(hero, lost_after=None))
    return state


def can_revive(state: State, body: Hero) -> bool:
    in_time = body.lost_after is not None and state.order.round <= body.lost_after
    return in_time and state.hero.place.steps(body.place) <= 1 and not state.enemy_at(body.place)


@procedure
def revive(state: State, body: Hero, turn: Turn) -> State:
    """The hero whose turn it is pays to raise a fallen ally."""
    hero, rules = state.hero, turn.rules
    turn.emit(Told(f"{hero.name} pays ALORA, and {body.name} sits up."))
    health = Gauge(0, body.health.maximum) + rules.revived_health
    energy = Gauge(0, body.energy.maximum) + rules.revived_energy
    state = state.with_hero(evolve(hero, bitliths=hero.bitliths - rules.revival_cost))
    return state.with_hero(evolve(body, health=health, energy=energy, lost_after=None))
