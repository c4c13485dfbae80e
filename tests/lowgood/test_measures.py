import tabletop
from tabletop.lowgood import contest, fkr, mass
from tests.lowgood.skirmish.helpers import GAME, entity, fight, start
from tests.positions import BasePosition, measures, tallies


def begin(game, setup, *faces):
    return BasePosition(game, game.start(tabletop.Scripted(faces), setup=setup)[0])


def test_a_skirmish_counts_like_killers_as_one():
    sides = {"a": [entity("Ash", hp=3)], "b": [entity("orc", count=2)]}
    before = start(GAME, sides).play("attack orc 1", 20, 4)
    after = before.play("attack Ash", 20, 5)
    assert measures(after) == {"enemy HP left": 16, "HP left": 0, "deaths": 1}
    assert tallies(before, after) == {"deaths by cause": ["orc"], "deaths by fighter": ["Ash"]}


def test_the_referee_and_a_house_rule_are_causes():
    ruling = fight(referee=True).play("wait").play("harm orc")
    assert tallies(ruling, ruling.play("by d20", 15)) == {"enemy deaths by cause": ["the referee"]}

    def doom(state, event, turn):
        dead = tabletop.evolve(state.fight.named("Ash"), hp=tabletop.Gauge(0, 10))
        return state.with_fighter(dead)

    cursed = tabletop.Variant("x", reactions=[tabletop.on(fkr.events.Attacked, doom)])
    before = fight(game=GAME.with_variant(cursed))
    assert tallies(before, before.play("attack orc", 1))["deaths by cause"] == ["a house rule"]


def test_a_spells_kill_is_its_casters():
    rat = {"name": "rat", "hd": 1, "hp": 2, "ac": 10, "damage": "d4"}
    before = begin(fkr.game(), {"party": fkr.Setup().party[2:], "enemies": [rat]})
    after = before.play("invoke smiting on rat", 2)
    assert tallies(before, after) == {"enemy deaths by cause": ["Cy"]}


def test_a_contest_counts_the_hp_lost_and_the_skill_that_failed():
    """The Knight's d8+5 against the Merchant's d6+3: 13 to 4 takes the last 4 of 6 HP."""
    at = begin(contest.game(), None)
    turn = at.game.turn(tabletop.Scripted())
    merchant = contest.hurt(at.state.rival, "health", turn, 2)
    assert turn.events[-1].cause == "a house rule"
    before = BasePosition(at.game, at.state.with_entity(merchant))
    after = before.play("try duel", 8, 1)
    assert measures(after) == {"HP lost": 0, "HP lost by the rival": 6}
    assert tallies(before, after) == {
        "pools emptied": ["Merchant: health"],
        "deaths by cause": ["swords"],
    }


def test_mass_combat_counts_each_sides_casualties():
    """A score of 100 against 3 kills all three mice, who cannot kill the giant."""
    giant = mass.Unit("giant", die=0, score=100)
    mice = mass.Unit("mouse", die=0, score=1, count=3)
    before = begin(mass.game(), mass.Setup(a=(giant,), b=(mice,)))
    after = before.play("fight")
    assert list(measures(after).items()) == [
        ("casualties of side a", 0),
        ("casualties of side b", 3),
        ("survivors of side a", 1),
        ("survivors of side b", 0),
    ]
    kind = f"{before.state.b.name}: mouse"
    assert tallies(before, after) == {"kinds wiped out": [kind], "kinds that run": [kind]}
