"""The results of solving and counting."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field, fields
from typing import Any

from ..core.numbers import spelt
from ..core.solution import Solution
from ..pictures import picture_of


class Record:
    """A dataclass that can be printed however long its numbers are. Declare it with repr=False."""

    def __repr__(self: Any) -> str:
        shown = (f"{f.name}={spelt(getattr(self, f.name))}" for f in fields(self) if f.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


class Drawable(Record):
    """A result that Jupyter shows as the picture of its solution."""

    def drawn(self) -> Solution | None:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        solution = self.drawn()
        return None if solution is None else picture_of(solution).svg()


@dataclass(frozen=True, repr=False)
class Result(Drawable):
    """`status` is "solved", "optimal", "unsatisfiable" or "stopped".

    A stopped optimisation still holds the best solution that it found, and `reason` says why it
    stopped. `stats` has whatever figures the back end gave, such as `nodes`.
    """

    status: str
    solution: Solution | None
    objective: int | None
    solver: str
    seconds: float
    reason: str | None = None
    stats: dict[str, Any] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        """Whether it holds a solution, so that `if solve(model):` means what it seems to."""
        return self.solution is not None

    def drawn(self) -> Solution | None:
        return self.solution


class Listing(Generator[Solution, None, None]):
    """Solutions, as they are found. It is true if there are any, and searches to find that out."""

    def __init__(self, solutions: Generator[Solution, None, None]) -> None:
        self._solutions, self._ahead, self._any = solutions, list[Solution](), False

    def __bool__(self) -> bool:
        if not self._any and (first := next(self, None)) is not None:
            self._ahead.append(first)
        return self._any

    def send(self, value: None) -> Solution:
        solution = self._ahead.pop() if self._ahead else next(self._solutions)
        self._any = True
        return solution

    def throw(self, *error: Any) -> Solution:
        self._ahead.clear()
        return self._solutions.throw(*error)
