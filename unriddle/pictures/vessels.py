"""Vessels, each partly full."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.numbers import in_full
from ..runtime.errors import ModelError
from .picture import Canvas, Picture, printable, width_of

_LONGEST_BAR, _TALLEST, _WIDTH = 12, 90, 48
_WATER = "#7cbcf0"


class Vessels(Picture):
    """Jugs, tanks or gauges, side by side and to scale.

    Args:
        levels: A dict from the name of each to what is in it, and what it holds: two whole numbers.

    >>> from unriddle.pictures import Vessels
    >>> print(Vessels({"big": (2, 5), "small": (3, 3)}))
    big ██░░░ 2/5   small ███ 3/3
    """

    def __init__(self, levels: Mapping[object, tuple[int, int]]) -> None:
        self.vessels = [(printable(str(name)), *pair) for name, pair in levels.items()]
        for name, level, size in self.vessels:
            if not 0 <= level <= size or not size:
                raise ModelError(f"{name} cannot have {level} of {size}: give (level, capacity)")
        self.largest = max((size for *_, size in self.vessels), default=1)

    def text(self) -> str:
        parts = []
        for name, level, size in self.vessels:
            length = max(size * min(self.largest, _LONGEST_BAR) // self.largest, 1)
            bar, holds = "█" * ((2 * length * level + size) // (2 * size)), in_full(size)
            parts.append(f"{name} {bar:░<{length}} {in_full(level):>{len(holds)}}/{holds}")
        return "   ".join(parts)

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        right = 0.0
        for name, level, size in self.vessels:
            room = max(_WIDTH, 8 * width_of(name), 16 * len(in_full(size)) + 8) + 20
            x, right = right + (room - _WIDTH) / 2, right + room
            brim, surface = (_TALLEST * (1 - each / self.largest) for each in (size, level))
            canvas.box(x, surface, _WIDTH, _TALLEST - surface, fill=_WATER)
            sides = [(x, brim), (x, _TALLEST), (x + _WIDTH, _TALLEST), (x + _WIDTH, brim)]
            canvas.line(sides, 2.5)
            canvas.label(f"{in_full(level)}/{in_full(size)}", x + _WIDTH / 2, _TALLEST + 14, 14)
            canvas.label(name, x + _WIDTH / 2, _TALLEST + 31, 12)
        return right, _TALLEST + 38
