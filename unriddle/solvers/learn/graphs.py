"""Posts the constraints on a chosen part of a graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...constraints.graphs.components import ComponentSizes, operand_domains
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...constraints.graphs.cycles import Cycle, degrees
from ...lowering.flat import Native
from ...lowering.posters import Poster
from ..subgraphs import NONE, Subgraph
from .connectivity import Connectivity
from .forests import Forest
from .inequalities import post_at_most_one, post_inequality
from .network import Network, view_of_literal
from .radius import Radius
from .regions import Regions
from .store import FALSE, TRUE


def _views(native: Native) -> list[list[int]]:
    return [[view_of_literal(each) for each in group] for group in native.groups()]


def _subgraph(native: Native) -> Subgraph:
    views = _views(native)
    return Subgraph(views[0], views[1], native.node.ends)


def _connected(network: Network, native: Native) -> None:
    condition = view_of_literal(native.literal)
    Connectivity(_subgraph(native), condition, False).post(network, [condition])


def _acyclic(network: Network, native: Native) -> None:
    condition = view_of_literal(native.literal)
    Forest(_subgraph(native), condition, False).post(network, [condition])


def _cycle(network: Network, native: Native) -> None:
    nodes, edges = _views(native)
    post_cycle(network, nodes, edges, native.node.ends, native.node.directed)


def post_cycle(
    network: Network,
    nodes: list[int],
    edges: list[int],
    ends: Sequence[tuple[int, int]],
    directed: bool,
) -> None:
    network.clause(nodes)
    for node, star, degree in degrees(nodes, edges, ends, directed):
        for edge in star:
            network.clause([edge ^ 1, node])
        ones, mirrors = [1] * len(star), [edge ^ 1 for edge in star]
        post_inequality(network, star, ones, degree, TRUE)
        post_inequality(network, mirrors, ones, len(star) - degree, node)
    graph = Subgraph(nodes, edges, ends)
    Forest(graph, TRUE, True).post(network, [])
    Connectivity(graph, TRUE, True).post(network, [])


def _component_sizes(network: Network, native: Native) -> None:
    nodes, edges, views = _views(native)
    sizes = dict(zip(native.node.sized, views, strict=True))
    for node, size in sizes.items():
        network.clause([nodes[node] ^ 1, size])  # As a literal, a view is at least 1.
        network.clause([nodes[node], size ^ 1])
    if native.node.one_each:
        _post_partition(network, _subgraph(native), sizes)
        return
    # Sizes on one subgraph share a propagator, so that each can keep the others' pieces away.
    regions = network.shared.get(key := (Regions, native.node.ends, *nodes, *edges))
    if not isinstance(regions, Regions) or any([regions.sizes[node] != NONE for node in sizes]):
        network.shared[key] = regions = Regions(_subgraph(native))
        regions.post(network, [])
    regions.add_sizes(network, sizes)


def _post_partition(network: Network, graph: Subgraph, sizes: dict[int, int]) -> None:
    """A new Boolean says that a node is in a root's piece. Clauses learnt on those are short."""
    owners: list[list[int]] = [[] for _ in range(graph.size)]
    for root, size in sizes.items():
        near = _within_reach(network, graph, root, sizes)
        members = [graph.nodes[root], *[network.new_boolean() for _ in range(len(near) - 1)]]
        edges: list[int] = []
        ends: list[tuple[int, int]] = []
        for node, place in near.items():
            member = members[place]
            owners[node].append(member)
            network.clause([member ^ 1, graph.nodes[node]])
            network.clause([member ^ 1, graph.nodes[root]])
            for arc in range(graph.first[node], graph.first[node + 1]):
                edge, head = graph.edge[arc], graph.head[arc]
                beside = members[near[head]] if head in near else FALSE
                network.clause([member ^ 1, edge ^ 1, graph.nodes[head] ^ 1, beside])
                if head in near and head < node:
                    edges.append(edge)
                    ends.append((place, near[head]))
        _post_count(network, members, size)
        if len(members) > 1:
            piece = Subgraph(members, edges, ends)
            Connectivity(piece, TRUE, False).post(network, [])
            Radius(piece, 0, size).post(network, [size ^ 1])
    for node, members in enumerate(owners):
        network.clause([graph.nodes[node] ^ 1, *members])
        post_at_most_one(network, members)


def _within_reach(
    network: Network, graph: Subgraph, root: int, sizes: dict[int, int]
) -> dict[int, int]:
    """The nodes that the root's piece is large enough to reach, each with its place among them."""
    near, layer = {root: 0}, [root]
    for _ in range(network.store.hi(sizes[root]) - 1):
        last, layer = layer, []
        for node in last:
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = int(graph.head[arc])
                if head not in near and head not in sizes:
                    if graph.is_possible(network.store.lo, arc):
                        near[head] = len(near)
                        layer.append(head)
    return near


def _post_count(network: Network, booleans: list[int], count: int) -> None:
    views, ones = [*booleans, count ^ 1], [1] * (len(booleans) + 1)
    post_inequality(network, views, ones, 1, TRUE)
    post_inequality(network, [view ^ 1 for view in views], ones, len(booleans), TRUE)


POSTERS: Final = {
    Connected: Poster(_connected, uses=("required", "implied"), literals=True),
    Acyclic: Poster(_acyclic, uses=("required", "implied"), literals=True),
    Cycle: Poster(_cycle, literals=True),
    ComponentSizes: Poster(_component_sizes, literals=True, domains=operand_domains),
}
