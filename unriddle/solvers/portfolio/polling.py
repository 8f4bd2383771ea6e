"""A clock that lets other work in while a back end runs."""

from __future__ import annotations

import copy
import math
import time
from collections.abc import Callable

from ...runtime.clock import Clock

POLL_SECONDS = 0.01


class PollingClock(Clock):
    """Every so often, its `tick` calls `poll`."""

    def __init__(self, deadline: float, poll: Callable[[], None]) -> None:
        super().__init__()
        self.deadline, self.poll, self.due = deadline, poll, self.started + POLL_SECONDS

    def tick(self, progress: str | None = None) -> None:
        super().tick(progress)
        if time.monotonic() >= self.due:
            self.poll()
            self.due = time.monotonic() + POLL_SECONDS

    def within(self, seconds: float) -> Clock:
        shorter = copy.copy(self)
        shorter.started = time.monotonic()
        shorter.deadline = min(shorter.started + seconds, self.deadline)
        return shorter

    def stop_polling(self) -> None:
        self.due = math.inf
