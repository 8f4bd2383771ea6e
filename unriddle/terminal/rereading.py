"""A puzzle that is printed must read back, through `-f`, as one with the same single solution."""

from __future__ import annotations

import io
import warnings

from ..core.model import Model
from ..formats.grids import write_grid
from ..formats.records import only
from ..puzzles import catalogue
from ..puzzles.givens import givens_in, grid_name, staggered_grid
from ..puzzles.puzzle import Puzzle
from ..runtime.errors import LimitReached, ModelError
from ..runtime.host import raise_if_from_host
from ..tasks._result import raise_if_stopped
from ..tasks.generate import Generated
from ..tasks.load.instances import Instance, values_in
from ..tasks.load.values import parameters, reader_of
from ..tasks.unique import unique

_ADD_A_READER = (
    "give @puzzle a read= function, such as grid_reader(range(1, 10)) from "
    "unriddle.formats.pencil; or, for a grid of numbers, annotate the first parameter as "
    "list[list[int | None]]"
)


def check_reads_back(
    instance: Instance,
    made: Generated,
    over: list[str] | None,
    solver: str | None,
    time_limit: float | None,
) -> None:
    if made.text is None:
        raise ModelError("these clues are no grid: give @puzzle a write= and a read= function")
    if (rebuilt := _rebuilt(instance, made.text)) is not None:
        if str(rebuilt) == str(made.model):
            return
        found = unique(rebuilt.restricted(), over, solver=solver, time_limit=time_limit)
        raise_if_stopped(found)
        name = grid_name(rebuilt)
        if found and (name is None or found.solutions[0][name] == made.solution[name]):
            return
    fix = "make write= and read= agree"
    if instance.puzzle.clues is None:
        fix = "state each as grid[r, c] == value, and annotate them as "
        fix += "list[list[int | None]] if 0 is a value"
    elif instance.puzzle.read is None:
        fix = _ADD_A_READER
    raise ModelError(f"the new clues would not read back as they are: {fix}")


def check_takes_givens(instance: Instance, model: Model) -> None:
    """Before any long work."""
    puzzle = instance.puzzle
    if puzzle.clues or (fix := _lack_of_givens(instance, model)) is None:
        return
    if catalogue.is_built_in(puzzle):
        served = ", ".join(name for name, x in catalogue.puzzles().items() if _is_served(x))
        raise ModelError(f"generate cannot make {puzzle.name} puzzles. Choose from: {served}")
    if grid_name(model) is not None and not staggered_grid(model):  # Else `generate` says why.
        raise ModelError(
            "generate needs a puzzle whose first parameter is a grid of givens, which are some of "
            f"the answer's own numbers, and {puzzle.name} does not read one. If it should, {fix}. "
            "For clues of another kind, give @puzzle a clues= function"
        )


def _lack_of_givens(instance: Instance, model: Model) -> str | None:
    """What to do about it, if the puzzle does not read a grid of them."""
    name = grid_name(model)
    if name is not None and parameters(instance.puzzle) and reader_of(instance.puzzle):
        text = write_grid(model[name].nested([cell.hi for cell in model[name].items]))
        if full := _rebuilt(instance, text):
            cells = {cell.index for cell in full.variables_of(name, "generate")}
            has_givens = not cells.isdisjoint(index for index, _ in givens_in(full))
            return None if has_givens else "state each as grid[r, c] == value"
    return "annotate it as list[list[int | None]]"


def _is_served(puzzle: Puzzle[...] | ModelError) -> bool:
    if isinstance(puzzle, ModelError) or puzzle.clues:
        return not isinstance(puzzle, ModelError)
    has_example = all(x.default is not x.empty for x in puzzle.signature.parameters.values())
    if not (catalogue.is_built_in(puzzle) and puzzle.read and has_example):
        return False
    return _lack_of_givens(Instance(puzzle, {}), puzzle()) is None


def _rebuilt(instance: Instance, text: str) -> Model | None:
    """The model that `-f` would give for this text, if it can be read and the puzzle takes it."""
    puzzle = instance.puzzle
    try:
        with warnings.catch_warnings(action="ignore"):
            argument = only(values_in(puzzle, io.StringIO(text), instance.arguments), "puzzle")
            return puzzle(**instance.arguments | {next(iter(parameters(puzzle))): argument})
    except LimitReached:
        raise
    except Exception as error:  # What was misread is not the fault of the line that it reaches.
        raise_if_from_host(error)
        return None
