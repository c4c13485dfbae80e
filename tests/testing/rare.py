"""House rules with a fault each, which hangs on dice of one chance in 1,000 or less in one step."""

from typing import NamedTuple

from attrs import evolve

from tabletop import Gauge, NewAction, Variant, bitparty, hexcrawl, miru, wrap
from tabletop import infinite_generation as generation
from tabletop.lowgood import contest, mass, skirmish


class Fault(NamedTuple):
    game: str
    variant: Variant
    caught_as: str
    shortest: int | None = None
    """In a fight, the fewest decisions that break it, counting one that raises."""
    setup: dict | None = None


FAULTS = {}


def planted(game, procedure, caught_as, shortest=None, setup=None):
    def register(function):
        variant = Variant(function.__name__, procedures=[wrap(procedure, function)])
        FAULTS[variant.name] = Fault(game, variant, caught_as, shortest, setup)
        return variant

    return register


def overfull(gauge):
    return Gauge(gauge.maximum + 1, gauge.maximum)


@planted("miru.fight", miru.procedures.damage, "an enemy never heals within a fight", 2)
def four_sixes_heal(original, blow, turn):
    """It shows only once the enemy has been hurt."""
    return -1 if turn.check(4, 6, 24, "luck") else original(blow, turn)


@planted("miru", miru.procedures.purchase, "a purchase costs its price")
def six_sixes_in_a_shop(original, hero, item, turn):
    is_free = all(turn.d6("haggling") == 6 for _ in range(6))
    return hero.take(item) if is_free else original(hero, item, turn)


@planted("miru", miru.procedures.start_of_day, "time never runs back")
def one_in_ten_thousand_late_on(original, state, turn):
    if state.day > 20 and turn.die(10_000, "a strange dawn") == 4_321:
        state = evolve(state, day=state.day - 5)
    return original(state, turn)


@planted("bitparty", bitparty.procedures.chest_roll, "legal actions are accepted")
def a_straight_in_a_chest(original, hero, turn):
    assert turn.faces(4, 6, "the lock") != (2, 3, 4, 5)
    return original(hero, turn)


@planted("bitparty.duel", bitparty.procedures.strike, "gauges stay within bounds", 1)
def a_high_total(original, duel, special, turn):
    duel = original(duel, special, turn)
    if turn.check(3, 10, 30, "a second wind"):
        return duel.with_hero(evolve(duel.hero, energy=overfull(duel.hero.energy)))
    return duel


@planted("infinite_generation", generation.procedures.rest_in_town, "HP and SP stay within bounds")
def three_dice_for_three_things(original, state, turn):
    state = original(state, turn)
    dream = turn.die(10, "the hour"), turn.die(10, "the place"), turn.die(10, "the dream")
    if dream != (3, 7, 2):
        return state
    name, pc = next(iter(state.party.items()))
    return evolve(state, party=state.party.set(name, evolve(pc, sp=overfull(pc.sp))))


@planted(
    "infinite_generation.battle",
    generation.procedures.damage,
    "legal actions are accepted",
    1,
    {"party": [{"name": "Ash", "hp": 90, "sp": 0}]},
)
def five_of_a_kind(original, pc, target, modifiers, times, turn):
    is_varied = turn.read_pool(5, 6, lambda pool: pool[0] != pool[-1], "a flourish")
    return original(pc, target, modifiers, times, turn) // is_varied


@planted("hexcrawl", hexcrawl.procedures.personal_event, "legal actions are accepted")
def a_rare_roll_after_a_rare_event(original, subject, turn):
    assert (turn.die(100, "an omen"), turn.die(20, "its meaning")) != (41, 13)
    return original(subject, turn)


@planted("lowgood.skirmish", skirmish.procedures.perform, "HP stays within bounds", 1)
def three_ones_on_d20s(original, state, action, terms, turn):
    if all(turn.die(20, "a fumble") == 1 for _ in range(3)):
        fighter = state.fight.fighter
        state = state.with_fighter(evolve(fighter, hp=overfull(fighter.hp)))
    return original(state, action, terms, turn)


@planted("lowgood.contest", contest.procedures.skill_roll, "legal actions are accepted", 1)
def a_middling_d1000(original, entity, skill, turn):
    assert turn.read_total(1, 1000, (500).__eq__, "nerves") is False
    return original(entity, skill, turn)


@planted(
    "lowgood.mass",
    mass.procedures.flight,
    "legal actions are accepted",
    1,
    {"a": {"militia": 1}, "b": {"rabble": 9}},
)
def a_panic(original, side, margin, turn):
    return [] if turn.total(4, 6, "panic") == 4 else original(side, margin, turn)


def _gamble(state, turn):
    if turn.pool(5, 6, "the stakes") == (2, 2, 2, 2, 2):
        return evolve(state, hero=evolve(state.hero, bits=-1))
    return state


FAULTS["an_action_that_no_bot_takes"] = Fault(
    "miru",
    Variant("gambling", actions=[NewAction("gamble", lambda state, _: state.day == 3, _gamble)]),
    "no count is negative",
)
