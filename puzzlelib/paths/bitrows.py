"""The trick that makes `connected` fast in open country: each row of the map as one integer.

A row has a bit for each free cell. One step of the flood then fills whole stretches of a row at
once, and hands what it has reached to the rows above and below. In narrow corridors a step gains
only a cell or two, so there this search gives up early.
"""

from heapq import heappop, heappush

from puzzlelib.paths.flat import FlatMap

CELLS_FOR_A_STEP = 40  # A step takes about as long as flooding half as many cells one by one.
FREE_STEPS = 100
_FREE_TO_ONE = b"1" + b"0" * 255


def reaches(flat: FlatMap, source: int, target: int) -> bool | None:
    """Whether there is a way, or None if finding out like this does not pay."""
    width = flat.width
    free: dict[int, int] = {}  # for each row that has been met, the cells not yet reached
    (row, col), (goal_row, goal_col) = divmod(source, width), divmod(target, width)
    arriving, nearest_first = {row: 1 << col}, [(0, row)]
    credit = FREE_STEPS * CELLS_FOR_A_STEP
    while nearest_first:
        row = heappop(nearest_first)[1]
        if row not in free:
            free[row] = int(
                flat.marks[row * width : (row + 1) * width].translate(_FREE_TO_ONE)[::-1], 2
            )
        new = _spread(arriving.pop(row) & free[row], free[row])
        if row == goal_row and new >> goal_col & 1:
            return True
        credit += new.bit_count() - CELLS_FOR_A_STEP
        if credit < 0:
            return None
        free[row] ^= new
        for side in (row - 1, row + 1):
            if new & free.get(side, new):
                if side not in arriving:
                    heappush(nearest_first, (abs(side - goal_row), side))
                arriving[side] = arriving.get(side, 0) | new
    return False


def _spread(seeds: int, free: int) -> int:
    """The whole of each stretch of free cells that holds a seed."""
    seeds |= ((free + seeds) ^ free) & free  # The carry of an addition runs up through a stretch.
    shift = 1
    while seeds and free:  # Downward there is no carry, so go by 1, 2, 4 and so on.
        seeds |= (seeds >> shift) & free
        free &= free >> shift
        shift *= 2
    return seeds
