"""What the linear relaxation needs for a tour: an undirected form, and subtour cuts."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.graphs.cycles import Cycle, degrees
from ...constraints.permutations import Circuit
from ...lowering.flat import Native, Primitive, kind
from ...lowering.views import TRUE, grouped_views
from ..subgraphs import Subgraph
from . import row_proofs
from .extension import post_any_of
from .graphs import post_degree, post_one_cycle
from .justification import Justifier
from .network import Network
from .proof_log import OPPOSITE, violated
from .row_proofs import Remembered, RowProof, Terms
from .rows import Row, value_rows

_LEAST_FLOW: Final = 0.01
_LEAST_VIOLATION: Final = 0.05


@final
class Tour:
    """A cycle through the chosen nodes. Each node and edge has a literal."""

    def __init__(
        self, source: Native, nodes: list[int], edges: list[int], ends: list[tuple[int, int]]
    ) -> None:
        self.source, self.nodes, self.edges, self.ends = source, nodes, edges, ends
        #: For each node, the proofs of rows that count its edges: each once, in all.
        self.degrees: list[list[RowProof]] = [[] for _ in nodes]

    def degree_rows(self, network: Network, directed: bool, proofs: list[RowProof]) -> list[Row]:
        rows = []
        for at, (node, star, degree) in enumerate(
            degrees(self.nodes, self.edges, self.ends, directed)
        ):
            rows.append(
                Row(network, [(-degree, node), *[(1, e) for e in star]], 0, True, proofs[at])
            )
            self.degrees[at % len(self.nodes)].append(rows[-1].proof)
        return rows

    def prove_cut(self, inside: list[int], terms: Terms, proof: Justifier, sign: int) -> int:
        """If the cut were broken, the degrees would leave no edge out of these nodes."""
        chain = [[row(proof, 1), 1] for node in inside for row in self.degrees[node]]
        chain += [[OPPOSITE, 1], [OPPOSITE]]
        chain += [[proof.definitions[e ^ 1]] for e in self.edges if e in proof.definitions]
        rule = proof.primitives.places[self.source][2]
        chain.append(violated(rule, inside[:1] if kind(self.source) is Circuit else []))
        views, weights = [view for _, view in terms], [weight for weight, _ in terms]
        return proof.log.implied(TRUE, views, weights, 1, chain)


def with_tours(
    network: Network, primitives: list[Primitive], rows: list[Row], cost: int
) -> tuple[list[Tour], list[Row]]:
    """The model's tours, and the rows with theirs among them."""
    tours = []
    for each in primitives if rows else []:
        if isinstance(each, Native) and kind(each) is Cycle:
            nodes, edges = grouped_views(each)
            tours.append(Tour(each, nodes, edges, list(each.node.ends)))
            stated: list[RowProof] = [
                partial(row_proofs.stated, each, 1 + 2 * at) for at in range(2 * len(nodes))
            ]
            rows = rows + tours[-1].degree_rows(network, each.node.directed, stated)
        elif isinstance(each, Native) and kind(each) is Circuit:
            arcs = {
                (tail, head): literal
                for tail, variable in enumerate(each.variables)
                for head, literal in network.values(variable).items()
                if head != tail and network.store.root[literal ^ 1] < 1
            }
            tour = Tour(each, [TRUE] * len(each.variables), list(arcs.values()), list(arcs))
            tour.degrees = _arcs_at_each_node(network, each)
            opposite = {arcs[u, v]: arcs[v, u] for u, v in arcs if (v, u) in arcs}
            if _has_own_booleans(tour) and _has_symmetric_cost(rows, cost, opposite):
                network.begin([each])
                tour, rows = _undirected(network, tour, arcs, rows, opposite)
            tours.append(tour)
    return tours, rows


def _arcs_at_each_node(network: Network, circuit: Native) -> list[list[RowProof]]:
    """The proofs that one arc leaves it, and that one enters it."""
    proofs: list[list[RowProof]] = []
    takers = network.takers(circuit.variables, circuit.offsets)
    for node, variable in enumerate(circuit.variables):
        one_out, _ = value_rows(network, variable, network.values(variable))
        one_in = partial(row_proofs.taken_once, circuit, node, takers[node])
        proofs.append([one_out.proof, Remembered(one_in)])
    return proofs


def _is_symmetric(row: Row, opposite: dict[int, int]) -> bool:
    weights = dict(zip(row.views, row.weights, strict=True))
    return all([weights.get(opposite.get(view, view)) == weights[view] for view in row.views])


def _has_own_booleans(tour: Tour) -> bool:
    """A row cannot tell apart arcs that share one, as a node's only two ways out do."""
    literals = [literal for literal in tour.edges if literal != TRUE]
    return len({literal for literal in literals if not literal & 1}) == len(literals)


def _has_symmetric_cost(rows: list[Row], cost: int, opposite: dict[int, int]) -> bool:
    own = [row for row in rows if cost in row.views and not opposite.keys().isdisjoint(row.views)]
    return bool(own) and all([_is_symmetric(row, opposite) for row in own])


