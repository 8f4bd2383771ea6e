"""What each constraint means, in plain Python that shares nothing with the evaluator."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations, compress, pairwise, permutations, starmap
from typing import Any

Numbers = Sequence[int]


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError
    return int(base**exponent)


def shifted(shift: Callable[[int, int], int], number: int, count: int) -> int:
    if count < 0:
        raise ArithmeticError
    return shift(number, count)


def element(items: Numbers, index: int) -> int:
    if index not in range(len(items)):
        raise ArithmeticError
    return items[index]


def increasing(xs: Numbers, strict: bool) -> bool:
    return list(xs) == sorted(set(xs) if strict else xs)


def regular(xs: Numbers, moves: Mapping[Any, Any], start: Any, accepting: Sequence[Any]) -> bool:
    """Where there are several states, to start in or to go to, they are in a list."""
    if isinstance(start, list):
        return any(regular(xs, moves, each, accepting) for each in start)
    return (
        regular(xs[1:], moves, moves.get((start, xs[0])), accepting) if xs else start in accepting
    )


def matches(xs: Sequence[int | str], pattern: str) -> bool:
    return bool(re.fullmatch(pattern, "".join(x if isinstance(x, str) else f"{x:d}" for x in xs)))


def inverse(xs: Numbers, ys: Numbers) -> bool:
    return set(enumerate(xs)) == {(i, j) for j, i in enumerate(ys)}


def circuit(xs: Numbers) -> bool:
    if sorted(xs) != list(range(len(xs))):
        return False
    visited = accumulate(xs, lambda node, _: xs[node])  # As many steps from node 0 as nodes.
    return len(set(visited)) == len(xs)


def no_overlap(
    starts: Numbers,
    durations: Numbers,
    present: Numbers | None = None,
    setups: Sequence[Numbers] | None = None,
) -> bool:
    """Two tasks clash if they meet, once each is lengthened by its setup for the other."""
    tasks = [task for task in _tasks(present, range(len(starts)), starts, durations) if task[2] > 0]
    for (i, s, d), (j, t, e) in combinations(tasks, 2):
        forth, back = (0, 0) if setups is None else (setups[i][j], setups[j][i])
        if max(s, t) < min(s + d + forth, t + e + back):
            return False
    return True


def cumulative(
    starts: Numbers, durations: Numbers, needs: Numbers, most: int, present: Numbers | None = None
) -> bool:
    tasks = _tasks(present, starts, durations, needs)
    moments = [now for s, d, _ in tasks for now in (s, s + d)]
    loads = [sum(need for s, d, need in tasks if s <= now < s + d) for now in moments]
    return all(load <= most for load in [0, *loads])


def _tasks(present: Numbers | None, *columns: Numbers) -> list[tuple[int, ...]]:
    tasks = zip(*columns, strict=True)
    return list(tasks if present is None else compress(tasks, present))


def all_equal(xs: Numbers) -> bool:
    return all(a == b for a, b in pairwise(xs))


def all_different(xs: Sequence[Any], ignoring: Sequence[Any] = ()) -> bool:
    return all(a != b or a in ignoring for a, b in combinations(xs, 2))


def one_of(x: Any, allowed: Sequence[Any]) -> bool:
    return x in allowed


def cardinality(xs: list[Any], counts: Mapping[Any, int | range]) -> bool:
    return all(xs.count(x) in (n if isinstance(n, range) else [n]) for x, n in counts.items())


def routes(graph: Any, closed: bool) -> list[list[Any]]:
    """Each way to visit some nodes in turn, once each; and if `closed`, to return to the first."""
    orders = (order for size in range(len(graph)) for order in permutations(graph, size + 1))
    return [list(order) for order in orders if all(starmap(graph.has_edge, steps(order, closed)))]


def steps(nodes: Sequence[Any], closed: bool) -> list[tuple[Any, Any]]:
    """Those of a route that visits these nodes in turn."""
    return list(pairwise([*nodes, *nodes[:closed]]))


def uses(graph: Any, nodes: Sequence[Any], closed: bool, a: Any, b: Any) -> bool:
    """Whether such a route takes the edge from `a` to `b`."""
    taken = steps(nodes, closed)
    return (a, b) in taken or ((b, a) in taken and not graph.is_directed())


def value_precedence(xs: list[int], values: Numbers) -> bool:
    return all(b not in xs or a in xs[: xs.index(b)] for a, b in pairwise(values))


def no_overlap_2d(
    xs: Numbers, ys: Numbers, widths: Numbers, heights: Numbers, present: Numbers | None = None
) -> bool:
    return all(
        no_overlap([xs[i], xs[j]], [widths[i], widths[j]])
        or no_overlap([ys[i], ys[j]], [heights[i], heights[j]])
        for i, j in combinations(range(len(xs)), 2)
        if present is None or (present[i] and present[j])
    )


def bin_packing(bins: Numbers, sizes: Numbers, loads: Numbers) -> bool:
    items = list(zip(bins, sizes, strict=True))
    totals = [sum(size for chosen, size in items if chosen == b) for b in range(len(loads))]
    return set(bins) <= set(range(len(loads))) and totals == list(loads)


def thirds(*xs: int) -> bool:
    """An arbitrary test, for `predicate`."""
    return sum(place * x for place, x in enumerate(xs, 1)) % 3 != 1
