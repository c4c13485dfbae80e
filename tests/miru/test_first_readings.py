"""Saves of version 1 of the rules, made by that release, keep its readings."""

import tabletop
from tabletop.miru.events import Hurt
from tests.miru.helpers import EVERY_MOVE, at
from tests.released import STORED


def opened(game):
    return tabletop.loads((STORED / game / "format1-first-readings.json").read_bytes())


def offered(match):
    return set(map(str, match.legal_actions))


def test_a_journey_replays_under_them():
    past = list(opened("miru").replay())

    def morning(day):
        return next(match for match in past if match.state.day == day)

    hunger = [e.hp for m in past for e in m.events if isinstance(e, Hurt) and e.cause == "Hunger"]
    assert hunger == [2, 3, 4, 2]  # Three escapes, the last when cornered; then a knockout.
    blocked = next(match for match in past if at("F06") in match.state.map.impassable)
    assert offered(blocked) == EVERY_MOVE - {"move ne"}
    assert morning(8).state.place in morning(8).state.map.impassable
    assert morning(11).state.story.god.place == morning(11).state.place
    assert offered(morning(11)) == EVERY_MOVE


def test_a_cornered_and_harmless_hero_may_still_run():
    match = opened("miru.fight")
    assert match.play("escape", faces=[6]).outcome.name == "escaped"
    assert "escape" in offered(match.undo())
