"""Equations that matter only one way round, as `x == y` does in `b -> x == y`.

If any one solution will do, the other half of each need not be posted, and nothing then propagates
it. Its Boolean is put right afterwards. See Feydy and others, "Half reification and flattening".
"""

from __future__ import annotations

from ...lowering.flat import Clause, Flat, Linear, variable_of


def one_way_equations(flat: Flat, branched_on: list[int]) -> dict[Linear, bool]:
    """Each with the truth that its clauses ask of it. Nothing else mentions its Boolean."""
    reified: dict[int, Linear] = {}
    asked: set[int] = set()
    for each in flat.primitives:
        if isinstance(each, Linear) and each.relation == "==" and each.literal is not None:
            reified[variable_of(each.literal)] = each
    for each in flat.primitives if reified else []:
        if isinstance(each, Clause):
            asked.update(each.literals)
            continue
        for variable in each.mentions():
            if (equation := reified.get(variable)) is not None:
                if equation is not each or variable in equation.variables:
                    del reified[variable]
    for variable in [*branched_on, *([] if flat.cost is None else [flat.cost])]:
        reified.pop(variable, None)
    return {
        equation: equation.literal in asked
        for variable, equation in reified.items()
        if flat.domains[variable].size > 1 and not (variable in asked and ~variable in asked)
    }


def boolean_of(equation: Linear, truth: bool) -> tuple[int, int]:
    """The variable of its literal, and the value that gives that literal this truth."""
    literal = equation.literal or 0
    return variable_of(literal), int(truth == (literal >= 0))
