"""Works out which runs are missing, and has them made."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar

from ...core.model import Model
from ...runtime.clock import show_progress
from ...runtime.errors import ModelError, warn
from ...runtime.machine import machine
from ...search.checkpoints.fingerprint import experiment_fingerprint
from ...solvers.registry import Solver
from ..selection import backends_for
from .runs import BEST, Run
from .scores import VIRTUAL_BEST
from .store import Store
from .timing import Request, Timer

T = TypeVar("T")


class Entry(NamedTuple):
    """An instance, whose models are built only while they are needed. The first is labelled ""."""

    name: str
    build: Callable[[], dict[str, Model]]


@dataclass
class Experiment:
    solvers: Iterable[Solver] | None
    task: str | None
    seeds: range
    repeats: int
    time_limit: float
    memory_limit: float | None
    workers: int
    executor: Executor | None
    store: Store | None

    def __post_init__(self) -> None:
        #: By instance: those that were stored, and those made since.
        self._runs = defaultdict[str, list[Run]](list)
        #: The same by series, and then by repeat.
        self._repeats = defaultdict[object, dict[int, Run]](dict)
        #: For each instance that is begun and not yet handed on, how many series it awaits.
        self._awaited = Counter[str]()
        #: What the store calls each instance that was asked for, and each model that it has.
        self._names: dict[str, str] = {}
        self._stored: dict[str, str] = {}
        for run in self.store.runs if self.store else ():
            self._note(run)
            if not run.model:
                self._stored.setdefault(run.fingerprint, run.instance)

    def run(self, entries: Iterable[Entry], rehearse: bool) -> Generator[list[Run], None, None]:
        """The runs of each instance, in order, as soon as it has them all.

        A rehearsal raises first any error that an instance would raise in its turn.
        """
        complete: dict[str, str] = {}
        if rehearse:
            entries = list(entries)
            self._names = {entry.name: entry.name for entry in entries}
            for entry in entries if len(entries) > 1 else ():
                show_progress(f"checking {entry.name}")
                name, missing = self._requests(entry)
                complete |= {} if missing else {entry.name: name}

        def batches() -> Iterator[list[Request]]:
            for entry in entries:
                known = complete.get(entry.name)
                name, batch = (known, []) if known else self._requests(entry)
                self._awaited[name] = len(batch)
                yield batch

        timer = Timer(self.workers, self.executor, self.store)
        with closing(timer.run(batches())) as ended:
            for request, run, _ in ended:
                self._note(run)
                if following := self._next_of(request):
                    timer.waiting.appendleft(following)
                else:
                    self._awaited[run.instance] -= 1
                yield from self._handed_on(takewhile(lambda x: not self._awaited[x], self._awaited))
        yield from self.rest()

    def rest(self) -> Iterator[list[Run]]:
        """The same for the other instances that have been begun, however far they got."""
        return self._handed_on(self._awaited)

    def _handed_on(self, names: Iterable[str]) -> Iterator[list[Run]]:
        for name in list(names):
            del self._awaited[name]
            if runs := self._runs.pop(name, None):
                yield runs

    def _note(self, run: Run) -> None:
        self._runs[run.instance].append(run)
        self._repeats[run.series][run.repeat] = run

    def _requests(self, entry: Entry) -> tuple[str, list[Request]]:
        """Its name; and for each model, back end and seed, the next run, if it lacks one."""
        models = entry.build()
        prints = {x: experiment_fingerprint(y) if self.store else "" for x, y in models.items()}
        common = Run(
            problem=_problem(entry.name, models[""]),
            instance=self._known_as(entry.name, prints[""]),
            seed=self.seeds[0],
            task=self._task(entry.name, models),
            time_limit=self.time_limit,
            memory_limit=self.memory_limit,
            workers=self.workers,
        )
        requests: list[Request] = []
        for label, model in models.items():
            own = replace(common, model=label, signs=list(model.signs), fingerprint=prints[label])
            requests += self._first_requests(own, model)
        requests.sort(key=lambda request: request.run.seed)  # So that none gets far ahead.
        for request in requests:
            if (first := self._repeats[request.run.series].get(1)) and first.status == "failed":
                warn(f"{first.contender} has failed runs in the store: delete their lines to retry")
        return common.instance, [*filter(None, map(self._next_of, requests))]

    def _first_requests(self, common: Run, model: Model) -> Iterator[Request]:
        """A back end that was named and cannot run here is noted as declining."""
        chosen = ((each[0].label, each) for each in backends_for(model, self.solvers))
        for name, (backend, obstacle) in told_apart(chosen, VIRTUAL_BEST):
            now = datetime.now(UTC).isoformat(timespec="microseconds")
            run = replace(common, solver=name, spelling=backend.spelling, planned=now)
            if self.store:
                self.store.admit(run)
            if not obstacle:
                yield from (Request(replace(run, seed=x), model, backend) for x in self.seeds)
            elif self.solvers and not self._repeats[run.series]:
                self._note(replace(run, status="declined", reason=obstacle, machine=machine()))

    def _known_as(self, name: str, fingerprint: str) -> str:
        """A stored instance may come again under another name, such as its path from elsewhere."""
        stored = self._stored.get(fingerprint)
        if stored and not self._runs.get(name) and stored not in self._names.values():
            warn(f"{name} is the same model as {stored} in the store, and is taken for that")
            self._names[name] = stored
        return self._names.get(name, name)

    def _next_of(self, request: Request) -> Request | None:
        """Repeats refine a time, so there are none if the first run did not give one."""
        made = self._repeats[request.run.series]
        missing = (number for number in range(1, self.repeats + 1) if number not in made)
        if (1 in made and not made[1].finished) or (repeat := next(missing, None)) is None:
            return None
        return request._replace(run=replace(request.run, repeat=repeat))

    def _task(self, name: str, models: dict[str, Model]) -> Any:
        signs = models[""].signs
        task = self.task or ("optimum" if signs else "count")
        if task == BEST:
            task = "optimum" if signs else "solve"
        if task == "optimum" and not signs:
            raise ModelError(f"{name} has no objective: choose the task best, solve, all or count")
        for label, model in models.items():
            if task != "solve" and model.signs != signs:
                raise ModelError(
                    f"{label} does not minimise or maximise as {name} does: "
                    "give them the same objectives, or choose the task solve"
                )
        return task


def told_apart(named: Iterable[tuple[str, T]], *taken: str) -> Iterator[tuple[str, T]]:
    """A name that has come before is given its place as well."""
    seen = set(taken)
    for place, (name, thing) in enumerate(named, 1):
        yield f"{name} ({place})" if name in seen else name, thing
        seen.add(name)


def _problem(name: str, model: Model) -> str:
    """Its puzzle or its MiniZinc model; or the folder of a file that is just one instance."""
    puzzle = model.origin.puzzle.name if model.origin else name
    file, mzn, _ = puzzle.partition(".mzn")
    folder = PurePath(puzzle).parent
    return file + mzn if mzn else str(folder) if model.origin and folder.name else puzzle
