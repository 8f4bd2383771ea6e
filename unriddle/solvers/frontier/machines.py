"""A constraint as a machine that reads its variables' values in the order of the sweep."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ...constraints.automata import Regular
from ...core.expressions import Variable


class Machine:
    """States are hashable, and None is the dead one. Equal states have equal futures."""

    start: Hashable = ()

    def step(self, turn: int, state: Any, value: int) -> Hashable:
        raise NotImplementedError

    def likeness(self, turn: int) -> int:
        """Two turns of this machine with the same likeness behave alike."""
        return turn


class AutomatonMachine(Machine):
    """A `regular` constraint whose variables come in order: all its inner turns are alike."""

    start = 0

    def __init__(self, node: Regular) -> None:
        self.node, self.last = node, len(node.args) - 1

    def step(self, turn: int, state: Any, value: int) -> Hashable:
        following = self.node.moves[state].get(value)
        return following if turn < self.last or following in self.node.accepting else None

    def likeness(self, turn: int) -> int:
        return turn if turn in (0, self.last) else 1


def automaton_machine(node: Regular, variables: list[Variable]) -> Machine | None:
    in_order = [*map(id, node.args)] == [*map(id, variables)]
    return AutomatonMachine(node) if in_order else None
