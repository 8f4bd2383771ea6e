"""The numbered lines of a file, less their comments, and split into cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice

from ..core.errors import ModelError, warn
from ..core.files import not_utf8
from .typed import normalised

#: Of those that equally many lines hold, the first is chosen.
SEPARATORS = "\t;,|"

_VOTING_LINES = 200
_NAMED_TITLES = 5
_SPREADSHEET_ERROR = r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)"
_COMMENT = re.compile(
    rf'(^\s*(?:"#\s|%|//|```|~~~))|"[^"]*"|{_SPREADSHEET_ERROR}|((?<![^\s,;])#|#(?!\S))'
)
#: Among names, the # of "C#" and of "Room #1" is text.
_COMMENT_AMONG_NAMES = re.compile(
    rf'(^\s*(?:"#\s|%|//\s|```|~~~))|"[^"]*"|{_SPREADSHEET_ERROR}|(^\s*#|\s#(?![0-9])|\s(?:%|//)\s)'
)
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_RULE = re.compile(r"[\s|+:,;]*[-=_*~‾─━═]{3}[-=_*~‾─-╿\s|+:,;]*")
_PIECE = re.compile(r'[^\s,;|"]+')
_WORD = re.compile(r'"((?:[^"]|"")*)"|([^\s,;"]+)')


@dataclass(slots=True)
class Line:
    """`text` is normalised, and has no comment. `separator` is the file's; "" means spaces.

    `titles` counts those of the whole file. A line below a heading cannot be one, and `fault`
    says how it fails to fit that heading.
    """

    number: int
    text: str
    comment: str = ""
    cells: list[str] = field(default_factory=list)
    separator: str = ""
    titles: Iterator[int] = field(default_factory=count)
    is_below_heading: bool = False
    fault: str = ""

    @property
    def words(self) -> list[str]:
        """The pieces between spaces and separators, of whatever kind."""
        return _PIECE.findall(self.text)

    @property
    def is_empty(self) -> bool:
        """Whether it is blank, a rule, or nothing but separators."""
        return not _PIECE.search(self.text) or self.is_rule

    @property
    def is_delimited(self) -> bool:
        return bool(self.separator) and self.separator in self.text

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text))

    def error(self, problem: object) -> ModelError:
        return ModelError(f"line {self.number}: {problem}")

    def warn(self, doubt: str) -> None:
        warn(f"line {self.number}: {doubt}")

    def pass_over(self) -> None:
        """Say that this was taken for a title. Only the first few of a file are named."""
        if (earlier := next(self.titles)) < _NAMED_TITLES:
            shown = self.text.strip(f" {SEPARATORS}")[:40]
            self.warn(f"{shown!r} was taken for a title: if it is one, put # before it")
        elif earlier == _NAMED_TITLES:
            self.warn("this was taken for a title too, and any more will not be named")


def read_lines(source: Iterable[str], *, names: bool = False) -> Iterator[Line]:
    """Every line, blank or not. With `names`, a cell may hold spaces and #.

    >>> [line.cells for line in read_lines(["New York,Boston # near", '"Troy, NY",C#'], names=True)]
    [['New York', 'Boston'], ['Troy, NY', 'C#']]
    """
    lines = _uncommented(source, _COMMENT_AMONG_NAMES if names else _COMMENT)
    separator: str | None = None
    is_walled = False  # As a table in Markdown is, with a | at each end of each row.
    for line in lines:
        ahead = [line]
        # Until a line has several pieces there is nothing to choose, and no need to read on.
        if declared := _DECLARATION.fullmatch(line.text):
            separator, line.comment, line.text = declared[1], line.text, ""
        elif separator is None and re.search(f"[ {SEPARATORS}]", line.text):
            ahead += islice(lines, _VOTING_LINES)
            separator = _separator([each.text for each in ahead if not each.is_rule], names)
            is_walled = all(e.text[0] == "|" == e.text[-1] for e in ahead if "|" in e.text)
        for each in ahead:
            each.separator = separator or ""
            each.cells = _cells(each, names, is_walled)
            yield each


def read_verbatim(source: Iterable[str]) -> Iterator[Line]:
    """For text that must stay as it was typed. Only a # with spaces around it, or first, is cut."""
    for number, raw in numbered(source):
        yield Line(number, re.split(r"^\s*#|\s#(?:\s|$)|\x1a", raw)[0].strip())


def numbered(source: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines, counted from 1. Text that is not UTF-8 is refused here, by its line."""
    number = 0
    try:
        for number, raw in enumerate(source, 1):
            if "\0" in raw:
                raise ModelError(f"line {number} is not plain text: save the file again, in UTF-8")
            yield number, raw
    except UnicodeDecodeError as error:
        # The lines that were decoded in the same block have not been handed out.
        number += len((error.object[: error.start] + b".").splitlines())
        raise ModelError(f"line {number}: {not_utf8(error)}") from None


def _uncommented(source: Iterable[str], comment: re.Pattern[str]) -> Iterator[Line]:
    titles = count()
    for number, raw in numbered(source):
        text = normalised(raw)
        starts = chain((m.start() for m in comment.finditer(text) if m.lastindex), [len(text)])
        start = next(starts)
        kept = text[:start].strip(" \r\n\f\v")  # A tab at either end may set off an empty cell.
        yield Line(number, kept, text[start:].strip(), titles=titles)


def _separator(texts: list[str], names: bool) -> str:
    """The mark that most lines hold between their cells; or "", for spaces.

    Only among names do spaces compete: elsewhere a line without the mark is split at them anyway.
    """
    votes = dict.fromkeys([*SEPARATORS, ""], 0.0)
    for text in texts:
        bare = re.sub(r"(?<=[,;])\t+|(?<!\t)\t++(?=[,;])", "", re.sub(r'"[^"]*"', "x", text))
        if " " in bare:  # Then a mark that only ends or indents the line is not what divides it.
            bare = bare.strip(SEPARATORS) if names else re.sub(f"[{SEPARATORS}]$", "", bare)
        inner = [mark for mark in SEPARATORS if mark in bare]
        for mark in inner or [""] * (names and " " in bare):
            votes[mark] += 1 if mark in bare.strip(mark) else 0.9
    return max(votes, key=votes.__getitem__) if any(votes.values()) else ""


def _cells(line: Line, names: bool, is_walled: bool) -> list[str]:
    """Between separators an empty cell counts; between spaces it cannot."""
    text, separator = line.text, line.separator
    if not line.is_delimited and not (names and separator and text):
        return [quoted.replace('""', '"') or word for quoted, word in _WORD.findall(text)]
    if is_walled and separator == "|" == text[0] == text[-1]:
        text = text[1:-1]
    text = text.rstrip(" ,;".replace(separator, ""))  # Another mark may end each row.
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except (csv.Error, ValueError) as error:
        raise line.error(f"cannot split this into cells: {error}") from None
    return [cell.strip() for cell in cells]
