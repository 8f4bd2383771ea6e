"""Flexible job shops in Brandimarte's layout, that of `.fjs` files."""

import re
from collections.abc import Iterable
from itertools import islice

from unriddle.formats import Line, is_number
from unriddle.models._shops import check_rows, check_steps, counts, from_the_counts, numbers

#: The third is the mean number of machines for a step, which may have a decimal comma.
_COUNTS = re.compile(r"[^\s,;]+[\s,;]+[^\s,;]+(?:[\s,;]+[^\s,;]+|[\s;]+[0-9]+,[0-9]+)?")
_LAYOUT = "give its number of steps; and for each, a number of machines, and each with its time"


def could_be_counts(line: Line) -> bool:
    """A row of a table has four cells."""
    is_short = _COUNTS.fullmatch(line.text.replace('"', "").strip(" \t,;|").replace("|", " "))
    return bool(is_short) and all(map(is_number, line.words))


def read_fjs(lines: Iterable[Line]) -> dict[str, list[dict[str, int]]]:
    """The first line of numbers must be one that `could_be_counts`.

    >>> from unriddle.formats import read_lines
    >>> read_fjs(read_lines(["1 2 1.5", "2  2 1 30 2 40  1 2 50"]))
    {'J1': [{'M1': 30, 'M2': 40}, {'M2': 50}]}
    """
    top, *rows = from_the_counts(lines)
    jobs, machines = counts(top)
    if top.words[2:] and len(rows) == jobs + machines and len(rows[0].words) in (2, 3):
        raise top.error(
            "this seems to count steps, the precedences between them, and machines, as for an "
            "assembly shop, which is not read: give JOBS MACHINES, and a line for each job"
        )
    check_rows(top, rows, jobs)
    could_be_pairs = all(len(row.words) == 2 * machines for row in rows)
    advice = _LAYOUT + ". For the layout of JSPLIB, use job-shop" * could_be_pairs
    steps = [(row, _steps(row, advice)) for row in rows]
    check_steps([(row, *x) for row, job in steps for step in job for x in step.items()], machines)
    return {
        f"J{number}": [{f"M{machine}": time for machine, time in step.items()} for step in job]
        for number, (_, job) in enumerate(steps, 1)
    }


def _steps(line: Line, advice: str) -> list[dict[int, int]]:
    declared, *others = numbers(line)
    if declared < 1:
        raise line.error(f"a job cannot have {declared} steps: {advice}")
    rest, steps = iter(others), []
    for step in range(1, declared + 1):
        if (options := next(rest, 1)) < 1:
            raise line.error(f"step {step} cannot have {options} machines: {advice}")
        pairs = [*islice(rest, min(2 * options, len(others)))]
        if len(pairs) < 2 * options:
            raise line.error(f"this job is cut short in step {step} of {declared}: {advice}")
        steps.append(dict(zip(pairs[::2], pairs[1::2], strict=True)))
        if len(steps[-1]) < options:
            raise line.error(f"step {step} names one machine twice: {advice}")
    if next(rest, None) is not None:
        raise line.error(f"this job goes on past the {declared} steps that it declares: {advice}")
    return steps
