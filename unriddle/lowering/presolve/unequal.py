"""Which variables are known to differ."""

from __future__ import annotations

from typing import Final, final

from ...constraints.difference import AllDifferent
from ...constraints.tables import Table
from ..flat import Combinations, Linear, Native, Primitive
from .draft import Draft

#: A set of values from a range this wide fits in a machine word.
WORD: Final = 62
_MOST_IN_A_CHAIN: Final = 16


def is_all_different(primitive: Primitive) -> bool:
    return (
        isinstance(primitive, Native)
        and type(primitive.node) is AllDifferent
        and primitive.literal is None
    )


@final
class Unequal:
    """A graph, whose edges come from all-differents, `!=`, chains of `<`, and tables of pairs."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.cliques: dict[int, list[list[int]]] = {}
        self.above: dict[int, list[int]] = {}
        self.below: dict[int, list[int]] = {}
        self.known: dict[int, set[int]] = {}
        for difference in draft.kinds().differences:
            self._note_difference(difference)
        for each in draft.kinds().natives:
            if is_all_different(each):
                if len(each.variables) <= WORD and len(set(each.offsets)) == 1:
                    self._note(each.variables)
            elif type(each.node) is Table and each.literal is None and len(each.variables) == 2:
                if each.node.rows.never_repeats:
                    self._note(each.variables)

    def _note(self, clique: list[int]) -> None:
        for variable in clique:
            self.cliques.setdefault(variable, []).append(clique)

    def _note_difference(self, linear: Linear) -> None:
        relation = self.draft.relation(linear)
        if relation == ("==" if linear.bound else "!="):
            self._note(linear.variables)
        elif relation == "<=" and linear.bound < 0:
            low, high = linear.variables if linear.weights[0] > 0 else linear.variables[::-1]
            self.above.setdefault(low, []).append(high)
            self.below.setdefault(high, []).append(low)

    def neighbours(self, variable: int) -> set[int]:
        if (found := self.known.get(variable)) is None:
            self.known[variable] = found = set()
            for clique in self.cliques.get(variable, []):
                found.update(clique)
            for steps in [self.above, self.below]:
                chain = [variable]
                for link in chain:
                    if len(chain) < _MOST_IN_A_CHAIN:
                        chain += steps.get(link, [])
                found.update(chain)
            found.discard(variable)
            self.draft.spend(len(found))
        return found

    def groups(self, variables: list[int]) -> list[list[int]]:
        """A partition into cliques. Each takes the best connected of those that are left."""
        groups, left = [], variables
        while left:
            group, candidates = [], left
            while candidates:
                among = set(candidates)
                degrees = [len(self.neighbours(each) & among) for each in candidates]
                if min(degrees) == len(candidates) - 1:
                    group += candidates
                    break
                group.append(best := candidates[degrees.index(max(degrees))])
                candidates = [each for each in candidates if each in self.neighbours(best)]
            groups.append(group)
            left = [each for each in left if each not in group]
        return groups

    def combinations(self, variables: list[int], origin: int, sets: list[int]) -> Combinations:
        """With the variables that differ from several of them, and so may lose a needed value."""
        domains, seen = self.draft.domains, dict[int, int]()
        for place, variable in enumerate(variables):
            for other in self.neighbours(variable):
                seen[other] = seen.get(other, 0) | 1 << place
        outsiders = [
            (other, bits)
            for other, bits in seen.items()
            if bits & (bits - 1) and domains[other].size > 1 and other not in variables
        ]
        return Combinations(variables, origin, sets, outsiders[:WORD])