def _undirected(
    network: Network,
    directed: Tour,
    arcs: dict[tuple[int, int], int],
    rows: list[Row],
    opposite: dict[int, int],
) -> tuple[Tour, list[Row]]:
    """A Boolean for each edge. To rule out only one of its arcs would not raise the bound."""
    tour, either = Tour(directed.source, directed.nodes, [], []), dict[int, int]()
    sums: dict[int, RowProof] = {}  # That the edge is the sum of its arcs.
    stars = [[(1, row) for row in pair] for pair in directed.degrees]
    for (u, v), arc in arcs.items():
        edge = arc
        if (v, u) in arcs:
            if u > v:
                continue
            either[arc] = edge = post_any_of(network, pair := [arc, arcs[v, u]])
            sums[arc] = Remembered(partial(row_proofs.one_way, tour.source, u, edge, pair))
            for node in [u, v]:
                stars[node].append((1, sums[arc]))
        tour.edges.append(edge)
        tour.ends.append((u, v))
    kept = tour.degree_rows(
        network, False, [partial(row_proofs.combination, star) for star in stars]
    )
    proof = network.proof
    for at, (node, star, degree) in enumerate(degrees(tour.nodes, tour.edges, tour.ends, False)):
        at_most, at_least = [
            0 if proof is None else kept[at].proof(proof, sign) for sign in [1, -1]
        ]
        post_degree(network, node, star, degree, at_most, at_least)
    if proof is None:  # They only speed up search, and the proof has no cycle for them to cite.
        post_one_cycle(network, Subgraph(tour.nodes, tour.edges, tour.ends))
    for row in rows:
        if _is_symmetric(row, opposite):
            terms = [
                (row.weights[at], either.get(view, view))
                for at, view in enumerate(row.views)
                if view in either or view not in opposite
            ]
            parts = [(row.weights[at], sums[v]) for at, v in enumerate(row.views) if v in sums]
            restated = partial(row_proofs.combination, [(1, row.proof), *parts])
            kept.append(Row(network, terms, row.bound, row.equal, restated))
    return tour, kept


# With other constraints, such as time windows, cutting below the root and trying the program's
# solutions took 4 to 15 times as long.
@final
class Subtours:
    """Finds sets of a tour's nodes that a fractional solution keeps to themselves."""

    def __init__(self, network: Network, tour: Tour, columns: dict[int, int]) -> None:
        self.network, self.tour = network, tour
        self.size: i64 = len(tour.nodes)
        root = network.store.root
        known = [at for at, e in enumerate(tour.edges) if e & ~1 in columns or root[e] > 0]
        literals = tour.nodes + [tour.edges[at] for at in known]
        # These have the nodes, and then the edges.
        self.literals = vec[i64](literals)
        self.columns = vec[i64]([columns.get(literal & ~1, -1) for literal in literals])
        self.tails = vec[i64]([0] * len(tour.nodes) + [tour.ends[at][0] for at in known])
        self.heads = vec[i64]([0] * len(tour.nodes) + [tour.ends[at][1] for at in known])
        self.flow = vec[float]([0.0] * len(literals))
        self.group = vec[i64]([0] * len(tour.nodes))

    def violated(self, values: vec[float]) -> list[Row]:
        """Join the nodes along ever weaker edges, and test each set that is made on the way."""
        used: list[tuple[float, int]] = []
        for at in range(len(self.flow)):
            literal, column = self.literals[at], self.columns[at]
            if column < 0:
                self.flow[at] = float(self.network.store.root[literal])
            else:
                self.flow[at] = 1.0 - values[column] if literal & 1 else values[column]
            if at < self.size:
                self.group[at] = at
            elif self.flow[at] > _LEAST_FLOW:
                used.append((-self.flow[at], int(at)))
        edges, cuts = vec[i64]([edge for _, edge in sorted(used)]), list[Row]()
        self.network.store.work += (len(self.flow) + 2 * len(edges) * self.size) >> 2
        for edge in edges:
            kept, merged = self.group[self.tails[edge]], self.group[self.heads[edge]]
            if kept != merged:
                for node in range(self.size):
                    if self.group[node] == merged:
                        self.group[node] = kept
                self._test(kept, edges, cuts)
        return cuts

    def _test(self, group: i64, used: vec[i64], cuts: list[Row]) -> None:
        """If the tour has a node on each side, either side has fewer of its edges than nodes."""
        inner: i64 = -1
        outer: i64 = -1
        members: i64 = 0
        excess = 0.0
        for node in range(self.size):
            if self.group[node] == group:
                members, excess = members + 1, excess - self.flow[node]
                inner = node if inner < 0 or self.flow[node] > self.flow[inner] else inner
            elif outer < 0 or self.flow[node] > self.flow[outer]:
                outer = node
        for edge in used:
            if self.group[self.tails[edge]] == group == self.group[self.heads[edge]]:
                excess += self.flow[edge]
        if outer < 0 or excess + self.flow[inner] + self.flow[outer] < 1.0 + _LEAST_VIOLATION:
            return
        side = 2 * members <= self.size  # The smaller one gives the same cut in fewer terms.
        terms = [(1, int(self.literals[inner])), (1, int(self.literals[outer]))]
        for at in range(len(self.flow)):
            if at < self.size:
                if (self.group[at] == group) == side:
                    terms.append((-1, int(self.literals[at])))
            elif (
                (self.group[self.tails[at]] == group)
                == side
                == (self.group[self.heads[at]] == group)
            ):
                terms.append((1, int(self.literals[at])))
        inside = [int(node) for node in range(self.size) if (self.group[node] == group) == side]
        cuts.append(Row(self.network, terms, 1, False, partial(self.tour.prove_cut, inside, terms)))
