"""Tells, from the kinds of constraint in a model, whether learning is likely to pay."""

from __future__ import annotations

from collections import Counter

from ...constraints.automata import Regular
from ...constraints.counting import Cardinality, CountOf
from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit, Inverse
from ...constraints.predicates import Predicate
from ...constraints.scheduling import Cumulative, NoOverlap
from ...constraints.selection import Extremum
from ...constraints.tables import Table
from ...core.expressions import Condition, Element, Or, Product, Quotient, Remainder, Sum
from ...core.model import Model
from ...core.walks import postorder

# Where these fail, a few of their variables are to blame, and the same few soon fail again.
_LOCAL = (Cardinality, CountOf, Cumulative, Element, Extremum, NoOverlap, Regular, Table)
# Where these fail, most of the choices made so far are to blame.
_GLOBAL = (AllDifferent, Circuit, Inverse, Product, Quotient, Remainder)


def rewards_learning(model: Model) -> bool:
    nodes = postorder([*model.conditions, *([] if model.cost is None else [model.cost])])
    kinds = Counter(map(type, nodes))
    if Predicate in kinds or (model.structures and model.cost is None):
        return False
    # One disjunction does not count, since `unique` adds that to any model.
    if kinds[Or] > 1 or any(kind in kinds for kind in _LOCAL):
        return True
    sums = (node for node in nodes if isinstance(node, Sum))
    counts_conditions = any(isinstance(arg, Condition) for node in sums for arg in node.args)
    return counts_conditions or not any(kind in kinds for kind in _GLOBAL)
