"""Restates a lowered model as the numbered primitives that a proof may cite.

Like the lowering, this is trusted: each solution of the model must give all of them a solution.

A part lists every variable, and only those other primitives that it uses. If the lowering itself
finds that there is no solution, its one primitive is an empty clause. Each line must be the one of
that number in the checker's own lowering, unless that is of another version. Each has a *rule*,
which says when it is *violated*. Some rules take *hints*, which say where to look and are sound
whatever they are, and some are *given* inequalities.

Each primitive's word is listed here with its groups, in brackets, and then the case in which it is
violated:

- `variable` (its view; the first and last of each run of values). No value is possible. Given
  inequalities, it makes the Booleans of its impossible values false, and propagates their sum.
- `cost` (its view). It has no rule. From here on, it is less than the claimed best.
- `clause` (views, one of which is true). It has no such case, but is propagated.
- `inequality` (a condition; views; weights; a bound on their sum). Likewise.
- `equation` (a Boolean; views; weights; the total that they have exactly when it is true). None is
  left of less, equal and greater. Less and greater are ruled out by the bounds, alone or added to
  one given. So is equal; or, with none given, by trying the values of all the terms but the widest,
  if there are at most 1,000,000 ways.
- `member` (a Boolean and a view; runs of values). The Boolean is fixed, and no possible value fits
  it.
- `product` (the result and two factors). For each sign of each factor, the products miss the
  result's bounds. Or a factor has two values, and an inequality given rules out each.
- `minimum` (the result and the others). All of the others are above the result.
- `lookup` (the result, the index and the options). Each possible option's bounds miss the result's,
  or share one value that is not possible for both.
- `rows`, `table` (a group for each row. Views; the number of their `rows`). No row is possible.
- `all_different` (views; an offset for each). More terms are confined to a set of values than it
  has values. The set is the values of the hinted terms, or else of all.
- `inverse` (two groups of views). For the hints `i j`, one of `forth[i] == j` and `back[j] == i` is
  sure and the other impossible.
- `circuit` (the successors). Some node cannot be reached from the hinted one.
- `cumulative` (starts; durations; demands; the capacity). In the hinted window, the tasks that run
  throughout and one that must meet it need too much. Or, given inequalities that rule out both of
  their orders, the two hinted tasks do.
- `rectangles` (xs; ys; widths; heights). The inequalities given rule out each way for the hinted
  two to be apart.
- `connected` (nodes; edges; a condition; the ends of each edge). Two chosen nodes cannot be joined.
- `piece` (nodes; edges; a size; the ends). Some chosen node cannot be joined to the first within
  that many nodes.
- `acyclic` (nodes; edges; a condition; the ends). The hinted edge closes a cycle of what is chosen.
- `cycle` (nodes; edges; the ends). Two chosen nodes cannot be joined. Or the hinted edge is chosen,
  and is a bridge, or leads to a fork, or is on a loop that misses a chosen node.
- `sizes` (nodes; edges; sizes; the ends; the node of each size). The hinted node's piece is too
  large for one of its sizes, or has too little room.

Some constraints are restated in these terms, with more variables that the others determine. A table
gains a column that numbers its rows. `regular` is a table for each step. `no_overlap` is a
`cumulative` of capacity 1. `component_sizes` with `one_each` has a Boolean for each node being in
each `piece`.

When any model comes to have other primitives, raise `LOWERING`, and run
`tests/proofs/proved_models.py` to add specimens beside the old ones. A test notices such a change.
A rule may be made stronger, but never weaker, or stored proofs would fail.
"""

from __future__ import annotations

import hashlib
from typing import Any, Final, final

from ..constraints.automata import Regular
from ..constraints.difference import AllDifferent
from ..constraints.graphs.components import ComponentSizes
from ..constraints.graphs.connectivity import Acyclic, Connected
from ..constraints.graphs.cycles import Cycle, degrees
from ..constraints.packing import NoOverlap2d
from ..constraints.permutations import Circuit, Inverse
from ..constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ..constraints.tables import Table
from ..core.domain import BOOLEAN, Domain
from ..lowering import flat
from ..lowering.partitions import Partition
from ..lowering.views import TRUE, grouped_views, mirrored, normalised, view_of, view_of_literal
from ..runtime.clock import Clock

#: Raise it whenever any model comes to have other primitives than it had.
LOWERING: Final = 1


