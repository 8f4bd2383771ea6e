"""Nonograms in the `.non` format, which says to ignore unknown keys. So is any stored goal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from unriddle import ModelError
from unriddle.formats import Line, read_lines, whole_number

_KEY = re.compile(r"[\s\",;]*([^\W\d_][\w.-]*)[\s:=,;\"]*(.*)")
_SIZE_OF = {"rows": "height", "columns": "width"}
_NOT_CLUES = {"title", "by", "author", "copyright", "license", "catalogue", "goal", "solution"}


class Runs(NamedTuple):
    """The lengths of the filled runs in each row, and in each column."""

    rows: list[list[int]]
    columns: list[list[int]]


def read_nonograms(lines: Iterable[str]) -> Iterator[Runs | ModelError]:
    for sections in _puzzles(lines):
        try:
            yield _nonogram(sections)
        except ModelError as error:
            yield error


def write_nonogram(clues: Runs) -> str:
    rows, columns = ([",".join(map(str, runs)) or "0" for runs in lines] for lines in clues)
    lines = [f"width {len(columns)}", f"height {len(rows)}", "rows", *rows, "columns", *columns]
    return "\n".join(lines) + "\n"


def _key(line: Line) -> str:
    """Nothing for a clue with a slip in it, such as `l,1`. A title is an unknown key."""
    key = _KEY.match(line.text.lower())
    if not key or re.fullmatch(r"\W*[a-z][0-9\s,;]*", line.text.lower()):
        return ""
    name = key[1].replace("cols", "columns")
    is_title = name in (*_SIZE_OF, *_SIZE_OF.values()) and re.search("[a-z]{2}", key[2])
    return line.text if is_title else name


def _puzzles(lines: Iterable[str]) -> Iterator[dict[str, list[Line]]]:
    """Each of the four keys' line, and those below it. One that comes again starts a new puzzle."""
    section: list[Line] = []
    sections = {"": section}
    for line in read_lines(lines):
        if (key := _key(line)) in (*_SIZE_OF, *_SIZE_OF.values()):
            if key in sections:
                yield sections
                sections = {}
            section = sections[key] = []
        if (line.text or not line.comment) and not line.is_rule:
            section.append(line)
    if any(sections):
        yield sections


def _nonogram(sections: dict[str, list[Line]]) -> Runs:
    clues = [_clues(sections, name) for name in _SIZE_OF]
    runs = Runs(*([_runs(line) for line in lines] for lines in clues))
    used = {line.number for lines in clues for line in lines}
    if not sections.keys() >= set(_SIZE_OF.values()):  # Then nothing shows that no clue was lost.
        for key, lines in sections.items():
            for line in takewhile(lambda line: _key(line) not in _NOT_CLUES, lines[bool(key) :]):
                if line.words and line.number not in used:
                    line.pass_over()
    if sum(map(sum, runs.rows)) != sum(map(sum, runs.columns)):
        sections["rows"][0].warn(
            "the rows and columns add up differently: is a clue lost or wrong?"
        )
    return runs


def _clues(sections: dict[str, list[Line]], name: str) -> list[Line]:
    if name not in sections:
        first = next(lines[0] for key, lines in sections.items() if key)
        raise first.error(f"this nonogram has no `{name}` line, with clues below it")
    heading, *below = sections[name]
    lines = list(takewhile(lambda line: not _key(line), below))
    count = sum(bool(line.words) for line in lines)
    if (size := _SIZE_OF[name]) in sections:
        stated = sections[size][0]
        value = replace(stated, text=re.sub("[:=]", " ", stated.text)).words[1:]
        if len(value) != 1 or (count := whole_number(value[0]) or 0) <= 0:
            raise stated.error(f"{size} takes a whole number, and not {' '.join(value)!r}")
        if len(lines) < count:  # An unknown key has come among the clues.
            rest = takewhile(lambda line: _key(line) not in _NOT_CLUES, below)
            lines = [line for line in rest if line.words and not _key(line)]
    filled = [line for line in lines if line.words]
    if not count:
        raise heading.error(f"there are no clues below `{name}`: write one on each line")
    # A blank line is an empty clue only if the clues fall short without it.
    chosen = filled if len(filled) == count else lines[:count]
    if len(chosen) < count or sum(bool(line.words) for line in chosen) < len(filled):
        raise heading.error(
            f"there are {len(filled)} {name} of clues, but the {size} is {count}: "
            "write 0 for an empty one"
        )
    if size not in sections and not all(line.words for line in lines[:count]):
        heading.warn(f"blank lines were skipped: give the {size}, and write 0 for an empty clue")
    return chosen


def _runs(line: Line) -> list[int]:
    for word in line.words:
        if (run := whole_number(word)) is None or not 0 <= run < 10**6:
            coloured = re.fullmatch("[0-9]+[a-zA-Z]", word)
            advice = "colours are not supported" if coloured else "write 2,1"
            raise line.error(f"{word!r} is not the length of a run: {advice}")
    return [run for run in map(whole_number, line.words) if run]
