"""Posts the constraints on a chosen part of a graph."""

from __future__ import annotations

from typing import Final

from ...constraints.graphs.components import ComponentSizes
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...constraints.graphs.cycles import Cycle, degrees
from ...lowering.flat import Native
from ...lowering.partitions import Partition
from ...lowering.views import TRUE, grouped_views, mirrored, view_of_literal
from ..subgraphs import NONE, Subgraph
from .connectivity import Connectivity
from .forests import Forest
from .inequalities import post_at_most_one, post_inequality
from .network import Network
from .radius import Radius
from .regions import Regions


def _subgraph(native: Native) -> Subgraph:
    views = grouped_views(native)
    return Subgraph(views[0], views[1], native.node.ends)


def _connected_or_acyclic(network: Network, native: Native) -> None:
    condition = view_of_literal(native.literal)
    make = Connectivity if isinstance(native.node, Connected) else Forest
    make(_subgraph(native), condition, False).post(network, [condition])


def _cycle(network: Network, native: Native) -> None:
    nodes, edges = grouped_views(native)
    ends, directed, first = native.node.ends, native.node.directed, network.stated(native) + 1
    network.clause(nodes)
    for place, (node, star, degree) in enumerate(degrees(nodes, edges, ends, directed)):
        post_degree(network, node, star, degree, first + 2 * place, first + 2 * place + 1)
    post_one_cycle(network, Subgraph(nodes, edges, ends))


def post_degree(
    network: Network, node: int, star: list[int], degree: int, at_most: int, at_least: int
) -> None:
    """So many edges are chosen if the node is, or else none. The last two are a proof's steps."""
    for edge in star:
        network.clause([edge ^ 1, node], [[at_most]])
    ones = [1] * len(star)
    post_inequality(network, star, ones, degree, TRUE, at_most)
    post_inequality(network, mirrored(star), ones, len(star) - degree, node, at_least)


def post_one_cycle(network: Network, graph: Subgraph) -> None:
    Forest(graph, TRUE, True).post(network, [])
    Connectivity(graph, TRUE, True).post(network, [])


def _component_sizes(network: Network, native: Native) -> None:
    nodes, edges, views = grouped_views(native)
    sizes = dict(zip(native.node.sized, views, strict=True))
    for node, size in sizes.items():
        network.clause([nodes[node] ^ 1, size])  # As a literal, a view is at least 1.
        network.clause([nodes[node], size ^ 1])
    if native.node.one_each:
        _post_partition(network, native)
        return
    # Sizes on one subgraph share a propagator, so that each can keep the others' pieces away.
    regions = network.shared.get(key := (Regions, native.node.ends, *nodes, *edges))
    if not isinstance(regions, Regions) or any([regions.sizes[node] != NONE for node in sizes]):
        network.shared[key] = regions = Regions(_subgraph(native))
        regions.post(network, [])
    regions.add_sizes(network, sizes)


def _post_partition(network: Network, native: Native) -> None:
    """Clauses that are learnt on the Booleans for being in a root's piece are short."""
    proof, made = network.proof, len(network.store.lo)
    partition = Partition(native, network.lowered, network.new_boolean)
    if proof is not None:
        proof.name_in_order(range(made, len(network.store.lo), 2))
    for clause in partition.clauses:
        network.clause(clause)
    for members in partition.owners:
        post_at_most_one(network, members)
    for piece in partition.pieces:
        _post_count(network, piece.members, piece.size)
        if len(piece.members) > 1:
            graph = Subgraph(piece.members, piece.edges, piece.ends)
            Connectivity(graph, TRUE, False).post(network, [])
            Radius(graph, piece.size).post(network, [piece.size ^ 1])
        if proof is not None:
            proof.rule += 1


def _post_count(network: Network, booleans: list[int], count: int) -> None:
    views, ones = [*booleans, count ^ 1], [1] * (len(booleans) + 1)
    post_inequality(network, views, ones, 1, TRUE)
    post_inequality(network, [view ^ 1 for view in views], ones, len(booleans), TRUE)


POSTERS: Final = {
    Connected: _connected_or_acyclic,
    Acyclic: _connected_or_acyclic,
    Cycle: _cycle,
    ComponentSizes: _component_sizes,
}
