"""Effects in words, as clauses that begin in lower case."""

from collections.abc import Iterable

from tabletop._internal.text import words
from tabletop.infinite_generation import effects as fx
from tabletop.infinite_generation.rules import Item, Rules, Skill
from tabletop.wording import counted, listed

_WHOM = {
    "self": "you", "pc": "one PC", "party": "each PC", "monster": "one monster",
    "monsters": "each monster",
}  # fmt: skip
_FIGHTERS = {
    "party": "",
    "everyone": ", even for those in Netslum",
    "volunteers": ", if you accept, beside whoever will help",
    "searchers": ", for the searchers alone",
    "searchers_first": ", which all but the searchers can join only after a turn",
    "pair": ", for you and one helper",
}


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + "."


def own_code(name: str) -> str:
    return f"the house rule's effect `{name}` runs"


def of_use(used: Skill | Item, rules: Rules) -> str:
    return "; ".join(_of_use(effect, _WHOM[used.target], rules) for effect in used.effects)


def _of_use(effect: fx.SkillEffect, whom: str, rules: Rules) -> str:
    match effect:
        case fx.Damage(amount, against):
            weak = f" ({amount * rules.weakness_multiplier} against {against})" if against else ""
            return f"{amount} damage to {whom}{weak}"
        case fx.Drain():
            return f"destroys a Data Bug that is down to {rules.data_bug_floor} HP"
        case fx.Heal(amount):
            return f"restores {amount or 'all'} HP to {whom}"
        case fx.RestoreSP(amount):
            return f"restores {amount} SP to {whom}"
        case fx.Revive():
            return f"revives {'every' if whom == _WHOM['party'] else 'a'} Ghost, with full HP"
        case fx.Boost(amount, lasts):
            return f"+{amount} damage for {whom}, for the rest of the {lasts}"
        case fx.Double():
            return f"doubles the damage of {whom} this turn, but not your own"
        case fx.Shield():
            return "no PC takes damage this turn"
        case fx.SetDie(1) if rules.options.cobalt_knight_mends_ones:
            return "turns a PC's 1 into a face of your choice"
        case fx.SetDie(face):
            return f"turns the die of {whom} to a {face}"
        case fx.SetElement():
            return "gives every monster the element that you name"
        case fx.Teleport():
            return "the party escapes, if this battle can be run from"
        case fx.Warm(amount):
            return f"gives {whom} {amount} more friendship for everyone else"
        case fx.Estrange(amount, at_most):
            falls = [f"by {amount}"] if amount else []
            if at_most is not None:
                falls.append(f"to {at_most}")
            return f"your friendship for each other PC falls {listed(falls, empty='by 0')}"
        case fx.OneOff(name):
            return f"{own_code(name)} on {whom}"


def of_effects(effects: Iterable[fx.Effect], rules: Rules) -> str:
    return ", then ".join(_of_effect(each, rules) for each in effects) or "nothing more happens"


def _of_effect(effect: fx.Effect, rules: Rules) -> str:
    match effect:
        case fx.RollOn(table):
            return f"roll on the {words(table)} table"
        case fx.Search():
            return _of_search(effect, rules)
        case fx.Fight():
            return _of_fight(effect, rules)
        case fx.Gain(item):
            return f"one PC gains {rules.items[item].name}"
        case fx.Prize(ids, role):
            names = [rules.rare_items[id].name for id in ids] or ["any rare item"]
            names += [f"the role {rules.roles[role].name}"] if role else []
            return f"take {listed(names, word='or')}"
        case fx.Befriend(amount):
            return f"friendship {amount:+} between all PCs"
        case fx.Hurt(amount, role, item):
            safe = [f"is a {rules.roles[role].name}"] if role else []
            safe += [f"has {rules.rare_items[item].name}"] if item else []
            unless = f", unless one of them {listed(safe, word='or')}" if safe else ""
            return f"each searcher loses {amount} HP{unless}"
        case fx.Feed(role, hp):
            return f"each {rules.roles[role].name} regains {hp} HP"
        case fx.Recast(role):
            return f"one searcher takes the role {rules.roles[role].name}"
        case fx.Lengthen(sides):
            return f"the dungeon gains d{sides} rooms"
        case fx.TakeQuest(quest):
            return f"you are offered a quest: {rules.quests[quest].name}"
        case fx.Scene(scene):
            return _scenes(rules)[scene]
        case fx.Special(name) | fx.OneOff(name):
            return own_code(name)


def _of_search(search: fx.Search, rules: Rules) -> str:
    kind = "a mystery" if search.keyword else "a forced search" if search.compulsory else "a search"
    text = f"{kind} of difficulty {search.difficulty}"
    towns = [town.name for town in rules.towns.values() if town.keyword == search.keyword]
    if search.keyword and towns:
        text += f", which points to {towns[0]}"
    for result, effects in (("success", search.success), ("failure", search.failure)):
        if effects:
            text += f"; on {result}, {of_effects(effects, rules)}"
    return text


def _of_fight(fight: fx.Fight, rules: Rules) -> str:
    foes = [f"one {rules.monsters[id].name}" for id in fight.monsters]
    if fight.rolled:
        kind = "Data Bug" if fight.data_bug else "pack"
        foes.append(counted(fight.rolled, f"rolled {kind}"))
    text = f"a battle with {listed(foes, empty='none')}"
    if fight.specials:
        text += f" using {listed(rules.specials[id].name for id in fight.specials)}"
    text += _FIGHTERS[fight.fighters]
    if not fight.can_escape:
        text += ", with no escape"
    if fight.prize:
        winner = "if you deal the most damage" if fight.prize_for == "most_damage" else "if you win"
        text += f"; {winner}, {of_effects(fight.prize, rules)}"
    return text


def _scenes(rules: Rules) -> dict[str, str]:
    cures = listed((rules.skills[id].name for id in rules.healing_skills), word="or", empty="none")
    netslum = rules.towns[rules.netslum].name
    return {
        "thief": "a regular item is stolen from the searchers",
        "strand": f"one searcher is stuck in {netslum} until the search is over",
        "quarrel": "any love between you and a fellow searcher ends",
        "hint_of_love": "you gain Unrequited Love for a PC of your choice, for free",
        "trade": "you may swap a rare item for another",
        "lost_in_netslum": f"you stay in {netslum} until the party gathers at the gate",
        "solve": "the mystery is solved, for any rare item",
        "shared_secret": "you gain a relationship with a random PC, for free",
        "answer_below": f"the mystery becomes a quest: {rules.quests[rules.mystery_quest].name}",
        "another_town": "the mystery moves to a random town, at difficulty "
        f"{rules.another_town_difficulty}",
        "exchange": "you may give up a rare item to roll on the truth table again",
        "rest": f"each PC whose card has {cures} may pay to use one, once",
        "confessions": "a PC with Unrequited Love confesses, and if it is accepted the two become "
        f"Lovers, for {rules.confession_cost} friendship each",
        "other_party": f"one PC may give up a regular item, to have {cures} cast",
    }
