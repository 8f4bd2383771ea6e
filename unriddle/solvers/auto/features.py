"""What `auto` looks for in a model."""

from __future__ import annotations

from ...constraints.bits import Bitwise
from ...constraints.difference import AllDifferent
from ...constraints.graphs.components import ComponentSize
from ...constraints.graphs.routes import UndirectedCircuit
from ...constraints.graphs.subgraphs import OnSubgraph
from ...constraints.packing import NoOverlap2d
from ...constraints.permutations import Circuit
from ...constraints.scheduling import Cumulative, NoOverlap, NoOverlapWithSetups, OptionalCumulative
from ...core.arithmetic import LeftShift, Product, RightShift, Sum
from ...core.conditions import Comparison
from ...core.expressions import Condition, Variable
from ...core.model import Model
from ...core.walks import conjuncts, postorder

_DENSE_VARIABLES = 110
_FEW_VALUES = 12
_FEW_TERMS = 4000
_NARROW = 10_000
_MOST_TASKS_IN_PAIRS = 200


def has_few_values(model: Model) -> bool:
    return all(variable.domain.size <= _FEW_VALUES for variable in model.variables)


def is_boolean(model: Model) -> bool:
    return all(0 <= variable.lo <= variable.hi <= 1 for variable in model.variables)


def is_small(model: Model) -> bool:
    return model._terms < _FEW_TERMS and all(
        -_NARROW < x.lo <= x.hi < _NARROW for x in model.variables
    )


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
    return requires_a_subgraph(model) or has_any(model, OnSubgraph, ComponentSize)


def requires_a_subgraph(model: Model) -> bool:
    """Whether one is a rule by itself, which takes no walk to tell."""
    return any(issubclass(kind, OnSubgraph) for kind in set(map(type, model.conditions)))


def has_bit_operations(model: Model) -> bool:
    return has_any(model, Bitwise, LeftShift, RightShift)


def has_tasks_or_a_circuit(model: Model) -> bool:
    kinds = NoOverlap, NoOverlapWithSetups, Cumulative, OptionalCumulative, NoOverlap2d, Circuit
    return has_any(model, UndirectedCircuit, *kinds)


def has_any(model: Model, *classes: type) -> bool:
    return any(issubclass(kind, classes) for kind in set(map(type, postorder(model.conditions))))


def reading_time(model: Model) -> float:
    hidden = sum(len(each.variables) for each in model.structures if each.owns_variables)
    return (len(model.variables) + len(model.rules) + 10 * hidden) / 25_000


def unfolding_time(model: Model) -> float:
    """How long to put off a Boolean for each arc of a tour, or each pair of tasks on a machine."""
    booleans = 0
    for rule in conjuncts(model.conditions):
        if isinstance(rule, NoOverlap):
            booleans += min(len(rule.grouped(rule.args)[0]), _MOST_TASKS_IN_PAIRS) ** 2 // 8
        elif isinstance(rule, Circuit | UndirectedCircuit):
            heads = [
                x.domain.size if isinstance(x, Variable) else len(rule.args) for x in rule.args
            ]
            booleans += sum(count for count in heads if count > _FEW_VALUES)
    return booleans / 25_000


def is_linear(model: Model) -> bool:
    """Whether it only compares sums of variables, which suits a linear program."""
    if not all(isinstance(x, Comparison) and x.relation != "!=" for x in model.conditions):
        return False
    operands = [*model.objectives, *(arg for each in model.conditions for arg in each.args)]
    return all(isinstance(node, Sum) or not node.args for node in postorder(operands))
