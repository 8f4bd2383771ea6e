"""Keeps a table of states within the memory that it is allowed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..runtime.errors import LimitReached, ModelError

_MEGABYTE = 1 << 20
_MOST_STATES = 1 << 30  # They are numbered in 32 bits.


class OutOfRoom(LimitReached):
    """It is raised before the memory is taken, so the work may go on if some is freed."""


class Allowance:
    """`megabytes` bounds the process's growth from now; 0 stands for half of what is free."""

    def __init__(self, backend: str, megabytes: float) -> None:
        import psutil  # Late: slow to import.

        self.backend, self.process = backend, psutil.Process()
        self.allowed = megabytes * _MEGABYTE or psutil.virtual_memory().available / 2
        self.baseline = self.process.memory_info().rss

    def check(self, progress: str, states: int, wanted: int) -> None:
        """A table has so many `states`, and may take `wanted` bytes before the next check."""
        if self.process.memory_info().rss + wanted - self.baseline > self.allowed:
            raise OutOfRoom(
                f"{progress}, past the memory budget of {self.allowed / _MEGABYTE:,.0f} MB: "
                f"raise it with {self.backend}:memory=MEGABYTES"
            )
        if states > _MOST_STATES:
            raise OutOfRoom(f"{progress}, which is more than it can number")


def check_memory_option(backend: str, options: Mapping[str, Any]) -> None:
    if options.get("memory", 1) <= 0:
        raise ModelError(f"{backend}'s memory is a number of megabytes above 0")
