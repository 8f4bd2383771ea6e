"""A user's dict of names, as values for a model's variables."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..core.arrays import Array
from ..core.dictionaries import Dictionary
from ..core.enumerations import EnumArray, EnumTerm, plain_name
from ..core.expressions import Variable
from ..core.iterables import items_of
from ..core.model import Model
from ..core.numbers import whole
from ..core.solution import Solution
from ..core.structure import Structure
from ..runtime.errors import ModelError


def values_by_index(model: Model, named: Any, place: str) -> dict[int, int]:
    """A name, a key or a value may be missing, or None. Values may be out of range.

    They may be as a solution holds them, or as they come back from its JSON.
    """
    if not isinstance(named, Mapping):
        fix = "pass its .solution" if hasattr(named, "solution") else 'write {"x": 3}'
        raise ModelError(f"{place} takes a dict of names, and not {named!r:.60}: {fix}")
    values: dict[int, int] = {}
    if isinstance(named, Solution):  # It has the hidden variables too.
        own = zip(model.variables, named.model.variables, named.assignment, strict=False)
        values = {mine.index: value for mine, theirs, value in own if mine is theirs}
        if len(values) == len(named.assignment):
            return values
    for name, value in named.items():
        try:
            values.update(_values(name, model[name], value))
        except ModelError as error:
            raise ModelError(f"{place}: {error}") from None
    return values


def whole_assignment(model: Model, named: Any, place: str) -> tuple[int, ...]:
    """The same, where every variable must have a value."""
    given = values_by_index(model, named, place)
    for variable in model.variables:
        if variable.index not in given:
            raise ModelError(f"{place} needs a value for {variable.name}: give one for each")
    return tuple(given[variable.index] for variable in model.variables)


def _values(name: str, thing: Any, value: Any) -> Iterator[tuple[int, int]]:
    if value is None and not (isinstance(thing, EnumTerm) and None in thing.enumeration):
        return
    if isinstance(thing, Variable):
        yield thing.index, whole(value, thing.name)
    elif isinstance(thing, Array | EnumArray):
        is_a_list = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        if not is_a_list or len(rows := list(items_of(value))) != len(thing):
            raise ModelError(f"{name} takes a list of {len(thing)}, and not {value!r:.60}")
        for place, (part, row) in enumerate(zip(thing, rows, strict=True)):
            yield from _values(f"{name}[{place}]", part, row)
    elif isinstance(thing, Dictionary):
        is_of_pairs = isinstance(value, list) and all(
            type(x) is list and len(x) == 2 for x in value
        )
        if not (isinstance(value, Mapping) or is_of_pairs):
            raise ModelError(f"{name} takes a dict, and not {value!r:.60}")
        keys = _by_json(thing) if is_of_pairs else {}
        for key, each in value if is_of_pairs else value.items():
            yield from _values(name, thing[keys.get(_json(key), key) if keys else key], each)
    elif isinstance(thing, EnumTerm):
        if value not in (enumeration := thing.enumeration):
            value = _by_json(enumeration.codes).get(_json(value), value)
        yield thing.variables[0].index, enumeration.code(value)
    elif isinstance(thing, Structure):
        try:
            pairs = list(zip(thing.variables, thing.values_for(value), strict=True))
        except (TypeError, ValueError):
            raise ModelError(
                f"{name} is {thing.described()}, and cannot be {value!r:.60}"
            ) from None
        yield from ((variable.index, code) for variable, code in pairs)


def _json(value: Any) -> str:
    return json.dumps(plain_name(value), default=str, skipkeys=True)


def _by_json(values: Iterable[Any]) -> dict[str, Any]:
    return {_json(value): value for value in values}
