"""Numbers, forbidden names, costs and mutants: what keeps a pass meaning right."""

import pytest

from puzzlelib import check, cli
from puzzlelib.tutor.diagnosis.mutants import survey
from puzzlelib.tutor.judging.exercises import find
from tests.tutor.teaching import checked, is_repaired, own_exercises, teach  # noqa: F401


@pytest.mark.parametrize(
    ("answers", "given", "passes"),
    [
        ([1.0, 5e-17, 0.5], [1.0, 0.0, 0.5], True),
        ([6.6e-19, 3.3e-19], [0.0, 0.0], False),
        ([1e20, 0.5, 3.0], [1e20, 0.4, 3.0], False),
        ([1.0, 1e-10], [1.0, 0.0], False),
        ([0.3, 1e300], [0.1 + 0.2, 1e300 * (1 + 1e-12)], True),
        ([10**17 + 1], [1e17], False),
        ([55, 2.0], [55.0, 2], True),
        ([{"a": [{0.3}]}], [{"a": [{0.1 + 0.2}]}], True),
        ([[1, 2]], [(1, 2)], False),
        ([1.5], [10**400], False),
    ],
)
def test_the_rules_for_numbers(answers, given, passes):
    teach(f"@exercise(cases=range({len(answers)}))\ndef f(k): return {answers}[k]")
    assert checked(f"def f(k): return {given}[k]", "f")[0].passed == passes


def test_a_report_says_where_two_long_values_first_differ():
    teach("@exercise(cases=[1])\ndef f(k): return [{'name': str(n)} for n in range(30)]")
    report, _ = checked("def f(k): return [{'name': str(n % 20)} for n in range(30)]", "f")
    assert "`[20]['name']`, which is `'0'` and not `'20'`" in report.message


@pytest.mark.parametrize(
    ("options", "body", "words"),
    [
        ("may_change=['v']", "return v.pop()", '`must_change=["v"]`'),
        ("may_change=['v'], must_change=[]", "return v.pop()", ""),
        ("", "print(v); return 1", "`prints=True`"),
        ("prints=False", "print(v); return 1", ""),
        ("must_change=['v']", "return 1", "changes it in no case"),
        ("raises=[KeyError]", "return 1", "raises it in no case"),
        ("max_slowdown=5", "return 1", "only on `large`"),
        ("", "pass", "any function would pass"),
        ("forbid=['max']", "return max(v)", "itself uses `max`"),
        ("valid=lambda v: not v", "return 1", "`valid` refuses"),
        ("", "return lambda: v", "Use `scripts`"),
        ("", "return input()", "`inputs` has to give"),
        ("", "return v[5]", "list it in `raises`"),
    ],
)
def test_the_teacher_is_told_what_would_go_unjudged(options, body, words, tmp_path, capsys):
    source = f"@exercise(cases=[[1, 2]], {options})\ndef f(v): {body}"
    message = check(teach(source)["f"]).message
    assert words in message if words else message == "Your `f` is right on every test."
    (tmp_path / "hw.py").write_text(f"from puzzlelib import exercise\n{source}")
    cli.main(["assign", str(tmp_path / "hw.py"), str(tmp_path / "out")])
    assert words in "".join(capsys.readouterr())


def test_a_learner_is_not_shown_the_teachers_warnings():
    teach("@exercise(cases=[[1, 2]], may_change=['v'])\ndef f(v): return v.pop()")
    assert "must_change" not in checked("def f(v): return v[-1]", "f")[0].message


@pytest.mark.parametrize(
    ("forbid", "source", "line"),
    [
        ("'sorted'", "import builtins\ndef f(v):\n    return builtins.sorted(v)", 3),
        ("'sorted'", "def f(v, tidy=sorted):\n    return tidy(v)", 1),
        ("'sorted'", "TOOLS = {'a': sorted}\ndef f(v):\n    return TOOLS['a'](v)", 3),
        ("'sorted'", "def f(v):\n    return eval('sorted(v)')", 2),
        ("'sorted'", "def f(v):\n    print(1); return sorted(v)", 2),
        ("sorted", "import functools\ng = functools.partial(sorted)\ndef f(v):\n    return g(v)", 4),
        ("'sort'", "def f(v):\n    w = v[:]\n    list.sort(w)\n    return w", 3),
        ("'heapq'", "def f(v):\n    from heapq import nsmallest as g\n    return g(9, v)", 2),
        ("'heapq.nsmallest'", "import heapq as h\ndef f(v):\n    return h.nsmallest(9, v)", 3),
        ("'for'", "def f(v):\n    return sorted([k for k in v])", 2),
        ("'while'", "def f(v):\n    while v:\n        return sorted(v)", 2),
        ("'in'", "def f(v):\n    return sorted(v) if 9 not in v else v", 2),
        ("'cache'", "from functools import cache\n@cache\ndef g(): return 0\ndef f(v):\n    return sorted(v)[g():]", 5),
        ("'sorted'", "def sorted(v):\n    return [min(v), max(v)]\ndef f(v):\n    return sorted(v)", None),
        ("'sorted'", "def f(v):\n    w = [min(v), max(v)]\n    assert w == sorted(v)\n    return w", None),
        ("'sum', 'sort'", "def f(v):\n    'No sort.'\n    sum = sorted(v)\n    return sum", None),
        ("'sort'", "class A:\n    def sort(self, v): return sorted(v)\ndef f(v):\n    return A().sort(v)", None),
        ("'heapq'", "import heapq\ndef f(v):\n    return sorted(v)", None),
    ],
)  # fmt: skip
def test_a_forbidden_name_is_found_under_any_name_and_nothing_else_is(forbid, source, line):
    teach(f"@exercise(cases=[[2, 1]], forbid=[{forbid}])\ndef f(v): return [v[1], v[0]]")
    report, _ = checked(source, "f")
    assert (report.passed, report.lines) == (line is None, (line,) * bool(line)), report


