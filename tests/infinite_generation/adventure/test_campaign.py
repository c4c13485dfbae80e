import tabletop
from tabletop import Match, Scripted
from tabletop import infinite_generation as ig
from tests.infinite_generation.adventure.helpers import (
    MIMIC,
    OTHER,
    SNAKOID,
    Position,
    dungeon,
    party,
    ruled,
    start,
    ties,
)

GAME = ruled()
QUIET_ROOM = ("advance", 1, 1)


def played(setup, *moves):
    """A match on scripted dice. A move is an action's text, or a text with its faces."""
    moves = [(move,) if isinstance(move, str) else move for move in moves]
    faces = [face for _, *rolled in moves for face in rolled]
    match = Match.begin(GAME, dice=Scripted(faces), setup=setup)
    for text, *_ in moves:
        match = match.play(text)
    assert match.dice.faces == ()
    return match


def next_time(at):
    return start(ig.Setup(party=ig.party_after(at.state)))


def test_three_adventures_in_a_row(tmp_path):
    ash = {"friendship": {"Bo": 30}, "rare_items": ["memory_fragments"], "sp_left": 10}
    first = played(
        {"party": party(2, **ash, bo={"items": ["mages_soul"]})},
        ("event", OTHER, 6, *SNAKOID),
        ("attack", 6, 6, 4),  # The dice match, and the reward is a Resurrect.
        ("pick Ash", 1),  # Ash also wins the tie for the prize.
        "take home",
        "skip",
        "enter delta",
        ("advance", 4, 4, 1, 2),  # A trap costs each of them 10 HP.
        *[QUIET_ROOM] * 9,
        "bond rival with Bo",  # 30, the match's 10 and the server's 10 pay for it.
        "finish",
        "remember Bo",
    )
    assert GAME.outcome(first.state).name == "win"
    tabletop.save(first, tmp_path / "one.json")

    at = start(tmp_path / "one.json")
    assert (at.hp, at.sp, at.items("Ash"), at.items("Bo")) == ([100, 100], [50, 50], {}, {})
    assert (at.rares(), dict(at.pc().stored)) == (["home"], {"resurrect": 1})
    assert (at.bonds(), at.friendship(), at.next_event_is_for) == ({"rival"}, (50, 0), "Ash")

    second = played(
        tmp_path / "one.json",
        "fetch resurrect",
        ("event", 3, 2),  # A quest for the Λ dungeon, which is never done.
        "accept",
        ("event", OTHER, 6, *SNAKOID),
        ("attack", 3, 6),
        ("attack", 4, 6, 1, 2),  # Each has dealt 60, and Bo wins the tie.
        "become charismatic",
        "enter lambda",
        ("advance", 3, 3, *MIMIC),
        *[("attack", 1, 3)] * 3,  # 35 a turn, against the 80 that the Snakoid left.
        "pass",  # The attack is split.
        "pass",  # Ash, now a Ghost, keeps the Resurrect.
    )
    assert GAME.outcome(second.state).name == "loss"
    tabletop.save(second, tmp_path / "two.json")

    veterans = ig.party_after(tabletop.load(tmp_path / "two.json").state)
    newcomer = ig.Character("Cy", role="pk", hp=90)
    GAME.save_setup(ig.Setup(party=(*veterans, newcomer)), tmp_path / "three.toml")
    at = start(tmp_path / "three.toml")
    assert (at.hp, at.items(), dict(at.pc().stored)) == ([100, 100, 90], {}, {})
    assert (at.rares(), at.bonds(), at.pc("Bo").role) == (["home"], {"rival"}, "charismatic")
    assert (at.friendship(), at.adventure.quests) == ((0, 0), ())

    moves = ["skip", "skip", "skip", "enter delta", *[QUIET_ROOM] * 10, "finish"]
    third = Position(GAME, played(tmp_path / "three.toml", *moves).state)
    assert (third.outcome, third.rares(), third.bonds()) == ("win", ["home"], {"rival"})


def test_memories_and_bonds_wait_for_a_pc_who_is_away():
    at = dungeon(size=1, memories=["Bo"], relationships=ties(Bo="rival")).clear().play("finish")
    at = start(ig.Setup(party=(*ig.party_after(at.state), ig.Character("Bo", role="pk", hp=90))))
    assert (at.friendship(), at.bonds(), at.pc().memories) == ((50, 0), {"rival"}, ())


def test_a_mascot_is_fresh_again_and_declarations_and_guild_names_last():
    rares = [{"id": "mascot", "used": True}, {"id": "famous_weapons", "declared": "long_arm"}]
    guild = [{"bond": "guild", "to": "Bo", "name": "Night Owls"}]
    ash = next_time(dungeon(rare_items=rares, relationships=guild).clear().play("finish")).pc()
    assert [(r.used, r.declared) for r in ash.rare_items] == [(False, None), (False, "long_arm")]
    assert ash.relationships[0].name == "Night Owls"


def test_a_setup_can_take_its_party_from_a_save_beside_it(write):
    write("one.json", tabletop.dumps(played({"party": party(2, rare_items=["mascot"])})))
    at = start(write("two.toml", 'party = "one.json"\nserver = "theta"'))
    assert (at.rares(), at.then("skip", "skip").offers("enter")) == (["mascot"], {"theta"})


def test_a_save_is_a_setup_at_the_command_line(cli, write):
    save = write("one.json", tabletop.dumps(played({"party": party(1, rare_items=["mascot"])})))
    assert "Items: Mascot" in cli("play", "infinite_generation", "--setup", save).out
