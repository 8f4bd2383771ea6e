"""Runs a verb on each instance, and turns whatever happens into a message and an exit code."""

from __future__ import annotations

import atexit
import contextlib
import itertools
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar

from ..core.model import Model
from ..core.solution import Solution
from ..pictures import Picture, picture_of
from ..runtime.clock import GRACE, Clock, ctrl_c_is_a_stop, progress_listener
from ..runtime.errors import (
    INTERRUPTED,
    LimitReached,
    UnriddleError,
    WrongAnswer,
    warn,
    warnings_sent_to,
)
from ..runtime.files import check_writable, is_same_file, write_whole
from ..runtime.garbage import keep_until_exit
from ..search.proving import as_asked
from ..search.starting import start_search
from ..search.verified import VerifiedSearch
from ..solvers import registry
from .instances import Instance, instances
from .loading import USER_MODULE, sources_of
from .output import Output, OutputLost, Transcript
from .picture_files import may_be_replaced, sealed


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
    #: Whether `--workers` may give the instances of a batch to other processes.
    shares_batches: ClassVar[bool] = False
    #: Numbers that are typed as NAME=VALUE and are for the verb, unless the puzzle takes them.
    own_values: ClassVar[tuple[str, ...]] = ()

    solvers: list[str] = field(default_factory=list)
    time_limit: float | None = None
    seed: int | None = None
    workers: int = 1
    cluster: str | None = None
    checkpoint: str | None = None
    executor: Any = None
    json: bool = False
    prove: bool = False
    svg: str | None = None
    out: Output = field(default_factory=Output)
    pictures: int = 0
    inputs: list[str] = field(default_factory=list)

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        raise NotImplementedError

    def prepare(self) -> None:
        """Called before the first instance."""
        taken = list(self.inputs)
        for path in filter(None, self.outputs()):
            _check_output(path, taken)
            taken.append(path)

    def outputs(self) -> list[str | None]:
        """The files that the options ask to have written."""
        return [self.svg, self.checkpoint]

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        """Each option that was given and will have no effect, with the reason."""
        if self._shares_batch(first):
            return
        reason = "this work cannot be shared out"
        if self.shares_batches:
            reason = "only the instances of a batch or a sweep are shared out"
            reason += (
                " here"
                if first.alone
                else f", and {self.keeps_results()} keeps them in one process"
            )
        if self.workers > 1 and not self.splits_an_instance() and not self.may_use_threads():
            yield "--workers", reason
        if self.cluster and not self.splits_an_instance():
            yield "--cluster", reason

    def keeps_results(self) -> str | None:
        """An option that needs all of a batch to be answered in this process."""
        return "--svg" if self.svg else None

    def splits_an_instance(self) -> bool:
        """Whether the work on one instance goes to the workers or the cluster."""
        return False

    def may_use_threads(self) -> bool:
        """Whether `--workers` may reach the back end, as the cores that it races or threads on."""
        return False

    def finish(self) -> Exit:
        """Called after the last instance."""
        return Exit.ANSWERED

    def run(self, name: str, words: list[str] | None, files: list[str] | None) -> Exit:
        self.inputs = sources_of(name, words or []) + (files or [])
        batch = instances(name, words or [], files or [], self.own_values)
        return guarded(self.out, lambda: self._run(batch))

    def _run(self, batch: Iterator[Instance]) -> Exit:
        self.prepare()
        with contextlib.ExitStack() as stack:
            if self.cluster:
                from ..runtime.clusters import dask_executor

                self.executor = stack.enter_context(dask_executor(self.cluster, self.time_limit))
            worst = max(self.attempt_each(batch), default=Exit.ANSWERED)
        if self.svg and not self.pictures:
            warn(f"there was no solution to draw, so {self.svg} was not written")
        return max(worst, self.finish())

    def attempt_each(self, batch: Iterator[Instance]) -> Iterator[Exit]:
        first = next(batch)
        batch = itertools.chain([first], batch)
        if self.checkpoint and not first.alone:
            raise UnriddleError("a checkpoint is for one instance, and not a sweep or a batch")
        for option, reason in self.idle_options(first):
            warn(f"{option} is ignored: {reason}")
        self.begin(first)
        if not self._shares_batch(first) or (self.workers == 1 and not self.executor):
            yield from map(self.attempt, batch)
            return
        from ..runtime.pool import Pool

        template = replace(self, workers=1, cluster=None, executor=None, out=Transcript())
        pool = Pool(self.workers, self.executor)
        with contextlib.closing(pool.run(template.attempt_aside, batch, Clock(), True)) as outcomes:
            for instance, outcome in outcomes:
                if outcome.status == "complete":
                    code, done = outcome.found
                    done.out.replay(self.out)
                    self.merge(done)
                    yield code
                else:
                    yield self.failed(instance, UnriddleError(outcome.reason))

    def _shares_batch(self, first: Instance) -> bool:
        return self.shares_batches and not first.alone and not self.keeps_results()

    def attempt_aside(self, instance: Instance) -> tuple[Exit, Verb]:
        """In a worker: a copy of this verb answers, and brings back what it would have printed."""
        clone = replace(self, out=Transcript())
        with _plain_warnings(clone.out):
            return clone.attempt(instance), clone

    def begin(self, first: Instance) -> None:
        """Called once the first instance is known."""

    def merge(self, done: Any) -> None:
        """Take in any totals from the copy that answered an instance elsewhere."""

    def attempt(self, instance: Instance) -> Exit:
        clock = Clock(self.time_limit)
        try:
            with clock.interrupting(GRACE):
                model = instance.build()
            if instance.alone:
                atexit.register(keep_until_exit, model)
            return self.answer(instance, model, Clock(self.left(clock)))
        except LimitReached as stop:
            if self.json:
                self.record(
                    instance, self.unanswered | {"seconds": clock.elapsed, "reason": str(stop)}
                )
            return self.stopped(instance, str(stop))
        except Exception as error:
            if instance.alone and isinstance(error, StopIteration):  # It would end the run quietly.
                raise UnriddleError("StopIteration: next() found nothing") from error
            if instance.alone:
                raise
            return self.failed(instance, error)
        finally:
            self.out.flush()

    def failed(self, instance: Instance, error: Exception) -> Exit:
        """One instance of several has no answer, and the rest go on."""
        if self.json:
            self.record(instance, {"status": "error", "error": describe(error)})
        self.out.note(f"error: {instance.label}: {describe(error)}")
        return _code_of(error)

    @property
    def solver(self) -> str:
        if len(self.solvers) > 1:
            raise UnriddleError("this verb takes one --solver: use check or compare for several")
        return self.solvers[0] if self.solvers else registry.DEFAULT

    def left(self, clock: Clock) -> float | None:
        return None if self.time_limit is None else clock.remaining

    def search(self, model: Model, clock: Clock, over: list[str] | None = None) -> VerifiedSearch:
        return start_search(
            model,
            as_asked(self.solver, self.prove),
            clock,
            names_in(over),
            self.seed,
            self.workers,
            self.executor,
            self.checkpoint,
        )

    def proved(self, needs_a_proof: bool) -> dict[str, bool]:
        """With `--prove`, whether the answer is one that a proof was verified for."""
        return {"proved": needs_a_proof} if self.prove else {}

    def record(self, instance: Instance, record: dict[str, Any]) -> None:
        self.out.json(record | ({"instance": instance.tags} if instance.tags else {}))

    def heading(self, instance: Instance) -> None:
        if instance.label:
            self.out.say(f"[{instance.label}]")

    def stopped(self, instance: Instance, reason: str | None) -> Exit:
        if reason and reason.startswith(INTERRUPTED):
            raise KeyboardInterrupt
        self.out.note(f"stopped: {instance.label}{': ' * bool(instance.label)}{reason}")
        return Exit.STOPPED

    def show(self, solution: Solution) -> None:
        if self.svg or not self.json:
            picture = picture_of(solution)
            if not self.json:
                self.out.say(picture.text() + "\n")
            self.save(picture)

    def save(self, picture: Picture) -> None:
        """As FILE.svg, and any more as FILE-2.svg and so on."""
        if not self.svg:
            return
        self.pictures += 1
        if self.pictures == 1:
            write_whole(self.svg, picture.svg())
            return
        while not may_be_replaced(path := self._numbered(Path(self.svg))):
            self.out.note(f"{path} is left as it is, and its number is skipped")
            self.pictures += 1
        write_whole(path, sealed(picture.svg()))

    def _numbered(self, first: Path) -> Path:
        _check_output(path := first.with_stem(f"{first.stem}-{self.pictures}"), self.inputs)
        return path


