"""Shows at once that half of all sliding puzzles have no plan, and some of pegs and of lights.

A state is a vector of bits: one for each fact that it has, and one for whether some variables hold
an odd permutation. Every plan adds to it, modulo 2, some of what its operators can add.
"""

from __future__ import annotations

from typing import Final, final

from ..states import States
from .layout import Layout, members
from .operators import Operator, computed_by

_MOST_FACTS: Final = 5000
_MOST_ENDS: Final = 100


def parity_forbids(
    layout: Layout, operators: list[Operator], starts: States, goals: list[Operator]
) -> bool:
    """Whether, for each start and goal, their difference is no sum of the operators' changes."""
    fields = layout.fields
    if sum([len(x.values) for x in fields]) > _MOST_FACTS or starts.size * len(goals) > _MOST_ENDS:
        return False
    states = [layout.unpacked(starts.words, number) for number in range(int(starts.size))]
    vectors = _Vectors(layout, operators, states, goals)
    span = _spanning({}, [change for operator in operators for change in vectors.changes(operator)])
    for goal in goals:
        codes = {variable: members(goal.allowed(variable)) for variable in vectors.first}
        choices = [
            vectors.fact(at, x[0]) ^ vectors.fact(at, code) for at, x in codes.items() for code in x
        ]
        wider = _spanning(span.copy(), choices)
        end = vectors.of({at: fields[at].values[x[0]] for at, x in codes.items()})
        if not all(_reduced(wider, end ^ vectors.of(dict(enumerate(x)))) for x in states):
            return False
    return True


@final
class _Vectors:
    """The lowest bit is the sign of the `permuted` variables, which may be none."""

    def __init__(
        self,
        layout: Layout,
        operators: list[Operator],
        starts: list[list[int]],
        goals: list[Operator],
    ) -> None:
        self.fields, self.first, count = layout.fields, dict[int, int](), 1
        computed = computed_by(operators)
        for variable, field in enumerate(self.fields):
            if field.is_small and variable not in computed:
                self.first[variable], count = count, count + field.size
        fixed = [x for x in self.first if all(goal.allowed(x).bit_count() == 1 for goal in goals)]
        self.permuted = [x for x in fixed if any(x in operator.changed for operator in operators)]
        are_distinct = all(
            len({x[at] for at in self.permuted}) == len(self.permuted) for x in starts
        )
        if not are_distinct or any(self._permutation(each) is None for each in operators):
            self.permuted = []

    def fact(self, variable: int, code: int) -> int:
        return 1 << self.first[variable] + code if variable in self.first else 0

    def of(self, values: dict[int, int]) -> int:
        facts = sum([self.fact(at, self.fields[at].ranks[values[at]]) for at in self.first])
        return facts | _sign([values[at] for at in self.permuted])

    def changes(self, operator: Operator) -> list[int]:
        """What it adds in one case, and how that differs for each other code of each variable."""
        change, changed = _sign(self._permutation(operator) or []), operator.changed
        others: list[int] = []
        for target, code in operator.writes.items():
            change ^= self.fact(target, code)
        for variable in {*changed, *operator.sources}:
            readers = [(at, x.table) for at, x in operator.lookups.items() if x.source == variable]
            cases = []
            for code in members(operator.allowed(variable)):
                cases.append(self.fact(variable, code) if variable in changed else 0)
                for target, table in readers:
                    cases[-1] ^= self.fact(target, table[code])
            change ^= cases[0] if cases else 0
            others += [each ^ cases[0] for each in cases[1:]]
        return [change, *others]

    def _permutation(self, operator: Operator) -> list[int] | None:
        """Where each one's value comes from, if it only rearranges them."""
        permuted = set(self.permuted)
        sources = {target: source for source, target in operator.passes() if source in permuted}
        targets = sorted(permuted.intersection(operator.changed))
        images = [sources.get(target, -1) for target in targets]
        return images if sorted(images) == targets else None


def _sign(items: list[int]) -> int:
    """1 if it takes an odd number of swaps to sort them."""
    order, swaps = sorted(range(len(items)), key=items.__getitem__), 0
    for place in range(len(order)):
        while (other := order[place]) != place:
            order[place], order[other] = order[other], other
            swaps += 1
    return swaps & 1


def _spanning(basis: dict[int, int], vectors: list[int]) -> dict[int, int]:
    """A basis, by each vector's highest bit, that has these in its span too."""
    for vector in set(vectors):
        if rest := _reduced(basis, vector):
            basis[rest.bit_length()] = rest
    return basis


def _reduced(basis: dict[int, int], vector: int) -> int:
    """It is 0 just if the vector is in the span."""
    while vector.bit_length() in basis:
        vector ^= basis[vector.bit_length()]
    return vector
