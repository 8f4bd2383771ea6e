"""Finds an order of the variables that keeps the frontier narrow.

Several orders are proposed, the cheap ones first, and judged by a bound on the states that they
need. The search ends as soon as sweeping looks cheaper than searching on.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from typing import Any, NamedTuple

from ...core.conditions import Comparison
from ...core.domain import Domain
from ...core.expressions import BoolVariable, Expr, Variable
from ...core.walks import linear_parts
from ...runtime.clock import Clock
from .layers import REQUIRED
from .links import Link
from .problem import Part
from .table import treatment_of

_SMALL_SCOPE = 9
_MOST_SPECTRAL_VARIABLES = 2500
_MOST_VARIABLES_IN_A_MOMENT = 1000
_DIRECTIONS = 24
# Roughly how many states could be swept in the time of each kind of search.
_STATES_PER_LINK = 120
_STATES_FOR_LIBRARIES = 10_000_000
# Judging an order visits every tie of a variable to a link, so a large model gets fewer proposals.
_MOST_TIES_JUDGED = 1_500_000
_ALWAYS_TRIED = 7


class Order(NamedTuple):
    """`widest` and `work` are base-2 logarithms: of the steps in one layer, and in all."""

    variables: list[Variable]
    widest: float
    work: float


def best_order(part: Part, domains: Sequence[Domain], clock: Clock, quick: bool = False) -> Order:
    """If `quick`, it leaves out the proposals that take long to make and to judge."""
    place = {variable.index: number for number, variable in enumerate(part.variables)}
    sizes = [math.log2(domains[variable.index].size) for variable in part.variables]
    links: list[Link] = []
    for item in clock.ticking(part.items):
        links += treatment_of(item.node).links(item.node, item.scope, place)
    ties = 1 + sum(len(link.variables) for link in links)
    cheap, affordable = math.log2(_STATES_PER_LINK * ties), _MOST_TIES_JUDGED // ties
    proposals = _proposals(links, len(sizes), clock, quick)
    best: Order | None = None
    for proposal in islice(proposals, max(affordable, _ALWAYS_TRIED)):
        if proposal is None:  # What follows needs NumPy and networkx.
            cheap = max(cheap, math.log2(_STATES_FOR_LIBRARIES))
        else:
            widest, work = _estimate(proposal, links, sizes, clock)
            if best is None or work < best.work - 1e-9:
                best = Order([part.variables[number] for number in proposal], widest, work)
        if best and best.work <= cheap:
            break
    assert best is not None
    return best


def search_space(part: Part, domains: Sequence[Domain]) -> float:
    """In bits. Booleans of which at most one is true are like one variable with so many values."""
    sizes = {variable.index: math.log2(domains[variable.index].size) for variable in part.variables}
    choices = 0.0
    for item in part.items:
        if item.role == REQUIRED and _is_a_choice(item.node):
            choices += math.log2(1 + sum(sizes.pop(variable.index, 0) for variable in item.scope))
    return choices + sum(sizes.values())


def _is_a_choice(node: Expr) -> bool:
    if not isinstance(node, Comparison) or node.relation not in ("==", "<="):
        return False
    terms, constant = linear_parts(node)
    return constant == -1 and all(w == 1 and isinstance(x, BoolVariable) for w, x in terms)


def _estimate(
    order: list[int], links: list[Link], sizes: list[float], clock: Clock
) -> tuple[float, float]:
    """Small constraints together need no more than their own variables' values."""
    layer = [0] * len(order)
    for position, variable in enumerate(order):
        layer[variable] = position
    by_link, by_variable, large = ([0.0] * (len(order) + 1) for _ in range(3))
    needed_until = list(layer)
    for link in clock.ticking(links):
        steps = sorted(range(len(link.variables)), key=lambda at: layer[link.variables[at]])
        layers = [layer[link.variables[at]] for at in steps]
        ceiling = math.inf if link.in_order and steps != sorted(steps) else link.bits
        known = accumulate(sizes[link.variables[at]] for at in steps)
        bits = [max(link.least, min(ceiling, so_far)) for so_far in known]
        if link.owner is not None:
            bits = [link.least * (at >= layer[link.owner]) for at in layers]
        if link.spans:
            past = list(accumulate(link.spans[at] for at in steps))
            future = [*accumulate((link.spans[at] for at in steps[:0:-1]), initial=0.0)][::-1]
            bits = [
                min(b, math.log2(min(p, f) + 1)) for b, p, f in zip(bits, past, future, strict=True)
            ]
        changes = by_link if len(layers) <= _SMALL_SCOPE and not link.least else large
        for (first, until), held in zip(pairwise(layers), bits, strict=False):
            changes[first] += held
            changes[until] -= held
        for variable in link.variables if changes is by_link else ():
            needed_until[variable] = max(needed_until[variable], layers[-1])
    for variable, until in enumerate(needed_until):
        by_variable[layer[variable]] += sizes[variable]
        by_variable[until] -= sizes[variable]
    columns = map(
        accumulate, (by_link, by_variable, large, (sizes[variable] for variable in order))
    )
    widths = [min(min(a, b) + c, known) for a, b, c, known in zip(*columns, strict=False)]
    # Each state of one layer is tried with each value of the next.
    widths = [width + sizes[variable] for width, variable in zip([0, *widths], order, strict=False)]
    widest = max(widths)
    return widest, widest + math.log2(sum(2 ** (width - widest) for width in widths))


