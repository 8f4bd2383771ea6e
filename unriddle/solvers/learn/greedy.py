"""The order of a first, greedy descent. A good first solution saves hundreds of small gains."""

from __future__ import annotations

from ...constraints.scheduling import Cumulative, NoOverlap
from ...lowering.flat import Flat, Linear, Member, Native, variable_of
from ..strategies import Strategy
from .branching import Brancher
from .network import Network


def greedy_order(flat: Flat, network: Network, declared: int) -> list[Brancher]:
    """Each choice takes its least value, as in first-fit. Then tasks start, soonest first."""
    domains, starts = network.domains, dict[int, None]()
    for each in flat.primitives:
        if isinstance(each, Native) and isinstance(each.node, (NoOverlap, Cumulative)):
            starts.update(dict.fromkeys(each.groups()[0]))
    choices = [v for v in range(declared) if v not in starts and v != flat.cost]
    if starts:  # Wide variables beside them are ends and totals, which follow from the rest.
        horizon = max([domains[start].size for start in starts])
        choices = [choice for choice in choices if 2 * domains[choice].size < horizon]
    elif _costs_name_choices(flat, declared):
        return []
    return [
        Brancher(network, choices, Strategy("input_order", "min"), 0, free=True),
        Brancher(network, list(starts), Strategy("smallest", "min"), 0, free=True),
    ]


def _costs_name_choices(flat: Flat, declared: int) -> bool:
    """If the cost adds up variables or their values, free search starts from the cheapest."""
    values = {variable_of(each.literal) for each in flat.primitives if isinstance(each, Member)}
    for each in flat.primitives:
        if isinstance(each, Linear) and each.relation == "==" and flat.cost in each.variables:
            if any([v != flat.cost and (v < declared or v in values) for v in each.variables]):
                return True
    return False
