"""States a model as a python-constraint Problem, and searches it."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import Any

import constraint

from ...constraints.difference import AllDifferent, AllEqual
from ...constraints.graphs.routes import Steps, UndirectedCircuit
from ...constraints.ordering import Increasing
from ...constraints.permutations import Circuit
from ...core.conditions import Comparison
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.walks import conjuncts, linear_form, scope
from ...runtime.errors import Declined
from ..events import Statistic
from ..protocol import Job, Values
from .checks import (
    Better,
    Check,
    ConditionCheck,
    Differs,
    Entries,
    FirstFail,
    LinearCheck,
    Unseen,
    Watch,
)

# The library holds each domain as a list, and saves every open domain at every node.
MAX_VALUES = 3_000_000
MAX_VARIABLES = 5_000


def search(job: Job, select: str, improving: bool = False) -> Iterator[Values]:
    model = job.model
    if not hasattr(constraint, "OptimizedBacktrackingSolver"):
        raise Declined(
            "the old python-constraint package hides python-constraint2: "
            "uninstall both, then install python-constraint2"
        )
    if len(model.variables) > MAX_VARIABLES:
        raise Declined(f"it takes at most {MAX_VARIABLES:,} variables")
    if sum(variable.domain.size for variable in model.variables) > MAX_VALUES:
        raise Declined(f"it lists every domain, and takes at most {MAX_VALUES:,} values in all")
    settings = {"select": select, "projected_variables_first": bool(job.over)}
    job.report(Statistic("settings", {name: value for name, value in settings.items() if value}))
    statement = _Statement(job)
    if not statement.feasible:
        return
    better = Better(model.cost) if improving and model.cost is not None else None
    watch, unseen = Watch(job.clock), None if job.over is None else Unseen(job.over)
    everything = list(range(len(model.variables)))
    guards = [(check, everything) for check in (watch, unseen, better) if check]
    checks, shown, order = [*guards, *statement.checks], set(job.over or []), None
    if select:
        digits = {index for index in everything if statement.significance[index]}
        chooser = FirstFail(statement.order(job.over or []), shown, digits)
        checks.append((chooser, everything))
        order = chooser.order
    problem = constraint.Problem(_Ordered(shown, order))
    for index, values in enumerate(statement.domains):
        problem.addVariable(index, values[::-1] if select else values)  # It tries the last first.
    for check, variables in checks:
        problem.addConstraint(check, variables)
    job.translated()
    # With no variables the library finds no solution, where there is one.
    for found in problem.getSolutionIter() if everything else [{}]:
        job.stats["nodes"] = watch.nodes
        if unseen:
            unseen.last = [found[index] for index in unseen.over]
        if better:
            if (cost := better.cost(found)) is None:
                continue
            better.best = cost
        yield [found[index] for index in everything]


class _Ordered(constraint.OptimizedBacktrackingSolver):  # type: ignore[misc]
    """Unless it is given an order, it keeps the library's, with the variables `shown` first."""

    def __init__(self, shown: set[int], order: list[int] | None) -> None:
        super().__init__()
        self.shown, self.order = shown, order

    def getSortedVariables(self, *problem: Any) -> list[int]:  # noqa: N802 (the library's name)
        own = super().getSortedVariables
        return self.order or sorted(own(*problem), key=lambda index: index not in self.shown)


