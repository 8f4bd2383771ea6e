"""A state space, made ready to search: its layout, operators, starts, goal and symmetries."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from librt.vecs import vec
from mypy_extensions import i64

from ...core.evaluator import Program
from ...core.expressions import Expr
from ...core.spaces import states_of
from ...runtime.errors import TIME_IS_UP, Declined, LimitReached, warn
from ...runtime.garbage import collector_paused
from .. import registry
from ..events import Bound, Statistic
from ..memory import Allowance, OutOfRoom
from ..planning import space_of
from ..protocol import Job, Values
from ..states import ABSENT, States
from .best_first import TOO_COSTLY
from .buckets import NEVER
from .grounding import Case, Grounder
from .layout import Layout, members
from .meter import Meter
from .operators import Operator
from .orbits import Orbits, Symmetry
from .successors import Clash, Successors
from .symmetries import preserves, subgroup, symmetry_of
from .terms import VARIABLE, WITHIN

_MOST_VARIABLES = 20_000
_FEW_CANDIDATES = 2000
_BYTES_FOR_A_WORD = 64  # Of each operator.
_FEW_BYTES = 1 << 20


class Problem:
    """Costs are counted in their greatest common divisor, the `unit`."""

    def __init__(self, job: Job, megabytes: float, most_cases: int) -> None:
        self.job, self.space = job, space_of(job)
        self.meter = Meter(self._poll)
        # A small space needs none, unless it was given one.
        self.allowance = Allowance("explore", megabytes) if megabytes else None
        if len(self.space.variables) > _MOST_VARIABLES:
            raise Declined(f"a state has over {_MOST_VARIABLES:,} variables")
        costs = [move.cost for move in self.space.moves] or [1]
        self.unit = math.gcd(*costs)
        self.least, self.dearest = min(costs) // self.unit, max(costs) // self.unit
        if self.dearest >= NEVER:
            raise Declined(TOO_COSTLY)
        with collector_paused():
            self.layout = Layout([variable.domain for variable in self.space.variables])
            self.grounder = Grounder(self.layout, self.space.conditions, most_cases, job.clock.tick)
            self.operators: list[Operator] = []
            for index, move in enumerate(self.space.moves):
                self.operators += self.grounder.move(move, index, move.cost // self.unit)
                if self.allowance:
                    self._poll(0, 0)
            self.successors = self.compiled(self.operators)

    def compiled(self, operators: list[Operator], backwards: bool = False) -> Successors:
        if (wanted := _BYTES_FOR_A_WORD * len(operators) * self.layout.width) > _FEW_BYTES:
            self._poll(0, wanted)
        return Successors(operators, self.grounder.terms, self.grounder.left, backwards)

    @cached_property
    def goal(self) -> Case | None:
        return self.grounder.case(self.space.goal_condition)

    @cached_property
    def goals(self) -> list[Operator]:
        return self.grounder.condition(self.goal)

    def states_where(self, condition: Expr, most: float) -> States | None:
        """All those that keep the rules, unless there are more than `most`."""
        states = States(self.layout.width, 0)
        for values in self._solutions(condition, most):
            if values is None or int(states.number(self.layout.packed(values))) >= most:
                return None
            self.meter.spend(20, states)
        return states

    def orbits(self, is_wanted: Callable[[Symmetry], bool]) -> Orbits:
        """Under those of the declared symmetries that hold, and are wanted."""
        generators, unused = [], dict[str, None]()
        for declared in self.space.symmetries:
            symmetry = symmetry_of(declared.permutation, self.layout.fields)
            if symmetry is None or not self.is_kept_by(symmetry, self.grounder.move_cases):
                unused[declared.place] = None
            elif self.is_kept_by(symmetry, self.grounder.rule_cases):  # As `assume=` may not be.
                generators.append(symmetry)
        for place in unused:
            warn(
                f"the symmetry at {place} is not used, since it could not be shown to turn each "
                "move into a move: correct it, or leave it out"
            )
        return Orbits(self.layout, subgroup(generators, is_wanted))

    def is_kept_by(self, symmetry: Symmetry, cases: list[Case]) -> bool:
        return preserves(symmetry, cases, self.grounder.terms, self.job.clock.tick)

    def is_closed_under(self, symmetry: Symmetry, states: States) -> bool:
        orbits, found = Orbits(self.layout, [symmetry]), vec[i64]([0])
        for number in self.job.clock.ticking(range(states.size)):
            states.number_all(orbits.images(states.words, number)[1], 1, found, False)
            if found[0] == ABSENT:
                return False
        return True

    @contextmanager
    def searching(self) -> Iterator[None]:
        """A block whose end, however it comes, says how far the search got."""
        try:
            yield
        except Clash as clash:
            raise self.space.moves[clash.args[0]].clash() from None
        except MemoryError:
            raise OutOfRoom(f"{self._progress}, and memory ran out") from None
        except LimitReached as stop:
            raise stop.adding(f": {self._progress}" * (str(stop) == TIME_IS_UP)) from None
        finally:
            self._report()

    def _solutions(self, condition: Expr, most: float) -> Iterable[Values | None]:
        """A None among them says that there are too many."""
        cases = self.grounder.condition(self.grounder.case(condition))
        options = [self._candidates(case) for case in cases]
        count = sum(math.prod(map(len, each)) for each in options)
        has_holes = any(x.domain.size < x.size for x in self.layout.fields)
        if count > most and not (self.space.rules or has_holes or any(x.guards for x in cases)):
            return [None]
        if count > _FEW_CANDIDATES:
            job = replace(self.job.about(states_of(self.space, condition)), stats={}, listener=None)
            return registry.backend(registry.LISTER).solutions(replace(job, wanted=None))
        holds = Program([condition, *self.space.conditions], self.space.variables).holds
        return (x for each in filter(all, options) for x in itertools.product(*each) if holds(x))

    def _candidates(self, case: Operator) -> list[Sequence[int]]:
        """For each variable, some values among which are all that it may have."""
        options: list[Sequence[int]] = [
            [field.values[code] for code in members(case.allowed(variable))]
            or range(field.domain.lo, field.domain.hi + 1)
            for variable, field in enumerate(self.layout.fields)
        ]
        for guard in case.guards:
            if guard.kind == WITHIN and guard.args[0].kind == VARIABLE:
                options[guard.variable] = range(guard.numbers[0], guard.numbers[1] + 1)
        return [
            each if len(each) > _FEW_CANDIDATES else [x for x in each if x in field.domain]
            for each, field in zip(options, self.layout.fields, strict=True)
        ]

    @property
    def _progress(self) -> str:
        proved = f"no plan costs less than {self._bound:,}, and " * bool(self._bound)
        return f"{proved}it has seen {self.meter.seen:,} states"

    @property
    def _bound(self) -> int:
        return int(self.meter.bound) * self.unit

    def _report(self) -> None:
        self.job.report(Statistic("states", self.meter.seen))
        if self._bound:
            self.job.report(Bound(self._bound))

    def _poll(self, states: int, wanted: int) -> None:
        self._report()
        self.job.clock.tick(self._progress)
        self.allowance = self.allowance or Allowance("explore", 0)
        self.allowance.check(self._progress, states, wanted)