LINEAR = "@exercise(cases=[[1, 2]], large=[list(range(3000))], max_slowdown=15)\ndef f(v):\n    n = 0\n    for x in v:\n        n += 1\n    return n"


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        *((it, False) for it in ("-1 in w", "w.append(w.pop(0))", "w.count(x)", "w.index(x)", "w[1:]")),
        *((it, False) for it in ("sorted(w)", "min(w)", "sum(map(abs, w))", "w + [x]", "[*w]", "set(w)")),
        *((it, False) for it in ("del w[0]", "w.insert(0, x)", "x in d.values()", "any(k < 0 for k in w)")),
        *((it, True) for it in ("x in d", "0 in w", "w.pop()", "len(w)", "min(x, 1)", "d.pop(x)", "w[x : x + 2]")),
        *((it, True) for it in ("bisect.bisect(w, x)", "heapq.heappush(w, x)", "next(iter(w))", "w.extend([x])")),
    ],
)  # fmt: skip
def test_the_cost_sees_the_work_inside_built_ins(line, passes):
    teach(LINEAR)
    source = f"import bisect, heapq\ndef f(v):\n    w, d = list(v), {{k: k for k in v}}\n    for x in v:\n        {line}\n    return len(v)"
    report, scope = checked(source, "f")
    assert (report.passed, report.lines) == (passes, () if passes else (5,)), report
    assert "Cost" not in repr(scope["f"].__code__.co_consts)


def test_the_cost_is_counted_in_a_deep_recursion_and_in_a_class():
    teach(LINEAR.replace("3000", "600"))
    assert checked("def f(v, k=0):\n    return k if k == len(v) else f(v, k + 1)", "f")[0]
    assert checked("def f(v):\n    return 1 + f(v[1:]) if v else 0", "f")[0].mistake == "too-slow"
    queue = "class Q:\n    def __init__(self, n):\n        self.d = deque(range(n))\n    def take(self):\n        return self.d.popleft()"
    head = "from collections import deque\n"
    large = "q = Q(3000); sum(q.take() for _ in range(3000))"
    teach(f"{head}@exercise(scripts=['Q(2).take()'], large=[{large!r}], max_slowdown=10)\n{queue}")
    assert checked(head + queue, "Q")[0]
    assert checked(queue.replace("deque", "list").replace("popleft()", "pop(0)"), "Q")[0].lines == (
        5,
    )


def test_a_slow_answer_is_told_so_at_once_even_where_it_passes(capsys):
    teach(LINEAR.replace(", max_slowdown=15", ""))
    report, _ = checked("def f(v):\n    return sum(v.count(x) for x in v)", "f")
    assert report and "times the work" in report.message and "line 2" in capsys.readouterr().out


def test_a_file_that_was_edited_is_not_what_is_checked(tmp_path):
    teach(LINEAR)
    (path := tmp_path / "mine.py").write_text("def f(v):\n    return len(v) + 1\n")
    exec(compile(path.read_text(), str(path), "exec"), scope := {})
    path.write_text("def f(v):\n    return len(v) * 1\n")
    assert not check(scope["f"])


