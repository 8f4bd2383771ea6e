"""Arithmetic laid out in columns, beside the puzzle that it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .picture import ACCENT, INK, Canvas, Picture, right_aligned, width_of

_CELL = 24


@dataclass
class WorkedSum(Picture):
    """A sum in columns: in words on the left, and in digits on the right.

    Args:
        rows: A sign, a word and its number, for each. The last row is the total.
        caption: A line below it, in the text form.

    >>> from unriddle.pictures import WorkedSum
    >>> print(WorkedSum([("", "A", "5"), ("+", "A", "5"), ("", "BC", "10")]))
       A       5
    +  A    +  5
    ────    ────
      BC      10
    """

    rows: Sequence[tuple[str, str, str]]
    caption: str = ""

    def text(self) -> str:
        widths = [max(width_of(row[column]) for row in self.rows) for column in (1, 2)]
        lines = [
            f"{sign:1} {right_aligned(word, widths[0])}    "
            f"{sign:1} {right_aligned(value, widths[1])}"
            for sign, word, value in self.rows
        ]
        lines.insert(-1, "    ".join("─" * (width + 2) for width in widths))
        return "\n".join(lines + ["", self.caption] * bool(self.caption))

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        left, rule = 0, 32 * (len(self.rows) - 1) + 3
        for column, colour in (1, INK), (2, ACCENT):
            right = left + _CELL * (1 + max(len(row[column]) for row in self.rows))
            for place, row in enumerate(self.rows):
                y = 32 * place + (16 if place < len(self.rows) - 1 else 24)
                canvas.label(row[0] or " ", left + _CELL / 2, y, 24, fill=colour)
                for back, symbol in enumerate(reversed(row[column])):
                    canvas.label(symbol, right - _CELL * (back + 0.5), y, 24, fill=colour)
            canvas.line([(left, rule), (right, rule)], 2, stroke=colour)
            left = right + 2 * _CELL
        return right, rule + 38
