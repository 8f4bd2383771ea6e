"""Walks over expressions. All are iterative, and visit a shared node once.

The hottest walks elsewhere recurse, which is faster, but past 25 levels they take the rest from the
bottom up. So an expression has no depth limit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from ..runtime.clock import allow_interruption
from .arithmetic import Sum
from .conditions import And, Comparison
from .expressions import Constant, Expr, Variable

#: The index of a decomposition's auxiliary variable, which belongs to no model.
AUXILIARY: Final = -1
#: A hot walk recurses, which is faster. This deep, it takes the rest bottom up with `postorder`.
MOST_RECURSION: Final = 25


def identity(node: Expr) -> int:
    """Like `id`, but without the low bits, which are always 0 and so crowd a large hash table."""
    return id(node) >> 4


def postorder(
    roots: Iterable[Expr], children: Callable[[Expr], Sequence[Expr]] | None = None
) -> list[Expr]:
    """Each node under `roots`, once, after all of its operands."""
    order: list[Expr] = []
    seen: set[int] = set()
    # A node is pushed a second time, below its operands, to be finished after them.
    nodes = list(roots)[::-1]
    finishing = [False] * len(nodes)
    while nodes:
        node = nodes.pop()
        if finishing.pop():
            order.append(node)
        elif identity(node) not in seen:
            seen.add(identity(node))
            if not len(seen) & 0xFFFF:
                allow_interruption()
            below = node.args if children is None else tuple(children(node))
            if not below:
                order.append(node)
                continue
            nodes.append(node)
            finishing.append(True)
            for place in range(len(below) - 1, -1, -1):
                nodes.append(below[place])
                finishing.append(False)
    return order


def scope(*roots: Expr) -> list[Variable]:
    """The variables under `roots`, in order of first appearance."""
    return [node for node in postorder(roots) if isinstance(node, Variable)]


def conjuncts(conditions: Iterable[Expr]) -> list[Expr]:
    """The conditions, with every `all_of` among them opened up."""
    nodes = postorder(conditions, lambda node: node.args if isinstance(node, And) else ())
    return [node for node in nodes if not isinstance(node, And)]


def linear_form(*weighted: tuple[int, Expr]) -> tuple[list[tuple[int, Expr]], int]:
    """A weighted sum as (weight, term) pairs and a constant, with no sums among the terms."""
    weights: dict[int, int] = {}
    for weight, root in weighted:
        weights[id(root)] = weights.get(id(root), 0) + weight
    terms: list[tuple[int, Expr]] = []
    constant = 0
    nodes = postorder([root for _, root in weighted], _summands)
    for node in reversed(nodes):
        weight = weights[id(node)]
        if isinstance(node, Sum):
            constant += weight * node.constant
            for inner, arg in zip(node.weights, node.args, strict=True):
                weights[id(arg)] = weights.get(id(arg), 0) + weight * inner
        elif isinstance(node, Constant):
            constant += weight * node.lo
        else:
            terms.append((weight, node))
    return terms[::-1], constant


def linear_parts(node: Expr) -> tuple[list[tuple[int, Expr]], int]:
    """The `linear_form` of a term; or of a comparison's left side, less its right."""
    if isinstance(node, Comparison):
        return linear_form((1, node.args[0]), (-1, node.args[1]))
    return linear_form((1, node))


def operands_of(node: Expr) -> Sequence[Expr]:
    """Those of a sum or a comparison are the terms of its `linear_parts`."""
    if isinstance(node, (Sum, Comparison)):
        return [term for _, term in linear_parts(node)[0]]
    return node.args


def as_given(condition: Expr) -> tuple[int, int] | None:
    """(variable index, value), if the condition just gives a variable one of its values."""
    if isinstance(condition, Comparison) and condition.relation == "==":
        variable, value = condition.args[0], condition.args[1]
        if (
            isinstance(variable, Variable)
            and isinstance(value, Constant)
            and value.lo in variable.domain
        ):
            return variable.index, value.lo
    return None


def substitute(roots: Sequence[Expr], replacements: dict[int, Expr]) -> list[Expr]:
    """`roots`, rebuilt with each node whose `id` is in `replacements` replaced."""
    rebuilt = dict(replacements)
    for node in postorder(roots, lambda node: () if id(node) in replacements else node.args):
        if id(node) not in rebuilt and any(id(arg) in rebuilt for arg in node.args):
            allow_interruption()
            rebuilt[id(node)] = node.with_args([rebuilt.get(id(arg), arg) for arg in node.args])
    return [rebuilt.get(id(root), root) for root in roots]


def _summands(node: Expr) -> Sequence[Expr]:
    return node.args if isinstance(node, Sum) else ()