def _proposals(
    links: list[Link], count: int, clock: Clock, quick: bool
) -> Iterator[list[int] | None]:
    heaviest = [0.0] * count
    for link in links:
        for variable, span in zip(link.variables, link.spans or (), strict=False):
            heaviest[variable] = max(heaviest[variable], span if span > 100 else 0)
    if any(heaviest):
        yield sorted(range(count), key=lambda variable: -heaviest[variable])
    yield list(range(count))
    yield _as_met(links)
    yield _as_met([link for link in links if link.in_order] + links)
    if all(len(link.variables) == count for link in links):
        return
    yield None
    spectral = () if quick else _by_coordinates(links, count, clock)
    for order in chain([_by_breadth(links, count)], spectral):
        clock.tick()
        rank = {variable: position for position, variable in enumerate(order)}
        ranked = [Link(sorted(link.variables, key=rank.__getitem__)) for link in links]
        local = [link for link in ranked if len(link.variables) <= max(count // 4, _SMALL_SCOPE)]
        local.sort(key=lambda link: sum(rank[v] for v in link.variables) / len(link.variables))
        yield order
        yield _as_met([*local, Link(order)])


def _as_met(links: list[Link]) -> list[int]:
    """Constraint by constraint, so that each is finished soon after it is begun."""
    return list(dict.fromkeys(variable for link in links for variable in link.variables))


def _groups(links: list[Link]) -> Iterator[Sequence[int]]:
    for link in links:
        yield from pairwise(link.variables) if link.in_order else [link.variables]


def _by_breadth(links: list[Link], count: int) -> list[int]:
    import networkx as nx

    graph: Any = nx.empty_graph(count)
    for number, group in enumerate(_groups(links), count):
        if len(group) <= max(count // 4, _SMALL_SCOPE):
            graph.add_edges_from((number, variable) for variable in group)
    return [node for node in nx.utils.cuthill_mckee_ordering(graph) if node < count]


def _by_coordinates(links: list[Link], count: int, clock: Clock) -> Iterator[list[int]]:
    """Lay the variables out in a plane by the graph's spectrum, and sweep it at many angles.

    The two best eigenvectors of a square board are any two at right angles, hence the angles.
    """
    if not 4 <= count <= _MOST_SPECTRAL_VARIABLES:
        return
    import numpy as np

    closeness = np.zeros((count, count))
    for group in clock.ticking(_groups(links)):
        closeness[np.ix_(group, group)] += 1 / len(group)
    laplacian = np.diag(closeness.sum(axis=1)) - closeness
    vectors = _first_eigenvectors(laplacian, clock)
    for direction in range(_DIRECTIONS):
        angle = math.pi * direction / _DIRECTIONS + 0.01
        along = math.cos(angle) * vectors[:, 1] + math.sin(angle) * vectors[:, 2]
        yield np.argsort(along.round(9), kind="stable").tolist()


def _first_eigenvectors(matrix: Any, clock: Clock) -> Any:
    """NumPy cannot be interrupted, so a long call goes to a process that can."""
    import numpy as np

    if len(matrix) <= _MOST_VARIABLES_IN_A_MOMENT or clock.deadline == math.inf:
        return np.linalg.eigh(matrix)[1]
    from ...runtime.supervisor import in_a_process  # Late: slow to import.

    (vectors,) = in_a_process(
        lambda line: line.send(np.linalg.eigh(matrix)[1][:, :3]), clock, "NumPy"
    )
    return vectors
