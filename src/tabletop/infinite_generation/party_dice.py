"""The party's dice: what can change them once they have fallen, and what matching them brings."""

from collections.abc import Sequence
from itertools import combinations

from tabletop import FrozenMap, evolve, procedure
from tabletop.infinite_generation import encounters, sheet
from tabletop.infinite_generation.actions import Action, Choose, Do, Nudge
from tabletop.infinite_generation.effects import OneOff
from tabletop.infinite_generation.events import DieChanged, Matched
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import Bonus, Task
from tabletop.tables.table import read_dice


@procedure
def party_roll(names: Sequence[str], purpose: str, turn: Turn) -> Sequence[int]:
    """A die for each of these PCs, to `attack`, `escape` or `search`."""
    return turn.faces(len(names), 6, purpose, ", ".join(names)) if names else ()


def throw(play: Play, names: Sequence[str], purpose: str) -> None:
    play.dice = FrozenMap(zip(names, party_roll(names, purpose, play.turn), strict=True))


def change(play: Play, name: str, number: int, by: str) -> None:
    play.dice = play.dice.set(name, number)
    play.emit(DieChanged(name, by, number))


def chances_to_nudge(at: Position, dice: str = "d6") -> list[Task]:
    items = at.rules.items
    holders = [pc.name for pc in at.active() for item in pc.items if items[item].nudge]
    return [Task(MONEY, who=name, thing=dice) for name in dict.fromkeys(holders)]


def roll_in_hand(at: Position) -> Task:
    """What will read the dice, once Money has had its chance."""
    return next(due for due in at.agenda if due.stage != MONEY)


def _nudges(at: Position, asked: Task) -> list[Action]:
    totals, items = read_dice(asked.thing).totals, at.rules.items
    return [
        Nudge(item, name, by)
        for item in at.party[asked.who].items
        if (reach := items[item].nudge)
        for name, number in at.dice.items()
        for by in (reach, -reach)
        if number in totals and number + by in totals
    ]


def _nudge(play: Play, asked: Task, nudge: Nudge) -> None:
    play.next(asked)
    pc = play.party[asked.who]
    play.put(evolve(pc, items=pc.items.remove(nudge.item)))
    change(
        play, nudge.roller, play.dice[nudge.roller] + nudge.by, play.rules.items[nudge.item].name
    )


def _mascot_options(at: Position, asked: Task) -> list[Action]:
    ready = any(r.id == "mascot" and not r.used for r in at.party[asked.who].rare_items)
    return [Do("mascot")] if ready and asked.who in at.dice else []


def _mascot(play: Play, asked: Task, action: Do) -> None:
    pc = play.party[asked.who]
    used = tuple(evolve(r, used=True) if r.id == "mascot" else r for r in pc.rare_items)
    play.put(evolve(pc, rare_items=used))
    play.next(Task(KEEP, who=pc.name, amount=play.turn.d6("the Mascot", pc.name)))


def _numbers_to_keep(at: Position, asked: Task) -> list[Action]:
    first, second = at.dice[asked.who], asked.amount
    return [Choose("keep", number) for number in sorted({first, second, first + second})]


def _keep(play: Play, asked: Task, action: Choose) -> None:
    change(play, asked.who, int(action.choice), play.rules.rare_items["mascot"].name)


def _guild_price(at: Position) -> tuple[int, int]:
    amount, paid_in = at.rules.relationships["guild"].amount, at.rules.options.guild_pays_in
    return {"hp": (amount, 0), "sp": (0, amount), "both": (amount, amount)}[paid_in]


def price_in_words(at: Position) -> str:
    paid = zip(_guild_price(at), ("HP", "SP"), strict=True)
    return " and ".join(f"{amount} {gauge}" for amount, gauge in paid if amount) or "nothing"


def _rerolls(at: Position, asked: Task) -> list[Action]:
    pc, (hp, sp) = at.party[asked.who], _guild_price(at)
    if pc.hp.value <= hp or pc.sp.value < sp:
        return []
    return [
        Choose("reroll", name)
        for name, number in at.dice.items()
        if number == 1 and name not in at.now.rerolled and at.is_bound(pc.name, "guild", name)
    ]


def _reroll(play: Play, asked: Task, action: Choose) -> None:
    play.next(asked)
    pc, name, (hp, sp) = play.party[asked.who], str(action.choice), _guild_price(play)
    play.put(evolve(pc, hp=pc.hp - hp, sp=pc.sp - sp))
    play.tell(f"{pc.name} pays {price_in_words(play)} for the Guild.")
    play.now = evolve(play.now, rerolled=(*play.now.rerolled, name))
    guild = next(tie.name for tie in pc.relationships if (tie.bond, tie.to) == ("guild", name))
    change(play, name, play.turn.d6("the Guild's reroll", name), guild or "Guild")


def compare_dice(play: Play) -> list[Task]:
    """The final dice bring friendship, and set off relationships. Gives their one-offs to do."""
    one_offs: list[Task] = []
    dice, party, gain = play.dice, play.party, play.rules.match_friendship
    for one, other in combinations(dice, 2):
        if dice[one] == dice[other]:
            play.emit(Matched(one, other, gain))
            sheet.befriend(play, one, other, gain)
            sheet.befriend(play, other, one, gain)
            if play.in_battle and (party[one].relationships or party[other].relationships):
                _on_matching_dice(play, one, other)
                one_offs += _one_offs(play, one, other) + _one_offs(play, other, one)
        elif party[one].relationships or party[other].relationships:
            high, low = (one, other) if dice[one] > dice[other] else (other, one)
            if play.is_bound(high, "rival", low):
                _outdo(play, high, low)
    return one_offs


def _outdo(play: Play, name: str, rival: str) -> None:
    if play.party[name].sp.missing:
        play.tell(f"{name} outdoes a Rival, {rival}.")
        sheet.restore_sp(play, name, play.rules.relationships["rival"].amount)


def _one_offs(at: Position, name: str, other: str) -> list[Task]:
    return [
        Task(encounters.EFFECT, who=name, other=other, thing=id, effect=OneOff(bond.one_off))
        for id, bond in at.rules.relationships.items()
        if bond.one_off and at.is_bound(name, id, other)
    ]


def _on_matching_dice(play: Play, one: str, other: str) -> None:
    for id in ("partner", "lover", "family"):
        if not (play.is_bound(one, id, other) or play.is_bound(other, id, one)):
            continue
        bond = play.rules.relationships[id]
        play.tell(f"Their bond tells: {bond.name}.")
        for name in (one, other):
            if id == "lover":
                sheet.heal(play, name, bond.amount)
            elif id == "family":
                sheet.restore_sp(play, name, bond.amount)
            elif not play.now.failed:
                bonus = Bonus(name, bond.name, bond.amount)
                play.now = evolve(play.now, bonuses=(*play.now.bonuses, bonus))


MONEY = question("money", "Spend money on a roll?", "optional", options=_nudges, answer=_nudge)
MASCOT = question(
    "mascot", "Have your Mascot roll too?", "optional", options=_mascot_options, answer=_mascot
)
KEEP = question(
    "keep", "Which number do you keep?", "forced", options=_numbers_to_keep, answer=_keep
)
GUILD = question(
    "guild", "Pay for a guildmate to roll again?", "optional", options=_rerolls, answer=_reroll
)
