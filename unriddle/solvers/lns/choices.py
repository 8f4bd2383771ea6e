"""The choices of a model: the variables that a neighbourhood fixes, and the rest follow."""

from __future__ import annotations

from typing import Final, final

from ...lowering.flat import Linear, Native, Primitive
from .space import Space

_WIDE: Final = 200


@final
class Choices:
    """Each of the `units` is one variable, or else Booleans of which exactly one is true."""

    def __init__(self, space: Space, variables: list[int]) -> None:
        self.units: list[list[int]] = []
        self.unit_of: dict[int, int] = {}
        wanted = set(variables)
        for group in space.one_hot:
            if all([each in wanted and each not in self.unit_of for each in group]):
                self._add(group)
        for variable in variables:
            if variable not in self.unit_of:
                self._add([variable])

    def _add(self, unit: list[int]) -> None:
        self.unit_of.update(dict.fromkeys(unit, len(self.units)))
        self.units.append(unit)


def kinds_of_choices(space: Space, stated: list[int]) -> list[Choices]:
    """The roots; and if they are much fewer, those of the stated search, or the narrow ones."""
    defined, slack = space.definitions.of, _slack_variables(space)
    roots = [x for x in space.unfixed if x < space.declared and x not in defined and x not in slack]
    terms = space.definitions.cost_terms()[0]
    searched = [
        x
        for x in dict.fromkeys(stated)
        if not (space.is_fixed(x) or x in slack or x == space.flat.cost)
        and not (x in defined and x in terms)
    ]
    narrow = [x for x in roots if space.flat.domains[x].size < _WIDE]
    kinds = [roots]
    for other in searched, narrow:
        if all([10 * len(set(other) ^ set(known)) > len(known) for known in kinds]):
            kinds.append(other)
    return [Choices(space, variables) for variables in kinds if variables]


def _slack_variables(space: Space) -> set[int]:
    """Terms of the cost that only bound other things, as a makespan bounds the ends of tasks.

    To fix one would forbid any gain. Terms that share a rule, as a knapsack's do, are choices.
    """
    definitions, primitives = space.definitions, space.flat.primitives
    terms = {x for x in definitions.cost_terms()[0] if x not in definitions.of}
    sums = {each for each in definitions.of.values() if _is_equation(each)}
    crowded: dict[Primitive, bool] = {}
    slack = set()
    for term in terms:
        rules = [primitives[at] for at in space.uses[term] if primitives[at] not in sums]
        for rule in rules:
            if rule not in crowded:
                crowded[rule] = _is_equation(rule) or len(terms.intersection(rule.mentions())) > 1
        if not any([crowded[rule] for rule in rules]):
            if len(terms) == 1 or not any([isinstance(rule, Native) for rule in rules]):
                slack.add(term)
    return slack


def _is_equation(primitive: Primitive) -> bool:
    if not isinstance(primitive, Linear):
        return False
    return primitive.relation == "==" and primitive.literal is None
