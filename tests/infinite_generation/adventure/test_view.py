import json

import pytest

from tabletop import Match
from tests.infinite_generation.adventure.helpers import (
    OTHER,
    QUEST,
    dungeon,
    event,
    mystery,
    party,
    ruled,
    ties,
    town,
)


def test_the_town_shows_the_search_the_quests_and_who_is_lost():
    assert mystery("lia_fail").view.splitlines()[:2] == [
        "Root Town: Lia Fail",
        "A search of difficulty 8; the trail leads to Lia Fail",
    ]
    assert "Quest for Ash: Slay a Guardian" in event(QUEST, 1).play("accept").view
    assert "SP 50/50  in Netslum" in event(OTHER, 3).view


def test_the_dungeon_shows_progress_and_monsters():
    view = dungeon().after(3).room(6, 2, 2, 4).view
    assert "Δ server  ■■■·······  3/10 rooms" in view
    assert "Snakoid (fire, attack 40 each)\n  [1] 120/120  [2] 120/120" in view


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
    assert at.view.splitlines()[2:8] == [
        "Ash (female, Hacker)  HP 60/100  SP 50/50",
        "  2 Teleport",
        "  Items: Money ×2, Home, Famous Weapons (long arm)",
        "  At Home: Resurrect",
        "  Bonds: Bo 20 (Rival), Cy 0 (Night Owls)",
        "Bo (Hacker)  HP 0/100  SP 50/50  Ghost",
    ]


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
    for text in ("[bold]Ash[/] (\\x1b[31m", "\\x1b[2JBo (", ":smile: {0} (", "[red]Owls\\x07"):
        assert text in run.out
