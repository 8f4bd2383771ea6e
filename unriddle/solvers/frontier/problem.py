"""A model, restated as independent parts for the sweep."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.decomposition import Decomposed, decomposed
from ...core.domain import Domain
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable, all_total
from ...core.garbage import collector_paused
from ...core.structure import Structure
from ...core.walks import conjuncts, linear_form, postorder, scope, substitute
from ..protocol import Job
from .table import REFORMULATIONS, treatment_of

MAX_VALUES = 100_000


@dataclass
class Item:
    """A constraint, or with a weight, a term of the cost."""

    node: Expr
    scope: list[Variable]
    weight: int | None = None


@dataclass
class Part:
    variables: list[Variable] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


class Problem:
    """`domains` and `shown` cover the model's variables, and then those made here."""

    @collector_paused()
    def __init__(self, job: Job) -> None:
        model, self.clock = job.model, job.clock
        self.variables = list(model.variables)
        self.shown = None if job.over is None else set(job.over)
        self.replaced: set[int] = set()
        self.restorers: list[Callable[[list[int]], None]] = []
        self.feasible = True
        roots = model.conditions + ([] if model.cost is None else [model.cost])
        for structure in model.structures:
            roots = self._reformulated(structure, roots)
        self.domains = [variable.domain for variable in self.variables]
        self.items = list[Item]()
        roots = self._simplified(roots)
        if model.cost is not None:
            for weight, term in linear_form((1, roots.pop()))[0]:
                self._include(term, weight)
        for condition in self.clock.ticking(conjuncts(roots)):
            self._include(condition, None)
        self.parts = self._split()

    def _reformulated(self, structure: Structure, roots: list[Expr]) -> list[Expr]:
        own = {variable.index for variable in structure.variables}
        shown_in_part = self.shown is not None and 0 < len(own & self.shown) < len(own)
        reformulate = None if shown_in_part else REFORMULATIONS.get(type(structure))
        if not reformulate or not (new := reformulate(structure, roots, len(self.variables))):
            return roots
        self.variables += new.variables
        self.replaced |= own
        self.restorers.append(new.restore)
        if self.shown is not None and own <= self.shown:
            self.shown.update(variable.index for variable in new.variables)
        return new.roots

    def _simplified(self, roots: list[Expr]) -> list[Expr]:
        while True:
            simpler: dict[int, Expr] = {}
            definitions: list[Expr] = []
            for node in self.clock.ticking(postorder(roots)):
                if treatment_of(node).decompose_first(node) and all_total(node.args):
                    if parts := self._decomposed(node):
                        simpler[id(node)] = parts.value
                        definitions += parts.definitions
            if not simpler:
                return roots
            roots = substitute([*definitions, *roots], simpler)

    def _decomposed(self, node: Expr) -> Decomposed | None:
        """None if an auxiliary variable would have too many values to try."""
        before = len(self.variables)
        parts = decomposed(node, self._auxiliary)
        if all(domain.size <= MAX_VALUES for domain in self.domains[before:]):
            return parts
        del self.variables[before:], self.domains[before:]
        return None

    def _auxiliary(self, domain: Domain) -> Variable:
        self.variables.append(Variable(len(self.variables), "an auxiliary variable", domain))
        self.domains.append(domain)
        return self.variables[-1]

    def _include(self, node: Expr, weight: int | None) -> None:
        variables = scope(node)
        if not variables:
            value = Program([node], []).evaluate([])[0]
            self.feasible &= bool(value) if weight is None else value is not None
        elif weight is None and len(variables) == 1 and variables[0].domain.size <= MAX_VALUES:
            holds, index = Program([node], variables).holds, variables[0].index
            candidates = self.clock.ticking(self.domains[index])
            self.domains[index] = Domain.of(value for value in candidates if holds([value]))
            self.feasible &= self.domains[index].size > 0
        else:
            self.items.append(Item(node, variables, weight))

    def _split(self) -> list[Part]:
        leader = list(range(len(self.variables)))

        def find(index: int) -> int:
            while leader[index] != index:
                leader[index] = leader[leader[index]]
                index = leader[index]
            return index

        for item in self.clock.ticking(self.items):
            first = find(item.scope[0].index)
            for variable in item.scope:
                leader[find(variable.index)] = first
        parts: dict[int, Part] = {}
        for variable in self.clock.ticking(self.variables):
            if variable.index not in self.replaced:
                if (key := find(variable.index)) not in parts:
                    parts[key] = Part()
                parts[key].variables.append(variable)
        for item in self.items:
            parts[find(item.scope[0].index)].items.append(item)
        return sorted(parts.values(), key=lambda part: len(part.variables))
