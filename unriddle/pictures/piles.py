"""Piles of discs on pegs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral

from ..runtime.errors import ModelError
from .picture import INK, Canvas, Picture, paint_pot, printable, width_of

_TALLEST_TEXT, _TERMINAL_WIDTH = 10, 76
_WOOD = "#a8845a"


class Piles(Picture):
    """Discs on pegs, as in the Tower of Hanoi or a pile of pancakes.

    As text, more than ten discs, or more than a terminal has room for, are listed on one line.

    Args:
        piles: A dict from the name of each peg to the sizes of its discs, from the bottom up.

    >>> from unriddle.pictures import Piles
    >>> print(Piles({"A": [3, 2], "B": [1]}))
       │       │
     ▄▄▄▄▄     │
    ▄▄▄▄▄▄▄   ▄▄▄
    ───A─── ───B───
    """

    def __init__(self, piles: Mapping[object, Iterable[int]]) -> None:
        self.piles = [(printable(str(name)), list(pile)) for name, pile in piles.items()]
        sizes = [size for _, pile in self.piles for size in pile]
        if not all(isinstance(size, Integral) and size > 0 for size in set(sizes)):
            raise ModelError("the size of a disc is a whole number, 1 or more")
        self.discs, self.largest = len(sizes), max(sizes, default=1)

    def text(self) -> str:
        width = max([2 * self.largest + 1, *(width_of(name) for name, _ in self.piles)])
        if self.discs > _TALLEST_TEXT or (width + 1) * len(self.piles) > _TERMINAL_WIDTH:
            return "  ".join(" ".join([f"{name}:", *map(str, pile)]) for name, pile in self.piles)
        rows = [
            [
                ("▄" * (2 * pile[level] + 1) if level < len(pile) else "│").center(width)
                for _, pile in self.piles
            ]
            for level in reversed(range(self.discs))
        ]
        rows += [[x.center(width + len(x) - width_of(x), "─") for x, _ in self.piles]]
        return "\n".join(" ".join(row).rstrip() for row in rows)

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        unit, thickness = min(16, 90 / self.largest), max(min(14, 150 / (self.discs or 1)), 4)
        width = max([unit * self.largest + 26, *(8 * width_of(x) + 8 for x, _ in self.piles)])
        floor = thickness * self.discs + 10
        for place, (name, pile) in enumerate(self.piles):
            x = width * (place + 0.5)
            canvas.box(x - 2, 0, 4, floor + 2, rx=2, fill=_WOOD)
            canvas.label(name, x, floor + 17, 14)
            for level, size in enumerate(pile, 1):
                span, colour = unit * size + 16, paint_pot(size)
                corner = x - span / 2, floor - thickness * level
                canvas.box(*corner, span, thickness, rx=thickness / 2, fill=colour, stroke=INK)
        canvas.box(0, floor + 0.5, width * len(self.piles), 6, rx=2, fill=_WOOD)
        return width * len(self.piles), floor + 26
