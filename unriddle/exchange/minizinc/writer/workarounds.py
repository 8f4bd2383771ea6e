"""Nodes that MiniZinc or Gecode would take badly, and others that mean the same."""

from __future__ import annotations

import math

from ....constraints.tables import OneOf
from ....core.arithmetic import Quotient, Remainder, Sum
from ....core.conditions import Comparison, Not, Or
from ....core.domain import Domain
from ....core.expressions import Expr, Truth

#: MiniZinc lists every value of a domain that has a hole, so none is made in a wider one.
MOST_LISTED = 100_000


def worked_around(node: Expr) -> Expr:
    match node:
        case Comparison(relation="==" | "!=", args=(a, b)) if _never_meet(a, b):
            return Truth(int(node.relation == "!="))
        case Comparison(relation="!=", args=(a, b)) if is_wide(a) or is_wide(b):
            return Or([a < b, a > b])
        case Not(args=(Comparison(relation="==", args=(a, b)),)) if is_wide(a) or is_wide(b):
            return Or([a < b, a > b])
        case OneOf(args=(x,)) if is_wide(x) and node.constants.size > MOST_LISTED:
            return Or(OneOf(x, Domain([run])) for run in node.constants.intervals)
        case Quotient(args=(a, b)) | Remainder(args=(a, b)) if a.lo < 0 < b.lo == b.hi:
            lift = -(a.lo // b.lo)  # MiniZinc's own division is far faster than one that floors.
            lifted = node.with_args([a + lift * b.lo, b])
            return lifted - lift if isinstance(node, Quotient) else lifted
    return node


def weighs_conditions(term: Expr) -> bool:
    """Gecode 6.2 can be wrong about whether such a sum equals a number, as in `7 * p != 1`."""
    return isinstance(term, Sum) and any(
        abs(weight) > 1 and arg.boolean for weight, arg in zip(term.weights, term.args, strict=True)
    )


def _never_meet(left: Expr, right: Expr) -> bool:
    """Whether their weights have a divisor that their difference never has."""
    if not (weighs_conditions(left) or weighs_conditions(right)):
        return False
    difference = left - right
    assert isinstance(difference, Sum)
    parts = zip(difference.weights, difference.args, strict=True)
    divisor = math.gcd(*(weight for weight, term in parts if term.lo < term.hi))
    return divisor > 1 and difference.lo % divisor != 0


def is_wide(term: Expr) -> bool:
    return term.hi - term.lo > MOST_LISTED
