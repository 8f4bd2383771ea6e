"""A search for a cheapest plan, which can be run a little at a time."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from .best_first import BestFirst
from .buckets import NEVER


@final
class Contender:
    """A search from the starts, and perhaps one from the goals, which it meets.

    With no heuristic, a plan that they lack has a move between them, which costs the `margin`.
    """

    def __init__(self, forward: BestFirst, margin: i64) -> None:
        self.forward, self.margin = forward, margin
        self.backward: BestFirst | None = None

    @property
    def bound(self) -> i64:
        """The least cost of any plan that it has yet to find."""
        behind = i64(0) if self.backward is None else self.backward.open.least
        return self.forward.open.least + self.margin + behind

    @property
    def is_finished(self) -> bool:
        if self.forward.best < NEVER:
            return self.bound >= self.forward.best
        ends = [self.forward] if self.backward is None else [self.forward, self.backward]
        return self.bound >= NEVER and any(end.open.least == NEVER for end in ends)

    def run(self, effort: i64) -> bool:
        """Whether it finishes within about this effort."""
        meter = self.forward.meter
        end = meter.effort + effort
        while not self.is_finished:
            meter.bound = max(meter.bound, self.bound)
            if meter.effort >= end:
                return False
            self._step()
        return True

    def exhaust(self) -> None:
        """Go on, until it has been through every plan that is as cheap as its best."""
        while self.bound <= self.forward.best:
            self._step()

    def _step(self) -> None:
        """Only a whole bucket raises the bound, so the end whose bucket is smaller goes on."""
        forward, backward = self.forward, self.backward
        if backward is not None and backward.open.waiting() < forward.open.waiting():
            backward.step(forward)
        else:
            forward.step(backward)
