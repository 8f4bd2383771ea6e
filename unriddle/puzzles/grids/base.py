"""What grids of every shape share: their graphs, neighbours, lines, regions and geometry."""

from __future__ import annotations

import cmath
import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, ClassVar

from ...core.numbers import whole
from ...core.unknowns import Cell, cell_name
from ...runtime.errors import ModelError

if TYPE_CHECKING:
    import networkx as nx

#: Across and down the page.
Point = tuple[float, float]
#: A turn or a flip of the plane, whose points are complex numbers.
Motion = Callable[[complex], complex]


class BaseGrid(ABC):
    """What `Grid`, `HexGrid` and `TriangleGrid` all offer, so that one model can serve for each.

    Cells and corners are pairs (row, column), from 0. Going through a grid gives its cells, row
    by row, and `cell in grid` tests whether a cell is one of its own.

    Attributes:
        shape: The number of rows, and of columns.
        clues: A dict from each cell that is not blank to its value.
        lines: The cells of each row, and then those of each straight line that crosses the rows.
        named_lines: A dict of the same, from "row 1" on.
        directions: The steps that `ray` takes along those lines, clockwise from the right.
    """

    directions: ClassVar[tuple[Cell, ...]]
    shape: tuple[int, int]
    clues: dict[Cell, Any]
    lines: list[list[Cell]]

    @property
    @abstractmethod
    def named_lines(self) -> dict[str, list[Cell]]: ...

    @abstractmethod
    def corners(self, cell: Cell) -> list[Cell]:
        """A cell's corners, clockwise from the top, as nodes of `corner_graph`.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 1).corners((0, 0))
        [(0, 0), (0, 1), (1, 1), (1, 0)]
        """

    @abstractmethod
    def centre(self, cell: Cell) -> Point:
        """Where a cell is, across and down the page. Its neighbours are at a distance of 1.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 2).centre((0, 1))
        (1.5, 0.5)
        """

    @abstractmethod
    def point(self, corner: Cell) -> Point:
        """Where a corner is, on the same scale as `centre`.

        Args:
            corner: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 2).point((0, 1))
        (1, 0)
        """

    @abstractmethod
    def symmetries(self, *, corners: bool = False) -> Sequence[Callable[[Any], Any]]:
        """Generators for the turns and flips that leave the board and its clues as they are."""

    @abstractmethod
    def _own(self, cell: Cell) -> Cell | None:
        """The cell as the grid gives it out, or None if it is off the board."""

    @abstractmethod
    def _cell_at(self, x: float, y: float) -> Cell:
        """The inverse of `centre`. Every turn and flip about (0, 0) takes cells to cells."""

    @abstractmethod
    def _steps(self, cell: Cell, diagonal: bool) -> Iterable[Cell]:
        """What leads from a cell to each of its neighbours."""

    def _after(self, cell: Cell, step: Cell) -> Cell:
        return cell[0] + step[0], cell[1] + step[1]

    def __iter__(self) -> Iterator[Cell]:
        return itertools.chain.from_iterable(self.lines[: self.shape[0]])

    def __contains__(self, cell: Cell) -> bool:
        return self._own(cell) is not None

    def __len__(self) -> int:
        return sum(map(len, self.lines[: self.shape[0]]))

    def graph(self, *, diagonal: bool = False) -> nx.Graph[Cell]:
        """The networkx graph of the cells, with an edge wherever two share a side.

        Args:
            diagonal: Whether to join those that share only a corner, too.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 2).graph().edges)
        [((0, 0), (0, 1))]
        >>> Grid.blank(2, 2).graph(diagonal=True).number_of_edges()
        6
        """
        return _graph(self, self._pairs(diagonal))

    def _pairs(self, diagonal: bool) -> Iterable[tuple[Cell, Cell]]:
        pairs = ((cell, near) for cell in self for near in self.neighbours(cell, diagonal=diagonal))
        return _in_order(pair for pair in pairs if pair[0] < pair[1])

    def corner_graph(self) -> nx.Graph[Cell]:
        """The networkx graph of the corners, with an edge for each side of a cell.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 2).corner_graph().number_of_edges()
        7
        """
        graph = self._joined_corners()
        graph.graph["nodes"] = "corners"  # So that explanations call its edges the sides of cells.
        return graph

    def _joined_corners(self) -> nx.Graph[Cell]:
        sides = {(min(side), max(side)) for cell in self for side in self.sides(cell)}
        return _graph(sorted({corner for side in sides for corner in side}), _in_order(sides))

    def sides(self, cell: Cell) -> list[tuple[Cell, Cell]]:
        """A cell's sides, clockwise from the top, as edges of `corner_graph`.

        Args:
            cell: Its row and column.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 1).sides((0, 0))[0]
        ((0, 0), (0, 1))
        """
        corners = self.corners(cell)
        return list(itertools.pairwise([*corners, corners[0]]))

    def neighbours(self, cell: Cell, *, diagonal: bool = False) -> list[Cell]:
        """The cells that share a side with this one.

        Args:
            cell: Its row and column.
            diagonal: Whether to include those that share only a corner.

        >>> from unriddle import Grid
        >>> Grid.blank(3, 3).neighbours((0, 0), diagonal=True)
        [(0, 1), (1, 0), (1, 1)]
        """
        steps = self._steps(cell, diagonal)
        return [near for r, c in steps if (near := self._own((cell[0] + r, cell[1] + c)))]

    def ray(self, cell: Cell, step: Cell) -> Iterator[Cell]:
        """The cells beyond this one in a straight line, as far as the grid's edge.

        Args:
            cell: Its row and column.
            step: One of `directions`, such as (0, 1) to go right. On squares and hexagons it is
                what each step adds to the cell, and may be any other pair.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 3).ray((0, 0), (0, 1)))
        [(0, 1), (0, 2)]
        """
        if not any(step):
            raise ModelError("a ray's step must move: write (0, 1) to go right")
        while beyond := self._own(cell := self._after(cell, step)):
            yield beyond

    def sight(self, cell: Cell, walls: Iterable[Cell] = ()) -> list[Cell]:
        """The other cells that are seen from this one along its lines, as far as a wall.

        Args:
            cell: Its row and column.
            walls: The cells that block the view, and are not seen themselves. A set is quickest.

        >>> from unriddle import Grid
        >>> Grid.blank(2, 4).sight((0, 0), walls={(0, 2)})
        [(0, 1), (1, 0)]
        """
        blocked = _quick_to_search(walls)
        rays = (self.ray(cell, step) for step in self.directions)
        seen = (itertools.takewhile(lambda each: each not in blocked, ray) for ray in rays)
        # Two of a triangle's lines go through each of its neighbours.
        return list(dict.fromkeys(itertools.chain.from_iterable(seen)))

    def runs(self, walls: Iterable[Cell]) -> list[list[Cell]]:
        """The pieces into which walls cut the `lines`, even those of one cell.

        Args:
            walls: The cells that are in no run.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 4).runs([(0, 2)])[:2]
        [[(0, 0), (0, 1)], [(0, 3)]]
        """
        blocked = _quick_to_search(walls)
        return [
            list(run)
            for line in self.lines
            for is_wall, run in itertools.groupby(line, blocked.__contains__)
            if not is_wall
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

    def orientations(
        self, cells: Iterable[Cell], *, turn: bool = True, flip: bool = True
    ) -> list[list[Cell]]:
        """The different ways in which a piece can lie, beginning with the one that is given.

        Each is sorted, and is as far up and to the left as it can be with no negative coordinate.

        Args:
            cells: The piece, which need not be on the board.
            turn: Whether it may be rotated.
            flip: Whether it may be mirrored. Without `turn`, that is only from left to right.

        >>> from unriddle import Grid
        >>> Grid.blank(3, 3).orientations([(4, 4), (4, 5)])
        [[(0, 0), (0, 1)], [(0, 0), (1, 0)]]
        """
        centres, found = {complex(*self.centre(cell)) for cell in cells}, []
        for motion in self._motions(turn, flip):
            image = sorted(self._cell_at(z.real, z.imag) for z in map(motion, centres))
            top, left = (min((cell[axis] for cell in image), default=0) for axis in (0, 1))
            homes = (self.shifted(image, (top, left), (0, column)) for column in (0, 1))
            if (home := next(each for each in homes if each is not None)) not in found:
                found.append(home)
        return found

    def shifted(self, cells: Iterable[Cell], start: Cell, end: Cell) -> list[Cell] | None:
        """A piece's cells, after the slide that takes one cell to another, on the board or off.

        It is None if there is no such slide, as between triangles that point opposite ways.

        Args:
            cells: The piece.
            start, end: A cell, and where it goes.

        >>> from unriddle import Grid
        >>> Grid.blank(3, 3).shifted([(0, 0), (0, 1)], (0, 0), (2, 1))
        [(2, 1), (2, 2)]
        """
        down, across = end[0] - start[0], end[1] - start[1]
        return [(r + down, c + across) for r, c in cells]

    def _motions(self, turn: bool = True, flip: bool = True) -> list[Motion]:
        """The turns about (0, 0), from the smallest; and then each again, after a flip."""

        def motion(turns: int, flips: bool) -> Motion:
            factor = cmath.rect(1, cmath.tau * turns / len(self.directions))
            return lambda z: factor * (-z.conjugate() if flips else z)

        turns = range(len(self.directions) if turn else 1)
        return [motion(each, flips) for flips in (False, True)[: 1 + flip] for each in turns]

    def rows(self, values: Mapping[Cell, Any]) -> list[list[Any]]:
        """A list for each row, as the grid is made from, with these values and None elsewhere.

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


def _quick_to_search(cells: Iterable[Cell]) -> Container[Cell]:
    return cells if isinstance(cells, Set | Mapping) else set(cells)


def _graph(nodes: Iterable[Cell], edges: Iterable[tuple[Cell, Cell]]) -> nx.Graph[Cell]:
    import networkx as nx  # Late: it is slow to import.

    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def _in_order(edges: Iterable[tuple[Cell, Cell]]) -> list[tuple[Cell, Cell]]:
    """Stored proofs and checkpoints depend on this order: those between rows, then those along."""
    return sorted(edges, key=lambda edge: (edge[0][0] == edge[1][0], edge))
