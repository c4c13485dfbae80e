from functools import cache

import pytest

import tabletop
from tabletop.rl import samples
from tests.conftest import EXAMPLES


@cache
def _load(name):
    return tabletop.load_game(f"{EXAMPLES / 'magpie.py'}:MAGPIE" if name == "magpie" else name)


@pytest.fixture
def load():
    """Gives the same Game each time, so that its sample games are played once."""
    return _load


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(samples, "STATES", 30)
