"""A repair supplies the idea that is missing, and never goes around the learner's work."""

import pytest

from tests.tutor.learners import programs_in
from tests.tutor.teaching import checked, own_exercises, teach  # noqa: F401

SORT = "@exercise(cases=[[2, 1], [3, 2, 1], [1, 3, 2, 2], [4, 1, 3, 5, 2], []])\ndef f(xs): return sorted(xs)"
COINS = """@exercise(cases=[([2], 3), ([1, 3, 4], 6), ([5], 0), ([2, 5], 11), ([4, 6], 7)])
def f(coins, total):
    sums = {0}
    for count in range(total + 1):
        if total in sums:
            return count
        sums = {it + coin for it in sums for coin in coins}
    return -1"""
OMISSIONS = {
    "the last run": (
        "from itertools import groupby\n@exercise(cases=['a', 'aab', 'abba', 'ccc'])\n"
        "def f(s): return ''.join(str(len([*run])) for _, run in groupby(s))",
        """def f(s):
    code, last, count = "", s[0], 0
    for letter in s:
        if letter != last:
            code += str(count)
            last, count = letter, 0
        count += 1
    return code""",
        "+     code += str(count)",
        7,
    ),
    "the rest of the longer list": (
        "@exercise(cases=[([1], [2]), ([2, 5], [1]), ([], [3]), ([1, 4], [2, 3])], valid=lambda *xs: all(it == sorted(it) for it in xs))\n"
        "def f(a, b): return sorted(a + b)",
        """def f(a, b):
    out, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] < b[j]:
            out.append(a[i])
            i += 1
        else:
            out.append(b[j])
            j += 1
    return out""",
        "+     out.extend(a[i:] + b[j:])",
        3,
    ),
    "further passes": (
        SORT,
        """def f(xs):
    xs = list(xs)
    for k in range(len(xs) - 1):
        if xs[k] > xs[k + 1]:
            xs[k], xs[k + 1] = xs[k + 1], xs[k]
    return xs""",
        "+     for _ in range(len(xs)):",
        3,
    ),
    "the best of all": (
        "@exercise(cases=[['ab', 'a'], ['b'], ['a', 'abc', 'b', 'ac']])\n"
        "def f(ws): return {w[0]: max(len(v) for v in ws if v[0] == w[0]) for w in ws}",
        "def f(ws):\n    longest = {}\n    for w in ws:\n        longest[w[0]] = len(w)\n    return longest",
        "max(longest.get(w[0], len(w)), len(w))",
        4,
    ),
    "no answer": (
        COINS,
        """def f(coins, total):
    fewest = [9999] * (total + 1)
    fewest[0] = 0
    for k in range(1, total + 1):
        for coin in coins:
            if coin <= k:
                fewest[k] = min(fewest[k], fewest[k - coin] + 1)
    return fewest[total]""",
        "+         return -1",
        8,
    ),
    "both ways": (
        "@exercise(cases=[(2, [(0, 1)]), (3, [(2, 0), (2, 1)]), (1, [])], valid=lambda n, pairs: all(0 <= k < n for it in pairs for k in it))\n"
        "def f(n, pairs): return [len({a + b - k for a, b in pairs if k in (a, b)}) for k in range(n)]",
        "def f(n, pairs):\n    known = [set() for _ in range(n)]\n    for a, b in pairs:\n"
        "        known[a].add(b)\n    return [len(it) for it in known]",
        "+         known[b].add(a)",
        4,
    ),
    "a new count": (
        "@exercise(cases=['a', 'aba', 'baab', 'aabaaa'])\ndef f(s): return max(map(len, s.split('b')))",
        "def f(s):\n    best = run = 0\n    for c in s:\n        if c == 'a':\n            run += 1\n"
        "            best = max(best, run)\n    return best",
        "+             run = 0",
        6,
    ),
    "a number for a text": (
        "@exercise(cases=['9 10', '3 2', '100 20'])\ndef f(s): return max(map(int, s.split()))",
        "def f(s):\n    found = []\n    for k in range(len(s.split())):\n        word = s.split()[k]\n"
        "        found.append(word)\n    return int(max(found))",
        "max(map(int, found))",
        6,
    ),
    "the other nesting": (
        "@exercise(cases=range(1, 9), valid=lambda n: 0 < n < 30)\ndef f(n): return n // 2 + 1",
        "def f(n):\n    ways = [1] + [0] * n\n    for total in range(1, n + 1):\n        for coin in (1, 2):\n"
        "            if coin <= total:\n                ways[total] += ways[total - coin]\n    return ways[n]",
        "+     for coin in (1, 2):",
        3,
    ),
    "the order of a heap": (
        "@exercise(cases=[{'a': 2, 'b': 1}, {'a': 1}, {'c': 1, 'b': 3, 'a': 2}])\ndef f(d): return min(d, key=lambda k: (d[k], k))",
        "import heapq\ndef f(d):\n    heap = []\n    for name in d:\n        heapq.heappush(heap, (name, d[name]))\n"
        "    name, cost = heapq.heappop(heap)\n    return name",
        "(d[name], name)",
        5,
    ),
    "a sorting": (
        "@exercise(cases=[[3, 1, 2], [1], [5, 9, 7], [2, 8, 1, 9, 4]])\n"
        "def f(xs): return min(x for x in xs if 2 * sum(y <= x for y in xs) > len(xs))",
        "def f(xs):\n    middle = len(xs) // 2\n    return xs[middle]",
        "xs = sorted(xs)",
        2,
    ),
    "a step of the solution": (
        "@exercise(cases=['a b', 'a, a', 'b! b a', 'c.'])\ndef f(s): return {w.strip(',.!') for w in s.split()}",
        "def f(s):\n    found = set()\n    for word in s.split():\n        found.add(word)\n    return found",
        ".strip(',.!')",
        4,
    ),
    "the learner's own helper": (
        "@exercise(cases=[(1, 2), (3, 3), (5, 0), (2, 4)])\ndef f(a, b): return sum(k * k for k in (a, b))",
        "def square(x):\n    return x * x\ndef f(a, b):\n    first = square(a)\n    second = b\n    return first + second",
        "second = square(b)",
        5,
    ),
    "a guard where it raises": (
        "@exercise(cases=['()', ')', '(', '())', '(())', ')('])\n"
        "def f(s): return s.count('(') == s.count(')') and not any(s[:k].count(')') > k / 2 for k in range(len(s) + 1))",
        "def f(s):\n    stack = []\n    for c in s:\n        if c == '(':\n            stack.append(c)\n"
        "        else:\n            if stack.pop() != '(':\n                return False\n    return not stack",
        "not stack",
        7,
    ),
    "a second choice": (
        "@exercise(cases=range(1, 16))\ndef f(n): return n not in (1, 2, 4, 7)",
        "def f(n):\n    if n == 0:\n        return True\n    for coin in (5, 3):\n        if coin <= n:\n"
        "            return f(n - coin)\n    return False",
        "return True",
        6,
    ),
    "passes until nothing is added": (
        "@exercise(cases=[[(1, 2), (0, 1)], [(0, 1)], [(2, 3), (1, 2), (0, 1), (5, 6)]])\n"
        "def f(links):\n    reach = lambda k: {k}.union(*(reach(b) for a, b in links if a == k))\n    return reach(0)",
        "def f(links):\n    found = {0}\n    for a, b in links:\n        if a in found:\n            found.add(b)\n    return found",
        "+     while known < len(found):",
        3,
    ),
    "a step": (
        "@exercise(cases=[0, 3], read='cells')\n"
        "def f(k): return [(k + a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]",
        "JUMPS = [(2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (1, 2), (-1, 2), (-1, -2)]\n"
        "def f(k):\n    return {(k + a, b) for a, b in JUMPS}",
        "(1, 2), (1, -2)",
        1,
    ),
}


