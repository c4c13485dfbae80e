"""The glossary, the chances in hints, and narration that says why."""

from itertools import product

import pytest

import tabletop
from tabletop import miru
from tabletop.engine.glossary import sections
from tabletop.miru.state import Choosing
from tests.miru.helpers import QUIET, TOWER, duel, morning


@pytest.mark.parametrize("game", [miru.game(), miru.fight.game()], ids=str)
def test_the_glossary_has_every_id_effect_and_verb(game):
    wanted = {(name, id) for name, section in sections(game.rules).items() for id in section}
    wanted |= {("effects", id) for id in game.ruleset.effects}
    wanted |= {("actions", str(action).split()[0]) for action in game.every_action()}
    written = {(term.section, term.id) for term in game.ruleset.glossary(game.rules)}
    assert wanted | {("terms", "goal")} <= written


def test_the_glossary_follows_a_variants_numbers():
    items = {"laser_sword": {"atk": 11}, "sling": {"name": "Sling", "weapon": "ranged", "atk": 2}}
    rules = {"items": items, "camp": {"starvation": 5}, "shop": {"fruit": {"parts": {"sling": 1}}}}
    game = miru.game(tabletop.Variant("x", rules=rules))
    assert "+11 ATK" in game.explain("laser sword")
    assert (
        game.explain("sling") == "Sling: A ranged weapon: +2 ATK; part of the price of the Fruit."
    )
    assert "and 5 HP" in game.explain("escape")


def step(position, text, faces):
    action = position.game.parse_action(position.state, text)
    return position.game.step(position.state, action, tabletop.Scripted(faces))[0]


def share(results):
    results = list(results)
    return f"{round(100 * sum(results) / len(results))}%"


@pytest.mark.parametrize(("known", "successes"), [(1, 0), (2, 1), (3, 2), (4, 0)])
@pytest.mark.parametrize("action", ["use ts1 hunting_knife", "use ts4"])
def test_a_skills_chance_is_the_share_of_rolls_that_train_it(action, known, successes):
    id = action.split()[1]
    skills = {id: successes} | dict.fromkeys(["ts5", "ts6", "ts7"][: known - 1], 0)
    fight = duel("buster_t7", 1, bag="hunting_knife solar_taser", skills=skills)
    rolls = product(range(1, 7), repeat=min(known, 3))
    worked = share(step(fight, action, [*r, 1]).hero.skills[id] > successes for r in rolls)
    assert f": {worked} " in fight.describe(action)


def is_ambushed(state):
    """Grassland E.3 asks a question, but either answer is a fight."""
    if isinstance(state.phase, Choosing):
        return "grassland_e3" in state.story.seen
    return state.fight is not None


def test_the_chance_of_an_ambush_is_the_share_of_rolls_that_bring_one():
    blank = morning(seen="forest_e1 swamp_e6")
    rolls = product(range(1, 7), repeat=4)
    ambushed = share(is_ambushed(step(blank, "move e", [*r, 1, 1])) for r in rolls)
    assert f" {ambushed} ambush" in blank.describe("move e")
    for terrain in blank.game.rules.terrains:
        known = morning(terrain={"F07": terrain}, seen="forest_e1")
        ambushed = share(is_ambushed(step(known, "move e", [n, 1, 1])) for n in range(1, 7))
        assert known.describe("move e").endswith(f" {ambushed} ambush")


def told(position):
    return " ".join(map(str, position.events))


def test_a_blow_shows_every_modifier():
    fight = duel("buster_t7", 1, bag="hunting_knife leather_jacket", skills={"ts1": 0})
    hit, fumble = (told(fight.play("use ts1 hunting_knife", face, 1)) for face in (1, 2))
    assert "(ATK 1 + Hunting Knife 4 + Dodge & Strike 2 = 7, DEF 3)" in hit
    assert "(ATK 3, DEF 1 + Sleeper's Leather Jacket 1 - failed skill 2 = 0)" in fumble


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (duel("wild_dogs", 3), "Wild Dogs attack, with 8 HP"),
        (duel("wild_dogs", 3), "Wild Dogs hit Ada"),
        (duel("alligator", 1), "Alligator misses"),
        (morning(hp=20, ep=20).play("move e", *QUIET).play("eat meal_bar"), "keeps you fed"),
        (morning(39, icons={"A01": TOWER}).play("move e", *QUIET).sleep(), "at A01 has woken"),
        (morning(known="F07", icons={"F07": TOWER}).play("move e", 2), "sleeps until day 40"),
        (morning().meet("mountain_e3"), "bowl will have filled again"),
        (morning().meet("mountain_e3"), "no Bits to lose"),
        (morning(seen="swamp_r1 swamp_r2").meet("swamp_r1"), 'have seen "The Eternal Flame"'),
    ],
)
def test_narration_says_why(position, words):
    assert words in told(position)
