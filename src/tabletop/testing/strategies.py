"""Hypothesis strategies and a state machine for any game.

Drawing every choice of a long game overflows Hypothesis's buffer, and random play dies early. So
they draw a seed and how far a bot leads, and then each choice and face of a short tail.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop.engine.game import Game
from tabletop.engine.invariants import Step
from tabletop.engine.match import Match
from tabletop.engine.ruleset import AnyInvariant
from tabletop.engine.saves import AnyMatch
from tabletop.engine.variants import Variant
from tabletop.errors import MissingExtra
from tabletop.testing.changes import varied_numbers, varied_setup
from tabletop.testing.checking import invariants_for
from tabletop.testing.contract import Checker, Violation
from tabletop.testing.findings import plain_failure
from tabletop.testing.walks import TAIL, AnyGame, BotLike, Lead, faces_for

if TYPE_CHECKING:
    from hypothesis.stateful import RuleBasedStateMachine
    from hypothesis.strategies import SearchStrategy

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")

MAX_LEAD = 600


def _hypothesis() -> Any:
    try:
        import hypothesis.stateful
    except ImportError:
        raise MissingExtra("Hypothesis", "testing") from None
    return hypothesis


def _draw_move(draw: Any, match: AnyMatch) -> tuple[Any, tuple[int, ...]]:
    st = _hypothesis().strategies
    action = draw(st.sampled_from(match.legal_actions))
    return action, faces_for(match, action, lambda sides: draw(st.integers(1, sides)))


def _trails(game: AnyGame, setup: Any, bot: BotLike | None, lead: int, tail: int) -> Any:
    """Lists of matches: the last two of the bot's lead, and then each one of the tail."""
    hypothesis = _hypothesis()
    st, checked = hypothesis.strategies, game.read_setup(setup)
    game.bot(leader := bot or game.default_bot)

    def trail(draw: Any) -> list[AnyMatch]:
        seed, length = draw(st.integers(0, 2**32)), draw(st.integers(0, lead))
        noise = draw(st.sampled_from((10, 2, 0)))
        led = list(islice(Lead(seed, leader, noise).matches(game, checked), length + 1))
        # A game that ended sooner than that is cut somewhere before its end.
        matches = led[: length % max(1, len(led) - (not led[-1].legal_actions)) + 1][-2:]
        for _ in range(draw(st.integers(0, tail))):
            if matches[-1].legal_actions:
                action, faces = _draw_move(draw, matches[-1])
                matches.append(matches[-1].play(action, faces=faces))
        if hypothesis.currently_in_test_context():
            hypothesis.event("decisions deep", f"{matches[-1].decision // 50 * 50}+")
        return matches

    return st.composite(trail)()


def playthroughs(
    game: Game[S, A, R],
    *,
    setup: Any = None,
    bot: BotLike | None = None,
    lead: int = MAX_LEAD,
    tail: int = TAIL,
) -> "SearchStrategy[Match[S, A, R]]":
    """A strategy for matches: up to `lead` decisions by a bot, then up to `tail` drawn ones.

    Raises MissingExtra without Hypothesis.
    """
    matches: SearchStrategy[list[Match[S, A, R]]] = _trails(game, setup, bot, lead, tail)
    return matches.map(lambda trail: trail[-1])


def states(
    game: Game[S, A, R],
    *,
    setup: Any = None,
    bot: BotLike | None = None,
    lead: int = MAX_LEAD,
    tail: int = TAIL,
) -> "SearchStrategy[S]":
    """A strategy for reachable states in which there is something to decide.

    Raises MissingExtra without Hypothesis.
    """
    matches: SearchStrategy[list[Match[S, A, R]]] = _trails(game, setup, bot, lead, tail)
    going = matches.map(lambda trail: [match.state for match in trail if match.legal_actions])
    return going.filter(bool).map(lambda states: states[-1])


