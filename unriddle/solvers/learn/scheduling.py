"""No-overlap and cumulative: a Boolean for the order of each two tasks that cannot overlap."""

from __future__ import annotations

from typing import Final

from ...constraints.packing import NoOverlap2d
from ...constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ...lowering.flat import Native
from ...lowering.views import TRUE, grouped_views
from .disjunctive import Tasks, post_disjunctive
from .inequalities import definition, new_condition, post_inequality, post_reified
from .network import Network
from .timetable import post_timetable

_MOST_TASKS_IN_PAIRS: Final = 200
_VAST: Final = 1 << 61  # Outweighs any times, so that an absent task precedes and follows none.


def _surely_precedes(network: Network, start: int, duration: int, other: int) -> bool:
    """By the bounds at the root. Such a pair needs nothing posted, unless a proof is to cite it."""
    store = network.store
    return network.proof is None and store.hi(start) + store.hi(duration) <= store.lo[other]


def _is_settled(network: Network, tasks: Tasks, i: int, j: int) -> bool:
    """Whether both are present, in an order that is known. It is then noted."""
    if any([network.store.lo[tasks.present[task]] < 1 for task in (i, j) if tasks.present]):
        return False
    for first, second in [(i, j), (j, i)]:
        if _surely_precedes(
            network, tasks.starts[first], tasks.durations[first], tasks.starts[second]
        ):
            tasks.before[second][first] = TRUE
            return True
    return False


def _post_order(network: Network, tasks: Tasks, i: int, j: int) -> None:
    """A Boolean that is true if task i precedes task j, and false if it follows it."""
    network.hint(i, j)
    forwards, backwards = tasks.precedence(i, j), tasks.precedence(j, i)
    literal = new_condition(network, forwards, [1, 1, 1], 1)
    first = post_inequality(network, forwards, [1, 1, 1], 1, literal, definition(network, literal))
    second = post_inequality(network, backwards, [1, 1, 1], 1, literal ^ 1)
    tasks.before[j][i], tasks.before[i][j] = literal, literal ^ 1
    if first:  # One Boolean needs no clause.
        tasks.steps[i, j], tasks.steps[j, i] = (first, first), (second, second)


def _post_optional_orders(network: Network, tasks: Tasks, i: int, j: int) -> None:
    """A Boolean for each order of two tasks, which is true if both are present and so lie."""
    network.hint(i, j)
    before, absent, orders = tasks.before, [tasks.present[i] ^ 1, tasks.present[j] ^ 1], []
    for first, second in [(i, j), (j, i)]:
        views = tasks.precedence(first, second)
        literal = new_condition(network, views + absent, [1, 1, 1, _VAST, _VAST], 1)
        before[second][first] = literal
        orders.append(post_inequality(network, views, [1, 1, 1], 1, literal))
        network.clause([literal ^ 1, tasks.present[i]])
        network.clause([literal ^ 1, tasks.present[j]])
    either = network.clause([before[i][j], before[j][i], *absent])
    if either:
        tasks.steps[i, j], tasks.steps[j, i] = (orders[0], either), (orders[1], either)
    network.clause([before[i][j] ^ 1, before[j][i] ^ 1])


def _no_overlap(network: Network, native: Native) -> None:
    starts, durations, *optional = grouped_views(native)
    present = optional[0] if optional else [int(TRUE)] * len(starts)
    if len(starts) > _MOST_TASKS_IN_PAIRS:
        post_timetable(network, starts, durations, present, TRUE)
        return
    tasks = Tasks(starts, durations, present)
    post_pair = _post_optional_orders if optional else _post_order
    for i in range(len(starts)):
        for j in range(i):
            if not _is_settled(network, tasks, i, j):
                post_pair(network, tasks, i, j)
    if len(starts) > 2:
        post_disjunctive(network, tasks)


def _no_overlap_2d(network: Network, native: Native) -> None:
    """Each two are apart in some direction."""
    xs, ys, widths, heights = grouped_views(native)
    for i in range(len(xs)):
        for j in range(i):
            if any(
                [
                    _surely_precedes(network, starts[a], sizes[a], starts[b])
                    for starts, sizes in [(xs, widths), (ys, heights)]
                    for a, b in [(i, j), (j, i)]
                ]
            ):
                continue
            network.hint(i, j)
            apart = []
            for starts, sizes in [(xs, widths), (ys, heights)]:
                for first, second in [(i, j), (j, i)]:
                    views = [starts[first], sizes[first], starts[second] ^ 1]
                    apart.append(new_condition(network, views, [1, 1, 1], 1))
                    post_reified(network, views, [1, 1, 1], 1, apart[-1])
                network.clause([apart[-1] ^ 1, apart[-2] ^ 1])
            network.clause(apart)


def _cumulative(network: Network, native: Native) -> None:
    starts, durations, demands, (limit,) = grouped_views(native)
    post_timetable(network, starts, durations, demands, limit)
    store = network.store
    if len(starts) <= _MOST_TASKS_IN_PAIRS:
        most, tasks = store.hi(limit), Tasks(starts, durations, [])
        for i in range(len(starts)):
            for j in range(i):
                if store.lo[demands[i]] + store.lo[demands[j]] > most:
                    if store.lo[durations[i]] > 0 and store.lo[durations[j]] > 0:
                        if not _is_settled(network, tasks, i, j):
                            _post_order(network, tasks, i, j)


POSTERS: Final = {
    NoOverlap: _no_overlap,
    OptionalNoOverlap: _no_overlap,
    NoOverlap2d: _no_overlap_2d,
    Cumulative: _cumulative,
}
