"""What a check has to say."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low
from typing import NamedTuple

from attrs import field, frozen

from tabletop._internal.text import printable
from tabletop.engine import codec
from tabletop.engine.saves import AnyMatch
from tabletop.errors import TabletopError
from tabletop.testing.contract import Checker, Violation
from tabletop.testing.walks import AnyGame, Lead, Move, Opening

_MOVES_TOLD = 6
_IDS_SHOWN = 6


@frozen
class Report:
    """The result of `check_game`: how far it got. `depths` has the decisions in each game."""

    game: str
    decisions: int
    depths: tuple[int, ...]
    deepest: str
    outcomes: Mapping[str, int]
    applied: Mapping[str, int]
    """How often each invariant was put to the test."""
    unexercised: tuple[str, ...]
    rare_rolls: int = field(default=0, kw_only=True)
    """How many more times a step was made, with its dice falling another way."""
    unreached: Mapping[str, tuple[str, ...]] = field(factory=dict, kw_only=True)
    """Ids that never came up, by section of the rules, and `actions`, `procedures`, `effects`."""
    unreached_changes: tuple[str, ...] = field(default=(), kw_only=True)
    """The paths of those among them that a variant added or changed."""

    def __str__(self) -> str:
        ends = ", ".join(f"{count} {name}" for name, count in sorted(self.outcomes.items()))
        lines = [
            f"{self.game}: {self.decisions:,} decisions against {len(self.applied)} invariants, "
            f"in {len(self.depths):,} games ({ends}).",
            f"Steps were made again {self.rare_rolls:,} times, with the dice falling another way.",
            f"Depth: {median_low(self.depths):,} decisions at the median, "
            f"and {max(self.depths):,} at most ({self.deepest}).",
        ]
        if changes := ", ".join(self.unreached_changes):
            lines.append(f"Never reached, though a variant added or changed it: {changes}.")
        lines += ["Never reached:"] if self.unreached else []
        lines += [f"  {part}: {_some(ids)}" for part, ids in self.unreached.items()]
        return "\n".join([*lines, *self.unexercised])


def _some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _IDS_SHOWN} more" if len(ids) > _IDS_SHOWN else ""
    return ", ".join(ids[:_IDS_SHOWN]) + more


def title(game: AnyGame) -> str:
    return " + ".join([game.name, *(variant.name for variant in game.variants)])


class Finding(NamedTuple):
    """A broken rule, and the `moves` that break it from a `checkpoint`, if the game got so far."""

    violation: Violation
    opening: Opening
    checkpoint: AnyMatch | None
    moves: Sequence[Move]
    lead: Lead | None = None
    """What played from the opening to the checkpoint."""


class CheckFailed(TabletopError, AssertionError):
    """The error for a check in which a rule broke, or was never put to the test.

    `name` is the invariant or the rule of the contract, `match` the shrunk game, and `snippet` code
    that fails alike. If nothing broke, those are None and `report` says what was not reached.
    After `prove`, `chance` is that of meeting it under the default bot, if that could be found.
    """

    chance: float | None = None

    def __init__(
        self,
        message: str,
        *,
        name: str | None = None,
        match: AnyMatch | None = None,
        snippet: str | None = None,
        report: Report | None = None,
    ) -> None:
        super().__init__(printable(message))
        self.name = name
        self.match = match
        self.snippet = snippet
        self.report = report


def plain_failure(violation: Violation) -> CheckFailed:
    return CheckFailed(f"Broken: {violation}", name=violation.name, match=violation.match)


def failure(
    finding: Finding, snippet: str | None, note: str = "", told: int = _MOVES_TOLD
) -> CheckFailed:
    violation = finding.violation
    lines = [f"Broken: {violation.name}", *filter(None, [violation.detail, note])]
    if finding.checkpoint:
        lines += ["", *_story(finding.checkpoint, finding.moves, told)]
    if snippet:
        lines += [
            "",
            "To reproduce it:",
            *(f"    {each}".rstrip() for each in snippet.splitlines()),
        ]
    return CheckFailed(
        "\n".join(lines), name=violation.name, match=violation.match, snippet=snippet
    )


def _story(match: AnyMatch, moves: Sequence[Move], told: int) -> Iterator[str]:
    untold = match.decision + max(0, len(moves) - told)
    yield f"After {untold} decisions:" if untold else "From the start:"
    if not untold:
        yield from (f"    {event}" for event in match.events)
    for place, move in enumerate(moves):
        is_told = place >= len(moves) - told
        if is_told:
            yield f"  > {move.action}"
        try:
            match = match.play(move.action, faces=move.faces)
        except Exception:
            return  # This is the failure itself, which the lines above the story describe.
        if is_told:
            yield from (f"    {event}" for event in match.events)


def snippet(game: AnyGame, finding: Finding, checker: Checker) -> str:
    """Code that fails alike."""
    opening, lead = finding.opening, finding.lead
    arguments = [f"seed={opening.seed}"]
    if opening.faces is not None:
        arguments.append(f"faces={list(opening.faces)}")
    if lead and finding.checkpoint and (prefix := finding.checkpoint.decision):
        bot = repr(lead.bot) if isinstance(lead.bot, str) else "bot"
        arguments.append(f"bot={bot}, noise={lead.noise}, prefix={prefix}")
    listed = "".join(f"\n        ({move.action!r}, {list(move.faces)})," for move in finding.moves)
    arguments.append(f"moves=[{listed}\n    ]" if listed else "moves=[]")
    return call_of("reproduce", game, finding, checker, *arguments)


def call_of(function: str, game: AnyGame, finding: Finding, checker: Checker, *more: str) -> str:
    """What has no file is left as a name for the reader to fill in."""
    arguments = [_expression(game)]
    if (setup := finding.opening.setup) != game.ruleset.setup:
        arguments.append(f"setup={codec.write(setup)!r}")
    its_own = [invariant.name for invariant in game.invariants]
    checked = [invariant.name for invariant in checker.invariants]
    if set(checked) - set(its_own):
        arguments.append("invariants=invariants")
    if dropped := [name for name in its_own if name not in checked]:
        arguments.append(f"drop={dropped!r}")
    call = "".join(f"    {argument},\n" for argument in (*arguments, *more))
    return f"import tabletop.testing\n\ntabletop.testing.{function}(\n{call})"


def _expression(game: AnyGame) -> str:
    from tabletop.engine.registry import game_names

    origin = game.ruleset.origin
    files = [str(variant.origin) for variant in game.variants if variant.origin]
    if len(files) < len(game.variants) or not (origin or game.name in game_names()):
        return "game"
    name = str(origin) if origin else game.name
    return f"tabletop.load_game({name!r}" + (f", variant={files!r})" if files else ")")
