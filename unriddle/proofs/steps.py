"""Checks each kind of line in a refutation.

Each step's word is listed here with its groups, in brackets, and then what it states:

- `nogood` (literals; a chain). They cannot all hold: supposed, they lead by the chain to a
  contradiction.
- `fact` (a chain). Whatever the chain infers, with nothing supposed, for good.
- `hole` (two literals that bound a view; a chain). The same as `nogood`, and those values leave the
  domain.
- `implied` (premises; pairs of view and weight; a bound; a chain). That inequality. In the chain,
  the premises are supposed, and its own number is the opposite bound.
- `sum` (groups `c m`). The sum of those multiples, with all of their premises.
- `solution` (a value for each of the model's variables). The evaluator accepts it, and its values
  for `over` are new. Its number is then the nogood of those.
- `value` (a view and a value). A new Boolean stands for that value.
- `link` (a Boolean, 1, a view and a value; a chain). That Boolean stands for that value. The chain
  is followed three times: with the Boolean true and the view higher, then lower; and with it false
  and the view equal.
- `boolean` (pairs of view and weight; a bound). A new Boolean is true exactly when the sum is
  within the bound. Its number, and the next, are the inequalities for true and false.
- `total` (pairs of view and weight; a constant). A new variable is their sum. Its number says that
  the sum is at most that, and the next that it is at least that.
- `once` (pairs of a Boolean and a term; a value; an `all_different`). At most one is true, as each
  gives a different term that value.
- `disjunctive` (starts; durations; presences; a Boolean for each `i j`, by rows. Each view is
  followed by 1. Then `c 1` twice for each `i j` that differ). If the Boolean is true, task `i`
  precedes task `j`, by the first `c`. If both are present, one precedes the other, by the second.
  The step's rule is violated if the tasks confined to some window do not fit in it.

A new variable takes the next two views. A `fact`, `hole`, `value` or `link` changes what is known,
and is never cited. Once there is a contradiction, only solutions are checked further.

A step ends with a *chain*: a group for each inference, made in order. `c` is the number of a
primitive or an earlier step.

- `c`: propagate `c`; or, if it is violated, reach a contradiction.
- `c v b hints...`: suppose that the literal `v b` is false. Then `c` must give a contradiction, so
  the literal holds.
- `c m`: give `m` times the inequality `c` to the next inference; `m` is not negative. If that is by
  an inequality, they are added up.
- `0 v b`: suppose that the literal is false, until the matching empty group. There must be a
  contradiction by then, so the literal holds.

An inference has no list of reasons. Its rule sees all that is known at that point, which includes
them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..lowering.views import view_of
from . import graphs, scheduling, values
from .inequalities import (
    Inequality,
    Multiples,
    Rule,
    added,
    inequality,
    is_excluded,
    nogood,
)
from .lines import Line, PastLimit
from .state import Invalid, State

STEPS: Final = frozenset({
    "boolean", "disjunctive", "fact", "hole", "implied", "link", "nogood", "once", "sum", "total",
    "value",
})  # fmt: skip
#: The rule for each kind of primitive that needs only its line's groups, `g`.
_RULES: Final[dict[str, Callable[[list[list[int]]], Rule]]] = {
    "equation": lambda g: values.Equation(g[0][0], g[1], g[2], g[3][0]),
    "member": lambda g: values.Member(g[0][0], g[0][1], g[1]),
    "product": lambda g: values.Product(g[0][0], g[0][1], g[0][2]),
    "minimum": lambda g: values.Minimum(g[0][0], g[0][1:]),
    "lookup": lambda g: values.Lookup(g[0][0], g[0][1], g[0][2:]),
    "all_different": lambda g: values.AllDifferent(g[0], g[1]),
    "inverse": lambda g: values.Inverse(g[0], g[1]),
    "cumulative": lambda g: scheduling.Cumulative(g[0], g[1], g[2], g[3][0]),
    "rectangles": lambda g: scheduling.Rectangles(g[0], g[1], g[2], g[3]),
    "circuit": lambda g: graphs.Circuit(g[0]),
    "cycle": lambda g: graphs.Cycle(graphs.Graph(g[0], g[1], g[2])),
    "sizes": lambda g: graphs.Sizes(graphs.Graph(g[0], g[1], g[3]), g[4], g[2]),
    "piece": lambda g: graphs.Piece(graphs.Graph(g[0], g[1], g[3]), g[2][0]),
    "acyclic": lambda g: graphs.Acyclic(graphs.Graph(g[0], g[1], g[3]), g[2][0]),
    "connected": lambda g: graphs.Connected(graphs.Graph(g[0], g[1], g[3]), g[2][0]),
}
PRIMITIVES: Final = {*_RULES, "clause", "cost", "inequality", "rows", "table", "variable"}
_WORK_OF_AN_INFERENCE: Final = 80
_MOST_GROUPS: Final = 6
_NO_HINTS: Final[list[int]] = []
# Sums of sums could otherwise grow without end.
_LARGEST_IN_A_SUM: Final = 1 << 200
_MOST_TERMS_IN_SUMS: Final = 10_000_000


@final
class Refutation:
    """It is complete once its state is contradicted with nothing supposed."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self.state = State(poll)
        self.rules: dict[int, Rule] = {}
        self.rows: dict[int, values.Rows] = {}
        #: How many terms each sum has, until it is forgotten; and all of them.
        self.terms_of: dict[int, int] = {}
        self.terms = 0

    def add_primitive(self, line: Line, number: int) -> None:
        last = line.groups if line.kind == "rows" else min(line.groups, _MOST_GROUPS)
        if line.kind == "rows" and len(line.numbers) < last:
            raise Invalid("it has empty rows")
        groups = [line.group(place) for place in range(1, last)]
        if line.kind == "rows":
            self.rows[number] = values.Rows(groups)
        else:
            self.rules[number] = self._rule_for(line.kind, groups)

    def _rule_for(self, kind: str, groups: list[list[int]]) -> Rule:
        state, first = self.state, groups[0]
        if kind == "variable":
            ends = groups[1]
            if (view := state.new_variable(ends[0], ends[-1])) != first[0]:
                raise Invalid("a variable before it is missing")
            for at in range(1, len(ends) - 1, 2):
                state.remove(view, ends[at] + 1, ends[at + 1] - 1)
            return values.Variable(view)
        if kind == "clause":
            return nogood(state, vec[i64]([each for view in first for each in (view ^ 1, 1)]))
        if kind == "inequality":
            return Inequality(state, vec[i64]([first[0], 1]), groups[1], groups[2], groups[3][0])
        if kind == "table":
            return values.Table(first, self.rows[groups[1][0]])
        return _RULES[kind](groups)

    def exclude(self, number: int, solution: list[tuple[int, int]]) -> None:
        """From here on, the proof is about solutions that differ in one of these variables."""
        literals: list[int] = []
        for variable, value in solution:
            view = self.state.view(view_of(variable))
            literals += [view, value, view ^ 1, 1 - value]
        self.rules[number] = nogood(self.state, vec[i64](literals))

    def check_step(self, line: Line, number: int) -> None:
        """Raises Invalid unless it follows. Whatever it states can then be cited by its number."""
        state, kind = self.state, line.kind
        if kind == "nogood":
            premises = self._pairs(line, 1)
            self._refute(premises, line, 2)
            self.rules[number] = nogood(state, premises)
        elif kind == "fact":
            self._follow(line, 1)
        elif kind == "hole":
            view, lo, _, mirrored = self._pairs(line, 1)
            self._refute(vec[i64]([view, lo, view ^ 1, mirrored]), line, 2)
            if lo <= 1 - mirrored:
                state.remove(view, lo, 1 - mirrored)
        elif kind == "implied":
            premises, terms, (bound,) = self._pairs(line, 1), self._pairs(line, 2), line.group(3)
            views, weights = _every_other(terms, 0), _every_other(terms, 1)
            claimed = Inequality(state, premises, views, weights, bound)
            self.rules[number] = claimed.negation(state)
            self._refute(claimed.premises, line, 4)
            self.rules[number] = claimed
        elif kind == "sum":
            self._keep_sum(added(state, self._follow(line, 1)), number)
        elif kind == "once":
            self.rules[number] = self._once(line)
        elif kind == "disjunctive":
            self.rules[number] = self._disjunctive(line)
        elif kind == "link":
            self._link(line)
        else:
            self._define(line, number)

    def forget(self, number: int) -> None:
        self.rules.pop(number, None)
        self.terms -= self.terms_of.pop(number, 0)

    def _keep_sum(self, total: Inequality, number: int) -> None:
        self.rules[number] = total
        self.terms_of[number] = terms = int(len(total.views) + len(total.premises))
        self.terms += terms
        if max([abs(total.bound), *total.weights]) > _LARGEST_IN_A_SUM:
            raise PastLimit("is a sum with a number past the limit of 2^200")
        if self.terms > _MOST_TERMS_IN_SUMS:
            raise PastLimit(f"takes the sums past their limit of {_MOST_TERMS_IN_SUMS:,} terms")

    def _define(self, line: Line, number: int) -> None:
        """A new variable, whose value the earlier ones determine, rules out no solution."""
        state = self.state
        if line.kind == "value":
            view, value = self._pairs(line, 1)
            state.link(state.new_variable(0, 1), view, value)
            return
        terms, (constant,) = self._pairs(line, 1), line.group(2)
        views, weights = _every_other(terms, 0), _every_other(terms, 1)
        if line.kind == "boolean":
            boolean, opposite = state.new_variable(0, 1), [-weight for weight in weights]
            true, false = vec[i64]([boolean, 1]), vec[i64]([boolean ^ 1, 1])
            self.rules[number] = Inequality(state, true, views, weights, constant)
            self.rules[number + 1] = Inequality(state, false, views, opposite, -constant - 1)
        else:
            at_most = inequality(state, views, weights, -constant)
            least, most = -at_most.slack(state), at_most.negation(state).slack(state) + 1
            total = int(state.new_variable(least, most))
            at_most = inequality(state, [*views, total], [*weights, -1], -constant)
            at_least = inequality(state, [*views, total], [*[-w for w in weights], 1], constant)
            self.rules[number], self.rules[number + 1] = at_most, at_least

    def _link(self, line: Line) -> None:
        boolean, _, view, value = self._pairs(line, 1)
        self._refute(vec[i64]([boolean, 1, view, value + 1]), line, 2)
        self._refute(vec[i64]([boolean, 1, view ^ 1, 2 - value]), line, 2)
        self._refute(vec[i64]([boolean ^ 1, 1, view, value, view ^ 1, 1 - value]), line, 2)
        self.state.link(boolean, view, value)

    def _once(self, line: Line) -> Inequality:
        """At most one is true, of Booleans that give terms of an all-different the same value."""
        state, pairs, (value,) = self.state, self._pairs(line, 1), line.group(2)
        booleans, terms = _every_other(pairs, 0), _every_other(pairs, 1)
        rule = self.rules[line.group(3)[0]]
        if not isinstance(rule, values.AllDifferent) or min([0, *terms]) < 0:
            raise Invalid("it names no terms of an all_different")
        if len(set(terms)) < len(terms) or any(state.hi(boolean) > 1 for boolean in booleans):
            raise Invalid("it counts a term twice")
        for place, term in enumerate(terms):
            view, mark = rule.views[term], len(state.trail)
            state.assume(booleans[place], 1)
            taken = state.is_fixed(view) and int(state.lo[view]) + rule.offsets[term] == value
            if not (taken or state.is_contradicted()):
                raise Invalid(f"view {booleans[place]} does not give term {term} that value")
            state.undo(mark)
        return inequality(state, booleans, [1] * len(booleans), 1)

    def _disjunctive(self, line: Line) -> Rule:
        """For each two tasks in turn it cites their order, and the clause that they have one."""
        state = self.state
        groups = [_every_other(self._pairs(line, at), 0) for at in range(1, 5)]
        starts, durations, present, orders = groups
        count, cited = len(starts), iter(self._follow(line, 5))
        if not len(durations) == len(present) == count or len(orders) != count * count:
            raise Invalid("its groups differ in length")
        precedes = [orders[i * count : (i + 1) * count] for i in range(count)]
        for i in range(count):
            state.spend(count * _WORK_OF_AN_INFERENCE)
            for j in [other for other in range(count) if other != i]:
                order, either, mark = next(cited), next(cited)[1], len(state.trail)
                state.assume(precedes[i][j], 1)
                overlap = scheduling.precedence(state, starts, durations, i, j).negation(state)
                follows = state.is_contradicted() or is_excluded(state, overlap, [order])
                state.undo(mark)
                for view in [present[i], present[j], precedes[i][j] ^ 1, precedes[j][i] ^ 1]:
                    state.assume(view, 1)
                either.propagate(state)
                if not (follows and state.is_contradicted()):
                    raise Invalid(f"it does not show that tasks {i} and {j} are kept apart")
                state.undo(mark)
        return scheduling.Disjunctive(starts, durations, present, precedes)

    def _refute(self, literals: vec[i64], line: Line, first: i64) -> None:
        """Suppose the literals, and follow the line's inferences to a contradiction."""
        state, mark = self.state, len(self.state.trail)
        for at in range(0, len(literals), 2):
            state.assume(literals[at], literals[at + 1])
        self._follow(line, first)
        self._discharge(mark, "its inferences")

    def _follow(self, line: Line, first: i64) -> Multiples:
        """Make the inferences, from this group on. Returns the multiples that none has used."""
        state, numbers = self.state, line.numbers
        supposed: list[tuple[i64, i64, i64]] = []
        given: Multiples = []
        for group in range(first, line.groups):
            at, size = line.starts[group], line.starts[group + 1] - line.starts[group]
            state.spend(_WORK_OF_AN_INFERENCE)
            if size == 0:  # The end of a supposition.
                mark, view, bound = supposed.pop()
                self._discharge(mark, f"the inferences before group {group}")
                state.assume(view, bound)
            elif size == 1:  # c
                given = self._apply(numbers[at], _NO_HINTS, given)
            elif size == 2:  # c m
                given.append((numbers[at + 1], self._inequality_numbered(numbers[at])))
            else:  # c v b hints..., or 0 v b
                mark, view, bound = len(state.trail), state.view(numbers[at + 1]), numbers[at + 2]
                state.assume_negation(view, bound)
                if numbers[at] == 0:
                    supposed.append((mark, view, bound))
                    continue
                given = self._apply(
                    numbers[at], line.group(group)[3:] if size > 3 else _NO_HINTS, given
                )
                if not state.is_contradicted():
                    raise Invalid(f"view {view} >= {bound} does not follow from {numbers[at]}")
                state.undo(mark)
                state.assume(view, bound)
        if supposed:
            raise Invalid("it leaves a supposition open")
        return given

    def _apply(self, number: int, hints: list[int], given: Multiples) -> Multiples:
        """It uses up what was given, and returns an empty list for the next inference."""
        if not self.state.is_contradicted():
            self._rule(number).apply(self.state, hints, given)
        return [] if given else given

    def _discharge(self, mark: i64, inferences: str) -> None:
        if not self.state.is_contradicted():
            raise Invalid(f"{inferences} reach no contradiction")
        self.state.undo(mark)

    def _rule(self, number: int) -> Rule:
        if (rule := self.rules.get(number)) is None:
            raise Invalid(f"it cites {number}, which is not stated before it")
        return rule

    def _inequality_numbered(self, number: int) -> Inequality:
        if not isinstance(rule := self._rule(number), Inequality):
            raise Invalid(f"it takes a multiple of {number}, which is no inequality")
        return rule

    def _pairs(self, line: Line, group: i64) -> vec[i64]:
        """A group of pairs, each of a view, which must exist, and any number."""
        pairs = line.numbers[line.starts[group] : line.starts[group + 1]]
        if len(pairs) % 2:
            raise Invalid(f"group {group} is not made of pairs")
        for at in range(0, len(pairs), 2):
            self.state.view(pairs[at])
        return pairs


def _every_other(pairs: vec[i64], first: i64) -> list[int]:
    return [int(pairs[at]) for at in range(first, len(pairs), 2)]
