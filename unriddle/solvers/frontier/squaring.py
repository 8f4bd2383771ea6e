"""Takes a long run of identical steps at once, by repeated squaring of its transfer matrix."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from .layers import Layer, Sweep, Touch, Tracker

_SHORTEST_RUN = 200
_LONGEST_PERIOD = 400
# Squaring m states takes about m³ long products, and sweeping m long sums for each layer.
_LAYERS_PER_SQUARED_STATE = 20

Unpacked = tuple[object, ...]
Matrix = dict[Unpacked, Counter[Unpacked]]


class Run(NamedTuple):
    """`reach` is the most layers between two turns of one tracker."""

    start: int
    period: int
    repeats: int
    reach: int

    @property
    def end(self) -> int:
        return self.start + self.period * self.repeats


def runs_of(layers: list[Layer], tick: Callable[[], None]) -> Iterator[Run]:
    """Stretches in which each layer does just what the one a period earlier did."""
    if len(layers) < _SHORTEST_RUN:
        return
    numbers: dict[object, int] = {}
    marks: list[int] = []
    for layer in layers:
        if not len(marks) & 1023:
            tick()
        # A packed machine's turns are all different.
        mark = id(layer.values), *map(_mark, layer.touches), *map(id, layer.packed)
        marks.append(numbers.setdefault(mark, len(numbers)))
    start = 0
    while start + _SHORTEST_RUN <= len(marks):
        tick()
        ahead = marks[start + 1 : start + 1 + _LONGEST_PERIOD]
        periods = [gap for gap, mark in enumerate(ahead, 1) if mark == marks[start]]
        period, end = max(
            ((p, _repeats_until(marks, start, p)) for p in periods[:8]),
            key=lambda run: run[1],
            default=(1, 0),
        )
        if end - start < max(_SHORTEST_RUN, 8 * period):
            start += 16
            continue
        touches = [touch for layer in layers[start : start + period] for touch in layer.touches]
        reach = max(max(_mark(touch)[1:3]) for touch in touches)
        # Within `reach` of either end, a tracker may have a turn outside the run.
        if (repeats := (end - start - 2 * reach) // period) > 1:
            yield Run(start + reach, period, repeats, reach)
        start = end


def _mark(touch: Touch) -> tuple[int, int, int, int]:
    before, after = touch.before, touch.after
    back = touch.layer - before.layer if before else 0
    ahead, place = (after.layer - touch.layer, after.place) if after else (0, 0)
    return touch.likeness, back, ahead, place


def _repeats_until(marks: list[int], start: int, period: int) -> int:
    earlier, later = (map(marks.__getitem__, range(s, len(marks))) for s in (start, start + period))
    return next(compress(count(start + period), map(ne, earlier, later)), len(marks))


def advance_by_squaring(
    sweep: Sweep, layers: list[Layer], run: Run, counts: list[int], tick: Callable[[], None]
) -> list[int] | None:
    """Take the sweep to the run's end, and give the counts; None if squaring would not pay."""
    most = math.isqrt(run.repeats * run.period // _LAYERS_PER_SQUARED_STATE)
    trackers = _waiting(layers, run.start, run.reach)
    fields = sum(tracker.mask << tracker.shift for tracker in trackers)
    # Trackers with no turn in the run keep their fields, which are carried along as they are.
    vectors: dict[int, Counter[Unpacked]] = {}
    for state, ways in zip(sweep.states.as_integers(), counts, strict=True):
        unpacked = tuple(tracker.states[tracker.read(state)] for tracker in trackers)
        vectors.setdefault(state & ~fields, Counter())[unpacked] += ways
    matrix: Matrix = {}
    pending = [unpacked for vector in vectors.values() for unpacked in vector]
    while pending:
        if (unpacked := pending.pop()) not in matrix:
            if len(matrix) >= most:
                return None
            matrix[unpacked] = _one_period(layers, run, unpacked, tick)
            pending += matrix[unpacked]
    for place, digit in enumerate(f"{run.repeats:b}"[::-1]):
        if place:
            matrix = {source: _times(row, matrix, tick) for source, row in matrix.items()}
        if digit == "1":
            vectors = {rest: _times(vector, matrix, tick) for rest, vector in vectors.items()}
    sweep.used &= ~fields
    trackers = _waiting(layers, run.end, run.reach)
    for column, tracker in enumerate(trackers):
        sweep.allocate_field(tracker, list(dict.fromkeys(unpacked[column] for unpacked in matrix)))
    landed = {
        rest
        + sum(t.states.index(s) << t.shift for t, s in zip(trackers, unpacked, strict=True)): ways
        for rest, vector in vectors.items()
        for unpacked, ways in vector.items()
    }
    sweep.restart_from(list(landed))
    return list(landed.values())


def _waiting(layers: list[Layer], cut: int, reach: int) -> list[Tracker]:
    """The trackers that are half-decided at the cut and take part in the run."""
    touches = (touch for layer in layers[cut : cut + reach] for touch in layer.touches)
    return [touch.tracker for touch in touches if touch.before and touch.before.layer < cut]


def _one_period(
    layers: list[Layer], run: Run, unpacked: Unpacked, tick: Callable[[], None]
) -> Counter[Unpacked]:
    counts = Counter({unpacked: 1})
    for cut in range(run.start, run.start + run.period):
        held, next_held = (_waiting(layers, at, run.reach) for at in (cut, cut + 1))
        following: Counter[Unpacked] = Counter()
        for states, ways in counts.items():
            tick()
            for value in layers[cut].values:
                now = dict(zip(held, states, strict=True))
                for touch in layers[cut].touches:
                    state = now[touch.tracker] if touch.before else touch.tracker.states[0]
                    now[touch.tracker] = touch.tracker.step(touch.turn, state, value)
                if None not in now.values():
                    following[tuple(now[tracker] for tracker in next_held)] += ways
        counts = following
    return counts


def _times(
    vector: Counter[Unpacked], matrix: Matrix, tick: Callable[[], None]
) -> Counter[Unpacked]:
    product: Counter[Unpacked] = Counter()
    for middle, ways in vector.items():
        for target, more in matrix[middle].items():
            tick()
            product[target] += ways * more
    return product
