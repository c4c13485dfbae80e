"""Actions, reactions, forbidding, endings and advice, on a stranger's game."""

import pytest

import tabletop
from tabletop import (
    Bag,
    Game,
    IllegalAction,
    InvalidValue,
    Match,
    Memory,
    NewAction,
    Outcome,
    TargetedAction,
    Variant,
    VariantError,
    analysis,
    bitparty,
    evolve,
    miru,
    on,
    replace,
    testing,
    wrap,
)
from tests.engine.duel import DUEL, Duel, Hit, Slain, damage


def game(**parts):
    return Game(DUEL, Variant("house", **parts))


def begun(**parts):
    return Match.begin(game(**parts), seed=1)


def texts(match):
    return [str(action) for action in match.legal_actions]


def always(state, rules):
    return True


def blast(duel, turn):
    return evolve(duel, troll=duel.troll - 1)


@pytest.mark.parametrize(
    ("ends_turn", "after"),
    [(None, Duel(3, 0, 0)), (False, Duel(3, 0, 5)), (True, Duel(2, 0, 5))],
)
def test_the_game_settles_only_after_an_action_that_speaks_of_the_turn(ends_turn, after):
    match = begun(actions=[NewAction("blast", always, blast, ends_turn=ends_turn)])
    assert match.play("blast").play("blast").state == after


def test_an_action_that_ends_the_turn_needs_an_open_one():
    actions = [NewAction(str(n), always, blast, ends_turn=n) for n in (True, False)]
    assert texts(begun(actions=actions).play("sit down")) == ["get up", "False"]
    with pytest.raises(VariantError, match="cannot end a turn, since duel has no `settle`"):
        Game(evolve(DUEL, settle=None), Variant("x", actions=actions))


def throw(duel, target, turn):
    hurt = turn.check(1, 6, 3 if target == "head" else 1, "a throw")
    return evolve(duel, troll=duel.troll - hurt * (2 if target == "head" else 1))


THROW = TargetedAction(
    "throw",
    targets=lambda duel, rules: ["head", "foot", "head"],
    do=throw,
    describe=lambda duel, target, rules: f"at its {target}",
    ends_turn=True,
)


def test_a_targeted_action_is_typed_described_saved_and_undone():
    match = begun(actions=[THROW])
    assert texts(match)[3:] == ["throw head", "throw foot"]
    assert match.game.describe(match.state, match.legal_actions[-1]) == "at its foot"
    after = match.play("throw HEAD", faces=[3])
    assert (after.state, after.events[-1]) == (Duel(3, 0, 5), Slain())
    assert tabletop.loads(tabletop.dumps(after), game=after.game).undo() == match


def heal(duel, event, turn):
    if event.who != "troll":
        return duel
    turn.emit(Hit("troll"))  # Its own event must not set it off again.
    return evolve(duel, hero=duel.hero + 1)


def test_reactions_follow_the_steps_events_and_those_of_settling_but_not_their_own():
    def tip(duel, event, turn):
        return evolve(duel, gold=duel.gold * 10)

    def thorns(duel, event, turn):
        return blast(duel, turn) if event.who == "hero" else duel

    match = begun(reactions=[on(Hit, heal), on(Hit, thorns), on(Slain, tip)])
    assert match.play("swing", faces=[1]).state == Duel(2, 1, 0)
    assert match.play("swing", faces=[4]).state == Duel(3, 0, 50)


def test_reactions_that_never_stop_are_named():
    def again(duel, event, turn):
        return evolve(duel, troll=0 if duel.troll else 1)

    match = begun(reactions=[on(Slain, again), on(Slain, again)], actions=[THROW])
    with pytest.raises(VariantError, match="without end"):
        match.play("throw head", faces=[6])


def test_a_reaction_sees_the_events_of_the_start():
    seen = Memory("told", 0)

    def count(state, event, turn):
        seen.set(turn, seen.get(turn) + 1)
        return state

    variant = Variant("ears", "miru", reactions=[on(tabletop.Told, count)], memories=[seen])
    assert seen.get(Match.begin(miru.game(variant)).state) == 1


# Three swings must hit twice: 1/2. The three tests change that by hand-worked amounts.
def test_exact_odds_follow_a_targeted_action():
    # Two throws at the foot always win. Three at the head miss with chance (1/3)^3.
    thrower = game(actions=[THROW])
    assert analysis.odds(Game(DUEL), "best").outcomes["win"] == pytest.approx(1 / 2)
    assert analysis.odds(thrower, "best").outcomes["win"] == pytest.approx(1)
    at_the_head = game(actions=[THROW], advice=lambda *_: "throw head")
    assert analysis.odds(at_the_head, "basic").outcomes["win"] == pytest.approx(26 / 27)


