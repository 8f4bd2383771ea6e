"""A model, restated as independent parts for the sweep."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import filterfalse

from ...core.conditions import Comparison
from ...core.decomposition import Decomposed, decomposed
from ...core.domain import BOOLEAN, Domain
from ...core.evaluator import Program
from ...core.expressions import BoolVariable, Expr, Truth, Variable, all_total
from ...core.structure import Structure
from ...core.walks import conjuncts, linear_form, postorder, scope, substitute
from ...runtime.errors import Declined
from ...runtime.garbage import collector_paused
from ..protocol import Job
from .layers import AMOUNT, COST, REQUIRED
from .subgraphs import Reified, fused, with_operands
from .table import REFORMULATIONS, treatment_of

MAX_VALUES = 100_000


@dataclass
class Item:
    """A constraint; or with a weight, a part of the cost or of the one term that is asked about."""

    node: Expr
    scope: list[Variable]
    role: int = REQUIRED
    weight: int = 0


@dataclass
class Part:
    variables: list[Variable] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


class Problem:
    """`domains` and `shown` cover the model's variables, and then those made here.

    Each of `terms` is restated with at most one variable. But a lone one that has several is
    split into items, whose amounts add up to it once they are multiplied by `stride` and added to
    `least`; `terms` is then empty.
    """

    @collector_paused()
    def __init__(self, job: Job, terms: Sequence[Expr] = ()) -> None:
        model, self.clock = job.model, job.clock
        self.variables = list(model.variables)
        self.domains = [variable.domain for variable in self.variables]
        self.shown = None if job.over is None else set(job.over)
        self.replaced: set[int] = set()
        self.restorers: list[Callable[[list[int]], None]] = []
        self.feasible = True
        self.items = list[Item]()
        self.least, self.stride = 0, 1
        self.conditions = model.conditions
        self.terms = [*terms, *([] if model.cost is None else [model.cost])]
        for structure in model.structures:
            self._reformulate(structure)
        self._decompose()
        self._merge_equal_variables()
        graphs = self._take_out_graphs()
        if model.cost is not None:
            for weight, term in linear_form((1, self.terms.pop()))[0]:
                self._include(term, COST, weight)
        for condition in self.clock.ticking(self.conditions):
            self._include(condition)
        self._include_graphs(graphs)
        self._include_terms()
        self.parts = self._split()

    def is_shown(self, variable: Variable) -> bool:
        return self.shown is None or variable.index in self.shown

    def _substitute(self, replacements: dict[int, Expr]) -> None:
        if replacements:
            roots = substitute(self.conditions + self.terms, replacements)
            split = len(self.conditions)
            self.conditions, self.terms = roots[:split], roots[split:]

    def _reformulate(self, structure: Structure) -> None:
        own = {variable.index for variable in structure.variables}
        shown_in_part = self.shown is not None and 0 < len(own & self.shown) < len(own)
        reformulate = None if shown_in_part else REFORMULATIONS.get(type(structure))
        new = reformulate and reformulate(
            structure, self.conditions, self.terms, len(self.variables)
        )
        if not new or not own.isdisjoint(v.index for v in scope(*new.conditions, *new.terms)):
            return
        self.variables += new.variables
        self.domains += [variable.domain for variable in new.variables]
        self.replaced |= own
        self.restorers.append(new.restore)
        if self.shown is not None and own <= self.shown:
            self.shown.update(variable.index for variable in new.variables)
        self.conditions, self.terms = new.conditions, new.terms

    def _decompose(self) -> None:
        while True:
            simpler: dict[int, Expr] = {}
            definitions: list[Expr] = []
            for node in self.clock.ticking(postorder(self.conditions + self.terms)):
                if treatment_of(node).decompose_first(node) and all_total(node.args):
                    if parts := self._decomposed(node):
                        simpler[id(node)] = parts.value
                        definitions += parts.definitions
            if not simpler:
                self.conditions = conjuncts(self.conditions)
                return
            self.conditions = definitions + self.conditions
            self._substitute(simpler)

    def _decomposed(self, node: Expr) -> Decomposed | None:
        """None if an auxiliary variable would have too many values to try."""
        if bare_parts := treatment_of(node).bare_parts:
            return Decomposed(bare_parts(node))
        before = len(self.variables)
        parts = decomposed(node, self._auxiliary)
        if all(domain.size <= MAX_VALUES for domain in self.domains[before:]):
            self._show_if_determined(range(before, len(self.variables)), node)
            return parts
        del self.variables[before:], self.domains[before:]
        return None

    def _auxiliary(self, domain: Domain, kind: type[Variable] = Variable) -> Variable:
        self.variables.append(kind(len(self.variables), "an auxiliary variable", domain))
        self.domains.append(domain)
        return self.variables[-1]

    def _variable_for(self, term: Expr) -> Variable:
        """A new one, which the caller makes equal to the term."""
        if term.hi - term.lo >= MAX_VALUES:
            raise Declined(f"it tries every value, and {term!r} has over {MAX_VALUES:,}")
        kind = BoolVariable if term.boolean else Variable
        variable = self._auxiliary(BOOLEAN if term.boolean else Domain([(term.lo, term.hi)]), kind)
        self._show_if_determined([variable.index], term)
        return variable

    def _show_if_determined(self, indices: Iterable[int], node: Expr) -> None:
        """Variables that follow from a node's own tell no more solutions apart than those do."""
        if self.shown is not None and all(map(self.is_shown, scope(node))):
            self.shown.update(indices)

    def _merge_equal_variables(self) -> None:
        """That folds a symmetric model over, so that its images share their layers."""
        leaders = self._leaders(map(scope, filter(_equates_variables, self.conditions)))
        self.conditions = [*filterfalse(_equates_variables, self.conditions)]
        merged = {at: kept for at, kept in enumerate(leaders) if kept != at}
        for index, kept in merged.items():
            self.domains[kept] &= self.domains[index]
            self.feasible &= self.domains[kept].size > 0
            if self.shown is not None and index in self.shown:
                self.shown.add(kept)
        self.replaced.update(merged)
        self.restorers.append(partial(_copy_values, merged))
        self._substitute({id(self.variables[at]): self.variables[to] for at, to in merged.items()})

    def _take_out_graphs(self) -> list[Expr]:
        """The constraints on graphs. One inside another expression leaves a variable there."""
        roots = [*(arg for node in self.conditions for arg in node.args), *self.terms]
        inner = [node for node in postorder(roots) if treatment_of(node).packed_machine]
        flags: dict[int, Expr] = {id(node): self._variable_for(node) for node in inner}
        graphs: list[Expr] = [
            Reified([flags[id(node)], node.with_args(substitute(node.args, flags))])
            for node in inner
        ]
        self._substitute(flags)
        graphs += [node for node in self.conditions if treatment_of(node).packed_machine]
        self.conditions = [x for x in self.conditions if not treatment_of(x).packed_machine]
        return graphs

    def _include_graphs(self, graphs: list[Expr]) -> None:
        """They come last, when it is known which of their operands are settled."""
        operands: dict[int, Expr] = {}

        def restate(condition: Expr) -> Expr:
            if id(condition) not in operands:
                self.clock.tick()
                operands[id(condition)] = self._as_operand(condition)
            return operands[id(condition)]

        for node in fused([with_operands(node, restate) for node in graphs]):
            self._include(node)

    def _as_operand(self, condition: Expr) -> Expr:
        """The same condition, as a constant or on one variable."""
        variables = scope(condition := self._on_one_variable(condition))
        if variables and (domain := self.domains[variables[0].index]).size != 1:
            return condition
        return Truth(int(Program([condition], variables).holds([domain.lo] if variables else [])))

    def _on_one_variable(self, term: Expr) -> Expr:
        if len(scope(term)) <= 1:
            return term
        variable = self._variable_for(term)
        self._include(Comparison(variable, "==", term))
        return variable

    def _include_terms(self) -> None:
        if len(self.terms) != 1 or len(scope(*self.terms)) <= 1:
            self.terms = [*map(self._on_one_variable, self.clock.ticking(self.terms))]
            return
        addends, self.least = linear_form((1, self.terms.pop()))
        self.stride = math.gcd(*(weight for weight, _ in addends)) or 1
        for weight, addend in addends:
            if scope(addend):
                self.least += min(weight * addend.lo, weight * addend.hi)
                self._include(addend, AMOUNT, weight // self.stride)
            else:
                self.least += weight * (Program([addend], []).evaluate([])[0] or 0)

    def _include(self, node: Expr, role: int = REQUIRED, weight: int = 0) -> None:
        variables = scope(node)
        if not variables:
            value = Program([node], []).evaluate([])[0]
            self.feasible &= bool(value) if role == REQUIRED else value is not None
        elif role == REQUIRED and len(variables) == 1 and variables[0].domain.size <= MAX_VALUES:
            holds, index = Program([node], variables).holds, variables[0].index
            candidates = self.clock.ticking(self.domains[index])
            self.domains[index] = Domain.of(value for value in candidates if holds([value]))
            self.feasible &= self.domains[index].size > 0
        else:
            self.items.append(Item(node, variables, role, weight))

    def _split(self) -> list[Part]:
        leaders = self._leaders(item.scope for item in self.clock.ticking(self.items))
        parts: dict[int, Part] = defaultdict(Part)
        for variable in self.clock.ticking(self.variables):
            if variable.index not in self.replaced:
                parts[leaders[variable.index]].variables.append(variable)
        for item in self.items:
            parts[leaders[item.scope[0].index]].items.append(item)
        return sorted(parts.values(), key=lambda part: len(part.variables))

    def _leaders(self, groups: Iterable[list[Variable]]) -> list[int]:
        """For each variable, the least index that the groups join it to, by union-find."""
        leader = list(range(len(self.variables)))

        def find(member: int) -> int:
            while leader[member] != member:
                leader[member] = leader[leader[member]]
                member = leader[member]
            return member

        for group in groups:
            least, *others = sorted({find(variable.index) for variable in group})
            for other in others:
                leader[other] = least
        return [*map(find, leader)]


def _equates_variables(condition: Expr) -> bool:
    if not isinstance(condition, Comparison) or condition.relation != "==":
        return False
    left, right = condition.args
    return (
        isinstance(left, Variable) and isinstance(right, Variable) and left.boolean == right.boolean
    )


def _copy_values(sources: dict[int, int], values: list[int]) -> None:
    for index, source in sources.items():
        values[index] = values[source]
