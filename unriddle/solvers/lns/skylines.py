"""Packs rectangles against a *skyline*, the outline of those that are placed.

The lowest level of the skyline takes the rectangle that fits it best, and of those the first in an
order. Local search on that order follows Leung and others, "A two-stage intelligent search
algorithm for the two-dimensional strip packing problem".
"""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Native
from .methods import Method
from .repairs import TICK, Repairs
from .space import Space

_PROMISE: Final = 20.0
_WALL: Final = 1 << 61


@final
class _Axis:
    """Each rectangle's variables along it, and the values that they could now have."""

    def __init__(self, space: Space, starts: list[int], sizes: list[int]) -> None:
        self.starts, self.sizes = starts, sizes
        self.size = vec[i64]([space.lo(each) for each in sizes])
        self.lo = vec[i64]([space.lo(each) for each in starts])
        self.hi = vec[i64]([space.hi(each) for each in starts])
        self.at = vec[i64]([0] * len(starts))
        self.first: i64 = min([int(each) for each in self.lo])
        self.last: i64 = max([int(self.hi[at] + self.size[at]) for at in range(len(starts))])


@final
class Skyline:
    """Level i runs from `edges[i]` to the next, at `heights[i]`. The outer two are walls."""

    def __init__(self, across: _Axis, up: _Axis) -> None:
        self.across, self.up, count = across, up, len(across.starts)
        self.edges, self.heights = vec[i64]([0] * (count + 4)), vec[i64]([0] * (count + 4))
        self.levels: i64 = 0
        self.waiting = vec[i64]([0] * count)
        self.work: i64 = 0

    def pack(self, order: vec[i64]) -> i64:
        """The area of those that find no place."""
        across, up, waiting = self.across, self.up, self.waiting
        edges, heights = self.edges, self.heights
        edges[1], edges[2], self.levels = across.first, across.last, 3
        heights[0], heights[1], heights[2] = _WALL, up.first, _WALL
        left = len(order)
        for at in range(left):
            waiting[at] = order[at]
        while left and self.levels > 2:
            low: i64 = 1
            for level in range(2, self.levels - 1):
                low = level if heights[level] < heights[low] else low
            self.work += 2 + (left >> 4)
            if (best := self._best_fit(low, left)) < 0:
                heights[low] = min(heights[low - 1], heights[low + 1])
            else:
                self._place(waiting[best], low)
                left -= 1
                for at in range(best, left):
                    waiting[at] = waiting[at + 1]
            self._merge()
        area: i64 = 0
        for at in range(left):
            area += across.size[waiting[at]] * up.size[waiting[at]]
        return area

    def _best_fit(self, level: i64, left: i64) -> i64:
        """One that fills the level's width, or comes up to its neighbours, fits better."""
        across, up, x, y = self.across, self.up, self.edges[level], self.heights[level]
        room = self.edges[level + 1] - x
        before, after = self.heights[level - 1], self.heights[level + 1]
        best: i64 = -1
        most: i64 = -1
        for at in range(left):
            piece = self.waiting[at]
            width, top = across.size[piece], y + up.size[piece]
            if width <= room and up.lo[piece] <= y <= up.hi[piece]:
                fit: i64 = 1 if top == max(before, after) else 0
                if width == room:
                    fit = 2 + (1 if top == before else 0) + (1 if top == after else 0)
                start = x if before >= after else x + room - width
                if fit > most and across.lo[piece] <= start <= across.hi[piece]:
                    best, most = at, fit
        return best

    def _place(self, piece: i64, level: i64) -> None:
        """Against the higher neighbour."""
        edges, heights, width = self.edges, self.heights, self.across.size[piece]
        if width < edges[level + 1] - edges[level]:
            on_the_left = heights[level - 1] >= heights[level + 1]
            for at in range(self.levels, level, -1):
                edges[at], heights[at] = edges[at - 1], heights[at - 1]
            self.levels += 1
            edges[level + 1] = edges[level] + width if on_the_left else edges[level + 2] - width
            level += 0 if on_the_left else 1
        self.across.at[piece], self.up.at[piece] = edges[level], heights[level]
        heights[level] += self.up.size[piece]

    def _merge(self) -> None:
        edges, heights = self.edges, self.heights
        kept: i64 = 1
        for level in range(1, self.levels):
            if heights[level] != heights[kept - 1]:
                edges[kept], heights[kept] = edges[level], heights[level]
                kept += 1
        self.levels = kept

    def search(self, order: vec[i64], random: Random, work: i64) -> bool:
        """Swap two in the order, and keep that if no more is left out. True once all are placed."""
        area = self.pack(order)
        while area and self.work < work:
            one, other = random.randrange(len(order)), random.randrange(len(order))
            order[one], order[other] = order[other], order[one]
            if (changed := self.pack(order)) <= area or not random.randrange(2000):
                area = changed
            else:
                order[one], order[other] = order[other], order[one]
        return not area


@final
class Packing(Method):
    """It need not know the cost: it packs within the bounds that a lower one would set."""

    def __init__(self, repairs: Repairs, native: Native) -> None:
        super().__init__(repairs, "skyline")
        self.groups: list[list[int]] = native.groups()
        _, _, widths, heights = self.groups
        rims = [
            int(self.space.lo(w) + self.space.lo(h)) for w, h in zip(widths, heights, strict=True)
        ]
        self.order = vec[i64](sorted(range(len(rims)), key=lambda at: -rims[at]))
        self.promise = _PROMISE

    def is_ready(self) -> bool:
        return True

    def run(self) -> None:
        repairs, space, (xs, ys, widths, heights) = self.repairs, self.space, self.groups
        if not space.begin(repairs.record - 1 if repairs.values else None) or not space.settle():
            self.promise = 0.0
            return
        for size in widths + heights:  # Those that vary keep their values, if they can.
            value = repairs.values[size] if repairs.values else space.lo(size)
            level = space.mark()
            if not (space.fix(size, min(value, space.hi(size))) and space.propagate()):
                space.store.backtrack(level)
        axes = [_Axis(space, xs, widths), _Axis(space, ys, heights)]
        axes.sort(key=lambda axis: int(axis.last - axis.first))
        skyline = Skyline(axes[0], axes[1])
        for turn in range(1, 1 + repairs.ticks_in_a_turn()):
            space.spend(TICK)
            if skyline.search(self.order, repairs.random, turn * TICK):
                given = {x: int(axis.at[at]) for axis in axes for at, x in enumerate(axis.starts)}
                for axis in axes:
                    given.update({x: int(axis.size[at]) for at, x in enumerate(axis.sizes)})
                self.note_proposal(repairs.complete(given), _PROMISE)
                return
        self.note_no_gain()
