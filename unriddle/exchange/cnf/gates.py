"""Clauses for logic gates and binary arithmetic. Literals are DIMACS's: n, or -n for its negation.

Every gate's output is defined both ways, so that it adds no solutions.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from ...runtime.clock import Clock
from ...runtime.errors import Declined

TRUE, FALSE = 1, -1
MAX_CLAUSES = 10_000_000

Weighted = list[tuple[int, int]]  # (weight, literal)


def weighted(bits: Sequence[int], weight: int = 1) -> Weighted:
    return [(weight << place, bit) for place, bit in enumerate(bits)]


class Gates:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.variables = 1
        self.clauses: list[list[int]] = [[TRUE]]
        self._known: dict[frozenset[int], int] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def clause(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([literal for literal in literals if literal != FALSE] or [FALSE])
            if not len(self.clauses) & 4095:
                self.clock.tick()
                if len(self.clauses) > MAX_CLAUSES:
                    raise Declined(f"it would take over {MAX_CLAUSES:,} clauses")

    def equate(self, a: int, b: int, when: int = TRUE) -> None:
        if a != b:
            self.clause(-when, -a, b)
            self.clause(-when, a, -b)

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = frozenset(literals) - {TRUE}
        if FALSE in inputs or len(inputs) < 2:
            return FALSE if FALSE in inputs else min(inputs, default=TRUE)
        if inputs not in self._known:
            self._known[inputs] = output = self.fresh()
            self.clause(output, *(-literal for literal in inputs))
            for literal in inputs:
                self.clause(-output, literal)
        return self._known[inputs]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def xor(self, a: int, b: int) -> int:
        if TRUE in (abs(a), abs(b)):
            return -a * b
        return self.select([(a, -b), (-a, b)])

    def select(self, cases: Sequence[tuple[int, int]], output: int | None = None) -> int:
        """The value of whichever case is chosen. Exactly one of the choosers is true."""
        if output is None:
            output = cases[0][1] if len({value for _, value in cases}) == 1 else self.fresh()
        for chosen, value in cases:
            self.equate(output, value, chosen)
        return output

    def at_most_one(self, literals: Sequence[int]) -> list[int]:
        """Returns the ladder that says, for each literal, that it or an earlier one is true."""
        ladder = [FALSE]
        for literal in literals:
            self.clause(-ladder[-1], -literal)
            ladder.append(self.any_of([ladder[-1], literal]))
        return ladder[1:]

    def total(self, terms: Weighted) -> list[int]:
        """The bits, lowest first, of a sum with positive weights."""
        columns: dict[int, deque[int]] = defaultdict(deque)
        for weight, literal in terms:
            for place in range(weight.bit_length()):
                if weight >> place & 1:
                    columns[place].append(literal)
        bits: list[int] = []
        while any(columns.values()):
            column = columns[len(bits)]
            while len(column) > 1:
                a, b, c = column.popleft(), column.popleft(), column.popleft() if column else FALSE
                odd = self.xor(a, b)
                column.append(self.xor(odd, c))
                columns[len(bits) + 1].append(self.select([(odd, c), (-odd, a)]))
            bits.append(column.pop() if column else FALSE)
        return bits

    def divided(
        self, dividend: Sequence[int], divisor: Sequence[int]
    ) -> tuple[list[int], list[int]]:
        """The bits of the quotient and the remainder, by long division."""
        width = len(divisor)
        # Added to a number, this sets bit `width + 1` if it is at least the divisor.
        complement = weighted([-bit for bit in [*divisor, FALSE]])
        quotient: list[int] = []
        rest: list[int] = []
        for brought_down in reversed(dividend):
            rest = [brought_down, *rest]
            *less, fits = self.total([*weighted(rest), *complement, (1, TRUE)])[: width + 2]
            rest = [
                self.select([(fits, after), (-fits, before)])
                for after, before in zip(less[:width], rest, strict=False)
            ]
            quotient.append(fits)
        return quotient[::-1], rest

    def compared(self, bits: Sequence[int], relation: str, bound: int) -> int:
        """A literal for `number <relation> bound`, where the relation is <= or ==."""
        if bound < 0 or bound >> len(bits):
            return TRUE if bound > 0 and relation == "<=" else FALSE
        if relation == "==":
            return self.all_of(
                bit if bound >> place & 1 else -bit for place, bit in enumerate(bits)
            )
        holds = TRUE
        for place, bit in enumerate(bits):
            holds = (self.any_of if bound >> place & 1 else self.all_of)([-bit, holds])
        return holds

    def sum_compared(self, terms: Weighted, relation: str, bound: int) -> int:
        bound -= sum(weight for weight, _ in terms if weight < 0)
        positive = [(abs(weight), literal if weight > 0 else -literal) for weight, literal in terms]
        return self.compared(self.total(positive), relation, bound)
