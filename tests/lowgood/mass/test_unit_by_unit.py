"""The rows and arrays of the library, against a battle in which each unit stands alone."""

import random
from dataclasses import dataclass

import pytest
from attrs import evolve

from tabletop import Seeded
from tabletop.dice.readings import FACES
from tabletop.lowgood.mass import Side, State, Unit, combat, odds
from tests.lowgood.mass.helpers import each, game

OPTIONS = [
    {"who_flees": who, "damage": damage, "flight_stops": stops}
    for who in ("fit", "round_up", "reverse", "owner_picks")
    for damage, stops in (("total", False), ("margin", False), ("total", True))
]


@dataclass
class Fighter:
    row: int
    kind: str
    score: int
    attack: int
    health: int
    wounds: int
    fled: bool = False

    @property
    def dead(self):
        return self.wounds >= self.health


def line_up(side, faces):
    return [
        Fighter(
            row,
            unit.name,
            max(1, unit.score + unit.attack_modifier),
            max(0, face + unit.score + unit.attack_modifier),
            max(1, unit.die // 2 + unit.score + unit.health_modifier),
            0 if place else unit.wounds,
        )
        for row, unit in enumerate(side.army)
        for place, face in enumerate(faces[row])
    ]


def ordered(line, first):
    kinds = [*first, *(fighter.kind for fighter in line)]
    return sorted(line, key=lambda fighter: kinds.index(fighter.kind))


def plain_battle(sides, faces, who_flees, damage, flight_stops):
    lines = [line_up(side, rolled) for side, rolled in zip(sides, faces, strict=True)]
    totals = [sum(fighter.attack for fighter in line) for line in lines]
    loser, margin = totals.index(min(totals)), max(totals) - min(totals)
    picked = sides[loser].flight if who_flees == "owner_picks" else sides[loser].order
    queue, left = ordered(lines[loser], picked), margin
    for fighter in reversed(queue) if who_flees == "reverse" else queue:
        if left >= (1 if who_flees == "round_up" else fighter.score):
            fighter.fled, left = True, left - fighter.score
        elif flight_stops:
            break
    dealt = [sum(fighter.attack for fighter in line if not fighter.fled) for line in lines]
    if damage == "margin":
        dealt = [0, margin] if loser == 0 else [margin, 0]
    for side, line, left in zip(sides, lines, reversed(dealt), strict=True):
        for fighter in ordered(line, side.order):
            hit = min(left, fighter.health - fighter.wounds)
            fighter.wounds, left = fighter.wounds + hit, left - hit
    return lines, totals, dealt


def by_row(line, value):
    return [sum(value(f) for f in line if f.row == row) for row in range(line[-1].row + 1)]


def any_side(chance, name):
    army = []
    for _ in range(chance.randint(1, 4)):
        unit = Unit(
            chance.choice("PQR"),
            chance.choice([0, 1, 4, 5, 6, 20, 255, 256]),
            chance.choice([0, 1, 4, 50]),
            chance.choice([1, 3, combat.LISTED, combat.LISTED + 1, combat.LISTED + 30]),
            0,
            chance.choice([0, 0, 3, -1, -2, -6, -400]),
            chance.choice([0, 0, -3, -400, 40, 400]),
        )
        army.append(evolve(unit, wounds=chance.randrange(unit.health)))
    kinds = list(dict.fromkeys(unit.name for unit in army))
    order, flight = (tuple(chance.sample(kinds, chance.randint(0, len(kinds)))) for _ in "12")
    return Side(name, tuple(army), order, flight)


def any_sides(seed):
    """Half are evenly matched, so that only a part of a row flees."""
    chance = random.Random(seed)
    a, b = any_side(chance, "a"), any_side(chance, "b")
    return a, evolve(a, name="b", order=a.flight, flight=a.order) if seed % 2 else b


def draw(sides, dice, runs=1):
    """For each run, the faces of each side's rows."""
    faces = [[[] for _ in sides] for _ in range(runs)]
    for own, side in enumerate(sides):
        for unit in side.army:
            for run in range(runs):
                rolled = [0] * unit.count
                if unit.die:
                    rolled, dice = dice.draw(unit.count, unit.die, FACES)
                faces[run][own].append(rolled)
    return faces, dice


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_battle(options):
    played, partly_fled = game(**options), 0
    for seed in range(50):
        sides, turn = any_sides(seed), played.turn(Seeded(seed))
        _, battle = combat.fight(State(*sides), turn)
        (faces,), dice = draw(sides, Seeded(seed))
        lines, totals, dealt = plain_battle(sides, faces, **options)
        assert turn.dice == dice
        for own, tally in enumerate((battle.a, battle.b)):
            line = lines[own]
            assert (tally.total, tally.damage) == (totals[own], dealt[own]), seed
            assert each(tally, "fled") == by_row(line, lambda f: f.fled), seed
            assert each(tally, "dead") == by_row(line, lambda f: f.dead), seed
            assert each(tally, "gone") == by_row(line, lambda f: f.fled and not f.dead), seed
            assert each(tally, "wounds") == by_row(line, lambda f: f.wounds * (not f.dead)), seed
            hurt_and_gone = by_row(line, lambda f: f.fled and 0 < f.wounds < f.health)
            assert [bool(r.wounds and r.wounded_fled) for r in tally.ranks] == hurt_and_gone, seed
            partly_fled += any(0 < r.fled < r.unit.count > combat.LISTED for r in tally.ranks)
    assert partly_fled >= 5


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_many_battles_at_once(options):
    rules = game(**options).rules
    for seed in range(20):
        sides = any_sides(seed)
        (batch,) = odds.runs_at_once(*sides, rules, 3, Seeded(seed))
        for run, faces in enumerate(draw(sides, Seeded(seed), 3)[0]):
            for name, line in zip("ab", plain_battle(sides, faces, **options)[0], strict=True):
                assert [row[run] for row in batch[f"{name}.dead"]] == by_row(line, lambda f: f.dead)
                assert [row[run] for row in batch[f"{name}.fled"]] == by_row(line, lambda f: f.fled)
