"""Choosing a class, abilities and rewards."""

from collections.abc import Sequence

from tabletop.bitparty import combat, rounds, sheet
from tabletop.bitparty.actions import Action, Become, Pick, Shed, Take
from tabletop.bitparty.rules import Ability, Rules
from tabletop.bitparty.state import Hero, State

_TOOLS = ("skillet", "hatchet", "glasses")
"""From the least use to the most."""


def choose(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    hero = state.named(rounds.actor(state))

    def worth(action: Action) -> tuple[float, ...]:
        match action:
            case Become(id):
                role = rules.classes[id]
                return role.range > 1, role.atk, role.mgk
            case Pick(id):
                return _ability_worth(rules.abilities[id], hero, rules)
            case Shed(id, to):
                return *(
                    -part for part in _ability_worth(rules.abilities[id], hero, rules)
                ), to is not None
            case Take():
                return _reward_worth(state, action)
        return ()

    return max(actions, key=worth)


def _ability_worth(ability: Ability, hero: Hero, rules: Rules) -> tuple[float, ...]:
    """A hero who fights close needs the Glasses above all, and then health."""
    extras = ability.atk + ability.defence + ability.mgk + ability.extra_moves + ability.extra_range
    health, energy = ability.max_health or 0, ability.max_energy or 0
    tool = _TOOLS.index(ability.tool) if ability.tool in _TOOLS else -1
    if sheet.class_of(hero, rules).range > 1:
        return ability.stat_multiplier, tool, extras, health, energy
    return ability.tool == "glasses", ability.stat_multiplier, extras, health, tool, energy


def _reward_worth(state: State, take: Take) -> tuple[float, ...]:
    usual = combat.usual_take(state.spoils[0], state.named(rounds.actor(state)))
    return take.face == usual.face, take.gain == usual.gain, take.face
