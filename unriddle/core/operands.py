"""Takes the operands of a constraint from any nesting of arrays, lists and generators."""

from __future__ import annotations

from collections.abc import Mapping, Set
from itertools import repeat
from typing import Any

from ..runtime.errors import ModelError
from .arrays import Array
from .expressions import Expr, as_term
from .iterables import items_of, list_of
from .limits import MAX_TERMS, check_size
from .rationals import has_fractions
from .structure import Structure

_LEAVES = Expr, int, str, bytes


def flattened(values: Any, compared_by: str | None = None) -> list[Any]:
    """The leaves of any nesting of arrays, lists and generators, in order.

    `compared_by` names a function that compares the items, which Python would do tuple by tuple.
    """
    leaves: list[Any] = []
    stack = [items_of(values)]
    while stack:
        for value in stack[-1]:
            if isinstance(value, _LEAVES):
                leaves.append(value)
            elif isinstance(value, Array):
                leaves.extend(value.items)
            elif not _iterable(value):
                leaves.append(value)
            elif len(stack) > 100:
                raise ModelError("these lists are nested more than 100 deep: flatten them")
            elif compared_by and isinstance(value, tuple) and len(value) > 1:
                raise ModelError(
                    f"{compared_by} compares single values, and not tuples: make each one term, "
                    "such as a * n + b. For all of their items, write "
                    "[x for row in rows for x in row]"
                )
            else:
                stack.append(items_of(_not_a_dict(value)))
                break
            if len(leaves) > MAX_TERMS:
                check_size(terms=len(leaves))
        else:
            stack.pop()
    return leaves


def as_terms(values: Any, place: str, *, compared: bool = False) -> list[Expr]:
    """A collection of expressions and numbers, as a flat list. `place` names what wanted it."""
    if isinstance(values, Array) and not has_fractions(values.items):
        return list(values.items)
    if type(values) is list and all(map(isinstance, values, repeat(Expr))):  # The usual case.
        return [*map(as_term, values)]
    return [*map(as_term, leaves_of(values, place, compared=compared))]


def leaves_of(values: Any, place: str, *, compared: bool = False) -> list[Any]:
    """The same, for items of any kind."""
    return flattened(_collection(values, place), place if compared else None)


def members_of(values: Any, place: str) -> list[Any]:
    """The items of a collection, which may be collections themselves."""
    return list_of(_collection(values, place))


def is_collection(value: object) -> bool:
    return not isinstance(value, _LEAVES) and _iterable(value)


def _collection(values: Any, place: str) -> Any:
    if type(values) is list:  # The usual case, which the tests below are slow to find.
        return values
    if not is_collection(values):
        fix = "pass its .values()" if isinstance(values, Mapping) else "write [x, y, z]"
        raise ModelError(f"{place} takes a list here, and not {values!r}: {fix}")
    return _not_a_dict(values)


def _not_a_dict(collection: Any) -> Any:
    if isinstance(collection, Mapping) and not isinstance(collection, Set):
        kind = type(collection).__name__
        raise ModelError(f"a {kind} is ambiguous here: pass its .values() or its .keys()")
    return collection


def _iterable(value: object) -> bool:
    if isinstance(value, Structure):  # It is one value, unless it is an array of named values.
        return hasattr(value, "shape")
    return hasattr(value, "__iter__") and getattr(value, "ndim", 1) > 0
