"""Hints, refusals, narration and standing answers, for a player without the book."""

from itertools import product

import pytest

import tabletop
from tabletop import Match
from tabletop import infinite_generation as ig
from tests.infinite_generation.adventure.helpers import (
    MIMIC,
    OTHER,
    QUEST,
    dungeon,
    event,
    mystery,
    party,
    row,
    ties,
    town,
)
from tests.infinite_generation.battle.helpers import SKILLED, fight, foe
from tests.infinite_generation.test_settling_anywhere import positions


def share(dice, is_hit):
    """As a hint gives it, by counting every way that the dice can fall."""
    throws = list(product(range(1, 7), repeat=dice))
    return f"{sum(map(is_hit, throws)) / len(throws):.0%}"


def refusal(at, text):
    with pytest.raises(tabletop.IllegalAction) as refused:
        at.game.parse_action(at.state, text)
    return refused.value.reason


def out_of_reach(at):
    return {str(action): why for action, why in at.game.out_of_reach(at.state).items()}


def test_at_every_question_each_action_has_a_short_hint_and_the_default_is_legal():
    for game, state in (position for each in positions().values() for position in each):
        actions = game.legal_actions(state)
        assert game.prompt(state).default in (None, *actions)
        assert all(why != "not now" for why in game.out_of_reach(state).values())
        for action in actions:
            hint = game.describe(state, action)
            assert len(hint) <= 66 and (hint or str(action) in ("pass", "decline"))
            assert game.ruleset.read_action(state, str(action), game.rules) == action


@pytest.mark.parametrize("size", [1, 3, 4])
def test_attacking_and_running_give_their_chance_and_the_monsters_attack(size):
    ready = fight(*[{}] * size, vs=["mimic", {"monster": "sky_fish", "count": 2}])
    for hint in map(ready.describe, ("attack", "run")):
        assert hint.startswith(share(size, lambda dice: 1 not in dice)) and hint.endswith("110")


@pytest.mark.parametrize("depth", [0, 2])
def test_a_room_gives_its_chance_of_a_battle(depth):
    chance = share(2, lambda dice: sum(dice) + depth in (6, 7, 10, 12, 13, 17))
    assert dungeon("omega").after(10 * depth).describe("advance").endswith(f"{chance} a battle")


def test_so_does_a_town_event():
    assert share(2, lambda dice: dice[0] >= 5 and dice[1] == 6) in town().describe("event")


def test_a_search_gives_its_chance_its_risk_and_what_a_helper_adds():
    at = mystery("dun_loireag", bo={"rare_items": ["epitaph_fragment"]})
    two, three = (share(count, lambda dice: sum(dice) + 1 >= 8) for count in (2, 3))
    hint = f"0% alone, {three} with all, then 17% a battle; else 20 damage each"
    assert at.describe("search") == hint
    assert at.play("search").describe("assist").startswith(f"0% becomes {two}")
    assert at.play("go lia_fail").describe("search").startswith("wrong town")
    assert row(11).describe("search").startswith(share(3, lambda dice: sum(dice) >= 7))


def test_money_shows_the_rows_on_either_side():
    at = dungeon(items=["money"]).room(6)
    assert [at.describe(text) for text in ("money down Ash", "pass", "money up Ash")] == [
        "5 is treasure_box: a roll on 'reward'",
        "save it; 6 is portal: a battle",
        "7 is portal: a battle",
    ]
    assert at.play("pass", *MIMIC).describe("money down Ash").startswith("11 is Gladiator: 1-2 ×")


def test_prizes_and_lures_give_the_numbers_in_force():
    rules = {"rare_items": {"staff_of_healing": {"amount": 35}}, "monsters": {"snakoid": {"hp": 7}}}
    game = ig.game(tabletop.Variant("x", rules=rules))
    assert "35 HP" in mystery(game=game).search(5, 3, then=[1]).describe("take staff_of_healing")
    lure = row(6, *MIMIC, game=game, rare_items=["aromatic_grass"]).describe("lure snakoid")
    assert lure == "1-2 × 7 HP, attack 40, fire"


