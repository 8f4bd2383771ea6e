"""Tells, from the kinds of constraint in a model, whether learning is likely to pay."""

from __future__ import annotations

from collections import Counter

from ...constraints.automata import Regular
from ...constraints.bits import BitAnd, BitOr, BitXor
from ...constraints.counting import Cardinality, CountDistinct, CountOf
from ...constraints.difference import AllDifferent, AllDifferentExcept
from ...constraints.ordering import ValuePrecedence
from ...constraints.packing import BinPacking, NoOverlap2d, OptionalNoOverlap2d
from ...constraints.permutations import Circuit, Inverse
from ...constraints.predicates import Predicate
from ...constraints.scheduling import (
    Cumulative,
    NoOverlap,
    NoOverlapWithSetups,
    OptionalCumulative,
    OptionalNoOverlap,
)
from ...constraints.selection import Extremum
from ...constraints.tables import Table
from ...core.arithmetic import LeftShift, Product, Quotient, Remainder, RightShift, Sum
from ...core.conditions import Comparison, Or
from ...core.expressions import Condition
from ...core.model import Model
from ...core.walks import postorder

# Where these fail, a few of their variables are to blame, and the same few soon fail again.
_WELL_EXPLAINED = (
    AllDifferentExcept, BinPacking, BitAnd, BitOr, BitXor, Cardinality, CountDistinct, CountOf,
    Cumulative, Extremum, LeftShift, NoOverlap, NoOverlap2d, NoOverlapWithSetups,
    OptionalCumulative, OptionalNoOverlap, OptionalNoOverlap2d, Regular, RightShift,
    ValuePrecedence,
)  # fmt: skip
# These are far cheaper to propagate than to explain.
_POORLY_EXPLAINED = (Product, Quotient, Remainder, Table)
# With so few, each spans the model, and a failure depends on most of the choices made so far.
_FEW_PERMUTATIONS = 3


def rewards_learning(model: Model) -> bool:
    nodes = postorder([*model.conditions, *([] if model.cost is None else [model.cost])])
    kinds = Counter(map(type, nodes))
    if Predicate in kinds:
        return False
    if model.routes or Circuit in kinds:
        return model.cost is not None
    # One disjunction does not count, since `unique` adds that to any model.
    if kinds[Or] > 1 or any(kind in kinds for kind in _WELL_EXPLAINED):
        return True
    sums = (node for node in nodes if isinstance(node, Sum))
    if any(isinstance(term, Condition) for node in sums for term in node.args):
        return True
    if permutations := kinds[AllDifferent] + kinds[Inverse]:
        return permutations > _FEW_PERMUTATIONS
    unequal = sum(
        isinstance(rule, Comparison) and rule.relation == "!=" for rule in model.conditions
    )
    return 2 * unequal <= len(model.rules) and not any(kind in kinds for kind in _POORLY_EXPLAINED)
