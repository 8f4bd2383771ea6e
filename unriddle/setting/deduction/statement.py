"""A model in its puzzle's words: the unknowns to fill in, and the rules and clues."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

from ...core.domain import BOOLEAN
from ...core.enumerations import unknowns_in
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.model import Model, Rule
from ...core.structure import Structure
from ...core.text import texts_of
from ...core.unknowns import Unknown, unknown_at
from ...core.walks import scope, substitute
from ...puzzles.facts import Fact, Reason
from ...puzzles.givens import as_fixed
from ...puzzles.quotations import QuotedRule

#: The place of an unknown, and a value. It stands for whichever is true: the two are equal, or not.
Pair: TypeAlias = tuple[int, int]

#: Nobody keeps a longer list of candidates, so of such an unknown only its value is ever stated.
MOST_CANDIDATES = 25
_LONGEST_RULE_TEXT = 100
_MOST_NAMES_LISTED = 3


class Constraint(NamedTuple):
    """A rule or a clue, with its variables and the places of the unknowns that those decide."""

    reason: Reason
    variables: list[Variable]
    unknowns: list[int]


def every_unknown(model: Model) -> list[Unknown]:
    found: list[Unknown] = []
    for name, thing in model.named.items():
        found += thing.unknowns() if isinstance(thing, Structure) else unknowns_in(name, thing, {})
    return found


def unknowns_of(model: Model, over: Any = None) -> list[Unknown]:
    """Those that `over`, or else the model, shows. A variable with one value is no unknown."""
    found = every_unknown(model)
    if (over := model.shown if over is None else over) is not None:
        shown = {variable.index: variable for variable in model.variables_of(over, "over=")}
        found = [each for each in found if all(v.index in shown for v in _scope(each.term))]
        named = {v.index for each in model.structures for v in each.variables}
        named.update(v.index for each in found for v in _scope(each.term))
        found += [unknown_at((v.name,), v, {}) for at, v in shown.items() if at not in named]
    distinct = {id(each.term): each for each in found[::-1] if each.term.lo < each.term.hi}
    return [*distinct.values()][::-1]


class Statement:
    """`answer` has the value of each unknown in the solution."""

    def __init__(self, model: Model, unknowns: list[Unknown], solution: Sequence[int]) -> None:
        self.model, self.unknowns = model, unknowns
        self.variables = [_scope(unknown.term) for unknown in unknowns]
        terms = Program([unknown.term for unknown in unknowns], model.variables)
        self.answer = cast(list[int], terms.evaluate(solution))  # No unknown is ever undefined.
        #: For each unknown, the values that an engine needs a literal for.
        self.values = [*map(_listed_values, unknowns, self.answer)]
        self._decided_by: dict[int, list[int]] = {}
        for place, variables in enumerate(self.variables):
            self._decided_by.setdefault(variables[0].index, []).append(place)
        #: By its index, the place of each variable that is an unknown.
        self.place_of = {
            unknown.term.index: place
            for place, unknown in enumerate(unknowns)
            if isinstance(unknown.term, Variable)
        }
        #: The clues and rules that do nothing but place an unknown.
        self.givens: dict[Pair, Reason] = {}
        self.constraints: list[Constraint] = []
        for (kind, text), conditions in self._grouped(model).items():
            self._add(kind, text, conditions)

    def pairs(self, place: int) -> list[Pair]:
        """All that is worth saying of an unknown. Of two values, denying one states the other."""
        values = self.values[place]
        return [(place, value) for value in (values if len(values) > 2 else [self.answer[place]])]

    def places(self, pair: Pair) -> bool:
        return self.answer[pair[0]] == pair[1]

    def fact(self, pair: Pair) -> Fact:
        return Fact(self.unknowns[pair[0]], pair[1], self.places(pair))

    def is_true(self, fact: Fact) -> bool:
        return (self.answer[self._places[fact.unknown]] == fact.code) == fact.equal

    def pair(self, fact: Fact) -> Pair:
        """That of a true fact."""
        place = self._places[fact.unknown]
        is_other = len(self.values[place]) == 2 and fact.code in self.values[place]
        return place, self.answer[place] if is_other else fact.code

    @cached_property
    def _places(self) -> dict[Unknown, int]:
        return {unknown: place for place, unknown in enumerate(self.unknowns)}

    def _add(self, kind: Any, text: str, conditions: list[Expr]) -> None:
        variables = scope(*conditions)
        places = self._decided(variables)
        unknowns = tuple(self.unknowns[place] for place in places)
        given = as_fixed(conditions[0]) if len(conditions) == 1 else None
        if given and given[0] in self.place_of:
            pair = self.place_of[given[0]], given[1]
            self.givens.setdefault(
                pair, Reason(kind, text, (*conditions,), unknowns, self.fact(pair))
            )
        elif variables:
            reason = Reason(kind, text, (*conditions,), unknowns)
            self.constraints.append(Constraint(reason, variables, places))

    def _decided(self, variables: list[Variable]) -> list[int]:
        indices = {variable.index for variable in variables}
        return [
            place
            for variable in variables
            for place in self._decided_by.get(variable.index, ())
            if len(self.variables[place]) == 1
            or all(each.index in indices for each in self.variables[place])
        ]

    def _grouped(self, model: Model) -> dict[tuple[str, str], list[Expr]]:
        """A clue is all that has one label. A rule is one condition."""
        groups: dict[tuple[str, str], list[Expr]] = {}
        uses = Counter(rule.name for rule in model.rules)
        repeats = Counter[str]()
        for rule in model.rules:
            if rule.label is not None:
                key = "clue", rule.label
            elif isinstance(rule, QuotedRule):
                key = "rule", rule.quotation.text
            elif rule.name is None:
                key = "rule", self._text(rule)
            else:
                text = rule.name + (self._where(rule) if uses[rule.name] > 1 else "")
                repeats[text] += 1
                key = "rule", text if repeats[text] == 1 else f"{text} no. {repeats[text]}"
            groups.setdefault(key, []).append(rule.condition)
        several = len(model.routes) > 1
        for structure in model.structures:
            for name, condition in structure.local_rules(model.conditions).items():
                groups["rule", f"{structure.name}: {name}" if several else name] = [condition]
        return groups

    def _where(self, rule: Rule) -> str:
        places = sorted(self._decided(scope(rule.condition)))
        names = [*dict.fromkeys(self.unknowns[at].where for at in places)]
        if len(names) > _MOST_NAMES_LISTED:
            return f" ({names[0]} to {names[-1]})"
        return f" ({', '.join(names)})" if names else ""

    def _text(self, rule: Rule) -> str:
        """As Python, with the unknowns' names; or, if that would be obscure, its line."""
        renamed: dict[int, Expr] = {}
        for variable in scope(rule.condition):
            if variable.index in self.place_of:
                renamed[id(variable)] = twin = copy.copy(variable)
                twin.name = self.unknowns[self.place_of[variable.index]].name
            elif variable.lo < variable.hi:
                break
        else:
            if (
                len(text := texts_of(substitute([rule.condition], renamed))[0])
                <= _LONGEST_RULE_TEXT
            ):
                return text
        return f"line {rule.line} of {Path(rule.file).name}{self._where(rule)}"


def _listed_values(unknown: Unknown, answer: int) -> tuple[int, ...]:
    domain = getattr(unknown.term, "domain", BOOLEAN)
    return tuple(domain) if domain.size <= MOST_CANDIDATES else (answer,)


def _scope(term: Expr) -> list[Variable]:
    return [term] if isinstance(term, Variable) else scope(term)
