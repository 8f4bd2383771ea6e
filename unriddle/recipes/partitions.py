"""Dividing a grid into regions.

A partition is held as an exact cover, with a Boolean for each part that a region may take. The
number of a cell's region is only a term over those: a variable for it would double the time that a
Shikaku takes.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar, cast

from ..core.arithmetic import Sum
from ..core.conditions import Or
from ..core.domain import BOOLEAN, Domain
from ..core.expressions import BoolVariable, Expr, Variable
from ..core.limits import MAX_TERMS, check_size
from ..core.model import Model, Rule
from ..core.structure import GridFigure, Structure
from ..core.types import Condition
from ..core.unknowns import Cell, Unknown, cell_name, in_words, is_cell
from ..puzzles.grids import BaseGrid
from ..runtime.errors import ModelError
from ..runtime.garbage import collector_paused

Key = TypeVar("Key", bound=Hashable)


class Partition(Structure, Generic[Key]):
    """A grid in regions. `solution[partition]` has the number of each cell's region, row by row.

    The regions are numbered from 1, in the order in which they were given, and a hole is None.
    `partition[cell]` is the term for that number.
    Hints say whether a cell is in a region, and call that by its key.
    """

    kind = "partition"

    def __init__(
        self,
        name: str,
        grid: BaseGrid,
        regions: Mapping[Key, Iterable[Iterable[Cell]]],
        holes: Iterable[Cell],
    ) -> None:
        super().__init__(name)
        self.grid = grid
        #: The cells of each variable's part, and the number of its region.
        self._cells: list[tuple[Cell, ...]] = []
        self._numbers: list[int] = []
        #: The places of the variables of each region, and of those whose parts hold each cell.
        self._places: dict[Key, range] = {}
        self._over: dict[Cell, list[int]] = {cell: [] for cell in grid}
        for hole in holes:
            self._over.pop(hole, None)
        size, listed = 0, dict[int, tuple[object, range]]()  # Regions may share one generator.
        for number, (key, parts) in enumerate(regions.items(), 1):
            first = len(self._cells)
            shared = listed.get(id(parts))
            for part in [self._cells[at] for at in shared[1]] if shared else parts:
                self._cells.append(cells := tuple(part))
                if not cells:
                    raise ModelError(f"a part of {name} is empty: give each part some cells")
                if (size := size + len(cells)) > MAX_TERMS:
                    check_size(terms=size)
            self._places[key] = range(first, len(self._cells))
            listed[id(parts)] = parts, self._places[key]
            self._numbers += [number] * len(self._places[key])
        try:
            for place, cells in enumerate(self._cells):
                for cell in cells:
                    if place not in (over := self._over[cell])[-1:]:  # A cell may be its own image.
                        over.append(place)
        except (KeyError, TypeError):
            raise ModelError(
                f"a part of {name} holds {cell!r:.40}, which is a hole or no cell of the grid: "
                "give each region a list of parts, and each part a list of cells"
            ) from None

    def choices(self, key: Key) -> dict[tuple[Cell, ...], Condition]:
        """A dict from the cells of each part that a region may take to the condition that it does.

        Args:
            key: The region's.

        >>> from unriddle import Grid, Model, count, partition
        >>> model, halves = Model(), [[(0, 0)], [(0, 1)]]
        >>> cut = partition(model, Grid.blank(1, 2), {"A": halves, "B": halves})
        >>> model.add(sum(cut.choices("A").values()) == 1)
        >>> count(model)
        2
        """
        return {self._cells[at]: cast(Condition, self.variables[at]) for at in self._own(key)}

    def region(self, key: Key) -> dict[Cell, Condition]:
        """A dict from each cell that a region may hold to the condition that it does.

        Args:
            key: The region's.

        >>> from unriddle import Grid, Model, partition, solve
        >>> model, halves = Model(), [[(0, 0)], [(0, 1)]]
        >>> cut = partition(model, Grid.blank(1, 2), {"A": halves, "B": halves})
        >>> model.add(cut.region("A")[0, 1], cut[0, 0] != cut[0, 1])
        >>> solve(model).solution[cut]
        [[2, 1]]
        """
        ways: dict[Cell, list[Any]] = {}
        for place in self._own(key):
            for cell in self._cells[place]:
                ways.setdefault(cell, []).append(self.variables[place])
        return {cell: Or(each) if each[1:] else each[0] for cell, each in ways.items()}

    def __getitem__(self, cell: Cell) -> Expr:
        return self._number(self._cell(cell))

    def _cell(self, cell: Cell) -> Cell:
        if not is_cell(cell) or cell not in self._over:
            raise ModelError(f"{self.name} has no cell {cell!r:.40}: give a row and a column")
        return cell

    def _own(self, key: Key) -> range:
        if key not in self._places:
            raise ModelError(f"{self.name} has no region {key!r:.40}: give one of its keys")
        return self._places[key]

    def _covers(self, labels: Mapping[Cell, str]) -> dict[Cell, tuple[Expr, str | None]]:
        """For enough of the cells, the condition that it is in one part, and any label."""
        over, clues = self._over, {self._cell(cell): text for cell, text in labels.items()}
        # Neighbours often lie in just the same parts, and one rule then serves for them all.
        plain = dict(zip(map(tuple, over.values()), over, strict=True))
        if () in plain:  # As a clue, it tells `explain` where to point.
            stranded = next(cell for cell in over if not over[cell])
            clues.setdefault(stranded, f"some region reaches {cell_name(stranded)}")
        for cell in clues:
            plain.pop(tuple(over[cell]), None)
        variable = self.variables.__getitem__
        return {
            cell: (Sum(map(variable, over[cell]), [1] * len(over[cell])) == 1, clues.get(cell))
            for cell in [*clues, *plain.values()]
        }

    def _number(self, cell: Cell) -> Expr:
        over = self._over[cell]
        return Sum([self.variables[at] for at in over], [self._numbers[at] for at in over])

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        return BoolVariable(index, f"{self.name}.part[{place}]", domain)

    def value(self, assignment: Sequence[int]) -> list[list[int | None]]:
        taken = (at for at, variable in enumerate(self.variables) if assignment[variable.index])
        return self.grid.rows({x: self._numbers[at] for at in taken for x in self._cells[at]})

    def values_for(self, value: Iterable[Iterable[int | None]], /) -> list[int]:
        """Of a region's parts that fit in it, the largest are taken first."""
        lines = zip(self.grid.lines[: self.grid.shape[0]], value, strict=True)
        free = {cell: n for line, row in lines for cell, n in zip(line, row, strict=True)}
        values = [0] * len(self.variables)
        for place, cells in sorted(enumerate(self._cells), key=lambda each: -len(each[1])):
            if all(free[cell] == self._numbers[place] for cell in cells):
                free |= dict.fromkeys(cells)
                values[place] = 1
        return values

    def holds(self, value: Iterable[Iterable[int | None]], assignment: Sequence[int]) -> bool:
        return [*map(list, value)] == self.value(assignment)

    def outline(self) -> list[list[Any]]:
        return self.grid.rows({cell: self._number(cell) for cell in self._over})

    def terms(self) -> dict[str, Any]:
        return {f"{self.name}[{r}, {c}]": self._number((r, c)) for r, c in self._over}

    def unknowns(self) -> list[Unknown]:
        found = []
        for key in self._places:
            region = f"region {cell_name(key) if is_cell(key) else in_words(key)}"
            found += [
                Unknown(holds, (cell_name(cell),), (self.name, (key, cell)), (cell,), route=region)
                for cell, holds in sorted(self.region(key).items())
                if cell != key
            ]
        return found

    def described(self) -> str:
        return f"a partition of {len(self._over)} cells into {len(self._places)} regions"

    def figure(self, value: list[list[int | None]]) -> GridFigure:
        return GridFigure([[str(number or "") for number in row] for row in value])


