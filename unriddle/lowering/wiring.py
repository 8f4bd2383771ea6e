"""Joins logic gates, which number their literals as DIMACS does, to a lowered model."""

from __future__ import annotations

from itertools import pairwise
from typing import Final, final

from ..core.domain import Domain
from ..runtime.clock import Clock
from .builder import Builder, Infeasible
from .flat import NO_RULE
from .forms import Form, of_literal
from .gates import FALSE, TRUE, XOR, Gate, Netlist, Weighted
from .words import place_values

# With so few values, each bit is tied to the set of those that have it, and prunes them.
_FEW_VALUES: Final = 64


@final
class Wiring:
    """It gives the builder a netlist, which `post_gates` later turns into clauses."""

    def __init__(self, builder: Builder, clock: Clock) -> None:
        builder.netlist = self.netlist = Netlist(clock)
        self.builder, self.gates = builder, self.netlist.gates
        self._wires: dict[int, int] = {}  # Of each Boolean variable.
        self._digits: dict[int, Weighted] = {}

    def note_rule(self) -> None:
        """The gates from here on are for the rule that is being lowered."""
        rules, gates = self.netlist.rules, self.gates
        if not rules or rules[-1][2] != self.builder.rule:
            rules.append((len(gates.postponed), len(gates.clauses), self.builder.rule))

    def terms(self, form: Form) -> Weighted:
        """A form, as a sum of wires."""
        terms = [(form.constant, TRUE)]
        for variable, weight in form.weights.items():
            terms += [(weight * value, wire) for value, wire in self._digits_of(variable)]
        return terms

    def form(self, terms: Weighted) -> Form:
        form = Form({})
        for weight, wire in terms:
            form.add(weight, of_literal(self.literal(wire)))
        return self.builder.folded(form)

    def literal(self, wire: int) -> int:
        if abs(wire) == TRUE:
            return self.builder.decided(wire == TRUE)
        literal = _literal(self.builder, self.netlist, wire)
        self._wires[self.netlist.variables[abs(wire)]] = abs(wire)
        return literal

    def equate(self, left: list[int], right: list[int]) -> None:
        for a, b in zip(left, right, strict=True):
            if a == -b:
                raise Infeasible
            if a != b:
                self.gates.add(Gate(XOR, FALSE, a, b, FALSE))

    def _digits_of(self, variable: int) -> Weighted:
        builder, domain = self.builder, self.builder.domains[variable]
        if domain.size == 1:
            return [(domain.lo, TRUE)]
        if variable not in self._digits:
            values = place_values(domain.lo, domain.hi)
            if domain.size <= _FEW_VALUES:
                having = [Domain.of([n for n in domain if n & abs(value)]) for value in values]
                bits = [builder.member(variable, each) for each in having]
            else:
                bits = [builder.fresh(0, 1) for _ in values]
                builder.require(Form(dict(zip(bits, values, strict=True)) | {variable: -1}), "==")
            self._digits[variable] = list(zip(values, map(self._wire, bits), strict=True))
        return self._digits[variable]

    def _wire(self, literal: int) -> int:
        if literal < 0:
            return -self._wire(~literal)
        if (truth := self.builder.truth(literal)) is not None:
            return TRUE if truth else FALSE
        if literal not in self._wires:
            self._wires[literal] = self.gates.fresh()
            self.netlist.variables[self._wires[literal]] = literal
        return self._wires[literal]


def post_gates(builder: Builder) -> None:
    """Post the clauses of any netlist, but not of the gates whose outputs nothing needs."""
    if (netlist := builder.netlist) is None:
        return
    builder.netlist, gates = None, netlist.gates
    values = netlist.values + [0] * (gates.variables + 1 - len(netlist.values))

    def known(wire: int) -> int:
        return (values[wire] if wire > 0 else -values[-wire]) or wire

    for wire, variable in netlist.variables.items():
        if values[wire]:
            builder.clause([variable if values[wire] == TRUE else ~variable])
    is_needed, plain = _needed(netlist, values), gates.clauses
    bounds = [*netlist.rules, (len(gates.postponed), len(plain), NO_RULE)]
    for (first, start, rule), (last, stop, _) in pairwise(bounds):
        builder.rule, gates.clauses = rule, []
        for clause in plain[start:stop]:
            gates.clause(*map(known, clause))
        for gate in gates.postponed[first:last]:
            a, b, c, output = known(gate.a), known(gate.b), known(gate.c), known(gate.output)
            is_settled = bool(netlist.values) and abs(a) == abs(b) == abs(c) == abs(output) == TRUE
            if is_needed[abs(gate.output)] and not is_settled:
                gates.spell_out(gate.kind, a, b, c, output)
        for clause in gates.clauses:
            builder.clause([_literal(builder, netlist, wire) for wire in clause if wire != FALSE])
    builder.rule = NO_RULE


def _needed(netlist: Netlist, values: list[int]) -> list[bool]:
    is_needed = [value != 0 or wire in netlist.variables for wire, value in enumerate(values)]
    is_needed[TRUE] = True  # An equation is an xor gate whose output is FALSE.
    for clause in netlist.gates.clauses:
        for wire in clause:
            is_needed[abs(wire)] = True
    for gate in netlist.gates.postponed[::-1]:
        if is_needed[abs(gate.output)]:
            is_needed[abs(gate.a)] = is_needed[abs(gate.b)] = is_needed[abs(gate.c)] = True
    return is_needed


def _literal(builder: Builder, netlist: Netlist, wire: int) -> int:
    if (variable := netlist.variables.get(abs(wire))) is None:
        netlist.variables[abs(wire)] = variable = builder.fresh(0, 1)
    return variable if wire > 0 else ~variable
