"""What people write below a table: its totals, and notes on who made it and when."""

from __future__ import annotations

import re

from .lines import Line

_TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|somme|suma|gesamt|average|mean|count"
    r"|headcount|coverage"
    r"|итого|всего|合計|合计)(?: [^\W\d]+)?:?",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"\W*(?:notes?|n\.?b|comments|remarks|summary|key|legend|draft|final|confidential|end|signed"
    r"|signature|version|source:|page [0-9]|week [0-9]|as of|©|copyright|please|thanks|thank you"
    r"|vacant|vacancy|tb[acd]|(?:last )?(?:updated?|edited|modified|saved|revised|printed|exported"
    r"|generated|created|prepared|approved|checked|issued))(?!\w)",
    re.IGNORECASE,
)
_DATE_OR_PAGE = re.compile(
    r"\b(?:page [0-9]+ of [0-9]+|[0-3]?[0-9] (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]*\.? (?:19|20)[0-9]{2})$",
    re.IGNORECASE,
)


def is_total(line: Line) -> bool:
    """Whether it is a word such as `Total`, and then only figures."""
    cells = filter(None, line.cells)
    return bool(_TOTAL.fullmatch(next(cells, ""))) and not any(cell[0].isalpha() for cell in cells)


def is_footer(line: Line) -> bool:
    """Whether it starts as a total or a note does. Only ask of a line that is not plainly data.

    >>> from unriddle.formats.lines import read_lines
    >>> [is_footer(line) for line in read_lines(["Total,,15", "Last updated 3 Jan,,", "Ann,,"])]
    [True, True, False]
    """
    return is_total(line) or bool(_NOTE.match(line.text))


def is_stamp(line: Line) -> bool:
    """Whether it is plainly a note, though its words and numbers could pass for cells.

    >>> [is_stamp(Line(1, text)) for text in ("Updated 3 Jan 2027", "Page 1 of 2", "Draft 1 Jan 5")]
    [True, True, False]
    """
    return bool(_NOTE.match(line.text) and ends_as_a_stamp(line))


def ends_as_a_stamp(line: Line) -> bool:
    return bool(_DATE_OR_PAGE.search(line.text))
