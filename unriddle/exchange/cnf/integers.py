"""An integer variable as literals: one for each value if it has few, and else its bits."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import compress

from ...core.domain import Domain
from ...lowering.gates import FALSE, TRUE, Gates, Weighted, weighted

MOST_VALUES_LISTED = 1024


class Integer:
    def __init__(self, domain: Domain, gates: Gates) -> None:
        self.domain, self.gates = domain, gates
        self.values = list(domain) if domain.size <= MOST_VALUES_LISTED else []
        if not self.values:
            self.bits = [gates.fresh() for _ in range((domain.hi - domain.lo).bit_length())]
            gates.clause(self.among(domain))
        elif domain.size <= 2:
            upper = gates.fresh() if domain.size == 2 else FALSE
            self.literals, self.ladder = [-upper, upper][: domain.size], [-upper, TRUE]
        else:
            self.literals = [gates.fresh() for _ in self.values]
            self.ladder = gates.at_most_one(self.literals)
            gates.clause(*self.literals)

    @cached_property
    def bits(self) -> list[int]:
        """Of its distance above its least value, lowest first."""
        lo, cases = self.domain.lo, list(zip(self.values, self.literals, strict=True))
        return [
            self.gates.any_of(literal for value, literal in cases if (value - lo) >> place & 1)
            for place in range((self.domain.hi - lo).bit_length())
        ]

    def weighted_bits(self, weight: int) -> Weighted:
        return weighted(self.bits, weight)

    def binary(self) -> list[int]:
        """The bits of its value, which is not negative."""
        lo = self.domain.lo
        bits = self.gates.total([*self.weighted_bits(1), (lo, TRUE)]) if lo else self.bits
        return bits[: self.domain.hi.bit_length()]

    def equals(self, value: int) -> int:
        if value not in self.domain:
            return FALSE
        if self.values:
            return self.literals[bisect_right(self.values, value) - 1]
        return self.gates.compared(self.bits, "==", value - self.domain.lo)

    def at_most(self, value: int) -> int:
        if not self.values:
            return self.gates.compared(self.bits, "<=", value - self.domain.lo)
        place = bisect_right(self.values, value)
        return (
            FALSE if place == 0 else TRUE if place == len(self.values) else self.ladder[place - 1]
        )

    def among(self, values: Domain) -> int:
        return self.gates.any_of(
            self.equals(lo)
            if lo == hi
            else self.gates.all_of([-self.at_most(lo - 1), self.at_most(hi)])
            for lo, hi in values.intervals
        )

    def read(self, is_true: Callable[[int], bool]) -> int:
        if self.values:
            return next(compress(self.values, map(is_true, self.literals)))
        return self.domain.lo + sum(is_true(bit) << place for place, bit in enumerate(self.bits))
