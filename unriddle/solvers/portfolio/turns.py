"""Back ends that try a job one after another, each from the beginning."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ...runtime.clock import Clock
from ...runtime.errors import Declined, LimitReached
from ..events import Statistic
from ..protocol import Backend, Job

T = TypeVar("T")


class _RationedClock(Clock):
    def __init__(self, deadline: float, ticks: float) -> None:
        super().__init__()
        self.deadline, self.ticks = deadline, ticks

    def tick(self, progress: str | None = None) -> None:
        self.ticks -= 1
        if self.ticks < 0:
            raise LimitReached
        super().tick(progress)


class Turn(NamedTuple):
    """A run in this process. The next is tried if it declines, or uses up its seconds or ticks.

    Ticks measure work, so a turn that they limit ends the same way however busy the machine is.
    """

    backend: Backend
    seconds: float = math.inf
    ticks: float = math.inf

    @property
    def timed(self) -> bool:
        return min(self.seconds, self.ticks) < math.inf

    def clock(self, whole: Clock) -> Clock:
        if self.ticks < math.inf:
            return _RationedClock(whole.deadline, self.ticks)
        return whole.within(min(self.seconds, whole.remaining / 2) if self.timed else math.inf)


def first_answer(job: Job, turns: Iterable[Turn], ask: Callable[[Backend, Job], T]) -> T:
    failures: list[Exception] = []
    for turn in turns:
        if turn.backend.unavailable():
            continue
        job.report(Statistic("solver", turn.backend.label))
        try:
            return ask(turn.backend, replace(job, clock=turn.clock(job.clock)))
        except (Declined, LimitReached) as stop:
            if isinstance(stop, LimitReached) and not (turn.timed and job.clock.remaining):
                raise
            failures.append(stop)
    raise failures[-1]
