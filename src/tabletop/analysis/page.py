"""A report as one page of HTML, with no script and nothing loaded from elsewhere."""

import json
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tabletop._internal.drawing import element, escaped
from tabletop.analysis import charts, reports
from tabletop.analysis.rows import Comparison, Row
from tabletop.analysis.studying import Contender
from tabletop.engine import codec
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
svg { width: 100%; max-width: 640px; display: block; margin: .8rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #ece4cf }
td + td { white-space: nowrap } summary { cursor: pointer }
pre { background: #f3eddc; padding: .7rem; border-radius: 6px; overflow-x: auto }
"""


def page(found: Comparison, arms: Sequence[Contender], seeds: Sequence["Telling"]) -> str:
    title = f"{found.game}: {', '.join(row.name for row in found.rows or [found.base])}"
    basis, *notes = reports.basis_of(found)
    body = [
        _text("h1", title),
        *(_text("p", each, "verdict") for each in list(reports.verdicts(found)) or _plain(found)),
        *(_text("p", each, "note") for each in (basis, *notes)),
        _section("The rules that change", _changes(arms)),
        _section("Who wins", _wins(found)),
        _section("What else it does" if found.rows else "How games go", _measures(found)),
        _section("What happens, in counts for each game", _tallies(found)),
        _section("What comes up, and what is picked", _usage(found)),
        _section("Games to replay", _replays(found, arms, seeds)),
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


def _table(rows: reports.Rows) -> str:
    lines = [
        element("tr", *(_text("td" if n else "th", c) for c in row)) for n, row in enumerate(rows)
    ]
    return element("div", element("table", *lines), **{"class": "wide"}) if rows else ""


def _plain(found: Comparison) -> list[str]:
    base = found.base
    if found.rows:
        return []
    if lead := reports.lead_measure(found):
        return [f"The mean {lead} is {base.means[lead].value:.2f}."]
    return [
        f"It is won in {base.win.low:.0%} to {base.win.high:.0%} of games, with 95% confidence."
    ]


def _changes(arms: Sequence[Contender]) -> Iterator[str]:
    base = arms[0]
    for arm in arms:
        added = arm.game.variants if arm is base else arm.game.variants[len(base.game.variants) :]
        setup, usual = (each.game.read_setup(each.setup) for each in (arm, base))
        is_own = setup != (arm.game.ruleset.setup if arm is base else usual)
        yield _text("h3", arm.name) if added or is_own else ""
        yield _text("pre", as_toml(arm.game, only_changes=True)) if added else ""
        yield from (_text("p", line) for variant in added for line in _code(variant))
        if is_own:
            data = json.dumps(codec.write(setup), indent=1, ensure_ascii=False)
            yield element("details", _text("summary", "Its setup"), _text("pre", data))


def _code(variant: Variant) -> Iterator[str]:
    parts = {
        "takes over": [each.procedure for each in variant.procedures],
        "adds the actions": [each.text for each in variant.actions],
        "adds the effects": list(variant.effects),
        "reacts to": [
            getattr(each.kind, "__name__", "several events") for each in variant.reactions
        ],
    }
    yield from (f"{variant.name} {does}: {', '.join(ids)}." for does, ids in parts.items() if ids)


def _wins(found: Comparison) -> Iterator[str]:
    every = found.base, *found.rows
    if table := reports.win_table(found):
        yield charts.bars("The chance to win", [(row.name, row.win) for row in every], ".1%")
        yield _table(table)
    if len(names := list(dict.fromkeys(name for row in every for name in row.outcomes))) > 2:
        shares = [[row.name, *(f"{row.outcomes.get(n, 0):.1%}" for n in names)] for row in every]
        yield _table([["", *names], *shares])
    yield _table(reports.seat_table(found))


def _measures(found: Comparison) -> Iterator[str]:
    every = found.base, *found.rows
    yield _table(reports.measure_table(found))
    for name in [*found.base.means, "decisions"]:
        yield charts.spread(name, {row.name: row.per_game[name] for row in every})


def _tallies(found: Comparison) -> Iterator[str]:
    counts = {row.name: row.tallies for row in (found.base, *found.rows)}
    return map(_table, reports.tally_tables(counts, found.games or 1).values())


def _usage(found: Comparison) -> Iterator[str]:
    for row in found.rows or [found.base]:
        yield _text("h3", row.name) if len(found.rows) > 1 else ""
        yield from _usage_of(row, found.games or 1)


def _usage_of(row: Row, games: int) -> Iterator[str]:
    if idle := [path for path, use in row.usage.items() if use.offered and not use.chosen]:
        yield _text("h3", "Offered, but never picked by this bot")
        yield from _by_section(idle)
    if unmet := [path for path, use in row.usage.items() if not use.met]:
        yield _text("h3", "Never met")
        yield from _by_section(unmet)
    met = {path: use for path, use in row.usage.items() if use.met}
    summary = _text("summary", "How often each of the rest was met, offered and chosen")
    yield element("details", summary, _table(reports.usage_table(met, games))) if met else ""


def _by_section(paths: Iterable[str]) -> list[str]:
    found: dict[str, list[str]] = {}
    for section, _, id in (path.partition(".") for path in paths):
        found.setdefault(section, []).append(id)
    return [
        element("p", _text("b", f"{part}: "), escaped(", ".join(ids)))
        for part, ids in found.items()
    ]


def _replays(
    found: Comparison, arms: Sequence[Contender], seeds: Sequence["Telling"]
) -> Iterator[str]:
    yield _table([["", "under", "seed"], *([s.why, s.arm, str(s.seed)] for s in seeds)])
    for arm, row in zip(arms, (found.base, *found.rows), strict=True):
        game, words = arm.game, ["tabletop", "play", str(arm.game.ruleset.origin or arm.game.name)]
        for variant in game.variants:
            words += ["--variant", str(variant.origin or "ITS_FILE")]
        if game.read_setup(arm.setup) != game.ruleset.setup:
            words += ["--setup", "ITS_SETUP"]
        bots = arm.bot.items() if isinstance(arm.bot, dict) else ()
        words += [
            f"--bot={seat}={bot if isinstance(bot, str) else 'ITS_BOT'}" for seat, bot in bots
        ]
        words += ["--bot", game.default_bot if bots else row.bot, "--seed", "SEED"]
        yield _text("pre", shlex.join(words))
