"""What the propagators on a chosen part of a graph have in common."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from ..subgraphs import NONE, Reached, Subgraph
from .network import Network
from .store import MODERATE, Propagator, Store, Watcher

#: A note may hold two numbers, as `high << 32 | low`.
LOW_HALF: Final = 0xFFFFFFFF


class OnSubgraph(Propagator):
    """It holds if `condition` does."""

    def __init__(self, priority: i64, graph: Subgraph, condition: i64) -> None:
        super().__init__(priority)
        self.graph = graph
        self.condition = condition
        self.verbose = True

    def post(self, network: Network, others: list[int]) -> None:
        """It is woken by every node and edge, and by these views."""
        literals = {*self.graph.nodes, *self.graph.edge}
        network.store.spend(20 * len(literals))
        network.add(self, [*[each ^ sign for each in literals for sign in range(2)], *others])

    def require(self, store: Store, literal: i64, note: i64) -> bool:
        """Infer what the constraint implies; or, if that is false, that it does not hold."""
        if store.lo[self.condition] > 0:
            return store.infer(literal, 1, self, note)
        return store.lo[literal ^ 1] < 1 or store.infer(self.condition ^ 1, 1, self, note)


class OnPieces(OnSubgraph):
    """It examines each piece that has changed. A piece is chosen nodes, joined by chosen edges."""

    def __init__(self, graph: Subgraph, condition: i64) -> None:
        super().__init__(MODERATE, graph, condition)
        self.changed = Reached(graph)
        self.examined = Reached(graph)
        self.piece = Reached(graph)

    def post(self, network: Network, others: list[int]) -> None:
        """A rise in one of these views is a change to every piece."""
        network.add(self, [])
        self.watch(network, NONE, others)
        self.note_change(NONE)

    def watch(self, network: Network, node: i64, views: list[int]) -> None:
        """A rise in any of these views is a change to the node's piece; for NONE, to them all."""
        change = _Change(self, node)
        network.store.spend(10 * len(views))
        for view in views:
            network.store.watch(view, change)

    def note_change(self, node: i64) -> None:
        for each in range(max(node, 0), self.graph.size if node == NONE else node + 1):
            if not self.changed.has(each):
                self.changed.add(each, NONE)

    def examine(self, store: Store) -> bool:
        """Propagate what follows for `piece`. False on a conflict."""
        raise NotImplementedError

    def propagate(self, store: Store) -> bool:
        graph, changed, examined, piece = self.graph, self.changed, self.examined, self.piece
        examined.clear()
        consistent = True
        for place in range(changed.count if store.lo[self.condition ^ 1] < 1 else 0):
            node = changed.queue[place]
            if consistent and store.lo[graph.nodes[node]] > 0 and not examined.has(node):
                piece.clear()
                piece.add_piece(store.lo, node, graph.size)
                for at in range(piece.count):
                    if not examined.has(piece.queue[at]):
                        examined.add(piece.queue[at], NONE)
                store.work += 2 * piece.count
                consistent = self.examine(store)
        changed.clear()
        return consistent


@final
class _Change(Watcher):
    def __init__(self, owner: OnPieces, node: i64) -> None:
        self.owner = owner
        self.node = node

    def notify(self, store: Store, view: i64) -> bool:
        self.owner.note_change(self.node)
        return self.owner.notify(store, view)


def held(store: Store, literal: i64, time: i64) -> bool:
    return store.lo[literal] > 0 and store.last_event[literal] < time


def holds_unless(store: Store, literal: i64, inferred: i64, time: i64) -> bool:
    """Whether it held at that time, or would hold if what was inferred did not."""
    return literal == inferred ^ 1 or held(store, literal, time)


def blame(store: Store, literal: i64, inferred: i64) -> None:
    if literal != inferred ^ 1:
        store.because(literal, 1)


def earlier(store: Store, graph: Subgraph, node: i64, other: i64) -> i64:
    """Of two chosen nodes, the one that was chosen first, which makes the better reason."""
    if node == NONE or other == NONE:
        return max(node, other)
    times = store.last_event
    return node if times[graph.nodes[node]] <= times[graph.nodes[other]] else other
