"""Operators that lead from a state to those that come before it."""

from __future__ import annotations

from .layout import members
from .operators import CLASH, Operator


def count_reversed(operators: list[Operator]) -> int:
    """How many it would take; or -1 if a formula, or a large variable, hides what a value was."""
    count = 0
    for operator in operators:
        if operator.formulas or not (cases := operator.cases(_forgotten(operator))):
            return -1
        count += cases
    return count


def reversed_operators(operators: list[Operator]) -> list[Operator]:
    parts = [part for x in operators if x.cost != CLASH for part in x.split(_forgotten(x))]
    return [_reversed(part) for part in parts if part.changed]


def _forgotten(operator: Operator) -> list[int]:
    """The variables whose old codes cannot each be read off one new code, and must be guessed."""
    changed, readers = operator.changed, dict[int, list[list[int]]]()
    for source, table in operator.lookups.values():
        readers.setdefault(source, []).append(table)
    forgotten = [variable for variable in changed if variable not in readers]
    for source, tables in readers.items():
        codes = members(operator.allowed(source))
        is_one_to_one = len({tables[0][code] for code in codes}) == len(codes)
        if source not in changed or len(tables) > 1 or not is_one_to_one:
            forgotten.append(source)
    return forgotten


def _reversed(operator: Operator) -> Operator:
    back, changed = Operator(operator.fields, operator.move, operator.cost), operator.changed
    back.guards = operator.guards
    back.tests = {at: codes for at, codes in operator.tests.items() if at not in changed}
    for target, code in operator.writes.items():
        back.test(target, 1 << code)
    inverses = {}
    for target, (source, table) in operator.lookups.items():
        inverse = {table[code]: code for code in members(operator.allowed(source))}
        back.test(target, sum([1 << code for code in inverse]))
        inverses[source] = target, [inverse.get(x, 0) for x in range(operator.fields[target].size)]
    for variable in dict.fromkeys([*changed, *inverses]):
        if variable in inverses:
            back.look_up(variable, *inverses[variable])
        else:
            back.write(variable, operator.allowed(variable).bit_length() - 1)
    return back
