"""Arms, measures, tallies, stopping early, and sweeps."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

import tabletop
from tabletop import Match, Variant, analysis
from tabletop.analysis import Arm, compare, simulate, sweep
from tabletop.analysis.counting import Use
from tabletop.dice import Seeded
from tests.analysis.games import DUEL, HUNT, duel_wins

SHARP = Variant("sharp", rules={"mine": 4})
BLUNT = Variant("blunt", rules={"weapons": {"bow": {"hits": 1}}})
BY_GAMES = {"max_steps": 1, "seed": 1, "workers": 1}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("options", [{}, {**BY_GAMES, "games": 600}], ids=["exact", "paired"])
def test_each_arm_has_its_own_variant_setup_and_bot(options):
    club = Variant("club", rules={"weapons": {"club": {"hits": 5}}})
    arms = {
        "blunt": BLUNT,
        "one shot": Arm(setup={"shots": 1}),
        "coward": Arm(bot="timid"),
        "club": Arm(variant=club, setup={"weapon": "club", "shots": 1}),
    }
    found = compare(HUNT, arms, **options)
    wins = {"blunt": 11 / 36, "one shot": 1 / 2, "coward": 0, "club": 5 / 6}
    assert [row.name for row in found.rows] == list(wins)
    for row in found.rows:
        assert row.win.low - 1e-9 <= wins[row.name] <= row.win.high + 1e-9
        assert row.change.low - 1e-9 <= wins[row.name] - 3 / 4 <= row.change.high + 1e-9
    assert "Bot: eager; timid in coward." in str(found)
    with pytest.raises(tabletop.SetupError, match="Give it to an Arm alone"):
        compare(HUNT, club, setup={"weapon": "club"})


def test_no_arm_hides_the_base_and_each_idle_one_is_named():
    found = compare(HUNT, {"by the book": Arm(), "same": Arm()})
    assert found.base.name == "(as given)"
    assert [each.partition(" never")[0] for each in found.warnings] == ["by the book", "same"]


def test_exact_measures():
    found = compare(HUNT, BLUNT, measures={"twice": lambda state: 2 * state.shots})
    # One shot is left only if the first one hits.
    assert found.base.means["shots left"].value == approx(1 / 2)
    assert found.rows[0].changes["shots left"].value == approx(1 / 6 - 1 / 2)
    assert found.rows[0].means["twice"].value == approx(2 / 6)


def test_paired_measures_have_the_interval_of_the_differences():
    found = compare(HUNT, BLUNT, games=500, per_game=True, **BY_GAMES)
    differences = found.rows[0].per_game["shots left"] - found.base.per_game["shots left"]
    assert set(differences) == {-1, 0}
    change, student = (
        found.rows[0].changes["shots left"],
        1.9647 * differences.std(ddof=1) / 500**0.5,
    )
    mean = differences.mean()
    assert (change.low, change.high) == approx((mean - student, mean + student), abs=0.002)
    assert change.low < -1 / 3 < change.high


def test_a_measure_cannot_take_the_place_of_the_seeds():
    with pytest.raises(tabletop.InvalidValue, match="its own 'seed'"):
        compare(HUNT, BLUNT, measures={"seed": "shots"}, per_game=True)


def test_tallies_and_usage_count_what_the_matches_show():
    run = simulate(HUNT, 50, seed=2, tally="shots with", usage=True)
    matches = [Match.begin(HUNT, seed=Seeded(2).fork(n).seed).play_out("eager") for n in range(50)]
    shots = sum(2 - match.state.shots for match in matches)
    assert run.tallies == {("shots with", "bow"): shots}
    assert run.usage["actions.shoot"] == Use(50, shots, shots)
    assert run.usage["actions.flee"] == Use(50, shots, 0)
    assert (run.usage["weapons.bow"].met, run.usage["weapons.sling"]) == (50, Use(0, 0, 0))
    # The start is a step too.
    assert simulate(HUNT, 50, seed=2, tally=lambda step: ["a"]).tallies == {"a": 50 + shots}
    with pytest.raises(analysis.SimulationStopped, match="a list of keys"):
        simulate(HUNT, 1, tally=lambda step: "text")
    with pytest.raises(tabletop.TabletopError, match="shots with"):
        simulate(HUNT, 1, tally="shot with")


def test_until_gives_one_result_whatever_the_workers():
    options = {"until": "sign", "seed": 1, "tally": "shots with"}
    alone = compare(HUNT, BLUNT, workers=1, **options)
    assert alone.games < 100
    assert alone.rows[0].change.high < 0
    with ThreadPoolExecutor(3) as threads:
        assert compare(HUNT, BLUNT, executor=threads, **options).as_dict() == alone.as_dict()
    assert compare(HUNT, BLUNT, workers=2, **options).as_dict() == alone.as_dict()


def test_until_a_half_width():
    change = compare(DUEL, SHARP, until=0.04, **BY_GAMES).rows[0].change
    assert 0.07 < change.high - change.low <= 0.08
    assert change.low < duel_wins(4, 2) - duel_wins(3, 2) < change.high


def test_a_measure_that_has_not_yet_differed_is_not_known():
    found = compare(HUNT, BLUNT, bot="timid", until=0.5, games=120, **BY_GAMES)
    assert found.games == 120


@pytest.mark.parametrize("until", ["soon", 0, -1, True, float("nan"), [1]])
def test_a_bad_until(until):
    with pytest.raises(tabletop.InvalidValue, match="`until` is"):
        compare(DUEL, SHARP, until=until)


def test_a_sweep_ranks_every_id_that_fits():
    found = sweep(HUNT, "setup.weapon")
    assert [row.name for row in found.rows] == ["spear", "bow", "sling"]
    assert [row.win.value for row in found.rows] == approx([8 / 9, 3 / 4, 5 / 9])
    with pytest.raises(tabletop.InvalidValue, match="give values"):
        sweep(HUNT, "setup.shots")
    with pytest.raises(tabletop.InvalidValue, match="a list of values"):
        sweep(HUNT, "setup.shots", 3)


def test_where_nobody_wins_the_first_measure_ranks():
    heft = {"heft": lambda state: state.weapon == "spear"}
    assert sweep(HUNT, "setup.weapon", bot="timid", measures=heft).rows[0].name == "spear"


def test_a_sweep_over_two_paths(tmp_path):
    found = sweep(DUEL, {"mine": [1, 3], "theirs": [0, 2, 6]})
    wins = {(mine, theirs): duel_wins(mine, theirs) for mine in (1, 3) for theirs in (0, 2, 6)}
    assert {tuple(row.values.values()): row.win.value for row in found.rows} == approx(wins)
    assert str(found).splitlines()[2].split() == ["3", "100.0%", "75.0%", "50.0%"]
    found.to_csv(tmp_path / "grid.csv")
    last = read_csv(tmp_path / "grid.csv")[-1]
    assert (last["mine"], last["theirs"], float(last["win"])) == ("3", "6", approx(0.5))
    with pytest.raises(tabletop.InvalidValue, match="at most 400"):
        sweep(DUEL, {"mine": range(21), "theirs": range(20)})


def test_every_result_is_plain_json():
    counted = {"games": 5, "usage": True, "per_game": True, "tally": lambda step: [(1, None)]}
    results = [
        analysis.odds(HUNT),
        simulate(HUNT, **counted),
        compare(HUNT, BLUNT),
        sweep(HUNT, {"setup.weapon": None, "setup.shots": [1]}, **counted),
        analysis.tune(DUEL, "mine", between=(1, 6)),
        analysis.report(HUNT, BLUNT, games=5),
    ]
    for result in results:
        data = json.loads(json.dumps(result.as_dict(), allow_nan=False))
        assert data.get("base", data)["bot"] == "eager"


def test_the_seed_on_each_line_of_a_csv_replays_that_game(cli, tmp_path):
    arms = "--arm", "name=weak,set=enemies.buster_t7.hp=4", "--arm", "bot=random"
    run = cli("compare", "miru.fight", *arms, "--bot=basic", "-n", 6, "--per-game", "--csv=a.csv")
    assert run.status == 0
    book = tabletop.miru.fight.game()
    weak = book.with_variant(Variant("w", rules={"enemies": {"buster_t7": {"hp": 4}}}))
    played = {
        "by the book": (book, "basic"),
        "weak": (weak, "basic"),
        "bot=random": (book, "random"),
    }
    lines = read_csv(tmp_path / "a.csv")
    assert [line["arm"] for line in lines] == [name for name in played for _ in range(6)]
    for line in lines:
        game, bot = played[line["arm"]]
        match = Match.begin(game, seed=int(line["seed"])).play_out(bot)
        assert (match.outcome.name, match.decision) == (line["outcome"], int(line["decisions"]))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("compare miru.fight --arm basic", "--arm takes"),
        ("compare miru.fight --arm bot=basic --arm bot=basic", "the same name"),
        ("compare miru.fight --arm bot=basic --until soon", "`until` is"),
        ("compare miru.fight --arm bot=basic --csv a.toml", "must end in"),
        ("tune miru.fight enemies.god.hp 20", "not a range"),
        ("sweep miru.fight enemies.god.hp 1,2 enemies.god.hp 3", "must differ"),
        ("report miru.fight -o a.toml", "must end in"),
    ],
)
def test_mistakes_in_commands(cli, words, cause):
    run = cli(*words.split())
    assert run.status == 2
    assert cause in run.err


def test_odds_goes_on_to_a_simulation_only_at_a_terminal(cli, monkeypatch):
    words = "odds", "miru.fight", "--bot", "basic", "--max-steps", 1
    assert "Simulate it instead" in cli(*words).err
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    run = cli(*words, "--json")
    assert (run.status, run.out) == (2, "")
    run = cli(*words)
    assert "estimates from a simulation" in run.out
    assert "1,000 games" in run.out
    assert "Exact" not in run.out


def test_released_calls_keep_their_defaults():
    found = compare(DUEL, variant=SHARP, **BY_GAMES)
    assert (found.games, found.base.name, found.rows[0].name) == (1000, "by the book", "sharp")
    assert found.base.win == analysis.Estimate.of_share(round(1000 * found.base.win.value), 1000)
    assert not found.base.per_game
    swept = sweep(DUEL, rule="rules.mine", values=iter([1, 5, 2]))
    assert (swept.swept, [row.name for row in swept.rows]) == ("rules.mine", ["1", "5", "2"])
    run = simulate(HUNT)
    assert (run.games, list(run.means)) == (1000, ["decisions"])
