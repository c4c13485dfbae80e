"""Every call of the protocol, as a public method. Parameters and results are promised for ever."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeAlias

from attrs import asdict, evolve

from tabletop.engine import answers, codec, json_schema
from tabletop.engine.match import MAX_REPEATS, Match
from tabletop.engine.saves import AnyMatch, dumps
from tabletop.engine.seen import opening_seats, seat_named
from tabletop.engine.seen_data import VERSION
from tabletop.engine.undoing import back_to_a_choice
from tabletop.errors import HistoryError, IllegalAction, InvalidValue, OutOfTurn, TabletopError
from tabletop.frozen import FrozenMap
from tabletop.rpc import chance
from tabletop.rpc.faults import OverLimit
from tabletop.rpc.fields import rules_data
from tabletop.rpc.hosted import Hosted
from tabletop.rpc.matches import Locks, Matches
from tabletop.rpc.messages import Data
from tabletop.rpc.shelf import GivenVariant, Shelf
from tabletop.schema import Between, Count, Positive

Object: TypeAlias = FrozenMap[str, Any]
Texts: TypeAlias = FrozenMap[str, str]
Variants: TypeAlias = tuple[GivenVariant, ...]

MAX_STEPS_TOLD = 2_000
_NONE: FrozenMap[str, Any] = FrozenMap()
THE_ACTOR: Any = object()
"""As a seat, the one that decides. At the end it is a lone seat, or else an onlooker."""


class Calls:
    def __init__(self, shelf: Shelf, matches: Matches) -> None:
        self._shelf, self._matches, self._locks = shelf, matches, Locks()

    def games(self) -> Data:
        """The games on offer. One that fails to load is left out."""
        listed = []
        for name in self._shelf.names():
            with suppress(TabletopError):
                game = self._shelf.book(name)
                listed.append(
                    {
                        "name": name,
                        "title": game.ruleset.title or name,
                        "summary": game.ruleset.summary,
                        "bots": list(game.bots),
                        "default_bot": game.default_bot,
                        "has_secrets": game.has_secrets,
                        "variants": [variant.name for variant in self._shelf.variants_for(name)],
                    }
                )
        return {"version": VERSION, "games": listed}

    def setup(self, *, game: str, variants: Variants = (), setup: Object | None = None) -> Data:
        """A setup checked and filled in, or else the default one, with its seats and its schema."""
        played = self._shelf.game(game, variants)
        checked = played.read_setup(setup)
        seats = opening_seats(played, checked)
        schema = json_schema.of_setup(played, files=False)
        return {"setup": codec.write(checked), "seats": list(seats), "schema": schema}

    def rules(self, *, game: str, variants: Variants = ()) -> Data:
        """Each value of the rules in force with its meaning, and how they differ from the book."""
        return rules_data(self._shelf.game(game, variants))

    def begin(
        self,
        *,
        game: str,
        seed: int | None = None,
        setup: Object | None = None,
        variants: Variants = (),
        bots: Texts = _NONE,
        seat: str | None = THE_ACTOR,
    ) -> Data:
        """Open a new match."""
        played = self._shelf.game(game, variants)
        return self._opened(Match.begin(played, seed=seed, setup=setup), bots, seat)

    def load(
        self, *, save: str | Object, bots: Texts = _NONE, seat: str | None = THE_ACTOR
    ) -> Data:
        """Open the match in a save."""
        text = save if isinstance(save, str) else json.dumps(save)
        return self._opened(self._shelf.load(text), bots, seat)

    def matches(self) -> Data:
        """The open matches."""
        return {"matches": self._matches.summaries()}

    def see(
        self,
        *,
        match: str,
        seat: str | None = THE_ACTOR,
        at: Count | None = None,
        pictures: bool = False,
    ) -> Data:
        """What a seat sees now, or saw at an earlier decision."""
        hosted = self._matches.get(match)
        shown = hosted.match
        if at is not None and at > shown.decision:
            raise HistoryError(f"There is no decision {at}: the game is at {shown.decision}.")
        if at is not None and at < shown.decision:
            [shown] = [past for past in shown.replay() if past.decision == at]
        return _seen(evolve(hosted, match=shown), seat, pictures)

    def play(
        self,
        *,
        match: str,
        action: str,
        by: str | None = None,
        at: int | None = None,
        revision: int | None = None,
        faces: tuple[int, ...] | None = None,
        times: Annotated[int, Between(1, MAX_REPEATS)] = 1,
        always: bool = False,
        forced: bool = False,
        pictures: bool = False,
    ) -> Data:
        """Take an action. Bots, standing answers and, with `forced`, lone actions then follow."""
        if faces is not None and (times > 1 or forced):
            raise InvalidValue("Real dice are for one step: leave out `times` and `forced`.")

        def move(hosted: Hosted) -> Hosted:
            before = hosted.match
            before._check_turn(_spelled(by, before), at)
            if revision not in (None, hosted.revision):
                raise OutOfTurn("The match has changed since that move was chosen.")
            before = before.always(action) if always else before
            after = before.repeat(action, times) if times > 1 else before.play(action, faces=faces)
            return hosted.played_on(after, forced=forced, answers=faces is None)

        return self._changed(match, move, THE_ACTOR if by is None else by, pictures)

    def ask(self, *, match: str, bot: str | None = None) -> Data:
        """What a bot would play now, from what the seat that decides can see."""
        hosted = self._matches.get(match)
        return {"action": str(hosted.match.ask(hosted.bot(bot or hosted.match.game.default_bot)))}

    def hint(self, *, match: str, by: str | None = None) -> Data:
        """What each action is worth, in about two seconds."""
        began, now = time.monotonic(), self._matches.get(match).match
        if not now.legal_actions:
            raise IllegalAction("The game is over.")
        now._check_turn(_spelled(by, now), None)
        from tabletop.analysis.advice import advice

        above, rows, below = advice(now, began)
        actions = [{"text": row[-1], "worth": " ".join(row[:-1]).strip()} for row in rows]
        return {"above": list(above), "actions": actions, "below": list(below)}

    def ask_again(self, *, match: str, by: str | None = None, topic: str | None = None) -> Data:
        """Take back standing answers: those of one seat or of all, on one topic or on all."""

        def take_back(hosted: Hosted) -> Hosted:
            left = answers.without(hosted.match.answers, topic, _spelled(by, hosted.match))
            return evolve(hosted, match=evolve(hosted.match, answers=left))

        return self._changed(match, take_back, THE_ACTOR if by is None else by)

    def seat_bots(self, *, match: str, bots: Texts, seat: str | None = THE_ACTOR) -> Data:
        """Seat these bots, in place of all others. They play at once if it is their turn."""
        return self._changed(
            match, lambda hosted: hosted.seating(bots).played_on(hosted.match, forced=False), seat
        )

    def go_on(self, *, match: str, seat: str | None = THE_ACTOR) -> Data:
        """Let the bots play on, if a call's time ran out before they were done."""
        return self._changed(
            match, lambda hosted: hosted.played_on(hosted.match, forced=False), seat
        )

    def undo(
        self, *, match: str, count: Positive = 1, forced: bool = False, seat: str | None = THE_ACTOR
    ) -> Data:
        """Take back people's choices, and all that followed. With `forced`, lone ones go too."""

        def take_back(hosted: Hosted) -> Hosted:
            return hosted.rewound(
                back_to_a_choice(
                    hosted.match, lambda past: past.actor in hosted.bots, count=count, forced=forced
                )
            )

        return self._changed(match, take_back, seat)

    def story(
        self,
        *,
        match: str,
        seat: str | None = THE_ACTOR,
        since: Count = 0,
        until: Count | None = None,
    ) -> Data:
        """Each step that led to a decision from `since` to `until`, as a seat may know it."""
        hosted = self._matches.get(match)
        seen_by = hosted.match.seen_by(_seat(hosted.match, seat)).seat
        last = hosted.match.decision if until is None else min(until, hosted.match.decision)
        if last - since >= MAX_STEPS_TOLD:
            raise OverLimit(
                f"A call tells {MAX_STEPS_TOLD:,} steps at most: give `since` and `until`."
            )
        return {"steps": list(hosted.story.as_data(hosted.match, seen_by, range(since, last + 1)))}

    def journal(self, *, match: str, seat: str | None = THE_ACTOR) -> Data:
        """The game so far in a few lines, if it keeps a journal."""
        now = self._matches.get(match).match
        return {"lines": list(now.seen_by(_seat(now, seat)).journal())}

    def explain(
        self,
        *,
        term: str | None = None,
        match: str | None = None,
        game: str | None = None,
        variants: Variants = (),
    ) -> Data:
        """The rule text for a term in a match or a game. With no term, the whole glossary."""
        if match is not None and game is None:
            played = self._matches.get(match).match.game
        elif game is not None and match is None:
            played = self._shelf.game(game, variants)
        else:
            raise InvalidValue("Give `explain` either a match or a game.")
        if term is None:
            return {"terms": [asdict(each) for each in played.terms]}
        return {"text": played.explain(term)}

    def save(self, *, match: str) -> Data:
        """The text of a save. It reveals secrets and the rolls to come."""
        return {"save": dumps(self._matches.get(match).match)}

    def close(self, *, match: str) -> Data:
        """Forget a match."""
        with self._locks.holding(match):
            self._matches.remove(match)
        return {}

    def roll(
        self,
        *,
        dice: str,
        seed: int | None = None,
        dialect: str | None = None,
        variables: FrozenMap[str, int | str] = _NONE,
    ) -> Data:
        """Roll an expression."""
        return chance.roll(dice, seed, dialect, variables)

    def odds(
        self,
        *,
        dice: str,
        dialect: str | None = None,
        variables: FrozenMap[str, int | str] = _NONE,
    ) -> Data:
        """The chance of each total of an expression, or of each stretch of many totals."""
        return chance.odds(dice, dialect, variables)

    def table(
        self,
        *,
        text: str | None = None,
        base64: str | None = None,
        filename: str = "Table",
        format: str | None = None,
        name: str | None = None,
        seed: int | None = None,
        count: Annotated[int, Between(0, 100)] = 1,
        modifier: int = 0,
    ) -> Data:
        """Roll on each table in a text or in a file's bytes, or on the one named."""
        tables = chance.tables_in(text, base64, format, filename)
        return chance.roll_on(tables, name, seed, count, modifier)

    def _opened(self, match: AnyMatch, bots: Texts, seat: str | None) -> Data:
        hosted = Hosted(match).seating(bots).played_on(match, forced=False)
        seen = _seen(hosted, seat)
        return {"match": self._matches.add(hosted), **seen}

    def _changed(
        self, id: str, change: Callable[[Hosted], Hosted], seat: str | None, pictures: bool = False
    ) -> Data:
        """The reply is made first, so that a call which fails changes nothing."""
        with self._locks.holding(id):
            before = self._matches.get(id)
            quiet = evolve(before, match=evolve(before.match, events=()))
            after = evolve(change(quiet), revision=before.revision + 1)
            seen = _seen(after, seat, pictures)
            self._matches.put(id, after)
        return seen


def _seat(match: AnyMatch, seat: str | None) -> str | None:
    if seat is not THE_ACTOR:
        return seat
    seats = match.game.seats(match.state)
    return seats[0] if len(seats) == 1 else match.actor


def _spelled(seat: str | None, match: AnyMatch) -> str | None:
    return None if seat is None else seat_named(seat, match)


def _seen(hosted: Hosted, seat: str | None, pictures: bool = False) -> Data:
    seen = hosted.match.seen_by(_seat(hosted.match, seat))
    return {"seen": seen.as_data(pictures=pictures), "revision": hosted.revision}
