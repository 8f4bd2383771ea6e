"""CPMpy's XCSP3 callbacks, mended where they differ from the specification or refuse its core.

CPMpy's own add to `cpm_model`. Those here return one of our conditions instead.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

import cpmpy as cp
from cpmpy.tools.xcsp3.parser_callbacks import CallbacksCPMPy
from pycsp3.classes.nodes import Node

from ....constraints.automata import regular
from ....constraints.counting import count_distinct, count_of
from ....constraints.logic import all_of, any_of
from ....constraints.ordering import value_precedence
from ....constraints.scheduling import cumulative
from ....constraints.selection import maximum, minimum
from ....constraints.tables import OneOf, Rows, Table, one_of
from ....core.domain import Domain
from ....core.expressions import Expr
from ....core.limits import check_size
from ....runtime.errors import ModelError
from ..meanings import (
    OPERATORS,
    STAR,
    boxes_apart,
    channel,
    item_at,
    short_table,
    subcircuit,
    total,
    values_of,
    weighted_sum,
)
from ..translation import Translation

_SYMBOLS = {"LT": "<", "LE": "<=", "GE": ">=", "GT": ">", "EQ": "==", "NE": "!="}
_LOGICAL = {"not", "and", "or", "xor", "iff", "imp"}
# Python's operators would give two constants another meaning.
_CLASSES = {"div": cp.Division, "mod": cp.Modulo, "pow": cp.Power}
_OBJECTIVES = {"SUM": cp.sum, "MAXIMUM": cp.max, "MINIMUM": cp.min, "NVALUES": cp.NValue}


def domain_of(values: Iterable[int | range]) -> Domain:
    """They may come in any order, and a range is never listed."""
    spans: list[tuple[int, int]] = []
    for lo, hi in sorted((x[0], x[-1]) if isinstance(x, range) else (x, x) for x in values):
        if spans and lo <= spans[-1][1] + 1:
            spans[-1] = spans[-1][0], max(spans[-1][1], hi)
        else:
            spans.append((lo, hi))
    return Domain(spans)


def _listed(terms: list[Expr]) -> list[int]:
    """The values that any of them may take."""
    domain = domain_of(range(lo, hi + 1) for x in terms for lo, hi in values_of(x).intervals)
    check_size(terms=domain.size * len(terms))
    return list(domain)


class Callbacks(CallbacksCPMPy):  # type: ignore[misc]
    def __init__(self, translation: Translation, variables: dict[Any, Any]) -> None:
        super().__init__()
        self.translation, self.cpm_variables = translation, variables
        self.recognize_specific_count_cases = self.recognize_specific_nvalues_cases = False
        self._tables: dict[Any, Rows] = {}

    def _unimplemented(self, *_: Any, general_method: bool = False) -> None:
        if not general_method:  # It would print, and exit.
            raise NotImplementedError

    def theirs(self, x: Any) -> Any:
        return self.intentionfromtree(x) if isinstance(x, Node) else self.get_cpm_var(x)

    def term(self, x: Any) -> Expr:
        return self.translation.term(self.theirs(x))

    def terms(self, xs: Iterable[Any]) -> list[Expr]:
        return [self.term(x) for x in xs]

    def meets(self, term: Expr, condition: Any) -> Any:
        """CPMpy lists an interval, or takes none."""
        relation = condition.operator.name
        if relation in _SYMBOLS:
            return OPERATORS[_SYMBOLS[relation]](term, self.term(condition.right_operand()))
        values = getattr(condition, "t", None) or range(condition.min, condition.max + 1)
        inside = one_of(term, values)
        return inside if relation == "IN" else ~inside & (term >= term.lo)  # It must be defined.

    def condition(self, operand: Any) -> Any:
        """In XCSP3, a number that is 0 or 1 is a truth value."""
        if isinstance(operand, int):
            return cp.BoolVal(operand) if operand in (0, 1) else operand
        is_a_bit = not operand.is_bool() and set(operand.get_bounds()) <= {0, 1}
        return operand == 1 if is_a_bit else operand

    def intentionfromtree(self, node: Any) -> Any:
        if not isinstance(node, Node) or node.is_leaf():
            return super().intentionfromtree(node)
        name, operands = node.type.lowercase_name, [*map(self.intentionfromtree, node.cnt)]
        if name not in self.funcmap or (name == "ne" and operands[2:]):  # Tools differ on that.
            raise ModelError(f"CPMpy's reader lacks {name} of {len(operands)} operands")
        if name == "set":
            return operands
        logical = len(operands) if name in _LOGICAL else int(name == "if")
        operands[:logical] = map(self.condition, operands[:logical])
        if name in ("in", "notin"):  # CPMpy takes only constants in the set.
            x, members = operands
            if name == "in":
                return cp.any([x == member for member in members])
            return cp.all([x != member for member in members])
        arity, build = self.funcmap[name]
        return _CLASSES.get(name, build)(*operands) if arity else build(operands)

    def ctr_false(self, scope: Any) -> Any:
        """CPMpy takes a table with no supports for a fault."""
        return False

    def ctr_extension_unary(self, x: Any, values: Any, positive: bool, flags: Any) -> Any:
        """CPMpy lists a range, by `eval`."""
        inside = OneOf(self.term(x), domain_of(v[0] if isinstance(v, list) else v for v in values))
        return inside if positive else ~inside

    def ctr_extension(self, scope: Any, tuples: Any, positive: bool, flags: Any) -> Any:
        """CPMpy copies a group's table for each constraint in it."""
        xs = self.terms(scope)
        key = id(tuples), len(xs), *(map(values_of, xs) if "starred" in flags else ())
        if key in self._tables:
            listed: Expr = Table(xs, self._tables[key])
        elif any(len(row) != len(xs) for row in tuples):
            raise ModelError(f"give each tuple {len(xs)} values")
        else:
            listed = short_table(xs, [[x if type(x) is int else STAR for x in t] for t in tuples])
            if isinstance(listed, Table):
                self._tables[key] = listed.rows
        return listed if positive else ~listed

    def ctr_regular(self, scope: Any, transitions: Any, start: Any, finals: Any) -> Any:
        """CPMpy takes only a deterministic automaton."""
        return regular(self.terms(scope), list(transitions), start, finals)

    def ctr_mdd(self, scope: Any, transitions: Any) -> Any:
        """CPMpy takes the first node for the root, and walks every path."""
        roots = {at for at, _, _ in transitions} - {to for _, _, to in transitions}
        if len(roots) != 1:
            raise ModelError(f"it has {len(roots)} roots: give it one")
        ends = {node for _, _, node in transitions}
        return regular(self.terms(scope), list(transitions), roots, ends)

    def ctr_precedence(self, lst: Any, values: Any, covered: bool) -> Any:
        """By default CPMpy orders the values in the gaps of the domains too."""
        xs = self.terms(lst)
        values = values or _listed(xs)
        return all_of([value_precedence(xs, values), not covered or count_of(xs, values[-1]) > 0])

    def ctr_sum(self, lst: Any, coefficients: Any, condition: Any) -> Any:
        xs, weights = self.terms(lst), coefficients or [1] * len(lst)
        if all(isinstance(weight, int) for weight in weights):
            return self.meets(weighted_sum(weights, xs), condition)
        return self.meets(total([*map(operator.mul, self.terms(weights), xs)]), condition)

    def ctr_count(self, lst: Any, values: Any, condition: Any) -> Any:
        """CPMpy counts a term twice if two of the values are equal."""
        xs = self.terms(lst)
        sought = [value if isinstance(value, int) else self.term(value) for value in values]
        found = total([one_of(x, sought) for x in xs]) if sought[1:] else count_of(xs, *sought)
        return self.meets(found, condition)

    def ctr_nvalues(self, lst: Any, excepting: Any, condition: Any) -> Any:
        ignored = sorted(set(excepting or ()))
        return self.meets(count_distinct(self.terms(lst) + ignored) - len(ignored), condition)

    def ctr_minimum(self, lst: Any, condition: Any) -> Any:
        return self.meets(minimum(self.terms(lst)), condition)

    def ctr_maximum(self, lst: Any, condition: Any) -> Any:
        return self.meets(maximum(self.terms(lst)), condition)

    def ctr_element(self, lst: Any, i: Any, condition: Any) -> Any:
        """CPMpy takes an index in 0..1 for a truth value, and refuses it."""
        return self.meets(item_at(self.terms(lst), self.term(i)), condition)

    def ctr_element_matrix(self, matrix: Any, i: Any, j: Any, condition: Any) -> Any:
        """CPMpy finds the wrong item unless the matrix is square."""
        if len(set(map(len, matrix))) > 1:
            raise ModelError("its rows differ in length")
        item = item_at([*map(self.terms, matrix)], self.term(i), self.term(j))
        return self.meets(item, condition)

    def ctr_channel(self, lst1: Any, lst2: Any) -> Any:
        """CPMpy refuses variables in 0..1."""
        return channel(self.terms(lst1), self.terms(lst2 or lst1))

    def ctr_nooverlap(self, origins: Any, lengths: Any, zero_ignored: bool) -> Any:
        """CPMpy never looks at `zeroIgnored`, here or in the next two."""
        return self._apart([origins], [lengths], zero_ignored)

    def ctr_nooverlap_multi(self, origins: Any, lengths: Any, zero_ignored: bool) -> Any:
        return self._apart(zip(*origins, strict=True), zip(*lengths, strict=True), zero_ignored)

    def ctr_nooverlap_mixed(self, xs: Any, ys: Any, lx: Any, ly: Any, zero_ignored: bool) -> Any:
        return self._apart([xs, ys], [lx, ly], zero_ignored)

    def _apart(self, corners: Any, sizes: Any, zero_ignored: bool) -> Expr:
        corners, sizes = [*map(self.terms, corners)], [*map(self.terms, sizes)]
        return boxes_apart(corners, sizes, empty_too=not zero_ignored)

    def ctr_cumulative(self, origins: Any, lengths: Any, heights: Any, condition: Any) -> Any:
        """For other conditions than these, CPMpy checks only some of the moments."""
        if (relation := condition.operator.name) not in ("LE", "LT"):
            raise ModelError(f"its condition is {relation.lower()}: only le and lt can be read")
        limit = self.term(condition.right_operand())
        tasks = self.terms(origins), self.terms(lengths), self.terms(heights)
        return cumulative(*tasks, limit if relation == "LE" else limit - 1)

    def ctr_binpacking(self, lst: Any, sizes: Any, condition: Any) -> Any:
        """It is about the bins that are used. CPMpy takes them to be 0 to the number of items."""
        xs, rules = self.terms(lst), []
        is_a_capacity = condition.operator.name == "LE" and getattr(condition, "value", -1) >= 0
        for number in _listed(xs):
            chosen = [x == number for x in xs]
            met = self.meets(weighted_sum(sizes, chosen), condition)
            rules.append(met if is_a_capacity else met | ~any_of(chosen))
        return all_of(rules)

    def ctr_binpacking_limits(self, lst: Any, sizes: Any, limits: Any) -> Any:
        """CPMpy takes only constants for them."""
        loads = self._loads(lst, sizes, len(limits))
        return all_of([*map(operator.le, loads, self.terms(limits))])

    def ctr_binpacking_conditions(self, lst: Any, sizes: Any, conditions: Any) -> Any:
        """CPMpy lacks it."""
        return all_of([*map(self.meets, self._loads(lst, sizes, len(conditions)), conditions)])

    def _loads(self, lst: Any, sizes: Any, bins: int) -> list[Expr]:
        xs = self.terms(lst)
        check_size(terms=bins * len(xs))
        return [weighted_sum(sizes, [x == number for x in xs]) for number in range(bins)]

    def ctr_knapsack(self, lst: Any, weights: Any, limit: Any, profits: Any, aim: Any) -> Any:
        """CPMpy takes no interval in a condition."""
        return self.ctr_sum(lst, weights, limit) & self.ctr_sum(lst, profits, aim)

    def clause(self, literals: Any) -> Any:
        """CPMpy lacks it."""
        return cp.any([self.condition(self.theirs(literal)) for literal in literals])

    def ctr_circuit(self, lst: Any, size: Any) -> Any:
        """CPMpy puts node 0 in it, and never looks at its size."""
        xs = self.terms(lst)
        length = total([x != node for node, x in enumerate(xs)])
        return all_of([subcircuit(xs), length > 0, size is None or length == self.term(size)])

    def obj_minimize_special(self, obj_type: Any, terms: Any, coefficients: Any) -> None:
        self.cpm_model.minimize(self._objective(obj_type, terms, coefficients))

    def obj_maximize_special(self, obj_type: Any, terms: Any, coefficients: Any) -> None:
        self.cpm_model.maximize(self._objective(obj_type, terms, coefficients))

    def _objective(self, kind: Any, terms: Any, coefficients: Any) -> Any:
        """CPMpy spreads a lone coefficient over every term, and takes no variable for one."""
        xs = [*map(self.theirs, terms)]
        if coefficients is not None:
            if len(coefficients) != len(xs):
                raise ModelError("its <list> and its <coeffs> differ in length")
            xs = [self.theirs(weight) * x for weight, x in zip(coefficients, xs, strict=True)]
        return _OBJECTIVES[kind.name](xs)
