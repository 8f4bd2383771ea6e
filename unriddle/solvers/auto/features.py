"""What `auto` looks for in a model."""

from __future__ import annotations

from ...constraints.difference import AllDifferent
from ...constraints.graphs.components import ComponentSize
from ...constraints.graphs.subgraphs import OnSubgraph
from ...core.arithmetic import Product, Sum
from ...core.expressions import Condition
from ...core.model import Model
from ...core.walks import postorder

_DENSE_VARIABLES = 110
_FEW_VALUES = 12
_FEW_TERMS = 4000
_NARROW = 10_000


def has_few_values(model: Model) -> bool:
    return all(variable.domain.size <= _FEW_VALUES for variable in model.variables)


def is_small(model: Model) -> bool:
    return model._terms < _FEW_TERMS and all(max(-x.lo, x.hi) < _NARROW for x in model.variables)


def is_dense(model: Model) -> bool:
    """Whether it has a few small variables, which all-differents tie closely together.

    Not if it adds up conditions or products, which presolve leaves in many pieces.
    """
    if len(model.variables) > _DENSE_VARIABLES or not has_few_values(model):
        return False
    ties = sum(len(each.args) for each in model.conditions if type(each) is AllDifferent)
    return ties >= 2 * len(model.variables) and not adds_up(model, Condition, Product)


def adds_up(model: Model, *classes: type) -> bool:
    sums = (node for node in postorder(model.conditions) if isinstance(node, Sum))
    return any(isinstance(term, classes) for node in sums for term in node.args)


def has_a_subgraph(model: Model) -> bool:
    return has_any(model, OnSubgraph, ComponentSize)


def has_any(model: Model, *classes: type) -> bool:
    return any(issubclass(kind, classes) for kind in set(map(type, postorder(model.conditions))))


def reading_time(model: Model) -> float:
    hidden = sum(len(each.variables) for each in model.structures if each.owns_variables)
    return (len(model.variables) + len(model.rules) + 10 * hidden) / 25_000
