"""What a back end can report while it runs, through `Job.report`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Found(NamedTuple):
    """A solution of a model with an objective. It is verified, and kept if it is the best so far.

    To yield a solution from `improve` reports it. This is for a library that calls back instead.

    Args:
        values: One for each of `job.model.variables`.

    >>> Found([0, 1, 3]).values
    [0, 1, 3]
    """

    values: Sequence[int]


class Bound(NamedTuple):
    """It is proved that no solution has a lower cost than this.

    One that a solution then beats is a wrong answer.

    Args:
        cost: A value of `job.model.cost`, which is the objective, negated if it is maximised.

    >>> Bound(17)
    Bound(cost=17)
    """

    cost: int


class Statistic(NamedTuple):
    """A figure about the run, which ends up in the result's `stats`.

    Args:
        name: Such as "nodes", which `compare` shows; or "settings", a dict of all that the back
            end has set otherwise than its solver would by default, which `compare` records.
        value: It replaces any earlier one of that name.

    >>> from unriddle import Job, Model
    >>> job = Job(Model())
    >>> job.report(Statistic("nodes", 12))
    >>> job.stats
    {'nodes': 12}
    """

    name: str
    value: object


class Core(NamedTuple):
    """Why the function that `Backend.incremental` returned is about to answer None.

    Args:
        assumptions: Those of the (variable index, value) that were enough to rule out a solution.

    >>> Core([(0, 3)]).assumptions
    [(0, 3)]
    """

    assumptions: Sequence[tuple[int, int]]


Event: TypeAlias = Found | Bound | Statistic | Core