def legal_actions(game: Game[S, A, R], state: S) -> "SearchStrategy[A]":
    """A strategy for the actions on offer in that state.

    Raises MissingExtra without Hypothesis.
    """
    strategy: SearchStrategy[A] = _hypothesis().strategies.sampled_from(game.legal_actions(state))
    return strategy


def steps(
    game: Game[S, A, R],
    *,
    setup: Any = None,
    bot: BotLike | None = None,
    lead: int = MAX_LEAD,
    tail: int = TAIL,
) -> "SearchStrategy[Step[S, R]]":
    """A strategy for Steps: a reachable state, a legal action, and what came of it.

    Raises MissingExtra without Hypothesis.
    """
    trails = _trails(game, setup, bot, lead, tail)

    def step(draw: Any) -> Step[S, R]:
        going = [match for match in draw(trails) if match.legal_actions]
        _hypothesis().assume(going)
        action, faces = _draw_move(draw, going[-1])
        after = going[-1].play(action, faces=faces)
        return Step(going[-1].state, action, after.events, after.state, game.rules)

    strategy: SearchStrategy[Step[S, R]] = _hypothesis().strategies.composite(step)()
    return strategy


def _varied(vary: Callable[..., Any], game: AnyGame, setup: Any) -> Any:
    st, checked = _hypothesis().strategies, game.read_setup(setup)

    def varied(draw: Any) -> Any:
        return vary(game, checked, lambda most: draw(st.integers(1, most)))

    return st.composite(varied)()


def setups(game: AnyGame, *, setup: Any = None) -> "SearchStrategy[Any]":
    """A strategy for setups that the game accepts: its own, or `setup`, with up to ten changes.

    Ids, choices, numbers, optional fields and the lengths of lists and maps change, as the
    annotations allow. Ids that a variant added are favoured. It shrinks to the setup unchanged.
    Raises SetupError if `setup` does not fit, and MissingExtra without Hypothesis.
    """
    strategy: SearchStrategy[Any] = _varied(varied_setup, game, setup)
    return strategy


def variants(game: AnyGame, *, setup: Any = None) -> "SearchStrategy[Variant]":
    """A strategy for Variants that each change up to five numbers in the game's rules.

    `game.with_variant` accepts each, and the game's own setup, or `setup`, still fits. It shrinks
    to one that changes nothing.
    Raises SetupError if `setup` does not fit, and MissingExtra without Hypothesis.
    """
    strategy: SearchStrategy[Variant] = _varied(varied_numbers, game, setup)
    return strategy


def state_machine(
    game: AnyGame,
    *,
    invariants: Iterable[AnyInvariant] = (),
    drop: Iterable[str] = (),
    setup: Any = None,
    bot: BotLike | None = None,
    lead: int = MAX_LEAD,
) -> "type[RuleBasedStateMachine]":
    """A Hypothesis state machine that plays on from `self.match`, checking as `check_game` does.

    Raises MissingExtra without Hypothesis.
    """
    hypothesis = _hypothesis()
    stateful, st = hypothesis.stateful, hypothesis.strategies
    checker = Checker(invariants_for(game, invariants, drop))

    def begin(self: Any, match: AnyMatch) -> None:
        self.match = match

    def decide(self: Any, data: Any) -> None:
        if not self.match.legal_actions:
            return
        action, faces = _draw_move(data.draw, self.match)
        try:
            self.match = checker.play(self.match, action, faces)
            checker.inspect(self.match)
        except Violation as violation:
            raise plain_failure(violation) from violation.__cause__
        hypothesis.note("\n".join(map(str, (f"> {action}", *self.match.events))))

    first = playthroughs(game, setup=setup, bot=bot, lead=lead, tail=0)
    members = {
        "begin": stateful.initialize(match=first)(begin),
        "decide": stateful.rule(data=st.data())(decide),
    }
    machine: Any = type("GameMachine", (stateful.RuleBasedStateMachine,), members)
    machine.TestCase.settings = hypothesis.settings(stateful_step_count=TAIL, deadline=None)
    return machine  # type: ignore[no-any-return]
