"""Runs CP-SAT in a thread, so that solutions stream and Ctrl-C and time limits work."""

from __future__ import annotations

import atexit
import functools
import math
import queue
import threading
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from typing import Any

from ortools.sat.python import cp_model

from ...lowering import lower
from ...lowering.flat import Linear
from ...lowering.presolve import Presolve
from ...runtime.errors import Declined, LimitReached, ModelError
from ...runtime.garbage import collector_paused
from ...runtime.threads import outlast
from ..events import Bound, Statistic
from ..presolving import presolve_setting
from ..protocol import Assumptions, Job, Values
from .parameters import changed, configured
from .posting import LARGEST, POSTERS, Translation

_POLL_SECONDS = 0.05
_BUFFERED_SOLUTIONS = 256
_REPEATS_BORNE = 50
_HEAVY = 50  # A variable with such a weight in a sum is branched on before the rest.
_SHARE_FOR_A_PROOF = 0.4
_LONG = 2**14
_EXACT_FLOATS = 2**52


class _Run(cp_model.CpSolverSolutionCallback):
    """One call of the solver, which hands over its solutions through a bounded queue."""

    def __init__(self, solver: Any, model: Any, variables: list[Any]) -> None:
        super().__init__()
        self.solver, self.model, self.variables = solver, model, variables
        self.found: queue.Queue[Values | None] = queue.Queue(_BUFFERED_SOLUTIONS)
        self.cancelled = False
        self.status: Any = cp_model.UNKNOWN
        self.bound = -math.inf
        solver.best_bound_callback = functools.partial(setattr, self, "bound")
        self.thread = threading.Thread(target=self._solve, daemon=True)

    def on_solution_callback(self) -> None:
        self._hand_over([self.value(variable) for variable in self.variables])

    def cancel(self) -> None:
        """Wait for it to stop. A stop that comes before the search starts would be lost."""
        self.cancelled = True
        outlast(self.thread, self.solver.stop_search)

    def _solve(self) -> None:
        try:
            self.status = self.solver.solve(self.model, self)
        finally:
            self._hand_over(None)

    def _hand_over(self, item: Values | None) -> None:
        while not self.cancelled:
            with suppress(queue.Full):
                self.found.put(item, timeout=0.005)
                return


class _TimeToSwitch(Exception):
    def __init__(self, run: _Run) -> None:
        self.run = run


