"""Clauses for logic gates and binary arithmetic. Literals are DIMACS's: n, or -n for its negation.

Every gate's output is defined both ways, so that it adds no solutions.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, final

from ..runtime.clock import Clock
from ..runtime.errors import Declined

TRUE: Final = 1
FALSE: Final = -1
MAX_CLAUSES: Final = 10_000_000
_CLAUSES_IN_AN_ADDER: Final = 14
#: The kinds of gate. A conjunction of two is a majority, whose first input is FALSE.
XOR: Final = 0
MAJORITY: Final = 1
EITHER: Final = 2

Weighted: TypeAlias = list[tuple[int, int]]  # (weight, literal)


def weighted(bits: Sequence[int], weight: int = 1) -> Weighted:
    return [(weight << place, bit) for place, bit in enumerate(bits)]


def ones_in(number: int) -> list[int]:
    """The places of its bits that are set, lowest first. It is not negative."""
    places = []
    while number:
        places.append(number.bit_length() - 1)
        number ^= 1 << places[-1]
    return places[::-1]


@final
class Gate:
    """`output` is `b ^ c`; or what most of `a`, `b` and `c` are; or `b if a else c`."""

    def __init__(self, kind: int, a: int, b: int, c: int, output: int) -> None:
        self.kind, self.a, self.b, self.c, self.output = kind, a, b, c, output


@final
class Gates:
    def __init__(self, clock: Clock, postpones: bool = False) -> None:
        """If it `postpones`, its gates of up to three inputs are only listed in `postponed`."""
        self.clock, self.postpones = clock, postpones
        self.variables = 1
        self.clauses: list[list[int]] = [[TRUE]]
        self.postponed: list[Gate] = []
        self._outputs: dict[tuple[int, int, int, int], int] = {}
        self._conjunctions: dict[frozenset[int], int] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def clause(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([literal for literal in literals if literal != FALSE] or [FALSE])
            if not len(self.clauses) & 4095:
                self.clock.tick()
                _check_size(len(self.clauses))

    def equate(self, a: int, b: int, when: int = TRUE) -> None:
        if a != b:
            self.clause(-when, -a, b)
            self.clause(-when, a, -b)

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = frozenset(literals) - {TRUE}
        if FALSE in inputs or len(inputs) < 3:
            few = [*inputs, TRUE, TRUE]
            return FALSE if FALSE in inputs else self.both(few[0], few[1])
        if inputs not in self._conjunctions:
            self._conjunctions[inputs] = output = self.fresh()
            self.clause(output, *[-literal for literal in inputs])
            for literal in inputs:
                self.clause(-output, literal)
        return self._conjunctions[inputs]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def both(self, a: int, b: int) -> int:
        return self.majority(FALSE, a, b)

    def xor(self, a: int, b: int) -> int:
        sign, low, high = 1 if (a > 0) == (b > 0) else -1, min(abs(a), abs(b)), max(abs(a), abs(b))
        if low in (TRUE, high):
            return -sign * (high if low == TRUE else TRUE)
        return sign * self._output(XOR, FALSE, low, high)

    def majority(self, a: int, b: int, c: int) -> int:
        if abs(a) > abs(b) or abs(b) > abs(c):
            return self.majority(b, a, c) if abs(a) > abs(b) else self.majority(a, c, b)
        if abs(b) in (abs(a), abs(c)):
            return b if b in (a, c) else c if b == -a else a
        return self._output(MAJORITY, a, b, c) if a < 0 else -self._output(MAJORITY, -a, -b, -c)

    def either(self, test: int, then: int, otherwise: int) -> int:
        if abs(test) == TRUE or then == otherwise:
            return then if test == TRUE else otherwise
        if abs(then) == TRUE:
            return self.majority(then, test * then, otherwise)
        if abs(otherwise) == TRUE:
            return self.majority(otherwise, -test * otherwise, then)
        return self._output(EITHER, test, then, otherwise)

    def _output(self, kind: int, a: int, b: int, c: int) -> int:
        if (output := self._outputs.get((kind, a, b, c))) is None:
            self._outputs[kind, a, b, c] = output = self.fresh()
            self.add(Gate(kind, a, b, c, output))
        return output

    def add(self, gate: Gate) -> None:
        if not self.postpones:
            self.spell_out(gate.kind, gate.a, gate.b, gate.c, gate.output)
            return
        self.postponed.append(gate)
        if not len(self.postponed) & 4095:
            self.clock.tick()
            _check_size(5 * len(self.postponed))

    def spell_out(self, kind: int, a: int, b: int, c: int, output: int) -> None:
        """Add the clauses of a gate."""
        if kind == XOR:
            self.equate(output, -c, b)
            self.equate(output, c, -b)
            return
        if kind == MAJORITY:
            for other in b, c:
                self.clause(-a, -other, output)
                self.clause(a, other, -output)
        else:
            self.equate(output, b, a)
            self.equate(output, c, -a)
        if kind == EITHER or a != TRUE:  # Or the clauses above imply it.
            self.clause(-b, -c, output)
        if kind == EITHER or a != FALSE:
            self.clause(b, c, -output)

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

    def total(self, terms: Weighted, width: int | None = None) -> list[int]:
        """The bits, lowest first, of a sum with positive weights; at most `width` of them."""
        columns: dict[int, deque[int]] = defaultdict(deque)
        for weight, literal in terms:
            for place in ones_in(weight) if literal != FALSE else []:
                columns[place].append(literal)
        bits: list[int] = []
        while columns and len(bits) != width:
            column = columns.pop(len(bits), deque())
            while len(column) > 1:
                a, b, c = column.popleft(), column.popleft(), column.popleft() if column else FALSE
                column.append(self.xor(self.xor(a, b), c))
                if len(bits) + 1 != width and (carry := self.majority(a, b, c)) != FALSE:
                    columns[len(bits) + 1].append(carry)
            bits.append(column.pop() if column else FALSE)
        return bits + [FALSE] * ((width or 0) - len(bits))

    def modular(self, terms: Weighted, width: int) -> list[int]:
        """The lowest bits of a sum with any weights.

        A run of ones in a weight becomes one addition and one subtraction, as in 7 = 8 - 1.
        """
        addends: Weighted = []
        constant, mask = 0, (1 << width) - 1
        for weight, literal in terms:
            if abs(literal) == TRUE:
                constant += weight * (literal == TRUE)
                continue
            _check_size(_CLAUSES_IN_AN_ADDER * len(addends))
            rest = weight
            while rest & mask:
                lowest = rest & -rest
                is_subtracted = rest & (2 * lowest) != 0 and rest != 3 * lowest
                addends.append((lowest, -literal if is_subtracted else literal))
                constant -= lowest if is_subtracted else 0
                rest += lowest if is_subtracted else -lowest
        return self.total([(constant & mask, TRUE), *addends], width)

    def multiplied(self, left: Weighted, right: Weighted, width: int) -> list[int]:
        """The lowest bits of the product of two numbers, each with its bits in order."""
        _check_size(_CLAUSES_IN_AN_ADDER * len(left) * len(right) // 2)
        terms = [
            (v * w, self.both(a, b))
            for place, (v, a) in enumerate(left)
            for w, b in right[: width - place]
        ]
        return self.modular(terms, width)

    def shifted(self, bits: list[int], amount: list[int], way: int, fill: int) -> list[int]:
        """A barrel shifter, to the right if `way` is 1 and to the left if it is -1."""
        for stage, is_moved in enumerate(amount):
            if is_moved != FALSE:
                filling = [fill] * (step := min(1 << stage, len(bits)))
                moved = bits[step:] + filling if way > 0 else filling + bits[: len(bits) - step]
                bits = [self.either(is_moved, a, b) for a, b in zip(moved, bits, strict=True)]
        return bits

    def looked_up(self, index: list[int], items: list[list[int]], lo: int, hi: int) -> list[int]:
        """The bits of the item at an index, which is sure to be from `lo` to `hi`."""
        cases = [(self.compared(index, "==", place), items[place]) for place in range(lo, hi + 1)]
        self.clause(*[chosen for chosen, _ in cases])
        places = range(len(items[0]))
        return [self.select([(chosen, item[at]) for chosen, item in cases]) for at in places]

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
            *less, fits = self.total([*weighted(rest), *complement, (1, TRUE)], width + 2)
            rest = [
                self.either(fits, after, before)
                for after, before in zip(less[:width], rest, strict=False)
            ]
            quotient.append(fits)
        return quotient[::-1], rest

    def compared(self, bits: Sequence[int], relation: str, bound: int) -> int:
        """A literal for `number <relation> bound`, where the relation is <= or ==."""
        if bound < 0 or bound >> len(bits):
            return TRUE if bound > 0 and relation == "<=" else FALSE
        if relation == "==":
            return self.all_of([x if bound >> place & 1 else -x for place, x in enumerate(bits)])
        holds = TRUE
        for place, bit in enumerate(bits):
            holds = (self.any_of if bound >> place & 1 else self.all_of)([-bit, holds])
        return holds

    def less(self, left: Sequence[int], right: Sequence[int], *, or_equal: bool) -> int:
        """A literal that compares two numbers of as many bits."""
        holds = TRUE if or_equal else FALSE
        for a, b in zip(left, right, strict=True):
            holds = self.majority(-a, b, holds)
        return holds

    def sum_compared(self, terms: Weighted, relation: str, bound: int) -> int:
        bound -= sum(weight for weight, _ in terms if weight < 0)
        positive = [(abs(weight), literal if weight > 0 else -literal) for weight, literal in terms]
        return self.compared(self.total(positive), relation, bound)


@final
class Netlist:
    """Gates that are yet to join a lowered model. Each of their literals is called a *wire*."""

    def __init__(self, clock: Clock) -> None:
        self.gates = Gates(clock, postpones=True)
        #: For each wire that the rest of the model can see, its variable there.
        self.variables: dict[int, int] = {}
        #: For each rule that has gates: how many gates and clauses came before it, and its place.
        self.rules: list[tuple[int, int, int]] = []
        #: What presolve has found a wire to be: TRUE or FALSE, and otherwise 0.
        self.values: list[int] = []


def _check_size(clauses: int) -> None:
    if clauses > MAX_CLAUSES:
        raise Declined(f"it would take over {MAX_CLAUSES:,} clauses")
