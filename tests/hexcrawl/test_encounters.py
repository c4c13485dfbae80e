import pytest

import tabletop
from tabletop import Match, Scripted, Variant, hexcrawl
from tabletop.hexcrawl import PC, Setup, procedures
from tabletop.hexcrawl.state import ContextModifiers, Encounter
from tabletop.tables import TableSet, read_tables
from tabletop.testing import check_game, play, position
from tests.released import STORED

QUIET_CONTEXT = [1, 1, 1, 1, 1, 1, 1, 1]
PLACE_ONLY = [1, 1, 1, 1]


def run(function, faces, options=()):
    game = hexcrawl.game(Variant("test", rules={"options": dict.fromkeys(options, True)}))
    turn = game.turn(Scripted(faces))
    result = function(turn)
    assert turn.dice == Scripted()
    return result


def leave(faces, options=(), region="topshelf", **arguments):
    return run(lambda turn: hexcrawl.leave_hex(region, turn, **arguments), faces, options)


def labels(category, region="topshelf"):
    def roll(turn):
        return procedures.encounter(category, region, TableSet(), turn).label

    return [run(roll, [face]) for face in range(1, 7)]


def test_the_check():
    results = [run(procedures.encounter_check, [face]) for face in range(1, 7)]
    assert results == ["chance", "terrain", "faction", "personal", None, None]
    assert leave([5]) == hexcrawl.Scene()


def test_chance_and_terrain():
    assert labels("chance") == ["Wildlife"] * 3 + ["Weirdo NPC"] * 2 + ["Wreckage"]
    assert labels("terrain") == ["Flat", "Rocky", "Hills", "Canyon", "Mountain", "Cordillera"]


@pytest.mark.parametrize(
    ("region", "factions"),
    [
        ("Topshelf", "Duster Solari Trucker Devil Devil Other"),
        ("Aunts & Uncles", "Duster Duster Solari Trucker Devil Other"),
        ("Veins of Capricorn", "Duster Solari Trucker Devil Other Other"),
        ("Solar Desert", "Duster Duster Solari Trucker Trucker Devil"),
        ("Mercurial Ponds", "Duster Solari Solari Trucker Other Other"),
    ],
)
def test_region_header_and_factions(region, factions):
    assert labels("faction", region) == factions.split()


def test_an_unknown_region_is_refused():
    with pytest.raises(tabletop.UnknownName, match="Did you mean 'topshelf'"):
        leave([], region="top shelve")


def test_personal_seven():
    ids = [leave([4, face]).encounters[0].label for face in range(1, 7)]
    assert ids == ["bad_news", "leak", "forgotten", "heartbeat", "message", "lonely_heart"]
    assert leave([4, 7, 2]).premonition == "terrain"
    assert leave([4, 1]).context is None
    with pytest.raises(tabletop.InvalidValue, match="d6 cannot show 7"):
        leave([4, 7], ["personal_on_d6"])


def test_personal_subject():
    assert "Lonely Heart" in str(leave([4, 6], subject=PC("Bo", sensitive=True)).encounters[0])
    each = leave([4, 1, 2], ["personal_roll_each"]).encounters
    assert [(e.subject, e.label) for e in each] == [("Scout", "bad_news"), ("Seer", "leak")]


def heard(scene):
    return [each.subject for each in scene.encounters if "Lonely Heart" in each.detail]


def test_the_lonely_heart_reaches_every_sensitive_whoever_is_elected():
    game = hexcrawl.game()
    asked = position(game, "depart topshelf", faces=[4])
    scene = play(game, asked, "elect Scout", [6]).after.scene
    assert (heard(scene), len(scene.encounters)) == (["Seer"], 1)
    party = PC("Al"), PC("Bo", sensitive=True), PC("Cy", sensitive=True)
    assert heard(leave([4, 6], setup=Setup(party=party))) == ["Bo", "Cy"]
    assert heard(leave([4, 6], setup=Setup(party=party), subject=party[2])) == ["Cy", "Bo"]
    assert heard(leave([4, 6], ["only_subject_senses"])) == []
    [lost] = leave([4, 6], setup=Setup(party=party[:1])).encounters
    assert "Only a sensitive" in str(lost)


