"""What every command is: its options, and a run that ends in an exit code and no traceback."""

import contextlib
import inspect
import linecache
import os
import sys
import traceback
from collections import ChainMap
from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, Any, get_origin

from ..pictures.tables import Table
from ..runtime.clock import ctrl_c_is_a_stop, progress_listener
from ..runtime.errors import Interrupted, LimitReached, UnriddleError, WrongAnswer, warnings_sent_to
from .output import Output, OutputLost


class Exit(IntEnum):
    ANSWERED = 0
    NO = 1
    BAD_INPUT = 2
    STOPPED = 3
    WRONG = 4
    INTERRUPTED = 130


class Command:
    """A subclass's docstring is its help, and its `Annotated` attributes are its options."""

    json: bool = False

    def __init__(self, **options: object) -> None:
        vars(self).update(options)
        self.out = Output()

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        """Its own come first. It drops an inherited one by giving that a plain annotation."""
        annotated = ChainMap(*(inspect.get_annotations(each) for each in cls.__mro__))
        keyword, required = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
        return [
            inspect.Parameter(name, keyword, default=getattr(cls, name, required), annotation=kind)
            for name, kind in (dict(annotated.maps[0]) | dict(annotated)).items()
            if get_origin(kind) is Annotated
        ]

    def run(self) -> Exit:
        raise NotImplementedError

    def main(self) -> Exit:
        """Run with progress on a terminal, and plain warnings."""
        if sys.stdout is None:
            print("error: standard output is closed: send it to a file or a pipe", file=sys.stderr)
            return Exit.BAD_INPUT
        progress_listener.set(self.out.progress if sys.stderr and sys.stderr.isatty() else None)
        ctrl_c_is_a_stop.set(True)
        try:
            return self._reporting_errors()
        except OutputLost as lost:  # The answer was not delivered, so no exit code may claim it.
            (error,) = lost.args
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.out.results.fileno())
            if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has gone.
                return Exit.STOPPED
            self.out.note(f"error: cannot write to standard output: {error.strerror}")
            return Exit.BAD_INPUT

    def _reporting_errors(self) -> Exit:
        try:
            with contextlib.redirect_stdout(sys.stderr), self.plain_warnings():
                code = self.run()
            self.out.flush()
        except (KeyboardInterrupt, Interrupted):
            self.out.note("interrupted")
            return Exit.INTERRUPTED
        except LimitReached as stop:
            self.out.note(f"stopped: {stop}")
            return Exit.STOPPED
        except (Exception, SystemExit) as error:
            if os.environ.get("UNRIDDLE_TRACEBACK"):
                raise
            self.out.note(f"error: {describe(error)}")
            return code_of(error)
        return code

    def plain_warnings(self) -> contextlib.AbstractContextManager[None]:
        def note(message: str) -> None:
            self.out.note(f"warning: {message}".replace(": --executor ", ": --cluster ", 1))

        return warnings_sent_to(note, dashes="--")

    def tell(self, paragraphs: Iterable[str | Table]) -> None:
        """Print what is for people, unless JSON was asked for."""
        if not self.json:
            for paragraph in paragraphs:
                self.out.say(paragraph)

    def list_all(self, records: list[dict[str, Any]], *columns: str) -> Exit:
        """A line of JSON for each, or a table of these columns."""
        if self.json:
            for record in records:
                self.out.json(record)
        else:
            self.out.say(Table({each: record[each] for each in columns} for record in records))
        return Exit.ANSWERED


def describe(error: BaseException) -> str:
    """The error's message, placed at the last line of the user's own file that led to it."""
    from ..tasks.load.finding import USER_MODULE  # Late: it brings the readers of files.

    text = str(error) if isinstance(error, UnriddleError) else f"{type(error).__name__}: {error}"
    place = None
    for each in error, error.__cause__:
        for frame, line in traceback.walk_tb(each.__traceback__ if each else None):
            if frame.f_globals.get("__name__") == USER_MODULE:
                place = frame.f_code.co_filename, line
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place, text = (error.filename, error.lineno), f"SyntaxError: {error.msg}"
    if place is None:
        return text
    return f"{place[0]}:{place[1]}: {text}\n    {linecache.getline(*place).strip()}"


def code_of(error: BaseException) -> Exit:
    return Exit.WRONG if isinstance(error, WrongAnswer) else Exit.BAD_INPUT
