"""Symmetric patterns of clues: those that a move takes to one another stay or go together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ...core.unknowns import Cell
from ...puzzles.optional import OptionalClue
from ...runtime.errors import ModelError

Shape: TypeAlias = tuple[int, int]
Group: TypeAlias = tuple[OptionalClue, ...]

#: Each takes a cell to its partner, given the last row and column.
PATTERNS: dict[str, Callable[[int, int, int, int], Cell]] = {
    "rotational": lambda r, c, last_row, last_column: (last_row - r, last_column - c),
    "mirror": lambda r, c, last_row, last_column: (r, last_column - c),
    "diagonal": lambda r, c, last_row, last_column: (c, r),
}


def grouped(clues: Sequence[OptionalClue], pattern: str | None, shape: Shape | None) -> list[Group]:
    """A clue whose partner's cell has none is in no group."""
    if pattern is None:
        return [(clue,) for clue in clues]
    if shape is None or any(clue.at is None for clue in clues):
        raise ModelError(
            "a pattern needs clues on a grid: give each optional clue at=(row, column)"
        )
    if pattern == "diagonal" and shape[0] != shape[1]:
        raise ModelError("a diagonal pattern needs a square grid: choose rotational or mirror")
    by_cell: dict[Cell, list[OptionalClue]] = {}
    for clue in clues:
        by_cell.setdefault(clue.at or (0, 0), []).append(clue)
    groups = []
    for cell, here in by_cell.items():
        partner = PATTERNS[pattern](*cell, shape[0] - 1, shape[1] - 1)
        if partner in by_cell and cell <= partner:
            groups.append((*here, *(by_cell[partner] if partner != cell else ())))
    return groups
