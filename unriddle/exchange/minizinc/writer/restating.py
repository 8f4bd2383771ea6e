"""A model's rules, restated with only such nodes as MiniZinc has.

No term is left undefined, since MiniZinc gives a named one no Boolean context to falsify. One that
may be undefined gets a safe operand, and a *guard* that joins the nearest condition above it. If
that condition must hold, the term is *strict*: its guard is a rule, and it can stay as it is.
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
from ....core.walks import postorder
from ....runtime.clock import Clock
from .library import Argument, Call, as_call
from .primitives import lowered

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
        restater.require(rule)
    goal = cost = model.cost
    if cost is not None:
        aims = model.objectives
        try:
            goal = restater.goal(aims[0] if len(aims) == 1 else -cost if model.maximising else cost)
            cost = None
        except _NeedsLowering:
            pass
    rules, wishes = restater.rules, restater.wishes(model.preferences)
    awkward = restater.awkward
    if awkward or cost is not None or any(max(-v.lo, v.hi) > largest for v in work.variables):
        primitives, cost = lowered(work, awkward, cost, clock, largest)
        rules += primitives
        goal = goal if cost is None else -cost if model.maximising else cost
    return Restated(rules, goal, wishes, work.variables[len(model.variables) :])


class _Restater:
    def __init__(self, work: Model, clock: Clock, largest: int) -> None:
        self.work, self.clock, self.largest = work, clock, largest
        self.rules: list[Rule] = []
        self.awkward: list[Rule] = []
        self._pending: list[Expr] = []
        self._kept_alive: list[Expr] = []
        # These go by the `id` of a node.
        self._required: set[int] = set()
        self._strict: set[int] = set()
        self._simpler: dict[int, Expr] = {}
        self._plain: dict[int, Expr] = {}
        self._guards: dict[int, Expr] = {}
        self._reaches: dict[int, int] = {}

    def require(self, rule: Rule) -> None:
        self._pending.append(rule.condition)
        self._require_pending(rule)

    def goal(self, term: Expr) -> Expr:
        self._kept_alive.append(term)
        self._make_strict([term])
        try:
            return self._restate(term)
        finally:
            self._require_pending(Rule(term, None, "the objective", 0))

    def wishes(self, preferences: list[Preference]) -> list[Preference]:
        known = (each for each in preferences if id(each.condition) in self._plain)
        return [each._replace(condition=self._plain[id(each.condition)]) for each in known]

    def _require_pending(self, rule: Rule) -> None:
        while self._pending:
            self.clock.tick()
            if id(node := self._pending.pop()) in self._required:
                continue
            self._required.add(id(node))
            self._kept_alive.append(node)
            try:
                if (plain := self._as_rule(node)) is not None:
                    self.rules.append(Rule(plain, *rule[1:]))
            except _NeedsLowering:
                self.awkward.append(Rule(node, *rule[1:]))

    def _as_rule(self, node: Expr) -> Expr | None:
        """None if it has been left to other conditions, which are now pending."""
        if isinstance(node, And):
            self._pending += node.args[::-1]
            return None
        if _is_plain(node):
            self._make_strict(node.args if isinstance(node, Condition) else [])
            return self._restate(node)
        simpler = as_call(node, required=True)
        if isinstance(simpler, Call) and all(arg.total for arg in node.args):
            return self._restate(self._keep(simpler))  # If this fails, it is lowered as it was.
        self._pending.append(self._decomposition(node) if simpler is None else simpler)
        self._pending += [arg >= arg.lo for arg in node.args if not arg.total]
        return None

    def _keep(self, node: Expr) -> Expr:
        self._kept_alive.append(node)
        return node

    def _make_strict(self, terms: Sequence[Expr]) -> None:
        def below(term: Expr) -> Sequence[Expr]:
            is_new = not term.total and id(term) not in self._strict
            return term.args if is_new and not isinstance(term, IfThenElse) else ()

        if partial := [term for term in terms if not term.total]:
            self._strict.update([id(term) for term in postorder(partial, below)])

    def _restate(self, root: Expr) -> Expr:
        for node in postorder([root], self._needs):
            if id(node) not in self._plain:
                self._plain[id(node)] = self._restated(node)
        if id(root) in self._guards:  # Only a goal has one.
            self._pending.append(self._guards[id(root)])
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
            return self._fitting(node)
        is_plain = _is_plain(node)
        below = node.args if is_plain else self._needs(node)
        args = [self._plain[id(arg)] for arg in below]
        guards = self._guards_of(node, below)
        if not is_plain:
            plain = args[0]
        else:
            if not node.total and (guard := _guard(node, args)) is not None:
                guards.append(guard)
                if id(node) not in self._strict or not guard.bounds(_ranges(guard.args))[1]:
                    args = _safe_operands(node, args, guard)
            is_same = len(args) == len(below) and all(map(operator.is_, args, below))
            plain = self._fitting(node if is_same else node.with_args(args))
        if not guards:
            return plain
        if isinstance(node, Condition):
            return And([*guards, plain])
        if id(node) in self._strict:
            self._pending += guards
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
        elif isinstance(node, Comparison | Call | Argument | Remainder):
            reach = sum(map(self._reach, node.args)) if isinstance(node, Comparison) else 0
        else:
            reach = self._reach(node)
        if reach > self.largest:
            raise _NeedsLowering
        return node

    def _reach(self, node: Expr) -> int:
        return self._reaches.get(id(node)) or max(-node.lo, node.hi, 1)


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
    return args[1] != 0


def _safe_operands(node: Expr, args: list[Expr], guard: Expr) -> list[Expr]:
    if not isinstance(node, Element):
        return [args[0], IfThenElse([guard, args[1], Constant(1)])]
    index, *items = args if args[1:] else [args[0], Truth(0)]
    index = index if index.lo >= 0 else maximum([index, 0])
    return [index if index.hi < len(items) else minimum([index, len(items) - 1]), *items]
