"""Counts the work done, and now and then lets Python look at the time and the memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from ..states import States

_BETWEEN_POLLS: Final = 10_000


@final
class Meter:
    """`poll` is given a table's size, and how many bytes may be taken before the next call."""

    def __init__(self, poll: Callable[[int, int], None]) -> None:
        self.poll = poll
        #: The states that have been made, and those of them that were new to a search.
        self.effort: i64 = 0
        self.seen: i64 = 0
        #: No plan costs less.
        self.bound: i64 = 0
        self.due: i64 = _BETWEEN_POLLS

    def spend(self, effort: i64, states: States, wanted: i64 = 0) -> None:
        """`wanted` is the bytes that may be taken besides the table's own."""
        self.effort += effort
        if self.effort > self.due:
            self.due = self.effort + max(_BETWEEN_POLLS // states.width, 1)
            self.poll(states.size, states.bytes_to_grow() + wanted)
