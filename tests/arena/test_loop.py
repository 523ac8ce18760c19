import pytest

from puzzlelib.arena import GameLoop, GameObject


class Logger(GameObject):
    def __init__(self, name, log, act=lambda: None):
        self.name, self.log, self.act = name, log, act

    def start(self):
        self.log.append(f"{self.name} starts")

    def update(self, dt):
        self.log.append(f"{self.name} {dt}")
        self.act()

    def on_destroy(self):
        self.log.append(f"{self.name} ends")


def test_hooks_run_in_order_and_loops_share_nothing():
    log, loop = [], GameLoop()
    thing = loop.add(Logger("a", log))
    for dt in (1, 2):
        loop.tick(dt)
        GameLoop().tick(9)
    thing.destroy()
    thing.destroy()
    loop.tick(3)
    assert log == ["a starts", "a 2", "a ends"]


def test_adding_and_destroying_in_a_frame_skips_nobody():
    log, loop = [], GameLoop()
    a, b, c, _ = (loop.add(Logger(name, log)) for name in "abcd")
    b.act = lambda: (a.destroy(), b.destroy(), c.destroy(), loop.add(Logger("e", log)))
    for dt in (0, 1, 2):
        loop.tick(dt)
    assert log[4:] == ["a 1", "b 1", "a ends", "b ends", "c ends", "d 1", "d 2", "e starts"]


def test_an_error_pauses_the_game_and_is_shown():
    log, said = [], []
    loop = GameLoop(report=said.append)
    broken = loop.add(Logger("a", log, lambda: 1 / 0))
    loop.add(Logger("b", log))
    for dt in (0, 1, 2):
        loop.tick(dt)
    assert said == ["The game is paused: Logger.update raised ZeroDivisionError: division by zero"]
    broken.destroy()
    loop.resume()
    loop.tick(3)
    assert log[2:] == ["a 1", "b 1", "a ends", "b 3"]


@pytest.mark.parametrize("name", ["updaet", "Update", "on_update", "strat", "onDestroy"])
def test_a_misspelled_hook_is_refused(name):
    with pytest.raises(ValueError, match=f"{name}, which the game loop would never call"):
        GameLoop().add(type("Thing", (GameObject,), {name: lambda self: None})())


@pytest.mark.parametrize("dt", [-1, float("nan"), float("inf"), "1"])
def test_a_bad_time_is_refused(dt):
    with pytest.raises(ValueError, match="dt must be"):
        GameLoop().tick(dt)
