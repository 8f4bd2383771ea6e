"""Runs contenders on one job until one of them finishes.

The lead runs in this process, and gives way to its rivals when it ticks.
"""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from ...runtime.clock import GRACE, Clock
from ...runtime.cores import usable_cores
from ...runtime.errors import Declined, LimitReached
from ...runtime.outcome import Outcome
from ..events import Found
from ..protocol import Backend, Job, Values
from .polling import POLL_SECONDS, PollingClock
from .questions import Question, by_method, improvements, one_solution, wanted_solutions
from .schedule import Contender, Schedule
from .scoreboard import Scoreboard
from .turns import Turn

if TYPE_CHECKING:
    from .rivals import Rivals


class _RaceIsOver(BaseException):
    """It unwinds the lead, past any handler of its own."""


class Race:
    """For one question. The turns come first, alone; then the first contender leads."""

    board: Scoreboard
    schedule: Schedule
    question: Question  # For the rivals.

    def __init__(self, job: Job, turns: Iterable[Turn], contenders: Iterable[Contender]) -> None:
        self.job, self.turns, self.contenders = job, turns, contenders
        self.rivals: Rivals | None = None
        self.failures: list[tuple[Contender, Outcome]] = []

    def solve(self) -> Values | None:
        return self._first(one_solution, self.job.workers)

    def improve(self) -> Iterator[Values]:
        self.board, last = Scoreboard(self.job, optimising=True), None
        pauses = self._run(improvements, improvements, self.job.workers)
        for _ in chain(pauses, [None]):  # A rival may have improved on it since the last pause.
            if (best := self.board.incumbent.values) is not None and best is not last:
                yield (last := best)

    def answer(self, method: str, *arguments: Any) -> Any:
        """What that method of a back end returns, given the job and these arguments."""
        self.board = Scoreboard(self.job, optimising=False)
        question = partial(by_method, method, arguments)
        deque(self._run(question, question, cores=0), maxlen=0)
        return self.board.answer

    def few_solutions(self) -> Iterator[Values]:
        """As many as the job wants, from whoever finds them."""
        self.board, given = Scoreboard(self.job, False, self.job.wanted or 1), 0
        pauses = self._run(wanted_solutions, wanted_solutions, self.job.workers)
        with closing(pauses):
            try:
                for _ in pauses:
                    yield from (fresh := self.board.solutions[given:])
                    given += len(fresh)
            except LimitReached:
                yield from self.board.solutions[given:]
                raise
        yield from self.board.solutions[given:]

    def solutions(self) -> Iterator[Values]:
        """Whoever finds the first lists the rest, in this process."""
        job, rest = self.job, None

        def begin(backend: Backend, part: Job) -> list[Found]:
            nonlocal rest
            listing = iter(backend.solutions(part))
            first = next(listing, None)
            rest, part.clock.deadline = listing, job.clock.deadline
            if isinstance(part.clock, PollingClock):
                part.clock.stop_polling()
            return [] if first is None else [Found(first)]

        # With no head start for the lead, a slow lister could win the job by luck.
        if (first := self._first(begin, cores=0)) is None:
            return
        yield first
        if rest is None:
            winner = self.board.winner
            assert winner is not None
            shown = range(len(first)) if job.over is None else job.over
            every = winner.backend.solutions(self.board.job_for(winner, job.clock, 1))
            rest = (each for each in every if any(each[i] != first[i] for i in shown))
        yield from rest

    def _first(self, work: Question, cores: int) -> Values | None:
        self.board = Scoreboard(self.job, optimising=False)
        deque(self._run(work, one_solution, cores), maxlen=0)
        return next(iter(self.board.solutions), None)

    def _run(self, work: Question, of_rivals: Question, cores: int) -> Generator[None, None, None]:
        """It pauses at each solution that is found in this process, and ends with a winner.

        With 0 `cores`, contenders only ever take turns.
        """
        board, self.question = self.board, of_rivals
        try:
            for turn in self.turns:
                yield from self._take(turn, work)
                if board.winner:
                    return
            yield from self._race(work, cores)
        except _RaceIsOver:
            pass
        finally:
            if self.rivals:
                self.rivals.supervisor.close()
            if deserving := board.winner or board.holder:
                board.credit(deserving)

    def _take(self, turn: Turn, work: Question) -> Iterator[None]:
        contender, clock = Contender(turn.backend), turn.clock(self.job.clock)
        try:
            with clock.interrupting(GRACE) if turn.timed else nullcontext():
                yield from self._run_here(contender, work, clock, self.job.workers)
        except (Declined, LimitReached) as stop:
            if isinstance(stop, LimitReached) and not (turn.timed and self.job.clock.remaining):
                raise
            self.failures.append((contender, Outcome.of_error(stop)))

    def _race(self, work: Question, cores: int) -> Iterator[None]:
        most = usable_cores() if cores and self.job.may_spread else 0
        self.schedule = schedule = Schedule(self.contenders, cores or 1, time.monotonic(), most)
        # If the lead drops out, the next leads, unless that would waste a rival's work.
        while schedule.field and not (self.rivals and self.rivals.children):
            lead = schedule.field[0]
            clock = PollingClock(self.job.clock.deadline, partial(self._give_way, lead))
            try:
                yield from self._run_here(lead, work, clock, schedule.threads(True))
            except (Declined, LimitReached) as stop:
                self._drop(lead, Outcome.of_error(stop))
                if not self.job.clock.remaining:
                    break
            else:
                return
        self._give_way(None)
        last, outcome = self.failures[-1]
        self.board.credit(last)
        outcome.result()

    def _run_here(
        self, contender: Contender, work: Question, clock: Clock, threads: int
    ) -> Iterator[None]:
        if reason := contender.backend.unavailable():
            raise Declined(reason)
        self.board.credit(contender)
        for news in work(contender.backend, self.board.job_for(contender, clock, threads)):
            self.board.note(contender, news)
            yield
        self.board.winner = contender

    def _give_way(self, lead: Contender | None) -> None:
        """Let the rivals run until it is the lead's turn, or nobody is left."""
        wait = 0.0
        while True:
            if self.rivals:
                self.rivals.exchange_news(wait)
            if self.board.winner:
                raise _RaceIsOver
            self.job.clock.tick("optimising" if self.board.optimising else None)
            while self.board.gainers:
                self.schedule.note_gain(self.board.gainers.pop(), time.monotonic())
            running = self.schedule.running(time.monotonic())
            if lead and not self.rivals and self.schedule.hand_over(lead):
                raise Declined("another back end suits the job better")
            others = [each for each in running if each is not lead]
            if others and not self.rivals:
                from .rivals import Rivals  # Late: slow to import, and most jobs end before this.

                self.rivals = Rivals(self.board, self.question, self._drop)
            if self.rivals:
                self.rivals.run_only(others, self.schedule.threads(False))
            if lead in running or not self.schedule.field:
                return
            wait = POLL_SECONDS

    def _drop(self, contender: Contender, outcome: Outcome) -> None:
        self.schedule.drop(contender)
        self.failures.append((contender, outcome))
