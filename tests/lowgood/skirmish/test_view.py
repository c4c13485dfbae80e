import pytest

from tabletop import IllegalAction
from tabletop.lowgood import skirmish
from tests.lowgood.skirmish.helpers import WITH_FACTIONS, entity, fight, varied


def test_the_view_shows_the_fighters_and_their_sheets():
    foes = [entity("orc", hd=2), entity("rat", hp_left=0), entity("bat")]
    view = fight(game=WITH_FACTIONS, ash={"faction": "reedfolk"}, b=foes).view
    assert view.startswith(
        "> Ash  level 1, Reedfolk  HP 10/10 ██████████  AC 12  To hit +0  Damage"
    )
    for part in ("Has: reed cloak", "Milkdoom 10", "2 HD", "rat  dead"):
        assert part in view


def test_it_fits_80_columns():
    position = fight(ash={"possessions": ["x" * 200] * 3}, b=[entity("w" * 40, count=12, hp=10**6)])
    assert max(map(len, position.view.splitlines())) <= 80


def test_actions_are_described():
    position = fight(orc={"hd": 1})
    assert position.prompt.text == "What does Ash do?"
    assert position.describe("attack orc") == "HP 10/10: 45% to hit for d6"
    assert fight(orc={"hp": 5}).describe("attack orc") == "HP 5/5: 45% to hit for d6; 15% kills"
    assert position.describe("try frailty") == "needs 10: 55%; story only"
    assert position.describe("try rynnery") == "needs 10: 55%; or: Passion takes over"
    # A d20 reaches 22 less 3d4 on one face fewer than the dice show: (7.5 - 1) / 20.
    monster = fight(orc={"hd": 1, "attribute_die": 4}).play("wait")
    assert monster.describe("try frailty").startswith("score not yet rolled: 32%")


def test_the_referee_sees_the_chance_on_each_terms():
    position = fight(referee=True).then("try frailty", "harder 5")
    assert position.describe("roll").startswith("needs 15: 30%")
    hints = [position.describe(call) for call in ("easier", "advantage", "disadvantage")]
    assert [hint.partition(";")[0] for hint in hints] == [f"makes it {n}%" for n in (35, 51, 9)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("attack Ash", "Ash is not an enemy of Ash"),
        ("attack rat", "rat is dead"),
        ("attack elf", "'elf' is not among the fighters"),
        ("try flying", "Ash can try only weakness, "),
        ("try weakness on orc", "takes no target"),
        ("shoot orc", "only `attack`, `try` and `wait`"),
    ],
)
def test_a_refusal_says_why(text, reason):
    position = fight(b=[entity("orc"), entity("rat", hp_left=0)])
    with pytest.raises(IllegalAction, match=reason):
        position.game.parse_action(position.state, text)


def test_the_glossary_has_the_numbers_in_force():
    assert "25 less 4d6" in varied(skirmish, base=25, dice=4).explain("scores")
    assert "4 dice for clumsiness" in WITH_FACTIONS.explain("reedfolk")
    assert "a test of Attunement" in WITH_FACTIONS.explain("lullaby")
