"""Finding solutions, by backtracking in whichever column has the fewest rows left."""

from collections.abc import Iterable, Iterator

from puzzlelib.grids import Cell, check_cell, check_number
from puzzlelib.nqueens import restarts
from puzzlelib.nqueens.game import clashes
from puzzlelib.wording import later

MAX_N = 32
MAX_N_FUNDAMENTAL = 13
PATIENCE = 500  # dead ends, before `solve` turns to a search that starts over

Options = dict[int, set[int]]  # for each column without a queen, the rows that are not attacked


def solutions(n: int, placed: Iterable[Cell] = ()) -> Iterator[list[Cell]]:
    """Every solution that includes the queens in `placed`, each as a list in column order."""
    return filter(None, _attempts(n, placed))


def solve(n: int, placed: Iterable[Cell] = ()) -> list[Cell] | None:
    """One solution that includes the queens in `placed`, or None if there is none."""
    placed = list(placed)
    for dead_ends, queens in enumerate(_attempts(n, placed)):
        if queens:
            return queens
        if dead_ends == PATIENCE:
            found = restarts.complete(int(n), [check_cell(cell, n, n) for cell in placed])
            return found and _by_column(found)
    return None


def fundamental(n: int) -> list[list[Cell]]:
    """One solution for each family that turning and mirroring the board makes."""
    n = check_number(n, "n", 1, MAX_N_FUNDAMENTAL)
    return sorted(queens for queens in solutions(n) if queens == min(_images(queens, n)))


def _attempts(n: int, placed: Iterable[Cell]) -> Iterator[list[Cell] | None]:
    """The solutions, and None for each dead end on the way."""
    n = check_number(n, "n", 1, MAX_N)
    queens = {check_cell(cell, n, n, later("The queen")) for cell in placed}
    if clashes(queens):
        return iter(())
    options = {col: set(range(n)) for col in range(n)}
    for queen in queens:
        options = _after(queen, options)
    return _extend(list(queens), options)


def _extend(queens: list[Cell], options: Options) -> Iterator[list[Cell] | None]:
    if not options:
        yield _by_column(queens)
        return
    col = min(options, key=lambda col: len(options[col]))
    if not options[col]:
        yield None
    for row in sorted(options[col]):
        yield from _extend([*queens, (row, col)], _after((row, col), options))


def _after(queen: Cell, options: Options) -> Options:
    """What is left. In a column `gap` away, she attacks her row and those `gap` above and below."""
    row, col = queen
    return {
        other: rows - {row, row + (other - col), row - (other - col)}
        for other, rows in options.items()
        if other != col
    }


def _images(queens: list[Cell], n: int) -> Iterator[list[Cell]]:
    """The solution in each of the four quarter turns, and the mirror image of each."""
    for _ in range(4):
        queens = [(col, n - 1 - row) for row, col in queens]
        yield _by_column(queens)
        yield _by_column([(col, row) for row, col in queens])


def _by_column(queens: list[Cell]) -> list[Cell]:
    return sorted(queens, key=lambda queen: queen[1])