@pytest.mark.parametrize("faces", [[2, 4], [1, 6]], ids=["canyon", "wreckage"])
def test_terrain_and_things_have_no_reaction_or_surprise(faces):
    found = leave([*faces, 6, 6, 3, 4]).context
    assert (found.reaction, found.surprise) == ("", "")
    assert str(found) == "It is 1000 m away, at the halfway mark."


def test_wildlife_in_a_canyon_still_reacts():
    scene = leave([2, 1, 4, 1, *QUIET_CONTEXT], setup=Setup(strong_signature=True))
    assert [each.label for each in scene.encounters] == ["Canyon", "Wildlife"]
    assert scene.context.reaction == "violent"


def test_a_setup_can_skip_a_column():
    found = leave([1, 1, 6, 6, *PLACE_ONLY], setup=Setup(skipped_columns=("surprise",))).context
    assert str(found) == "They are trusting, 10 m away, as you set out."


def test_a_released_save_keeps_its_readings():
    saved = tabletop.load(STORED / "hexcrawl" / "format1-old-readings.json")
    story = " ".join(str(event) for past in saved.replay() for event in past.events)
    assert "Canyon" in story and "They are violent" in story and "Lonely Heart" not in story
    assert heard(saved.undo().play("elect Scout", faces=[6]).state.scene) == []
    wreck = saved.play("depart topshelf", faces=[1, 6, *QUIET_CONTEXT])
    assert wreck.state.scene.context.reaction == "violent"


def test_premonition():
    assert leave([6], premonition="faction").premonition == "faction"
    scene = leave([4, 3, *QUIET_CONTEXT], premonition="faction")
    assert (scene.encounters, scene.premonition) == ((Encounter("faction", "Trucker"),), None)
    assert leave([4, 7, 1, 7, 3], ["personal_roll_each"]).premonition == "faction"


def test_psychic_double():
    strong = Setup(strong_signature=True)
    assert (
        leave([1, 1, 6, 6, *PLACE_ONLY], setup=strong).encounters
        == (Encounter("chance", "Wreckage"),) * 2
    )
    assert len(leave([5, 2, 1, *PLACE_ONLY], setup=strong).encounters) == 1
    used_once = leave([1, 1, 1, 1, *QUIET_CONTEXT], setup=strong, premonition="terrain")
    assert [encounter.label for encounter in used_once.encounters] == ["Flat", "Wildlife"]


def context(faces, options=(), **setup):
    return run(lambda turn: procedures.context(Setup(**setup), turn), faces, options)


@pytest.mark.parametrize(
    ("pairs", "metre_dice", "mile_dice", "reaction", "metres", "timing", "surprise"),
    [
        ([[1, 1]], [], [], "violent", 10, "as you set out", "ambushed"),
        ([[1, 2], [2, 3]], [3, 4], [5], "threatening", 7, "5 miles out", "you are surprised"),
        ([[3, 3], [4, 4]], [3, 4], [], "dismissive", 70, "at the halfway mark", "nobody"),
        ([[4, 5], [5, 6]], [3], [1], "quizzical", 300, "1 mile short of the end", "not noticed"),
        ([[6, 6]], [], [], "trusting", 1000, "waiting at the end", "exposed"),
    ],
)
def test_context_roll(pairs, metre_dice, mile_dice, reaction, metres, timing, surprise):
    for pair in pairs:
        found = context([*pair, *pair, *metre_dice, *pair, *mile_dice, *pair])
        assert (found.reaction, found.metres, found.timing) == (reaction, metres, timing)
        assert surprise in found.surprise
        assert context([*pair, *metre_dice, *mile_dice], ["one_context_roll"]) == found


def test_context_roll_has_open_ends_and_separate_columns():
    modifiers = ContextModifiers(reaction=20, distance=-20)
    found = context([1, 1, 6, 6, 3, 4, 1, 1], modifiers=modifiers)
    assert (found.reaction, found.metres, found.timing) == ("trusting", 10, "at the halfway mark")
    assert context([3, 4], ["one_context_roll"], modifiers=modifiers).reaction == "trusting"


def test_distances():
    faces = [1, 1, 5, 5, 3, 2, 2, 6, 1, 1]
    assert (context(faces).miles, context(faces).omen) == (6, False)
    assert context(faces, trip_miles=4).miles == 4
    assert [context(faces, sight_metres=sight).omen for sight in (299, 300)] == [True, False]


