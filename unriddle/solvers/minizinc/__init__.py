"""Any solver that MiniZinc can run, as its own users run it."""

from __future__ import annotations

import shutil
import tempfile
import time
import weakref
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from subprocess import Popen
from typing import Any, NamedTuple

from ...core.model import Model
from ...exchange.minizinc.source import Edition
from ...runtime.clock import Clock
from ...runtime.errors import Declined, LimitReached, ModelError
from ..events import Statistic
from ..programs import Flags, Pipeline, end, seed_of, solutions_printed, words_of
from ..protocol import Backend, Job, Values
from .completion import Completion
from .configurations import Configuration, find, minizinc_version
from .flattening import PRINTER, Flattened, flatten, printed_in, waiting_printer

_LIBRARIES = "own", "std"
#: After the time taken over an improving solution, so many times as long passes before the next.
_REST = 15


class _Instance(NamedTuple):
    """A model that is ready for the solver. `read` makes a solution of what is printed."""

    edition: Edition
    flattened: Flattened
    read: Callable[[list[Any], Clock], Values]


class MiniZinc(Backend):
    """`minizinc`: any MiniZinc solver, with its own global constraints.

    It runs only if you name it, as in `--solver minizinc:solver=chuffed,free_search=true`, and
    needs MiniZinc 2.6 or later.

    A `.mzn` model reaches the solver as it was written when it was loaded, with its search
    annotations. So it does if its objective has since been dropped, or compared with a number. Any
    other model goes through `export --to minizinc`. The statistic `settings` says which it was, and
    has every flag that was passed.

    Its options are:

    - `solver=ID`: an id or a tag that `minizinc --solvers` lists, or the path of an `.msc` file.
    - `library=std`: the global constraints are decomposed by MiniZinc's standard library. That is
      for a solver whose own does not compile, as Debian's Gecode's does not with `globals.mzn`.
    - `free_search=true`: the flag `-f`, with which the solver may ignore the model's search.
    - Any flag of the solver's own that `minizinc --help ID` lists: `restart=luby` is Gecode's
      `-restart luby`.
    - `largest=N`: it declines to export a number past this. The default is Chuffed's limit.

    If the solver takes them, `workers` is its `-p`, and the seed plus one is its `-r`: to Chuffed,
    0 would mean a seed that cannot be repeated. A count on several workers is split into pieces, as
    for any back end, and those are exported.

    Solutions are verified like any others. When better ones come so fast that this would slow the
    solver, some are passed over for a later one. MiniZinc still reads each, as it does with `-i`,
    so a solver that finds many thousands in a second is slowed.
    """

    name = "minizinc"
    summary = "Any MiniZinc solver, with its own global constraints"
    projects = follows_search = True
    defaults = {"solver": "", "library": "own", "largest": 500_000_000}  # noqa: RUF012
    _prepared: _Instance | None = None
    _printer: Popen[bytes] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Another machine finds the solver for itself."""
        local = "_prepared", "_printer", "_solver"
        return {name: x for name, x in vars(self).items() if name not in local}

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options({name: options[name] for name in options.keys() & self.defaults})
        if options.get("library", "own") not in _LIBRARIES:
            raise ModelError("minizinc's library is own, the solver's, or std, the standard one")
        if options and not self.unavailable():
            find(options.get("solver", "")).flags_for(_for_the_solver(options))

    def unavailable(self) -> str | None:
        return None if shutil.which("minizinc") else "it needs the program minizinc"

    def require(self, task: str) -> None:
        super().require(task)
        if "-a" not in self._solver.standard and task not in ("solve", "optimise"):
            raise Declined(f"{self._solver.name} does not list solutions")

    def version(self) -> str:
        if not self.option("solver"):
            return minizinc_version()
        return f"{self._solver.name} {self._solver.version}, {minizinc_version()}"

    def abstains(self, model: Model) -> str:
        return "it runs only when named"

    def prepare(self, model: Model) -> None:
        if model.source and (edition := model.source.edition(model)):
            with suppress(Declined):  # The run itself will say so.
                self._prepared = self._from_source(edition, model, Clock())
                self._printer = waiting_printer(self._prepared.flattened.layout)
                weakref.finalize(self, end, self._printer)  # It may never be used.

    def solve(self, job: Job) -> Values | None:
        """The solver is left to finish, since only then does it give its figures."""
        instance, found = self._instance(job, []), None
        try:
            with closing(self._run(job, instance, {})) as batches:
                for block in chain.from_iterable(batches):
                    found = block
        except LimitReached:
            if found is None:
                raise
        return None if found is None else instance.read(printed_in(found), job.clock)

    def solutions(self, job: Job) -> Iterator[Values]:
        """MiniZinc drops any that repeats all of the values printed."""
        instance, seen = self._instance(job, job.over), set()
        with closing(self._run(job, instance, {"-a": True})) as batches:
            for block in chain.from_iterable(batches):
                values = instance.read(printed_in(block), job.clock)
                if job.over is not None:
                    if (key := tuple([values[index] for index in job.over])) in seen:
                        job.clock.tick()
                        continue
                    seen.add(key)
                yield values

    def improve(self, job: Job) -> Iterator[Values]:
        instance = self._instance(job, [])
        flags = [flag for flag in ("-i", "-a") if flag in self._solver.standard][:1]
        with closing(self._run(job, instance, dict.fromkeys(flags, True))) as batches:
            for block in _latest(batches, job.clock):
                yield instance.read(printed_in(block), job.clock)

    @cached_property
    def _solver(self) -> Configuration:
        return find(self.option("solver"))

    def _instance(self, job: Job, over: list[int] | None) -> _Instance:
        """`over` are the variables on which it must tell solutions apart."""
        model, source, prepared = job.model, job.model.source, self._prepared
        if not (source and source.tells_apart(over) and (edition := source.edition(model))):
            return self._exported(model, job.clock)
        if prepared and prepared.edition == edition:
            return prepared
        return self._from_source(edition, model, job.clock)

    def _from_source(self, edition: Edition, model: Model, clock: Clock) -> _Instance:
        complete = Completion(model, clock, self._solver.name)
        library = self.option("library")
        flattened = flatten(edition, complete.expressions, self._solver, library, clock)
        return _Instance(edition, flattened, complete)

    def _exported(self, model: Model, clock: Clock) -> _Instance:
        from ...exchange.minizinc.writer import write_minizinc  # Late: `check` has no use for it.

        largest = self.option("largest")
        text, outputs = write_minizinc(model, clock, largest=largest, every_variable=True)
        edition = Edition({"model.mzn": text}, ["model.mzn"], "exported")
        flattened = flatten(edition, list(outputs), self._solver, self.option("library"), clock)
        return _Instance(edition, flattened, partial(_placed, outputs, len(model.variables)))

    def _run(self, job: Job, instance: _Instance, task: Flags) -> Generator[list[str], None, None]:
        solver = self._solver
        usual = {"-s": True, "-r": seed_of(job), "-p": job.workers}
        flags = task | {flag: value for flag, value in usual.items() if flag in solver.standard}
        flags |= solver.flags_for(_for_the_solver(self.options))
        settings = {"model": instance.edition.route, "library": self.option("library"), **flags}
        job.report(Statistic("settings", settings))
        with tempfile.TemporaryDirectory() as folder:
            (flatzinc := Path(folder, "model.fzn")).write_bytes(instance.flattened.flatzinc)
            (layout := Path(folder, "model.ozn")).write_text(instance.flattened.layout, "utf-8")
            command = [*solver.command, *words_of(flags), str(flatzinc)]
            if instance is self._prepared and self._printer:
                pipeline, self._printer = Pipeline(command, into=self._printer), None
            else:
                pipeline = Pipeline(command, [*PRINTER, str(layout)])
            job.translated()
            sign = job.model.signs[0] if len(job.model.signs) == 1 else 0
            yield from solutions_printed(pipeline, job, solver.name, sign)


def _for_the_solver(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in MiniZinc.defaults}


def _latest(batches: Iterator[list[str]], clock: Clock) -> Iterator[str]:
    """The newest now and then, so that little of the time goes on them; and always the last."""
    newest, due = list[str](), 0.0
    try:
        for batch in batches:
            if (newest := batch[-1:] or newest) and (began := time.monotonic()) >= due:
                yield newest.pop()
                taken = time.monotonic() - began
                due = min(began + _REST * taken, clock.deadline - 2 * taken)
    except LimitReached:
        yield from newest
        raise
    yield from newest


def _placed(outputs: Mapping[str, list[int]], count: int, printed: list[Any], _: Clock) -> Values:
    values: list[Any] = [None] * count
    for indices, value in zip(outputs.values(), printed, strict=True):
        items = [value]
        while items and isinstance(items[0], list):
            items = list(chain.from_iterable(items))
        for index, item in zip(indices, items, strict=True):
            values[index] = item
    return values
