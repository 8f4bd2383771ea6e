"""The engines of `sat` beside one another, on the kinds of work that it is given.

Each gets seven hard instances, and five jobs that solve again and again. A run is cut off at 10
seconds, and then counts as 20.
"""

from functools import partial
from statistics import geometric_mean

from comparing import compared, heading, row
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


SOLVING = [x for x, y in INSTANCES.items() if y.family.name in FAMILIES and y.language == "native"]
#: Each takes the back end's name, and gives True if its answer is right.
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
    every, solvers = [], [f"sat:engine={engine}" for engine in ENGINES]
    for name in [*SOLVING, *ASKING_AGAIN]:
        if work := ASKING_AGAIN.get(name):
            times = [timed(partial(prepared, work, each), True, LIMIT) for each in solvers]
        else:
            times = [each.seconds for each in compared(model_of(name), solvers, LIMIT).values()]
        row(name, *(f"{each:.2g}" if each else "cut off" for each in times))
        every.append([each or 2 * LIMIT for each in times])
    row("**Geometric mean**", *(f"**{geometric_mean(x):.2g}**" for x in zip(*every, strict=True)))
