"""To draw them afresh: RECORD=1 pytest tests/lowgood/test_manual_pictures.py"""

import os

import pytest

import tabletop


@pytest.mark.parametrize(
    ("name", "image", "seed", "decisions"),
    [
        ("skirmish", "skirmish", 1, 8),
        ("fkr", "fkr", 4, 9),
        ("contest", "contest", 1, 1),
        ("mass", "mass-combat", 2, 4),
    ],
)
def test_the_picture_is_current(name, image, seed, decisions, examples):
    game = tabletop.load_game(f"lowgood.{name}")
    match = tabletop.Match.begin(game, seed=seed).play_out(game.default_bot, limit=decisions)
    path, svg = examples.parent / "images" / f"{image}.svg", game.svg(match.state)
    if os.environ.get("RECORD"):
        svg.save(path)
    assert path.read_text("utf-8") == svg
