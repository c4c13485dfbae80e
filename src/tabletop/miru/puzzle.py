"""The keypad puzzle: 36 digits or dots in reading order, in boxes of 2 rows by 3 columns."""

from collections.abc import Iterable, Iterator

from tabletop.miru.rules import Clue, Tower

SIZE = 6
DIGITS = "123456"


def _houses(cell: int) -> tuple[int, int, int]:
    row, column = divmod(cell, SIZE)
    return row, column, row // 2 * 2 + column // 3


_PEERS = [
    [
        other
        for other in range(SIZE * SIZE)
        if other != cell and any(a == b for a, b in zip(_houses(cell), _houses(other), strict=True))
    ]
    for cell in range(SIZE * SIZE)
]


def with_clues(tower: Tower, clues: Iterable[Clue]) -> str:
    cells = list("".join(tower.grid))
    for clue in clues:
        for row, column, digit in clue.cells:
            cells[(row - 1) * SIZE + column - 1] = str(digit)
    return "".join(cells)


def filled(given: str, keyed: str) -> str:
    for digit in keyed:
        given = given.replace(".", digit, 1)
    return given


def has_clash(grid: str) -> bool:
    return any(
        digit != "." and digit == grid[peer]
        for cell, digit in enumerate(grid)
        for peer in _PEERS[cell]
    )


def completions(grid: str) -> Iterator[str]:
    """Every valid way to finish a grid that has no clash."""
    open_cells = {
        cell: sorted({*DIGITS}.difference([grid[peer] for peer in _PEERS[cell]]))
        for cell, digit in enumerate(grid)
        if digit == "."
    }
    if not open_cells:
        yield grid
        return
    cell = min(open_cells, key=lambda cell: len(open_cells[cell]))
    for digit in open_cells[cell]:
        yield from completions(grid[:cell] + digit + grid[cell + 1 :])
