"""Walking or burning a way to the nearest goal, and ending the turn where no enemy can strike."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop import cached
from tabletop.bitparty import maps, movement, sheet
from tabletop.bitparty.actions import Action, End, Interact, Move
from tabletop.bitparty.bots import fighting, land
from tabletop.bitparty.bots.goals import Goal
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import State
from tabletop.grids import Square, areas
from tabletop.grids.areas import Area, only

_A_TREE = 8
"""The steps that a hero would walk to burn one tree fewer."""


class Routes:
    """The ways open to the hero whose turn it is. `aim` them before asking for a move."""

    def __init__(self, state: State, actions: Sequence[Action], rules: Rules) -> None:
        hero = state.hero
        self.state, self.actions, self.rules, self.here = state, actions, rules, hero.place
        self.survey, self.packs = land.survey(state, rules), land.packs(state, rules)
        self.left = movement.moves_left(state, rules)
        self.dash = (self.left + state.progress.steps) // 2
        self.steps = movement.walks(state, rules).steps
        self.reachable = sum([only(each.to) for each in actions if isinstance(each, Move)])
        self.threats = _threats(state, self.packs, maps.terrain(state.board, rules).cover, rules)
        self.exposed = self.deadly = 0
        for blow, tiles in self.threats:
            self.exposed |= tiles
            self.deadly |= tiles if blow >= hero.health.value else 0
        fire_cost = sheet.class_of(hero, rules).fire_cost
        can_burn = fire_cost is not None and hero.energy.value >= fire_cost
        self.trees = self.survey.trees if can_burn else 0
        self.rings: list[tuple[int, Area]] = []

    def aim(self, goals: Iterable[Goal], *, boldly: bool = False) -> bool:
        """Head for these, and say whether there is a way to any.

        A way keeps within a dash of shelter: from any enemy or, `boldly`, from those that kill.
        A hero with range needs the trees for cover, and burns them only if there is no other way.
        """
        floor, wanted = self.survey.floor, list(goals)
        spares_trees = self.trees and movement.range_of(self.state.hero, self.rules) > 1
        for ground in (floor, floor | self.trees) if spares_trees else (floor | self.trees,):
            shelter = ground & ~(self.deadly if boldly else self.exposed)
            way = areas.within(shelter, ground, self.dash) | only(self.here)
            self.rings = areas.approach(self.here, wanted, way, rough=self.trees, toll=_A_TREE)
            if self.rings:
                return True
        return False

    def has_arrived(self, goal: Goal) -> bool:
        """Whether the hero stands at this goal, and none is better."""
        reluctance, tiles = goal
        return bool(only(self.here) & tiles) and reluctance == self.rings[-1][0]

    def advance(self) -> Action | None:
        """A safe step towards a goal: to the goal itself, if there are steps left for a retreat."""
        if self.rings and not self.state.progress.attacked:
            ahead = dict(self.rings).get(self.rings[-1][0] - 1 - _A_TREE, 0)
            for tree in areas.squares(ahead & self.trees & areas.beside(only(self.here))):
                if Interact("burn", tree) in self.actions and self._can_spare(tree):
                    return Interact("burn", tree)
            for tile in self._nearer(stops=True):
                if self._has_retreat(tile):
                    return Move(tile)
        return next(map(Move, self._nearer(avoiding=self.exposed)), None)

    def cuts(self) -> Iterator[Interact]:
        for action in self.actions:
            if (
                isinstance(action, Interact)
                and action.verb == "cut"
                and self._can_spare(action.place)
            ):
                yield action

    def dare(self) -> Move | None:
        """Risk anything but sure death. With a retreat, the next decision would only walk back."""
        for tile in self._nearer():
            if self._harm(tile) < self.state.hero.health.value and not self._has_retreat(tile):
                return Move(tile)
        return None

    def hide(self) -> Move | End:
        if self.is_sheltered():
            return End()
        tiles = areas.squares(self.reachable & ~self.exposed or self.reachable)
        best = min((self.here, *tiles), key=lambda tile: (self._harm(tile), self._steps(tile)))
        return End() if best == self.here else Move(best)

    def is_sheltered(self) -> bool:
        return not only(self.here) & self.exposed

    def _nearer(self, *, stops: bool = False, avoiding: Area = 0) -> Iterator[Square]:
        """The tiles in reach that are nearer a goal, the best first.

        A stop is a tile with no better one beside it: a goal, or one before a tree to be burnt.
        """
        wanted, better = self.reachable & ~avoiding, 0
        for _, ring in self.rings[:-1]:
            if tiles := ring & wanted:
                if stops:
                    tiles &= ~areas.beside(better & self.survey.floor)
                yield from sorted(areas.squares(tiles), key=self._steps)
            better |= ring

    def _steps(self, tile: Square) -> int:
        return self.steps.get(tile, 0)

    def _has_retreat(self, tile: Square) -> bool:
        reach = areas.within(only(tile), self.survey.floor, self.left - self._steps(tile))
        return bool(reach & ~self.exposed)

    def _can_spare(self, tree: Square) -> bool:
        """Whether the hero could still reach shelter with this tree gone."""
        if not only(tree) & self.exposed:
            return True
        cover = maps.terrain(self.state.board, self.rules).cover - {tree}
        refuge = areas.within(only(self.here), self.survey.floor | only(tree), self.left)
        for _, tiles in _threats(self.state, self.packs, cover, self.rules):
            refuge &= ~tiles
        return bool(refuge)

    def _harm(self, tile: Square) -> float:
        return sum([blow for blow, tiles in self.threats if only(tile) & tiles])


def _threats(
    state: State, packs: land.Packs, cover: frozenset[Square], rules: Rules
) -> list[tuple[float, Area]]:
    """The damage to expect from each pack as the round ends, and the tiles where it would fall."""
    who, health = fighting.fighter(state, rules), state.hero.health.value
    threats = []
    for enemy, places in packs:
        stats = enemy.stats
        # A pack not yet rolled counts as a wound that only four together would make fatal.
        blow = fighting.blows(who, stats.atk, stats.defence, rules).reply if stats else health / 4
        if blow:
            threats.append((blow, _menaced(enemy.id, places, cover, rules)))
    return threats


@cached(most=1_024)
def _menaced(id: str, lairs: land.Places, cover: frozenset[Square], rules: Rules) -> Area:
    """The tiles next to these, and those in their sight that they can walk up to and hit."""
    reach = movement.enemy_moves(id, rules) + rules.enemies[id].range
    return land.in_sight(lairs, 1, 1, cover) | land.in_line(lairs, 1, reach, cover)