def test_exact_odds_follow_a_reaction():
    # The first hit comes on swing 1, 2 or 3, and its heal leaves 3, 2 or 1 swings for the second.
    # On swing 3 the troll's reply has felled the hero first, and the heal brings them back.
    wanted = 1 / 2 * 7 / 8 + 1 / 4 * 3 / 4 + 1 / 8 * 1 / 2
    found = analysis.odds(game(reactions=[on(Hit, heal)]), "basic")
    assert found.outcomes["win"] == pytest.approx(wanted)


def test_exact_odds_follow_a_forbidden_action():
    # Random play between a swing and sitting still hits 1 turn in 4, and needs 2 of 3.
    found = analysis.odds(game(forbid=["sit down"]), "random")
    assert found.outcomes["win"] == pytest.approx(3 * (1 / 4) ** 2 * 3 / 4 + (1 / 4) ** 3)
    assert "win" not in analysis.odds(game(forbid=["swing"]), "best").outcomes


def test_text_forbids_by_whole_first_words_and_says_so():
    assert texts(begun(forbid=["SIT"])) == ["swing"]
    assert texts(begun(forbid=["si", "down"])) == ["swing", "sit down", "sit still"]
    with pytest.raises(IllegalAction, match="the house rule 'house' forbids it"):
        begun(forbid="sit down").play("sit down")


def test_a_function_forbids_with_its_reason_and_reads_memories():
    nerve = Memory("nerve", 0)

    def afraid(duel, action, rules):
        return action == "swing" and not nerve.get(duel) and "you lack the nerve"

    match = begun(forbid=[afraid], memories=[nerve])
    with pytest.raises(IllegalAction, match="you lack the nerve"):
        match.play("swing")
    assert match.ask("basic") == "sit still"
    assert match.amend(memories={"nerve": 1}).ask("basic") == "swing"


def test_if_every_action_would_be_forbidden_none_is():
    assert texts(begun(forbid=["get up"]).play("sit down")) == ["get up"]


def test_a_forbidden_default_is_dropped_and_a_bot_falls_back():
    match = begun(forbid=["sit still", "swing"])
    assert (match.game.prompt(match.state).default, match.ask("basic")) == (None, "sit down")


def test_a_bot_is_shown_only_what_is_allowed():
    first = evolve(DUEL, bots={"first": lambda game, duel, roller: game.legal_actions(duel)[0]})
    assert Match.begin(Game(first, Variant("x", forbid=["swing"]))).ask("first") == "sit down"


def test_forbidden_text_is_data_that_is_saved_and_carries_into_a_fight(write):
    path = write("brave.toml", 'game = "miru"\nforbid = ["escape"]')
    match = Match.begin(miru.fight.game(path), seed=1)
    assert "escape" in texts(Match.begin(miru.fight.game(), seed=1))
    assert "escape" not in texts(tabletop.loads(tabletop.dumps(match)))
    assert tabletop.loads(tabletop.dumps(match)) == match != evolve(match, game=miru.fight.game())
    with pytest.raises(VariantError, match=r"No action begins with 'escpe'.*mean 'escape'"):
        miru.game(Variant("typo", forbid=["escpe"]))


def test_an_ending_ends_the_game_unless_the_book_has():
    match = begun(ending=lambda duel, rules: Outcome("escaped") if duel.troll < 2 else None)
    fled = match.play("swing", faces=[6])
    assert (match.outcome, fled.outcome, fled.legal_actions) == (None, Outcome("escaped"), ())
    slain = begun(ending=match.game.variants[0].ending, actions=[THROW])
    assert slain.play("throw head", faces=[6]).outcome == Outcome("win")


def test_advice_is_for_the_games_own_bots_and_only_when_on_offer():
    match = begun(actions=[THROW], advice=lambda game, duel, roller: "throw foot")
    assert str(match.ask("basic")) == "throw foot"
    assert match.play("sit down").ask("basic") == "get up"


def test_a_hint_says_when_a_house_rule_may_change_it():
    def hints(**parts):
        match = begun(**parts)
        return [match.game.describe(match.state, action) for action in ("swing", "sit down")]

    doubtful = ["1 damage (before house rules)", "free"]
    assert hints(forbid=["sit still"]) == ["1 damage", "free"]
    assert hints(procedures=[replace(damage, lambda duel, turn: 2)]) == doubtful
    assert hints(reactions=[on(Hit, heal)]) == doubtful
    assert hints(reactions=[on(Slain, heal)]) == ["1 damage", "free"]


def test_hint_and_odds_say_what_a_fight_leaves_out(cli, write):
    wave = NewAction("wave", always, lambda state, turn: state)
    variant = Variant("friendly", "miru", actions=[wave], ending=lambda *_: None)
    note = "the action 'wave' of 'friendly', the ending of 'friendly'"
    assert note in str(analysis.odds(miru.fight.game(variant), "basic"))
    story = Match.begin(miru.game(variant), seed=0).play_out("basic", limit=10).replay()
    fighting = next(match for match in story if match.state.fight)
    assert ", ".join(analysis.hint(fighting.game, fighting.state).left_out) == note


