"""Going through a user's collection, without the traps of `iter`."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator
from numbers import Number
from types import GeneratorType
from typing import Any

from ..runtime.errors import ModelError
from .limits import MAX_TERMS, check_size

_WRAPPERS = zip, map, filter, enumerate
_OVER_SEQUENCES: tuple[type, ...] = type(iter([])), type(iter(()))


def items_of(collection: Iterable[Any]) -> Iterator[Any]:
    """The items, which the caller must take to the end.

    A DataFrame gives its rows, and not its column labels. A set gives the same order in every run.
    An iterator that an earlier use has emptied is refused.
    """
    if type(collection) in (list, tuple):
        return iter(collection)
    if isinstance(collection, set | frozenset) and not all(map(_hashes_alike, collection)):
        return iter(sorted(collection, key=sorting_key))
    if hasattr(collection, "itertuples"):
        return (list(row) for row in collection.itertuples(index=False, name=None))
    if hasattr(collection, "getA"):  # The rows of a NumPy matrix are matrices, without end.
        collection = collection.getA()
    if not isinstance(collection, Iterator) or not _was_used(collection):
        return iter(collection)
    for first in collection:
        return itertools.chain([first], collection)
    raise ModelError(
        f"this {type(collection).__name__} is empty, because an earlier use took its items: "
        "to use them twice, keep them in a list"
    )


def list_of(collection: Iterable[Any]) -> list[Any]:
    """The same items. More than a model may have are refused, so they need not end."""
    items = list(itertools.islice(items_of(collection), MAX_TERMS + 1))
    check_size(terms=len(items))
    return items


def places_of(collection: Iterable[Any], noun: str, owner: str, most: int) -> dict[Any, int]:
    """The place of each of the owner's keys or values. It stops at one more than `most`."""
    places: dict[Any, int] = {}
    for item in itertools.islice(items_of(collection), most + 1):
        try:
            if item in places:
                raise ModelError(f"{owner} has the {noun} {item!r} twice: give each once")
        except TypeError:
            raise ModelError(
                f"{item!r} cannot be a {noun} of {owner}: use text, numbers or tuples of them"
            ) from None
        places[item] = len(places)
    return places


def _hashes_alike(item: object) -> bool:
    """Whether it does in every run. Stored proofs depend on Python's order for a set of these."""
    if dataclasses.is_dataclass(item):
        item = tuple(getattr(item, field.name) for field in dataclasses.fields(item))
    if isinstance(item, tuple | frozenset):
        return all(map(_hashes_alike, item))
    return isinstance(item, Number)


def sorting_key(item: object) -> str:
    """Its repr, but for what would change from run to run."""
    if isinstance(item, frozenset):
        return f"{{{', '.join(sorted(map(sorting_key, item)))}}}"
    if type(item) is tuple:
        return f"({', '.join(map(sorting_key, item))}{',' * (len(item) == 1)})"
    if type(item).__repr__ is object.__repr__:  # That would give its address.
        return repr(getattr(item, "__dict__", ""))
    return repr(item)


def _was_used(iterator: Iterator[Any]) -> bool:
    if type(iterator).__module__ not in ("builtins", "itertools"):  # A file or a cursor may rewind.
        return False
    if not isinstance(iterator, GeneratorType):
        return _has_ended(iterator) or (
            isinstance(iterator, Hashable) and next(_uses(iterator)) > 0
        )
    if iterator.gi_frame is None:
        return True
    # A new generator expression may loop over something that is used up, such as an old zip.
    source = iterator.gi_frame.f_locals.get(".0")
    if not isinstance(source, Iterator):
        return False
    is_new = type(source).__name__.endswith("iterator")  # As those of lists and ranges usually are.
    return _has_ended(source) if is_new else _was_used(source)


def _has_ended(iterator: Any) -> bool:
    """As far as can be seen. One over a list forgets its position as it ends."""
    if type(iterator) in _WRAPPERS:
        return any(map(_has_ended, iterator.__reduce__()[1]))
    if isinstance(iterator, GeneratorType):
        return iterator.gi_frame is None
    return type(iterator) in _OVER_SEQUENCES and len(iterator.__reduce__()) == 2


@functools.lru_cache(maxsize=1000)
def _uses(iterator: Hashable) -> Iterator[int]:
    """Most iterators cannot say that they have ended, so the latest ones are remembered."""
    return itertools.count()
