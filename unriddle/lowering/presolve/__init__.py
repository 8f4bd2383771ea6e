"""*Presolve* reasons about the lowered model before any search, in a list of *passes*.

Every back end that takes the lowering runs it. The option `without=` leaves passes out, as in
`learn:without=cliques+tables`, or `without=all`. A proof, a hint, a grade and an export use none.

Each pass keeps the set of solutions, unless it says otherwise, and leaves every auxiliary variable
determined by the model's own. Past a limit on its work, it leaves the model as it is.
"""

from __future__ import annotations

import functools
import importlib
from dataclasses import dataclass
from types import ModuleType

from ...runtime.clock import Clock
from ...runtime.errors import ModelError, suggestion
from ..builder import Builder
from ..posters import Poster
from ..wiring import post_gates

#: The modules beside this one that have a function `run`, in their order.
PASSES = (
    "gates",
    "equivalences",
    "subsumption",
    "divisors",
    "elimination",
    "congruences",
    "lattices",
    "dependents",
    "cliques",
    "tables",
    "regions",
    "sums",
)


@dataclass(frozen=True)
class Presolve:
    """If `counting`, only the number of solutions need be kept."""

    passes: tuple[str, ...] = PASSES
    counting: bool = False

    @classmethod
    def without(cls, names: str) -> Presolve:
        left_out = [name.strip().lower() for name in names.split("+") if name.strip()]
        for name in left_out:
            if name not in (known := ["all", *PASSES]):
                raise ModelError(f"presolve has no pass {name!r}. {suggestion(name, known)}")
        return cls(() if "all" in left_out else tuple(x for x in PASSES if x not in left_out))

    def but_for(self, name: str) -> Presolve:
        return Presolve(tuple(each for each in self.passes if each != name), self.counting)

    def __call__(self, builder: Builder, posters: dict[type, Poster], clock: Clock) -> None:
        if "gates" not in self.passes:  # That pass posts them, for the others to see.
            post_gates(builder)
        if self.passes:
            draft = _module("draft").Draft(builder, posters, clock, self.counting)
            for name in self.passes:
                _module(name).run(draft)


@functools.cache
def _module(name: str) -> ModuleType:
    """Late, since the smallest puzzles are solved without any."""
    return importlib.import_module(f"{__name__}.{name}")
