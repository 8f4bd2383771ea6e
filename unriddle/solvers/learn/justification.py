"""Why each clause, inequality and literal that is posted follows from the proof's primitives."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from ...core.domain import Domain
from ...lowering.flat import Flat, Native, Primitive
from ...lowering.views import FALSE, TRUE, mirrored, view_of
from ...proofs.derivation import BOOLEAN, Derivation
from .proof_log import OPPOSITE, Chain, ProofLog, violated


@final
class Justifier:
    """What is posted is one of the source's own primitives, or follows from `rule` in one go.

    For that, `rule` is told the `hints`, and the definitions of the Booleans that are involved.
    """

    def __init__(self, flat: Flat, derivation: Derivation) -> None:
        self.log = ProofLog(derivation, len(flat.domains))
        self.primitives = derivation.primitives
        self.rule = 0
        self.hints: list[int] = []
        #: The source's primitives, and the last of them to have been looked for.
        self.first = self.last = self.found = 0
        #: For a view of a Boolean that the proof defines, the inequality that it implies.
        self.definitions: dict[int, int] = {}
        self.domains = {view_of(variable): each for variable, each in enumerate(flat.domains)}
        #: For x, each (y, sign, offset, equation) such that y == sign * x + offset.
        self.aliases: dict[int, list[tuple[int, int, int, int]]] = {}
        #: For an all-different, the terms that may have each value.
        self.terms: dict[Native, dict[int, list[int]]] = {}

    def start_network(self) -> None:
        """The views of any earlier one will be used again."""
        self.definitions, self.aliases, self.terms = {}, {}, {}

    def begin(self, source: Primitive) -> None:
        self.first, self.last, self.rule = self.primitives.places[source]
        self.found, self.hints = self.first, []

    def views_of(self, rule: int) -> list[int]:
        """The first group of a primitive's views, which may be the proof's alone."""
        return self.primitives.all[rule].views[0]

    def name_in_order(self, views: Iterable[int]) -> None:
        """They are the variables that the source's primitives add, one for one."""
        added = [
            each for each in self.primitives.all[self.first : self.last] if each.kind == "variable"
        ]
        for place, view in enumerate(views):
            self.log.name(view, added[place].views[0][0])

    def chain(self) -> Chain:
        return [violated(self.rule, self.hints)]

    def clause(self, literals: list[int]) -> int:
        """The step for the nogood of these pairs."""
        booleans = literals[::2]
        if self.first < self.last or self.primitives.all[self.first].kind == "clause":
            if stated := self._stated("clause", [self._names(mirrored(booleans))], []):
                return stated
        return self.log.nogood(literals, self._by_cases(self._definitions_of(booleans)))

    def inequality(self, views: list[int], weights: list[int], bound: int, condition: int) -> int:
        groups = [self._names([condition]), self._names(views)]
        if stated := self._stated("inequality", groups, [weights, [bound]]):
            return stated
        chain = self._by_cases([OPPOSITE, *self._definitions_of([condition])])
        return self.log.implied(condition, views, weights, bound, chain)

    def define(self, boolean: int, views: list[int], weights: list[int], bound: int) -> None:
        """The new Boolean is true exactly when `sum(weight * view) <= bound`."""
        number = self.log.define(BOOLEAN, boolean, views, weights, bound)
        self.definitions[boolean], self.definitions[boolean ^ 1] = number, number + 1

    def once(self, source: Native, value: int, booleans: list[int]) -> int:
        """At most one is true, of the Booleans for each term that may have the value, in order."""
        if (terms := self.terms.get(source)) is None:
            self.terms[source] = terms = {}
            for term, variable in enumerate(source.variables):
                for each in self.domains[view_of(variable)]:
                    terms.setdefault(each + source.offsets[term], []).append(term)
        return self.log.once(self.primitives.places[source][0], booleans, terms[value], value)

    def narrow(self, view: int, domain: Domain, chain: Chain) -> None:
        """The chain rules out the other values of a variable, given by its view in the proof."""
        if (known := self.domains.get(view)) is None:
            ends = self.primitives.all[self.primitives.number_of_variable(view)].numbers[0]
            known = Domain(zip(ends[::2], ends[1::2], strict=True))
        if known is not domain:
            self.domains[view] = known & domain
            for lo, hi in (known - domain).intervals:
                self.log.hole(view, lo, hi, chain)
        if not self.domains[view].size:
            self.log.fact(FALSE, [[self.primitives.number_of_variable(view)]])

    def add_alias(self, x: int, y: int, sign: int, offset: int, source: Primitive) -> None:
        """By the source, the view y is `sign * x + offset`."""
        equation = self.primitives.places[source][2]
        self.aliases.setdefault(x, []).append((y, sign, offset, equation))
        self.aliases.setdefault(y, []).append((x, sign, -sign * offset, equation))

    def narrow_alias(self, view: int, domain: Domain, source: Primitive) -> None:
        """Its bounds, passed on by the source's two inequalities, leave the other no value."""
        first = self.primitives.places[source][0]
        self.narrow(view, domain, [[first], [first + 1]])

    def link(self, boolean: int, view: int, value: int, chain: Chain | None) -> None:
        """The Boolean stands for `view == value`, and so for a value of each of its aliases."""
        self.log.link(boolean, view, value, chain)
        self.link_aliases(boolean, view, value)

    def link_aliases(self, boolean: int, view: int, value: int) -> None:
        waiting = [(view, value, TRUE)] if view in self.aliases else []
        while waiting:
            known, taken, before = waiting.pop()
            for other, sign, offset, equation in self.aliases[known]:
                if other != before:
                    self.log.link(boolean, other, sign * taken + offset, [[equation]])
                    waiting.append((other, sign * taken + offset, known))

    def _by_cases(self, given: list[int]) -> Chain:
        """Each inequality may settle it alone, or two may together. If not, the rule has them."""
        chain = [[each] for each in given]
        if len(given) == 2:
            chain += [[given[0], 1], [given[1]]]
        return [*chain, *[[each, 1] for each in given], *self.chain()]

    def _definitions_of(self, booleans: list[int]) -> list[int]:
        return [self.definitions[each] for each in booleans if each in self.definitions]

    def _stated(self, kind: str, views: list[list[int]], numbers: list[list[int]]) -> int:
        """The number of this primitive, if the source has it. They are mostly posted in order."""
        for _ in range(self.first, self.last + 1):
            primitive = self.primitives.all[self.found]
            if primitive.kind == kind and primitive.views == views and primitive.numbers == numbers:
                return self.found
            self.found = self.found + 1 if self.found < self.last else self.first
        return 0

    def _names(self, views: list[int]) -> list[int]:
        return [int(self.log.names[view]) for view in views]
