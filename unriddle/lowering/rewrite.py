"""Rewrites a model's expressions as primitives.

Each node gets a form for its value, and literals that are all true where it is defined. Where it
is not, its operands are replaced by safe ones, so that its value is still determined.
"""

from __future__ import annotations

import contextlib
import gc
import itertools
import math
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from ..constraints.difference import AllDifferent
from ..constraints.selection import Extremum
from ..constraints.tables import OneOf, Rows, Table
from ..core.clock import Clock
from ..core.domain import Domain
from ..core.errors import Declined
from ..core.evaluator import Program
from ..core.expressions import (
    Absolute,
    And,
    Comparison,
    Condition,
    Constant,
    Element,
    Expr,
    IfThenElse,
    Not,
    Or,
    Product,
    Quotient,
    Remainder,
    Sum,
    Variable,
    as_term,
)
from ..core.model import Model
from ..core.walks import as_given, linear_form, scope
from . import arithmetic
from .builder import Builder, Infeasible
from .flat import Divide, Flat, Native, Opaque
from .forms import Form, combined, of_literal, of_variable

MAX_TABULATED = 1_000_000
# Past this, a dividend goes to `Divide`, if the back end has it.
_SHORT = 2**16


class Value(NamedTuple):
    form: Form
    defined: tuple[int, ...] = ()


class Need(NamedTuple):
    """A request for a node's value. `strict`: the model holds only where the node is defined."""

    node: Expr
    strict: bool = False
    into: int | None = None


T = TypeVar("T")
# A rule yields what it needs and is sent the answer, so nesting never becomes recursion.
Rule = Generator[Need, Value, T]


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Lowering keeps nearly all that it makes, so looking for cycles in it only takes time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@_collector_paused()
def lower(model: Model, native: Collection[type], clock: Clock, largest: int | None = None) -> Flat:
    """The model as primitives, with the global constraints in `native` kept whole.

    Raises Declined if that takes a number whose magnitude is above `largest`.
    """
    builder = Builder([variable.domain for variable in model.variables], largest)
    builder.check_fits(max((max(-v.lo, v.hi) for v in model.variables), default=0))
    rewriter = Rewriter(builder, native, clock)
    try:
        rewriter.require_all(model.conditions)
        if (cost := model.cost) is not None:
            value = rewriter.run(rewriter.operands([cost], strict=True))[0][0]
            builder.flat.cost = builder.variable(value)
    except Infeasible:
        return Flat(builder.domains, infeasible=True)
    return builder.flat


