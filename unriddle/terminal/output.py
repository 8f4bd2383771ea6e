"""Results go to standard output, and all else to standard error. Nothing is read as markup."""

from __future__ import annotations

import io
import json
import shutil
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..core.numbers import in_full
from ..core.solution import Solution
from ..pictures.picture import printable

_QUIET_SECONDS = 0.7
_REDRAW_SECONDS = 0.1


class OutputLost(BaseException):
    """Standard output takes no more, so nothing may go on. Its argument is the OSError."""


class Output:
    def __init__(self) -> None:
        self.results = sys.stdout  # Kept, since what a user's code prints is sent elsewhere.
        self._started = self._drawn = time.monotonic()
        self._progress_shown = False

    def write(self, text: str) -> None:
        self._erase_progress()
        try:
            self.results.write(text)
        except OSError as error:
            raise OutputLost(error) from None

    def say(self, text: str = "") -> None:
        self.write(printable(text) + "\n")

    def json(self, record: Mapping[str, Any]) -> None:
        self.write(as_json(record) + "\n")

    def note(self, text: str) -> None:
        self.flush()
        print(printable(text), file=sys.stderr)

    def flush(self) -> None:
        self._erase_progress()
        try:
            self.results.flush()
        except OSError as error:
            raise OutputLost(error) from None

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[Any]], right: str = ""
    ) -> None:
        """`right` names the headings of the columns that are aligned to the right."""
        from rich import box  # Late: most runs print no table.
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in headings:
            side: Any = "right" if heading in right.split(",") else "left"
            table.add_column(Text(heading), justify=side, overflow="fold")
        for row in rows:
            table.add_row(*(Text(printable("" if cell is None else str(cell))) for cell in row))
        self._erase_progress()
        drawn, terminal = io.StringIO(), self.results.isatty()
        Console(file=drawn, force_terminal=terminal, width=None if terminal else 1000).print(table)
        self.write("".join(line.rstrip() + "\n" for line in drawn.getvalue().splitlines()))

    def progress(self, text: str) -> None:
        now = time.monotonic()
        if now > self._started + _QUIET_SECONDS and now > self._drawn + _REDRAW_SECONDS:
            self.flush()
            line = f"{now - self._started:.0f} s: {printable(text)}"
            sys.stderr.write(line[: shutil.get_terminal_size().columns - 1])
            sys.stderr.flush()
            self._drawn, self._progress_shown = now, True

    def _erase_progress(self) -> None:
        if self._progress_shown:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._progress_shown = False


class Transcript(Output):
    """Output that is kept, to be printed by another process."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, str]] = []

    def write(self, text: str) -> None:
        self.entries.append(("write", text))

    def note(self, text: str) -> None:
        self.entries.append(("note", text))

    def flush(self) -> None:
        pass

    def replay(self, out: Output) -> None:
        for method, text in self.entries:
            getattr(out, method)(text)
        out.flush()


def as_json(value: Any) -> str:
    try:
        return json.dumps(value, default=_plain, ensure_ascii=False)
    except TypeError:  # A user's summary may have any keys.
        return json.dumps(_with_text_keys(value), default=_plain, ensure_ascii=False)


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _with_text_keys(each) for key, each in value.items()}
    return [*map(_with_text_keys, value)] if isinstance(value, list | tuple) else value


def _plain(value: Any) -> Any:
    if isinstance(value, Solution):
        structures = {each.name: each for each in value.model.structures}
        return {k: structures[k].for_json(v) if k in structures else v for k, v in value.items()}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def decimal(count: int | None) -> str | None:
    return None if count is None else in_full(count)


def shortened(count: int | None) -> str:
    """A count that fits in a table."""
    digits = decimal(count) or ""
    return digits if len(digits) <= 40 else f"{digits[:8]}...{digits[-8:]} ({len(digits):,} digits)"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def plural(count: int, noun: str) -> str:
    return f"{in_full(count)} {noun}{'s' * (count != 1)}"
