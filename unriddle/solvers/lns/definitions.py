"""Which variables of a lowered model follow from others, and which are choices."""

from __future__ import annotations

from typing import final

from ...lowering.flat import (
    Clause,
    Extreme,
    Flat,
    Linear,
    Lookup,
    Member,
    Primitive,
    Times,
    equations,
    variable_of,
)


@final
class Definitions:
    """A variable is *defined* by a primitive that gives its value, and is otherwise a *root*.

    `primitives` are the model's, but the clauses of `r == (a | b | ...)` have become one sum.
    `order` has the defined variables, each after those that it depends on.
    """

    def __init__(self, flat: Flat, declared: int) -> None:
        self.flat, self.domains, self.declared = flat, flat.domains, declared
        self.primitives = _with_gates(flat.primitives)
        self.of: dict[int, Primitive] = {}
        for each in self.primitives:
            if (result := _result(each)) >= 0 and self.domains[result].size > 1:
                self.of.setdefault(result, each)
        for equation in equations(self.primitives):
            if (result := self._subject(equation)) >= 0:
                self.of[result] = equation
        self.order = self._without_cycles()
        self.aliases: dict[int, tuple[int, int, int]] = {}
        for variable in self.order:
            self._note_alias(variable, self.of[variable])

    def _subject(self, equation: Linear) -> int:
        """An auxiliary, the cost, or else the variable that spans the most; -1 if none does."""
        best, rank, spans = -1, (0, 0), []
        for place, variable in enumerate(equation.variables):
            domain, weight = self.domains[variable], abs(equation.weights[place])
            spans.append(weight * (domain.hi - domain.lo))
            if weight == 1 and domain.size > 1 and variable not in self.of:
                standing = 3 if variable == self.flat.cost else 1 + int(variable >= self.declared)
                if (standing, spans[-1]) >= rank:
                    best, rank = variable, (standing, spans[-1])
        if rank[0] == 1 and len(spans) > 2:  # In a sum of like terms, none follows from the rest.
            stands_out = rank[1] > sorted(spans)[len(spans) // 2 - 1]
            return best if stands_out or (len(spans) == 3 and rank[1] > 3) else -1
        return best

    def _without_cycles(self) -> list[int]:
        """A depth-first search, which makes a root of a variable that would close a cycle."""
        order: list[int] = []
        done: dict[int, bool] = {}
        for first in list(self.of):
            stack = [first]
            while stack:
                variable = stack[-1]
                if variable in done:
                    stack.pop()
                    if not done[variable] and variable in self.of:
                        order.append(variable)
                    done[variable] = True
                    continue
                inputs = [each for each in self.inputs(variable) if each in self.of]
                if any([not done.get(each, True) for each in inputs]):
                    del self.of[variable]
                else:
                    stack += [each for each in inputs if each not in done]
                done[variable] = False
        return order

    def inputs(self, variable: int) -> list[int]:
        return [each for each in self.of[variable].mentions() if each != variable]

    def cost_terms(self) -> tuple[dict[int, int], int]:
        """The cost as a constant and weighted variables, none of which is defined as a sum."""
        weights = {} if self.flat.cost is None else {self.flat.cost: 1}
        constant = 0
        for variable in self.order[::-1]:
            sum_ = self.of[variable]
            if variable in weights and isinstance(sum_, Linear) and sum_.literal is None:
                factor = weights.pop(variable) * sum_.weights[sum_.variables.index(variable)]
                constant += factor * sum_.bound
                for place, term in enumerate(sum_.variables):
                    if term != variable:
                        weights[term] = weights.get(term, 0) - factor * sum_.weights[place]
        return {variable: weight for variable, weight in weights.items() if weight}, constant

    def origin(self, variable: int) -> tuple[int, int, int]:
        """(x, scale, offset), where the variable is `scale * x + offset` and x is no such alias."""
        return self.aliases.get(variable, (variable, 1, 0))

    def _note_alias(self, variable: int, link: Primitive) -> None:
        if isinstance(link, Linear) and link.literal is None and len(link.variables) == 2:
            own = link.variables.index(variable)
            root, scale, offset = self.origin(link.variables[1 - own])
            sign, other = link.weights[own], link.weights[1 - own]
            offset = sign * (link.bound - other * offset)
            self.aliases[variable] = root, -sign * other * scale, offset


def _result(primitive: Primitive) -> int:
    if isinstance(primitive, (Times, Lookup, Extreme)):
        return primitive.result
    if isinstance(primitive, Member):
        return variable_of(primitive.literal)
    if isinstance(primitive, Linear) and primitive.literal is not None:
        return variable_of(primitive.literal)
    return -1


def _with_gates(primitives: list[Primitive]) -> list[Primitive]:
    """The lowering states `r == (a | b)` as `~r | a | b`, and then `r | ~a` and `r | ~b`."""
    merged: list[Primitive] = []
    place = 0
    while place < len(primitives):
        each = primitives[place]
        place += 1
        if isinstance(each, Clause) and _begins_a_gate(each.literals, primitives, place):
            gate = at_least_one(each.literals[1:])
            gate.literal = ~each.literals[0]
            place += len(gate.variables)
            each = gate
        merged.append(each)
    return merged


def _begins_a_gate(literals: list[int], primitives: list[Primitive], place: int) -> bool:
    if len(literals) < 3 or place + len(literals) > len(primitives) + 1:
        return False
    for at in range(1, len(literals)):
        other = primitives[place + at - 1]
        if not isinstance(other, Clause) or other.literals != [~literals[0], ~literals[at]]:
            return False
    return True


def at_least_one(literals: list[int]) -> Linear:
    weights = [-1 if literal >= 0 else 1 for literal in literals]
    return Linear([variable_of(each) for each in literals], weights, "<=", weights.count(1) - 1)
