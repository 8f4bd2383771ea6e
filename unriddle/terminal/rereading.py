"""A puzzle that is printed must read back, through `-f`, as one with the same single solution."""

import io
import warnings

from ..core.model import Model
from ..formats.grids import write_grid
from ..formats.records import only
from ..puzzles.givens import givens_in, grid_name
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
    if instance.puzzle.clues or (name := grid_name(model)) is None:
        return
    grid, fix = model[name], "annotate it as list[list[int | None]]"
    text = write_grid(grid.nested([cell.hi for cell in grid.items]))
    reads_grids = parameters(instance.puzzle) and reader_of(instance.puzzle)
    if reads_grids and (full := _rebuilt(instance, text)):
        cells = {cell.index for cell in full.variables_of(name, "generate")}
        if not cells.isdisjoint(index for index, _ in givens_in(full)):
            return
        fix = "state each as grid[r, c] == value"
    raise ModelError(
        "generate needs a puzzle whose first parameter is a grid of givens, which are some of the "
        f"answer's own numbers, and {instance.puzzle.name} does not read one. If it should, {fix}. "
        "For clues of another kind, give @puzzle a clues= function"
    )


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
