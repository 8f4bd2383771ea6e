"""The scores that the heuristics start from."""

from __future__ import annotations

from typing import Any

from ..core.model import Model
from ..core.spaces import require_no_moves
from ..runtime.clock import Clock


def opening_scores(model: Model) -> dict[str, list[list[Any]]]:
    """What the heuristics go by at the start: a dict with one table, under its name.

    A route has the "accessibility" of each node, which is its number of neighbours. Any other model
    has the "elimination" of each variable and value: how many options it removes, with itself.
    The table is a grid if those are pairs of numbers, and else has a row for each.

    Args:
        model: The model that the heuristics would attempt.

    >>> from unriddle import opening_scores
    >>> from unriddle.models.knight_tour import knight_tour
    >>> opening_scores(knight_tour(5))["accessibility"][0]
    [2, 3, 4, 3, 2]
    """
    from ..solvers.heuristics.passes import ordered_neighbours, route_of  # Late: slow to import.
    from ..solvers.heuristics.placing import Placer

    scores: dict[Any, int]
    if route := route_of(require_no_moves(model, "opening_scores")):
        name = "accessibility"
        scores = dict(zip(route.nodes, map(len, ordered_neighbours(route)), strict=True))
    else:
        name, placer = "elimination", Placer(model.variables, model.conditions, Clock())
        scores = {
            placer.options[x]: n for x, n in placer.eliminations({}, placer.opening({})).items()
        }
    if not all(isinstance(key, tuple) and [*map(type, key)] == [int, int] for key in scores):
        return {name: [[key, score] for key, score in scores.items()]}
    rows, columns = (sorted({key[axis] for key in scores}) for axis in (0, 1))
    return {name: [[scores.get((row, column)) for column in columns] for row in rows]}
