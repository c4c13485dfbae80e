"""Choosing a class, abilities and rewards."""

from collections.abc import Sequence

from tabletop.bitparty import combat, rounds
from tabletop.bitparty.actions import Action, Become, Pick, Shed, Take
from tabletop.bitparty.rules import Ability, Rules
from tabletop.bitparty.state import State


def choose(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    def worth(action: Action) -> tuple[float, ...]:
        match action:
            case Become(id):
                role = rules.classes[id]
                return role.range > 1, role.atk, role.mgk
            case Pick(id):
                return _ability_worth(rules.abilities[id])
            case Shed(id, to):
                return *(-part for part in _ability_worth(rules.abilities[id])), to is not None
            case Take():
                return _reward_worth(state, action)
        return ()

    return max(actions, key=worth)


def _ability_worth(ability: Ability) -> tuple[float, ...]:
    chops = ability.tool == "hatchet"
    extras = ability.atk + ability.defence + ability.mgk + ability.extra_moves + ability.extra_range
    return ability.stat_multiplier, chops, extras, ability.max_health or 0, ability.max_energy or 0


def _reward_worth(state: State, take: Take) -> tuple[float, ...]:
    usual = combat.usual_take(state.spoils[0], state.named(rounds.actor(state)))
    return take.face == usual.face, take.gain == usual.gain, take.face
