"""A list of whole numbers, across lines, down a column, or both."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .lines import Line, read_lines
from .records import every, records, under_heading
from .spreadsheets import counts_up
from .typed import GROUPED, certain_number, ungrouped

#: A name for the list; or the number of a line, as R prints it or as a list is typed.
_LABEL = re.compile(
    r"^\s*((values?|numbers?|list)\s*[:=]|\[[0-9]+\](?= +[-0-9])|[0-9]+[.)](?= +\S*[0-9]$))",
    re.IGNORECASE,
)
_QUOTED_NUMBER = re.compile(f'"({GROUPED})"')
#: Ways to split a line that keep "1,200" or "1 200" in one piece.
_WHOLE_PIECES = r"(?:[^\s,;|]|(?<=[0-9]),(?=[-+0-9]))+", r"[^\s,;|]+(?: [^\s,;|]+)*"


def read_numbers(lines: Iterable[str]) -> list[int]:
    """All the numbers in a file are one list.

    Args:
        lines: The lines of a file.

    >>> read_numbers(["values: 5 +3", '"1,200", 4.0'])
    [5, 3, 1200, 4]
    """
    body = under_heading(read_lines(lines), {"value", "number"})
    read = list(every(records(body, lambda line: (line, _numbers(line)))))
    unquoted = [(line, re.sub(r'"[^"]*"', ";0;", _bare(line))) for line, _ in read]
    for piece in _WHOLE_PIECES:
        _check_split_numbers([(at, x) for at, text in unquoted for x in re.findall(piece, text)])
    _check_row_numbers(read)
    return [number for _, numbers in read for number in numbers]


def _bare(line: Line) -> str:
    """The text with no label, and no marks between the thousands of a cell."""
    text = _LABEL.sub("", line.text).strip(" ,;\t")
    if line.cells == [text]:  # A quoted cell, or one cut from a table, is one number.
        text = f'"{text}"'
    return _QUOTED_NUMBER.sub(lambda cell: f'"{ungrouped(cell[1], line.separator)}"', text)


def _numbers(line: Line) -> list[int]:
    text = _bare(line)
    if not re.search(r"\([^\s,;]+\)", text):  # In accounts, (5) is negative.
        text = re.sub(r"[(){}]", " ", text)
    words = re.findall(r'(?<![^\s,;|])"([^",]+,[^",]+)"|([^\s,;|"\[\]]+)', text)
    return [certain_number(quoted or word) for quoted, word in words]


def _check_row_numbers(read: list[tuple[Line, list[int]]]) -> None:
    pairs = [(line, str(numbers[0])) for line, numbers in read if len(numbers) == 2]
    if len(pairs) >= max(3, len(read) - 1) and counts_up([first for _, first in pairs]):
        raise pairs[0][0].error(
            "the first column seems to number the rows: head the two `id` and `values`, "
            "or write one number on each line"
        )


def _check_split_numbers(pieces: list[tuple[Line, str]]) -> None:
    """If each piece could be one number, nothing shows the mark in it to be a separator."""
    split = [(line, text) for line, text in pieces if re.search("[, ]", text)]
    could_be_one = re.compile(f"{GROUPED}|[-+]?[0-9.]+,[0-9]+")
    if len(pieces) > 1 and split and all(could_be_one.fullmatch(text) for _, text in split):
        line, text = split[0]
        is_grouped = len(split) < len(pieces) and re.fullmatch(r"\W?[0-9]{1,2}(,[0-9]{3})+", text)
        if "," in text and (is_grouped or line.separator == ";" or re.search(",0[0-9]", text)):
            raise line.error(f"{text} could be one number or several: remove its comma, or use ;")
        line.warn(f"{text} was read as several numbers: join them, or separate them with ;")
