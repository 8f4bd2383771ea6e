"""Puts questions to one back end, keeps its time, and verifies every solution that it gives."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...core.alarms import Alarm
from ...core.clock import GRACE, Clock, ctrl_c_is_a_stop, show_progress
from ...core.errors import INTERRUPTED, Declined, LimitReached, ModelError, WrongAnswer
from ...core.evaluator import SolutionChecker
from ...core.events import Bound, Event, Found
from ...core.model import Model, require_model
from ...core.numbers import spelt, whole
from .. import registry
from ..protocol import Job, Values
from ..registry import Solver

Assignment = tuple[int, ...]

# For a back end that cannot project: the most values remembered on its behalf.
MAX_PROJECTED_VALUES = 50_000_000


class VerifiedSearch:
    def __init__(
        self,
        model: Model,
        solver: Solver | None,
        clock: Clock,
        over: Any = None,
        seed: int | None = None,
        workers: int = 1,
    ) -> None:
        self.model, self.clock = require_model(model).copy(), clock
        # What the back end, or a piece of the work, concludes is confirmed here and only here.
        self.assumed, self.model.assumed = self.model.assumed, None
        self.confirmed: set[tuple[int | None, bool]] = set()
        self.backend = registry.backend(solver or registry.DEFAULT, model)
        over = model.shown if over is None else over
        self.over = None if over is None else [v.index for v in model.variables_of(over, "over=")]
        if self.over is not None and len(self.over) == len(model.variables):
            self.over = None
        if seed is None and not self.backend.complete:  # A heuristic should not always fail alike.
            seed = random.getrandbits(60)
        if (workers := whole(workers, "workers")) < 1:
            raise ModelError(f"workers is {workers}: give 1 or more")
        self.job = Job(self.model, clock, seed=whole(seed or 0, "seed"), workers=workers)
        self.optimum: int | None = None
        # While optimising: the best solution, its cost, and the least that any solution can cost.
        self.best: Assignment | None = None
        self.best_cost: int | None = None
        self.least_cost: int | None = None
        #: It is given each better solution at once, even while the back end has yet to yield.
        self.on_improvement: Callable[[Assignment], None] | None = None

    @property
    def solver(self) -> str:
        """Who answered."""
        return self.job.stats.get("solver", self.backend.label)  # type: ignore[no-any-return]

    @cached_property
    def checker(self) -> SolutionChecker:
        return SolutionChecker(self.model, self.clock)

    def first(self) -> Assignment | None:
        """Any solution, for a model with no objective."""
        with self.asking("solve"), self.alarm():
            if (values := self.backend.solve(self.job)) is not None:
                return self.verified(values)
        self.confirm_no_others(self.optimum)
        return None

    def improvements(self) -> Iterator[Assignment]:
        """Ever better solutions. If this ends without raising, the last is optimal."""
        last = None
        try:
            with self.asking("optimise"), self.alarm():
                for values in self.backend.improve(replace(self.job, listener=self._note)):
                    self._note(Found(values))
                    if self.best is not None and self.best is not last:
                        yield (last := self.best)
                    self.clock.tick()
        except LimitReached:
            if self.best is not None and self.best is not last:
                yield self.best
            raise
        if self.best is not None and self.best is not last:
            yield self.best
        cost = self.best_cost
        self.confirm_no_others(None if cost is None else self._signed(cost - 1))
        self.optimum, self.least_cost = None if cost is None else self._signed(cost), cost

    @property
    def bound(self) -> int | None:
        """The best that the objective could be, as far as has been proved."""
        if self.least_cost is None or (self.assumed and self.optimum is None):
            return None
        # A back end may have been asked only for solutions better than the best.
        found = self.least_cost if self.best_cost is None else self.best_cost
        return self._signed(min(self.least_cost, found))

    def _note(self, event: Event) -> None:
        if isinstance(event, Found):
            objective = self.checker.objective(assignment := self.verified(event.values))
            assert objective is not None
            if self.best_cost is None or self._signed(objective) < self.best_cost:
                self.best, self.best_cost = assignment, self._signed(objective)
                if self.on_improvement:
                    self.on_improvement(assignment)
        elif isinstance(event, Bound) and (self.least_cost is None or event.cost > self.least_cost):
            self.least_cost = event.cost
        if self.best_cost is not None:
            bound = "" if self.bound is None else f", bound {spelt(self.bound)}"
            show_progress(f"best so far: {spelt(self._signed(self.best_cost))}{bound}")

    def _signed(self, value: int) -> int:
        """A cost as an objective, or an objective as a cost."""
        return -value if self.model.maximising else value

    def listing(self) -> Iterator[Assignment]:
        """Each solution, or each optimal one, once for each projection."""
        found = 0
        seen: set[Assignment] = set()
        try:
            job = self.job_over_optima("list")
            with self.asking("list"), self.alarm() as alarm:
                for values in self.backend.solutions(job) if job else ():
                    if not found:
                        alarm.stop_counting_objects()
                    assignment = self.verified(values)
                    if self.over is not None and not self.backend.projects:
                        if (key := self.key(assignment)) in seen:
                            self.clock.tick()
                            continue
                        if len(seen) * (len(key) + 10) > MAX_PROJECTED_VALUES:
                            raise LimitReached("too many projections to remember: use backtrack")
                        seen.add(key)
                    self.clock.tick(None if found & 1023 else f"{found:,} solutions")
                    found += 1
                    yield assignment
            self.confirm_no_others(self.optimum, listing=True)
        except LimitReached as stop:
            stop.found = found
            raise

    def count(self) -> int:
        if not self.backend.counts_without_listing or (
            self.over is not None and not self.backend.projects
        ):
            with self.asking("count"):
                return sum(1 for _ in self.listing())
        job = self.job_over_optima("count")
        with self.asking("count"), self.alarm():
            count = self.backend.count(job) if job else 0
        self.confirm_no_others(self.optimum, listing=True, found=count)
        return count

    def draws(self, k: int) -> list[Assignment]:
        with self.asking("sample"), self.alarm():
            job = self.job_over_optima("sample")
            drawn = [self.verified(values) for values in self.backend.sample(job, k)] if job else []
        if k and not drawn:
            self.confirm_no_others(self.optimum)
        return drawn

    def confirm_no_others(self, worst: int | None, listing: bool = False, found: int = 0) -> None:
        """Raise LimitReached if a solution no worse than `worst` may lie past an assumed bound."""
        if self.assumed is None or (worst, listing) in self.confirmed:
            return
        with self.alarm():
            relaxed = self.assumed.relaxation(worst, listing)
        if relaxed is not None and VerifiedSearch(relaxed, None, self.clock).first() is not None:
            raise LimitReached(self.assumed.doubt, found)
        self.confirmed.add((worst, listing))

    def key(self, assignment: Assignment) -> Assignment:
        """What tells one solution from another."""
        return assignment if self.over is None else tuple([assignment[i] for i in self.over])

    def job_over_optima(self, task: str) -> Job | None:
        """The job whose solutions are the ones to list or count; None if there are none."""
        model, objective = self.model, self.model.objective
        if objective is not None and (self.assumed or not self._ranges_over_optima(task)):
            if self.optimum is None and not sum(1 for _ in self.improvements()):
                return None
            model = model.restricted(objective == self.optimum)
        job = self.job.about(model)
        job.over = self.over if self.backend.projects else None
        return job

    def _ranges_over_optima(self, task: str) -> bool:
        with self.alarm():
            return self.backend.ranges_over_optima(self.job, task)

    def verified(self, values: Values) -> Assignment:
        try:
            assignment = tuple(map(operator.index, values))
        except TypeError:
            raise WrongAnswer(f"{self.solver} gave {values!r}, not a list of integers") from None
        if assignment == self.best:  # It was reported before it was yielded.
            return assignment
        fault = self.checker.fault(assignment)
        if (
            not fault
            and self.optimum is not None
            and self.checker.objective(assignment) != self.optimum
        ):
            fault = f"its objective is not the optimum, {spelt(self.optimum)}"
        if fault:
            raise WrongAnswer(f"{self.solver} gave a false solution: {fault}", assignment)
        return assignment

    def alarm(self) -> Alarm:
        """A block that is interrupted if the back end, or a user's function, does not tick."""
        return self.clock.interrupting(GRACE)

    @contextmanager
    def asking(self, task: str) -> Iterator[None]:
        try:
            self.backend.require(task)
            self.clock.tick()
            yield
        except Declined as refusal:
            raise Declined(f"{self.solver} declines: {refusal.reason}", refusal.reason) from None
        except KeyboardInterrupt:
            if ctrl_c_is_a_stop.get():
                raise LimitReached(INTERRUPTED) from None
            raise
