"""A MiniZinc model with its data as a puzzle, by way of an installed MiniZinc.

A solution is each variable that the model declares without defining it.
"""

from __future__ import annotations

import inspect
import re
import shutil
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, cast

from ...constraints.logic import if_then_else
from ...core.domain import Domain
from ...core.expressions import Constant, Expr, Variable
from ...core.model import Model
from ...core.types import Condition
from ...puzzles.puzzle import Puzzle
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
from .source import Source
from .values import Impossible

#: Those who registered an earlier release have this folder's path in their configuration.
LIBRARY = Path(__file__).resolve().parents[2] / "terminal" / "verbs" / "mznlib"
#: Of its warnings, which may come once for each constraint.
_MOST_LINES = 30
SOLVER = {
    "id": "org.unriddle.unriddle",
    "name": "Unriddle",
    "version": sys.modules["unriddle"].__version__,
    "mznlib": str(LIBRARY),
}


def minizinc_puzzle(files: list[str], settings: list[str], named: Iterable[str]) -> Puzzle[...]:
    """Each setting, such as `n=8`, becomes a parameter of the puzzle, and so may be a sweep."""
    if not shutil.which("minizinc"):
        raise ModelError(
            f"{files[0]} needs MiniZinc: install it from minizinc.org, and put minizinc on the PATH"
        )
    for file in files:
        if not Path(file).is_file():
            raise ModelError(f"there is no file {file}: check its name and folder")
    names = dict.fromkeys(re.findall(r"(?:^|\0)([A-Za-z]\w*)\s*\0?=", "\0".join(settings)))
    if settings and not names:
        raise ModelError(f"{settings[0]!r} is no .dzn or .json file, and no value such as n=8")
    names |= dict.fromkeys(named)

    def build(**values: Any) -> Model:
        return _read(Compiler(files, values, SOLVER))

    parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    build.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    puzzle = Puzzle(build)
    puzzle.name = " ".join(files)
    puzzle.data = [file for file in files if not file.lower().endswith(".mzn")]
    return puzzle


def _read(compiler: Compiler) -> Model:
    variables, sources = declared_in(compiler)
    probe = Probe(variables)
    compiled = compiler.run("-c", texts=[probe.text])
    if compiled.warnings:
        lines = compiled.warnings.splitlines()
        more = [f"... and {len(lines) - _MOST_LINES:,} more lines"] * (len(lines) > _MOST_LINES)
        warn("MiniZinc: " + "\n".join(lines[:_MOST_LINES] + more))
    printed = probe.printed_answers(compiled.printed)
    tracer = Tracer(compiler, probe.text, sources, compiled)
    values: list[Value] = []

    def describe(model: Model, contents: Contents) -> None:
        tracer.conditions = {rule.line: rule.condition for rule in model.rules}
        model.rules = [QuotedRule.of(rule.condition, rule.line, tracer) for rule in model.rules]
        if contents.answers:
            values.extend(_values(model, contents, probe, printed))
        else:  # MiniZinc has found that there is no solution.
            values.extend(map(Impossible, variables))
        show(model, values)
        tracer.named = [variable for value in values for variable in value.variables]
        if model.shown is not None or len(model.variables) > len(contents.unknowns):
            by_index = {variable.index: variable for variable in tracer.named}
            model.shown = [by_index[index] for index in sorted(by_index)]

    try:
        model = read_flatzinc(compiled.flatzinc, describe=describe)
    except ModelError as error:
        raise ModelError(_located(str(error), tracer, compiler.files[0])) from None
    model.source = Source(model, values, variables, compiler, sources)
    return model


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
