import tabletop
from tabletop.infinite_generation.events import AttackFailed
from tests.infinite_generation.adventure import helpers as adventure
from tests.infinite_generation.battle.helpers import fight, foe, ruled, with_pc
from tests.positions import measures, tallies


def test_a_battle_counts_what_the_party_has_left_and_who_fell_when():
    first = fight({"hp": 25, "sp": 7}, {"hp": 20}, vs=foe(attack=20))
    second = first.attack(1, 2)
    assert tallies(first, second) == {}
    asked = second.attack(1, 2)
    end = asked.play("pass")
    assert measures(end) == {"HP left": 5, "SP left": 7, "PCs standing": 1, "turns": 2}
    assert tallies(asked, end) == {
        "deaths by cause": ["Dummy"],
        "deaths by PC": ["Bo"],
        "deaths by turn": [2],
    }


def test_a_house_rules_kill_is_put_down_to_it():
    def doom(state, event, turn):
        return with_pc(state, "Bo", hp=tabletop.Gauge(0, 200))

    cursed = tabletop.Variant("x", reactions=[tabletop.on(AttackFailed, doom)])
    before = fight({}, {}, game=ruled().with_variant(cursed))
    assert tallies(before, before.attack(1, 2))["deaths by cause"] == ["a house rule"]


def test_an_adventure_counts_rooms_and_says_where_a_pc_fell():
    room = adventure.dungeon(size=1, hp=1).after(3)
    assert measures(room) == {"rooms cleared": 3, "HP left": 1, "SP left": 50, "PCs standing": 1}
    before = room.room(7, *adventure.SNAKOID)
    assert tallies(before, before.play("attack", 1)) == {
        "deaths by cause": ["Snakoid"],
        "deaths by PC": ["Ash"],
        "deaths by place": ["dungeon"],
        "deaths by room": [4],
    }
