"""The variables on which solutions are told apart."""

from __future__ import annotations

from ..core.declarations import Over
from ..core.expressions import Variable
from ..core.model import Model
from ..core.spaces import require_no_moves


def shown_variables(model: Model, over: Over | None = None) -> list[Variable]:
    """Those that `over=` gives; or else those that the model shows, which is usually all."""
    if over is not None:
        require_no_moves(model, "over=")
    over = model.shown if over is None else over
    return model.variables if over is None else model.variables_of(over, "over=")


def names_within(model: Model, indices: set[int]) -> dict[str, set[int]]:
    """The named things that have no variables but these, each with the indices of its own."""
    parts = {name: {v.index for v in model.variables_of(name, "over=")} for name in model.named}
    return {name: part for name, part in parts.items() if part <= indices}
