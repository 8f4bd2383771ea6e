"""The instances. Sizes and seeds were chosen by CP-SAT's time alone: 1 to 20 s, on one worker."""

from typing import NamedTuple

from .family import Family
from .packing import BIN_PACKING, STRIP_PACKING
from .puzzles import FILLOMINO, KILLER, NONOGRAM, SUDOKU
from .scheduling import FLEXIBLE_SHOP, JOB_SHOP, OPEN_SHOP, PROJECT
from .sequencing import CAR_SEQUENCING, NURSES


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
    Instance(NURSES, "native", (16, 28), seed=17),
    Instance(NURSES, "minizinc", (16, 28), seed=18),
    Instance(CAR_SEQUENCING, "minizinc", (40,), seed=20),
    Instance(NONOGRAM, "native", (28, 38), seed=3),
    Instance(NONOGRAM, "minizinc", (28, 38), seed=13),
    Instance(SUDOKU, "minizinc", (6, 52), seed=18),
    Instance(KILLER, "native", (5,), seed=12),
    Instance(KILLER, "minizinc", (5,), seed=14),
    Instance(FILLOMINO, "native", (8, 40), seed=13),
    Instance(FILLOMINO, "minizinc", (8, 40), seed=16),
]
INSTANCES = {instance.name: instance for instance in _SUITE}


def model_of(name):
    family, language, size, seed = INSTANCES[name]
    return family.model(language, size, seed)
