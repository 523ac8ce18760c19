"""Bodies of functions that cannot end well, each with what the guard should say of it."""

RAISED = "import sys\nsys.setrecursionlimit(100_000)\n"
SWALLOWING = "def f(n):\n    try: return f(n - 1) + f(n - 2)\n    except: return f(n - 1)\nf(5)"
CACHED = "import functools\n@functools.cache\ndef f(n): return f(n - 1)\nf(5)"

STEPS = {
    "one line": "while True: pass",
    "counting": "n = 0\nwhile n >= 0:\n    n += 1",
    "comprehension": "import itertools\n[0 for k in itertools.count() if k < 0]",
    "except Exception": "while True:\n    try:\n        [][1]\n    except Exception:\n        pass",
    "bare except": "while True:\n    try:\n        [][1]\n    except:\n        continue",
    "a try at the head of its loop": "while True:\n    try: [][1]\n    except: pass",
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
    "loop in finally": "try:\n    while True: pass\nfinally:\n    while True: pass",
    "swallows and returns": "try:\n    while True: pass\nexcept:\n    return 1",
    "suppresses": (
        "from contextlib import suppress\nwhile True:\n"
        "    with suppress(BaseException):\n        while True: pass"
    ),
    "printing": "while True: print('again')",
    "logging": "import logging\nwhile True: logging.getLogger('lost').error('again')",
    "a generator that yields nothing": "while True:\n    if False: yield",
    "a generator that yields for ever": "while True: yield 1",
    "a library in a loop": "import random\nwhile True: random.randint(1, 6)",
    "a loop in a library": "import heapq, itertools\nsum(heapq.merge(itertools.count(), [1]))",
    "doubling calls": "def f(n): return n and f(n - 1) + f(n - 1)\nf(60)",
}
RECURSION = {
    "plain": "def go(): go()\ngo()",
    "in bare excepts": (
        "def go():\n    for _ in range(4):\n        try:\n            go()\n"
        "        except:\n            pass\ngo()"
    ),
    "swallowing": SWALLOWING,
    "swallowing, with a raised limit": RAISED + SWALLOWING,
    "through cache": CACHED,
    "through cache, with a raised limit": RAISED + CACHED,
    "through sum": RAISED + "def f(n): return sum(f(n - k) for k in (1, 2))\nf(5)",
    "through map": RAISED + "def f(n): return list(map(f, [n]))\nf(5)",
    "through sorted": RAISED + "def f(n): return sorted([n], key=f)\nf(5)",
    "through a class": RAISED + "class A:\n    def __init__(self): self.a = A()\nA()",
    "with no limit to speak of": "import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()",
}
CLOCK = {
    "sleeping": "import time\nwhile True: time.sleep(0.01)",
    "one long sleep": "from time import sleep\ntry: sleep(999)\nexcept: return 1",
    "an empty queue": "import queue\nqueue.PriorityQueue().get()",
    "long work in C": "while True: sum(range(10**6))",
}
OTHERS = {
    "memory": "items = [0]\nwhile True: items += items",
    "input": "input('?')",
    "exit": "import sys\nsys.exit()",
    "unwritten": "raise NotImplementedError",
    "error": "raise GeneratorExit",
}
RUNAWAYS = {
    **{name: (body, "steps") for name, body in STEPS.items()},
    **{f"recursion {name}": (body, "recursion") for name, body in RECURSION.items()},
    **{name: (body, "clock") for name, body in CLOCK.items()},
    **{kind: (body, kind) for kind, body in OTHERS.items()},
    "a breakpoint": ("breakpoint()", "input"),
}


def function_of(body, name="work()", **scope):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    exec(compile(f"def {name}:\n{lines}", "<cell>", "exec"), scope)
    return scope[name.partition("(")[0]]
