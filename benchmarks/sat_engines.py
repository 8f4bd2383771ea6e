"""The engines of `sat` beside one another, on the kinds of work that it is given.

Each gets seven hard instances, and five jobs that solve again and again. A run is cut off at 10
seconds, and then counts as 20.
"""

from functools import partial
from statistics import geometric_mean

from hard.sections import heading, row
from hard.suite import INSTANCES, model_of
from timing import timed

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.models.roster import roster
from unriddle.models.sudoku import sudoku

ENGINES = "minisat22", "glucose4", "maplechrono", "cadical153", "cadical195", "cadical300"
FAMILIES = "nurses", "car_sequencing", "nonogram", "killer", "fillomino", "colouring", "bin_packing"
LIMIT = 10


def is_settled(name, solver):
    return u.solve(model_of(name), solver=solver).status != "stopped"


#: Each takes the back end's name, and gives True if its answer is right.
SOLVING = {
    name: partial(is_settled, name)
    for name, instance in INSTANCES.items()
    if instance.family.name in FAMILIES and instance.language == "native"
}
ASKING_AGAIN = {
    "Listing 9 queens": lambda solver: u.count(queens(9), solver=solver) == 352,
    "Golomb 8": lambda solver: u.solve(golomb(8), solver=solver).objective == 34,
    "A week's roster": lambda solver: u.solve(roster(), solver=solver).status == "optimal",
    "Generating a sudoku": lambda solver: bool(u.generate(sudoku(size=9), 1, solver=solver).givens),
    "Explaining a sudoku": lambda solver: u.explain(sudoku(), solver=solver).status == "unique",
}


def prepared(work, solver):
    u.solve(queens(4), solver=solver)
    return partial(work, solver)


def sat_engines():
    heading("The engines of sat, in seconds", ["Work"], ENGINES)
    every = []
    for name, work in (SOLVING | ASKING_AGAIN).items():
        times = [timed(partial(prepared, work, f"sat:engine={e}"), True, LIMIT) for e in ENGINES]
        row(name, *(f"{each:.2g}" if each else "cut off" for each in times))
        every.append([each or 2 * LIMIT for each in times])
    row("**Geometric mean**", *(f"**{geometric_mean(x):.2g}**" for x in zip(*every, strict=True)))
