"""Connectivity, with cut nodes and bridges, and cuts for reasons.

See de Uña, Gange, Schachte and Stuckey, "Steiner tree problems with side constraints using
constraint programming".
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..subgraphs import NONE, LowLinks, Reached, Subgraph
from .on_subgraphs import LOW_HALF, OnSubgraph, blame, earlier, holds_unless
from .store import COSTLY, Store

# After a run that finds nothing, it rests until others have done this many times its work.
_REST: Final = 2


# It rests between runs. Checking after every change made large loop puzzles 5 to 10 times as slow.
@final
class Connectivity(OnSubgraph):
    """Each inference is so that two nodes are not cut apart, and its note has the two.

    A `cycle` also takes no bridge, since it crosses every cut an even number of times. The note is
    then the complement of the bridge's arc.
    """

    def __init__(self, graph: Subgraph, condition: i64, cycle: bool) -> None:
        super().__init__(COSTLY, graph, condition)
        self.cycle = cycle
        self.links = LowLinks(graph)
        #: A chosen node in each node's subtree, and how many nodes that subtree has.
        self.witness = vec[i64]([0] * int(graph.size))
        self.below = vec[i64]([0] * int(graph.size))
        self.near = Reached(graph)
        self.far = Reached(graph)
        self.cut = Reached(graph)
        self.literals = vec[i64](sorted({*graph.nodes, *graph.edge}))
        self.open_at: i64 = 0
        self.rests_until: i64 = 0

    def propagate(self, store: Store) -> bool:
        if store.work < self.rests_until and store.level and self._is_open(store):
            return True
        work, now = store.work, store.now
        if not self._filter(store):
            return False
        if store.now == now:
            self.rests_until = store.work + _REST * (store.work - work)
        return True

    def _is_open(self, store: Store) -> bool:
        """Whether it is sure to be woken again. It looks first where it found that last time."""
        literals = self.literals
        for _ in range(len(literals)):
            if not store.is_fixed(literals[self.open_at]):
                return True
            self.open_at = (self.open_at if self.open_at else len(literals)) - 1
        return False

    def _filter(self, store: Store) -> bool:
        graph, lo, found = self.graph, store.lo, self.links.found
        root: i64 = NONE
        for node in range(graph.size):
            chosen = lo[graph.nodes[node]] > 0
            self.witness[node], self.below[node] = node if chosen else NONE, 1
            if chosen:
                root = earlier(store, graph, root, node)
        if root == NONE or lo[self.condition ^ 1] > 0:
            return True
        self.links.search(lo, root)
        store.work += (graph.size >> 2) + found.count
        stranded: i64 = NONE
        for node in range(graph.size):
            if not found.has(node):
                stranded = earlier(store, graph, stranded, self.witness[node])
        if stranded != NONE:
            note = _pair(stranded, root, 2 * found.count > graph.size)
            return self.require(store, graph.nodes[stranded] ^ 1, note)
        if lo[self.condition] < 1:
            return True
        for node in range(graph.size):
            if not found.has(node) and not self.require(
                store, graph.nodes[node] ^ 1, _pair(node, root, True)
            ):
                return False
        return self._keep_joined(store, root)

    def _keep_joined(self, store: Store, root: i64) -> bool:
        graph, links, found = self.graph, self.links, self.links.found
        for place in range(found.count - 1, 0, -1):
            node = found.queue[place]
            arc, witness = found.via[node], self.witness[node]
            parent = graph.tail(arc)
            self.witness[parent] = earlier(store, graph, self.witness[parent], witness)
            self.below[parent] += self.below[node]
            if not links.hangs_on_parent(node):
                continue
            is_smaller = 2 * self.below[node] < found.count
            if self.cycle and links.hangs_on_edge(node):
                outwards = graph.reverse[arc] if is_smaller else arc
                if not self.require(store, graph.edge[arc] ^ 1, ~outwards):
                    return False
            elif witness != NONE:
                note = _pair(witness, root, is_smaller)
                if not self.require(store, graph.nodes[parent], note):
                    return False
                if links.hangs_on_edge(node) and not self.require(store, graph.edge[arc], note):
                    return False
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        graph, bridge = self.graph, ~note if note < 0 else NONE
        blame(store, self.condition, view)
        if bridge == NONE:
            near, far = note >> 32, note & LOW_HALF
            blame(store, graph.nodes[near], view)
            blame(store, graph.nodes[far], view)
        else:
            near, far = graph.tail(bridge), graph.head[bridge]
            store.hint(graph.place[bridge])
        if store.level == 0:  # A reason leaves out what holds at the root.
            return
        self._reach(store, near, bridge, view, time)
        self._blame_cut(store, far, bridge, view, time)
        store.work += self.near.count + self.far.count

    def _reach(self, store: Store, start: i64, bridge: i64, view: i64, time: i64) -> None:
        """Find the near side, and the excluded nodes that it has a possible edge to."""
        graph, near, cut = self.graph, self.near, self.cut
        near.clear()
        cut.clear()
        near.add(start, NONE)
        done: i64 = 0
        while done < near.count:
            node = near.queue[done]
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if arc == bridge or near.has(head) or cut.has(head):
                    continue
                if not holds_unless(store, graph.edge[arc] ^ 1, view, time):
                    excluded = holds_unless(store, graph.nodes[head] ^ 1, view, time)
                    (cut if excluded else near).add(head, arc)

    def _blame_cut(self, store: Store, start: i64, bridge: i64, view: i64, time: i64) -> None:
        """Only the part of the near side's boundary that can be reached from the far one counts."""
        graph, far, root = self.graph, self.far, store.root
        far.clear()
        far.add(start, NONE)
        done: i64 = 0
        while done < far.count:
            node = far.queue[done]
            done += 1
            if self.cut.has(node):
                blame(store, graph.nodes[node] ^ 1, view)
                continue
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if far.has(head) or graph.reverse[arc] == bridge or root[graph.edge[arc] ^ 1] > 0:
                    continue
                if self.near.has(head):
                    blame(store, graph.edge[arc] ^ 1, view)
                elif root[graph.nodes[head] ^ 1] < 1:
                    far.add(head, arc)


def _pair(node: i64, other: i64, is_smaller: bool) -> i64:
    """The node on the smaller side comes first, since the cut around that is likely the shorter."""
    return node << 32 | other if is_smaller else other << 32 | node
