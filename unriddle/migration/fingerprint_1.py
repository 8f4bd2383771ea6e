"""How version 1 of the checkpoint tells one model from another. Stored files depend on all of it.

A user's function is described by its bytecode, and by everything that it names. That can take in
functions of ours: the wrapper round a `meaning`, or `count` where the user's file imports it and
the function calls `values.count`. Those are described as they were in the release that wrote
version 1, from their source in `fingerprint_1.json`, which is compiled but never run.
"""

from __future__ import annotations

import functools
import hashlib
import json
import sys
from dataclasses import dataclass, replace
from importlib import resources
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..constraints.base import Constraint
from ..constraints.graphs.costs import RouteCost
from ..constraints.predicates import Predicate
from ..core.bindings import nested_code
from ..core.conditions import Indicator
from ..core.expressions import Expr
from ..core.model import Model
from ..core.walks import postorder, substitute

_NOT_OWN = *Expr._fields, "_bindings"


@dataclass(frozen=True)
class _Recorded:
    """Something of ours, as the record has it. `meaning` is the user's function that it wraps."""

    function: str | None = None
    described: Any = None
    meaning: Any = None


def fingerprint(model: Model, over: list[int] | None) -> str:
    """Changes if the model does."""
    names = {id(variable): f"x{variable.index}" for variable in model.variables}
    lines: list[object] = [[v.domain.intervals for v in model.variables], over and sorted(over)]
    indicators = 0
    costs = [node for node in postorder(model.conditions) if isinstance(node, RouteCost)]
    conditions = substitute(model.conditions, {id(cost): cost.decompose() for cost in costs})
    for node in postorder(conditions):
        if isinstance(node, Indicator):  # The release had none.
            names[id(node)], indicators = names[id(node.args[0])], indicators + 1
        elif id(node) not in names:
            # No spelling was yet derived from a declared shape, except that of a public function.
            is_users = not type(node).__module__.startswith("unriddle.")
            plain = type(node).spell is Constraint.spell and (is_users or not node.function)
            spell = Expr.spell if plain else type(node).spell
            lines.append(spell(node, [names[id(arg)] for arg in node.args]))
            if isinstance(node, Predicate):
                lines.append(_described(node.test, set()))
            elif is_users:
                own = {name: each for name, each in vars(node).items() if name not in _NOT_OWN}
                lines.append(_described([own, type(node).meaning], set()))
            names[id(node)] = f"e{len(names) - indicators}"
    return digest([lines, [names[id(condition)] for condition in conditions]])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _described(value: Any, seen: set[object]) -> Any:
    """A user's function or data, with all that it refers to, and no addresses."""
    value = _as_released(value)
    if isinstance(value, _Recorded) and value.function is None:
        return value.described
    if isinstance(value, FunctionType | CodeType | _Recorded):
        identity = (
            (value.function, id(value.meaning)) if isinstance(value, _Recorded) else id(value)
        )
        if identity in seen:
            return "again"
        seen.add(identity)
    if isinstance(value, _Recorded):
        value = _recorded_parts(value)
    elif isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        value = [value.__code__, value.__defaults__, value.__kwdefaults__, cells, used]
    elif isinstance(value, CodeType):
        value = [value.co_code, value.co_names, value.co_consts]
    elif isinstance(value, dict):
        value = list(value.items())
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    elif hasattr(value, "tolist") and not isinstance(value, type | ModuleType):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_described(each, seen) for each in value]
    return value.__name__ if isinstance(value, ModuleType) else repr(value)


def _as_released(value: Any) -> Any:
    if not isinstance(value, FunctionType | type):
        return value
    if value.__qualname__ == "_watched_meaning.<locals>.<lambda>":
        meaning = value.__closure__[0].cell_contents  # type: ignore[union-attr,index]
        return replace(_Recorded(**_record()["meaning"]), meaning=meaning)
    name = value.__name__
    if getattr(sys.modules["unriddle"], name, None) is value and name in _record()["public"]:
        return _Recorded(**_record()["public"][name])
    return value


def _recorded_parts(recorded: _Recorded) -> list[Any]:
    """The same parts as a live function has."""
    entry = _record()["functions"][recorded.function]
    code = _compiled(entry["module"])[entry["qualname"]]
    defaults = [_Recorded(described=each) for each in entry["defaults"]]
    cells = [recorded.meaning or _Recorded(**entry["cells"][name]) for name in code.co_freevars]
    known = {name: _Recorded(**each) for name, each in entry["globals"].items()}
    return [code, *defaults, cells, [known.get(name) for name in _names(code)]]


@functools.cache
def _record() -> Any:
    return json.loads((resources.files(__package__) / "fingerprint_1.json").read_bytes())


@functools.cache
def _compiled(module: str) -> dict[str, CodeType]:
    code = compile(_record()["sources"][module], module, "exec", dont_inherit=True)
    return {each.co_qualname: each for each in nested_code(code)}


def _names(code: CodeType) -> list[str]:
    return [name for each in nested_code(code) for name in each.co_names]
