"""A short, seeded form of the benchmark `coverage`."""

import numpy as np
import pytest

from tests.benchmarks import coverage


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_looks_at_pairs_raise_few_false_alarms(rng):
    _, signs, _ = coverage.paired(rng, 0.12, 0.12, runs=400, games=400, every=10)
    assert signs <= 0.05


def test_a_true_change_is_found_and_covered(rng):
    held, signs, wrong = coverage.paired(rng, 0.3, 0.06, runs=400, games=300, every=20)
    assert (held >= 0.95, signs >= 0.95, wrong) == (True, True, 0)


@pytest.mark.parametrize("chance", [0.002, 0.5])
def test_a_watched_share(rng, chance):
    assert coverage.share(rng, chance, runs=2_000, games=400, every=10) >= 0.95


def test_a_watched_mean(rng):
    assert coverage.watched_mean(rng, "lognormal", runs=400, games=400, every=10) >= 0.95


def test_a_skewed_mean_is_covered_better_than_by_the_normal_interval(rng):
    ours, normal = coverage.fixed_mean(rng, "geometric, p = 0.1", runs=4_000, games=20)
    assert normal < 0.92 < 0.94 < ours
