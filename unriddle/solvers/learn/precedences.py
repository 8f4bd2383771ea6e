"""Finds tasks that may not overlap in a model that says so a pair at a time."""

from __future__ import annotations

from typing import Final, TypeAlias

from ...lowering.flat import Clause, Linear, Primitive
from ...lowering.views import TRUE, normalised, view_of_literal
from .disjunctive import Tasks, post_disjunctive
from .network import Network

#: A start's view, and a duration.
Task: TypeAlias = tuple[int, int]
#: For two tasks, the literal that says that the first precedes the second. Its sources are
#: that precedence, the opposite one, and the clause that one of them holds.
Orders: TypeAlias = dict[Task, dict[Task, tuple[int, list[Primitive]]]]

_FEWEST_TASKS: Final = 3
_MOST_TASKS: Final = 200


def post_precedences(network: Network, primitives: list[Primitive]) -> None:
    """Of `x + a <= y` and `y + b <= x`, at most one holds, which bounds would find out late."""
    either: dict[tuple[int, int], Clause] = {}
    for each in primitives:
        if isinstance(each, Clause) and len(each.literals) == 2:
            one, other = view_of_literal(each.literals[0]), view_of_literal(each.literals[1])
            either[min(one, other), max(one, other)] = each
    seen: dict[tuple[int, int], tuple[int, Linear]] = {}
    orders: Orders = {}
    for each in primitives:
        if not (isinstance(each, Linear) and _is_precedence(each)):
            continue
        network.store.spend(20)
        views, _, bound = normalised(each)
        x, y, gap = views[views[0] & 1], views[1 - (views[0] & 1)] ^ 1, 1 - bound
        seen[x, y] = gap, each
        if (opposite := seen.get((y, x))) is None or gap + opposite[0] <= 0:
            continue
        one, other = view_of_literal(each.literal), view_of_literal(opposite[1].literal)
        network.begin([each, opposite[1]])
        steps = [network.stated(source) for source in network.sources]
        network.clause([one ^ 1, other ^ 1], [[steps[0], 1], [steps[1]]])
        clause = either.get((min(one, other), max(one, other)))
        if clause is not None and gap > 0 and opposite[0] > 0:
            first, second = (x, gap), (y, opposite[0])
            orders.setdefault(first, {})[second] = one, [each, opposite[1], clause]
            orders.setdefault(second, {})[first] = other, [opposite[1], each, clause]
    for task in orders:
        while orders[task] and not network.is_large():
            _post_clique(network, orders, task)


def _is_precedence(linear: Linear) -> bool:
    if linear.literal is None or linear.relation != "<=" or len(linear.weights) != 2:
        return False
    return linear.weights[0] * linear.weights[1] == -1


def _post_clique(network: Network, orders: Orders, first: Task) -> None:
    """Greedily gather tasks of which no two overlap, and take their pairs out of `orders`."""
    tasks = [first]
    for task in orders[first]:
        network.store.spend(5 * len(tasks))
        if len(tasks) < _MOST_TASKS and all([task in orders[other] for other in tasks]):
            tasks.append(task)
    pairs = [(i, j) for i in range(len(tasks)) for j in range(len(tasks)) if i != j]
    taken = {(i, j): orders[tasks[j]].pop(tasks[i]) for i, j in pairs}
    if len(tasks) < _FEWEST_TASKS:
        return
    network.begin(list({source: None for _, sources in taken.values() for source in sources}))
    durations = [network.constant(duration) for _, duration in tasks]
    clique = Tasks([start for start, _ in tasks], durations, [TRUE] * len(tasks))
    for (i, j), (literal, sources) in taken.items():
        clique.before[i][j] = literal
        clique.steps[j, i] = network.stated(sources[0]), network.stated(sources[2])
    post_disjunctive(network, clique)
