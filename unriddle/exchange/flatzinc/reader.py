"""A FlatZinc file as a model. Its solutions show, and are counted over, the output variables."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from ...core.domain import BOOLEAN
from ...core.limits import check_size
from ...core.model import CHOICES, SELECTIONS, AssumedBounds, Model, Rule
from ...runtime.errors import ModelError, warn
from ...runtime.garbage import collector_paused
from .bounds import ASSUMED_BOUND, infer_bounds
from .builtins import builtin
from .resolution import Contents
from .syntax import Application, name_of
from .unknowns import Posted, all_determined, term, unknowns_in
from .values import Axis, Indexed, Scalar, Value, item_names, show

_NEAREST: Final = {
    "most_constrained": "first_fail",
    "middle": "median",
    "interval": "split",
    "indomain": "min",
}


def read_flatzinc(
    text: str, file: str = "line", describe: Callable[[Model, Contents], None] | None = None
) -> Model:
    """The model. Its `notes["outputs"]` has a Shown for each of the file's outputs.

    Those are its names too, unless `describe` gives it others.
    """
    with collector_paused():
        contents = Contents(text)
        unbounded = infer_bounds(contents.unknowns, contents.constraints)
        model = _model(contents, file)
        (describe or _name_outputs)(model, contents)
    if unbounded:
        first = [each.variable.name for each in unbounded[:3]]
        names = ", ".join(first + ["..."] * (len(unbounded) > 3))
        doubt = f"nothing bounds {names}, so only values within ±{ASSUMED_BOUND:,} are tried"
        warn(f"{doubt}: declare a range to choose another")
        tried = [(each.lo, each.hi) for each in contents.unknowns]
        model.assumed = AssumedBounds(doubt, partial(_relaxation, text, tried))
    return model


def _relaxation(
    text: str, tried: list[tuple[int, int]], worst: int | None, listing: bool
) -> Model | None:
    """See `AssumedBounds`. The file is read again, since few files need this."""
    contents = Contents(text)
    goal, constraints = contents.goal, contents.constraints
    if worst is not None:  # This may bound what was unbounded, as it does a makespan.
        pair = [worst, goal.objective] if goal.sense == "maximize" else [goal.objective, worst]
        constraints.append(Posted(goal.line, "int_le", builtin("int_le", pair), pair))
    unbounded = set(infer_bounds(contents.unknowns, constraints))
    # A variable that no constraint mentions can take any value, and matters only if it is listed.
    matter = set(unknowns_in([posted.args for posted in constraints]))
    matter.update(contents.visible() if listing else [])
    if all(
        each not in matter or (each not in unbounded and lo <= each.lo and each.hi <= hi)
        for each, (lo, hi) in zip(contents.unknowns, tried, strict=True)
    ):
        return None
    for each in unbounded:
        each.domain = BOOLEAN
    contents.constraints = [c for c in constraints if unbounded.isdisjoint(unknowns_in(c.args))]
    goal.objective, goal.annotations = None, []
    return _model(contents, "line")


def _model(contents: Contents, file: str) -> Model:
    model, goal, feasible = Model(), contents.goal, contents.feasible
    check_size(variables=len(contents.unknowns))
    variables = model.variables
    for unknown in contents.unknowns:
        domain = unknown.domain
        if domain is None or not domain.size:
            domain, feasible = BOOLEAN, False
        unknown.variable = unknown.declared(len(variables), domain)
        variables.append(unknown.variable)
    model.add([] if feasible else False)
    rules, line = [], 0
    try:
        for posted in contents.constraints:
            line = posted.line
            if posted.name != "bool2int" or posted.args[0] is not posted.args[1]:
                rules.append(Rule(posted.condition(), None, file, line))
        line = goal.line
        _state_search(model, contents, goal.annotations)
    except ModelError as error:
        raise ModelError(f"line {line}: {error}") from None
    model._add_rules(rules)
    if goal.objective is not None:
        (model.maximize if goal.sense == "maximize" else model.minimize)(term(goal.objective))
    model.notes["outputs"] = {name: shown for name, (_, shown) in contents.outputs.items()}
    visible = set(contents.visible())
    if not all_determined(list(visible), contents.unknowns, contents.constraints):
        model.shown = [unknown.variable for unknown in contents.unknowns if unknown in visible]
    return model


def _name_outputs(model: Model, contents: Contents) -> None:
    values: list[Value] = []
    for name, (value, shown) in contents.outputs.items():
        if shown.indices is None:
            values.append(Scalar(name, term(value)))
        else:
            axes = [Axis(range(axis.lo, axis.hi + 1)) for axis in shown.indices]
            items = [
                Scalar(at, term(x)) for at, x in zip(item_names(name, axes), value, strict=True)
            ]
            values.append(Indexed(name, axes, items, shown.is_bool))
    show(model, values)


def _state_search(model: Model, contents: Contents, annotations: Any) -> None:
    for annotation in annotations if isinstance(annotations, list) else []:
        name = name_of(annotation)
        args = annotation.args if isinstance(annotation, Application) else []
        if args and name == "seq_search":
            _state_search(model, contents, args[0])
        elif len(args) >= 3 and name in ("int_search", "bool_search"):
            select, choose = _nearest(args[1], SELECTIONS), _nearest(args[2], CHOICES)
            asked = unknowns_in([contents.value(args[0])])
            model.search([each.variable for each in asked], select, choose)
        elif name:
            warn(f"the annotation {name} on the solve item is ignored")


def _nearest(annotation: Any, known: tuple[str, ...]) -> str:
    """A way of choosing that we lack gives way to the nearest."""
    word = name_of(annotation).removeprefix("indomain_")
    if (word := _NEAREST.get(word, word)) in known:
        return word
    warn(f"the search knows no {word}, and takes {known[0]} in its place")
    return known[0]
