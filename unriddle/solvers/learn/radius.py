"""A piece of limited size cannot reach far from its root."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.views import TRUE
from ..subgraphs import NONE, Reached, Subgraph
from .on_subgraphs import LOW_HALF, OnSubgraph, held
from .store import COSTLY, HUGE, Store


@final
class _Distances:
    """For each node reached, the fewest nodes not yet chosen on a way to it, itself included."""

    def __init__(self, graph: Subgraph) -> None:
        self.graph = graph
        self.reached = Reached(graph)
        self.of = vec[i64]([0] * int(graph.size))

    def measure(self, store: Store, start: i64, most: i64, time: i64, obstacles: bool) -> None:
        graph, reached = self.graph, self.reached
        reached.clear()
        self._add(
            store, start, NONE, 0 if held(store, graph.nodes[start], time) else 1, time, obstacles
        )
        done: i64 = 0
        while done < reached.count and (distance := self.of[reached.queue[done]]) < most:
            node = reached.queue[done]
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                if self._leads_on(store, arc, time, obstacles):
                    self._add(store, graph.head[arc], arc, distance + 1, time, obstacles)
        store.work += reached.count

    def _add(
        self, store: Store, start: i64, via: i64, distance: i64, time: i64, obstacles: bool
    ) -> None:
        """Add a node, and the chosen ones that it leads to, which are no further."""
        graph, reached, done = self.graph, self.reached, self.reached.count
        reached.add(start, via)
        while done < reached.count:
            node = reached.queue[done]
            self.of[node] = distance
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                if held(store, graph.nodes[graph.head[arc]], time):
                    if self._leads_on(store, arc, time, obstacles):
                        reached.add(graph.head[arc], arc)

    def _leads_on(self, store: Store, arc: i64, time: i64, obstacles: bool) -> bool:
        """What is excluded at the root is always in the way."""
        graph, head = self.graph, self.graph.head[arc]
        if self.reached.has(head):
            return False
        since = time if obstacles else 0
        edge, node = graph.edge[arc], graph.nodes[head]
        return not (held(store, edge ^ 1, since) or held(store, node ^ 1, since))


@final
class Radius(OnSubgraph):
    """The chosen nodes are joined to node 0, the root, and there are at most `size` of them."""

    def __init__(self, graph: Subgraph, size: i64) -> None:
        super().__init__(COSTLY, graph, TRUE)
        self.size = size
        self.outwards = _Distances(graph)
        self.inwards = _Distances(graph)

    def propagate(self, store: Store) -> bool:
        graph, lo, spare = self.graph, store.lo, store.hi(self.size)
        for node in range(graph.size):
            spare -= lo[graph.nodes[node]]
        if lo[graph.nodes[0]] < 1 or spare < 0:
            return True
        self.outwards.measure(store, 0, spare, HUGE, True)
        store.work += graph.size >> 2
        now = store.now
        for node in range(graph.size):
            if not self.outwards.reached.has(node):
                if not store.infer(graph.nodes[node] ^ 1, 1, self, now << 32 | node):
                    return False
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        """Of the obstacles, only those on a way that would otherwise be short enough."""
        if store.level == 0:  # A reason leaves out what holds at the root.
            return
        graph, outwards, inwards = self.graph, self.outwards, self.inwards
        began, target = note >> 32, note & LOW_HALF
        spare = 1 - store.lo_at(self.size ^ 1, began)
        store.because_at_most(self.size, spare)
        for node in range(graph.size):
            if held(store, graph.nodes[node], began):
                store.because(graph.nodes[node], 1)
                spare -= 1
        outwards.measure(store, 0, spare, began, True)
        inwards.measure(store, target, spare, began, False)
        for place in range(outwards.reached.count):
            node = outwards.reached.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if inwards.reached.has(head) and outwards.of[node] + inwards.of[head] <= spare:
                    if held(store, graph.nodes[head] ^ 1, began):
                        store.because(graph.nodes[head] ^ 1, 1)
                    elif held(store, graph.edge[arc] ^ 1, began):
                        store.because(graph.edge[arc] ^ 1, 1)
