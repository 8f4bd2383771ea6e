"""Checking mode: looks for a solution of a constraint that one of its reasons would rule out.

With `learn:checking=true`, each reason is held against the meaning of the constraint that gave it:
the checker looks for a solution of that constraint which the reason would rule out. It tries every
assignment where there are at most 200, and 200 random ones otherwise. Clauses that stand for a
constraint are tested in the same way. A fault raises `WrongAnswer`, and names the propagator. A
reason on the engine's own Booleans has no meaning to be held against, so `Radius` is tested only by
its answers.

It is far slower. The fuzzer and the conformance suite switch it on.
"""

from __future__ import annotations

import itertools
import math
import operator
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from ...core.domain import Domain
from ...lowering.flat import Primitive
from ...lowering.meanings import holds
from ...lowering.views import TRUE, view_of
from ...runtime.errors import WrongAnswer
from .network import Network
from .store import Propagator

Nogood: TypeAlias = Sequence[tuple[int, int]]

# Up to this many assignments, all are tried. Beyond it, this many are drawn.
_MOST_TRIED = 200
_MOST_REMEMBERED = 100_000


def checked_network(domains: list[Domain], poll: Callable[[], None]) -> Network:
    network = Network(domains, poll)
    checker = Checker(network)
    network.check, network.store.check = checker.check_clauses, checker.check_reason
    return network


class Checker:
    """Each method raises WrongAnswer if it finds such a solution."""

    def __init__(self, network: Network) -> None:
        self.network, self.random = network, random.Random(0)
        self.passed: set[tuple[object, ...]] = set()

    def check_reason(self, cause: Propagator, reason: Nogood, view: int, bound: int) -> None:
        """A reason may leave out what holds at the root."""
        sources, nogood = cause.sources or [], [*reason, (view ^ 1, 2 - bound)]
        if (key := (*sources, *nogood)) in self.passed:
            return
        root = self.network.store.root
        for values, views in self._solutions(sources, nogood, root):
            if all(views.get(each, root[each]) >= least for each, least in nogood):
                name = type(cause).__name__
                raise WrongAnswer(f"learn gave a false reason in {name}: it rules out {values}")
        if len(self.passed) == _MOST_REMEMBERED:
            self.passed.clear()
        self.passed.add(key)

    def check_clauses(self, sources: list[Primitive], nogoods: Sequence[Nogood]) -> None:
        """Unit propagation gives the auxiliary Booleans their values, and must find no conflict."""
        for values, views in self._solutions(sources, [], self.network.store.declared):
            if not _survives(nogoods, views):
                name = type(sources[0]).__name__
                raise WrongAnswer(f"learn posted a false clause for {name}: it rules out {values}")

    def _solutions(
        self, sources: Sequence[Primitive], within: Nogood, bounds: vec[i64]
    ) -> Iterator[tuple[dict[int, int], dict[int, int]]]:
        """Solutions within these lower bounds, as the value of each variable and of each view."""
        variables = list(dict.fromkeys(v for source in sources for v in source.mentions()))
        domains = [self._domain(variable, within, bounds) for variable in variables]
        self.network.store.poll()
        for assignment in self._assignments(domains):
            values = dict(zip(variables, assignment, strict=True))
            if all(holds(source, values) for source in sources):
                views = self._views(values)
                if views is not None and all(bounds[view] <= views[view] for view in views):
                    yield values, views

    def _domain(self, variable: int, within: Nogood, bounds: vec[i64]) -> Domain:
        def least(view: int) -> int:
            return max([bounds[view], *(bound for other, bound in within if other == view)])

        view = view_of(variable)
        domain = self.network.domains[variable] & Domain.between(least(view), 1 - least(view ^ 1))
        for value, literal in self._value_literals(variable):
            if least(literal) > 0:
                domain &= Domain.between(value, value)
            elif least(literal ^ 1) > 0:
                domain -= Domain.between(value, value)
        return domain

    def _assignments(self, domains: list[Domain]) -> Iterable[Sequence[int]]:
        if math.prod(domain.size for domain in domains) <= _MOST_TRIED:
            return itertools.product(*domains) if all(d.size for d in domains) else []
        return ([*map(self._draw, domains)] for _ in range(_MOST_TRIED))

    def _draw(self, domain: Domain) -> int:
        """A wrong bound shows at the ends of a domain, so those are drawn most often."""
        return self.random.choice(
            [domain.lo, domain.hi, domain.nth(self.random.randrange(domain.size))]
        )

    def _value_literals(self, variable: int) -> Iterator[tuple[int, int]]:
        shared, scale, offset = self.network.resolved(variable)
        if self.network.domains[shared].intervals == ((0, 1),):
            yield from [(offset, view_of(shared) ^ 1), (scale + offset, view_of(shared))]
        for value, literal in self.network.value_literals.get(shared, {}).items():
            yield scale * value + offset, literal

    def _views(self, values: dict[int, int]) -> dict[int, int] | None:
        """None if a Boolean that stands for two things would be both true and false."""
        views: dict[int, int] = {}
        facts = [(TRUE, 1), *((view_of(variable), value) for variable, value in values.items())]
        for variable, taken in values.items():
            facts += [(each, int(value == taken)) for value, each in self._value_literals(variable)]
        for view, value in facts:
            if views.setdefault(view, value) != value:
                return None
            views[view ^ 1] = 1 - value
        for literal, (terms, weights, bound) in self.network.definitions.items():
            if all(term in views for term in terms):
                truth = sum(map(operator.mul, weights, (views[term] for term in terms))) <= bound
                views[literal], views[literal ^ 1] = int(truth), int(not truth)
        return views


def _survives(nogoods: Sequence[Nogood], views: dict[int, int]) -> bool:
    while True:
        known = len(views)
        for nogood in nogoods:
            if all(views[view] >= bound for view, bound in nogood if view in views):
                unknown = {view for view, _ in nogood if view not in views}
                if not unknown:
                    return False
                if len(unknown) == 1:
                    view = unknown.pop()
                    views[view], views[view ^ 1] = 0, 1
        if len(views) == known:
            return True
