"""Tunable variants, and the paths that name any value."""

import json
import pickle

import cloudpickle
import pytest

import tabletop
from tabletop import InvalidValue, Match, Variant, VariantError, analysis, miru, tunable, wrap
from tabletop.engine.paths import with_values
from tabletop.schema import Positive

SHARP = """
from tabletop import Variant, miru, tunable, wrap
from tabletop.schema import Count

@tunable
def SHARP(bonus: Count = 0, label="x") -> Variant:
    def more(original, blow, turn):
        return original(blow, turn) + (bonus if blow.by else 0)
    return Variant("sharp", "miru", procedures=[wrap(miru.procedures.damage, more)])
"""


@tunable
def HEAVY(weight: Positive = 2) -> Variant:
    heavier = wrap(miru.procedures.damage, lambda original, *a: original(*a) * weight)
    return Variant(f"heavy {weight}", "miru", procedures=[heavier])


@tunable
def TOUGH(hp: int = 60) -> Variant:
    return Variant("tough", "miru", rules={"enemies": {"god": {"hp": hp}}})


@pytest.fixture
def sharp(write):
    return write("sharp.py", SHARP)


def test_it_is_compared_and_pickled_by_its_function_and_values(sharp):
    from_file = tabletop.load_variant(sharp).tuned(bonus=3)
    assert HEAVY.tuned(weight=3) == HEAVY.tuned(weight=3) != HEAVY == HEAVY.tuned(weight=2)
    assert miru.game(from_file) != miru.game(from_file.tuned(bonus=4))
    for variant in (from_file, TOUGH.tuned(hp=9)):
        assert pickle.loads(cloudpickle.dumps(variant)) == variant
    assert pickle.loads(pickle.dumps(from_file)).params == {"bonus": 3, "label": "x"}


@pytest.mark.parametrize("variant", [HEAVY.tuned(weight=3), TOUGH.tuned(hp=9)])
def test_a_save_keeps_the_values(variant):
    match = Match.begin(miru.fight.game(variant), seed=1)
    loaded = tabletop.loads(tabletop.dumps(match), variant=HEAVY)
    assert loaded == match
    assert loaded.play_out("basic").state == match.play_out("basic").state


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"wieght": 1}, "Did you mean 'weight'"),
        ({"weight": 0}, "weight: 0 is not between 1"),
        ({"weight": "a"}, "weight: Expected a whole number"),
    ],
)
def test_a_wrong_value_is_refused(values, cause):
    with pytest.raises(VariantError, match=cause):
        HEAVY.tuned(**values)


def test_mistakes_in_making_one_are_named():
    with pytest.raises(InvalidValue, match="must take 'hp' by name, with a default"):
        tunable(lambda hp: Variant("x"))
    with pytest.raises(InvalidValue, match="returned None, not a Variant"):
        tunable(lambda hp=1: None)
    with pytest.raises(VariantError, match="not `tunable`"):
        Variant("plain").tuned(hp=1)


def test_workers_play_the_tuned_values(sharp):
    game = miru.fight.game(tabletop.load_variant(sharp).tuned(bonus=99))
    setup = {"enemy": "wild_dogs", "hp": 20, "items": {"hunting_knife": 1}}
    run = analysis.simulate(game, 400, "basic", setup=setup, seed=1, method="games", workers=2)
    assert (run.outcomes, run.means["decisions"].value) == ({"win": 1.0}, 1)


def test_a_sweep_takes_any_path(sharp):
    fight, dogs = (
        miru.fight.game(sharp),
        {"enemy": "wild_dogs", "hp": 20, "items": {"hunting_knife": 1}},
    )
    [sure] = analysis.sweep(fight, "params.sharp.bonus", [99], bot="basic", setup=dogs).rows
    assert (sure.win.value, sure.decisions) == pytest.approx((1, 1))
    weak, strong = analysis.sweep(fight, "setup.hp", [1, 20], bot="basic").rows
    assert weak.change.value < 0 < strong.change.value


def test_a_path_reaches_into_lists_and_tables():
    values = {
        "Enemies.God.HP": 40,
        "rules.terrains.swamp.events.2-4": "nothing",
    }
    game, _ = with_values(miru.game(), None, values | {"skills.ts1.weapons[1]": "ranged"})
    assert (game.rules.enemies["god"].hp, game.rules.terrains["swamp"].events[3]) == (40, "nothing")
    assert game.rules.skills["ts1"].weapons == (
        "ranged",
        *miru.game().rules.skills["ts1"].weapons[1:],
    )
    game, setup = with_values(
        tabletop.load_game("bitparty"), None, {"setup.party[2].hero": "archer"}
    )
    assert [player.hero for player in game.read_setup(setup).party] == [None, "archer", None]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("a..b", "is not a path"),
        ("", "is not a path"),
        ("a[x]", "is not a path"),
        ("setup.party[4].hero", r"no \[4\] here, where there is a list of 3"),
        ("setup.party[0].hero", r"no \[0\] here"),
        ("setup.party[1].name.first", "no 'first' in 'Ash'"),
        ("params.dog.hp", "No tunable variant 'dog'"),
        ("params.dog", "params.VARIANT.NUMBER"),
        ("movs", "Did you mean 'moves'"),
    ],
)
def test_a_wrong_path_is_named(path, cause):
    with pytest.raises(tabletop.TabletopError, match=cause):
        with_values(tabletop.load_game("bitparty"), None, {path: 1})


def test_set_is_kept_by_the_save_and_amends_a_resumed_game(cli, sharp, tmp_path):
    values = ["enemies.god.hp=41", "params.sharp.bonus=2", "setup.name=Wren"]
    flags = ["--variant", sharp, *[word for value in values for word in ("--set", value)]]
    assert cli("play", "miru", "--bot=basic", "--limit=1", "--save=g.json", *flags).status == 0
    assert cli("replay", "g.json", *flags).status == 0
    assert "was not played with" in cli("replay", "g.json", *flags, "--set=injury_hp=9").err
    assert "began with another" in cli("resume", "g.json", *flags, "--set=setup.name=Al").err
    assert (
        cli("resume", "g.json", "--bot=basic", "--limit=1", *flags, "--set=injury_hp=9").status == 0
    )
    match = tabletop.load(tmp_path / "g.json", variant=sharp)
    assert (match.game.rules.enemies["god"].hp, match.game.rules.injury_hp) == (41, 9)
    assert (match.game.variants[0].params["bonus"], match.state.hero.name) == (2, "Wren")


@pytest.mark.parametrize(
    ("words", "won"),
    [
        (["odds"], lambda out: out["outcomes"]["win"]),
        (["simulate", "-n", "50"], lambda out: out["outcomes"]["win"]),
        (["compare"], lambda out: out["rows"][0]["win"]["value"]),
        (["sweep", "injury_hp", "1"], lambda out: out["base"]["win"]["value"]),
    ],
)
def test_each_study_takes_set(cli, words, won):
    flags = "--set", "enemies.buster_t7.hp=1", "--set", "hero.atk=50", "--bot", "basic", "--json"
    assert won(json.loads(cli(words[0], "miru.fight", *words[1:], *flags).out)) == pytest.approx(1)


def test_every_command_with_variant_has_set(cli):
    from tests.released import public_names

    names = set(public_names())
    takers = [name.removesuffix(" --variant") for name in names if name.endswith(" --variant")]
    # These two only offer variants, for a client to choose among and tune.
    takers = sorted(set(takers) - {"$ tabletop rpc", "$ tabletop serve"})
    assert [name for name in takers if f"{name} --set" not in names] == []
    assert "takes PATH=VALUE" in cli("check", "miru", "--set", "hp").err
