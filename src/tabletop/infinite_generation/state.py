"""The position: the party, any battle, the adventure, and the work in hand."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from tabletop import Bag, FrozenMap, Gauge, InvalidValue, UnknownName, evolve, record
from tabletop.infinite_generation.effects import (
    BondId,
    CardId,
    Effect,
    ItemId,
    QuestId,
    RareId,
    RoleId,
    SceneName,
    ServerId,
    TownId,
)
from tabletop.infinite_generation.rules import Monster, Rules
from tabletop.setups import quote, suggest

__all__ = [
    "PC",
    "Adventure",
    "Battle",
    "Bonus",
    "Errand",
    "Inquiry",
    "Pack",
    "Rare",
    "Relationship",
    "State",
    "Task",
    "ThisTurn",
]

Names = tuple[str, ...]


@record
class Rare:
    """A rare item that a PC holds."""

    id: RareId
    declared: str | None = None
    """The class of Famous Weapons, or the skill of a Cheat Item."""
    used: bool = False
    """Whether a Mascot has had its one roll."""


@record
class Relationship:
    """One PC's bond with another."""

    bond: BondId
    to: str
    """The other PC's name."""
    name: str | None = None
    """A Guild's name."""


@record
class PC:
    name: str
    seat: int
    hp: Gauge
    sp: Gauge
    card: CardId | None = None
    role: RoleId | None = None
    gender: str = ""
    guild_name: str | None = None
    items: Bag[ItemId] = Bag()
    rare_items: tuple[Rare, ...] = ()
    stored: Bag[ItemId] = Bag()
    friendship: Bag[str] = Bag()
    relationships: tuple[Relationship, ...] = ()
    fond_of: Names = ()
    """Those for whom friendship has been high enough for Memory Fragments."""
    indebted_to: Names = ()
    """Those from whom this PC has had an item."""
    memories: Names = ()
    """Those with whom the next adventure together begins in friendship."""

    @property
    def is_ghost(self) -> bool:
        return self.hp.value <= 0

    def has(self, rare_item: str) -> bool:
        return bool(self.rare_items) and rare_item in [rare.id for rare in self.rare_items]

    def bonds_with(self, other: str) -> list[str]:
        return [tie.bond for tie in self.relationships if tie.to == other]


@record
class Pack:
    """Monsters that attack as one. Their bodies are numbered on from `first`."""

    id: str
    monster: Monster
    hp: tuple[int, ...]
    first: int = 1
    data_bug: bool = False
    extra_attack: int = 0

    @property
    def name(self) -> str:
        """As `Sky Fish 3`: its kind and its first number, by which a referee names it."""
        return f"{self.monster.name} {self.first}"

    @property
    def standing(self) -> int:
        return len(self.hp) - self.hp.count(0)


@record
class Bonus:
    who: str
    label: str
    amount: int


@record
class Battle:
    packs: tuple[Pack, ...] = ()
    turn: int = 0
    """The turns begun."""
    timed: bool = False
    """Whether `turn` is being counted: from the first turn on, but for saves of rules version 1."""
    can_escape: bool = True
    can_avoid: bool = True
    absent: Names = ()
    may_join: Names = ()
    paralysed: Names = ()
    sealed: bool = False
    mischief: bool = False
    bonuses: tuple[Bonus, ...] = ()
    dealt: Bag[str] | None = None
    """Each PC's damage, where a prize hangs on it."""
    result: Literal["win", "loss", "escaped", "avoided"] | None = None

    def find(self, body: int) -> tuple[int, Pack]:
        """The pack that has this body, and its place."""
        for place, pack in enumerate(self.packs):
            if body < pack.first + len(pack.hp):
                return place, pack
        raise IndexError(body)

    @property
    def bodies(self) -> list[int]:
        """The number of each monster that is standing."""
        return [body for pack in self.packs for body, hp in enumerate(pack.hp, pack.first) if hp]

    def hp_of(self, body: int) -> int:
        _, pack = self.find(body)
        return pack.hp[body - pack.first]

    def with_hp(self, body: int, hp: int) -> "Battle":
        """The battle with that monster at that HP, whether or not it had fallen."""
        place, pack = self.find(body)
        bodies, packs = list(pack.hp), list(self.packs)
        bodies[body - pack.first] = hp
        packs[place] = evolve(pack, hp=tuple(bodies))
        return evolve(self, packs=tuple(packs))


def next_body(battle: Battle) -> int:
    """The number that the next monster to appear will have."""
    return battle.packs[-1].first + len(battle.packs[-1].hp) if battle.packs else 1


@record
class ThisTurn:
    """What lasts until the end of a battle's turn."""

    failed: bool = False
    acted: Names = ()
    rerolled: Names = ()
    changed: Names = ()
    doubled: Names = ()
    bonuses: tuple[Bonus, ...] = ()
    shielded: bool = False


@record
class Inquiry:
    """A search in town that is still open. A mystery is solved only in `town`."""

    difficulty: int
    town: TownId | None
    reward: tuple[Effect, ...]
    stranded: Names = ()
    exhausted: tuple[TownId, ...] = field(default=(), kw_only=True)
    """The towns that have pointed elsewhere, and cannot be searched again."""


@record
class Errand:
    quest: QuestId
    who: str
    extra: tuple[Effect, ...] = ()
    done: bool = False


@record
class Adventure:
    town: TownId
    administrator: str | None = None
    bound_for: ServerId | None = None
    inquiry: Inquiry | None = None
    searchers: Names = ()
    lost: Names = ()
    quests: tuple[Errand, ...] = ()
    has_won_a_battle: bool = False
    server: ServerId | None = None
    """None while the party is in town."""
    rooms: int = 0
    cleared: int = 0
    roller: str = ""

    @property
    def in_netslum(self) -> Names:
        return self.lost + self.inquiry.stranded if self.inquiry else self.lost


