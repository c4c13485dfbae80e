"""The rules that are known by their ids: rare items, special skills and relationships."""

from tabletop.infinite_generation.glossary.phrases import own_code, sentence
from tabletop.infinite_generation.rules import Bond, Power, Rules

# In each, {n} is its `amount`.
_RARE_ITEMS = {
    "home": "Keeps {n} regular items from one adventure to the next. Family, a Guild and a "
    "Laboratory need one.",
    "costumes": "Cancels your share of one blow, and is then gone.",
    "aromatic_grass": "Whenever a monster is rolled, you may choose another in its place.",
    "famous_weapons": "+{n} damage, if your card is of the class that you declared for them.",
    "golden_grunty": "Spares the party one battle, before its first turn, and is then gone. Not "
    "where there is no escape, nor in a quest's last room.",
    "cursed_instruments": "Once a turn, pay {n} of your friendship for a PC to add {n} to their "
    "damage.",
    "mascot": "Once an adventure, roll a second die for your attack: keep either, or their sum.",
    "laboratory": "Gives you {made} when you succeed in a search in town of difficulty {n} or "
    "more. It needs a Home.",
    "staff_of_healing": "When you roll a 1 in battle, restore {n} HP to one PC.",
    "memory_fragments": "Use them up after a win, on a PC for whom your friendship has reached "
    "{n}: you start your next adventure together at {n}.",
    "epitaph_fragment": "+{n} to each search that you take part in.",
    "cheat_item": "Use the skill that you declared for it on any roll but a 1, for {n} SP.",
}
_INSTEAD = "When the party's attack fails, in place of damage"
_SPECIALS = {
    "breath": "Every {n} turns, each PC takes the pack's whole attack.",
    "suvi_lei": f"{_INSTEAD}: a random PC is paralysed for a turn.",
    "call_a_friend": f"{_INSTEAD}: on an odd die, a monster of its element joins in.",
    "rig_saem": "Each of the pack regains {n} HP at the start of every turn.",
    "decrease_sp": "When the party's attack fails, its attack takes SP and not HP.",
    "temptation": f"{_INSTEAD}: on an odd die, a random PC loses {{n}} friendship with everyone.",
    "steal": f"{_INSTEAD}: on an odd die, a random PC loses a regular item.",
    "seal": f"{_INSTEAD}: on an odd die, no skill can be used for the rest of the battle.",
    "self_destruct": "When the party's attack fails, one of the pack dies, and each PC loses the "
    "HP that it had left. The rest still attack.",
    "mischief": f"{_INSTEAD}: on an odd die, relationships do nothing for the rest of the battle.",
    "concentrated_attack": "Its whole attack falls on the PC with the most HP.",
    "union": "When the party's attack fails, it eats the weakest other monster of its element, "
    "for +{n} HP and +{n} attack.",
}
_ALIKE = "When you two roll alike in battle"
_BONDS = {
    "rival": "Regain {n} SP whenever you roll higher than they do. Costs {cost} friendship.",
    "unrequited_love": "Your skills and items heal them by {n} more. Costs {cost} friendship.",
    "loyalty": "In battle, pay SP to take as much off a blow to them. Costs {cost} friendship, "
    "once they have given you an item.",
    "partner": f"{_ALIKE}, each deals +{{n}} damage, unless the attack fails. Costs {{cost}} "
    "friendship each, after a battle won.",
    "close_friend": "In battle, you may take a blow in their place. Costs {cost} friendship each.",
    "lover": f"{_ALIKE}, each regains {{n}} HP. To confess your Unrequited Love costs {{cost}} "
    "friendship, whatever the answer.",
    "family": f"{_ALIKE}, each regains {{n}} SP. Costs {{cost}} friendship, with a Close Friend or "
    "a Lover, and one of you needs a Home.",
    "guild": "In battle, pay {n} {paid_in} to have a guildmate roll a 1 again. It takes {size} or "
    "more PCs, one Home, Rival, Loyalty or Partner in each pair, and {cost} friendship all round.",
}
_MOMENTS = {
    "start_of_turn": "at the start of each turn",
    "monsters_turn": "before the pack attacks",
    "failure": _INSTEAD.lower(),
}
_NO_RULE = "It does nothing by itself."


def rare_item(id: str, item: Power, rules: Rules) -> str:
    made = rules.items[rules.laboratory_makes].name
    text = _RARE_ITEMS.get(id, "").format(n=item.amount, made=made)
    return _with_code(text, item.one_off, "at the start of each turn of battle")


def special(id: str, power: Power, rules: Rules) -> str:
    text = _SPECIALS.get(id, "").format(n=power.amount)
    return _with_code(text, power.one_off, _MOMENTS[power.when])


def relationship(id: str, bond: Bond, rules: Rules) -> str:
    paid_in = {"hp": "HP", "sp": "SP", "both": "HP and SP"}[rules.options.guild_pays_in]
    form = _BONDS.get(id, "Costs {cost} friendship.")
    text = form.format(n=bond.amount, cost=bond.cost, paid_in=paid_in, size=rules.guild_size)
    if bond.mutual:
        text += " It needs consent, and binds both ways."
    return _with_code(text, bond.one_off, _ALIKE.lower())


def _with_code(text: str, one_off: str | None, when: str) -> str:
    code = sentence(f"{own_code(one_off)} {when}") if one_off else ""
    return f"{text} {code}".strip() or _NO_RULE
