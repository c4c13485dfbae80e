"""Combat on the map: a hero's attack, and the enemies' move at the end of the round."""

from tabletop import cached, evolve, procedure
from tabletop.bitparty import combat, kills, maps, movement, sheet, trackers
from tabletop.bitparty.actions import Action, Attack
from tabletop.bitparty.events import Moved
from tabletop.bitparty.kills import duel_with
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Duel, Foe, Hero, State
from tabletop.grids import Square, spread


def _with_enemy(state: State, place: Square, enemy: Foe) -> State:
    """The enemy that stood at that place is now so; if it is dead, it is gone."""
    now = (enemy,) if enemy.alive else ()
    index = [each.place for each in state.enemies].index(place)
    return evolve(state, enemies=state.enemies[:index] + now + state.enemies[index + 1 :])


def _after(state: State, before: Duel, duel: Duel, rules: Rules) -> tuple[State, Foe]:
    """The map, and the enemy, as a duel left them. Whoever was pushed at an obstacle stays put."""
    for hero in (duel.hero, *duel.allies):
        if hero is not (old := state.named(hero.name)):
            is_stuck = hero.place != old.place and not movement.is_free(state, hero.place, rules)
            state = state.with_hero(evolve(hero, place=old.place) if is_stuck else hero)
            if hero.abilities != old.abilities:
                state = trackers.review_gift(state, rules)
    enemy, place = duel.enemy, before.enemy.place
    if enemy is before.enemy and enemy.alive:
        return state, enemy
    if enemy.place != place and not movement.is_free(state, enemy.place, rules):
        enemy = evolve(enemy, place=place)
    return _with_enemy(state, place, enemy), enemy


def options(state: State, rules: Rules) -> list[Action]:
    if state.progress.attacked or not (targets := movement.enemies_in_range(state, rules)):
        return []
    hero = state.hero
    attacks: list[Action] = [Attack(enemy.place) for enemy in targets]
    if hero.energy.value < sheet.special_cost(hero, rules):
        return attacks
    if sheet.class_of(hero, rules).special.hits_all:
        return [*attacks, Attack(special=True)]
    return [*attacks, *(Attack(enemy.place, special=True) for enemy in targets)]


def attack(state: State, action: Attack, turn: Turn) -> State:
    """Hit each target; then the survivors reply; then a hero who still stands rolls any rewards."""
    rules, name = turn.rules, state.hero.name
    in_range = movement.enemies_in_range(state, rules)
    targets = [enemy for enemy in in_range if action.target in (None, enemy.place)]
    if action.special:
        state = state.with_hero(sheet.spend(state.hero, sheet.special_cost(state.hero, rules)))
    if rules.options.one_attack_a_turn:
        state = evolve(state, progress=evolve(state.progress, attacked=True))
    fallen, survivors = [], []
    for enemy in targets:
        duel = duel_with(state, state.hero, enemy, rules)
        state, enemy = _after(state, duel, combat.strike(duel, action.special, turn), rules)
        if enemy.alive:
            survivors.append(enemy)
        else:
            combat.announce_kill(enemy, name, turn)
            fallen.append(enemy)
    state = kills.tick(state, fallen, name, turn)
    for enemy in survivors:
        if state.hero.alive and not state.ending:
            duel = duel_with(state, state.hero, enemy, rules)
            state = _after_its_attack(state, duel, combat.reply(duel, turn), turn)
    return kills.reward(state, fallen, name, turn)


def _after_its_attack(state: State, before: Duel, duel: Duel, turn: Turn) -> State:
    """An enemy that a house rule kills as it attacks is its victim's kill."""
    state, enemy = _after(state, before, duel, turn.rules)
    if enemy.alive:
        return state
    return kills.count(state, [evolve(enemy, killer=duel.hero.name)], turn)


def noticed(state: State, enemy: Foe, rules: Rules) -> list[Hero]:
    """The living heroes next to the enemy, or in a straight line from it with no cover."""
    ground, sight = maps.terrain(state.board, rules), rules.enemy_sight or maps.MAX_SIDE
    return [
        hero
        for hero in state.heroes
        if hero.alive
        and enemy.place in _watched_from(hero.place, ground)
        and enemy.place.distance(hero.place) <= sight
    ]


def in_view(state: State, place: Square, rules: Rules) -> list[Foe]:
    """The enemies in play that could notice a hero there, if they see far enough."""
    watched = _watched_from(place, maps.terrain(state.board, rules))
    return [enemy for enemy in movement.awake(state, rules) if enemy.place in watched]


