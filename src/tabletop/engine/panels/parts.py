"""Sheets and boards.

A `colour` is a style as for a Span: a colour's name, perhaps with `bold` or `dim`. `art` is SVG
markup, centred on the origin and some 24 across, for pictures alone. It is used as it is, so it
must never hold a player's text. All else is escaped.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from tabletop.frozen import FrozenMap
from tabletop.stats import Gauge


def _texts(items: Iterable[object]) -> tuple[str, ...]:
    return (items,) if isinstance(items, str) and items else tuple(str(i) for i in items if i)


def _stats(stats: Mapping[str, object]) -> FrozenMap[str, str]:
    return FrozenMap({name: str(value) for name, value in stats.items() if value is not None})


def _lists(lists: Mapping[str, Iterable[object]]) -> FrozenMap[str, tuple[str, ...]]:
    return FrozenMap({name: texts for name, items in lists.items() if (texts := _texts(items))})


def _gauges(gauges: Mapping[str, Gauge]) -> FrozenMap[str, Gauge]:
    return FrozenMap(gauges)


@frozen
class Sheet:
    """A hero, an enemy, a card or the state of play. Empty lists, notes and tags are left out.

    >>> Sheet("Ash", gauges={"HP": Gauge(3, 10)}, lists={"Bag": []}).as_data()["gauges"]
    [{'name': 'HP', 'value': 3, 'maximum': 10}]
    """

    title: str
    subtitle: str = field(default="", kw_only=True)
    id: str = field(default="", kw_only=True)
    """What an action calls it, if not by its title."""
    gauges: FrozenMap[str, Gauge] = field(default=FrozenMap(), kw_only=True, converter=_gauges)
    stats: FrozenMap[str, str] = field(default=FrozenMap(), kw_only=True, converter=_stats)
    """Values by name. One that is None is left out."""
    tags: tuple[str, ...] = field(default=(), kw_only=True, converter=_texts)
    """Conditions that should catch the eye, such as `stunned`."""
    lists: FrozenMap[str, tuple[str, ...]] = field(
        default=FrozenMap(), kw_only=True, converter=_lists
    )
    notes: tuple[str, ...] = field(default=(), kw_only=True, converter=_texts)
    """Sentences."""
    side: Literal["", "a", "b"] = field(default="", kw_only=True)
    """In a picture the two sides face each other, under the sheets that have none."""
    colour: str = field(default="", kw_only=True)
    art: str = field(default="", kw_only=True, repr=False)
    is_active: bool = field(default=False, kw_only=True)
    """Its turn is now."""
    is_out: bool = field(default=False, kw_only=True)
    """It is dead, or out of play, and is greyed."""

    def as_data(self) -> dict[str, Any]:
        gauges = self.gauges.items()
        return {
            "kind": "sheet",
            "id": self.id or self.title,
            **_plain(self, "title", "subtitle", "side", "colour", "is_active", "is_out"),
            "gauges": [{"name": n, "value": g.value, "maximum": g.maximum} for n, g in gauges],
            "stats": [{"name": name, "value": value} for name, value in self.stats.items()],
            "tags": list(self.tags),
            "lists": [{"name": name, "items": list(items)} for name, items in self.lists.items()],
            "notes": list(self.notes),
        }


@frozen
class Tile:
    """One place on a Board. Columns and rows count from 1."""

    id: str
    column: int
    row: int
    sign: str = field(default=".", kw_only=True)
    """A character that stands for it in text, or a short word on a board without coordinates."""
    name: str = field(default="", kw_only=True)
    """What the key calls all tiles like it. With none, they are not in the key."""
    colour: str = field(default="", kw_only=True)
    art: str = field(default="", kw_only=True, repr=False)


@frozen
class Token:
    """A piece or a mark on the tile with that id. A later token lies on top of an earlier one."""

    id: str
    tile: str
    sign: str = field(kw_only=True)
    """One character."""
    name: str = field(default="", kw_only=True)
    """What the key calls it."""
    colour: str = field(default="", kw_only=True)
    art: str = field(default="", kw_only=True, repr=False)


def _tiles(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(tiles)


def _tokens(tokens: Iterable[Token]) -> tuple[Token, ...]:
    return tuple(tokens)


@frozen
class Board:
    """A map, a track or any other grid. Of hexes, the even rows lie half a tile to the right."""

    title: str
    tiles: tuple[Tile, ...] = field(converter=_tiles)
    tokens: tuple[Token, ...] = field(default=(), converter=_tokens)
    shape: Literal["square", "hex"] = field(default="square", kw_only=True)
    has_coordinates: bool = field(default=False, kw_only=True)
    """Whether columns are lettered and rows numbered."""
    draw: Callable[[], str] | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The game's own picture of the board and its key, as an SVG document with a `viewBox`.

    It is called only for a picture. Give the element of each tile its id, as `data-tile`.
    """

    def as_data(self) -> dict[str, Any]:
        return {
            "kind": "board",
            **_plain(self, "title", "shape", "has_coordinates"),
            "tiles": [_tile_data(tile) for tile in self.tiles],
            "tokens": [
                _plain(token, "id", "sign", "name", "colour", "tile") for token in self.tokens
            ],
        }


Panel: TypeAlias = Sheet | Board


def _plain(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _tile_data(tile: Tile) -> dict[str, Any]:
    """Written out, since a board has hundreds."""
    return {
        "id": tile.id,
        "sign": tile.sign,
        "name": tile.name,
        "colour": tile.colour,
        "column": tile.column,
        "row": tile.row,
    }


def ids_in(panels: Iterable[Panel]) -> list[str]:
    ids = []
    for panel in panels:
        if isinstance(panel, Sheet):
            ids.append(panel.id or panel.title)
        else:
            ids += [*(tile.id for tile in panel.tiles), *(token.id for token in panel.tokens)]
    return ids


def keyed(board: Board) -> list[Tile | Token]:
    """One of each kind of token and tile that has a name."""
    named: list[Tile | Token] = [*board.tokens[::-1], *board.tiles]
    return list({(each.sign, each.name): each for each in named if each.name}.values())


def letters(column: int) -> str:
    return (letters((column - 1) // 26) if column > 26 else "") + chr(65 + (column - 1) % 26)


_GAUGE_COLOURS = ("green", "blue", "yellow", "magenta")


def gauge_colour(sheet: Sheet, place: int) -> str:
    return "red" if sheet.side == "b" and not place else _GAUGE_COLOURS[place % 4]


def filled(gauge: Gauge) -> float:
    return max(0.0, min(1.0, gauge.value / max(1, gauge.maximum)))
