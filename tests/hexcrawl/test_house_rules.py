"""One-offs, the procedures that know the region, and settling."""

import pytest

import tabletop
from tabletop import Match, NewAction, Scripted, Variant, evolve, hexcrawl, on, replace, wrap
from tabletop.hexcrawl import PC, Scene, Setup, procedures
from tabletop.hexcrawl.events import Departed, Uneventful
from tabletop.hexcrawl.state import Context, Encounter
from tabletop.testing import check_game

LOW_CONTEXT = [1] * 8
AMBUSH = Context("violent", 10, "as you set out", "you are stalked and ambushed")
WOLF = Encounter("chance", "Wolf")


def leave(faces, region="topshelf", **house_rule):
    turn = hexcrawl.game(Variant("x", **house_rule)).turn(Scripted(faces))
    scene = hexcrawl.leave_hex(region, turn)
    assert turn.dice == Scripted()
    return scene


def begin(setup=None, **house_rule):
    return Match.begin(hexcrawl.game(Variant("x", **house_rule)), setup=setup)


def reacting(kind, change, setup=None):
    return begin(setup, reactions=[on(kind, lambda state, event, turn: change(state))])


def with_party(*party):
    return lambda state: evolve(state, setup=evolve(state.setup, party=party))


def test_a_one_off_is_told_who_and_where_and_what_it_adds_gets_a_context():
    def followed(scene, use, turn):
        assert (use.id, use.subject.name, use.region.name) == ("bad_news", "Scout", "Solar Desert")
        return evolve(scene, encounters=(*scene.encounters, WOLF))

    rules = {"personal_events": {"bad_news": {"one_off": "followed"}}}
    scene = leave([4, 1, *LOW_CONTEXT], "Solar Desert", rules=rules, effects={"followed": followed})
    assert (scene.encounters[1:], scene.context) == ((WOLF,), AMBUSH)


def test_the_one_off_of_an_event_for_sensitives_runs_for_them_alone():
    match = begin(
        rules={"personal_events": {"lonely_heart": {"one_off": "warn"}}},
        effects={"warn": lambda scene, use, turn: turn.emit(use.subject.name) or scene},
    ).play("depart topshelf", faces=[4])
    for name in ("Scout", "Seer"):
        events = match.play(f"elect {name}", faces=[6]).events
        assert [event for event in events if isinstance(event, str)] == ["Seer"]


def test_the_number_of_checks_is_a_rule():
    match = begin(rules={"checks": 0, "strong_checks": 3})
    assert match.play("depart topshelf", faces=[]).events[1:] == (Uneventful(),)
    match = match.play("signature strong").play("depart topshelf", faces=[5, 6, 4])
    assert match.state.pending.categories == ("personal",)


def test_a_check_can_go_by_the_regions_tags():
    def patrolled(original, region, turn):
        return "faction" if "patrolled" in region.tags else original(region, turn)

    house_rule = {
        "rules": {"regions": {"topshelf": {"tags": ["patrolled"]}}},
        "procedures": [wrap(procedures.region_check, patrolled)],
    }
    assert leave([2, *LOW_CONTEXT], **house_rule).encounters == (Encounter("faction", "Solari"),)
    assert leave([5], "solar_desert", **house_rule) == Scene()


def test_the_context_can_go_by_what_is_met_and_where():
    def named(encounters, region, setup, turn):
        return evolve(AMBUSH, reaction=f"{encounters[0].label} of {region.name}")

    scene = leave([3, 4], procedures=[replace(procedures.scene_context, named)])
    assert scene.context.reaction == "Devil of Topshelf"


def test_settling_no_change_does_nothing_in_any_phase():
    first = begin(Setup(hexes=1))
    asked, over = (first.play("depart topshelf", faces=[face]) for face in (4, 5))
    for match, is_open in ((first, True), (asked, False), (over, False)):
        turn, state = match.game.turn(Scripted()), match.state
        assert (hexcrawl.RULESET.settle(state, state, turn, False), turn.events) == (state, [])
        assert hexcrawl.RULESET.turn_is_open(state) == is_open


def test_ending_the_turn_leaves_a_hex_with_no_check_and_keeps_the_premonition():
    fly = NewAction("fly", when=lambda *_: True, do=lambda state, turn: state, ends_turn=True)
    asked = begin(Setup(hexes=2), actions=[fly]).play("depart topshelf", faces=[4])
    assert fly not in asked.legal_actions
    flown = asked.play("elect Seer", faces=[7, 2]).play("fly", faces=[])
    assert (flown.state.scene, flown.outcome.name) == (Scene(premonition="terrain"), "done")
    check_game(flown.game, decisions=100)


def test_an_action_that_ends_the_turn_keeps_a_scene_of_its_own():
    def hunt(state, turn):
        return evolve(state, scene=Scene((WOLF,)))

    match = begin(actions=[NewAction("hunt", when=lambda *_: True, do=hunt, ends_turn=True)])
    match = match.play("hunt", faces=LOW_CONTEXT).play("hunt", faces=LOW_CONTEXT)
    assert (match.state.scene, match.state.departed) == (Scene((WOLF,), AMBUSH), 2)


def test_a_scene_that_a_reaction_empties_loses_its_context():
    match = reacting(Encounter, lambda s: evolve(s, scene=evolve(s.scene, encounters=())))
    assert match.play("depart topshelf", faces=[1, 1, *LOW_CONTEXT]).state.scene == Scene()


def test_a_short_cut_stops_at_the_journeys_end():
    match = reacting(Departed, lambda state: evolve(state, departed=state.departed + 99))
    match = match.play("depart topshelf", faces=[5])
    assert (match.state.departed, match.outcome.name) == (20, "done")


def test_a_party_cut_to_one_elects_nobody():
    match = reacting(Departed, with_party(PC("Ash"))).play("depart topshelf", faces=[4, 5])
    [event] = match.state.scene.encounters
    assert (event.label, event.subject, match.state.pending) == ("message", "Ash", None)


@pytest.mark.parametrize("check", [4, 5])
@pytest.mark.parametrize("hexes", [1, 20])
def test_a_party_that_is_gone_has_lost_and_its_save_opens(check, hexes):
    match = reacting(Departed, with_party(), Setup(hexes=hexes))
    match = match.play("depart topshelf", faces=[check])
    assert (match.outcome.name, match.legal_actions) == ("loss", ())
    assert tabletop.loads(tabletop.dumps(match), game=match.game) == match


@pytest.mark.parametrize("bot", ["basic", "careful"])
@pytest.mark.parametrize("verb", ["depart topshelf", "elect", "signature"])
def test_the_bots_finish_while_some_way_on_is_left(bot, verb):
    match = begin(Setup(strong_signature=True), forbid=[verb])
    assert match.play_out(bot, limit=200).outcome.name == "done"