def partition(
    model: Model,
    grid: BaseGrid,
    regions: Mapping[Key, Iterable[Iterable[Cell]]],
    name: str = "grid",
    *,
    holes: Iterable[Cell] = (),
    labels: Mapping[Cell, str] | None = None,
) -> Partition[Key]:
    """Add to the model a division of a grid into regions, each of which is made of whole parts.

    Every cell is in just one of the parts that are taken. Any other rule is yours to add, such as
    that a region is connected.

    Args:
        model: The model to add it to.
        grid: A `Grid`, `HexGrid` or `TriangleGrid`.
        regions: A dict from each region's key, such as the cell of its clue, to the parts that it
            may take. A part is a list of cells.
        name: Its name in solutions.
        holes: The cells that are in no region.
        labels: A dict from cells to labels. That such a cell is in one region is then a clue.

    The parts say what shapes there may be:

    - For any shape, each is one cell.
    - For one shape from a list, such as rectangles, each is a whole shape, and holds the clue.
    - For a symmetric shape, each is a cell and its images.

    Solutions differ if they take different parts, so give no two ways to make the same region.

    >>> from unriddle import Grid, Model, connected, partition, solve
    >>> model, grid = Model(), Grid([[4, None, None], [None, 2, None]])
    >>> cut = partition(model, grid, dict.fromkeys(grid.clues, [[cell] for cell in grid]))
    >>> for cell, size in grid.clues.items():
    ...     inside = cut.region(cell)
    ...     model.add(inside[cell], sum(inside.values()) == size, connected(grid, inside))
    >>> model.add(cut[1, 0] == cut[0, 0])
    >>> solve(model).solution["grid"]
    [[1, 1, 1], [1, 2, 2]]
    """
    if not (
        isinstance(model, Model) and isinstance(grid, BaseGrid) and isinstance(regions, Mapping)
    ):
        raise ModelError(
            "write partition(model, Grid(rows), {key: parts}), with a key for each region"
        )
    with collector_paused():
        made = Partition(name, grid, regions, holes)
        model._declare(made, [BOOLEAN] * len(made._cells))
        caller = sys._getframe(1)
        place = caller.f_code.co_filename, caller.f_lineno
        model._add_rules(
            [
                Rule(once, label, *place, None if label else f"{cell_name(cell)} is in one region")
                for cell, (once, label) in made._covers(labels or {}).items()
            ]
        )
    return made
