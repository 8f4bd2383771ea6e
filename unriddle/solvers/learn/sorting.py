"""Sorts for what is nearly in order already, such as a propagator's tasks after its last run."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64


def sort_by(order: vec[i64], keys: vec[i64]) -> None:
    """Shell sort, in place. On a short or nearly sorted list it is just insertion sort."""
    gap: i64 = 1
    while gap < len(order) >> 6:
        gap = 3 * gap + 1
    while gap:
        for place in range(gap, len(order)):
            item, at = order[place], place
            while at >= gap and keys[order[at - gap]] > keys[item]:
                order[at] = order[at - gap]
                at -= gap
            order[at] = item
        gap //= 3


def sort_descending(numbers: vec[i64], count: i64) -> None:
    """The first so many, in place."""
    gap = count // 5 | 1
    while gap:
        for place in range(gap, count):
            item, at = numbers[place], place
            while at >= gap and numbers[at - gap] < item:
                numbers[at] = numbers[at - gap]
                at -= gap
            numbers[at] = item
        gap = 0 if gap == 1 else gap // 3 | 1
