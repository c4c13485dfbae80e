import json
import re

import pytest
from attrs import evolve

import tabletop
from tabletop import Bag, Gauge, bitparty
from tabletop.grids import Square
from tabletop.panels import Sheet
from tabletop.testing import play, position

GAME = bitparty.game()
GLADE = """\
T#B#TTTTTT
~~=~~~~~~~
T..$....!T
T.TTTTTTTT
TS......rT
TTTTTTTTTT
"""
PAIR = [{"name": "Ada", "hero": "archer"}, {"name": "Ben", "hero": "swordsman"}]


def after(*actions, faces=(), text=GLADE):
    return position(GAME, *actions, setup={"party": PAIR, "map": text}, faces=[6, 1, *faces])


def shown(state):
    return str(GAME.view(state))


def sheet(state, id):
    found = [p for p in GAME.panels(state) if isinstance(p, Sheet) and id in (p.id, p.title)]
    return found[0] if found else None


def grid(state):
    return [line[:22].rstrip() for line in shown(state).splitlines()[:7]]


def test_the_map_shows_the_party_the_enemies_and_the_steps_left():
    assert grid(after("move C3")) == [
        "   A B C D E F G H I J",
        " 1 T # B # T T T T T T",
        " 2 ~ ~ = ~ ~ ~ ~ ~ ~ ~",
        " 3 T , @ $ , , . . ! T",
        " 4 T , T T T T T T T T",
        " 5 T & . . . . . . r T",
        " 6 T T T T T T T T T T",
    ]


def test_the_map_shows_what_play_has_changed():
    state = after("move C3", "open D3", "burn C4", "campfire", "move F3", faces=[3])
    ben = evolve(state.named("Ben"), health=Gauge(0, 20), lost_after=5)
    state = state.with_hero(ben)
    assert grid(state)[3:6] == [
        " 3 T . ^ . . @ . . ! T",
        " 4 T . . T T T T T T T",
        " 5 T + . . . . . . r T",
    ]
    assert "Chests 1/12" in shown(state)
    assert sheet(state, "Ben").notes == ("Fallen; revival ends with round 5.",)


def test_the_key_names_townsfolk_who_are_near():
    assert "3 Hat Man" in shown(after(text=GLADE.replace("TS..", "TS3.")))
    assert "Hat Man" not in shown(after(text=GLADE.replace("rT", "3T")))


def test_who_sees_whom():
    assert sheet(after(), "enemies").notes == ("I5 Rabbid Rabbit, sees Ada and Ben",)
    assert sheet(after("move B4"), "enemies").notes == ("I5 Rabbid Rabbit, sees Ben",)
    assert grid(after())[5] == " 5 T @ , ; ; ; ; ; r T"
    assert "sees" not in shown(after("move B4", "end", "move B3"))


def test_an_enemy_that_was_fought_shows_its_stats():
    state = after("move G5", "attack I5", faces=[1, 2, 4])
    assert "I5 Rabbid Rabbit (ATK 4, DEF 1, health 5/7), sees Ada and Ben" in shown(state)


def test_the_time_and_what_it_does_to_a_sheet():
    state, seen = after("move B4", "end", "move B3", "end"), []
    for _ in range(5):
        stats = ", ".join(f"{n} {sheet(state, 'Ada').stats[n]}" for n in ("ATK", "DEF", "MGK"))
        seen.append((*re.findall(r"Round (\d), (\w+)", shown(state))[0], stats))
        state = play(GAME, play(GAME, state, "end").after, "end").after
    assert seen == [
        ("2", "Noon", "ATK 4, DEF 1, MGK 2"),
        ("3", "Dusk", "ATK 4, DEF 1, MGK 2"),
        ("4", "Dark", "ATK 4, DEF 0, MGK 2"),
        ("5", "Night", "ATK 4, DEF 0, MGK 3"),
        ("6", "Dawn", "ATK 3, DEF 1, MGK 2"),
    ]


def test_a_sheet():
    state = after()
    ada = evolve(state.hero, level=2, xp=4, bitliths=3, boxes=5, abilities=("stat_graph",))
    ada = sheet(state.with_hero(evolve(ada, bag=Bag({"wood": 1}))), "Ada")
    assert (ada.subtitle, ada.gauges["Health"]) == ("level 2 Archer at B5", Gauge(10, 20))
    assert " ".join(ada.stats.values()) == "15 4 8 4/10 3 5"
    assert ada.lists == {"Has": ("1 wood", "Stat Graph")}


def test_each_tile_is_drawn_once_and_the_night_is_dark():
    noon = after("move B4", "end", "move B3", "end")
    night = evolve(noon, order=evolve(noon.order, round=5))
    assert len(set(re.findall(r'data-tile="(\w+)"', GAME.svg(noon)))) == 60
    assert [GAME.svg(state).count("url(#bitparty-glow)") for state in (noon, night)] == [0, 2]


@pytest.mark.parametrize("width", [None, 10, 25, 26, 39, 40, 60])
def test_six_full_sheets_and_any_map_fit_in_80_columns(width):
    party = [{"name": letter * 40, "hero": "light_mage"} for letter in "ABCDEF"]
    text = width and "\n".join(row.ljust(width, "T") for row in GLADE.split())
    state = position(GAME, setup={"party": party, "map": text})
    bag = Bag({"food": 1, "cooked_food": 1, "wood": 2})
    for hero, ability in zip(state.heroes, GAME.rules.abilities, strict=True):
        state = state.with_hero(evolve(hero, level=12, bag=bag, abilities=(ability,)))
    lines = shown(state).splitlines()
    assert max(map(len, lines)) <= 80
    for part in ("Round 1, Dawn", "B Mutated Bear", *(player["name"][:20] for player in party)):
        assert part in shown(state)


@pytest.mark.parametrize("width", [30, 60])
def test_a_wide_map_keeps_its_letters_over_its_columns(width):
    state = after(text="\n".join(row.rjust(width, "T") for row in GLADE.split()))
    lines = shown(state).splitlines()
    at = lines[6].index("@")
    assert Square.parse(lines[0][at] + lines[1][at] + lines[6][:2]) == Square(width - 8, 5)


def test_names_stay_text(cli, write):
    names = ["[bold]Ada[/]", "\x1b[2JBen", ":smile: {0}"]
    setup = write("party.json", json.dumps({"party": [{"name": name} for name in names]}))
    run = cli("play", "bitparty", "--seed", 1, "--setup", setup, typed="archer\nend\n" * 3)
    assert "\x1b" not in run.out
    for name in ("[bold]Ada[/]", "\\x1b[2JBen", ":smile: {0}"):
        assert f"{name}: Your turn" in run.out


def test_three_people_share_a_keyboard(cli, write):
    setup = write("party.json", json.dumps({"party": [{"name": n} for n in ("Ada", "Ben", "Cy")]}))
    typed = "2\n5\n3\n" + "archer\nmove n22\n\n" + "healer\nend\n" + "sensei\nl22\nend\n" + "quit\n"
    run = cli("play", "bitparty", "--setup", setup, "--own-dice", "--save", "g.json", typed=typed)
    asked = re.findall(r"^(\w+): You", run.out, re.M)
    assert asked == ["Ben"] * 3 + ["Cy"] * 2 + ["Ada"] * 3 + ["Ben"]
    sheets = [(h.name, h.role, str(h.place)) for h in tabletop.load("g.json").state.heroes]
    assert sheets == [("Ben", "archer", "N22"), ("Cy", "healer", "M22"), ("Ada", "sensei", "L22")]
    assert "Ben: Your turn, with 6 steps left." in cli("resume", "g.json").out
