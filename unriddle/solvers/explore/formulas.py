"""A register machine, for the guards and updates that no table can hold.

Whatever it cannot do in 64 bits, or at all, it leaves to `calls`.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from ...runtime.clock import allow_interruption
from .calls import Call
from .operators import Operator
from .terms import (
    ALL,
    ANY,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    CALL,
    CONSTANT,
    ELEMENT,
    MAXIMUM,
    MINIMUM,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    SUM,
    VARIABLE,
    WITHIN,
    Term,
    Terms,
)

# An instruction is a kind of term or one of these, the register that it fills, and three more.
_LOOK_UP: Final = 16
_REQUIRE: Final = 17
_STORE: Final = 18
_END: Final = 19

_LARGEST: Final = 1 << 62


@final
class Formulas:
    """The programs of many operators. Each is known by where its `code` begins."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.code, self.registers, self.tables = vec[i64](), vec[i64](), vec[i64]()
        self.runs: i64 = 0
        self.calls: list[Call] = []
        self._filled: dict[Term, int] = {}

    def add(self, operator: Operator) -> int:
        start, self._filled = len(self.code), {}
        for guard in operator.guards:
            if guard.kind == WITHIN and _fits(guard):
                self._emit(_REQUIRE, self._register(guard.args[0]), *guard.numbers)
            else:
                self._emit(_REQUIRE, self._register(guard), 1, 1)
        for target, formula in operator.formulas.items():
            field = self.terms.fields[target]
            sign = 1 << field.bits >> 1 if field.shift + field.bits == 64 else 0
            self._emit(_STORE, self._register(formula), field.offset, sign)
        self._emit(_END, 0, 0, 0)
        return start

    def run(self, at: i64, old: vec[i64], start: i64, new: vec[i64], place: i64) -> bool:
        """Whether the guards hold of the old row. If so, the codes are added to the new one."""
        self.runs += 1
        if not self.runs & 0x3FFF:
            allow_interruption()
        code, registers = self.code, self.registers
        while (kind := code[at]) != _END:
            a, b, c = code[at + 2], code[at + 3], code[at + 4]
            value: i64 = 0
            if kind == SUM:
                value = registers[a] + registers[b] * c
            elif kind == VARIABLE:
                value = ((old[start + (a >> 6)] >> (a & 63)) & b) + c
            elif kind == _REQUIRE:
                if not b <= registers[a] <= c:
                    return False
            elif kind == _STORE:
                new[place + (b >> 6)] += ((registers[a] ^ c) - c) << (b & 63)
            elif kind == _LOOK_UP:
                value = self.tables[((old[start + (a >> 6)] >> (a & 63)) & b) + c]
            elif kind == MINIMUM:
                value = min(registers[a], registers[b])
            elif kind == MAXIMUM:
                value = max(registers[a], registers[b])
            elif kind == WITHIN:
                value = i64(b <= registers[a] <= c)
            elif kind == ELEMENT:
                value = registers[
                    self.tables[b + (registers[a] if 0 <= registers[a] < c else i64(0))]
                ]
            elif kind == PRODUCT:
                value = registers[a] * registers[b]
            elif kind == BIT_AND:
                value = registers[a] & registers[b]
            elif kind == BIT_OR:
                value = registers[a] | registers[b]
            elif kind == BIT_XOR:
                value = registers[a] ^ registers[b]
            elif kind == CALL:
                value = self.calls[a].value(old, start)
            elif registers[b]:
                quotient = registers[a] // registers[b]
                value = quotient if kind == QUOTIENT else registers[a] - quotient * registers[b]
            registers[code[at + 1]] = value
            at += 5
        return True

    def _register(self, term: Term) -> int:
        """The one that holds the term's value, once the program so far has run."""
        if term not in self._filled:
            self._filled[term] = self._compute(term)
        return self._filled[term]

    def _compute(self, term: Term) -> int:
        kind, numbers = term.kind, term.numbers
        if kind == CONSTANT:
            return self._fresh(term.lo)
        if self.terms.can_tabulate(term) and max(-term.lo, term.hi) < _LARGEST:
            field, start = self.terms.fields[term.variable], len(self.tables)
            self.tables = extend(self.tables, self.terms.table_of(term))
            return self._emit(_LOOK_UP, field.offset, field.mask, start)
        if kind == CALL or not _fits(term):
            self.calls.append(Call(term, self.terms.layout))
            return self._emit(CALL, len(self.calls) - 1, 0, 0)
        if kind == VARIABLE:
            field = self.terms.fields[term.variable]
            return self._emit(VARIABLE, field.offset, field.mask, term.lo)
        args = [self._register(arg) for arg in term.args]
        if kind == WITHIN:
            return self._emit(WITHIN, args[0], *numbers)
        if kind == ELEMENT:
            start, self.tables = len(self.tables), extend(self.tables, args[1:])
            return self._emit(ELEMENT, args[0], start, len(args) - 1)
        if kind == SUM and (numbers[-1] or numbers[0] != 1):
            args, numbers = [self._fresh(numbers[-1]), *args], [1, *numbers]
        kind = MINIMUM if kind == ALL else MAXIMUM if kind == ANY else kind
        assert kind in (
            SUM,
            MINIMUM,
            MAXIMUM,
            PRODUCT,
            QUOTIENT,
            REMAINDER,
            BIT_AND,
            BIT_OR,
            BIT_XOR,
        )
        result = args[0]
        for place in range(1, len(args)):
            result = self._emit(kind, result, args[place], numbers[place] if kind == SUM else 0)
        return result

    def _fresh(self, value: int) -> int:
        self.registers = append(self.registers, value)
        return len(self.registers) - 1

    def _emit(self, kind: int, a: int, b: int, c: int) -> int:
        self.code = extend(self.code, [kind, register := self._fresh(0), a, b, c])
        return register


def _fits(term: Term) -> bool:
    """Whether it can be worked out from its operands in 64 bits."""
    sizes = [max(-each.lo, each.hi, 1) for each in [*term.args, term]]
    if term.kind == SUM:
        return (
            sum([abs(x) * size for x, size in zip(term.numbers, [*sizes[:-1], 1], strict=True)])
            < _LARGEST
        )
    return max(sizes) < _LARGEST
