"""Where each variable lies in a row of words, and the number that stands there for each value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...core.domain import Domain
from ...runtime.errors import Declined
from ..states import WORD

#: A variable with no more values than this is *small*, and is worked on by tables.
MOST_TABULATED: Final = 1024


@final
class Field:
    """It holds a *code*: a small variable's rank in its domain, or any other's excess over `lo`.

    A set of a small variable's codes is an integer with a bit for each.
    """

    def __init__(self, domain: Domain) -> None:
        self.domain, self.is_small = domain, domain.size <= MOST_TABULATED
        self.values: list[int] = list(domain) if self.is_small else []
        self.ranks = {value: rank for rank, value in enumerate(self.values)}
        self.size = domain.size if self.is_small else domain.hi - domain.lo + 1
        self.everything = (1 << len(self.values)) - 1
        self.bits = (self.size - 1).bit_length()
        self.mask = (1 << self.bits) - 1
        self.word = self.shift = 0

    @property
    def offset(self) -> int:
        return 64 * self.word + self.shift

    def code(self, value: int) -> int:
        return self.ranks[value] if self.is_small else value - self.domain.lo

    def code_in(self, rows: vec[i64], start: i64) -> int:
        return (int(rows[start + self.word]) >> self.shift) & self.mask

    def value_in(self, rows: vec[i64], start: i64) -> int:
        code = self.code_in(rows, start)
        return self.values[code] if self.is_small else code + self.domain.lo

    def placed(self, code: int) -> int:
        """The word that has only this code in it."""
        word = code << self.shift
        return word - (word >> 63 << 64)


@final
class Layout:
    """No field crosses words. Only a small one, which tables write, may take a word's sign bit."""

    def __init__(self, domains: Sequence[Domain]) -> None:
        self.fields = [Field(domain) for domain in domains]
        self.width, used = 1, 0
        for field in self.fields:
            if field.bits > WORD:
                raise Declined(f"a variable's range takes {field.bits} bits, and it holds {WORD}")
            if used + field.bits > (64 if field.is_small else WORD):
                self.width, used = self.width + 1, 0
            field.word, field.shift = self.width - 1, used if field.bits else 0
            used += field.bits

    def packed(self, values: Sequence[int]) -> vec[i64]:
        row = vec[i64]([0] * self.width)
        for place, field in enumerate(self.fields):
            row[field.word] += field.placed(field.code(values[place]))
        return row

    def unpacked(self, rows: vec[i64], number: i64) -> list[int]:
        return [field.value_in(rows, number * self.width) for field in self.fields]


def members(bits: int) -> list[int]:
    """The numbers in a set that is held as bits, in order."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def is_single(bits: int) -> bool:
    return bits != 0 and bits & (bits - 1) == 0
