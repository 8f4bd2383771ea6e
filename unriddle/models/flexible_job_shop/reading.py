"""Flexible job shops: a line for each machine that could take a step of a job."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import takewhile, tee
from typing import NamedTuple, TypeAlias

from unriddle import ModelError
from unriddle.formats import (
    Line,
    as_column_name,
    certain_number,
    every,
    is_aside,
    is_number,
    plain_name,
    read_lines,
    records,
    settled_names,
    under_heading,
    ungrouped,
    within,
    without_bullets,
    without_remark,
)
from unriddle.models._shops import is_numbers
from unriddle.models.flexible_job_shop.fjs import could_be_counts, read_fjs

#: For each job its steps, and for each step the time that it takes on each machine that can do it.
Jobs: TypeAlias = dict[str, list[dict[str, int]]]

#: The titles that each column may have. Of two in one heading, the earlier here is used.
_COLUMNS = {
    "job": ("jobid", "jobno", "jobnumber", "job", "jobname"),
    "step": ("stepno", "stepnumber", "step", "operationno", "operationid", "op", "operation"),
    "machine": ("machineid", "machineno", "machinenumber", "machine", "machinename"),
    "time": ("processingtime", "duration", "time"),
}
_KNOWN_TITLES = {title for titles in _COLUMNS.values() for title in titles}
_REMARKS = "note", "comment", "remark"
_OF_ORDER = re.compile("op|step|stage|task|seq|order|phase|pos|no|nr|num|id|index")
_LAYOUT = "give a job, a step, a machine and a time, as in desk,1,saw,3"


class _Option(NamedTuple):
    line: Line
    job: str
    step: int
    machine: str
    time: int


def read_shop(lines: Iterable[str]) -> Jobs:
    """A table, in which a job's steps are taken in the order of their numbers; or a `.fjs` file.

    >>> read_shop(["job,step,machine,time", "desk,1,saw,3", "desk,1,mill,5", "desk,2,drill,2"])
    {'desk': [{'saw': 3, 'mill': 5}, {'drill': 2}]}
    """
    lines, again = tee(lines)
    table = without_bullets(list(read_lines(lines, names=True)))
    if _is_fjs(table):
        return read_fjs(read_lines(again))
    body = under_heading(table, *_titles(table))
    if not (options := list(every(records(body, _option, _resembles_a_step)))):
        raise ModelError("there are no jobs here: write lines such as desk,1,saw,3")
    if not options[0].line.is_below_heading:
        _check_order(options, [line for line in table if line.number < options[0].line.number])
        options = _without_column_numbers(options)
    _warn_of_notes(options)
    job_names = _spelt([(each.job, each.line) for each in options])
    machine_names = _spelt([(each.machine, each.line) for each in options])
    jobs: dict[str, dict[int, dict[str, int]]] = {}
    for option in options:
        job, machine, step = job_names[option.job], machine_names[option.machine], option.step
        if machine in (times := jobs.setdefault(job, {}).setdefault(step, {})):
            raise option.line.error(
                f"step {step} of {job} has a time on {machine} already: keep one"
            )
        times[machine] = option.time
    return {job: [steps[number] for number in sorted(steps)] for job, steps in jobs.items()}


def _is_fjs(table: list[Line]) -> bool:
    """Its counts come first, below nothing but titles."""
    rows = [line.read_as(line.text.partition("#")[0]) for line in table]
    above = list(takewhile(lambda line: not is_numbers(line), rows))
    if len(above) == len(rows) or not could_be_counts(rows[len(above)]):
        return False
    if _could_be_a_step(table[len(above)]) and "#" in table[len(above)].text:  # Machine #3.
        return False
    is_headed = any(len(_named(line)) > 2 and _filled(line)[3:] for line in table[: len(above)])
    return not is_headed and sum(map(_could_be_a_step, above)) < sum(map(is_numbers, rows))


def _could_be_a_step(line: Line) -> bool:
    cells = _filled(line)
    return len(cells) == len(_COLUMNS) and is_number(cells[1]) and is_number(cells[3])


def _titles(table: list[Line]) -> list[Collection[str]]:
    """Those of the four columns. Three that are known leave no doubt about a single other."""
    top = takewhile(lambda line: sum(map(is_number, line.cells)) < 2 or not line.cells[3:], table)
    heading = max(top, key=lambda line: len(_named(line)), default=Line(0, ""))
    named = _named(heading)
    spare = [x for x in map(as_column_name, heading.cells) if x and x not in _KNOWN_TITLES]
    spare = [x for x in spare if not is_aside(x)] or [x for x in spare if x not in _REMARKS]
    if len(named) == len(_COLUMNS) - 1 and len(spare) == 1 and not is_number(spare[0]):
        if "step" not in named and not _OF_ORDER.match(spare[0]):  # Some tables have no steps.
            heading.warn(f"the column {spare[0]!r} was read as the steps: if so, call it 'step'")
        named = dict.fromkeys(_COLUMNS, spare[0]) | named
    return [{named[key]} if key in named else titles for key, titles in _COLUMNS.items()]


def _named(line: Line) -> dict[str, str]:
    """The columns that it names, each with its title."""
    names = set(map(as_column_name, line.cells))
    return {key: x for key, titles in _COLUMNS.items() for x in titles[::-1] if x in names}


def _fault_of_heading(line: Line) -> str:
    named, cells = _named(line), filter(None, line.cells)
    unknown = [repr(cell) for cell in cells if as_column_name(cell) not in _KNOWN_TITLES]
    fault = "a heading must name four columns, once each: job, step, machine and time, in any order"
    if lacking := [key for key in _COLUMNS if key not in named]:
        fault += f". This has no {' or '.join(lacking)}"
    if unknown:
        fault += f". Not understood: {', '.join(unknown)}"
    could_be_a_title = not line.is_delimited and len(named) < 2
    return fault + ". If this is a title, put # and a space before it" * could_be_a_title


def _option(line: Line) -> _Option:
    cells = _filled(line)
    if _is_a_heading(line):
        raise ModelError(_fault_of_heading(line))
    if len(cells) != len(_COLUMNS) or _is_stamp(line):
        is_matrix = all(map(is_number, line.cells))
        raise ModelError(_LAYOUT + ". A .fjs file starts with the line JOBS MACHINES" * is_matrix)
    step, time = _number(cells[1], line), _number(cells[3], line)
    if time < 0:
        raise ModelError(f"a time cannot be {time}: give 0 or more")
    return _Option(line, plain_name(cells[0]), step, plain_name(cells[2]), time)


def _number(cell: str, line: Line) -> int:
    """A spreadsheet may have written 3 as 3,0 or 3,00."""
    if cell.isdigit():
        return certain_number(cell)
    return certain_number(re.sub(",00?$", "", ungrouped(without_remark(cell), line.separator)))


def _is_stamp(line: Line) -> bool:
    return line.is_footer and line.ends_as_a_stamp


def _filled(line: Line) -> list[str]:
    return within([cell for cell in line.cells if cell], len(_COLUMNS))


def _resembles_a_step(line: Line) -> bool:
    """So does a line of counts, for what is below that has another layout."""
    cells = _filled(line)
    has_numbers = len(cells) > 2 and any(map(str.isdigit, cells[1:])) and not _is_stamp(line)
    return has_numbers or all(map(is_number, line.words)) or _is_a_heading(line)


def _is_a_heading(line: Line) -> bool:
    """One that was not understood may put the columns in any order, so it is no mere title."""
    cells = _filled(line)
    if line.is_below_heading or any(is_number(without_remark(cell)) for cell in cells):
        return False
    is_as_wide = len(cells) == len(_COLUMNS) or (len(cells) > len(_COLUMNS) and line.is_delimited)
    return is_as_wide or len(_named(line)) > 1


def _check_order(options: list[_Option], above: list[Line]) -> None:
    """With no heading, look for signs that the columns are not in the usual order."""
    for line in above:  # NumPy writes a heading as a comment.
        names = map(as_column_name, replace(line, text=line.comment).words)
        order = [at for x in names for at, titles in enumerate(_COLUMNS.values()) if x in titles]
        if sorted(order) == [0, 1, 2, 3] != order and len(line.comment.split()) <= 5:
            raise line.error("if this is the heading, remove the #; if not, add one")
    # With two machines, and no line of counts, JSPLIB too has four numbers to a line.
    pairs = {frozenset([each.job, each.machine]) for each in options}
    if pairs in ({frozenset("01")}, {frozenset("12")}):
        options[0].line.warn(
            "this was read as job, step, machine and time, though it could be pairs of a machine "
            "and a time: to be sure, add a heading"
        )


def _without_column_numbers(options: list[_Option]) -> list[_Option]:
    """The heading `0,1,2,3` could be a step, where both jobs and machines go by numbers."""
    first, *rest = options
    if not rest or _filled(first.line) != [*"0123"]:
        return options
    if not any(x.job.isdigit() for x in rest) or not any(x.machine.isdigit() for x in rest):
        return rest
    first.line.warn(
        "this was read as a step: if it numbers the columns, write job,step,machine,time instead"
    )
    return options


def _warn_of_notes(options: list[_Option]) -> None:
    """Between spaces, a note can have a step's shape. Its job and its machine then come once."""
    jobs, machines = Counter(x.job for x in options), Counter(x.machine for x in options)
    for line, job, _, machine, _ in options:
        is_alone = jobs[job] == machines[machine] == 1
        if is_alone and not line.separator and (line.is_footer or line.ends_as_a_stamp):
            line.warn("this was read as a step: if it is a note, put # and a space before it")


def _spelt(names: list[tuple[str, Line]]) -> dict[str, str]:
    """Each name as it was first spelt. Letter case never tells two jobs or machines apart."""
    firsts: dict[str, tuple[str, Line]] = {}
    for name, line in names:
        firsts.setdefault(name.casefold(), (name, line))
    same = settled_names(dict(firsts.values()))
    return {name: same.get(first := firsts[name.casefold()][0], first) for name, _ in names}
