"""Propagators for a chosen part of a graph that is connected, or is acyclic."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.graphs.connectivity import Acyclic, Connected
from ...lowering.flat import Native
from ...lowering.posters import Poster
from ..subgraphs import NONE, LowLinks
from .network import Network
from .on_subgraphs import OnPieces, OnSubgraph
from .store import Store


@final
class Connectivity(OnSubgraph):
    """A cut node or a bridge between two chosen nodes is chosen. What none can reach is not."""

    def __init__(self, network: Network, native: Native) -> None:
        super().__init__(network, native)
        self.links = LowLinks(self.graph)
        self.has_chosen_below = vec[i64]([0] * int(self.graph.size))

    def filter(self, store: Store) -> bool:
        graph, links, found, below = self.graph, self.links, self.links.found, self.has_chosen_below
        root: i64 = NONE
        for node in range(graph.size):
            below[node] = self.lo[graph.nodes[node]]
            root = node if below[node] else root
        if root == NONE:
            return True
        links.search(self.lo, root)
        for node in range(graph.size):
            if not found.has(node) and not self.require(store, graph.nodes[node] ^ 1, 1):
                return False
        for place in range(found.count - 1, 0, -1):
            if below[node := found.queue[place]]:
                arc = found.via[node]
                below[parent := graph.tail(arc)] = 1
                if links.hangs_on_parent(node) and not self.require(store, graph.nodes[parent], 1):
                    return False
                if links.hangs_on_edge(node) and not self.require(store, graph.edge[arc], 1):
                    return False
        return True


@final
class Forest(OnPieces):
    """No edge joins a piece to itself, and no node joins it twice."""

    def filter(self, store: Store) -> bool:
        graph, via, piece = self.graph, self.found.via, self.piece
        self.find_pieces()
        for node in range(graph.size):
            joined: set[int] = set()
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if piece[head] == NONE:
                    continue
                if piece[node] == NONE and self.lo[graph.edge[arc]] > 0:
                    if piece[head] in joined and not self.require(store, graph.nodes[node] ^ 1, 1):
                        return False
                    joined.add(piece[head])
                elif piece[node] == piece[head] and via[head] != arc:
                    if via[node] != graph.reverse[arc]:
                        if not self.require(store, graph.edge[arc] ^ 1, 1):
                            return False
        return True


POSTERS: Final = {
    Connected: Poster(Connectivity.post, uses=("required", "implied"), literals=True),
    Acyclic: Poster(Forest.post, uses=("required", "implied"), literals=True),
}
