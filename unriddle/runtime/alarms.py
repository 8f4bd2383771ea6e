"""Interrupts code that has run past a deadline without looking at the clock.

On a Unix main thread a timer signal does it, which also ends a sleep: on Linux a timer of our own
sends SIGURG, and another Unix borrows SIGALRM if the program is not using it. Otherwise a watchdog
thread does, which has to wait until the code next runs a line of Python. There a specialist runs in
a thread that can be abandoned.

Freeing a large model's objects takes about a second for every ten million. So an alarm rings that
much earlier, and postpones Python's full garbage collections when the deadline is near.
"""

from __future__ import annotations

import inspect
import math
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Generator, Iterator
from types import FrameType
from typing import TypeVar

from .errors import LimitReached
from .garbage import postpone_full_collections
from .host import raise_if_from_host
from .timer import Timer

T = TypeVar("T")

_SECONDS_BETWEEN_RINGS = 0.1
_FOR_EVER = 1e8
# To free what a large model has built takes seconds, and counts against the limit like any work.
_SECONDS_TO_FREE_AN_OBJECT = 1e-7
_SECONDS_TO_COLLECT_AN_OBJECT = 2e-7
_SECONDS_NOT_ALLOWED_FOR = 0.2
# A thread that is still asleep so long after its limit must not go on holding the collector back.
_SECONDS_UNTIL_ABANDONED = 1
# A module that was half imported stays broken, and our processes and threads must be ended.
# In the callback of a weak reference, Python would print the interruption and drop it. So it would
# in any other finalizer: a `__del__`, or a generator that is being closed.
_NEVER_INTERRUPTED = (
    *("weakref", "_weakrefset"),
    *("importlib._bootstrap", "_frozen_importlib"),
    *("unriddle.runtime.supervisor", "unriddle.runtime.threads"),
)


class _Thread(threading.local):
    """The alarms that this thread is inside, outermost first; and in the main one, the timer."""

    def __init__(self) -> None:
        self.alarms: list[Alarm] = []
        self.timer: Timer | None = None


