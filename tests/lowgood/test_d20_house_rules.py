"""One-offs, procedures and settling, in the skirmish and in light fantasy."""

import pytest

from tabletop import (
    Gauge,
    InvalidValue,
    Match,
    NewAction,
    Rolled,
    Scripted,
    Told,
    Variant,
    VariantError,
    dumps,
    evolve,
    loads,
    on,
    replace,
    wrap,
)
from tabletop.lowgood import fkr, skirmish
from tabletop.lowgood.d20.events import Attacked, Harmed
from tests.lowgood.fkr import helpers as party
from tests.lowgood.skirmish.helpers import FACTIONS, entity, fight

BOTH = pytest.mark.parametrize("system", [skirmish, fkr], ids=["skirmish", "fkr"])
REFEREED = pytest.mark.parametrize("referee", [False, True])


def brawl(system, *faces, referee=False, orc=(), **parts):
    """Ash, Bo, an orc and a rat, in that order. All have 10 HP, AC 10 or 12, +1 to hit and a d6."""
    game = system.game(Variant("x", **parts))
    if system is fkr:
        heroes = [party.hero(name=name, weapon="normal") for name in ("Ash", "Bo")]
        foes = [party.orc(hp=10, ac=12, **dict(orc)), party.orc(name="rat", hp=10, ac=12)]
        return party.fight(*heroes, faces=faces, game=game, enemies=foes, referee=referee)
    a = [entity(name, ac=10, to_hit=1) for name in ("Ash", "Bo")]
    b = [entity("orc", to_hit=1, **dict(orc)), entity("rat", to_hit=1)]
    return fight(*faces, game=game, a=a, b=b, referee=referee)


def changed(state, *names, **changes):
    for name in names:
        state = state.with_fighter(evolve(state.fight.named(name), **changes))
    return state


def slain(state, *names):
    return changed(state, *names, hp=Gauge(0, 10))


def action(do, ends_turn=False):
    return [NewAction("do it", when=lambda *_: True, do=do, ends_turn=ends_turn)]


def up(position):
    return position.state.fight.fighter.name


def deaths(position):
    return [e.who for e in position.events if isinstance(e, Harmed) and not e.hp_left]


def strike(position, target, *faces):
    if position.state.fight.refereed:
        return position.play(f"attack {target}").play("roll", *faces)
    return position.play(f"attack {target}", *faces)


def drain(state, use, turn):
    return state.with_fighter(use.who.heal(use.damage, turn))


@BOTH
@REFEREED
def test_settling_nothing_does_nothing_in_any_state(system, referee):
    setup = {"referee": referee}
    if system is fkr:
        setup["party"] = [party.hero(best="dexterity")]
    for past in Match.begin(system.game(), seed=1, setup=setup).play_out("random").replay():
        turn = system.game().turn(Scripted([]))
        assert system.RULESET.settle(past.state, past.state, turn, False) == past.state
        assert turn.events == []
        is_asked = "wait" in map(str, past.legal_actions)
        assert system.RULESET.turn_is_open(past.state) == is_asked


@BOTH
@REFEREED
@pytest.mark.parametrize("kill", [slain, None], ids=["silently", "by hurt"])
def test_a_reaction_that_kills_the_next_fighter_moves_the_turn_on(system, referee, kill):
    def backlash(state, event, turn):
        bo = state.fight.named("Bo")
        return kill(state, "Bo") if kill else state.with_fighter(bo.hurt(10, turn))

    after = strike(brawl(system, referee=referee, reactions=[on(Attacked, backlash)]), "orc", 1)
    assert (deaths(after), up(after), after.outcome) == (["Bo"], "orc", None)


@BOTH
@REFEREED
def test_a_reaction_that_kills_the_last_foe_wins_and_each_death_is_told_once(system, referee):
    rout = on(Attacked, lambda state, event, turn: slain(state, "orc", "rat"))
    ready = brawl(system, referee=referee, reactions=[rout]).with_fighter("orc", hp=Gauge(2, 10))
    after = strike(ready, "orc", 20, 2)
    assert (deaths(after), after.outcome) == (["orc", "rat"], "win")


