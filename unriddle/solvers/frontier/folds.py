"""For each kind of node, the least that must be remembered of the operands seen so far.

A fold takes a node's operands one at a time, in the order in which the sweep settles them.
A sum or a comparison is folded over its terms, so that it keeps a single number.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum
from itertools import accumulate
from typing import Any

from ...core.conditions import RELATIONS, And, Or
from ...core.expressions import Condition, Expr
from ...core.walks import linear_parts

_WIDEST_BIT_SET = 1 << 16


class Settled(Enum):
    """A memory that already decides the node's value."""

    FALSE = 0
    TRUE = 1
    UNDEFINED = None


class Fold:
    """The default, which remembers every value. `order` lists the operands' places as they come."""

    start: Any = ()
    #: Whether the node can be defined while an operand is not. That operand comes as None.
    takes_undefined = False

    def __init__(self, node: Any, order: list[int]) -> None:
        self.node, self.order = node, order
        self.prunes = isinstance(node, Condition) and type(node).violated is not Condition.violated

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        memory = (*memory, value)
        return Settled.FALSE if self.prunes and self.node.violated(self.placed(memory)) else memory

    def result(self, memory: Any) -> int | None:
        value = self.node.meaning(self.placed(memory))
        return int(bool(value)) if isinstance(self.node, Condition) else value

    def placed(self, memory: Sequence[int]) -> list[Any]:
        values: list[int | None] = [None] * len(self.order)
        for place, value in zip(self.order, memory, strict=False):
            values[place] = value
        return values


class SumFold(Fold):
    """The partial sum; modulo `modulus`, if nothing more of it is ever used."""

    modulus = 0

    def __init__(self, node: Any, order: list[int]) -> None:
        super().__init__(node, order)
        terms, self.start = linear_parts(node)
        self.terms = [terms[place] for place in order]

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        memory += self.terms[turn][0] * value
        return memory % self.modulus if self.modulus else memory

    def result(self, memory: Any) -> int | None:
        return int(memory)


class ComparisonFold(SumFold):
    """The partial sum, until the terms to come can no longer change the outcome."""

    def __init__(self, node: Any, order: list[int]) -> None:
        super().__init__(node, order)
        backwards = self.terms[:0:-1]
        lows = accumulate((min(w * term.lo, w * term.hi) for w, term in backwards), initial=0)
        highs = accumulate((max(w * term.lo, w * term.hi) for w, term in backwards), initial=0)
        steps = accumulate((w for w, _ in backwards), math.gcd, initial=0)
        self.to_come = list(zip(lows, highs, steps, strict=True))[::-1]
        self.test, self.total = RELATIONS[node.relation], all(arg.total for arg in node.args)

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        memory += self.terms[turn][0] * value
        lo, hi, step = self.to_come[turn]
        truth = self.test(memory + lo, 0)
        if self.node.relation in ("<", "<="):
            if truth != self.test(memory + hi, 0):
                return memory
        elif lo <= -memory <= hi and not (step and memory % step):
            return memory
        else:
            truth = self.node.relation == "!="
        return Settled.FALSE if not truth else Settled.TRUE if self.total else memory

    def result(self, memory: Any) -> int | None:
        return int(self.test(memory, 0))


class JunctionFold(Fold):
    def take(self, memory: Any, turn: int, value: Any) -> Any:
        return Settled(value) if value == isinstance(self.node, Or) else memory

    def result(self, memory: Any) -> int | None:
        return int(isinstance(self.node, And))


class ChoiceFold(Fold):
    takes_undefined = True

    def result(self, memory: Any) -> int | None:
        test, then, otherwise = self.placed(memory)
        return then if test else otherwise  # type: ignore[no-any-return]


class ExtremumFold(Fold):
    def take(self, memory: Any, turn: int, value: Any) -> Any:
        return self.node.meaning((memory, value)) if turn else value

    def result(self, memory: Any) -> int | None:
        return int(memory)


