"""A turn of battle, from the party's dice to the monsters' reply."""

from collections.abc import Mapping, Sequence

from tabletop import Modifier, evolve, procedure
from tabletop.infinite_generation import (
    battlefield,
    monsters,
    one_offs,
    party_dice,
    settling,
    sheet,
    skills,
    wounds,
)
from tabletop.infinite_generation.actions import PASS, Action, Choose, Do, Hit, UseSkill
from tabletop.infinite_generation.events import AttackFailed, Used
from tabletop.infinite_generation.play import NEW_TURN, NO_DICE, Play, Position, Turn
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import Battle, Bonus, State, Task

ATTACK, RUN = Do("attack"), Do("run")


@procedure
def start_of_turn(state: State, turn: Turn) -> State:
    """Runs before the party rolls to attack or to escape. The book does nothing here."""
    return state


@procedure
def end_of_turn(state: State, turn: Turn) -> State:
    """Runs after the monsters have attacked, and is settled. The book does nothing here."""
    return state


@procedure
def attack_fails(dice: Mapping[str, int], turn: Turn) -> bool:
    """Whether the party's final dice spoil its attack."""
    return 1 in dice.values()


@procedure
def escape_fails(dice: Mapping[str, int], turn: Turn) -> bool:
    """Whether the party's final dice spoil its escape."""
    return 1 in dice.values()


def _plans(at: Position, asked: Task) -> Sequence[Action]:
    return (ATTACK, RUN) if at.battle.can_escape else (ATTACK,)


def turns_matter(battle: Battle, rules: Rules) -> bool:
    """Whether a monster's rule may read the turn, or there is any real chance of the turn limit."""
    if any(p.monster.specials or p.monster.reassembles or p.data_bug for p in battle.packs):
        return True
    hp, turns_left = sum(sum(pack.hp) for pack in battle.packs), rules.max_turns - battle.turn
    return turns_left < 100 or 2 * hp > turns_left * rules.damage_per_pip


def _count_turn(play: Play) -> None:
    battle, timed = play.battle, True
    if play.rules.revision < 2 and not battle.timed:
        # Saves of rules version 1 keep its count: on the first turn it settled whether to count.
        if battle.turn:
            return
        timed = turns_matter(battle, play.rules) or bool(play.turn.overrides)
    play.battle = evolve(battle, turn=battle.turn + 1, timed=timed)


def _open_turn(play: Play) -> None:
    _count_turn(play)
    monsters.regenerate(play)
    play.run(start_of_turn)
    if play.living():
        one_offs.at_start_of_turn(play)
    else:
        wounds.rout(play)


def _turn_spent(play: Play, _: Task) -> None:
    """A house rule's action has taken the place of the party's roll."""
    _open_turn(play)
    if not play.is_decided:
        play.next(*monsters.their_turn(play))


def _begin_turn(play: Play, asked: Task, plan: Do) -> None:
    _open_turn(play)
    if play.is_decided:
        return
    attacking, active = plan == ATTACK, play.active()
    rollers = [pc.name for pc in (active if attacking else play.living())]
    party_dice.throw(play, rollers, "attack" if attacking else "escape")
    play.next(
        *[Task(party_dice.MASCOT, who=pc.name) for pc in active if attacking and pc.rare_items],
        *[Task(party_dice.GUILD, who=pc.name) for pc in active if pc.relationships],
        *party_dice.chances_to_nudge(play),
        Task(CHANGE_DICE if attacking else FLEE),
    )


def _change_dice(play: Play, _: Task) -> None:
    able = [name for name in play.dice if "change_die" in skills.timings(play, name)]
    play.next(*[Task(skills.CHANGE_DIE, who=name) for name in able], Task(SETTLE))


def _settle(play: Play, _: Task) -> None:
    """The dice are final. Help comes before blows, and Data Drain after the other blows."""
    if failed := attack_fails(play.dice, play.turn):
        play.now = evolve(play.now, failed=True)
        play.emit(AttackFailed(dice=play.dice))
    helps = party_dice.compare_dice(play)
    blows: list[Task] = []
    drains: list[Task] = []
    for name in play.dice:
        if play.party[name].rare_items:
            helps += [Task(STAFF, who=name), Task(INSTRUMENTS, who=name)]
        timings = skills.timings(play, name)
        if "support" in timings:
            helps.append(Task(skills.SUPPORT, who=name))
        if "drain" in timings:
            drains.append(Task(STRIKE, who=name))
        elif "strike" in timings or not failed:
            blows.append(Task(STRIKE, who=name))
    play.next(*helps, *blows, *drains, *monsters.their_turn(play))


