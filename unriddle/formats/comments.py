"""Where a # starts a comment, and where it is data.

Among numbers and marks it cannot be data, so it starts a comment unless it is inside a word. In a
table of names it is data, unless the line starts with `# `; a reader that knows a cell to hold no
name may then cut a remark from it.
"""

from __future__ import annotations

import re

from .dialects import Dialect

SPREADSHEET_ERROR = r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)"

#: A line that is a comment in any file. A spreadsheet may have quoted it, or padded it.
WHOLE_LINE = re.compile(r'\s*(?:"?#+ |#[-#=*~\s,;|]*$|%|//\s|```|~~~)')

_ANY = re.compile(r"[#%/`~]")
_AMONG_MARKS = re.compile(rf'(^\s*//)|"[^"]*"|{SPREADSHEET_ERROR}|((?<![^\s,;])#|#(?!\S))')
_BETWEEN_SPACES = re.compile(r'"[^"]*"|(\s(?:#+|%|//)(?!\S))')
_AFTER_THE_LAST_CELL = re.compile(r'"[^"]*"|(\s//\s[^\t;,|]*$)')
#: The # of "Room #1" and of "Room # 1" starts no remark, but one after a number does.
_REMARK = re.compile(r"^([-+0-9.,]+)\s+#.*|(?:^# |\s#(?![0-9]| [0-9]+\b)).*")


def comment_start(text: str, dialect: Dialect) -> int:
    """Where a line's comment starts; or its length, if it has none."""
    if not _ANY.search(text):
        return len(text)
    if WHOLE_LINE.match(text):
        return 0
    if not dialect.names:
        return _first(_AMONG_MARKS, text)
    start = _first(_AFTER_THE_LAST_CELL if dialect.separator else _BETWEEN_SPACES, text)
    # A code such as #12 or #A1 is a name, and so is any word that starts a row.
    is_worded = re.match(r"\s*#(?!\w*[0-9])", text)
    return 0 if is_worded and not _could_be_a_row(text[:start], dialect) else start


def evidence(text: str, names: bool) -> str:
    """The part of a line that shows the file's separator. A remark's commas are those of prose."""
    if not _ANY.search(text):
        return text
    if WHOLE_LINE.match(text):
        return ""
    if re.search(r'#[^\s"]*[\t;,|]\S', text) or (names and re.search(r"#.*[\t;,|]\S", text)):
        return text
    if names:
        return re.sub(r'("[^"]*")|\s(?:#(?! ?[0-9])|%\s|//\s).*', r"\1", text)
    return text[: comment_start(text, Dialect())]


def without_remark(cell: str) -> str:
    """For a cell that cannot hold a # of its own.

    Args:
        cell: It may end in a remark, after a #.

    >>> [without_remark(cell) for cell in ("3 # or so", "#N/A", "Day #1")]
    ['3', '#N/A', 'Day #1']
    """
    return _REMARK.sub(r"\1", cell).rstrip() if "#" in cell else cell


def within(cells: list[str], width: int) -> list[str]:
    """A row, less the cells beyond its width if those are only pieces of a remark.

    Args:
        cells: Those of a row.
        width: How many it should have.

    >>> within(["saw", "3 # or 4", "at most"], 2), within(["saw", "3", "4"], 2)
    (['saw', '3 # or 4'], ['saw', '3', '4'])
    """
    if len(cells) > width and without_remark(cells[width - 1]) != cells[width - 1]:
        return cells[:width]
    beyond = (place for place in range(width, len(cells)) if cells[place].startswith("#"))
    return cells[: next(beyond, None)]


def _first(pattern: re.Pattern[str], text: str) -> int:
    """Where one of its groups first matches. Its other branches step over what is quoted."""
    return next((found.start() for found in pattern.finditer(text) if found.lastindex), len(text))


def _could_be_a_row(text: str, dialect: Dialect) -> bool:
    """As `#red blue` could be among edges, and `#my edges of today` could not."""
    if dialect.separator:
        return dialect.separator in text
    width = len(dialect.cells(text))
    return width > 1 and (width in dialect.widths or not dialect.widths)
