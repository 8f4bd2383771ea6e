"""The evaluator: what a model, as written, says about given values. No search happens here.

Every solution passes through this module, so it is compiled with mypyc.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, cast, final

from ..runtime.clock import Clock, allow_interruption
from ..runtime.garbage import collector_paused
from .arithmetic import Element, IfThenElse, Sum
from .conditions import Comparison
from .domain import Domain
from .expressions import Condition, Constant, Expr, Variable, all_total
from .model import Model, Rule
from .numbers import spelt
from .walks import MOST_RECURSION, identity, postorder


class _Step:
    """Works out one node from the slots of its operands. None stands for undefined."""

    def __init__(self, node: Expr, slot: int, operands: list[int]) -> None:
        self.node = node
        self.slot = slot
        self.operands = operands

    def value(self, slots: list[int | None]) -> int | None:
        values = self.known(slots)
        return None if values is None else self.node.meaning(values)

    def known(self, slots: list[int | None]) -> list[int] | None:
        values: list[int] = []
        for operand in self.operands:
            value = slots[operand]
            if value is None:
                return None
            values.append(value)
        return values


@final
class _ConditionStep(_Step):
    def value(self, slots: list[int | None]) -> int | None:
        values = self.known(slots)
        node: Any = self.node  # A user's method may return any truth value.
        return 1 if values is not None and node.meaning(values) else 0


@final
class _SumStep(_Step):
    def value(self, slots: list[int | None]) -> int | None:
        node = cast(Sum, self.node)
        total = node.constant
        for place, operand in enumerate(self.operands):
            value = slots[operand]
            if value is None:
                return None
            total += node.weights[place] * value
        return total


@final
class _ComparisonStep(_Step):
    def __init__(self, node: Comparison, slot: int, operands: list[int]) -> None:
        super().__init__(node, slot, operands)
        self.if_less = int(node.relation != "==")
        self.if_equal = int(node.relation in ("==", "<="))
        self.if_greater = int(node.relation == "!=")

    def value(self, slots: list[int | None]) -> int | None:
        left, right = slots[self.operands[0]], slots[self.operands[1]]
        if left is None or right is None:
            return 0
        return self.if_less if left < right else self.if_equal if left == right else self.if_greater


@final
class _ChoiceStep(_Step):
    def value(self, slots: list[int | None]) -> int | None:
        return slots[self.operands[1 if slots[self.operands[0]] else 2]]


@final
class _ElementStep(_Step):
    """For one whose items are always defined, so that it need look at only one."""

    def value(self, slots: list[int | None]) -> int | None:
        index = slots[self.operands[0]]
        if index is None or not 0 <= index < len(self.operands) - 1:
            return None
        return slots[self.operands[index + 1]]


@final
class Program:
    """Expressions laid out once as a list of steps, to be evaluated on many assignments."""

    def __init__(
        self, roots: Sequence[Expr], variables: Sequence[Variable], clock: Clock | None = None
    ) -> None:
        self.variables = list(variables)
        self.slots: list[int | None] = [0] * len(variables)
        self.steps: list[_Step] = []
        self.results: list[int] = []
        # Each root gets the steps that it is the first to need, so that `holds` can stop early.
        self.ends: list[int] = []
        placed = {identity(v): slot for slot, v in enumerate(self.variables) if v.index != slot}
        for root in roots:
            self.results.append(self._lay_out(root, placed, 0))
            self.ends.append(len(self.steps))
            if clock is not None and not len(self.ends) & 255:
                clock.tick()

    def _lay_out(self, node: Expr, placed: dict[int, int], depth: int) -> int:
        """The node's slot, once there are steps to fill it."""
        if not node.args:
            if isinstance(node, Variable):
                if 0 <= node.index < len(self.variables) and self.variables[node.index] is node:
                    return node.index
            elif isinstance(node, Constant):
                self.slots.append(node.lo)
                return len(self.slots) - 1
        if (slot := placed.get(key := identity(node))) is not None:
            return slot
        if depth == MOST_RECURSION:
            for inner in postorder(node.args, partial(_unplaced, placed)):
                self._lay_out(inner, placed, depth + 1)
        operands = [self._lay_out(arg, placed, depth + 1) for arg in node.args]
        placed[key] = slot = len(self.slots)
        self.slots.append(0)
        self.steps.append(_step(node, slot, operands))
        if not len(self.steps) & 0x3FFF:
            allow_interruption()
        return slot

    def evaluate(self, values: Sequence[int]) -> list[int | None]:
        """The value of each root, given one for each variable."""
        slots = self._loaded(values)
        for step in self.steps:
            slots[step.slot] = step.value(slots)
        return [slots[result] for result in self.results]

    def first_false(self, values: Sequence[int]) -> int:
        """The place of the first root that is false, or -1 if all are true."""
        slots, done = self._loaded(values), 0
        for place, end in enumerate(self.ends):
            while done < end:
                step = self.steps[done]
                slots[step.slot] = step.value(slots)
                done += 1
            if not slots[self.results[place]]:
                return place
        return -1

    def holds(self, values: Sequence[int]) -> bool:
        return self.first_false(values) < 0

    def _loaded(self, values: Sequence[int]) -> list[int | None]:
        slots = self.slots
        for slot, value in enumerate(values):
            slots[slot] = value
        return slots


