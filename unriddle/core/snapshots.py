"""What a user's data was when a model was built from it, since the user may change it later."""

from __future__ import annotations

import copy
import dataclasses
import dis
import functools
from collections.abc import Hashable, Iterator, MutableSequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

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
        changes = (_differs(old, vars(thing).get(name)) for thing, name, old in self._watched)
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


class Bindings:
    """The outer variables that a function reads. Python looks them up only when it is called."""

    def __init__(self, function: Any = None) -> None:
        self._function, self._values = function, _outer_values(function)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bindings, ()  # The sender has checked them, and old values may not pickle.

    def rebound(self) -> list[str]:
        """The names of those that have been given another value since."""
        now = _outer_values(self._function)
        return [key[1] for key, old in self._values.items() if _differs(old, now.get(key, old))]


class CallsLater:
    """A node that may hold a user's function, to be called when the model is solved."""

    def refuse_changes(self) -> None:
        """Raise ModelError if the function may no longer say what it did."""


def _outer_values(function: Any) -> dict[tuple[CodeType, str], Any]:
    """Those of the function, and of the helpers that it calls in its own module."""
    function = getattr(function, "func", function)  # A partial.
    function = getattr(function, "__func__", function)  # A method.
    values: dict[tuple[CodeType, str], Any] = {}
    found = [function] if isinstance(function, FunctionType) else []
    for each in found:
        code = each.__code__
        cells = dict(zip(code.co_freevars, each.__closure__ or (), strict=True))
        for name, is_global in _names_used(code)[0].items():
            try:
                value = each.__globals__[name] if is_global else cells[name].cell_contents
            except (KeyError, ValueError):  # A built-in, or a name that is not yet bound.
                continue
            values[code, name] = value
            is_helper = isinstance(value, FunctionType) and value.__globals__ is each.__globals__
            found += [value] if is_helper and value not in found else []
    # What any of them assigns, such as a cache or a count of calls, is meant to change.
    assigned = {name for each in found for name in _names_used(each.__code__)[1]}
    return {key: value for key, value in values.items() if key[1] not in assigned}


@functools.lru_cache(maxsize=1000)
def _names_used(code: CodeType) -> tuple[dict[str, bool], set[str]]:
    """The outer names that it reads, each with whether it is global; and those that it assigns."""
    steps = [(s.opname, s.argval) for each in nested_code(code) for s in dis.get_instructions(each)]
    assigned = {name for step, name in steps if step == "STORE_GLOBAL"}
    assigned |= {name for step, name in steps if step == "STORE_DEREF"} & set(code.co_freevars)
    read = {name: True for step, name in steps if step == "LOAD_GLOBAL"}
    read |= dict.fromkeys(code.co_freevars, False)
    return read, assigned


def are_twins(one: Any, other: Any) -> bool:
    """Whether one line made both functions, and nothing but outer variables could part them."""
    if one is other or not (type(one) is type(other) is FunctionType):
        return False
    cells = zip(one.__closure__ or (), other.__closure__ or (), strict=False)
    return (
        one.__code__ is other.__code__
        and all(a is b for a, b in cells)
        and not _differs(*([f.__defaults__, f.__kwdefaults__] for f in (one, other)))
    )


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        yield from nested_code(constant) if isinstance(constant, CodeType) else ()


def _differs(old: Any, new: Any) -> bool:
    if old is new:
        return False
    try:
        if is_graph(old):
            return bool(old.adj != new.adj)
        if isinstance(old, dict):
            return _differs(list(old.items()), list(new.items()))
        if isinstance(old, list | tuple):
            return len(old) != len(new) or any(map(_differs, old, new))
        same = old == new
        return not (same.all(axis=None) if hasattr(same, "ndim") else same)
    except Exception:  # Such as expressions, which have no truth value.
        return True


def is_graph(value: Any) -> bool:
    return hasattr(value, "adj") and hasattr(value, "is_directed")
