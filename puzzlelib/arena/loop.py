"""A game loop: objects that start, are updated on every frame, and are destroyed.

The loop reads no clock. Whoever drives it says how much time has passed.
"""

import math
from collections.abc import Callable
from numbers import Real
from traceback import format_exception_only
from typing import TypeVar

from puzzlelib.arena.hooks import check_hooks
from puzzlelib.wording import say


class GameObject:
    """A thing in a game. A subclass fills in any of the hooks `start`, `update`, `on_destroy`."""

    # These are set on the class, so that a subclass's __init__ need not call super().__init__().
    loop: "GameLoop | None" = None
    _started = False
    _destroyed = False

    def start(self) -> None:
        """Runs once, on the object's first frame."""

    def update(self, dt: float) -> None:
        """Runs on each later frame. `dt` is the time since the frame before, in seconds."""

    def on_destroy(self) -> None:
        """Runs once, when an object that has started is destroyed."""

    def destroy(self) -> None:
        """Take the object out of its game, at once and for good."""
        if self._destroyed:
            return
        self._destroyed = True
        if self.loop is not None:
            self.loop._remove(self)


Thing = TypeVar("Thing", bound=GameObject)


class GameLoop:
    """The objects of one game. An error in a hook pauses it, and `report` is told why."""

    def __init__(self, report: Callable[[str], object] = print) -> None:
        self.paused = False
        self.error: BaseException | None = None
        self._report = report
        # Keyed by identity, because two objects may be equal and still be two objects.
        self._objects: dict[int, GameObject] = {}

    @property
    def objects(self) -> list[GameObject]:
        """The living objects, oldest first, as a new list."""
        return list(self._objects.values())

    def add(self, thing: Thing) -> Thing:
        """Put an object in the game, and return it. It starts on the next frame."""
        if not isinstance(thing, GameObject):
            raise ValueError(
                say(
                    "Expected an object such as Ball(), of a class Ball(GameObject), not "
                    "{thing!r}.",
                    thing=thing,
                )
            )
        if thing.loop is not None or thing._destroyed:
            raise ValueError(
                say(
                    "This {kind} is destroyed or already has a loop. Make a new one.",
                    kind=type(thing).__name__,
                )
            )
        check_hooks(thing)
        thing.loop = self
        self._objects[id(thing)] = thing
        return thing

    def tick(self, dt: float) -> None:
        """Run one frame, `dt` seconds after the last. Does nothing while the game is paused."""
        if not isinstance(dt, Real) or not 0 <= dt < math.inf:
            raise ValueError(say("dt must be a number of seconds, 0 or more, not {dt!r}.", dt=dt))
        if self.paused:
            return
        # `objects` is a copy, so adding and destroying cannot make this loop skip anything.
        for thing in self.objects:
            if thing._destroyed:
                continue
            if thing._started:
                self._call(thing, "update", dt)
            else:
                thing._started = True
                self._call(thing, "start")

    def pause(self) -> None:
        """Run no further frames. A frame that has begun is finished, so all objects keep step."""
        self.paused = True

    def resume(self) -> None:
        """Go on after a pause, and forget the error that caused it, if one did."""
        self.paused, self.error = False, None

    def _remove(self, thing: GameObject) -> None:
        del self._objects[id(thing)]
        if thing._started:
            self._call(thing, "on_destroy")

    def _call(self, thing: GameObject, hook: str, *args: float) -> None:
        try:
            getattr(thing, hook)(*args)
        except (Exception, SystemExit) as error:
            self.pause()
            if self.error is None:  # Later errors of the same frame tend to follow from the first.
                self.error = error
                cause = "".join(format_exception_only(error)).strip()
                fields = {"kind": type(thing).__name__, "hook": hook, "cause": cause}
                self._report(say("The game is paused: {kind}.{hook} raised {cause}", **fields))
