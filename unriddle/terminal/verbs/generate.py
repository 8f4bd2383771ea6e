"""`unriddle generate`.

One of `rows=` and `cols=`, or `size=`, makes a square. By default the size is that of the puzzle's
example.
"""

from typing import Annotated, Any, ClassVar

from typer import Option

from ...core.model import Model
from ...core.spaces import require_no_moves
from ...runtime.clock import GRACE
from ...runtime.errors import Interrupted, LimitReached, ModelError, warn
from ...tasks.booklet import Booklet
from ...tasks.generate import LEVELS, PATTERNS, Generated, generate
from ..command import Exit
from ..options import Over, Seed, Workers
from ..rereading import check_reads_back, check_takes_givens
from ..verb import Verb


class Generate(Verb):
    """Make new puzzles, each with one solution. rows=R cols=C gives their size."""

    unanswered: ClassVar = {"status": "stopped", "givens": None, "text": None, "level": None}
    shares_batches = True
    own_values = "rows", "cols", "columns", "size"
    writes = "svg", "pdf"

    k: Annotated[int, Option("-k", min=1, help="How many to make.")] = 1
    difficulty: Annotated[str | None, Option(metavar="LEVEL", help=", ".join(LEVELS))] = None
    pattern: Annotated[str | None, Option(metavar="NAME", help=", ".join(PATTERNS))] = None
    pdf: Annotated[str | None, Option(metavar="FILE", help="Save them as a booklet.")] = None
    svg: Annotated[str | None, Option(metavar="FILE", help="Save each puzzle's picture.")] = None
    over: Over = None
    seed: Seed = None
    workers: Workers = 1

    def begin(self) -> None:
        self.booklet, self.splits_an_instance = Booklet(), self.k > 1

    def answer(self, model: Model) -> Exit:
        check_takes_givens(self.instance, require_no_moves(model, "generate"))
        set_aside = self.booklet.seconds_to_write

        def take(made: Generated) -> None:
            # The limit is for this instance's part of the booklet too.
            if self.clock.remaining < self.booklet.seconds_to_write - set_aside:
                raise LimitReached
            check_reads_back(self.instance, made, self.over, self.solver, self.time_left)
            self._show(made)

        options = _size(self.instance.own_values)
        options |= {"difficulty": self.difficulty, "pattern": self.pattern}
        options |= {"over": self.over, "solver": self.solver, "time_limit": self.time_left}
        generate(model, self.seed, k=self.k, workers=self.workers, on_puzzle=take, **options)
        return Exit.ANSWERED

    def finish(self) -> None:
        """However it ends, the puzzles made so far go in the booklet."""
        if self.pdf and self.booklet.entries:
            self.booklet.write(self.pdf)

    def run(self) -> Exit:
        code = super().run()
        if self.pdf and not self.booklet.entries:
            warn(f"no puzzle was made, so {self.pdf} was not written")
        return code

    def _show(self, made: Generated) -> None:
        if self.json or self.pdf:
            made.level = self._level(made)
        if self.pdf:
            self.booklet.add(made)
        if self.svg:
            self.pictures.save(made.picture())
        if self.json:
            self.record(made.to_dict())
        else:
            self.out.write(f"{made.text}" + "\n" * (self.k > 1 or not self.instance.alone))
        self.out.flush()

    def _level(self, made: Generated) -> Any:
        try:
            with self.clock.interrupting(GRACE):
                return made.level
        except LimitReached as stop:
            if self.pdf or self.k > 1 or isinstance(stop, Interrupted):
                raise
            warn("the time limit was reached before the puzzle's level was found")
            return None


def _size(typed: dict[str, int]) -> dict[str, Any]:
    if {"cols", "columns"} <= typed.keys() or ("size" in typed and len(typed) > 1):
        raise ModelError(f"{'= and '.join(typed)}= overlap: give size= alone, or rows= and cols=")
    rows, cols = typed.get("rows"), typed.get("cols", typed.get("columns"))
    if rows is cols is None:
        rows = typed.get("size")
    return {"rows": rows, "cols": cols}