def test_a_skills_hint_counts_a_weakness_and_a_blows_hint_a_data_bugs_floor():
    asked = fight(SKILLED, vs=[foe(element="fire"), foe(hp=60, data_bug=True)]).attack(6)
    assert asked.describe("skill douse on 1").startswith("70 damage")
    assert asked.describe("hit 2") == "10 damage: a Data Bug keeps 50 HP"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("retreat", "only when someone is a Ghost"),
        ("use Health Drink on ash", "Ash has none, but Bo has"),
        ("use resurrect on Bo", "it would do nothing"),
        ("recover with Bo", "it takes 50 friendship, and Bo has 0"),
        ("bond lover with Bo", "it takes an Unrequited Love first"),
        ("bond guild with Bo", "a Guild takes 3 PCs"),
        ("abandon boss", "no such open quest"),
        ("call Cy", "Cy has nothing to do"),
        ("attack", "On to the next room?"),
    ],
)
def test_a_refusal_says_why(text, reason):
    at = dungeon(items=["resurrect"], friendship={"Bo": 100}, bo={"items": ["health_drink"]})
    assert reason in refusal(at, text)


def test_what_is_out_of_reach_is_listed_with_its_reason():
    assert out_of_reach(fight({}, can_escape=False)) == {
        "run": "there is no escape from this battle"
    }
    assert out_of_reach(mystery().search(5, 3, then=[1])) == {"take laboratory": "it needs a Home"}
    poor = fight(SKILLED | {"sp_left": 5}, vs=[foe(), foe()]).attack(3)
    assert out_of_reach(poor) == {"skill jab": "it costs 10 SP, and Ash has 5"}
    farewell = out_of_reach(dungeon().clear())
    assert farewell["bond partner with Bo"] == "it takes 80 friendship, and Ash has 10"


def test_yes_no_and_other_words_are_understood():
    for at, text, meant in [
        (event(QUEST, 6), "y", "accept"),
        (event(QUEST, 6), "No", "decline"),
        (town(items=["money"]), "yes", "event"),
        (fight({}), "flee", "run"),
    ]:
        assert str(at.game.parse_action(at.state, text)) == meant


def test_narration_shows_modifiers_and_says_why_nothing_happens():
    deep = dungeon("omega", rare_items=["epitaph_fragment"]).after(10).room(7, 1, 2, 3).story
    assert "Depth +1 makes it 8" in deep and "7 (Epitaph Fragment +1) against 6 (depth +1)" in deep
    assert "a 1 from Bo" in fight({}, {}).attack(3, 1).story
    assert "only help a Grunty User" in row(3).story
    assert "a healing skill" in row(2).story
    assert "Ash has no rare item to trade" in event(OTHER, 2).story
    rival = fight({"sp": 20, "sp_left": 0, "relationships": ties(Bo="rival")}, {})
    assert "outdoes a Rival" in rival.attack(3, 2).story


def asked_after_always(seat, topic, **setup):
    """How often a whole adventure asks that seat on that topic, and how often it would have."""
    match, asked, silent = Match.begin(ig.game(), seed=1, setup=setup), 0, 0
    while not match.outcome:
        if (match.actor, match.game.prompt(match.state).topic) == (seat, topic):
            if match.play_forced(limit=1).decision == match.decision:
                match, asked = match.always(), asked + 1
            match, silent = match.play_forced(limit=1), silent + 1
        else:
            match = match.play_out("basic", limit=1)
    return asked, silent


def test_one_standing_answer_saves_money_or_silences_the_administrator():
    for asked, silent in (
        asked_after_always("Ash", "money", party=party(items=["money"], hp=900)),
        asked_after_always("Gil", "administrator", administrator="Gil"),
    ):
        assert asked == 1 and silent > 10


def test_a_silent_administrator_can_be_called_into_a_battle_and_set_hp():
    match = Match.begin(ig.game(), seed=1, setup={"party": party(), "administrator": "Gil"})
    for text in ("skip", "skip", "skip", "enter delta", "advance", "fix portal", "fix mimic"):
        match = match.play(text)
    match = match.always().play_forced().play("attack", faces=[1, 3, 4])
    called = match.play("call Gil").play_forced()
    assert called.actor == "Gil"
    after = called.play("assign breath to 1").amend(values={"Bo hp": 0, "Mimic hp 1": 5})
    assert (after.state.party["Bo"].is_ghost, after.state.battle.hp_of(1)) == (True, 5)
    assert after.play("pass").actor == "Ash"
    won = after.amend(values={"Mimic hp 1": 0})
    assert "The battle is won." in map(str, won.events)
    assert list(won.replay())[-1].state == won.state
