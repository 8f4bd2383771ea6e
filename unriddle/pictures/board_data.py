"""What stands on a board, apart from how it is drawn."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import pairwise
from typing import Any, Literal

from ..runtime.errors import ModelError
from .picture import width_of

Cell = tuple[int, int]
Segment = tuple[Cell, Cell]


@dataclass
class BoardData:
    """The fields of a `Board`, which describes them. Its text and its painting both read these."""

    cells: Sequence[Sequence[Any]]
    _: KW_ONLY
    chequered: bool = False
    filled: Collection[Cell] = ()
    boxes: tuple[int, int] | None = None
    givens: Collection[Cell] | None = None
    cages: Sequence[tuple[Any, Collection[Cell]]] = ()
    path: Sequence[Cell] = ()
    row_clues: Sequence[Sequence[Any]] = ()
    column_clues: Sequence[Sequence[Any]] = ()
    caption: str = ""
    ruling: Literal["lines", "dots", "none"] = "lines"
    loop: Sequence[Cell] = ()
    lines: Sequence[Sequence[Cell]] = ()
    pearls: Mapping[Cell, str] = field(default_factory=dict)
    circled: Collection[Cell] = ()
    bridges: Mapping[Segment, int] = field(default_factory=dict)
    regions: Sequence[Sequence[Hashable]] = ()
    coloured: bool = False
    colours: Mapping[Cell, str] = field(default_factory=dict)
    notes: Mapping[Cell, Any] = field(default_factory=dict)
    sums: Mapping[Cell, tuple[Any, Any]] = field(default_factory=dict)
    outside: Mapping[Cell, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.labels = [[label_of(value) for value in row] for row in self.cells]
        self.rows, self.columns = len(self.labels), max(map(len, self.labels), default=0)
        self.widest = max((width_of(label) for row in self.labels for label in row), default=1) or 1
        self.filled = set(self.filled)
        if self.ruling not in ("lines", "dots", "none"):
            raise ModelError(f"ruling is {self.ruling!r}: use 'lines', 'dots' or 'none'")
        self._take_lines()
        self._take_clues()
        self._take_regions()

    def _take_lines(self) -> None:
        self.loop = self._places("loop", self.loop, "corner")
        self.lines = [self._places("lines", line) for line in _listed("lines", self.lines)]
        _check_straight("loop", pairwise(self.closed_loop()))
        _check_straight("lines", (step for line in self.lines for step in pairwise(line)))
        for ends, count in _dict("bridges", self.bridges).items():
            start, end = self._places("bridges", _pair("bridges", ends))
            _check_straight("bridges", [(start, end)])
            if start == end:
                raise ModelError(f"bridges: {start} is joined to itself")
            if count not in (0, 1, 2):
                raise ModelError(f"bridges: {ends} has {count!r}: use 0, 1 or 2")

    def _take_clues(self) -> None:
        self.circled = set(self._places("circled", self.circled))
        for name, clues in ("pearls", self.pearls), ("notes", self.notes), ("sums", self.sums):
            self._places(name, _dict(name, clues))
        for cell, colour in self.pearls.items():
            if colour not in ("w", "b"):
                raise ModelError(f"pearls: {cell} has {colour!r}: use 'w' or 'b'")
        for cell in self._places("colours", _dict("colours", self.colours)):
            if not re.fullmatch("[A-Za-z]+|#[0-9A-Fa-f]{3,8}", str(colour := self.colours[cell])):
                raise ModelError(f"colours: {cell} has {colour!r}: use a name, or '#e5484d'")
        for totals in self.sums.values():
            _pair("sums", totals)
        for cell in _dict("outside", self.outside):
            r, c = _coordinates("outside", cell)
            if max(-r, -c, r + 1 - self.rows, c + 1 - self.columns) != 1:
                raise ModelError(
                    f"outside: {cell} is not just beyond the board: "
                    f"use row -1 or {self.rows}, or column -1 or {self.columns}"
                )

    def _take_regions(self) -> None:
        self.regions = [_listed("regions", row) for row in _listed("regions", self.regions)]
        if self.regions and list(map(len, self.regions)) != list(map(len, self.labels)):
            raise ModelError("regions must have a label for each cell, in rows of the same lengths")
        # A board without regions is a single one. Holes are left out.
        regions = self.regions or [[0] * self.columns] * self.rows
        self.region_of = {
            (r, c): label
            for r, row in enumerate(regions)
            for c, label in enumerate(row)
            if label is not None
        }

    def _places(self, name: str, given: Any, kind: str = "cell") -> list[Cell]:
        places = [_coordinates(name, place) for place in _listed(name, given)]
        extra = kind == "corner"
        for r, c in places:
            if not (0 <= r < self.rows + extra and 0 <= c < self.columns + extra):
                raise ModelError(
                    f"{name}: {(r, c)} is not a {kind} of this {self.rows}×{self.columns} board"
                )
        return places

    def values(self) -> dict[Cell, str]:
        """The text of each cell that is not blank."""
        rows = enumerate(self.labels)
        return {(r, c): label for r, row in rows for c, label in enumerate(row) if label}

    def closed_loop(self) -> list[Cell]:
        return [*self.loop, *self.loop[:1]]

    def cell_borders(self) -> list[Segment]:
        return borders({cell: cell for cell in self.region_of})

    def box_borders(self) -> list[Segment]:
        if not self.boxes:
            return []
        height, width = self.boxes
        return borders({(r, c): (r // height, c // width) for r, c in self.region_of})


def label_of(value: Any) -> str:
    return "" if value is None else str(value)


def borders(group_of: Mapping[Cell, Hashable]) -> list[Segment]:
    """The straight runs, from corner to corner, that part groups of cells and enclose them."""
    runs = []
    for down, across in (0, 1), (1, 0):
        start_of: dict[Cell, Cell] = {}
        for r, c in sorted({*group_of, *((r + across, c + down) for r, c in group_of)}):
            if group_of.get((r, c)) != group_of.get((r - across, c - down)):
                start_of[r + down, c + across] = start_of.pop((r, c), (r, c))
        runs += [(start, end) for end, start in start_of.items()]
    return runs


def _listed(name: str, items: Any) -> list[Any]:
    if not isinstance(items, Iterable):
        raise ModelError(f"{name}: expected a list, not {items!r}")
    return list(items)


def _dict(name: str, clues: Any) -> Mapping[Any, Any]:
    if not isinstance(clues, Mapping):
        raise ModelError(f"{name}: expected a dict, not {type(clues).__name__}")
    return clues


def _pair(name: str, pair: Any) -> tuple[Any, Any]:
    if isinstance(pair, str) or not isinstance(pair, Collection) or len(pair) != 2:
        raise ModelError(f"{name}: expected a pair, not {pair!r}")
    first, second = pair
    return first, second


def _coordinates(name: str, place: Any) -> Cell:
    r, c = _pair(name, place)
    if not (hasattr(r, "__index__") and hasattr(c, "__index__")):
        raise ModelError(f"{name}: {place!r} is not a (row, column) of whole numbers")
    return int(r), int(c)


def _check_straight(name: str, steps: Iterable[Segment]) -> None:
    for start, end in steps:
        if start[0] != end[0] and start[1] != end[1]:
            raise ModelError(f"{name}: {start} and {end} are not in the same row or column")
