"""Every one of our games can be played without its book."""

import pytest

import tabletop
from tabletop import Match
from tabletop._internal.text import cells
from tabletop.engine.content import sections

SAY_IT_ALL = {
    "miru": {"start", "press", "erase"},
    "bitparty": {"move", "end"},
    "infinite_generation": {"pass", "decline"},
    "infinite_generation.battle": {"pass"},
}


@pytest.fixture(scope="module", params=tabletop.game_names())
def game(request):
    return tabletop.load_game(request.param)


@pytest.fixture(scope="module")
def positions(game):
    """From a careful game and some careless ones, the first few at which each verb is offered."""
    plays = [(game.default_bot, 1, 400), *(("random", seed, 60) for seed in range(2, 8))]
    found, times = [], {}
    for bot, seed, limit in plays:
        for match in Match.begin(game, seed=seed).play_out(bot, limit=limit).replay():
            verbs = frozenset(str(action).split()[0] for action in match.legal_actions)
            times[verbs] = times.get(verbs, 0) + 1
            found += [match] if times[verbs] <= 3 else []
    return found


def written(game):
    return {(term.section, term.id): term.text for term in game.ruleset.glossary(game.rules)}


def test_every_id_has_rule_text_of_our_own_and_the_game_a_goal(game):
    ids = {(section, id) for section, entries in sections(game.rules).items() for id in entries}
    ids |= {("effects", id) for id in game.ruleset.effects} | {("terms", "goal")}
    texts = written(game)
    assert ids - texts.keys() == set()
    for section, id in ids:
        assert len(texts[section, id]) > 5
        assert texts[section, id] in game.explain(id)


def test_every_action_met_has_a_hint_and_a_rule(game, positions):
    offers = [(match, action) for match in positions for action in match.legal_actions]
    bare = {str(a).split()[0] for match, a in offers if not game.describe(match.state, a)}
    assert bare <= SAY_IT_ALL.get(game.name, set())
    verbs = {str(action).split()[0] for _, action in offers}
    assert {("actions", verb) for verb in verbs} - written(game).keys() == set()


def test_what_is_out_of_reach_has_a_reason_and_the_view_fits(game, positions):
    for match in positions:
        assert "not now" not in game.out_of_reach(match.state).values()
        assert max(map(cells, str(game.view(match.state)).splitlines())) < 80