class Rewriter:
    def __init__(self, builder: Builder, native: Collection[type], clock: Clock) -> None:
        self.builder, self.native, self.clock = builder, native, clock
        self.values: dict[int, Value] = {}
        self.divisions: dict[tuple[int, int], tuple[Form, Form]] = {}
        self.pending: list[tuple[Expr, bool]] = []
        self.decompositions: list[Expr] = []  # Kept alive, since their ids are keys.
        self.steps = 0

    def require_all(self, conditions: Sequence[Expr]) -> None:
        done: set[tuple[int, bool]] = set()
        self.pending = [(condition, True) for condition in reversed(conditions)]
        while self.pending:
            node, truth = self.pending.pop()
            if (id(node), truth) not in done:
                done.add((id(node), truth))
                self.run(self.require(node, truth))

    def run(self, rule: Rule[T]) -> T:
        stack: list[Rule[Any]] = [rule]
        answer: Any = None
        while stack:
            self.steps += 1
            if not self.steps & 255:
                self.clock.tick()
            try:
                stack.append(self.value(stack[-1].send(answer)))
                answer = None
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
        return answer  # type: ignore[no-any-return]

    def require(self, node: Expr, truth: bool) -> Rule[None]:
        """Post that a condition is true, or that it is false."""
        builder = self.builder
        if isinstance(node, Not):
            self.pending.append((node.args[0], not truth))
        elif isinstance(node, And if truth else Or):
            self.pending += [(arg, truth) for arg in reversed(node.args)]
        elif isinstance(node, And | Or):
            forms, _ = yield from self.operands(node.args)
            builder.clause([builder.literal(f) if truth else ~builder.literal(f) for f in forms])
        elif truth and (given := as_given(node)):
            builder.narrow(given[0], Domain.between(given[1], given[1]))
        elif truth and isinstance(node, Comparison):
            builder.require(*(yield from self.required_comparison(node)))
        elif truth and isinstance(node, OneOf) and len(node.args) == 1:
            forms, _ = yield from self.operands(node.args, strict=True)
            builder.narrow(builder.variable(forms[0]), node.constants)
        elif truth and type(node) in self.native and getattr(node, "ordinary", False):
            plain = [arg.index for arg in node.args if isinstance(arg, Variable)]
            if len(set(plain)) == len(node.args):
                builder.post(Native(node, plain, [0] * len(plain)))
            else:
                self.post_native(node, (yield from self.operands(node.args, strict=True))[0])
        elif truth and isinstance(node, Condition) and (simpler := self.simpler(node)) is not None:
            yield from self.operands([arg for arg in node.args if not arg.total], strict=True)
            self.pending.append((simpler, True))
        else:
            value = yield Need(node, into=builder.decided(truth))
            builder.clause([builder.literal(value.form if truth else value.form.times(-1, 1))])

    def required_comparison(self, node: Comparison) -> Rule[tuple[Form, str]]:
        terms, constant = linear_form((1, node.args[0]), (-1, node.args[1]))
        if node.relation == "==" and len(terms) == 2 and not constant:
            # `x == f(...)` lets x itself hold the result of f.
            for (weight, result), (other_weight, operation) in terms, terms[::-1]:
                if isinstance(result, Variable) and operation.args and weight == -other_weight != 0:
                    yield Need(operation, True, result.index)
        form, _ = yield from self.summed(terms, constant + (node.relation == "<"), strict=True)
        return form, "<=" if node.relation == "<" else node.relation

    def post_native(self, node: Expr, forms: list[Form]) -> None:
        builder = self.builder
        offsets = [0] * len(forms)
        if isinstance(node, AllDifferent):
            offsets = [form.constant if form.weights else 0 for form in forms]
            for form in forms:
                builder.check_fits(abs(form.constant) + max(map(abs, builder.bounds(form))))
            forms = [Form(form.weights) if form.weights else form for form in forms]
        variables = [builder.variable(form) for form in forms]
        if not isinstance(node, AllDifferent):
            seen: set[int] = set()
            for place, variable in enumerate(variables):
                if variable in seen:
                    variables[place] = builder.copy(of_variable(variable))
                seen.add(variable)
        builder.post(Native(node, variables, offsets))

    def operands(
        self, nodes: Sequence[Expr], strict: bool = False
    ) -> Rule[tuple[list[Form], tuple[int, ...]]]:
        forms: list[Form] = []
        defined: list[int] = []
        for node in nodes:
            if isinstance(node, Variable):
                forms.append(Form({node.index: 1}))
            elif isinstance(node, Constant):
                forms.append(Form({}, node.lo))
            else:
                value = yield Need(node, strict)
                forms.append(value.form)
                defined += value.defined
        return forms, tuple(defined)

    def summed(self, terms: list[tuple[int, Expr]], constant: int, strict: bool) -> Rule[Value]:
        forms, defined = yield from self.operands([term for _, term in terms], strict)
        return Value(combined(zip((w for w, _ in terms), forms, strict=True), constant), defined)

    def value(self, need: Need) -> Rule[Value]:
        node, builder = need.node, self.builder
        if id(node) in self.values:
            form, defined = self.values[id(node)]
        elif not node.args and not isinstance(node, Condition | Sum):
            return Value((yield from self.operands([node]))[0][0])
        elif isinstance(node, Condition):
            # The operands' own literal can be the result only if they are always defined.
            into = need.into if all(arg.total for arg in node.args) else None
            form, defined = yield from self.condition(node, into)
            if defined:
                form, defined = of_literal(builder.all_of([builder.literal(form), *defined])), ()
        else:
            form, defined = yield from self.term(need)
        if need.strict:
            for literal in defined:
                builder.clause([literal])
            defined = ()
        if len(defined) > 1:
            defined = (builder.all_of(defined),)
        self.values[id(node)] = value = Value(form, defined)
        return value

    def condition(self, node: Condition, into: int | None) -> Rule[Value]:
        builder = self.builder
        if isinstance(node, Comparison):
            terms, constant = linear_form((1, node.args[0]), (-1, node.args[1]))
            form, defined = yield from self.summed(terms, constant + (node.relation == "<"), False)
            relation = "<=" if node.relation == "<" else node.relation
            return Value(of_literal(builder.holds(form, relation, into)), defined)
        if isinstance(node, Not):
            inner = yield Need(node.args[0])
            return Value(inner.form.times(-1, 1))
        if (simpler := self.simpler(node)) is not None:
            _, defined = yield from self.operands([arg for arg in node.args if not arg.total])
            inner = yield Need(simpler, into=into if isinstance(simpler, Condition) else None)
            return Value(inner.form, defined + inner.defined)
        if isinstance(node, And | Or):
            forms, _ = yield from self.operands(node.args)
            join = builder.all_of if isinstance(node, And) else builder.any_of
            return Value(of_literal(join([builder.literal(form) for form in forms], into)))
        if isinstance(node, OneOf):
            forms, defined = yield from self.operands(node.args)
            return Value(builder.within(forms[0], node.constants, into), defined)
        return (yield from self.black_box(node, into))

    def term(self, need: Need) -> Rule[Value]:
        node, strict, into = need
        builder = self.builder
        if not strict:
            into = None
        if isinstance(node, Sum):
            return (yield from self.summed(*linear_form((1, node)), strict))
        if isinstance(node, IfThenElse):
            return (yield from self.branches(node, into))
        if (simpler := self.simpler(node)) is not None:
            _, defined = yield from self.operands([a for a in node.args if not a.total], strict)
            inner = yield Need(simpler, strict, into)
            return Value(inner.form, defined + inner.defined)
        forms, defined = yield from self.operands(node.args, strict)
        if isinstance(node, Product):
            return Value(arithmetic.product(builder, forms[0], forms[1], into), defined)
        if isinstance(node, Absolute):
            return Value(arithmetic.absolute(builder, forms[0], into), defined)
        if isinstance(node, Extremum):
            return Value(arithmetic.extreme(builder, forms, into, least=node.least), defined)
        if isinstance(node, Element):
            index, safe = self.guarded(forms[0], Domain.between(0, len(forms) - 2), 0, strict)
            form = arithmetic.lookup(builder, index, forms[1:] or [Form({})], into)
            return Value(form, defined + safe)
        if isinstance(node, Quotient | Remainder):
            lo, hi = builder.bounds(forms[1])
            divisor, safe = self.guarded(forms[1], Domain([(lo, -1), (1, hi)]), 1, strict)
            if (key := (id(node.args[0]), id(node.args[1]))) not in self.divisions:
                long = Divide in self.native and max(map(abs, builder.bounds(forms[0]))) > _SHORT
                divide = arithmetic.long_division if long else arithmetic.division
                self.divisions[key] = divide(builder, forms[0], divisor)
            return Value(self.divisions[key][isinstance(node, Remainder)], defined + safe)
        raise Declined(f"{type(node).__name__} has no decomposition")

    def branches(self, node: IfThenElse, into: int | None) -> Rule[Value]:
        builder = self.builder
        test = (yield Need(node.args[0])).form
        then, otherwise = (yield Need(node.args[1])), (yield Need(node.args[2]))
        chosen = builder.literal(test)
        defined = [builder.any_of([~chosen, literal]) for literal in then.defined]
        defined += [builder.any_of([chosen, literal]) for literal in otherwise.defined]
        form = arithmetic.choice(builder, of_literal(chosen), then.form, otherwise.form, into)
        return Value(form, tuple(defined))

    def guarded(self, form: Form, allowed: Domain, spare: int, strict: bool) -> Value:
        """A safe stand-in for the form, equal to it where it is allowed; `spare` if it never is."""
        builder = self.builder
        lo, hi = builder.bounds(form)
        if (Domain.between(lo, hi) & allowed).size == hi - lo + 1:
            return Value(form)
        variable = builder.variable(form)
        if strict:
            builder.narrow(variable, allowed)
            return Value(of_variable(variable))
        inside = builder.domains[variable] & allowed
        if not inside.size:
            return Value(Form({}, spare), (builder.decided(False),))
        safe = builder.member(variable, inside)
        options = [Form({}, inside.lo), of_variable(variable)]
        stand_in = builder.variable(arithmetic.lookup(builder, of_literal(safe), options))
        builder.narrow(stand_in, inside)
        return Value(of_variable(stand_in), (safe,))

    def black_box(self, node: Condition, into: int | None) -> Rule[Value]:
        """A condition with no decomposition, as a test on its operands or on their variables."""
        builder = self.builder
        inputs = scope(node)
        test: Callable[[Sequence[int]], bool] = Program([node], inputs).holds
        variables = [variable.index for variable in inputs]
        defined: tuple[int, ...] = ()
        by_operand = math.prod(arg.hi - arg.lo + 1 for arg in node.args)
        if by_operand < builder.combinations(variables) and all(arg.total for arg in node.args):
            forms, defined = yield from self.operands(node.args)
            test, variables = node.meaning, [builder.variable(form) for form in forms]
        if builder.combinations(variables) == 1:
            return Value(Form({}, int(bool(test([builder.domains[v].lo for v in variables])))))
        literal = builder.fresh_literal(into, variables)
        if Opaque in self.native:
            builder.post(Opaque(test, variables, literal))
        else:
            self.tabulate(node, Opaque(test, variables, literal))
        return Value(of_literal(literal), defined)

    def tabulate(self, node: Condition, box: Opaque) -> None:
        builder = self.builder
        if builder.combinations(box.variables) > MAX_TABULATED:
            raise Declined(
                f"{node!r} would take a table of over {MAX_TABULATED:,} rows: "
                "use backtrack, which calls it during search"
            )
        cases = itertools.product(*(builder.domains[variable] for variable in box.variables))
        rows = [(*case, int(bool(box.test(case)))) for case in self.clock.ticking(cases)]
        truth = builder.truth(box.literal)
        rows = [row for row in rows if truth is None or row[-1] == truth]
        if not rows:
            raise Infeasible
        forms = [*map(of_variable, box.variables), of_literal(box.literal)]
        if Table in self.native:
            self.post_native(Table([0] * len(forms), Rows(rows)), forms)
            return
        chosen = of_variable(builder.fresh(0, len(rows) - 1))
        for form, column in zip(forms, zip(*rows, strict=True), strict=True):
            cells = [Form({}, cell) for cell in column]
            builder.require(form.minus(arithmetic.lookup(builder, chosen, cells)), "==")

    def simpler(self, node: Expr) -> Expr | None:
        if (decomposition := node.decompose()) is None:
            return None
        self.decompositions.append(as_term(decomposition))
        return self.decompositions[-1]
