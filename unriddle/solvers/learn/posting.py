"""Posts a lowered model, through the tables of all the families of propagators.

This is how each constraint is propagated:

- Linear: bounds, with lazy reasons. A cycle of precedences is a conflict at once, however wide the
  range.
- An equation that is only implied, or only denied: just that half of it, unless solutions are
  being listed or proved.
- Element, minimum, maximum: bounds, with lazy reasons; values too, where they are few.
- Product: bounds.
- `all_different`: values, less those of fixed terms, and matching. With over 2,000 values each,
  *Hall intervals*: ranges that some of the terms fill. A sum of distinct terms, such as a killer's
  cage, gets the sets of values that make its total.
- `table`, `regular`: clauses, with a Boolean for each row, or for each state at each step.
- `lex_leq`, `lex_less`, `value_precedence`: a propagator for each, with lazy reasons. With a proof
  they are decomposed.
- `cardinality`, `bin_packing`: sums over the literals of values, which the linear program sees too.
- `circuit`: no path closes early, and every node stays reachable.
- `connected`: one depth-first search finds the nodes that cannot be reached, the cut nodes and the
  bridges. The reason is a minimal cut between two chosen nodes. After a run that finds nothing, it
  rests for twice that run's work.
- `acyclic`: no edge or node closes a cycle. The reason is the rest of the shortest one.
- A simple cycle or path: degrees; `connected`, but a cycle takes no bridge; and no cycle closes
  early. A path is a cycle through one more edge.
- `component_sizes`: each piece that changes is held between its number of nodes and its room to
  grow. With `one_each`, a Boolean says that a node is in a given piece; those of a piece are
  `connected`, and within its reach.
- `no_overlap`: a Boolean for the order of each pair, and edge finding. Tasks that are kept apart a
  pair at a time are recognised. Over 200 tasks are treated as a `cumulative`. An optional task is
  made absent if it would overload the rest.
- `no_overlap_2d`: a Boolean for each way in which two can be apart; a `cumulative` along each axis;
  and their total area.
- `cumulative`: time-tabling, and an order for each pair that cannot overlap.
- The objective: a linear program of up to 300 rows. Floating point only chooses how to add up the
  rows; the sum is made in integers, so it is exact.
- The cost of a tour: that program gains *subtour cuts*, which forbid several small loops. If the
  cost is the same both ways, it works on a Boolean for each edge, and not for each direction. If it
  states nearly all of the model, it cuts at every node, and search tries its whole solutions.

Matching, reachability, edge finding and the linear program are *redundant*: they only speed up
search. Each runs less often while it finds few conflicts, and the more so if the model has many of
its kind.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Flat, Linear, Lookup, Member, Native, Primitive, kind
from ...lowering.posters import gathered
from ...lowering.views import FALSE, view_of
from .distinct import without_taken_values
from .distinct_sums import post_distinct_sums
from .inequalities import Difference
from .justification import Justifier
from .network import Network
from .precedences import post_precedences
from .redundant import share_work
from .relaxation import post_relaxation

_FEW_VALUES: Final = 500
_SHARE_LEFT: Final = 0.6

# Posting cardinality and bin packing directly was no faster, and hid their rows from the LP.
#: The modules beside this one that have a table named POSTERS.
FAMILIES: Final = (
    "circuits",
    "distinct",
    "distinct_sums",
    "extension",
    "functions",
    "graphs",
    "linear",
    "ordering",
    "scheduling",
)

#: Each function adds a primitive's clauses and propagators.
POSTERS: Final[dict[type, Callable[[Network, Any], None]]] = gathered(__name__, *FAMILIES)


def network_for(
    flat: Flat,
    make: Callable[[list[Domain]], Network],
    poll: Callable[[], None],
    proof: Justifier | None,
    one_way: dict[Linear, bool] | None = None,
) -> Network | None:
    """The model, posted and propagated. None if that shows that there is no solution.

    If many values are then gone, it is posted again without them.
    """
    if flat.infeasible:
        if proof is not None:  # Its one primitive is the empty clause.
            proof.log.fact(FALSE, [[1]])
        return None
    domains = without_taken_values(flat, poll, proof)
    if not all([domain.size for domain in domains]):
        return None
    network = make(domains)
    if not _post(network, flat, proof, one_way or {}):
        return None
    domains = [network.remaining(variable) for variable in range(len(flat.domains))]
    before = sum([len(made) for made in network.value_literals.values()])
    after = sum([min(domains[v].size - 1, len(made)) for v, made in network.value_literals.items()])
    if not _FEW_VALUES < after < before * _SHARE_LEFT or network.is_large():
        return network
    network = make(domains)
    return network if _post(network, flat, proof, one_way or {}) else None


def _post(
    network: Network, flat: Flat, proof: Justifier | None, one_way: dict[Linear, bool]
) -> bool:
    network.one_way = one_way
    try:
        network.declare(flat, proof)
        for primitive in sorted(flat.primitives, key=_stage):
            network.store.spend(100)
            network.begin([primitive])
            POSTERS[kind(primitive)](network, primitive)
        post_precedences(network, flat.primitives)
        post_distinct_sums(network, flat.primitives)
        if flat.cost is not None:
            post_relaxation(network, flat.primitives, view_of(flat.cost))
        network.begin([])
        network.link_values()
    except Infeasible:
        if proof is not None:  # Unless there is a contradiction already, the source is violated.
            proof.log.fact(FALSE, proof.chain())
        return False
    share_work(network.store)
    # A sweep each way settles a chain of precedences, which would otherwise take quadratic time.
    differences = [each for each in network.store.propagators if isinstance(each, Difference)]
    for difference in differences + differences[::-1]:
        if not difference.propagate(network.store):
            return False
    return network.store.propagate()


def _stage(primitive: Primitive) -> int:
    """Those that make literals for values go before those that use them only if they exist."""
    if isinstance(primitive, Member):
        return 0
    if isinstance(primitive, Native):
        return 1
    return 2 if isinstance(primitive, Lookup) else 3
