import tabletop
from tabletop import Scripted, Variant
from tabletop.lowgood import mass
from tabletop.lowgood.mass import Unit

SWITCHES = [
    {},
    {"who_flees": "round_up"},
    {"who_flees": "reverse"},
    {"who_flees": "owner_picks"},
    {"flight_stops": True},
    {"damage": "margin"},
    {"fight_on": True},
]


def _sample(name, die, score):
    return lambda count=1, **more: Unit(name, die, score, count, **more)


rabble = _sample("Rabble", 0, 1)
militia = _sample("Militia", 4, 1)
soldier = _sample("Soldier", 6, 4)
hero = _sample("Hero", 100, 50)
dragon = _sample("Dragon", 150, 75)


def game(**options):
    return mass.game(Variant("switched", rules={"options": options}))


def fight(a, b, faces=(), a_targets=(), b_targets=(), **options):
    """One battle, which must use every face."""
    turn = game(**options).turn(Scripted(faces))
    battle = mass.battle(a, b, turn, a_targets=a_targets, b_targets=b_targets)
    assert turn.dice.faces == ()
    return battle


def begin(a, b, faces=(), options=None, **setup):
    setup = mass.Setup(a=tuple(a), b=tuple(b), **setup)
    return tabletop.Match.begin(game(**options or {}), dice=Scripted(faces), setup=setup)


def each(tally, field):
    return [getattr(rank, field) for rank in tally.ranks]
