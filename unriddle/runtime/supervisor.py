"""The one supervisor of processes. It holds each to its limits, and none outlives it.

It starts every process: those of libraries that are slow to stop, and of `auto`, `check`,
`compare`, `fuzz` and `--workers`. It also enforces memory limits, notices a death, and ends its
children on Ctrl-C. It forks on Linux when the program has no other thread, since that is quick and
needs no pickling. Otherwise it starts a fresh interpreter, and sends the work through cloudpickle.
Neither way imports `__main__` again, so a script needs no guard, and both work inside another
pool's worker.

A suspended child may be halfway through a message, so the supervisor does not read from it. Nor
does it write more than a short notice until the child says that it is reading. If the parent is
killed, a Unix system resumes the child, which then notices and ends.

We do not use a pool from a library. In loky, one worker's death breaks the whole executor, and a
single task cannot be killed. pebble starts processes through `multiprocessing`, whose start methods
either fork beside threads or need the guard. Neither sends back what a task had found before it was
stopped.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import math
import pickle
import signal
import time
from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from multiprocessing.connection import wait
from typing import Any

import cloudpickle
import psutil

from . import processes
from .clock import GRACE, Clock
from .errors import TIME_IS_UP, ModelError, UnriddleError
from .host import raise_if_from_host, signals_held
from .outcome import Outcome

MEGABYTE = 1 << 20
_POLL_SECONDS = 0.05
_MOST_SECONDS_BETWEEN_CENSUSES = 0.5

#: Whether this is a child that will be killed if it overruns, and so needs no child of its own.
is_held_to_its_limit = ContextVar("is_held_to_its_limit", default=False)


class _Kind(enum.Enum):
    """What a child has sent."""

    MESSAGE = enum.auto()
    OUTCOME = enum.auto()
    MAY_BE_SUSPENDED = enum.auto()
    WAITING_FOR_OFFER = enum.auto()


class Line:
    """A suspendable child's end of its connection."""

    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def send(self, message: object) -> None:
        _send(self.connection, _Kind.MESSAGE, message)

    def take_offer(self) -> Any:
        """The latest thing that was offered to it, or None if there is nothing new."""
        if not self.connection.poll():
            return None
        self.connection.recv_bytes()
        _send(self.connection, _Kind.WAITING_FOR_OFFER, None)
        return pickle.loads(self.connection.recv_bytes())


class Child:
    """A supervised process. `latest` is the last thing that it sent; `outcome` is how it ended."""

    def __init__(self, process: processes.Process, deadline: float, megabytes: float) -> None:
        self.process, self.deadline, self.megabytes = process, deadline, megabytes
        self.latest: Any = None
        self.outcome: Outcome | None = None
        self.peak_megabytes = 0.0
        self.suspended: list[psutil.Process] = []
        self._may_be_suspended = False
        self._offered: object = None
        self._family: list[psutil.Process] = []
        self._born = self._next_census = time.monotonic()

    @property
    def running(self) -> bool:
        return self.outcome is None

    def send(self, piece: object) -> None:
        """Give a worker a piece. If it has died, the supervisor's next `wait` says so."""
        try:
            self.process.connection.send_bytes(cloudpickle.dumps(piece))
        except OSError as error:
            raise_if_from_host(error)

    def offer(self, news: object) -> None:
        """Leave something for `Line.take_offer`, in place of anything that is not yet taken.

        Only one short notice is sent until the child is reading, so a full pipe never holds us up.
        """
        if self._offered is None:
            self.send(None)
        self._offered = news

    def suspend(self) -> None:
        """It has no effect until the child has made sure that it cannot be left so for ever."""
        if self._may_be_suspended and self.running and not self.suspended:
            self.suspended = processes.family(self.process.pid)
            for process in self.suspended:
                with contextlib.suppress(psutil.Error):
                    process.suspend()

    def resume(self) -> None:
        while self.suspended:
            with contextlib.suppress(psutil.Error):
                self.suspended.pop().resume()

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
        """Finding its family means reading every process, which would slow a timed run."""
        if (now := time.monotonic()) >= self._next_census:
            self._family = processes.family(self.process.pid)
            self._next_census = now + min((now - self._born) / 2, _MOST_SECONDS_BETWEEN_CENSUSES)
        total = 0.0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                total += measure(process)
        return total

    def _receive(self) -> bool:
        """Whether there is a new `latest`."""
        try:
            kind, message = pickle.loads(self.process.connection.recv_bytes())
        except (EOFError, OSError) as error:
            raise_if_from_host(error)
            kind, message = _Kind.OUTCOME, None
        if kind is _Kind.MESSAGE:
            self.latest = message
        elif kind is _Kind.OUTCOME:
            self._end(message)
        elif kind is _Kind.MAY_BE_SUSPENDED:
            self._may_be_suspended = True
        else:
            self.send(self._offered)
            self._offered = None
        return kind is _Kind.MESSAGE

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


