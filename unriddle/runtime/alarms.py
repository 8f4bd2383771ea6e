"""Interrupts code that has run past a deadline without looking at the clock.

On a Unix main thread a timer signal does it, which also ends a sleep. Elsewhere a watchdog thread
does, which has to wait until the code next runs a line of Python.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from types import FrameType
from typing import Any

from .errors import LimitReached
from .garbage import postpone_full_collections

_SECONDS_BETWEEN_RINGS = 0.1
_FOR_EVER = 1e8
# To free what a large model has built takes seconds, and counts against the limit like any work.
_SECONDS_TO_FREE_AN_OBJECT = 1e-7
_SECONDS_TO_COLLECT_AN_OBJECT = 2e-7
_SECONDS_NOT_ALLOWED_FOR = 0.2
# A module that was half imported stays broken, and our processes and threads must be ended.
_NEVER_INTERRUPTED = (
    *("importlib._bootstrap", "_frozen_importlib"),
    *("unriddle.runtime.supervisor", "unriddle.runtime.threads"),
)

_on_the_timer: list[Alarm] = []
_displaced_handler: Any = signal.SIG_DFL
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_on_the_timer.clear)


class _TimeIsUp(BaseException):
    """Like KeyboardInterrupt, it gets past `except Exception`."""


class Alarm:
    """A `with` block that ends in LimitReached if it is running at the deadline.

    If it has made millions of objects, it ends early enough for them to be freed by then.
    In a generator, it never interrupts the code that the generator has yielded to.
    """

    def __init__(self, deadline: float) -> None:
        self.deadline, self.rung = deadline, False
        self.block: FrameType | None = None
        self.ended: threading.Event | None = None
        self.objects_before: int | None = None
        self.objects_made = 0

    def __enter__(self) -> Alarm:
        if self.deadline > time.monotonic() + _FOR_EVER:
            return self
        self.block, self.objects_before = sys._getframe(1), sys.getallocatedblocks()
        self.next_look = (2 * time.monotonic() + self.deadline) / 3
        if can_use_signals():
            _on_the_timer.append(self)
            _set_timer()
        else:
            self.ended = threading.Event()
            self.watchdog = threading.Thread(target=self._watch, args=[self.ended], daemon=True)
            self.watchdog.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.block = None
        postpone_full_collections(self, False)
        if self.ended is not None:
            self.ended.set()
            # The collector may close a generator in any thread, and even as Python exits.
            if self.watchdog is not threading.current_thread() and not sys.is_finalizing():
                self.watchdog.join()
        elif self in _on_the_timer:
            _on_the_timer.remove(self)
            _set_timer()
        # The code may have swallowed the interruption, or turned it into an error of its own.
        if self.rung and (kind is None or issubclass(kind, _TimeIsUp | Exception)):
            raise LimitReached from None

    def stop_counting_objects(self) -> None:
        """For a generator about to yield, since what its caller keeps is not to be freed."""
        self._count_objects()
        self.objects_before = None

    def _count_objects(self) -> None:
        if self.objects_before is not None:
            self.objects_made = sys.getallocatedblocks() - self.objects_before

    def look(self) -> bool:
        """Whether it is time to interrupt. This also settles when to look next."""
        self._count_objects()
        freeing = self.objects_made * _SECONDS_TO_FREE_AN_OBJECT - _SECONDS_NOT_ALLOWED_FOR
        left = self.deadline - max(freeing, 0) - (now := time.monotonic())
        collecting = sys.getallocatedblocks() * _SECONDS_TO_COLLECT_AN_OBJECT
        if collecting > max(left / 2, _SECONDS_NOT_ALLOWED_FOR):
            postpone_full_collections(self, True)
        wait = max(left / 2, _SECONDS_BETWEEN_RINGS)
        self.next_look = now + (min(wait, left) if left > 0 else wait)
        return left <= 0

    def may_interrupt(self, frame: FrameType | None) -> bool | None:
        """Whether this frame can be interrupted now. None if it is not inside the block."""
        safe = not _is_inside_this_module(frame)
        while frame is not None and frame is not self.block:
            safe = safe and not frame.f_globals.get("__name__", "").startswith(_NEVER_INTERRUPTED)
            frame = frame.f_back
        return None if frame is None else safe

    def _watch(self, ended: threading.Event) -> None:
        while not ended.wait(max(self.next_look - time.monotonic(), 0)):
            if not self.look():
                continue
            import ctypes

            verdicts = {
                thread: self.may_interrupt(frame) for thread, frame in sys._current_frames().items()
            }
            if all(verdict is None for verdict in verdicts.values()):
                break
            for thread in filter(verdicts.get, verdicts):
                self.rung = True
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(_TimeIsUp))
        postpone_full_collections(self, False)


def can_use_signals() -> bool:
    """Whether this is a Unix main thread, whose timer the program is not using itself."""
    if not hasattr(signal, "setitimer") or not _is_main_thread():
        return False
    return signal.getsignal(signal.SIGALRM) is _ring or not signal.getitimer(signal.ITIMER_REAL)[0]


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _set_timer() -> None:
    global _displaced_handler  # noqa: PLW0603 (a process has one timer)
    if not _is_main_thread():  # A generator was closed elsewhere. The timer tidies up as it rings.
        return
    installed = signal.getsignal(signal.SIGALRM) is _ring
    if _on_the_timer and (installed or can_use_signals()):
        if not installed:
            _displaced_handler = signal.signal(signal.SIGALRM, _ring) or signal.SIG_DFL
        soonest = min(alarm.next_look for alarm in _on_the_timer)
        signal.setitimer(signal.ITIMER_REAL, max(soonest - time.monotonic(), 1e-4))
    elif installed:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, _displaced_handler)


def _ring(_: int, frame: FrameType | None) -> None:
    now, ringing = time.monotonic(), None
    if _is_inside_this_module(frame):
        if _on_the_timer:  # Or this handler is being removed, and the next ring would be fatal.
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_RINGS)
        return
    for alarm in [alarm for alarm in _on_the_timer if alarm.next_look <= now and alarm.look()]:
        if (verdict := alarm.may_interrupt(frame)) is None:
            _on_the_timer.remove(alarm)
            postpone_full_collections(alarm, False)
        elif verdict:
            ringing = alarm  # The innermost, so that the code round it can keep what was found.
    _set_timer()
    if ringing is not None:
        ringing.rung = True
        raise _TimeIsUp


def _is_inside_this_module(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_globals is not globals():
        frame = frame.f_back
    return frame is not None