@BOTH
@REFEREED
def test_a_reaction_that_saves_the_last_of_a_side_lets_the_fight_go_on(system, referee):
    def rise(state, event, turn):
        return state.with_fighter(state.fight.named(event.who).heal(3, turn))

    ready = brawl(system, referee=referee, reactions=[on(Harmed, rise)])
    ready = ready.with_fighter("rat", out=True).with_fighter("orc", hp=Gauge(2, 10))
    after = strike(ready, "orc", 20, 6)
    assert (after.outcome, after.hp("orc"), up(after)) == (None, 3, "Bo")


@BOTH
@REFEREED
@pytest.mark.parametrize(("ends_turn", "next_up"), [(False, "Ash"), (True, "Bo")])
def test_an_action_spends_the_turn_only_if_it_says_so(system, referee, ends_turn, next_up):
    bomb = action(lambda state, turn: slain(state, "orc"), ends_turn)
    after = brawl(system, referee=referee, actions=bomb).play("do it")
    assert (deaths(after), up(after), after.state.fight.ruling) == (["orc"], next_up, None)


@BOTH
@pytest.mark.parametrize(
    ("asked", "victim", "prompt"),
    [
        (["attack orc"], "orc", "What does Ash do?"),
        (["attack orc"], "Ash", "What does Bo do?"),
        (["attack orc"], "rat", "Ash wants to attack orc."),
        (["wait", "harm orc"], "orc", "What comes of it?"),
        (["wait", "harm orc"], "rat", "By how much?"),
    ],
)
def test_the_referee_is_not_asked_about_the_fallen(system, asked, victim, prompt):
    ready = brawl(system, referee=True, actions=action(lambda state, turn: slain(state, victim)))
    assert ready.then(*asked, "do it").prompt.text.startswith(prompt)


@pytest.mark.parametrize(
    ("victims", "outcome", "actor"),
    [(["Ash"], None, "Bo"), (["orc"], "win", None), (["Ash", "Bo"], "loss", None)],
)
def test_a_death_before_the_perks_are_chosen_counts(victims, outcome, actor):
    game = fkr.game(Variant("x", actions=action(lambda state, turn: slain(state, *victims))))
    after = party.fight(party.hero(best="dexterity"), party.hero(name="Bo"), game=game)
    after = after.play("do it")
    assert (after.outcome, after.state.undecided, deaths(after)) == (outcome, (), victims)
    assert outcome or game.actor(after.state) == actor


@BOTH
def test_a_reaction_at_the_start_can_take_the_first_turn_away(system):
    dazed = on(Rolled, lambda state, event, turn: changed(state, "Ash", turns_to_miss=1))
    rolled = replace(
        system.procedures.initiative, lambda s, f, turn: f.name == "Ash" and turn.d6("i")
    )
    assert up(brawl(system, 6, reactions=[dazed], procedures=[rolled])) == "Bo"


@BOTH
def test_missed_turns_are_told_shown_and_counted_down(system):
    ready = brawl(system).with_fighter("Bo", turns_to_miss=2)
    assert "turns to miss 2" in ready.view.replace("\xa0", " ")
    after = ready.play("wait")
    assert (up(after), after["Bo"].turns_to_miss) == ("orc", 1)
    assert Told("Bo misses a turn.") in after.events
    assert up(after.then(*["wait"] * 6)) == "Bo"


def test_a_fight_in_which_nobody_ever_acts_is_refused(monkeypatch):
    monkeypatch.setattr("tabletop.lowgood.d20.rounds._MAX_PASSES", 20)
    asleep = replace(
        skirmish.procedures.start_of_turn,
        lambda state, turn: changed(state, state.fight.fighter.name, turns_to_miss=1),
    )
    with pytest.raises(InvalidValue, match="nobody can act"):
        brawl(skirmish, procedures=[asleep])


@BOTH
def test_the_start_of_a_turn_can_kill_the_one_whose_turn_it_is(system):
    def poison(state, turn):
        return slain(state, "Bo") if state.fight.fighter.name == "Bo" else state

    after = brawl(system, procedures=[replace(system.procedures.start_of_turn, poison)]).play(
        "wait"
    )
    assert (deaths(after), up(after)) == (["Bo"], "orc")


@BOTH
def test_surprise_at_the_start_of_the_fight(system):
    surprise = replace(
        system.procedures.start_of_fight, lambda s, turn: changed(s, "Ash", "Bo", turns_to_miss=1)
    )
    assert up(brawl(system, procedures=[surprise])) == "orc"


