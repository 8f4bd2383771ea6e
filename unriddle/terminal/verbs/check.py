"""`unriddle check`."""

from typing import Annotated, Any, ClassVar

from typer import Option

from ...core.model import Model
from ...core.spaces import StateSpace
from ...pictures.wording import plural
from ...runtime.clock import GRACE
from ...runtime.errors import ModelError, warn
from ...tasks.check import DEFAULT_TIME_LIMIT, Report, check
from ...tasks.equivalent import Equivalence, equivalent
from ..command import Exit
from ..options import By, OfMarginals, Over, Seed, Svg, TimeLimit, UpToSymmetry, Workers
from ..other_puzzles import counterpart, inputs_of
from ..verb import Verb


class Check(Verb):
    """Ask several back ends, and compare their answers; or, with --same-as, compare two models."""

    unanswered = Report().to_dict()
    codes: ClassVar[dict[str, Exit]] = Verb.codes | {"different": Exit.WRONG}
    splits_an_instance = True

    same_as: Annotated[
        str | None,
        Option(
            metavar="PUZZLE",
            help="Ask whether this has the same solutions, on the names that both have. "
            "Quote it with any values of its own; without, it takes the first puzzle's.",
        ),
    ] = None
    over: Over = None
    by: By = None
    marginals: OfMarginals = False
    up_to_symmetry: UpToSymmetry = False
    svg: Svg = None
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    seed: Seed = None
    workers: Workers = 1

    def begin(self) -> None:
        if self.same_as is None:
            return
        for name in "by", "marginals", "up_to_symmetry":
            if getattr(self, name) not in (None, False):
                raise ModelError(
                    f"--same-as compares solutions: leave out --{name.replace('_', '-')}"
                )
        if self.workers != 1 or len(self.solvers or []) > 1:
            raise ModelError("--same-as takes one --solver, and no --workers: leave the rest out")
        vars(self)["unanswered"] = Equivalence().to_dict()

    def inputs(self) -> list[str]:
        return super().inputs() + inputs_of([self.same_as] if self.same_as else [])

    def ask(self, model: Model, time_limit: float | None) -> Report | Equivalence:
        if self.same_as is not None:
            with self.clock.interrupting(GRACE):
                other = counterpart(model, self.same_as)
            options: Any = {"solver": self.solver, "time_limit": self.time_left, "seed": self.seed}
            return equivalent(model, other, self.over, **options)
        report = check(
            model,
            self.solvers or None,
            time_limit=time_limit,
            over=self.over,
            seed=self.seed,
            workers=self.workers,
            by=self.by,
            marginals=self.marginals,
            up_to_symmetry=self.up_to_symmetry,
        )
        try:
            if report.save() and report.minimal:
                size = plural(len(report.minimal.rules), "constraint")
                if isinstance(report.minimal, StateSpace):
                    size = f"{plural(len(report.minimal.moves), 'move')} and {size}"
                self.out.note(f"a model with {size} that shows it is in {report.saved_as}")
        except ModelError as error:  # The verdict matters more, and keeps its exit code.
            warn(str(error))
        return report
