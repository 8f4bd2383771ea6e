"""No edge or node may close a cycle. The reason is the rest of that cycle."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..subgraphs import NONE, Reached, Subgraph
from .connectivity import OnSubgraph, blame, earlier, holds_unless
from .store import Store

_LOW_HALF: Final = 0xFFFFFFFF


@final
class Forest(OnSubgraph):
    """For a `cycle`, it forbids only one that would leave out a chosen node.

    A note has an arc of the cycle, and that node plus 1.
    """

    def __init__(self, graph: Subgraph, condition: i64, cycle: bool) -> None:
        super().__init__(graph, condition)
        self.cycle = cycle
        self.reached = Reached(graph)
        self.path = Reached(graph)
        #: For each chosen node, the first of its piece.
        self.piece = vec[i64]([0] * int(graph.size))
        #: For each piece, the last open node that was seen to have a chosen edge into it.
        self.entered_by = vec[i64]([0] * int(graph.size))

    def propagate(self, store: Store) -> bool:
        graph, lo, reached, piece = self.graph, store.lo, self.reached, self.piece
        if lo[self.condition ^ 1] > 0:
            return True
        reached.clear()
        # The earliest chosen nodes of two pieces, so that one is outside any piece.
        first: i64 = NONE
        second: i64 = NONE
        for node in range(graph.size):
            if lo[graph.nodes[node]] > 0 and not reached.has(node):
                start, earliest = reached.count, node
                reached.add_piece(lo, node, graph.size)
                for place in range(start, reached.count):
                    piece[reached.queue[place]] = node
                    earliest = earlier(store, graph, earliest, reached.queue[place])
                self.entered_by[node] = NONE
                best = earlier(store, graph, first, earliest)
                second = first if best != first else earlier(store, graph, second, earliest)
                first = best
        store.work += (graph.size >> 2) + reached.count
        if not self.cycle:
            return self._forbid_edges(store, NONE, NONE) and self._forbid_nodes(store)
        return second == NONE or self._forbid_edges(store, first, second)

    def _forbid_edges(self, store: Store, first: i64, second: i64) -> bool:
        graph, lo, reached, piece = self.graph, store.lo, self.reached, self.piece
        for place in range(reached.count):
            node = reached.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if head > node or lo[graph.edge[arc] ^ 1] > 0 or not reached.has(head):
                    continue
                in_tree = reached.via[head] == arc or reached.via[node] == graph.reverse[arc]
                if piece[head] == piece[node] and not in_tree:
                    outside = second if self.cycle and piece[first] == piece[node] else first
                    if not self.require(store, graph.edge[arc] ^ 1, arc << 32 | outside + 1):
                        return False
        return True

    def _forbid_nodes(self, store: Store) -> bool:
        """Those with two chosen edges into one piece."""
        graph, lo, reached = self.graph, store.lo, self.reached
        for node in range(graph.size):
            if reached.has(node) or lo[graph.nodes[node] ^ 1] > 0:
                continue
            for arc in range(graph.first[node], graph.first[node + 1]):
                if lo[graph.edge[arc]] > 0 and reached.has(graph.head[arc]):
                    piece = self.piece[graph.head[arc]]
                    if self.entered_by[piece] == node:
                        if not self.require(store, graph.nodes[node] ^ 1, arc << 32):
                            return False
                    self.entered_by[piece] = node
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        """The shortest way back from the arc's head to its tail."""
        graph, path, closing, outside = self.graph, self.path, note >> 32, (note & _LOW_HALF) - 1
        blame(store, self.condition, view)
        blame(store, graph.edge[closing], view)
        path.clear()
        if outside != NONE:
            blame(store, graph.nodes[outside], view)
            path.add(outside, NONE)
        done, end = path.count, graph.tail(closing)
        path.add(graph.head[closing], NONE)
        while not path.has(end):
            node = path.queue[done]
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if not path.has(head) and graph.reverse[arc] != closing:
                    if holds_unless(store, graph.edge[arc], view, time):
                        if holds_unless(store, graph.nodes[head], view, time):
                            path.add(head, arc)
        store.work += path.count
        while True:
            if not self.cycle:  # Or else its edges imply its nodes.
                blame(store, graph.nodes[end], view)
            if (arc := path.via[end]) == NONE:
                return
            blame(store, graph.edge[arc], view)
            end = graph.tail(arc)