@BOTH
def test_the_highest_initiative_acts_first_and_equals_keep_their_places(system):
    rolled = replace(system.procedures.initiative, lambda state, fighter, turn: turn.d6("first"))
    ready = brawl(system, 2, 5, 5, 6, procedures=[rolled])
    assert (ready.names, up(ready)) == (["rat", "Bo", "orc", "Ash"], "rat")


def test_a_companion_follows_its_character_whatever_the_initiative():
    late = replace(fkr.procedures.initiative, lambda state, fighter, turn: fighter.side == "b")
    heroes = party.hero(best="charisma", companion_hp=4), party.hero(name="Bo")
    ready = party.fight(*heroes, game=fkr.game(Variant("x", procedures=[late])))
    assert ready.names == ["orc", "Ash", "Ash's companion", "Bo"]
    assert [(c.name, c.companion_hp) for c in fkr.party_after(ready.state)] == [
        ("Ash", 4),
        ("Bo", None),
    ]


@pytest.mark.parametrize(("system", "seat"), [(skirmish, "imp"), (fkr, "Bo")])
def test_a_new_fighter_joins_at_the_end_of_the_order(system, seat):
    imp = system.Fighter("imp", "a", Gauge(3, 3), 10, 0, "d4")
    after = brawl(system, actions=action(lambda state, turn: state.with_fighter(imp), True))
    after = after.then("do it", "wait", "wait", "wait")
    assert (up(after), after.game.actor(after.state)) == ("imp", seat)
    assert after.play("attack orc", 12, 4).hp("orc") == 6


@BOTH
@REFEREED
def test_a_wrapper_of_perform_can_kill_others_than_the_target(system, referee):
    def quake(original, state, deed, terms, turn):
        return slain(original(state, deed, terms, turn), "Ash", "Bo")

    ready = brawl(system, referee=referee, procedures=[wrap(system.procedures.perform, quake)])
    after = strike(ready, "orc", 1)
    assert (deaths(after), after.outcome) == (["Ash", "Bo"], "loss")


@BOTH
def test_an_enemys_one_off_runs_after_a_hit_and_is_told_the_damage(system):
    ready = brawl(system, orc={"one_off": "drain"}, effects={"drain": drain})
    ready = ready.with_fighter("orc", hp=Gauge(2, 10)).then("wait", "wait")
    assert ready.play("attack Bo", 8).hp("orc") == 2
    after = ready.play("attack Bo", 9, 4)
    assert (after.hp("Bo"), after.hp("orc")) == (6, 6)


def test_a_perks_one_off_runs_after_the_characters_hits():
    perks = {"intelligence": {"one_off": "drain"}}
    ready = brawl(fkr, rules={"perks": perks}, effects={"drain": drain})
    assert ready.with_fighter("Ash", hp=Gauge(1, 10)).play("attack orc", 11, 3).hp("Ash") == 4


def away(state, use, turn):
    return state.with_fighter(evolve(use.target, out=True))


SHOVE = {"target": "foe", "one_off": "away"}


def test_magic_in_a_skirmish_takes_a_target_and_works_only_if_passed():
    lull = Variant("x", rules={"skills": {"lullaby": SHOVE}}, effects={"away": away})
    ready = fight(game=skirmish.game([FACTIONS, lull]), ash={"character_class": "singer"})
    assert {text for text in ready.offers("try") if "lullaby" in text} == {"lullaby on orc"}
    assert ready.play("try lullaby on orc", 9).outcome is None
    assert ready.play("try lullaby on orc", 10).outcome == "win"


def test_a_check_in_light_fantasy_takes_a_target_and_survives_a_save_before_the_referee():
    shove = Variant("x", rules={"skills": {"strength": SHOVE}}, effects={"away": away})
    setup = fkr.Setup(party=(party.hero(),), enemies=(party.orc(),), referee=True)
    for face, outcome in ((10, "None"), (9, "win")):
        match = Match.begin(fkr.game(shove), dice=Scripted([face]), setup=setup)
        match = loads(dumps(match.play("try strength on orc")), variant=shove)
        assert str(match.play("roll").outcome) == outcome


def test_failing_an_attribute_runs_its_one_off():
    doom = Variant("x", rules={"attributes": {"milkdoom": {"one_off": "go"}}}, effects={"go": away})
    ready = fight(game=skirmish.game(doom))
    assert ready.play("try milkdoom", 10).outcome is None
    assert ready.play("try milkdoom", 9).outcome == "loss"


