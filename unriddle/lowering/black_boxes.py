"""Tabulates a condition that can only be called, for a back end that cannot call it."""

from __future__ import annotations

import itertools

from ..constraints.tables import Rows, Table
from ..core.expressions import Expr
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from . import arithmetic
from .builder import Builder, Infeasible
from .flat import Native, Opaque
from .forms import Form, of_literal, of_variable

MAX_TABULATED = 1_000_000


def tabulate(builder: Builder, node: Expr, box: Opaque, clock: Clock, as_table: bool) -> None:
    """Post its rows as a table, or else as a lookup for each column."""
    if builder.combinations(box.variables) > MAX_TABULATED:
        raise Declined(
            f"{node!r} would take a table of over {MAX_TABULATED:,} rows: "
            "use backtrack, which calls it during search"
        )
    cases = itertools.product(*(builder.domains[variable] for variable in box.variables))
    rows = [(*case, int(bool(box.test(case)))) for case in clock.ticking(cases)]
    truth = builder.truth(box.literal)
    rows = [row for row in rows if truth is None or row[-1] == truth]
    if not rows:
        raise Infeasible
    forms = [*map(of_variable, box.variables), of_literal(box.literal)]
    if as_table:
        zeros = [0] * len(forms)
        variables = builder.distinct_variables(forms)
        builder.post(Native(Table(zeros, Rows(rows)), variables, zeros, "required", None))
        return
    chosen = of_variable(builder.fresh(0, len(rows) - 1))
    for form, column in zip(forms, zip(*rows, strict=True), strict=True):
        cells = [Form({}, cell) for cell in column]
        builder.require(form.minus(arithmetic.lookup(builder, chosen, cells)), "==")
