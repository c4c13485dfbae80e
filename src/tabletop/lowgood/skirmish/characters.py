"""Making characters and monsters, and testing their attributes."""

from collections.abc import Mapping, Sequence

import tabletop
from tabletop import FrozenMap, cached, evolve, procedure
from tabletop._internal.text import id_among
from tabletop.dice import parse
from tabletop.lowgood.attributes import passes
from tabletop.lowgood.d20.events import Tried
from tabletop.lowgood.d20.state import Terms
from tabletop.lowgood.skirmish.rules import Attribute, Background, Rules
from tabletop.lowgood.skirmish.state import Sheet

Turn = tabletop.Turn[Rules]


def backgrounds(sheet: Sheet, rules: Rules) -> list[Background]:
    """The faction, and then the class, which has the last word."""
    faction = [rules.factions[sheet.faction]] if sheet.faction else []
    return faction + ([rules.classes[sheet.character_class]] if sheet.character_class else [])


@cached
def testable(faction: str | None, character_class: str | None, rules: Rules) -> Mapping[str, str]:
    """Each skill, kind of magic and attribute, with the attribute that it tests."""
    learned = backgrounds(Sheet(faction=faction, character_class=character_class), rules)
    talents = [pair for each in learned for pair in (*each.skills.items(), *each.magic.items())]
    return dict(talents) | {id: id for id in rules.attributes}


def after_removals(faces: Sequence[int], rules: Rules) -> list[int]:
    """The dice that count, once each 1 has removed one."""
    pool, ones = sorted(faces), faces.count(1)
    match rules.options.one_removes:
        case "itself_too":
            return pool[2 * ones :]
        case "ones_too":
            acting = (ones + 1) // 2
            return [1] * acting + pool[2 * acting :]
    return pool[:ones] + pool[2 * ones :]


@procedure
def attribute_roll(sheet: Sheet, attribute: str, who: str, turn: Turn) -> int:
    """A new score. A character's 6s explode and its 1s remove; a monster's dice are plain."""
    rules = turn.rules
    count = dice_for(sheet, attribute, rules)
    if sheet.die:
        rolled = turn.total(count, sheet.die, attribute, who)
    else:
        [pool] = parse(f"{count}d6!").roll(turn, attribute, who).pools
        rolled = sum(after_removals([int(die.value) for die in pool], rules))
    return score_from(rolled, rules)


def dice_for(sheet: Sheet, attribute: str, rules: Rules) -> int:
    count = rules.dice
    for background in backgrounds(sheet, rules):
        count = background.dice.get(attribute, count)
    return count


def score_from(rolled: int, rules: Rules) -> int:
    return min(max(rules.base - rolled, rules.lowest_score), rules.highest_score)


@procedure
def attribute_test(score: int, what: str, who: str, terms: Terms, turn: Turn) -> bool:
    """Whether a d20 reaches the score, on the referee's terms."""
    return passes(score, turn, what, who, modifier=terms.modifier, extra_dice=terms.extra_dice)


@procedure
def monster_hp(hit_dice: int, die: int, who: str, turn: Turn) -> int:
    """The HP that a monster starts with: the sum of its hit dice."""
    return turn.total(hit_dice, die, "HP", who)


def with_scores(sheet: Sheet, attributes: Sequence[str], who: str, turn: Turn) -> Sheet:
    """The sheet with those of the scores rolled that it lacks."""
    new = {id: attribute_roll(sheet, id, who, turn) for id in attributes if id not in sheet.scores}
    return evolve(sheet, scores=FrozenMap({**sheet.scores, **new})) if new else sheet


def roll_character(
    turn: Turn, who: str = "", *, faction: str | None = None, character_class: str | None = None
) -> Sheet:
    """Twelve scores, and the possessions of the faction and the class."""
    rules = turn.rules
    sheet = vetted(Sheet(faction=faction, character_class=character_class), rules)
    return with_scores(equipped(sheet, rules), list(rules.attributes), who, turn)


def vetted(sheet: Sheet, rules: Rules) -> Sheet:
    """A caller's sheet, with its names as the rules spell them."""
    faction, of_class = sheet.faction, sheet.character_class
    scores = {id_among(id, rules.attributes, "attribute"): n for id, n in sheet.scores.items()}
    return evolve(
        sheet,
        scores=FrozenMap(scores),
        faction=faction and id_among(faction, rules.factions, "faction"),
        character_class=of_class and id_among(of_class, rules.classes, "class"),
    )


def equipped(sheet: Sheet, rules: Rules) -> Sheet:
    return evolve(
        sheet, possessions=tuple(p for b in backgrounds(sheet, rules) for p in b.possessions)
    )


def attempt(
    sheet: Sheet, what: str, turn: Turn, who: str = "", *, modifier: int = 0, extra_dice: int = 0
) -> tuple[Sheet, Tried]:
    """Test an attribute, a skill or a kind of magic. The sheet comes back with any new score."""
    sheet = vetted(sheet, turn.rules)
    known = testable(sheet.faction, sheet.character_class, turn.rules)
    what = id_among(what, known, "attribute or skill")
    return put_to_the_test(sheet, what, who, Terms(modifier, extra_dice), turn)[:2]


def put_to_the_test(
    sheet: Sheet, what: str, who: str, terms: Terms, turn: Turn
) -> tuple[Sheet, Tried, Attribute]:
    id = testable(sheet.faction, sheet.character_class, turn.rules)[what]
    if id not in sheet.scores:
        sheet = evolve(sheet, scores=sheet.scores.set(id, attribute_roll(sheet, id, who, turn)))
    score, attribute = sheet.scores[id], turn.rules.attributes[id]
    passed = attribute_test(score, what, who, terms, turn)
    label = attribute.name if what == id else f"{what}, on {attribute.name}"
    tried = Tried(
        who or "Someone",
        label,
        score,
        passed,
        "" if passed else attribute.failure,
        modifier=terms.modifier,
        extra_dice=terms.extra_dice,
    )
    turn.emit(tried)
    return sheet, tried, attribute
