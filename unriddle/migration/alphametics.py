"""An alphametic as it was stated before there were fractions. Stored files depend on every node.

It has the same variables and solutions as today's, so what a checkpoint has counted still counts,
and what a proof shows of the one is true of the other.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

from ..constraints.digits import number
from ..constraints.logic import if_then_else
from ..core.expressions import Expr
from ..core.model import Model
from ..core.shapes import shape_of
from ..core.walks import scope

_PUZZLE = "unriddle.models.alphametic"


def forms_of(model: Model) -> Iterator[Model]:
    """The model; and then any other form of it whose fingerprint a stored file may have."""
    yield model
    origin = model.origin
    while origin and origin.inner:
        origin = origin.inner
    if origin is None or origin.puzzle.__module__ != _PUZZLE:
        return
    puzzle, made, base = sys.modules[_PUZZLE], origin.extent[1], origin.arguments["base"]
    if _meaning(model.conditions[:made]) != _meaning(origin.puzzle(**origin.arguments).conditions):
        return
    equations = puzzle.parse_equations(origin.arguments["text"])
    numbers = {x: number([*map(model.__getitem__, x)], base) for x in puzzle.words_of(equations)}
    old = model.copy()
    old.rules = model.rules[:1] + [rule for rule in model.rules[:made] if rule.name]
    for equation in equations:
        (top, bottom), *others = (_value(side, numbers, old) for side in equation.sides)
        old.add([top * below == above * bottom for above, below in others])
    old.rules += model.rules[made:]
    yield old


def _meaning(conditions: list[Expr]) -> object:
    return shape_of(conditions), [variable.index for variable in scope(*conditions)]


def _value(tree: Any, numbers: dict[str, Any], model: Model) -> tuple[Any, Any]:
    if not hasattr(tree, "links"):
        return numbers[tree.text] if tree.kind == "word" else number([int(tree.text)]), 1
    top: Any = 0
    bottom: Any = 1
    for sign, operand in tree.links:
        above, below = _value(operand, numbers, model)
        if not sign:
            top, bottom = above, below
        elif sign in "+-":
            top, bottom = top * below + above * bottom * (1 if sign == "+" else -1), bottom * below
        elif sign == "×":
            top, bottom = top * above, bottom * below
        elif sign == "/":
            model.add(above != 0)
            top, bottom = top * below, bottom * above
        else:
            if not isinstance(below, int):
                model.add(above % below == 0)
                above //= below
            top, bottom = _power(top, bottom, above, model)
    return top, bottom


def _power(top: Any, bottom: Any, times: Any, model: Model) -> tuple[Any, Any]:
    above, below = top ** abs(times), 1 if isinstance(bottom, int) else bottom ** abs(times)
    if times.lo >= 0:
        return above, below
    model.add((times >= 0) | (top != 0))
    return if_then_else(times >= 0, above, below), if_then_else(times >= 0, below, above)
