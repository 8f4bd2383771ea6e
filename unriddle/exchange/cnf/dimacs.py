"""DIMACS CNF, with comments that say how to read a solver's answer."""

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
