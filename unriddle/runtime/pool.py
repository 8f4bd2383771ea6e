"""Shares pieces of work among workers: processes of our own, or a caller's executor."""

from __future__ import annotations

import pickle
import threading
import uuid
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

import cloudpickle

from .clock import Clock
from .clusters import ClusterWatch
from .errors import LimitReached, ModelError
from .host import raise_if_from_host
from .outcome import Outcome
from .supervisor import Child, Supervisor, outcome_to_send

T = TypeVar("T")

_POLL_SECONDS = 0.1
# Results that wait for an earlier one, when they are wanted in order.
_MOST_RESULTS_HELD = 1000

_unpickled = threading.local()


class Pool:
    """A piece whose worker dies is tried again, and after a few tries has the outcome "failed"."""

    def __init__(self, workers: int, executor: futures.Executor | None = None) -> None:
        if workers < 1:
            raise ModelError(f"workers is {workers}: give 1 or more")
        self.workers, self.executor = workers, executor
        self.added: deque[Any] = deque()

    def run(
        self, work: Callable[[T], Any], pieces: Iterable[T], clock: Clock, ordered: bool = False
    ) -> Generator[tuple[T, Outcome], None, None]:
        """Each piece with its outcome. More pieces may be put in `added` along the way."""
        source, tries = iter(pieces), Counter[int]()
        unfinished: dict[int, T] = {}
        finished: dict[int, tuple[T, Outcome]] = {}
        started = delivered = 0
        workers = _Remote(work, self.executor) if self.executor else _Local(work, self.workers)
        with closing(workers):
            while True:
                while len(unfinished) < workers.capacity and len(finished) < _MOST_RESULTS_HELD:
                    self.added += islice(source, not self.added)
                    if not self.added:
                        break
                    unfinished[started] = self.added.popleft()
                    workers.submit(started, unfinished[started])
                    started += 1
                while delivered in finished if ordered else finished:
                    yield finished.pop(delivered if ordered else next(iter(finished)))
                    delivered += 1
                if not unfinished:
                    self.added += islice(source, not self.added)
                    if not self.added:
                        return
                    continue
                clock.tick()
                for number, outcome in workers.collect():
                    tries[number] += 1
                    lost = outcome.status == "failed" and outcome.error is None
                    if lost and tries[number] < workers.most_tries:
                        workers.submit(number, unfinished[number])
                    else:
                        finished[number] = unfinished.pop(number), outcome
                        del tries[number]


class _Local:
    """Each process has one piece at a time, so a death is blamed on the right one."""

    most_tries = 3

    def __init__(self, work: Callable[[Any], Any], count: int) -> None:
        self.work, self.capacity, self.supervisor = work, count, Supervisor()
        self.busy: dict[Child, int] = {}

    def submit(self, number: int, piece: object) -> None:
        idle = (child for child in self.supervisor.running if child not in self.busy)
        child = next(idle, None) or self.supervisor.start_worker(self.work)
        self.busy[child] = number
        child.send(piece)

    def collect(self) -> list[tuple[int, Outcome]]:
        heard = [child for child in self.supervisor.wait(_POLL_SECONDS) if child in self.busy]
        return [(self.busy.pop(child), child.outcome or child.latest) for child in heard]

    def close(self) -> None:
        self.supervisor.close()


class _Remote:
    # A cluster's size is not known, and it may lose workers that are not to blame.
    capacity, most_tries = 128, 8

    def __init__(self, work: Callable[[Any], Any], executor: futures.Executor) -> None:
        self.work = uuid.uuid4().hex, cloudpickle.dumps(work)
        self.executor, self.watch = executor, ClusterWatch(executor)
        self.running: dict[futures.Future[Outcome], int] = {}

    def submit(self, number: int, piece: object) -> None:
        try:
            future = self.executor.submit(_perform, *self.work, cloudpickle.dumps(piece))
        except Exception as error:
            raise_if_from_host(error)
            self.watch.check_scheduler()
            raise LimitReached(f"the executor has broken down: {error}") from None
        self.running[future] = number

    def collect(self) -> list[tuple[int, Outcome]]:
        done = futures.wait(self.running, _POLL_SECONDS, futures.FIRST_COMPLETED).done
        self.watch.check_scheduler()
        if not done:
            self.watch.check_workers()
        return [(self.running.pop(future), _outcome_of(future)) for future in done]

    def close(self) -> None:
        for future in self.running:
            future.cancel()


def _outcome_of(future: futures.Future[Outcome]) -> Outcome:
    error = futures.CancelledError() if future.cancelled() else future.exception()
    return Outcome("failed", f"its worker was lost: {error!r}") if error else future.result()


def _perform(name: str, work: bytes, piece: bytes) -> Outcome:
    """Each thread keeps its own copy of the work, which remembers what its pieces share."""

    def perform() -> Any:
        if getattr(_unpickled, "name", None) != name:
            _unpickled.work, _unpickled.name = pickle.loads(work), name
        return _unpickled.work(pickle.loads(piece))

    return outcome_to_send(perform)
