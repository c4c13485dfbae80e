"""Small emblems for fighters and units, each centred on the origin and some 24 across."""

from tabletop import cached
from tabletop.setups import find

BLUE, GOLD, INK, RED = "#3b78c4", "#e3ab2d", "#2b2a33", "#c8403a"
_STEEL, _WOOD, _BONE = "#c9d0da", "#94652f", "#fffdf7"


def _shapes(*shapes: tuple[str, str]) -> str:
    paths = "".join(f'<path d="{outline}" fill="{fill}"/>' for fill, outline in shapes)
    return f'<g stroke="{INK}" stroke-width=".9" stroke-linejoin="round">{paths}</g>'


SWORD = _shapes(
    (_STEEL, "M10-10l-1 5L-2 5l-3-3L5-9z"),
    (_WOOD, "M-5 3l2 2-6 6-2-2z"),
    (GOLD, "M-8 0l2-2 8 8-2 2z"),
)
MONSTER = _shapes(
    (_BONE, "M-7-3Q-12-6-9-12l5 6zM7-3Q12-6 9-12L4-6z"),
    ("#8b5bb5", "M-8-2Q-8-8 0-8t8 6v5Q8 10 0 10t-8-7z"),
    (GOLD, "M-6-2l4.5 2L-5 1.5zM6-2L1.5 0 5 1.5z"),
    (_BONE, "M-4 4h8L2.5 8 1 5h-2l-1.5 3z"),
)
BANNERS = {
    side: _shapes((_WOOD, "M-8-11h2v22h-2z"), (colour, "M-6-10h16L6-5l4 5H-6z"))
    for side, colour in (("a", BLUE), ("b", RED))
}
BUST = _shapes(
    ("#8b5bb5", "M-9 11Q-9 2 0 2t9 9z"), ("#e9c39b", "M-5-4a5 5.5 0 1 1 10 0A5 5.5 0 1 1-5-4z")
)
_SHIELD = _shapes(
    (_STEEL, "M0-11l9 3v7Q9 7 0 11-9 7-9-1v-7z"), (RED, "M-1.5-8h3v4H7v3H1.5v9h-3v-9H-7v-3h5.5z")
)
_HELM = _shapes(
    (RED, "M-1-7Q0-14 8-10 3-10 2-6z"),
    (_STEEL, "M-7 10V-1Q-7-8 0-8t7 7v11L0 8z"),
    (INK, "M-5-1H5v2H1v5h-2V1h-4z"),
)
_HOOD = _shapes(
    ("#4f7a55", "M0-11Q9-5 8 5l3 6h-22l3-6Q-9-5 0-11z"),
    (INK, "M0-5Q6-1 5 4L0 8l-5-4Q-6-1 0-5z"),
    (_BONE, "M-4 0l3.5 1L-3 3zM4 0L.5 1 3 3z"),
)
_WOLF = _shapes(
    ("#8d929c", "M-9-11l6 5h6l6-5v9l2 4-6 3-3 6h-4l-3-6-6-3 2-4z"),
    (GOLD, "M-6.5-2L-2 0l-3 1.5zM6.5-2L2 0l3 1.5z"),
    (INK, "M-2 7h4L0 10z"),
)
_ORC = _shapes(
    ("#6f9a4a", "M-7-3l-5-3 4 8v3Q-7 11 0 11t8-6V2l4-8-5 3Q7-10 0-10t-7 7z"),
    (RED, "M-6-3l4.5 2L-5 .5zM6-3L1.5-1 5 .5z"),
    (_BONE, "M-5 7l.5-5 2 4h5l2-4L5 7z"),
)
_BY_NAME = {
    "warrior": _HELM,
    "knight": _HELM,
    "guard": _SHIELD,
    "soldier": _SHIELD,
    "thief": _HOOD,
    "scout": _HOOD,
    "wolf": _WOLF,
    "orc": _ORC,
    "hero": _HELM,
    "cleric": _shapes(
        (GOLD, "M0-12l3 5 5.5-1.5L7-3l5 3-5 3 1.5 5.5L3 7l-3 5-3-5-5.5 1.5L-7 3l-5-3 "
         "5-3-1.5-5.5L-3-7z"),
        (_BONE, "M-4 0a4 4 0 1 1 8 0 4 4 0 1 1-8 0z"),
    ),
    "wizard": _shapes(
        ("#5b5fb5", "M3-12L7 5l5 3Q0 13-12 8l5-3z"), (GOLD, "M-6 3Q0 5 6.5 3L7 6Q0 8-7 6z")
    ),
    "merchant": _shapes(
        (_WOOD, "M-3-5l-3-5H6L3-5Q11 1 9 8 8 11 0 11T-9 8Q-11 1-3-5z"),
        (GOLD, "M-4 4a4 4 0 1 1 8 0 4 4 0 1 1-8 0zM-4-6h8v2h-8z"),
    ),
    "rabble": _shapes(
        (_WOOD, "M-1-2h2v14h-2z"), (_STEEL, "M-6-12l2 8h3l1-8 1 8h3l2-8v10H-6z")
    ),
    "militia": _shapes(
        (_WOOD, "M4-4h2v16H4z"),
        (_STEEL, "M5-12l3 6-3 3-3-3z"),
        (_WOOD, "M-10 4a6.5 6.5 0 1 1 13 0 6.5 6.5 0 1 1-13 0z"),
        (_STEEL, "M-5.5 4a2 2 0 1 1 4 0 2 2 0 1 1-4 0z"),
    ),
    "dragon": _shapes(
        ("#e58a4e", "M1 3L2-11l10 3-4 2 3 4-4 1 1 4z"),
        (RED, "M-12-4l5-4 2-4 1 4q3 3 1 8Q3-1 7 4l5-1Q10 8 5 8l1 3H3L1 8h-3l-1 3h-3l1-4Q-9 4-7-3z"),
        (GOLD, "M-8.5-5.5l2.5-1v2z"),
    ),
}  # fmt: skip


@cached(most=256)
def emblem(name: str, otherwise: str) -> str:
    """The emblem for any word of a name or an id, such as `Grey wolf 2`."""
    found = (find(word, _BY_NAME) for word in name.replace("_", " ").split())
    return next((_BY_NAME[word] for word in found if word), otherwise)
