"""How hard is a puzzle for a person?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..core.declarations import Over
from ..core.model import Model
from ..core.solution import Solution
from ..core.spaces import require_no_moves
from ..runtime.clock import Clock
from ..setting.deduction import derivation_of
from ..setting.deduction.difficulty import Level
from ..setting.deduction.statement import Statement
from ..solvers.registry import Solver
from ._result import BaseResult
from .steps import Unanswered, reason_about


@dataclass(kw_only=True, repr=False)
class Grade(BaseResult):
    """What `grade` returns. It is true if the puzzle was graded.

    Attributes:
        status: "graded"; "none" or "multiple", if there is not just one solution; or "stopped".
        score: Higher for harder. A gentle sudoku has about 2, and a fiendish one about 14.
        level: "easy", "medium", "hard" or "expert".

    >>> from unriddle import grade
    >>> from unriddle.models.sudoku import sudoku
    >>> result = grade(sudoku(size=4))
    >>> result.status, result.score
    ('multiple', None)
    """

    _success = "graded"

    status: Literal["graded"] | Unanswered = "stopped"
    score: float | None = None
    level: Level | None = None

    def paragraphs(self) -> Iterator[str]:
        if self.status != "stopped":
            yield f"{self.level}, with a score of {self.score:.2f}" if self else str(self.reason)


def grade(
    model: Model,
    *,
    over: Over | None = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
    workers: int = 1,
) -> Grade:
    """Score a puzzle by how hard its steps are, and how few are on offer. It is the same each time.

    Args:
        model: It must have one solution.
        over, solver, time_limit: As for `steps`.
        workers: How many cores may be used to show that the solution is unique.

    The puzzle is solved in *rounds*, each of which takes the cheapest deductions that it can find.
    What a clue plainly states is known from the start. A deduction's cost depends on what it needs:

    - One rule or clue, with no trial, costs from 1 to 2, the more facts it reads.
    - A *trial* supposes the opposite, until that fails. It costs 0.5, plus 1 for each rule or clue
      and 0.25 for each fact; or log₂ of the facts, if they number over 16. Near the end it costs at
      most 2, plus 0.25 for each fact still to find.
    - Trials within a trial cost the same, plus twice log₂ of how many may fail, which is 4 or more.

    The score is the cost of the hardest round, plus log₁₀ of 1 and the *effort*. Each round adds
    the cube of its cost to that, divided by the square root of how many deductions were on offer at
    nearly that cost. "Cheapest" is the best that a quick search finds, and is not proved. The score
    depends on how the model is written: a genre whose rules are one large constraint, as
    Fillomino's are, has a coarser scale.

    >>> from unriddle import grade
    >>> from unriddle.models.nonogram import nonogram
    >>> grade(nonogram()).level
    'easy'
    """

    def work(statement: Statement, _: Solution, clock: Clock) -> None:
        derivation = derivation_of(statement, [], clock)
        derivation.finish()
        result.status = "graded"
        result.score, result.level = derivation.score.value, derivation.score.level

    require_no_moves(model, "grade")
    reason_about(model, over, solver, time_limit, result := Grade(), work, workers)
    return result
