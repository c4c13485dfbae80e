"""`careful`: explore, gear up, train, cut the God's power, and fight it when the odds are good."""

from collections.abc import Sequence

from tabletop import Game, Roller
from tabletop.miru import state as s
from tabletop.miru.actions import (
    Accept,
    Action,
    Choose,
    Confront,
    FightAction,
    Give,
    Hide,
    Play,
)
from tabletop.miru.bots import fighting, keypad, resting, route, shopping, stories
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, State


def fight(game: Game[Fight, FightAction, Rules], state: Fight, roller: Roller) -> FightAction:
    return fighting.to_win(state, game.legal_actions(state), game.rules)


def play(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    actions, rules = game.legal_actions(state), game.rules
    if len(actions) == 1:
        return actions[0]
    match state.phase:
        case s.Eating():
            return resting.supper(state, actions, rules)
        case s.Morning() as morning:
            if Confront in map(type, actions) and route.hunts(state, rules):
                return Confront()
            return route.choose(state, morning, actions, rules)
        case s.Shopping():
            return shopping.choose(state, actions, rules)
        case s.Fighting(enemy) as phase:
            moves = [action for action in actions if isinstance(action, FightAction)]
            under_way = s.fight_of(state.hero, phase)
            return fighting.to_live(under_way, moves, rules, train=enemy.id != rules.god)
        case s.Bedtime():
            return resting.bed(state, actions, rules)
        case s.Keypad() as panel:
            return keypad.next_key(panel)
        case s.Meeting():
            return Confront() if route.dares(state, rules) else Hide()
        case s.Starting():
            return actions[len(actions) // 2]
    return _most_rewarding(state, actions, rules)


def _most_rewarding(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    def worth(action: Action) -> float:
        match action, state.phase:
            case Choose(id), s.Choosing(choice):
                return stories.worth(choice.options[id].effects, state.hero, rules)
            case Play(id), _:
                return stories.worth(rules.scenes[id].effects, state.hero, rules)
            case Accept(id), _:
                return stories.quest_worth(rules.quests[id], state.hero, rules)
            case Give(id), _:
                return -rules.items[id].keepsake
        return 0

    return max(sorted(actions, key=str), key=worth)
