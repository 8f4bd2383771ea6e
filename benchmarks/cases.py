"""The native suite. Expected answers are from published tables, or hold by construction.

The sudokus are the 20 hardest of 300 generated ones, five times over. They are easier than the
hardest published ones, so the time to build a model counts for more.
"""

import itertools
import random
from collections.abc import Callable
from typing import NamedTuple

from unriddle import Model, cardinality, generate, maximum, regular, solutions, solve
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_tour
from unriddle.models.langford import langford
from unriddle.models.magic_square import magic_square
from unriddle.models.nonogram import nonogram
from unriddle.models.pandigital_triple import pandigital_triple
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku


class Case(NamedTuple):
    """`expected` is the count for the task "all", the optimum for "best", and True for "one"."""

    models: Callable[[], list]
    task: str
    expected: object

    def answer(self, models, solver):
        if self.task == "all":
            return sum(1 for model in models for _ in solutions(model, solver=solver))
        results = [solve(model, solver=solver) for model in models]
        return (
            results[0].objective
            if self.task == "best"
            else all(r.status == "solved" for r in results)
        )


def hard_sudokus():
    """Of 300 generated puzzles, the 20 that python-constraint finds hardest, five times over."""
    puzzles = [sudoku(generate(sudoku(size=9), seed).givens) for seed in range(300)]
    puzzles.sort(key=lambda puzzle: solve(puzzle, solver="python-constraint").stats["nodes"])
    return puzzles[-20:] * 5


def random_nonogram(seed, size=30):
    rng = random.Random(seed)
    picture = [[rng.random() < 0.5 for _ in range(size)] for _ in range(size)]

    def runs(lines):
        return [[len(list(run)) for on, run in itertools.groupby(line) if on] for line in lines]

    return nonogram((runs(picture), runs(zip(*picture, strict=True))))


def queens_from_the_middle(n):
    model = queens(n)
    model.search(model["q"], "first_fail", "median")
    return model


def one_rule(rule, size, hi):
    model = Model()
    model.add(rule(model.int_array("x", size, 0, hi)))
    return model


PARITY = {(state, bit): state ^ bit for state in (0, 1) for bit in (0, 1)}
LONG_RULES = {
    "cardinality": lambda x: cardinality(x, dict.fromkeys(range(4), len(x) // 5)),
    "regular": lambda x: regular(x, PARITY, 0, [1]),
    "maximum": lambda x: maximum(x) == 7,
}

SUITE = {
    "12 queens, all": Case(lambda: [queens(12)], "all", 14200),
    "13 queens, all": Case(lambda: [queens(13)], "all", 73712),
    "Magic squares of order 4, all": Case(lambda: [magic_square(4)], "all", 7040),
    "Langford 11, all": Case(lambda: [langford(11)], "all", 35584),
    "Pandigital triple, all": Case(lambda: [pandigital_triple()], "all", 768),
    "Closed 6×6 tours, all": Case(lambda: [knight_tour(6, closed=True)], "all", 9862),
    "Golomb 10, optimum": Case(lambda: [golomb(10)], "best", 55),
    "100 sudokus, proved unique": Case(hard_sudokus, "all", 100),
    "6 random 30×30 nonograms, one each": Case(
        lambda: [*map(random_nonogram, range(1, 7))], "one", True
    ),
    "500 queens, one": Case(lambda: [queens_from_the_middle(500)], "one", True),
    "100×100 tour, one": Case(lambda: [knight_tour(100)], "one", True),
}
