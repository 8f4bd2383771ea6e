"""Sets of integers, held as intervals so that a wide range costs nothing."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import itemgetter
from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from .numbers import spelt


@final
@mypyc_attr(serializable=True)
class Domain:
    """An immutable set of integers: sorted, inclusive intervals that do not touch."""

    def __init__(self, intervals: Iterable[tuple[int, int]]) -> None:
        self._fill(intervals)

    def _fill(self, intervals: Iterable[tuple[int, int]]) -> None:
        spans = [(lo, hi) for lo, hi in intervals if lo <= hi]
        self.intervals: tuple[tuple[int, int], ...] = tuple(spans)
        self.lo: int = spans[0][0] if spans else 0
        self.hi: int = spans[-1][1] if spans else -1
        self.size: int = sum(hi - lo + 1 for lo, hi in spans)

    def __getstate__(self) -> Any:
        return None, {"intervals": self.intervals}

    def __setstate__(self, state: Any) -> None:
        self._fill(state[1]["intervals"])

    @staticmethod
    def between(lo: int, hi: int) -> Domain:
        return Domain([(lo, hi)])

    @staticmethod
    def of(values: Iterable[int]) -> Domain:
        intervals: list[tuple[int, int]] = []
        for value in sorted(set(values)):
            if intervals and intervals[-1][1] == value - 1:
                intervals[-1] = intervals[-1][0], value
            else:
                intervals.append((value, value))
        return Domain(intervals)

    def __contains__(self, value: Any) -> bool:
        if len(self.intervals) == 1:
            return bool(self.lo <= value <= self.hi)
        place = bisect_right(self.intervals, value, key=itemgetter(0))
        return place > 0 and bool(value <= self.intervals[place - 1][1])

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable([range(lo, hi + 1) for lo, hi in self.intervals])

    def __and__(self, other: Domain) -> Domain:
        if len(other.intervals) == 1 and other.lo <= self.lo and self.hi <= other.hi:
            return self
        if len(self.intervals) == 1 and self.lo <= other.lo and other.hi <= self.hi:
            return other
        common = []
        mine, theirs = 0, 0
        while mine < len(self.intervals) and theirs < len(other.intervals):
            (lo, hi), (other_lo, other_hi) = self.intervals[mine], other.intervals[theirs]
            common.append((max(lo, other_lo), min(hi, other_hi)))
            if hi < other_hi:
                mine += 1
            else:
                theirs += 1
        return Domain(common)

    def __sub__(self, other: Domain) -> Domain:
        starts = [self.lo, *(hi + 1 for _, hi in other.intervals)]
        ends = [*(lo - 1 for lo, _ in other.intervals), self.hi]
        return self & Domain(zip(starts, ends, strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Domain) and self.intervals == other.intervals

    def __hash__(self) -> int:
        return hash(self.intervals)

    def __repr__(self) -> str:
        if len(self.intervals) == 1:
            return f"range({spelt(self.lo)}, {spelt(self.hi + 1)})"
        runs = (
            f"*range({spelt(lo)}, {spelt(hi + 1)})"
            if hi - lo > 9
            else ", ".join(map(spelt, range(lo, hi + 1)))
            for lo, hi in self.intervals
        )
        return f"[{', '.join(runs)}]"

    def nth(self, rank: int) -> int:
        """The value that has `rank` values below it."""
        for lo, hi in self.intervals:
            if rank <= hi - lo:
                return lo + rank
            rank -= hi - lo + 1
        raise IndexError(rank)

    def shifted(self, offset: int) -> Domain:
        return Domain((lo + offset, hi + offset) for lo, hi in self.intervals)


BOOLEAN: Final = Domain.between(0, 1)
