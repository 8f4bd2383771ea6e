"""Weighs back ends' reports against each other."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Literal, NamedTuple, TypeAlias, cast

from ..core.model import Model
from ..core.numbers import in_full
from ..core.rationals import written
from ..core.walks import postorder
from ..search.decomposition_faults import decomposition_fault
from ..search.standing import in_turn
from ..search.verified import Assignment
from .reports import SolverReport

Compared: TypeAlias = Literal[
    "solutions", "count", "optimum", "satisfiability", "distribution", "marginals", "classes"
]


class Conflict(NamedTuple):
    """`culprit` is who the evaluator shows to be wrong, where it can."""

    text: str
    culprit: str | None = None
    evidence: Assignment | None = None


def common_ground(reports: Sequence[SolverReport]) -> Compared | None:
    """The strongest thing that at least two of them settled."""
    if len(answered := [one.answered for one in reports if one.answered]) >= 2:
        return cast(Compared, answered[0])
    grounds: dict[Compared, Callable[[SolverReport], bool]] = {
        "solutions": lambda one: one.listed_all,
        "count": lambda one: one.count is not None,
        "optimum": lambda one: one.optimal,
        "satisfiability": lambda one: one.satisfiable is not None,
    }
    return next(
        (name for name, settled in grounds.items() if sum(map(settled, reports)) >= 2), None
    )


def conflicts(
    reports: Sequence[SolverReport], signs: Sequence[int], key: Callable[[Assignment], Assignment]
) -> list[Conflict]:
    """One conflict for each back end shown to be wrong; or one, if nobody can be blamed."""
    found = [
        Conflict(f"{one.name} {one.reason}", one.name, one.evidence) for one in reports if one.wrong
    ]
    for one, other in permutations(reports, 2):
        found += [] if one.wrong else _refutations(one, other, signs, key)
    blamed: dict[str, Conflict] = {}
    for conflict in sorted(found, key=lambda conflict: conflict.evidence is None):
        if conflict.culprit:
            blamed.setdefault(conflict.culprit, conflict)
    return list(blamed.values()) or found[:1]


def _refutations(
    one: SolverReport,
    other: SolverReport,
    signs: Sequence[int],
    key: Callable[[Assignment], Assignment],
) -> Iterator[Conflict]:
    """The ways in which `other` contradicts what `one` claims."""
    right = f"{other.name} found this, and the evaluator accepts it"
    if not other.satisfiable:
        return
    if one.satisfiable is False and other.witness is not None:
        yield Conflict(f"{one.name} claims no solution, but {right}", one.name, other.witness)
        return
    ours, theirs = ([*map(operator.mul, signs, each.objectives)] for each in (one, other))
    found = f"but {right}: {in_turn(other.objectives)}"
    if one.optimal and theirs and theirs < ours:
        claim = f"{one.name} claims that {in_turn(one.objectives)} is optimal"
        yield Conflict(f"{claim}, {found}", one.name, other.witness)
    elif one.bound is not None and theirs and theirs[0] < signs[0] * one.bound:
        claim = f"{one.name} claims that the objective cannot pass {written(one.bound)}"
        yield Conflict(f"{claim}, {found}", one.name, other.witness)
    if ours != theirs:
        return
    if one.kept_all:
        for solution in other.witness, *other.kept.values():
            if solution is not None and key(solution) not in one.kept:
                yield Conflict(f"{one.name} lacks a solution: {right}", one.name, solution)
                return
    if one.count is None:
        return
    counted = f"{one.name} counts {in_full(one.count)}"
    if other.listed > one.count:
        proved = other.distinct > one.count
        yield Conflict(
            f"{counted}, but {other.name} listed {other.listed}", one.name if proved else None
        )
    elif other.count not in (None, one.count):
        yield Conflict(f"{counted}, but {other.name} counts {in_full(other.count or 0)}")
    elif one.listed_all and other.listed_all and one.digest != other.digest:
        yield Conflict(f"{one.name} and {other.name} list different solutions")
    for term, counts in one.tallies.items():
        others = other.tallies.get(term, {})
        for value in counts | others if counts != others else ():
            if (own := counts.get(value, 0)) != others.get(value, 0):
                yield Conflict(
                    f"{one.name} counts {in_full(own)} with {term} = {value}, "
                    f"but {other.name} counts {in_full(others.get(value, 0))}"
                )
                return


def faulty_decomposition(model: Model, assignment: Assignment) -> str | None:
    """The first constraint whose decomposition and meaning differ on this assignment."""
    roots = model.conditions + model.objectives
    faults = (decomposition_fault(node, [assignment]) for node in postorder(roots))
    return next(filter(None, faults), None)
