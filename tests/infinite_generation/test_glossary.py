from typing import get_args

import attrs
import pytest

from tabletop import Match, Variant
from tabletop import infinite_generation as ig
from tabletop.engine.glossary import sections
from tabletop.infinite_generation.actions import Choose, Do


def text(section, id, game=None):
    return next(t.text for t in (game or ig.game()).terms if (t.section, t.id) == (section, id))


def test_the_ruleset_has_its_own_line_for_every_id_and_action():
    rules = ig.RULESET.rules
    own = {(term.section, term.id): term.text for term in ig.RULESET.glossary(rules)}
    verbs = {verb for kind in (Do, Choose) for verb in get_args(attrs.fields(kind).verb.type)}
    match = Match.begin(ig.game(), seed=2, setup={"administrator": "Gil"})
    for past in match.play_out("random", limit=150).replay():
        verbs |= {str(action).split()[0] for action in past.legal_actions}
    wanted = {(name, id) for name, section in sections(rules).items() for id in section}
    assert (wanted | {("actions", verb) for verb in verbs}) - set(own) == set()
    assert not [key for key, line in own.items() if "nothing by itself" in line]


def test_each_game_has_its_own_goal():
    assert "dungeon" in ig.game().explain("goal")
    assert "every monster" in ig.battle.game().explain("goal")


@pytest.mark.parametrize(
    ("section", "id", "facts"),
    [
        ("monsters", "guardian", ["HP 530", "attack 50", "earth", "100 HP or less", "is 70"]),
        ("monsters", "kakasinger", ["2 to 7 appear"]),
        ("rare_items", "cheat_item", ["20 SP"]),
        ("relationships", "partner", ["+10 damage", "80 friendship each", "consent"]),
        ("servers", "sigma", ["30 rooms", "40"]),
        ("events", "trap", ["difficulty 5", "loses 10 HP"]),
        ("towns", "dun_loireag", ["`monster`", "20 HP", "Grunty User"]),
        ("tables", "dungeon", ["2d6", "17 Data bug"]),
    ],
)
def test_a_line_has_the_books_numbers(section, id, facts):
    assert [fact for fact in facts if fact not in text(section, id)] == []


def test_lines_follow_a_variant():
    bomb = {"name": "Bomb", "target": "monsters", "effects": [{"kind": "damage", "amount": 33}]}
    rules = {
        "weakness_multiplier": 3,
        "skill_cost": 7,
        "items": {"bomb": bomb},
        "specials": {"rig_saem": {"amount": 5}, "howl": {"name": "Howl", "one_off": "howl"}},
        "options": {"guild_pays_in": "sp"},
    }
    game = ig.game(Variant("odd", rules=rules, effects={"howl": lambda state, use, turn: state}))
    assert text("skills", "ember_edge", game).endswith("(150 against water). Costs 7 SP.")
    assert text("items", "bomb", game) == "33 damage to each monster. One use."
    assert "regains 5 HP" in text("specials", "rig_saem", game)
    assert "`howl` runs at the start of each turn" in text("specials", "howl", game)
    assert "pay 30 SP" in text("actions", "reroll", game)
