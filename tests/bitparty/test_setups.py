import json

import pytest
from attrs import evolve

import tabletop
from tabletop import Bag, FileError, Gauge, Match, SetupError, bitparty
from tabletop.bitparty import Hero, Player, Setup
from tabletop.testing import position

GAME = bitparty.game()
NAMES = ["Ada", "Ben", "Cat", "Dev", "Eli", "Fay", "Gus"]
GLADE = "T#B#T\n~~=~~\nT!.ST\n"
VETERAN = Hero(
    "Ada",
    "archer",
    Gauge(33, 40),
    Gauge(4, 20),
    level=3,
    xp=7,
    bitliths=3,
    unspent=1,
    abilities=("heart",),
    bag=Bag({"food": 2}),
    boxes=9,
    fed=True,
)
FALLEN = Hero("Ben", "healer", Gauge(0, 20), Gauge(1, 20), level=2, bitliths=1, lost_after=5)


def party(count):
    return [{"name": name} for name in NAMES[:count]]


def with_sheet(**changes):
    return {"party": [Player("Ada", evolve(VETERAN, **changes))]}


def begin(setup):
    return Match.begin(GAME, seed=1, setup=setup).state


@pytest.fixture
def finished():
    match = Match.begin(GAME, seed=1, setup={"party": party(2)})
    heroes = [VETERAN if hero.name == "Ada" else FALLEN for hero in match.state.heroes]
    heroes = tuple(evolve(hero, place=match.state.hero.place) for hero in heroes)
    return match.amend(state=evolve(match.state, heroes=heroes, ending="bear"))


@pytest.mark.parametrize("count", range(1, 7))
def test_the_highest_roll_leads_and_the_rest_follow_round_the_table(count):
    faces = [1] * (count - 1) + [6] if count > 1 else []
    state = position(GAME, setup={"party": party(count)}, faces=faces)
    assert [hero.name for hero in state.heroes] == [NAMES[count - 1], *NAMES[: count - 1]]
    sheets = {(h.role, h.level, h.health, h.energy, str(h.place)) for h in state.heroes}
    assert sheets == {(None, 1, Gauge(10, 20), Gauge(10, 20), "M22")}


def test_a_class_in_the_setup_is_not_asked_for():
    state = begin({"party": [{"name": "Ada", "hero": "Dark Mage"}]})
    assert state.hero.role == "dark_mage"
    assert "end" in map(str, GAME.legal_actions(state))


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"party": []}, "party: It has from 1 to 6 members, not 0."),
        ({"party": party(7)}, "party: It has from 1 to 6 members, not 7."),
        ({"party": [{"name": "Zoë"}, {"name": "zoe"}]}, "party[2].name: 'zoe' must be new"),
        ({"party": [{"name": " "}]}, "party[1].name: ' ' must be new, and 1 to 40 letters."),
        ({"party": [{"name": "Ada", "hero": "archr"}]}, "Did you mean 'archer'?"),
        ({"partie": party(1)}, "Did you mean 'party'?"),
        ({"map": GLADE, "map_seed": 1}, "Give a map or a map_seed, not both."),
        ({"map_seed": "oak"}, "map_seed: Expected a whole number"),
        (with_sheet(level=0), "party[1].hero.level: 0 is not between 1 and 1,000."),
        (with_sheet(xp=-1), "party[1].hero.xp: -1 is not between 0 and 1,000."),
        (with_sheet(energy=Gauge(21, 20)), "party[1].hero.energy: 21 is not between 0 and 20."),
        (with_sheet(abilities=("heart", "bolt", "skillet")), "A hero holds up to 2"),
        ({"party": [Player("Ada", VETERAN), Player("Ben", VETERAN)]}, "heart has two owners."),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, fault):
    with pytest.raises(SetupError) as error:
        begin(setup)
    assert fault in str(error.value)


@pytest.mark.parametrize("name", ["party.toml", "party.toml.txt", "party"])
@pytest.mark.parametrize("value", ['"glade.txt"', f'"""\n{GLADE}"""'])
def test_a_setup_holds_its_map_or_names_a_file_beside_it(write, name, value):
    write("glade.txt", GLADE)
    file = write(name, f'# Friday\nmap = {value}\n[[party]]\nname = "Zoë"\n'.encode("cp1252"))
    assert begin(file) == begin(Setup(party=(Player("Zoë"),), map=GLADE))


def test_a_map_that_is_missing_or_blank_is_named(write):
    with pytest.raises(FileError, match=r"lost\.txt: no such file"):
        begin(write("party.toml", 'map = "lost.txt"'))
    with pytest.raises(SetupError, match="map: It is empty"):
        begin(write("party.toml", 'map = ""'))


def test_the_final_sheets_begin_a_further_game(finished):
    state = begin(Setup(party=bitparty.party_after(finished.state), map=GLADE))
    start = state.hero.place
    assert (str(start), state.ending, state.order.round) == ("D3", None, 1)
    assert state.named("Ada") == evolve(VETERAN, place=start, boxes=0, fed=False)
    assert state.named("Ben") == evolve(
        FALLEN, place=start, health=Gauge(10, 20), energy=Gauge(10, 20), lost_after=None
    )


@pytest.mark.parametrize("name", ["one.json", "one.json.bak", "one"])
def test_a_save_is_a_setup(finished, write, name):
    save = write(name, tabletop.dumps(finished))
    assert begin(save) == begin(Setup(party=bitparty.party_after(finished.state)))


def test_a_setup_takes_its_party_from_a_save(finished, write, cli):
    write("one.json", tabletop.dumps(finished))
    setup = write("two.toml", 'party = "one.json"\nmap_seed = 2')
    assert begin(setup) == begin(Setup(party=bitparty.party_after(finished.state), map_seed=2))
    assert "level 3 Archer" in cli("play", "bitparty", "--setup", setup).out


@pytest.mark.parametrize("heroes", [3, None, [3]])
def test_a_damaged_save_is_refused(finished, write, heroes):
    save = json.loads(tabletop.dumps(finished))
    save["state"]["heroes"] = heroes
    with pytest.raises(SetupError, match=r"one\.json: state\.heroes"):
        begin(write("one.json", json.dumps(save)))


def test_a_save_of_another_game_is_refused(write):
    save = tabletop.dumps(Match.begin(tabletop.load_game("miru"), seed=1))
    with pytest.raises(SetupError, match="It is for 'miru'"):
        begin(write("one.json", save))


def test_an_ability_earned_in_the_last_game_is_offered_at_once():
    first, _, _ = bitparty.start(
        tabletop.Seeded(0), setup={"party": [{"name": "Ash", "hero": "archer"}]}
    )
    sheet = tabletop.evolve(first.hero, bitliths=2, unspent=2)
    setup = bitparty.Setup(party=(bitparty.Player("Ash", sheet),))
    state, _, _ = bitparty.start(tabletop.Seeded(0), setup=setup)
    assert {str(action).split()[0] for action in bitparty.legal_actions(state)} == {"pick"}
