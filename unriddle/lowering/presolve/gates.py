"""`gates`: settles what it can of the logic gates of words, before they become clauses.

Known bits are propagated, forwards and backwards, which undoes most generators and hashes of one
word. The xor gates that are left are linear equations modulo 2. Gaussian elimination solves those,
as search cannot once they are tangled.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..builder import Infeasible
from ..gates import EITHER, FALSE, MAJORITY, TRUE, XOR, Gate, Gates
from ..wiring import post_gates
from .draft import Draft
from .parities import implied_parities

# A truth table has a bit for each of the 16 ways to set a gate's wires. These are the rows in which
# each wire is true, and those that each kind of gate allows.
_A: Final = 0xAAAA
_B: Final = 0xCCCC
_C: Final = 0xF0F0
_OUTPUT: Final = 0xFF00
_ALLOWED: Final = {
    XOR: ~(_B ^ _C ^ _OUTPUT) & 0xFFFF,
    MAJORITY: ~((_A & _B | _A & _C | _B & _C) ^ _OUTPUT) & 0xFFFF,
    EITHER: ~((_A & _B | ~_A & _C) ^ _OUTPUT) & 0xFFFF,
}
_MOST_ELIMINATIONS: Final = 4


def run(draft: Draft) -> None:
    if (netlist := draft.builder.netlist) is None:
        return
    gates = netlist.gates
    known = _Propagation(draft, gates)
    for wire, variable in netlist.variables.items():
        if draft.domains[variable].size == 1:
            known.settle(wire if draft.domains[variable].lo else -wire)
    known.propagate()
    parities: list[list[int]] = []
    for _ in range(_MOST_ELIMINATIONS):
        parities = implied_parities(draft, known.open_xors())
        if not (units := [each for each in parities if len(each) == 1]):
            break
        for unit in units:
            known.settle(-unit[0])
        known.propagate()
        parities = []
    for first, *others in parities:
        total = FALSE
        for wire in others:
            total = gates.xor(total, wire)
        gates.add(Gate(XOR, FALSE, first, total, FALSE))
    netlist.values = [known.value(wire) for wire in range(len(known.values))]
    post_gates(draft.builder)


@final
class _Propagation:
    def __init__(self, draft: Draft, gates: Gates) -> None:
        self.draft, self.gates = draft, gates.postponed
        self.values = vec[i64]([0] * (gates.variables + 1))
        self.values[TRUE] = TRUE
        self.users: list[list[Gate]] = [[] for _ in range(gates.variables + 1)]
        for gate in self.gates:
            for wire in gate.a, gate.b, gate.c, gate.output:
                if abs(wire) != TRUE:
                    self.users[abs(wire)].append(gate)
        self.queue = [gate for gate in self.gates if gate.output == FALSE]

    def value(self, wire: i64) -> i64:
        return self.values[wire] if wire > 0 else -self.values[-wire]

    def settle(self, wire: i64) -> None:
        """Make it true."""
        if self.value(wire) == FALSE:
            raise Infeasible
        if not self.value(wire):
            self.values[wire if wire > 0 else -wire] = TRUE if wire > 0 else FALSE
            self.queue += self.users[wire if wire > 0 else -wire]

    def propagate(self) -> None:
        while self.queue:
            self.draft.spend(1)
            gate = self.queue.pop()
            rows: i64 = _ALLOWED[gate.kind]
            rows &= self._rows(gate.a, _A) & self._rows(gate.b, _B) & self._rows(gate.c, _C)
            rows &= self._rows(gate.output, _OUTPUT)
            if not rows:
                raise Infeasible
            self._narrow(gate.a, _A, rows)
            self._narrow(gate.b, _B, rows)
            self._narrow(gate.c, _C, rows)
            self._narrow(gate.output, _OUTPUT, rows)

    def _rows(self, wire: i64, when_true: i64) -> i64:
        """Those that its value leaves."""
        value = self.value(wire)
        return when_true if value == TRUE else ~when_true if value == FALSE else -1

    def _narrow(self, wire: i64, when_true: i64, rows: i64) -> None:
        if not rows & when_true:
            self.settle(-wire)
        elif not rows & ~when_true:
            self.settle(wire)

    def open_xors(self) -> list[list[int]]:
        """The wires of each xor gate that is not settled, with TRUE or FALSE for any that is."""
        return [
            [int(self.value(wire)) or wire for wire in (gate.b, gate.c, gate.output)]
            for gate in self.gates
            if gate.kind == XOR and not (self.value(gate.b) and self.value(gate.c))
        ]
