"""Disjoint paths, stated without the marks that say which path each node is on.

A fragment that has yet to meet an end would have to guess its mark, and so multiply the states.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...constraints.graphs.cycles import degrees
from ...constraints.graphs.disjoint_paths import DisjointPaths
from ...constraints.graphs.subgraphs import Ends, OnSubgraph, components
from ...core.domain import BOOLEAN
from ...core.expressions import BoolVariable, Expr, Truth, Variable
from ...core.walks import as_given
from .reformulation import Reformulation


class AnchoredCycles(OnSubgraph, parameters=["ends", "directed", "anchors"]):
    """The chosen edges form cycles, each through exactly one of the last few edges, its anchor."""

    def __init__(
        self, nodes: Sequence[Expr], edges: Sequence[Expr], ends: Ends, directed: bool, anchors: int
    ) -> None:
        super().__init__(nodes, edges, ends=ends)
        self.directed, self.anchors = directed, anchors

    def meaning(self, values: Sequence[int]) -> bool:
        nodes, edges = self.grouped(values)
        stars = degrees(nodes, edges, self.ends, self.directed)
        pieces = components(values, self.ends)
        anchored = {pieces[tail] for tail, _ in self.ends[-self.anchors :]}
        return (
            all(sum(star) == degree * node for node, star, degree in stars)
            and len(anchored) == self.anchors
            and anchored == set(pieces) - {None}
        )


def without_marks(
    whole: DisjointPaths, conditions: list[Expr], terms: list[Expr], first_index: int
) -> Reformulation | None:
    """Each path is a cycle through an anchor from its end to its start.

    None unless the model asks that they are all there.
    """
    marks = whole.variables[len(whole.edges) :]
    pairs = [path.ends or (0, 0) for path in whole.paths]
    ends = {(marks[end].index, mark) for mark, pair in enumerate(pairs, 1) for end in pair}
    stated = {*map(id, whole.stated)}
    others = [each for each in conditions if id(each) not in stated and as_given(each) not in ends]
    if not (stated <= {*map(id, conditions)} and ends <= {*map(as_given, conditions)}):
        return None
    count, cover = len(whole.edges), 0 not in marks[0].domain
    indices = range(first_index, first_index + count + (0 if cover else whole.size))
    variables: list[Variable] = [BoolVariable(index, whole.name, BOOLEAN) for index in indices]
    cycles = AnchoredCycles(
        [Truth(1)] * whole.size if cover else variables[count:],
        [*variables[:count], *[Truth(1)] * len(pairs)],
        [*whole.edges, *(pair[::-1] for pair in pairs)],
        whole.directed,
        len(pairs),
    )
    return Reformulation(
        variables, [cycles, *others], terms, partial(_restore, whole, variables[:count])
    )


def _restore(whole: DisjointPaths, edges: list[Variable], values: list[int]) -> None:
    for own, edge in zip(whole.variables, edges, strict=False):
        values[own.index] = values[edge.index]
    for own, value in zip(whole.variables, whole.values_for(whole.value(values)), strict=True):
        values[own.index] = value
