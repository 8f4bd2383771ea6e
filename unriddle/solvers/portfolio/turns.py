"""Back ends that try a job one after another, each from the beginning."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ...core.clock import Clock
from ...core.errors import Declined, LimitReached
from ...core.events import Statistic
from ..protocol import Backend, Job

T = TypeVar("T")


class Turn(NamedTuple):
    """A run in this process. The next is tried if it declines, or uses up its seconds."""

    backend: Backend
    seconds: float = math.inf

    @property
    def timed(self) -> bool:
        return self.seconds < math.inf

    def clock(self, whole: Clock) -> Clock:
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