def _unplaced(placed: dict[int, int], node: Expr) -> Sequence[Expr]:
    return () if identity(node) in placed else node.args


class _TooLarge(Exception):
    pass


@final
class _Recursion:
    """Evaluates one assignment, in less time than it takes to lay out a Program.

    It works out a shared node each time that it meets it, and gives up after `budget` operands.
    """

    def __init__(self, values: tuple[int, ...], budget: int) -> None:
        self.values, self.budget = values, budget

    def first_false(self, rules: list[Rule], clock: Clock | None) -> int:
        for place, rule in enumerate(rules):
            if not self.value(rule.condition, 0):
                return place
            if clock is not None and not place & 255:
                clock.tick()
        return -1

    def value(self, node: Expr, depth: int) -> int | None:
        if isinstance(node, Variable):
            return self.values[node.index]
        if isinstance(node, Constant):
            return node.lo
        self.budget -= len(node.args)
        if self.budget < 0 or depth == MOST_RECURSION:
            raise _TooLarge
        if isinstance(node, IfThenElse):
            return self.value(node.args[1 if self.value(node.args[0], depth + 1) else 2], depth + 1)
        operands: list[int] = []
        for arg in node.args:
            if (operand := self.value(arg, depth + 1)) is None:
                return 0 if isinstance(node, Condition) else None
            operands.append(operand)
        if isinstance(node, Comparison):
            return int(node.meaning(operands))
        condition: Any = node  # A user's method may return any truth value.
        if isinstance(node, Condition):
            return 1 if condition.meaning(operands) else 0
        return node.meaning(operands)


@final
class SolutionChecker:
    """Says whether values are a solution of a model, and if not, why not."""

    def __init__(self, model: Model, clock: Clock | None = None) -> None:
        self.model, self.clock = model, clock
        self.checked_one = False
        self.program: Program | None = None
        self.goal = Program(model.objectives, model.variables) if model.signs else None
        self.lows = [variable.lo for variable in model.variables]
        self.highs = [variable.hi for variable in model.variables]
        self.holed = [
            (variable.index, _quick_to_ask(variable.domain))
            for variable in model.variables
            if len(variable.domain.intervals) > 1
        ]

    def objectives(self, values: Sequence[int]) -> list[Any]:
        """None stands for one that is undefined, which it never is in a solution."""
        return [] if self.goal is None else self.goal.evaluate(values)

    def fault(self, values: tuple[int, ...]) -> str | None:
        if len(values) != len(self.lows):
            return f"it has {len(values)} values for {len(self.lows)} variables"
        for index, value in enumerate(values):
            if not self.lows[index] <= value <= self.highs[index]:
                return f"{self.model.variables[index].name} cannot be {spelt(value)}"
        for index, domain in self.holed:
            if values[index] not in domain:
                return f"{self.model.variables[index].name} cannot be {spelt(values[index])}"
        broken = self._first_broken(values)
        if broken >= 0:
            rule = self.model.rules[broken]
            return f"it breaks {rule.label or repr(rule.condition)}"
        if self.goal is not None and None in self.objectives(values):
            return "its objective is undefined"
        return None

    def _first_broken(self, values: tuple[int, ...]) -> int:
        model = self.model
        if not self.checked_one:
            self.checked_one = True
            try:
                return _Recursion(values, 2 * model._terms).first_false(model.rules, self.clock)
            except _TooLarge:
                pass
        if self.program is None:
            with collector_paused():
                self.program = Program(model.conditions, model.variables, self.clock)
        return self.program.first_false(values)


def _quick_to_ask(domain: Domain) -> frozenset[int] | Domain:
    return frozenset(domain) if domain.size <= 50 * len(domain.intervals) else domain


def _step(node: Expr, slot: int, operands: list[int]) -> _Step:
    if isinstance(node, Sum):
        return _SumStep(node, slot, operands)
    if isinstance(node, Comparison):
        return _ComparisonStep(node, slot, operands)
    if isinstance(node, IfThenElse):
        return _ChoiceStep(node, slot, operands)
    if isinstance(node, Element) and all_total(node.args):
        return _ElementStep(node, slot, operands)
    if isinstance(node, Condition):
        return _ConditionStep(node, slot, operands)
    return _Step(node, slot, operands)
