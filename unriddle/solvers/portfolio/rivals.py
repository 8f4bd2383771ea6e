"""The contenders that run in processes of their own, and are suspended between turns."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...runtime.errors import Declined, ModelError, WrongAnswer, warn, warnings_sent_to
from ...runtime.host import raise_if_from_host
from ...runtime.outcome import Outcome
from ...runtime.supervisor import Child, Line, Supervisor
from ..protocol import Backend, Job
from .polling import POLL_SECONDS, PollingClock
from .questions import Question
from .schedule import Contender
from .scoreboard import Scoreboard


class Rivals:
    def __init__(
        self, board: Scoreboard, question: Question, drop: Callable[[Contender, Outcome], None]
    ) -> None:
        self.board, self.question, self.drop = board, question, drop
        self.supervisor = Supervisor()
        self.children: dict[Contender, Child] = {}

    def run_only(self, contenders: list[Contender], threads: int) -> None:
        for contender, child in self.children.items():
            if contender not in contenders:
                child.suspend()
        for contender in contenders:
            if contender in self.children:
                self.children[contender].resume()
            else:
                self._start(contender, threads)

    def exchange_news(self, seconds: float) -> None:
        """Wait at most this long for a message. One that keeps sending is not heard out."""
        board, until = self.board, time.monotonic() + seconds + POLL_SECONDS
        while not board.winner and (heard := self.supervisor.wait(seconds)):
            for contender, child in list(self.children.items()):
                if child in heard and not board.winner:
                    self._hear(contender, child)
            seconds = 0
            if time.monotonic() > until:
                break
        for contender, child in self.children.items():
            if board.improvers - {contender}:
                child.offer(board.incumbent)
        board.improvers.clear()

    def _start(self, contender: Contender, threads: int) -> None:
        if reason := contender.backend.unavailable():
            self.drop(contender, Outcome.of_error(Declined(reason)))
            return
        board = self.board
        job = replace(board.job_for(contender, board.job.clock, threads), listener=None)
        work = partial(_compete, contender.backend, job, self.question)
        try:
            self.children[contender] = self.supervisor.start_suspendable(work)
        except Exception as error:  # Pickling a user's objects can raise anything.
            raise_if_from_host(error)
            self.drop(contender, Outcome.of_error(Declined(f"it could not start: {error!r}")))

    def _hear(self, contender: Contender, child: Child) -> None:
        if (outcome := child.outcome) is None:
            if isinstance(child.latest, str):
                warn(child.latest)
            else:
                self.board.note(contender, child.latest)
            return
        del self.children[contender]
        if outcome.status == "complete":
            self.board.winner = contender
        elif isinstance(outcome.error, ModelError | WrongAnswer):
            raise outcome.error
        else:
            self.drop(contender, outcome)


def _compete(backend: Backend, job: Job, question: Question, line: Line) -> None:
    """In the rival's process. It sends events, and the text of any warning."""

    def catch_up() -> None:
        if news := line.take_offer():
            vars(job.incumbent).update(vars(news))

    gc.freeze()  # Or the collector would touch, and so copy, all of the lead's memory.
    job = replace(job, clock=PollingClock(job.clock.deadline, catch_up), listener=line.send)
    with warnings_sent_to(line.send):
        for news in question(backend, job):
            line.send(news)
