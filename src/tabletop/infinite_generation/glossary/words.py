"""A line for each action's first word, and for the book's own terms."""

from collections.abc import Iterator

from tabletop import Term
from tabletop._internal.text import slug
from tabletop.infinite_generation.glossary import powers
from tabletop.infinite_generation.rules import Rules


def terms(rules: Rules) -> Iterator[Term]:
    for word, text in (_in_battle(rules) | _at_large(rules) | _of_powers(rules)).items():
        yield Term("actions", word, word, text)
    for name, text in _terms(rules).items():
        yield Term("terms", slug(name), name, text)


def _in_battle(rules: Rules) -> dict[str, str]:
    spared = "skills that deal no damage" if rules.options.skills_fail_too else "skills"
    excess = "goes on to another" if rules.options.damage_carries_over else "is wasted"
    return {
        "attack": f"Each PC rolls a die, for {rules.damage_per_pip} damage a pip or the skill on "
        f"that face. If anyone rolls a 1, the attack fails: only the others' {spared} work. Then "
        "the monsters attack.",
        "run": "Each PC rolls a die. With no 1 the party escapes, with no reward, and the room or "
        "the town event is rolled again. With a 1 the monsters attack.",
        "hit": f"Deal your die's damage to the monster with that number. Any excess {excess}.",
        "skill": "Pay SP to use the skill on the face that you rolled, in place of its damage.",
        "keep": "Choose your die, your Mascot's, or their sum. A sum over 6 picks no card's skill.",
        "join": "Enter a battle that others have begun.",
    }


def _at_large(rules: Rules) -> dict[str, str]:
    when = "After any room" if rules.options.retreat_at_will else "Once a PC is a Ghost"
    nudges = {
        id: f"Spend {item.name} to move that PC's roll up or down by {item.nudge}."
        for id, item in rules.items.items()
        if item.nudge
    }
    return nudges | {
        "card": "Choose a class card, which gives your HP, your SP and your skills on 3 to 6.",
        "become": "Choose a role, which gives your skill on a 2.",
        "event": "Roll for your one event in town. It may bring a prize, a quest or a battle.",
        "skip": "Do without your event in town, or give up its search.",
        "go": "Move to another Root Town, for free. A mystery is solved only in its own town.",
        "search": "Each searcher rolls a die, and the sum must reach the difficulty. In town, a "
        "failure brings that town's mishap.",
        "assist": "Add your die to another PC's search, or fight beside them. You share the risk.",
        "enter": "Leave town for that server's dungeon.",
        "advance": f"Go into the next room, and roll {rules.tables[rules.dungeon_table].dice} plus "
        "the depth on the dungeon table.",
        "retreat": f"{when}, go back to town. Ghosts revive, quests that are done pay, and the "
        "rooms start over.",
        "finish": "End a won adventure. Friendship, and items that are not at Home, are lost.",
        "accept": "Say yes to a request, a relationship or a recovery.",
        "decline": "Say no to a request, a relationship or a recovery.",
        "pass": "Let this chance go.",
        "pick": "Name the PC whom the question is about.",
        "take": "Choose that prize, or that free relationship.",
        "declare": "Name the class for Famous Weapons, or the skill for a Cheat Item.",
        "drop": f"Throw an item away, since a PC carries only {rules.item_limit} regular ones.",
        "offer": "Pay with that item.",
        "use": "Use up an item. It takes no turn.",
        "give": "Hand an item to another PC, outside battle.",
        "store": "Leave an item at Home, for a later adventure.",
        "fetch": "In town, take an item out of your Home.",
        "remember": "Use up your Memory Fragments on that PC.",
        "recover": f"You and a friend each pay {rules.recovery_cost} friendship, and both regain "
        "all HP and SP. It takes no turn.",
        "bond": "Spend friendship on a relationship, outside battle.",
        "forget": f"End a relationship, since you can have only {rules.relationship_limit} with "
        "each PC.",
        "abandon": "Give up a quest, and its prize.",
        "call": "Let another PC use items and friendship, or the System Administrator step in.",
        "fix": "As System Administrator, choose the row in place of the roll.",
        "grant": "As System Administrator, give a PC an item.",
        "confiscate": "As System Administrator, take an item from a PC.",
        "assign": "As System Administrator, give a special skill to that monster's pack.",
    }


def _of_powers(rules: Rules) -> dict[str, str]:
    """The actions that a rare item or a relationship allows are explained by it."""
    items = {
        "mascot": "mascot", "costumes": "costumes", "staff": "staff_of_healing",
        "serenade": "cursed_instruments", "lure": "aromatic_grass",
    }  # fmt: skip
    bonds = {"reroll": "guild", "cover": "close_friend", "guard": "loyalty"}
    texts = {}
    for word, id in items.items():
        if item := rules.rare_items.get(id):
            texts[word] = f"With {item.name}. {powers.rare_item(id, item, rules)}"
    for word, id in bonds.items():
        if bond := rules.relationships.get(id):
            texts[word] = f"With {bond.name}. {powers.relationship(id, bond, rules)}"
    return texts


def _terms(rules: Rules) -> dict[str, str]:
    shared = "the leader picks a PC to take" if rules.options.one_victim else "the living share"
    return {
        "PC": f"A player's character. A party has up to {rules.party_limit}.",
        "HP": "Hit points. At 0 a PC is a Ghost, and a monster is defeated.",
        "SP": f"Skill points. A skill costs {rules.skill_cost}, unless it says otherwise.",
        "Ghost": "A PC at 0 HP, who cannot act until revived by a skill, an item, even their own, "
        "or a return to town. If all are Ghosts, the game is lost.",
        "Leader": "The first living PC, who makes the party's decisions.",
        "Friendship": f"Each PC's own, for each other PC, up to {rules.max_friendship}. Two who "
        f"roll alike gain {rules.match_friendship} each. It buys relationships and recovery.",
        "Bonds": "On a sheet, that PC's friendship for each other PC, and any relationships.",
        "Pack": f"Monsters of one kind. Those that stand add up their attack, which {shared}. "
        "If a share would fell a PC, any one PC can take it all.",
        "Element": "It matters to skills that name one, whose damage is then multiplied by "
        f"{rules.weakness_multiplier}.",
        "Data Bug": f"A monster that damage cannot take below {rules.data_bug_floor} HP. Only Data "
        "Drain ends it, but you can always run.",
        "Difficulty": "What the searchers' dice must add up to. In a dungeon, depth adds to it.",
        "Depth": f"+1 to the dungeon's rolls and difficulties for every {rules.rooms_per_depth} "
        "rooms cleared.",
        "Mystery": "A search whose keyword points to one town. Success there rolls on the truth "
        "table, and solving it gives a rare item. A town that points elsewhere "
        "is searched no more.",
        "Root Town": "Where each PC has one event before the dungeon. On the map, @ is the party "
        "and ? is where a mystery points.",
        "Turn": "The party rolls, and then the monsters attack. After "
        f"{rules.max_turns} turns a battle ends as an escape.",
        "Paralysed": "That PC misses the party's next attack.",
        "System Administrator": "An optional seat, which can fix rolls on tables, give and take "
        "items, and give monsters special skills. `call` brings it in at any pause, and at the "
        "prompt `set Bo hp 5` or `set Mimic hp 1 50` changes HP.",
    }
