"""Puts questions to one back end, keeps its time, and verifies every solution that it gives."""

from __future__ import annotations

import operator
import random
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.declarations import Over
from ..core.evaluator import Program, SolutionChecker
from ..core.expressions import Expr
from ..core.model import Model, require_model, stage_of
from ..core.numbers import whole
from ..core.rationals import Value
from ..core.replay import Replay, checker_of
from ..runtime.alarms import Alarm
from ..runtime.clock import GRACE, Clock, progress_replaced_by, show_progress, stopping_on_ctrl_c
from ..runtime.errors import Declined, Interrupted, LimitReached, ModelError, WrongAnswer
from ..solvers import registry
from ..solvers.events import Bound, Event, Found
from ..solvers.planning import Census, Planner
from ..solvers.protocol import Incumbent, Job, Values, tally
from ..solvers.registry import Solver
from .dinkelbach import Round
from .planning import suited_to
from .projections import shown_variables
from .standing import Assignment, Standing, in_turn, standing_in_words
from .user_constraints import exhaust_constraints, try_constraints

__all__ = ["Assignment", "VerifiedSearch"]

# For a back end that cannot project: the most values remembered on its behalf.
MAX_PROJECTED_VALUES = 50_000_000
# Past this many solutions, nobody is asked to list them.
TOO_MANY_TO_LIST = 10_000_000


