"""`tables`: a condition on a few small variables becomes the list of what it allows.

`abs(a - b) >= 5` then rules out 5 for a digit, as bounds never would. If the variables all differ
and the condition treats them alike, as `maximum(xs) - minimum(xs) == 3` does, it is enough to list
sets of values. See Akgün and others, "Automatic discovery and exploitation of promising subproblems
for tabulation".
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, final

from ...constraints.tables import Rows, Table
from ...core.domain import Domain
from ..builder import Infeasible
from ..flat import Clause, Combinations, Extreme, Linear, Member, Native, Primitive, Times
from .clusters import Cluster, clusters
from .draft import Draft
from .tabulation import Tabulation
from .unequal import WORD, Unequal

_LARGEST_MODEL: Final = 5000  # In primitives. Tables can double the time of an easy search.
_MOST_CASES: Final = 10_000
_MOST_COLUMNS: Final = 4
_MOST_ROWS: Final = 700
_MOST_ROWS_IN_ALL: Final = 30_000  # A table of pairs costs little, and does not count.
_MOST_SETS: Final = 130
_WORK: Final = 150_000  # The values that the pass may try.


def run(draft: Draft) -> None:
    if Table not in draft.posters or len(draft.flat.primitives) > _LARGEST_MODEL:
        return
    if weak := [each for each in clusters(draft) if _is_weak(draft, each)]:
        tabulator = _Tabulator(draft)
        draft.drop({part for each in weak if tabulator.replaces(each) for part in each.primitives})
        for variable, column in tabulator.columns:
            draft.builder.narrow(variable, column)


def _is_weak(draft: Draft, cluster: Cluster) -> bool:
    """Whether its parts, each on its own, can miss a value that has no solution."""
    if any(draft.domains[variable].size > 2 for variable in cluster.hidden):
        return True
    seen: set[int] = set()
    for primitive in cluster.primitives:
        if isinstance(primitive, Times):
            return True
        if not isinstance(primitive, (Clause, Member)):
            numbers = {each for each in primitive.mentions() if draft.domains[each].size > 2}
            if numbers & seen:
                return True
            seen |= numbers
    return False


@final
class _Tabulator:
    """Clusters of one shape share their rows."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.unequal = draft, Unequal(draft)
        #: To narrow the variables at once would give alike clusters different shapes.
        self.columns: list[tuple[int, Domain]] = []
        self.rows = 0
        self.known: dict[Hashable, Table | None] = {}
        self.work = _WORK

    def replaces(self, cluster: Cluster) -> bool:
        draft, scope = self.draft, cluster.scope
        pairs = [
            (x, y)
            for place, y in enumerate(scope)
            for x in scope[:place]
            if x in self.unequal.neighbours(y)
        ]
        as_sets = 2 * len(pairs) == len(scope) * (len(scope) - 1) and self._suits_sets(cluster)
        draft.spend(10 * len(cluster.primitives))
        if (shape := _shape(draft, cluster, pairs)) not in self.known:
            self.known[shape] = self._table(cluster, pairs, as_sets)
        if (table := self.known[shape]) is None:
            return False
        if not as_sets and len(scope) > 2:
            self.rows += len(table.rows.allowed)
            if self.rows > _MOST_ROWS_IN_ALL:
                return False
        if as_sets:
            origin = min([draft.domains[variable].lo for variable in scope])
            sets = [sum([1 << (value - origin) for value in row]) for row in table.rows.ordered]
            draft.builder.post(self.unequal.combinations(scope, origin, sets))
        else:
            self.columns += zip(scope, table.rows.columns, strict=True)
            if len(scope) > 1:
                draft.builder.post(Native(table, scope, [0] * len(scope), "required", None))
        for variable in cluster.hidden:
            draft.pin(variable)
        return True

    def _table(self, cluster: Cluster, pairs: list[tuple[int, int]], as_sets: bool) -> Table | None:
        tabulation = Tabulation(cluster, self.draft.domains, pairs, as_sets)
        is_large = len(cluster.scope) > _MOST_COLUMNS or tabulation.cases() > _MOST_CASES
        if self.work <= 0 or (is_large and not as_sets):
            return None
        allowed = min(self.work, 5 * _MOST_CASES)
        finished = tabulation.run(allowed)
        self.work -= allowed - tabulation.work
        self.draft.spend(allowed - tabulation.work)
        if not finished or len(tabulation.rows) > (_MOST_SETS if as_sets else _MOST_ROWS):
            return None
        if not tabulation.rows:
            raise Infeasible
        return Table([0] * len(cluster.scope), Rows(tabulation.rows))

    def _suits_sets(self, cluster: Cluster) -> bool:
        domains, scope = self.draft.domains, cluster.scope
        if len(scope) < 3 or Combinations not in self.draft.posters:
            return False
        span = max([domains[each].hi for each in scope]) - min([domains[each].lo for each in scope])
        return span < WORD and all(_is_symmetric(each, scope) for each in cluster.primitives)


def _is_symmetric(primitive: Primitive, scope: list[int]) -> bool:
    """Whether it is sure to mean the same in any order of the scope."""
    mentions = sum([variable in scope for variable in primitive.mentions()])
    if isinstance(primitive, Extreme):
        alike = sum([variable in scope for variable in primitive.variables])
    elif isinstance(primitive, Linear):
        terms = zip(primitive.variables, primitive.weights, strict=True)
        weights = [weight for variable, weight in terms if variable in scope]
        alike = len(weights) if len(set(weights)) == 1 else 0
    else:
        alike = 0
    return mentions == alike and alike in (0, len(scope))


def _shape(draft: Draft, cluster: Cluster, pairs: list[tuple[int, int]]) -> Hashable:
    """All that its rows depend on, with its variables renumbered."""
    local = {variable: place for place, variable in enumerate(cluster.variables)}
    shape: list[Hashable] = [draft.domains[variable].intervals for variable in cluster.variables]
    shape += [(local[x], local[y]) for x, y in pairs]
    shape += [local[variable] for variable in cluster.scope]
    for each in cluster.primitives:
        shape += [type(each), *[local[variable] for variable in each.mentions()]]
        if isinstance(each, Linear):
            shape += [each.relation, *each.weights, each.bound, (each.literal or 0) < 0]
        elif isinstance(each, Clause):
            shape.append(tuple([literal < 0 for literal in each.literals]))
        elif isinstance(each, Member):
            shape += [each.values.intervals, each.literal < 0]
        elif isinstance(each, Extreme):
            shape.append((each.least,))
    return tuple(shape)