def test_missing_subtables_are_plugged_in_and_saved(examples, write):
    tables = write("wilds.md", (examples / "wilds.md").read_text())
    setup = write("trip.toml", 'tables = "wilds.md"\nhexes = 2')
    match = Match.begin(hexcrawl.game(), dice=Scripted(), setup=setup)
    tables.unlink()
    match = tabletop.loads(tabletop.dumps(match))
    match = match.play("depart topshelf", faces=[1, 1, 2, 3, 4, *QUIET_CONTEXT])
    assert match.state.scene.encounters[0].detail == "7 dust hares, mid-stampede"
    match = match.play("depart topshelf", faces=[1, 6, *PLACE_ONLY])
    assert (match.state.scene.encounters[0].detail, match.outcome.name) == ("", "done")


def test_the_game_asks_for_a_subject_and_carries_the_premonition():
    game = hexcrawl.game()
    asked = position(game, "depart topshelf", faces=[4])
    assert list(map(str, game.legal_actions(asked))) == ["elect Scout", "elect Seer"]
    warned = play(game, play(game, asked, "elect Seer", [7, 3]).after, "signature strong").after
    met = play(game, warned, "depart solar_desert", [5, 1, 6, *QUIET_CONTEXT]).after
    assert met.scene.encounters == (Encounter("faction", "Devil"),)


def test_the_check_passes_with_tables_and_every_option(examples):
    options = dict.fromkeys(["one_context_roll", "personal_roll_each"], True)
    setup = Setup(tables=read_tables(examples / "wilds.md"), trip_miles=3, strong_signature=True)
    report = check_game(
        hexcrawl.game(Variant("all", rules={"options": options})), setup=setup, decisions=2000
    )
    assert set(report.outcomes) == {"done"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("s.toml", "party = []", "1 to 50 members"),
        ("s.toml", 'party = [{ name = "Al" }, { name = "AL" }]', "must be new"),
        ("s.toml", 'tables = "none.md"', "Cannot read"),
        ("t.md", "## Soup\n\n1. Leek\n2. Pea\n", "None is named for an encounter"),
        (
            "t.md",
            "## Flat\n\n|d4|What|\n|-|-|\n|1|a|\n|4|b|\n\n## Rocky\n\n1. x\n2. y\n",
            "Flat.*gap",
        ),
    ],
)
def test_a_bad_setup_is_refused(write, name, content, cause):
    with pytest.raises(tabletop.TabletopError, match=cause):
        hexcrawl.game().read_setup(write(name, content))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"distance": {"3-5": "2d6 metres"}}, r"rules\.distance\.3-5: This is not part"),
        ({"distance": {"3-5": "d6 - 2"}}, "can be negative"),
        ({"regions": {"remove": list(hexcrawl.game().rules.regions)}}, "at least one"),
        (
            {
                "options": {"personal_on_d6": True},
                "personal": {"dice": "d4", "remove": ["5", "6", "7"]},
            },
            "needs rows for 1 to 6",
        ),
        (
            {"options": {"one_context_roll": True}, "reaction": {"dice": "d6", "1-6": "calm"}},
            "must have the same dice",
        ),
    ],
)
def test_a_variants_tables_are_checked(rules, cause):
    with pytest.raises(tabletop.VariantError, match=cause):
        hexcrawl.game(Variant("x", rules=rules))


@pytest.mark.parametrize(
    ("bot", "on_the_road", "elected"),
    [("basic", "depart topshelf", "elect Scout"), ("careful", "signature faint", "elect Seer")],
)
def test_the_bots(bot, on_the_road, elected):
    game = hexcrawl.game()
    strong = position(game, "signature strong")
    asked = position(game, "depart topshelf", faces=[4])
    assert "personal event" in game.prompt(asked).text
    choices = [str(game.bot(bot)(game, state, None)) for state in (strong, asked)]
    assert choices == [on_the_road, elected]


def test_a_broken_table_that_no_encounter_names_does_no_harm(write):
    tables = "## Soup\n\n|d4|What|\n|-|-|\n|1|a|\n|4|b|\n\n## Rocky\n\n1. scree\n2. slabs\n"
    setup = hexcrawl.game().read_setup(write("t.md", tables))
    assert leave([2, 2, 2, *PLACE_ONLY], setup=setup).encounters[0].detail == "slabs"
