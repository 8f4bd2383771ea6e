"""What a race may ask of each contender, in this process or in its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from ..events import Found
from ..protocol import Backend, Job


class Answer(NamedTuple):
    """One that is no solution, such as a count."""

    value: Any


Question: TypeAlias = Callable[[Backend, Job], Iterable[Found | Answer]]


def one_solution(backend: Backend, job: Job) -> Iterator[Found]:
    if (values := backend.solve(job)) is not None:
        yield Found(values)


def wanted_solutions(backend: Backend, job: Job) -> Iterator[Found]:
    return map(Found, islice(backend.solutions(job), job.wanted))


def improvements(backend: Backend, job: Job) -> Iterator[Found]:
    return map(Found, backend.improve(job))


def by_method(name: str, arguments: tuple[Any, ...], backend: Backend, job: Job) -> list[Answer]:
    return [Answer(getattr(backend, name)(job, *arguments))]
