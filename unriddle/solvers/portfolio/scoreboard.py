"""What the contenders have found between them, and who is to have the credit."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ...core.evaluator import Program
from ...runtime.clock import Clock
from ...runtime.errors import WrongAnswer
from ..events import Bound, Event, Found, Statistic
from ..protocol import Job, Values
from .questions import Answer
from .schedule import Contender


class Scoreboard:
    """`holder` found the incumbent, `winner` ended the race, and `job.stats` are `credited`'s."""

    def __init__(self, job: Job, optimising: bool, wanted: int = 1) -> None:
        """Unless it is `optimising`, the race is won once there are `wanted` solutions."""
        self.job, self.optimising, self.incumbent = job, optimising, replace(job.incumbent)
        self.wanted, self.solutions = wanted, list[Values]()
        self.answer: Any = None
        self.holder: Contender | None = None
        self.winner: Contender | None = None
        self.credited: Contender | None = None
        self.stats: dict[Contender, dict[str, Any]] = defaultdict(dict)
        #: Those that have improved the incumbent since the rivals were last told of it.
        self.improvers: set[Contender] = set()
        #: Those that have found a better solution since the schedule was last told.
        self.gainers: set[Contender] = set()

    def job_for(self, contender: Contender, clock: Clock, threads: int) -> Job:
        return replace(
            self.job,
            clock=clock,
            workers=threads,
            stats=self.stats[contender],
            listener=partial(self.note, contender),
            incumbent=self.incumbent,
            has_rivals=True,
        )

    def note(self, contender: Contender, event: Event | Answer) -> None:
        if isinstance(event, Statistic):
            self.stats[contender][event.name] = event.value
            if contender is self.credited:
                self.job.report(event)
        elif self.optimising:
            if isinstance(event, Found):
                self._note_solution(contender, event.values)
            elif isinstance(event, Bound):
                self._note_bound(contender, event.cost)
        elif isinstance(event, Answer):
            self.answer, self.winner = event.value, contender
        elif isinstance(event, Found) and self._is_new(event.values):
            self.solutions.append(event.values)
            self.holder = contender
            if len(self.solutions) >= self.wanted:
                self.winner = contender

    def _is_new(self, values: Values) -> bool:
        shown = range(len(values)) if self.job.over is None else self.job.over
        return all(any(values[i] != known[i] for i in shown) for known in self.solutions)

    def credit(self, contender: Contender) -> None:
        if contender is self.credited:
            return
        self.credited = contender
        self.job.stats.clear()
        for name, value in {"solver": contender.backend.label, **self.stats[contender]}.items():
            self.job.report(Statistic(name, value))

    @cached_property
    def _cost(self) -> Program:
        assert self.job.model.cost is not None
        return Program([self.job.model.cost], self.job.model.variables)

    def _note_solution(self, contender: Contender, values: Values) -> None:
        self.credit(contender)
        self.job.report(Found(values))  # The caller verifies it, before anyone builds on it.
        values, best = tuple(map(int, values)), self.incumbent
        cost = self._cost.evaluate(values)[0]
        if cost is not None and (best.cost is None or cost < best.cost):
            if best.bound is not None and cost < best.bound:
                raise WrongAnswer("a solution beats a bound that was said to be proved", values)
            best.values, best.cost, self.holder = values, cost, contender
            self.gainers.add(contender)
            self._improved_by(contender)

    def _note_bound(self, contender: Contender, bound: int) -> None:
        best = self.incumbent
        if best.cost is not None:  # It may speak only of solutions that beat the incumbent.
            bound = min(bound, best.cost)
        if best.bound is None or bound > best.bound:
            best.bound = bound
            self.job.report(Bound(bound))
            self._improved_by(contender)

    def _improved_by(self, contender: Contender) -> None:
        self.improvers.add(contender)
        cost, bound = self.incumbent.cost, self.incumbent.bound
        if cost is not None and bound is not None and bound >= cost:
            self.winner = contender
