"""The machine for any expression that has none of its own. It is put together from folds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from ...core.arithmetic import Remainder
from ...core.expressions import Condition, Constant, Expr, Variable
from ...core.walks import operands_of, postorder
from .folds import Fold, Settled, SumFold
from .machines import Machine
from .table import treatment_of


class ExpressionMachine(Machine):
    """Evaluates an expression as far as it can. Its state is the memory of each open node.

    With a weight, it is a part of a sum, and ends with `weight * value` above the least.
    """

    def __init__(self, root: Expr, variables: Sequence[Variable], weight: int | None) -> None:
        self.weight, self.is_addend = weight or 0, weight is not None
        self.least = min(weight * root.lo, weight * root.hi) if weight else 0
        nodes = postorder([root], operands_of)
        slot = {id(node): place for place, node in enumerate(nodes)}
        turn_of = {id(variable): turn for turn, variable in enumerate(variables)}
        self.root, self.last = len(nodes) - 1, len(variables) - 1
        self.inputs = [slot[id(variable)] for variable in variables]
        self.constants: dict[int, int | None] = {}
        self.folds: dict[int, Fold] = {}
        # For each turn, the last being before the first: (node, its turn, operand, is it the last).
        self.events: list[list[tuple[int, int, int, bool]]] = [
            [] for _ in range(len(variables) + 1)
        ]
        self.open: list[list[int]] = [[] for _ in self.events]
        for place, node in enumerate(nodes):
            if isinstance(node, Variable):
                continue
            operands = operands_of(node)
            order = sorted(range(len(operands)), key=lambda at: turn_of[id(operands[at])])
            turns = [turn_of[id(operands[at])] for at in order]
            turn_of[id(node)] = turns[-1] if turns else -1
            if isinstance(node, Constant):
                self.constants[place] = node.lo
                continue
            self.folds[place] = fold = treatment_of(node).fold(node, order)
            if not operands:
                self.constants[place] = fold.result(fold.start)
            for count, at in enumerate(order):
                event = place, count, slot[id(operands[at])], count == len(order) - 1
                self.events[turns[count]].append(event)
            for turn in range(turns[0], turns[-1]) if turns else ():
                self.open[turn].append(place)
        self._reduce_sums(nodes, slot)
        self.start = self._run(-1, {}, self.constants)

    def step(self, turn: int, state: Any, value: int) -> Hashable:
        if state is Settled.TRUE or state is None:
            return state
        memories = dict(zip(self.open[turn - 1], state, strict=True))
        return self._run(turn, memories, {self.inputs[turn]: value})

    def _run(self, turn: int, memories: dict[int, Any], values: dict[int, int | None]) -> Hashable:
        for place, count, operand, is_last in self.events[turn]:
            fold = self.folds[place]
            memory, value = memories[place] if count else fold.start, values[operand]
            if type(memory) is Settled:
                pass
            elif value is None and not fold.takes_undefined:
                memory = Settled.FALSE if isinstance(fold.node, Condition) else Settled.UNDEFINED
            else:
                memory = fold.take(memory, count, value)
            memories[place] = memory
            if is_last:
                values[place] = memory.value if type(memory) is Settled else fold.result(memory)
        if turn == self.last:
            outcome = values[self.root]
            if self.is_addend:
                return None if outcome is None else self.weight * outcome - self.least
            return outcome or None
        if not self.is_addend and type(verdict := memories.get(self.root)) is Settled:
            return verdict if verdict is Settled.TRUE else None
        return tuple([memories[place] for place in self.open[turn]])

    def _reduce_sums(self, nodes: list[Expr], slot: dict[int, int]) -> None:
        uses = Counter(id(operand) for node in nodes for operand in operands_of(node))
        for node in nodes:
            if isinstance(node, Remainder) and isinstance(node.args[1], Constant):
                fold = self.folds.get(slot[id(node.args[0])])
                if type(fold) is SumFold and uses[id(node.args[0])] == 1:
                    fold.modulus = node.args[1].lo
