"""Box-drawing lines and short texts, set in rows and columns of slots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .picture import width_of

Slot = tuple[int, int]

# A pen holds a character for each sum of the directions in which lines leave a slot.
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
LIGHT = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
HEAVY = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
DOUBLE = " ║║║═╝╗╣═╚╔╠═╩╦╬"


class _Mark(NamedTuple):
    """A slot's text, and the characters that pad it to the width of its column."""

    left: str = " "
    text: str = " "
    right: str = " "


class Sheet:
    """Slots, named (row, column). What is put in one later covers what was there."""

    def __init__(self) -> None:
        self._marks: dict[Slot, _Mark] = {}

    def __contains__(self, slot: Slot) -> bool:
        return slot in self._marks

    def write(self, slot: Slot, text: str) -> None:
        self._marks[slot] = self._marks.get(slot, _Mark())._replace(text=text)

    def shade(self, slot: Slot) -> None:
        self._marks[slot] = _Mark("█", "█", "█")

    def draw(self, segments: Iterable[tuple[Slot, Slot]], pen: str) -> None:
        """Level and upright segments, joined wherever they meet."""
        arms: dict[Slot, int] = defaultdict(int)
        for (top, left), (bottom, right) in map(sorted, segments):
            for y in range(top, bottom):
                arms[y, left] |= _DOWN
                arms[y + 1, left] |= _UP
            for x in range(left, right):
                arms[top, x] |= _RIGHT
                arms[top, x + 1] |= _LEFT
        level = pen[_LEFT | _RIGHT]
        for slot, ways in arms.items():
            old = self._marks.get(slot, _Mark())
            self._marks[slot] = _Mark(
                level if ways & _LEFT else old.left,
                pen[ways],
                level if ways & _RIGHT else old.right,
            )

    def line(self, row: int, widths: Mapping[int, int]) -> str:
        """A row of slots, each centred in the width of its column."""
        parts = []
        for column, width in widths.items():
            if width:
                left, text, right = self._marks.get((row, column), _Mark())
                spare = width - width_of(text)
                parts.append(left * (spare - spare // 2) + text + right * (spare // 2))
        return "".join(parts)
