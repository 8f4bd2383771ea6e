"""`cliques`: terms that differ a pair at a time become an `all_different`, which can count."""

from __future__ import annotations

from typing import Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.difference import AllDifferent
from ..flat import Native, Primitive
from .draft import Draft

_FEWEST: Final = 4
# It looks at so many edges, and at more for each that it gets into a clique.
_WORK: Final = 3000
_WORK_FOR_AN_EDGE: Final = 40

#: A variable and a constant to add to it.
_Term: TypeAlias = tuple[int, int]


def run(draft: Draft) -> None:
    if (poster := draft.posters.get(AllDifferent)) is not None:
        graph = _Graph(draft, poster.offsets)
        graph.cover()
        draft.drop(graph.covered)


@final
class _Graph:
    def __init__(self, draft: Draft, offsets: bool) -> None:
        self.draft, self.covered = draft, set[Primitive]()
        self.known: dict[int, dict[_Term, Primitive]] = {}
        self.unequal = [
            each
            for each in draft.kinds().differences
            if (offsets or not each.bound) and draft.relation(each) == "!="
        ]
        # An *end* is twice an edge's place, plus its variable's. Those of a variable are linked.
        self.degrees = vec[i64]([0] * len(draft.domains))
        self.first_end = vec[i64]([-1] * len(draft.domains))
        self.next_end = vec[i64]([-1] * (2 * len(self.unequal)))
        for end in range(len(self.next_end) - 1, -1, -1):
            variable: i64 = self.unequal[end >> 1].variables[end & 1]
            self.next_end[end], self.first_end[variable] = self.first_end[variable], end
            self.degrees[variable] += 1

    def edges(self, variable: int) -> dict[_Term, Primitive]:
        """The terms that it differs from, each with the primitive that says so."""
        if (edges := self.known.get(variable)) is None:
            self.known[variable] = edges = {}
            end = self.first_end[variable]
            while end >= 0:
                each, own = self.unequal[end >> 1], end & 1
                edges[each.variables[1 - own], each.bound * each.weights[own]] = each
                end = self.next_end[end]
        return edges

    def cover(self) -> None:
        """Greedily, from the variables with the most edges."""
        degrees = {at: int(n) for at, n in enumerate(self.degrees) if n >= _FEWEST - 1}
        work = 0
        for variable in sorted(degrees, key=degrees.__getitem__, reverse=True):
            for term, primitive in self.edges(variable).items():
                if primitive not in self.covered:
                    work += degrees[variable]
                    self.draft.spend(degrees[variable])
                    if len(clique := self._grown(variable, term)) >= _FEWEST:
                        self._post(clique)
                    if work > _WORK + _WORK_FOR_AN_EDGE * len(self.covered):
                        return

    def _grown(self, first: int, second: _Term) -> list[_Term]:
        """A maximal clique with that edge. It prefers the edges that no clique has yet."""
        clique, edges = [(first, 0), second], self.edges(first)
        candidates = self._common(list(edges), second)
        fresh = [term for term in candidates if edges[term] not in self.covered]
        candidates = fresh + [term for term in candidates if edges[term] in self.covered]
        while candidates:
            clique.append(candidates[0])
            candidates = self._common(candidates, candidates[0])
        return clique

    def _common(self, candidates: list[_Term], member: _Term) -> list[_Term]:
        edges, shift = self.edges(member[0]), member[1]
        return [term for term in candidates if (term[0], term[1] - shift) in edges]

    def _post(self, clique: list[_Term]) -> None:
        """Unless other cliques have most of its edges already."""
        edges = [
            self.edges(x)[y, offset - shift]
            for place, (x, shift) in enumerate(clique)
            for y, offset in clique[:place]
        ]
        self.draft.spend(len(edges))
        if 3 * sum([each not in self.covered for each in edges]) > len(edges):
            self.covered.update(edges)
            variables, offsets = [term[0] for term in clique], [term[1] for term in clique]
            node = AllDifferent([0] * len(clique))
            self.draft.builder.post(Native(node, variables, offsets, "required", None))
