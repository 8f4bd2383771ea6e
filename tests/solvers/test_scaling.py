"""Ten times the size takes about ten times the work, which is counted and not timed."""

from math import comb

import pytest

import unriddle as u
from unriddle.models.queens import queens
from unriddle.runtime.clock import Clock
from unriddle.solvers.backtrack import Backtrack
from unriddle.solvers.backtrack.network import LONG

ONES_MODULO_3 = {(ones, bit): (ones + bit) % 3 for ones in range(3) for bit in (0, 1)}
TWO_ONES = {(ones, bit): ones + bit for ones in range(3) for bit in (0, 1)}


class CountingClock(Clock):
    """The lowering and the engine tick after each fixed amount of work."""

    ticks = 0

    def tick(self, progress=None):
        self.ticks += 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule",
    [
        lambda x: u.cardinality(x, {0: len(x) // 2, 1: len(x) // 2}),
        lambda x: u.regular(x, ONES_MODULO_3, 0, [1]),
        lambda x: u.maximum(x) == 7,
        lambda x: u.minimum(x) == 2,
        lambda x: sum(x) == 4 * len(x),
    ],
)
def test_one_long_constraint(rule):
    def ticks(size):
        model, clock = u.Model(), CountingClock()
        model.add(rule(model.int_array("x", size, 0, 9)))
        assert u.Solution(model, Backtrack().solve(u.Job(model, clock)))
        return clock.ticks

    assert ticks(30_000) < 20 * ticks(3_000)


@pytest.mark.parametrize("to", ["flatzinc", "dimacs"])
def test_an_export_of_queens_grows_with_the_board(to):
    """Neither format has all-different, so each needs some words for each square."""
    small, large = (u.export(queens(n), to).count("\n") / n**2 for n in (10, 100))
    assert large < 1.5 * small


SIZE = LONG + 70


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda x: sum(x) == 1, SIZE),
        (lambda x: 3 * sum(x[:200]) - 2 * sum(x[200:]) >= 597, 200 + 1 + (SIZE - 200)),
        (lambda x: (sum(x) >= 2) == (sum(x) <= SIZE - 2), 2**SIZE - 2 - 2 * SIZE),
        (lambda x: (sum(x) != 1) & (sum(x) <= 1), 1),
        (lambda x: u.maximum(2 * v + i % 2 for i, v in enumerate(x)) == 2, 2 ** (SIZE // 2) - 1),
        (lambda x: (u.minimum(x) == 0) & (sum(x) >= SIZE - 1), SIZE),
        (lambda x: u.regular(x, TWO_ONES, 0, [2]), comb(SIZE, 2)),
        (lambda x: u.regular(x, {(0, 0): 1, (1, 0): 0}, 0, [1]), 0),
    ],
    ids=["sum", "weighted", "reified", "unequal", "maximum", "minimum", "regular", "dead end"],
)
def test_a_constraint_posted_in_segments_means_the_same(rule, expected):
    model = u.Model()
    model.add(rule(model.int_array("x", SIZE, 0, 1)))
    assert u.count(model, solver="backtrack") == expected