class VerifiedSearch:
    def __init__(
        self,
        model: Model,
        solver: Solver | None,
        clock: Clock,
        over: Over | None = None,
        seed: int | None = None,
        workers: int | None = 1,
        stats: dict[str, Any] | None = None,
    ) -> None:
        """`stats` is a caller's dict, which is to hold the back end's name and figures."""
        self.model, self.clock = require_model(model).copy(), clock
        # What the back end, or a piece of the work, concludes is confirmed here and only here.
        self.assumed, self.model.assumed = self.model.assumed, None
        self.confirmed: set[tuple[int | None, bool]] = set()
        self.backend = suited_to(model, registry.backend(solver or registry.DEFAULT, model))
        shown = shown_variables(model, over)
        self.over = None if len(shown) == len(model.variables) else [v.index for v in shown]
        if seed is None and not self.backend.complete:  # A heuristic should not always fail alike.
            seed = random.getrandbits(60)
        if (cores := 1 if workers is None else whole(workers, "workers")) < 1:
            raise ModelError(f"workers is {cores}: give 1 or more")
        self.job = Job(self.model, clock, seed=whole(seed or 0, "seed"), workers=cores)
        self.job.may_spread = workers is None
        if stats is not None:
            stats["solver"], self.job.stats = self.backend.label, stats
        self.standing = Standing(self.model)
        self._tested = self.backend.uses_meanings_only
        #: The values of `model.objectives`, once they are proved to be the best.
        self.optimum: list[int] | None = None
        #: It is given each better solution at once, even while the back end has yet to yield.
        self.on_improvement: Callable[[Assignment], None] | None = None
        #: It is called whenever the bound is tightened.
        self.on_bound: Callable[[], None] | None = None

    @property
    def solver(self) -> str:
        """Who answered."""
        return self.job.stats.get("solver", self.backend.label)  # type: ignore[no-any-return]

    @property
    def _must_project(self) -> bool:
        """Whether the back end would give solutions that are the same on all that is shown."""
        return self.over is not None and not self.backend.projects

    def afresh(self, model: Model, clock: Clock | None = None) -> VerifiedSearch:
        """A search like this, of a model with the same variables; by default, with new time."""
        search = self._like(model, clock or Clock(self.clock.deadline - self.clock.started))
        search.over = self.over
        return search

    def _like(self, model: Model, clock: Clock) -> VerifiedSearch:
        workers = None if self.job.may_spread else self.job.workers
        return VerifiedSearch(model, self.backend, clock, None, self.job.seed, workers)

    @cached_property
    def checker(self) -> SolutionChecker | Replay:
        return checker_of(self.model, self.clock)

    def first(self) -> Assignment | None:
        """Any solution, for a model with no objective."""
        with self.asking("solve"), self.alarm():
            if (values := self.backend.solve(self.job)) is not None:
                return self.verified(values)
        self.confirm_no_others(self.optimum)
        return None

    def optimise(self) -> Assignment | None:
        """An optimal solution. If it is cut short, `standing` has the best that was found."""
        with progress_replaced_by(self._progress):
            deque(self.improvements(), maxlen=0)
        return self.standing.best

    def _progress(self) -> str:
        states = self.job.stats.get("states") if self.backend.takes_spaces else None
        seen = f", {states:,} states seen" if states else ""
        return standing_in_words(self.standing.objectives, self.bound) + seen

    def improvements(self) -> Iterator[Assignment]:
        """Ever better solutions. If this ends without raising, the last is optimal."""
        standing, last = self.standing, None
        try:
            with self.asking("optimise"), self.alarm():
                for _ in self._by_priority():
                    if standing.best is not None and standing.best is not last:
                        yield (last := standing.best)
                    self.clock.tick()
        except LimitReached:
            if standing.best is not None and standing.best is not last:
                yield standing.best
            raise
        if standing.best is None:
            self.confirm_no_others(None)
            return
        if standing.best is not last:
            yield standing.best
        self.confirm_none_better(standing.keys)
        self.optimum = standing.keys

    @property
    def _ratios(self) -> list[int]:
        """The ranks of the objectives that take rounds. A proof cannot: it has a part for each."""
        ranks = [rank for rank, each in self.model.rankings.items() if not each.is_scaled]
        return [] if self.backend.receiver else ranks

    def _by_priority(self) -> Iterator[None]:
        """Optimise each objective, with those before it held at their best. It pauses at each find.

        A weighted sum would be one job, but its numbers soon outgrow most back ends.
        """
        model, standing, costs = self.model, self.standing, self.model.costs
        ratios, is_single = self._ratios, len(costs) == 1
        if not ratios and (is_single or self.backend.ranges_over_optima(self.job, "optimise")):
            yield from self._improve(model, 0, bounds_count=is_single)
        else:
            for rank, cost in enumerate(costs):
                if rank in ratios:
                    yield from self._in_rounds(rank)
                elif standing.best is None or standing.costs[rank] > cost.lo:
                    stage = stage_of(model, standing.costs[:rank])
                    yield from self._improve(stage, rank, bounds_count=not rank)
                if standing.best is None:
                    return
                self._note_bound(standing.costs[0])
        if standing.best is not None:
            self._note_bound(standing.costs[0])

    def _in_rounds(self, rank: int) -> Iterator[None]:
        while True:
            turn = Round(self.model, rank, self.standing, self.clock)
            try:
                yield from self._improve(turn.model, rank, not rank, turn)
            except LimitReached as stop:  # Only the last round need run to its end.
                if isinstance(stop, Interrupted) or not (turn.has_gained and self.clock.remaining):
                    raise
            if not turn.has_gained:
                return

    def _improve(
        self, model: Model, settled: int, bounds_count: bool, turn: Round | None = None
    ) -> Iterator[None]:
        def note(event: Event) -> None:
            if isinstance(event, Found):
                self.note_solution(assignment := self.verified(event.values), settled)
                if turn:
                    turn.note_solution(assignment)
            elif isinstance(event, Bound) and bounds_count:
                cost = whole(event.cost, f"a bound from {self.solver}")
                self._note_bound(turn.least_cost(cost) if turn else cost)
            show_progress("optimising")

        job = replace(self.job.about(model), listener=note, clock=(turn or self).clock)
        if (best := self.standing.best) is not None and model.cost is not None:
            (cost,) = Program([model.cost], model.variables).evaluate(best)
            job.incumbent = Incumbent(best, cost)
        for values in self.backend.improve(job):
            job.report(Found(values))
            yield

    def note_solution(self, assignment: Assignment, settled: int = 0) -> None:
        """Keep a verified solution, if it is the best. So many objectives must stay as they are."""
        objectives = self.checker.objectives(assignment)
        if objectives[:settled] != self.standing.keys[:settled]:
            raise WrongAnswer(f"{self.solver} changed an objective that was settled", assignment)
        if self.standing.note_solution(assignment, objectives, self.solver) and self.on_improvement:
            self.on_improvement(assignment)

    def _note_bound(self, cost: int) -> None:
        if self.standing.note_bound(cost) and self.on_bound:
            self.on_bound()

    @property
    def bound(self) -> Value | None:
        """The best that the first objective could be, as far as has been proved."""
        if self.model.objective is None or (self.assumed and self.optimum is None):
            return None
        return self.standing.bound

    def at_optimum(self) -> Model:
        """A model with no objective, whose solutions are the optimal ones. They must be known."""
        best = self.model.true_values(self.optimum or ())
        return self.model.restricted(*map(operator.eq, self.model.aims, best))

    def optimal_part(self) -> Model | None:
        """The same, after any search that it needs. None if that finds no solution."""
        if self.model.objective is None:
            return self.model
        return None if self.optimum is None and self.optimise() is None else self.at_optimum()

    def listing(self) -> Generator[Assignment, None, None]:
        """Each solution, or each optimal one, once for each projection.

        It holds an alarm until it is closed, and an error's traceback may keep it for long.
        """
        found, must_project = 0, self._must_project
        seen: set[Assignment] = set()
        try:
            job = self.job_over_optima("list")
            with self.asking("list"), self.alarm() as alarm:
                for values in self.backend.solutions(job) if job else ():
                    if not found:
                        alarm.stop_counting_objects()
                    assignment = self.verified(values)
                    if must_project:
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
        if not self.backend.counts_without_listing or self._must_project:
            with self.asking("count"), closing(self.listing()) as listing:
                return sum(1 for _ in listing)
        job = self.job_over_optima("count")
        with self.asking("count"), self.alarm():
            count = self.backend.count(job) if job else 0
        self.confirm_no_others(self.optimum, listing=True, found=count)
        return count

    def distributions(self, terms: list[Expr]) -> list[dict[int, int]]:
        """For each term, how many solutions give it each value."""
        if not self.backend.tallies_without_listing or self._must_project:
            with closing(self.listing()) as listing:
                return tally(self.job, terms, listing)
        job = self.job_over_optima("count")
        with self.asking("count"), self.alarm():
            tallies = self.backend.distributions(job, terms) if job else [{} for _ in terms]
        if len({sum(counts.values()) for counts in tallies}) > 1:
            raise WrongAnswer(f"{self.solver} gave distributions with different totals")
        self.confirm_no_others(self.optimum, listing=True)
        return tallies

    def draws(self, k: int) -> list[Assignment]:
        with self.asking("sample"), self.alarm():
            job = self.job_over_optima("sample")
            drawn = [self.verified(values) for values in self.backend.sample(job, k)] if job else []
        if k and not drawn:
            self.confirm_no_others(self.optimum)
        return drawn

    def survey(self, census: Census) -> Assignment | None:
        """Fill in the census of a state space. It returns a farthest state."""
        assert isinstance(self.backend, Planner) and isinstance(self.checker, Replay)
        with self.asking("list"), self.alarm():
            self.backend.survey(self.job, census)
        if census.farthest is None:
            return None
        if fault := self.checker.rules.fault(state := tuple(census.farthest)):
            raise WrongAnswer(f"{self.solver} gave a false state: {fault}", state)
        return state

    def confirm_none_better(self, objectives: list[int]) -> None:
        first, *later = objectives
        self.confirm_no_others([first if later else first - self.model.signs[0]], bool(later))

    def confirm_no_others(
        self, objectives: list[int] | None, listing: bool = False, found: int = 0
    ) -> None:
        """Raise LimitReached if a solution that is no worse may lie past an assumed bound."""
        worst = objectives[0] if objectives else None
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
        model = self.model if self._ranges_over_optima(task) else self.optimal_part()
        if model is None:
            return None
        job = self.job.about(model)
        job.over = self.over if self.backend.projects else None
        return job

    def _ranges_over_optima(self, task: str) -> bool:
        if self.model.objective is None or self.assumed or self._ratios:
            return False
        with self.alarm():
            return self.backend.ranges_over_optima(self.job, task)

    def verified(self, values: Values) -> Assignment:
        try:
            assignment = tuple(map(operator.index, values))
        except TypeError:
            raise WrongAnswer(f"{self.solver} gave {values!r}, not a list of integers") from None
        if assignment == self.standing.best:  # It was reported before it was yielded.
            return assignment
        fault, optimum = self.checker.fault(assignment), self.optimum
        if not fault and optimum is not None and self.checker.objectives(assignment) != optimum:
            fault = f"its objective is not the optimum, {in_turn(self.model.true_values(optimum))}"
        if fault:
            raise WrongAnswer(f"{self.solver} gave a false solution: {fault}", assignment)
        return assignment

    def alarm(self) -> Alarm:
        """A block that is interrupted if the back end, or a user's function, does not tick."""
        return self.clock.interrupting(GRACE)

    def _test_constraints(self) -> None:
        if not self._tested:
            with self.alarm():
                test = exhaust_constraints if self.backend.receiver else try_constraints
                test(self.model, self.clock)
            self._tested = True

    @contextmanager
    def asking(self, task: str) -> Iterator[None]:
        try:
            with stopping_on_ctrl_c():
                self.backend.require(task)
                self.clock.tick()
                self._test_constraints()
                yield
        except Declined as refusal:
            raise Declined(f"{self.solver} declines: {refusal.reason}", refusal.reason) from None
