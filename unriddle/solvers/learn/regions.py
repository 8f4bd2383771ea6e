"""Some nodes have a variable for the size of their piece."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.views import TRUE
from ..subgraphs import NONE, Reached, Subgraph
from .network import Network
from .on_subgraphs import OnPieces
from .redundant import Redundant
from .store import Store

# A piece with more room than this to grow is not checked against each of its neighbours.
_LITTLE_ROOM: Final = 24
# It looks this far past a piece's least size, to see whether it is shut in.
_LOOK_AHEAD: Final = 4


@final
class Regions(OnPieces):
    """A piece's size lies between its number of nodes and the room that it has to grow."""

    def __init__(self, graph: Subgraph) -> None:
        super().__init__(graph, TRUE)
        self.verbose = False
        #: For each node, the view of its size, or NONE.
        self.sizes = vec[i64]([NONE] * int(graph.size))
        self.others = Reached(graph)
        # Of the piece: a node with a size, and the bounds on that.
        self.anchor: i64 = 0
        self.least: i64 = 0
        self.most: i64 = 0

    def post(self, network: Network, others: list[int]) -> None:
        super().post(network, others)
        graph = self.graph
        for node in range(graph.size):
            views = [graph.nodes[node]]
            for arc in range(graph.first[node], graph.first[node + 1]):
                views += [graph.edge[arc], graph.nodes[graph.head[arc]]]
            self.watch(network, node, [view ^ sign for view in views for sign in range(2)])
        network.add(AllRegions(self), [each ^ 1 for each in {*graph.nodes, *graph.edge}])

    def add_sizes(self, network: Network, sizes: dict[int, int]) -> None:
        self.sources = list(dict.fromkeys([*(self.sources or []), *network.sources]))
        for node, size in sizes.items():
            self.sizes[node] = size
            self.watch(network, node, [size, size ^ 1])

    def examine(self, store: Store) -> bool:
        """Each step leaves the rest to the next run if it infers anything."""
        now = store.now
        if not self._share_bounds(store):
            return False
        if self.anchor == NONE or store.now > now:
            return True
        if self.most - self.piece.count < _LITTLE_ROOM and not self._keep_apart(store):
            return False
        if store.now == now and not self._check_room(store):
            return False
        return store.now > now or self.least == self.piece.count or self._grow(store)

    def _share_bounds(self, store: Store) -> bool:
        """Every size in the piece is the same, and is at least its number of nodes."""
        piece, lo = self.piece, store.lo
        self.anchor = largest = smallest = NONE
        for place in range(piece.count):
            if (size := self.sizes[piece.queue[place]]) != NONE:
                if self.anchor == NONE:
                    self.anchor, largest, smallest = piece.queue[place], size, size
                largest = size if lo[size] > lo[largest] else largest
                smallest = size if lo[size ^ 1] > lo[smallest ^ 1] else smallest
        if self.anchor == NONE:
            return True
        self.least, self.most = max(lo[largest], piece.count), store.hi(smallest)
        source = largest if lo[largest] > piece.count else NONE
        return self._spread(store, 0, self.least, source) and self._spread(
            store, 1, 1 - self.most, smallest ^ 1
        )

    def _spread(self, store: Store, mirrored: i64, bound: i64, source: i64) -> bool:
        note: i64 = NONE
        for place in range(self.piece.count):
            size = self.sizes[self.piece.queue[place]]
            if size != NONE and store.lo[size ^ mirrored] < bound:
                if note == NONE:
                    start = store.top
                    store.hint(self.anchor)
                    self._because_joined(store, self.piece, 0)
                    if source != NONE:
                        store.because(source, bound)
                    note = store.note_since(start)
                if not store.infer(size ^ mirrored, bound, self, note):
                    return False
        return True

    def _keep_apart(self, store: Store) -> bool:
        """It cannot join a neighbour if the two would be too large."""
        graph, piece, others, lo = self.graph, self.piece, self.others, store.lo
        for place in range(piece.count):
            node = piece.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                edge, head = graph.edge[arc], graph.head[arc]
                if piece.has(head) or not graph.is_possible(lo, arc):
                    continue
                if lo[edge] < 1 and lo[graph.nodes[head]] < 1:
                    continue
                others.clear()
                for at in range(piece.count):
                    others.add(piece.queue[at], NONE)
                others.add_piece(lo, head, self.most)
                store.work += others.count >> 1
                if others.count > self.most:
                    start, closing = store.top, edge if lo[edge] < 1 else graph.nodes[head]
                    store.hint(self.anchor)
                    self._because_joined(store, piece, 0)
                    self._because_joined(store, others, piece.count + 1)
                    store.because(graph.nodes[head] if closing == edge else edge, 1)
                    store.because_at_most(self.sizes[self.anchor], others.count - 1)
                    if not store.conclude(closing ^ 1, 1, self, start):
                        return False
        return True

    def _check_room(self, store: Store) -> bool:
        """It is no larger than the room that it has."""
        graph, room = self.graph, self.others
        enough = min(self.least + _LOOK_AHEAD, self.most)
        room.clear()
        room.add(self.anchor, NONE)
        done: i64 = 0
        while done < room.count < enough:
            node = room.queue[done]
            done += 1
            for arc in range(graph.first[node], graph.first[node + 1]):
                if not room.has(graph.head[arc]) and self._may_take(store, arc):
                    room.add(graph.head[arc], arc)
        store.work += 2 * done
        if room.count >= enough:
            return True
        start = store.top
        self._because_shut_in(store, room, NONE)
        return store.conclude(self.sizes[self.anchor] ^ 1, 1 - room.count, self, start)

    def _grow(self, store: Store) -> bool:
        """It is not yet large enough. If it can take only one node next, it takes that."""
        graph, piece = self.graph, self.piece
        way_out: i64 = NONE
        ways: i64 = 0
        for place in range(piece.count):
            node = piece.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                if not piece.has(graph.head[arc]) and self._may_take(store, arc):
                    if ways and graph.head[arc] != graph.head[way_out]:
                        return True
                    way_out, ways = arc, ways + 1
        head, own = graph.head[way_out], self.sizes[self.anchor]
        if ways == 1:
            start = store.top
            self._because_shut_in(store, piece, head)
            for arc in range(graph.first[head], graph.first[head + 1]):
                if piece.has(graph.head[arc]) and graph.reverse[arc] != way_out:
                    store.because(graph.edge[arc] ^ 1, 1)
            store.because(own, piece.count + 1)
            note = store.note_since(start)
            return store.infer(graph.nodes[head], 1, self, note) and store.infer(
                graph.edge[way_out], 1, self, note
            )
        size = self.sizes[head]
        if size == NONE or (store.lo[size] >= self.least and store.hi(size) <= self.most):
            return True
        start = store.top
        self._because_shut_in(store, piece, head)
        store.because(own, self.least)
        if not store.conclude(size, self.least, self, start):
            return False
        store.because_at_most(own, self.most)
        return store.conclude(size ^ 1, 1 - self.most, self, start)

    def _may_take(self, store: Store, arc: i64) -> bool:
        if not self.graph.is_possible(store.lo, arc):
            return False
        size = self.sizes[self.graph.head[arc]]
        return size == NONE or (store.lo[size] <= self.most and store.hi(size) >= self.least)

    def _because_joined(self, store: Store, reached: Reached, first: i64) -> None:
        for place in range(first, reached.count):
            node = reached.queue[place]
            store.because(self.graph.nodes[node], 1)
            if reached.via[node] != NONE:
                store.because(self.graph.edge[reached.via[node]], 1)

    def _because_shut_in(self, store: Store, inside: Reached, but_for: i64) -> None:
        """Why the anchor's piece cannot leave these nodes, except to that one."""
        graph, lo, own = self.graph, store.lo, self.sizes[self.anchor]
        store.hint(self.anchor)
        for place in range(inside.count):
            node = inside.queue[place]
            for arc in range(graph.first[node], graph.first[node + 1]):
                head = graph.head[arc]
                if inside.has(head) or head == but_for:
                    continue
                if lo[graph.nodes[head] ^ 1] > 0:
                    store.because(graph.nodes[head] ^ 1, 1)
                elif lo[graph.edge[arc] ^ 1] > 0:
                    store.because(graph.edge[arc] ^ 1, 1)
                elif lo[size := self.sizes[head]] > self.most:
                    store.because(size, self.most + 1)
                    store.because_at_most(own, self.most)
                else:
                    store.because_at_most(size, self.least - 1)
                    store.because(own, self.least)


@final
class AllRegions(Redundant):
    """A piece can lose its room with no change beside it, so now and then all are examined."""

    def __init__(self, regions: Regions) -> None:
        super().__init__()
        self.regions = regions

    def filter(self, store: Store) -> bool:
        self.regions.note_change(NONE)
        return self.regions.propagate(store)
