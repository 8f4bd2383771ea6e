"""Rules that MiniZinc cannot take as they stand, as the primitives that the lowering makes of them.

That tabulates a black box, and splits an equation that is too large into columns with carries.
"""

from __future__ import annotations

from typing import Any

from ....constraints.selection import Extremum
from ....constraints.tables import OneOf, Rows, Table
from ....core.arithmetic import Element, Product, Sum
from ....core.conditions import Comparison, Not, Or
from ....core.domain import BOOLEAN
from ....core.expressions import Constant, Expr, Truth
from ....core.model import Model, Rule
from ....lowering import lower
from ....lowering.flat import NO_RULE, Clause, Extreme, Linear, Lookup, Member, Native, Times
from ....runtime.clock import Clock
from .library import as_call

_TAKEN = dict.fromkeys([Linear, Member, Clause, Times, Lookup, Extreme, Table], lambda *_: None)


def lowered(
    work: Model, rules: list[Rule], cost: Expr | None, clock: Clock, largest: int
) -> tuple[list[Rule], Expr | None]:
    """Rules and a cost that mean the same. Their auxiliary variables are added to `work`."""
    part, unowned = work.with_rules(rules), Rule(Truth(1), None, "", 0)
    if cost is not None:
        part.minimize(cost)
    flat = lower(part, _TAKEN, clock, largest)
    if flat.infeasible:
        return [unowned._replace(condition=Truth(0))], None if cost is None else Constant(0)
    narrowed = zip(work.variables, flat.domains, strict=False)
    found = [unowned._replace(condition=OneOf(v, left)) for v, left in narrowed if left != v.domain]
    terms: list[Expr] = [*work.variables]
    for domain in flat.domains[len(terms) :]:
        is_fixed, boolean = domain.size == 1, domain == BOOLEAN
        terms.append(
            Constant(domain.lo) if is_fixed else work.hidden_var("part", domain, boolean=boolean)
        )
    for each in clock.ticking(flat.primitives):
        rule = unowned if each.rule == NO_RULE else rules[each.rule]
        found.append(rule._replace(condition=_condition(each, terms)))
    return found, None if flat.cost is None else terms[flat.cost]


def _condition(primitive: Any, terms: list[Expr]) -> Expr:
    def literal(number: int) -> Expr:
        return terms[number] if number >= 0 else Not([terms[~number]])

    def listed(variables: list[int]) -> list[Expr]:
        return [terms[variable] for variable in variables]

    match primitive:
        case Linear():
            total = Sum(listed(primitive.variables), primitive.weights)
            holds = Comparison(total, primitive.relation, Constant(primitive.bound))
            return holds if primitive.literal is None else literal(primitive.literal) == holds
        case Member():
            return literal(primitive.literal) == OneOf(terms[primitive.variable], primitive.values)
        case Clause():
            return Or(map(literal, primitive.literals))
        case Times():
            return terms[primitive.result] == Product(listed([primitive.left, primitive.right]))
        case Lookup():
            item = Element(terms[primitive.index], listed(primitive.options))
            return terms[primitive.result] == item
        case Extreme():
            extreme = Extremum(listed(primitive.variables), least=primitive.least)
            return terms[primitive.result] == extreme
    return _table(primitive, listed(primitive.variables))


def _table(native: Native, xs: list[Expr]) -> Expr:
    """A black box that must hold has a last column that is always true."""
    rows = native.node.rows
    if isinstance(last := xs[-1], Constant) and xs[1:]:
        xs, rows = xs[:-1], Rows(row[:-1] for row in rows.allowed if row[-1] == last.lo)
    call = as_call(Table(xs, rows), required=True)
    return Truth(0) if call is None else call