class _Statement:
    def __init__(self, job: Job) -> None:
        self.job, self.feasible = job, True
        self.domains = [list(variable.domain) for variable in job.model.variables]
        self.checks: list[tuple[Check, list[int]]] = []
        self.scopes: list[list[int]] = []
        self.significance = [0] * len(self.domains)
        pending = conjuncts(job.model.conditions)[::-1]
        while pending:
            job.clock.tick()
            condition = pending.pop()
            plain = all(arg.total for arg in condition.args)
            if plain and isinstance(condition, Steps | Increasing | AllEqual):
                pending += conjuncts([condition.decompose()])[::-1]  # Neighbouring pairs.
            else:
                self.state(condition)

    def state(self, condition: Expr) -> None:
        variables = scope(condition)
        indices = [variable.index for variable in variables]
        if len(variables) <= 1:
            holds = Program([condition], variables).holds
            for index in indices:
                candidates = self.job.clock.ticking(self.domains[index])
                self.domains[index] = [value for value in candidates if holds([value])]
            self.feasible &= bool(self.domains[indices[0]]) if indices else holds([])
            return
        self.scopes.append(indices)
        self.weigh(condition)
        if isinstance(condition, AllDifferent | Circuit | UndirectedCircuit):
            if self.state_distinct(condition) and isinstance(condition, AllDifferent):
                return
        if isinstance(condition, Circuit | UndirectedCircuit):
            if [*map(id, condition.args)] == [*map(id, variables)]:
                self.checks.append((Entries(indices), indices))
        check = _linear(condition) or ConditionCheck(condition, self.job.clock)
        self.checks.append((check, indices))

    def state_distinct(self, condition: Expr) -> bool:
        """State that the operands differ, if each is a variable of its own plus a constant."""
        terms = []
        for arg in condition.args:
            parts, offset = linear_form((1, arg))
            if len(parts) != 1 or parts[0][0] != 1 or not isinstance(parts[0][1], Variable):
                return False
            terms.append((parts[0][1].index, offset))
        if len(set(terms)) < len(terms):
            return False
        self.checks += [(Differs(place, terms), [term[0]]) for place, term in enumerate(terms)]
        return True

    def weigh(self, condition: Expr) -> None:
        """Note each variable's largest coefficient, relative to the others in its sum."""
        stack = [condition.args[0] - condition.args[1]] if isinstance(condition, Comparison) else []
        seen: set[int] = set()
        while stack:
            terms, _ = linear_form((1, stack.pop()))
            top = max((abs(weight) for weight, _ in terms), default=0)
            for weight, term in terms:
                if isinstance(term, Variable) and top >= 8:
                    rank = 100_000 + abs(weight).bit_length() - top.bit_length()
                    self.significance[term.index] = max(self.significance[term.index], rank)
                elif id(term) not in seen:
                    seen.add(id(term))
                    stack += term.args

    def order(self, first: list[int]) -> list[int]:
        """The order that breaks ties: next comes whatever is closest to completing a constraint."""
        involved: list[list[int]] = [[] for _ in self.domains]
        for number, indices in enumerate(self.scopes):
            for index in indices:
                involved[index].append(number)
        unplaced = [len(indices) for indices in self.scopes]
        urgency = [len(self.domains) + 1] * len(self.domains)
        shown = set(first)

        def rank(index: int) -> tuple[bool, bool, int, int, int]:
            free = len(self.domains[index]) > 1
            return index not in shown, free, urgency[index], -self.significance[index], index

        order: dict[int, None] = {}
        heap = sorted(map(rank, range(len(self.domains))))
        while heap:
            if (index := heapq.heappop(heap)[-1]) in order:
                continue
            order[index] = None
            self.job.clock.tick()
            for number in involved[index]:
                unplaced[number] -= 1
                for other in self.scopes[number] if unplaced[number] <= 3 else ():
                    urgency[other] = min(urgency[other], unplaced[number])
                    heapq.heappush(heap, rank(other))
        return list(order)


def _linear(condition: Expr) -> LinearCheck | None:
    if not isinstance(condition, Comparison) or condition.relation == "!=":
        return None
    left, right = condition.args
    terms, constant = linear_form((1, left), (-1, right))
    plain = [(weight, term) for weight, term in terms if isinstance(term, Variable)]
    if len(plain) < len(terms):
        return None
    lo = -constant if condition.relation == "==" else left.lo - right.hi - constant
    return LinearCheck(
        [term for term in plain if term[0]], lo, -constant - (condition.relation == "<")
    )
