"""What holds for each recipe. Each also has a test of its own, and .ci/run checks their types."""

import runpy
from collections import Counter
from itertools import pairwise

import pytest

import tabletop
from tabletop import Match, testing
from tests.conftest import EXAMPLES
from tests.examples.test_programs import private_names

RECIPES = sorted((EXAMPLES / "cookbook").glob("*.py"))
each_recipe = pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)


def game_and_setup(path):
    variant = tabletop.load_variant(path)
    return tabletop.load_game(variant.game, variant=variant), runpy.run_path(path).get("SETUP")


def test_there_are_two_for_each_rulebook():
    books = Counter(tabletop.load_variant(path).game.partition(".")[0] for path in RECIPES)
    assert books.keys() == {name.partition(".")[0] for name in tabletop.game_names()}
    assert min(books.values()) >= 2


@each_recipe
def test_it_is_short_and_uses_only_public_names(path):
    source = path.read_text("utf-8")
    assert len(source.splitlines()) <= 25
    assert private_names(source) == []
    assert "type: ignore" not in source
    assert "cast(" not in source


@each_recipe
def test_it_passes_a_short_check(path):
    """.ci/release makes the full one. A check ends its game, so the longest are cut short."""
    game, setup = game_and_setup(path)
    decisions = 150 if game.name == "lowgood.mass" else 500
    if game.name == "bitparty":
        game = game.with_variant(tabletop.Variant("early flood", rules={"flood_after": 6}))
    if game.name == "lowgood.mass":
        setup = {"a": {"soldier": 2, "militia": 2, "hero": 1}, "b": {"militia": 3, "rabble": 5}}
    report = testing.check_game(game, setup=setup, decisions=decisions, allow_unexercised=True)
    assert report.decisions > 0


def mostly_careful(game, state, roller):
    return game.bot("random" if roller.d6("a change") == 1 else game.default_bot)(
        game, state, roller
    )


def steps(game, setup, seed):
    match = Match.begin(game, seed=seed, setup=setup)
    yield match
    while match.legal_actions and match.decision < 300:
        yield (match := match.play(match.ask(mostly_careful)))


@each_recipe
def test_it_survives_a_save_in_mid_use(path):
    """The save is made just after the first step that the rule's code or its ban has a part in."""
    game, setup = game_and_setup(path)
    plain = tabletop.Game(
        game.ruleset,
        tabletop.Variant(
            "data",
            rules=game.variants[0].rules,
            effects=dict.fromkeys(game.variants[0].effects, lambda state, *_: state),
        ),
    )

    def is_in_use(before, after):
        base = getattr(before.state, "base", before.state)
        if set(map(str, before.legal_actions)) != set(map(str, plain.legal_actions(base))):
            return True
        action = plain.parse_action(base, after.history[-1].action)
        state, events, _ = plain.step(base, action, before.dice)
        return (state, events) != (
            getattr(after.state, "base", after.state),
            after.events,
        ) or after.outcome != plain.outcome(state)

    used = (
        after
        for seed in range(40)
        for before, after in pairwise(steps(game, setup, seed))
        if is_in_use(before, after)
    )
    match = next(used)
    loaded = tabletop.loads(tabletop.dumps(match), variant=path)
    assert (loaded, loaded.undo()) == (match, match.undo())
    assert loaded.play_out(mostly_careful, limit=20) == match.play_out(mostly_careful, limit=20)
