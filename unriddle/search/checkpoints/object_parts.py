"""What a user's function, class or data consists of, for the fingerprint of a checkpoint.

A user's function is its bytecode, with every outer value that it reads. A class is its attributes,
and any other object is what pickling would keep of it. What a library defines is only its name.
"""

from __future__ import annotations

import contextlib
import copyreg
import dis
import functools
import importlib
import os
from collections.abc import Iterable, Iterator, KeysView, ValuesView
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from ...core.bindings import nested_code
from ...core.snapshots import is_graph
from ...runtime.errors import warn
from ...runtime.host import raise_if_from_host
from ...runtime.libraries import is_library

_PICKLE_PROTOCOL = 4
_READ_ANYTHING = frozenset(["eval", "exec", "globals"])
# They are filled in by Python or by us, and say nothing of what the class does.
_BOOKKEEPING = "_abc_impl", "_parameter_names"


class Parts(NamedTuple):
    kind: str
    items: Iterable[Any]
    ordered: bool = True


def parts_of_object(value: Any) -> Parts:
    if type(value) in (list, tuple):
        return Parts(type(value).__name__, value)
    if type(value) in (dict, MappingProxyType):
        return Parts("dict", [each for pair in value.items() for each in pair])
    if isinstance(value, set | frozenset):
        return Parts("set", [type(value), *value], ordered=False)
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, CodeType):
        counts = value.co_argcount, value.co_kwonlyargcount
        return Parts("code", [value.co_code, value.co_names, value.co_consts, *counts])
    if isinstance(value, ModuleType):
        own = not is_library(value.__name__)
        return Parts("module", [_attributes(value) if own else value.__name__])
    if isinstance(value, staticmethod | classmethod):
        return Parts(type(value).__name__, [value.__func__])
    if isinstance(value, property | functools.cached_property):
        return Parts("property", [value.fget if isinstance(value, property) else value.func])
    return _data_parts(value)


def _data_parts(value: Any) -> Parts:
    """Graphs and arrays go by their contents, since their pickles hold caches and versions."""
    package = type(value).__module__.partition(".")[0]
    if package == "networkx" and is_graph(value):
        edges = list(value.edges(data=True))
        return Parts("graph", [type(value), value.graph, dict(value.nodes), edges])
    if package == "numpy" and hasattr(value, "tolist") and value.dtype.kind in "biuOU":
        return Parts("numbers", [str(value.dtype), value.tolist()])
    if isinstance(value, KeysView | ValuesView):
        return Parts("view", value)
    try:
        registered = copyreg.dispatch_table.get(type(value))
        reduced = registered(value) if registered else value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception as error:
        raise_if_from_host(error)
        _warn_of(f"a {type(value).__name__}")
        return Parts("opaque", [type(value)])
    if isinstance(reduced, str):
        return Parts("named", [reduced, getattr(value, "__wrapped__", None)])
    return Parts("object", [list(part) if isinstance(part, Iterator) else part for part in reduced])


def _class_parts(kind: type) -> Parts:
    if _is_in_a_library(kind):
        return _by_name(kind)
    return Parts("class", [kind.__bases__, _attributes(kind)])


def _function_parts(function: FunctionType) -> Parts:
    code, cells = function.__code__, []
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # It has no value yet.
            cells.append(cell.cell_contents)
    # A wrapper takes the name and module of what it wraps, but keeps its own globals.
    home = function.__globals__.get("__name__")
    if is_library(home) and _is_in_a_library(function):
        return _by_name(function)
    if (home or "").partition(".")[0] == "unriddle":  # Our own code may change between releases.
        return Parts("closure", cells)
    steps = [step for each in nested_code(code) for step in dis.get_instructions(each)]
    read = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    outer = [function.__globals__.get(name) for name in dict.fromkeys(read)]
    for step in steps:
        if step.opname == "IMPORT_NAME" and step.argval:
            with contextlib.suppress(ImportError):
                outer.append(importlib.import_module(step.argval))
    mentioned = {name for each in nested_code(code) for name in (*each.co_names, *each.co_consts)}
    outer = [_as_used(value, mentioned) for value in [*cells, *outer]]
    if mentioned & {"environ", "getenv"}:
        outer.append({name: os.environ[name] for name in sorted(mentioned & set(os.environ))})
    for name in sorted(_READ_ANYTHING.intersection(read)):
        _warn_of(f"{name}()")
    defaults = function.__defaults__, function.__kwdefaults__
    return Parts("function", [code, *defaults, outer, _attributes(function)])


def _as_used(value: Any, mentioned: set[Any]) -> Any:
    """Of a module, only what the function mentions. Of a library, only lists, such as sys.argv."""
    if not isinstance(value, ModuleType):
        return value
    used = {name: each for name, each in _attributes(value).items() if name in mentioned}
    if is_library(value.__name__):
        return value, {name: each for name, each in used.items() if type(each) is list}
    return used


def _warn_of(unseen: str) -> None:
    warn(
        f"a constraint uses {unseen}, which the checkpoint cannot look inside: "
        "if what that gives it changes, start a new checkpoint"
    )


def _attributes(owner: Any) -> dict[str, Any]:
    return {
        name: value
        for name, value in sorted(vars(owner).items())
        if name not in _BOOKKEEPING and (isinstance(value, FunctionType) or name[:2] != "__")
    }


def _is_in_a_library(thing: type | FunctionType) -> bool:
    return is_library(thing.__module__) and "<" not in thing.__qualname__


def _by_name(thing: type | FunctionType) -> Parts:
    """With its package but not its module, since libraries move things about."""
    return Parts("library", [thing.__module__.partition(".")[0], thing.__qualname__])
