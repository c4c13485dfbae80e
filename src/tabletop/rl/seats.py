"""The seats that an environment has agents for."""

from tabletop.errors import InvalidValue
from tabletop.rl.samples import Sample


def seats_in(sample: Sample) -> tuple[str, ...]:
    game = sample.game
    states = [state for state in sample.states if game.legal_actions(state)] or sample.states
    seats = tuple(dict.fromkeys(seat for state in states for seat in game.seats(state)))
    if len(seats) > 1 and not game.ruleset.seats:
        raise InvalidValue(f"{game.name} has several players, so give its ruleset `seats`.")
    return seats
