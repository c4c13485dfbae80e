"""The fighters in their order, with each character's class, scores and perk."""

from collections.abc import Iterator

from tabletop.lowgood import art
from tabletop.lowgood.d20 import panels as d20
from tabletop.lowgood.d20.state import Fighter
from tabletop.lowgood.fkr import characters
from tabletop.lowgood.fkr.rules import Rules
from tabletop.lowgood.fkr.state import State
from tabletop.panels import Panel, Sheet


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    return (_sheet(fighter, state, rules) for fighter in state.fight.fighters)


def _sheet(fighter: Fighter, state: State, rules: Rules) -> Sheet:
    name, is_friend = fighter.name, fighter.side == "a"
    tags = ["behind the enemy"] if name in state.behind else []
    if name in state.enchanted:
        tags.append("warded" if is_friend else "hindered")
    if not (character := state.party.get(name)):
        emblem = art.emblem(name, art.SWORD if is_friend else art.MONSTER)
        return d20.sheet(fighter, state.fight, emblem, tags=tags)
    role = character.character_class
    scores = [f"{id[:3].upper()} {character.scores[id]}" for id in characters.ATTRIBUTES]
    perks = [f"best in {perk.name}" for perk in characters.perks_of(character, rules)]
    if sure := characters.sure_casts_left(character, rules):
        tags.append(f"sure casts {sure}")
    return d20.sheet(
        fighter,
        state.fight,
        art.emblem(role, art.SWORD),
        f"level {character.level} {rules.classes[role].name}",
        tags=tags,
        lists={"Scores": [*scores, *perks]},
    )
