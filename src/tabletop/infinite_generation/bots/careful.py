"""`careful`: use what the party has, run from costly battles, and fall back when that helps."""

from tabletop import Game, Roller, evolve
from tabletop.infinite_generation import felling, searches
from tabletop.infinite_generation.actions import PASS, Action, Do
from tabletop.infinite_generation.bots import advancement, fighting, rerolls, route, upkeep
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import DECISIONS
from tabletop.infinite_generation.state import State, Task

_SKIP, _ASSIST = Do("skip"), Do("assist")
_SCORES = upkeep.SCORES | fighting.SCORES | advancement.SCORES | rerolls.SCORES | route.SCORES


def play(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    """The first of the answers that score highest. A pass scores 0, and wins a tie."""
    actions, asked = game.legal_actions(state), state.agenda[0]
    if len(actions) == 1:
        return actions[0]
    at, question = Position(state, game.rules), DECISIONS[asked.stage]

    def offers(ahead: Task, action: Action) -> bool:
        return action in game.legal_actions(evolve(state, agenda=(ahead, *state.agenda)))

    if question.kind == "pause":
        if chore := upkeep.choose(at, actions, offers):
            return chore
        if asked.stage == searches.INQUIRY and _SKIP in actions:
            helpers = [Task(searches.ASSIST, who=n, other=asked.who) for n in at.others(asked.who)]
            if not all(offers(helper, _ASSIST) for helper in helpers):
                return _SKIP  # It reckons its chances with everyone's help.
        actions = tuple(each for each in question.options(at, asked) if each in actions)
        if not actions:
            return roller.one_of(game.legal_actions(state), "a free action")
    elif asked.stage == felling.RESCUE:
        pc = at.party[asked.who]
        actions = tuple(a for a in actions if upkeep.can_be_agreed(at, pc, a, offers)) or actions
    if len(actions) == 1 or asked.stage not in _SCORES:
        return PASS if PASS in actions else actions[0]
    score = _SCORES[asked.stage]
    return max(actions, key=lambda a: (0, True) if a == PASS else (score(at, asked, a), False))
