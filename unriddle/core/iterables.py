"""Going through a user's collection, without the two traps of `iter`."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator
from types import GeneratorType
from typing import Any

from .errors import warn


def items_of(collection: Iterable[Any]) -> Iterator[Any]:
    """The items, which the caller must take to the end.

    A DataFrame gives its rows, and not its column labels. An iterator that has been through its
    items already gives none, as in Python, but with a warning.
    """
    if type(collection) in (list, tuple):
        return iter(collection)
    if hasattr(collection, "itertuples"):
        return (list(row) for row in collection.itertuples(index=False, name=None))
    if hasattr(collection, "getA"):  # The rows of a NumPy matrix are matrices, without end.
        collection = collection.getA()
    if isinstance(collection, Iterator) and _used_up(collection):
        warn(
            f"this {type(collection).__name__} is empty, because an earlier use took its items: "
            "to use them twice, keep them in a list"
        )
    return iter(collection)


def _used_up(iterator: Iterator[Any]) -> bool:
    if not isinstance(iterator, GeneratorType):
        return isinstance(iterator, Hashable) and next(_uses(iterator)) > 0
    if iterator.gi_frame is None:
        return True
    # A new generator expression may loop over something that is used up, such as an old zip.
    source = iterator.gi_frame.f_locals.get(".0")
    return (
        isinstance(source, Iterator)
        and not type(source).__name__.endswith("iterator")  # Those of lists and ranges are new.
        and _used_up(source)
    )


@functools.lru_cache(maxsize=1000)
def _uses(iterator: Hashable) -> Iterator[int]:
    """A `zip` or a `map` cannot say that it has ended, so the latest ones are remembered."""
    return itertools.count()
