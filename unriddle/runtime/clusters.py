"""Dask: connecting to a cluster, and noticing when it can no longer do the work."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from .errors import LimitReached, ModelError, warn

_SECONDS_TO_CONNECT = 10.0
_SECONDS_BETWEEN_LOOKS = 3.0


class ClusterWatch:
    """It does nothing for an executor that is not Dask's."""

    def __init__(self, executor: Executor) -> None:
        is_dask = type(executor).__module__.startswith("distributed.")
        self.client: Any = getattr(executor, "_client", None) if is_dask else None
        self.next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    def check_scheduler(self) -> None:
        if self.client is not None and self.client.status != "running":
            raise LimitReached("the Dask scheduler has stopped, or cannot be reached")

    def check_workers(self) -> None:
        """It only warns, since a cluster may start workers once it has work."""
        if self.client is not None and time.monotonic() > self.next_look:
            self.next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            with suppress(OSError):
                if not self.client.sync(self.client.scheduler.ncores, callback_timeout=0.5):
                    self.next_look = float("inf")
                    warn("the Dask cluster has no workers: waiting for one to join")


@contextmanager
def dask_executor(address: str, time_limit: float | None) -> Iterator[Executor]:
    """For the command line, which gives one message of its own in place of Dask's log."""
    try:
        from distributed import Client
    except ImportError:
        raise ModelError(
            "--cluster needs Dask: install unriddle with its [cluster] extra"
        ) from None
    logging.disable(logging.CRITICAL)
    connect: Any = Client
    patience = min(_SECONDS_TO_CONNECT, max(time_limit or _SECONDS_TO_CONNECT, 1))
    try:
        client = connect(address, timeout=patience, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ModelError(f"there is no Dask scheduler at {address}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise ModelError(
                f"the Dask cluster at {address} has no workers: run `dask worker {address}`"
            ) from None
        yield client.get_executor(pure=False)
    finally:
        with suppress(OSError):
            client.close(timeout=0.5)
