"""An operator: one case of a move, as tests and updates on the codes of variables."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, NamedTuple, final

from .layout import Field, is_single, members
from .terms import Term

#: The cost of an operator that stands for two changes to one variable. It is an error to apply it.
CLASH: Final = -1


class Lookup(NamedTuple):
    """A variable's new code, for each old code of the `source` that the tests allow."""

    source: int
    table: list[int]


@final
class Operator:
    """The dicts are by the variables' indices. `tests` has the set of codes that each may have.

    What no table can hold is left in `guards`, which must be true, and `formulas` for codes.
    """

    def __init__(self, fields: list[Field], move: int, cost: int) -> None:
        self.fields, self.move, self.cost = fields, move, cost
        self.tests: dict[int, int] = {}
        self.writes: dict[int, int] = {}
        self.lookups: dict[int, Lookup] = {}
        self.guards: list[Term] = []
        self.formulas: dict[int, Term] = {}
        #: Tests on other variables, which are sure to pass if these do. Only an abstraction gains.
        self.implied: dict[int, int] = {}

    @property
    def changed(self) -> list[int]:
        return [*self.writes, *self.lookups, *self.formulas]

    @property
    def sources(self) -> list[int]:
        return list(dict.fromkeys([lookup.source for lookup in self.lookups.values()]))

    def allowed(self, variable: int) -> int:
        return self.tests.get(variable, self.fields[variable].everything)

    def test(self, variable: int, codes: int) -> None:
        if codes != self.fields[variable].everything:
            self.tests[variable] = codes

    def write(self, target: int, code: int) -> None:
        if target not in self.tests or self.tests[target] != 1 << code:
            self.writes[target] = code

    def look_up(self, target: int, source: int, table: list[int]) -> None:
        """In its simplest form. The tests must be settled first."""
        codes = members(self.allowed(source))
        if all(table[code] == table[codes[0]] for code in codes):
            self.write(target, table[codes[0]])
        elif target != source or any(table[code] != code for code in codes):
            self.lookups[target] = Lookup(source, table)

    def narrowed(self, tests: dict[int, int]) -> Operator:
        """With these tests in place of its own on those variables."""
        narrower = Operator(self.fields, self.move, self.cost)
        narrower.tests = self.tests.copy()
        narrower.guards, narrower.formulas = self.guards, self.formulas
        for variable, codes in tests.items():
            narrower.test(variable, codes)
        for target, code in self.writes.items():
            narrower.write(target, code)
        for target, lookup in self.lookups.items():
            if lookup.source in tests:
                narrower.look_up(target, lookup.source, lookup.table)
            else:
                narrower.lookups[target] = lookup
        return narrower

    def passes(self) -> list[tuple[int, int]]:
        """Each (source, target) that it changes, where the target gets the source's value."""
        fields, changed, pairs = self.fields, self.changed, list[tuple[int, int]]()
        for target, (source, table) in self.lookups.items():
            old, new = fields[source].values, fields[target].values
            if source in changed and all(
                new[table[x]] == old[x] for x in members(self.allowed(source))
            ):
                pairs.append((source, target))
        for target, code in self.writes.items():
            alike = [
                x for x in changed if x in self.tests and fields[x].values == fields[target].values
            ]
            pairs += [(source, target) for source in alike if self.tests[source] == 1 << code]
        return pairs

    def cases(self, variables: list[int]) -> int:
        """How many operators `split` would make."""
        count = 1
        for variable in variables:
            count *= self.allowed(variable).bit_count()
        return count

    def split(self, variables: list[int]) -> list[Operator]:
        """One for each way to give these variables codes."""
        parts = [self]
        for variable in variables:
            if not is_single(allowed := self.allowed(variable)):
                tests = [{variable: 1 << code} for code in members(allowed)]
                parts = [part.narrowed(test) for part in parts for test in tests]
        return parts

    def signature(self) -> Hashable:
        """Equal for two whose tables do the same, whatever they cost."""
        lookups = [
            (target, source, *[table[code] for code in members(self.allowed(source))])
            for target, (source, table) in self.lookups.items()
        ]
        return frozenset(self.tests.items()), frozenset(self.writes.items()), frozenset(lookups)


def computed_by(operators: list[Operator]) -> set[int]:
    """The variables that a formula may change, so that no analysis of tables can follow them."""
    return {target for operator in operators for target in operator.formulas}
