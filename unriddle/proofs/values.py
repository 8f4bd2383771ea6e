"""The rules for arithmetic, and for constraints on the values that variables take."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .inequalities import Multiples, Rule, added, inequality, is_excluded, is_not_equal
from .state import LARGEST, State

#: An equation is tried on at most this many assignments of all its terms but the widest.
MOST_ASSIGNMENTS: Final = 1_000_000


@final
class Variable(Rule):
    """It takes some value. The Booleans of its other values are then false."""

    def __init__(self, view: int) -> None:
        self.view = view

    def apply(self, state: State, hints: list[int], given: Multiples) -> None:
        if not state.values(self.view, -LARGEST, LARGEST, 1):
            state.contradict()
        elif given:
            for value, boolean in state.booleans[self.view].items():
                if not state.allows(self.view, value):
                    state.assume(boolean ^ 1, 1)
            added(state, given).propagate(state)


@final
class Member(Rule):
    """The Boolean is true exactly when the view is in one of the runs of values."""

    def __init__(self, boolean: int, view: int, ends: list[int]) -> None:
        self.boolean, self.view = boolean, view
        self.edges = [-LARGEST, *[end + place % 2 for place, end in enumerate(ends)], LARGEST + 1]

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        if not state.is_fixed(self.boolean):
            return False
        for at in range(int(state.is_true(self.boolean)), len(self.edges) - 1, 2):
            if state.values(self.view, self.edges[at], self.edges[at + 1] - 1, 1):
                return False
        return True


@final
class Equation(Rule):
    """The Boolean is true exactly when `sum(weight * view) == total`."""

    def __init__(self, boolean: int, views: list[int], weights: list[int], total: int) -> None:
        self.boolean, self.views, self.weights, self.total = boolean, views, weights, total

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        views, weights, total = self.views, self.weights, self.total
        if not state.is_true(self.boolean):
            below = inequality(state, views, weights, total - 1)
            above = inequality(state, views, [-weight for weight in weights], -total - 1)
            if not (is_excluded(state, below, given) and is_excluded(state, above, given)):
                return False
        if state.is_false(self.boolean):
            return True
        return is_not_equal(state, views, weights, total, given) if given else self._misses(state)

    def _misses(self, state: State) -> bool:
        """Whether no values of the other terms leave the widest a value that it can take."""
        spans = [int(state.hi(view)) - int(state.lo[view]) for view in self.views]
        widest, rests = spans.index(max(spans)), [self.total]
        for place, view in enumerate(self.views):
            if place != widest:
                values = state.values(view, -LARGEST, LARGEST, MOST_ASSIGNMENTS + 1)
                if len(rests) * len(values) > MOST_ASSIGNMENTS:
                    return False
                state.spend(len(rests) * len(values))
                rests = [rest - self.weights[place] * value for rest in rests for value in values]
        view, weight = self.views[widest], self.weights[widest]
        return not any(rest % weight == 0 and state.allows(view, rest // weight) for rest in rests)


@final
class Product(Rule):
    """`result == x * y`. If a factor has just two values, each makes that a linear equation."""

    def __init__(self, result: int, x: int, y: int) -> None:
        self.result, self.x, self.y = result, x, y

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        for factor, other in [(self.x, self.y), (self.y, self.x)] if given else []:
            values, views = state.values(factor, -LARGEST, LARGEST, 3), [self.result, other]
            if len(values) < 3 and all(
                is_not_equal(state, views, [1, -v], 0, given) for v in values
            ):
                return True
        for a, b in _by_sign(state, self.x):
            for c, d in [(a, b)] if self.x == self.y else _by_sign(state, self.y):
                corners = [a * c, a * d, b * c, b * d]
                if _overlaps(state, self.result, min(corners), max(corners)):
                    return False
        return True


def _by_sign(state: State, view: i64) -> list[tuple[int, int]]:
    lo, hi = int(state.lo[view]), int(state.hi(view))
    parts = [(lo, min(hi, -1)), (max(lo, 0), min(hi, 0)), (max(lo, 1), hi)]
    return [(first, last) for first, last in parts if first <= last]


def _overlaps(state: State, view: i64, lo: int, hi: int) -> bool:
    return lo <= int(state.hi(view)) and int(state.lo[view]) <= hi


@final
class Minimum(Rule):
    """Some view is at most the result. On mirrors, that is a maximum."""

    def __init__(self, result: int, views: list[int]) -> None:
        self.result, self.views = result, vec[i64](views)

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        most = state.hi(self.result)
        return all(state.lo[view] > most for view in self.views)


@final
class Lookup(Rule):
    """`result == options[index]`."""

    def __init__(self, result: int, index: int, options: list[int]) -> None:
        self.result, self.index, self.options = result, index, options

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        count = len(self.options)
        places = state.values(self.index, 0, count - 1, count)
        return not any(_may_be_equal(state, self.result, self.options[at]) for at in places)


def _may_be_equal(state: State, x: i64, y: i64) -> bool:
    lo, hi = max(state.lo[x], state.lo[y]), min(state.hi(x), state.hi(y))
    return lo < hi or (state.allows(x, lo) and state.allows(y, lo))


@final
class Rows:
    """A table's rows, which several may share."""

    def __init__(self, rows: list[list[int]]) -> None:
        self.all = rows
        self.by_cell: dict[tuple[int, int], list[list[int]]] = {}
        for row in rows:
            for column, value in enumerate(row):
                self.by_cell.setdefault((column, value), []).append(row)


@final
class Table(Rule):
    """The views take one of the rows."""

    def __init__(self, views: list[int], rows: Rows) -> None:
        self.views, self.rows = views, rows

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        rows = self.rows.all
        for column, view in enumerate(self.views):
            if state.is_fixed(view):
                fitting = self.rows.by_cell.get((column, int(state.lo[view])), [])
                rows = fitting if len(fitting) < len(rows) else rows
        state.spend(len(rows))
        for row in rows:
            if all(state.allows(view, row[column]) for column, view in enumerate(self.views)):
                return False
        return True


@final
class AllDifferent(Rule):
    """No set of values has more terms confined to it than it has values.

    The set is the values of the terms in `hints`, or else of all. A term is `view + offset`.
    """

    def __init__(self, views: list[int], offsets: list[int]) -> None:
        self.views, self.offsets = views, offsets

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        count, values = len(self.views), set[int]()
        for term in hints or list(range(count)):
            values.update(self._values(state, term, count))
        confined = 0
        for term in range(count if len(values) < count else 0):
            confined += values.issuperset(self._values(state, term, len(values) + 1))
        return confined > len(values)

    def _values(self, state: State, term: int, most: int) -> list[int]:
        offset = self.offsets[term]
        return [value + offset for value in state.values(self.views[term], -LARGEST, LARGEST, most)]


@final
class Inverse(Rule):
    """`forth[i] == j` exactly when `back[j] == i`. The hints are i and j."""

    def __init__(self, forth: list[int], back: list[int]) -> None:
        self.forth, self.back = forth, back

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        i, j = hints
        if min(i, j) < 0:
            return False
        x, y = self.forth[i], self.back[j]
        if state.allows(x, j):
            return state.is_fixed(x) and not state.allows(y, i)
        return state.is_fixed(y) and state.allows(y, i)
