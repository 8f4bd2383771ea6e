"""Gives a back end a Boolean for each bit of a wide word, in place of the word's own variable.

It then holds words of any length, and keeps no bounds that only follow from their bits.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..constraints.tables import OneOf
from ..core.arithmetic import Sum
from ..core.conditions import And
from ..core.domain import BOOLEAN, Domain
from ..core.expressions import Expr, Variable
from ..core.model import Model
from ..core.walks import identity, scope, substitute
from ..lowering.provable import LARGEST
from ..lowering.words import place_values, words_in
from .events import Core, Event, Found
from .protocol import Assumptions, Backend, Incumbent, Job, Oracle, Values

#: The methods of a back end that `Split` has too.
QUESTIONS = "solve", "solutions", "improve", "count", "sample", "distributions", "incremental"
_FEW_VALUES = 256


def on_split_words(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def asked(backend: Backend, job: Job, *arguments: Any) -> Any:
        # A proof is of the model as it stands.
        if backend.delegates or backend.receiver or not (words := _wide_words(job.model)):
            return method(backend, job, *arguments)
        return getattr(Split(backend, job, words), method.__name__)(*arguments)

    return asked


def _wide_words(model: Model) -> list[Variable]:
    """Not those of a user's function, which must never see a value outside its range."""
    wide = [x for x in model.variables if x.hi > _FEW_VALUES or x.lo < -_FEW_VALUES]
    if not wide or not (words := words_in(model.conditions + model.objectives)):
        return []
    spared = set(map(identity, scope(*model._callers)))
    wide = [x for x in wide if identity(x) not in spared]
    return [
        x for x in wide if _is_large(x) or (identity(x) in words and x.domain.size > _FEW_VALUES)
    ]


def _is_large(term: Expr) -> bool:
    return 4 * max(-term.lo, term.hi) > LARGEST


class Split:
    """A job, put to a back end with those words fixed at 0, and their bits after the rest."""

    def __init__(self, backend: Backend, job: Job, words: list[Variable]) -> None:
        self.backend, self.whole, self.assumed = backend, job, Assumptions()
        self.bits: dict[int, list[tuple[int, int]]] = {}  # A value and an index for each.
        self.sums: dict[int, Expr] = {}
        model = job.model.with_rules([])
        ranges = [self._split(model, word) for word in words]
        model.phases = [
            x._replace(variables=self._in_order(x.variables, model)) for x in model.phases
        ]
        rules, conditions = job.model.rules, substitute(job.model.conditions, self.sums)
        model.rules = [x._replace(condition=c) for x, c in zip(rules, conditions, strict=True)]
        model.add(And(ranges))
        if (cost := job.model.cost) is not None:
            model.minimize(*substitute([cost], self.sums))
        self.job = replace(
            job,
            model=model,
            over=job.over and [index for index, _ in self.apart((x, 0) for x in job.over)],
            hint=dict(self.apart(job.hint.items())),
            incumbent=_Shared(self),
            listener=job.listener and self._report,
        )

    def _split(self, model: Model, word: Variable) -> Expr:
        """Returns the condition that its bits spell one of its values."""
        values = place_values(word.lo, word.hi)
        bits = [model.hidden_var(word.name, BOOLEAN) for _ in values]
        model.variables[word.index] = Variable(word.index, word.name, Domain.between(0, 0))
        self.bits[word.index] = [(n, bit.index) for n, bit in zip(values, bits, strict=True)]
        self.sums[id(word)] = total = Sum(bits, values)
        total.lo, total.hi = word.lo, word.hi  # So that what was always defined still is.
        free = Sum(bits, values)
        if len(word.domain.intervals) > 1:
            return OneOf(free, word.domain)
        return And(
            [free >= word.lo] * (free.lo < word.lo) + [free <= word.hi] * (word.hi < free.hi)
        )

    def _in_order(self, variables: list[Variable], model: Model) -> list[Variable]:
        """For a stated search. A word's highest bit comes first."""
        indices = (self.bits.get(x.index, [(0, x.index)])[::-1] for x in variables)
        return [model.variables[index] for each in indices for _, index in each]

    def apart(self, pairs: Iterable[tuple[int, int]]) -> Assumptions:
        """Each (variable index, value) of a word becomes one for each of its bits."""
        return [
            (index, int(value & abs(worth) != 0)) if worth else (index, value)
            for variable, value in pairs
            for worth, index in self.bits.get(variable, [(0, variable)])
        ]

    def joined(self, values: Values) -> Values:
        joined = list(values[: len(self.whole.model.variables)])
        for variable, bits in self.bits.items():
            joined[variable] = sum([worth for worth, index in bits if values[index]])
        return joined

    def _report(self, event: Event) -> None:
        if isinstance(event, Found):
            event = Found(self.joined(event.values))
        elif isinstance(event, Core):
            blamed = set(event.assumptions)
            event = Core([x for x in self.assumed if not blamed.isdisjoint(self.apart([x]))])
        self.whole.report(event)

    def solve(self) -> Values | None:
        return None if (values := self.backend.solve(self.job)) is None else self.joined(values)

    def solutions(self) -> Iterator[Values]:
        return (self.joined(values) for values in self.backend.solutions(self.job))

    def improve(self) -> Iterator[Values]:
        """A cost that is too large to hold is only compared with bounds, which gates can do."""
        cost = self.job.model.cost
        fits = cost is not None and not _is_large(cost)
        found = self.backend.improve(self.job) if fits else Backend.improve(self.backend, self.job)
        return (self.joined(values) for values in found)

    def count(self) -> int:
        return self.backend.count(self.job)

    def sample(self, k: int) -> list[Values]:
        return list(map(self.joined, self.backend.sample(self.job, k)))

    def distributions(self, terms: Sequence[Expr]) -> list[dict[int, int]]:
        return self.backend.distributions(self.job, substitute(terms, self.sums))

    def incremental(self) -> Oracle:
        oracle, variables = self.backend.incremental(self.job), self.whole.model.variables

        def ask(assumed: Assumptions) -> Values | None:
            self.assumed = assumed
            if any(value not in variables[index].domain for index, value in assumed):
                return None
            return None if (values := oracle(self.apart(assumed))) is None else self.joined(values)

        return ask


class _Shared(Incumbent):
    """The whole job's incumbent, as it is at each moment."""

    def __init__(self, split: Split) -> None:
        self.split = split

    def __getattribute__(self, name: str) -> Any:
        if name not in ("values", "cost", "bound"):
            return super().__getattribute__(name)
        known = getattr(self.split.whole.incumbent, name)
        if name != "values" or known is None:
            return known
        values = dict.fromkeys(self.split.bits, 0) | dict(self.split.apart(enumerate(known)))
        return [values[index] for index in range(len(values))]
