"""A report as one page of HTML, with no script and nothing loaded from elsewhere."""

import json
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tabletop._internal.drawing import element, escaped
from tabletop.analysis import charts, reports
from tabletop.analysis.replays import STAND_INS, replay_command
from tabletop.analysis.rows import Comparison, Row
from tabletop.analysis.studying import Contender
from tabletop.engine import codec
from tabletop.engine.game import Game
from tabletop.engine.printing import as_toml
from tabletop.engine.variants import Variant

if TYPE_CHECKING:
    from tabletop.analysis.reporting import Telling

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #2b2a33; background: #f7f1e3; margin: 0 }
main { max-width: 52rem; margin: auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere }
section { background: #fffdf7; border: 1px solid #e0d7c0; border-radius: 10px; margin: 1rem 0;
  padding: .2rem 1.2rem 1rem }
h1 { margin-bottom: .2rem } h2 { font-size: 1.2rem } h3 { font-size: 1rem; margin-bottom: .3rem }
.verdict { font-size: 1.2rem; font-weight: 600; margin: .4rem 0 }
.note { color: #6f695d; margin: .2rem 0 }
.wide { overflow-x: auto; margin: .8rem 0 }
svg { width: 100%; max-width: 30rem; display: block; margin: .8rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #ece4cf }
.figures td + td { white-space: nowrap } td { vertical-align: top }
.words td:first-child { overflow-wrap: anywhere; min-width: 15rem }
summary { cursor: pointer }
.side { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
  gap: 0 2rem; align-items: start }
@media (max-width: 40rem) { main { padding: .5rem } section { padding: .1rem .7rem .7rem }
  table, pre { font-size: .8rem } th, td { padding-right: .6rem } h1 { font-size: 1.5rem }
  .figures td + td { white-space: normal }
  .words tr { display: grid; grid-template-columns: 6rem 1fr; overflow-wrap: anywhere }
  .words tr > :first-child { grid-column: span 2; border: 0; font-weight: 600 } }
pre { background: #f3eddc; padding: .7rem; border-radius: 6px; overflow-x: auto }
.command { white-space: pre-wrap }
"""


def page(
    found: Comparison, arms: Sequence[Contender], seeds: Sequence["Telling"], limit: int
) -> str:
    title = f"{found.game}: {', '.join(row.name for row in found.rows or [found.base])}"
    basis, *notes = reports.basis_of(found)
    body = [
        _text("h1", title),
        *(_text("p", each, "verdict") for each in list(reports.verdicts(found)) or _plain(found)),
        *(_text("p", each, "note") for each in (basis, *notes)),
        _section("What changes", _changes(arms)),
        _section("Who wins", _wins(found)),
        _section("What else it does" if found.rows else "How games go", _measures(found)),
        _section("How often things happen, in an average game", _tallies(found)),
        _section("What comes up, and what is picked", _usage(found)),
        _section("Games to replay", _replays(found, arms, seeds, limit)),
    ]
    head = [
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        _text("title", title),
        element("style", _STYLE),
    ]
    whole = element("head", *head), element("body", element("main", "\n".join(body)))
    return f"<!doctype html>\n{element('html', *whole, lang='en')}\n"


def _text(tag: str, text: object, kind: str = "") -> str:
    return element(tag, escaped(text), **({"class": kind} if kind else {}))


def _section(title: str, parts: Iterable[str]) -> str:
    inner = "\n".join(filter(None, parts))
    return element("section", _text("h2", title), inner) if inner else ""


def _table(rows: reports.Rows, kind: str = "figures") -> str:
    lines = [
        element("tr", *(_text("td" if n else "th", c) for c in row)) for n, row in enumerate(rows)
    ]
    return element("div", element("table", *lines), **{"class": f"wide {kind}"}) if rows else ""


def _plain(found: Comparison) -> list[str]:
    base = found.base
    if found.rows:
        return []
    wins = [f"{seat} wins {r.wins.value:.0%}" for seat, r in base.by_seat.items() if r.wins.value]
    if wins and not base.win.value:
        return [f"Of these games, {', '.join(wins)}."]
    if lead := reports.lead_measure(found):
        return [f"On average, {lead}: {base.means[lead].value:.2f}."]
    return [
        f"It is won in {base.win.low:.0%} to {base.win.high:.0%} of games, with 95% confidence."
    ]


def _changes(arms: Sequence[Contender]) -> Iterator[str]:
    """The base against the book, and each other arm against the base."""
    base = arms[0]
    for arm in arms:
        game, setup = arm.game, arm.game.read_setup(arm.setup)
        if arm is base:
            before, usual = Game(game.ruleset), game.ruleset.setup
        else:
            before, usual = base.game, base.game.read_setup(base.setup)
        rows = [*_differences("", codec.write(before.rules), codec.write(game.rules))]
        parts = [
            _text("p", line) for v in game.variants[len(before.variants) :] for line in _code(v)
        ]
        if rows:
            parts.append(
                _folded("As a variant's file", _text("pre", as_toml(game, only_changes=True)))
            )
        if setup != usual:
            rows += _differences("setup", codec.write(usual), codec.write(setup))
            data = json.dumps(codec.write(setup), indent=1, ensure_ascii=False)
            parts.append(_folded("Its setup", _text("pre", data)))
        if rows or parts:
            yield _text("h3", arm.name)
            yield _table([["value", "was", "is"], *rows], "words") if rows else ""
            yield from parts


def _differences(path: str, old: object, new: object) -> Iterator[list[str]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(f"{path}.{key}" if path else key, old.get(key), new.get(key))
    elif old != new:
        yield [path, _in_words(old), _in_words(new)]


def _in_words(value: object, *, is_inner: bool = False) -> str:
    if isinstance(value, dict):
        parts = [
            f"{k}: {_in_words(v, is_inner=True)}" for k, v in value.items() if v not in ("", [], {})
        ]
    elif isinstance(value, list):
        parts = [_in_words(each, is_inner=True) for each in value]
    else:
        return "–" if value is None else value if isinstance(value, str) else json.dumps(value)
    return f"({', '.join(parts)})" if is_inner else ", ".join(parts) or "–"


def _folded(summary: str, inner: str) -> str:
    return element("details", _text("summary", summary), inner)


def _code(variant: Variant) -> Iterator[str]:
    parts = {
        "takes over": [each.procedure for each in variant.procedures],
        "adds the actions": [each.text for each in variant.actions],
        "adds the effects": list(variant.effects),
        "forbids": [getattr(each, "__name__", str(each)) for each in variant.forbid],
        "reacts to": [
            getattr(each.kind, "__name__", "several events") for each in variant.reactions
        ],
    }
    yield from (f"{variant.name} {does}: {', '.join(ids)}." for does, ids in parts.items() if ids)
    if variant.ending:
        yield f"{variant.name} has an ending of its own."


def _wins(found: Comparison) -> Iterator[str]:
    every = found.base, *found.rows
    if table := reports.win_table(found):
        yield charts.shares("The chance to win", [(row.name, row.win) for row in every])
        yield _table(table)
    names = list(dict.fromkeys(name for row in every for name in row.outcomes))
    if len(names) > (2 if table else 1):
        shares = [[row.name, *(f"{row.outcomes.get(n, 0):.1%}" for n in names)] for row in every]
        yield _table([["", *names], *shares])
    yield _table(reports.seat_table(found))


def _measures(found: Comparison) -> Iterator[str]:
    every = found.base, *found.rows
    yield _table(reports.measure_table(found))
    yield _side_by_side(
        charts.spread(name, {row.name: row.per_game[name] for row in every})
        for name in [*found.base.means, "decisions"]
    )


def _side_by_side(parts: Iterable[str]) -> str:
    inner = "".join(parts)
    return element("div", inner, **{"class": "side"}) if inner else ""


def _tallies(found: Comparison) -> Iterator[str]:
    counts = {
        row.name if found.rows else "a game": row.tallies for row in (found.base, *found.rows)
    }
    tables = map(_table, reports.tally_tables(counts, found.games or 1).values())
    yield from [_side_by_side(tables)] if len(counts) < 3 else tables


def _usage(found: Comparison) -> Iterator[str]:
    for row in found.rows or [found.base]:
        parts = "".join(_usage_of(row, found.games or 1))
        yield _folded(row.name, parts) if len(found.rows) > 1 else parts


def _usage_of(row: Row, games: int) -> Iterator[str]:
    if idle := [path for path, use in row.usage.items() if use.offered and not use.chosen]:
        yield _text("h3", "Offered, but never picked by this bot")
        yield from _by_section(idle)
    if unmet := [path for path, use in row.usage.items() if not use.met]:
        yield _folded(f"Never met: {len(unmet)} of {len(row.usage)}", "".join(_by_section(unmet)))
    met = {path: use for path, use in row.usage.items() if use.met}
    summary = "How often each thing was met, offered and chosen"
    yield _folded(summary, _table(reports.usage_table(met, games))) if met else ""


def _by_section(paths: Iterable[str]) -> list[str]:
    found: dict[str, list[str]] = {}
    for section, _, id in (path.partition(".") for path in paths):
        found.setdefault(section, []).append(id)
    return [
        element("p", _text("b", f"{part}: "), escaped(", ".join(ids)))
        for part, ids in found.items()
    ]


def _replays(
    found: Comparison, arms: Sequence[Contender], seeds: Sequence["Telling"], limit: int
) -> Iterator[str]:
    rows = [[each.why, each.arm, str(each.seed)] for each in seeds]
    table = [["game", "under", "seed"], *rows]
    yield _table(table if found.rows else [row[::2] for row in table])
    yield _text("p", "To watch one, put its seed in place of SEED.", "note")
    commands = [replay_command(arm, limit) for arm in arms]
    for arm, words in zip(arms, commands, strict=True):
        yield _text("h3", arm.name) if found.rows else ""
        yield _text("pre", shlex.join(words), "command")
    for word, meaning in STAND_INS.items():
        if any(each.endswith(word) for words in commands for each in words):
            yield _text("p", f"{word} stands for {meaning}.", "note")
