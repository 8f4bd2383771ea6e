"""What puzzles on a rectangular grid share: its graphs, neighbours, lines and regions."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...core.board_moves import BoardMove, generators
from ...core.iterables import items_of
from ...core.limits import check_size
from ...core.numbers import whole
from ...core.unknowns import Cell, cell_name
from ...runtime.errors import ModelError

if TYPE_CHECKING:
    import networkx as nx

_STRAIGHT = (-1, 0), (0, -1), (0, 1), (1, 0)
_DIAGONAL = (-1, -1), (-1, 1), (1, -1), (1, 1)


class Grid:
    """A rectangle of cells, each named (row, column) from 0, some of which hold a clue.

    A corner is named like the cell below it and to its right. Going through a grid gives its
    cells, row by row.

    Args:
        rows: A list of values for each row, with None for a blank.

    Attributes:
        shape: The number of rows, and of columns.
        clues: A dict from each cell that is not blank to its value.
        lines: The cells of each row, and then those of each column.
        named_lines: A dict of the same, from "row 1" and "column 1" on.

    `cell in grid` tests whether a cell is one of its own.

    >>> from unriddle import Grid
    >>> grid = Grid([[None, 3], [1, None]])
    >>> grid.shape, grid.clues, (2, 0) in grid
    ((2, 2), {(0, 1): 3, (1, 0): 1}, False)
    """

    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        try:
            values = [list(row) for row in items_of(rows)]
        except TypeError:
            values = []
        if isinstance(rows, str | Grid) or len(set(map(len, values))) != 1 or not values[0]:
            raise ModelError("a grid is a list of rows, which are lists of the same length")
        self.shape = height, width = len(values), len(values[0])
        check_size(variables=height * width)
        self.clues = {(r, c): v for r, c in self if (v := values[r][c]) is not None}
        across = [[(r, c) for c in range(width)] for r in range(height)]
        self.lines = across + [list(column) for column in zip(*across, strict=True)]

    @property
    def named_lines(self) -> dict[str, list[Cell]]:
        names = [f"row {r + 1}" for r in range(self.shape[0])]
        names += [f"column {c + 1}" for c in range(self.shape[1])]
        return dict(zip(names, self.lines, strict=True))

    @classmethod
    def blank(cls, height: int, width: int) -> Grid:
        """A grid with no clues.

        Args:
            height, width: Its number of rows, and of columns.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 2))
        [(0, 0), (0, 1)]
        """
        check_size(variables=max(height, 0) * max(width, 0))
        return cls([[None] * width] * height)

    def __iter__(self) -> Iterator[Cell]:
        return itertools.product(range(self.shape[0]), range(self.shape[1]))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def graph(self) -> nx.Graph[Cell]:
        """The networkx graph of the cells, with an edge wherever two share a side.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 2).graph().edges)
        [((0, 0), (0, 1))]
        """
        return _lattice(*self.shape)

    def corner_graph(self) -> nx.Graph[Cell]:
        """The networkx graph of the corners, with an edge for each side of a cell.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 2).corner_graph().number_of_edges()
        7
        """
        graph = _lattice(self.shape[0] + 1, self.shape[1] + 1)
        graph.graph["nodes"] = "corners"  # So that explanations call its edges the sides of cells.
        return graph

    def sides(self, cell: Cell) -> list[tuple[Cell, Cell]]:
        """A cell's four sides, clockwise from the top, as edges of `corner_graph`.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 1).sides((0, 0))[0]
        ((0, 0), (0, 1))
        """
        r, c = cell
        return list(itertools.pairwise([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]))

    def neighbours(self, cell: Cell, *, diagonal: bool = False) -> list[Cell]:
        """The cells that share a side with this one.

        Args:
            cell: Its row and column.
            diagonal: Whether to include those that share only a corner.

        >>> from unriddle import Grid
        >>> Grid.blank(3, 3).neighbours((0, 0), diagonal=True)
        [(0, 1), (1, 0), (1, 1)]
        """
        steps = _STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT
        return [near for r, c in steps if (near := (cell[0] + r, cell[1] + c)) in self]

    def ray(self, cell: Cell, step: Cell) -> Iterator[Cell]:
        """The cells beyond this one in a straight line, as far as the grid's edge.

        Args:
            cell: Its row and column.
            step: What each step adds to those: (0, 1) goes right, and (1, 0) goes down.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 3).ray((0, 0), (0, 1)))
        [(0, 1), (0, 2)]
        """
        if not any(step):
            raise ModelError("a ray's step must move: write (0, 1) to go right")
        while (cell := (cell[0] + step[0], cell[1] + step[1])) in self:
            yield cell

    def blocks(self, height: int, width: int) -> list[list[Cell]]:
        """The cells of every rectangle of this size. They overlap.

        Args:
            height, width: The size.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 3).blocks(1, 2)
        [[(0, 0), (0, 1)], [(0, 1), (0, 2)]]
        """
        tops, lefts = range(self.shape[0] - height + 1), range(self.shape[1] - width + 1)
        return [
            list(itertools.product(range(top, top + height), range(left, left + width)))
            for top, left in itertools.product(tops, lefts)
        ]

    def regions(self) -> dict[Any, list[Cell]]:
        """A dict from each value to the cells that hold it.

        >>> from unriddle import Grid
        >>> Grid(["AB", "AA"]).regions()
        {'A': [(0, 0), (1, 0), (1, 1)], 'B': [(0, 1)]}
        """
        regions: dict[Any, list[Cell]] = {}
        for cell, value in self.clues.items():
            regions.setdefault(value, []).append(cell)
        return regions

    def cut(self, rng: random.Random, largest: int, *, distinct: bool = False) -> list[list[Cell]]:
        """Cut the grid by chance into connected cages. Few have just one cell.

        Args:
            rng: A `random.Random`.
            largest: The most cells in a cage.
            distinct: Whether no cage may hold a value twice.

        >>> from random import Random
        >>> from unriddle import Grid
        >>> Grid(["AAB"]).cut(Random(1), 3, distinct=True)
        [[(0, 0)], [(0, 1), (0, 2)]]
        """
        if (largest := whole(largest, "the largest cage")) < 1:
            raise ModelError(f"a cage cannot have {largest} cells: give 1 or more")
        cage_of: dict[Cell, list[Cell]] = {}

        def fits(cell: Cell, cage: list[Cell]) -> bool:
            repeats = distinct and self.clues.get(cell) in map(self.clues.get, cage)
            return len(cage) < largest and not repeats

        for first in rng.sample(list(self), len(self)):
            if first in cage_of:
                continue
            cage_of[first] = cage = [first]
            for _ in range(rng.randint(min(2, largest), largest) - 1):
                beside = [near for cell in cage for near in self.neighbours(cell)]
                if free := [cell for cell in beside if cell not in cage_of and fits(cell, cage)]:
                    cage.append(rng.choice(free))
                    cage_of[cage[-1]] = cage
            hosts = [cage_of[near] for near in self.neighbours(first) if near in cage_of]
            if len(cage) == 1 and (hosts := [host for host in hosts if fits(first, host)]):
                cage_of[first] = rng.choice(hosts)
                cage_of[first].append(first)
        return [sorted(cage_of[cell]) for cell in self if cell == min(cage_of[cell])]

    def symmetries(self, *, corners: bool = False) -> list[BoardMove]:
        """Like `turns_and_flips`, but only for those that leave the clues as they are.

        Args:
            corners: Whether they are to move the corners, and not the cells.

        >>> from unriddle import Grid
        >>> [move((0, 0)) for move in Grid(["AB", "AB"]).symmetries()]
        [(1, 0)]
        """

        def keeps_clues(move: BoardMove) -> bool:
            return all(self.clues.get(move(cell)) == clue for cell, clue in self.clues.items())

        moves = generators(*self.shape, keeps_clues)
        return [replace(x, rows=x.rows + corners, cols=x.cols + corners) for x in moves]

    def rows(self, values: Mapping[Cell, Any]) -> list[list[Any]]:
        """A list for each row, as `Board` takes them, with these values and None elsewhere.

        Args:
            values: A dict from cells to values.

        >>> from unriddle import Grid
        >>> Grid(["AB", "AA"]).rows({(1, 0): 7})
        [[None, None], [7, None]]
        """
        if outside := [cell for cell in values if cell not in self]:
            raise ModelError(f"{outside[0]} is not in this grid, whose shape is {self.shape}")
        return [[values.get(cell) for cell in line] for line in self.lines[: self.shape[0]]]

    def name(self, cell: Cell) -> str:
        """What to call a cell in a message. People count from 1, so this does too.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 2).name((0, 1))
        'r1c2'
        """
        return cell_name(cell)

    def label(self, cell: Cell) -> str:
        """A label for the clue in a cell: its name and its value.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid([[None, 3]]).label((0, 1))
        'r1c2 = 3'
        """
        return f"{self.name(cell)} = {self.clues.get(cell)}"


def _lattice(height: int, width: int) -> nx.Graph[Cell]:
    import networkx as nx  # Late: it is slow to import.

    return nx.grid_2d_graph(height, width)
