"""What the queens exercises share: the lines of attack, and the mistake of overlooking one."""

from collections.abc import Callable, Iterable

from puzzlelib.grids import Cell
from puzzlelib.tutor.exercise import Mistake, Trial
from puzzlelib.tutor.symptoms import always

Pairs = Iterable[tuple[Cell, Cell]]


def line_of(a: Cell, b: Cell) -> str:
    """Along which line two queens attack each other, if they do."""
    down, right = a[0] - b[0], a[1] - b[1]
    lines = {
        "row": not down,
        "column": not right,
        "falling": down == right,
        "rising": down == -right,
    }
    return next((line for line, shared in lines.items() if shared), "")


def distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def overlooked(attacks_of: Callable[[Trial], Pairs]) -> list[Mistake]:
    """Mistakes told by the attacks that each wrong answer has overlooked."""

    def every(test: Callable[[Cell, Cell], bool]) -> Callable[[Trial], bool]:
        return lambda t: bool(pairs := list(attacks_of(t))) and all(test(a, b) for a, b in pairs)

    def along(*lines: str) -> Callable[[Trial], bool]:
        return every(lambda a, b: line_of(a, b) in lines)

    one = "one-diagonal-missing"
    return [
        always(
            one,
            "misses the diagonal that rises to the right, along which `row + col` stays the same",
            along("rising"),
        ),
        always(
            one,
            "misses the diagonal that falls to the right, along which `row - col` stays the same",
            along("falling"),
        ),
        always(
            "adjacent-only",
            "sees attacks from the very next cell but not from further away: a queen attacks "
            "along the whole line",
            every(lambda a, b: distance(a, b) > 1),
        ),
        always(
            "diagonals-missing",
            "misses attacks along both diagonals, on one side or on all: two cells share a "
            "diagonal when `abs` of the row gap equals `abs` of the column gap",
            along("rising", "falling"),
        ),
        always("line-missing", "misses attacks along a row", along("row")),
        always("line-missing", "misses attacks along a column", along("column")),
        always(
            "line-missing",
            "tests the diagonals, but not the row and the column",
            along("row", "column"),
        ),
    ]
