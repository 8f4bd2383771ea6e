"""What a user's data was when a model was built from it, since the user may change it later."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Hashable, Iterator, MutableSequence
from types import ModuleType
from typing import Any

from ..runtime.host import raise_if_from_host

_IMMUTABLE = frozenset([int, str, float, bool, type(None)])


class Snapshot:
    """`value` is a copy of the containers, arrays, graphs and dataclasses in the original.

    Any other object may be known by its identity, as a graph's node is. So it is shared with the
    original, and its public attributes are watched instead.
    """

    def __init__(self, original: Any) -> None:
        self._copies: dict[int, Any] = {}
        self._shared: list[Any] = []
        self.value = self._copied(original)
        self._has_iterator = any(isinstance(thing, Iterator) for thing in self._shared)
        self._watched = [
            (thing, name, self._copied(value))
            for thing in self._shared.copy()
            if not callable(thing) and not isinstance(thing, ModuleType)
            for name, value in getattr(thing, "__dict__", {}).items()
            if not name.startswith("_")
        ]
        del self._copies, self._shared

    @property
    def faithful(self) -> bool:
        """Whether `value` still holds all that the original did."""
        changes = (differs(old, vars(thing).get(name)) for thing, name, old in self._watched)
        return not self._has_iterator and not any(changes)

    def _copied(self, value: Any) -> Any:
        if type(value) in _IMMUTABLE:
            return value
        if id(value) not in self._copies:
            self._copies[id(value)] = value  # For a container that holds itself.
            try:
                self._copies[id(value)] = self._copy_of(value)
            except (RecursionError, TypeError, AttributeError, copy.Error):
                return value
        return self._copies[id(value)]

    def _copy_of(self, value: Any) -> Any:
        if type(value) in (list, tuple) and set(map(type, value)).issubset(_IMMUTABLE):
            return value[:]
        if isinstance(value, tuple):
            return getattr(value, "_make", type(value))(map(self._copied, value))
        if is_graph(value):
            return value.copy()
        is_record = dataclasses.is_dataclass(value) and type(value).__eq__ is not object.__eq__
        if isinstance(value, Hashable) and not is_record:
            self._shared.append(value)
            return value
        clone = copy.copy(value)
        if isinstance(value, dict):
            clone.update({key: self._copied(each) for key, each in value.items()})
        elif isinstance(value, MutableSequence):
            clone.clear()
            clone.extend(map(self._copied, value))
        elif not hasattr(value, "ndim") and hasattr(value, "__dict__"):
            vars(clone).update({name: self._copied(each) for name, each in vars(value).items()})
        return clone


def differs(old: Any, new: Any) -> bool:
    if old is new:
        return False
    try:
        if is_graph(old):
            return bool(old.adj != new.adj)
        if isinstance(old, dict):
            return differs(list(old.items()), list(new.items()))
        if isinstance(old, list | tuple):
            return len(old) != len(new) or any(map(differs, old, new))
        same = old == new
        return not (same.all(axis=None) if hasattr(same, "ndim") else same)
    except Exception as error:  # Such as expressions, which have no truth value.
        raise_if_from_host(error)
        return True


def is_graph(value: Any) -> bool:
    return hasattr(value, "adj") and hasattr(value, "is_directed")
