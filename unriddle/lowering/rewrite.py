"""Rewrites a model's expressions as primitives.

Each node gets a form for its value, and literals that are all true where it is defined. Where it
is not, its operands are replaced by safe ones, so that its value is still determined.

Two arguments recur. `strict`: the model holds only where the node is defined. `into`: a variable
or literal that must equal the node anyway, and can be used in place of a new one.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, final

from ..constraints.selection import Extremum
from ..constraints.tables import OneOf, Table
from ..core.arithmetic import (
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
from ..core.conditions import And, Comparison, Not, Or
from ..core.decomposition import decomposed
from ..core.domain import Domain
from ..core.evaluator import Program
from ..core.expressions import Condition, Constant, Expr, Variable, all_total
from ..core.shapes import Shapes
from ..core.walks import MOST_RECURSION, conjuncts, identity, linear_form, postorder, scope
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from . import arithmetic
from .black_boxes import tabulate
from .blasting import Blaster
from .builder import Builder
from .flat import NO_RULE, Divide, Native, Opaque, variable_of
from .forms import Form, of_literal, of_variable
from .posters import Poster, Use
from .words import has_gates, is_on_bits, is_wide

# A back end that has `Divide` gets it if the dividend times the number of divisors is past these.
# A product of two variables is far harder to run backwards than a product with a constant.
_SHORT_BY_A_CONSTANT: Final = 1 << 16
_SHORT_BY_A_VARIABLE: Final = 1 << 9
_MOST_NESTING: Final = 3


class HasWords(Exception):
    """The model has a bit operation, so it must be lowered again once its words are known."""


@final
class Value:
    """A term's form; and unless it is always defined, a literal that says where it is."""

    def __init__(self, form: Form, defined: int | None) -> None:
        self.form, self.defined = form, defined


