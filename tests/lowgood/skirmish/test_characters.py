import pytest

from tabletop import FrozenMap, Gauge, UnknownName, VariantError
from tabletop.lowgood import skirmish
from tabletop.lowgood.skirmish import Entity, Sheet
from tests.lowgood.skirmish.helpers import (
    BODY,
    GAME,
    SPIRIT,
    TENS,
    WITH_FACTIONS,
    entity,
    fight,
    start,
    turn,
    varied,
)

SINGER = {"faction": "reedfolk", "character_class": "singer"}


def score(*faces, game=GAME, **sheet):
    dice = turn(*faces, game=game)
    rolled = skirmish.procedures.attribute_roll(Sheet(**sheet), "weakness", "Ash", dice)
    assert dice.dice.faces == ()
    return rolled


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((2, 3, 4), 22 - 9),
        ((6, 2, 3, 4), 22 - 15),
        ((6, 2, 2, 6, 2), 22 - 18),
        ((1, 3, 5), 22 - 6),
        ((5, 1, 5), 22 - 6),
        ((6, 4, 5, 1), 22 - 12),
        ((1, 6, 5, 2), 22 - 12),
        ((1, 6, 6, 5, 1), 22 - 8),
        ((1, 1, 5), 19),
        ((1, 1, 1), 19),
        ((6, 5, 5, 5), 1),
        ((6, 6, 6, 5, 5, 5), 1),
    ],
)
def test_sixes_explode_then_ones_remove_and_the_clamp_comes_last(faces, expected):
    assert score(*faces) == expected


@pytest.mark.parametrize(
    ("reading", "kept"),
    [
        ("lowest_other", (1 + 5, 1 + 1)),
        ("itself_too", (5, 0)),
        ("ones_too", (1 + 5, 1 + 5 + 6)),
    ],
)
def test_each_reading_of_what_a_one_removes(reading, kept):
    game = varied(skirmish, options={"one_removes": reading})
    assert [score(1, 3, 5, game=game), score(1, 1, 6, 5, game=game)] == [
        min(19, 22 - each) for each in kept
    ]


def test_a_character_has_twelve_attributes_in_order():
    sheet = skirmish.roll_character(turn(*[3] * 33, 2, 2, 2))
    assert list(sheet.scores.items()) == list(zip(BODY + SPIRIT, [13] * 11 + [16], strict=True))
    assert (sheet.level, sheet.possessions) == (1, ())


def test_a_faction_sets_dice_and_possessions():
    sheet = skirmish.roll_character(turn(*[3] * 35, game=WITH_FACTIONS), faction="Reedfolk")
    changed = {id: score for id, score in sheet.scores.items() if score != 13}
    assert changed == {"weakness": 16, "clumsiness": 10, "vadrlure": 16}
    assert (sheet.faction, sheet.possessions) == ("reedfolk", ("reed cloak",))


def test_a_class_overrides_its_factions_dice_and_adds_its_possessions():
    plain = skirmish.roll_character(turn(*[3] * 37, game=WITH_FACTIONS), **SINGER)
    played = fight(*[3] * 37, game=WITH_FACTIONS, ash={**SINGER, "scores": {}})
    assert played.state.sheets["Ash"] == plain
    assert [plain.scores[id] for id in ("weakness", "attunement", "vadrlure")] == [16, 10, 13]
    assert plain.possessions == ("reed cloak", "bone flute")


def test_a_setup_rolls_only_the_scores_that_it_lacks():
    scores = dict.fromkeys(BODY + SPIRIT[:-1], 10)
    sheet = fight(4, 4, 4, ash={"scores": scores, "possessions": ["rope"]}).state.sheets["Ash"]
    assert (dict(sheet.scores), sheet.possessions) == (TENS, ("rope",))
    assert (
        dict(fight(*[4] * 36, ash={"scores": {}, "character": True}).state.sheets["Ash"].scores)
        == TENS
    )


@pytest.mark.parametrize("attribute", BODY + SPIRIT)
def test_only_failing_a_spirit_attribute_has_a_consequence(attribute):
    sheet = Sheet(FrozenMap(TENS))
    (_, passed), (_, failed) = (skirmish.attempt(sheet, attribute, turn(f)) for f in (10, 9))
    assert (passed.passed, passed.consequence, failed.passed) == (True, "", False)
    assert bool(failed.consequence) == (attribute in SPIRIT)


@pytest.mark.parametrize(
    ("attribute", "word"),
    list(zip(SPIRIT, ["Passion", "Madness", "wicked", "song", "dreams", "worst"], strict=True)),
)
def test_each_consequence_is_its_own_and_is_told(attribute, word):
    after = fight().play(f"try {attribute}", 9)
    assert word in after.story
    assert after.actor == "orc"


def test_skills_and_magic_test_their_attribute():
    ready = fight(game=WITH_FACTIONS, ash={**SINGER, "scores": TENS | {"frailty": 4}})
    assert ready.offers("try") == {*BODY, *SPIRIT, "swimming", "lullaby"}
    assert "Ash passes swimming, on Frailty (4)." in ready.play("try swimming", 4).story
    assert "fails lullaby, on Attunement (10). Another's song" in ready.play("try lullaby", 9).story