@BOTH
def test_a_skill_that_nobody_has_and_an_unknown_one_off_are_refused(system):
    with pytest.raises(VariantError, match=r"rules\.skills\.juggling: Nobody has this"):
        system.game(Variant("x", rules={"skills": {"juggling": {}}}))
    with pytest.raises(VariantError, match="'away' is not among the effects"):
        system.game(Variant("x", rules={"skills": {"juggling": SHOVE}}))


def wizard(domain, **parts):
    game = fkr.game(Variant("x", rules={"domains": {"illusion": domain}}, **parts))
    return party.fight(party.hero("wizard", level=2, wounds=7), game=game)


def test_a_spell_with_a_target_and_no_effect_reaches_spell_effect():
    vanish = replace(fkr.procedures.spell_effect, lambda c, d, target, t: evolve(target, out=True))
    assert wizard({"target": "foe"}).play("invoke illusion on orc").hp("orc") == 30
    ready = wizard({"target": "anyone"}, procedures=[vanish])
    assert {"illusion on Ash", "illusion on orc"} <= ready.offers("cast")
    assert ready.play("invoke illusion on orc").outcome == "win"


def test_a_spells_one_off_follows_its_effect_and_a_spell_on_nobody_is_on_the_caster():
    leech = wizard({"effect": "harm", "die": 12, "one_off": "drain"}, effects={"drain": drain})
    assert leech.play("invoke illusion on orc", 12, 1).hp("orc") == 17
    assert leech.play("invoke illusion on orc", 2, 1).hp("Ash") == 4
    assert wizard({"one_off": "go"}, effects={"go": away}).play("invoke illusion").outcome == "loss"


def test_a_domains_own_modifier_and_a_classs_base_hp():
    assert wizard({"effect": "ward", "modifier": 5}).play("invoke illusion on Ash")["Ash"].ac == 15
    assert brawl(fkr, rules={"classes": {"warrior": {"base_hp": 7}}}).hp("Ash") == 17


def test_a_fighter_has_the_tags_of_all_that_it_is():
    rules = {
        "classes": {"warrior": {"tags": ["bold"]}},
        "perks": {"intelligence": {"tags": ["sly"]}},
    }
    ready = party.fight(party.hero(tags=("elf",)), game=fkr.game(Variant("x", rules=rules)))
    assert ready["Ash"].tags == ("elf", "bold", "sly")
    game = skirmish.game(
        [FACTIONS, Variant("x", rules={"factions": {"reedfolk": {"tags": ["wet"]}}})]
    )
    ready = fight(game=game, ash={"faction": "reedfolk", "tags": ["elf"]})
    assert fight(game=game, a=skirmish.survivors(ready.state))["Ash"].tags == ("elf", "wet")


def test_a_blow_knows_its_fight_its_kind_and_its_weapon():
    seen = []

    def watch(original, blow, turn):
        seen.append((len(blow.fight.fighters), blow.how, blow.weapon))
        return original(blow, turn)

    game = fkr.game(Variant("x", procedures=[wrap(fkr.procedures.damage_roll, watch)]))
    party.fight(party.hero(ranged_weapon="big"), game=game).play("shoot orc", 20, 1)
    assert seen[-1] == (2, "shoot", "big")


def test_changing_a_character_changes_its_fighter():
    ready = party.fight(party.hero())
    armed = evolve(ready.state.party["Ash"], armour="heavy", weapon="big")
    ash = fkr.with_character(ready.state, armed, ready.game.rules).fight.named("Ash")
    assert (ash.ac, ash.damage) == (16, "d10")


def test_no_draw_is_called_while_a_one_off_or_a_foe_of_other_tags_is_left():
    def immune(original, blow, turn):
        return "ghost" not in blow.target.tags and original(blow, turn)

    ghosts = wrap(skirmish.procedures.can_hurt, immune)
    game = skirmish.game(Variant("x", procedures=[ghosts], effects={"away": away}))
    ash, ghost = {"tags": ["ghost"]}, entity("ghost", ac=5, tags=["ghost"])
    assert fight(game=game, ash=ash, b=[ghost]).outcome == "draw"
    assert fight(game=game, ash=ash, b=[ghost, entity("orc")]).outcome is None
    assert fight(game=game, ash=ash | {"one_off": "away"}, b=[ghost]).outcome is None
