"""The tutor shrinks the case, asks the run why, offers no false repair, and keeps it short."""

import html
import re

import pytest

from puzzlelib import check, show_hint
from puzzlelib.pictures.still import Still
from puzzlelib.tutor import assess, html_of
from puzzlelib.tutor.judging.exercises import find
from tests.tutor.cells import run_cell
from tests.tutor.learners import programs_in
from tests.tutor.teaching import checked, own_exercises, teach  # noqa: F401

PROGRAMS = programs_in("unexplained.txt")


def unfolded(report):
    page = html_of(report, Still.as_svg)
    page = re.sub(r"<details.*</details>|<img[^>]*>|<style>.*</style>", "", page, flags=re.S)
    return html.unescape(re.sub("<[^>]+>", " ", page))


@pytest.mark.slow
@pytest.mark.parametrize(("heading", "source"), PROGRAMS, ids=[it[:50] for it, _ in PROGRAMS])
def test_the_faulty_line_or_the_cause_is_told(heading, source):
    name, _, lines, words = (part.strip() for part in heading.split("|"))
    report, scope = checked(source, name)
    wanted = set(map(int, re.findall(r"\d+", lines)))
    assert not report and words in repr(report) and len(report.lines) <= 3, report
    assert wanted & set(report.lines) if "/" in lines else wanted <= set(report.lines), report
    assert wanted or not report.lines
    if report.repair:
        assert check(run_cell(report.repair, scope)[name])


SUM = "@exercise(cases=[[*range(50, 250)]], valid=lambda xs: len(xs) > 1)\ndef total(xs): return sum(xs)"


def test_a_case_shrinks_only_within_the_contract():
    source = "def total(xs):\n    return sum(x for x in xs if x != 177)"
    teach(SUM)
    call = checked(source, "total")[0].evidence.blocks["The call"]
    assert "177" in call and 1 <= call.count(",") < 24
    teach(SUM.replace(", valid=lambda xs: len(xs) > 1", ""))
    assert checked(source, "total")[0].evidence.blocks["The call"].count(",") == 199


def test_the_innermost_wrong_call_is_the_case():
    teach("@exercise(cases=[6])\ndef fact(n): return n * fact(n - 1) if n else 1")
    report, _ = checked("def fact(n):\n    return 1 if n < 3 else n * fact(n - 1)", "fact")
    assert report.evidence.blocks["The call"] == "fact(2)"


CELLS = """@exercise(cases=[2, 3], read="cells")
def row(n): return [(0, c) for c in range(n)]"""
WALK = """def row(n):
    out = []
    for c in range({}):
        if {}:
            out.append((0, c))
    {}
    return out"""


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (("n", "c != 1", ""), "In line 4 of `row`, `c != 1` was False. There, `c = 1`. Had that test gone the other way, `(0, 1)` would be in the answer."),
        (("n", "[7][c:]", ""), "In line 4 of `row`, `bool([7][c:])` was False."),
        (("n + 1", "True", ""), "Line 5 of `row` put `(0, 2)` into `out`. There, `c = 2`."),
        (("n", "True", "out.pop()"), "Line 6 of `row` took `(0, 1)` out of `out`."),
        (("n - 1", "True", ""), "Line 5 of `row` added `(0, 0)`, but never its neighbor `(0, 1)`."),
        (("n", "c > 5", ""), "In line 4 of `row`, `c > 5` was False whenever it was tested, in all 2 cases."),
    ],
)  # fmt: skip
def test_the_run_tells_what_became_of_a_cell(parts, words):
    teach(CELLS)
    assert words in repr(checked(WALK.format(*parts), "row")[0])


def test_one_value_that_is_always_given_or_always_missed_is_told():
    teach("@exercise(cases=range(-3, 5))\ndef f(n): return max(n, -1)")
    assert "It returned `2` every time." in checked("def f(n):\n    return 2", "f")[0].message
    report, _ = checked("def f(n):\n    return n if n >= 0 else float('inf')", "f")
    assert "It fails just where the answer is `-1`." in report.message
    report, _ = checked("def f(n):\n    return n", "f")
    assert "just where" not in report.message  # It passes f(-1).
    teach("@exercise(cases=range(-3, 5))\ndef f(n): return [0] * n if n >= 0 else None")
    report, _ = checked("def f(n):\n    return [0] * n", "f")
    assert "It fails just where the answer is `None`." in report.message


def test_a_value_that_changed_while_the_line_ran_is_not_shown():
    teach("@exercise(cases=[1])\ndef f(n): return 'no'")
    source = "def f(n):\n    box = [0]\n    return box if box.append(n) is None else 0"
    assert "box = [0]`" not in repr(checked(source, "f")[0])


def test_an_empty_list_is_not_said_to_get_an_item():
    source = """def all_orders(items):
    orders = [] if items else [[]]
    for k, first in enumerate(items):
        for tail in all_orders(items[k + 1:]):
            orders.append([first] + tail)
    return orders"""
    text = repr(checked(source, "all_orders")[0])
    assert "wrongly included" in text and "Line 2 of `all_orders` put" not in text


