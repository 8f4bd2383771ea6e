"""What presolve gains on models that search alone cannot finish, and what it costs on easy ones."""

import functools
import itertools
import math
import operator
import random
import time

from building import chain
from cases import LONG_RULES, one_rule, queens_from_the_middle, random_nonogram
from timing import on_one_core, report, timed
from variant_sudokus.rules import Sudoku

from unriddle import Model, any_of, count, generate, load, solutions, solve
from unriddle.lowering.presolve import Presolve
from unriddle.models.killer_sudoku import killer_sudoku
from unriddle.models.knight_tour import knight_tour
from unriddle.models.magic_square import magic_square
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku

PRIMES = 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71
LIMIT = 10


def congruences(primes):
    model = Model()
    t = model.int_var("t", 1, math.prod(primes))
    model.add((t + i) % p == 0 for i, p in enumerate(primes))
    return model


def lights_out(n, is_odd=lambda presses: sum(presses) % 2 == 1):
    model = Model()
    press = model.bool_array("press", (n, n))
    for r, c in itertools.product(range(n), repeat=2):
        near = (r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
        model.add(is_odd([press[i, j] for i, j in near if 0 <= i < n and 0 <= j < n]))
    return model


def lights_out_by_xor(n):
    return lights_out(n, functools.partial(functools.reduce, operator.xor))


def subset_sums(equations, n, heaviest):
    rng, model = random.Random(1), Model()
    take, planted = model.bool_array("take", n), rng.sample(range(n), n // 2)
    for _ in range(equations):
        weights = [rng.randrange(heaviest) for _ in range(n)]
        model.add(sum(map(operator.mul, weights, take)) == sum(weights[i] for i in planted))
    return model


def miracle():
    return Sudoku(9, [{"type": x} for x in ("AntiKnight", "AntiKing", "AntiConsecutive")]).model


def solved(model, solver):
    return solve(model, solver=solver).status


def listed(model, solver):
    return sum(1 for _ in solutions(model, solver=solver))


def counted(model, solver):
    return count(model, solver=solver)


# Lights Out at 50×50 has nullity 8: see A159257 in the On-Line Encyclopedia of Integer Sequences.
HARD = {
    "Nine congruences": (solved, lambda: congruences(PRIMES[:9]), "solved"),
    "Twelve, past 64 bits": (solved, lambda: congruences(PRIMES), "solved"),
    "Lights Out 50×50": (solved, lambda: lights_out(50), "solved"),
    "The same, counted": (counted, lambda: lights_out(50), 2**8),
    "The same with `^`, counted": (counted, lambda: lights_out_by_xor(50), 2**8),
    "A subset sum of 40 weights": (solved, lambda: subset_sums(1, 40, 2**50), "solved"),
    "A market split, 5 by 40": (solved, lambda: subset_sums(5, 40, 100), "solved"),
    "Miracle sudokus, counted": (counted, miracle, 72),
    "The same, listed": (listed, miracle, 72),
}


def presolve():
    def prepared(task, build, solver):
        solve(queens(4))  # Loads its modules.
        return lambda: task(build(), solver)

    rows = (
        (name, *(timed(functools.partial(prepared, task, build, solver), expected, LIMIT)
                 for solver in ("auto", "cpsat:without=all")))
        for name, (task, build, expected) in HARD.items()
    )  # fmt: skip
    report("Reasoning before search", "auto", "`cpsat:without=all`", rows, mean=False)


def random_clauses(n):
    rng, model = random.Random(1), Model()
    x = list(model.bool_array("x", n))
    model.add(any_of(v == rng.randrange(2) for v in rng.sample(x, 3)) for _ in range(2 * n))
    return model


def colouring(n):
    rng, model = random.Random(1), Model()
    x = list(model.int_array("x", n, 1, 6))
    model.add(operator.ne(*rng.sample(x, 2)) for _ in range(4 * n))
    return model


def spaced(n):
    model = Model()
    model.add(abs(a - b) >= 3 for a, b in itertools.pairwise(model.int_array("x", n, 1, 9)))
    return model


EASY = {
    "SEND + MORE": lambda: load("SEND + MORE = MONEY"),
    "8 queens": lambda: queens(8),
    "A sudoku": lambda: sudoku(generate(sudoku(size=9), 1).givens),
    "A killer sudoku": killer_sudoku,
    "A magic square of order 4": lambda: magic_square(4),
    "A 20×20 nonogram": lambda: random_nonogram(1, 20),
    "500 queens": lambda: queens_from_the_middle(500),
    "A 60×60 tour": lambda: knight_tour(60),
    "A chain of 50,000 constraints": lambda: chain(50_000),
    "40,000 random clauses": lambda: random_clauses(20_000),
    "Colouring 40,000 edges": lambda: colouring(10_000),
    "20,000 times `abs(a - b) >= 3`": lambda: spaced(20_001),
    "`cardinality` of 20,000 terms": lambda: one_rule(LONG_RULES["cardinality"], 20_000, 9),
}


def presolve_cost():
    """The time inside the passes, beside that of `solve`, in the quickest of a few runs."""
    inside, run = [], Presolve.__call__

    def watched(*arguments):
        started = time.perf_counter()
        run(*arguments)
        inside.append(time.perf_counter() - started)

    def best(model):
        runs = []
        while len(runs) < 2 or sum(whole for whole, _ in runs) < 0.2:
            inside.clear()
            started = time.perf_counter()
            assert solve(model)
            runs.append((time.perf_counter() - started, sum(inside)))
        return min(runs)[::-1]

    on_one_core()
    Presolve.__call__ = watched
    try:
        rows = ((name, *best(build())) for name, build in EASY.items())
        report("Presolve's share of an easy run", "Presolve", "`solve`", rows)
    finally:
        Presolve.__call__ = run
