"""`basic`: straight to the dungeon, with plain attacks. It runs when they do nothing."""

from tabletop import Game, Roller
from tabletop.infinite_generation.actions import PASS, Action, Do, Hit
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import Battle, State

_RUN, _SKIP = Do("run"), Do("skip")


def play(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    actions = game.legal_actions(state)
    if state.battle and (hits := [action for action in actions if isinstance(action, Hit)]):
        soft = _hurtable_hp(state.battle, game.rules)
        return min(hits, key=lambda hit: soft.get(hit.body, float("inf")))
    if state.battle and _RUN in actions and not _hurtable_hp(state.battle, game.rules):
        return _RUN
    return next((action for action in (PASS, _SKIP) if action in actions), actions[0])


def _hurtable_hp(battle: Battle, rules: Rules) -> dict[int, int]:
    """The HP of each monster that a plain attack can still hurt."""
    return {
        body: hp
        for pack in battle.packs
        for body, hp in enumerate(pack.hp, pack.first)
        if hp > (rules.data_bug_floor if pack.data_bug else 0)
    }
