"""A model's rules, restated with only such nodes as MiniZinc has.

No term is left undefined, since MiniZinc gives a named one no Boolean context to falsify. One that
may be undefined gets a safe operand, and a *guard* that joins the nearest condition above it. If
that condition must hold, the term is *strict*: its guard is a rule, and it can stay as it is.
A term keeps its bounds even if it gets a safe operand or is decomposed: those above rely on them.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from typing import NamedTuple

from ....constraints.counting import CountOf
from ....constraints.selection import Extremum, maximum, minimum
from ....constraints.tables import OneOf
from ....core.arithmetic import Absolute, Element, IfThenElse, Product, Quotient, Remainder, Sum
from ....core.conditions import And, Comparison, Not, Or
from ....core.decomposition import decomposed
from ....core.domain import Domain
from ....core.expressions import Condition, Constant, Expr, Truth, Variable
from ....core.model import Model, Preference, Rule
from ....core.walks import conjuncts, postorder
from ....runtime.clock import Clock
from ....runtime.errors import Declined
from .library import Argument, Call, as_call
from .primitives import lowered
from .workarounds import worked_around

_PLAIN = frozenset(
    {Comparison, Not, And, Or, Sum, Product, Quotient, Remainder, Absolute, Element, IfThenElse}
    | {Extremum, CountOf, Call}
)


class Restated(NamedTuple):
    """`goal` is to be maximised if the model is maximising. The rules determine the auxiliaries."""

    rules: list[Rule]
    goal: Expr | None
    wishes: list[Preference]
    auxiliaries: list[Variable]


class _NeedsLowering(Exception):
    """It has a black box, or numbers that are too large as they stand."""


def restated(model: Model, clock: Clock, largest: int) -> Restated:
    work = model.with_rules([])  # The auxiliary variables are added to this.
    restater = _Restater(work, clock, largest)
    for rule in model.rules:
        restater.require(rule, [rule.condition])
    aim = _aim(model, model.cost)
    goal = None if aim is None else restater.goal(aim)
    rules, wishes = restater.rules, restater.wishes(model.preferences)
    cost = model.cost if goal is None else None
    if restater.awkward or cost is not None or any(_size(v) > largest for v in work.variables):
        try:
            primitives, cost = lowered(work, restater.awkward, cost, clock, largest)
        except Declined:  # The other rules may narrow their variables enough.
            work, rules, wishes = model.with_rules([]), [], []
            primitives, cost = lowered(work, model.rules, model.cost, clock, largest)
        rules += primitives
        goal = goal if cost is None else -cost if model.maximising else cost
    return Restated(rules, goal, wishes, work.variables[len(model.variables) :])


def _aim(model: Model, cost: Expr | None) -> Expr | None:
    if cost is None or len(model.objectives) == 1:
        return model.objective
    return -cost if model.maximising else cost


class _Restater:
    def __init__(self, work: Model, clock: Clock, largest: int) -> None:
        self.work, self.clock, self.largest = work, clock, largest
        self.rules: list[Rule] = []
        self.awkward: list[Rule] = []
        self._pending: list[Expr] = []
        self._restated_rules: list[Expr] = []
        self._kept_alive: list[Expr] = []
        # These go by the `id` of a node.
        self._required: set[int] = set()
        self._strict: set[int] = set()
        self._varying: set[int] = set()
        self._simpler: dict[int, Expr] = {}
        self._plain: dict[int, Expr] = {}
        self._guards: dict[int, Expr] = {}
        self._reaches: dict[int, int] = {}

    def require(self, rule: Rule, conditions: list[Expr]) -> None:
        """These and any that are pending, with this rule's label and line."""
        self._pending += conditions
        while self._pending:
            self.clock.tick()
            if id(node := self._pending.pop()) in self._required:
                continue
            self._required.add(id(self._keep(node)))
            try:
                self._require(node)
            except _NeedsLowering:
                self.awkward.append(Rule(node, *rule[1:]))
        for part in conjuncts(self._restated_rules):
            if not (isinstance(part, Constant) and part.lo):
                self.rules.append(Rule(part, *rule[1:]))
        self._restated_rules.clear()

    def goal(self, term: Expr) -> Expr | None:
        """None if it needs lowering."""
        try:
            self._require_defined([self._keep(term)])
            return self._restate(term)
        except _NeedsLowering:
            return None
        finally:
            self.require(Rule(term, None, "the objective", 0), [])

    def wishes(self, preferences: list[Preference]) -> list[Preference]:
        known = (each for each in preferences if id(each.condition) in self._plain)
        return [each._replace(condition=self._plain[id(each.condition)]) for each in known]

    def _require(self, node: Expr) -> None:
        if isinstance(node, And):
            self._pending += node.args[::-1]
            return
        if isinstance(node, Condition):
            self._require_defined(node.args)
        if (simpler := node if _is_plain(node) else as_call(node, required=True)) is None:
            self._pending.append(self._decomposition(node))
        else:
            self._restated_rules.append(self._restate(self._keep(simpler)))

    def _require_defined(self, terms: Sequence[Expr]) -> None:
        def below(term: Expr) -> Sequence[Expr]:
            is_new = not term.total and id(term) not in self._plain
            return term.args if is_new and not isinstance(term, IfThenElse) else ()

        for term in terms:
            if not term.total:
                self._strict.update([id(each) for each in postorder([term], below)])
                self._restate(term)
                if (guard := self._guards.pop(id(term), None)) is not None:
                    self._restated_rules.append(guard)

    def _keep(self, node: Expr) -> Expr:
        self._kept_alive.append(node)
        return node

    def _restate(self, root: Expr) -> Expr:
        for node in postorder([root], self._needs):
            if id(node) not in self._plain:
                self._plain[id(node)] = self._restated(node)
        return self._plain[id(root)]

    def _needs(self, node: Expr) -> Sequence[Expr]:
        if id(node) in self._plain:
            return ()
        if _is_plain(node):
            return node.args
        if id(node) not in self._simpler:
            call = as_call(node, required=False)
            self._simpler[id(node)] = self._decomposition(node) if call is None else call
        return [self._simpler[id(node)], *(arg for arg in node.args if not arg.total)]

    def _decomposition(self, node: Expr) -> Expr:
        self.clock.tick()
        stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(node).__name__).lower()
        if (parts := decomposed(node, lambda domain: self.work.hidden_var(stem, domain))) is None:
            raise _NeedsLowering
        self._pending += parts.definitions
        return parts.value

    def _restated(self, node: Expr) -> Expr:
        """Its operands have been restated."""
        if not node.args and isinstance(node, Variable | Constant):
            self._varying.update([id(node)] * (node.lo < node.hi))
            return self._fitting(node)
        is_plain = _is_plain(node)
        below = node.args if is_plain else self._needs(node)
        args = [self._plain[id(arg)] for arg in below]
        guards = self._guards_of(node, below)
        if not self._varying.isdisjoint(map(id, below)):
            self._varying.add(id(node))
        if not is_plain:
            plain = args[0]
        else:
            if not node.total and (guard := _guard(node, args)) is not None:
                guards.append(guard)
                # MiniZinc itself works out what is constant, and stops if that is undefined.
                tested = below[not isinstance(node, Element)]
                may_stay = id(node) in self._strict and id(tested) in self._varying
                if not may_stay or not guard.bounds(_ranges(guard.args))[1]:
                    args = _safe_operands(node, args, guard)
            is_same = len(args) == len(below) and all(map(operator.is_, args, below))
            plain = worked_around(self._fitting(node if is_same else node.with_args(args)))
        if not isinstance(node, Condition):
            plain = _clamped(plain, node.lo, node.hi)
        if not guards:
            return plain
        if isinstance(node, Condition):
            return And([*guards, plain])
        if id(node) in self._strict:
            self._restated_rules += guards
        else:
            self._guards[id(node)] = guards[0] if len(guards) == 1 else And(guards)
        return plain

    def _guards_of(self, node: Expr, below: Sequence[Expr]) -> list[Expr]:
        guards = [self._guards.get(id(arg)) for arg in below] if self._guards else []
        if guards and isinstance(node, IfThenElse):
            test = self._plain[id(below[0])]
            pairs = zip([Not([test]), test], guards[1:], strict=True)
            return [Or([unchosen, guard]) for unchosen, guard in pairs if guard is not None]
        return [guard for guard in guards if guard is not None]

    def _fitting(self, node: Expr) -> Expr:
        """MiniZinc multiplies out nested sums, and gathers both sides of a comparison."""
        if isinstance(node, Sum):
            parts = zip(node.weights, map(self._reach, node.args), strict=True)
            reach = abs(node.constant) + sum(abs(weight) * each for weight, each in parts)
            self._reaches[id(self._keep(node))] = reach
        elif isinstance(node, Comparison):
            reach = sum(map(self._reach, node.args))
        elif isinstance(node, Quotient | Remainder) and min(arg.lo for arg in node.args) < 0:
            reach = 2 * sum(map(self._reach, node.args))  # To round down.
        else:
            reach = self._reach(node)
        if reach > self.largest:
            raise _NeedsLowering
        return node

    def _reach(self, node: Expr) -> int:
        return self._reaches.get(id(node)) or max(_size(node), 1)


def _size(term: Expr) -> int:
    return max(-term.lo, term.hi)


def _is_plain(node: Expr) -> bool:
    kind = type(node)
    is_membership = kind is OneOf and len(node.args) == 1
    return kind in _PLAIN or is_membership or isinstance(node, Variable | Constant | Argument)


def _ranges(terms: Sequence[Expr]) -> list[tuple[int, int]]:
    return [(term.lo, term.hi) for term in terms]


def _guard(node: Expr, args: list[Expr]) -> Expr | None:
    if node.always_defined():
        return None
    if isinstance(node, Element):
        return OneOf(args[0], Domain.between(0, len(args) - 2)) if args[1:] else Or([])
    return worked_around(args[1] != 0)


def _safe_operands(node: Expr, args: list[Expr], guard: Expr) -> list[Expr]:
    if not isinstance(node, Element):
        return [args[0], IfThenElse([guard, args[1], Constant(1)])]
    index, *items = args if args[1:] else [args[0], Truth(0)]
    return [_clamped(index, 0, len(items) - 1), *items]


def _clamped(term: Expr, lo: int, hi: int) -> Expr:
    term = term if term.lo >= lo else maximum([term, lo])
    return term if term.hi <= hi else minimum([term, hi])
