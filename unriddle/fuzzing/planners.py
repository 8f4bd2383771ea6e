"""Holds a back end to the plans and distances that plain Python gives."""

from __future__ import annotations

import warnings
from collections import Counter
from typing import Any

import unriddle as u

from ..solvers.protocol import Backend
from .plans import Plan
from .spaces import SpaceCase
from .trial import SECONDS_FOR_A_SMALL_MODEL, faults_in

_DRAWS = 3


def plan_faults(
    backend: Backend, case: SpaceCase, answered: Counter[str] | None = None, brief: bool = False
) -> list[str]:
    """As `trial.faults`. If `brief`, one that must unroll is asked only to list and to survey."""
    space, plain = case.space, case.board.plain
    options: dict[str, Any] = {"solver": backend, "time_limit": SECONDS_FOR_A_SMALL_MODEL}

    def read(plan: u.Solution) -> Plan:
        return plain(plan.assignment), plan.assignment[len(space.variables) :]

    def solving() -> str | None:
        result = u.solve(space, **options)
        if (claim := (result.status, result.objective)) != (
            truth := ("optimal" if case.plans else "unsatisfiable", case.cost)
        ):
            return f"it claims {claim}, and not {truth}"
        if result.solution is not None and (plan := read(result.solution)) not in case.plans:
            return f"{plan} is no cheapest plan"
        return None

    def listing() -> str | None:
        got, wanted = Counter(map(read, u.solutions(space, **options))), Counter(case.plans)
        missing, extra = list(wanted - got), list(got - wanted)
        return None if got == wanted else f"it lacks {missing[:3]}, and repeats or adds {extra[:3]}"

    def counting() -> str | None:
        total = u.count(space, **options)
        return None if total == len(case.plans) else f"it counts {total}, not {len(case.plans)}"

    def sampling() -> str | None:
        drawn = [*map(read, u.sample(space, _DRAWS, seed=0, **options))]
        is_right = len(drawn) == _DRAWS * bool(case.plans) and case.plans.issuperset(drawn)
        return None if is_right else f"it draws {drawn}"

    def surveying() -> str | None:
        found, wanted = u.reachable(space, **options), dict(Counter(case.costs.values()))
        if [*found.items()] != [*wanted.items()]:
            return f"its distances are {found}, not {wanted}"
        farthest = None if found.farthest is None else plain(found.farthest.assignment)
        is_right = case.costs.get(farthest or ()) == max(wanted, default=None)
        return None if is_right else f"{farthest} is not a farthest state"

    questions = {"list": listing, "reachable": surveying}
    if backend.takes_spaces or not brief:
        questions |= {"solve": solving, "count": counting, "sample": sampling}
    with warnings.catch_warnings():  # It need not see that a symmetry is true.
        warnings.filterwarnings("ignore", "the symmetry at .* is not used")
        return list(faults_in(questions, answered))
