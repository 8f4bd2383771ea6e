"""Waits for a call that cannot be interrupted, but only until the time limit."""

from __future__ import annotations

import atexit
import contextlib
import contextvars
import math
import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ..core.clock import Clock
from ..core.outcome import Outcome

T = TypeVar("T")

_POLL_SECONDS = 0.05
_ITEMS_AHEAD = 64

_abandoned: list[threading.Thread] = []
_exit_code: list[int] = []


def abandon(thread: threading.Thread) -> None:
    """For a thread in a library's native code, which has been told to stop but is slow to."""
    _abandoned[:] = [*filter(threading.Thread.is_alive, _abandoned), thread]


def exit_without_waiting(code: int) -> None:
    """For a program that is about to end with this code, whatever has been abandoned."""
    _exit_code.append(code)


@atexit.register
def _before_shutdown() -> None:
    """Python must not shut down under such a thread, which would crash."""
    for thread in filter(threading.Thread.is_alive, _abandoned):
        if _exit_code:
            os._exit(_exit_code[-1])
        thread.join()


def in_a_thread(generate: Callable[[], Iterable[T]], clock: Clock) -> Iterator[T]:
    """The items, made by a thread that is abandoned at the limit, and then ends when it can.

    Unlike a process, it shares the caller's objects, so a user's function has its usual effects.
    """
    if clock.deadline == math.inf:
        yield from generate()
        return
    items: queue.Queue[tuple[bool, Any]] = queue.Queue(_ITEMS_AHEAD)
    abandoned = threading.Event()

    def hand_over(is_last: bool, item: Any) -> bool:
        while not abandoned.is_set():
            with contextlib.suppress(queue.Full):
                items.put((is_last, item), timeout=_POLL_SECONDS)
                return True
        return False

    def produce() -> None:
        with clock.interrupting():
            all(hand_over(False, item) for item in generate())

    run = contextvars.copy_context().run
    threading.Thread(target=lambda: hand_over(True, run(Outcome.of, produce)), daemon=True).start()
    try:
        while True:
            clock.tick()
            try:
                is_last, item = items.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if is_last:
                item.result()
                return
            yield item
    finally:
        abandoned.set()
