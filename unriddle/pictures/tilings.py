"""Pieces on a board. One that is solid is shown in layers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import zip_longest
from operator import sub
from typing import Any

from ..core.places import grid_of
from ..core.structure import PiecesFigure
from .boards import Board
from .picture import Canvas, Picture, Stack, Text, colour_of, printable, width_of

_LONGEST_LABEL = 3
_TERMINAL_WIDTH, _PAGE, _GUTTER = 80, 1000, 24
#: A board whose frame has more cells than this, and is mostly gaps, is not drawn.
_LARGEST_SPARSE_FRAME = 10_000


def picture_of_pieces(figure: PiecesFigure) -> Picture | None:
    """Each cell has its piece's label and colour, and a border runs round each piece."""
    if (places := _places(figure.cells)) is None:
        return None
    names = [name for name, _ in figure.pieces]
    short = _abbreviations(list(dict.fromkeys(names)))
    labels = [short[name] for name in names]
    owners = {cell: at for at, (_, cells) in enumerate(figure.pieces) for cell in cells}
    kinds: list[Hashable] = [*names]
    if is_solid := len(figure.cells[0]) == 3:  # No border could tell copies apart across layers.
        labels, kinds = _numbered(labels), [*range(len(names))]
    elif len(short) == 1 < len(names):  # Copies of one piece are coloured by the way that they lie.
        kinds = [tuple(tuple(map(sub, x, cells[0])) for x in cells) for _, cells in figure.pieces]
        if len(owners) == len(places):
            labels, short = [""] * len(names), {}
    tints = {kind: _tint(number) for number, kind in enumerate(dict.fromkeys(kinds))}
    layers: dict[int, dict[Any, int]] = {}
    for cell, place in places.items():
        layers.setdefault(cell[0] if is_solid else 0, {})[place] = owners.get(cell, -1)
    frame = dict.fromkeys(places.values())
    boards = [
        Board(
            frame,
            values={place: labels[at] for place, at in layer.items() if at >= 0},
            regions=layer,
            colours={place: tints[kinds[at]] for place, at in layer.items() if at >= 0},
            caption=f"layer {number}" if is_solid else "",
        )
        for number, layer in enumerate(layers.values(), 1)
    ]
    picture = Layers(boards) if is_solid else boards[0]
    key = [printable(f"{label} = {name}") for name, label in short.items() if label != name]
    return Stack([picture, Text("\n".join(key))]) if key else picture


class Layers(Picture):
    """Pictures of about one size, side by side for as long as there is room."""

    def __init__(self, pictures: Sequence[Picture]) -> None:
        self.pictures = pictures

    def text(self) -> str:
        panels = [picture.text().split("\n") for picture in self.pictures]
        width = 3 + max(width_of(line) for panel in panels for line in panel)
        across = max(_TERMINAL_WIDTH // width, 1)
        return "\n".join(
            "".join(line + " " * (width - width_of(line)) for line in lines).rstrip()
            for first in range(0, len(panels), across)
            for lines in zip_longest(*panels[first : first + across], fillvalue="")
        )

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        drawings = [Canvas() for _ in self.pictures]
        sizes = [x.paint(drawing) for x, drawing in zip(self.pictures, drawings, strict=True)]
        width, height = (max(each) + _GUTTER for each in zip(*sizes, strict=True))
        across = min(max(int(_PAGE / width), 1), len(drawings))
        for place, drawing in enumerate(drawings):
            canvas.inset(drawing, place % across * width, place // across * height, 1)
        return across * width - _GUTTER, math.ceil(len(drawings) / across) * height - _GUTTER


def _places(cells: Sequence[Any]) -> dict[Any, Any] | None:
    """Where each cell is drawn, if it can be."""
    if (grid := grid_of(cells)) is not None:
        return {x: grid._own(x) for x in cells} if all(x in grid for x in cells) else None
    *_, rows, columns = zip(*cells, strict=True)
    top, left = min(rows), min(columns)
    frame = (max(rows) - top + 1) * (max(columns) - left + 1)
    if frame > max(_LARGEST_SPARSE_FRAME, 10 * len(cells)):
        return None
    return {cell: (cell[-2] - top, cell[-1] - left) for cell in cells}


def _abbreviations(names: list[str]) -> dict[str, str]:
    if all(0 < width_of(name) <= _LONGEST_LABEL for name in names):
        return {name: name for name in names}
    initials = {name: name.strip()[:1].upper() for name in names}
    if len({*initials.values()} - {""}) == len(names):
        return initials
    return {name: str(number) for number, name in enumerate(names, 1)}


def _numbered(labels: list[str]) -> list[str]:
    """Those that repeat get the number of their copy."""
    totals, seen, numbered = Counter(labels), Counter[str](), []
    for label in labels:
        seen[label] += 1
        joint = "." * label[-1].isdigit()
        numbered.append(f"{label}{joint}{seen[label]}" if totals[label] > 1 else label)
    return numbered


def _tint(number: int) -> str:
    """Hues a golden angle apart stay distinct however many there are."""
    return colour_of((0.58 + 0.382 * number) % 1, 0.86 - 0.06 * (number // 5 % 3), 0.65)
