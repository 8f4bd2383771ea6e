"""A MiniZinc model as ours. A solution is each variable that it declares without defining it."""

from __future__ import annotations

import re
from functools import partial
from typing import Any, cast

from ...constraints.logic import if_then_else
from ...core.domain import Domain
from ...core.expressions import Constant, Expr, Variable
from ...core.model import Model
from ...core.types import Condition
from ...puzzles.quotations import QuotedRule
from ...runtime.errors import ModelError, warn
from ..flatzinc.reader import read_flatzinc
from ..flatzinc.resolution import Contents
from ..flatzinc.unknowns import term
from ..flatzinc.values import Value, show
from .compiler import Compiler
from .declarations import declared_in
from .probe import Answers, Probe
from .quotations import Tracer
from .values import Impossible


def read_minizinc(compiler: Compiler) -> Model:
    variables, sources = declared_in(compiler)
    probe = Probe(variables)
    compiled = compiler.run("-c", texts=[probe.text])
    if compiled.warnings:
        warn(f"MiniZinc: {compiled.warnings}")
    printed = probe.printed_answers(compiled.printed)
    tracer = Tracer(compiler, probe.text, sources, compiled)

    def describe(model: Model, contents: Contents) -> None:
        tracer.conditions = {rule.line: rule.condition for rule in model.rules}
        model.rules = [QuotedRule.of(rule.condition, rule.line, tracer) for rule in model.rules]
        if contents.answers:
            values = _values(model, contents, probe, printed)
        else:  # MiniZinc has found that there is no solution.
            values = [Impossible(name) for name in variables]
        show(model, values)
        tracer.named = [variable for value in values for variable in value.variables]
        if model.shown is not None or len(model.variables) > len(contents.unknowns):
            by_index = {variable.index: variable for variable in tracer.named}
            model.shown = [by_index[index] for index in sorted(by_index)]

    try:
        return read_flatzinc(compiled.flatzinc, describe=describe)
    except ModelError as error:
        raise ModelError(_located(str(error), tracer, compiler.files[0])) from None


def _values(
    model: Model, contents: Contents, probe: Probe, printed: dict[int, list[Any]]
) -> list[Value]:
    lists = printed | {number: [*map(term, each)] for number, each in contents.answers.items()}
    zero_if_absent = {
        (id(term(posted.args[2])), id(term(posted.args[0])))
        for posted in contents.constraints
        if posted.name == "int_ne_reif" and posted.args[1] == 0
    }
    iterators = {number: iter(each) for number, each in lists.items()}
    return probe.values(Answers(iterators, partial(_optional, model, zero_if_absent)))


def _optional(
    model: Model, zero_if_absent: set[tuple[int, int]], name: str, occurs: Expr, value: Expr
) -> tuple[Expr, int]:
    """One term for an optional value, and its code for being absent.

    MiniZinc may leave the value free where it is absent, which would multiply the solutions.
    """
    if (id(occurs), id(value)) in zero_if_absent:
        return value, 0
    absent = min(value.lo, 0) - 1
    if not isinstance(occurs, Variable):
        return value if occurs.lo else Constant(absent), absent
    present = [(value.lo, value.hi)]
    if isinstance(value, Variable):
        present, value.name = [*value.domain.intervals], f"deopt({name})"
    code = model.hidden_var(name, Domain([(absent, absent), *present]))
    coded = if_then_else(cast(Condition, occurs), value, absent)
    model.add(code == coded, name=f"the declaration of {name}")
    return code, absent


def _located(fault: str, tracer: Tracer, file: str) -> str:
    """A fault in a line of the FlatZinc, as one in the model."""
    if not (found := re.fullmatch(r"line (\d+): (.*)", fault, re.DOTALL)):
        return f"{file}: {fault}"
    source, fault = tracer(int(found[1])), re.sub(r"^X_INTRODUCED_\d+_ is", "this needs", found[2])
    place = f"{source.file}:{source.line}: {source.text}" if source.line else file
    return f"{place}: {fault}"
