"""Variant sudokus, with each rule written as anyone would write it, and nothing implied added."""

# ruff: noqa: N802

import base64
import itertools
import math
from itertools import combinations, pairwise

from unriddle import (
    Model,
    all_different,
    all_equal,
    any_of,
    count_of,
    element,
    implies,
    increasing,
    maximum,
    minimum,
    one_of,
    table,
)


class Sudoku:
    """Each method is named as the peer names a rule, and takes that rule's fields."""

    def __init__(self, size, rules):
        self.size, self.rules, self.model = size, rules, Model()
        self.grid = grid = self.model.int_array("grid", (size, size), 1, size)
        high = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
        self.box = high, size // high
        self.model.add(all_different(line) for line in [*grid, *grid.T])
        if not self.of_type("NoBoxes"):
            self.model.add(all_different(cells) for cells in self.grouped(self.box_of))
        for rule in rules:
            xs = [grid[r, c] for r, c in rule.get("cells", [])]
            self.model.add(getattr(self, rule["type"])(xs=xs, **rule))

    @classmethod
    def can_state(cls, puzzle):
        known = all(hasattr(cls, rule["type"]) for rule in puzzle["rules"])
        cells = (cell for rule in puzzle["rules"] for cell in rule.get("cells", []))
        return known and len(set(puzzle["sides"])) == 1 and str not in map(type, cells)

    def of_type(self, name):
        return [rule for rule in self.rules if rule["type"] == name]

    def places(self):
        return itertools.product(range(self.size), repeat=2)

    def box_of(self, r, c):
        return r // self.box[0], c // self.box[1]

    def grouped(self, key):
        groups = {}
        for r, c in self.places():
            groups.setdefault(key(r, c), []).append(self.grid[r, c])
        return groups.values()

    def apart(self, *moves):
        """The pairs of places that one of these moves joins."""
        ends = (((r, c), (r + dr, c + dc)) for r, c in self.places() for dr, dc in moves)
        return [(one, (r, c)) for one, (r, c) in ends if r < self.size and 0 <= c < self.size]

    def pairs(self, *moves):
        return [(self.grid[one], self.grid[other]) for one, other in self.apart(*moves)]

    def touching(self, cells):
        return [(a, b) for a, b in combinations(map(tuple, cells), 2) if math.dist(a, b) == 1]

    def marked(self, cells):
        return [(self.grid[a], self.grid[b]) for a, b in self.touching(cells)]

    def unmarked(self, *types):
        rules = [rule for name in types for rule in self.of_type(name)]
        marked = {tuple(sorted(pair)) for rule in rules for pair in self.touching(rule["cells"])}
        bare = [pair for pair in self.apart((0, 1), (1, 0)) if pair not in marked]
        return [(self.grid[a], self.grid[b]) for a, b in bare]

    def Shape(self, **_):
        return True

    NoBoxes = SearchPriority = Shape

    def Given(self, cell, values, **_):
        x = self.grid[tuple(cell)]
        return x == values[0] if len(values) == 1 else one_of(x, values)

    def AllDifferent(self, xs, **_):
        return all_different(xs)

    Jigsaw = AllDifferent

    def Diagonal(self, direction, **_):
        last = self.size - 1
        return all_different(
            self.grid[r, last - r if direction > 0 else r] for r in range(last + 1)
        )

    def DisjointSets(self, **_):
        groups = self.grouped(lambda r, c: (r % self.box[0], c % self.box[1]))
        return [all_different(cells) for cells in groups]

    def Windoku(self, **_):
        rows, columns = (
            [slice(at, at + side) for at in range(1, self.size - side, side + 1)]
            for side in self.box
        )
        return [all_different(self.grid[r, c].flat) for r in rows for c in columns]

    def AntiKnight(self, **_):
        return [a != b for a, b in self.pairs((1, 2), (2, 1), (1, -2), (2, -1))]

    def AntiKing(self, **_):
        return [a != b for a, b in self.pairs((1, 1), (1, -1))]

    def AntiConsecutive(self, **_):
        return [abs(a - b) != 1 for a, b in self.pairs((0, 1), (1, 0))]

    def Cage(self, xs, **rule):
        return [all_different(xs), not rule["sum"] or sum(xs) == rule["sum"]]

    def Sum(self, xs, coeffs=None, **rule):
        return sum(c * x for c, x in zip(coeffs or [1] * len(xs), xs, strict=True)) == rule["sum"]

    def LittleKiller(self, xs, value, **_):
        return sum(xs) == value

    def Arrow(self, xs, **_):
        return xs[0] == sum(xs[1:])

    def DoubleArrow(self, xs, **_):
        return xs[0] + xs[-1] == sum(xs[1:-1])

    def PillArrow(self, xs, cells, **rule):
        pill = [self.grid[r, c] for r, c in sorted(cells[: rule["pillSize"]], reverse=True)]
        return sum(10**place * x for place, x in enumerate(pill)) == sum(xs[len(pill) :])

    def EqualSum(self, segments, **_):
        return all_equal(sum(self.grid[r, c] for r, c in segment) for segment in segments)

    def RegionSumLine(self, cells, **_):
        runs = itertools.groupby(cells, key=lambda cell: self.box_of(*cell))
        return self.EqualSum([list(run) for _, run in runs])

    def Zipper(self, xs, **_):
        half = len(xs) // 2
        return all_equal([*(xs[i] + xs[-1 - i] for i in range(half)), *xs[half : len(xs) - half]])

    def Thermo(self, xs, **_):
        return increasing(xs, strict=True)

    def Whisper(self, xs, difference, **_):
        return [abs(a - b) >= difference for a, b in pairwise(xs)]

    def Renban(self, xs, **_):
        return [all_different(xs), maximum(xs) - minimum(xs) == len(xs) - 1]

    def Palindrome(self, xs, **_):
        return [xs[i] == xs[-1 - i] for i in range(len(xs) // 2)]

    def Between(self, xs, **_):
        a, *line, b = xs
        return [((a < x) & (x < b)) | ((b < x) & (x < a)) for x in line]

    def Lockout(self, xs, **rule):
        a, *line, b = xs
        outside = [(x < minimum([a, b])) | (x > maximum([a, b])) for x in line]
        return [abs(a - b) >= int(rule["minDiff"]), *outside]

    def Modular(self, xs, mod, **_):
        return [all_different(x % mod for x in run) for run in runs_of(xs, mod)]

    def Entropic(self, xs, **_):
        return [all_different((x - 1) // 3 for x in run) for run in runs_of(xs, 3)]

    def WhiteDot(self, cells, **_):
        return [abs(a - b) == 1 for a, b in self.marked(cells)]

    def BlackDot(self, cells, **_):
        return [(a == 2 * b) | (b == 2 * a) for a, b in self.marked(cells)]

    def StrictKropki(self, **_):
        bare = self.unmarked("WhiteDot", "BlackDot")
        return [(abs(a - b) != 1) & (a != 2 * b) & (b != 2 * a) for a, b in bare]

    def X(self, cells, **_):
        return [a + b == 10 for a, b in self.marked(cells)]

    def V(self, cells, **_):
        return [a + b == 5 for a, b in self.marked(cells)]

    def StrictXV(self, **_):
        return [(a + b != 5) & (a + b != 10) for a, b in self.unmarked("X", "V")]

    def GreaterThan(self, cells, **_):
        return [a > b for a, b in self.marked(cells)]

    def Quad(self, values, **rule):
        r, c = rule["topLeftCell"]
        square, values = self.grid[r : r + 2, c : c + 2].flat, [*map(int, values)]
        return [count_of(square, value) >= values.count(value) for value in set(values)]

    def Sandwich(self, xs, value, **_):
        crust = [(x == 1) | (x == self.size) for x in xs]
        inside = [(sum(crust[:i]) == 1) & ~crust[i] for i in range(1, len(xs))]
        return sum(x * flag for x, flag in zip(xs[1:], inside, strict=True)) == value

    def XSum(self, xs, value, **_):
        return [implies(xs[0] == n, sum(xs[:n]) == value) for n in range(1, len(xs) + 1)]

    def Skyscraper(self, xs, value, **_):
        return 1 + sum(xs[i] > maximum(xs[:i]) for i in range(1, len(xs))) == value

    def NumberedRoom(self, xs, value, **_):
        return element(xs, xs[0] - 1) == value

    def Indexing(self, cells, **rule):
        lines, axis = (self.grid.T, 1) if rule["indexType"] == "R" else (self.grid, 0)
        return [
            element(lines[cell[axis]], self.grid[tuple(cell)] - 1) == cell[1 - axis] + 1
            for cell in cells
        ]

    def CountingCircles(self, xs, **_):
        return [one_of(count_of(xs, value), [0, value]) for value in range(1, self.size + 1)]

    def GlobalEntropy(self, **_):
        return self.in_each_square(lambda x: (x - 1) // 3)

    def GlobalMod(self, **_):
        return self.in_each_square(lambda x: x % 3)

    def in_each_square(self, third):
        corners = itertools.product(range(self.size - 1), repeat=2)
        squares = [self.grid[r : r + 2, c : c + 2].flat for r, c in corners]
        return [any_of(third(x) == k for x in square) for square in squares for k in range(3)]

    def Pair(self, xs, key, **_):
        return [table(pair, self.allowed(key)) for pair in pairwise(xs)]

    def PairX(self, xs, key, **_):
        return [table(pair, self.allowed(key)) for pair in combinations(xs, 2)]

    def allowed(self, key):
        """The key has a bit for each pair of values, in base 64, with the low bit of each first."""
        sixes = [int.from_bytes(base64.urlsafe_b64decode(f"AAA{letter}")) for letter in key]
        bits = sum(six << 6 * place for place, six in enumerate(sixes))
        return [(a + 1, b + 1) for a, b in self.places() if bits >> (a * self.size + b) & 1]


def runs_of(xs, length):
    return [xs[start : start + length] for start in range(max(len(xs) - length + 1, 1))]
