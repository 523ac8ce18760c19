"""The board for two snakes. The view drives the frames, and a game loop turns them into moves."""

from collections import deque
from collections.abc import Callable
from functools import partial

from puzzlelib.arena import LADDER, GameLoop, GameObject, Match
from puzzlelib.arena.referee import Bot, Forfeit, View, play_turn
from puzzlelib.arena.snakes import DIRECTIONS, LETTERS, PLAYERS, step
from puzzlelib.boards.board import ARROWS, Board
from puzzlelib.boards.plugins import Trouble
from puzzlelib.boards.view import Note, Scene
from puzzlelib.grids import Cell, check_choice
from puzzlelib.pictures.picture import LAWN, Picture
from puzzlelib.running.learner import Function

PERSON, OWN_BOT = "person", "my_bot"
SPEEDS = {"slow": 2, "steady": 4, "fast": 8}  # moves a second
KEYS = (
    {"w": "up", "s": "down", "a": "left", "d": "right"},
    {key: key.removeprefix("Arrow").lower() for key in ARROWS},
)


class Metronome(GameObject):
    """Calls `beat` at a steady rate, however long or short the frames are."""

    def __init__(self, rate: Callable[[], float], beat: Callable[[], None]) -> None:
        self.rate, self.beat = rate, beat
        self.due = 0.0

    def update(self, dt: float) -> None:
        self.due += dt * self.rate()
        while self.due >= 1 and self.loop and not self.loop.paused:
            self.due -= 1
            self.beat()


class SnakesBoard(Board[Match]):
    """Two snakes. `a` and `b` are "person", "my_bot", or a name from `arena.LADDER`."""

    title = "Snakes"
    key_help = (
        "Steer with the arrows or WASD, or click next to a head. With two people, A has WASD and "
        "B the arrows. Space plays and pauses, N makes one move, Z and Y rewind and go forward."
    )
    timed = False

    def __init__(
        self,
        a: str = PERSON,
        b: str | None = None,
        seed: int | None = None,
        *,
        my_bot: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._bot = self._plug("my_bot", my_bot, LADDER["room"])
        names = [PERSON, *([OWN_BOT] if my_bot else []), *LADDER]
        chosen = zip(LETTERS, (a, b or (OWN_BOT if my_bot else "room")), strict=True)
        self._sides = [
            self._menu(letter, names, check_choice(name, letter.lower(), names), self.restart)
            for letter, name in chosen
        ]
        self._speed = self._menu("Speed", SPEEDS, "steady", lambda: None)
        self._playing = self._switch("Play")
        settings = [*self._seed_controls(seed, "New map"), *self._sides]
        moves = [self._playing, self._button("Step", self._step), self._speed]
        self._deal()
        self._open(settings, [*moves, *self._history_controls()])

    def _deal(self) -> None:
        self._begin(Match.new(seed=self._seed.value))
        self._wishes: list[deque[str]] = [deque(maxlen=2), deque(maxlen=2)]  # turns typed ahead
        self._failures: dict[Match, Note] = {}
        self._loop = GameLoop(report=lambda text: setattr(self, "_trouble", Note("trouble", text)))
        self._loop.add(Metronome(lambda: SPEEDS[self._speed.value], self._move))
        self._loop.tick(0)
        self._pause()

    def _pause(self) -> None:
        self._playing.value = False
        self._loop.pause()

    def _travel(self, journey: Callable[[], None]) -> None:
        with self._input():
            self._pause()
            for wishes in self._wishes:
                wishes.clear()
            journey()

    def _seek(self, position: int) -> None:
        self._travel(partial(self._history.go_to, position))

    def _frame(self, seconds: float) -> None:
        self._loop.resume()
        self._loop.tick(seconds)
        if self._loop.paused:
            self._pause()

    def _step(self) -> None:
        self._pause()
        self._move()

    def _move(self) -> None:
        self._failure: Note | None = None
        first, second = map(self._player, PLAYERS)
        self._play(play_turn(first, second, self.state))
        if self._failure:
            self._failures[self.state] = self._failure
        if self.state.over:
            self._pause()

    def _player(self, player: int) -> Bot:
        own: dict[str, Bot] = {PERSON: partial(self._ask_person, player), OWN_BOT: self._ask_bot}
        return {**LADDER, **own}[self._sides[player].value]

    def _ask_bot(self, view: View) -> str:
        try:
            return self._bot(view)  # type: ignore[no-any-return]
        except Trouble as trouble:
            self._failure = trouble.note
            raise Forfeit("took too long" if trouble.ran_out else "crashed") from None

    def _ask_person(self, player: int, view: View) -> str:
        """The next direction that was asked for; else straight on; at the start, any free one."""
        if self._wishes[player]:
            return self._wishes[player].popleft()
        return self._heading(player) or next(iter(view.moves()), "up")

    def _heading(self, player: int) -> str:
        *neck, head = self.state.snakes[player][-2:]
        return next((way for way in DIRECTIONS if neck and step(neck[0], way) == head), "")

    def _people(self) -> list[int]:
        return [player for player in PLAYERS if self._sides[player].value == PERSON]

    def _steer(self, player: int, direction: str) -> None:
        """Turning back into one's own neck is never meant, so it is ignored."""
        last = self._wishes[player][-1] if self._wishes[player] else self._heading(player)
        backward = last and step(step((0, 0), last), direction) == (0, 0)
        if not backward and (direction != last or not self._playing.value):
            self._wishes[player].append(direction)

    def _key(self, key: str) -> None:
        people = self._people()
        for player, keys in enumerate(KEYS):
            if key in keys and people and not self.state.over:
                self._steer(player if player in people else people[0], keys[key])
                self._playing.value = True
        if key in (" ", "Enter"):
            self._playing.value = not self._playing.value
        elif key == "n":
            self._step()
        elif key not in ARROWS:
            super()._key(key)

    def _click(self, cell: Cell) -> None:
        """While the match is paused, a click also makes the move, once every person has chosen."""
        for player in self._people():
            for direction in DIRECTIONS:
                if step(self.state.heads[player], direction) == cell:
                    self._wishes[player].clear()
                    self._steer(player, direction)
        chosen = [bool(self._wishes[player]) for player in self._people()]
        if chosen and all(chosen) and not self._playing.value:
            self._step()

    def _picture(self) -> Picture:
        match = self.state
        picture = Picture(match.rows, match.cols, LAWN)
        picture.add(match.walls, "wall")
        for letter, snake, loss in zip(LETTERS, match.snakes, match.losses, strict=True):
            picture.line(snake, f"snake {letter.lower()}", head=letter)
            picture.add(snake[-1:], f"head {letter.lower()}")
            picture.add([loss.cell] if loss and loss.cell else [], "crash")
        return picture

    def _status(self) -> str:
        match = self.state
        if not match.over:
            return "Go!" if self._playing.value else "Paused. Steer, or press Play."
        verdict = "A draw" if match.winner is None else f"{LETTERS[match.winner]} wins"
        reasons = [
            f"{letter} {loss.reason if loss.cell else f'forfeits: its bot {loss.reason}'}."
            for letter, loss in zip(LETTERS, match.losses, strict=True)
            if loss
        ]
        return f"{verdict}! {' '.join(reasons)}"

    def _scene(self) -> Scene:
        self._playing.description = "Pause" if self._playing.value else "Play"
        scene = super()._scene()
        scene.ticking, scene.glide = self._playing.value, 1 / SPEEDS[self._speed.value]
        scene.slider, scene.cursor = (self._history.moves, len(self._history) - 1), None
        if self.state in self._failures:
            scene.notes.append(self._failures[self.state])
        return scene
