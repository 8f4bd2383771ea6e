"""Finds the operators that apply to a state, by a tree of tests, and makes what they lead to."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from .formulas import Formulas
from .layout import Layout, members
from .operators import CLASH, Operator
from .remappings import Remappings, addend, all_but
from .terms import Terms

#: States are made about so many at a time, so that their waits for memory overlap.
BATCH: Final = 128

_DONE: Final = -1
_NO_FORMULAS: Final = -1
_MOST_OPERATORS_WITH_LARGE_TABLES: Final = 64


class Clash(Exception):
    """Its argument is the index of a move that gives one variable two values."""


@final
class Batch:
    """Rows, each with the number of the state that it came from, and of its operator."""

    def __init__(self, width: i64, room: i64) -> None:
        self.width = width
        self.size: i64 = 0
        self.rows = vec[i64]([0] * (room * width))
        self.sources, self.operators = vec[i64]([0] * room), vec[i64]([0] * room)
        #: For whoever looks the rows up in a table.
        self.numbers = vec[i64]([0] * room)

    def put(self, rows: vec[i64], number: i64, source: i64, operator: i64) -> None:
        """Append a row, which may be a later one of its own."""
        for word in range(self.width):
            self.rows[self.size * self.width + word] = rows[number * self.width + word]
        self.sources[self.size], self.operators[self.size] = source, operator
        self.size += 1


@final
class Successors:
    """A node of the `tree` is a field's offset and mask, and then the next node for each code.

    Or it is an operator's number, complemented; the next node; and its remapping and its formulas.
    Each branch leads on to its parent's next sibling, so a walk needs no stack.
    """

    def __init__(
        self, layout: Layout, operators: list[Operator], terms: Terms, backwards: bool = False
    ) -> None:
        """The guards of an operator that goes `backwards` are about the state that it leads to."""
        self.layout, self.operators, self.backwards = layout, operators, backwards
        self.width: i64 = layout.width
        self.costs = vec[i64]([operator.cost for operator in operators])
        self.remappings = Remappings(
            layout.width, len(operators) <= _MOST_OPERATORS_WITH_LARGE_TABLES
        )
        self.formulas = Formulas(terms)
        self.tree = vec[i32]([_DONE])  # It begins with where to begin.
        self._scratch = vec[i64]([0] * layout.width)
        self._grow_tree()

    def batch(self) -> Batch:
        return Batch(self.width, BATCH + len(self.operators))

    def expand(self, rows: vec[i64], number: i64, batch: Batch) -> None:
        """Append the successors of a row to a batch that has fewer than BATCH."""
        tree, start, new = self.tree, number * self.width, batch.rows
        at = self._next(i64(tree[0]), rows, start)
        while at != _DONE:
            place, operator = batch.size * self.width, ~i64(tree[at])
            self.remappings.apply(i64(tree[at + 2]), rows, start, new, place)
            program = i64(tree[at + 3])
            if program == _NO_FORMULAS or (
                self.formulas.run(program, new, place, new, place)
                if self.backwards
                else self.formulas.run(program, rows, start, new, place)
            ):
                if self.costs[operator] == CLASH:
                    raise Clash(self.operators[operator].move)
                batch.sources[batch.size], batch.operators[batch.size] = number, operator
                batch.size += 1
            at = self._next(i64(tree[at + 1]), rows, start)

    def applies(self, rows: vec[i64], number: i64) -> bool:
        """Whether any operator does. It is for those of a condition, which change nothing."""
        start = number * self.width
        at = self._next(i64(self.tree[0]), rows, start)
        while at != _DONE:
            program = i64(self.tree[at + 3])
            if program == _NO_FORMULAS or self.formulas.run(program, rows, start, self._scratch, 0):
                return True
            at = self._next(i64(self.tree[at + 1]), rows, start)
        return False

    def _next(self, at: i64, rows: vec[i64], start: i64) -> i64:
        """From a node, the next operator whose tests the row passes."""
        while at != _DONE and (offset := i64(self.tree[at])) >= 0:
            code = (rows[start + (offset >> 6)] >> (offset & 63)) & i64(self.tree[at + 1])
            at = i64(self.tree[at + 2 + code])
        return at

    def _grow_tree(self) -> None:
        tests = self._ordered_tests()
        # Operators that have passed so many tests, the node to go on to, and what points to them.
        branches = [(list(range(len(tests))), 0, int(_DONE), [0])]
        while branches:
            numbers, depth, following, pointers = branches.pop()
            for variable, groups in _switches(
                [x for x in numbers if tests[x][depth:]], tests, depth
            ):
                field, node = self.layout.fields[variable], len(self.tree)
                self.tree = extend(self.tree, [field.offset, field.mask] + [following] * field.size)
                for codes, group in groups.items():
                    entries = [node + 2 + code for code in members(codes)]
                    branches.append((group, depth + 1, following, entries))
                following = node
            for number in reversed(numbers):
                if len(tests[number]) == depth:
                    following = self._leaf(number, following)
            for pointer in pointers:
                self.tree[pointer] = following

    def _ordered_tests(self) -> list[list[tuple[int, int]]]:
        """Each operator's: those that fail most often first, and then those that most share."""
        uses: dict[int, int] = {}
        for operator in self.operators:
            for variable in operator.tests:
                uses[variable] = uses.get(variable, 0) + 1
        ordered = []
        for operator in self.operators:
            ranked = sorted([(x.bit_count(), -uses[at], at, x) for at, x in operator.tests.items()])
            ordered.append([(variable, codes) for _, _, variable, codes in ranked])
        return ordered

    def _leaf(self, number: int, following: int) -> int:
        operator, fields, node = self.operators[number], self.layout.fields, len(self.tree)
        constants = [0] * self.layout.width
        for target, code in operator.writes.items():
            constants[fields[target].word] += fields[target].placed(code)
        addends = [
            addend(fields[x.source], fields[at], x.table) for at, x in operator.lookups.items()
        ]
        remapping = self.remappings.add(all_but(self.layout, operator.changed), constants, addends)
        program = (
            self.formulas.add(operator) if operator.guards or operator.formulas else _NO_FORMULAS
        )
        self.tree = extend(self.tree, [~number, following, remapping, program])
        return node


def _switches(
    numbers: list[int], tests: list[list[tuple[int, int]]], depth: int
) -> list[tuple[int, dict[int, list[int]]]]:
    """The operators, by their next tests. The sets of codes in one switch do not overlap."""
    groups: dict[tuple[int, int], list[int]] = {}
    for number in numbers:
        groups.setdefault(tests[number][depth], []).append(number)
    switches: dict[int, list[dict[int, list[int]]]] = {}
    for (variable, codes), group in groups.items():
        for switch in switches.setdefault(variable, []):
            if not any(codes & other for other in switch):
                switch[codes] = group
                break
        else:
            switches[variable].append({codes: group})
    return [(variable, switch) for variable, each in switches.items() for switch in each]
