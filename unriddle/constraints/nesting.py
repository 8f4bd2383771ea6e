"""A collection of collections may stand for its rows or for their items. Nothing here guesses."""

from __future__ import annotations

from typing import Any

from ..core.operands import is_collection, leaves_of, members_of
from ..runtime.errors import ModelError


def single_items(xs: Any, place: str, for_rows: str) -> Any:
    """`xs`, unless it holds rows that could as well be compared whole, as `for_rows` would do."""
    if hasattr(xs, "ndim") or not is_collection(xs):
        return xs
    items = members_of(xs, place)
    if not all(map(is_collection, items)):
        return items
    rows = [leaves_of(row, place) for row in items]
    if any(len(row) != 1 for row in rows):
        raise ModelError(
            f"{place} got a collection of rows, which has two readings. For whole rows, write "
            f"{for_rows}. For all of their items, write {place}(x for row in rows for x in row)"
        )
    return rows


def side_by_side(xs: Any, ys: Any, place: str) -> tuple[Any, Any]:
    """Two sequences to be compared. Rows of one length compare as their items in turn would."""
    pair = [each if hasattr(each, "ndim") else members_of(each, place) for each in (xs, ys)]
    lengths = set[int]()
    for items in pair:
        if isinstance(items, list) and all(map(is_collection, items)):
            items[:] = [leaves_of(row, place) for row in items]
            lengths.update(map(len, items))
    if len(lengths) > 1 and all(isinstance(x, list) for items in pair for x in items):
        raise ModelError(
            f"{place} got rows of different lengths: compare one pair of rows at a time, "
            "or join each side's into one list"
        )
    return pair[0], pair[1]
