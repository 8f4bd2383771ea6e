"""Gathers variables with names such as `x[0,1]` or `x[0][1]` into arrays."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import product

from ...core.arrays import Array
from ...core.expressions import Constant, Variable
from ...core.model import Model
from ..flatzinc.values import Axis, Indexed, Meanings, Scalar

_ITEM = re.compile(r"([^\[]+)\[([0-9]{1,9}(?:(?:, ?|\]\[)[0-9]{1,9})*)\]")
_GAP = Meanings({0: None})
# Any more, and the numbers are hardly places in an array.
_MOST_PLACES_PER_VARIABLE = 1000


def name_variables(model: Model, variables: Sequence[Variable]) -> None:
    groups: dict[str, list[tuple[tuple[int, ...], Variable]]] = {}
    for variable in variables:
        item = _ITEM.fullmatch(variable.name)
        place = tuple(map(int, re.findall(r"\d+", item[2]))) if item else ()
        groups.setdefault(item[1] if item else variable.name, []).append((place, variable))
    for name, members in groups.items():
        items = dict(members)
        shape = tuple(max(axis) + 1 for axis in zip(*items, strict=False))
        is_array = len(items) == len(members) and len(set(map(len, items))) == 1 and shape
        if is_array and math.prod(shape) <= _MOST_PLACES_PER_VARIABLE * len(items):
            name_array(model, name, shape, items)
        else:
            model.named |= {variable.name: variable for _, variable in members}


def name_array(
    model: Model, name: str, shape: tuple[int, ...], items: dict[tuple[int, ...], Variable]
) -> None:
    """A solution has None wherever there is no variable."""
    places = list(product(*map(range, shape)))
    for place, variable in items.items():
        variable.name = f"{name}{list(place)}"
    if len(items) == len(places):
        model.named[name] = Array([items[place] for place in places], shape)
        return
    scalars = [
        Scalar(items[place].name, items[place])
        if place in items
        else Scalar(f"{name}{list(place)}", Constant(0), _GAP)
        for place in places
    ]
    model.named[name] = Indexed(name, [Axis(range(size)) for size in shape], scalars)
