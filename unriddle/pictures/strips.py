"""A plan: its moves, each with the picture of the state that it leads to."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Sequence

from .picture import ACCENT, Canvas, Picture, printable, width_of

#: Of more panels than these, an SVG has only the first and the last.
_FIRST, _LAST = 100, 28
_PAGE, _WIDEST_PANEL, _NARROWEST_PANEL, _LEAST_SCALE = 1200, 250, 130, 0.4
_PADDING, _GUTTER, _LETTER, _LINE = 10, 12, 7.6, 17
_FRAME = "#cbd2d9"


class Strip(Picture):
    """`state` draws what so many moves lead to. It is asked only for those that are shown."""

    def __init__(self, moves: Sequence[str], state: Callable[[int], Picture]) -> None:
        self.names = ["start", *(printable(move).replace("\n", " ") for move in moves)]
        self.state = state

    def _caption(self, number: int, digits: int = 0) -> str:
        return f"{number:{digits}}. {self.names[number]}" if number else self.names[0]

    def text(self) -> str:
        states = [self.state(number).text() for number in range(len(self.names))]
        if any("\n" in state for state in states):
            panels = (f"{self._caption(n)}\n{_indented(x)}" for n, x in enumerate(states))
            return "\n\n".join(panels)
        digits = len(str(len(states) - 1))
        captions = [self._caption(number, digits) for number in range(len(states))]
        captions[0] = " " * (digits + 2) + captions[0]
        width = max(map(width_of, captions)) + 3
        rows = zip(captions, states, strict=True)
        return "\n".join((x + " " * (width - width_of(x)) + state).rstrip() for x, state in rows)

    def _panels(self) -> list[tuple[str, Canvas, tuple[float, float]]]:
        """Each one's caption, drawing and size."""
        panels, count = [], len(self.names)
        left_out = range(_FIRST, count - _LAST) if count > _FIRST + _LAST + 1 else range(0)
        for number in [*range(left_out.start), *range(left_out.stop, count)]:
            if left_out and number == left_out.stop:
                notice = f"moves {left_out[0]:,} to {left_out[-1]:,} are left out: see the text"
                panels.append((notice, Canvas(), (0.0, 0.0)))
            drawing = Canvas()
            panels.append((self._caption(number), drawing, self.state(number).paint(drawing)))
        return panels

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        captions, drawings, sizes = zip(*self._panels(), strict=True)
        widest, tallest = map(max, zip(*sizes, strict=True))
        scale = max(_WIDEST_PANEL / max(widest, _WIDEST_PANEL), _LEAST_SCALE)
        room = max(scale * widest, _NARROWEST_PANEL)
        lines = [textwrap.wrap(caption, int(room / _LETTER)) for caption in captions]
        heading = _PADDING + _LINE * max(map(len, lines)) + 6
        width, height = room + 2 * _PADDING, heading + scale * tallest + _PADDING
        columns = min(max(int(_PAGE / (width + _GUTTER)), 1), len(lines))
        for place, (words, drawing, size) in enumerate(zip(lines, drawings, sizes, strict=True)):
            x, y = place % columns * (width + _GUTTER), place // columns * (height + _GUTTER)
            canvas.box(x, y, width, height, rx=6, fill="none", stroke=_FRAME)
            for row, line in enumerate(words):
                at = x + _PADDING, y + _PADDING + _LINE * (row + 0.4)
                canvas.label(line, *at, 13, text_anchor="start", fill=ACCENT)
            canvas.inset(drawing, x + (width - scale * size[0]) / 2, y + heading, scale)
        rows = math.ceil(len(lines) / columns)
        return columns * (width + _GUTTER) - _GUTTER, rows * (height + _GUTTER) - _GUTTER


def _indented(text: str) -> str:
    return "\n".join(line and f"   {line}" for line in text.split("\n"))
