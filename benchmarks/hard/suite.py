"""The instances. Sizes and seeds were chosen by CP-SAT's time alone: 1 to 20 s, on one worker.

That time is without our presolve. A name that ends in `.mzn` is written in MiniZinc, with its own
search order.
"""

from typing import NamedTuple

from .family import Family
from .packing import BIN_PACKING, KNAPSACK, STRIP_PACKING
from .puzzles import FILLOMINO, KILLER, NONOGRAM, SUDOKU
from .routing import QUADRATIC_ASSIGNMENT, TIME_WINDOWS
from .scheduling import FLEXIBLE_SHOP, JOB_SHOP, OPEN_SHOP, PROJECT
from .sequencing import CAR_SEQUENCING, NURSES, OPEN_STACKS
from .thresholds import COLOURING, TABLES


class Instance(NamedTuple):
    family: Family
    language: str  # "native" or "minizinc"
    size: tuple  # The arguments of the family's generator.
    seed: int

    @property
    def name(self):
        return f"{self.family.name}-{self.seed}{'.mzn' if self.language == 'minizinc' else ''}"


_SUITE = [
    Instance(JOB_SHOP, "native", (10, 10), seed=2),
    Instance(JOB_SHOP, "native", (10, 7), seed=13),
    Instance(JOB_SHOP, "minizinc", (10, 7), seed=11),
    Instance(OPEN_SHOP, "native", (6,), seed=1),
    Instance(OPEN_SHOP, "minizinc", (8,), seed=17),
    Instance(FLEXIBLE_SHOP, "native", (6, 4, 5), seed=3),
    Instance(FLEXIBLE_SHOP, "minizinc", (6, 4, 5), seed=11),
    Instance(PROJECT, "native", (38,), seed=6),
    Instance(PROJECT, "minizinc", (34,), seed=11),
    Instance(STRIP_PACKING, "native", (13,), seed=15),
    Instance(STRIP_PACKING, "minizinc", (15,), seed=22),
    Instance(BIN_PACKING, "native", (10,), seed=13),
    Instance(BIN_PACKING, "minizinc", (9,), seed=19),
    Instance(KNAPSACK, "native", (45, 15), seed=43),
    Instance(KNAPSACK, "minizinc", (50, 15), seed=45),
    Instance(NURSES, "native", (16, 28), seed=17),
    Instance(NURSES, "minizinc", (16, 28), seed=18),
    Instance(CAR_SEQUENCING, "native", (40,), seed=22),
    Instance(CAR_SEQUENCING, "minizinc", (40,), seed=20),
    Instance(OPEN_STACKS, "native", (18, 14), seed=14),
    Instance(OPEN_STACKS, "minizinc", (18, 14), seed=15),
    Instance(TIME_WINDOWS, "native", (25, 150), seed=12),
    Instance(TIME_WINDOWS, "minizinc", (20, 150), seed=14),
    Instance(QUADRATIC_ASSIGNMENT, "native", (8,), seed=13),
    Instance(QUADRATIC_ASSIGNMENT, "minizinc", (8,), seed=17),
    Instance(NONOGRAM, "native", (28, 38), seed=3),
    Instance(NONOGRAM, "minizinc", (28, 38), seed=13),
    Instance(SUDOKU, "native", (5, 45), seed=179),
    Instance(SUDOKU, "minizinc", (6, 52), seed=18),
    Instance(KILLER, "native", (5,), seed=12),
    Instance(KILLER, "minizinc", (5,), seed=14),
    Instance(FILLOMINO, "native", (8, 40), seed=13),
    Instance(FILLOMINO, "minizinc", (8, 40), seed=16),
    Instance(COLOURING, "native", (90, 14, 5), seed=12),
    Instance(COLOURING, "minizinc", (90, 14, 5), seed=13),
    Instance(TABLES, "native", (27, 6, 72), seed=17),
    Instance(TABLES, "minizinc", (27, 6, 72), seed=18),
]
INSTANCES = {instance.name: instance for instance in _SUITE}


def model_of(name):
    family, language, size, seed = INSTANCES[name]
    return family.model(language, size, seed)
