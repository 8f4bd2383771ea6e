"""Drafts whose clues are givens: some of the answer's own numbers."""

from __future__ import annotations

import random
from collections.abc import Iterator

from ...core.arrays import Array
from ...core.evaluator import SolutionChecker
from ...core.model import Model
from ...core.solution import Solution, checked_already
from ...core.unknowns import cell_name
from ...formats.grids import write_grid
from ...puzzles.givens import givens_parameter, model_for, without_givens
from ...puzzles.optional import OptionalClue
from ...runtime.errors import ModelError
from ...search.clues import Clues
from ...search.verified import Assignment
from ...solvers.registry import SEEDED_SEARCH
from .drafts import Draft, Kept, Request


class Blank:
    """A model without its givens. Any other clues that it has are kept."""

    def __init__(self, model: Model, grid: Array) -> None:
        self.parameter = givens_parameter(model.origin, grid)
        self.grid, self.model = grid, without_givens(model, grid, self.parameter)
        self.cells = model.variables_of(grid, "generate")
        # If the puzzle's function can make the model, that has its picture and its labels.
        self.origin = model.origin if model.origin and model.origin.unaltered(model) else None


def drafts_of_givens(blank: Blank, request: Request, rng: random.Random) -> Iterator[Draft | None]:
    drawing = blank.model.copy()
    drawing.phases = []
    drawing.search(blank.cells, "first_fail", "random")
    while True:
        full = request.drawn_from(drawing, SEEDED_SEARCH, rng)
        draft = GivensDraft(request, blank, full)
        if not draft.is_unique(draft.optional):
            raise ModelError(
                "even a full grid leaves other variables open, so no givens can be enough: "
                "if they are helpers, name the grid in `over`"
            )
        yield draft


class GivensDraft(Draft):
    """One search serves for every set of givens, by assumptions."""

    def __init__(self, request: Request, blank: Blank, full: Assignment) -> None:
        cells = zip(blank.cells, blank.grid.by_index(), strict=True)
        clues = [OptionalClue(full[x.index], at) for x, at in cells]
        super().__init__(request, blank.grid.nested(clues))
        self.blank, self.full = blank, full
        self.givens = {clue: [x == clue.value] for clue, x in zip(clues, blank.cells, strict=True)}
        self.oracle = Clues(self.others(blank.model), self.givens, request.solver, request.clock)

    def is_unique(self, kept: Kept) -> bool:
        return self.oracle.witness(kept) is None

    def model(self, kept: Kept) -> Model:
        origin, parameter, rows = self.blank.origin, self.blank.parameter, self.argument(kept)
        if origin and parameter:
            filled = [[parameter.blank if each is None else each for each in row] for row in rows]
            model = model_for(origin, parameter.name, filled)
            if model is not None and not SolutionChecker(model).fault(self.full):
                return model
        model = self.blank.model.copy()
        for clue in self.optional:
            if clue in kept and clue.at:
                model.add(self.givens[clue], label=f"{cell_name(clue.at)} = {clue.value}")
        return model

    def answer(self, model: Model) -> Assignment:
        return self.full

    def solution(self, model: Model) -> Solution:
        """It takes the variables of the model that the user gave, and has the new one's picture."""
        own = self.blank.model.copy()
        own.origin = model.origin
        return checked_already(own, self.full)

    def text(self, kept: Kept) -> str:
        return write_grid(self.argument(kept))
