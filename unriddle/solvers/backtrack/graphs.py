"""Propagators for a chosen part of a graph: connected, acyclic, or in pieces of given sizes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.graphs.components import ComponentSizes, operand_domains
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...lowering.flat import Native
from ...lowering.posters import Poster
from ..subgraphs import NONE, LowLinks, Reached, Subgraph
from .network import Network
from .store import Propagator, Store


class OnSubgraph(Propagator):
    """It works on a copy of the bounds, `lo`, in which operand i has the literal `2 * i`.

    The last operand is the condition under which it must hold.
    """

    def __init__(self, network: Network, native: Native) -> None:
        literals = native.variables + ([] if native.literal is None else [native.literal])
        scope = [network.flag(literal) for literal in literals]
        super().__init__(scope + ([network.store.new_var(1, 1)] if native.literal is None else []))
        self.negated = vec[i64]([int(literal < 0) for literal in literals] + [0])
        self.lo = vec[i64]([0] * (2 * len(self.scope)))
        self.condition: i64 = len(self.lo) - 2
        self.groups: list[list[int]] = native.node.grouped(list(range(0, len(self.lo) - 2, 2)))
        self.graph = Subgraph(self.groups[0], self.groups[1], native.node.ends)
        self.costly = True
        for var in {var.index: var for var in scope}.values():
            self.wake_on_bounds(var)

    def propagate(self, store: Store) -> bool:
        for place in range(len(self.scope)):
            literal = 2 * place ^ self.negated[place]
            self.lo[literal], self.lo[literal ^ 1] = self.scope[place].lo, 1 - self.scope[place].hi
        store.spend(4 * len(self.scope))
        return self.lo[self.condition ^ 1] > 0 or self.filter(store)

    def filter(self, store: Store) -> bool:
        raise NotImplementedError

    def require(self, store: Store, literal: i64, bound: i64) -> bool:
        """Raise a bound; or, if the constraint is not yet known to hold, see that it could."""
        if self.lo[literal] >= bound:
            return True
        if self.lo[self.condition] < 1:
            if self.lo[literal ^ 1] + bound <= 1:
                return True
            literal, bound = self.condition ^ 1, 1
        var = self.scope[literal >> 1]
        if (literal ^ self.negated[literal >> 1]) & 1:
            return store.at_most(var, 1 - bound)
        return store.at_least(var, bound)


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


class OnPieces(OnSubgraph):
    """A piece is chosen nodes, joined by chosen edges. It is known by its place in `found`."""

    def __init__(self, network: Network, native: Native) -> None:
        super().__init__(network, native)
        self.found = Reached(self.graph)
        self.piece = vec[i64]([0] * int(self.graph.size))
        self.count = vec[i64]([0] * int(self.graph.size))

    def find_pieces(self) -> None:
        graph, found = self.graph, self.found
        found.clear()
        for node in range(graph.size):
            if self.lo[graph.nodes[node]] < 1:
                self.piece[node] = NONE
            elif not found.has(node):
                start = found.count
                found.add_piece(self.lo, node, graph.size)
                self.count[start] = found.count - start
                for place in range(start, found.count):
                    self.piece[found.queue[place]] = start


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
            if (size := self.sizes[node]) != NONE and self.piece[node] == NONE:
                if lo[size] > 0 and not self.require(store, graph.nodes[node], 1):
                    return False
                is_out = lo[size ^ 1] > 0 or lo[graph.nodes[node] ^ 1] > 0
                is_settled = is_settled and is_out
                if is_out and not self.require(store, size ^ 1, 1):
                    return False
                if is_out and not self.require(store, graph.nodes[node] ^ 1, 1):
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


def _connected(network: Network, native: Native) -> bool:
    network.store.add(Connectivity(network, native))
    return True


def _acyclic(network: Network, native: Native) -> bool:
    network.store.add(Forest(network, native))
    return True


def _component_sizes(network: Network, native: Native) -> bool:
    network.store.add(Regions(network, native))
    return True


POSTERS: Final = {
    Connected: Poster(_connected, uses=("required", "implied"), literals=True),
    Acyclic: Poster(_acyclic, uses=("required", "implied"), literals=True),
    ComponentSizes: Poster(_component_sizes, literals=True, domains=operand_domains),
}
