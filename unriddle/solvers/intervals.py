"""Interval arithmetic on an expression, for back ends that work from the model as written."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..core.expressions import Condition, Constant, Expr, Variable
from ..core.numbers import Bounds
from ..core.walks import postorder


class Intervals:
    """Bounds on an expression, wherever it is defined, under a partial assignment."""

    def __init__(self, root: Expr) -> None:
        nodes = postorder([root])
        slots = {id(node): slot for slot, node in enumerate(nodes)}
        self.start: list[Bounds] = [(node.lo, node.hi) for node in nodes]
        self.inputs = [(slots[id(n)], n.index) for n in nodes if isinstance(n, Variable)]
        self.steps = [
            (slot, node, [slots[id(arg)] for arg in node.args], _may_be_undefined(node))
            for slot, node in enumerate(nodes)
            if not isinstance(node, Variable | Constant)
        ]

    def of(
        self, assignments: Mapping[int, int], domains: Mapping[int, Any] | None = None
    ) -> Bounds:
        ranges = self.start.copy()
        for slot, index in self.inputs:
            if index in assignments:
                ranges[slot] = assignments[index], assignments[index]
            elif domains:
                ranges[slot] = min(domains[index]), max(domains[index])
        for slot, node, operands, doubtful in self.steps:
            lo, hi = (0, 1) if doubtful is None else node.bounds([ranges[at] for at in operands])
            ranges[slot] = (0 if doubtful else lo), hi
        return ranges[-1]


def _may_be_undefined(node: Expr) -> bool | None:
    """Whether this is a condition on an operand that may be undefined, so never surely true.

    None if it must not even be tried: a user's function would be given a made-up value.
    """
    if not isinstance(node, Condition) or all(arg.total for arg in node.args):
        return False
    return None if type(node).bounds is Condition.bounds else True
