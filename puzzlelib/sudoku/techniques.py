"""The ways in which a person reasons about a Sudoku.

The *candidates* of a blank cell are the digits that it may still hold. A technique looks at them
and yields every step that it can justify. A step places a digit or eliminates some candidates.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from puzzlelib.grids import Cell, all_cells
from puzzlelib.sudoku.rules import Grid, Unit, boxes, columns, lines, peers, rows, units
from puzzlelib.wording import either, listed, say, translated

Candidates = dict[Cell, set[int]]  # blank cells only, in reading order
UnitsOfSize = Callable[[int], tuple[Unit, ...]]

GROUPS = {2: "pair", 3: "triple"}
FISH = {2: "X-wing", 3: "swordfish"}


@dataclass(frozen=True)
class Step:
    """One deduction. `cells` and `digits` are the pattern that `sentence` speaks of."""

    technique: str
    cells: tuple[Cell, ...]
    digits: tuple[int, ...]
    sentence: str
    eliminations: tuple[tuple[Cell, int], ...] = ()
    placement: tuple[Cell, int] | None = None


class Notes:
    """The candidates of a grid, kept up to date as steps are taken."""

    def __init__(self, grid: Grid) -> None:
        self.size = size = len(grid)
        self.digits = range(1, size + 1)
        taken = [{grid[row][col] for row, col in unit.cells} for unit in units(size)]
        self.candidates: Candidates = {
            (row, col): set(self.digits).difference(*(taken[k] for k in _units_at(size)[row, col]))
            for row, col in all_cells(size, size)
            if not grid[row][col]
        }
        self._places: dict[str, dict[int, list[Cell]]] = {}  # by the unit's key, until a step

    def take(self, step: Step) -> None:
        self._places.clear()
        for cell, digit in step.eliminations:
            self.candidates[cell].remove(digit)
        if step.placement:
            cell, digit = step.placement
            del self.candidates[cell]
            for peer in self.candidates.keys() & peers(cell, self.size):
                self.candidates[peer].discard(digit)

    def blanks(self, unit: Unit) -> list[Cell]:
        return [cell for cell in unit.cells if cell in self.candidates]

    def places(self, unit: Unit) -> dict[int, list[Cell]]:
        """For each digit that is a candidate in `unit`, the cells where it is one."""
        if unit.key not in self._places:
            places: dict[int, list[Cell]] = {}
            for cell in self.blanks(unit):
                for digit in self.candidates[cell]:
                    places.setdefault(digit, []).append(cell)
            self._places[unit.key] = dict(sorted(places.items()))
        return self._places[unit.key]

    def among(self, cells: Iterable[Cell], digits: Collection[int]) -> tuple[tuple[Cell, int], ...]:
        """Those of `digits` that are candidates of `cells`, as pairs of cell and digit."""
        blanks = self.candidates.keys() & cells
        found = [(cell, k) for cell in blanks for k in self.candidates[cell].intersection(digits)]
        return tuple(sorted(found))


@cache
def _units_at(size: int) -> dict[Cell, list[int]]:
    """For each cell, the places of its three units in `units`."""
    cells = all_cells(size, size)
    return {cell: [k for k, unit in enumerate(units(size)) if cell in unit.cells] for cell in cells}


def hidden_singles(notes: Notes, where: UnitsOfSize) -> Iterator[Step]:
    """A digit has one place left in a unit."""
    for unit in where(notes.size):
        seen: set[int] = set()
        twice: set[int] = set()
        for digits in filter(None, map(notes.candidates.get, unit.cells)):
            twice |= seen & digits
            seen |= digits
        for digit in sorted(seen - twice):
            (cell,) = notes.places(unit)[digit]
            sentence = say(
                "In {unit}, the only place left for {digit} is {cell}.",
                unit=unit.name,
                digit=digit,
                cell=cell,
            )
            yield Step("hidden single", (cell,), (digit,), sentence, placement=(cell, digit))


def naked_singles(notes: Notes) -> Iterator[Step]:
    """A cell has one candidate left."""
    for cell, digits in notes.candidates.items():
        if len(digits) == 1:
            (digit,) = digits
            sentence = say(
                "Every digit but {digit} is ruled out for {cell}, so it must be {digit}.",
                digit=digit,
                cell=cell,
            )
            yield Step("naked single", (cell,), (digit,), sentence, placement=(cell, digit))


def pointing(notes: Notes) -> Iterator[Step]:
    """A digit's places in a box all lie on one line, so the rest of the line cannot have it."""
    return _locked(notes, "pointing", boxes(notes.size), lines(notes.size))


def claiming(notes: Notes) -> Iterator[Step]:
    """A digit's places on a line all lie in one box, so the rest of the box cannot have it."""
    return _locked(notes, "claiming", lines(notes.size), boxes(notes.size))


def _locked(
    notes: Notes, technique: str, homes: tuple[Unit, ...], crossing: tuple[Unit, ...]
) -> Iterator[Step]:
    for home, members in _crossings(homes, crossing):
        for digit, cells in notes.places(home).items():
            for unit, inside in members:
                if cells[0] not in inside or not inside.issuperset(cells):
                    continue
                if len(notes.places(unit)[digit]) == len(cells):
                    continue
                if gone := notes.among(inside - set(cells), [digit]):
                    sentence = say(
                        "In {home}, {digit} can only go in {cells}. That will be the {digit} of "
                        "{unit} too, so {result}.",
                        home=home.name,
                        digit=digit,
                        cells=either(cells),
                        unit=unit.name,
                        result=_ruled_out(gone),
                    )
                    yield Step(technique, tuple(cells), (digit,), sentence, gone)


