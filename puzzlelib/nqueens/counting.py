"""Counting solutions quickly. The trick is to keep a set of rows as the bits of one number.

Going column by column, three numbers say all that matters: the rows that are still empty, and the
rows attacked in this column along rising and along falling diagonals. One column further on, a
diagonal has moved by one row, which is a shift by one bit. And every solution has a mirror image,
so only the top half of the first column needs trying.
"""

from puzzlelib.grids import check_number

MAX_N = 16  # each further queen takes about six times as long


def count(n: int) -> int:
    """The number of solutions on an n x n board."""
    n = check_number(n, "n", 1, MAX_N)
    if n == 1:
        return 1
    rows_in: list[list[int]] = [[]]  # for each set of rows, those rows one by one
    for row in range(n):
        rows_in += [[*rows, 1 << row] for rows in rows_in]

    def finish(options: int, empty: int, rising: int, falling: int) -> int:
        """The solutions that put this column's queen on one of the rows in `options`."""
        total = 0
        for row in rows_in[options]:
            left = empty ^ row
            up, down = (rising | row) >> 1, (falling | row) << 1
            if safe := left & ~(up | down):
                total += finish(safe, left, up, down)
            elif not left:
                total += 1
        return total

    every_row, top_half = (1 << n) - 1, (1 << n // 2) - 1
    total = finish(top_half, every_row, 0, 0)
    if n % 2:  # The middle row is its own mirror, so there the second column is halved.
        middle = 1 << n // 2
        total += finish(top_half >> 1, every_row ^ middle, middle >> 1, middle << 1)
    return 2 * total