@cached(most=1_024)
def _watched_from(place: Square, ground: maps.Terrain) -> frozenset[Square]:
    """Every tile from which an enemy would notice a hero at that place."""
    tiles = [*movement.square_around(place, 1)]
    for way, tile in enumerate(place.neighbours()):
        while tile in ground.signs and tile not in ground.cover:
            tiles.append(tile)
            tile = tile.neighbours()[way]
    return frozenset(tiles) - ground.cover


@procedure
def target(state: State, enemy: Foe, heroes: list[Hero], turn: Turn) -> Hero:
    """Whom of these an enemy goes for: the nearest, then the most XP, then the first in order."""
    return min(
        heroes, key=lambda h: (enemy.place.distance(h.place), -sheet.total_xp(h, turn.rules))
    )


def enemies_act(state: State, turn: Turn) -> State:
    rules, ground = turn.rules, maps.terrain(state.board, turn.rules)
    watched: set[Square] = set()
    for hero in state.heroes:
        if hero.alive:
            watched |= _watched_from(hero.place, ground)
    for place in [enemy.place for enemy in movement.awake(state, rules) if enemy.place in watched]:
        enemy = state.enemy_at(place)
        if enemy and not state.ending and (seen := noticed(state, enemy, rules)):
            after = enemy_turn(state, enemy, seen, turn)
            state = kills.count(after, kills.newly_dead(state, after), turn)
    return state


@procedure
def enemy_turn(state: State, enemy: Foe, heroes: list[Hero], turn: Turn) -> State:
    """An enemy that has noticed these heroes closes on one, and attacks any hero in its range."""
    rules, found = turn.rules, state.enemy_at(enemy.place)
    if found is None or found.killer:
        return state
    enemy, cover = found, maps.terrain(state.board, rules).cover
    if heroes and (enemy.id != rules.bear or movement.enemy_moves(enemy.id, rules)):
        moved = _pursue(state, enemy, target(state, enemy, heroes, turn), turn)
        if moved is not enemy:
            state, enemy = _with_enemy(state, enemy.place, moved), moved
    # A hero whom a house rule has kept from eating the fruit has no DEF to be attacked against.
    near = [hero for hero in state.heroes if _can_hit(enemy, hero, cover, rules) and hero.role]
    if not near:
        return state
    duel = duel_with(state, target(state, enemy, near, turn), enemy, rules)
    return _after_its_attack(state, duel, combat.enemy_attack(duel, turn), turn)


def _can_hit(enemy: Foe, hero: Hero, cover: frozenset[Square], rules: Rules) -> bool:
    return combat.can_reach(enemy, hero, rules) and enemy.place.sees(hero.place, cover)


def could_strike(state: State, enemy: Foe, hero: Hero, rules: Rules) -> bool:
    """Whether the enemy would notice a hero who stood so, and get within range."""
    reach = movement.enemy_moves(enemy.id, rules) + rules.enemies[enemy.id].range
    if enemy.place.distance(hero.place) > reach:
        return False
    state = state.with_hero(hero)
    if hero not in noticed(state, enemy, rules):
        return False
    place, _ = _chase(state, enemy, hero, rules)
    return _can_hit(evolve(enemy, place=place), hero, maps.terrain(state.board, rules).cover, rules)


def _pursue(state: State, enemy: Foe, hero: Hero, turn: Turn) -> Foe:
    place, steps = _chase(state, enemy, hero, turn.rules)
    if not steps:
        return enemy
    turn.emit(Moved(turn.rules.enemies[enemy.id].name, enemy.place, place, steps))
    return evolve(enemy, place=place)


def _chase(state: State, enemy: Foe, hero: Hero, rules: Rules) -> tuple[Square, int]:
    """Where it gets to, and in how many steps. It goes as straight as it can, until in reach."""
    start, goal = enemy.place, hero.place
    ground = maps.terrain(state.board, rules)
    if _can_hit(enemy, hero, ground.cover, rules):
        return start, 0
    taken = {other.place for other in state.enemies if other.place != start}
    taken |= {other.place for other in state.heroes if other.alive}

    def is_open(square: Square) -> bool:
        return square in ground.floor and square not in taken

    in_range = movement.square_around(goal, rules.enemies[enemy.id].range)
    around = [tile for tile in (in_range & ground.floor) - taken if tile.sees(goal, ground.cover)]
    rings: list[list[Square]] = []
    for ring in spread(around, is_open):
        if start in ring:
            break
        rings.append(ring)
    else:
        return start, 0
    place, way = start, rings[::-1][: movement.enemy_moves(enemy.id, rules)]
    for ring in way:
        place = min((step for step in place.neighbours() if step in ring), key=goal.distance)
    return place, len(way)
