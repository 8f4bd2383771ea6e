"""Turns each move into operators, by cases on a few variables, until little or nothing is left.

A condition on one small variable is a test, and a term of one is a lookup. A move's cases never
overlap, so that no plan is counted twice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Final, final

from ...core.arithmetic import Element
from ...core.expressions import Expr
from ...core.moves import Move, Update, choices_in
from ..transitions import is_a_clash, transition_of
from .layout import Layout, is_single, members
from .operators import CLASH, Operator
from .terms import CONSTANT, Substitution, Term, Terms, conjuncts_of
from .translation import Translation

#: The most cases of one move that settle anything but its indices.
_FEW_CASES: Final = 64
_MOST_ROUNDS: Final = 20


@final
class Case:
    """`values` has the new value of each variable that changes. `known` holds in every state."""

    def __init__(
        self, tests: dict[int, int], guards: list[Term], values: dict[int, Term], known: list[Term]
    ) -> None:
        self.tests, self.guards, self.values, self.known = tests, guards, values, known
        self.cost = 0


@final
class Grounder:
    def __init__(
        self, layout: Layout, rules: Sequence[Expr], most_cases: int, tick: Callable[[], None]
    ) -> None:
        self.fields, self.most_cases, self.tick = layout.fields, most_cases, tick
        self.terms = Terms(layout)
        self.translation = Translation(self.terms)
        conditions = [each for rule in rules for each in conjuncts_of(self.translation.of(rule))]
        #: What a symmetry must rearrange: the rules, and each move's cases before those are added.
        self.rule_cases = [Case({}, [each], {}, []) for each in dict.fromkeys(conditions)]
        self.move_cases: list[Case] = []
        #: The rules on each variable. Any that cases cannot settle is instead `left` to be tested
        #: on each new state, so that all moves share its work.
        self.rules: dict[int, list[Term]] = {}
        self.left = Operator(self.fields, 0, 0)
        for rule in conditions:
            if 0 < self.terms.ways({}, members(rule.indices)) <= self.most_cases:
                for variable in members(rule.scope):
                    self.rules.setdefault(variable, []).append(rule)
            else:
                self.left.guards.append(rule)

    def case(self, condition: Expr) -> Case | None:
        return self._settled(Case({}, [self.translation.of(condition)], {}, []))

    def condition(self, case: Case | None) -> list[Operator]:
        """Operators that change nothing, one of which applies just where the case does."""
        return [self._operator(each, 0, 0) for each in self._split(case, self.most_cases)]

    def move(self, move: Move, index: int, cost: int) -> list[Operator]:
        """Those that lead nowhere are left out: they are in no cheapest plan."""
        operators, placings = [], self._placings(move)
        for placing in placings:
            self.tick()
            fixed = self._fixing(placing)
            updates = [Update(self._picked(x.target, fixed), x.value) for x in move.updates]
            transition = transition_of(updates)
            guards = [self.translation.of(each) for each in [move.when, *transition.conditions]]
            values = {at: self.translation.of(value) for at, value in transition.values.items()}
            case = self._within_the_domains(self._after(Case(placing, guards, values, []), fixed))
            if case is not None:
                case.cost = cost
                self.move_cases.append(case)
            room = self.most_cases // len(placings)
            for each in self._split(self._within_the_rules(case), room):
                if (operator := self._operator(each, index, cost)).changed:
                    operators.append(operator)
            if transition.clashes:
                clash = fixed.of(self.translation.of(is_a_clash(move.when, transition)))
                clashes = self._split(self._settled(Case(placing, [clash], {}, [])), room)
                operators += [self._operator(each, index, CLASH) for each in clashes]
        return operators

    def _placings(self, move: Move) -> list[dict[int, int]]:
        """Tests that settle which variables the move changes, if there are not too many ways."""
        scope = 0
        for update in move.updates:
            for choice in choices_in(update.target) if update.target.args else []:
                scope |= self.translation.of(choice.args[0]).scope if choice.args else 0
        variables = members(scope)
        if not 0 < self.terms.ways({}, variables) <= self.most_cases:
            return [{}]
        options = [[(at, 1 << code) for code in range(self.fields[at].size)] for at in variables]
        return [dict(each) for each in product(*options)]

    def _picked(self, target: Expr, fixed: Substitution) -> Expr:
        """The variable that a target comes to, if that is now known."""
        choice = target
        while isinstance(choice, Element):
            index = fixed.of(self.translation.of(choice.args[0]))
            if index.kind != CONSTANT or not fixed.of(self.translation.defined(target)).lo:
                return target
            choice = choice.args[1 + index.lo]
        return choice

    def _within_the_domains(self, case: Case) -> Case | None:
        among = self.translation.among
        domains = [among(value, self.fields[at].domain) for at, value in case.values.items()]
        return self._settled(Case(case.tests, case.guards + domains, case.values, []))

    def _within_the_rules(self, case: Case | None) -> Case | None:
        if case is None:
            return None
        touched = dict.fromkeys([rule for at in case.values for rule in self.rules.get(at, [])])
        fixed, following = self._fixing(case.tests), Substitution(self.terms, case.values)
        guards = case.guards + [fixed.of(following.of(rule)) for rule in touched]
        return self._settled(Case(case.tests, guards, case.values, [fixed.of(x) for x in touched]))

    def _settled(self, case: Case, rounds: int = _MOST_ROUNDS) -> Case | None:
        """With every guard that can be a test made one. None if it can never apply."""
        tests, guards, decided = case.tests.copy(), [], dict[int, int]()
        known = {each for condition in case.known for each in conjuncts_of(condition)}
        for guard in dict.fromkeys([each for x in case.guards for each in conjuncts_of(x)]):
            if guard is self.terms.false:
                return None
            if guard is self.terms.true or guard in known:
                continue
            if not self.terms.can_tabulate(guard):
                guards.append(guard)
                continue
            variable, codes = guard.variable, self.terms.codes_where(guard)
            tests[variable] = codes = codes & tests.get(variable, codes)
            if not codes:
                return None
            if is_single(codes):
                decided[variable] = codes
        settled = Case(tests, guards, case.values, case.known if guards else [])
        if not decided:
            return settled
        self.tick()
        settled = self._after(settled, self._fixing(decided))
        return self._settled(settled, rounds - 1) if rounds else settled

    def _split(self, case: Case | None, room: int) -> list[Case]:
        """Cases that together are this one. There is `room` for so many."""
        if case is None:
            return []
        if (variable := self._variable_to_split(case, room)) < 0:
            return [case]
        self.tick()
        codes = members(case.tests.get(variable, self.fields[variable].everything))
        alike: dict[object, Case] = {}
        for code in codes:
            part = self._after(case, self._fixing({variable: 1 << code}))
            part.tests = {**case.tests, variable: 0}
            key = tuple(part.guards), tuple(part.values.values()), tuple(part.known)
            alike.setdefault(key, part).tests[variable] |= 1 << code
        parts = [self._split(self._settled(part), room // len(alike)) for part in alike.values()]
        return [each for part in parts for each in part]

    def _variable_to_split(self, case: Case, room: int) -> int:
        """An index, or else the first of a few variables that would leave only tables. Or -1."""
        tangled = [x for x in [*case.guards, *case.values.values()] if x.scope & (x.scope - 1)]
        for term in tangled:
            if term.indices and 0 < self.terms.ways(case.tests, members(term.indices)) <= room:
                return members(term.indices)[0]
        scopes = [members(term.scope) for term in tangled if term.scope.bit_count() < 9]
        scopes = [each for each in scopes if self.terms.ways(case.tests, each)]
        chosen: list[int] = []
        while scopes:
            uses: dict[int, int] = {}
            for scope in scopes:
                for at in scope:
                    uses[at] = uses.get(at, 0) + 1
            chosen.append(
                min([(-n, self.terms.ways(case.tests, [at]), at) for at, n in uses.items()])[2]
            )
            if self.terms.ways(case.tests, chosen) > min(room, _FEW_CASES):
                return -1
            scopes = [[at for at in scope if at != chosen[-1]] for scope in scopes]
            scopes = [scope for scope in scopes if len(scope) > 1]
        return chosen[0] if chosen else -1

    def _fixing(self, tests: dict[int, int]) -> Substitution:
        values = {
            variable: self.terms.constant(self.fields[variable].values[codes.bit_length() - 1])
            for variable, codes in tests.items()
            if is_single(codes)
        }
        return Substitution(self.terms, values)

    def _after(self, case: Case, fixed: Substitution) -> Case:
        guards, known = [fixed.of(x) for x in case.guards], [fixed.of(x) for x in case.known]
        return Case(case.tests, guards, {at: fixed.of(x) for at, x in case.values.items()}, known)

    def _operator(self, case: Case, move: int, cost: int) -> Operator:
        operator = Operator(self.fields, move, cost)
        operator.guards = case.guards
        for variable, codes in case.tests.items():
            operator.test(variable, codes)
        for target, value in case.values.items():
            field = self.fields[target]
            if value.kind == CONSTANT and value.lo in field.domain:
                operator.write(target, field.code(value.lo))
            elif field.is_small and self.terms.can_tabulate(value):
                table = [field.ranks.get(each, 0) for each in self.terms.table_of(value)]
                operator.look_up(target, value.variable, table)
            elif value is not self.terms.variable(target):
                operator.formulas[target] = self.terms.code_of(value, target)
        return operator
