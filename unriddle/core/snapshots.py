"""What a user's data was when a model was built from it, since the user may change it later."""

from __future__ import annotations

import copy
import dataclasses
import dis
import functools
from collections.abc import Hashable, Iterable, Iterator, MutableSequence
from types import CodeType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from ..runtime.errors import ModelError
from ..runtime.libraries import is_library

_IMMUTABLE = frozenset([int, str, float, bool, type(None)])
_UNBOUND = object()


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
    """The outer variables that some functions read. Python looks them up only at each call."""

    def __init__(self, *functions: Any) -> None:
        self._read = _outer_variables(functions) if functions else []

    def __reduce__(self) -> tuple[Any, ...]:
        return Bindings, ()  # The sender has checked them, and old values may not pickle.

    def refuse_changes(self) -> None:
        for function, name, old in self._read:
            code = function.__code__
            reads = f"the function at {code.co_filename}:{code.co_firstlineno} reads {name}"
            if _differs(old, _outer_value(function, name, old)):
                raise ModelError(
                    f"{reads}, which has changed since its constraint was made, and would get its "
                    f"latest value: to keep the earlier one, write lambda v, {name}={name}: ..."
                )
            if isinstance(old, GeneratorType | map | filter | zip):
                raise ModelError(
                    f"{reads}, whose items its first calls would use up: make it a list"
                )


class CallsLater:
    """A node that may hold a user's functions, to be called when the model is solved."""

    _bindings = Bindings()


def _outer_variables(roots: Iterable[Any]) -> list[tuple[FunctionType, str, Any]]:
    """Those of the functions, of any that they hold, and of their helpers in their own modules."""
    found, seen, read, assigned = list(filter(callable, roots)), set(), [], set()
    for each in found:
        if id(each) in seen:
            continue
        seen.add(id(each))
        found += filter(callable, _held_by(each))
        if not isinstance(each, FunctionType):
            continue
        names, changed = _names_used(each.__code__)
        assigned |= changed
        is_users = not is_library(each.__globals__.get("__name__"))
        for name, is_global in names.items():
            value = _outer_value(each, name, _UNBOUND)
            if value is not _UNBOUND and (is_users or not is_global):
                read += [(each, name, value)] * is_users
                home = getattr(value, "__globals__", each.__globals__)
                found += [value] * (callable(value) and (not is_global or home is each.__globals__))
    # What any of them assigns, such as a cache or a count of calls, is meant to change.
    return [each for each in read if each[1] not in assigned]


def _held_by(function: Any) -> list[Any]:
    if isinstance(function, functools.partial):
        return [function.func, *function.args, *function.keywords.values()]
    if isinstance(function, MethodType):
        return [function.__func__]
    wrapped = getattr(function, "__dict__", {}).get("__wrapped__")
    if isinstance(function, FunctionType):
        return [wrapped, *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return [wrapped]


def _outer_value(function: FunctionType, name: str, default: Any) -> Any:
    """The default is for a built-in, or a name that is not bound."""
    if name not in (free := function.__code__.co_freevars):
        return function.__globals__.get(name, default)
    try:
        return (function.__closure__ or ())[free.index(name)].cell_contents
    except ValueError:
        return default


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
