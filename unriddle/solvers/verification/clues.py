"""Asks, again and again, whether some subset of a model's clues can be met."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from ...constraints.logic import all_of, implies
from ...core.clock import Clock
from ...core.errors import WrongAnswer
from ...core.expressions import Expr, Or, Variable
from ...core.model import Model
from ...core.walks import as_given
from ..registry import Solver
from .search import Assignment, VerifiedSearch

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
        self.search = VerifiedSearch(model, solver, clock)
        with self.search.asking("solve"), self.search.alarm():
            self.oracle = self.search.backend.incremental(self.search.job)
        self.asked = 0
        self.core: set[K] = (
            set()
        )  # After a question with no witness: clues that are enough for that.

    def witness(self, active: Iterable[K]) -> Assignment | None:
        """A solution that meets these clues, if there is one."""
        active = list(active)
        assumed = [switch for name in active for switch in self.switches[name]]
        chosen = {index for index, _ in assumed}
        assumed += [(index, 0) for index in self.selectors if index not in chosen]
        self.asked += 1
        self.clock.tick(f"{self.asked} subsets of the clues tried")
        with self.search.asking("solve"), self.search.alarm():
            values = self.oracle(assumed)
        core = set(self.search.job.stats.pop("core", assumed))
        if values is None:
            self.search.confirm_no_others(None)
            self.core = {name for name in active if core.intersection(self.switches[name])}
            return None
        assignment = self.search.verified(values)
        if any(assignment[index] != value for index, value in assumed):
            raise WrongAnswer(f"{self.search.solver} ignored an assumption")
        return assignment[: self.declared]

    def minimal_conflict(
        self, suspects: Sequence[K], needed: Sequence[K] = (), *, in_order: bool = False
    ) -> list[K]:
        """Suspects that cannot be met along with `needed`, but could without any one of them.

        Runs of suspects are dropped together while that works, so a small conflict is quick.
        `in_order` makes the result the same for every back end, by ignoring their cores.
        """
        kept, rest, run = list(needed), list(suspects), max(len(suspects) // 2, 1)
        while rest:
            if self.witness(kept + rest[run:]) is None:
                rest = [name for name in rest[run:] if in_order or name in self.core]
                run = max(min(2 * run, len(rest) // 2), 1)
            elif run == 1:
                kept.append(rest.pop(0))
            else:
                run //= 2
        return kept


def differs_from(assignment: Sequence[int], variables: Sequence[Variable]) -> Expr:
    return Or(variable != assignment[variable.index] for variable in variables)
