"""The verbs for people who write puzzles: `unique`, `explain` and `generate`."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from ..core.arrays import flattened
from ..core.clock import Clock
from ..core.errors import ModelError
from ..core.model import Model
from ..core.solution import Solution
from ..formats.grids import write_grid
from ..formats.records import only
from ..pictures import Board, picture_of
from ..tasks.explaining import MAX_LARGER_REPAIRS, Explanation, explain
from ..tasks.generating import Generated, generate, grid_of
from ..tasks.givens import givens_in
from ..tasks.uniqueness import uniqueness
from .instances import Instance
from .running import Exit, Verb
from .values import parameters, read_all, reader_of

_MOST_DIFFERENCES_SHOWN = 40


@dataclass(kw_only=True)
class Unique(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "solutions": []}

    over: list[str] | None = None

    def splits_an_instance(self) -> bool:
        return self.solver != "auto"  # Which makes two searches, and lists nothing.

    def may_use_threads(self) -> bool:
        return True

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = uniqueness(self.inquiry(model, clock, self.over))
        if not self.json:
            self.heading(instance)
        for solution in result.solutions:
            self.show(solution)
        if self.json:
            self.record(instance, vars(result))
        elif result.status == "multiple":
            self.out.say("multiple solutions: these two differ in")
            differences = list(result.differences.items())
            for name, (one, other) in differences[:_MOST_DIFFERENCES_SHOWN]:
                self.out.say(f"  {name}: {one} or {other}")
            if rest := differences[_MOST_DIFFERENCES_SHOWN:]:
                self.out.say(f"  and {len(rest)} more")
        elif result.status != "stopped":
            self.out.say("unique" if result.status == "unique" else "no solution")
        if result.status == "stopped":
            return self.stopped(instance, result.reason)
        return Exit.ANSWERED if result.status == "unique" else Exit.NO


@dataclass(kw_only=True)
class Explain(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "conflict": [], "repairs": []}

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(first)
        if self.seed is not None:
            yield "--seed", "explain makes no random choices"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = explain(model, solver=self.solver, time_limit=self.left(clock))
        if self.json:
            self.record(instance, vars(result))
        else:
            self.heading(instance)
            self._print(result)
        return (
            self.stopped(instance, result.reason) if result.status == "stopped" else Exit.ANSWERED
        )

    def _print(self, result: Explanation) -> None:
        size = len(result.repairs[0]) if result.repairs else 0
        some = " (there may be more)" * (
            result.status == "stopped" or (size > 1 and len(result.repairs) == MAX_LARGER_REPAIRS)
        )
        if result.repairs or result.conflict or result.rules:
            self.out.say("no solution")
        self._section("The rules alone conflict, at", result.rules)
        what = "any one of these clues" if size == 1 else f"the {size} clues on any one line"
        self._section(f"To repair it, drop {what}{some}", [" and ".join(r) for r in result.repairs])
        self._section("These clues conflict, and all are needed for that", result.conflict)
        if result.status == "multiple":
            self.out.say("no conflict: several assignments meet all of the clues")
        if result.status == "unique":
            self.out.say("one solution" + ", and every clue is needed" * (not result.redundant))
            self._section("Each of these clues can go, if the others stay", result.redundant)
            if result.redundant:
                self._section(
                    "These are enough, and none of them can go", result.sufficient or ["(no clues)"]
                )

    def _section(self, title: str, lines: list[str]) -> None:
        if lines:
            self.out.say(f"\n{title}:\n" + "\n".join(f"  {line}" for line in lines))


@dataclass(kw_only=True)
class Generate(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "givens": None}

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        grid = grid_of(model)
        _rebuilt(instance, write_grid(grid.nested([cell.hi for cell in grid.items])))
        made = generate(model, self.seed, solver=self.solver, time_limit=self.left(clock))
        text = write_grid(made.givens)
        _check_reads_back(_rebuilt(instance, text), made)
        if self.svg:
            self.save(Board(made.givens, boxes=_boxes(made.solution)))
        if self.json:
            self.record(instance, {"status": "unique", "text": text} | vars(made))
        else:
            self.out.write(text + "\n" * (not instance.alone))
        return Exit.ANSWERED


def _rebuilt(instance: Instance, text: str) -> Model:
    """The model that `-f` would give for this text."""
    puzzle = instance.puzzle
    try:
        if not parameters(puzzle) or not (read := reader_of(puzzle)):
            raise ModelError("it has no reader for them")
        with warnings.catch_warnings(action="ignore"):
            givens = only(read_all(read, io.StringIO(text), instance.arguments), "grid")
    except ModelError:
        raise ModelError(
            f"generate needs a puzzle whose first parameter is a grid of givens, and {puzzle.name} "
            "does not read one: annotate it as list[list[int | None]]"
        ) from None
    return puzzle(**instance.arguments | {next(iter(parameters(puzzle))): givens})


def _check_reads_back(model: Model, made: Generated) -> None:
    """The model must have each new given, and no other that differs from the solution."""
    indices = [cell.index for cell in model.variables_of(grid_of(model), "generate")]
    solved = flattened(made.solution[grid_of(made.solution.model)])
    full = dict(zip(indices, solved, strict=True))
    wanted = {
        pair for pair in zip(indices, flattened(made.givens), strict=True) if pair[1] is not None
    }
    given = givens_in(model)
    if wanted - given or any(full.get(index, value) != value for index, value in given):
        raise ModelError(
            "the new givens would not read back as they are: state each as grid[r, c] == value, "
            "and annotate them as list[list[int | None]] if 0 is a value"
        )


def _boxes(solution: Solution) -> Any:
    return getattr(picture_of(solution), "boxes", None)
