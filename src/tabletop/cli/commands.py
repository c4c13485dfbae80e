"""The commands at the prompt that explain a game, or change it other than by a move."""

import re
import time

from tabletop._internal.text import find, quote, suggest
from tabletop.cli.screen import Screen
from tabletop.engine import numbers
from tabletop.engine.saves import AnyMatch
from tabletop.errors import InvalidValue, UnknownName
from tabletop.stats import Gauge

COMMANDS = {
    "help TERM": "explain an item, an enemy, an action or any other word of the game",
    "hint": "what each action is worth",
    "ACTION x5": "repeat an action while it is on offer; `buy fruit 4` does too",
    "again": "repeat the last action; `again 5` for more",
    "always ACTION": "answer this question so from now on; `always` alone for Enter",
    "ask": "take back standing answers; `ask TOPIC` for one",
    "undo": "take back the last decision that a person made",
    "set NAME 5": "as referee, set a gauge; `set` alone lists them",
    "look": "show the position again",
    "actions": "list every action with its whole hint",
    "journal": "read the journal",
    "save": "save now; `save FILE` saves there from now on",
    "quit": "save and stop",
}
_MOST_NUMBERS = 20


def show_help(match: AnyMatch, term: str, screen: Screen) -> None:
    if not term:
        screen.say("Type an action's number, its text, or enough of its words.")
        screen.say("Against a clock, you can type several numbers on one line.")
        screen.table(COMMANDS.items())
        return
    actions = match.legal_actions
    if (
        term.isdecimal()
        and len(term) < 6
        and 0 < int(term) <= len(actions)
        and not match.game.has_secrets
    ):
        term = str(actions[int(term) - 1])
    try:
        screen.paragraphs(match.game.explain(term))
    except UnknownName:
        ours = [(usage, about) for usage, about in COMMANDS.items() if usage.split()[0] == term]
        if not ours:
            raise
        screen.table(ours)


def without_answers(match: AnyMatch, typed: str, screen: Screen) -> AnyMatch:
    topics = list(dict.fromkeys(topic for own in match.answers.values() for topic in own))
    if not topics:
        raise InvalidValue("There is no standing answer to take back.")
    if typed and find(typed, topics) is None:
        raise UnknownName(
            f"There is no standing answer on {quote(typed)}. {suggest(typed, topics)}"
        )
    topic = find(typed, topics) if typed else None
    screen.say(f"You will be asked again: {topic or '; '.join(topics)}")
    return match.ask_again(topic)


def list_numbers(seen: object, screen: Screen) -> None:
    every = numbers.numbers(seen)
    gauges = [each for each in every if isinstance(each.value, Gauge)]
    kinds = {each.name.split()[-1] for each in gauges}  # Some keep the like of a gauge as a number.
    gauges = [each for each in every if kinds.intersection(each.name.split()[-2:])]
    screen.table((each.name, str(each.value)) for each in (gauges or every)[:_MOST_NUMBERS])
    screen.say("Type `set`, enough words of a name, and a value such as 5 or 5/12.")
    screen.say("Any other number of the position can be set too.")


def with_number(match: AnyMatch, typed: str) -> AnyMatch:
    if not (found := re.fullmatch(r"(.+?)[\s=]+(?:to\s+)?(-?\d{1,9})(?:\s*/\s*(\d{1,9}))?", typed)):
        raise InvalidValue(
            "Say what to set, and to what, as in `set hp 5`. `set` alone lists them."
        )
    value = Gauge(int(found[2]), int(found[3])) if found[3] else int(found[2])
    name = numbers.named(found[1], match.state).name
    return match.amend(values={name: value}, note=f"{name} is now {value}.")


def show_hint(match: AnyMatch, screen: Screen) -> None:
    began = time.monotonic()
    from tabletop.analysis.advice import advice

    above, rows, below = advice(match, began)
    screen.tell(above)
    if rows:
        screen.table(rows)
        screen.tell(below)
