"""A state opened up for the length of one step."""

from collections.abc import Callable
from typing import Literal, Self

import tabletop
from tabletop import FrozenMap
from tabletop.infinite_generation.events import Told
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import PC, Adventure, Battle, State, Task, ThisTurn, leader

Turn = tabletop.Turn[Rules]

NO_BATTLE = Battle()
NO_ADVENTURE = Adventure("")
NO_DICE: FrozenMap[str, int] = FrozenMap()
NEW_TURN = ThisTurn()


class Position:
    """A state with its rules. It has a blank battle or adventure where the state has none."""

    __slots__ = ("adventure", "agenda", "battle", "dice", "ending", "now", "party", "rules")

    def __init__(self, state: State, rules: Rules) -> None:
        self.rules = rules
        self.party = state.party
        self.agenda = state.agenda
        self.battle = state.battle or NO_BATTLE
        self.dice = state.dice
        self.now = state.now
        self.adventure = state.adventure or NO_ADVENTURE
        self.ending = state.ending

    @property
    def in_battle(self) -> bool:
        return self.battle is not NO_BATTLE

    def living(self) -> list[PC]:
        """The PCs who are not Ghosts; in a battle, only those who are in it."""
        absent = self.battle.absent
        return [pc for pc in self.party.values() if pc.hp.value and pc.name not in absent]

    def active(self) -> list[PC]:
        """Those of the living who can act."""
        out = self.battle.absent + self.battle.paralysed
        return [pc for pc in self.party.values() if pc.hp.value and pc.name not in out]

    def is_equipped(self) -> bool:
        """Whether anyone has an item or a relationship."""
        for pc in self.party.values():  # noqa: SIM110 (a generator is slower, on every attack)
            if pc.items or pc.rare_items or pc.relationships:
                return True
        return False

    def others(self, name: str) -> list[str]:
        return [other for other in self.party if other != name]

    def asked(self, task: Task) -> str:
        """The seat that a question goes to. The leader is the first of the living."""
        return task.who or leader(self.party, self.battle.absent)

    def is_bound(self, name: str, bond: str, other: str) -> bool:
        """Whether one PC has that relationship with another, and it is in force."""
        return not self.battle.mischief and bond in self.party[name].bonds_with(other)


class Play(Position):
    """The position that a step works on."""

    __slots__ = ("emit", "turn")

    def __init__(self, state: State, turn: Turn) -> None:
        Position.__init__(self, state, turn.rules)
        self.turn = turn
        self.emit = turn.emit

    def state(self) -> State:
        battle = None if self.battle is NO_BATTLE else self.battle
        adventure = None if self.adventure is NO_ADVENTURE else self.adventure
        return State(self.party, self.agenda, battle, self.dice, self.now, adventure, self.ending)

    def run(self, rule: Callable[[State, Turn], State]) -> None:
        """Apply a function of the whole state, as house rules are."""
        before = self.state()
        if (after := rule(before, self.turn)) is not before:
            self.take(after)

    def take(self, state: State) -> None:
        Position.__init__(self, state, self.rules)

    @property
    def is_decided(self) -> bool:
        """Whether the battle has just ended, or the whole game."""
        return bool(self.battle.result or self.ending)

    def put(self, pc: PC) -> None:
        self.party = self.party.set(pc.name, pc)

    def tell(self, text: str) -> None:
        self.emit(Told(text))

    def next(self, *tasks: Task) -> None:
        """Put these ahead of all that is waiting."""
        self.agenda = tasks + self.agenda

    def finish(self, ending: Literal["win", "loss", "escaped"]) -> None:
        self.ending, self.agenda, self.dice, self.now = ending, (), NO_DICE, NEW_TURN

    def skip_task(self) -> Self:
        """Take the first task off the agenda."""
        self.agenda = self.agenda[1:]
        return self
