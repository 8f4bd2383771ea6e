"""Small random grids, with a geometry of their own in whole numbers: a cell is its corners."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from operator import sub
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

import unriddle as u

Cell: TypeAlias = tuple[int, ...]
_Figure: TypeAlias = frozenset[frozenset[Cell]]


class Geometry(NamedTuple):
    """`turns` generate the rotations. A corner's last coordinate goes from left to right."""

    corners: Callable[..., Iterable[Cell]]
    turns: list[Callable[..., Cell]]

    def graph(self, cells: Sequence[Cell], diagonal: bool) -> Any:
        """Neighbours share two corners, or diagonally one."""
        graph: Any = nx.empty_graph(cells)
        for a, b in combinations(cells, 2):
            if len({*self.corners(*a)} & {*self.corners(*b)}) >= 2 - diagonal:
                graph.add_edge(a, b, weight=1)
        return graph

    def placements(
        self, piece: Sequence[Cell], cells: Sequence[Cell], turn: bool, flip: bool
    ) -> list[frozenset[Cell]]:
        """It tries every set of as many cells."""
        motions = self.turns * turn + [_mirrored] * flip
        images = [self._figure(piece)]
        for each in images:  # It grows.
            moved = {_slid_home([[move(*x) for x in cell] for cell in each]) for move in motions}
            images += moved.difference(images)
        return [frozenset(x) for x in combinations(cells, len(piece)) if self._figure(x) in images]

    def _figure(self, cells: Iterable[Cell]) -> _Figure:
        return _slid_home([[*self.corners(*cell)] for cell in cells])


def _slid_home(cells: list[list[Cell]]) -> _Figure:
    least = min(map(min, cells))
    return frozenset(frozenset(tuple(map(sub, x, least)) for x in cell) for cell in cells)


def _mirrored(*corner: int) -> Cell:
    return *corner[:-1], -corner[-1]


def _box(*cell: int) -> Iterable[Cell]:
    return product(*((x, x + 1) for x in cell))


def _hexagon(r: int, c: int) -> Iterable[Cell]:
    steps = [(-2, 0), (2, 0), *product((-1, 1), repeat=2)]
    return [(3 * r + down, 2 * c - r + across) for down, across in steps]


def _triangle(r: int, c: int) -> Iterable[Cell]:
    apex, base = (r + 1, r) if (r + c) % 2 else (r, r + 1)
    return [(apex, c), (base, c - 1), (base, c + 1)]


CUBES = Geometry(_box, [lambda z, y, x: (z, x, -y), lambda z, y, x: (y, x, z)])
PLANES: dict[Any, Geometry] = {
    u.Grid: Geometry(_box, [lambda y, x: (x, -y)]),
    u.HexGrid: Geometry(_hexagon, [lambda y, x: ((y + 3 * x) // 2, (x - y) // 2)]),
    u.TriangleGrid: Geometry(_triangle, [lambda y, x: ((y + x) // 2, (x - 3 * y) // 2)]),
}


def random_grid(rng: random.Random, most_cells: int) -> tuple[Any, Geometry]:
    kind, height = rng.choice([*PLANES]), rng.choice([1, 2, 2, 2, 3])
    return kind.blank(height, most_cells // height), PLANES[kind]
