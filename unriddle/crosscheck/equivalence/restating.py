"""Restates a model's rules on the variables of another."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from ...constraints.difference import AllDifferent
from ...constraints.selection import Extremum
from ...constraints.tables import OneOf, Table
from ...core.arithmetic import Absolute, IfThenElse, Sum
from ...core.conditions import And, Comparison, Not, Or
from ...core.expressions import Constant, Expr, Truth, Variable
from ...core.model import Model
from ...core.shapes import Shapes
from ...core.walks import postorder, scope, substitute
from .definitions import Definition

#: These take operands of any range. Any other, such as a user's function, may rely on the domains.
_TOLERANT = Sum, Comparison, And, Or, Not, Absolute, AllDifferent, OneOf, Table, Extremum


class StandIns:
    """Adds variables to a model, each equal to a term wherever that lies in some domain."""

    def __init__(self, model: Model) -> None:
        self.model, self._shapes, self._made = model, Shapes(), dict[Hashable, Variable]()

    def of(self, term: Expr, like: Variable) -> Variable:
        if (key := (self._shapes.number(term), like.domain)) not in self._made:
            self._made[key] = made = self.model.hidden_var(like.name, like.domain)
            chosen = IfThenElse([OneOf(term, like.domain), term, Constant(like.lo)])
            self.model.add(made == chosen)
        return self._made[key]


class Restatement:
    """`terms` has what stands for each variable of the rules, by its `id`."""

    def __init__(self, rules: Sequence[Expr], stand_ins: StandIns) -> None:
        self.stand_ins, self.terms = stand_ins, dict[int, Expr]()
        particular = (x for x in postorder(rules) if x.args and type(x) not in _TOLERANT)
        self._delicate = {id(variable) for variable in scope(*particular)}

    def bind(self, variable: Variable, value: Expr) -> list[Expr]:
        """Let the value stand for it. Gives the condition that it is in range, unless it is."""
        domain = variable.domain
        if isinstance(value, Variable):
            fits = not (value.domain - domain).size
        else:
            fits = value.total and any(a <= value.lo and value.hi <= b for a, b in domain.intervals)
        term = value
        if domain.size == 1:
            term = Constant(domain.lo)
        elif not fits and (id(variable) in self._delicate or not value.total):
            term = self.stand_ins.of(value, variable)
        if variable.boolean and not term.boolean:
            term = Truth(term.lo == 1) if isinstance(term, Constant) else term == 1
        self.terms[id(variable)] = term
        return [] if fits else [OneOf(value, domain)]

    def of(self, roots: Sequence[Expr]) -> list[Expr]:
        terms = ((x, self.terms.get(id(x), x)) for x in scope(*roots))
        return substitute(roots, {id(x): term for x, term in terms if term is not x})

    def given(self, definitions: Iterable[Definition], rules: Sequence[Expr]) -> list[Expr]:
        """Conditions that all hold exactly if the rules do, with the variables so defined."""
        conditions, spent = [], set()
        for variable, value, rule, residue in definitions:
            if value is not None:
                conditions += self.bind(variable, *self.of([value]))
                conditions += self.of(residue)
                spent.add(id(rule))
        return conditions + self.of([rule for rule in rules if id(rule) not in spent])
