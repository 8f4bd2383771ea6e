"""Flexible job shops: a line for each machine that could take a step of a job."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ..core.errors import ModelError
from .comments import within, without_remark
from .lines import Line, read_lines
from .records import as_column_name, every, records, under_heading
from .typed import certain_number

#: For each job its steps, and for each step the time that it takes on each machine that can do it.
Jobs: TypeAlias = dict[str, list[dict[str, int]]]

_COLUMNS = {"job"}, {"step", "operation"}, {"machine"}, {"time", "duration", "processingtime"}


def read_shop(lines: Iterable[str]) -> Jobs:
    """A job's steps are taken in the order of their numbers.

    >>> read_shop(["job,step,machine,time", "desk,1,saw,3", "desk,1,mill,5", "desk,2,drill,2"])
    {'desk': [{'saw': 3, 'mill': 5}, {'drill': 2}]}
    """
    jobs: dict[str, dict[int, dict[str, int]]] = {}
    spelling: dict[str, str] = {}

    def add(line: Line) -> None:
        if _is_a_heading(line):
            raise ModelError("a heading must name four columns: job, step, machine and time")
        cells = within([cell for cell in line.cells if cell], len(_COLUMNS))
        if len(cells) != len(_COLUMNS):
            raise ModelError("give a job, a step, a machine and a time, as in desk,1,saw,3")
        step, time = (certain_number(without_remark(cells[at])) for at in (1, 3))
        if time < 0:
            raise ModelError(f"a time cannot be {time}: give 0 or more")
        job, machine = (spelling.setdefault(cells[at].casefold(), cells[at]) for at in (0, 2))
        if machine in (times := jobs.setdefault(job, {}).setdefault(step, {})):
            raise ModelError(f"step {step} of {job} has a time on {machine} already: keep one")
        times[machine] = time

    body = under_heading(read_lines(lines, names=True), *_COLUMNS)
    if not list(every(records(body, add, _resembles_a_step))):
        raise ModelError("there are no jobs here: write lines such as desk,1,saw,3")
    return {job: [steps[number] for number in sorted(steps)] for job, steps in jobs.items()}


def _resembles_a_step(line: Line) -> bool:
    has_numbers = sum(map(bool, line.cells)) > 2 and any(map(str.isdigit, line.cells[1:]))
    return has_numbers or _is_a_heading(line)


def _is_a_heading(line: Line) -> bool:
    """One that was not understood may put the columns in any order, so it is no mere title."""
    names = set(map(as_column_name, line.cells))
    return sum(not names.isdisjoint(column) for column in _COLUMNS) > 1 and not any(
        map(str.isdigit, names)
    )
