"""A schedule as a Gantt chart: a row for each resource, and a bar for each task."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.numbers import spelt, whole
from ..runtime.errors import ModelError
from .picture import INK, Canvas, Picture, paint_pot, printable, width_of

_COLUMNS = 72
_WIDTH, _ROW, _BAR, _LETTER = 720, 30, 24, 7.5
_MOST_TICKS = 12

#: Its label, its start and its end.
_Bar = tuple[str, int, int]


@dataclass
class Gantt(Picture):
    """Tasks on a time line. Those with one label have one colour, and any that overlap are stacked.

    Args:
        rows: A dict from each machine, or other resource, to its (label, start, duration) triples.
        caption: A line of text below it.

    >>> from unriddle.pictures import Gantt
    >>> print(Gantt({"saw": [("A", 0, 2), ("B", 3, 1)], "drill": [("A", 2, 1)]}))
    saw   [A     ]····[B ]
    drill ········[A ]····
          0              4
    """

    rows: Mapping[Any, Sequence[tuple[Hashable, int, int]]]
    caption: str = ""

    def __post_init__(self) -> None:
        self._lanes: list[tuple[str, list[_Bar]]] = []
        for name, tasks in self.rows.items():
            try:
                bars = [(str(x), whole(at), whole(at) + whole(length)) for x, at, length in tasks]
            except (TypeError, ValueError):
                raise ModelError(f"give {name!r} a list of (label, start, duration)") from None
            lanes = _apart([bar for bar in bars if bar[1] < bar[2]])
            self._lanes += zip([str(name)] + [""] * len(lanes), lanes, strict=False)
        bars = [bar for _, lane in self._lanes for bar in lane]
        self._first = min([0, *(start for _, start, _ in bars)])
        self._span = max([self._first + 1, *(end for _, _, end in bars)]) - self._first

    def text(self) -> str:
        columns = self._span * min(4, _COLUMNS // self._span) or _COLUMNS
        margin = max((width_of(name) for name, _ in self._lanes), default=0) + 1
        lines = []
        for name, lane in self._lanes:
            line, used = name + " " * (margin - width_of(name)), 0
            for label, start, end in lane:
                left = max(used, self._place(start, columns))
                right = max(left + 1, self._place(end, columns))
                line, used = line + "·" * (left - used) + _bar(label, right - left), right
            lines.append(line + "·" * (columns - used))
        first, last = spelt(self._first), spelt(self._first + self._span)
        lines.append(f"{' ' * margin}{first} {last.rjust(columns - len(first) - 1)}")
        return "\n".join(lines + [self.caption] * bool(self.caption))

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        margin = _LETTER * max((width_of(name) for name, _ in self._lanes), default=0) + 14
        height, colours = _ROW * len(self._lanes), dict[str, int]()
        for moment in self._ticks():
            x = margin + self._place(moment, _WIDTH)
            canvas.line([(x, 0), (x, height + 3)], stroke="#d5dae0")
            canvas.label(spelt(moment), x, height + 14, 11)
        for row, (name, lane) in enumerate(self._lanes):
            middle = _ROW * (row + 0.5)
            canvas.label(name or " ", margin - 8, middle, 13, text_anchor="end")
            for label, start, end in lane:
                left, right = (margin + self._place(moment, _WIDTH) for moment in (start, end))
                fill = paint_pot(colours.setdefault(label, len(colours)))
                canvas.box(left, middle - _BAR / 2, right - left or 1, _BAR, fill=fill, stroke=INK)
                if shown := _cut(label, int((right - left) / _LETTER)):
                    canvas.label(shown, (left + right) / 2, middle, 12)
        if self.caption:
            canvas.label(self.caption, margin + _WIDTH / 2, height + 38, 13)
        return margin + _WIDTH + 8, height + 22 + 26 * bool(self.caption)

    def _place(self, moment: int, width: int) -> int:
        return (moment - self._first) * width // self._span

    def _ticks(self) -> Iterator[int]:
        steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        step = next(step for step in steps if self._span <= _MOST_TICKS * step)
        return iter(range(-(-self._first // step) * step, self._first + self._span + 1, step))


def _apart(bars: list[_Bar]) -> list[list[_Bar]]:
    """The fewest lanes in which no two bars overlap; but at least one."""
    lanes: list[list[_Bar]] = [[]]
    for bar in sorted(bars, key=lambda bar: bar[1]):
        if (lane := next((x for x in lanes if not x or x[-1][2] <= bar[1]), None)) is None:
            lanes.append(lane := [])
        lane.append(bar)
    return lanes


def _bar(label: str, width: int) -> str:
    inside = width - 2 if width > 2 else width
    shown = _cut(printable(label).replace("\n", " "), inside)
    text = shown + (" " if width > 2 else "=") * (inside - width_of(shown))
    return f"[{text}]" if width > 2 else text


def _cut(label: str, width: int) -> str:
    """Its end is kept if that is a number, which tells "job 1" from "job 2"; but never half one."""
    numbered = len(label) - len(label.rstrip("0123456789"))
    if numbered > width:
        return ""
    label = label[max(len(label) - width, 0) :] if numbered else label[:width]
    while width_of(label) > width:
        label = label[1:] if numbered else label[:-1]
    return label
