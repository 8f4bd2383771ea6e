"""Puts every bound and method of an improver to work, even on a model too small to need them."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Bound
from .improver import Improver
from .lin_kernighan import LinKernighan
from .loads import load_bound
from .methods import Neighbourhood
from .one_trees import OneTrees

_ROUNDS = 3
_FAR = 1 << 59


def exercised(improver: Improver) -> Iterator[list[int]]:
    """Each solution that any method moves to, better or not, for the caller to verify.

    The bounds come before any solution, which would otherwise cap them and hide a false one.
    """
    space, repairs, report = improver.space, improver.repairs, improver.job.report
    if space.flat.cost is not None:
        report(Bound(load_bound(improver.schedule, space.flat.domains[space.flat.cost].hi)))
    for tour in [each for each in improver.tours if each.is_priced]:
        search, trees = LinKernighan(tour, repairs.random), OneTrees(tour)
        search.start_from(search.nearest_neighbour())
        while not trees.is_finished():
            trees.improve(search.length)
        report(Bound(trees.bound() + tour.rest))
    for turn in range(_ROUNDS):
        repairs.leeway = _FAR if turn else None
        for method in improver.methods:
            if isinstance(method, Neighbourhood):
                method.size, method.turns = float(repairs.random.randint(1, method.most)), 0
            if method.promise and method.is_ready():
                version = repairs.version
                method.run()
                if repairs.version > version:
                    yield repairs.values[: space.declared]
