"""Job shops in the layouts of JSPLIB and of Taillard."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeAlias

from unriddle import ModelError
from unriddle.formats import Line, read_lines
from unriddle.models._shops import check_rows, check_steps, counts, from_the_counts, numbers

#: For each job its steps, each a machine and a time.
Jobs: TypeAlias = dict[str, list[tuple[str, int]]]
#: For each job, the line that names its machines, and its steps.
_Rows: TypeAlias = list[tuple[Line, list[tuple[int, int]]]]

_HEADING = re.compile(r"\W*(?:nb|number)\.?\s+of\s+jobs\W+(?:nb|number)\b", re.IGNORECASE)
_END_OF_JOB = [-1, -1]
_OTHERS = "For a .fjs file or a table, use flexible-job-shop"


def read_job_shops(lines: Iterable[str]) -> Iterator[Jobs | ModelError]:
    """Each of Taillard's headings starts another instance.

    >>> next(read_job_shops(["1 2", "1 30 0 40"]))
    {'J1': [('M1', 30), ('M0', 40)]}
    >>> next(read_job_shops(["1 2", "30 40", "2 1"]))
    {'J1': [('M2', 30), ('M1', 40)]}
    """
    parts: list[list[Line]] = [[]]
    for line in read_lines(lines):
        if _HEADING.match(line.text):
            parts.append([])
        parts[-1].append(line)
    for part in parts:
        try:
            if filled := from_the_counts(part):
                yield _instance(filled[0], filled[1:], is_headed=part is not parts[0])
            elif part is parts[-1] or part is not parts[0]:
                last = next((line for line in reversed(part) if not line.is_empty), None)
                fault = f"there are no jobs here: start with the line JOBS MACHINES. {_OTHERS}"
                if last and len(part) == len(last.words) == 1:
                    fault = "there are no jobs here: if this names a file, put -f before it"
                yield last.error(fault) if last else ModelError(fault)
        except ModelError as error:
            yield error


def _instance(top: Line, below: list[Line], is_headed: bool) -> Jobs:
    is_labelled = any(map(_label, below))
    if len(top.words) < 2 or (len(top.words) > 2 and not (is_headed or is_labelled)):
        raise top.error(f"start with a line of two numbers, JOBS MACHINES. {_OTHERS}")
    jobs, machines = counts(top)
    if is_labelled:
        rows = _from_matrices(top, *_under_labels(below))
    elif _are_matrices(below, machines):
        rows = _from_matrices(top, below[:jobs], below[jobs:])
    else:
        rows = _from_pairs(top, below)
    check_steps([(line, *step) for line, steps in rows for step in steps], machines)
    return {
        f"J{job}": [(f"M{machine}", time) for machine, time in steps]
        for job, (_, steps) in enumerate(rows, 1)
    }


def _from_pairs(top: Line, lines: list[Line]) -> _Rows:
    jobs, machines = counts(top)
    rows = [(line, numbers(line)) for line in lines]
    check_rows(top, lines, jobs)
    are_ended = any(row[-2:] == _END_OF_JOB for _, row in rows)
    are_usual = all(len(row) == 2 * len(set(row[::2])) == 2 * machines for _, row in rows)
    if not are_usual and all(_could_be_flexible(row) for _, row in rows):
        raise top.error(
            "this has the layout of a .fjs file: use flexible-job-shop; or if it has pairs of a "
            "machine and a time, end each job's line with -1 -1"
        )
    for line, row in rows:
        if len(row) % 2:
            raise line.error(
                f"{len(row)} numbers are not pairs of a machine and a time: if the line is cut "
                f"short, complete it. {_OTHERS}"
            )
        if are_ended and (row[-2:] != _END_OF_JOB or not row[2:]):
            raise line.error("give this job its steps and then -1 -1, as the others have")
    if are_ended:
        rows = [(line, row[:-2]) for line, row in rows]
    else:
        _check_lengths([(line, len(row) // 2) for line, row in rows], machines)
    return [(line, [*zip(row[::2], row[1::2], strict=True)]) for line, row in rows]


def _could_be_flexible(row: list[int]) -> bool:
    """Whether it counts its steps, and each of those counts its pairs."""
    at, steps = 1, 0
    while at < len(row) and row[at] > 0:
        at, steps = at + 1 + 2 * row[at], steps + 1
    return (at, steps) == (len(row), row[0])


def _check_lengths(lengths: list[tuple[Line, int]], machines: int) -> None:
    """Some published shops have jobs of any length, and then nothing shows one to be cut short."""
    if not (odd := [(line, steps) for line, steps in lengths if steps != machines]):
        return
    line, steps = odd[0]
    doubt = f"this job has {steps} steps for {machines} machines"
    fix = "if that is meant, end each job's line with -1 -1"
    if 2 * len(odd) <= len(lengths) or len({steps for _, steps in lengths[:-1]}) <= 1:
        raise line.error(f"{doubt}: give it one for each; or, {fix}")
    line.warn(f"{doubt}, and most others differ too: {fix}")


def _are_matrices(lines: list[Line], machines: int) -> bool:
    """Lines of pairs would be twice as wide."""
    fitting = sum(len(line.words) == machines and line.words[-1] != "-1" for line in lines)
    return 2 * fitting > len(lines)


def _label(line: Line) -> str:
    label = " ".join(line.words).strip(" :").lower()
    if label == "processing times":
        raise line.error(
            "Taillard heads flow shops and open shops so, and those are not read: "
            "if this is a job shop, write Times"
        )
    return label if label in ("times", "machines") else ""


def _under_labels(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of times, and those of machines."""
    starts = [at for at, line in enumerate(lines) if _label(line)]
    if starts[0]:
        raise lines[0].error("this is above both Times and Machines: put its label before it")
    matrices: dict[str, list[Line]] = {}
    for start, end in pairwise([*starts, len(lines)]):
        if (label := _label(lines[start])) in matrices:
            raise lines[start].error(
                f"the {label} are given twice: head each instance `Nb of jobs, Nb of Machines`"
            )
        matrices[label] = lines[start + 1 : end]
    for label in "times", "machines":
        if not matrices.get(label):
            raise lines[-1].error(
                f"the {label} are missing: fetch the whole file, or add them below {label.title()}"
            )
    return matrices["times"], matrices["machines"]


def _from_matrices(top: Line, times: list[Line], orders: list[Line]) -> _Rows:
    jobs, machines = counts(top)
    for line in [*times, *orders]:
        if len(row := numbers(line)) != machines:
            raise line.error(
                f"this has {len(row)} numbers, and line {top.number} declares {machines} machines: "
                "give one for each, or correct that count"
            )
        if min(row) < 0:
            raise line.error(f"neither a time nor a machine can be {min(row)}: give 0 or more")
    check_rows(top, times, jobs, "times")
    if not orders:
        raise times[-1].error("the machines are missing below these times: fetch the whole file")
    check_rows(top, orders, jobs, "machines")
    for line in orders:
        if len(set(numbers(line))) < machines:
            raise line.error("name each machine once here: the times come first, then the machines")
    return [
        (order, [*zip(numbers(order), numbers(row), strict=True)])
        for order, row in zip(orders, times, strict=True)
    ]
