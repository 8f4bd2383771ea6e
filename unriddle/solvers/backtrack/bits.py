"""Sets of small numbers, held in the low 62 bits of a machine word."""

from typing import Final

from mypy_extensions import i64

WORD: Final = 62


def bit(place: i64) -> i64:
    one: i64 = 1
    return one << place


def highest(bits: i64) -> i64:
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
