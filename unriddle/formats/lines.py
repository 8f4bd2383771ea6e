"""The numbered lines of a file, less their comments, and split into cells.

Every reader takes its input this way. It cuts those comments that `comments` finds, normalises the
text through `typed`, and has `dialects` split cells with `csv`. `records` then finds headings,
titles and footers, so a reader says only what one line means. FlatZinc and GraphML have grammars of
their own.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice

from ..runtime.errors import ModelError, warn
from ..runtime.files import not_utf8
from .comments import WHOLE_LINE, comment_start, evidence
from .dialects import SEPARATORS, Dialect, dialect_of
from .footers import DATE, DATE_OR_PAGE, NOTE, TOTAL
from .typed import normalised

_VOTING_LINES = 200
_NAMED_TITLES = 5
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_RULE = re.compile(r"[\s|+:,;]*[-=_*~‾─━═]{3}[-=_*~‾─-╿\s|+:,;]*")
_UNDERLINE = re.compile(r"[-:|\s]*\|[-:|\s]*")
_BETWEEN = re.compile(f'[ "{SEPARATORS}]')
_PIECE = re.compile(r'[^\s,;|"]+')
#: A tab at either end of a line may set off an empty cell.
_PADDING = " \r\n\f\v"


@dataclass(slots=True)
class Line:
    """A line of a file, as `read_lines` gives it.

    Its properties tell what it looks like. `error` makes a ModelError that names it, `warn` warns
    of a doubt about it, and `pass_over` warns that it was taken for a title.

    Args:
        number: Counted from 1.
        text: In its plainest characters, and with no comment.
        comment: With its mark.
        cells: The text, split at the file's separator or at spaces.
        dialect: How the file parts its cells.
        titles: It counts those of the whole file.
        typed: The text with its comment and its indentation.
        is_below_heading: If so, it cannot be a title.
        fault: How it fails to fit that heading.
        wrapped: The cells that span lines, with their line breaks.

    >>> [(x.is_total, x.is_footer) for x in read_lines(["Total,15", "Last updated,", "Ann,"])]
    [(True, True), (False, True), (False, False)]
    """

    number: int
    text: str
    comment: str = ""
    cells: list[str] = field(default_factory=list)
    dialect: Dialect = field(default_factory=Dialect)
    titles: Iterator[int] = field(default_factory=count)
    typed: str = ""
    is_below_heading: bool = False
    fault: str = ""
    wrapped: Sequence[str] = ()

    @property
    def separator(self) -> str:
        return self.dialect.separator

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

    @property
    def is_total(self) -> bool:
        """Whether it is a word such as `Total`, and then only figures."""
        first, *others = [*filter(None, self.cells)] or [""]
        return bool(TOTAL.fullmatch(first)) and not any(cell[0].isalpha() for cell in others)

    @property
    def is_footer(self) -> bool:
        """Whether it starts as a total or a note does. Only ask of one that is not plainly data."""
        return self.is_total or bool(NOTE.match(self.text))

    @property
    def ends_as_a_stamp(self) -> bool:
        """As `Updated 3 Jan 2027` and `Page 1 of 2` do, whose words could pass for cells."""
        return bool(DATE_OR_PAGE.search(self.text))

    @property
    def has_date(self) -> bool:
        return bool(DATE.search(self.text))

    @property
    def holds_numbers(self) -> bool:
        """Whether most of its words have digits, as a line of numbers with a slip in it has."""
        words = _PIECE.findall(DATE.sub("", self.text))
        return 2 * sum(bool(re.search("[0-9#]", word)) for word in words) > len(words)

    def underlines(self, heading: Line) -> bool:
        """Markdown needs only one dash under each title, which is too few for a ruled line."""
        return self.number == heading.number + 1 and bool(_UNDERLINE.fullmatch(self.text))

    def read_as(self, text: str) -> Line:
        """For a reader that knows better than `read_lines` where the comment starts."""
        text = text.strip(_PADDING)
        return replace(self, text=text, comment="", cells=self.dialect.cells(text))

    def error(self, problem: object) -> ModelError:
        return ModelError(f"line {self.number}: {problem}")

    def warn(self, doubt: str) -> None:
        warn(f"line {self.number}: {doubt}")

    def pass_over(self) -> None:
        """Say that this was taken for a title. Only the first few of a file are named."""
        if (earlier := next(self.titles)) < _NAMED_TITLES:
            shown = self.text.strip(f" {SEPARATORS}")[:40]
            mark = "# and a space" if self.dialect.names else "#"
            self.warn(f"{shown!r} was taken for a title: if it is one, put {mark} before it")
        elif earlier == _NAMED_TITLES:
            self.warn("this was taken for a title too, and any more will not be named")


def read_lines(source: Iterable[str], *, names: bool = False) -> Iterator[Line]:
    """Every line, blank or not; but one for a row whose quoted cells span several.

    Args:
        source: The lines of a file.
        names: Whether a cell may hold spaces and #.

    >>> [line.cells for line in read_lines(["# towns", '"Troy,', 'NY",C# 2'], names=True)]
    [[], ['Troy, NY', 'C# 2']]
    """
    rest, titles = numbered(source), count()
    dialect, is_chosen = Dialect(names=names), False
    while numbered_line := next(rest, None):
        number, raw = numbered_line
        typed = normalised(raw)
        if declared := "=" in typed and _DECLARATION.fullmatch(typed.strip()):
            typed = f"# {typed}"
        # Until a line has several pieces there is nothing to choose, and no need to read on.
        if declared or (not is_chosen and (names or _has_pieces(typed))):
            ahead = list(islice(rest, _VOTING_LINES))
            texts = [typed, *(normalised(text) for _, text in ahead)]
            shown = [evidence(t, names).strip(_PADDING) for t in texts if not _RULE.fullmatch(t)]
            dialect, is_chosen = dialect_of(shown, names, declared[1] if declared else None), True
            rest = chain(ahead, rest)
        row = ""
        if dialect.separator and '"' in raw and not WHOLE_LINE.match(typed.replace('"', "x")):
            row = normalised(_inner_quotes_doubled("\n".join(dialect.whole_row(number, raw, rest))))
            typed = row.replace("\n", " ")
        start = comment_start(typed, dialect)
        text = typed[:start].strip(_PADDING)
        line = Line(number, text, typed[start:].strip(), [], dialect, titles, typed.rstrip("\r\n"))
        try:
            line.cells = dialect.cells(text)
            if "\n" in row:
                line.wrapped = [cell for cell in dialect.cells(row[:start]) if "\n" in cell]
        except ModelError as error:
            raise line.error(error) from None
        yield line


def read_verbatim(source: Iterable[str]) -> Iterator[Line]:
    """For text that must stay as it was typed. Only a # that stands apart starts a comment."""
    for number, raw in numbered(source):
        yield Line(number, re.split(r"(?:^#+|\s#)(?:\s|$)|\x1a", raw)[0].strip())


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


def _has_pieces(typed: str) -> bool:
    return bool(_BETWEEN.search(typed) and _BETWEEN.search(evidence(typed, False).strip(_PADDING)))


def _inner_quotes_doubled(row: str) -> str:
    """Typographic quotes are about to become plain ones, which would end a quoted cell."""
    return re.sub(r'"[^"]*"', lambda cell: re.sub("[“”„«»]", '""', cell[0]), row)
