"""Random tilings of a few squares, hexagons, triangles or cubes, with their meanings."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import unriddle as u

from .grids import CUBES, Cell, random_grid
from .paired import Paired, RandomStructure

_Laid: TypeAlias = list[tuple[str, frozenset[Cell]]]
_MOST_ASSIGNMENTS = 512


class RandomTiling(RandomStructure):
    """The pieces are cut from the board, so that most can be laid."""

    def __init__(self, rng: random.Random, model: u.Model) -> None:
        self.rng = rng
        self.turn, self.flip = rng.random() < 0.7, rng.choice([None, True, False])
        self.reuse, self.cover = rng.random() < 0.4, rng.random() < 0.5
        while self._cut() > _MOST_ASSIGNMENTS:
            pass
        options: Any = self.turn, self.flip, self.reuse, self.cover
        tiling = u.tiling(model, self.cells, self.pieces, "tiling", *options)
        super().__init__(model, [(tiling.values_for(x), x) for x in self._tilings()])
        name, (a, b) = rng.choice([*self.pieces]), rng.sample(self.cells, 2)
        listed = u.placements(self.pieces[name], self.cells, self.turn, self.flip)
        lies_on_b = u.any_of(tiling.uses(name, cells) for cells in listed if b in cells)

        def covers(cell: Cell) -> Callable[[_Laid], bool]:
            return lambda laid: any(x == name and cell in cells for x, cells in laid)

        self.numbers = [
            self.asked(tiling.count(name), lambda laid: sum(x == name for x, _ in laid))
        ]
        self.flags: list[Paired] = [
            self.asked(tiling.at(a) == name, covers(a)),
            self.asked(lies_on_b, covers(b)),
            self.asked(tiling.covered(b), lambda laid: any(b in cells for _, cells in laid)),
            self.asked(tiling.together(a, b), lambda laid: any({a, b} <= x for _, x in laid)),
        ]

    def _cut(self) -> int:
        """Choose a board and pieces. Returns how many assignments their variables will have."""
        rng = self.rng
        grid, geometry = random_grid(rng, 6)
        if is_solid := rng.random() < 0.25:
            grid, geometry = itertools.product(range(2), repeat=3), CUBES
        self.cells = rng.sample([*grid], rng.randint(3, 6 + 2 * is_solid))
        ends = [0, *sorted(rng.sample(range(1, len(self.cells) + 1), rng.randint(1, 3)))]
        if self.cover and not self.reuse and rng.random() < 0.9:
            ends[-1] = len(self.cells)
        parts = (self.cells[a:b] for a, b in itertools.pairwise(ends))
        self.pieces = dict(zip("LIT", parts, strict=False))
        flip = not is_solid if self.flip is None else self.flip
        self.ways = [
            [(name, cells) for cells in geometry.placements(piece, self.cells, self.turn, flip)]
            for name, piece in self.pieces.items()
        ]
        by_cells = (len(self.pieces) + 1) ** len(self.cells)
        return int(max(2 ** sum(map(len, self.ways)) if self.reuse else 0, by_cells))

    def _tilings(self) -> Iterator[_Laid]:
        every = [*itertools.chain(*self.ways)]
        subsets = (x for size in range(len(every) + 1) for x in itertools.combinations(every, size))
        laid: Sequence[Any]
        for laid in subsets if self.reuse else itertools.product(*self.ways):
            covered = [cell for _, cells in laid for cell in cells]
            if len({*covered}) == len(covered) >= self.cover * len(self.cells):
                yield [*laid]
