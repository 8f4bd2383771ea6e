"""Propagators for permutations and circuits. Each looks after one node, so a step costs little."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.permutations import Circuit, Inverse
from ...lowering.builder import Infeasible
from ...lowering.flat import Native
from ...lowering.posters import Poster, places
from .network import Network, Tour
from .store import ON_CHANGE, ON_FIX, Cell, Propagator, Store, Var


@final
class Channel(Propagator):
    """`var == j` exactly when `opposite[j] == place`."""

    def __init__(self, var: Var, place: i64, opposite: vec[Var]) -> None:
        super().__init__([var], ON_CHANGE)
        self.var = var
        self.place = place
        self.opposite = opposite
        self.values = vec[i64](var.values())
        self.present = Cell(var.size)

    def propagate(self, store: Store) -> bool:
        var = self.var
        count = slot = self.present.value
        while count > var.size:
            slot -= 1
            value = self.values[slot]
            if not var.has(value):
                count -= 1
                self.values[slot] = self.values[count]
                self.values[count] = value
                if not store.remove(self.opposite[value], self.place):
                    return False
        store.spend(self.present.value - slot)
        store.write(self.present, count)
        return var.size > 1 or store.fix(self.opposite[var.lo], self.place)


@final
class Linked(Propagator):
    """Prunes nothing. It tells the counter that variables with per-node propagators are linked."""

    def propagate(self, store: Store) -> bool:
        return True


def post_inverse(store: Store, xs: list[Var], ys: list[Var]) -> None:
    for forth, back in (xs, ys), (ys, xs):
        opposite = vec[Var](back)
        for place, var in enumerate(forth):
            store.add(Channel(var, place, opposite))
            store.spend(var.size)
            for value in var.values():
                if not back[value].has(place) and not store.remove(var, value):
                    raise Infeasible
    store.add(Linked(xs + ys))


@final
class _Join(Propagator):
    """Once a node's successor is fixed, joins two paths and keeps them from closing early."""

    def __init__(self, tour: Tour, node: i64) -> None:
        super().__init__([tour.successors[node]], ON_FIX)
        self.tour = tour
        self.node = node
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        tour = self.tour
        successor = tour.successors[self.node]
        if successor.size > 1:
            return True
        if not store.fix(tour.predecessors[successor.lo], self.node):
            return False
        head, tail = tour.head[self.node].value, tour.tail[successor.lo].value
        store.retire(self)
        store.write(tour.joins, tour.joins.value + 1)
        if head == successor.lo:
            return tour.joins.value == tour.size
        store.write(tour.tail[head], tail)
        store.write(tour.head[tail], head)
        return tour.joins.value == tour.size - 1 or store.remove(tour.successors[tail], head)


@final
class _Corridor(Propagator):
    """A node with only two neighbours left lies between them, whichever way the tour runs."""

    def __init__(self, tour: Tour, node: i64) -> None:
        super().__init__([tour.successors[node], tour.predecessors[node]], ON_CHANGE)
        self.tour = tour
        self.node = node
        self.costly = True

    def propagate(self, store: Store) -> bool:
        after, before = self.scope[0], self.scope[1]
        if after.size != 2 or before.size != 2 or after.lo != before.lo or after.hi != before.hi:
            return True
        return self._attach(store, after.lo) and self._attach(store, after.hi)

    def _attach(self, store: Store, neighbour: i64) -> bool:
        """The neighbour has this node on one side, so it can have another on one side only."""
        after, before = self.tour.successors[neighbour], self.tour.predecessors[neighbour]
        for_after = self._other_corridor(after, neighbour)
        other = for_after if for_after >= 0 else self._other_corridor(before, neighbour)
        return other < 0 or (
            _keep_two(store, after, self.node, other) and _keep_two(store, before, self.node, other)
        )

    def _other_corridor(self, var: Var, of: i64) -> i64:
        """Another of the values that is a corridor beside the same node, or -1."""
        node = var.lo
        while node <= var.hi and var.size <= 16:
            after, before = self.tour.successors[node], self.tour.predecessors[node]
            if node != self.node and after.size == 2 and before.size == 2:
                if after.lo == before.lo and after.hi == before.hi and after.has(of):
                    return node
            node = var.after(node)
        return -1


def _keep_two(store: Store, var: Var, first: i64, second: i64) -> bool:
    value = var.lo
    while value <= var.hi:
        if value != first and value != second and not store.remove(var, value):
            return False
        value = var.after(value)
    return True


def _circuit(network: Network, native: Native) -> None:
    """The successors lie in `0..len-1`."""
    store, successors = network.store, network.each(native.variables)
    entering: list[list[int]] = [[] for _ in successors]
    for node, var in enumerate(successors):
        if not store.remove(var, node):
            raise Infeasible
        store.spend(var.size)
        for head in var.values():
            entering[head].append(node)
    leaving = [var.values() for var in successors]
    if not (_reaches_all(leaving) and _reaches_all(entering) and _has_matching(store, leaving)):
        raise Infeasible
    predecessors = [store.new_listed_var(tails) for tails in entering]
    post_inverse(store, successors, predecessors)
    tour = Tour(successors, predecessors)
    for node in range(len(successors)):
        store.add(_Join(tour, node))
        store.add(_Corridor(tour, node))
    network.tours.append(tour)


def _reaches_all(arcs: list[list[int]]) -> bool:
    seen, stack = {0}, [0]
    while stack:
        fresh = [node for node in arcs[stack.pop()] if node not in seen]
        seen.update(fresh)
        stack += fresh
    return len(seen) == len(arcs)


def _has_matching(store: Store, leaving: list[list[int]]) -> bool:
    """Whether every node can have a successor of its own. This catches arguments by parity."""
    owner, choice = [-1] * len(leaving), [-1] * len(leaving)
    for start in range(len(leaving)):
        reached_from: dict[int, int] = {}
        queue, free = [start], -1
        for node in queue:
            store.spend(len(leaving[node]))
            for head in leaving[node]:
                if head not in reached_from and free < 0:
                    reached_from[head] = node
                    if owner[head] < 0:
                        free = head
                    queue.append(owner[head])
            if free >= 0:
                break
        if free < 0:
            return False
        while free >= 0:
            node = reached_from[free]
            owner[free], choice[node], free = node, free, choice[node]
    return True


def _inverse(network: Network, native: Native) -> None:
    xs, ys = native.groups()
    post_inverse(network.store, network.each(xs), network.each(ys))


POSTERS: Final = {
    Circuit: Poster(_circuit, domains=places),
    Inverse: Poster(_inverse, domains=places),
}