def _check_output(path: str | Path, taken: list[str]) -> None:
    check_writable(path)
    if any(is_same_file(Path(path), other) for other in taken):
        raise UnriddleError(f"{path} is already read or written by this command: name another file")


def names_in(options: list[str] | None) -> list[str] | None:
    return [name.strip() for option in options for name in option.split(",")] if options else None


def guarded(out: Output, work: Callable[[], Exit]) -> Exit:
    """Do the work with progress on a terminal, plain warnings and no traceback."""
    if sys.stdout is None:
        print("error: standard output is closed: send it to a file or a pipe", file=sys.stderr)
        return Exit.BAD_INPUT
    progress_listener.set(out.progress if sys.stderr and sys.stderr.isatty() else None)
    ctrl_c_is_a_stop.set(True)
    try:
        return _reporting_errors(out, work)
    except OutputLost as lost:  # The answer was not delivered, so no exit code may claim it.
        (error,) = lost.args
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.results.fileno())
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has gone.
            return Exit.STOPPED
        out.note(f"error: cannot write to standard output: {error.strerror}")
        return Exit.BAD_INPUT


def _reporting_errors(out: Output, work: Callable[[], Exit]) -> Exit:
    try:
        with contextlib.redirect_stdout(sys.stderr), _plain_warnings(out):
            code = work()
        out.flush()
    except KeyboardInterrupt:
        out.note(INTERRUPTED)
        return Exit.INTERRUPTED
    except LimitReached as stop:
        out.note(f"stopped: {stop}")
        return Exit.STOPPED
    except (Exception, SystemExit) as error:
        if os.environ.get("UNRIDDLE_TRACEBACK"):
            raise
        out.note(f"error: {describe(error)}")
        return _code_of(error)
    return code


def _plain_warnings(out: Output) -> contextlib.AbstractContextManager[None]:
    return warnings_sent_to(lambda message: out.note(f"warning: {message}"))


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
