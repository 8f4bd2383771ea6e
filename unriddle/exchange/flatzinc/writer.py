"""A model as FlatZinc: in the standard's builtins alone, or with Gecode's own globals.

Every helper variable has bounds, since Gecode reports an overflow as "unsatisfiable".
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from ...core.arrays import Array
from ...core.domain import Domain
from ...core.expressions import Variable
from ...core.model import Model, Phase
from ...lowering import lower
from ...lowering.flat import Clause, Flat, kind
from ...lowering.presolve import Presolve
from ...runtime.clock import Clock
from ...runtime.garbage import collector_paused
from .gecode_globals import GECODE_POSTERS
from .primitives import POSTERS, Writer, spelt_set

# Past this Gecode does not fail: it silently finds no solution.
GECODE_LARGEST = 2**31 - 2

RESERVED = frozenset(
    [
        "ann",
        "annotation",
        "any",
        "array",
        "bool",
        "case",
        "constraint",
        "default",
        "diff",
        "div",
        "else",
        "elseif",
        "endif",
        "enum",
        "false",
        "float",
        "function",
        "if",
        "in",
        "include",
        "int",
        "intersect",
        "let",
        "list",
        "maximize",
        "minimize",
        "mod",
        "not",
        "of",
        "op",
        "opt",
        "output",
        "par",
        "predicate",
        "record",
        "satisfy",
        "set",
        "show",
        "solve",
        "string",
        "subset",
        "superset",
        "symdiff",
        "test",
        "then",
        "true",
        "tuple",
        "type",
        "union",
        "var",
        "variant_record",
        "where",
        "xor",
    ]
)


class Written(NamedTuple):
    """`outputs` gives, for each name that a solver will print, the indices of its variables."""

    text: str
    outputs: dict[str, list[int]]


@collector_paused()
def write_flatzinc(
    model: Model,
    clock: Clock,
    largest: int = GECODE_LARGEST,
    gecode: bool = False,
    level: str = "",
    over: Any = None,
    presolve: Presolve | None = None,
    select: str = "",
) -> Written:
    """`level` is the annotation for Gecode's globals, such as "domain".

    The search is the model's own, if it states one. `select` adds one over all of the variables.

    Given `over`, the file outputs no other variable that has no name, and so has as many solutions.
    """
    posters = POSTERS | GECODE_POSTERS if gecode else POSTERS
    flat = lower(model, posters, clock, largest, presolve)
    if flat.infeasible:
        flat = Flat([variable.domain for variable in model.variables])
        flat.primitives.append(Clause([]))
    writer = Writer(flat, f" :: {level}" * bool(level))
    for primitive in clock.ticking(flat.primitives):
        posters[kind(primitive)](writer, primitive)
    visible = model.variables if over is None else model.variables_of(over, "export")
    outputs, shown = _outputs(model, visible, writer)
    phases = list(model.phases)
    if select:
        weights = flat.significance()
        phases.append(Phase(sorted(visible, key=lambda v: -weights.get(v.index, 0)), select, "min"))
    # A solver repeats a solution for each value of a hidden variable that it is told to search.
    indices = {variable.index for variable in visible}
    searches = [
        f"int_search({writer.numbers(v.index for v in variables if v.index in indices)}, "
        f"{selection}, indomain_{choose}, complete)"
        for variables, selection, choose in phases
    ]
    goal = "satisfy" if flat.cost is None else f"minimize {writer.number(flat.cost)}"
    if model.objective is not None and flat.cost is not None and model.maximising:
        cost = flat.domains[flat.cost]
        gain = writer.fresh(Domain.between(-cost.hi, -cost.lo))
        writer.post("int_lin_eq", [1, 1], writer.numbers([flat.cost, gain]), 0)
        goal = f"maximize {writer.number(gain)}"
    solve = f"solve :: seq_search([{', '.join(searches)}]) {goal};" if phases else f"solve {goal};"
    lines = [*writer.declarations(), *shown, *writer.constraints, solve]
    return Written("\n".join(lines) + "\n", outputs)


def _outputs(
    model: Model, visible: list[Variable], writer: Writer
) -> tuple[dict[str, list[int]], list[str]]:
    """Each name is kept if FlatZinc allows it. What has no name is put in one array."""
    things = {} if "outputs" in model.notes else dict(model.named)
    listed = {v.index for thing in things.values() for v in model.variables_of(thing, "export")}
    if hidden := [variable for variable in visible if variable.index not in listed]:
        things["variables"] = Array(hidden, (len(hidden),))
    outputs: dict[str, list[int]] = {}
    lines = []
    for name, thing in things.items():
        variables = model.variables_of(thing, "export")
        label = re.sub(r"\W", "_", name, flags=re.ASCII)
        if not label[0].isalpha() or label in RESERVED or label.startswith("X_"):
            label = f"v_{label}"
        while label in outputs or (label != name and label in things):
            label += f"_{len(outputs)}"
        outputs[label] = indices = [variable.index for variable in variables]
        if isinstance(thing, Variable):
            number = writer.number(thing.index)
            lines.append(f"var {spelt_set(thing.domain)}: {label} :: output_var = {number};")
        else:
            shape = thing.shape if isinstance(thing, Array) else (len(indices),)
            axes = ", ".join(f"1..{size}" for size in shape)
            lines.append(
                f"array [1..{len(indices)}] of var int: {label} "
                f":: output_array([{axes}]) = {writer.numbers(indices)};"
            )
    return outputs, lines
