"""Walks over a graph whose nodes and edges have literals, for both engines' propagators.

A literal is a place in a list of lower bounds, `lo`. It is true if `lo[literal]` is 1, and false if
`lo[literal ^ 1]` is. Each edge is two *arcs*, one out of each end.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

NONE: Final = -1


@final
class Subgraph:
    """The arcs out of a node are those from `first[node]` up to `first[node + 1]`."""

    def __init__(self, nodes: list[int], edges: list[int], ends: Sequence[tuple[int, int]]) -> None:
        self.size: i64 = len(nodes)
        self.nodes = vec[i64](nodes)
        self.first = vec[i64]([0] * (len(nodes) + 1))
        self.head = vec[i64]([0] * (2 * len(edges)))
        self.edge = vec[i64]([0] * (2 * len(edges)))  # Its literal.
        self.place = vec[i64]([0] * (2 * len(edges)))  # Its edge's place in `ends`.
        self.reverse = vec[i64]([0] * (2 * len(edges)))
        for u, v in ends:
            self.first[u] += 1
            self.first[v] += 1
        for node in range(self.size):
            self.first[node + 1] += self.first[node]
        for place, (u, v) in enumerate(ends):
            self.first[u] -= 1
            forth = self.first[u]
            self.first[v] -= 1
            back = self.first[v]
            self.head[forth], self.head[back] = v, u
            self.edge[forth] = self.edge[back] = edges[place]
            self.place[forth] = self.place[back] = place
            self.reverse[forth], self.reverse[back] = back, forth

    def tail(self, arc: i64) -> i64:
        return self.head[self.reverse[arc]]

    def is_possible(self, lo: vec[i64], arc: i64) -> bool:
        """Whether the arc and its head may yet be chosen."""
        return lo[self.edge[arc] ^ 1] < 1 and lo[self.nodes[self.head[arc]] ^ 1] < 1

    def is_sure(self, lo: vec[i64], arc: i64) -> bool:
        return lo[self.edge[arc]] > 0 and lo[self.nodes[self.head[arc]]] > 0


@final
class Reached:
    """The nodes reached are the first `count` in `queue`, and `via` has the arc into each."""

    def __init__(self, graph: Subgraph) -> None:
        self.graph = graph
        self.queue = vec[i64]([0] * int(graph.size))
        self.via = vec[i64]([0] * int(graph.size))
        self.count: i64 = 0
        self.reached_in = vec[i64]([0] * int(graph.size))
        self.run: i64 = 1

    def clear(self) -> None:
        self.run += 1
        self.count = 0

    def has(self, node: i64) -> bool:
        return self.reached_in[node] == self.run

    def add(self, node: i64, arc: i64) -> None:
        self.reached_in[node], self.via[node], self.queue[self.count] = self.run, arc, node
        self.count += 1

    def add_piece(self, lo: vec[i64], start: i64, most: i64) -> None:
        """Add a node and those surely joined to it, stopping soon after `count` passes `most`."""
        graph, done = self.graph, self.count
        self.add(start, NONE)
        while done < self.count <= most:
            node = self.queue[done]
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                if graph.is_sure(lo, arc) and not self.has(graph.head[arc]):
                    self.add(graph.head[arc], arc)


@final
class LowLinks:
    """Tarjan's depth-first search of what may be chosen, which finds cut nodes and bridges.

    `found` has the nodes in order, and `via` the arc into each.
    """

    def __init__(self, graph: Subgraph) -> None:
        self.graph = graph
        self.found = Reached(graph)
        self.order = vec[i64]([0] * int(graph.size))
        #: The earliest place in the order that a node's subtree has an edge to.
        self.low = vec[i64]([0] * int(graph.size))

    def search(self, lo: vec[i64], root: i64) -> None:
        graph, found, order, low = self.graph, self.found, self.order, self.low
        found.clear()
        found.add(root, NONE)
        order[root] = low[root] = 0
        node, arc = root, graph.first[root]
        while True:
            if arc == graph.first[node + 1]:
                if node == root:
                    return
                child, node = node, graph.tail(found.via[node])
                low[node] = min(low[node], low[child])
                arc = found.via[child] + 1
            elif not graph.is_possible(lo, arc) or graph.reverse[arc] == found.via[node]:
                arc += 1
            elif found.has(head := graph.head[arc]):
                low[node] = min(low[node], order[head])
                arc += 1
            else:
                order[head] = low[head] = found.count
                found.add(head, arc)
                node, arc = head, graph.first[head]

    def hangs_on_parent(self, node: i64) -> bool:
        """Whether every way from the root into its subtree goes through its parent."""
        return self.low[node] >= self.order[self.graph.tail(self.found.via[node])]

    def hangs_on_edge(self, node: i64) -> bool:
        """Whether the edge from its parent is a bridge."""
        return self.low[node] == self.order[node]
