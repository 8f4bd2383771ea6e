"""DIMACS CNF, with comments that say how to read a solver's answer.

This is the input format of SAT solvers: a formula over numbered Boolean variables. A *literal* is a
variable's number, or its negative for "not". The formula has exactly one satisfying assignment for
each solution of your model, so a model counter (a #SAT solver) gives the right count.

The first comment gives the format's version, which is 1. The others say how to decode an answer:

- `c values NAME value:literal ...` means that the variable has the value whose literal is true.
- `c bits NAME least + literals` is used for a large domain. The value is `least` plus the binary
  number that the literals spell, lowest bit first.
- `c p show variables 0` is there if the model has hidden variables, as one read from FlatZinc may.
  Assignments that agree on those listed are then one solution, so use a counter that *projects* on
  them.

>>> from unriddle import export, load
>>> print(export(load("queens", 2), "dimacs"))
c unriddle cnf, version 1: one satisfying assignment for each solution
c values "q[0]" 0:-2 1:2
c values "q[1]" 0:-3 1:3
p cnf ...
"""

from __future__ import annotations

import json

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import Declined
from .encoding import Encoding


def write_dimacs(model: Model, clock: Clock) -> str:
    if model.objective is not None:
        raise Declined(
            "CNF has no objective, so its solutions would not be the model's: export to flatzinc, "
            "or in Python export model.restricted(), which leaves the objective out"
        )
    encoding = Encoding(model, clock)
    lines = ["c unriddle cnf, version 1: one satisfying assignment for each solution"]
    for variable, x in zip(model.variables, encoding.integers, strict=False):
        cases = [f"{value}:{x.equals(value)}" for value in x.values]
        kind, words = ("values", cases) if cases else ("bits", [x.domain.lo, "+", *x.bits])
        lines.append(f"c {kind} {json.dumps(variable.name)} {' '.join(map(str, words))}")
    lines.append(f"p cnf {encoding.gates.variables} {len(encoding.gates.clauses)}")
    if model.shown is not None:
        lines[0] += ", once projected on the variables after `c p show`"
        lines.append(f"c p show {' '.join(map(str, [*_spelling(model, encoding), 0]))}")
    lines += [f"{' '.join(map(str, clause))} 0" for clause in encoding.gates.clauses]
    return "\n".join(lines) + "\n"


def _spelling(model: Model, encoding: Encoding) -> list[int]:
    """The formula's variables that tell solutions apart, where the model has hidden ones."""
    shown = model.variables_of(model.shown or [], "export")
    integers = (encoding.integers[v.index] for v in shown)
    return sorted({abs(each) for x in integers for each in (x.literals if x.values else x.bits)})
