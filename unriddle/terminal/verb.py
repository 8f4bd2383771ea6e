"""A command that takes a puzzle, and answers each of its instances."""

import atexit
import contextlib
import copy
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from ..core.model import Model
from ..core.spaces import refuse_for_spaces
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
from .picture_files import PictureFiles, check_outputs

#: The public functions refuse these too, but not in the spelling that was typed.
_NOT_FOR_SPACES = "over", "by", "marginals", "up_to_symmetry", "prove", "checkpoint", "same_as"


class Verb(Command):
    """A subclass has `ask`, which calls its public function; or else an `answer` of its own.

    While an instance is being answered, it is `self.instance`, and `self.clock` has its time.
    """

    #: What it prints as JSON if time runs out before there is a result.
    unanswered: ClassVar[dict[str, Any]] = BaseResult().to_dict()
    #: The exit code of each status. Any other is 0.
    codes: ClassVar[dict[str, Exit]] = {
        **dict.fromkeys(["unsatisfiable", "none", "multiple", "wrong"], Exit.NO),
        **dict.fromkeys(["disagree", "invalid"], Exit.WRONG),
        "failed": Exit.BAD_INPUT,
        "inconclusive": Exit.STOPPED,
    }
    #: Whether `--workers` may give the instances of a batch to other processes.
    shares_batches: ClassVar[bool] = False
    #: The back ends that use `--workers` as the cores to race or thread on.
    use_cores: ClassVar[tuple[str, ...]] = ()
    #: Numbers that are typed as NAME=VALUE and are for the verb, unless the puzzle takes them.
    own_values: ClassVar[tuple[str, ...]] = ()
    #: The options that name a file to write.
    writes: ClassVar[tuple[str, ...]] = ("svg",)
    #: Whether the work on one instance goes to the workers or the cluster.
    splits_an_instance = False
    #: Any sum that it keeps over the instances, wherever they were answered.
    total = 0

    puzzle: Puzzle
    values: Values = None
    file: File = None
    solvers: Solvers = None
    time_limit: TimeLimit = None
    json: Json = False
    # These are options only where a verb declares them.
    svg: str | None = None
    workers: Any = 1  # None, where that leaves the number to `auto`.
    cluster: str | None = None
    executor: Any = None

    def ask(self, model: Model, time_limit: float | None) -> BaseResult:
        raise NotImplementedError

    def answer(self, model: Model) -> Exit:
        return self.report(self.ask(model, self.time_left))

    def begin(self) -> None:
        """Called once the first instance is known."""

    def finish(self) -> None:
        """Called after the last instance, or on Ctrl-C."""

    def run(self) -> Exit:
        with self.ready():
            batch = self.instances()
            self.instance = next(batch)
            self.begin()
            try:
                worst = max(self._attempt_each(itertools.chain([self.instance], batch)))
            finally:
                self.finish()
        if self.svg and not self.pictures.count:
            warn(f"there was no solution to draw, so {self.svg} was not written")
        return worst

    @contextlib.contextmanager
    def ready(self) -> Iterator[None]:
        """A block in which its outputs are known to be writable, and any cluster is connected."""
        inputs = self.inputs()
        self.outputs = {name: getattr(self, name) for name in self.writes if getattr(self, name)}
        check_outputs(list(self.outputs.values()), inputs)
        self.pictures = PictureFiles(self.svg, inputs)
        with contextlib.ExitStack() as stack:
            if self.cluster:
                from ..runtime.clusters import dask_executor

                self.executor = stack.enter_context(dask_executor(self.cluster, self.time_limit))
            yield

    def inputs(self) -> list[str]:
        """The files that it reads, and so must not write."""
        return sources_of(self.puzzle, self.values or []) + (self.file or [])

    def instances(self) -> Iterator[Instance]:
        return instances(self.puzzle, self.values or [], self.file or [], self.own_values)

    def _attempt_each(self, batch: Iterator[Instance]) -> Iterator[Exit]:
        obstacle, workers = self._why_not_shared(), self.workers or 1
        if obstacle and not self.splits_an_instance:
            names = {each.partition(":")[0] for each in self.solvers or ["auto"]}
            if workers > 1 and names.isdisjoint(self.use_cores):
                warn(Ignored(f"workers is ignored: {obstacle}"))
            if self.cluster:
                warn(Ignored(f"cluster is ignored: {obstacle}"))
        if obstacle or (workers == 1 and not self.executor):
            yield from map(self.attempt, batch)
            return
        from ..runtime.pool import Pool

        template = copy.copy(self)
        template.workers, template.executor, template.out = 1, None, Transcript()
        del template.instance  # Each task has its own.
        pool = Pool(workers, self.executor)
        outcomes = pool.run(template._attempt_aside, batch, Clock(), True)
        with contextlib.closing(outcomes):
            for instance, outcome in outcomes:
                if outcome.status == "complete":
                    code, transcript, total = outcome.found
                    transcript.replay(self.out)
                    self.total += total
                    yield code
                else:
                    self.instance = instance
                    yield self._failed(UnriddleError(outcome.reason))

    def _why_not_shared(self) -> str | None:
        """What keeps the instances from being given to other processes, if anything does."""
        rule = "only the instances of a batch or a sweep are shared out"
        if not self.shares_batches:
            return "this work cannot be shared out"
        if self.instance.alone:
            return f"{rule} here"
        if self.outputs:
            return f"{rule}, and --{min(self.outputs)} keeps them in one process"
        return None

    def _attempt_aside(self, instance: Instance) -> tuple[Exit, Transcript, int]:
        """In a worker: a copy of this verb answers, and brings back what it would have printed."""
        clone = copy.copy(self)
        clone.out = transcript = Transcript()
        with clone.plain_warnings():
            return clone.attempt(instance), transcript, clone.total

    def attempt(self, instance: Instance) -> Exit:
        self.instance, self.clock = instance, Clock(self.time_limit)
        try:
            with self.clock.interrupting(GRACE):
                model = instance.build()
            if instance.alone:
                atexit.register(keep_until_exit, model)
            given = {f"--{x.replace('_', '-')}": getattr(self, x, None) for x in _NOT_FOR_SPACES}
            refuse_for_spaces(model, **given)
            return self.answer(model)
        except LimitReached as stop:
            self.record(self.unanswered | {"seconds": self.clock.elapsed, "reason": str(stop)})
            return self.stopped(str(stop), isinstance(stop, Interrupted))
        except Exception as error:
            if not instance.alone:
                return self._failed(error)
            if isinstance(error, StopIteration):  # It would end the run quietly.
                raise UnriddleError("StopIteration: next() found nothing") from error
            raise
        finally:
            self.out.flush()

    def _failed(self, error: Exception) -> Exit:
        """One instance of several has no answer, and the rest go on."""
        self.record({"status": "error", "error": describe(error)})
        self.out.note(f"error: {self.instance.label}: {describe(error)}")
        return code_of(error)

    @property
    def solver(self) -> str | None:
        if len(self.solvers or []) > 1:
            raise UnriddleError("this verb takes one --solver: use check or compare for several")
        return self.solvers[0] if self.solvers else None

    @property
    def time_left(self) -> float | None:
        return None if self.time_limit is None else self.clock.remaining

    def require_one(self, what: str, advice: str = "") -> None:
        if not self.instance.alone:
            raise UnriddleError(f"{what} is for one instance, and not a sweep or a batch{advice}")

    def report(self, result: BaseResult) -> Exit:
        """Print a result, and give its exit code."""
        self.heading()
        if self.svg or not self.json:
            self.show(result.pictures())
        if self.json:
            self.record(result.to_dict())
        else:
            self.tell(result.paragraphs())
        return self.conclude(result)

    def conclude(self, result: BaseResult) -> Exit:
        if result.status == "stopped" or result.interrupted:
            return self.stopped(result.reason, result.interrupted)
        return self.codes.get(result.status, Exit.ANSWERED)

    def record(self, record: dict[str, Any]) -> None:
        if self.json:
            self.out.json(self.instance.tagged(record))

    def heading(self) -> None:
        if self.instance.label:
            self.tell([f"[{self.instance.label}]"])

    def stopped(self, reason: str | None, interrupted: bool) -> Exit:
        if interrupted:
            raise KeyboardInterrupt
        self.out.note(": ".join(filter(None, ["stopped", self.instance.label, reason])))
        return Exit.STOPPED

    def show(self, pictures: Iterable[Picture]) -> None:
        for picture in pictures:
            if not self.json:
                self.out.say(picture.text() + "\n")
            self.pictures.save(picture)
