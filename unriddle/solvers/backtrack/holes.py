"""The values missing between the bounds of a domain too wide for one word."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

DENSE_SPAN: Final = 16384
_SPARSE: Final = 32


class Holes:
    """For a domain of any width: the missing values themselves, in a set."""

    def __init__(self) -> None:
        self.missing: set[int] = set()
        self.history: list[int] = []

    def has(self, value: i64) -> bool:
        return value not in self.missing

    def above(self, value: i64) -> i64:
        """The least value present that is at least `value`. There must be one."""
        while value in self.missing:
            value += 1
        return value

    def below(self, value: i64) -> i64:
        while value in self.missing:
            value -= 1
        return value

    def count(self, lo: i64, hi: i64) -> i64:
        present = hi - lo + 1
        if present < len(self.history):
            return i64(sum([self.has(value) for value in range(int(lo), int(hi) + 1)]))
        for value in self.history:
            if lo <= value <= hi:
                present -= 1
        return present

    def punch(self, value: i64) -> None:
        self.missing.add(value)
        self.history.append(value)

    def punches(self) -> list[int]:
        return sorted(self.history)

    def rewind(self, punches: i64) -> None:
        """Undo all but the first `punches`."""
        while len(self.history) > punches:
            self.missing.remove(self.history.pop())


@final
class Flags(Holes):
    """A flag for each value of a span from `base`. If `offsets` are given, only they are present.

    Offsets that lie far apart get flags of their own, which are found by bisection.
    """

    def __init__(self, base: i64, span: i64, offsets: list[int]) -> None:
        super().__init__()
        sparse = len(offsets) > 0 and span > _SPARSE * len(offsets)
        self.base = base
        self.offsets = offsets if sparse else []
        self.listed: i64 = len(self.offsets)
        self.gone = vec[bool]([False] * len(offsets) if sparse else [bool(offsets)] * int(span))
        if not sparse:
            for offset in offsets:
                self.gone[offset] = False
        self.punched = vec[i64]()
        self.depth: i64 = 0

    def slot(self, value: i64) -> i64:
        """The place of the least listed value that is at least `value`."""
        offset = value - self.base
        lo: i64 = 0
        hi = self.listed
        if hi == 0:
            return offset
        while lo < hi:
            middle = (lo + hi) >> 1
            if self.offsets[middle] < offset:
                lo = middle + 1
            else:
                hi = middle
        return lo

    def value(self, slot: i64) -> i64:
        return self.base + (i64(self.offsets[slot]) if self.listed else slot)

    def has(self, value: i64) -> bool:
        if not self.listed:
            return not self.gone[value - self.base]
        slot = self.slot(value)
        return not self.gone[slot] and self.value(slot) == value

    def above(self, value: i64) -> i64:
        gone = self.gone
        slot = self.slot(value) if self.listed else value - self.base
        while gone[slot]:
            slot += 1
        return self.value(slot) if self.listed else self.base + slot

    def below(self, value: i64) -> i64:
        slot = self.slot(value + 1) - 1
        while self.gone[slot]:
            slot -= 1
        return self.value(slot)

    def count(self, lo: i64, hi: i64) -> i64:
        present: i64 = 0
        for slot in range(self.slot(lo), self.slot(hi + 1)):
            if not self.gone[slot]:
                present += 1
        return present

    def punch(self, value: i64) -> None:
        slot = self.slot(value)
        self.gone[slot] = True
        if self.depth == len(self.punched):
            self.punched = append(self.punched, slot)
        self.punched[self.depth] = slot
        self.depth += 1

    def punches(self) -> list[int]:
        return sorted([int(self.punched[place]) for place in range(self.depth)])

    def rewind(self, punches: i64) -> None:
        while self.depth > punches:
            self.depth -= 1
            self.gone[self.punched[self.depth]] = False
