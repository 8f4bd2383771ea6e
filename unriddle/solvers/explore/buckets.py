"""A priority queue of states, for priorities that are whole numbers and seldom differ."""

from __future__ import annotations

import heapq
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

#: The cost of what cannot be done. Any that can is less, and fits 32 bits.
NEVER: Final = 0x7FFFFFFF


@final
class _Bucket:
    def __init__(self, priority: i64) -> None:
        self.priority = priority
        self.numbers = vec[i32]()
        self.size: i64 = 0


@final
class Buckets:
    """Of those with the least priority, the last to come is the first to go."""

    def __init__(self) -> None:
        self.least: i64 = NEVER
        self._buckets: dict[int, _Bucket] = {}
        self._priorities: list[int] = []
        self._first = self._latest = _Bucket(-1)

    def push(self, priority: i64, number: i64) -> None:
        if self._latest.priority != priority:
            self._latest = self._buckets.get(priority) or self._open(priority)
        bucket = self._latest
        if bucket.size == len(bucket.numbers):
            bucket.numbers = append(bucket.numbers, i32(number))
        bucket.numbers[bucket.size] = i32(number)
        bucket.size += 1

    def waiting(self) -> i64:
        """How many have the `least` priority."""
        return self._first.size

    def first(self) -> vec[i32]:
        """All those whose priority is `least`."""
        return self._first.numbers[: self._first.size]

    def pop(self) -> i64:
        """One whose priority is `least`; or -1 if all have gone, and it is time to `settle`."""
        bucket = self._first
        if not bucket.size:
            return -1
        bucket.size -= 1
        return i64(bucket.numbers[bucket.size])

    def take(self, most: i64) -> vec[i32]:
        """The same, for several at once."""
        bucket = self._first
        end, bucket.size = bucket.size, max(bucket.size - most, 0)
        return bucket.numbers[bucket.size : end]

    def settle(self) -> None:
        """Raise `least` to the priority of what is left. None that is lower may be pushed later."""
        while self._priorities and not self._first.size:
            del self._buckets[heapq.heappop(self._priorities)]
            self._latest = _Bucket(-1)
            self._first = self._buckets[self._priorities[0]] if self._priorities else self._latest
        self.least = self._first.priority if self._first.size else i64(NEVER)

    def _open(self, priority: i64) -> _Bucket:
        self._buckets[priority] = bucket = _Bucket(priority)
        heapq.heappush(self._priorities, int(priority))
        if priority < self.least:
            self._first, self.least = bucket, priority
        return bucket
