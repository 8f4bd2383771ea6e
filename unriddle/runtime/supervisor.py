"""The one supervisor of processes. It holds each to its limits, and none outlives it."""

from __future__ import annotations

import contextlib
import functools
import math
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterable
from multiprocessing.connection import wait
from typing import Any

import cloudpickle
import psutil

from ..core.clock import GRACE
from ..core.errors import TIME_IS_UP, UnriddleError
from ..core.outcome import Outcome
from . import processes

MEGABYTE = 1 << 20
_POLL_SECONDS = 0.05


class Child:
    """A supervised process. `latest` is the last thing that it sent; `outcome` is how it ended."""

    def __init__(self, process: processes.Process, deadline: float, megabytes: float) -> None:
        self.process, self.deadline, self.megabytes = process, deadline, megabytes
        self.latest: Any = None
        self.outcome: Outcome | None = None
        self.peak_megabytes = 0.0

    @property
    def running(self) -> bool:
        return self.outcome is None

    def send(self, piece: object) -> None:
        """Give a worker a piece. If it has died, the supervisor's next `wait` says so."""
        with contextlib.suppress(OSError):
            self.process.connection.send_bytes(cloudpickle.dumps(piece))

    def stop(self, reason: str) -> None:
        self._end(Outcome("stopped", reason))

    def processor_seconds(self) -> float:
        return self._total(lambda process: sum(process.cpu_times()[:2]))

    def lower_priority(self) -> None:
        """Take a smaller share of the cores, for as long as other processes want them."""
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self.process.pid)
            process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 8))

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in processes.family(self.process.pid):
            with contextlib.suppress(psutil.Error):
                total += measure(process)
        return total

    def _receive(self) -> None:
        try:
            is_last, message = pickle.loads(self.process.connection.recv_bytes())
        except (EOFError, OSError):
            self._end(None)
            return
        if is_last:
            self._end(message)
        else:
            self.latest = message

    def _enforce_limits(self) -> None:
        # It has one grace period to stop by itself, and one more to say what it found.
        if time.monotonic() > self.deadline + 2 * GRACE:
            self.stop(TIME_IS_UP)
        elif self.megabytes < math.inf:
            used = self._total(lambda process: process.memory_info().rss) / MEGABYTE
            self.peak_megabytes = max(self.peak_megabytes, used)
            if used > self.megabytes:
                self.stop(f"it took {used:,.0f} MB, past the limit of {self.megabytes:,.0f}")

    def _end(self, outcome: Outcome | None) -> None:
        """With no outcome, it has died."""
        if not self.running:
            return
        processes.kill_family(self.process.pid)
        self.process.connection.close()
        code = 0
        with contextlib.suppress(psutil.Error):
            code = self.process.reap()
        cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        outcome = outcome or Outcome("failed", f"its process died: {cause}")
        self.outcome = outcome._replace(found=self.latest)


class Supervisor:
    """Use it in a `with` block, whose end, even by Ctrl-C, ends all of its children."""

    def __init__(self) -> None:
        self.running: list[Child] = []

    def __enter__(self) -> Supervisor:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self.running:
            child.stop("it was no longer needed")

    def start(
        self,
        generate: Callable[[], Iterable[Any]],
        deadline: float = math.inf,
        megabytes: float = math.inf,
    ) -> Child:
        """Run a generator, which sends whatever it yields. The deadline is on `time.monotonic`."""
        process = processes.start(functools.partial(_send_each, generate))
        self.running.append(Child(process, deadline, megabytes))
        return self.running[-1]

    def start_worker(self, work: Callable[[Any], Any]) -> Child:
        """For each piece that it is sent, it sends back the Outcome of `work(piece)`."""
        process = processes.start(functools.partial(_serve, work))
        self.running.append(Child(process, math.inf, math.inf))
        return self.running[-1]

    def wait(self, seconds: float = _POLL_SECONDS) -> list[Child]:
        """Wait at most this long. Returns those that have sent something, or have ended."""
        by_connection = {child.process.connection: child for child in self.running if child.running}
        ready = wait(list(by_connection), seconds) if by_connection else []
        for connection, child in by_connection.items():
            if connection in ready:
                child._receive()
            if child.running:
                child._enforce_limits()
        self.running = [child for child in self.running if child.running]
        return [child for end, child in by_connection.items() if end in ready or not child.running]


def outcome_to_send(work: Callable[[], Any]) -> Outcome:
    """Its error, if any, is one of ours, since a user's may not survive pickling."""
    outcome = Outcome.of(work)
    if outcome.error is None or isinstance(outcome.error, UnriddleError):
        return outcome
    return outcome._replace(error=UnriddleError(f"a piece of the work failed: {outcome.reason}"))


def _send_each(generate: Callable[[], Iterable[Any]], connection: Any) -> None:
    def send_all() -> None:
        for message in generate():
            _send(connection, False, message)

    _send(connection, True, outcome_to_send(send_all))


def _serve(work: Callable[[Any], Any], connection: Any) -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        while piece := connection.recv_bytes():
            _send(connection, False, outcome_to_send(lambda: work(pickle.loads(piece))))


def _send(connection: Any, is_last: bool, message: object) -> None:
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stdout.flush()  # It may be killed as soon as this is read.
    connection.send_bytes(cloudpickle.dumps((is_last, message)))