class Supervisor(contextlib.AbstractContextManager["Supervisor"]):
    """Use it in a `with` block, whose end, even by Ctrl-C, ends all of its children."""

    def __init__(self) -> None:
        self.running: list[Child] = []

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with signals_held():
            for child in self.running:
                child.stop("it was no longer needed")

    def start(
        self,
        generate: Callable[[], Iterable[Any]],
        deadline: float = math.inf,
        megabytes: float = math.inf,
    ) -> Child:
        """Run a generator, which sends whatever it yields. The deadline is on `time.monotonic`."""
        return self._start(functools.partial(_send_each, generate), deadline, megabytes)

    def start_worker(self, work: Callable[[Any], Any]) -> Child:
        """For each piece that it is sent, it sends back the Outcome of `work(piece)`."""
        return self._start(functools.partial(_serve, work))

    def start_suspendable(self, work: Callable[[Line], None]) -> Child:
        """Run a function that sends and takes what it likes, and may be suspended at any point."""
        return self._start(functools.partial(_converse, work))

    def _start(
        self, main: Callable[[Any], None], deadline: float = math.inf, megabytes: float = math.inf
    ) -> Child:
        with signals_held():
            self.running.append(Child(processes.start(main), deadline, megabytes))
        return self.running[-1]

    def wait(self, seconds: float = _POLL_SECONDS) -> list[Child]:
        """Wait at most this long. Returns those that have sent something, or have ended."""
        # One that is suspended may be halfway through a message, so it is not listened to.
        awake = [child for child in self.running if child.running and not child.suspended]
        ready = wait([child.process.connection for child in awake], seconds) if awake else []
        heard = []
        for child in awake:
            has_sent = child.process.connection in ready and child._receive()
            if child.running:
                child._enforce_limits()
            if has_sent or not child.running:
                heard.append(child)
        self.running = [child for child in self.running if child.running]
        return heard


def in_a_process(
    work: Callable[[Line], None], clock: Clock, name: str
) -> Generator[Any, None, None]:
    """What the work sends, from a process that is killed at the limit, or when this is closed."""
    with Supervisor() as supervisor:
        child = supervisor.start_suspendable(work)
        while child.running:
            clock.tick("searching")
            if supervisor.wait() and child.running:
                yield child.latest
    assert child.outcome is not None
    if child.outcome.status == "failed" and not isinstance(child.outcome.error, ModelError):
        raise UnriddleError(f"{name} failed: {child.outcome.reason}")
    child.outcome.result()


def outcome_to_send(work: Callable[[], Any]) -> Outcome:
    """Its error, if any, is one of ours, since a user's may not survive pickling."""
    outcome = Outcome.of(work)
    if outcome.error is None or isinstance(outcome.error, UnriddleError):
        return outcome
    return outcome._replace(error=UnriddleError(f"a piece of the work failed: {outcome.reason}"))


def _send_each(generate: Callable[[], Iterable[Any]], connection: Any) -> None:
    def send_all() -> None:
        for message in generate():
            _send(connection, _Kind.MESSAGE, message)

    is_held_to_its_limit.set(True)
    _send(connection, _Kind.OUTCOME, outcome_to_send(send_all))


def _converse(work: Callable[[Line], None], connection: Any) -> None:
    is_held_to_its_limit.set(True)
    processes.wake_when_orphaned()
    _send(connection, _Kind.MAY_BE_SUSPENDED, None)
    _send(connection, _Kind.OUTCOME, outcome_to_send(lambda: work(Line(connection))))


def _serve(work: Callable[[Any], Any], connection: Any) -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        while piece := connection.recv_bytes():
            _send(connection, _Kind.MESSAGE, outcome_to_send(lambda: work(pickle.loads(piece))))


def _send(connection: Any, kind: _Kind, message: object) -> None:
    processes.flush_streams()  # It may be killed as soon as this is read.
    connection.send_bytes(cloudpickle.dumps((kind, message)))
