"""Sets of small numbers, held in the low 62 bits of a machine word."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

WORD: Final = 62
_TABULATED: Final = 1024
_HIGHEST: Final = vec[i64]([bits.bit_length() - 1 for bits in range(_TABULATED)])


def bit(place: i64) -> i64:
    one: i64 = 1
    return one << place


def highest(bits: i64) -> i64:
    if 0 <= bits < _TABULATED:
        return _HIGHEST[bits]
    return i64(int(bits).bit_length()) - 1


def lowest(bits: i64) -> i64:
    return highest(bits & -bits)


def population(bits: i64) -> i64:
    bits -= (bits >> 1) & 0x1555555555555555
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    return ((bits * 0x0101010101010101) >> 56) & 0x7F


def shifted(bits: i64, by: i64) -> i64:
    """Each member raised by `by`. Those that leave the word are dropped."""
    if by >= WORD or by <= -WORD:
        return 0
    return (bits & (bit(WORD - by) - 1)) << by if by >= 0 else bits >> -by
