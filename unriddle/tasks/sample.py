"""Exactly uniform, independent draws from a model's solutions."""

from __future__ import annotations

import random
from typing import Any

from ..core.limits import MAX_TERMS
from ..core.model import Model
from ..core.numbers import whole
from ..core.solution import Solution, checked_already
from ..core.spaces import StateSpace
from ..runtime.clock import Clock
from ..runtime.errors import ModelError
from ..search.verified import VerifiedSearch
from ..solvers.registry import Solver

_FEW = 10


def sample(
    model: Model,
    k: int = 1,
    seed: int | None = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    workers: int = 1,
    stats: dict[str, Any] | None = None,
) -> list[Solution]:
    """Independent draws from the solutions, or the optimal ones, all equally likely.

    The list is empty if there are none. A back end that cannot draw uniformly declines.

    Args:
        model: The model to draw from.
        k: How many draws. One solution may come up twice.
        seed: The same seed gives the same draws.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, this raises LimitReached.
        workers: How many cores the back end may use.
        stats: A dict to fill with the name of the `solver` that answers, and its figures.

    Sampling needs more memory than counting, because it keeps the states from every step. If the
    model is too wide for that, the default back end lists all the solutions and draws from the
    list. It declines if the list would hold more than about 20,000,000 values, summed over all the
    solutions.

    >>> from unriddle import Model, sample
    >>> model = Model()
    >>> model.add(sum(model.int_array("dice", 3, 1, 6)) == 10)
    >>> [sum(draw["dice"]) for draw in sample(model, 2, seed=1)]
    [10, 10]
    """
    seed = random.getrandbits(128) if seed is None else seed
    search = VerifiedSearch(model, solver, Clock(time_limit), None, seed, workers, stats)
    size, k = len(search.model.variables), whole(k, "k")
    if isinstance(search.model, StateSpace) and k > _FEW:
        size = len(search.optimise() or ())  # Only a search can tell how long a plan is.
    if not 0 <= k <= (most := max(10 * MAX_TERMS // (size + 10), _FEW)):
        raise ModelError(f"k is {k}: for this model, ask for from 0 to {most:,} draws")
    return [checked_already(search.model, assignment) for assignment in search.draws(k)]
