"""Make a new puzzle: draw a solution, read clues off it, and remove those that can go."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from ..core.expressions import Variable
from ..core.model import Model, require_model
from ..core.numbers import whole
from ..core.solution import Solution
from ..pictures import Board, Picture, Text
from ..pictures.default import picture_of_clues
from ..pictures.drawable import Drawable
from ..puzzles.givens import givens_in, grid_name, is_grid
from ..runtime.clock import GRACE, Clock
from ..runtime.errors import Declined, ModelError, suggestion
from ..search.projections import names_within
from ..setting.deduction import level_of
from ..setting.deduction.difficulty import LEVELS, Level
from ..setting.generation.patterns import PATTERNS, Shape
from ..solvers.registry import Solver


@dataclass(frozen=True)
class Generated(Drawable):
    """What `generate` returns. A notebook shows its clues.

    Attributes:
        givens: The numbers that its grid starts with, and None for a blank. With no grid, empty.
        solution: Its one solution.
        clues: What the puzzle's function takes in order to make it.
        text: The same, as `-f` reads it; or None, if the puzzle does not say how to write it.
        model: The puzzle, ready for `hint` or `steps`.
        over: Those of its variables that are no helpers.
        level: What `grade` calls it, or None if that declines it. It is found on first use.

    >>> from unriddle import generate, solve
    >>> from unriddle.models.sudoku import sudoku
    >>> made = generate(sudoku(size=4), seed=1)
    >>> solve(sudoku(made.givens)).solution == made.solution
    True
    """

    givens: list[list[int | None]]
    solution: Solution
    _: KW_ONLY
    clues: Any = field(default=None, repr=False)
    text: str | None = field(default=None, repr=False)
    model: Model | None = field(default=None, repr=False, compare=False)
    over: list[Variable] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def level(self) -> Level | None:
        if self.model is None:
            return None
        try:
            return level_of(self.model, self.over, self.solution.assignment, Clock())
        except Declined:
            return None

    def drawn(self) -> Solution:
        return self.solution

    def picture(self) -> Picture:
        """The unsolved puzzle.

        >>> from unriddle import generate
        >>> from unriddle.models.sudoku import sudoku
        >>> "·" in generate(sudoku(size=4), seed=1).picture().text()
        True
        """
        if self.model is not None and (own := picture_of_clues(self.model)) is not None:
            return own
        rows = self.givens if self.clues is None else self.clues
        return Board(rows) if is_grid(rows) else Text((self.text or repr(rows)).rstrip("\n"))

    def _repr_svg_(self) -> str:
        return self.picture().svg()


def generate(
    model: Model,
    seed: int | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    difficulty: Level | None = None,
    pattern: str | None = None,
    over: Any = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> Generated:
    """Make a new puzzle of the same kind, with one solution.

    If the model's @puzzle has a `clues=` function, that gives the clues. Any other model gets new
    givens for its grid. Without a difficulty, none of the optional clues can be spared.

    Args:
        model: Its grid is the array named "grid", or else the only two-dimensional one. A cell
            that its function fixes even in a blank grid is a rule, and stays fixed.
        seed: The same seed gives the same puzzle.
        rows, cols: The size, if it is not the model's. Either alone makes a square. At most 200.
        difficulty: "easy", "medium", "hard" or "expert", as `grade` has it.
        pattern: The symmetry of the clues' places: "rotational", "mirror" or "diagonal".
        over: Variables, arrays, routes or names. Solutions that agree on them count once.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, this raises LimitReached. So it does without one,
            if hundreds of tries come to nothing.

    >>> from unriddle import generate, unique
    >>> from unriddle.models.kenken import kenken
    >>> made = generate(kenken(), seed=1, rows=4, difficulty="easy")
    >>> unique(kenken(made.clues)).status, made.level
    ('unique', 'easy')
    """
    # Late: these load the readers of files, which most programs do not need.
    from ..setting.generation.drafts import Request
    from ..setting.generation.removal import finished
    from ..setting.generation.sources import drafts_for, reads_off_clues, shape_of

    clock, rng = Clock(time_limit), random.Random(seed)
    reads_off = reads_off_clues(require_model(model))
    request = Request(
        clock,
        solver,
        _projection(model, over),
        _readable(_shape(rows, cols) or shape_of(model)),
        _choice("pattern", pattern, PATTERNS),
        _choice("difficulty", difficulty, LEVELS),
    )
    with clock.interrupting(GRACE):
        drafts = drafts_for(model, request, rng, reads_off)
    draft, kept = finished(drafts, request, rng)
    with clock.interrupting(GRACE):
        made, clues = draft.model(kept), draft.argument(kept)
    generated = Generated(
        _givens(made) if reads_off else clues,
        draft.solution(made),
        clues=clues,
        text=draft.text(kept),
        model=made,
        over=request.over(made),
    )
    if request.difficulty:  # It has been graded already.
        vars(generated)["level"] = request.difficulty
    return generated


def _shape(rows: int | None, cols: int | None) -> Shape | None:
    sides = [whole(side, "a puzzle's size") for side in (rows, cols) if side is not None]
    if not sides:
        return None
    if min(sides) < 1:
        raise ModelError(f"a puzzle cannot be {min(sides)} cells across: give 1 or more")
    return sides[0], sides[-1]


def _readable(shape: Shape | None) -> Shape | None:
    from ..formats.pencil import MAX_SIDE  # Late, as the readers are.

    if shape and max(shape) > MAX_SIDE:
        raise ModelError(
            f"a puzzle may have at most {MAX_SIDE} cells a side: choose a smaller size"
        )
    return shape


def _choice(name: str, word: Any, choices: Any) -> Any:
    if word is not None and str(word).lower() not in choices:
        raise ModelError(f"the {name} cannot be {word!r}. {suggestion(str(word), choices)}")
    return word and word.lower()


def _projection(model: Model, over: Any) -> Callable[[Model], list[Variable]]:
    """What `over` is in each new model: the same named things if it can be, or the same places."""
    if (over := model.shown if over is None else over) is None:
        return lambda other: other.variables
    indices = {variable.index for variable in model.variables_of(over, "over=")}
    parts = names_within(model, indices)
    if sum(map(len, parts.values())) == len(indices):
        return lambda other: other.variables_of(list(parts), "over=")

    def by_place(other: Model) -> list[Variable]:
        if len(other.variables) != len(model.variables):
            raise ModelError(
                "a new puzzle has other variables, so give over= whole arrays or routes"
            )
        return [other.variables[index] for index in sorted(indices)]

    return by_place


def _givens(model: Model) -> list[list[int | None]]:
    if (name := grid_name(model)) is None:
        return []
    grid, given = model[name], dict(givens_in(model))
    return grid.nested([given.get(cell.index) for cell in grid.items])  # type: ignore[no-any-return]
