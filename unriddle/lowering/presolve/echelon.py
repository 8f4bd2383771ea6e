"""Gaussian elimination modulo any number, on rows that are packed into integers.

A row holds only its span from its first column to its last, so a banded system stays small.
"""

from __future__ import annotations

from collections.abc import Callable
from math import gcd
from typing import final

from ..builder import Infeasible


@final
class Row:
    """`sum(entry * column) == constant`. Lane i of `bits` has the entry of column `first + i`."""

    def __init__(self, first: int, bits: int, constant: int) -> None:
        self.first, self.bits, self.constant = first, bits, constant


@final
class Echelon:
    """Each row is filed under its last column, its *pivot*, whose entry divides the modulus.

    It is Howell's form: any values that satisfy the earlier rows can be extended to the next.
    """

    def __init__(self, modulus: int, spend: Callable[[int], None]) -> None:
        self.modulus, self.spend = modulus, spend
        # A lane has a spare bit for a sum's carry, which parity does without.
        self.width = 1 if modulus == 2 else modulus.bit_length() + 1
        self.rows: dict[int, Row] = {}

    def add(self, entries: dict[int, int], constant: int) -> None:
        first, modulus = min(entries, default=0), self.modulus
        bits = sum([entry % modulus << (at - first) * self.width for at, entry in entries.items()])
        pending = [Row(first, bits, constant % modulus)]
        while pending:
            row = pending.pop()
            while row.bits:
                pivot, entry = self._last(row)
                if (filed := self.rows.get(pivot)) is None:
                    self.rows[pivot] = row = self.times(row, _unit(entry, modulus))
                    row = self.times(row, modulus // gcd(entry, modulus))
                    continue
                times, rest = divmod(entry, self._last(filed)[1])
                row = self.plus(row, self.times(filed, -times))
                if rest:  # As in Euclid's algorithm, the smaller entry takes the place.
                    pending.append(self.rows.pop(pivot))
            if row.constant:
                raise Infeasible

    def reduced(self, columns: int) -> tuple[dict[int, Row], list[int]]:
        """Each row without the pivots whose entry is 1, and the columns that are then left.

        The rows are in terms of those, numbered afresh.
        """
        left: list[int] = []
        stand_ins: list[Row] = []  # A column is its stand-in's sum, less its constant.
        rows: dict[int, Row] = {}
        for column in range(columns):
            row = self.rows.get(column)
            entries = {} if row is None else self.entries(row)
            is_solved = entries.get(column) == 1
            if not is_solved:
                stand_ins.append(Row(len(left), 1, 0))
                left.append(column)
            if row is not None:
                total = Row(max(len(left) - 1, 0), 0, row.constant)
                for other, entry in entries.items():
                    if other < len(stand_ins):
                        total = self.plus(total, self.times(stand_ins[other], entry))
                rows[column] = total
                if is_solved:
                    stand_ins.append(self.times(total, -1))
        return rows, left

    def entries(self, row: Row) -> dict[int, int]:
        entries, bits, width = {}, row.bits, self.width
        while bits:
            lane = (bits.bit_length() - 1) // width
            entries[row.first + lane] = entry = bits >> lane * width
            bits ^= entry << lane * width
        self.spend(len(entries) * (1 + (row.bits.bit_length() >> 10)))
        return entries

    def plus(self, one: Row, other: Row) -> Row:
        constant, width = (one.constant + other.constant) % self.modulus, self.width
        if not one.bits or not other.bits:
            return Row((one if one.bits else other).first, one.bits | other.bits, constant)
        low, high = (one, other) if one.first <= other.first else (other, one)
        raised = high.bits << (high.first - low.first) * width
        self.spend(1 + (raised.bit_length() >> 10))
        if width == 1:
            return Row(low.first, low.bits ^ raised, constant)
        total = low.bits + raised
        ones = (1 << (total.bit_length() // width + 1) * width) // ((1 << width) - 1)
        carries = (total + ones * ((1 << width - 1) - self.modulus)) >> width - 1 & ones
        return Row(low.first, total - carries * self.modulus, constant)

    def times(self, row: Row, factor: int) -> Row:
        factor %= self.modulus
        if factor < 2:
            return row if factor else Row(row.first, 0, 0)
        half = self.times(row, factor >> 1)
        twice = self.plus(half, half)
        return self.plus(twice, row) if factor & 1 else twice

    def _last(self, row: Row) -> tuple[int, int]:
        lane = (row.bits.bit_length() - 1) // self.width
        return row.first + lane, row.bits >> lane * self.width


def _unit(entry: int, modulus: int) -> int:
    """A factor that can be undone, and that turns the entry into a divisor of the modulus."""
    common = gcd(entry, modulus)
    unit = pow(entry // common, -1, modulus // common)
    while gcd(unit, modulus) > 1:
        unit += modulus // common
    return unit
