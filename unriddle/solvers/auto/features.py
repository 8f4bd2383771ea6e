"""What `auto` looks for in a model."""

from __future__ import annotations

from ...constraints.difference import AllDifferent
from ...constraints.graphs.components import ComponentSize
from ...constraints.graphs.subgraphs import OnSubgraph
from ...core.model import Model
from ...core.walks import postorder

_DENSE_VARIABLES = 110
_FEW_VALUES = 12


def has_few_values(model: Model) -> bool:
    return all(variable.domain.size <= _FEW_VALUES for variable in model.variables)


def is_dense(model: Model) -> bool:
    """Whether it has a few small variables, which all-differents tie closely together."""
    variables = model.variables
    if len(variables) > _DENSE_VARIABLES or not has_few_values(model):
        return False
    return sum(len(x.args) for x in model.conditions if type(x) is AllDifferent) >= 2 * len(
        variables
    )


def has_a_subgraph(model: Model) -> bool:
    return has_any(model, OnSubgraph, ComponentSize)


def has_any(model: Model, *classes: type) -> bool:
    return any(issubclass(kind, classes) for kind in set(map(type, postorder(model.conditions))))


def reading_time(model: Model) -> float:
    hidden = sum(len(each.variables) for each in model.structures if each.owns_variables)
    return (len(model.variables) + len(model.rules) + 10 * hidden) / 25_000
