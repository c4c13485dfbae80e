"""The trail so far, the party and the scene at hand, as panels."""

from collections.abc import Iterator
from functools import partial

from tabletop.hexcrawl import picture
from tabletop.hexcrawl.rules import Rules
from tabletop.hexcrawl.state import TRAIL, State, Stretch
from tabletop.panels import Board, Panel, Sheet, Tile, Token

_COLOURS = {"chance": "green", "terrain": "yellow", "faction": "red", "personal": "magenta"}


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    scene, party = state.scene, state.setup.party
    yield Sheet(
        f"Hex {state.departed} of {state.setup.hexes}",
        id="journey",
        subtitle=f"with a {'strong' if state.strong_signature else 'faint'} psychic signature",
        tags=[f"Foreseen: a {scene.premonition} encounter"] if scene.premonition else [],
    )
    hexes = _in_sight(state)
    tiles = [_tile(number, place, hexes[number]) for place, number in enumerate(hexes)]
    here = Token("party's hex", f"hex {state.departed}", sign="@", name="you", colour="bold")
    draw = partial(picture.picture, hexes, state, rules)
    yield Board("", tiles, [here], shape="hex", draw=draw)
    members = ", ".join(f"{pc.name} (sensitive)" if pc.sensitive else pc.name for pc in party)
    yield Sheet("Party", subtitle=members)
    nothing = "a personal event is coming" if state.pending else "nothing"
    notes = [*scene.encounters, scene.context]
    yield Sheet("On the way here", subtitle="" if scene.encounters else nothing, notes=notes)


def _in_sight(state: State) -> dict[int, Stretch | None]:
    """The hexes near the party, by number, each with what came of leaving it if that is known."""
    first = max(0, min(state.departed - TRAIL + 4, state.setup.hexes - TRAIL))
    known = dict(zip(range(state.departed - 1, -1, -1), reversed(state.trail), strict=False))
    if state.pending:
        known.pop(state.departed - 1, None)
    return {n: known.get(n) for n in range(first, min(first + TRAIL, state.setup.hexes) + 1)}


def _tile(number: int, place: int, stretch: Stretch | None) -> Tile:
    """The trail zigzags along two rows."""
    sign, name, colour = ".", "", "dim"
    if stretch and stretch.encounters:
        name = stretch.encounters[0].category
        sign, colour = name[0], _COLOURS[name]
    elif stretch:
        sign, name, colour = "-", "quiet", ""
    return Tile(f"hex {number}", place // 2 + 1, place % 2 + 1, sign=sign, name=name, colour=colour)
