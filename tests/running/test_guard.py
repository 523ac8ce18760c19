import builtins
import sys
import threading
import time

import pytest

from puzzlelib.running import guard, watchdog
from puzzlelib.running.learner import is_stub

ENDLESS = {
    "one line": "while True: pass",
    "counting": "n = 0\nwhile n >= 0:\n    n += 1",
    "except Exception": "while True:\n    try:\n        [][1]\n    except Exception:\n        pass",
    "bare except": "while True:\n    try:\n        [][1]\n    except:\n        continue",
    "loop in a bare except in a loop": (
        "while True:\n    try:\n        while True: pass\n    except:\n        pass"
    ),
    "two bare excepts": (
        "while True:\n  try:\n    while True:\n      try:\n        while True: pass\n"
        "      except: pass\n  except: pass"
    ),
    "keeps the errors": (
        "errors = []\nwhile True:\n    try:\n        while True: pass\n"
        "    except BaseException as error:\n        errors.append(error)"
    ),
    "recursion in bare excepts": (
        "def go():\n    for _ in range(4):\n        try:\n            go()\n"
        "        except:\n            pass\ngo()"
    ),
    "loop in finally": "try:\n    while True: pass\nfinally:\n    while True: pass",
    "swallows and returns": "try:\n    while True: pass\nexcept:\n    return 1",
    "printing": "while True: print('again')",
    "sleeping": "import time\nwhile True: time.sleep(0.01)",
    "generator": "while True:\n    if False: yield",
}


def function_of(body):
    scope = {}
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    exec(compile(f"def work():\n{lines}", "<cell>", "exec"), scope)
    return scope["work"]


def run(body, seconds=0.1):
    return guard.run(lambda: guard.call_on_copies(function_of(body)), seconds)


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_endless_code_is_stopped_and_leaves_nothing_behind(body):
    before = sys.gettrace(), sys.stdout, builtins.input, sys.exception()
    outcome = run(body)
    assert outcome.failure.kind == "time"
    assert len(outcome.printed) < guard.MAX_PRINTED + 10
    assert (sys.gettrace(), sys.stdout, builtins.input, sys.exception()) == before
    assert run("return 5").value == 5


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("items = [0]\nwhile True: items += items", "memory"),
        ("while True: yield 1", "memory"),
        ("def go(): go()\ngo()", "recursion"),
        ("input('?')", "input"),
        ("import sys\nsys.exit()", "exit"),
        ("raise NotImplementedError", "unwritten"),
        ("raise GeneratorExit", "error"),
    ],
)
def test_each_kind_of_failure_is_told_apart(body, kind):
    assert run(body, seconds=10).failure.kind == kind


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_one_huge_request_is_refused_and_the_cap_is_lifted_afterwards():
    assert run("return len(bytearray(2**30))", seconds=10).failure.kind == "memory"
    assert len(bytes(2**30)) == 2**30


def test_an_error_keeps_the_prints_and_only_the_learners_lines():
    def work():
        print("so far")
        return int("x")

    outcome = guard.run(lambda: guard.call_on_copies(work), 1)
    assert outcome.printed == "so far\n"
    assert outcome.failure.what.startswith("raised ValueError: invalid literal")
    assert outcome.failure.lines[-1].text == 'return int("x")'
    assert [line.function for line in outcome.failure.lines] == ["<lambda>", "work"]


def test_a_stop_that_comes_as_the_call_returns_never_escapes(monkeypatch):
    monkeypatch.setattr(watchdog, "POLL_SECONDS", 0.0002)
    kinds = set()
    for work in range(0, 600_000, 3000):
        outcome = guard.run(lambda work=work: sum(1 for _ in range(work)), 0.002)
        kinds.add(outcome.failure and outcome.failure.kind)
    assert kinds == {None, "time"}


def test_an_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        run("raise KeyboardInterrupt")


def test_the_guard_works_on_another_thread_and_keeps_to_its_own_prints(capsys):
    outcomes = []
    body = ENDLESS["two bare excepts"]
    thread = threading.Thread(target=lambda: outcomes.append(run(body, 0.3)))
    thread.start()
    time.sleep(0.1)
    print("main thread")
    thread.join()
    assert (outcomes[0].failure.kind, outcomes[0].printed) == ("time", "")
    assert capsys.readouterr().out == "main thread\n"


def test_arguments_are_copied_and_the_recursion_limit_is_restored():
    grid, limit = [[0]], sys.getrecursionlimit()

    def meddle(grid):
        grid[0][0] = 1
        sys.setrecursionlimit(limit + 1)

    assert guard.run(lambda: guard.call_on_copies(meddle, grid), 1).failure is None
    assert (grid, sys.getrecursionlimit()) == ([[0]], limit)


def test_a_stub_is_recognized_with_or_without_a_docstring():
    assert is_stub(function_of('"""Contract."""\nraise NotImplementedError'))
    assert is_stub(function_of("raise NotImplementedError"))
    assert not is_stub(function_of("print()\nraise NotImplementedError"))
    assert not is_stub(len)
