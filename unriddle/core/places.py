"""Pairs that remember the grid of hexagons or triangles that they came from.

A model has no grid, only keys, nodes and shapes. Through these, its pictures and hints find one.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


class Place(tuple[int, int]):
    """A cell, a corner or a shape. It is equal to the plain pair, and prints as that does."""

    grid: Any = None

    def _make(self, items: Iterable[int]) -> Place:
        """Our copies of a puzzle's arguments remake a tuple by this, as if it were a named one."""
        place = type(self)(items)
        place.grid = self.grid
        return place


class Corner(Place):
    """It may be equal to a cell, and yet be somewhere else."""


def grid_of(places: Iterable[object]) -> Any:
    """The grid that any of them came from. Squares are plain pairs, so for those it is None."""
    return next((x.grid for x in places if isinstance(x, Place) and x.grid is not None), None)


def has_corners(places: Iterable[object]) -> bool:
    return any(isinstance(place, Corner) for place in places)