@final
class Rewriter:
    def __init__(
        self,
        builder: Builder,
        posters: dict[type, Poster],
        clock: Clock,
        words: dict[int, Expr] | None,
    ) -> None:
        self.builder, self.posters, self.clock = builder, posters, clock
        self.blaster = None if words is None else Blaster(builder, clock, words, self._input)
        self.shapes = Shapes()
        # These go by `_key`.
        self.literals: dict[int, int] = {}
        self.values: dict[int, Value] = {}
        self.decompositions: dict[int, Expr | None] = {}
        self.required: set[int] = set()
        self.refuted: set[int] = set()
        self.divisions: dict[tuple[int, int], tuple[Form, Form]] = {}
        self.constants: dict[int, Form] = {}
        self.pending: list[tuple[Expr, bool]] = []
        self.kept_alive: list[Expr] = []  # Since their ids are keys.
        self.depth = 0
        self.steps = 0

    def rewrite(self, conditions: list[Expr], cost: Expr | None) -> None:
        builder = self.builder
        for rule, condition in enumerate(conditions):
            builder.rule = rule
            self._require(condition, True)
            self._require_pending()
        builder.rule = NO_RULE
        if cost is not None:
            builder.flat.cost = builder.variable(self._form(cost, True, []))
            self._require_pending()

    def _require_pending(self) -> None:
        while self.pending:
            node, truth = self.pending.pop()
            self._require(node, truth)

    def _require(self, node: Expr, truth: bool) -> None:
        """Post that a condition is true, or that it is false."""
        builder, key, done = self.builder, self._key(node), self.required if truth else self.refuted
        if key in done:
            return
        done.add(key)
        self._step()
        if isinstance(node, Comparison) and truth:
            self._require_comparison(node)
        elif isinstance(node, Not):
            self.pending.append((node.args[0], not truth))
        elif isinstance(node, And) if truth else isinstance(node, Or):
            self.pending += [(arg, truth) for arg in node.args[::-1]]
        elif isinstance(node, Or):
            self._require_any(node)
        elif isinstance(node, And):
            builder.clause([~self._literal(arg, None) for arg in node.args])
        elif not (truth and isinstance(node, Condition) and self._require_global(node)):
            literal = self._literal(node, builder.decided(truth))
            builder.clause([literal if truth else ~literal])

    def _require_comparison(self, node: Comparison) -> None:
        if self.blaster and self.blaster.takes(node):
            self.blaster.require(self._total(node, True, []))
            # Adders show the parity of a short sum, but only its bounds keep count.
            if self.blaster.is_too_large(node) or not any(map(_is_a_short_sum, node.args)):
                return
        left, right, form = node.args[0], node.args[1], Form({}, int(node.relation == "<"))
        if node.relation == "==":
            # `x == f(...)` lets x itself hold the result of f.
            result, operation = (left, right) if isinstance(left, Variable) else (right, left)
            if isinstance(result, Variable) and isinstance(operation, Condition):
                if (literal := self._literal(operation, result.index)) != result.index:
                    self.builder.require(of_literal(literal).minus(of_variable(result.index)), "==")
                return
            if isinstance(result, Variable) and operation.args and not isinstance(operation, Sum):
                self._value(operation, True, result.index)
        self._add(form, 1, left, True, [])
        self._add(form, -1, right, True, [])
        self.builder.require(form, "<=" if node.relation == "<" else node.relation)

    def _require_any(self, node: Or) -> None:
        """A global constraint among the alternatives is implied by the failure of the others.

        So is one that is a part of an alternative, along with the other parts.
        """
        implied: list[Expr] = []
        literals: list[int] = []
        for arg in node.args:
            if not implied and self._has_implied_part(arg, _MOST_NESTING):
                implied = conjuncts([arg])
            else:
                literals.append(self._literal(arg, None))
        if not implied:
            self.builder.clause(literals)
            return
        premise = ~self.builder.any_of(literals)
        for part in implied:
            if self._accepts(part, "implied"):
                self._post_native(part, self._forms(part.args, False, []), "implied", premise)
            else:
                self.builder.clause([~premise, self._literal(part, None)])

    def _has_implied_part(self, node: Expr, depth: int) -> bool:
        if depth and isinstance(node, And):
            return any(self._has_implied_part(arg, depth - 1) for arg in node.args)
        return self._accepts(node, "implied")

    def _require_global(self, node: Condition) -> bool:
        """False if it has no better way to be required than through a literal."""
        one_of: Any = node
        if self._accepts(node, "required"):
            self._post_native(node, self._forms(node.args, True, []), "required", None)
            if (implied := self.posters[type(node)].implied) is not None:
                self.kept_alive.append(consequence := And(implied(node)))
                self.pending.append((consequence, True))
        elif (simpler := self._decomposition(node)) is not None:
            self._forms([arg for arg in node.args if not arg.total], True, [])
            self.pending.append((simpler, True))
        elif type(node) is OneOf:
            variable = self.builder.variable(self._form(node.args[0], True, []))
            self.builder.narrow(variable, one_of.constants)
        else:
            return False
        return True

    def _accepts(self, node: Expr, use: Use) -> bool:
        if _is_basic(node) or (poster := self.posters.get(type(node))) is None:
            return False
        if self.blaster and self.blaster.is_too_large(node) and node.decompose() is not None:
            return False
        return (use == "required" or all_total(node.args)) and poster.accepts(node, use)

    def _post_native(self, node: Expr, forms: list[Form], use: Use, literal: int | None) -> None:
        builder, poster = self.builder, self.posters[type(node)]
        if poster.offsets:
            offsets = [form.constant if form.weights else 0 for form in forms]
            for form in forms:
                lo, hi = builder.bounds(form)
                builder.check_fits(abs(form.constant) + max(abs(lo), abs(hi)))
            variables = [builder.variable(Form(f.weights) if f.weights else f) for f in forms]
        elif poster.literals:
            offsets = [0] * len(forms)
            variables = [
                builder.literal(form) if node.args[place].boolean else builder.variable(form)
                for place, form in enumerate(forms)
            ]
        else:
            offsets, variables = [0] * len(forms), builder.distinct_variables(forms)
        if poster.domains is not None and use == "required":
            for place, allowed in enumerate(poster.domains(node)):
                shifted = allowed.shifted(-offsets[place]) if offsets[place] else allowed
                builder.narrow(variable_of(variables[place]), shifted)
        builder.post(Native(node, variables, offsets, use, literal))

    def _literal(self, node: Expr, into: int | None) -> int:
        """A literal for a condition."""
        builder = self.builder
        if isinstance(node, Variable) and node.lo >= 0 and node.hi <= 1:
            return node.index
        if not isinstance(node, Condition):
            return builder.literal(self._form(node, False, []))
        key = self._key(node)
        if (literal := self.literals.get(key)) is None:
            self._descend(node, False)
            defined: list[int] = []
            # The operands' own literal can be the result only if they are always defined.
            literal = self._condition(node, into if all_total(node.args) else None, defined)
            self.literals[key] = literal = (
                builder.all_of([literal, *defined]) if defined else literal
            )
            self.depth -= 1
        return literal

    def _condition(self, node: Condition, into: int | None, defined: list[int]) -> int:
        builder = self.builder
        if isinstance(node, Comparison):
            if self.blaster and self.blaster.takes(node):
                return self.blaster.literal(self._total(node, False, defined))
            form = Form({}, int(node.relation == "<"))
            self._add(form, 1, node.args[0], False, defined)
            self._add(form, -1, node.args[1], False, defined)
            return builder.holds(form, "<=" if node.relation == "<" else node.relation, into)
        if isinstance(node, Not):
            return ~self._literal(node.args[0], None)
        if isinstance(node, (And, Or)):
            literals = [self._literal(arg, None) for arg in node.args]
            if isinstance(node, And):
                return builder.all_of(literals, into)
            return builder.any_of(literals, into)
        if self._accepts(node, "reified"):
            forms = self._forms(node.args, False, defined)
            literal = builder.fresh_literal(into, [v for form in forms for v in form.weights])
            self._post_native(node, forms, "reified", literal)
            return literal
        if (simpler := self._decomposition(node)) is not None:
            self._forms([arg for arg in node.args if not arg.total], False, defined)
            return self._literal(simpler, into)
        one_of: Any = node
        if type(node) is OneOf:
            variable = builder.variable(self._form(node.args[0], False, defined))
            return builder.member(variable, one_of.constants, into)
        return self._black_box(node, into)

    def _black_box(self, node: Any, into: int | None) -> int:
        """A condition with no decomposition, as a test on its operands or on their variables."""
        builder, inputs = self.builder, scope(node)
        program: Any = Program([node], inputs)
        test: Callable[[Sequence[int]], object] = program.holds
        variables = [variable.index for variable in inputs]
        by_operand = math.prod([arg.hi - arg.lo + 1 for arg in node.args])
        if by_operand < builder.combinations(variables) and all_total(node.args):
            test = node.meaning
            variables = [builder.variable(form) for form in self._forms(node.args, False, [])]
        if builder.combinations(variables) == 1:
            return builder.decided(bool(test([builder.domains[v].lo for v in variables])))
        box = Opaque(test, variables, builder.fresh_literal(into, variables))
        if Opaque in self.posters:
            builder.post(box)
        else:
            tabulate(builder, node, box, self.clock, Table in self.posters)
        return box.literal

    def _forms(self, nodes: Sequence[Expr], strict: bool, defined: list[int]) -> list[Form]:
        return [self._form(node, strict, defined) for node in nodes]

    def _form(self, node: Expr, strict: bool, defined: list[int]) -> Form:
        """The node's form. `defined` gains the literals that say where it is defined."""
        form = Form({})
        self._add(form, 1, node, strict, defined)
        return form

    def _add(self, form: Form, weight: int, node: Expr, strict: bool, defined: list[int]) -> None:
        """Add `weight * node` to the form."""
        if isinstance(node, Variable):
            form.add_term(weight, node.index)
        elif isinstance(node, Constant):
            form.constant += weight * node.lo
        elif isinstance(node, Condition):
            form.add(weight, of_literal(self._literal(node, None)))
        elif not isinstance(node, Sum):
            value = self._value(node, strict, None)
            form.add(weight, value.form)
            if value.defined is not None:
                defined.append(value.defined)
        elif any(isinstance(arg, Sum) for arg in node.args):
            terms, constant = linear_form((weight, node))
            form.constant += constant
            for inner, term in terms:
                self._add(form, inner, term, strict, defined)
        else:
            form.constant += weight * node.constant
            for place, arg in enumerate(node.args):
                self._add(form, weight * node.weights[place], arg, strict, defined)

    def _value(self, node: Expr, strict: bool, into: int | None) -> Value:
        """The value of a term that is not linear."""
        builder, key = self.builder, self._key(node)
        if (value := self.values.get(key)) is None:
            self._descend(node, strict)
            defined: list[int] = []
            form = self._term(node, strict, into, defined)
            if strict:
                for literal in defined:
                    builder.clause([literal])
            value = Value(form, builder.all_of(defined) if defined and not strict else None)
            self.values[key] = value
            self.depth -= 1
        elif strict and value.defined is not None:
            builder.clause([value.defined])
            value.defined = None
        return value

    def _term(self, node: Expr, strict: bool, into: int | None, defined: list[int]) -> Form:
        builder = self.builder
        if self.blaster is None:
            if is_on_bits(node):
                raise HasWords
        elif self.blaster.takes(node) or is_on_bits(node):
            return self.blaster.form(self._total(node, strict, defined))
        if isinstance(node, IfThenElse):
            return self._branches(node, into, defined)
        if (simpler := self._decomposition(node)) is not None:
            self._forms([arg for arg in node.args if not arg.total], strict, defined)
            if simpler.args and not isinstance(simpler, (Sum, Condition)):
                self._value(simpler, strict, into)
            return self._form(simpler, strict, defined)
        if isinstance(node, Element):
            return self._element(node, strict, into, defined)
        forms = self._forms(node.args, strict, defined)
        if isinstance(node, Product):
            return arithmetic.product(builder, forms[0], forms[1], into)
        if isinstance(node, Absolute):
            return arithmetic.absolute(builder, forms[0], into)
        if isinstance(node, (Quotient, Remainder)):
            lo, hi = builder.bounds(forms[1])
            nonzero = Domain([(lo, -1), (1, hi)])
            divisor = arithmetic.guarded(builder, forms[1], nonzero, 1, strict, defined)
            key = self.shapes.number(node.args[0]), self.shapes.number(node.args[1])
            if key not in self.divisions:
                least, most = builder.bounds(forms[0])
                short = _SHORT_BY_A_CONSTANT if lo == hi else _SHORT_BY_A_VARIABLE
                long = Divide in self.posters and max(-least, most) * (hi - lo + 1) > short
                divide = arithmetic.long_division if long else arithmetic.division
                self.divisions[key] = divide(builder, forms[0], divisor)
            quotient, rest = self.divisions[key]
            return rest if isinstance(node, Remainder) else quotient
        extremum: Any = node
        if type(node) is Extremum:
            return arithmetic.extreme(builder, forms, into, least=extremum.least)
        raise Declined(f"{type(node).__name__} has no decomposition")

    def _input(self, node: Expr) -> Form:
        return self._form(node, False, [])

    def _total(self, root: Expr, strict: bool, defined: list[int]) -> Any:
        """The same node for the gates, with stand-ins for the operands that may be undefined."""

        def partial_operands(node: Expr) -> Sequence[Expr]:
            is_open = node is root or is_on_bits(node) or isinstance(node, (Sum, Product))
            is_open = is_open or (isinstance(node, (Quotient, Remainder)) and has_gates(node))
            return [arg for arg in node.args if not arg.total] if is_open else ()

        if root.total and all_total(root.args):
            return root
        totals: dict[int, Expr] = {}
        for node in postorder([root], partial_operands):
            if not (is_on_bits(node) or partial_operands(node)):
                totals[identity(node)] = self._stand_in(self._form(node, strict, defined))
                continue
            args = [totals.get(identity(arg), arg) for arg in node.args]
            if isinstance(node, (LeftShift, RightShift)) and args[1].lo < 0:
                count, counts = self._input(args[1]), Domain.between(0, args[1].hi)
                safe = arithmetic.guarded(self.builder, count, counts, 0, strict, defined)
                args[1] = self._stand_in(safe)
            totals[identity(node)] = node.with_args(args)
        return totals[identity(root)]

    def _stand_in(self, form: Form) -> Expr:
        variable = self.builder.variable(form)
        return Variable(variable, "stand-in", self.builder.domains[variable])

    def _element(self, node: Element, strict: bool, into: int | None, defined: list[int]) -> Form:
        index, options = self._form(node.args[0], strict, defined), []
        for item in node.args[1:]:  # A table of distances has a few numbers many times over.
            if not isinstance(item, Constant):
                options.append(self._form(item, strict, defined))
            elif (form := self.constants.get(item.lo)) is None:
                options.append(self.constants.setdefault(item.lo, Form({}, item.lo)))
            else:
                options.append(form)
        places = Domain.between(0, len(options) - 1)
        index = arithmetic.guarded(self.builder, index, places, 0, strict, defined)
        return arithmetic.lookup(self.builder, index, options or [Form({})], into)

    def _branches(self, node: IfThenElse, into: int | None, defined: list[int]) -> Form:
        builder, chosen = self.builder, self._literal(node.args[0], None)
        forms = []
        for branch, unchosen in [(node.args[1], ~chosen), (node.args[2], chosen)]:
            needed: list[int] = []
            forms.append(self._form(branch, False, needed))
            defined.extend([builder.any_of([unchosen, literal]) for literal in needed])
        return arithmetic.choice(builder, of_literal(chosen), forms[0], forms[1], into)

    def _decomposition(self, node: Expr) -> Expr | None:
        if isinstance(node, (Product, Element, Absolute)):  # The commonest, which have none.
            return None
        key = self._key(node)
        if key not in self.decompositions:
            is_a_set = type(node) is OneOf and len(node.args) == 1
            if is_a_set and self.blaster and self.blaster.is_too_large(node):
                self.decompositions[key] = ranges = _in_ranges(node)
                return ranges
            if (poster := self.posters.get(type(node))) is not None and poster.instead is not None:
                self.decompositions[key] = simpler = poster.instead(node)
                return simpler
            parts = decomposed(node, self.builder.auxiliary)
            self.decompositions[key] = None if parts is None else parts.value
            for definition in () if parts is None else parts.definitions:
                self.kept_alive.append(definition)
                self.pending.append((definition, True))
        return self.decompositions[key]

    def _key(self, node: Expr) -> int:
        """Nodes of one shape are lowered once. For the basic ones, the builder sees to that."""
        return identity(node) if _is_basic(node) else ~self.shapes.number(node)

    def _step(self) -> None:
        self.steps += 1
        if not self.steps & 255:
            self.clock.tick()

    def _descend(self, node: Expr, strict: bool) -> None:
        """Go a level deeper. Too deep, what the node needs is lowered first, bottom up."""
        self._step()
        self.depth += 1
        if self.depth > MOST_RECURSION:
            for inner in postorder([node], partial(self._needs, node, strict))[:-1]:
                if isinstance(inner, Condition):
                    self._literal(inner, None)
                elif inner.args and not isinstance(inner, Sum):
                    self._value(inner, strict and not _hides_undefined(node), None)

    def _needs(self, root: Expr, strict: bool, node: Expr) -> Sequence[Expr]:
        """What lowering the node would lower. A strict walk stops where strictness does."""
        if strict and not _hides_undefined(root) and _hides_undefined(node):
            return ()
        if not node.args or (key := self._key(node)) in self.values or key in self.literals:
            return ()
        if self.blaster and self.blaster.takes(node):
            return self.blaster.inputs(node)
        if _is_basic(node) or self._accepts(node, "reified"):
            return node.args
        if (simpler := self._decomposition(node)) is None:
            return node.args
        return [simpler, *[arg for arg in node.args if not arg.total]]


def _is_a_short_sum(node: Expr) -> bool:
    return isinstance(node, Sum) and not is_wide(node)


def _in_ranges(one_of: Any) -> Expr:
    (x,) = one_of.args
    return Or([x == a if a == b else (a <= x) & (x <= b) for a, b in one_of.constants.intervals])


def _is_basic(node: Expr) -> bool:
    return isinstance(node, (Comparison, Variable, Or, And, Not, Sum, Constant))


def _hides_undefined(node: Expr) -> bool:
    """Whether it can be defined while one of its operands is not."""
    return isinstance(node, (Condition, IfThenElse))