@final
class Primitive:
    """A line of a proof: groups of views, and then groups of other numbers."""

    def __init__(self, kind: str, views: list[list[int]], numbers: list[list[int]]) -> None:
        self.kind, self.views, self.numbers = kind, views, numbers


@final
class Primitives:
    """Each one's number is its place in `all`. The lowered model's variables come first."""

    def __init__(self, lowered: flat.Flat, clock: Clock) -> None:
        self.domains = lowered.domains
        self.all = [Primitive("", [], [])]
        #: The number of each variable's own primitive.
        self.variables: list[int] = []
        #: For each of the lowered model's: the first and last that restate it, and the main one.
        self.places: dict[flat.Primitive, tuple[int, int, int]] = {}
        self._shared: dict[Any, int] = {}
        self._restate(lowered, clock)

    def line(self, number: int) -> bytes:
        """That of the primitive with this number; empty if there is none."""
        if not 0 < number < len(self.all):
            return b""
        primitive = self.all[number]
        groups = [" ".join([str(each) for each in g]) for g in primitive.views + primitive.numbers]
        return ";".join([f"{primitive.kind} {number}", *groups]).encode()

    def heading(self, clock: Clock) -> bytes:
        """The line that begins their part of a proof, with a checksum of them all."""
        checksum = hashlib.sha256()
        for number in clock.ticking(range(1, len(self.all))):
            checksum.update(self.line(number) + b"\n")
        return f"part {checksum.hexdigest()}".encode()

    def _restate(self, lowered: flat.Flat, clock: Clock) -> None:
        if lowered.infeasible:
            self._clause([])
            return
        for domain in lowered.domains:
            self._variable(domain)
        if lowered.cost is not None:
            self._add("cost", [[view_of(lowered.cost)]], [])
        for each in clock.ticking(lowered.primitives):
            first = len(self.all)
            main = self._native(each) if isinstance(each, flat.Native) else self._basic(each)
            self.places[each] = first, len(self.all) - 1, main

    def number_of_variable(self, view: int) -> int:
        return self.variables[(view >> 1) - 1]

    def _basic(self, primitive: flat.Primitive) -> int:
        if isinstance(primitive, flat.Linear):
            return self._linear(primitive)
        if isinstance(primitive, flat.Clause):
            return self._clause([view_of_literal(each) for each in primitive.literals])
        views = [view_of(variable) for variable in primitive.mentions()]
        if isinstance(primitive, flat.Member):
            boolean = view_of_literal(primitive.literal)
            return self._add("member", [[boolean, views[0]]], [_pairs(primitive.values.intervals)])
        if isinstance(primitive, flat.Extreme):
            views = views if primitive.least else mirrored(views)
            for view in views[1:]:
                self._inequality(TRUE, [views[0], view ^ 1], [1, 1], 1)
            return self._add("minimum", [views], [])
        return self._add("product" if isinstance(primitive, flat.Times) else "lookup", [views], [])

    def _linear(self, linear: flat.Linear) -> int:
        views, weights, bound = normalised(linear)
        boolean = view_of_literal(linear.literal)
        if linear.relation == "<=":
            main = self._inequality(boolean, views, weights, bound)
            if boolean != TRUE:
                self._inequality(boolean ^ 1, mirrored(views), weights, sum(weights) - bound - 1)
            return main
        equal = boolean if linear.relation == "==" else boolean ^ 1
        self._equality(equal, views, weights, bound)
        variables = [view_of(variable) for variable in linear.variables]
        return self._add("equation", [[equal], variables], [linear.weights, [linear.bound]])

    def _native(self, native: flat.Native) -> int:
        kind, groups = flat.kind(native), grouped_views(native)
        if kind is AllDifferent or kind is Circuit:
            main = self._add("all_different", groups, [native.offsets])
            return main if kind is AllDifferent else self._add("circuit", groups, [])
        if kind is Table:  # A last column numbers the rows.
            rows = native.node.rows
            if rows not in self._shared:
                numbered = [[*row, number] for number, row in enumerate(rows.ordered)]
                self._shared[rows] = self._add("rows", [], numbered)
            chosen = self._variable(Domain.between(0, len(rows.ordered) - 1))
            return self._add("table", [[*groups[0], chosen]], [[self._shared[rows]]])
        if kind is Regular:
            return self._regular(native.node, groups[0])
        if kind is NoOverlap:
            return self._add("cumulative", [*groups, [TRUE] * len(groups[0]), [TRUE]], [])
        if kind is OptionalNoOverlap:
            return self._add("cumulative", [*groups, [TRUE]], [])
        if kind is Cycle:
            return self._cycle(native.node, groups[0], groups[1])
        if kind is ComponentSizes:
            return self._sizes(native, groups[0], groups[1], groups[2])
        if kind is Connected or kind is Acyclic:
            condition = view_of_literal(native.literal)
            return self._add(_NAMES[kind], [*groups, [condition]], [_pairs(native.node.ends)])
        return self._add(_NAMES[kind], groups, [])

    def _regular(self, node: Any, letters: list[int]) -> int:
        """A table for each step: a state, a letter, the next state, and a number for those two."""
        count = len(node.moves)
        rows = [[tail, value, head, tail * count + head] for tail, value, head in node.transitions]
        moves = self._add("rows", [], rows)
        between = [Domain.between(0, count - 1)] * (len(letters) - 1)
        domains = [Domain.between(0, 0), *between, Domain.of(node.accepting)]
        states = [self._variable(domain) for domain in domains]
        edges = [self._variable(Domain.between(0, count * count - 1)) for _ in letters]
        for at, letter in enumerate(letters):
            self._add("table", [[states[at], letter, states[at + 1], edges[at]]], [[moves]])
        return len(self.all) - len(letters)

    def _cycle(self, node: Any, nodes: list[int], edges: list[int]) -> int:
        self._clause(nodes)
        for chosen, star, degree in degrees(nodes, edges, node.ends, node.directed):
            self._equality(TRUE, [*star, chosen ^ 1], [*[1] * len(star), degree], degree)
        return self._add("cycle", [nodes, edges], [_pairs(node.ends)])

    def _sizes(
        self, native: flat.Native, nodes: list[int], edges: list[int], sizes: list[int]
    ) -> int:
        sized = list(native.node.sized)
        for place, node in enumerate(sized):
            self._clause([nodes[node] ^ 1, sizes[place]])
            self._clause([nodes[node], sizes[place] ^ 1])
        if native.node.one_each:
            return self._partition(Partition(native, self.domains, self._boolean))
        key = (native.node.ends, *nodes, *edges)  # The sizes on one subgraph are one primitive.
        if key not in self._shared:
            ends = _pairs(native.node.ends)
            self._shared[key] = self._add("sizes", [nodes, edges, []], [ends, []])
        shared = self.all[self._shared[key]]
        shared.views[2] += sizes
        shared.numbers[1] += sized
        return self._shared[key]

    def _partition(self, partition: Partition) -> int:
        for clause in partition.clauses:
            self._clause(clause)
        for members in partition.owners:
            self._inequality(TRUE, members, [1] * len(members), 1)
        for piece in partition.pieces:
            self._equality(
                TRUE, [*piece.members, piece.size ^ 1], [1] * (len(piece.members) + 1), 1
            )
        for piece in partition.pieces:
            self._add("piece", [piece.members, piece.edges, [piece.size]], [_pairs(piece.ends)])
        return len(self.all) - len(partition.pieces)

    def _variable(self, domain: Domain) -> int:
        view = view_of(len(self.variables))
        self.variables.append(self._add("variable", [[view]], [_pairs(domain.intervals)]))
        return view

    def _boolean(self) -> int:
        return self._variable(BOOLEAN)

    def _clause(self, booleans: list[int]) -> int:
        return self._add("clause", [booleans], [])

    def _inequality(self, condition: int, views: list[int], weights: list[int], bound: int) -> int:
        return self._add("inequality", [[condition], views], [weights, [bound]])

    def _equality(self, condition: int, views: list[int], weights: list[int], bound: int) -> None:
        self._inequality(condition, views, weights, bound)
        self._inequality(condition, mirrored(views), weights, sum(weights) - bound)

    def _add(self, kind: str, views: list[list[int]], numbers: list[list[int]]) -> int:
        self.all.append(Primitive(kind, views, numbers))
        return len(self.all) - 1


_NAMES: Final[dict[type, str]] = {
    Acyclic: "acyclic",
    Connected: "connected",
    Cumulative: "cumulative",
    Inverse: "inverse",
    NoOverlap2d: "rectangles",
}


def _pairs(pairs: Any) -> list[int]:
    return [number for pair in pairs for number in pair]
