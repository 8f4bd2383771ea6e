"""Makes a whole solution of ours from the variables that a MiniZinc model declares."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ...core.domain import Domain
from ...core.expressions import Variable
from ...core.model import Model
from ...exchange.minizinc.source import Source
from ...runtime.clock import GRACE, Clock
from ...runtime.errors import LimitReached, WrongAnswer
from .. import registry
from ..protocol import Assumptions, Job, Oracle, Values


class Completion:
    """The solver knows nothing of the variables that our own compilation introduced.

    One of our engines finds their values, nearly always by propagation alone. It is held to the
    objective that the solver claims, since a variable in a `let` may have a part in that.
    """

    def __init__(self, model: Model, clock: Clock, name: str) -> None:
        self._source: Source = model.source
        self._name = name
        self._scalars = [each for value in self._source.values for each in value.scalars()]
        self._count, self._signs = len(model.variables), model.signs
        #: What the solver is to print.
        self.expressions = self._source.expressions + ["_objective"] * len(self._signs)
        self._clock = Clock(clock.remaining)
        plain, self._most = model.with_rules(model.rules), None
        plain.phases = []
        if (cost := model.cost) is not None:
            self._most = plain.hidden_var("the cost claimed", Domain.between(cost.lo, cost.hi))
            plain.add(cost <= self._most)
        engine = registry.backend(f"{registry.LISTER}:without=all")
        self._oracle: Oracle = engine.incremental(Job(plain, self._clock))

    def __call__(self, printed: Sequence[Any], clock: Clock) -> Values:
        self._clock.deadline = clock.deadline + GRACE  # The last may come as time runs out.
        assumed: Assumptions = []
        parts = (value.codes(x) for value, x in zip(self._source.values, printed, strict=False))
        for scalar, code in zip(self._scalars, chain.from_iterable(parts), strict=True):
            if not scalar.term.lo <= code <= scalar.term.hi:
                raise self._refusal(f"{scalar.name} cannot be {code}")
            if isinstance(scalar.term, Variable):
                assumed.append((scalar.term.index, code))
        if (most := self._most) is not None:
            claimed = self._signs[0] * printed[-1]
            assumed.append((most.index, min(max(claimed, most.lo), most.hi)))
        if (values := self._oracle(assumed)) is None:
            names = [*(value.name for value in self._source.values), "the objective"]
            shown = ", ".join(map("{} = {}".format, names, printed))
            raise self._refusal(f"the model rules out {shown[:300]}")
        return values[: self._count]

    def _refusal(self, fault: str) -> Exception:
        """A solution past a bound that we assumed is not the solver's fault."""
        if self._source.doubt:
            return LimitReached(self._source.doubt)
        return WrongAnswer(f"{self._name} gave a false solution: {fault}")
