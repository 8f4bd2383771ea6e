"""Asks one of CPMpy's solvers its questions, in a process that may be killed at any moment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cpmpy as cp
from cpmpy.exceptions import NotSupportedError
from cpmpy.solvers.solver_interface import ExitStatus

from ...constraints.scheduling import NoOverlap
from ...lowering import lower
from ...lowering.flat import Extreme, Flat, Linear, Lookup, kind
from ...lowering.presolve import Presolve
from ...runtime.errors import Declined, LimitReached
from ..events import Statistic
from ..presolving import presolve_setting
from ..protocol import Job, Values, descend
from .libraries import Library
from .posting import POSTERS, Translation

_FEW_VALUES = 100
_WIDEST_ENCODED = 1000
_FIRST_SLICE = 1.0
_SHARE_OF_THE_TIME_LEFT = 0.9


def answer(
    name: str, library: Library, presolve: Presolve, task: str, job: Job
) -> Iterator[Values]:
    """The solutions that the method `task` of Session gives."""
    if (flat := lower(job.model, POSTERS, job.clock, library.largest, presolve)).infeasible:
        return
    if library.linear:
        _check_narrow(flat)
    try:
        yield from getattr(Session(job, Translation(flat), name, library, presolve), task)()
    except (NotImplementedError, NotSupportedError) as error:
        raise Declined(f"CPMpy cannot give it this model: {error}") from None
    except ImportError as error:
        raise Declined(f"it lacks a package that this model needs: {error}") from None


def _check_narrow(flat: Flat) -> None:
    """To make a constraint linear, CPMpy takes a Boolean for every number in a variable's range."""
    encoded = {index for index, domain in enumerate(flat.domains) if len(domain.intervals) > 1}
    for primitive in flat.primitives:
        if kind(primitive) not in (Linear, Extreme, Lookup, NoOverlap):
            encoded.update(primitive.mentions())
    if any(flat.domains[index].hi - flat.domains[index].lo > _WIDEST_ENCODED for index in encoded):
        raise Declined(
            f"it takes only linear constraints on a variable that spans over {_WIDEST_ENCODED:,}"
        )


class Session:
    def __init__(
        self, job: Job, translation: Translation, name: str, library: Library, presolve: Presolve
    ) -> None:
        self.job, self.translation, self.name, self.library = job, translation, name, library
        seed = job.seed % 2**31
        self.start = {library.seed_to_start: seed} if library.seed_to_start else {}
        seeded = {library.seed_to_solve: seed} if library.seed_to_solve else {}
        self.parameters = {**library.parameters, **seeded}
        self.settings = presolve_setting(presolve) | self.start | self.parameters
        job.report(Statistic("settings", self.settings))
        self.solver = self._new_solver()
        job.translated()

    def _new_solver(self, *more: Any) -> Any:
        model = cp.Model([*self.translation.constraints, *more])
        return cp.SolverLookup.get(self.name, model, **self.start)

    def first(self) -> Iterator[Values]:
        if self._solve():
            yield self._values()

    def every(self) -> Iterator[Values]:
        job, terms = self.job, self.translation.terms
        shown = range(len(job.model.variables)) if job.over is None else job.over
        free = [index for index in shown if not isinstance(terms[index], int)]
        flags: dict[int, dict[int, Any]] = {}
        while self._solve():
            yield (values := self._values())
            if not free:
                return
            flags = flags or {index: self._flags(index) for index in free}
            self.solver += cp.any(
                [~flags[i][values[i]] if flags[i] else terms[i] != values[i] for i in free]
            )

    def _flags(self, index: int) -> dict[int, Any]:
        """A Boolean for each value, if they are few. With `!=`, a linear solver soon bogs down."""
        domain, term = self.translation.domains[index], self.translation.terms[index]
        if domain.size > _FEW_VALUES:
            return {}
        flags = {value: cp.boolvar() for value in domain}
        self.solver += cp.sum(flags.values()) == 1
        self.solver += cp.sum([value * flag for value, flag in flags.items()]) == term
        return flags

    def improving(self) -> Iterator[Values]:
        is_native = self.library.optimises
        how = "in slices of time that double" if is_native else "by solving afresh for each bound"
        self.job.report(Statistic("settings", self.settings | {"optimising": how}))
        return self._minimising() if is_native else self._descending()

    def _minimising(self) -> Iterator[Values]:
        """A solver hands over nothing until it returns, so it gets slices that double in length."""
        cost, seconds = self.translation.cost, _FIRST_SLICE
        if self.job.incumbent.cost is not None:
            self.solver += cost < self.job.incumbent.cost
        if not self._solve():
            return
        yield self._values()
        if isinstance(cost, int):
            return
        self.solver.minimize(cost)
        while True:
            if cost.value() is not None:
                self.solver += cost < cost.value()
            self.job.clock.tick()
            limit = min(seconds, _SHARE_OF_THE_TIME_LEFT * self.job.clock.remaining)
            if self.solver.solve(time_limit=limit, **self.parameters):
                yield self._values()
            if self.solver.status().exitstatus in (ExitStatus.OPTIMAL, ExitStatus.UNSATISFIABLE):
                return
            seconds *= 2

    def _descending(self) -> Iterator[Values]:
        def solve_within(most: int) -> Values | None:
            self.solver = self._new_solver(self.translation.cost <= most)
            return next(self.first(), None)

        return descend(self.job, solve_within)

    def _solve(self) -> bool:
        """CPMpy gives False for a run that was cut short too."""
        found = bool(self.solver.solve(**self.parameters))
        if not found and (status := self.solver.status().exitstatus) != ExitStatus.UNSATISFIABLE:
            raise LimitReached(f"the solver gave up, with the status {status.name.lower()}")
        return found

    def _values(self) -> Values:
        """A variable that no constraint mentions has no value, and may take any."""
        own = self.translation.terms[: len(self.job.model.variables)]
        found = (term if isinstance(term, int) else term.value() for term in own)
        domains = self.translation.domains
        return [domains[index].lo if v is None else int(v) for index, v in enumerate(found)]