def forgetful(*arguments):
    pass


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"actions": [NewAction("swing on", always, forgetful)]}, "actions.swing on: `forgetful`"),
        ({"actions": [NewAction("swing on", always, lambda *_: 3)]}, "returned 3.* the next Duel"),
        ({"actions": [evolve(THROW, targets=lambda *_: [Duel()])]}, "a list of texts"),
        ({"actions": [evolve(THROW, targets=lambda *_: "head")]}, "a list of texts"),
        ({"procedures": [wrap(damage, forgetful)]}, "damage: `forgetful` returned None.* number"),
        ({"procedures": [replace(damage, lambda duel, turn: duel)]}, "returned a Duel"),
        ({"reactions": [on(Hit, lambda duel, event, turn: event)]}, "reactions: .* a Hit"),
        ({"ending": lambda *_: "win"}, "ending: .* an Outcome or None"),
        ({"advice": lambda *_: True}, "advice: .* an action"),
    ],
)
def test_a_wrong_result_names_the_variant_and_the_function(parts, cause):
    with pytest.raises(VariantError, match=f"^variant 'house': .*{cause}"):
        match = begun(**parts)
        match.ask("basic")
        match.play(texts(match)[-1] if "actions" in parts else "swing", faces=[6])


def test_a_wrong_result_of_an_effect_is_named():
    variant = Variant("dud", "miru", effects={"obelisk": forgetful})
    match = Match.begin(miru.game(variant))
    with pytest.raises(VariantError, match=r"effects\.obelisk: `forgetful` returned None"):
        match.game.turn(match.dice).effects["obelisk"](match.state, None)


def test_another_games_procedure_of_the_same_name_is_refused():
    foreign = replace(bitparty.procedures.damage, lambda blow, turn: 0)
    with pytest.raises(VariantError, match=r"from tabletop.bitparty.combat, not from miru"):
        miru.game(Variant("mixed up", procedures=[foreign]))


def test_a_key_with_no_near_match_gets_the_valid_ones():
    with pytest.raises(VariantError, match=r"Choose from: start_terrain, .*, scenes\."):
        miru.game(Variant("x", rules={"zzz": 1}))


def test_a_check_fails_for_a_reaction_or_a_forbidden_text_that_never_applied():
    idle = game(reactions=[on(tabletop.Told, heal)], forbid=["dance", "sit still"], actions=[THROW])
    with pytest.raises(testing.CheckFailed) as failed:
        testing.check_game(idle, decisions=300)
    assert failed.value.report.unexercised == (
        "The reaction 'heal' of the variant 'house' never ran.",
        "The variant 'house' forbids 'dance', which no action began with.",
    )


def test_a_check_fails_for_advice_that_is_never_on_offer():
    testing.check_game(game(advice=lambda *_: "swing"), decisions=200)
    with pytest.raises(testing.CheckFailed, match=r"advice of .* never named an action on offer"):
        testing.check_game(game(advice=lambda *_: "swign"), decisions=200)


def holding(memory, value):
    def note(duel, turn):
        memory.set(turn, value)
        return duel

    return begun(memories=[memory], actions=[NewAction("note", always, note)]).play("note")


@pytest.mark.parametrize(
    ("memory", "value"),
    [
        (Memory[str | None]("m", None), "Bo"),
        (Memory[float]("m", 12), 10.5),
        (Memory[tuple[Hit, ...]]("m", ()), (Hit("troll"),)),
        (Memory[object]("m", 0), 1),
        (Memory("m", None), "Bo"),
        (Memory("m", ()), (("Bo", 1),)),
        (Memory("m", Bag()), Bag({"axe": 2})),
    ],
)
def test_a_memory_comes_back_from_a_save_as_it_was(memory, value):
    match = holding(memory, value)
    assert memory.get(tabletop.loads(tabletop.dumps(match), game=match.game).state) == value


@pytest.mark.parametrize(("first", "value"), [(12, 10.5), ((), (Hit("troll"),)), ("", None)])
def test_a_memory_that_would_not_come_back_is_not_saved(first, value):
    with pytest.raises(InvalidValue, match="The memory 'm' cannot be saved"):
        tabletop.dumps(holding(Memory("m", first), value))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (3, "3"),
        (0, "0"),
        (None, "none"),
        (False, "no"),
        (Bag(), "none"),
        (Bag({"Cy": 2, "Bo": 1}), "Bo 1, Cy 2"),
        (frozenset("ba"), "a, b"),
        (("b", "a"), "b, a"),
    ],
)
def test_a_labelled_memory_shows_in_words(value, words):
    match = begun(memories=[Memory("m", value, label="Kept")])
    assert str(match.game.view(match.state)).splitlines()[-1] == f"Kept: {words}"


def test_a_memory_is_not_set_on_a_state():
    memory = Memory("m", 0)
    with pytest.raises(InvalidValue, match="set on the turn, not on a Duel"):
        memory.set(begun(memories=[memory]).state, 1)
