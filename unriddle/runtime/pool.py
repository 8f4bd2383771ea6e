"""Runs pieces of work on a `concurrent.futures` executor, each until it has one result."""

from __future__ import annotations

import functools
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

import cloudpickle

from ..core.clock import Clock
from ..core.errors import LimitReached, ModelError, UnriddleError
from .processes import CONTEXT, become_worker, kill_with_children

T = TypeVar("T")

_MOST_ATTEMPTS = 8
_POLL_SECONDS = 0.1
_WINDOW_ON_A_CLUSTER = 128


class Pool:
    """Local processes, which are started again if one dies; or the caller's own executor."""

    def __init__(self, workers: int, executor: futures.Executor | None = None) -> None:
        if workers < 1:
            raise ModelError(f"workers is {workers}: give 1 or more")
        self.workers, self.executor, self.local = workers, executor, executor is None
        self.window = 4 * workers if self.local else _WINDOW_ON_A_CLUSTER
        self.added: deque[Any] = deque()

    def run(
        self, work: Callable[[T], Any], pieces: Iterable[T], clock: Clock, ordered: bool = False
    ) -> Iterator[tuple[T, Any]]:
        """Each piece with its result. More pieces may be put in `added` along the way."""
        packed, source = cloudpickle.dumps(work), iter(pieces)
        running: dict[futures.Future[Any], tuple[int, T]] = {}
        finished: dict[int, tuple[T, Any]] = {}
        attempts: Counter[int] = Counter()
        started = delivered = 0
        try:
            while True:
                while started - delivered < self.window and (self.added or self._fetch(source)):
                    piece = self.added.popleft()
                    running[self._submit(packed, piece)] = started, piece
                    started += 1
                if started == delivered:
                    return
                clock.tick()
                for future in futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED).done:
                    number, piece = running.pop(future)
                    error = futures.CancelledError() if future.cancelled() else future.exception()
                    if error is None:
                        finished[number] = piece, future.result()
                        continue
                    if isinstance(error, UnriddleError):
                        raise error
                    attempts[number] += 1
                    if attempts[number] == _MOST_ATTEMPTS:
                        raise LimitReached(f"a piece failed {_MOST_ATTEMPTS} times: {error!r}")
                    running[self._submit(packed, piece)] = number, piece
                while delivered in finished if ordered else finished:
                    yield finished.pop(delivered if ordered else next(iter(finished)))
                    delivered += 1
        finally:
            self._stop(running)

    def _fetch(self, source: Iterator[Any]) -> bool:
        self.added += islice(source, 1)
        return bool(self.added)

    def _submit(self, work: bytes, piece: object) -> futures.Future[Any]:
        self.executor = self.executor or futures.ProcessPoolExecutor(
            self.workers, CONTEXT, become_worker
        )
        try:
            return self.executor.submit(_perform, work, cloudpickle.dumps(piece))
        except futures.BrokenExecutor as error:
            if not self.local:
                raise LimitReached(f"the executor has broken down: {error}") from None
            self._stop([])
            return self._submit(work, piece)

    def _stop(self, running: Iterable[futures.Future[Any]]) -> None:
        if not self.local:
            for future in running:
                future.cancel()
        elif self.executor:
            # Before Python 3.14 there is no public way to end a piece that is running.
            for process in list((getattr(self.executor, "_processes", None) or {}).values()):
                kill_with_children(process.pid)
            self.executor.shutdown()
            self.executor = None


@functools.lru_cache(maxsize=1)
def _unpacked(work: bytes) -> Any:
    return pickle.loads(work)


def _perform(work: bytes, piece: bytes) -> Any:
    try:
        return _unpacked(work)(pickle.loads(piece))
    except UnriddleError:
        raise
    except Exception as error:  # It would fail in the same way again, unlike a worker that died.
        raise UnriddleError(f"a piece failed: {error!r}") from error


@contextmanager
def dask_executor(address: str) -> Iterator[futures.Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise ModelError(
            "--cluster needs Dask: install unriddle with its [cluster] extra"
        ) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ModelError(f"there is no Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