@pytest.mark.parametrize(("setup", "source", "change", "line"), OMISSIONS.values(), ids=OMISSIONS)
def test_a_missing_idea_is_found(setup, source, change, line):
    teach(setup)
    report, _ = checked(source, "f")
    assert report.repair and change in report.last_hint[1] and line in report.lines


def test_a_change_is_told_with_all_its_lines_and_an_addition_with_its_place():
    for name, words in [
        ("the order of a heap", "change at line 5 of `f` and line 6 of `f`"),
        ("the rest of the longer list", "addition next to line 9 of `f`"),
    ]:
        teach(OMISSIONS[name][0])
        assert words in repr(checked(OMISSIONS[name][1], "f")[0])


def test_cases_that_were_never_run_are_not_counted():
    teach("@exercise(cases=range(1, 9))\ndef f(n): return n")
    report, _ = checked("def f(n):\n    while n == 3:\n        pass\n    return n", "f")
    assert "fails 1 of the first 3 cases" in report.message


def test_no_repair_does_the_work_of_a_loop_again():
    teach(
        "@exercise(cases=range(2, 30))\ndef f(n):\n    found = []\n    for k in range(2, n + 1):\n"
        "        if all(k % p for p in range(2, k)):\n            found.append(k)\n    return found"
    )
    source = """def f(n):
    crossed, p = set(), 2
    while p * p < n:
        crossed.update(range(2 * p, n + 1, p))
        p += 1
    found = []
    for k in range(2, n + 1):
        if k not in crossed:
            found.append(k)
    return found"""
    report, _ = checked(source, "f")
    assert report.lines == (3,) and "p * p <= n" in report.repair


