"""Make a new puzzle: draw a solution, then remove givens while it stays unique."""

from __future__ import annotations

import random
from dataclasses import dataclass

from ..core.arrays import Array
from ..core.clock import Clock
from ..core.errors import ModelError
from ..core.givens import without_givens
from ..core.model import Model, require_model
from ..core.solution import Solution, checked_already
from ..pictures.drawable import Drawable
from ..solvers.registry import SEEDED_SEARCH, Solver
from ..solvers.verification.clues import Clues, differs_from
from ..solvers.verification.search import VerifiedSearch


@dataclass(frozen=True)
class Generated(Drawable):
    """What `generate` returns.

    Attributes:
        givens: The grid, with None for a blank. Without any one given, it would not be unique.
        solution: Its one solution.

    >>> from unriddle import generate, solve
    >>> from unriddle.models.sudoku import sudoku
    >>> made = generate(sudoku(size=4), seed=1)
    >>> solve(sudoku(made.givens)).solution == made.solution
    True
    """

    givens: list[list[int | None]]
    solution: Solution

    def drawn(self) -> Solution:
        return self.solution


def generate(
    model: Model,
    seed: int | None = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> Generated:
    """Make new givens for the model's grid, in place of its own.

    A cell that the puzzle's function fixes even in a blank grid is a rule, and stays fixed.

    Args:
        model: Its grid is the array named "grid", or else the only two-dimensional one.
        seed: The same seed gives the same puzzle.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, this raises LimitReached.

    >>> from unriddle import generate, unique
    >>> from unriddle.models.sudoku import sudoku
    >>> made = generate(sudoku(size=4), seed=1)
    >>> unique(sudoku(made.givens)).status
    'unique'
    """
    clock, rng, grid = Clock(time_limit), random.Random(seed), grid_of(require_model(model))
    cells = model.variables_of(grid, "generate")
    indices = {cell.index for cell in cells}
    blank = without_givens(model, grid)
    drawing = blank.copy()
    drawing.phases = []
    drawing.search(cells, "first_fail", "random")
    full = VerifiedSearch(drawing, SEEDED_SEARCH, clock, seed=rng.getrandbits(60)).first()
    if full is None:
        raise ModelError("this puzzle has no solution even with no givens: try `unriddle explain`")
    others = blank.restricted(differs_from(full, model.variables))
    clues = Clues(others, {cell.index: [cell == full[cell.index]] for cell in cells}, solver, clock)
    order = rng.sample(sorted(indices), len(indices))
    if clues.witness(order) is not None:
        raise ModelError("even a full grid leaves other variables open, so no givens can be enough")
    kept = set(clues.minimal_conflict(order, in_order=True))
    givens = grid.nested([full[cell.index] if cell.index in kept else None for cell in cells])
    return Generated(givens, checked_already(blank, full))


def grid_of(model: Model) -> Array:
    grids = {name: a for name, a in model.named.items() if isinstance(a, Array) and a.ndim == 2}
    if "grid" not in grids and len(grids) != 1:
        raise ModelError('generate needs a grid of numbers: declare a 2-D int_array named "grid"')
    return grids["grid"] if "grid" in grids else next(iter(grids.values()))
