"""MiniZinc lists every value of a domain that has a hole, so these make none in a wide one."""

from __future__ import annotations

from ....constraints.selection import maximum, minimum
from ....constraints.tables import OneOf
from ....core.arithmetic import IfThenElse, Quotient, Remainder
from ....core.conditions import Comparison, Not, Or
from ....core.domain import Domain
from ....core.expressions import Expr

MOST_LISTED = 100_000


def without_hole(node: Expr) -> Expr:
    """A node that means the same."""
    match node:
        case Comparison(relation="!=", args=(a, b)) if _is_wide(a) or _is_wide(b):
            return Or([a < b, a > b])
        case Not(args=(Comparison(relation="==", args=(a, b)),)) if _is_wide(a) or _is_wide(b):
            return Or([a < b, a > b])
        case OneOf(args=(x,)) if _is_wide(x) and node.constants.size > MOST_LISTED:
            return Or(OneOf(x, Domain([run])) for run in node.constants.intervals)
        case Quotient(args=(a, b)) | Remainder(args=(a, b)) if _is_wide(b) and b.lo < 0 < b.hi:
            up, down = node.with_args([a, maximum([b, 1])]), node.with_args([a, minimum([b, -1])])
            return IfThenElse([b > 0, up, down])
    return node


def _is_wide(term: Expr) -> bool:
    return term.hi - term.lo > MOST_LISTED
