"""Random terms on a 2×2 array that is made item by item."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

import unriddle as u

from .paired import Paired, Source, apply, chosen, listed

_REDUCTIONS: dict[str, Callable[[list[int]], int]] = {"max": max, "min": min, "prod": math.prod}


def on_an_array(source: Source, depth: int) -> Paired:
    """The greatest, the least or the product: of it all, a column, a row or a flat slice."""
    rng, (array, items) = source.rng, _array(source, depth)
    name, at = rng.choice([*_REDUCTIONS]), rng.randrange(2)
    ways = [
        (getattr(array, name)(), items),
        (getattr(array, name)(axis=0)[at], items[at::2]),
        (getattr(array, name)(axis=1)[at], items[2 * at :][:2]),
        (getattr(array.flatten()[1:3], name)(), items[1:3]),
    ]
    expr, part = rng.choice(ways)
    return Paired(expr, lambda values: _REDUCTIONS[name](listed(part).plain(values)))


def _array(source: Source, depth: int) -> tuple[Any, list[Paired]]:
    """It, and its items. A row and a single term are each broadcast."""
    tests = [source.condition(0) for _ in range(4)]
    array = u.Array.of(listed(tests).expr).reshape(2, 2)
    if source.rng.random() < 0.5:
        row = [source.condition(0) for _ in range(2)]
        items = [apply(u.implies, operator.le, *pair) for pair in zip(tests, row * 2, strict=True)]
        return u.implies(array, listed(row).expr), items
    row, other = [source.narrow(depth) for _ in range(2)], source.narrow(0)
    items = [chosen(*pair, other) for pair in zip(tests, row * 2, strict=True)]
    return u.if_then_else(array, listed(row).expr, other.expr), items
