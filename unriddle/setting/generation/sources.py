"""Decides where a puzzle's new clues are to come from."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import partial

from ...core.model import Model
from ...core.origin import Origin
from ...puzzles.givens import grid_name, is_grid, row_lengths, staggered_grid
from ...puzzles.grids import Grid
from ...puzzles.puzzle import call_hook
from ...runtime.errors import ModelError
from .drafts import Draft, Request
from .givens import Blank, drafts_of_givens
from .patterns import Shape
from .reading_off import drafts_read_off


def shape_of(model: Model) -> Shape | None:
    """That of its grid, or else of its clues."""
    if (name := grid_name(model)) is not None:
        return model[name].shape  # type: ignore[no-any-return]
    rows = model.origin and model.origin.arguments.get(model.origin.first)
    return (len(rows), len(rows[0])) if rows and is_grid(rows) else None


def reads_off_clues(model: Model) -> bool:
    """If not, it gets givens."""
    origin = model.origin
    if origin is None or origin.puzzle.clues is None:
        return False
    if not origin.unaltered(model):
        raise ModelError(
            f"new clues would lose what was added to this model after {origin.puzzle.name} "
            "returned it: add that in a @puzzle function of your own"
        )
    return True


def drafts_for(
    model: Model, request: Request, rng: random.Random, reads_off: bool
) -> Iterator[Draft | None]:
    """None stands for a try that came to nothing."""
    if model.origin and reads_off:
        answers = partial(_answers, model, model.origin, request.shape, rng)
        return drafts_read_off(model.origin, answers, request, rng)
    if staggered_grid(model):
        raise ModelError(
            "on hexagons or triangles, generate needs a clues= function in @puzzle. For givens, "
            'have it return grid.rows({cell: optional(solution["x"][cell]) for cell in grid})'
        )
    model = _resized(model, request.shape)
    if (name := grid_name(model)) is None:
        raise ModelError(
            "generate needs a grid of numbers for givens, or a way to read clues off a solution: "
            'declare a 2-D int_array named "grid", or give @puzzle a clues= function'
        )
    return drafts_of_givens(Blank(model, model[name]), request, rng)


def _answers(
    model: Model, origin: Origin, shape: Shape | None, rng: random.Random
) -> tuple[Model, Origin]:
    """The model from which an answer is drawn, and the call that gave it its size and layout."""
    if origin.puzzle.answers is None:
        model = _resized(model, shape)
        blank = model.with_rules(rule for rule in model.rules if rule.label is None)
        return blank, model.origin or origin
    answers = call_hook(origin.puzzle.answers, origin.arguments | {"shape": shape, "rng": rng})
    if not isinstance(answers, Model):
        raise ModelError(f"the answers= function returned {answers!r}: return a Model")
    own = answers.origin
    return _having_shape(answers, shape), own if own and own.puzzle is origin.puzzle else origin


def _resized(model: Model, shape: Shape | None) -> Model:
    """If it is not of that shape, the puzzle with such a blank grid as its first argument."""
    if shape is None or shape == shape_of(model):
        return model
    origin = model.origin
    rows = origin.arguments.get(origin.first, ()) if origin else ()
    grid = staggered_grid(model)
    is_its_board = grid and row_lengths(rows) == row_lengths(grid.rows({}))
    if origin is None or not (is_its_board or rows is None or is_grid(rows)):
        raise _no_such_shape(shape, "it takes no grid. Give @puzzle an answers= function")
    cells = [cell for row in rows or () for cell in row]
    blank = 0 if 0 in cells and None not in cells else None
    try:
        board = grid._resized(*shape) if grid else Grid.blank(*shape)
        resized = origin.called_with(origin.first, board.rows(dict.fromkeys(board, blank)))
    except ModelError as error:
        raise _no_such_shape(shape, str(error)) from error
    return _having_shape(resized, shape)


def _having_shape(model: Model, shape: Shape | None) -> Model:
    if grid_name(model) is not None and shape not in (None, shape_of(model)):
        raise _no_such_shape(shape, f"its grid would be {_spelt(shape_of(model))}")
    return model


def _no_such_shape(shape: Shape | None, why: str) -> ModelError:
    return ModelError(f"this puzzle cannot be made {_spelt(shape)}: {why}")


def _spelt(shape: Shape | None) -> str:
    return "×".join(map(str, shape or ()))
