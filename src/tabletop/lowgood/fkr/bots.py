"""`basic` makes plain attacks, and `careful` also shoots, hides and casts."""

from tabletop import Game, Roller, cached
from tabletop.dice.expression import parse_stored
from tabletop.lowgood.attributes import chance_to_pass
from tabletop.lowgood.d20 import bots as d20
from tabletop.lowgood.d20.actions import Action, Attack, Cast, Perk, Try
from tabletop.lowgood.d20.state import Fighter
from tabletop.lowgood.fkr import characters, combat
from tabletop.lowgood.fkr.rules import BestStat, Rules
from tabletop.lowgood.fkr.state import Character, State
from tabletop.stats import total


def basic(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    """A plain attack, unless none can hit: a spell or a shot may still end the fight."""
    action, fight = d20.basic(game, state, roller), state.fight
    if isinstance(action, Attack) and fight.named(action.target).ac <= 20 + fight.fighter.to_hit:
        return action
    return action if state.undecided else careful(game, state, roller)


def careful(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    """Does what is expected to take the greatest share of a foe out of the fight."""
    actions, rules = game.legal_actions(state), game.rules
    if state.undecided:
        chooser = state.party[state.undecided[0]]
        perks = [action for action in actions if isinstance(action, Perk)]
        return max(
            perks, key=lambda a: _rank(rules.perks[a.perk], chooser, rules), default=actions[0]
        )
    character = state.party.get(state.fight.fighter.name)
    if character is None or state.fight.ruling:
        return d20.basic(game, state, roller)
    return max(actions, key=lambda action: _worth(state, character, action, rules))


def _rank(perk: BestStat, character: Character, rules: Rules) -> tuple[int, ...]:
    """A companion, then a bonus to a weapon that it will use, then defence, then sure casts."""
    casts_on = rules.classes[character.character_class].casts_on
    bonus = 0 if casts_on else max(perk.melee, perk.ranged if character.ranged_weapon else 0)
    casts = perk.sure_casts if perk.attribute == casts_on else 0
    return perk.companion, bonus, perk.hp_per_level + perk.ac, casts


def _worth(state: State, character: Character, action: Action, rules: Rules) -> float:
    if isinstance(action, Attack):
        return _of_attack(state, character, action, rules)
    if isinstance(action, Cast) and action.target:
        on = rules.classes[character.character_class].casts_on
        chance = 1 if action.sure or not on else _chance_under(character.scores[on])
        return chance * _of_spell(state, character, action, state.fight.named(action.target), rules)
    if isinstance(action, Try) and action.what in rules.gets_behind:
        return _of_hiding(state, character, action, rules)
    return -1


@cached
def _chance_under(score: int) -> float:
    return float(chance_to_pass(22 - score))


@cached
def _chance_to_hit(to_hit: int, ac: int) -> float:
    return float(chance_to_pass(ac, modifier=to_hit))


@cached
def _mean(dice: str) -> float:
    return float(parse_stored(dice).odds().mean)


def _of_attack(state: State, character: Character, attack: Attack, rules: Rules) -> float:
    """The share of its target's HP that it is expected to take."""
    target = state.fight.named(attack.target)
    id, bonus, times = combat.weapon(character, attack.how, rules)
    chance = _chance_to_hit(state.fight.fighter.to_hit + total(bonus), target.ac)
    amount = (_mean(rules.weapons[id]) + total(bonus)) * times
    return chance * min(1, amount / target.hp.value)


def _of_hiding(state: State, character: Character, action: Try, rules: Rules) -> float:
    """A backstab, spread over the turns that it takes to get behind the enemy and strike."""
    fight = state.fight
    is_behind = fight.refereed or character.name in state.behind
    if is_behind or rules.classes[character.character_class].backstab == 1:
        return -1
    chance = _chance_under(character.scores[characters.checkable(character, rules)[action.what]])
    stabs = [Attack(foe.name, "backstab") for foe in fight.foes_of(fight.fighter)]
    return max(_of_attack(state, character, stab, rules) for stab in stabs) * chance / (1 + chance)


def _of_spell(state: State, caster: Character, cast: Cast, target: Fighter, rules: Rules) -> float:
    """The share of HP that it takes or saves, or the share of the foes' hits that it stops."""
    fight, domain = state.fight, rules.domains[cast.domain]
    friends, foes = fight.friends_of(fight.fighter), fight.foes_of(fight.fighter)
    share = min(1, caster.level * ((domain.die or rules.spell_die) + 1) / 2 / target.hp.value)
    modifier = rules.spell_modifier if domain.modifier is None else domain.modifier
    match domain.effect, target.side == fight.fighter.side:
        case "harm", False:
            return share
        case "heal", True:
            return share if 2 * target.hp.value < target.hp.maximum else 0
        case "hinder", False:
            return sum(_stopped(target, each, modifier, friends) for each in friends) / len(foes)
        case "ward", True:
            return sum(_stopped(foe, target, modifier, friends) for foe in foes) / len(foes)
    return 0


def _stopped(foe: Fighter, friend: Fighter, modifier: int, friends: list[Fighter]) -> float:
    """The share of a foe's hits on the party that would miss this friend, given that modifier."""
    before = _chance_to_hit(foe.to_hit, friend.ac)
    after = _chance_to_hit(foe.to_hit - modifier, friend.ac)
    exposure = friend.hp.value / sum(each.hp.value for each in friends)
    return exposure * (1 - after / before) if before else 0
