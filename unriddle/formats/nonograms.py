"""Nonograms in the `.non` format. Any stored goal is ignored."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.errors import ModelError

_KEYWORD = re.compile(r"([a-z]+)\b[\s:=,;\"]*(.*)")
_SIZE_OF = {"rows": "height", "columns": "width"}

Line = tuple[int, str]


class Runs(NamedTuple):
    """The lengths of the filled runs in each row, and in each column."""

    rows: list[list[int]]
    columns: list[list[int]]


def read_nonograms(lines: Iterable[str]) -> Iterator[Runs | ModelError]:
    for sections in _puzzles(lines):
        try:
            yield Runs(*(_clues(sections, name) for name in _SIZE_OF))
        except ModelError as error:
            yield error


def _puzzles(lines: Iterable[str]) -> Iterator[dict[str, list[Line]]]:
    """Each keyword's own line, and the lines below it. One that comes again starts a new puzzle."""
    sections: dict[str, list[Line]] = {}
    section: list[Line] = []
    for number, raw in enumerate(lines, 1):
        line = raw.strip().strip('",;\x1a').lower()
        if line.startswith(("#", "==")):
            continue
        if not (keyword := _KEYWORD.match(line)):
            section.append((number, line))
            continue
        name, section = keyword[1].replace("cols", "columns"), [(number, keyword[2])]
        if name in ("width", "height", "rows", "columns"):
            if name in sections:
                yield sections
                sections = {}
            sections[name] = section
    if sections:
        yield sections


def _clues(sections: dict[str, list[Line]], name: str) -> list[list[int]]:
    if name not in sections:
        start = min(section[0][0] for section in sections.values())
        raise ModelError(f"line {start}: this nonogram has no `{name}` line, with clues below it")
    (start, _), *lines = sections[name]
    filled = [line for line in lines if line[1]]
    count = len(filled)
    if (size := _SIZE_OF[name]) in sections:
        number, text = sections[size][0]
        if not re.fullmatch("[0-9]{1,6}", text):
            raise ModelError(f"line {number}: {size} takes a whole number, and not {text!r}")
        count = int(text)
    # A blank line is an empty clue only if the clues fall short without it.
    chosen = filled if len(filled) == count else lines[:count]
    if not count or len(chosen) < count or sum(bool(text) for _, text in chosen) < len(filled):
        raise ModelError(
            f"line {start}: there are {len(filled)} {name} of clues, but the {size} is {count}: "
            "write 0 for an empty one"
        )
    return [_runs(line) for line in chosen]


def _runs(line: Line) -> list[int]:
    words = re.findall(r"[^\s,;\"]+", line[1])
    for word in words:
        if not re.fullmatch("[0-9]{1,6}", word):
            advice = (
                "colours are not supported" if re.fullmatch("[0-9]+[a-z]", word) else "write 2,1"
            )
            raise ModelError(f"line {line[0]}: {word!r} is not the length of a run: {advice}")
    return [int(word) for word in words if int(word)]
