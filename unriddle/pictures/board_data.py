"""What stands on a board, apart from how it is drawn."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .picture import width_of

Cell = tuple[int, int]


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

    def __post_init__(self) -> None:
        self.labels = [["" if value is None else str(value) for value in row] for row in self.cells]
        self.rows, self.columns = len(self.labels), max(map(len, self.labels), default=0)
        self.widest = max((width_of(label) for row in self.labels for label in row), default=1) or 1
        self.filled = set(self.filled)
