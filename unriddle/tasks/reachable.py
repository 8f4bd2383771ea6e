"""Which states can be reached, and at what cost?"""

from __future__ import annotations

from collections import Counter
from itertools import count
from typing import Any

from ..core.model import Model, require_model
from ..core.numbers import in_full
from ..core.solution import Solution, checked_already
from ..core.spaces import StateSpace, states_of
from ..pictures import Picture
from ..pictures.charts import Histogram
from ..pictures.default import picture_of_state
from ..pictures.picture import Stack, Text
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..search.verified import VerifiedSearch
from ..solvers.planning import Census
from ..solvers.registry import Solver

_MOST_BARS, _MOST_RANGES = 100, 50


class Distances(dict[int, int]):
    """What `reachable` returns: a dict from each least cost to its number of states.

    Attributes:
        farthest: One of the states whose least cost is greatest, or None if there is no start.

    >>> from unriddle import reachable
    >>> from unriddle.models.hanoi import hanoi
    >>> distances = reachable(hanoi(2))
    >>> distances, distances.farthest["peg"][1] in "BC"
    ({0: 1, 1: 2, 2: 2, 3: 4}, True)
    """

    farthest: Solution | None = None

    def picture(self) -> Picture:
        """A histogram, and below it the farthest state. More than 100 costs are put in ranges.

        >>> from unriddle import reachable
        >>> from unriddle.models.hanoi import hanoi
        >>> print(reachable(hanoi(2)).picture())  # doctest: +ELLIPSIS
        0  1   11%  ███████▌
        1  2   22%  ███████████████
        2  2   22%  ███████████████
        3  4   44%  ██████████████████████████████
        <BLANKLINE>
        a farthest state, at distance 3:
        ...
        """
        if self.farthest is None:
            return self._histogram()
        heading = Text(f"\na farthest state, at distance {in_full(max(self))}:")
        return Stack([self._histogram(), heading, picture_of_state(self.farthest)])

    def _histogram(self) -> Histogram:
        if len(self) <= _MOST_BARS:
            return Histogram(self, [*map(in_full, self)])
        greatest, totals = max(self), Counter[int]()
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width = next(width for width in widths if greatest < width * _MOST_RANGES)
        for cost, states in self.items():
            totals[cost - cost % width] += states
        ends = (sorted({first, min(first + width - 1, greatest)}) for first in totals)
        return Histogram(totals, ["–".join(map(in_full, each)) for each in ends])

    def _repr_svg_(self) -> str:
        return self.picture().svg()


def reachable(
    space: Model,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    stats: dict[str, Any] | None = None,
) -> Distances:
    """For each least cost from the start, 0 included, how many states have it.

    The goal plays no part. If every move can be undone, start from the solved puzzle: a farthest
    state is then the hardest one to solve.

    Args:
        space: A StateSpace.
        solver: A back end, or its name. By default, `explore`.
        time_limit: In seconds. If it is reached, or memory runs short, this raises LimitReached,
            whose `distances` has the costs that were finished.
        stats: A dict to fill with the name of the `solver` that answers, and its figures.

    >>> from unriddle import StateSpace, becomes, reachable
    >>> space = StateSpace()
    >>> n = space.int_var("n", 1, 6)
    >>> space.start(n == 1)
    >>> space.move("add 1", becomes(n, n + 1))
    >>> space.move("double", becomes(n, 2 * n))
    >>> distances = reachable(space)
    >>> distances, distances.farthest[n] in (5, 6)
    ({0: 1, 1: 1, 2: 2, 3: 2}, True)
    """
    if not isinstance(space := require_model(space), StateSpace):
        raise ModelError("reachable is for a StateSpace, and this model has no moves: use count")
    search = VerifiedSearch(space, solver, Clock(time_limit), stats=stats)
    try:
        farthest = search.survey(Census(distances := Distances()))
    except LimitReached as stop:
        stop.distances = distances
        raise
    if farthest is not None:
        distances.farthest = checked_already(states_of(space), farthest)
    return distances
