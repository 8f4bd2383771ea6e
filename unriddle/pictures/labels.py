"""Names beside the points of a map, each where it hides least."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from .picture import Point, width_of

_SIDES = (1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)
_SHRINKINGS = 1, 0.75, 0.55, 0.4
#: What it costs to cover a pixel of a name or a point. One of the line costs 1.
_TAKEN = 10_000


def placed(
    names: Sequence[str], points: Sequence[Point], line: Sequence[Point], size: float, page: Point
) -> Iterator[tuple[str, float, float, float]]:
    """Each name, its middle and its size. It shrinks before it covers a point or another name."""
    cost = np.zeros((math.ceil(page[0]) + 1, math.ceil(page[1]) + 1), np.int32)

    def box(x: float, y: float, wide: float, high: float) -> tuple[slice, slice]:
        left, top = max(round(x - wide), 0), max(round(y - high), 0)
        return slice(left, round(x + wide)), slice(top, round(y + high))

    for a, b in pairwise(line):
        xs, ys = np.linspace(a, b, 2 + int(math.dist(a, b))).astype(int).T
        cost[xs, ys] = 1
    for x, y in points:
        cost[box(x, y, size / 4, size / 4)] = _TAKEN
    for name, (x, y) in zip(names, points, strict=True):
        for letter in (round(size * shrinking, 1) for shrinking in _SHRINKINGS):
            wide, high = letter * (0.31 * width_of(name) + 0.1), 0.5 * letter
            options = []
            for dx, dy in _SIDES:
                gap = size * (0.3 if dx and dy else 0.45)
                u, v = x + dx * (wide + gap), y + dy * (high + gap)
                options.append((int(cost[box(u, v, wide, high)].sum()), u, v))
            hidden, u, v = min(options, key=lambda option: option[0])
            if hidden < _TAKEN:
                break
        cost[box(u, v, wide, high)] = _TAKEN
        yield name, u, v, letter
