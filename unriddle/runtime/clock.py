"""Time limits and progress."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from .alarms import Alarm
from .errors import Interrupted, LimitReached, ModelError

T = TypeVar("T")

progress_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
#: The command line sets this, so that Ctrl-C ends a search as a limit does, with what it has found.
ctrl_c_is_a_stop: ContextVar[bool] = ContextVar("ctrl_c_is_a_stop", default=False)

#: The seconds that work has, after its deadline, to notice that and stop by itself.
GRACE = 0.2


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
        if progress:
            show_progress(progress)

    def ticking(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a look at the time every so often."""
        for place, item in enumerate(items):
            if not place & 63:
                self.tick()
            yield item

    def interrupting(self, grace: float = 0.0) -> Alarm:
        """A `with` block that holds code to the limit even if it never ticks."""
        return Alarm(self.deadline + grace)

    def within(self, seconds: float) -> Clock:
        """A clock that runs out after `seconds`, or with this one."""
        return Clock(min(seconds, self.remaining))


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    """A block in which Ctrl-C raises Interrupted, if `ctrl_c_is_a_stop`."""
    try:
        yield
    except KeyboardInterrupt:
        if ctrl_c_is_a_stop.get():
            raise Interrupted from None
        raise


def show_progress(text: str) -> None:
    if listener := progress_listener.get():
        listener(text)


@contextmanager
def progress_replaced_by(describe: Callable[[], str]) -> Iterator[None]:
    """Whenever the work reports progress, this is shown instead."""
    listener = progress_listener.get()
    token = progress_listener.set(listener and (lambda _: listener(describe())))
    try:
        yield
    finally:
        progress_listener.reset(token)


def allow_interruption() -> None:
    """Compiled code with no clock calls this now and then: only Python code hears an alarm."""
