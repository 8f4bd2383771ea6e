"""The propagator for the sizes of a subgraph's components."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.graphs.components import ComponentSizes, operand_domains
from ...lowering.flat import Native
from ...lowering.posters import Poster
from ..subgraphs import NONE, Reached
from .network import Network
from .on_subgraphs import OnPieces
from .store import Store


@final
class Regions(OnPieces):
    """A piece's size lies between its number of nodes and the room that it has to grow."""

    def __init__(self, network: Network, native: Native) -> None:
        super().__init__(network, native)
        sizes = dict(zip(native.node.sized, self.groups[2], strict=True))
        self.sizes = vec[i64]([sizes.get(node, NONE) for node in range(self.graph.size)])
        self.one_each: bool = native.node.one_each
        self.room = Reached(self.graph)
        self.distance = vec[i64]([0] * int(self.graph.size))
        self.within_reach = Reached(self.graph)

    def filter(self, store: Store) -> bool:
        graph, lo = self.graph, self.lo
        self.find_pieces()
        self.within_reach.clear()
        is_settled = True  # Whether each node with a size is known to be chosen, or not to be.
        for node in range(graph.size):
            if self.sizes[node] != NONE and self.piece[node] == NONE:
                is_settled = is_settled and lo[graph.nodes[node] ^ 1] > 0
                if not self._tie(store, graph.nodes[node], self.sizes[node]):
                    return False
        start: i64 = 0
        while start < self.found.count:
            if not self._examine(store, start):
                return False
            start += self.count[start]
        for node in range(graph.size if self.one_each and is_settled else 0):
            if not self.within_reach.has(node):
                if not self.require(store, graph.nodes[node] ^ 1, 1):
                    return False
        return True

    def _tie(self, store: Store, chosen: i64, size: i64) -> bool:
        """A node is chosen exactly when its size is at least 1."""
        if self.lo[chosen ^ 1] > 0:
            return self.require(store, size ^ 1, 1)
        if self.lo[size ^ 1] > 0:
            return self.require(store, chosen ^ 1, 1)
        return self.lo[size] < 1 or self.require(store, chosen, 1)

    def _examine(self, store: Store, start: i64) -> bool:
        least, most, end = self.count[start], self.graph.size, start + self.count[start]
        sized: i64 = 0
        for place in range(start, end):
            if (size := self.sizes[self.found.queue[place]]) != NONE:
                least, most = max(least, self.lo[size]), min(most, 1 - self.lo[size ^ 1])
                sized += 1
        if not sized:
            return True
        if least > most or (self.one_each and sized > 1):
            return False
        if not self._explore(store, start, least, most):
            return False
        most = min(most, self.room.count)
        for place in range(start, end):
            if (size := self.sizes[self.found.queue[place]]) != NONE:
                if not (
                    self.require(store, size, least) and self.require(store, size ^ 1, 1 - most)
                ):
                    return False
        return True

    def _explore(self, store: Store, start: i64, least: i64, most: i64) -> bool:
        """Find the piece's room. It takes no neighbour that would not fit, and any sole way out."""
        graph, room, count = self.graph, self.room, self.count[start]
        room.clear()
        for place in range(start, start + count):
            room.add(self.found.queue[place], NONE)
            self.distance[self.found.queue[place]] = 0
        way_out: i64 = NONE
        ways: i64 = 0
        done: i64 = 0
        while done < room.count and (self.one_each or done < count or room.count < most):
            node = room.queue[done]
            done += 1
            if not self.within_reach.has(node):
                self.within_reach.add(node, NONE)
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if self.piece[head] == start or not graph.is_possible(self.lo, arc):
                    continue
                if self._fits(head, start, most - count - self.distance[node], least, most):
                    if done <= count:
                        way_out, ways = arc, ways + 1
                    if not room.has(head):
                        room.add(head, arc)
                        self.distance[head] = self.distance[node] + 1
                elif done <= count and not self._shut(store, arc):
                    return False
        store.spend(room.count)
        if ways != 1 or least == count:
            return True
        return self.require(store, graph.edge[way_out], 1) and self.require(
            store, graph.nodes[graph.head[way_out]], 1
        )

    def _fits(self, node: i64, start: i64, spare: i64, least: i64, most: i64) -> bool:
        """Whether the node could join the piece, which may take `spare` more on the way there."""
        if spare < 1 or (
            self.piece[node] != NONE and self.count[self.piece[node]] > most - self.count[start]
        ):
            return False
        size = self.sizes[node]
        if size == NONE:
            return True
        return not self.one_each and self.lo[size] <= most and 1 - self.lo[size ^ 1] >= least

    def _shut(self, store: Store, arc: i64) -> bool:
        edge, head = self.graph.edge[arc], self.graph.nodes[self.graph.head[arc]]
        if self.lo[edge] > 0:
            return self.require(store, head ^ 1, 1)
        return self.lo[head] < 1 or self.require(store, edge ^ 1, 1)


POSTERS: Final = {ComponentSizes: Poster(Regions.post, literals=True, domains=operand_domains)}
