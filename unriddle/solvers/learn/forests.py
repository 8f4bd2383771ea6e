"""No edge or node may close a cycle. The reason is the rest of that cycle."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from ..subgraphs import NONE, Reached, Subgraph
from .network import Network
from .on_subgraphs import LOW_HALF, OnPieces, blame, earlier, holds_unless
from .store import Store


@final
class Forest(OnPieces):
    """For a `cycle`, it forbids only one that would leave out a chosen node.

    A note has an arc of the cycle, and that node plus 1.
    """

    def __init__(self, graph: Subgraph, condition: i64, cycle: bool) -> None:
        super().__init__(graph, condition)
        self.cycle = cycle
        self.touched = Reached(graph)
        self.path = Reached(graph)

    def post(self, network: Network, others: list[int]) -> None:
        super().post(network, others)
        graph = self.graph
        for node in range(graph.size):
            edges = [
                int(graph.edge[arc]) for arc in range(graph.first[node], graph.first[node + 1])
            ]
            self.watch(network, node, [graph.nodes[node], *edges])

    def examine(self, store: Store) -> bool:
        graph, lo, piece, touched = self.graph, store.lo, self.piece, self.touched
        touched.clear()
        for place in range(piece.count):
            node = piece.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                head, consistent = graph.head[arc], True
                if not graph.is_possible(lo, arc):
                    continue
                if piece.has(head):
                    if head <= node and piece.via[head] != arc:
                        if piece.via[node] != graph.reverse[arc]:
                            consistent = self._forbid_edge(store, arc)
                elif lo[graph.edge[arc]] > 0 and not self.cycle:
                    if touched.has(head):  # By a second chosen edge.
                        note = graph.reverse[arc] << 32
                        consistent = self.require(store, graph.nodes[head] ^ 1, note)
                    else:
                        touched.add(head, arc)
                if not consistent:
                    return False
        return True

    def _forbid_edge(self, store: Store, arc: i64) -> bool:
        graph = self.graph
        outside: i64 = NONE
        for node in range(graph.size if self.cycle else 0):
            if store.lo[graph.nodes[node]] > 0 and not self.piece.has(node):
                outside = earlier(store, graph, outside, node)
                if store.last_event[graph.nodes[node]] < 0:
                    break
        if self.cycle and outside == NONE:
            return True
        return self.require(store, graph.edge[arc] ^ 1, arc << 32 | outside + 1)

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        """The shortest way back from the arc's head to its tail."""
        graph, path, closing, outside = self.graph, self.path, note >> 32, (note & LOW_HALF) - 1
        store.hint(graph.place[closing])
        if store.level == 0:  # A reason leaves out what holds at the root.
            return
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
