"""The rules of two snakes. A move never changes a match; it returns the next one.

Both snakes move at the same time, and grow by a cell with every move. One that hits a wall or a
body loses. If both lose on the same turn, the match is a draw.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from puzzlelib import grids
from puzzlelib.arena.maps import new_arena
from puzzlelib.grids import Cell, check_choice, check_number
from puzzlelib.seeds import choose_seed
from puzzlelib.wording import later, say

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
PLAYERS = (0, 1)
LETTERS = "AB"

Snake = tuple[Cell, ...]  # From the tail, which never moves, to the head.


class Reason(str):
    """A sentence about `{who}`. Programs compare it as plain English, such as "hit a wall"."""

    sentence: str
    fields: dict[str, object]

    @classmethod
    def of(cls, sentence: str, **fields: object) -> "Reason":
        reason = cls(sentence.format(who="", **fields).strip(" ."))
        reason.sentence, reason.fields = sentence, fields
        return reason


HIT_WALL = Reason.of(later("{who} hit a wall."))
HIT_ITSELF = Reason.of(later("{who} hit itself."))
HIT_RIVAL = Reason.of(later("{who} hit the other snake."))
HEAD_ON = Reason.of(later("{who} crashed head-on."))


class Loss(NamedTuple):
    """Why a snake lost, and the cell that it ran into. A forfeit has no cell."""

    reason: str
    cell: Cell | None = None

    def about(self, who: str) -> str:
        """The reason as a sentence in the reader's language."""
        if isinstance(self.reason, Reason):
            return say(self.reason.sentence, who=who, **self.reason.fields)
        return f"{who} {self.reason}."


def step(cell: Cell, direction: str) -> Cell:
    """The cell that lies one step from `cell` in `direction`."""
    down, right = DIRECTIONS[check_choice(direction, later("A direction"), DIRECTIONS)]
    return cell[0] + down, cell[1] + right


@dataclass(frozen=True, repr=False)
class Match:
    """One moment of a match. Make the first with `Match.new` or `Match.from_text`."""

    rows: int
    cols: int
    walls: frozenset[Cell]
    snakes: tuple[Snake, Snake]
    seed: int = 0
    losses: tuple[Loss | None, Loss | None] = (None, None)

    @classmethod
    def new(
        cls,
        rows: int = 13,
        cols: int = 14,
        walls: int = 20,
        symmetry: str = "half-turn",
        seed: int | None = None,
    ) -> "Match":
        """A match in a generated arena. Player 0 starts bottom left, and player 1 top right.

        On 13x14 the heads are always on opposite colors of a checkerboard, so they never collide.
        """
        seed = choose_seed(seed)
        arena = new_arena(rows, cols, walls, symmetry, seed)
        first, second = arena.starts
        blocked = frozenset(grids.true_cells(arena.walls()))
        return cls(arena.rows, arena.cols, blocked, ((first,), (second,)), seed)

    @classmethod
    def from_text(cls, text: str, seed: int | None = 0) -> "Match":
        """A match on a map of your own: `#` is a wall, `.` is free, `A` and `B` are the starts."""
        grid = grids.from_text(text, {symbol: symbol for symbol in "#." + LETTERS})
        first, second = (_only_cell(grid, letter) for letter in LETTERS)
        walls = frozenset(_cells_with(grid, "#"))
        return cls(*grids.shape(grid), walls, ((first,), (second,)), choose_seed(seed))

    @property
    def heads(self) -> tuple[Cell, Cell]:
        """Where the two heads are."""
        return self.snakes[0][-1], self.snakes[1][-1]

    @property
    def turn(self) -> int:
        """How many moves each snake has made. The one that ended the match is not among them."""
        return len(self.snakes[0]) - 1

    @property
    def over(self) -> bool:
        """Whether either snake has lost."""
        return any(self.losses)

    @property
    def winner(self) -> int | None:
        """The player who has won, 0 or 1. None during the match and after a draw."""
        return self.losses.index(None) if self.losses.count(None) == 1 else None

    def blocked(self) -> list[list[bool]]:
        """A grid that is true on the walls and on both snakes, heads included."""
        return grids.mask(self.walls.union(*self.snakes), self.rows, self.cols)

    def move(self, first: str, second: str) -> "Match":
        """Move player 0 in the direction `first`, and player 1 in `second`, at the same time."""
        one, other = step(self.heads[0], first), step(self.heads[1], second)
        if self.over:
            return self
        losses = self._crash(0, one, other), self._crash(1, other, one)
        if any(losses):
            return replace(self, losses=losses)
        return replace(self, snakes=((*self.snakes[0], one), (*self.snakes[1], other)))

    def forfeit(self, first: str | None, second: str | None) -> "Match":
        """End the match. Give each player's reason for forfeiting, or None if they do not."""
        one, other = (None if reason is None else Loss(reason) for reason in (first, second))
        return self if self.over else replace(self, losses=(one, other))

    def rewind(self, turn: int) -> "Match":
        """The match as it stood after `turn` moves. The snakes' bodies are its whole record."""
        length = check_number(turn, later("The turn"), 0, self.turn) + 1
        snakes = self.snakes[0][:length], self.snakes[1][:length]
        return replace(self, snakes=snakes, losses=(None, None))

    def _crash(self, player: int, cell: Cell, rival_cell: Cell) -> Loss | None:
        """What is wrong with entering `cell` while the rival enters `rival_cell`, if anything."""
        row, col = cell
        if cell in self.walls or not (0 <= row < self.rows and 0 <= col < self.cols):
            return Loss(HIT_WALL, cell)
        if cell in self.snakes[player]:
            return Loss(HIT_ITSELF, cell)
        if cell in self.snakes[1 - player]:
            return Loss(HIT_RIVAL, cell)
        return Loss(HEAD_ON, cell) if cell == rival_cell else None

    def __repr__(self) -> str:
        """The map with the heads in capitals, and a line for each snake that has lost."""
        grid = [["."] * self.cols for _ in range(self.rows)]
        for row, col in self.walls:
            grid[row][col] = "#"
        endings = []
        for letter, snake, loss in zip(LETTERS, self.snakes, self.losses, strict=True):
            for row, col in snake:
                grid[row][col] = letter if (row, col) == snake[-1] else letter.lower()
            if loss:
                endings.append(loss.about(letter).removesuffix("."))
        return "\n".join([grids.to_text(grid), *endings])


def _cells_with(grid: list[list[str]], symbol: str) -> set[Cell]:
    return grids.true_cells([[item == symbol for item in row] for row in grid])


def _only_cell(grid: list[list[str]], letter: str) -> Cell:
    cells = _cells_with(grid, letter)
    if len(cells) != 1:
        raise ValueError(
            say(
                "The map must hold exactly one {letter}, but it holds {count}.",
                letter=letter,
                count=len(cells),
            )
        )
    return cells.pop()
