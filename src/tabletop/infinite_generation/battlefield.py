"""The monsters on the field: their arrival, their wounds, and the battle's end."""

from collections.abc import Sequence
from typing import Literal

from tabletop import Modifier, evolve, procedure, record
from tabletop.infinite_generation import combat, encounters, items
from tabletop.infinite_generation.effects import Effect, RollOn
from tabletop.infinite_generation.events import Appeared, BattleEnded, Struck
from tabletop.infinite_generation.play import NEW_TURN, NO_DICE, Play, Position, Turn
from tabletop.infinite_generation.rules import Monster
from tabletop.infinite_generation.state import PC, Battle, Pack, Task, next_body
from tabletop.stats import total


@record(kw_only=True)
class Blow:
    """A PC's damage on its way to one monster. A plain blow has no `skill` and no `item`."""

    pc: PC
    target: Pack
    body: int
    modifiers: tuple[Modifier, ...]
    """The die's, the skill's or the item's damage, and then what is added to it."""
    times: int
    skill: str | None = None
    item: str | None = None


@procedure
def number_appearing(monster: Monster, turn: Turn) -> int:
    """The size of a pack."""
    appear = monster.appear
    return appear if isinstance(appear, int) else appear.roll(turn, "how many", monster.name)


@procedure
def arrival(pack: Pack, at: Position, turn: Turn) -> Pack:
    """A pack as it joins the battle. The book changes nothing."""
    return pack


def with_specials(monster: Monster, specials: Sequence[str]) -> Monster:
    return evolve(monster, specials=tuple(dict.fromkeys((*monster.specials, *specials))))


def appear(
    play: Play, id: str, monster: Monster, count: int | None, data_bug: bool = False
) -> None:
    count = 1 if data_bug else count or number_appearing(monster, play.turn)
    first = next_body(play.battle)
    pack = Pack(id, monster, hp=(monster.hp,) * count, first=first, data_bug=data_bug)
    pack = arrival(pack, play, play.turn)
    play.battle = evolve(play.battle, packs=(*play.battle.packs, pack))
    play.emit(Appeared(pack.monster.name, len(pack.hp), pack.data_bug))


def put_pack(play: Play, place: int, pack: Pack) -> None:
    packs = play.battle.packs
    play.battle = evolve(play.battle, packs=(*packs[:place], pack, *packs[place + 1 :]))


def set_hp(play: Play, body: int, hp: int) -> None:
    play.battle = play.battle.with_hp(body, hp)


def targets(battle: Battle) -> list[int]:
    """The monsters that are standing, with only the first of any that are alike."""
    return [
        pack.first + pack.hp.index(hp)
        for pack in battle.packs
        for hp in dict.fromkeys(pack.hp)
        if hp
    ]


def is_cleared(battle: Battle) -> bool:
    return not any(any(pack.hp) for pack in battle.packs)


def bonuses(pc: PC, at: Position) -> list[Modifier]:
    given = at.battle.bonuses + at.now.bonuses
    modifiers = [Modifier(bonus.label, bonus.amount) for bonus in given if bonus.who == pc.name]
    if pc.rare_items and pc.card:
        own, weapons = at.rules.cards[pc.card].of_class, at.rules.rare_items["famous_weapons"]
        if any((rare.id, rare.declared) == ("famous_weapons", own) for rare in pc.rare_items):
            modifiers.append(Modifier(weapons.name, weapons.amount))
    return modifiers


@procedure
def damage_modifiers(pc: PC, target: Pack, at: Position, turn: Turn) -> list[Modifier]:
    """What is added to the damage of a PC's die or skill."""
    return bonuses(pc, at)


@procedure
def damage(pc: PC, target: Pack, modifiers: Sequence[Modifier], times: int, turn: Turn) -> int:
    """`times` comes from a weakness and from Command Strategy."""
    return total(modifiers) * times


@procedure
def blow_damage(blow: Blow, at: Position, turn: Turn) -> int:
    """`damage`, for a rule that needs to know the skill, the monster's number or the position."""
    return damage(blow.pc, blow.target, blow.modifiers, blow.times, turn)


def after_a_hit(play: Play, name: str, excess: int) -> None:
    if is_cleared(play.battle):
        end_battle(play, "win")
    elif excess and play.rules.options.damage_carries_over:
        play.next(Task(combat.CARRY_OVER, who=name, amount=excess))


def multiplier(at: Position, name: str, target: Pack, against: str | None) -> int:
    times = 2 if name in at.now.doubled else 1
    return times * at.rules.weakness_multiplier if against == target.monster.element else times


def strike(
    play: Play,
    name: str,
    body: int,
    base: Modifier,
    against: str | None = None,
    *,
    skill: str | None = None,
    item: str | None = None,
) -> int:
    """Deal a PC's damage to one body, and give what is left over."""
    pc, (_, pack) = play.party[name], play.battle.find(body)
    modifiers = (base, *damage_modifiers(pc, pack, play, play.turn))
    times = multiplier(play, name, pack, against) if against or play.now.doubled else 1
    blow = Blow(
        pc=pc, target=pack, body=body, modifiers=modifiers, times=times, skill=skill, item=item
    )
    return wound(play, blow, blow_damage(blow, play, play.turn))


def wound(play: Play, blow: Blow, amount: int) -> int:
    name, pack, body = blow.pc.name, blow.target, blow.body
    hp = pack.hp[body - pack.first]
    floor = min(hp, play.rules.data_bug_floor) if pack.data_bug else 0
    dealt = max(0, min(amount, hp - floor))
    set_hp(play, body, hp - dealt)
    credit(play, name, dealt)
    shown, left = amount if dealt == hp else dealt, hp - dealt
    play.emit(
        Struck(
            name, pack.monster.name, body, blow.modifiers, blow.times, shown, left, skill=blow.skill
        )
    )
    if floor and dealt < amount:
        play.tell(f"A Data Bug keeps its last {floor} HP: only Data Drain can end it.")
    return 0 if left else amount - dealt


def credit(play: Play, name: str, dealt: int) -> None:
    if play.battle.dealt is not None:
        play.battle = evolve(play.battle, dealt=play.battle.dealt.add(name, dealt))


@procedure
def rewards(battle: Battle, turn: Turn) -> Sequence[Effect]:
    """What follows a battle that is won."""
    return (RollOn(turn.rules.reward_table),)


def end_battle(play: Play, result: Literal["win", "loss", "escaped", "avoided"]) -> None:
    play.battle = evolve(play.battle, result=result, paralysed=())
    play.dice, play.now = NO_DICE, NEW_TURN
    end = [due.stage for due in play.agenda].index(encounters.AFTERMATH)
    unclaimed = [due for due in play.agenda[:end] if due.stage in (items.OVERFLOW, items.DECLARE)]
    play.agenda = play.agenda[end:]
    play.emit(BattleEnded(result))
    if result == "win":
        encounters.happen(play, rewards(play.battle, play.turn))
    play.next(*unclaimed)
