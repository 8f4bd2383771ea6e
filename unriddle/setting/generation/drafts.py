"""A puzzle with a full set of clues, from which some are to be removed."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ...core.expressions import Variable
from ...core.model import Model
from ...core.solution import Solution
from ...puzzles.optional import OptionalClue, keeping, optional_in
from ...runtime.clock import Clock
from ...runtime.errors import ModelError
from ...search.clues import differs_from
from ...search.verified import Assignment, VerifiedSearch
from ...solvers.registry import Solver
from ..deduction import level_of
from ..deduction.difficulty import Level
from .patterns import Shape

Kept = Collection[OptionalClue]


@dataclass(frozen=True)
class Request:
    """What the user asked for. `over` takes a model, since each set of clues has its own."""

    clock: Clock
    solver: Solver | None
    over: Callable[[Model], list[Variable]]
    shape: Shape | None
    pattern: str | None
    difficulty: Level | None

    def drawn_from(self, model: Model, solver: str, rng: random.Random) -> Assignment:
        values = VerifiedSearch(model, solver, self.clock, seed=rng.getrandbits(60)).first()
        if values is None:
            raise ModelError(
                "this puzzle has no solution even with no clues: "
                "check its size, or run `unriddle explain` on a blank one"
            )
        return values


class Draft(ABC):
    """`clues` is a puzzle's argument, in which some values are optional."""

    def __init__(self, request: Request, clues: Any) -> None:
        self.request, self.clues = request, clues
        self.optional = list(optional_in(clues))

    def argument(self, kept: Kept) -> Any:
        return keeping(self.clues, set(kept))

    @abstractmethod
    def model(self, kept: Kept) -> Model:
        """The puzzle that has just these of the optional clues."""

    @abstractmethod
    def answer(self, model: Model) -> Assignment:
        """The solution that the clues were read off, in one of those models."""

    @abstractmethod
    def solution(self, model: Model) -> Solution:
        """The same, for the user."""

    @abstractmethod
    def text(self, kept: Kept) -> str | None:
        """The puzzle as a file holds it, if that is known."""

    def is_unique(self, kept: Kept) -> bool:
        others = self.others(self.model(kept))
        return VerifiedSearch(others, self.request.solver, self.request.clock).first() is None

    def others(self, model: Model) -> Model:
        """The model's solutions other than the answer."""
        return model.restricted(differs_from(self.answer(model), self.request.over(model)))

    def level(self, kept: Kept, ceiling: Level) -> Level:
        model, request = self.model(kept), self.request
        return level_of(model, request.over(model), self.answer(model), request.clock, ceiling)
