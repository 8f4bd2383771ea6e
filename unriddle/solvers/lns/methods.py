"""What the improver chooses among, and how a neighbourhood finds its size."""

from __future__ import annotations

from math import sqrt
from typing import Final

from ...core.domain import Domain
from .repairs import Repairs
from .subproblems import Subproblem

_FIRST_SIZE: Final = 12.0
_FIRST_TICKS: Final = 2
_FEW_CONFLICTS: Final = 3
_TURNS_TO_SETTLE: Final = 20
_MANY_VALUES: Final = 200
_MOST_TICKS: Final = 30
_FAILURES_BEFORE_SIDEWAYS: Final = 2
_FAILURES_FOR_A_TICK: Final = 8


class Method:
    """A way to find a solution, or a better one. It counts its work in the space's store."""

    def __init__(self, repairs: Repairs, name: str) -> None:
        self.repairs, self.space, self.name = repairs, repairs.space, name
        #: Its claim to time before anything is known of its gains. At 0 it is not run.
        self.promise = 1.0
        #: How much longer than usual its first turn is, which puts that off.
        self.start_up = 1.0
        #: What it has gained and spent of late, and its place in the queue for turns.
        self.gain = self.work = self.due = 0.0

    def is_ready(self) -> bool:
        return bool(self.repairs.values)

    def run(self) -> None:
        """One short turn."""
        raise NotImplementedError

    def note_proposal(self, accepted: bool, promise: float) -> None:
        """For a method that sees only a part of the model, and is no use if the rest objects."""
        self.promise = promise if accepted else max(self.promise / 20, 0.2)

    def note_no_gain(self, waning: float = 0.995) -> None:
        """Its promise wanes, until it has one."""
        self.promise = max(self.promise * waning, min(self.promise, 0.5))


class Neighbourhood(Method):
    """It frees a part of the solution, for `learn` to search.

    The part grows if that search gets to the end, and shrinks if not. While nothing is gained,
    searches get longer, and some take an equal solution, to cross a plateau, or a worse one.
    """

    def __init__(self, repairs: Repairs, name: str, most: int) -> None:
        super().__init__(repairs, name)
        self.most, self.size = most, min(_FIRST_SIZE, float(most))
        self.turns = self.failures = 0

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        """Fix all but about so many choices. Returns the variables whose values are good hints."""
        raise NotImplementedError

    def run(self) -> None:
        repairs, space, cost = self.repairs, self.space, self.repairs.cost
        wanders = repairs.leeway is not None and self.turns % 2 == 0
        sideways = wanders or (self.failures >= _FAILURES_BEFORE_SIDEWAYS and self.turns % 3 == 0)
        most = max(repairs.record + (repairs.leeway or 0), cost) if wanders else cost
        space.begin(most)
        part = Subproblem(space, True)
        free = self.restrict(part, round(self.size))
        hint = {x: repairs.values[x] for x in free}
        if wanders:
            self._force_a_change(part, free)
        elif sideways:
            hint = {x: repairs.random.randint(space.lo(x), space.hi(x)) for x in free}
        ticks = min(_FIRST_TICKS + self.failures // _FAILURES_FOR_A_TICK, _MOST_TICKS)
        finished = repairs.search(part, hint, ticks, most if sideways else cost - 1)
        self.turns += 1
        self.failures = self.failures // 2 if repairs.cost < cost else self.failures + 1
        step = 1.05 + 0.6 / sqrt(self.turns)
        if finished and repairs.conflicts < _FEW_CONFLICTS and repairs.cost == cost:
            step = step * step if self.turns < _TURNS_TO_SETTLE else step
        if finished and self.size >= self.most:  # It has little more to offer.
            self.promise = max(self.promise / 2, 0.1)
        self.size = min(max(self.size * step if finished else self.size / step, 2.0), self.most)

    def _force_a_change(self, part: Subproblem, free: list[int]) -> None:
        """Or the search would come back to where it began."""
        repairs, space = self.repairs, self.space
        for variable in repairs.shuffled([x for x in free if not space.is_fixed(x)], 1):
            value, domain = repairs.values[variable], space.domain(variable)
            is_wide = domain.size >= _MANY_VALUES
            reach = int(repairs.random.randrange(domain.size // 4)) if is_wide else 0
            if (others := domain - Domain.between(value - reach, value + reach)).size:
                part.narrow(variable, others)
