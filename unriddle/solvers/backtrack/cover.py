"""Finds the exact-cover problem in a lowered model.

An *item* is a set of *options* of which exactly one is chosen; or at most one, if it is not
primary. An option is a literal, a value of a variable, or a row of a table of Booleans.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...constraints.tables import Table, rows_within
from ...lowering.flat import Clause, Flat, Linear, Member, Native, Primitive, variable_of
from .store import Store, Var

# The search keeps a bit for each pair of an item and an option.
_MOST_PAIRS: Final = 300_000_000
_FEWEST_OPTIONS: Final = 12
_MOST_SPARE_VALUES: Final = 1


@final
class Fixing:
    def __init__(self, var: Var, value: i64) -> None:
        self.var = var
        self.value = value


@final
class Option:
    """To choose it is to make each of its `fixings`."""

    def __init__(self) -> None:
        self.fixings = vec[Fixing]()
        self.items: list[int] = []

    def fixes(self, var: Var, value: i64) -> None:
        self.fixings = append(self.fixings, Fixing(var, value))

    def is_possible(self) -> bool:
        for fixing in self.fixings:
            if not fixing.var.has(fixing.value):
                return False
        return True

    def choose(self, store: Store) -> bool:
        for fixing in self.fixings:
            if not store.fix(fixing.var, fixing.value):
                return False
        return True


@final
class Cover:
    """`determined` has the variables that nothing but the choice of options bears on.

    `unchosen` has the value of each Boolean when no option that is chosen says otherwise.
    """

    def __init__(self, flat: Flat, variables: list[Var]) -> None:
        self.vars, self.domains = variables, flat.domains
        self.options: list[Option] = []
        self.primary: list[bool] = []
        self.unchosen: dict[int, int] = {}
        self._options_of: dict[int, list[Option]] = {}
        self._items: dict[frozenset[int], int] = {}
        rest = [each for each in flat.primitives if not self._take_table(each)]
        rest = [each for each in rest if not self._take_sum(each)]
        rest = self._take_members([x for x in rest if self.options and not self._take_clause(x)])
        for literal in list(self._options_of):
            if literal < 0 and ~literal in self._options_of and ~literal in self.unchosen:
                self._add_item([literal, ~literal], True)
        self.unchosen |= {x: 0 for x in self._options_of if x >= 0 and x not in self.unchosen}
        self.determined: set[int] = set()
        doubtful = {variable for each in rest for variable in each.mentions()}
        for option in self.options:
            is_branched_on = any([self.primary[item] for item in option.items])
            for fixing in option.fixings:
                (self.determined if is_branched_on else doubtful).add(int(fixing.var.index))
        self.reached = len(self.determined)
        self.determined -= doubtful
        self.determined.update(range(len(flat.domains), len(variables)))  # Propagators' own.

    def is_worthwhile(self) -> bool:
        """Whether it is most of the model, and its items overlap, as mere domains do not."""
        options = len(self.options)
        return (
            options >= _FEWEST_OPTIONS
            and options * len(self.primary) <= _MOST_PAIRS
            and 2 * sum([len(option.items) > 1 for option in self.options]) > options
            and 2 * self.reached > sum([var.size > 1 for var in self.vars])
        )

    def determines(self, variables: list[Var]) -> bool:
        return all([var.size == 1 or int(var.index) in self.determined for var in variables])

    def _take_table(self, primitive: Primitive) -> bool:
        if not isinstance(primitive, Native) or not isinstance(primitive.node, Table):
            return False
        variables = primitive.variables
        columns = {each: at for at, each in enumerate(variables) if self.vars[each].size > 1}
        if not all([self._is_boolean(each) and each not in self._options_of for each in columns]):
            return False
        for column in columns:
            self._options_of[column], self._options_of[~column] = [], []
        self.primary.append(True)
        for row in rows_within(primitive.node.rows.ordered, [self.domains[x] for x in variables]):
            if all([self.vars[each].has(row[at]) for at, each in enumerate(variables)]):
                option = self._new_option()
                option.items.append(len(self.primary) - 1)
                for column, at in columns.items():
                    option.fixes(self.vars[column], row[at])
                    self._options_of[column if row[at] else ~column].append(option)
        return True

    def _take_sum(self, primitive: Primitive) -> bool:
        if not isinstance(primitive, Linear) or primitive.literal is not None:
            return False
        literals: list[int] = []
        bound = primitive.bound
        for at, variable in enumerate(primitive.variables):
            weight, var = primitive.weights[at], self.vars[variable]
            if var.size == 1:
                bound -= weight * int(var.lo)
            elif abs(weight) == 1 and self._is_boolean(variable):
                literals.append(variable if weight > 0 else ~variable)
                bound += weight < 0
            else:
                return False
        if primitive.relation == "!=" or not literals:
            return not literals
        if bound == 1:
            self._add_item(literals, primitive.relation == "==")
            return True
        if bound == len(literals) - 1 and primitive.relation == "==":
            self._add_item([~literal for literal in literals], True)
            return True
        return False

    def _take_clause(self, primitive: Primitive) -> bool:
        """At least one of what is at most one already; or not both of two options."""
        if isinstance(primitive, Linear) and primitive.literal is None:
            literals = self._as_clause(primitive)
        else:
            literals = primitive.literals if isinstance(primitive, Clause) else []
        if any([self._is_settled(literal) for literal in literals]):
            return True
        literals = [literal for literal in literals if not self._is_settled(~literal)]
        if frozenset(literals) in self._items:
            self._add_item(literals, True)
        elif len(literals) == 2 and all([~literal in self._options_of for literal in literals]):
            self._add_item([~literal for literal in literals], False)
        else:
            return False
        return True

    def _as_clause(self, linear: Linear) -> list[int]:
        """Its literals, if it says that one of them is true."""
        literals: list[int] = []
        for at, variable in enumerate(linear.variables):
            if abs(linear.weights[at]) != 1 or not self._is_boolean(variable):
                return []
            literals.append(~variable if linear.weights[at] > 0 else variable)
        is_clause = linear.relation == "<=" and linear.bound == linear.weights.count(1) - 1
        return literals if is_clause else []

    def _take_members(self, primitives: list[Primitive]) -> list[Primitive]:
        """A variable whose values have literals is an item. What is not taken is returned."""
        rest: list[Primitive] = []
        members: dict[int, dict[int, Member]] = {}
        for each in primitives:
            if isinstance(each, Member) and each.values.size == 1:
                if members.setdefault(each.variable, {}).setdefault(each.values.lo, each) is each:
                    continue
            rest.append(each)
        for variable, by_value in members.items():
            var = self.vars[variable]
            literals = {v: member.literal for v, member in by_value.items() if var.has(v)}
            is_used = any([literal in self._options_of for literal in literals.values()])
            is_plain = len({variable_of(each) for each in literals.values()}) == len(literals)
            is_plain = is_plain and not self._is_boolean(variable)  # Or it could be an option too.
            if is_used and is_plain and var.size <= len(literals) + _MOST_SPARE_VALUES:
                self._add_variable(var, literals)
            elif var.size > 1:
                rest += by_value.values()
        return rest

    def _add_variable(self, var: Var, literals: dict[int, int]) -> None:
        self.primary.append(True)
        for value in var.values():
            for option in (
                self._options(literals[value]) if value in literals else [self._new_option()]
            ):
                option.fixes(var, value)
                option.items.append(len(self.primary) - 1)

    def _add_item(self, literals: list[int], primary: bool) -> None:
        item = self._items.setdefault(frozenset(literals), len(self.primary))
        if item < len(self.primary):
            self.primary[item] |= primary
            return
        self.primary.append(primary)
        for literal in literals:
            for option in self._options(literal):
                option.items.append(item)

    def _options(self, literal: int) -> list[Option]:
        """Those that make the literal true. Unless it is a table's, it is one itself."""
        if literal not in self._options_of:
            self._options_of[literal] = [option := self._new_option()]
            option.fixes(self.vars[variable_of(literal)], int(literal >= 0))
            self.unchosen[variable_of(literal)] = int(literal < 0)
        return self._options_of[literal]

    def _new_option(self) -> Option:
        self.options.append(Option())
        return self.options[-1]

    def _is_boolean(self, variable: int) -> bool:
        return self.vars[variable].lo >= 0 and self.vars[variable].hi <= 1

    def _is_settled(self, literal: int) -> bool:
        """Whether it is true already."""
        return not self.vars[variable_of(literal)].has(int(literal < 0))
