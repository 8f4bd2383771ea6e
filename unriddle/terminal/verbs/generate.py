"""The verb `generate`."""

from __future__ import annotations

import io
import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ...core.model import Model
from ...formats.grids import write_grid
from ...formats.records import only
from ...puzzles.givens import givens_in, grid_name
from ...runtime.clock import GRACE, Clock
from ...runtime.errors import INTERRUPTED, LimitReached, ModelError, warn
from ...tasks.booklet import Booklet
from ...tasks.generate import Generated, generate
from ...tasks.unique import unique
from ..instances import Instance, values_in
from ..running import Exit, Verb, names_in
from ..values import parameters, reader_of

# So many in a row that were made already, and there are probably no more.
_MOST_REPEATS = 100


@dataclass(kw_only=True)
class Generate(Verb):
    shares_batches = True
    own_values = ("rows", "cols", "columns", "size")
    unanswered: ClassVar = {"status": "stopped", "givens": None, "text": None, "level": None}

    k: int = 1
    difficulty: Any = None
    pattern: str | None = None
    over: list[str] | None = None
    pdf: str | None = None
    booklet: Booklet = field(default_factory=Booklet)
    set_aside: float = 0.0

    def outputs(self) -> list[str | None]:
        return [self.svg, self.pdf]

    def keeps_results(self) -> str | None:
        return "--pdf" if self.pdf else super().keeps_results()

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        if instance.puzzle.clues is None:
            _check_takes_givens(instance, model)
        texts: set[str] = set()
        self.set_aside = self.booklet.seconds_to_write
        try:
            for made in self._distinct(instance, model, clock, texts):
                self._show(instance, made, clock)
        except LimitReached as stop:
            if self.k == 1:
                raise
            raise LimitReached(
                f"{stop} (this was for puzzle {len(texts) + 1} of {self.k})"
            ) from None
        return Exit.ANSWERED

    def attempt_each(self, batch: Iterator[Instance]) -> Iterator[Exit]:
        """However it ends, the puzzles made so far go in the booklet."""
        try:
            yield from super().attempt_each(batch)
        finally:
            if self.pdf and self.booklet.entries:
                self.booklet.write(self.pdf)

    def finish(self) -> Exit:
        if self.pdf and not self.booklet.entries:
            warn(f"no puzzle was made, so {self.pdf} was not written")
        return Exit.ANSWERED

    def _time_for_puzzles(self, clock: Clock) -> float | None:
        """What is left, less what it will take to write this instance's part of the booklet."""
        left = self.left(clock)
        return left and max(left - (self.booklet.seconds_to_write - self.set_aside), 0)

    def _distinct(
        self, instance: Instance, model: Model, clock: Clock, texts: set[str]
    ) -> Iterator[Generated]:
        seed, seeds, repeats = self.seed, random.Random(self.seed), 0
        options = _size(instance)
        options.update(difficulty=self.difficulty, pattern=self.pattern)
        while len(texts) < self.k:
            left, over = self._time_for_puzzles(clock), names_in(self.over)
            made = generate(model, seed, over=over, solver=self.solver, time_limit=left, **options)
            seed, text = seeds.getrandbits(60), self._checked_text(instance, made, clock)
            if (repeats := repeats + 1 if text in texts else 0) == _MOST_REPEATS:
                raise LimitReached("it keeps making the same puzzles, so choose a larger size")
            if not repeats:
                yield made
                texts.add(text)

    def _checked_text(self, instance: Instance, made: Generated, clock: Clock) -> str:
        """It must read back as a puzzle with one solution."""
        if made.text is None:
            raise ModelError("these clues are no grid: give @puzzle a write= and a read= function")
        if (rebuilt := _rebuilt(instance, made.text)) is not None:
            if str(rebuilt) == str(made.model):
                return made.text
            over, left = names_in(self.over), self.left(clock)
            found = unique(rebuilt.restricted(), over, solver=self.solver, time_limit=left)
            if found.status == "stopped":
                raise LimitReached(str(found.reason))
            name = grid_name(rebuilt)
            if found and (name is None or found.solutions[0][name] == made.solution[name]):
                return made.text
        fix = "make write= and read= agree"
        if instance.puzzle.clues is None:
            fix = "state each as grid[r, c] == value, and annotate them as "
            fix += "list[list[int | None]] if 0 is a value"
        raise ModelError(f"the new clues would not read back as they are: {fix}")

    def _level(self, made: Generated, clock: Clock) -> str | None:
        try:
            with clock.interrupting(GRACE):
                return made.level
        except LimitReached as stop:
            if self.pdf or self.k > 1 or str(stop).startswith(INTERRUPTED):
                raise
            warn("the time limit was reached before the puzzle's level was found")
            return None

    def _show(self, instance: Instance, made: Generated, clock: Clock) -> None:
        level = self._level(made, clock) if self.json or self.pdf else None
        if self.pdf:
            self.booklet.add(made)
        if self.svg:
            self.save(made.picture())
        if self.json:
            record = {"status": "unique", "text": made.text, "level": level}
            self.record(instance, record | {"givens": made.givens, "solution": made.solution})
        else:
            self.out.write(f"{made.text}" + "\n" * (self.k > 1 or not instance.alone))
        self.out.flush()


def _size(instance: Instance) -> dict[str, Any]:
    typed = instance.own_values
    if {"cols", "columns"} <= typed.keys() or ("size" in typed and len(typed) > 1):
        raise ModelError(f"{'= and '.join(typed)}= overlap: give size= alone, or rows= and cols=")
    rows, cols = typed.get("rows"), typed.get("cols", typed.get("columns"))
    if rows is cols is None:
        rows = typed.get("size")
    return {"rows": rows, "cols": cols}


def _rebuilt(instance: Instance, text: str) -> Model | None:
    """The model that `-f` would give for this text, if it can be read."""
    puzzle = instance.puzzle
    try:
        with warnings.catch_warnings(action="ignore"):
            argument = only(values_in(puzzle, io.StringIO(text), instance.arguments), "puzzle")
    except ModelError:
        return None
    return puzzle(**instance.arguments | {next(iter(parameters(puzzle))): argument})


def _check_takes_givens(instance: Instance, model: Model) -> None:
    """Before any long work."""
    if (name := grid_name(model)) is None:
        return
    grid, fix = model[name], "annotate it as list[list[int | None]]"
    text = write_grid(grid.nested([cell.hi for cell in grid.items]))
    if (
        parameters(instance.puzzle)
        and reader_of(instance.puzzle)
        and (full := _rebuilt(instance, text))
    ):
        cells = {cell.index for cell in full.variables_of(name, "generate")}
        if not cells.isdisjoint(index for index, _ in givens_in(full)):
            return
        fix = "state each as grid[r, c] == value"
    raise ModelError(
        "generate needs a puzzle whose first parameter is a grid of givens, which are some of the "
        f"answer's own numbers, and {instance.puzzle.name} does not read one. If it should, {fix}. "
        "For clues of another kind, give @puzzle a clues= function"
    )