ACCOUNT = """class Account:
    def __init__(self):
        self.balance = 0
    def pay(self, amount):
        if amount > self.balance:
            raise Overdrawn(amount)
        self.balance -= amount
    def add(self, amount):
        self.balance += amount
    def show(self):
        print("Balance:", self.balance)
"""
OVERDRAWN = "class Overdrawn(Exception): pass\n"
SCRIPT = (
    "a = Account()\nfor k in (1, 2):\n    a.add(k)\n    a.balance\na.pay(4)\na.pay(3)\na.show()"
)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("+= amount", "= amount", "...     a.balance\n1\nExpected: 3\nYours: 2"),
        ("amount >", "amount >=", "line 7 raised `Overdrawn: 3`"),
        ("raise Overdrawn", "raise ValueError", "It should raise `Overdrawn` there."),
        ("Balance:", "Total:", "Expected: Balance: 0\nYours: Total: 0"),
        ("def show", "def display", "has no attribute 'show'"),
    ],
)
def test_a_script_is_shown_up_to_its_first_wrong_step(old, new, words):
    scope = teach(f"{OVERDRAWN}@exercise(scripts=[{SCRIPT!r}], raises=[Overdrawn])\n{ACCOUNT}")
    assert checked(OVERDRAWN + ACCOUNT, "Account", scope)[0]
    report, scope = checked(OVERDRAWN + ACCOUNT.replace(old, new), "Account", scope)
    assert not report and words in repr(report), report
    assert bool(report.repair) == (old != "def show")
    assert not report.repair or is_repaired(report, scope)


def test_assign_prints_each_hole_and_its_case_closes_it(tmp_path, capsys):
    text = "from puzzlelib import exercise\n@exercise(cases=CASES, valid=lambda year: year > 0)\ndef leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)"
    cases = [(2023,), (2024,)]
    for _ in range(4):
        (tmp_path / "hw.py").write_text(text.replace("CASES", repr(cases)))
        assert cli.main(["assign", str(tmp_path / "hw.py"), str(tmp_path / "out")]) == 0
        said = capsys.readouterr().out
        assert len(cases) > 2 or "+     return year % 4 == 0\n" in said
        cases += [
            eval(line.partition(":")[2]) for line in said.splitlines() if "Add this case" in line
        ]
    assert "full marks" not in said and {
        year % 400 == 0 for (year,) in cases if year % 100 == 0
    } == {True, False}


def test_a_solution_that_may_touch_files_is_not_mutated(tmp_path):
    teach(
        f"@exercise(cases=[1])\ndef f(k):\n    return open({str(tmp_path / 'a')!r}, 'w').close() or k"
    )
    assert survey(find("f")).tried == 0


@pytest.mark.parametrize("body", ["yield items[:2]", "yield [max(items)]", "return [list(items)]"])
def test_an_endless_iterator_of_a_script_hangs_nothing(body):
    script = "import itertools; next(pairs(itertools.count()))"
    teach(
        f"@exercise(scripts=[{script!r}])\ndef pairs(items):\n    yield [next(items), next(items)]"
    )
    assert checked(f"def pairs(items):\n    {body}", "pairs")[0].outcome == "not yet"


def test_an_object_may_keep_its_attributes_in_any_way():
    head = "from dataclasses import dataclass\nfrom collections import namedtuple\n"
    teach(f"{head}@dataclass\nclass P:\n    x: int\n@exercise(cases=[1, 2])\ndef f(k): return P(k)")
    behind = (
        "class Q:\n    def __init__(self, x): self._x = x\n    x = property(lambda self: self._x)\n"
    )
    for made in (behind, f"{head}Q = namedtuple('Q', 'x')\n"):
        assert checked(f"{made}def f(k): return Q(k)", "f")[0]
        assert not checked(f"{made}def f(k): return Q(1)", "f")[0]


def test_input_that_runs_out_is_told_even_past_a_bare_except():
    teach("@exercise(cases=[()], inputs=lambda: ['1'])\ndef f(): return input()")
    source = "def f():\n    while True:\n        try:\n            input()\n        except:\n            pass"
    assert "asked for more input" in checked(source, "f")[0].message


@pytest.mark.parametrize(
    "line", ["sorted(set(xs), key=xs.index)", "[xs[k] for k in sorted(set(map(xs.index, xs)))]"]
)
def test_a_method_that_is_passed_on_costs_what_it_walks(line):
    teach(
        "@exercise(cases=[[2, 1, 2]], large=[list(range(3000))], max_slowdown=20)\n"
        "def unique(xs): return list(dict.fromkeys(xs))"
    )
    assert checked(f"def unique(xs): return {line}", "unique")[0].mistake == "too-slow"


def test_a_transcript_is_true_without_the_scripts_before_it():
    body = "    def add(self, k): self.items.append(k)\n    def total(self): return sum(self.items)"
    teach(
        "@exercise(scripts=['a = Bag(); a.add(70); a.total()', 'Bag().add(5); Bag().total()'])\n"
        f"class Bag:\n    def __init__(self): self.items = []\n{body}"
    )
    report = checked(f"class Bag:\n    items = []\n{body}", "Bag")[0]
    assert report.evidence.blocks["Yours"] == "5" and "`Bag.items`" in report.message
