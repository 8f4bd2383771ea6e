"""What is left of a model once most of its variables are fixed, as a small model of its own."""

from __future__ import annotations

import functools
from itertools import pairwise
from typing import Any, final

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit
from ...constraints.scheduling import NoOverlap
from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import (
    Clause,
    Extreme,
    Flat,
    Linear,
    Lookup,
    Member,
    Native,
    Primitive,
    Times,
    kind,
)
from ...lowering.meanings import holds
from .space import Space


@final
class Subproblem:
    """`numbers` maps the model's variables to its own. Those with no number keep their values.

    If `trusted`, all that is fixed comes from one solution, and so needs no checking. Posting may
    raise Infeasible.
    """

    def __init__(self, space: Space, trusted: bool) -> None:
        self.space, self.trusted = space, trusted
        self.flat = Flat([])
        self.numbers: dict[int, int] = {}
        #: Primitives for which the caller has posted something in their place.
        self.replaced: set[Primitive] = set()

    def number(self, variable: int) -> int:
        if (number := self.numbers.get(variable)) is None:
            self.numbers[variable] = number = self.fresh(self.space.domain(variable))
        return number

    def fresh(self, domain: Domain) -> int:
        self.flat.domains.append(domain)
        return len(self.flat.domains) - 1

    def literal(self, literal: int) -> int:
        return self.number(literal) if literal >= 0 else ~self.number(~literal)

    def narrow(self, variable: int, allowed: Domain) -> None:
        domains, number = self.flat.domains, self.number(variable)
        domains[number] &= allowed
        if not domains[number].size:
            raise Infeasible

    def post_native(self, node_class: type, groups: list[list[int]], last: int = -1) -> None:
        """A constraint with no parameters, on groups of variables, and perhaps a `last` one."""
        variables = [variable for group in groups for variable in group] + [last] * (last >= 0)
        node = _node(node_class, len(groups), len(groups[0]), last >= 0)
        self._keep(Native(node, variables, [0] * len(variables), "required", None))

    def post_the_rest(self) -> None:
        space, primitives = self.space, self.space.flat.primitives
        places: set[int] = set()
        for variable in space.unfixed:
            if not space.is_fixed(variable):
                self.number(variable)
                places.update(space.uses[variable])
        space.spend(len(space.unfixed) >> 3)
        touched = [primitives[place] for place in sorted(places)]
        if not self.trusted:
            touched = list(dict.fromkeys(touched + space.left_out))
        for each in touched:  # First, so that lookups lose the options that are taken.
            if isinstance(each, Native) and kind(each) in (AllDifferent, Circuit):
                self._remove_taken_values(each)
        for each in touched:
            if each not in self.replaced:
                self._post(each)
        if space.flat.cost is not None:
            self.flat.cost = self.number(space.flat.cost)

    def _remove_taken_values(self, native: Native) -> None:
        space, terms = self.space, list(zip(native.variables, native.offsets, strict=True))
        space.spend(3 * len(terms))
        taken = Domain.of([int(space.lo(x)) + offset for x, offset in terms if space.is_fixed(x)])
        for variable, offset in terms:
            if not space.is_fixed(variable):
                self.narrow(variable, space.domain(variable) - taken.shifted(-offset))

    def _post(self, primitive: Primitive) -> None:
        space, posted = self.space, self.flat.primitives
        space.spend(6)
        if isinstance(primitive, Linear):
            self._post_linear(primitive)
        elif isinstance(primitive, Clause):
            if not any([space.truth(each) for each in primitive.literals]):
                literals = [each for each in primitive.literals if space.truth(each) is None]
                posted.append(Clause([self.literal(each) for each in literals]))
        elif isinstance(primitive, Member):
            self._post_member(primitive)
        elif isinstance(primitive, Lookup):
            self._post_lookup(primitive)
        elif isinstance(primitive, Extreme):
            self._post_extreme(primitive)
        elif isinstance(primitive, Times):
            result, left, right = [self.number(each) for each in primitive.mentions()]
            posted.append(Times(result, left, right))
        elif isinstance(primitive, Native):
            self._post_global(primitive)

    def _post_linear(self, linear: Linear) -> None:
        space, truth = self.space, self.space.truth(linear.literal)
        variables, weights, bound, most = [], [], linear.bound, 0
        sign = -1 if truth is False and linear.relation == "<=" else 1
        space.spend(len(linear.variables) >> 2)
        for place, variable in enumerate(linear.variables):
            weight, lo, hi = linear.weights[place], int(space.lo(variable)), int(space.hi(variable))
            if lo == hi:
                bound -= weight * lo
            else:
                variables.append(variable)
                weights.append(sign * weight)
                most += max(sign * weight * lo, sign * weight * hi)
        bound, relation = bound if sign > 0 else -bound - 1, linear.relation
        if truth is not None and relation == "<=" and most <= bound:
            return
        if truth is False and relation != "<=":
            relation = "!=" if relation == "==" else "=="
        part = Linear([self.number(variable) for variable in variables], weights, relation, bound)
        if truth is None and linear.literal is not None:
            part.literal = self.literal(linear.literal)
        self.flat.primitives.append(part)

    def _post_member(self, member: Member) -> None:
        truth, variable = self.space.truth(member.literal), self.number(member.variable)
        if truth is None:
            part = Member(variable, member.values, self.literal(member.literal))
            self.flat.primitives.append(part)
        elif truth:
            self.narrow(member.variable, member.values)
        elif member.values.size > 1 or member.values.lo in self.flat.domains[variable]:
            self.narrow(member.variable, self.flat.domains[variable] - member.values)

    def _post_lookup(self, lookup: Lookup) -> None:
        space, result = self.space, lookup.result
        if space.is_fixed(lookup.index):
            if (option := lookup.options[space.lo(lookup.index)]) != result:
                if not (space.is_fixed(result) and space.is_fixed(option)):
                    self._post_linear(Linear([result, option], [1, -1], "==", 0))
                elif space.lo(result) != space.lo(option):
                    raise Infeasible
            return
        index = self.number(lookup.index)
        places = self.flat.domains[index]
        space.spend(3 * places.size)
        options = [self.number(lookup.options[places.lo])] * (places.hi + 1)
        for place in places:
            options[place] = self.number(lookup.options[place])
        self.flat.primitives.append(Lookup(self.number(result), index, options))

    def _post_extreme(self, extreme: Extreme) -> None:
        """Of the fixed operands, only the furthest matters."""
        space, sign = self.space, -1 if extreme.least else 1
        fixed = [(sign * int(space.lo(x)), x) for x in extreme.variables if space.is_fixed(x)]
        operands = [x for x in extreme.variables if not space.is_fixed(x)]
        numbers = [self.number(x) for x in operands + ([max(fixed)[1]] if fixed else [])]
        result = self.number(extreme.result)
        if len(numbers) > 1:
            self.flat.primitives.append(Extreme(result, numbers, extreme.least))
        else:
            self.flat.primitives.append(Linear([result, numbers[0]], [1, -1], "==", 0))

    def _post_global(self, native: Native) -> None:
        space, mentions = self.space, native.mentions()
        space.spend(3 * len(mentions))
        if all([space.is_fixed(variable) for variable in mentions]):
            if not holds(native, {variable: int(space.lo(variable)) for variable in mentions}):
                raise Infeasible
        elif kind(native) is AllDifferent and self.trusted:
            places = [at for at, variable in enumerate(mentions) if not space.is_fixed(variable)]
            variables = [native.variables[at] for at in places]
            if len(places) > 1:
                node = _node(AllDifferent, 1, len(places), False)
                offsets = [native.offsets[at] for at in places]
                self._keep(Native(node, variables, offsets, "required", None))
        elif isinstance(native.node, NoOverlap):
            self._post_machine(native)
        else:
            self._keep(native)

    def _post_machine(self, native: Native) -> None:
        """Without the tasks that are absent, or are fixed where no other could go."""
        space, (starts, durations, *optional) = self.space, native.groups()
        tasks = list(zip(starts, durations, *optional, strict=True))
        tasks = [task for task in tasks if not optional or space.hi(task[2])]
        spans = [
            (int(space.lo(task[0])), int(space.hi(task[0]) + space.hi(task[1]))) for task in tasks
        ]
        moves = [not all([space.is_fixed(each) for each in task]) for task in tasks]
        if not self.trusted:
            fixed = sorted([span for at, span in enumerate(spans) if not moves[at]])
            if any([later[0] < earlier[1] for earlier, later in pairwise(fixed)]):
                raise Infeasible
        reach = [span for at, span in enumerate(spans) if moves[at]]
        space.spend(len(tasks) * len(reach) >> 3)
        tasks = [
            tasks[at]
            for at, (start, end) in enumerate(spans)
            if moves[at] or any([start < last and first < end for first, last in reach])
        ]
        if len(tasks) > 1:
            self.post_native(kind(native), [list(column) for column in zip(*tasks, strict=True)])

    def _keep(self, native: Native) -> None:
        variables = [self.literal(each) for each in native.variables]
        literal = None if native.literal is None else self.literal(native.literal)
        part = Native(native.node, variables, native.offsets, native.use, literal)
        self.flat.primitives.append(part)


@functools.lru_cache(1000)
def _node(node_class: Any, groups: int, size: int, has_last: bool) -> Any:
    """It stands for any of its shape, since a primitive has its own operands."""
    operands: list[Any] = [[1] * size] * groups
    return node_class(*operands, *[1] * has_last)
