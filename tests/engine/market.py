"""A game with a shop, a tiresome question and a referee's amounts, for the conveniences."""

import re

from attrs import evolve, frozen

from tabletop import FrozenMap, Gauge, Outcome, Prompt, Ruleset, Term
from tabletop.panels import Board, Sheet, Tile, Token


@frozen
class Ware:
    name: str
    price: int


@frozen
class Rules:
    wares: FrozenMap[str, Ware] = FrozenMap(
        {"fig": Ware("Dried Fig", 2), "lamp": Ware("Brass Lamp", 50), "rug": Ware("Rug", 60)}
    )
    days: int = 6


@frozen
class State:
    day: int = 1
    coins: int = 9
    figs: int = 0
    hp: Gauge = Gauge(5, 5)
    is_evening: bool = False
    is_over: bool = False


@frozen
class Act:
    text: str
    amount: int = 0

    @property
    def offered_as(self):
        return Act(self.text)

    def __str__(self):
        return f"{self.text} {self.amount}" if self.amount else self.text


def for_sale(state, rules):
    return [] if state.is_evening else [Act(f"buy {id}") for id in rules.wares]


def price(action, rules):
    return rules.wares[action.text.removeprefix("buy ")].price


def legal_actions(state, rules):
    if state.is_over:
        return []
    if state.is_evening:
        return [*[Act("eat")] * bool(state.figs), Act("fast"), Act("sing")]
    affordable = [a for a in for_sale(state, rules) if price(a, rules) <= state.coins]
    return [*affordable, Act("beg"), Act("leave")]


def step(state, action, turn):
    turn.emit(f"Day {state.day}: {action}.")
    if action.text == "beg":
        return evolve(state, coins=state.coins + (action.amount or 1))
    if action.text.startswith("buy"):
        return evolve(state, coins=state.coins - price(action, turn.rules), figs=state.figs + 1)
    if action.text == "leave":
        return evolve(state, is_evening=True)
    figs, is_over = state.figs - (action.text == "eat"), state.day == turn.rules.days
    return evolve(state, day=state.day + 1, figs=figs, is_evening=False, is_over=is_over)


def read_action(state, text, rules):
    if found := re.fullmatch(r"beg (\d+)", text):
        return Act("beg", int(found[1]))
    return next((a for a in for_sale(state, rules) if str(a) == text), None)


def prompt(state, rules):
    if state.is_evening:
        return Prompt(f"Supper on day {state.day}?", Act("eat" if state.figs else "fast"))
    return Prompt("The market is open.", topic="market")


def settle(before, after, turn, ends_turn):
    if before.hp and not after.hp:
        turn.emit("You faint.")
    return evolve(after, is_over=after.is_over or not after.hp)


def panels(state, rules):
    stalls = [Tile(id, n, 1, sign=id[0], name=id) for n, id in enumerate(rules.wares, 1)]
    yield Sheet("Trader", gauges={"HP": state.hp}, stats={"Coins": state.coins})
    yield Board("Market", stalls, [Token("you", "rug", sign="@", name="you")])


MARKET = Ruleset(
    name="market",
    rules=Rules(),
    state=State,
    start=lambda setup, turn: State(),
    legal_actions=legal_actions,
    step=step,
    outcome=lambda state: Outcome("done") if state.is_over else None,
    prompt=prompt,
    settle=settle,
    panels=panels,
    concerns=lambda state, action, rules: "you" if action.text == "beg" else None,
    read_action=read_action,
    out_of_reach=for_sale,
    objection=lambda state, a, rules: "buy" in a.text and f"it costs {price(a, rules)}",
    glossary=lambda rules: [
        Term("terms", "goal", "Goal", f"Last {rules.days} days."),
        Term("actions", "buy", "Buy", "Pay its price."),
        Term("wares", "fig", "Dried Fig", f"Supper, for {rules.wares['fig'].price} coins."),
    ],
)
