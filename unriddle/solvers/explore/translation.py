"""From a model's expressions to terms: one for the value, and one for whether it is defined."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Final, final

from ...constraints.bits import BitAnd, BitOr, BitXor
from ...constraints.counting import Cardinality, CountOf
from ...constraints.difference import AllDifferent, AllDifferentExcept, AllEqual
from ...constraints.ordering import Increasing
from ...constraints.packing import NoOverlap2d
from ...constraints.scheduling import NoOverlap
from ...constraints.selection import Extremum
from ...constraints.tables import OneOf
from ...core.arithmetic import (
    Absolute,
    Element,
    IfThenElse,
    LeftShift,
    Product,
    Quotient,
    Remainder,
    RightShift,
    Sum,
)
from ...core.conditions import And, Comparison, Not, Or
from ...core.domain import Domain
from ...core.expressions import Condition, Constant, Expr, Variable
from ...core.walks import identity, postorder
from .terms import (
    ALL,
    ANY,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    CALL,
    ELEMENT,
    MAXIMUM,
    MINIMUM,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    Term,
    Terms,
)

#: Taken apart, these show which of their parts a move leaves alone. Any other is called whole.
_DECOMPOSED: Final[tuple[Any, ...]] = (
    AllDifferent, AllDifferentExcept, AllEqual, Cardinality, CountOf, Increasing,
    LeftShift, NoOverlap, NoOverlap2d, RightShift,
)  # fmt: skip
_ON_BITS: Final[dict[Any, int]] = {BitAnd: BIT_AND, BitOr: BIT_OR, BitXor: BIT_XOR}
_MOST_PAIRED: Final = 100
_FEW_INTERVALS: Final = 8


@final
class Translation:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._values: dict[int, Term] = {}
        self._defined: dict[int, Term] = {}
        self._kept: list[Expr] = []  # Alive, since their identities are keys.

    def of(self, root: Expr) -> Term:
        """It has some value even where the expression has none."""
        if identity(root) not in self._values:
            for node in postorder([root], self._untranslated):
                if identity(node) not in self._values:
                    self._add(node)
        return self._values[identity(root)]

    def defined(self, root: Expr) -> Term:
        """The condition that the expression has a value."""
        self.of(root)
        return self._defined.get(identity(root), self.terms.true)

    def among(self, term: Term, domain: Domain) -> Term:
        """The condition that its value is one of these."""
        if len(domain.intervals) > _FEW_INTERVALS:
            return self.terms.make(CALL, [term], [0, 1], _Membership(domain))
        return self.terms.joined(ANY, [self.terms.within(term, *span) for span in domain.intervals])

    def _untranslated(self, node: Expr) -> Sequence[Expr]:
        return () if identity(node) in self._values else node.args

    def _add(self, node: Expr) -> None:
        terms, args = self.terms, [self._values[identity(arg)] for arg in node.args]
        value = self._value(node, args)
        if isinstance(node, Condition) or not node.total:
            defined = [self._defined.get(identity(arg), terms.true) for arg in node.args]
            if isinstance(node, Condition):
                value = terms.joined(ALL, [*defined, value])
            else:
                self._defined[identity(node)] = self._is_defined(node, args, defined)
        self._values[identity(node)] = value
        self._kept.append(node)

    def _is_defined(self, node: Expr, args: list[Term], defined: list[Term]) -> Term:
        terms = self.terms
        if isinstance(node, IfThenElse):
            return terms.make(ELEMENT, [args[0], defined[2], defined[1]], [], None)
        if isinstance(node, Element):
            defined.append(terms.within(args[0], 0, len(args) - 2))
        elif isinstance(node, (Quotient, Remainder)):
            defined.append(terms.negated(terms.within(args[1], 0, 0)))
        elif not node.always_defined():
            defined.append(terms.make(CALL, args, [0, 1], _Meaning(node, True)))
        return terms.joined(ALL, defined)

    def _value(self, node: Expr, args: list[Term]) -> Term:
        terms = self.terms
        if isinstance(node, Variable):
            return terms.variable(node.index)
        if isinstance(node, Constant):
            return terms.constant(node.lo)
        if isinstance(node, Sum):
            return terms.sum(args, list(node.weights), node.constant)
        if isinstance(node, Comparison):
            return self._compared(args[0], node.relation, args[1])
        if isinstance(node, (And, Or)):
            return terms.joined(ALL if isinstance(node, And) else ANY, args)
        if isinstance(node, Not):
            return terms.negated(args[0])
        if isinstance(node, Element):
            return self._element(args[0], args[1:]) if args[1:] else terms.false
        if isinstance(node, IfThenElse):
            return terms.make(ELEMENT, [args[0], args[2], args[1]], [], None)
        if isinstance(node, Absolute):
            return terms.make(MAXIMUM, [args[0], terms.sum(args, [-1], 0)], [], None)
        if isinstance(node, (Product, Quotient, Remainder)):
            kind = {"*": PRODUCT, "//": QUOTIENT, "%": REMAINDER}[node.symbol]
            return terms.make(kind, args, [], None)
        return self._constraint(node, args)

    def _element(self, index: Term, items: list[Term]) -> Term:
        """Rows that one index picks from become one list, so that none is worked out in vain."""
        row = items[0].args
        if all(
            x.kind == ELEMENT and x.args[0] is row[0] and len(x.args) == len(row) for x in items
        ):
            index = self.terms.sum([index, row[0]], [len(row) - 1, 1], 0)
            items = [item for each in items for item in each.args[1:]]
        return self.terms.make(ELEMENT, [index, *items], [], None)

    def _constraint(self, node: Any, args: list[Term]) -> Term:
        terms, kind = self.terms, type(node)
        if kind is Extremum:
            return terms.make(MINIMUM if node.least else MAXIMUM, args, [], None)
        if kind in _ON_BITS:
            return terms.make(_ON_BITS[kind], args, [], None)
        if kind is OneOf:
            equalities = [self._compared(args[0], "==", other) for other in args[1:]]
            return terms.joined(ANY, [self.among(args[0], node.constants), *equalities])
        if kind is AllDifferent and len(args) <= _MOST_PAIRED:
            return terms.joined(ALL, [self._compared(a, "!=", b) for a, b in combinations(args, 2)])
        if kind in _DECOMPOSED:
            return self.of(node.decompose())
        bounds = [0, 1] if isinstance(node, Condition) else [node.lo, node.hi]
        return terms.make(CALL, args, bounds, _Meaning(node, False))

    def _compared(self, left: Term, relation: str, right: Term) -> Term:
        difference = self.terms.sum([left, right], [1, -1], 0)
        if relation in ("<", "<="):
            return self.terms.within(difference, difference.lo, -int(relation == "<"))
        equal = self.terms.within(difference, 0, 0)
        return equal if relation == "==" else self.terms.negated(equal)


@final
class _Membership:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    def __call__(self, operands: list[int]) -> bool:
        return operands[0] in self.domain

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Membership) and self.domain == other.domain

    def __hash__(self) -> int:
        return hash(self.domain)


@final
class _Meaning:
    """A node's own meaning, or whether it has one.

    A move that is not allowed may give an operand any value, which a user's function must not see.
    """

    def __init__(self, node: Expr, asks_if_defined: bool) -> None:
        self.node: Any = node
        self.asks_if_defined, self.is_condition = asks_if_defined, isinstance(node, Condition)
        self.domains = [
            arg.domain if isinstance(arg, Variable) else Domain.between(arg.lo, arg.hi)
            for arg in node.args
        ]

    def __call__(self, operands: list[int]) -> int:
        value = None
        if all(operand in self.domains[place] for place, operand in enumerate(operands)):
            value = self.node.meaning(operands)
        if self.asks_if_defined or self.is_condition:
            return int(bool(value) if self.is_condition else value is not None)
        return int(self.node.lo if value is None else value)
