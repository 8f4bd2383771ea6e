"""The values that MiniZinc has beside FlatZinc's: members of enums, sets, records and tuples."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

from ...core.arithmetic import Sum
from ...core.domain import Domain
from ...core.expressions import Expr
from ..flatzinc.values import TRUTHS, Coded, Meanings, Scalar, Value


class Literal(dict[str, Any]):
    """A member of an enum, or a set. It is MiniZinc's JSON for that, and prints as MiniZinc would.

    >>> red = Literal({"e": "Red"}, "Red")
    >>> red, red == {"e": "Red"}
    (Red, True)
    """

    def __init__(self, fields: dict[str, Any], text: str) -> None:
        super().__init__(fields)
        self.text = text

    def __repr__(self) -> str:
        return self.text

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.text)


def set_of(members: Sequence[Any]) -> Literal:
    """The members are in order. MiniZinc's JSON gives a run of numbers by its two ends.

    >>> dict(set_of([1, 2, 3, 5])), set_of([1, 2, 3, 5])
    ({'set': [[1, 3], 5]}, {1, 2, 3, 5})
    """
    listed = list(members)
    if all(type(member) is int for member in members):
        listed = [[lo, hi] if lo < hi else lo for lo, hi in Domain.of(members).intervals]
    return Literal({"set": listed}, f"{{{', '.join(map(str, members))}}}")


def _members(part: Any) -> Iterable[Any]:
    return range(part[0], part[1] + 1) if isinstance(part, list) else [part]


class _Subsets(Meanings):
    """The code of a set has a bit for each member."""

    def __init__(self, members: Sequence[Any]) -> None:
        self.members = members

    def __missing__(self, code: int) -> Literal:
        return set_of([each for bit, each in enumerate(self.members) if code >> bit & 1])


class Subset(Value):
    """A set, as a condition for each of its possible members."""

    kind = "set"
    is_whole = True
    items: Sequence[Scalar]

    def __init__(self, name: str, members: Sequence[Any], conditions: Iterable[Expr]) -> None:
        pairs = zip(members, conditions, strict=True)
        super().__init__(name, [Scalar(f"{x} in {name}", holds, TRUTHS) for x, holds in pairs])
        self.members = members

    def value(self, assignment: Sequence[int]) -> Literal:
        return set_of([*compress(self.members, super().value(assignment))])

    def separated(self, value: Any) -> list[bool]:
        """A member of an enum may be given by its place, counted from 1."""
        present = [each for part in value["set"] for each in _members(part)]
        if any(isinstance(each, dict) for each in present):
            return [member in present for member in self.members]
        numbers = set(present)
        return [(x if type(x) is int else at) in numbers for at, x in enumerate(self.members, 1)]

    def outline(self) -> dict[Any, Any]:
        return dict(zip(self.members, super().outline(), strict=True))

    def indices(self) -> list[list[str]]:
        return [[*map(str, self.members)]]

    def terms(self) -> dict[str, Any]:
        bits = [item.term for item in self.items]
        code = Sum(bits, [1 << place for place in range(len(bits))])
        return {
            self.name: Coded(self.name, code, _Subsets(self.members)),
            f"card({self.name})": Sum(bits, [1] * len(bits)),
        } | super().terms()


class Record(Value):
    """Its value is a dict of its fields."""

    kind = "record"

    def __init__(self, name: str, fields: dict[str, Value]) -> None:
        super().__init__(name, list(fields.values()))
        self.fields = fields

    def arranged(self, parts: list[Any]) -> dict[str, Any]:
        return dict(zip(self.fields, parts, strict=True))

    def separated(self, value: Any) -> list[Any]:
        return [value[key] for key in self.fields]

    def text(self, value: Any) -> str:
        return f"({', '.join(f'{key}: {x.text(value[key])}' for key, x in self.fields.items())})"


class Tuple(Value):
    """Its value is a list of its fields."""

    kind = "tuple"

    def text(self, value: Any) -> str:
        texts = (item.text(each) for item, each in zip(self.items, value, strict=True))
        return f"({', '.join(texts)})"


class Impossible(Value):
    """Any variable of a model that MiniZinc found to have no solution, before it told its shape."""

    def term_named(self, name: str) -> Expr:
        return Sum([], [])
