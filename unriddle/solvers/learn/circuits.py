"""Circuit. See Francis and Stuckey, "Explaining circuit propagation"."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.permutations import Circuit
from ...lowering.flat import Native
from ...lowering.views import FALSE
from .distinct import post_distinct
from .network import Network
from .redundant import Redundant
from .store import CHEAP, Propagator, Store, Watcher


@final
class _Arc(Watcher):
    def __init__(self, paths: Paths, tail: i64, head: i64, literal: i64) -> None:
        self.paths = paths
        self.tail = tail
        self.head = head
        self.literal = literal

    def notify(self, store: Store, view: i64) -> bool:
        return self.paths.join(store, self)


@final
class Paths(Propagator):
    """A path of chosen arcs may not be closed until it has every node."""

    def __init__(self, size: i64) -> None:
        super().__init__(CHEAP)
        self.size = size
        self.leaving = vec[vec[_Arc]]()
        # The arc last chosen out of each node, and into it. It may have been undone since.
        self.out_of = vec[_Arc]()
        self.into = vec[_Arc]()
        self.verbose = True

    def join(self, store: Store, arc: _Arc) -> bool:
        for rival in [self.out_of[arc.tail], self.into[arc.head]]:
            if rival is not arc and store.lo[rival.literal] > 0:
                return True  # All-different is about to fail, and reasons rely on the rival.
        self.out_of[arc.tail] = self.into[arc.head] = arc
        first, last = arc.tail, arc.head
        nodes: i64 = 2
        while nodes <= self.size and last != first and self._is_chosen(store, self.out_of[last]):
            last, nodes = self.out_of[last].head, nodes + 1
        while nodes <= self.size and last != first and self._is_chosen(store, self.into[first]):
            first, nodes = self.into[first].tail, nodes + 1
        store.work += nodes >> 2
        if last == first:
            return nodes > self.size or store.infer(FALSE, 1, self, first << 32 | last)
        for closing in self.leaving[last]:
            if closing.head == first and nodes < self.size:
                return store.infer(closing.literal ^ 1, 1, self, first << 32 | last)
        return True

    def _is_chosen(self, store: Store, arc: _Arc) -> bool:
        return store.lo[arc.literal] > 0 and self.out_of[arc.tail] is self.into[arc.head]

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        node, last = note >> 32, note & 0xFFFFFFFF
        store.hint(node)
        while store.level:  # A reason leaves out what holds at the root.
            store.because(self.out_of[node].literal, 1)
            node = self.out_of[node].head
            if node == last:
                return


@final
class Reachability(Redundant):
    """Every node can be reached from the first. With the arcs reversed, every node reaches it."""

    def __init__(self, arcs: list[list[_Arc]], backwards: bool) -> None:
        super().__init__()
        self.backwards = backwards
        neighbours = [[int(arc.tail if backwards else arc.head) for arc in each] for each in arcs]
        literals = [[int(arc.literal) for arc in each] for each in arcs]
        self.neighbours = vec[vec[i64]]([vec[i64](each) for each in neighbours])
        self.literals = vec[vec[i64]]([vec[i64](each) for each in literals])
        self.reached = vec[i64]([0] * len(neighbours))
        self.reached_in = vec[i64]([0] * len(neighbours))
        self.run: i64 = 0

    def filter(self, store: Store) -> bool:
        self.run += 1
        reached, reached_in, lo, run = self.reached, self.reached_in, store.lo, self.run
        reached_in[0] = run
        count: i64 = 1
        explored: i64 = 0
        while explored < count < len(reached):
            node = reached[explored]
            neighbours, literals = self.neighbours[node], self.literals[node]
            explored += 1
            store.work += 1 + (len(neighbours) >> 2)
            for place in range(len(neighbours)):
                if lo[literals[place] ^ 1] < 1 and reached_in[neighbours[place]] != run:
                    reached_in[neighbours[place]] = run
                    reached[count] = neighbours[place]
                    count += 1
        if count == len(reached):
            return True
        start, stranded = store.top, 0
        while self.backwards and reached_in[stranded] == run:
            stranded += 1
        store.hint(stranded)
        for at in range(count):
            neighbours, literals = self.neighbours[reached[at]], self.literals[reached[at]]
            for place in range(len(neighbours)):
                if reached_in[neighbours[place]] != run:
                    store.because(literals[place] ^ 1, 1)
        return store.conclude(FALSE, 1, self, start)


def _circuit(network: Network, native: Native) -> None:
    size, store = len(native.variables), network.store
    if network.proof is not None:  # Its all-different is the primitive before.
        network.proof.rule -= 1
    post_distinct(network, native)
    network.begin([native])
    paths = Paths(size)
    network.add(paths, [])
    arcs: list[list[_Arc]] = []
    entering: list[list[_Arc]] = [[] for _ in range(size)]
    for tail, variable in enumerate(native.variables):
        network.hint(tail, tail)
        network.clause([network.equals(variable, tail) ^ 1])
        heads = network.values(variable)
        arcs.append([_Arc(paths, tail, head, heads[head]) for head in heads if head != tail])
    paths.leaving = vec[vec[_Arc]]([vec[_Arc](each) for each in arcs])
    unused = _Arc(paths, 0, 0, FALSE)
    paths.out_of, paths.into = vec[_Arc]([unused] * size), vec[_Arc]([unused] * size)
    removals = []
    for leaving in arcs:
        for arc in leaving:
            entering[arc.head].append(arc)
            removals.append(int(arc.literal ^ 1))
            store.watch(arc.literal, arc)
            if store.declared[arc.literal] > 0:
                paths.out_of[arc.tail] = paths.into[arc.head] = arc
    network.add(Reachability(arcs, False), removals)
    network.add(Reachability(entering, True), removals)


POSTERS: Final = {Circuit: _circuit}
