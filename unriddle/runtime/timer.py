"""A timer that signals the main thread, even in a sleep or in a call that keeps other threads out.

On Linux it is one of our own, so SIGALRM and the interval timers stay the host program's. Another
Unix has only those, so they are borrowed, if the program is not using them.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # The wrappers in `signal` take ten times as long.
import functools
import math
import signal
import struct
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

_SIGEV_THREAD_ID = 4
_SIZE_OF_SIGEVENT = 64
_IMMINENT = 0.01


class Timer:
    """Make it and use it in the main thread. Its handler is installed only while it runs."""

    def __init__(self, handler: Callable[[int, FrameType | None], None]) -> None:
        # With no handler, SIGURG is ignored, so a stray one does no harm.
        own = _posix_timer(signal.SIGURG) if sys.platform == "linux" else None
        self.number = signal.SIGURG if own else signal.SIGALRM
        self.ring_in = own or functools.partial(signal.setitimer, signal.ITIMER_REAL)
        self.handler, self.is_borrowed, self.due = handler, not own, math.inf

    def is_available(self) -> bool:
        if (handler := _signal.getsignal(self.number)) != _signal.SIG_DFL:
            return handler is self.handler
        return not (self.is_borrowed and signal.getitimer(signal.ITIMER_REAL)[0])

    def ring_at(self, due: float) -> None:
        if self.is_available():
            _signal.signal(self.number, self.handler)
            if (left := due - time.monotonic()) < _IMMINENT or due != self.due:
                self.ring_in(max(left, 1e-4))
                self.due = due

    def stop(self, for_now: bool) -> None:
        """Between two solutions, it is quicker to leave our own running unheard."""
        is_handled = _signal.getsignal(self.number) is self.handler
        if self.is_borrowed or not for_now or self.due < time.monotonic() + _IMMINENT:
            self.due = math.inf
            if is_handled or not self.is_borrowed:
                self.ring_in(0)
        if is_handled:
            _signal.signal(self.number, _signal.SIG_DFL)


def _posix_timer(number: int) -> Callable[[float], object] | None:
    try:
        import ctypes

        library, handle = ctypes.PyDLL("librt.so.1"), ctypes.c_void_p()
    except (ImportError, OSError):
        return None
    event = struct.pack("Piii", 0, number, _SIGEV_THREAD_ID, threading.get_native_id())
    event = event.ljust(_SIZE_OF_SIGEVENT, b"\0")
    if library.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(handle)):
        return None

    def ring_in(seconds: float) -> None:
        when = struct.pack("llll", 0, 0, *divmod(int(seconds * 1e9), 10**9))
        library.timer_settime(handle, 0, when, None)

    return ring_in