def test_no_repair_switches_off_a_memo_that_is_kept_too_long():
    teach("@exercise(cases=[[1], [1, 2], [3, 4]])\ndef f(xs): return sum(xs)")
    source = """def f(xs, k=0, memo={}):
    if k in memo:
        return memo[k]
    memo[k] = xs[k] + f(xs, k + 1) if k < len(xs) else 0
    return memo[k]"""
    report, _ = checked(source, "f")
    assert report.mistake == "keeps-state" and not report.last_hint and report.lines == (1,)
    assert "This case ran after other ones" in repr(report)


@pytest.mark.slow
def test_no_repair_takes_away_a_memo_with_the_wrong_key():
    source = """def coin_lead(coins):
    memo = {}
    def lead(i, j):
        if i > j:
            return 0
        if j - i not in memo:
            memo[j - i] = max(coins[i] - lead(i + 1, j), coins[j] - lead(i, j - 1))
        return memo[j - i]
    return lead(0, len(coins) - 1)"""
    report, _ = checked(source, "coin_lead")
    assert not report and (report.repair or not report.last_hint)


@pytest.mark.slow
def test_no_repair_takes_the_estimate_out_of_a_star():
    source = """import heapq
from puzzlelib.grids import neighbors
def guess(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
def cheapest_path(costs, start, goal):
    best, heap = {start: 0}, [(0, [start])]
    while heap:
        so_far, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path
        for side in neighbors(path[-1], len(costs), len(costs[0]), diagonal=False):
            total = so_far + costs[side[0]][side[1]]
            if total > so_far and (side not in best or total < best[side]):
                best[side] = total
                heapq.heappush(heap, (total + guess(side, goal), path + [side]))"""
    report, _ = checked(source, "cheapest_path")
    assert not report and (report.repair or not report.last_hint)


@pytest.mark.slow
def test_a_count_has_to_stop_at_its_limit():
    source = """from puzzlelib.sudoku import fits
def count_solutions(grid, limit):
    blanks = [(r, c) for r in range(len(grid)) for c in range(len(grid)) if not grid[r][c]]
    def count(k):
        if k == len(blanks):
            return 1
        (r, c), total = blanks[k], 0
        for digit in range(1, len(grid) + 1):
            if fits(grid, (r, c), digit):
                grid[r][c] = digit
                total += count(k + 1)
                grid[r][c] = 0
        return total
    return min(count(0), limit)"""
    assert "had not finished" in checked(source, "count_solutions")[0].message


def test_a_report_names_methods_and_classes_and_shows_no_address():
    teach(
        "@exercise(scripts=['b = Box(); b.put(1); [b.get()]'])\nclass Box:\n    def put(self, x): self.x = x\n    def get(self): return self.x"
    )
    source = "class Box:\n    def put(self, x):\n        self.x = int\n    def get(self):\n        return self.x"
    text = repr(checked(source, "Box")[0])
    assert "line 3 of `put`" in text and "[<class 'int'>]" in text and "type()" not in text
    teach(
        "class Node:\n    def __init__(self, k): self.k = k\n@exercise(cases=[Node(1)])\ndef f(node): return node.k"
    )
    text = repr(checked("def f(node):\n    return 0", "f")[0])
    assert "Node(k=1)" in text and " at 0x" not in text


