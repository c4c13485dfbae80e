import pytest

import tabletop
from tabletop import Match

LOYALTY = {"bond": "loyalty", "to": "Bo"}
LOYAL = [
    {"name": "Ash", "card": "duelist", "friendship": {"Bo": 200}, "relationships": [LOYALTY]},
    {"name": "Bo", "card": "healer", "friendship": {"Ash": 200}, "hp": 900},
]
CALLERS = {"monster": "mimic", "specials": ["call_a_friend"]}
CASES = [
    *((name, None) for name in tabletop.game_names()),
    ("hexcrawl", {"party": [{"name": "Ada"}, {"name": "Bo"}]}),
    ("bitparty", {"map_seed": 3}),
    ("lowgood.contest", {"referee": True}),
    ("lowgood.fkr", {"referee": True}),
    ("lowgood.skirmish", {"referee": True}),
    ("infinite_generation", {"administrator": "Lios"}),
    ("infinite_generation.battle", {"party": LOYAL, "monsters": [CALLERS], "can_escape": False}),
]


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_all_that_bots_meet_is_listed(name, setup):
    game = tabletop.load_game(name)
    possible = set(game.possible_actions(setup))
    for seed, bot in enumerate(("random", game.default_bot)):
        played = Match.begin(game, setup=setup, seed=seed).play_out(bot, limit=60)
        met = {str(action) for match in played.replay() for action in match.legal_actions}
        assert met
        assert met <= possible
