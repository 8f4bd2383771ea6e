"""Asks, again and again, whether some subset of a model's clues can be met."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from ..constraints.logic import all_of, implies
from ..core.clock import Clock
from ..core.errors import WrongAnswer
from ..core.expressions import Comparison, Constant, Expr, Variable
from ..core.model import Model
from ..solvers.registry import Solver
from .inquiry import Assignment, Inquiry

K = TypeVar("K", bound=Hashable)


class Clues(Generic[K]):
    """The model's own rules always hold. Each clue is switched on by assumptions."""

    def __init__(
        self, fixed: Model, clues: Mapping[K, Sequence[Expr]], solver: Solver | None, clock: Clock
    ) -> None:
        model = fixed.copy()
        self.declared, self.clock = len(model.variables), clock
        self.switches: dict[K, list[tuple[int, int]]] = {}
        self.selectors: list[int] = []
        for name, conditions in clues.items():
            givens = [given for condition in conditions if (given := as_given(condition))]
            if len(givens) < len(conditions):
                selector = model.bool_var(f" clue {len(self.selectors)}")
                model.add(implies(selector, all_of(conditions)))
                self.selectors.append(selector.index)
                givens = [(selector.index, 1)]
            self.switches[name] = givens
        self.inquiry = Inquiry(model, solver, clock)
        with self.inquiry.asking("solve"):
            self.oracle = self.inquiry.backend.incremental(self.inquiry.job)
        self.asked = 0

    def witness(self, active: Iterable[K]) -> Assignment | None:
        """A solution that meets these clues, if there is one."""
        assumed = [switch for name in active for switch in self.switches[name]]
        chosen = {index for index, _ in assumed}
        assumed += [(index, 0) for index in self.selectors if index not in chosen]
        self.asked += 1
        self.clock.tick(f"{self.asked} subsets of the clues tried")
        with self.inquiry.asking("solve"):
            values = self.oracle(assumed)
        if values is None:
            return None
        assignment = self.inquiry.verified(values)
        if any(assignment[index] != value for index, value in assumed):
            raise WrongAnswer(f"{self.inquiry.solver} ignored an assumption")
        return assignment[: self.declared]

    def minimal_conflict(self, suspects: Sequence[K], needed: Sequence[K] = ()) -> list[K]:
        """Suspects that cannot be met along with `needed`, though they could less any one of them.

        Runs of suspects are dropped together while that works, so few searches find a small conflict.
        """
        kept, rest, run = list(needed), list(suspects), max(len(suspects) // 2, 1)
        while rest:
            if self.witness(kept + rest[run:]) is None:
                rest, run = rest[run:], max(min(2 * run, (len(rest) - run) // 2), 1)
            elif run == 1:
                kept.append(rest.pop(0))
            else:
                run //= 2
        return kept


def as_given(condition: Expr) -> tuple[int, int] | None:
    """(variable index, value), if the condition just gives a variable one of its values."""
    if isinstance(condition, Comparison) and condition.relation == "==":
        variable, value = condition.args
        if (
            isinstance(variable, Variable)
            and isinstance(value, Constant)
            and value.lo in variable.domain
        ):
            return variable.index, value.lo
    return None
