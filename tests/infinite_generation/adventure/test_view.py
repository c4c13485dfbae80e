import json
from xml.etree import ElementTree

import pytest

from tabletop import Match, Variant, evolve
from tabletop import infinite_generation as ig
from tabletop.panels import Sheet
from tests.infinite_generation.adventure.helpers import (
    OTHER,
    dungeon,
    event,
    mystery,
    party,
    ruled,
    ties,
    town,
)


def sheets_of(game, state):
    return {each.title: each for each in game.panels(state) if isinstance(each, Sheet)}


def test_the_town_shows_the_search_the_quests_and_who_is_lost():
    view = mystery("lia_fail").view
    assert view.startswith("Root Town: Lia Fail\n")
    assert "@Lia Fail?" in view
    assert "A search of difficulty 8; the trail leads to Lia Fail" in view
    lost = event(OTHER, 3)
    assert sheets_of(lost.game, lost.state)["Ash"].tags == ("in Netslum",)


def test_the_dungeon_shows_progress_and_monsters():
    at = dungeon().after(3).room(6, 2, 2, 4)
    assert at.view.splitlines()[:2] == ["Δ server: 3/10 rooms cleared", "■ ■ ■ @ · · · · · *"]
    both = sheets_of(at.game, at.state)["[1, 2] Snakoid"]
    assert (both.subtitle, both.stats["attack"]) == ("fire", "40 each")
    hurt = sheets_of(at.game, at.state.hurt_monster(2, 50))
    assert [str(hurt[f"[{n}] Snakoid"].gauges["HP"]) for n in (1, 2)] == ["120/120", "70/120"]
    assert at.game.concerns(at.state, [ig.actions.Hit(1)]) == {ig.actions.Hit(1): "monster 1"}


def test_a_guardians_rage_shows_in_its_attack():
    match = Match.begin(ig.battle.game(), seed=1, setup={"monsters": ["guardian"]})
    sheet = sheets_of(match.game, match.state.hurt_monster(1, 430))["[1] Guardian"]
    assert (sheet.stats["attack"], sheet.tags) == ("70", ("raging",))


def test_a_quest_is_shown():
    game = ig.game()
    state = Match.begin(game, seed=1).state
    errand = ig.state.Errand("guardian", "Ash")
    state = evolve(state, adventure=evolve(state.adventure, quests=(errand,)))
    assert "Quest for Ash: Slay a Guardian" in str(game.view(state))


def test_a_variants_content_is_drawn_and_its_names_stay_text():
    rules = {
        "towns": {"port": {"name": "<Port> & Co", "failure": "thief"}},
        "first_town": "port",
        "servers": {"delta": {"rooms": 100_000}},
        "monsters": {"blob": {"name": "<Blob>", "element": "dark", "hp": 9, "attack": 1}},
    }
    variant = Variant("new", rules=rules)
    match = Match.begin(ig.game(variant), seed=1)
    below = match.play("skip").play("skip").play("skip").play("enter delta")
    horde = {"monsters": [{"monster": "blob", "count": 100}]}
    fight = Match.begin(ig.battle.game(variant), seed=1, setup=horde)
    for each, tiles, texts in (
        (match, 8, {"<Port> & Co"}),
        (below, 60, {"Δ server: 0/100000 rooms cleared"}),
        (fight, 3 + 8, {"[1-100] <Blob>", "and 92 more"}),
    ):
        picture = ElementTree.fromstring(each.game.svg(each.state))
        assert len(picture.findall(".//*[@data-tile]")) == tiles
        assert texts <= set(picture.itertext())


def test_a_sheet_shows_all_that_a_pc_has():
    guild = [{"bond": "guild", "to": "Cy", "name": "Night Owls"}]
    at = town(
        gender="female",
        hp_left=60,
        items=["money"] * 2,
        rare_items=["home", {"id": "famous_weapons", "declared": "long_arm"}],
        stored=["resurrect"],
        friendship={"Bo": 20},
        relationships=ties(Bo="rival") + guild,
        bo={"hp_left": 0},
    )
    ash, bo, _ = sheets_of(at.game, at.state).values()
    assert (ash.subtitle, *map(str, ash.gauges.values())) == ("female, Hacker", "60/100", "50/50")
    assert dict(ash.lists) == {
        "Skills": ("2 Teleport",),
        "Items": ("Money ×2", "Home", "Famous Weapons (long arm)"),
        "At Home": ("Resurrect",),
        "Bonds": ("Bo 20 (Rival)", "Cy 0 (Night Owls)"),
    }
    assert (ash.is_active, bo.is_active, bo.is_out, bo.tags) == (True, False, True, ("Ghost",))


@pytest.mark.parametrize("seed", range(3))
def test_the_view_fits_80_columns_with_five_long_names(seed):
    sheets = [
        {"name": letter * 40, "gender": "g" * 40, "friendship": {other * 40: 200}}
        for letter, other in zip("ABCDE", "BCDEA", strict=True)
    ]
    match = Match.begin(ruled(), seed=seed, setup={"party": sheets, "server": "omega"})
    for step in match.play_out("random", limit=200).replay():
        assert max(map(len, str(step.game.view(step.state)).splitlines())) <= 80


def test_names_stay_text(cli, write):
    guild = [{"bond": "guild", "to": "\x1b[2JBo", "name": "[red]Owls\x07"}]
    sheets = party(
        name="[bold]Ash[/]",
        gender="\x1b[31m",
        relationships=guild,
        bo={"name": "\x1b[2JBo"},
        cy={"name": ":smile: {0}"},
    )
    setup = write("party.json", json.dumps({"party": sheets}))
    run = cli("play", "infinite_generation", "--seed", 1, "--setup", setup, typed="skip\n")
    assert not {"\x1b", "\x07"} & set(run.out)
    for text in ("[bold]Ash[/]  \\x1b[31m", "\\x1b[2JBo  ", ":smile: {0}  ", "[red]Owls\\x07"):
        assert text in run.out
