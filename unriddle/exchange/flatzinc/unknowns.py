"""A file's variables and constraints, before they are a model."""

from __future__ import annotations

import math
from typing import Any, Final, final

from ...core.domain import BOOLEAN, Domain
from ...core.expressions import BoolVariable, Constant, Expr, Truth, Variable
from .builtins import Builtin

_UNDECLARED: Final = Variable(0, "", BOOLEAN)


@final
class Unknown:
    """Without a domain, `lo` and `hi` are the bounds inferred so far."""

    def __init__(self, name: str, is_bool: bool) -> None:
        self.name, self.is_bool = name, is_bool
        self.domain: Domain | None = None
        self.lo: Any = -math.inf
        self.hi: Any = math.inf
        self.variable = _UNDECLARED  # What stands for it in expressions.
        if is_bool:
            self.restrict(BOOLEAN)

    def restrict(self, domain: Domain) -> None:
        self.domain = domain = domain if self.domain is None else self.domain & domain
        self.lo, self.hi = domain.lo, domain.hi

    @property
    def bounded(self) -> bool:
        return not isinstance(self.lo, float) and not isinstance(self.hi, float)

    def declared(self, index: int, domain: Domain) -> Variable:
        if self.is_bool:
            return BoolVariable(index, self.name, domain)
        return Variable(index, self.name, domain)


@final
class Posted:
    """A constraint. Its arguments are unknowns, constants and lists of those."""

    def __init__(self, line: int, name: str, builtin: Builtin, args: list[Any]) -> None:
        self.line, self.name, self.builtin, self.args = line, name, builtin, args

    def condition(self) -> Expr:
        value = self.result()
        if not self.builtin.is_function:
            return value
        result = term(self.args[-1])
        if result.lo == result.hi and result.boolean and value.boolean and value.total:
            return value if result.lo else ~value
        return result == value

    def result(self) -> Expr:
        """What its builtin gives: for a function, the value that the last argument must have."""
        kinds, operands = self.builtin.kinds, list[Any]()
        for place in range(len(kinds) - self.builtin.is_function):
            kind, arg = ord(kinds[place]), self.args[place]
            if kind == ord("I") or kind == ord("B"):
                items: list[Any] = arg
                operands.append([term(each) for each in items])
            else:
                operands.append(term(arg) if kind == ord("i") or kind == ord("b") else arg)
        return self.builtin.build(*operands)  # type: ignore[no-any-return]

    def linear(self) -> list[tuple[int, Any]]:
        """For a builtin with a `relation`: weighted terms whose sum is 0, or at most 0."""
        args = self.args
        left = zip(args[0], args[1], strict=False) if len(args) == 3 else [(1, args[0])]
        return [*left, (-1, args[-1]), (1, int(self.builtin.relation == "lt"))]


def term(value: Any) -> Expr:
    if isinstance(value, Unknown):
        return value.variable
    return Truth(int(value)) if isinstance(value, bool) else Constant(value)


def unknowns_in(values: list[Any]) -> list[Unknown]:
    found: list[Unknown] = []
    for value in values:
        if isinstance(value, Unknown):
            found.append(value)
        elif isinstance(value, list):
            found += unknowns_in(value)
    return found


def all_determined(
    given: list[Unknown], unknowns: list[Unknown], constraints: list[Posted]
) -> bool:
    """Whether the given variables decide all the others, so that counting needs no projection."""
    undecided = {each for each in unknowns if each.lo != each.hi}.difference(given)
    waiting: dict[Unknown, list[Posted]] = {}
    missing: dict[Posted, int] = {}
    for first in constraints:
        if not undecided or not (first.builtin.is_function or first.builtin.relation == "eq"):
            continue
        involved = unknowns_in(first.args)
        if len(set(involved)) < len(involved):
            continue
        if len(unsettled := [each for each in involved if each in undecided]) > 1:
            missing[first] = len(unsettled)
            for each in unsettled:
                waiting.setdefault(each, []).append(first)
            continue
        ready = [first]
        while ready:
            if (found := _solved_for(ready.pop(), undecided)) is not None:
                undecided.remove(found)
                for posted in waiting.pop(found, ()):
                    missing[posted] -= 1
                    ready += [posted] * (missing[posted] == 1)
    return not undecided


def _solved_for(posted: Posted, undecided: set[Unknown]) -> Unknown | None:
    """The one undecided variable of an equation or a function, if the others give its value."""
    for weight, each in [(1, posted.args[-1])] if posted.builtin.is_function else posted.linear():
        if weight and isinstance(each, Unknown) and each in undecided:
            return each
    return None
