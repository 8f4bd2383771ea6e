"""The outer variables that a user's function reads, which may change before it is called."""

from __future__ import annotations

import dis
import functools
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, GeneratorType, MethodType
from typing import Any

from ..runtime.errors import ModelError
from ..runtime.libraries import is_library
from .snapshots import differs

_UNBOUND = object()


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
            if differs(old, _outer_value(function, name, old)):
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

    def _runs_users_code(self) -> bool:
        return not type(self).__module__.startswith("unriddle.")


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
        and not differs(*([f.__defaults__, f.__kwdefaults__] for f in (one, other)))
    )


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        yield from nested_code(constant) if isinstance(constant, CodeType) else ()
