"""The two banks of a river, and who is on each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from ..runtime.errors import ModelError
from .picture import INK, Canvas, Picture, paint_pot, printable, width_of

_RIVER, _ROW = 76, 26
_GRASS, _WATER, _WOOD, _FLAME = "#d3ebc2", "#a9d5f7", "#a8845a", "#ffb020"


class Banks(Picture):
    r"""A river, with those who are on each bank, and a boat or else a bridge and a torch.

    Args:
        left, right: Who is there. Those with one name have one colour.
        side: Where the boat or the torch is: "left" or "right".
        bridge: Whether the river is crossed by a bridge.

    >>> from unriddle.pictures import Banks
    >>> print(Banks(["wolf", "cabbage"], ["goat"], "right"))
         wolf cabbage │~~~~\_/│ goat
    """

    def __init__(
        self,
        left: Iterable[object],
        right: Iterable[object],
        side: Literal["left", "right"] = "left",
        *,
        bridge: bool = False,
    ) -> None:
        if side not in ("left", "right"):
            raise ModelError(f"side is {side!r}: use 'left' or 'right'")
        self.banks = [[printable(str(each)) for each in bank] for bank in (left, right)]
        self.is_across, self.bridge = side == "right", bridge
        # A bank has room for everyone, so that the river stays put from one state to the next.
        self.everyone = [*self.banks[0], *self.banks[1]]

    def text(self) -> str:
        left, right = map(" ".join, self.banks)
        river = ["*", "══════"] if self.bridge else ["\\_/", "~~~~"]
        room = width_of(" ".join(self.everyone)) - width_of(left)
        crossing = "".join(reversed(river) if self.is_across else river)
        return f"{' ' * room}{left} │{crossing}│ {right}".rstrip()

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        tag = 8 * max(map(width_of, self.everyone), default=1) + 14
        columns = max(72 // tag, len(self.everyone) // 8, 1)
        width = columns * (tag + 4) + 8
        height = max(_ROW * -(-len(self.everyone) // columns) + 8, 72)
        canvas.box(0, 0, 2 * width + _RIVER, height, rx=4, fill=_GRASS)
        canvas.box(width, 0, _RIVER, height, fill=_WATER)
        colours = {name: paint_pot(n) for n, name in enumerate(sorted(set(self.everyone)))}
        for left, bank in zip((0, width + _RIVER), self.banks, strict=True):
            for place, name in enumerate(bank):
                x, y = left + 6 + place % columns * (tag + 4), 6 + place // columns * _ROW
                canvas.box(x, y, tag, 22, rx=11, fill=colours[name], stroke=INK)
                canvas.label(name, x + tag / 2, y + 11, 13)
        self._paint_crossing(canvas, width, height / 2)
        return 2 * width + _RIVER, height

    def _paint_crossing(self, canvas: Canvas, shore: float, y: float) -> None:
        if self.bridge:
            x = shore + (_RIVER - 12 if self.is_across else 12)
            canvas.box(shore - 3, y + 8, _RIVER + 6, 12, rx=2, fill=_WOOD, stroke=INK)
            canvas.line([(x, y + 7), (x, y - 10)], 4)
            canvas.disc(x, y - 15, 7, fill=_FLAME, stroke="white")
        else:
            x = shore + (_RIVER - 22 if self.is_across else 22)
            canvas.shape(
                [(x - 20, y + 6), (x + 20, y + 6), (x + 12, y + 17), (x - 12, y + 17)], _WOOD
            )
            canvas.shape(
                [(x - 4, y + 6), (x - 4, y - 20), (x + 13, y + 1), (x - 4, y + 1)], "white"
            )
