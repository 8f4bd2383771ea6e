"""No-overlap and cumulative: a Boolean for the order of each two tasks that cannot overlap."""

from __future__ import annotations

from typing import Any, Final

from ...constraints.packing import NoOverlap2d
from ...constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ...lowering.flat import Native
from ...lowering.posters import Poster
from .disjunctive import post_disjunctive
from .inequalities import new_condition, post_inequality, post_reified
from .network import Network, view_of
from .store import FALSE, TRUE
from .timetable import post_timetable

_MOST_TASKS_IN_PAIRS: Final = 200
_VAST: Final = 1 << 61  # Outweighs any times, so that an absent task precedes and follows none.


def _post_order(network: Network, starts: list[int], durations: list[int], i: int, j: int) -> int:
    """A Boolean that is true if task i precedes task j, and false if it follows it."""
    forwards = [starts[i], durations[i], starts[j] ^ 1]
    literal = new_condition(network, forwards, [1, 1, 1], 1)
    post_inequality(network, forwards, [1, 1, 1], 1, literal)
    post_inequality(network, [starts[j], durations[j], starts[i] ^ 1], [1, 1, 1], 1, literal ^ 1)
    return literal


def _no_overlap(network: Network, native: Native) -> None:
    starts, durations = [[view_of(variable) for variable in group] for group in native.groups()]
    count = len(starts)
    if count > _MOST_TASKS_IN_PAIRS:
        post_timetable(network, starts, durations, [TRUE] * count, TRUE)
        return
    before = [[int(FALSE)] * count for _ in starts]
    for i in range(count):
        for j in range(i):
            before[j][i] = _post_order(network, starts, durations, i, j)
            before[i][j] = before[j][i] ^ 1
    if count > 2:
        post_disjunctive(network, starts, durations, before, [TRUE] * count)


def _optional_no_overlap(network: Network, native: Native) -> None:
    """A Boolean for each order of two tasks, which is true if both are present and so lie."""
    starts, durations, present = [[view_of(each) for each in group] for group in native.groups()]
    count = len(starts)
    if count > _MOST_TASKS_IN_PAIRS:
        post_timetable(network, starts, durations, present, TRUE)
        return
    before = [[int(FALSE)] * count for _ in starts]
    for i in range(count):
        for j in range(i):
            for first, second in [(i, j), (j, i)]:
                views = [starts[first], durations[first], starts[second] ^ 1]
                absent = [present[i] ^ 1, present[j] ^ 1]
                literal = new_condition(network, views + absent, [1, 1, 1, _VAST, _VAST], 1)
                before[second][first] = literal
                post_inequality(network, views, [1, 1, 1], 1, literal)
                network.clause([literal ^ 1, present[i]])
                network.clause([literal ^ 1, present[j]])
            network.clause([before[i][j], before[j][i], present[i] ^ 1, present[j] ^ 1])
            network.clause([before[i][j] ^ 1, before[j][i] ^ 1])
    if count > 2:
        post_disjunctive(network, starts, durations, before, present)


def _no_overlap_2d(network: Network, native: Native) -> None:
    """Each two are apart in some direction."""
    xs, ys, widths, heights = [[view_of(each) for each in group] for group in native.groups()]
    for i in range(len(xs)):
        for j in range(i):
            apart = []
            for starts, sizes in [(xs, widths), (ys, heights)]:
                for first, second in [(i, j), (j, i)]:
                    views = [starts[first], sizes[first], starts[second] ^ 1]
                    apart.append(new_condition(network, views, [1, 1, 1], 1))
                    post_reified(network, views, [1, 1, 1], 1, apart[-1])
                network.clause([apart[-1] ^ 1, apart[-2] ^ 1])
            network.clause(apart)


def _cumulative(network: Network, native: Native) -> None:
    *columns, limit = native.groups()
    starts, durations, demands = [[view_of(variable) for variable in group] for group in columns]
    post_timetable(network, starts, durations, demands, view_of(limit))
    store = network.store
    if len(starts) <= _MOST_TASKS_IN_PAIRS:
        most = store.hi(view_of(limit))
        for i in range(len(starts)):
            for j in range(i):
                if store.lo[demands[i]] + store.lo[demands[j]] > most:
                    if store.lo[durations[i]] > 0 and store.lo[durations[j]] > 0:
                        _post_order(network, starts, durations, i, j)


def _cannot_overflow(node: Any) -> bool:
    return bool(sum([max(-term.lo, term.hi) for term in node.args]) < 1 << 59)


def _has_small_areas(node: Any) -> bool:
    return bool(sum([max(-term.lo, term.hi) for term in node.args]) < 1 << 28)


POSTERS: Final = {
    NoOverlap: Poster(_no_overlap, when=_cannot_overflow),
    OptionalNoOverlap: Poster(_optional_no_overlap, when=_cannot_overflow),
    NoOverlap2d: Poster(_no_overlap_2d, when=_has_small_areas, implied=NoOverlap2d.projections),
    Cumulative: Poster(_cumulative, when=_cannot_overflow),
}
