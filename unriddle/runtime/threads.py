"""Threads, for calls that cannot be interrupted."""

from __future__ import annotations

import contextlib
import contextvars
import math
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from .clock import GRACE, Clock
from .outcome import Outcome

T = TypeVar("T")

_POLL_SECONDS = 0.05
_ITEMS_AHEAD = 64


def wait_until(ended: threading.Event, urge: Callable[[], object]) -> None:
    """Keep urging a thread to end. No alarm cuts this short: Python must not exit under it."""
    while not ended.is_set():
        urge()
        ended.wait(0.005)


def in_a_thread(generate: Callable[[], Iterable[T]], clock: Clock) -> Iterator[T]:
    """The items, made by a thread. If it is asleep at the limit, it is left to end when it wakes.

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
    thread = threading.Thread(target=lambda: hand_over(True, run(Outcome.of, produce)), daemon=True)
    thread.start()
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
        thread.join(GRACE)
