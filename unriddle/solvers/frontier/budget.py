"""Keeps the sweep within its time and its memory."""

from __future__ import annotations

import time

import psutil

from ...core.clock import Clock
from ...core.errors import LimitReached

MEGABYTE = 1 << 20
_SECONDS_BETWEEN_LOOKS = 0.01


class Budget:
    """`megabytes` bounds the process's growth; 0 stands for half of the memory that is free."""

    def __init__(self, clock: Clock, megabytes: float) -> None:
        self.clock, self.process = clock, psutil.Process()
        self.allowed = megabytes * MEGABYTE or psutil.virtual_memory().available / 2
        self.baseline = self.process.memory_info().rss
        self.layers = self.widest = 0
        self.looked = 0.0

    def poll(self, layer: int, width: int) -> None:
        self.widest = max(self.widest, width)
        where = f"layer {layer + 1:,} of {self.layers:,}"
        self.clock.tick(f"{where}, {width:,} states wide")
        if time.monotonic() > self.looked + _SECONDS_BETWEEN_LOOKS:
            self.looked = time.monotonic()
            if self.process.memory_info().rss - self.baseline > self.allowed:
                raise LimitReached(
                    f"the frontier grew to {self.widest:,} states at {where}, "
                    "past the memory budget "
                    f"of {self.allowed / MEGABYTE:,.0f} MB: raise it with frontier:memory=MEGABYTES"
                )
