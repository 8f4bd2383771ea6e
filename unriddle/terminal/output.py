"""Results go to standard output, and all else to standard error. Nothing is read as markup."""

from __future__ import annotations

import json
import shutil
import sys
import time
from collections.abc import Mapping
from typing import Any

from ..pictures.picture import printable
from ..pictures.tables import Table

_QUIET_SECONDS = 0.7
_REDRAW_SECONDS = 0.1


class OutputLost(BaseException):
    """Standard output takes no more, so nothing may go on. Its argument is the OSError."""


class Output:
    def __init__(self) -> None:
        self.results = sys.stdout  # Kept, since what a user's code prints is sent elsewhere.
        self.is_terminal = bool(sys.stdout and sys.stdout.isatty())
        self._started = self._drawn = time.monotonic()
        self._progress_shown = False

    def write(self, text: str) -> None:
        self._erase_progress()
        try:
            self.results.write(text)
        except OSError as error:
            raise OutputLost(error) from None

    def say(self, text: str | Table = "") -> None:
        shown = printable(text) if isinstance(text, str) else text.text(self.is_terminal)
        self.write(shown + "\n")

    def json(self, record: Mapping[str, Any]) -> None:
        self.write(json.dumps(record, ensure_ascii=False) + "\n")

    def note(self, text: str) -> None:
        self.flush()
        print(printable(text), file=sys.stderr)

    def flush(self) -> None:
        self._erase_progress()
        try:
            self.results.flush()
        except OSError as error:
            raise OutputLost(error) from None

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

    is_terminal = False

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