class Session:
    @collector_paused()
    def __init__(
        self,
        job: Job,
        options: Mapping[str, Any],
        presolve: Presolve | None = None,
        select: str = "",
    ) -> None:
        self.job, self.options = job, options
        #: What is ours, and no parameter of CP-SAT's.
        self.settings: dict[str, Any] = presolve_setting(presolve)
        if select:
            self.options = {"search_branching": "FIXED_SEARCH", **options}
            self.settings["select"] = select
        job.report(Statistic("settings", self.settings.copy()))
        self.limits = [name for name in options if name.startswith(("max_", "stop_"))]
        self.flat = lower(job.model, POSTERS, job.clock, LARGEST, presolve)
        if not self.flat.infeasible:
            self.translation = Translation(self.flat, job.clock)
            self.model = self.translation.model
            self.variables = self.translation.variables[: len(job.model.variables)]
            self._hint(job.hint.items())
            if select:
                self._order_search()
        job.translated()

    def _hint(self, values: Iterable[tuple[int, int]]) -> None:
        self.model.clear_hints()
        for index, value in () if self.translation.wide else values:
            self.model.add_hint(self.variables[index], value)

    def first(self) -> Generator[Values, None, None]:
        return self._run(self.job.workers)

    def assuming(self, assumed: Assumptions) -> Values | None:
        """On a copy with the values fixed, since CP-SAT's own assumptions switch off presolve."""
        if self.flat.infeasible:
            return None
        whole, self.model = self.model, self.model.clone()
        try:
            for index, value in assumed:
                self.model.add(self.model.get_int_var_from_proto_index(index) == value)
            with closing(self.first()) as found:
                return next(found, None)
        finally:
            self.model = whole

    def improving(self) -> Iterator[Values]:
        """It looks at the incumbent only now, since CP-SAT takes no news once it has started.

        The solution is a hint, not a limit on the cost: given that, presolve may rewrite the model
        for the narrower domains, and the proof takes many times as long.
        """
        if self.flat.cost is not None and not self.flat.infeasible:
            cost, known = self.translation.variables[self.flat.cost], self.job.incumbent
            span = self.flat.domains[self.flat.cost]
            if known.bound is not None and span.lo < known.bound <= span.hi:
                self.model.add(cost >= known.bound)
            if known.values is not None:
                self._hint(enumerate(known.values))
            self.model.minimize(cost)
        job, clock = self.job, self.job.clock
        if (
            job.workers > 1
            or job.has_rivals
            or self.limits
            or not self.options.get("use_lns", not self.job.is_compared)
        ):
            return self._run(job.workers)
        return self._in_two_phases(clock.elapsed + _SHARE_FOR_A_PROOF * clock.remaining)

    def _in_two_phases(self, switch: float) -> Iterator[Values]:
        """On one core, CP-SAT's neighbourhood search starves its search for a proof.

        So that goes first, alone. With no time limit, it is all that is wanted.
        """
        if switch < math.inf:
            self.settings["share_of_time_before_lns"] = _SHARE_FOR_A_PROOF
        try:
            yield from self._run(1, until=switch)
        except _TimeToSwitch as stop:
            self.model.clear_hints()
            solution = list(stop.run.solver.response_proto.solution)
            for index, value in enumerate(solution):
                self.model.add_hint(self.model.get_int_var_from_proto_index(index), value)
            if solution:  # It may not have been handed over yet.
                yield [solution[variable.index] for variable in self.variables]
            yield from self._run(1, interleave_search=True, use_lns_only=len(solution) > 0)

    def every(self) -> Iterator[Values]:
        if self.job.wanted is not None:
            return self._one_by_one()
        # More than one worker loses and repeats solutions, yet reports that it finished.
        return self._run(workers=1, listing=True) if self.job.over is None else self._projected()

    def _one_by_one(self) -> Iterator[Values]:
        """For a few solutions, since CP-SAT does without much of its reasoning when it lists."""
        shown = (
            list(range(len(self.job.model.variables))) if self.job.over is None else self.job.over
        )
        while True:
            with closing(self.first()) as found:
                if (values := next(found, None)) is None:
                    return
            yield values
            if not shown:
                return
            self.translation.forbid(shown, [tuple(values[index] for index in shown)])

    def _projected(self) -> Iterator[Values]:
        """Each projection once. When repeats pile up, it restarts with those found forbidden."""
        over = self.job.over or []
        while True:
            found: set[tuple[int, ...]] = set()
            repeats = 0
            with closing(self._run(workers=1, listing=True)) as listing:
                for values in listing:
                    if (key := tuple(values[index] for index in over)) not in found:
                        found.add(key)
                        yield values
                    elif not over or (repeats := repeats + 1) > _REPEATS_BORNE * len(found):
                        break
                else:
                    return
            if not over:
                return
            self.translation.forbid(over, found)

    def _needs_every_row(self) -> bool:
        """Whether it needs CP-SAT's fullest linear program.

        Only that has subtour cuts, without which 50 cities are out of reach, and the rows of
        Booleans, such as "at most one", that a linear model is made of.
        """
        is_linear = all(isinstance(x, Linear) and x.literal is None for x in self.flat.primitives)
        return self.translation.has_a_tour or is_linear

    def _order_search(self) -> None:
        """Heavy digits first. Long ranges come last, and are halved, not stepped through."""
        weights, domains = self.flat.significance(), self.flat.domains[: len(self.variables)]
        short = [index for index, domain in enumerate(domains) if domain.size <= _LONG]
        long = [index for index, domain in enumerate(domains) if domain.size > _LONG]
        heavy = [index for index in short if weights.get(index, 0) > _HEAVY]
        heavy.sort(key=weights.__getitem__, reverse=True)
        for indices, choose, select in (
            (heavy, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE),
            (short, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MIN_VALUE),
            (long, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_LOWER_HALF),
        ):
            if indices:
                variables = [self.variables[index] for index in indices]
                self.model.add_decision_strategy(variables, choose, select)

    def _run(
        self, workers: int, listing: bool = False, until: float = math.inf, **more: bool
    ) -> Generator[Values, None, None]:
        """`more` are further parameters. It raises _TimeToSwitch after `until` seconds."""
        if self.flat.infeasible:
            return
        clock, solver = self.job.clock, configured({**self.options, **more})
        clock.tick()
        solver.parameters.num_workers = workers
        if self.flat.cost is not None and not listing and self._needs_every_row():
            solver.parameters.linearization_level = self.options.get("linearization_level", 2)
        if self.translation.has_optional_tasks:
            # The propagator for two tasks can refute a model in which one need only be absent.
            # These replace it with a Boolean for their order, and leave larger groups alone.
            solver.parameters.use_strong_propagation_in_disjunctive = True
            solver.parameters.max_size_to_create_precedence_literals_in_disjunctive = 2
        solver.parameters.random_seed = self.options.get("random_seed", self.job.seed % 2**31)
        if self.translation.wide:  # Presolve then loses solutions, and gives false optima.
            solver.parameters.cp_model_presolve = False
            # This propagator heeds no stop while bounds chase each other across a wide range.
            solver.parameters.new_linear_propagation = False
        if listing:
            solver.parameters.enumerate_all_solutions = True
            solver.parameters.add_lin_max_cuts = False  # Their free Booleans repeat solutions.
        self.job.report(Statistic("settings", self.settings | changed(solver.parameters)))
        run = _Run(solver, self.model, self.variables)
        atexit.register(run.cancel)  # The caller may abandon this generator.
        try:
            run.thread.start()
            while True:
                if abs(bound := run.bound) < _EXACT_FLOATS:
                    self.job.report(Bound(math.floor(bound)))
                if clock.elapsed > until:
                    raise _TimeToSwitch(run)
                try:
                    values = run.found.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    clock.tick()
                    continue
                if values is None:
                    break
                yield values
        finally:
            run.cancel()
            atexit.unregister(run.cancel)
        if run.status == cp_model.MODEL_INVALID:
            if fault := self.model.validate():
                raise Declined(f"CP-SAT cannot hold it: {fault.partition(':')[0]}")
            raise ModelError(f"CP-SAT refuses its options: {solver.solution_info()}")
        if run.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            cause = (
                f"its option {' or '.join(self.limits)}" if self.limits else "a limit of its own"
            )
            raise LimitReached(f"CP-SAT stopped at {cause}")
        self.job.report(Statistic("nodes", self.job.stats.get("nodes", 0) + solver.num_branches))