def _flee(play: Play, _: Task) -> None:
    bonds = party_dice.compare_dice(play)
    if escape_fails(play.dice, play.turn):
        cause = "A 1 lets the" if 1 in play.dice.values() else "The"
        play.tell(f"{cause} monsters cut off the escape.")
        holders = [pc.name for pc in play.active() if pc.rare_items and pc.name in play.dice]
        play.next(*bonds, *[Task(STAFF, who=name) for name in holders], *monsters.their_turn(play))
    else:
        battlefield.end_battle(play, "escaped")


def _patients(at: Position, asked: Task) -> list[Action]:
    if at.dice[asked.who] != 1 or not at.party[asked.who].has("staff_of_healing"):
        return []
    return [Choose("staff", pc.name) for pc in at.living() if pc.hp.missing]


def _staff(play: Play, asked: Task, action: Choose) -> None:
    staff = play.rules.rare_items["staff_of_healing"]
    play.emit(Used(asked.who, staff.name, id="staff_of_healing"))
    sheet.treat(play, str(action.choice), staff.amount, asked.who)


def _serenade_options(at: Position, asked: Task) -> list[Action]:
    pc, price = at.party[asked.who], at.rules.rare_items["cursed_instruments"].amount
    return [
        Choose("serenade", name)
        for name, friendship in pc.friendship.items()
        if pc.has("cursed_instruments") and friendship >= price and skills.may_strike(at, name)
    ]


def _serenade(play: Play, asked: Task, action: Choose) -> None:
    name, instruments = str(action.choice), play.rules.rare_items["cursed_instruments"]
    play.emit(Used(asked.who, instruments.name, id="cursed_instruments"))
    sheet.befriend(play, asked.who, name, -instruments.amount)
    bonus = Bonus(name, instruments.name, instruments.amount)
    play.now = evolve(play.now, bonuses=(*play.now.bonuses, bonus))


def _hits(at: Position, asked: Task) -> tuple[Action, ...]:
    return tuple(map(Hit, battlefield.targets(at.battle)))


def _blows(at: Position, asked: Task) -> tuple[Action, ...]:
    if asked.who in at.now.acted:
        return ()
    uses = skills.options(at, asked.who, "strike")
    if at.now.failed:
        return (*uses, PASS) if uses else ()
    return _hits(at, asked) + uses


def _strike(play: Play, asked: Task, action: Hit | UseSkill) -> None:
    if isinstance(action, UseSkill):
        skills.use(play, asked, action)
        return
    base = Modifier("roll", play.dice[asked.who] * play.rules.damage_per_pip)
    battlefield.after_a_hit(play, asked.who, battlefield.strike(play, asked.who, action.body, base))


def _carry_over(play: Play, asked: Task, hit: Hit) -> None:
    pc, (_, pack) = play.party[asked.who], play.battle.find(hit.body)
    rest = (Modifier("carried over", asked.amount),)
    blow = battlefield.Blow(pc=pc, target=pack, body=hit.body, modifiers=rest, times=1)
    battlefield.after_a_hit(play, pc.name, battlefield.wound(play, blow, asked.amount))


def _end_of_turn(play: Play, _: Task) -> None:
    play.dice, play.now = NO_DICE, NEW_TURN
    if battlefield.is_cleared(play.battle):
        battlefield.end_battle(play, "win")
        return
    battle = play.battle
    is_the_last = battle.turn >= play.rules.max_turns
    play.next(Task(READY))
    if battle.may_join and not is_the_last:
        play.battle = evolve(battle, may_join=())
        play.next(*[Task(JOIN, who=name) for name in battle.may_join])
    settling.apply(play, end_of_turn)
    if is_the_last and not play.is_decided:
        play.tell("Neither side can end this.")
        battlefield.end_battle(play, "escaped")


def _joining(at: Position, asked: Task) -> list[Action]:
    return [] if at.party[asked.who].is_ghost else [Do("join")]


def _join(play: Play, asked: Task, action: Do) -> None:
    absent = tuple(name for name in play.battle.absent if name != asked.who)
    play.battle = evolve(play.battle, absent=absent)
    play.tell(f"{asked.who} joins the battle.")


READY = question("ready", "What does the party do?", "pause", options=_plans, answer=_begin_turn)
CHANGE_DICE = routine("change_dice", _change_dice)
SETTLE = routine("settle", _settle)
FLEE = routine("flee", _flee)
STAFF = question(
    "staff", "Heal someone with your Staff?", "optional", options=_patients, answer=_staff
)
INSTRUMENTS = question(
    "instruments",
    "Play to spur someone on?",
    "optional",
    options=_serenade_options,
    answer=_serenade,
)
STRIKE = question("strike", "Where does your blow go?", "forced", options=_blows, answer=_strike)
CARRY_OVER = question(
    "carry_over", "Where do the other {amount} go?", "forced", options=_hits, answer=_carry_over
)
TURN_SPENT = routine("turn_spent", _turn_spent)
END_OF_TURN = routine("end_of_turn", _end_of_turn)
JOIN = question("join", "Join the battle?", "optional", options=_joining, answer=_join)
