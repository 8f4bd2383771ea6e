"""Tells a grid's givens from the rules that look just like them."""

from __future__ import annotations

import warnings
from collections.abc import Sized
from typing import Any

from .arrays import Array
from .errors import LimitReached, warn
from .model import Model
from .origin import Origin
from .walks import as_given

#: A variable's index, and its value.
Given = tuple[int, int]


def givens_in(model: Model) -> set[Given]:
    return set(filter(None, map(as_given, model.conditions)))


def without_givens(model: Model, grid: Array) -> Model:
    """The model as it would be for a blank grid, with no objective."""
    cells = model.variables_of(grid, "generate")
    indices = {cell.index for cell in cells}
    standing = model.origin and _fixed_in_a_blank_grid(model.origin, grid)
    # Of rules that came later, or from no function that we can ask, only a label tells.
    known = model.origin.extent[1] if model.origin and standing is not None else 0
    rules, doubtful = [], []
    for place, rule in enumerate(model.rules):
        given = as_given(rule.condition)
        if not given or given[0] not in indices or given in (standing or ()):
            rules.append(rule)
        elif rule.label is None and place >= known:
            doubtful.append(rule)
    if doubtful:
        warn(
            f"{doubtful[0]}: {doubtful[0].condition!r} was dropped as a given"
            + f", with {len(doubtful) - 1} more" * (len(doubtful) > 1)
            + ". Give a given a label; state a rule in a @puzzle function that takes the givens"
        )
    return model.with_rules(rules)


def _fixed_in_a_blank_grid(origin: Origin, grid: Array) -> set[Given] | None:
    """None if no parameter turns out to take the givens."""
    for place, (name, value) in enumerate(origin.arguments.items()):
        if place and not (isinstance(value, Sized) and len(value) == len(grid)):
            continue
        for blank in None, 0:
            cells: list[Any] = [blank] * grid.size
            standing = _givens_for(origin, name, grid.nested(cells))
            if standing is None:
                continue
            # The parameter is the right one if a value in it comes out as a given.
            fixed = {index for index, _ in standing}
            for at, cell in enumerate(grid.items):
                if (index := getattr(cell, "index", None)) is not None and index not in fixed:
                    cells[at] = cell.hi
                    if (index, cell.hi) in (_givens_for(origin, name, grid.nested(cells)) or ()):
                        return standing
                    break
    return None


def _givens_for(origin: Origin, name: str, rows: Any) -> set[Given] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            model = origin.called_with(name, rows)
    except LimitReached:
        raise
    except Exception:  # The user's function may refuse such an argument in any way.
        return None
    return givens_in(model)
