"""The primitives as local search sees them: what each defines, or by how much it is broken."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.automata import Regular
from ...constraints.difference import AllDifferent
from ...constraints.permutations import Inverse
from ...constraints.tables import Table
from ...core.domain import Domain
from ...lowering.flat import (
    Clause,
    Extreme,
    Linear,
    Lookup,
    Member,
    Native,
    Primitive,
    Times,
    kind,
    variable_of,
)
from .definitions import at_least_one

_MOST_COUNTED_VALUES: Final = 100_000
_MOST_ROWS_COMPARED: Final = 100


class Rule:
    """It gives the value of its `result`, if it has one, and is broken by some amount."""

    def __init__(self, inputs: list[int]) -> None:
        self.inputs = vec[i64](inputs)
        self.result: i64 = -1
        self.level: i64 = 0
        self.is_queued = False
        #: The sum of its inputs, each times its factor.
        self.total: i64 = 0
        self.factors = vec[i64]([0] * len(inputs))
        #: Whether it is to `hear` of each change.
        self.listens = False
        self.violation: i64 = 0
        #: What one unit of violation counts for, at first and now.
        self.unit = self.weight = 1.0
        self.place: i64 = -1  # Among the broken.
        self.effort: i64 = 1

    def hear(self, place: i64, old: i64, new: i64) -> None:
        pass

    def value(self, values: vec[i64]) -> i64:
        """That of its result; or with none, its violation."""
        raise NotImplementedError


@final
class Sum(Rule):
    """`total <relation> bound`, which is required, or defines a Boolean, or defines one term."""

    def __init__(self, linear: Linear, result: int) -> None:
        terms = [(x, linear.weights[at]) for at, x in enumerate(linear.variables) if x != result]
        switches = [] if linear.literal is None else [variable_of(linear.literal)]
        super().__init__([x for x, _ in terms] + [x for x in switches if x != result])
        for place, (_, weight) in enumerate(terms):
            self.factors[place] = weight
        self.bound: i64 = linear.bound
        self.at_most, self.differs = linear.relation == "<=", linear.relation == "!="
        self.switch: i64 = switches[0] if switches else -1
        self.on: i64 = 1 if linear.literal is None or linear.literal >= 0 else 0
        self.own: i64 = 0
        if result in linear.variables:
            self.own = linear.weights[linear.variables.index(result)]
        heft = sum([abs(weight) for _, weight in terms])
        self.unit = self.weight = len(terms) / heft if heft else 1.0

    def value(self, values: vec[i64]) -> i64:
        excess = self.total - self.bound
        if self.own:
            return -self.own * excess
        if self.at_most:
            wrong, right = max(excess, 0), max(1 - excess, 0)
        else:
            wrong, right = max(excess, -excess), 0 if excess else 1
            if self.differs:
                wrong, right = right, wrong
        if self.result >= 0:
            return 1 - self.on if wrong else self.on
        return wrong if self.switch < 0 or values[self.switch] == self.on else right

    def mending(self, place: i64) -> i64:
        """The change to this input that would bring the total to its bound, or just below."""
        excess, factor = self.total - self.bound, self.factors[place]
        if not factor:
            return 0
        return -excess // factor if factor > 0 else -(excess // factor)


class _Function(Rule):
    """If something else defines its `output`, the two must agree."""

    def __init__(self, inputs: list[int], output: int, result: int) -> None:
        super().__init__(inputs + ([output] if result < 0 else []))
        self.output: i64 = output

    def function(self, values: vec[i64]) -> i64:
        raise NotImplementedError

    def value(self, values: vec[i64]) -> i64:
        value = self.function(values)
        if self.result >= 0:
            return value
        return max(value - values[self.output], values[self.output] - value)


@final
class _Member(_Function):
    def __init__(self, member: Member, result: int) -> None:
        super().__init__([member.variable], variable_of(member.literal), result)
        self.ends = _ends(member.values)
        self.on: i64 = 1 if member.literal >= 0 else 0

    def function(self, values: vec[i64]) -> i64:
        return self.on if _is_within(values[self.inputs[0]], self.ends) else 1 - self.on


@final
class Within(Rule):
    """A result is not in a gap of its domain."""

    def __init__(self, variable: int, domain: Domain) -> None:
        super().__init__([variable])
        self.ends = _ends(domain)

    def value(self, values: vec[i64]) -> i64:
        return 0 if _is_within(values[self.inputs[0]], self.ends) else 1


def _ends(domain: Domain) -> vec[i64]:
    return vec[i64]([end for interval in domain.intervals for end in interval])


def _is_within(value: i64, ends: vec[i64]) -> bool:
    for at in range(0, len(ends), 2):
        if value <= ends[at + 1]:
            return value >= ends[at]
    return False


@final
class _Times(_Function):
    def function(self, values: vec[i64]) -> i64:
        return values[self.inputs[0]] * values[self.inputs[1]]


@final
class Pick(_Function):
    def __init__(self, lookup: Lookup, result: int, domains: list[Domain]) -> None:
        options = [each for each in dict.fromkeys(lookup.options) if domains[each].size > 1]
        super().__init__([lookup.index, *options], lookup.result, result)
        self.options = vec[i64](lookup.options)

    def function(self, values: vec[i64]) -> i64:
        return values[self.options[values[self.inputs[0]]]]


@final
class _Extreme(_Function):
    def __init__(self, extreme: Extreme, result: int) -> None:
        super().__init__(extreme.variables, extreme.result, result)
        self.sign: i64 = -1 if extreme.least else 1
        self.count: i64 = len(extreme.variables)
        self.effort = 1 + (self.count >> 5)

    def function(self, values: vec[i64]) -> i64:
        most = self.sign * values[self.inputs[0]]
        for at in range(1, self.count):
            most = max(most, self.sign * values[self.inputs[at]])
        return self.sign * most


@final
class Distinct(Rule):
    """Its violation is how many terms repeat a value."""

    def __init__(self, native: Native, lo: int, hi: int) -> None:
        super().__init__(native.variables)
        self.shifts = vec[i64]([offset - lo for offset in native.offsets])
        self.counts = vec[i64]([0] * (hi - lo + 1))
        self.repeats: i64 = 0
        self.listens = True

    def hear(self, place: i64, old: i64, new: i64) -> None:
        self.counts[old + self.shifts[place]] -= 1
        self.repeats -= 1 if self.counts[old + self.shifts[place]] else 0
        self.count(place, new)

    def count(self, place: i64, value: i64) -> None:
        self.repeats += 1 if self.counts[value + self.shifts[place]] else 0
        self.counts[value + self.shifts[place]] += 1

    def value(self, values: vec[i64]) -> i64:
        return self.repeats


@final
class _Inverse(Rule):
    def value(self, values: vec[i64]) -> i64:
        inputs, size = self.inputs, len(self.inputs) >> 1
        unmatched: i64 = 0
        for at in range(size):
            unmatched += 0 if values[inputs[size + values[inputs[at]]]] == at else 1
        return unmatched


@final
class _Table(Rule):
    """Its violation is the fewest cells that would have to change; or 1, if it has many rows."""

    def __init__(self, native: Native) -> None:
        super().__init__(native.variables)
        self.allowed: frozenset[tuple[int, ...]] = native.node.rows.allowed
        rows = native.node.rows.ordered if len(self.allowed) <= _MOST_ROWS_COMPARED else []
        self.cells = vec[i64]([max(min(x, 1 << 61), -(1 << 61)) for row in rows for x in row])
        self.effort = 3 + (len(self.cells) >> 5 if rows else 2 * len(self.inputs))

    def value(self, values: vec[i64]) -> i64:
        inputs, cells, width = self.inputs, self.cells, len(self.inputs)
        if not len(cells):
            return 0 if tuple([int(values[each]) for each in inputs]) in self.allowed else 1
        fewest: i64 = width
        row: i64 = 0
        while row < len(cells) and fewest:
            changes: i64 = 0
            for at in range(width):
                changes += 0 if cells[row + at] == values[inputs[at]] else 1
            fewest, row = min(fewest, changes), row + width
        return fewest


@final
class _Regular(Rule):
    """Its violation is the fewest letters that would have to change."""

    def __init__(self, native: Native) -> None:
        super().__init__(native.variables)
        node = native.node
        moves = [each for each in node.transitions if abs(each[1]) < 1 << 61]
        self.moves = vec[i64]([each for move in moves for each in move])
        self.accepting = vec[i64](sorted(node.accepting))
        self.fewest, self.after = vec[i64]([0] * len(node.moves)), vec[i64]([0] * len(node.moves))
        self.effort = 1 + (len(moves) * len(native.variables) >> 5)

    def value(self, values: vec[i64]) -> i64:
        fewest, after, moves, most = self.fewest, self.after, self.moves, len(self.inputs)
        for state in range(len(fewest)):
            fewest[state] = most if state else 0
        for variable in self.inputs:
            for state in range(len(after)):
                after[state] = most
            for at in range(0, len(moves), 3):
                changes = fewest[moves[at]] + (0 if moves[at + 1] == values[variable] else 1)
                after[moves[at + 2]] = min(after[moves[at + 2]], changes)
            fewest, after = after, fewest
        for state in self.accepting:
            most = min(most, fewest[state])
        return most


def rule_for(primitive: Primitive, result: int, domains: list[Domain]) -> Rule | None:
    """None if its violation has no measure here."""
    if isinstance(primitive, Linear):
        return Sum(primitive, result)
    if isinstance(primitive, Clause):
        return Sum(at_least_one(primitive.literals), result)
    if isinstance(primitive, Member):
        return _Member(primitive, result)
    if isinstance(primitive, Times):
        return _Times([primitive.left, primitive.right], primitive.result, result)
    if isinstance(primitive, Lookup):
        return Pick(primitive, result, domains)
    if isinstance(primitive, Extreme):
        return _Extreme(primitive, result)
    if not isinstance(primitive, Native):
        return None
    if kind(primitive) is AllDifferent:
        terms = list(zip(primitive.variables, primitive.offsets, strict=True))
        lo = min([domains[x].lo + offset for x, offset in terms])
        hi = max([domains[x].hi + offset for x, offset in terms])
        return Distinct(primitive, lo, hi) if hi - lo < _MOST_COUNTED_VALUES else None
    if kind(primitive) is Inverse:
        rule = _Inverse(primitive.variables)
        rule.effort = 1 + (len(primitive.variables) >> 5)
        return rule
    if kind(primitive) is Table:
        return _Table(primitive)
    return _Regular(primitive) if kind(primitive) is Regular else None