_here = _Thread()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: vars(_here).update(alarms=[], timer=None))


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
        self.watchdog: threading.Thread | None = None
        self.objects_before: int | None = None
        self.objects_made = 0
        self.is_running = self.postpones = False

    def __enter__(self) -> Alarm:
        if self.deadline > time.monotonic() + _FOR_EVER:
            return self
        self.block, self.objects_before = sys._getframe(1), sys.getallocatedblocks()
        self.next_look = (2 * time.monotonic() + self.deadline) / 3
        self.is_running = True
        try:
            if not can_use_signals():
                self.start_watchdog()
            _here.alarms.append(self)
            _set_timer()
        except BaseException:
            self.__exit__(None, None, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if self.block is None:
            return
        self.block = None
        self.set_running(False)
        if self in _here.alarms:
            _here.alarms.remove(self)
        _set_timer()
        if self.watchdog is not None:
            self.ended.set()
            # The collector may close a generator in any thread, and even as Python exits.
            if self.watchdog is not threading.current_thread() and not sys.is_finalizing():
                self.watchdog.join()
        # The code may have swallowed the interruption, or turned it into an error of its own.
        if self.rung and isinstance(error, _TimeIsUp | Exception | None):
            raise_if_from_host(None if isinstance(error, _TimeIsUp) else error)
            raise LimitReached from None

    def start_watchdog(self) -> None:
        self.ended = threading.Event()
        (watchdog := threading.Thread(target=self._watch, daemon=True)).start()
        self.watchdog = watchdog

    def set_running(self, is_running: bool) -> None:
        self.is_running = is_running
        if self.postpones:
            postpone_full_collections(self, is_running)

    def stop_counting_objects(self) -> None:
        """For a generator about to yield, since what its caller keeps is not to be freed."""
        self._count_objects()
        self.objects_before = None

    def _count_objects(self) -> None:
        if self.objects_before is not None:
            self.objects_made = sys.getallocatedblocks() - self.objects_before

    def look(self) -> bool:
        """Whether it is time to interrupt. This also settles when to look next."""
        if (block := self.block) and _has_been_left(block):
            self.block, self.is_running = None, False
        self._count_objects()
        freeing = self.objects_made * _SECONDS_TO_FREE_AN_OBJECT - _SECONDS_NOT_ALLOWED_FOR
        left = self.deadline - max(freeing, 0) - (now := time.monotonic())
        collecting = sys.getallocatedblocks() * _SECONDS_TO_COLLECT_AN_OBJECT
        self.postpones |= collecting > max(left / 2, _SECONDS_NOT_ALLOWED_FOR)
        self.set_running(self.is_running and left > -_SECONDS_UNTIL_ABANDONED)
        wait = max(left / 2, _SECONDS_BETWEEN_RINGS)
        self.next_look = now + (min(wait, left) if left > 0 else wait)
        return left <= 0

    def may_interrupt(self, frame: FrameType | None) -> bool:
        """Whether this frame is inside the block, and can be interrupted now."""
        safe, closing = not _is_inside_this_module(frame), _generators_being_closed()
        while frame is not None and frame is not self.block:
            safe = safe and frame not in closing and frame.f_code.co_name != "__del__"
            safe = safe and not frame.f_globals.get("__name__", "").startswith(_NEVER_INTERRUPTED)
            frame = frame.f_back
        return safe and frame is not None

    def _watch(self) -> None:
        while self.block and not self.ended.wait(max(self.next_look - time.monotonic(), 0)):
            if not self.look():
                continue
            import ctypes

            for thread, frame in sys._current_frames().items():
                if self.may_interrupt(frame):
                    self.rung = True
                    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    raise_in(ctypes.c_ulong(thread), ctypes.py_object(_TimeIsUp))


def silent_between(items: Iterator[T]) -> Generator[T, None, None]:
    """The items. While the caller has one, the alarms that were set to make it leave no trace."""
    held: list[Alarm] = []
    while True:
        depth = len(alarms := _here.alarms)
        try:
            for alarm in held:
                alarm.set_running(True)
                if not (alarm.watchdog or (_here.timer and _here.timer.is_available())):
                    alarm.start_watchdog()
            if held:
                alarms += held
                _set_timer()
            item = next(items)
        except StopIteration:
            return
        finally:
            if held := alarms[depth:]:
                del alarms[depth:]
                _set_timer(for_now=True)
                for alarm in held:
                    alarm.set_running(False)
        yield item


def can_use_signals() -> bool:
    """Whether this is a Unix main thread, and the program has no use for the timer's signal."""
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        return False
    timer = _here.timer = _here.timer or Timer(_ring)
    return timer.is_available() and timer.number not in signal.pthread_sigmask(signal.SIG_BLOCK, ())


def _set_timer(for_now: bool = False) -> None:
    if timer := _here.timer:
        soonest = math.inf
        for alarm in _here.alarms:
            if alarm.next_look < soonest and not alarm.watchdog:
                soonest = alarm.next_look
        if soonest < math.inf:
            timer.ring_at(soonest)
        else:
            timer.stop(for_now)


def _ring(_: int, frame: FrameType | None) -> None:
    now, ringing = time.monotonic(), None
    if _is_inside_this_module(frame):
        # With no alarm left, this handler is being removed, and another ring could be fatal.
        if _here.timer and not all(alarm.watchdog for alarm in _here.alarms):
            _here.timer.ring_at(now + _SECONDS_BETWEEN_RINGS)
        return
    _here.alarms[:] = [alarm for alarm in _here.alarms if alarm.block]
    for alarm in _here.alarms:
        is_due = not alarm.watchdog and alarm.next_look <= now
        if is_due and alarm.look() and alarm.may_interrupt(frame):
            ringing = alarm  # The innermost, so that the code round it can keep what was found.
    _set_timer()
    if ringing is not None:
        ringing.rung = True
        raise _TimeIsUp


def _has_been_left(block: FrameType) -> bool:
    """The host's own signal can come just as `__exit__` is called, and so keep it from running."""
    if block.f_code.co_flags & inspect.CO_GENERATOR:
        return False
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    return not any(frame is block for stack in stacks for frame, _ in stack)


def _generators_being_closed() -> set[FrameType]:
    closing = set()
    for handled in sys._current_exceptions().values():
        error = handled[1] if isinstance(handled, tuple) else handled  # A tuple before Python 3.12.
        while error is not None:
            if isinstance(error, GeneratorExit) and error.__traceback__:
                closing.add(error.__traceback__.tb_frame)
            error = error.__context__
    return closing


def _is_inside_this_module(frame: FrameType | None) -> bool:
    while frame and (frame.f_globals is not globals() or frame.f_code is silent_between.__code__):
        frame = frame.f_back
    return frame is not None
