"""Decides where a puzzle's new clues are to come from."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any

from ...core.errors import ModelError
from ...core.givens import grid_name
from ...core.model import Model
from ...core.origin import Origin
from ...core.puzzle import call_hook
from ...core.walks import as_given
from ...formats.grids import is_grid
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


def reads_off_clues(model: Model, is_sized: bool) -> bool:
    """If not, it gets givens. So does one with cages or the like of its own, unless it is sized."""
    origin = model.origin
    if origin is None or origin.puzzle.clues is None:
        return False
    if not origin.unaltered(model):
        if grid_name(model) is None or is_sized:
            raise ModelError(
                f"new clues would lose what was added to this model after {origin.puzzle.name} "
                "returned it: add that in a @puzzle function of your own"
            )
        return False
    if is_sized or grid_name(model) is None:
        return True
    example = origin.puzzle.signature.parameters[origin.first].default
    has_others = any(x.label is not None and not as_given(x.condition) for x in model.rules)
    return not has_others or bool(origin.arguments[origin.first] == example)


def drafts_for(
    model: Model, request: Request, rng: random.Random, reads_off: bool
) -> Iterator[Draft | None]:
    """None stands for a try that came to nothing."""
    origin = model.origin
    if origin and origin.puzzle.answers:
        answers = (
            call_hook(origin.puzzle.answers, origin.arguments | {"shape": request.shape})
            if reads_off
            else model
        )
        if not isinstance(answers, Model):
            raise ModelError(f"the answers= function returned {answers!r}: return a Model")
    else:
        answers = model if request.shape == shape_of(model) else _resized(origin, request.shape)
        if reads_off:
            answers = answers.with_rules(rule for rule in answers.rules if rule.label is None)
    if (name := grid_name(answers)) is not None and request.shape not in (None, shape_of(answers)):
        raise _no_such_shape(request.shape, f"its grid would be {_spelt(shape_of(answers))}")
    if origin and reads_off:
        return drafts_read_off(origin, answers, request, rng)
    if name is None:
        raise ModelError(
            "generate needs a grid of numbers for givens, or a way to read clues off a solution: "
            'declare a 2-D int_array named "grid", or give @puzzle a clues= function'
        )
    return drafts_of_givens(Blank(answers, answers[name]), request, rng)


def _resized(origin: Origin | None, shape: Any) -> Model:
    """The puzzle, with a blank grid as its first argument."""
    rows = origin.arguments.get(origin.first, ()) if origin else ()
    if origin is None or not (rows is None or is_grid(rows)):
        raise _no_such_shape(shape, "it takes no grid. Give @puzzle an answers= function")
    cells = [cell for row in rows or () for cell in row]
    blank = 0 if 0 in cells and None not in cells else None
    return origin.called_with(origin.first, [[blank] * shape[1] for _ in range(shape[0])])  # type: ignore[no-any-return]


def _no_such_shape(shape: Shape | None, why: str) -> ModelError:
    return ModelError(f"this puzzle cannot be made {_spelt(shape)}: {why}")


def _spelt(shape: Shape | None) -> str:
    return "×".join(map(str, shape or ()))