def test_advice_to_append_is_only_for_a_list_that_began_empty():
    teach("@exercise(cases=[1, 2])\ndef f(n): return [7] * n")
    source = "def f(n):\n    xs = {}\n    for k in range(n):\n        xs[k{}] = 7\n    return xs"
    assert "xs.append(7)" in checked(source.format("[]", ""), "f")[0].message
    assert "append" not in checked(source.format("[0] * n", " + 1"), "f")[0].message


def test_no_repair_cuts_a_loop_down_to_one_turn():
    teach("@exercise(cases=lambda rng: [[[1, 2]], [[3]], [[4, 4]]])\ndef f(xs): return xs[0]")
    source = "def f(xs):\n    for x in xs:\n        last = x\n    return last"
    repair = checked(source, "f")[0].repair or ""
    assert "        return" not in repair and "break" not in repair


def test_two_wrong_helpers_that_call_each_other_get_a_report():
    teach(
        "@exercise(cases=range(6))\ndef even(n): return n % 2 == 0\n"
        "@exercise(cases=range(6))\ndef odd(n): return n % 2 == 1"
    )
    source = "def odd(n):\n    return n == 0 or even(n - 1)\ndef even(n):\n    return n != 0 and odd(n - 1)"
    assert checked(source, "even")[0].message.startswith("Your `even` fails")


def test_a_default_argument_that_keeps_its_items_is_named():
    teach("@exercise(cases=[[[1]], [[1, 2]], [[3]]])\ndef size(v): return len(v)")
    report, _ = checked("def size(v, all=[]):\n    all += v\n    return len(all)", "size")
    assert report.mistake == "keeps-state" and "`all`" in report.message


def test_a_call_that_is_made_again_and_again_is_counted():
    source = "def count_throws(total):\n    if total <= 0:\n        return int(total == 0)\n"
    source += "    return sum([count_throws(total - k) for k in range(1, 7)])"
    assert re.search(
        r"called `count_throws\(-?\d+\)` at least", repr(checked(source, "count_throws")[0])
    )


@pytest.mark.slow
def test_repeated_calls_are_counted_in_a_large_case_too():
    source = """def coin_lead(coins):
    def lead(a, b):
        return max(coins[a] - lead(a + 1, b), coins[b] - lead(a, b - 1)) if a <= b else 0
    return lead(0, len(coins) - 1)"""
    assert re.search(r"called `lead\(\d+, \d+\)` at least", repr(checked(source, "coin_lead")[0]))


def test_a_loop_without_a_turn_is_told_and_no_repair_leaves_its_work_unused():
    teach(
        "@exercise(cases=range(2, 12))\ndef primes(n):\n"
        "    return [k for k in range(2, n + 1) if all(k % p for p in range(2, k))]"
    )
    source = """def primes(n):
    is_prime = [True] * (n + 1)
    for p in range(2, int(n ** 0.5)):
        if is_prime[p]:
            for multiple in range(p * p, n + 1, p):
                is_prime[multiple] = False
    return [k for k in range(2, n + 1) if is_prime[k]]"""
    report, _ = checked(source, "primes")
    assert "The loop in line 3 of `primes` took no turn." in repr(report) and report.lines == (3,)


def test_what_is_left_over_in_just_the_failing_cases_is_told():
    teach(
        "@exercise(cases=['', '(', '()', '((', '(())', '()('])\ndef f(s): return s.count('(') == s.count(')')"
    )
    source = "def f(s):\n    depth = 0\n    for c in s:\n        depth += 1 if c == '(' else -1\n    return True"
    assert "just those in which `depth` is not 0" in repr(checked(source, "f")[0])


def test_a_namesake_with_a_contract_of_its_own_is_not_blamed():
    teach(
        "@exercise(cases=[1, 2])\ndef half(n): return n / 2\n@exercise(cases=[3, 5])\ndef f(n): return n // 2 + 1"
    )
    report, _ = checked("def half(n):\n    return n // 2\ndef f(n):\n    return half(n) - 1", "f")
    assert "fix that first" not in report.message


def test_no_hint_speaks_of_a_helper_that_has_changed(capsys):
    teach("@exercise(cases=[1, 2, 5])\ndef f(n): return 2 * n + 1")
    _, scope = checked("def twice(n):\n    return n * 3\ndef f(n):\n    return twice(n) + 1", "f")
    show_hint("f")
    assert "`twice`" in capsys.readouterr().out
    run_cell("def twice(n):\n    return n * 2", scope)
    show_hint("f")
    assert "Look at" not in capsys.readouterr().out


