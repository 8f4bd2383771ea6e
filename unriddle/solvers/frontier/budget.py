"""Keeps the sweep within its time and its memory."""

from __future__ import annotations

import time

import psutil

from ...runtime.clock import Clock
from ...runtime.errors import LimitReached

MEGABYTE = 1 << 20
_SECONDS_BETWEEN_LOOKS = 0.005
_MOST_STATES = 1 << 30  # They are numbered in 32 bits.


class Budget:
    """`megabytes` bounds the process's growth; 0 stands for half of the memory that is free."""

    def __init__(self, clock: Clock, megabytes: float) -> None:
        self.clock, self.process = clock, psutil.Process()
        self.allowed = megabytes * MEGABYTE or psutil.virtual_memory().available / 2
        self.baseline = self.process.memory_info().rss
        self.layer = self.layers = self.widest = 0
        self.looked = 0.0

    def poll(self, width: int = 0, wanted: int = 0) -> None:
        """`wanted` is how many bytes may be taken at once before the next poll."""
        self.widest = max(self.widest, width)
        if time.monotonic() < self.looked + _SECONDS_BETWEEN_LOOKS:
            return
        self.looked = time.monotonic()
        self.clock.tick(self.progress)
        if self.process.memory_info().rss + wanted - self.baseline > self.allowed:
            raise LimitReached(
                f"{self.progress}, past the memory budget of {self.allowed / MEGABYTE:,.0f} MB: "
                "raise it with frontier:memory=MEGABYTES"
            )
        if width > _MOST_STATES:
            raise LimitReached(f"{self.progress}, which is more than it can number")

    @property
    def progress(self) -> str:
        return (
            f"the frontier grew to {self.widest:,} states "
            f"at layer {self.layer + 1:,} of {self.layers:,}"
        )
