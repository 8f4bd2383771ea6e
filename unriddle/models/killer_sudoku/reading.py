"""Killer sudokus: a cage to a line, as its sum and then its cells, such as `15: r1c1 r1c2`.

A line such as `size 6` starts a puzzle. A file with just one, of 9×9, needs none.
"""

import re
from collections.abc import Iterable, Iterator

from unriddle import ModelError
from unriddle.formats import Line, every, read_lines, records, under_heading, whole_number

Cage = tuple[int, list[tuple[int, int]]]

_CELL = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})", re.IGNORECASE)
_SIZE = re.compile(r'"?size[\s:=,;|"]*[0-9]{1,2}[\s,;|"]*', re.IGNORECASE)


class Cages(list[Cage]):
    """Those of a puzzle whose file gives its size."""

    def __init__(self, cages: Iterable[Cage] = (), size: int | None = None) -> None:
        super().__init__(cages)
        self.size = size


def read_killers(source: Iterable[str]) -> Iterator[Cages | ModelError]:
    """Rows and columns count from 1 in the file, and from 0 in the result."""
    sections: list[tuple[Line | None, list[Line]]] = [(None, [])]
    for line in read_lines(source):
        if _SIZE.fullmatch(line.text):
            sections.append((line, []))
        else:
            sections[-1][1].append(line)
    if len(sections) > 1 and not any(_CELL.search(line.text) for line in sections[0][1]):
        for title in (line for line in sections.pop(0)[1] if not line.is_empty):
            title.pass_over()
    for size, lines in sections:
        try:
            yield _killer(size, lines)
        except ModelError as error:
            yield error


def write_killer(cages: Cages) -> str:
    names = (" ".join(f"r{r + 1}c{c + 1}" for r, c in cells) for _, cells in cages)
    lines = [f"{total}: {cells}\n" for (total, _), cells in zip(cages, names, strict=True)]
    return f"size {cages.size}\n" + "".join(lines)


def _killer(size: Line | None, lines: list[Line]) -> Cages:
    body = under_heading(lines, {"sum", "total"}, {"cell"})
    if not (cages := list(every(records(body, _cage, _resembles_a_cage)))):
        problem = "there are no cages here: write one to a line, as 15: r1c1 r1c2"
        raise size.error(problem) if size else ModelError(problem)
    return Cages(cages, int(re.findall("[0-9]+", size.text)[0]) if size else None)


def _cage(line: Line) -> Cage:
    total, *words = re.findall(r'(?:[^\s,;|:=+"]|(?<=[0-9][eE])\+)+', line.text) or [""]
    cells = [(int(cell[1]) - 1, int(cell[2]) - 1) for cell in map(_CELL.fullmatch, words) if cell]
    if (number := whole_number(total)) is None or number < 0 or not 0 < len(cells) == len(words):
        raise ModelError("this is no cage: write a sum and its cells, as 15: r1c1 r1c2")
    if min(min(cell) for cell in cells) < 0:
        raise ModelError("rows and columns count from 1: the first cell is r1c1")
    return number, cells


def _resembles_a_cage(line: Line) -> bool:
    return line.holds_numbers and not re.match(r"\W*(sum|total)", line.text, re.IGNORECASE)
