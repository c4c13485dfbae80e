"""The strategies for setups and for numbers, over all our games and a stranger's."""

import random
from typing import Annotated, ClassVar, Literal

import pytest
from hypothesis import HealthCheck, Phase, find, given, seed, settings
from hypothesis import strategies as st

import tabletop
from tabletop import FrozenMap, Game, Match, Outcome, Ruleset, Variant, evolve, record, testing
from tabletop.engine import codec
from tabletop.engine.ruleset import NoSetup
from tabletop.schema import Between, IdOf, Positive
from tabletop.testing.changes import varied_numbers, varied_setup
from tabletop.testing.contract import Checker

GAMES = {name: tabletop.load_game(name) for name in tabletop.game_names()}
SEARCH = settings(max_examples=300, phases=[Phase.generate, Phase.shrink])


def briefly(examples):
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


def play(game, setup, seed):
    checker = Checker(game.invariants)
    match = checker.begin(lambda: Match.begin(game, seed=seed, setup=setup))
    while match.legal_actions and match.decision < 20:
        match = checker.play(match, match.ask(game.default_bot))
    checker.inspect(match)


def fair(seed):
    dice = random.Random(seed)
    return lambda most: dice.randint(1, most)


def drawn(game, count):
    draw, setup = fair(0), game.read_setup()
    return (varied_setup(game, setup, draw) for _ in range(count))


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, (*path, key))
    else:
        yield path, data


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_drawn_setups_play_by_the_contract_and_the_invariants(game):
    @seed(game.name)
    @briefly(5)
    @given(testing.setups(game), st.integers(0, 99))
    def check(setup, dice):
        play(game, setup, dice)

    check()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_drawn_numbers_play_by_the_contract_and_the_invariants(game):
    book, changed = dict(leaves(codec.write(game.rules))), []

    @seed(game.name)
    @briefly(3)
    @given(testing.variants(game))
    def check(variant):
        varied = game.with_variant(variant)
        new = [n for path, n in leaves(codec.write(varied.rules)) if n != book[path]]
        assert len(new) <= 5 and {type(n) for n in new} <= {int} and not variant.has_code
        changed.extend(new)
        play(varied, None, 0)

    check()
    assert changed


@pytest.mark.parametrize(
    ("name", "sections"),
    [
        ("bitparty", ["classes"]),
        ("bitparty.duel", ["classes", "enemies"]),
        ("infinite_generation", ["cards", "roles", "servers"]),
        ("infinite_generation.battle", ["cards", "monsters"]),
        ("lowgood.fkr", ["classes"]),
        ("lowgood.mass", ["units"]),
        ("lowgood.skirmish", ["classes", "factions"]),
        ("miru.fight", ["enemies"]),
    ],
)
def test_every_class_and_enemy_is_reached(name, sections):
    game = GAMES[name]
    unmet = {id for section in sections for id in game.ids(section)}
    for setup in drawn(game, 1000):
        unmet -= {word for path, leaf in leaves(codec.write(setup)) for word in (path[-1], leaf)}
        if not unmet:
            break
    assert unmet == set()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_least_draws_change_nothing(game):
    setup = game.read_setup()
    assert varied_setup(game, setup, lambda most: 1) == setup
    assert varied_numbers(game, setup, lambda most: 1).rules == {}


@record
class Horse:
    tag: ClassVar[str] = "horse"
    breed: Annotated[str, IdOf("breeds")] = "cob"


@record
class Cart:
    tag: ClassVar[str] = "cart"
    wheels: Annotated[int, Between(2, 4)]


@record
class Rider:
    called: str
    mount: Horse | Cart = Horse()


@record
class Race:
    riders: tuple[Rider, ...] = (Rider("Ann"), Rider("Ben"))
    laps: int = 8
    going: Literal["firm", "soft"] = "firm"
    fences: bool = False
    purse: Positive | None = None
    bets: FrozenMap[str, Positive] = FrozenMap({"Ann": 2})


@record
class Track:
    breeds: FrozenMap[str, Positive] = FrozenMap({f"breed_{n}": 3 for n in range(20)} | {"cob": 2})
    stalls: Positive = 3
    mud: float = 0.5


def race_faults(race, track):
    if not 1 <= len({rider.called for rider in race.riders}) == len(race.riders) <= track.stalls:
        yield "riders: Each needs a stall and a name."


RACE = Ruleset(
    name="race",
    rules=Track(),
    setup=Race(),
    state=int,
    start=lambda race, turn: race.laps,
    legal_actions=lambda laps, track: ["ride"] if laps else [],
    step=lambda laps, action, turn: laps - 1,
    outcome=lambda laps: None if laps else Outcome("done"),
    check_setup=race_faults,
    check_rules=lambda track: ["mud: It is too deep."] if track.mud > 0.9 else [],
)


def test_each_part_of_a_strangers_setup_varies_and_stays_valid_and_small():
    races = list(drawn(Game(RACE), 120))
    mounts = {rider.mount for race in races for rider in race.riders}
    assert {len(race.riders) for race in races} == {1, 2, 3}
    assert {mount.wheels for mount in mounts if isinstance(mount, Cart)} == {2, 3, 4}
    assert len({mount.breed for mount in mounts if isinstance(mount, Horse)}) == 21
    assert {(race.going, race.fences) for race in races} >= {("soft", False), ("firm", True)}
    assert {race.purse is None for race in races} == {True, False}
    assert {len(race.bets) for race in races} >= {0, 1, 2}
    assert {7, 9} <= {race.laps for race in races} <= set(range(4, 17))


def test_a_variants_new_content_is_favoured():
    game = Game(RACE, Variant("zebras", rules={"breeds": {"zebra": 4}}))
    striped = [any(r.mount == Horse("zebra") for r in race.riders) for race in drawn(game, 60)]
    assert sum(striped) > 20  # As one breed among 22, it would be in about 5.


def test_a_setup_shrinks_to_the_one_change_that_matters():
    short = Race(laps=3)
    found = find(testing.setups(Game(RACE), setup=short), lambda race: race.fences, settings=SEARCH)
    assert found == evolve(short, fences=True)


def test_numbers_are_kept_only_if_the_rules_and_the_setup_allow_them():
    game, draw = Game(RACE), fair(0)
    full = Race((Rider("Ann"), Rider("Ben"), Rider("Cal")))
    tracks = [game.with_variant(varied_numbers(game, full, draw)).rules for _ in range(40)]
    assert min(track.stalls for track in tracks) == 3 < max(track.stalls for track in tracks)
    assert 0.5 < max(track.mud for track in tracks) <= 0.9


@pytest.mark.parametrize("setup", [NoSetup(), None, "text", object()])
def test_a_game_with_nothing_to_vary_gives_its_own(setup):
    game = Game(evolve(RACE, rules=None, setup=setup, check_setup=None, check_rules=None))
    assert list(drawn(game, 3)) == [setup] * 3
    assert varied_numbers(game, setup, fair(0)).rules == {}
