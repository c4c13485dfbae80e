"""Lasting choices: cards, roles, prizes and relationships."""

from tabletop.infinite_generation import dungeon, items, relationships, searches, town
from tabletop.infinite_generation.actions import Choose
from tabletop.infinite_generation.bots import estimates
from tabletop.infinite_generation.effects import Damage
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.state import Task

_ROLES = ("bracelet_wielder", "rare_hunter", "grunty_user", "werewolf", "wandering_ai")
_RARE_ITEMS = (
    "aromatic_grass", "famous_weapons", "cheat_item", "staff_of_healing", "golden_grunty",
    "mascot", "costumes", "epitaph_fragment", "home",
)  # fmt: skip
_BONDS = ("rival", "partner", "family", "lover", "close_friend", "unrequited_love", "guild")


def _rank(id: object, best_first: tuple[str, ...]) -> int:
    """1 for anything that is not listed."""
    return 1 + (len(best_first) - best_first.index(id) if id in best_first else 0)


def preference_for(bond: object) -> int:
    return _rank(bond, _BONDS)


def _card(at: Position, asked: Task, action: Choose) -> float:
    """A healer if the party has none, and otherwise the hardiest card of a new class."""
    rules = at.rules
    card = rules.cards[str(action.choice)]
    taken = [rules.cards[pc.card] for pc in at.party.values() if pc.card]
    known = [id for each in taken for id in each.skills.values()]
    cures = sum(id in card.skills.values() and id not in known for id in rules.healing_skills)
    is_new = all(each.of_class != card.of_class for each in taken)
    return (card.hp + card.sp) * (1 + is_new + (cures if taken else 0))


def _rank_of_role(at: Position, id: object) -> int:
    """A PC who is alone lives longest behind a Grunty."""
    return _rank(id, ("grunty_user", *_ROLES) if len(at.party) == 1 else _ROLES)


def _role(at: Position, asked: Task, action: Choose) -> float:
    is_taken = any(pc.role == action.choice for pc in at.party.values())
    return 0 if is_taken else _rank_of_role(at, action.choice)


def _prize(at: Position, asked: Task, action: Choose) -> float:
    if action.verb == "become":
        return _role(at, asked, action) - _rank_of_role(at, at.party[asked.who].role)
    id = str(action.choice)
    holders = at.party.values() if id == "aromatic_grass" else [at.party[asked.who]]
    return 0 if any(pc.has(id) for pc in holders) else _rank(id, _RARE_ITEMS)


def _declare(at: Position, asked: Task, action: Choose) -> float:
    rules, card = at.rules, at.party[asked.who].card
    if asked.thing == "famous_weapons":
        return card is not None and rules.cards[card].of_class == action.choice
    skill = rules.skills[str(action.choice)]
    damage = sum(effect.amount for effect in skill.effects if isinstance(effect, Damage))
    return damage * (2 if skill.target == "monsters" else 1)


def _recipient(at: Position, asked: Task, action: Choose) -> float:
    pc = at.party[str(action.choice)]
    return -sum(pc.items.values()) - len(pc.rare_items)


SCORES: estimates.Scores = {
    town.CARD: _card,
    town.ROLE: _role,
    items.PRIZE: _prize,
    items.DECLARE: _declare,
    items.RECIPIENT: _recipient,
    town.RECAST: lambda at, asked, action: -_rank(at.party[action.choice].role, _ROLES),
    town.TRADE: lambda at, asked, action: action.choice not in _RARE_ITEMS,
    searches.SECRET_BOND: lambda at, asked, action: preference_for(action.choice),
    relationships.REPLACE: lambda at, asked, action: -preference_for(action.choice),
    dungeon.REMEMBER: lambda *_: 1,
}
