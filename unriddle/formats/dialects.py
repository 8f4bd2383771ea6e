"""How a file parts its cells: the choice of a separator, and the reading of a row by `csv`."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..runtime.errors import ModelError, warn

#: Of those that equally many lines hold, the first is chosen.
SEPARATORS = "\t;,|"

_WORD = re.compile(r'"((?:[^"]|"")*)"|([^\s,;"]+)')
_QUOTE_OR_MARK = re.compile(f'["{SEPARATORS}]')
_QUOTED_CELL = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')


class Dialect(NamedTuple):
    """A `separator` of "" means spaces. With `names`, a cell may hold spaces and #.

    A table `is_walled` if it has a | at each end of each row, as in Markdown. `widths` are the
    numbers of cells that its first rows have.
    """

    separator: str = ""
    names: bool = False
    is_walled: bool = False
    widths: frozenset[int] = frozenset()

    def cells(self, text: str) -> list[str]:
        """Between separators an empty cell counts; between spaces it cannot."""
        separator = self.separator
        if not (separator and (separator in text or (self.names and text))):
            if not _QUOTE_OR_MARK.search(text):  # Most rows of a grid, and far quicker.
                return text.split()
            return [quoted.replace('""', '"') or word for quoted, word in _WORD.findall(text)]
        if self.is_walled and separator == "|" == text[0] == text[-1]:
            text = text[1:-1]
        text = text.rstrip(" ,;".replace(separator, ""))  # Another mark may end each row.
        try:
            cells = self._first_row([text])
        except (csv.Error, ValueError) as error:
            raise ModelError(f"cannot split this into cells: {error}") from None
        return [cell.strip() for cell in cells]

    def whole_row(self, number: int, first: str, rest: Iterator[tuple[int, str]]) -> list[str]:
        """The row that starts on this line, and any more lines that its quoted cells take.

        >>> Dialect(",").whole_row(1, 'Ann,"part', enumerate(['time",off', "Bo,,"], 2))
        ['Ann,"part', 'time",off']
        """
        taken = [first.rstrip("\r\n")]

        def lines() -> Iterator[str]:
            yield taken[0].lstrip("\ufeff") + "\n"
            for _, text in rest:
                taken.append(text.rstrip("\r\n"))
                yield taken[-1] + "\n"
            raise csv.Error  # Or `csv` would close the quote itself.

        try:
            cells = self._first_row(lines())
            if len(taken) > 1:  # A quote that opens a later cell must not close this one.
                row = re.sub(r'" +(#.*|(?=\W|$))', '"', "\n".join(taken).lstrip("\ufeff"))
                self._first_row([row], strict=True)
        except (csv.Error, ValueError):
            raise ModelError(
                f'line {number}: a " opens a cell here, and is not closed: close it, or remove it'
            ) from None
        above, below = (text.split(self.separator) for text in (taken[0], taken[-1]))
        pairs = zip(above, below, strict=False) if len(taken) > 1 else ()
        if any(upper.strip() == lower.strip() == '"' for upper, lower in pairs):
            raise ModelError(f'line {number}: " stands for the cell above it: write that in full')
        inside = (text for cell in cells if "\n" in cell for text in cell.split("\n"))
        if any(self._could_be_a_row(text, len(cells)) for text in inside):
            warn(
                f"lines {number} to {number + len(taken) - 1} were read as one row, since a quoted "
                'cell spans them: if they are several, remove the "'
            )
        return taken

    def _first_row(self, lines: Iterable[str], strict: bool = False) -> list[str]:
        rows = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)
        return next(rows, [])

    def _could_be_a_row(self, text: str, width: int) -> bool:
        """A row may lack its last cell. In prose, a space follows each comma."""
        marks = text.count(self.separator)
        is_prose = marks == text.count(f"{self.separator} ") + text.endswith(self.separator)
        return marks >= max(width - 2, 1 + is_prose)


def dialect_of(texts: list[str], names: bool, declared: str | None = None) -> Dialect:
    """From a file's first lines, less their comments and rules."""
    rows = _QUOTED_CELL.sub("x", "\n".join(texts)).split("\n")
    is_walled = all(row[0] == "|" == row[-1] for row in rows if "|" in row)
    widths = frozenset(len(Dialect().cells(row)) for row in rows if row and not row.startswith("#"))
    return Dialect(declared or _separator(rows, names), names, is_walled, widths)


def _separator(rows: list[str], names: bool) -> str:
    """The mark that most lines hold between their cells; or "", for spaces.

    Only among names do spaces compete: elsewhere a line without the mark is split at them anyway.
    """
    votes = dict.fromkeys([*SEPARATORS, ""], 0.0)
    for row in rows if names else filter(_QUOTE_OR_MARK.search, rows):
        bare = re.sub(r"(?<=[,;])\t+|(?<!\t)\t++(?=[,;])", "", re.sub(r'"[^"]*"', "x", row))
        if " " in bare:  # Then a mark that only ends or indents the line is not what divides it.
            bare = bare.strip(SEPARATORS) if names else re.sub(f"[{SEPARATORS}]$", "", bare)
        inner = [mark for mark in SEPARATORS if mark in bare]
        for mark in inner or [""] * (names and " " in bare):
            votes[mark] += 1 if mark in bare.strip(mark) else 0.9
    return max(votes, key=votes.__getitem__) if any(votes.values()) else ""
