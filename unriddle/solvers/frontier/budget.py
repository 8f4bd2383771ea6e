"""Keeps the sweep within its time and its memory."""

from __future__ import annotations

import time

from ...runtime.clock import Clock
from ..memory import Allowance

_SECONDS_BETWEEN_LOOKS = 0.005


class Budget:
    def __init__(self, clock: Clock, megabytes: float) -> None:
        self.clock, self.allowance = clock, Allowance("frontier", megabytes)
        self.layer = self.layers = self.widest = 0
        self.looked = 0.0

    def poll(self, width: int = 0, wanted: int = 0) -> None:
        """`wanted` is how many bytes may be taken at once before the next poll."""
        self.widest = max(self.widest, width)
        if time.monotonic() < self.looked + _SECONDS_BETWEEN_LOOKS:
            return
        self.looked = time.monotonic()
        self.clock.tick(self.progress)
        self.allowance.check(self.progress, width, wanted)

    @property
    def progress(self) -> str:
        return (
            f"the frontier grew to {self.widest:,} states "
            f"at layer {self.layer + 1:,} of {self.layers:,}"
        )
