"""Holds a decomposition to the meaning of its node, on given values."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..core.decomposition import decomposed
from ..core.domain import Domain
from ..core.errors import PredicateError
from ..core.evaluator import Program
from ..core.expressions import Condition, Expr, Variable
from ..core.numbers import spelt
from ..core.walks import scope

_MOST_COMBINATIONS_TRIED = 2_000

Case: TypeAlias = tuple[int, ...]


class Restatement:
    """A node beside its decomposition, if it has one.

    A *case* has a value for each of `variables`, and an *extension* goes on with one for each of
    `auxiliaries`.
    """

    def __init__(self, node: Expr) -> None:
        self.node, self.auxiliaries = node, list[Variable]()
        self.parts = decomposed(node, self._declare)
        self.roots = [] if self.parts is None else [self.parts.value, *self.parts.definitions]
        added = set(map(id, self.auxiliaries))
        self.variables = [each for each in scope(node, *self.roots) if id(each) not in added]
        self._original = Program([node, *node.args], self.variables)

    def evaluate(self, case: Sequence[int]) -> list[int | None]:
        """The node's value, and then its operands'. All are None if a user's meaning fails there.

        Other rules may exclude such a case. If they do not, the evaluator will say so.
        """
        try:
            return self._original.evaluate(case)
        except PredicateError:
            return [None] * (1 + len(self.node.args))

    def _declare(self, domain: Domain) -> Variable:
        self.auxiliaries.append(Variable(len(self.auxiliaries), "auxiliary", domain))
        return self.auxiliaries[-1]

    def fault(self, cases: Sequence[Case], extensions: Iterable[Sequence[int]]) -> str | None:
        """How it is wrong, if it is. `extensions` include all those that meet the definitions."""
        simpler = Program(self.roots, [*self.variables, *self.auxiliaries])
        show, met = bool if isinstance(self.node, Condition) else spelt, set[Case]()

        def wrong(case: Case, how: str) -> str:
            operands = spelt(self.evaluate(case)[1:])
            return f"the decomposition of {type(self.node).__name__} is wrong: on {operands} {how}"

        for extension in extensions:
            given, *definitions = simpler.evaluate(extension)
            if not all(definitions):
                continue
            if (case := tuple(extension[: len(self.variables)])) in met:
                return wrong(case, "its definitions can be met in 2 ways, or more")
            met.add(case)
            meant, *operands = self.evaluate(case)
            if given != meant and None not in operands:
                return wrong(case, f"it gives {show(given)}, and its meaning is {show(meant)}")
        unmet = (wrong(case, "its definitions cannot be met") for case in cases if case not in met)
        return next(unmet, None)


def decomposition_fault(node: Expr, assignments: Iterable[Sequence[int]]) -> str | None:
    """How the node's decomposition is wrong on one of a model's assignments, by brute force."""
    both = Restatement(node)
    domains = [each.domain for each in both.auxiliaries]
    if both.parts is None or math.prod(each.size for each in domains) > _MOST_COMBINATIONS_TRIED:
        return None
    cases = list({tuple(values[v.index] for v in both.variables): 0 for values in assignments})
    return both.fault(cases, (x + more for x in cases for more in itertools.product(*domains)))
