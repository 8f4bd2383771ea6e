"""A list of whole numbers, across lines, down a column, or both."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .lines import Line, read_lines
from .records import every, records, under_heading
from .spreadsheets import counts_up
from .typed import certain_number

#: A name for the list; or the number of a line, as R prints it or as a list is typed.
_LABEL = re.compile(
    r"^\s*((values?|numbers?|list)\s*[:=]|\[[0-9]+\](?= +[-0-9])|[0-9]+[.)](?= +\S*[0-9]$))",
    re.IGNORECASE,
)
_GROUPED = r"[-+]?[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.0+)?"
#: Ways to split a line that keep "1,200" or "1 200" in one piece.
_WHOLE_PIECES = r"(?:[^\s,;|]|(?<=[0-9]),(?=[-+0-9]))+", r"[^\s,;|]+(?: [^\s,;|]+)*"


def read_numbers(lines: Iterable[str]) -> list[int]:
    """All the numbers in a file are one list.

    >>> read_numbers(["values: 5 +3", '"1,200", 4.0'])
    [5, 3, 1200, 4]
    """
    body = under_heading(read_lines(lines), {"value", "number"})
    read = list(every(records(body, lambda line: (line, _numbers(line)))))
    for piece in _WHOLE_PIECES:
        _warn_of_split_numbers([line for line, _ in read], piece)
    pairs = [(line, numbers) for line, numbers in read if len(numbers) == 2]
    if len(pairs) >= max(3, len(read) - 1) and counts_up([str(first) for _, (first, _) in pairs]):
        pairs[0][0].warn(
            "the first column was read as values too: remove it, if it numbers the rows"
        )
    return [number for _, numbers in read for number in numbers]


def _numbers(line: Line) -> list[int]:
    text = _LABEL.sub("", line.text).strip(" ,;\t")
    if not re.fullmatch(r"\([^\s,;]+\)", text):  # In accounts, (5) is negative.
        text = re.sub(r"^[\[({]|[\])}]$|\], *\[", " ", text) if "(" not in text[1:] else text
    # In a cell of its own, a number may have commas between its thousands.
    for cell in line.cells:
        if re.fullmatch(_GROUPED, cell) and (f'"{cell}"' in text or line.cells == [text]):
            text = text.replace(cell, re.sub("[, ]", "", cell))
    words = re.findall(r'"([^",]*,[^",]*)"|([^\s,;|"\[\]]+)', text)
    return [certain_number(quoted or word) for quoted, word in words]


def _warn_of_split_numbers(lines: list[Line], piece: str) -> None:
    """Warn if each piece could be one number, so that nothing shows the mark to be a separator."""
    pieces = [(line, text) for line in lines for text in re.findall(piece, _unquoted(line))]
    split = [(line, text) for line, text in pieces if re.search("[, ]", text)]
    could_be_one = re.compile(f"{_GROUPED}|[-+]?[0-9.]+,[0-9]+")
    if len(pieces) > 1 and split and all(could_be_one.fullmatch(text) for _, text in split):
        line, text = split[0]
        line.warn(f"{text} was read as several numbers: join them, or part them with ;")


def _unquoted(line: Line) -> str:
    return re.sub(r'"[^"]*"', ";0;", _LABEL.sub("", line.text))
