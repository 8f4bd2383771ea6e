"""Time limits and progress."""

from __future__ import annotations

import math
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from .errors import LimitReached, ModelError

T = TypeVar("T")

progress_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class Clock:
    """A deadline that long work looks at often. Looking also lets Ctrl-C into compiled loops."""

    def __init__(self, time_limit: float | None = None) -> None:
        if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
            raise ModelError(f"a time limit is a number of seconds, 0 or more, not {time_limit!r}")
        self.started = time.monotonic()
        self.deadline = math.inf if time_limit is None else self.started + time_limit

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def remaining(self) -> float:
        return max(self.deadline - time.monotonic(), 0.0)

    def tick(self, progress: str | None = None) -> None:
        """Raise LimitReached if time is up. `progress` is shown to whoever is watching."""
        if time.monotonic() >= self.deadline:
            raise LimitReached
        if progress and (listener := progress_listener.get()):
            listener(progress)

    def ticking(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a look at the time every so often."""
        for place, item in enumerate(items):
            if not place & 63:
                self.tick()
            yield item

    @contextmanager
    def interrupting(self, grace: float = 0.0) -> Iterator[None]:
        """Holds a user's own code, which never ticks, to the limit. It takes a Unix main thread."""
        usable = (
            hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        )
        if not usable or self.remaining > 1e8 or signal.getitimer(signal.ITIMER_REAL)[0]:
            yield
            return

        def ring(*_: object) -> None:
            raise LimitReached

        previous = signal.signal(signal.SIGALRM, ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, self.remaining + grace + 1e-4)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)

    def within(self, seconds: float) -> Clock:
        """A clock that runs out after `seconds`, or with this one."""
        return Clock(min(seconds, self.remaining))