HISTORY = """class History:
    def __init__(self):
        self.behind, self.ahead = [], []
    def visit(self, page):
        self.behind.append(page)
        self.ahead.clear()
    def back(self):
        self.ahead.append(self.behind.pop())
    def sizes(self):
        return len(self.behind), len(self.ahead)"""


def test_a_method_borrows_a_statement_under_the_learners_names():
    scripts = ["h = History(); h.visit(1); h.visit(2); h.back(); h.sizes(); h.visit(3); h.sizes()"]
    teach(f"@exercise(scripts={scripts})\n{HISTORY}")
    source = HISTORY.replace("        self.ahead.clear()\n", "").replace("ahead", "later")
    report, _ = checked(source, "History")
    assert "+         self.later.clear()" in report.last_hint[1] and 5 in report.lines


def test_a_fault_that_can_be_made_up_for_is_repaired_where_it_is_natural():
    source = """def minimax(tree, is_mine):
    if isinstance(tree, int):
        return tree
    values = [minimax(branch, not is_mine) for branch in tree]
    return max(values) if is_mine else min(values)
def best_line(tree):
    line, my_turn = [], True
    while isinstance(tree, list):
        values = [minimax(branch, my_turn) for branch in tree]
        line.append(values.index(max(values) if my_turn else min(values)))
        tree = tree[line[-1]]
        my_turn = not my_turn
    return line"""
    report, _ = checked(source, "best_line")
    assert "minimax(branch, not my_turn)" in report.repair and report.lines[:2] == (9, 5)
    assert "A change at line 5 of `minimax` instead" in repr(report)


def test_no_repair_sorts_a_missing_case_away():
    teach(
        "@exercise(cases=[[1, 2], [2, 1], [1, 3, 2], [2, 3, 1], [4, 1, 2, 3]])\ndef f(xs): return sorted(xs)[-2]"
    )
    source = """def f(xs):
    first = second = 0
    for x in xs:
        if x > first:
            first, second = x, first
    return second"""
    assert "sorted" not in (checked(source, "f")[0].repair or "")


def test_no_repair_leaves_a_line_of_the_learners_without_a_use():
    source = """def make_grid(rows, cols, fill):
    grid = []
    for i in range(rows):
        row = []
        for j in range(cols):
            row.append(0)
        grid.append(row)
    return grid"""
    report, _ = checked(source, "make_grid")
    assert "[fill] * cols" not in (report.repair or "")
    assert "never uses its parameter `fill`" in repr(report)


def test_a_plus_after_the_equals_sign_is_named():
    teach("@exercise(cases=[[1, 2], [3], [4, 5, 6]])\ndef f(xs): return sum(xs)")
    source = "def f(xs):\n    total = 0\n    for x in xs:\n        total =+ x\n    return total"
    report, _ = checked(source, "f")
    assert report.mistake == "plus-after-equals" and "total += x" in report.repair


def test_a_part_of_the_solution_that_cannot_take_an_attribute_is_passed_over():
    head = "class Bag:\n    def __init__(self):\n        self.rest = [1, [2, None]]\n    def size(self):\n"
    right = "        k, rest = 1, self.rest\n        while rest := rest[1]:\n            k += 1\n        return k"
    teach(f"@exercise(scripts=['Bag().size()'])\n{head}{right}")
    report, _ = checked(head + "        if self.rest:\n            return str(self.rest)", "Bag")
    assert "where the answer is `2`" in report.message


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["gives up 50 steps", "failures are memoized"])
def test_no_change_is_offered_that_moves_a_limit_or_makes_lines_unreachable(cause):
    [(heading, source)] = [it for it in programs_in("unexplained.txt") if cause in it[0]]
    change = (checked(source, heading.split()[0])[0].last_hint or "  ")[1]
    assert "depth > 50" not in change and "+             if (a, b, pos) in memo" not in change
