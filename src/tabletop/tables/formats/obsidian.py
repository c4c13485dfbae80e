"""The formulas and links of Obsidian's Dice Roller, put in our own notation."""

import re
from urllib.parse import unquote

from tabletop._internal.text import quote
from tabletop.dice import DiceError, parse
from tabletop.errors import InvalidValue
from tabletop.tables import cells
from tabletop.tables.cells import InlineDice
from tabletop.tables.drafts import Draft

MOST = 100
"""What the plugin takes `i`, for infinite, to mean."""

_ROLLER = re.compile(r"`dice(?:-mod|\+|-)?: ?([^`]{1,1000})`")
_FLAG = re.compile(
    r"\| ?(?:nodice|(?:no)?(?:render|form|paren|round)|avg|none|ceil|floor|signed|text\([^|]*\))"
    r"(?= ?(?:\||$))"
)
_LINK = re.compile(
    r"(?P<count>[^\[]*)(?:\[\[(?P<wiki>[^\]]*)\]\]|\[[^\[\]]*\]\(<?(?P<path>[^|>]*)>?\))"
    r"(?: ?\|(?P<column>[^|]*))?"
)
_TEST = r"(?:[<>]=?|=)\d+"
_MODIFIER = re.compile(rf"(k[hl]?|d[hl]|!!?|r|s[ad]?)(i|\d*)({_TEST})?")
_TOKEN = re.compile(
    r"(?P<count>\d*)[dD](?P<faces>\d+%|\d+|%|F|\[[\d ,-]+\]|(?![A-Za-z]))"
    rf"(?P<test>{_TEST})?(?P<modifiers>(?:{_MODIFIER.pattern})*)"
    r"|(?P<field>[A-Za-z]\w+)|\d+|[-+*×/() ]"
)
_ROUNDINGS = {"|ceil": "ceil({})", "|round": "{} + 1/2"}


def cell(text: str, row: int, draft: Draft) -> str:
    """The text with each `dice:` code span in our form, or else reported."""

    def ours(found: re.Match[str]) -> str:
        try:
            return _roller(found[1].replace("\\|", "|").strip())
        except InvalidValue as error:
            draft.warnings.append((row, f"{quote(found[1])} stays as text. {error}"))
            return cells.literal(found[1])

    return _ROLLER.sub(ours, text) if "`dice" in text else text


def _roller(formula: str) -> str:
    bare = _FLAG.sub("", formula).strip()
    if linked := _LINK.fullmatch(bare):
        return _link(linked)
    rolled = dice(bare)
    for flag, rounding in _ROUNDINGS.items():
        if flag in formula and "/" in bare:
            rolled = rolled._replace(text=rounding.format(rolled.text))
    return cells.inline(rolled)


def _link(found: re.Match[str]) -> str:
    target = (found["wiki"] or unquote(found["path"] or "")).partition("|")[0].strip()
    # Before a link, "3d" is three rolls, and not 3d100.
    count = re.sub(r"(?<![^\d])[dD]$", "", found["count"].replace(" ", "")) or "1"
    times, column = dice(count), (found["column"] or "").strip()
    link = cells.link(re.sub(r"#?\^", "#^", target), times.text, column=column)
    read = cells.parts(link)[1:2]
    if not read or not isinstance(read[0], cells.Link) or read[0].times != times.shown:
        raise InvalidValue("Only a number or a sum of dice, and then a link, can be read.")
    return link


def dice(formula: str) -> InlineDice:
    """A formula in our notation, where a Dataview field is a variable. Raises InvalidValue."""
    # Ours cannot say that one reroll follows another, and Foundry's can.
    is_repeated = re.search(r"\dr(?:[2-9]|\d\d)", formula) and not re.search(r"[%!F\[]", formula)
    dialect, once = ("foundry", "r") if is_repeated else (None, "ro")
    pieces: list[str] = []
    depths: set[int] = set()
    at = 0
    while at < len(formula):
        token = _TOKEN.match(formula, at)
        if not token or (token["field"] and formula[at - 1 : at].isalnum()):
            raise InvalidValue(f"Dice Roller's {quote(formula[at:])} is not supported.")
        if token["faces"] is not None:
            pieces.append(_throw(token, depths, once))
        else:
            pieces.append(f"@{token[0]}" if token["field"] else token[0])
        at = token.end()
    if len(depths) > 1:
        raise InvalidValue("Its dice explode different numbers of times.")
    try:
        parse(text := "".join(pieces), dialect)
    except DiceError as error:
        raise InvalidValue(error.reason) from None
    return InlineDice(text, dialect, min(depths, default=None))


def _throw(token: re.Match[str], depths: set[int], once: str) -> str:
    """Adds to `depths` how often it may explode. `once` is the spelling of a single reroll."""
    count, faces = token["count"], token["faces"]
    if faces.endswith("%") and faces not in ("%", "66%"):
        if count not in ("", "1") or token["test"] or token["modifiers"] or len(faces) > 9:
            raise InvalidValue(f"Only one plain d{faces} can be rolled.")
        digits = [f"d{sides}*{10**place}" for place, sides in enumerate(reversed(faces[:-1]))]
        return f"({' + '.join(reversed(digits))})"
    early, keeps = "", ""
    for kind, number, test in _MODIFIER.findall(token["modifiers"]):
        times = MOST if number == "i" else min(int(number or 1), 999)
        if kind.startswith("!"):
            early += kind + test.lstrip("=")
            depths.add(times or 1)
        elif kind == "r":
            test = test or ("=1" if once == "r" else "")
            early += f"rr{test}" if times >= MOST else f"{once}{test}" * (times or 1)
        elif test:
            raise InvalidValue(f"A condition after {kind!r} is not supported.")
        elif not kind.startswith("s"):
            keeps += f"{'kh' if kind == 'k' else kind}{times}"
    successes = f"cs{token['test']}" if token["test"] else ""
    return f"{count}d{_faces(faces)}{early}{keeps}{successes}"


def _faces(faces: str) -> str:
    if not faces.startswith("["):
        return {"": "100", "66": "(66)", "66%": "66"}.get(faces, faces)
    numbers = [int(number) for number in re.findall(r"\d+", faces)]
    if "-" in faces:
        if len(numbers) != 2 or not 0 <= numbers[1] - numbers[0] < 100:
            raise InvalidValue(f"{quote(faces)} is not a range of up to 100 faces.")
        numbers = list(range(numbers[0], numbers[1] + 1))
    elif len(numbers) == 2 and abs(numbers[0] - numbers[1]) > 1:
        raise InvalidValue(
            f"{faces} is a range in older versions of Dice Roller, and two faces in newer ones."
        )
    return "{" + ",".join(map(str, numbers)) + "}"
