import pytest

import tabletop
from tabletop import Match, SetupError
from tabletop import infinite_generation as ig
from tests.infinite_generation.adventure.helpers import party, ruled, start, ties, town

ROLES = {
    "bracelet_wielder", "lost_one", "cobalt_knight", "werewolf", "grunty_user", "hacker",
    "rare_hunter", "charismatic", "pk", "wandering_ai", "kindhearted", "informant",
}  # fmt: skip


def test_a_player_picks_one_of_14_cards_and_then_one_of_12_roles():
    at = start({"party": [{"name": "Ash", "gender": "female"}]})
    assert len(at.offers("card")) == len(at.actions) == 14
    at = at.play("card healer")
    assert at.offers("become") == ROLES
    at = at.play("become werewolf")
    pc, card = at.pc(), at.game.rules.cards["healer"]
    assert (pc.card, pc.role, pc.gender) == ("healer", "werewolf", "female")
    assert (at.hp, at.sp) == ([card.hp], [card.sp])
    assert (at.adventure.town, at.next_event_is_for) == ("mac_anu", "Ash")


def test_each_chooses_for_themselves_and_may_choose_the_same():
    at, asked = start({"party": [{"name": "Ash"}, {"name": "Bo"}]}), []
    for text in ("card healer", "card healer", "become pk", "become pk"):
        asked.append(at.actor)
        at = at.play(text)
    assert asked == ["Ash", "Bo", "Ash", "Bo"]
    assert (at.pc("Bo").card, at.pc("Bo").role, at.friendship()) == ("healer", "pk", (0, 0))


def test_every_card_on_offer_is_marked_as_ours():
    at = start({"party": [{"name": "Ash"}]})
    for action in at.game.legal_actions(at.state):
        assert at.game.rules.cards[action.choice].stand_in
    assert "Each is our stand-in" in at.prompt


def test_a_sheet_can_overrule_its_card():
    at = town(size=1, card="healer", hp=77, sp=5, hp_left=7)
    assert (at.pc().hp.maximum, at.hp, at.sp) == (77, [7], [5])


def test_a_setup_can_name_the_server():
    at = start({"party": party(1), "server": "sigma"}).play("skip")
    assert at.actions == {"enter sigma"}


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"party": []}, "from 1 to 5 members, not 0"),
        ({"party": [*party(5), {"name": "Fay"}]}, "from 1 to 5 members, not 6"),
        ({"party": party(bo={"name": "ASH"})}, "party[2].name"),
        ({"party": party(card="heeler")}, "Did you mean 'healer'"),
        ({"party": party(role="hackr")}, "Did you mean 'hacker'"),
        ({"party": party(hp_left=101)}, "101 is not between 0 and 100"),
        ({"party": party(1, hp_left=0)}, "Somebody must have HP"),
        ({"party": party(items=["money"] * 5)}, "carries 4 at most"),
        ({"party": party(stored=["money"])}, "It takes a Home"),
        ({"party": party(rare_items=["home"], stored=["money"] * 5)}, "holds 4"),
        ({"party": party(rare_items=["laboratory"])}, "needs a Home"),
        ({"party": party(rare_items=["famous_weapons"])}, "declared"),
        ({"party": party(friendship={"Bo": 201})}, "201 is more than 200"),
        ({"party": party(friendship={"Boo": 10})}, "Did you mean 'Bo'"),
        ({"party": party(relationships=ties(Bo="rival rival"))}, "all different"),
        ({"party": party(relationships=ties(Bo="rival loyalty lover family"))}, "Up to 3"),
        ({"party": party(relationships=ties(Ash="rival"))}, "each other PC"),
        ({"party": party(guild_name="Night\nOwls")}, "party[1].guild_name: It is one line"),
        ({"party": party(gender="x" * 41)}, "party[1].gender: It is one line, of 40"),
        ({"party": [{"name": "Ash", "sp": 30}]}, "party[1].sp: It needs a card, or hp"),
        ({"party": [{"name": "Ash", "hp_left": 50}]}, "party[1].hp_left: It needs a card, or hp"),
        ({"party": party(), "administrator": "bo"}, "no PC's name"),
        ({"party": party(), "server": "alpha"}, "server"),
    ],
)
def test_a_faulty_setup_names_its_cause(setup, cause):
    with pytest.raises(SetupError) as error:
        start(setup)
    assert cause in str(error.value)


def test_names_and_ids_are_read_as_people_type_them():
    weapons = {"id": "Famous Weapons", "declared": "Twin Blade"}
    at = town(role="Rare Hunter", rare_items=[weapons], friendship={"bo": 20})
    assert (at.pc().role, at.pc().rare_items[0].declared) == ("rare_hunter", "twin_blade")
    assert at.friendship() == (20, 0)


def test_a_player_who_had_yet_to_pick_a_card_still_picks_one_next_time():
    match = Match.begin(ruled(), seed=1, setup={"party": [{"name": "Ash"}, {"name": "Bo"}]})
    at = start(ig.Setup(party=ig.party_after(match.play("card healer").state)))
    assert (at.actor, len(at.offers("card"))) == ("Bo", 14)


def test_a_save_of_another_game_is_no_party(write):
    save = write("miru.json", tabletop.dumps(Match.begin(tabletop.load_game("miru"), seed=1)))
    with pytest.raises(SetupError, match="another game, miru"):
        start(save)
