"""What a ruleset's `panels` gives: sheets and boards, which are drawn as text, SVG and data."""

from tabletop._internal.drawing import escaped
from tabletop.engine.panels.parts import Board, Panel, Sheet, Tile, Token

__all__ = ["Board", "Panel", "Sheet", "Tile", "Token", "escaped"]
