"""Finds a model's grid, and tells its givens from the rules that look just like them."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sized
from itertools import chain
from typing import Any, NamedTuple

from ..core.arrays import Array
from ..core.conditions import Not
from ..core.expressions import Expr, Variable
from ..core.model import Model, Rule
from ..core.origin import Origin
from ..core.places import grid_of
from ..core.structure import Structure
from ..core.walks import as_given
from ..runtime.errors import LimitReached, warn
from ..runtime.host import raise_if_from_host
from .grids.staggered import StaggeredGrid, StaggeredRows

#: A variable's index, and its value.
Given = tuple[int, int]


class GivensParameter(NamedTuple):
    """The one through which a puzzle's function takes givens, and what it takes for a blank."""

    name: str
    blank: int | None
    #: What the function fixes even in a blank grid.
    standing: set[Given]


def grid_name(model: Model) -> str | None:
    """That of the array named "grid", or else of the only two-dimensional one."""
    names = [name for name, x in model.named.items() if isinstance(x, Array) and x.ndim == 2]
    return "grid" if "grid" in names else names[0] if len(names) == 1 else None


def staggered_grid(model: Model) -> StaggeredGrid | None:
    """The grid of hexagons or triangles that its clues, or else its keys or nodes, came from."""
    rows = model.origin and model.origin.arguments.get(model.origin.first)
    if isinstance(rows, StaggeredRows):
        return rows.grid
    structures = (x for x in model.named.values() if isinstance(x, Structure))
    places = (x if isinstance(x, Mapping) else x.movable() for x in structures)
    return grid_of(chain.from_iterable(places))  # type: ignore[no-any-return]


def row_lengths(rows: Any) -> list[int] | None:
    """None if it is no list of rows."""
    if isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows):
        return list(map(len, rows))
    return None


def is_grid(rows: Any) -> bool:
    """Whether it is rows of one length, whose cells are numbers, words or blanks."""
    if row_lengths(rows) is None:
        return False
    plain = all(isinstance(cell, int | str | None) for row in rows for cell in row)
    return plain and len(set(map(len, rows))) == 1


def as_fixed(condition: Expr) -> Given | None:
    """Like `as_given`, but also for a Boolean that is just required, or just denied."""
    denied = isinstance(condition, Not)
    variable = condition.args[0] if denied else condition
    return (
        (variable.index, int(not denied)) if isinstance(variable, Variable) else as_given(condition)
    )


def givens_in(model: Model) -> set[Given]:
    return set(filter(None, map(as_given, model.conditions)))


def undrawn_clue(model: Model) -> Rule | None:
    """The first that came after the call whose `draw_clues` draws the model.

    What an outer puzzle's function adds is a rule of its genre, unless it is labelled or a given.
    """
    if not (model.origin and (drawer := model.origin.having("draw_clues"))):
        return None
    drawn, stated = drawer.extent[1], model.origin.extent[1]
    outer = (x for x in model.rules[drawn:stated] if x.label is not None or as_fixed(x.condition))
    return next(chain(outer, model.rules[stated:]), None)


def without_givens(model: Model, grid: Array, parameter: GivensParameter | None) -> Model:
    """The model as it would be for a blank grid, with no objective."""
    indices = {cell.index for cell in model.variables_of(grid, "generate")}
    # Of rules that came later, or from no function that we can ask, only a label or a name tells.
    known = model.origin.extent[1] if model.origin and parameter else 0
    rules, doubtful = list[Rule](), list[Rule]()
    for place, rule in enumerate(model.rules):
        given = as_given(rule.condition)
        if not given or given[0] not in indices or (parameter and given in parameter.standing):
            rules.append(rule)
        elif rule.label is None and place >= known:
            (doubtful if rule.name is None else rules).append(rule)
    if doubtful:
        warn(
            f"{doubtful[0]}: {doubtful[0].condition!r} was dropped as a given"
            + f", with {len(doubtful) - 1} more" * (len(doubtful) > 1)
            + ". Give a given a label=, and a rule a name="
        )
    return model.with_rules(rules)


def givens_parameter(origin: Origin | None, grid: Array) -> GivensParameter | None:
    """None if no parameter turns out to take the givens."""
    for place, (name, value) in enumerate(origin.arguments.items() if origin else ()):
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
                        return GivensParameter(name, blank, standing)
                    break
    return None


def _givens_for(origin: Any, name: str, rows: Any) -> set[Given] | None:
    model = model_for(origin, name, rows)
    return None if model is None else givens_in(model)


def model_for(origin: Origin, name: str, rows: Any) -> Model | None:
    """The model with these rows as one argument, unless its function refuses them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return origin.called_with(name, rows)  # type: ignore[no-any-return]
    except LimitReached:
        raise
    except Exception as error:  # The user's function may refuse such an argument in any way.
        raise_if_from_host(error)
        return None
