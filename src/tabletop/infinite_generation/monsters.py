"""The monsters' turn: their attacks, abilities and special skills."""

from collections.abc import Callable, Sequence

from tabletop import evolve, procedure
from tabletop.infinite_generation import battlefield, combat, items, one_offs, sheet, wounds
from tabletop.infinite_generation.actions import Action, Choose
from tabletop.infinite_generation.events import Told, Used
from tabletop.infinite_generation.play import Play, Position, Turn
from tabletop.infinite_generation.stages import question, routine
from tabletop.infinite_generation.state import PC, Pack, Task


def announce(play: Play, pack: Pack, special: str) -> None:
    play.emit(Used(pack.monster.name, play.rules.specials[special].name, id=special))


def regenerate(play: Play) -> None:
    for place, pack in enumerate(play.battle.packs):
        if "rig_saem" in pack.monster.specials:
            special, most = play.rules.specials["rig_saem"], pack.monster.hp
            healed = tuple(hp and min(hp + special.amount, most) for hp in pack.hp)
            if healed != pack.hp:
                announce(play, pack, "rig_saem")
                battlefield.put_pack(play, place, evolve(pack, hp=healed))


def their_turn(play: Play) -> tuple[Task, ...]:
    """The rest of the turn. Whoever was paralysed has now missed their roll."""
    if play.battle.paralysed:
        play.battle = evolve(play.battle, paralysed=())
    packs = [Task(PACK, amount=place) for place in range(len(play.battle.packs))]
    return *packs, Task(combat.END_OF_TURN)


def rage_of(pack: Pack) -> int:
    rage = pack.monster.rage
    return rage.attack * sum(0 < hp <= rage.at_hp for hp in pack.hp) if rage else 0


@procedure
def monster_attack(pack: Pack, at: Position, turn: Turn) -> int:
    """The attack of a whole pack."""
    monster = pack.monster
    attack = monster.attack * pack.standing + pack.extra_attack
    if monster.rage and (rage := rage_of(pack)):
        turn.emit(Told(f"{monster.name} is in a rage: attack {rage:+}."))
        attack += rage
    return attack


@procedure
def split(attack: int, targets: Sequence[PC], turn: Turn) -> dict[str, int]:
    """Each PC's share of an attack: the same for all, with the remainder for the highest HP."""
    share, remainder = divmod(attack, len(targets))
    shares = {pc.name: share for pc in targets}
    if remainder:
        shares[_sturdiest(targets)] += remainder
    return shares


@procedure
def attack_shares(pack: Pack, attack: int, at: Position, turn: Turn) -> dict[str, int]:
    """What each PC takes of this pack's attack: all of it, from Breath, or else a `split`."""
    targets = at.living()
    if _breathes(at, pack):
        return {pc.name: attack for pc in targets}
    if "concentrated_attack" in pack.monster.specials:
        return {_sturdiest(targets): attack}
    return split(attack, targets, turn)


def _sturdiest(pcs: Sequence[PC]) -> str:
    return max(pcs, key=lambda pc: pc.hp.value).name


def _pack_acts(play: Play, acting: Task) -> None:
    place = acting.amount
    if play.battle.packs[place].monster.specials:
        one_offs.of_pack(play, place, "monsters_turn")
    pack = play.battle.packs[place]
    if play.is_decided or not (any(pack.hp) or _rises_again(play, pack)):
        return
    if not (play.now.failed and (pack.monster.reassembles or pack.monster.specials)):
        _attack(play, pack, False)
        return
    if pack.monster.reassembles and not all(pack.hp):
        play.tell(f"The fallen {pack.monster.name} gets up again.")
        battlefield.put_pack(
            play, place, evolve(pack, hp=tuple(hp or pack.monster.hp for hp in pack.hp))
        )
    specials = pack.monster.specials
    for id in specials:
        if id in _IN_PLACE_OF_DAMAGE:
            announce(play, pack, id)
            _IN_PLACE_OF_DAMAGE[id](play, pack)
    one_offs.of_pack(play, place, "failure")
    if play.is_decided or not any(play.battle.packs[place].hp):
        return
    if "union" in specials:
        _union(play, place)
    if "self_destruct" in specials and not pack.data_bug:
        play.next(Task(BLOW, amount=place))
        _self_destruct(play, play.battle.packs[place])
    else:
        _blow(play, acting)


def _rises_again(at: Position, pack: Pack) -> bool:
    """Whether a pack that has fallen to the last body gets up. What is drained stays gone."""
    can_rise = pack.monster.reassembles and not pack.data_bug and at.rules.revision >= 2
    return can_rise and at.now.failed


def _blow(play: Play, acting: Task) -> None:
    """What is left of a pack's attack, once its special skills have answered a failure."""
    pack = play.battle.packs[acting.amount]
    specials = pack.monster.specials
    is_replaced = any(
        id in _IN_PLACE_OF_DAMAGE or one_offs.runs(play.rules.specials[id], "failure")
        for id in specials
    )
    if any(pack.hp) and (_breathes(play, pack) or not is_replaced):
        _attack(play, pack, "decrease_sp" in specials)


