"""Who plays each seat at the prompt: a bot, or a person."""

from tabletop._internal.text import id_among
from tabletop.cli.options import bots_by_seat
from tabletop.engine.bots import AnyBot
from tabletop.engine.saves import AnyMatch


class Players:
    def __init__(self, match: AnyMatch, bot_options: list[str] | None) -> None:
        seats = match.game.seats(match.state)
        named, for_all = bots_by_seat(bot_options)
        named = {id_among(seat, seats, "seat"): name for seat, name in named.items()}
        bots = {
            name: _found(match, name) for name in [*named.values(), for_all] if name is not None
        }
        self._by_seat = {seat: bots[name] for seat, name in named.items()}
        self._for_all = None if for_all is None else bots[for_all]
        self.people = [] if self._for_all else [seat for seat in seats if seat not in named]
        self.options = [f"--bot={seat}={name}" for seat, name in named.items() if self.people]
        """Those that seat the same bots beside the same people again."""

    def bot_for(self, match: AnyMatch) -> AnyBot | None:
        return self._by_seat.get(match.game.actor(match.state), self._for_all)


def _found(match: AnyMatch, name: str) -> AnyBot:
    if name in match.game.bots:
        return match.game.bots[name]
    from tabletop.analysis.players import find_bot  # It loads NumPy, which most games do without.

    return find_bot(match.game, name, match.opening.setup)
