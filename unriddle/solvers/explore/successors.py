"""Finds the operators that apply to a state, by a tree of tests, and makes what they lead to."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from ...runtime.clock import allow_interruption
from .formulas import Formulas
from .layout import members
from .operators import CLASH, Operator
from .remappings import Column, Remappings, Tables, all_but, column, entry_for
from .terms import Terms

#: States are made about so many at a time, so that their waits for memory overlap.
BATCH: Final = 128

_DONE: Final = 0
_MOST_IN_A_LEAF: Final = 62
_NO_FORMULAS: Final = -1
_MOST_OPERATORS_WITH_LARGE_TABLES: Final = 500
_DE_BRUIJN: Final = 0x03F79D71B4CB0A89  # Times each power of 2, it has other top bits.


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
    """A *switch* in the `tree` is a field's offset and mask, and then the next node for each code.

    A *leaf* tests some operators at once, as the bits of a word. It is the number of its first
    operator, complemented; the next node; its bits; and where its lookups end, each of which gives
    the bits that pass. Each branch leads on to its parent's sibling, so a walk needs no stack.
    """

    def __init__(
        self,
        operators: list[Operator],
        terms: Terms,
        rules: Operator | None = None,
        backwards: bool = False,
    ) -> None:
        """The guards of the `rules` are about each new row, as all are if it goes `backwards`."""
        self.layout, self.backwards = (layout := terms.layout), backwards
        self.width: i64 = layout.width
        self.tables = Tables(len(operators) <= _MOST_OPERATORS_WITH_LARGE_TABLES)
        self.remappings, self.formulas = Remappings(layout.width, self.tables), Formulas(terms)
        #: In the order of the leaves, which is how they are numbered.
        self.operators: list[Operator] = []
        self.tree = vec[i64]([_DONE])  # It begins with where to begin.
        self._grow_tree(operators)
        self.costs = vec[i64]([operator.cost for operator in self.operators])
        self.effects = vec[i64]([self._effect(operator) for operator in self.operators])
        self.programs = vec[i64]([self._program(operator) for operator in self.operators])
        self.rules: i64 = _NO_FORMULAS if rules is None else self._program(rules)
        self._places, self._scratch = vec[i64]([0] * 64), vec[i64]([0] * layout.width)
        for place in range(_MOST_IN_A_LEAF):
            self._places[(_DE_BRUIJN << place >> 58) & 63] = place

    def batch(self) -> Batch:
        return Batch(self.width, BATCH + len(self.operators))

    def expand(self, rows: vec[i64], number: i64, batch: Batch) -> None:
        """Append the successors of a row to a batch that has fewer than BATCH."""
        width, new, size = self.width, batch.rows, batch.size
        start, code = number * width, self.remappings.code
        leaf = self._leaf_from(self.tree[0], rows, start)
        while leaf != _DONE:
            passing, first = self._passing(leaf, rows, start), ~self.tree[leaf]
            while passing:
                place, operator = size * width, first + self._lowest(passing)
                passing &= passing - 1
                effect = self.effects[operator]
                if width == 1 and code[effect + 2] == effect + 3:  # With no lookup, spare the call.
                    new[place] = (rows[start] & code[effect]) + code[effect + 1]
                else:
                    self.remappings.apply(effect, rows, start, new, place)
                if (program := self.programs[operator]) != _NO_FORMULAS and not (
                    self.formulas.run(program, new, place, new, place)
                    if self.backwards
                    else self.formulas.run(program, rows, start, new, place)
                ):
                    continue
                if self.costs[operator] == CLASH:
                    raise Clash(self.operators[operator].move)
                if width == 1 and new[place] == rows[start]:  # Most easily seen, and of no use.
                    continue
                if self.rules == _NO_FORMULAS or self.formulas.run(
                    self.rules, new, place, new, place
                ):
                    batch.sources[size], batch.operators[size] = number, operator
                    size += 1
            leaf = self._leaf_from(self.tree[leaf + 1], rows, start)
        batch.size = size

    def applies(self, rows: vec[i64], number: i64) -> bool:
        """Whether any operator does. It is for those of a condition, which change nothing."""
        start = number * self.width
        leaf = self._leaf_from(self.tree[0], rows, start)
        while leaf != _DONE:
            passing = self._passing(leaf, rows, start)
            while passing:
                program = self.programs[self._lowest(passing) + ~self.tree[leaf]]
                if program == _NO_FORMULAS or self.formulas.run(
                    program, rows, start, self._scratch, 0
                ):
                    return True
                passing &= passing - 1
            leaf = self._leaf_from(self.tree[leaf + 1], rows, start)
        return False

    def _leaf_from(self, at: i64, rows: vec[i64], start: i64) -> i64:
        while at != _DONE and (offset := self.tree[at]) >= 0:
            code = (rows[start + (offset >> 6)] >> (offset & 63)) & self.tree[at + 1]
            at = self.tree[at + 2 + code]
        return at

    def _passing(self, leaf: i64, rows: vec[i64], start: i64) -> i64:
        passing, at, end = self.tree[leaf + 2], leaf + 4, self.tree[leaf + 3]
        while at < end and passing:
            passing &= self.tables.entries[entry_for(self.tree[at], rows, start)]
            at += 1
        return passing

    def _lowest(self, bits: i64) -> i64:
        return self._places[(((bits & -bits) * _DE_BRUIJN) >> 58) & 63]

    def _grow_tree(self, operators: list[Operator]) -> None:
        # Each has its operators, the variables switched on, the node to go on to, and its pointers.
        branches = [(operators, list[int](), int(_DONE), [0])]
        while branches:
            left, settled, following, pointers = branches.pop()
            while (switch := _best_switch(left, settled)) is not None:
                variable, groups = switch
                field, node = self.layout.fields[variable], len(self.tree)
                self.tree = extend(self.tree, [field.offset, field.mask] + [following] * field.size)
                for codes, group in groups.items():
                    entries = [node + 2 + code for code in members(codes)]
                    branches.append((group, [*settled, variable], following, entries))
                left, following = [x for x in left if x.tests.get(variable, 0) not in groups], node
            for first in range(0, len(left), _MOST_IN_A_LEAF):
                following = self._leaf(left[first : first + _MOST_IN_A_LEAF], settled, following)
            for pointer in pointers:
                self.tree[pointer] = following

    def _leaf(self, operators: list[Operator], settled: list[int], following: int) -> int:
        fields, every, columns = self.layout.fields, (1 << len(operators)) - 1, dict[int, Column]()
        for place, operator in enumerate(operators):
            for variable, codes in operator.tests.items():
                if variable not in settled:
                    if variable not in columns:
                        columns[variable] = Column(
                            fields[variable], 0, [every] * fields[variable].size
                        )
                    for code in members(fields[variable].everything & ~codes):
                        columns[variable].entries[code] &= ~(1 << place)
        node, lookups = len(self.tree), self.tables.lookups(list(columns.values()), False)
        head = [~len(self.operators), following, every, node + 4 + len(lookups)]
        self.tree = extend(self.tree, head + lookups)
        self.operators += operators
        return node

    def _effect(self, operator: Operator) -> int:
        allow_interruption()
        fields, constants = self.layout.fields, [0] * self.layout.width
        for target, code in operator.writes.items():
            constants[fields[target].word] += fields[target].placed(code)
        columns = [
            column(fields[x.source], fields[at], x.table) for at, x in operator.lookups.items()
        ]
        return self.remappings.add(all_but(self.layout, operator.changed), constants, columns)

    def _program(self, operator: Operator) -> int:
        return self.formulas.add(operator) if operator.guards or operator.formulas else _NO_FORMULAS


def _best_switch(
    operators: list[Operator], settled: list[int]
) -> tuple[int, dict[int, list[Operator]]] | None:
    """A variable, and operators by their tests of it, which do not overlap. It must pay its way."""
    switches: dict[int, dict[int, list[Operator]]] = {}
    taken: dict[int, int] = {}
    for operator in operators if len(operators) > _MOST_IN_A_LEAF else []:
        for variable, codes in operator.tests.items():
            groups = switches.setdefault(variable, {})
            if codes in groups or not (codes & taken.get(variable, 0) or variable in settled):
                groups.setdefault(codes, []).append(operator)
                taken[variable] = taken.get(variable, 0) | codes
    best, most = None, _MOST_IN_A_LEAF // 2
    for variable, groups in switches.items():
        size = operators[0].fields[variable].size
        if (
            spared := sum([len(x) * (size - codes.bit_count()) for codes, x in groups.items()])
            // size
        ) > most:
            best, most = (variable, groups), spared
    return best
