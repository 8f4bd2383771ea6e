"""Any part of a result, as the lists, dicts, numbers and text that JSON holds."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..core.enumerations import plain_name
from ..core.numbers import in_full
from ..core.rationals import written
from ..core.solution import Solution
from ..puzzles.distribution import Distribution

_SCALARS = frozenset([int, str, float, bool, type(None)])
_KEYS = {True: "true", False: "false", None: "null"}


def plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return list(value) if _SCALARS.issuperset(map(type, value)) else [*map(plain, value)]
    if isinstance(value, Fraction):
        return written(value)
    if isinstance(value, Solution):
        own = {each.name: each.for_json for each in value.model.structures}
        return {name: plain(own[name](x) if name in own else x) for name, x in value.items()}
    if isinstance(value, Distribution):
        return [[plain(plain_name(each)), in_full(count)] for each, count in value.items()]
    if isinstance(value, Mapping):  # A user's summary may have any keys.
        return {_key(key): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return plain(sorted(value, key=repr))
    for method in "tolist", "to_dict":
        if hasattr(value, method):
            return plain(getattr(value, method)())
    return value.real if isinstance(value, int | float) else str(value)


def _key(key: object) -> str:
    return _KEYS[key] if key is None or isinstance(key, bool) else str(key)