def test_a_report_is_short_and_its_replay_opens_at_the_line():
    teach(CELLS)
    report, scope = checked(WALK.format("n", "c != 1", ""), "row")
    assert len(unfolded(report).split()) <= 60 and "replay(" not in unfolded(report)
    *imports, call = report.evidence.replay.split("; ")
    exec("\n".join(imports), scope)
    step = eval(call, scope).steps[int(re.search(r"step=(\d+)", call)[1]) - 1]
    assert (step.line, step.values["c"]) == (4, 1)


@pytest.mark.slow
def test_the_verdict_comes_first_and_no_clock_changes_the_report(monkeypatch):
    function, early = run_cell(PROGRAMS[3][1])["steps_between"], []
    report = assess(find("steps_between"), function, on_waiting=early.append)
    assert [it.message.partition(".")[0] for it in early] == [report.message.partition(".")[0]]
    monkeypatch.setattr("puzzlelib.running.clock._slowness", lambda: 50)
    assert repr(check(function)) == repr(report)


def test_a_recursive_calls_variable_is_not_taken_for_its_callers():
    teach("@exercise(cases=[3])\ndef f(n): return 100")
    report, _ = checked("def f(n):\n    k = 1\n    if n:\n        k += f(n - 1)\n    return k", "f")
    assert "`k` became `4` in line 4" in repr(report)


def test_an_item_that_is_never_looked_at_is_told_only_if_no_line_can_see_it():
    teach(
        "@exercise(cases=['()', '(]', '[]', '([)]', '([])'])\n"
        "def f(s): return not s.replace('[]', '').replace('()', '')"
    )
    source = """def f(s):
    stack = []
    for c in s:
        if c in "([":
            stack.append(c)
        elif {}:
            stack.pop()
    return not stack"""
    report, _ = checked(source.format("stack"), "f")
    assert report.lines[0] == 7 and "no line ever looks at which item" in unfolded(report)
    assert "ever looks" not in repr(checked(source.format("stack[-1] != c"), "f")[0])


def test_a_call_that_should_have_had_an_effect_is_named():
    recent = """class Recent:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items = [*self.items, item][-2:]
    def has(self, item):
        {}
        return item in self.items"""
    script = "r = Recent(); r.put(1); r.put(2); r.has(1); r.put(3); r.has(1)"
    touch = "self.items.sort(key=lambda it: it == item)"
    teach(f"@exercise(scripts=[{script!r}])\n{recent.format(touch)}")
    report, _ = checked(recent.format("assert item"), "Recent")
    assert "The earlier `r.has(1)` should make a difference" in repr(report)


def test_a_value_is_put_down_to_its_writer_and_not_to_a_later_copy():
    teach("@exercise(cases=[1])\ndef f(n): return [[3, 1]]")
    source = (
        "def f(n):\n    grid = [[0, 1]]\n    grid[0][0] = 70\n    new = grid.copy()\n    return new"
    )
    assert "`grid[0][0]` became `70` in line 3" in repr(checked(source, "f")[0])


def test_lines_that_are_not_established_are_called_a_guess():
    teach("@exercise(cases=[3, 4, 5])\ndef f(n): return int(str(7**n)[::-1])")
    report, _ = checked(
        "def f(n):\n    total = 0\n    for k in range(n):\n        total += 11 * k\n    return total",
        "f",
    )
    assert not report.last_hint and "Lines to check (guessed)" in report.evidence.blocks
    report, _ = checked("def f(n):\n    return int(str(8**n)[::-1])", "f")
    assert report.repair and "guess" not in repr(report)


@pytest.mark.parametrize("line", ["raise ValueError('no')", "return [].pop()"])
def test_an_exception_that_speaks_for_itself_gets_no_stock_sentence(line):
    teach("@exercise(cases=[1])\ndef f(n): return n")
    text = repr(checked(f"def f(n):\n    {line}", "f")[0])
    assert "line 2 raised" in text and "That means" not in text


def test_it_is_the_whole_test_that_is_said_to_have_gone_the_other_way():
    teach("@exercise(cases=[([],), ([1],)])\ndef f(xs): return len(str(xs)) > 1")
    source = "def f(xs):\n    if len(xs) > 0 and xs[0]:\n        return True\n    return False"
    assert "was False. So was the whole test. There, `xs = []`. Had" in repr(
        checked(source, "f")[0]
    )


def test_an_object_that_the_judge_has_driven_on_is_not_shown():
    source = """from puzzlelib.arena import GameObject
class Lamp(GameObject):
    lit, clock = True, 0
    def update(self, dt):
        self.clock += dt
def make_blinker(period):
    return Lamp()"""
    report, _ = checked(source, "make_blinker")
    assert "should be False" in report.message and "clock=" not in repr(report)


def test_an_item_of_a_global_list_may_be_looked_at_elsewhere():
    teach("@exercise(cases=[1, 2])\ndef f(n): return str(n) * 9")
    source = """stack = []
def top():
    return stack[-1]
def f(n):
    stack.append(n)
    found = top()
    stack.pop()
    return found"""
    assert "ever looks" not in repr(checked(source, "f")[0])
