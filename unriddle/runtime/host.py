"""Lives with the host program's signal handlers, which may raise an error at any line of ours."""

from __future__ import annotations

import contextlib
import inspect
import itertools
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from types import FrameType

_RAISING = [each for each in signal.Signals if each.name in ("SIGALRM", "SIGINT", "SIGTERM")]


@contextlib.contextmanager
def signals_held() -> Iterator[None]:
    """For a moment in which an error would leave a process or a thread with nobody to end it.

    A mask would not do: any other thread may take the signal, and its handler then runs here.
    """
    heard: list[int] = []
    with contextlib.ExitStack() as afterwards:
        afterwards.callback(lambda: [*map(signal.raise_signal, heard)])
        for number in _RAISING if threading.current_thread() is threading.main_thread() else ():
            if callable(handler := signal.getsignal(number)):
                afterwards.callback(signal.signal, number, handler)
                signal.signal(number, lambda each, _: heard.append(each))
        yield


@contextlib.contextmanager
def alarm_put_back() -> Iterator[None]:
    """For a short call to C code that sets SIGALRM's handler and timer, in whichever thread."""
    import ctypes

    get, put = ctypes.pythonapi["PyOS_getsig"], ctypes.pythonapi["PyOS_setsig"]
    get.restype = ctypes.c_void_p
    handler, (left, interval) = get(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)
    due = time.monotonic() + left
    try:
        yield
    finally:
        put(signal.SIGALRM, ctypes.c_void_p(handler))
        signal.setitimer(signal.ITIMER_REAL, left and max(due - time.monotonic(), 1e-4), interval)


def raise_if_from_host(error: BaseException | None) -> None:
    """Raise it again if a signal's handler raised it, as a program's own alarm does.

    Call this wherever an error of any class is taken for a fault.
    """
    if error is None:
        return
    handlers = [getattr(signal.getsignal(n), "__code__", None) for n in range(1, signal.NSIG)]
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if any(frame.f_code is code for code in handlers) or _was_called_as_a_handler(frame):
            raise error


def _was_called_as_a_handler(frame: FrameType) -> bool:
    """With a number and the frame that it interrupted. It may be wrapped, or be gone by now."""
    names, rest, _, values = inspect.getargvalues(frame)
    more, caller = values.get(rest or ""), frame.f_back or frame
    given = [*map(values.get, names), *(more if type(more) is tuple else ())]
    return any(type(one) is int and other is caller for one, other in itertools.pairwise(given))
