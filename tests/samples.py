"""Inputs, helpers and faulty back ends that several test files share."""

import functools
import itertools
import re
import shutil
import subprocess

import pytest

import unriddle as u
from unriddle.formats import only
from unriddle.formats.graphs import read_graph
from unriddle.models.killer_sudoku.reading import read_killers
from unriddle.solvers.backtrack import Backtrack
from unriddle.solvers.exhaustive import Exhaustive

TRIPLES = list(itertools.product(range(3), repeat=3))


def read_cages(source):
    return only(read_killers(source), "killer sudoku")


def found(model):
    return sorted(tuple(solution["x"]) for solution in u.solutions(model))


def lines(text):
    return text.replace(" / ", "\n")


def edges(file):
    return sorted("-".join(sorted(map(str, edge))) for edge in read_graph(file).edges)


needs_gecode = pytest.mark.skipif(
    not shutil.which("fzn-gecode"), reason="fzn-gecode is not installed"
)

needs_minizinc = pytest.mark.skipif(
    not shutil.which("minizinc") or not shutil.which("fzn-gecode"),
    reason="MiniZinc is not installed",
)


@functools.cache
def minizinc_version():
    printed = subprocess.check_output(["minizinc", "--version"], text=True)
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", printed).groups()))


SAMPLE = """% a comment; with a semicolon
predicate unused(array [int] of var int: xs);
array [1..2] of int: w = [2, -0x1];
set of int: odd = {1, 3};
var 0..3: x :: output_var :: mzn_path("a;b");
var int: y :: var_is_introduced;
var 1..9: alias :: output_var = x;
var bool: b :: output_var;
var 0..1: hidden;
array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [x, 7, y, x];
constraint int_lin_eq(w, [x, y], 0) :: defines_var(y);
constraint set_in_reif(grid[1], odd, b);
solve :: seq_search([int_search([x], input_order, indomain_max, complete)]) satisfy;
"""


class Forgetful(Exhaustive):
    name = "forgetful"

    def solutions(self, job):
        return iter(list(super().solutions(job))[1:])


class Faulty(u.Backend):
    def __init__(self, name, spoil):
        self.name, self.spoil = name, spoil

    def solutions(self, job):
        return iter(self.spoil(list(Backtrack().solutions(job))))


DROPS = Faulty("drops", lambda found: found[:-1])

LATIN = """
from unriddle import *

@puzzle
def latin(givens: list[list[int | None]] = [[None, 2, None], [None] * 3, [None] * 3]):
    model = Model()
    grid = model.int_array("grid", (3, 3), 1, 3)
    model.add(all_different(line) for line in [*grid, *grid.T])
    model.add(grid[0, 0] == 1)
    for r, row in enumerate(givens):
        model.add(grid[r, c] == value for c, value in enumerate(row) if value)
    return model
"""