@cache
def _crossings(
    homes: tuple[Unit, ...], others: tuple[Unit, ...]
) -> list[tuple[Unit, list[tuple[Unit, set[Cell]]]]]:
    """Each home, with the units that cross it and their cells."""
    members = [(unit, set(unit.cells)) for unit in others]
    return [(home, [it for it in members if not it[1].isdisjoint(home.cells)]) for home in homes]


def naked_groups(notes: Notes, count: int) -> Iterator[Step]:
    """Some cells of a unit have only as many digits among them, and so use those digits up."""
    for unit in units(notes.size):
        few = [cell for cell in notes.blanks(unit) if len(notes.candidates[cell]) <= count]
        for cells in combinations(few, count):
            digits = sorted({digit for cell in cells for digit in notes.candidates[cell]})
            if len(digits) != count:
                continue
            if gone := notes.among(set(unit.cells) - set(cells), digits):
                sentence = say(
                    "{cells} can only hold {digits}. Between them they use up those digits in "
                    "{unit}, so {result}.",
                    cells=_all(cells),
                    digits=_all(digits),
                    unit=unit.name,
                    result=_ruled_out(gone),
                )
                yield Step(f"naked {GROUPS[count]}", cells, tuple(digits), sentence, gone)


def hidden_groups(notes: Notes, count: int) -> Iterator[Step]:
    """Some digits have only as many places in a unit, and so fill those places."""
    for unit in units(notes.size):
        places = notes.places(unit)
        few = [digit for digit in places if len(places[digit]) <= count]
        for digits in combinations(few, count):
            cells = sorted({cell for digit in digits for cell in places[digit]})
            if len(cells) != count:
                continue
            if gone := notes.among(cells, set(notes.digits) - set(digits)):
                sentence = say(
                    "In {unit}, {digits} can only go in {cells}. They leave no room there for "
                    "other digits, so {result}.",
                    unit=unit.name,
                    digits=_all(digits),
                    cells=_all(cells),
                    result=_ruled_out(gone),
                )
                yield Step(f"hidden {GROUPS[count]}", tuple(cells), digits, sentence, gone)


def fish(notes: Notes, count: int) -> Iterator[Step]:
    """In some rows a digit fits only as many columns, and so uses those up; or the reverse."""
    across, down = rows(notes.size), columns(notes.size)
    for homes, crossing, axis in ((across, down, 1), (down, across, 0)):
        places = {home.key: notes.places(home) for home in homes}
        for digit in notes.digits:
            few = [home for home in homes if 0 < len(places[home.key].get(digit, ())) <= count]
            for chosen in combinations(few, count):
                cells = sorted(cell for home in chosen for cell in places[home.key][digit])
                used = [crossing[index] for index in sorted({cell[axis] for cell in cells})]
                if len(used) == count:
                    yield from _fish_step(notes, digit, cells, chosen, used)


def _fish_step(
    notes: Notes, digit: int, cells: list[Cell], homes: tuple[Unit, ...], used: list[Unit]
) -> Iterator[Step]:
    if gone := notes.among({cell for unit in used for cell in unit.cells} - set(cells), [digit]):
        sentence = say(
            "{homes} each need their own {digit}, and have room for it only in {units}. Those can "
            "take no further {digit}, so {result}.",
            homes=_all([home.name for home in homes]).capitalize(),
            digit=digit,
            units=_all([unit.name for unit in used]),
            result=_ruled_out(gone),
        )
        yield Step(FISH[len(homes)], tuple(cells), (digit,), sentence, gone)


def xy_wings(notes: Notes) -> Iterator[Step]:
    """Whichever of its two digits a cell takes, one of two peers is left with a third digit."""
    pairs = {cell: digits for cell, digits in notes.candidates.items() if len(digits) == 2}
    for pivot in pairs:
        x, y = sorted(pairs[pivot])
        wings = sorted(pairs.keys() & peers(pivot, notes.size))
        for first, second in product(wings, wings):
            for z in pairs[first] - {x, y}:
                if pairs[first] != {x, z} or pairs[second] != {y, z}:
                    continue
                if gone := notes.among(peers(first, notes.size) & peers(second, notes.size), [z]):
                    sentence = say(
                        "{pivot} is {x} or {y}. If it is {x}, then {first} is {z}; if it is {y}, "
                        "then {second} is {z}. Either way, a cell that shares a row, column or "
                        "box with each of those two is not {z}, so {result}.",
                        pivot=pivot,
                        first=first,
                        second=second,
                        x=x,
                        y=y,
                        z=z,
                        result=_ruled_out(gone),
                    )
                    yield Step("XY-wing", (pivot, first, second), (x, y, z), sentence, gone)


def _ruled_out(eliminations: tuple[tuple[Cell, int], ...]) -> str:
    """Such as "(0, 1) and (0, 2) cannot be 4, and (5, 1) cannot be 4 or 7"."""
    digits_of: dict[Cell, list[int]] = {}
    for cell, digit in eliminations:
        digits_of.setdefault(cell, []).append(digit)
    cells_of: dict[str, list[Cell]] = {}
    for cell, digits in digits_of.items():
        cells_of.setdefault(either(digits), []).append(cell)
    clauses = (
        say("{cells} cannot be {digits}", cells=_all(cells), digits=digits)
        for digits, cells in cells_of.items()
    )
    return translated(", and ").join(clauses)


def _all(items: Collection[object]) -> str:
    return listed(items, most=len(items))
