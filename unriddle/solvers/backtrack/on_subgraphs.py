"""What the propagators on a chosen part of a graph have in common."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Native
from ..subgraphs import NONE, Reached, Subgraph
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

    @classmethod
    def post(cls, network: Network, native: Native) -> None:
        network.store.add(cls(network, native))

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