class ElementFold(Fold):
    """The items so far; once the index is known, it and the chosen item alone."""

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        place = self.order[turn]
        if place == 0:
            if not 0 <= value < len(self.order) - 1:
                return Settled.UNDEFINED
            item = self.placed(memory)[value + 1]
            return ("wanted", value + 1) if item is None else ("found", item)
        if memory and isinstance(memory[0], str):
            return ("found", value) if memory == ("wanted", place) else memory
        return (*memory, value)

    def result(self, memory: Any) -> int | None:
        return int(memory[1])


class DistinctFold(Fold):
    """The used values that an operand to come could still take, as bits."""

    start = 0

    def __init__(self, node: Any, order: list[int]) -> None:
        super().__init__(node, order)
        self.base = min((arg.lo for arg in node.args), default=0)
        operands = [node.args[place] for place in order[:0:-1]]
        spans = ((2 << arg.hi - self.base) - (1 << arg.lo - self.base) for arg in operands)
        self.to_come = list(accumulate(spans, int.__or__, initial=0))[::-1]

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        bit = 1 << value - self.base
        return Settled.FALSE if memory & bit else (memory | bit) & self.to_come[turn]

    def result(self, memory: Any) -> int | None:
        return 1


class TableFold(Fold):
    """What is left of the rows that still match."""

    def __init__(self, node: Any, order: list[int]) -> None:
        super().__init__(node, order)
        self.start = frozenset(tuple(row[place] for place in order) for row in node.rows.allowed)
        self.branches: dict[Any, dict[int, frozenset[tuple[int, ...]]]] = {}

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        if memory not in self.branches:
            rests: dict[int, list[tuple[int, ...]]] = {}
            for row in memory:
                rests.setdefault(row[0], []).append(row[1:])
            self.branches[memory] = {first: frozenset(rest) for first, rest in rests.items()}
        return self.branches[memory].get(value, Settled.FALSE)

    def result(self, memory: Any) -> int | None:
        return int(bool(memory))


class RegularFold(Fold):
    """The automaton's state, how far it has read, and any values that came before their turn."""

    start = 0, 0, ()

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        state, read, early = memory
        waiting = dict((*early, (self.order[turn], value)))
        while read in waiting:
            state, read = self.node.moves[state].get(waiting.pop(read)), read + 1
            if state is None:
                return Settled.FALSE
        return state, read, tuple(waiting.items())

    def result(self, memory: Any) -> int | None:
        return int(memory[0] in self.node.accepting)


class CircuitFold(Fold):
    """The first and last node of each path that the arcs so far have formed."""

    start = frozenset[tuple[int, int]]()

    def __init__(self, node: Any, order: list[int]) -> None:
        super().__init__(node, order)
        self.turn_of = {place: turn for turn, place in enumerate(order)}
        self.last_chance = dict.fromkeys(order, -1)
        for turn, place in enumerate(order):
            arg = node.args[place]
            heads = getattr(arg, "domain", range(arg.lo, arg.hi + 1))
            few = getattr(heads, "size", math.inf) < len(order)
            self.last_chance |= {head: turn for head in (heads if few else order) if head in heads}

    def take(self, memory: Any, turn: int, value: Any) -> Any:
        tail, tails = self.order[turn], dict(memory)
        heads = {last: first for first, last in memory}
        untouched = self.turn_of.get(value, -1) >= turn and value not in heads
        if value not in tails and not untouched:
            return Settled.FALSE
        first, last = heads.get(tail, tail), tails.pop(value, value)
        if first == value:
            return Settled.FALSE if tails or turn < len(self.order) - 1 else frozenset()
        tails[first] = last
        if any(self.last_chance[head] <= turn for head in tails):
            return Settled.FALSE
        return frozenset(tails.items())

    def result(self, memory: Any) -> int | None:
        return int(not memory)


def too_wide_for_bits(node: Expr) -> bool:
    ends = [end for arg in node.args for end in (arg.lo, arg.hi)]
    return max(ends, default=0) - min(ends, default=0) > _WIDEST_BIT_SET


def distinct_fold(node: Expr, order: list[int]) -> Fold:
    return Fold(node, order) if too_wide_for_bits(node) else DistinctFold(node, order)
