"""The board for Minesweeper."""

from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from puzzlelib.boards.board import Board, refusals
from puzzlelib.boards.view import Note, Scene
from puzzlelib.grids import Cell, check_choice
from puzzlelib.minesweeper import Game, field, hints, probabilities
from puzzlelib.minesweeper.effort import TooLarge
from puzzlelib.minesweeper.game import LEVELS
from puzzlelib.minesweeper.position import deductions
from puzzlelib.pictures.picture import Picture, check_size
from puzzlelib.running.learner import Function
from puzzlelib.wording import plural

AUTOPLAY_PAUSE = 0.15  # seconds between rounds
HINT_ROLES = {"safe": "hint", "mine": "sure mine", "guess": "pointer 3"}


class Findings(NamedTuple):
    safe: list[Cell]  # as the learner's `deduce` has it
    mines: list[Cell]


class MinesweeperBoard(Board[Game]):
    """Minesweeper. Give `level`, or `rows`, `cols` and `mine_count`.

    `lay_mines` lays the mines of a "safe" start, and `chain_open` answers each click. What `deduce`
    returns is marked on the board, and `odds=True` starts with the odds shown.
    """

    title = "Minesweeper"
    key_help = (
        "Right-click, or press and hold, to flag. Click a number to open around its flags. "
        "Keys: arrows move, Enter opens, F flags, H hints, Z undoes, Y redoes."
    )

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mine_count: int | None = None,
        seed: int | None = None,
        start: str = "safe",
        *,
        level: str = "easy",
        lay_mines: Function | None = None,
        chain_open: Function | None = None,
        deduce: Function | None = None,
        odds: bool = False,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._lay_mines = self._plug("lay_mines", lay_mines, field.lay_mines)
        self._chain_open = self._plug("chain_open", chain_open, field.chain_open)
        self._deduce = self._plug("deduce", deduce, deductions)
        usual = LEVELS[check_choice(level, "level", LEVELS)]
        given = zip((rows, cols, mine_count), usual, strict=True)
        size: Any = tuple(default if number is None else number for number, default in given)
        game = Game.new(size[0], size[1], size[2], start=start)
        level = next((name for name in LEVELS if LEVELS[name] == size), "custom")
        self._guessing_start = "opening" if start == "opening" else "safe"
        self._level = self._menu("Level", [*LEVELS, "custom"], level, self._deal_again)
        numbers = {"Rows": game.rows, "Columns": game.cols, "Mines": game.mine_count}
        self._custom = [self._number(*item, self._deal_again) for item in numbers.items()]
        self._no_guess = self._switch("No guessing", start == "no-guess", self._deal_again)
        self._flagging = self._switch("Flag mode")
        self._odds = self._switch("Odds", odds)
        helps = [self._button("Hint", self._hint), self._button("Autoplay", self._start_autoplay)]
        settings = [*self._seed_controls(seed), self._level, *self._custom, self._no_guess]
        self._deal()
        self._open(settings, [*self._history_controls(), self._flagging, *helps, self._odds])

    def _deal(self) -> None:
        for box, number in zip(self._custom, LEVELS.get(self._level.value, ()), strict=False):
            box.value = number
        for box in self._custom:
            box.layout.display = None if self._level.value == "custom" else "none"
        rows, cols, mine_count = (box.value for box in self._custom)
        check_size(rows, cols)
        start = "no-guess" if self._no_guess.value else self._guessing_start
        self._begin(Game.new(rows, cols, mine_count, self._seed.value, start))

    def _clear(self) -> None:
        super()._clear()
        self._hinted: hints.Hint | None = None
        self._autoplay: float | None = None  # the seconds until its next round

    # Moves

    def _click(self, cell: Cell) -> None:
        if self._flagging.value and self.state.laid and cell not in self.state.opened:
            self._right_click(cell)
        elif cell in self.state.opened:
            self._play(self.state.chord(cell, chain_open=self._spread))
        else:
            self._play(self._opened(self.state, cell))

    def _right_click(self, cell: Cell) -> None:
        game = self.state
        self._play(game.flag(cell))
        if game.status == "ready":
            self._remark = "Open a cell first. Flags come after that."
        elif self.state is game and game.status == "playing" and cell not in game.opened:
            self._remark = "All your flags are in use. Take one off first."

    def _key(self, key: str) -> None:
        if key == "f":
            self._right_click(self._cursor)
        elif key == "h":
            self._hint()
        else:
            super()._key(key)

    def _opened(self, game: Game, cell: Cell) -> Game:
        with refusals():
            lay_mines = self._lay if game.start == "safe" else None
            return game.open(cell, lay_mines=lay_mines, chain_open=self._spread)

    def _lay(self, rows: int, cols: int, count: int, first: Cell, rng: Random) -> list[Cell]:
        return self._lay_mines.cells(self._lay_mines(rows, cols, count, first, rng), rows, cols)

    def _spread(self, *args: Any) -> list[Cell]:
        return self._chain_open.cells(self._chain_open(*args), self.state.rows, self.state.cols)

    def _examine(self, game: Game) -> Findings | None:
        if not self._deduce.given or game.status != "playing":
            return None
        answer = self._deduce(game.view())
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise self._deduce.nonsense(answer, "a pair: the safe cells and the mines")
        return Findings(*(self._deduce.cells(cells, game.rows, game.cols) for cells in answer))

    # Help from the solver, which sees the view and the number of mines and nothing else

    def _hint(self) -> None:
        game = self.state
        if game.status == "ready":
            self._remark = "Your first click is safe, wherever it lands."
        elif game.status == "playing":
            with refusals():
                self._hinted = hints.hint(game.view(), len(game.mines), game.flags)
            self._remark = self._hinted.sentence
            self._cursor = self._hinted.cell
            if self._hinted.kind == "safe" and self._hinted.cell in game.flags:
                self._remark += " Take its flag off."

    def _start_autoplay(self) -> None:
        if self.state.status == "ready":
            self._click((self.state.rows // 2, self.state.cols // 2))
        self._autoplay = 0

    def _frame(self, seconds: float) -> None:
        """Open all that is proved safe, and flag all that is proved a mine."""
        if self._autoplay and self._autoplay > seconds:
            self._autoplay -= seconds
            return
        self._autoplay, before = None, self.state
        if before.status != "playing":
            return
        with refusals():
            odds = probabilities(before.view(), len(before.mines))
        game = replace(before, flags=frozenset(cell for cell in odds if odds[cell] == 1))
        for cell in (cell for cell in odds if odds[cell] == 0):
            game = self._opened(game, cell)
        self._play(game)
        if game.opened != before.opened:
            self._autoplay = AUTOPLAY_PAUSE if game.status == "playing" else None
        else:
            self._remark = "Autoplay stops here: only a guess is left."

    def _could_have_known(self) -> str:
        before = self._history.before.state
        if not before.laid:
            return ""
        try:
            odds = probabilities(before.view(), len(before.mines))
        except TooLarge:
            return "The position was too large to tell whether a safe move existed."
        safe = [cell for cell in odds if odds[cell] == 0]
        return f"There was a safe move: {safe[0]}." if safe else "No safe move existed: bad luck."

    # What the player sees

    def _picture(self) -> Picture:
        game = self.state
        picture = Picture(game.rows, game.cols)
        picture.add(game.opened, "open")
        shown = game.mines - game.flags if game.status == "lost" else frozenset()
        picture.add(picture.squares.keys() - game.opened - shown, "closed")
        view = game.view()
        for row, col in game.opened:
            if count := view[row][col]:
                picture.write((row, col), count, f"count {count}")
        picture.add(game.mines if game.status == "won" else game.flags, "flag")
        if game.status == "lost":
            picture.add(shown, "mine")
            picture.add(game.exploded, "exploded")
            picture.add(game.flags - game.mines, "wrong flag")
        if self._findings:
            picture.add(self._findings.safe, "hint", "deduced safe")
            picture.add(set(self._findings.mines) - game.flags, "sure mine", "deduced mine")
        if self._hinted:
            picture.add(self._hinted.proof, "proof")
            picture.add([self._hinted.cell], HINT_ROLES[self._hinted.kind])
        return picture

    def _status(self) -> str:
        game = self.state
        if game.status == "lost":
            return f"You lost: {min(game.exploded)} was a mine. {self._could_have_known()}".strip()
        if game.status == "won":
            return f"You won in {plural(self._history.moves, 'move')}!"
        if game.status == "ready":
            return "Click any cell to begin."
        left = game.rows * game.cols - len(game.mines) - len(game.opened)
        return f"{plural(left, 'safe cell')} left to open."

    def _counters(self) -> dict[str, object]:
        game = self.state
        left = 0 if game.status == "won" else game.mine_count - len(game.flags)
        return {"Mines left": left} | super()._counters()

    def _over(self) -> bool:
        return self.state.status in ("won", "lost")

    def _scene(self) -> Scene:
        scene, game = super()._scene(), self.state
        scene.ticking = self._autoplay is not None
        if game.laid and len(game.mines) != game.mine_count:
            laid = plural(len(game.mines), "mine")
            scene.notes.append(
                Note("trouble", f"Your lay_mines laid {laid}, not {game.mine_count}.")
            )
        if self._lay_mines.active and game.start != "safe":
            scene.notes.append(
                Note("notice", f'The game lays the mines of a "{game.start}" start.')
            )
        if self._odds.value and game.status == "playing":
            try:
                for cell, chance in probabilities(game.view(), len(game.mines)).items():
                    if not {"flag", "sure mine"} & set(scene.picture.squares[cell].roles):
                        scene.picture.annotate(cell, _percent(chance))
            except TooLarge as error:
                scene.notes.append(Note("notice", str(error)))
        return scene


def _percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
