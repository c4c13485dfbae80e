import attrs
import pytest

import tabletop
from tabletop import Game, InvalidValue, Match, NewAction, TargetedAction, Variant, evolve
from tabletop.grids import Hex
from tabletop.testing import CheckFailed, check_game

UNLISTED = "legal actions are among the possible ones"


def listing(pig, *texts):
    hook = (lambda setup, rules: texts) if texts else None
    return Game(evolve(pig.ruleset, possible_actions=hook))


def taunting(**options):
    taunt = TargetedAction("taunt", lambda *_: ["Ann", "Bo"], lambda state, *_: state, **options)
    shrug = NewAction("shrug", lambda *_: True, lambda state, turn: state)
    return Variant("rude", actions=[taunt, shrug])


def test_the_rulesets_come_first_and_once_and_then_the_variants(pig):
    rude = taunting(possible_targets=lambda setup, rules: ["Ann", "Bo"])
    game = listing(pig, "roll", "hold", "roll").with_variant(rude)
    assert game.possible_actions() == ("roll", "hold", "taunt Ann", "taunt Bo", "shrug")
    check_game(game, decisions=50, allow_unexercised=True)


def test_a_list_that_may_not_be_whole_is_refused(pig):
    with pytest.raises(InvalidValue, match="pig has no `possible_actions`"):
        listing(pig).possible_actions()
    with pytest.raises(InvalidValue, match="'taunt' has no `possible_targets`"):
        listing(pig, "roll", "hold").with_variant(taunting()).possible_actions()


def test_a_check_holds_a_ruleset_to_its_list(pig):
    with pytest.raises(CheckFailed, match="'hold' is legal, but not listed") as failed:
        check_game(listing(pig, "roll"), decisions=50)
    assert failed.value.name == UNLISTED


def test_a_check_holds_a_targeted_action_to_its_list_only_if_it_gives_one(pig):
    game = listing(pig, "roll", "hold")
    check_game(game.with_variant(taunting()), decisions=50, allow_unexercised=True)
    short = taunting(possible_targets=lambda setup, rules: ["Ann"])
    with pytest.raises(CheckFailed, match="'taunt Bo' is legal, but not listed"):
        check_game(game.with_variant(short), decisions=50)


@pytest.mark.parametrize("name", tabletop.game_names())
def test_attrs_asdict_works_on_states(name):
    game = tabletop.load_game(name)
    for match in Match.begin(game, seed=1).play_out(game.default_bot, limit=30).replay():
        assert attrs.asdict(match.state).keys() == attrs.fields_dict(type(match.state)).keys()


def test_a_tile_is_still_a_named_pair():
    assert Hex([3, 7]) == Hex(3, row=7) == Hex(3, 7) == (3, 7)
    with pytest.raises(TypeError, match="row"):
        Hex(3)


def test_a_ruleset_with_other_actions_does_not_inherit_the_list(pig):
    book = listing(pig, "roll", "hold").ruleset
    assert Game(evolve(book, summary="Again.")).possible_actions() == ("roll", "hold")
    more = evolve(book, legal_actions=lambda *given: [*book.legal_actions(*given)] * 2)
    assert more.possible_actions is None
