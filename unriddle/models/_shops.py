"""What the two job shops share: their chart, and files of numbers below a line of counts."""

import re
from collections.abc import Iterable, Sequence

from unriddle import ModelError
from unriddle.formats import Line, certain_number, is_number
from unriddle.pictures import Gantt


def chart(steps: Iterable[tuple[str, str, int, int]]) -> Gantt:
    """Each step is a machine, a job, a start and a time. Numbered machines come in order."""
    bars: dict[str, list[tuple[str, int, int]]] = {}
    for machine, job, start, time in steps:
        bars.setdefault(machine, []).append((job, start, time))
    if all(re.fullmatch("M[0-9]+", str(machine)) for machine in bars):
        bars = {machine: bars[machine] for machine in sorted(bars, key=lambda x: (len(x), x))}
    return Gantt(bars)


def is_numbers(line: Line) -> bool:
    """Whether most of its words are numbers, as they still are after a slip."""
    words = line.words
    return 2 * sum(map(is_number, words)) > len(words) > 0 and not words[0].isalpha()


def from_the_counts(lines: Iterable[Line]) -> list[Line]:
    """The first line of numbers, and those below it. Counts leave no doubt about a title."""
    filled = [line for line in lines if re.search(r"[^\W_]", line.text)]
    first = next((at for at, line in enumerate(filled) if is_numbers(line)), len(filled))
    while filled[first:] and filled[-1].is_footer:
        filled.pop().pass_over()
    return filled[first:]


def numbers(line: Line, words: Sequence[str] | None = None) -> list[int]:
    try:
        return [certain_number(word) for word in words or line.words]
    except ModelError as error:
        raise line.error(error) from None


def counts(line: Line) -> tuple[int, int]:
    """How many jobs and machines there are."""
    jobs, machines = numbers(line, line.words[:2])
    if min(jobs, machines) < 1:
        raise line.error(f"this counts {jobs} jobs and {machines} machines: give 1 or more of each")
    return jobs, machines


def check_rows(top: Line, rows: Sequence[Line], jobs: int, what: str = "jobs") -> None:
    """There must be one for each job."""
    if len(rows) < jobs:
        raise [top, *rows][-1].error(
            f"the {what} end after {len(rows)} of the {jobs} lines that line {top.number} "
            "declares: fetch the whole file, or correct that count"
        )
    if len(rows) > jobs:
        raise rows[jobs].error(
            f"the {what} go on past the {jobs} lines that line {top.number} declares: "
            "put each job on one line, or correct that count"
        )


def check_steps(steps: Sequence[tuple[Line, int, int]], machines: int) -> None:
    """Each has a machine and a time. Machines keep their numbers, so the first is never guessed."""
    first = 0 if any(machine == 0 for _, machine, _ in steps) else 1
    for line, machine, time in steps:
        if not first <= machine < first + machines:
            raise line.error(
                f"there is no machine {machine}, for the {machines} that are declared are "
                f"{first} to {first + machines - 1}: correct the machine, or that count"
            )
        if time < 0:
            raise line.error(f"a time cannot be {time}: give 0 or more")
