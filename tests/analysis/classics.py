"""Classic games with nothing hidden, whose values are known."""

from attrs import frozen

from tabletop import Game, Outcome, Ruleset

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def to_mark(board):
    return "x" if board.count("x") == board.count("o") else "o"


def three_in_a_row(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ".":
            return Outcome("win" if board[a] == "x" else "loss")
    return None if "." in board else Outcome("draw")


def free_squares(board, rules):
    return [] if three_in_a_row(board) else [n for n in range(9) if board[n] == "."]


TIC_TAC_TOE = Game(
    Ruleset(
        name="tic_tac_toe",
        rules=None,
        state=str,
        start=lambda setup, turn: "." * 9,
        legal_actions=free_squares,
        step=lambda board, square, turn: board[:square] + to_mark(board) + board[square + 1 :],
        outcome=three_in_a_row,
        actor=to_mark,
        seats=lambda board: ("x", "o"),
        opposed=lambda board: to_mark(board) == "o",
    )
)


@frozen
class Armies:
    attacking: int = 3
    defending: int = 2


def attack(armies, action, turn):
    attacks = turn.pool(min(3, armies.attacking), 6, "the attack")
    defences = turn.pool(min(2, armies.defending), 6, "the defence")
    pairs = zip(reversed(attacks), reversed(defences), strict=False)
    won = [mine > theirs for mine, theirs in pairs]
    return Armies(armies.attacking - won.count(False), armies.defending - won.count(True))


def conquest(armies):
    if armies.attacking and armies.defending:
        return None
    return Outcome("win" if armies.attacking else "loss")


RISK = Game(
    Ruleset(
        name="risk",
        rules=None,
        setup=Armies(),
        state=Armies,
        start=lambda setup, turn: setup,
        legal_actions=lambda armies, rules: [] if conquest(armies) else ["attack"],
        step=attack,
        outcome=conquest,
    )
)
