"""Which rule of the target a solution of the source breaks, as far as that needs no search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ...core.enumerations import plain_name
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.model import Rule
from ...core.numbers import spelt
from ...core.walks import conjuncts, scope
from ...runtime.clock import Clock
from .definitions import Definitions
from .links import Translation


def blame(
    translation: Translation, solution: Sequence[int], clock: Clock, *, assumed: bool
) -> Rule | str | None:
    """A rule that is false; or, in words, a value that the target does not have.

    It is None if only several rules together rule the solution out, through hidden variables.
    If the target's bounds are `assumed`, a rule is given only if it would be false with any bounds.
    """
    values: dict[int, int] = {}

    def is_known(term: Expr) -> bool:
        return all(x.index in values for x in scope(term))

    def value_of(term: Expr) -> int | None:
        variables = scope(term)
        return Program([term], variables).evaluate([values[x.index] for x in variables])[0]

    known = []
    for link, value in zip(translation.links, translation.values_in_target(solution), strict=True):
        term, fits = link.term, link.term.lo <= value <= link.term.hi
        if isinstance(term, Variable):
            fits = value in term.domain and values.setdefault(term.index, value) == value
            known.append(term)
        if not fits:
            (code,) = Program([link.cell.term], translation.source.variables).evaluate(solution)
            own = link.cell.names.get(cast(int, code), code)
            return f"{link.name} cannot be {spelt(plain_name(own))}"
    rules = translation.target.rules
    owners = {id(part): rule for rule in rules for part in conjuncts([rule.condition])}
    parts = conjuncts(translation.target.conditions)
    for variable, formula, part, _ in Definitions(parts, known, clock).found:
        if formula is not None and is_known(formula):
            if (value := value_of(formula)) is not None and value in variable.domain:
                values[variable.index] = value
            elif not assumed:  # Or else a wider range might hold it.
                return owners[id(part)]
    return next((owners[id(x)] for x in parts if is_known(x) and not value_of(x)), None)
