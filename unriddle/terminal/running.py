"""Runs a verb on each instance, and turns whatever happens into a message and an exit code."""

from __future__ import annotations

import contextlib
import linecache
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar

from ..core.clock import Clock, progress_listener
from ..core.errors import LimitReached, UnriddleError, WrongAnswer
from ..core.files import check_writable, write_whole
from ..core.model import Model
from ..core.solution import Solution
from ..pictures import picture_of
from ..tasks.inquiry import Inquiry
from .instances import Instance, instances
from .loading import USER_MODULE
from .output import Output


class Exit(IntEnum):
    ANSWERED = 0
    NO = 1
    BAD_INPUT = 2
    STOPPED = 3
    WRONG = 4
    INTERRUPTED = 130


@dataclass(kw_only=True)
class Verb:
    """The options that verbs share. A subclass answers one instance."""

    #: What the verb prints as JSON if time runs out before it has a result of its own.
    unanswered: ClassVar[dict[str, Any]] = {}

    solvers: list[str] = field(default_factory=list)
    time_limit: float | None = None
    seed: int | None = None
    workers: int = 1
    json: bool = False
    svg: str | None = None
    out: Output = field(default_factory=Output)
    pictures: int = 0

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        raise NotImplementedError

    def finish(self) -> Exit:
        """Called after the last instance."""
        return Exit.ANSWERED

    def run(self, name: str, words: list[str] | None, file: str | None) -> Exit:
        return guarded(self.out, lambda: self._run(instances(name, words or [], file)))

    def _run(self, batch: Iterator[Instance]) -> Exit:
        if self.svg:
            check_writable(self.svg)
        worst = max(map(self.attempt, batch), default=Exit.ANSWERED)
        return max(worst, self.finish())

    def attempt(self, instance: Instance) -> Exit:
        clock = Clock(self.time_limit)
        try:
            with _alarm(clock):
                model = instance.build()
            return self.answer(
                instance, model, Clock(None if self.time_limit is None else clock.remaining)
            )
        except LimitReached as stop:
            if self.json:
                self.record(
                    instance, self.unanswered | {"seconds": clock.elapsed, "reason": str(stop)}
                )
            return self.stopped(instance, str(stop))
        except BrokenPipeError:
            raise
        except Exception as error:
            if instance.alone:
                raise
            if self.json:
                self.record(instance, {"status": "error", "error": describe(error)})
            self.out.note(f"error: {instance.label}: {describe(error)}")
            return _code_of(error)
        finally:
            self.out.flush()

    @property
    def solver(self) -> str:
        if len(self.solvers) > 1:
            raise UnriddleError("this verb takes one --solver: use check or compare for several")
        return self.solvers[0] if self.solvers else "auto"

    def inquiry(self, model: Model, clock: Clock, over: list[str] | None = None) -> Inquiry:
        return Inquiry(model, self.solver, clock, names_in(over), self.seed, self.workers)

    def record(self, instance: Instance, record: dict[str, Any]) -> None:
        self.out.json(record | ({"instance": instance.tags} if instance.tags else {}))

    def heading(self, instance: Instance) -> None:
        if instance.label:
            self.out.say(f"[{instance.label}]")

    def stopped(self, instance: Instance, reason: str | None) -> Exit:
        self.out.note(f"stopped: {instance.label}{': ' * bool(instance.label)}{reason}")
        return Exit.STOPPED

    def show(self, solution: Solution) -> None:
        """Print the solution's picture, and save it: as FILE.svg, then FILE-2.svg and so on."""
        if self.json and not self.svg:
            return
        picture = picture_of(solution)
        if not self.json:
            self.out.say(picture.text() + "\n")
        if self.svg:
            self.pictures += 1
            path = Path(self.svg)
            numbered = path.with_stem(f"{path.stem}-{self.pictures}")
            write_whole(path if self.pictures == 1 else numbered, picture.svg())


def names_in(options: list[str] | None) -> list[str] | None:
    return [name.strip() for option in options for name in option.split(",")] if options else None


def guarded(out: Output, work: Callable[[], Exit]) -> Exit:
    """Do the work with progress on a terminal, plain warnings and no traceback."""
    progress_listener.set(out.progress if sys.stderr.isatty() else None)
    try:
        with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: out.note(f"warning: {message}")
            code = work()
        out.flush()
    except KeyboardInterrupt:
        out.note("interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.results.fileno())
        return Exit.ANSWERED
    except (Exception, SystemExit) as error:
        if os.environ.get("UNRIDDLE_TRACEBACK"):
            raise
        out.note(f"error: {describe(error)}")
        return _code_of(error)
    return code


def describe(error: BaseException) -> str:
    """The error's message, placed at the last line of the user's own file that led to it."""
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


def _code_of(error: BaseException) -> Exit:
    return Exit.WRONG if isinstance(error, WrongAnswer) else Exit.BAD_INPUT


@contextlib.contextmanager
def _alarm(clock: Clock) -> Iterator[None]:
    """Holds a puzzle's own function to the time limit, which it knows nothing of."""
    if clock.remaining > 1e8 or not hasattr(signal, "setitimer"):
        yield
        return

    def ring(*_: object) -> None:
        raise LimitReached("the time limit was reached while building the model")

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, clock.remaining + 0.3)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
