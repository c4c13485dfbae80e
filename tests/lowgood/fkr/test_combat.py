import pytest
from attrs import evolve

from tabletop import Gauge, InvalidValue, SetupError, VariantError, replace
from tabletop.lowgood import fkr
from tests.lowgood.fkr.helpers import GAME, fight, hero, orc, ruled, turn
from tests.lowgood.skirmish.helpers import start, varied

ORC = fkr.enlist(orc(), turn())
THIEF, LEADER = hero("thief", "strength"), hero(best="charisma")


def test_an_enemy_has_a_d6_of_hp_and_one_to_hit_for_each_hit_die():
    ready = fight(hero(), enemies=[orc(hd=3, hp=None, count=2)], faces=[6, 1, 2, 1, 1, 1])
    assert (ready.hp("orc 1"), ready.hp("orc 2"), ready.actor) == (9, 3, "Ash")
    theirs = ready.play("wait")
    assert (theirs.actor, theirs.actions) == ("referee", {"attack Ash", "wait"})
    assert theirs.play("attack Ash", 6).hp("Ash") == 10
    assert theirs.play("attack Ash", 7, 6).play("attack Ash", 7, 4).outcome == "loss"


@pytest.mark.parametrize(
    ("best", "perk", "how", "bonus"),
    [
        ("wisdom", "wisdom", "attack", 0),
        ("strength", "strength", "attack", 2),
        ("strength", "strength", "shoot", 0),
        ("dexterity", "dexterity_ranged", "shoot", 2),
        ("dexterity", "dexterity_ranged", "attack", 0),
        ("dexterity", "dexterity_ac", "shoot", 0),
    ],
)
def test_perks_add_two_to_hit_and_to_damage(best, perk, how, bonus):
    ash = hero(best=best, perks=(perk,), weapon="big", ranged_weapon="small")
    needed, face = 13 - 1 - bonus, 4 if how == "shoot" else 10
    assert fight(ash).play(f"{how} orc", needed, face).hp("orc") == 30 - face - bonus
    assert fight(ash).play(f"{how} orc", needed - 1).hp("orc") == 30
    assert fkr.attack(ash, ORC, turn(needed, face), how).hp.missing == face + bonus


def test_a_backstab_doubles_damage_after_bonuses():
    assert fkr.attack(THIEF, ORC, turn(10, 3), "backstab").hp.missing == (3 + 2) * 2
    ready = fight(evolve(THIEF, ranged_weapon="small"), behind=("Ash",))
    assert ready.play("backstab orc", 10, 3).hp("orc") == 20
    assert ready.play("shoot orc", 12, 3).hp("orc") == 27


def test_an_enemy_attacks_in_your_own_game():
    ash = fkr.enlist(hero(), turn())
    assert fkr.attack(ORC, ash, turn(1, 7, 5), modifier=2, extra_dice=1).hp == Gauge(5, 10)


@pytest.mark.parametrize(
    ("attacker", "how"),
    [(hero(), "backstab"), (THIEF, "shoot"), (THIEF, "stab"), (ORC, "backstab")],
)
def test_an_attack_that_one_lacks_is_refused(attacker, how):
    with pytest.raises(InvalidValue, match=f"cannot {how}"):
        fkr.attack(attacker, ORC, turn(), how)


@pytest.mark.parametrize("skill", ["hide", "move_silently"])
def test_a_thief_gets_behind_by_stealth_for_one_attack(skill):
    ready = fight(THIEF)
    assert ready.offers("backstab") == set()
    assert ready.play(f"try {skill}", 10).play("wait").offers("backstab") == set()
    behind = ready.play(f"try {skill}", 9).play("wait")
    assert behind.play(f"try {skill}", 9).state.behind == ("Ash",)
    assert behind.play("backstab orc", 1).play("wait").offers("backstab") == set()


def test_nothing_else_allows_a_backstab():
    assert fight(THIEF).play("try climb", 1).play("wait").offers("backstab") == set()
    assert fight(hero(), behind=("Ash",), referee=True).offers("backstab") == set()


def test_a_referee_allows_or_forbids_a_backstab():
    asked = fight(THIEF, referee=True).play("backstab orc")
    assert (asked.actor, asked.play("forbid").actor) == ("referee", "Ash")
    assert asked.play("easier").play("roll", 9, 1).hp("orc") == 24


def test_the_referee_grants_levels_to_characters():
    ready = fight(hero(best="constitution", wounds=5), hero(name="Bo", level=100), referee=True)
    asked = ready.then("try strength", "easier").play("roll", 10)
    assert "passes" in asked.story
    assert asked.offers("level") == {"Ash"}
    after = asked.play("level Ash")
    assert (after["Ash"].hp, after["Ash"].to_hit) == (Gauge(19, 24), 2)
    assert fkr.party_after(after.state)[0].level == 2


def test_the_companion_follows_its_player_who_decides_for_it():
    ready = fight(LEADER, hero(name="Bo"), faces=[5]).play("wait")
    assert (ready.actor, ready.prompt.text) == ("Ash", "What does Ash's companion do?")
    assert (ready.hp("Ash's companion"), ready["Ash's companion"].ac) == (5, 12)
    assert ready.play("attack orc", 12, 6).hp("orc") == 24
    assert fight(evolve(LEADER, wounds=10), hero(name="Bo")).names == ["Ash", "Bo", "orc"]


