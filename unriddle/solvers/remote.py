"""Runs a library that cannot be stopped in good time in a process of its own, which can."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial

from ..runtime.clock import Clock
from ..runtime.supervisor import Line, in_a_process
from .events import Found, Statistic
from .protocol import Job, Values

Work = Callable[[Job], Iterable[Values]]


def remotely(work: Work, job: Job, name: str) -> Generator[Values, None, None]:
    """The solutions of `work(job)`. Whatever it reports is passed on."""
    sent = replace(job, clock=Clock(job.clock.remaining), stats={}, listener=None)
    with closing(in_a_process(partial(_answer, work, sent), job.clock, name)) as events:
        for event in events:
            if isinstance(event, Found):
                yield event.values
            elif isinstance(event, Statistic) and event.name == "translation":
                job.translated()  # By our own clock.
            else:
                job.report(event)


def _answer(work: Work, job: Job, line: Line) -> None:
    job.listener = line.send
    for values in work(job):
        job.report(Found(values))