Stage = SceneName | Literal[
    # Dice, tables and their events
    "money", "table", "row", "event", "effect", "administer", "grant",
    # Battle
    "ally", "grass", "how_many", "ready", "mascot", "keep", "guild", "change_dice", "change_die",
    "settle", "flee", "staff", "instruments", "support", "strike", "carry_over", "pack", "blow",
    "victim", "brunt", "protect", "rescue", "turn_spent", "end_of_turn", "join", "aftermath",
    # Items and relationships
    "called", "recipient", "gain", "overflow", "prize", "declare", "consent", "replace",
    # Town
    "card", "role", "town", "inquiry", "assist", "search", "searched", "recast", "secret_bond",
    "request", "volunteer", "gate", "server",
    # Dungeon, and the adventure's end
    "room", "dare", "lengthened", "tend", "confess", "barter", "favour", "room_cleared",
    "farewell", "store", "remember", "finish",
]  # fmt: skip


@record
class Task:
    """A stage that is still to come. A question goes to `who` or, with no name, to the leader.

    The other fields hold what the stage needs: a second PC, an id, a number, several PCs.
    """

    stage: Stage
    who: str = ""
    other: str = ""
    thing: str = ""
    amount: int = 0
    group: Names = ()
    effect: Effect | None = None


def leader(party: Mapping[str, PC], absent: Names) -> str:
    """The first PC who is living and present, or else the first of all."""
    for name, pc in party.items():
        if pc.hp.value and name not in absent:
            return name
    return next(iter(party))


def _by_seat(party: Mapping[str, PC]) -> FrozenMap[str, PC]:
    """A database may have sorted the keys of a save."""
    last = 0
    for pc in party.values():
        if pc.seat < last:
            return FrozenMap(sorted(party.items(), key=lambda pair: pair[1].seat))
        last = pc.seat
    return party if isinstance(party, FrozenMap) else FrozenMap(party)


@record
class State:
    """`agenda[0]` is the open question. A battle played alone has no `adventure`.

    The methods are for house rules. Each gives a new state and tells of nothing: the game sees to
    deaths and to the battle's end when it settles. They raise UnknownName for a PC or a monster
    that is not there.
    """

    party: FrozenMap[str, PC] = field(converter=_by_seat)
    agenda: tuple[Task, ...] = ()
    battle: Battle | None = None
    dice: FrozenMap[str, int] = FrozenMap()
    now: ThisTurn = ThisTurn()
    adventure: Adventure | None = None
    ending: Literal["win", "loss", "escaped"] | None = None

    @property
    def actor(self) -> str:
        """The seat that is being asked. The party's questions go to the first living PC."""
        if self.agenda and self.agenda[0].who:
            return self.agenda[0].who
        return leader(self.party, self.battle.absent if self.battle else ())

    def with_pc(self, pc: PC) -> "State":
        """The state with this PC in place of the one of that name."""
        return evolve(self, party=self.party.set(self._pc(pc.name).name, pc))

    def hurt(self, name: str, hp: int = 0, *, sp: int = 0) -> "State":
        """Take HP and SP from a PC. Nothing can come between."""
        pc = self._pc(name)
        return self.with_pc(evolve(pc, hp=pc.hp - hp, sp=pc.sp - sp))

    def heal(self, name: str, hp: int = 0, *, sp: int = 0) -> "State":
        """Restore a PC's HP and SP. It does nothing for a Ghost."""
        return self if self._pc(name).is_ghost else self.hurt(name, -hp, sp=-sp)

    def revive(self, name: str, hp: int | None = None) -> "State":
        """Bring a Ghost back with that much HP, or with all. It does nothing for the living."""
        pc = self._pc(name)
        return self.hurt(name, -(pc.hp.maximum if hp is None else hp)) if pc.is_ghost else self

    def hurt_monster(self, body: int, hp: int) -> "State":
        """Take HP from the monster with that number, unless it has fallen or the battle is over."""
        battle = self.battle
        if battle is None or battle.result:
            return self
        if not 1 <= body < next_body(battle):
            raise UnknownName(f"This battle has no monster {body}.")
        (_, pack), had = battle.find(body), battle.hp_of(body)
        left = max(0, min(had - hp, pack.monster.hp))
        return evolve(self, battle=battle.with_hp(body, left)) if had else self

    def heal_monster(self, body: int, hp: int) -> "State":
        """Restore HP to the monster with that number, on the same terms."""
        return self.hurt_monster(body, -hp)

    def summon(self, monster: str, rules: Rules, count: int = 1) -> "State":
        """Add a pack of the monster with that id, unless no battle is going on."""
        if monster not in rules.monsters:
            hint = suggest(monster, rules.monsters)
            raise UnknownName(f"There is no monster {quote(monster)}. {hint}")
        if count < 1:
            raise InvalidValue(f"A pack has at least 1 monster, not {count}.")
        battle, kind = self.battle, rules.monsters[monster]
        if battle is None or battle.result:
            return self
        pack = Pack(monster, kind, hp=(kind.hp,) * count, first=next_body(battle))
        return evolve(self, battle=evolve(battle, packs=(*battle.packs, pack)))

    def _pc(self, name: str) -> PC:
        if name not in self.party:
            raise UnknownName(f"There is no PC {quote(name)}. {suggest(name, self.party)}")
        return self.party[name]
