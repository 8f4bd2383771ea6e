"""The verb `generate`."""

from __future__ import annotations

import io
import warnings
from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.arrays import flattened
from ...core.clock import Clock
from ...core.errors import ModelError
from ...core.givens import givens_in
from ...core.model import Model
from ...core.solution import Solution
from ...formats.grids import write_grid
from ...formats.records import only
from ...pictures import Board, picture_of
from ...tasks.generate import Generated, generate, grid_of
from ..instances import Instance
from ..running import Exit, Verb
from ..values import parameters, read_all, reader_of


@dataclass(kw_only=True)
class Generate(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "givens": None}

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        grid = grid_of(model)
        full = _rebuilt(instance, write_grid(grid.nested([cell.hi for cell in grid.items])))
        cells = {cell.index for cell in full.variables_of(grid_of(full), "generate")}
        if cells.isdisjoint(index for index, _ in givens_in(full)):
            raise _has_no_givens(instance, "state each as grid[r, c] == value")
        made = generate(model, self.seed, solver=self.solver, time_limit=self.left(clock))
        text = write_grid(made.givens)
        _check_reads_back(_rebuilt(instance, text), made)
        if self.svg:
            self.save(Board(made.givens, boxes=_boxes(made.solution)))
        if self.json:
            self.record(instance, {"status": "unique", "text": text} | vars(made))
        else:
            self.out.write(text + "\n" * (not instance.alone))
        return Exit.ANSWERED


def _rebuilt(instance: Instance, text: str) -> Model:
    """The model that `-f` would give for this text."""
    puzzle = instance.puzzle
    try:
        if not parameters(puzzle) or not (read := reader_of(puzzle)):
            raise ModelError("it has no reader for them")
        with warnings.catch_warnings(action="ignore"):
            givens = only(read_all(read, io.StringIO(text), instance.arguments), "grid")
    except ModelError:
        raise _has_no_givens(instance, "annotate it as list[list[int | None]]") from None
    return puzzle(**instance.arguments | {next(iter(parameters(puzzle))): givens})


def _has_no_givens(instance: Instance, fix: str) -> ModelError:
    return ModelError(
        "generate needs a puzzle whose first parameter is a grid of givens, which are some of the "
        f"answer's own numbers, and {instance.puzzle.name} does not read one. If it should, {fix}"
    )


def _check_reads_back(model: Model, made: Generated) -> None:
    """The model must have each new given, and no other that differs from the solution."""
    indices = [cell.index for cell in model.variables_of(grid_of(model), "generate")]
    solved = flattened(made.solution[grid_of(made.solution.model)])
    full = dict(zip(indices, solved, strict=True))
    wanted = {
        pair for pair in zip(indices, flattened(made.givens), strict=True) if pair[1] is not None
    }
    given = givens_in(model)
    if wanted - given or any(full.get(index, value) != value for index, value in given):
        raise ModelError(
            "the new givens would not read back as they are: state each as grid[r, c] == value, "
            "and annotate them as list[list[int | None]] if 0 is a value"
        )


def _boxes(solution: Solution) -> Any:
    return getattr(picture_of(solution), "boxes", None)
