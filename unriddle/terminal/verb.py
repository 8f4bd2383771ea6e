"""A command that takes a puzzle, and answers each of its instances."""

import atexit
import contextlib
import copy
import itertools
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from ..core.model import Model
from ..pictures import Picture
from ..runtime.clock import GRACE, Clock
from ..runtime.errors import Ignored, Interrupted, LimitReached, UnriddleError, warn
from ..runtime.garbage import keep_until_exit
from ..tasks._result import BaseResult
from ..tasks.load.finding import sources_of
from ..tasks.load.instances import Instance, instances
from .command import Command, Exit, code_of, describe
from .options import File, Json, Puzzle, Solvers, TimeLimit, Values
from .output import Transcript
from .picture_files import PictureFiles, check_output

_CODES = {
    **dict.fromkeys(["unsatisfiable", "none", "multiple", "wrong"], Exit.NO),
    **dict.fromkeys(["disagree", "invalid"], Exit.WRONG),
    "failed": Exit.BAD_INPUT,
    "inconclusive": Exit.STOPPED,
}


class Verb(Command):
    """A subclass has `ask`, which calls its public function; or else an `answer` of its own."""

    #: What it prints as JSON if time runs out before there is a result.
    unanswered: ClassVar[dict[str, Any]] = BaseResult().to_dict()
    #: The exit code of each status. Any other is 0.
    codes: ClassVar[dict[str, Exit]] = _CODES
    #: Whether `--workers` may give the instances of a batch to other processes.
    shares_batches: ClassVar[bool] = False
    #: The back ends that use `--workers` as the cores to race or thread on.
    use_cores: ClassVar[tuple[str, ...]] = ()
    #: Numbers that are typed as NAME=VALUE and are for the verb, unless the puzzle takes them.
    own_values: ClassVar[tuple[str, ...]] = ()

    puzzle: Puzzle
    values: Values = None
    file: File = None
    solvers: Solvers = None
    time_limit: TimeLimit = None
    json: Json = False
    # These are options only where a verb declares them.
    svg: str | None = None
    workers: int = 1
    cluster: str | None = None
    executor: Any = None

    def ask(self, model: Model, time_limit: float | None) -> BaseResult:
        raise NotImplementedError

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        return self.report(instance, self.ask(model, self.left(clock)))

    def outputs(self) -> list[str | None]:
        """The files that the options ask to have written."""
        return [self.svg]

    def begin(self, first: Instance) -> None:
        """Called once the first instance is known."""

    def finish(self) -> None:
        """Called after the last instance, or on Ctrl-C."""

    def merge(self, done: Self) -> None:
        """Take in any totals from the copy that answered an instance elsewhere."""

    def keeps_results(self) -> str | None:
        """An option that needs all of a batch to be answered in this process."""
        return "--svg" if self.svg else None

    def splits_an_instance(self) -> bool:
        """Whether the work on one instance goes to the workers or the cluster."""
        return False

    def run(self) -> Exit:
        words, files = self.values or [], self.file or []
        self.inputs = sources_of(self.puzzle, words) + files
        outputs = [*filter(None, self.outputs())]
        for place, path in enumerate(outputs):
            check_output(path, self.inputs + outputs[:place])
        self.pictures = PictureFiles(self.svg, self.inputs)
        with contextlib.ExitStack() as stack:
            if self.cluster:
                from ..runtime.clusters import dask_executor

                self.executor = stack.enter_context(dask_executor(self.cluster, self.time_limit))
            batch = instances(self.puzzle, words, files, self.own_values)
            self.begin(first := next(batch))
            stack.callback(self.finish)
            worst = max(self._attempt_each(first, itertools.chain([first], batch)))
        if self.svg and not self.pictures.count:
            warn(f"there was no solution to draw, so {self.svg} was not written")
        return worst

    def _attempt_each(self, first: Instance, batch: Iterator[Instance]) -> Iterator[Exit]:
        is_shared = self.shares_batches and not first.alone and not self.keeps_results()
        if not is_shared and not self.splits_an_instance():
            self._warn_of_idle_workers(first)
        if not is_shared or (self.workers == 1 and not self.executor):
            yield from map(self.attempt, batch)
            return
        from ..runtime.pool import Pool

        template = copy.copy(self)
        template.workers, template.executor, template.out = 1, None, Transcript()
        pool = Pool(self.workers, self.executor)
        with contextlib.closing(
            pool.run(template._attempt_aside, batch, Clock(), True)
        ) as outcomes:
            for instance, outcome in outcomes:
                if outcome.status == "complete":
                    code, done = outcome.found
                    done.out.replay(self.out)
                    self.merge(done)
                    yield code
                else:
                    yield self.failed(instance, UnriddleError(outcome.reason))

    def _warn_of_idle_workers(self, first: Instance) -> None:
        reason = "only the instances of a batch or a sweep are shared out"
        if not self.shares_batches:
            reason = "this work cannot be shared out"
        elif first.alone:
            reason += " here"
        else:
            reason += f", and {self.keeps_results()} keeps them in one process"
        names = {each.partition(":")[0] for each in self.solvers or ["auto"]}
        if self.workers > 1 and names.isdisjoint(self.use_cores):
            warn(Ignored(f"workers is ignored: {reason}"))
        if self.cluster:
            warn(Ignored(f"cluster is ignored: {reason}"))

    def _attempt_aside(self, instance: Instance) -> tuple[Exit, Self]:
        """In a worker: a copy of this verb answers, and brings back what it would have printed."""
        clone = copy.copy(self)
        clone.out = Transcript()
        with clone.plain_warnings():
            return clone.attempt(instance), clone

    def attempt(self, instance: Instance) -> Exit:
        clock = Clock(self.time_limit)
        try:
            with clock.interrupting(GRACE):
                model = instance.build()
            if instance.alone:
                atexit.register(keep_until_exit, model)
            return self.answer(instance, model, clock)
        except LimitReached as stop:
            self.record(instance, self.unanswered | {"seconds": clock.elapsed, "reason": str(stop)})
            return self.stopped(instance, str(stop), isinstance(stop, Interrupted))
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
        self.record(instance, {"status": "error", "error": describe(error)})
        self.out.note(f"error: {instance.label}: {describe(error)}")
        return code_of(error)

    @property
    def solver(self) -> str | None:
        if len(self.solvers or []) > 1:
            raise UnriddleError("this verb takes one --solver: use check or compare for several")
        return self.solvers[0] if self.solvers else None

    def left(self, clock: Clock) -> float | None:
        return None if self.time_limit is None else clock.remaining

    def report(self, instance: Instance, result: BaseResult) -> Exit:
        """Print a result, and give its exit code."""
        self.heading(instance)
        for picture in result.pictures() if self.svg or not self.json else ():
            self.show(picture)
        if self.json:
            self.record(instance, result.to_dict())
        return self.conclude(instance, result)

    def conclude(self, instance: Instance, result: BaseResult) -> Exit:
        for paragraph in () if self.json else result.paragraphs():
            self.out.say(paragraph)
        if result.status == "stopped":
            return self.stopped(instance, result.reason, result.interrupted)
        return self.codes.get(result.status, Exit.ANSWERED)

    def record(self, instance: Instance, record: dict[str, Any]) -> None:
        if self.json:
            self.out.json(instance.tagged(record))

    def heading(self, instance: Instance) -> None:
        if instance.label and not self.json:
            self.out.say(f"[{instance.label}]")

    def stopped(self, instance: Instance, reason: str | None, interrupted: bool) -> Exit:
        if interrupted:
            raise KeyboardInterrupt
        self.out.note(f"stopped: {instance.label}{': ' * bool(instance.label)}{reason}")
        return Exit.STOPPED

    def show(self, picture: Picture) -> None:
        if not self.json:
            self.out.say(picture.text() + "\n")
        self.pictures.save(picture)


def require_one(first: Instance, what: str, advice: str = "") -> None:
    if not first.alone:
        raise UnriddleError(f"{what} is for one instance, and not a sweep or a batch{advice}")