def test_an_attempt_takes_the_referees_terms():
    sheet = Sheet(FrozenMap(TENS))
    assert skirmish.attempt(sheet, "Weakness", turn(8), modifier=2)[1].passed
    assert not skirmish.attempt(sheet, "weakness", turn(20, 9), extra_dice=-1)[1].passed


def test_a_sheet_may_be_written_by_hand():
    sheet, tried = skirmish.attempt(Sheet({"Weakness": 5}), "frailty", turn(3, 3, 3, 13))
    assert (dict(sheet.scores), tried.passed) == ({"weakness": 5, "frailty": 13}, True)


@pytest.mark.parametrize(
    ("sheet", "what", "named"),
    [
        (Sheet(), "weaknes", "Did you mean 'weakness'"),
        (Sheet(), "swimming", "attribute or skill"),
        (Sheet(faction="elves"), "weakness", "no faction"),
        (Sheet(character_class="bard"), "weakness", "no class"),
        (Sheet({"strength": 3}), "weakness", "no attribute"),
    ],
)
def test_an_unknown_name_is_refused(sheet, what, named):
    with pytest.raises(UnknownName, match=named):
        skirmish.attempt(sheet, what, turn(game=WITH_FACTIONS))


def test_a_monster_has_a_die_of_hp_and_one_to_hit_for_each_hit_die():
    troll = skirmish.enlist(
        Entity(name="troll", hd=3, hit_die=8, ac=15, damage="d10"), turn(8, 1, 7)
    )
    assert (troll.hp, troll.to_hit, troll.ac) == (Gauge(16, 16), 3, 15)
    orc = fight(6, 2, orc={"hp": None, "hd": 2})["orc"]
    assert (orc.hp, orc.to_hit) == (Gauge(8, 8), 2)
    assert fight(orc={"hd": 2, "to_hit": 0})["orc"].to_hit == 0


def test_a_monsters_attribute_is_rolled_when_first_needed_and_then_kept():
    ready = fight(orc={"hd": 1}).play("wait")
    assert not ready.state.sheets["orc"].scores
    first = ready.play("try stupidity", 6, 1, 2, 13)
    assert dict(first.state.sheets["orc"].scores) == {"stupidity": 13}
    assert "orc fails Stupidity (13)" in first.play("wait").play("try stupidity", 12).story


def test_a_monsters_attribute_die_may_be_any_and_is_clamped():
    assert [score(10, 10, 10, die=10), score(4, 1, 1, die=4)] == [1, 16]
    after = fight(orc={"hd": 1, "attribute_die": 8}).play("wait").play("try frailty", 8, 8, 1, 5)
    assert after.state.sheets["orc"].scores["frailty"] == 5


def test_a_level_brings_what_the_faction_and_class_give():
    fighter = fight(ash={"hp_left": 4})["Ash"]
    raised, sheet = skirmish.level_up(fighter, Sheet(**SINGER), turn(game=WITH_FACTIONS))
    assert (raised.hp, raised.to_hit, sheet.level) == (Gauge(8, 14), 1, 2)
    assert skirmish.level_up(fighter, Sheet(), turn()) == (fighter, Sheet(level=2))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('classes.x = {name = "X", dice = {strength = 3}}', "strength"),
        ('classes.x = {name = "X", dice = {weakness = 0}}', "dice.weakness"),
        ('classes.x = {name = "X", dice = {weakness = 1000}}', "dice.weakness"),
        ('factions.x = {name = "X", skills = {run = "speed"}}', "speed"),
        ('factions.x = {name = "X", magic = {Weakness = "frailty"}}', "name of a skill"),
        ('factions.x = {name = "X", skills = {" " = "frailty"}}', "name of a skill"),
        ("factions.x = {hp_per_level = 1}", "name"),
        ("lowest_score = 20", "lowest_score"),
        ('options.one_removes = "all"', "one_removes"),
    ],
)
def test_a_bad_variant_names_its_fault(write, text, named):
    with pytest.raises(VariantError, match=named):
        skirmish.game(write("bad.toml", f'name = "bad"\n[rules]\n{text}'))


def test_the_default_fighters_have_scores_and_roll_only_the_wolves_hp():
    position = start(skirmish.game(), None, 1, 2, 3, 4)
    assert set(position.state.sheets["scout"].scores) == {*BODY, *SPIRIT}
    assert "guard passes Weakness (7). By the book, only" in position.play("try weakness", 7).story


def test_usual_scores_suit_any_rules():
    game = varied(skirmish, highest_score=9, attributes={"sloth": {"name": "Sloth"}})
    position = start(game, None, 1, 2, 3, 4)
    assert set(position.state.sheets["guard"].scores.values()) == {7, 8, 9}
    assert position.play("try sloth", 5, 5, 4, 8).state.sheets["guard"].scores["sloth"] == 22 - 14
    ash = entity("Ash", usual_scores={"weakness": 3, "luck": 4})
    assert start(game, {"a": [ash]}, 1, 2, 3, 4).state.sheets["Ash"].scores == {"weakness": 3}
