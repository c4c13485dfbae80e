import gc
import weakref

import pytest

import tabletop
from tabletop import Match, Variant, cached, miru
from tests.house_rules import one_option_changed


def test_a_result_is_kept_by_every_argument_and_by_the_rules():
    calls = []

    @cached
    def price(item, rules, count=1, *more, tax=0, **extras):
        calls.append(item)
        return rules.shop[item].buy * count + sum(more) + tax + sum(extras.values())

    book = miru.game().rules
    dear = miru.game(Variant("dear", rules={"shop": {"fruit": {"buy": 9}}})).rules
    for _ in range(2):
        assert [price("fruit", book), price("fruit", dear), price("fruit", dear, 2)] == [1, 9, 18]
        assert [price("fruit", book, 1, 5), price("fruit", book, tax=2)] == [6, 3]
        assert price("fruit", rules=book, tip=4) == 5
    assert len(calls) == 6


@pytest.mark.parametrize("with_rules", [False, True])
def test_a_cache_is_bounded(with_rules):
    class Result:
        pass

    function = (lambda n, rules: Result()) if with_rules else (lambda n, other: Result())
    make, rules = cached(most=8)(function), miru.game().rules
    results = [weakref.ref(make(n, rules)) for n in range(100)]
    assert 1 <= sum(result() is not None for result in results) <= 8


def test_rules_that_cannot_be_watched_are_not_confused():
    first = cached(lambda rules: rules[0])
    assert [first((n, n)) for n in range(5)] == [0, 1, 2, 3, 4]


@pytest.fixture
def small_heap():
    """Spares the collector a walk over all that earlier tests have left."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.parametrize("name", tabletop.game_names())
def test_nothing_keeps_a_loaded_game_or_its_rules_alive(name, small_heap):
    book = tabletop.load_game(name)
    save = tabletop.dumps(Match.begin(book.with_variant(one_option_changed(book)), seed=1))
    seen = []
    for _ in range(2):
        match = tabletop.loads(save).play_out(book.default_bot, limit=60)
        assert match.game.rules != book.rules
        match.game.view(match.state), tabletop.dumps(match)
        seen += [weakref.ref(match.game), weakref.ref(match.game.rules)]
    del match
    gc.collect()
    assert [each() for each in seen] == [None] * 4


def test_a_patch_is_remembered_only_on_the_same_stack():
    hp, defence = ({"enemies": {"god": {stat: 9}}} for stat in ("hp", "defence"))
    book = miru.game().rules.enemies["god"]
    for _ in range(2):
        both = miru.game([Variant("a", rules=hp), Variant("b", rules=defence)]).rules
        alone = miru.game(Variant("b", rules=defence)).rules
        assert (both.enemies["god"].hp, both.enemies["god"].defence) == (9, 9)
        assert (alone.enemies["god"].hp, alone.enemies["god"].defence) == (book.hp, 9)
