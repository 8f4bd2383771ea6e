"""The scores that the heuristics start from, for `trials --table`."""

from __future__ import annotations

from typing import Any

from ...core.model import Model
from ...runtime.clock import Clock


def opening_scores(model: Model) -> tuple[str, dict[Any, int]]:
    """What the heuristics go by at the start, and its name.

    For a route, each node's accessibility. Otherwise how many options each (variable, value)
    would eliminate, itself included.
    """
    from .passes import ordered_neighbours, route_of
    from .placing import Placer

    if route := route_of(model):
        return "accessibility", dict(
            zip(route.nodes, map(len, ordered_neighbours(route)), strict=True)
        )
    placer = Placer(model.variables, model.conditions, Clock())
    scores = placer.eliminations({}, placer.opening({}))
    return "elimination", {placer.options[option]: score for option, score in scores.items()}
