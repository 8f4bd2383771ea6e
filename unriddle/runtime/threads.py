"""Threads, for calls that cannot be interrupted."""

from __future__ import annotations

import contextlib
import contextvars
import math
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from .clock import GRACE, Clock
from .outcome import Outcome

T = TypeVar("T")

_POLL_SECONDS = 0.05
_ITEMS_AHEAD = 64


def outlast(thread: threading.Thread, urge: Callable[[], object] = lambda: None) -> None:
    """Keep urging a thread to end. No alarm cuts this short: Python must not exit under it.

    If `start` or `join` was interrupted, a thread can seem not to be alive though it is.
    """
    latest_start = time.monotonic() + 1
    try:
        while thread in threading.enumerate() and (thread.ident or time.monotonic() < latest_start):
            urge()
            wait = thread.join if thread.is_alive() else time.sleep
            wait(0.005)
    except BaseException:
        outlast(thread, urge)
        raise


def off_this_thread(work: Callable[[], Any]) -> Any:
    """What a short call returns."""
    outcomes: list[Outcome] = []
    thread = threading.Thread(target=lambda: outcomes.append(Outcome.of(work)))
    try:
        thread.start()
        thread.join()
    finally:
        outlast(thread)
    return outcomes[0].result()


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
