"""Decompositions: a node's value, written with simpler nodes.

Most are plain expressions. One that needs variables of its own must have the operands determine
them, even where the constraint is false. Then counts cannot drift, and any use of it is right.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..runtime.errors import ModelError
from .arithmetic import IfThenElse
from .conditions import And
from .domain import Domain
from .expressions import Constant, Expr, Variable, as_condition, as_term
from .numbers import whole
from .operands import flattened
from .types import Condition, Conditions, Proposition
from .walks import AUXILIARY, scope, substitute


def auxiliary(lo: int, hi: int) -> Variable:
    """A new variable for a `Decomposition` to define. No solution lists it.

    Args:
        lo, hi: Its least and greatest values.

    >>> auxiliary(0, 4).domain
    range(0, 5)
    """
    domain = Domain.between(whole(lo, "lo of auxiliary"), whole(hi, "hi of auxiliary"))
    if not domain.size:
        raise ModelError("an auxiliary variable has no possible value: give it lo <= hi")
    return Variable(AUXILIARY, "auxiliary", domain)


class Decomposition:
    """What `Constraint.decompose` returns if it needs auxiliary variables.

    Args:
        condition: True exactly when the constraint is; or a list of conditions that all are.
        definitions: Conditions that are always required. For any values of the operands, they
            must leave each auxiliary variable exactly one value, or back ends will disagree.

    >>> from unriddle import Constraint, Model, count
    >>> class Even(Constraint):
    ...     def meaning(self, values):
    ...         return values[0] % 2 == 0
    ...     def decompose(self):
    ...         x = self.args[0]
    ...         half, odd = auxiliary(x.lo // 2, x.hi // 2), auxiliary(0, 1)
    ...         return Decomposition(odd == 0, definitions=[x == 2 * half + odd])
    >>> model = Model()
    >>> model.add(~Even([model.int_var("x", 0, 8)]))
    >>> count(model)
    4
    """

    def __init__(
        self, condition: Proposition | Conditions, definitions: Proposition | Conditions
    ) -> None:
        self.condition: Expr = conjunction(condition, "a Decomposition")
        self.definitions = conjunction(definitions, "a Decomposition")


class TermDecomposition(Decomposition):
    """The same for a term, whose value stands in place of the condition."""

    def __init__(self, value: Expr, definitions: Condition) -> None:
        super().__init__([], definitions)
        self.condition = value


class Decomposed(NamedTuple):
    """`value` equals the node's wherever its operands are defined, provided `definitions` hold."""

    value: Expr
    definitions: Sequence[Expr] = ()


def conjunction(conditions: object, place: str) -> Condition:
    return And(as_condition(each, place) for each in flattened([conditions]))


def decomposed(node: Expr, declare: Callable[[Domain], Variable]) -> Decomposed | None:
    """The node's decomposition, if it has one. `declare` makes a real variable for an auxiliary."""
    parts = node.decompose()
    if not isinstance(parts, Decomposition):
        return None if parts is None else Decomposed(as_term(parts))
    definitions: list[Expr] = []
    if not all(arg.total for arg in node.args):
        # A definition that mentioned an undefined operand would be false, and lose solutions.
        operands = [arg if arg.total else _stand_in(arg, definitions) for arg in node.args]
        parts = node.with_args(operands).decompose()
    roots = [parts.condition, parts.definitions, *definitions]
    real: dict[int, Expr] = {
        id(v): declare(v.domain) for v in scope(*roots) if v.index == AUXILIARY
    }
    value, *definitions = substitute(roots, real)
    return Decomposed(value, definitions)


def _stand_in(term: Expr, definitions: list[Expr]) -> Expr:
    """A variable that equals the term, or else its least value where the term is undefined."""
    variable, is_defined = auxiliary(term.lo, term.hi), term >= term.lo
    definitions.append(variable == IfThenElse([is_defined, term, Constant(term.lo)]))
    return variable