def _breathes(at: Position, pack: Pack) -> bool:
    if "breath" not in pack.monster.specials:
        return False
    return at.battle.turn % max(1, at.rules.specials["breath"].amount) == 0


def _attack(play: Play, pack: Pack, on_sp: bool) -> None:
    attack, name = monster_attack(pack, play, play.turn), pack.monster.name
    is_picked = play.rules.options.one_victim and not play.now.shielded
    if is_breath := _breathes(play, pack):
        announce(play, pack, "breath")
    elif is_picked and "concentrated_attack" not in pack.monster.specials:
        play.next(Task(VICTIM, other="SP" if on_sp else "HP", thing=name, amount=attack))
        return
    shares = attack_shares(pack, attack, play, play.turn)
    wounds.inflict(play, shares, name, on_sp, 0 if is_breath else attack)


def _victims(at: Position, asked: Task) -> list[Action]:
    return [Choose("pick", pc.name) for pc in at.living()]


def _victim(play: Play, asked: Task, action: Choose) -> None:
    wounds.inflict(play, {str(action.choice): asked.amount}, asked.thing, asked.other == "SP")


@procedure
def special_works(special: str, pack: Pack, at: Position, turn: Turn) -> bool:
    """The roll for a special skill that needs an odd number."""
    return bool(turn.read_total(1, 6, _parity, "a special skill", pack.monster.name))


def _works(play: Play, pack: Pack, special: str) -> bool:
    if special_works(special, pack, play, play.turn):
        return True
    play.tell("Nothing comes of it: that takes an odd roll.")
    return False


def _parity(face: int) -> int:
    return face % 2


def _someone(play: Play) -> str:
    return play.turn.one_of([pc.name for pc in play.living()], "the target")


def _suvi_lei(play: Play, pack: Pack) -> None:
    name = _someone(play)
    play.battle = evolve(play.battle, paralysed=tuple(sorted({*play.battle.paralysed, name})))
    play.tell(f"{name} is paralysed for a turn.")


def _call_a_friend(play: Play, pack: Pack) -> None:
    if _works(play, pack, "call_a_friend"):
        known = play.rules.monsters
        kin = [id for id, monster in known.items() if monster.element == pack.monster.element]
        id = play.turn.one_of(kin or [pack.id], "the friend")
        battlefield.appear(play, id, known[id] if kin else evolve(pack.monster, specials=()), 1)


def _temptation(play: Play, pack: Pack) -> None:
    if _works(play, pack, "temptation"):
        name, loss = _someone(play), -play.rules.specials["temptation"].amount
        for other in play.others(name):
            sheet.befriend(play, name, other, loss)
            sheet.befriend(play, other, name, loss)
        play.tell(f"{name} is led astray: friendship {loss:+} with everyone.")


def _steal(play: Play, pack: Pack) -> None:
    name = _someone(play)
    if _works(play, pack, "steal"):
        items.steal_from(play, [name])


def _seal(play: Play, pack: Pack) -> None:
    if _works(play, pack, "seal"):
        play.battle = evolve(play.battle, sealed=True)
        play.tell("Skills are sealed for this battle.")


def _mischief(play: Play, pack: Pack) -> None:
    if _works(play, pack, "mischief"):
        play.battle = evolve(play.battle, mischief=True)
        play.tell("Relationships count for nothing in this battle.")


def _union(play: Play, place: int) -> None:
    pack, special = play.battle.packs[place], play.rules.specials["union"]
    eater = pack.first + pack.hp.index(max(pack.hp))
    meals = [
        (hp, body)
        for other in play.battle.packs
        if other.monster.element == pack.monster.element and not other.data_bug
        for body, hp in enumerate(other.hp, other.first)
        if hp and body != eater
    ]
    if meals:
        _, meal = min(meals)
        battlefield.put_pack(
            play, place, evolve(pack, extra_attack=pack.extra_attack + special.amount)
        )
        battlefield.set_hp(play, meal, 0)
        battlefield.set_hp(play, eater, min(max(pack.hp) + special.amount, pack.monster.hp))
        announce(play, pack, "union")
        play.tell(f"It swallows monster {meal}: HP and attack {special.amount:+}.")


def _self_destruct(play: Play, pack: Pack) -> None:
    body, hp = next((body, hp) for body, hp in enumerate(pack.hp, pack.first) if hp)
    announce(play, pack, "self_destruct")
    battlefield.set_hp(play, body, 0)
    wounds.inflict(play, {pc.name: hp for pc in play.living()}, pack.monster.name)


_IN_PLACE_OF_DAMAGE: dict[str, Callable[[Play, Pack], None]] = {
    "suvi_lei": _suvi_lei,
    "call_a_friend": _call_a_friend,
    "temptation": _temptation,
    "steal": _steal,
    "seal": _seal,
    "mischief": _mischief,
}

PACK = routine("pack", _pack_acts)
BLOW = routine("blow", _blow)
VICTIM = question(
    "victim", "Who takes {amount} from {thing}?", "forced", options=_victims, answer=_victim
)