def bitten(damage):
    after = fight(LEADER, faces=[5]).then("wait", "wait").play("attack Ash's companion", 11, damage)
    [ash] = fkr.party_after(after.state)
    return ash


def test_a_wounded_companion_keeps_its_wounds_and_its_full_hp():
    assert fight(bitten(3))["Ash's companion"].hp == Gauge(2, 5)


def test_a_dead_companion_is_replaced_only_in_a_new_session():
    [ash] = fkr.party_after(fight(bitten(5)).state)
    assert fight(ash).names == ["Ash", "orc"]
    assert fight(fkr.new_session(ash), faces=[2])["Ash's companion"].hp == Gauge(2, 2)


def test_the_living_go_on_with_their_wounds():
    after = fight(hero(), hero("wizard", name="Bo"), enemies=[orc(count=2)]).then("wait", "wait")
    after = after.play("attack Ash", 9, 3).play("attack Bo", 9, 4)
    again = fight(*map(fkr.new_session, fkr.party_after(after.state)))
    assert (again.names, again["Ash"].hp) == (["Ash", "orc"], Gauge(7, 10))


def test_a_stalemate_is_a_draw_unless_something_can_break_it():
    def outcome(character, ac, **setup):
        return fight(character, enemies=[orc(ac=ac, damage="0")], **setup).outcome

    assert [outcome(hero(), 21), outcome(hero(), 22)] == [None, "draw"]
    assert [outcome(THIEF, 23), outcome(THIEF, 24)] == [None, "draw"]
    archer = hero(best="dexterity", perks=("dexterity_ranged",), ranged_weapon="small")
    assert outcome(archer, 23) is outcome(hero("cleric"), 99) is None
    assert outcome(hero(), 99, referee=True) is None
    assert outcome(hero("cleric", wisdom=1), 99) == "draw"
    assert outcome(hero("cleric", wisdom=1), 99, game=ruled(equal_passes=True)) is None


def test_spending_the_last_spell_may_leave_a_stalemate():
    ready = fight(hero(), enemies=[orc(ac=99, damage="0")], game=ruled(any_class_casts=True))
    assert ready.play("invoke damage on orc", 1).outcome == "draw"


def test_its_own_procedures_can_be_taken_over():
    game = varied(
        fkr,
        replace(fkr.procedures.score_roll, lambda attribute, who, turn: len(attribute)),
        replace(fkr.procedures.enemy_hp, lambda enemy, who, turn: 50),
        replace(fkr.procedures.check_roll, lambda score, what, who, terms, turn: True),
        replace(fkr.procedures.spell_effect, lambda c, d, target, turn: evolve(target, ac=0)),
    )
    ready = fight(fkr.Character("Ash", "wizard"), enemies=[orc(hp=None)], game=game)
    after = ready.play("perk intelligence").play("cast damage on orc")
    assert (after.state.party["Ash"].scores["wisdom"], after.hp("orc"), after["orc"].ac) == (
        6,
        50,
        0,
    )


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        ({"party": []}, "party"),
        ({"enemies": []}, "enemies"),
        ({"party": [hero(), hero()]}, "taken"),
        ({"party": [hero("bard")]}, "bard"),
        ({"party": [hero(level=101)]}, "level"),
        ({"party": [hero(strength=0)]}, "strength"),
        ({"party": [hero(wounds=10)]}, "HP left"),
        ({"enemies": [orc(count=10**6)]}, "at most 1,000"),
        ({"enemies": [orc(hd=0)]}, "hd"),
        ({"enemies": [orc(damage="club")]}, "damage"),
        ({"enemies": [orc(name="ash's Companion")]}, "kept for a companion"),
        ({"behind": ["Zed"]}, "Zed"),
    ],
)
def test_a_bad_setup_names_its_fault(setup, named):
    with pytest.raises(SetupError, match=named):
        start(GAME, fkr.Setup(**{field: tuple(value) for field, value in setup.items()}))


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"score_dice": "lots"}, "score_dice"),
        ({"companion": {"damage": "bite"}}, "companion.damage"),
        ({"companion": {"count": 2}}, "companion.count: A character has one companion"),
        ({"weapons": {"bow": "arrow"}}, "weapons.bow"),
        ({"classes": {"thief": {"domains": ["damage"]}}}, "casts_on"),
        ({"classes": {"cleric": {"domains": ["weather"]}}}, "weather"),
        ({"classes": {"thief": {"levels_per_to_hit": 0}}}, "levels_per_to_hit"),
    ],
)
def test_a_bad_variant_names_its_fault(rules, named):
    with pytest.raises(VariantError, match=named):
        varied(fkr, **rules)


def test_narration_shows_what_raised_the_damage():
    position = fight(hero("thief", "strength"), behind=("Ash",)).play("backstab orc", 20, 3)
    assert "Damage: rolled 3, Strength +2, all times 2. orc loses 10 HP" in position.story
