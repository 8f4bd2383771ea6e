"""What CPMpy's operators and globals mean, in our terms.

Each function takes a node's `args`, in which expressions are already ours, and numbers are plain.
A global that is not here goes through its own decomposition.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, combinations, pairwise, product
from typing import Any

from ...constraints.automata import regular
from ...constraints.counting import cardinality, count_distinct, count_of
from ...constraints.difference import all_different, all_equal
from ...constraints.distinct_rows import all_different_rows
from ...constraints.lexicographic import lex_leq, lex_less
from ...constraints.logic import all_of, any_of, if_then_else, implies
from ...constraints.ordering import increasing, value_precedence
from ...constraints.packing import no_overlap_2d
from ...constraints.permutations import circuit, inverse
from ...constraints.scheduling import cumulative, no_overlap
from ...constraints.selection import maximum, minimum
from ...constraints.tables import Rows, Table, one_of
from ...core.arithmetic import Element, Sum
from ...core.conditions import And, Or
from ...core.domain import Domain
from ...core.expressions import Constant, Expr, Variable, as_term
from ...core.operands import as_terms, flattened
from ...runtime.errors import ModelError
from ..flatzinc.builtins import odd, quotient, remainder

STAR = "*"
# A table whose stars stand for more rows than this is stated row by row instead.
_MOST_ROWS_FILLED_IN = 20_000


def _terms(xs: Any) -> list[Expr]:
    return as_terms(xs, "CPMpy")


def values_of(term: Expr) -> Domain:
    return term.domain if isinstance(term, Variable) else Domain.between(term.lo, term.hi)


def weighted_sum(weights: Iterable[int], xs: Iterable[Any]) -> Expr:
    terms, factors, constant = [], [], 0
    for weight, x in zip(weights, xs, strict=True):
        if isinstance(term := as_term(x), Constant):
            constant += weight * term.lo
        else:
            terms.append(term)
            factors.append(weight)
    return Sum(terms, factors, constant)


def total(xs: Sequence[Any]) -> Expr:
    return weighted_sum([1] * len(xs), xs)


def _product(a: Expr, b: Expr) -> Expr:
    return a & b if a.boolean and a.total and b.boolean and b.total else a * b


def item_at(items: Any, *indices: Any) -> Expr:
    """Of nested lists. It is undefined if any index is out of its own range."""
    axis, place, inside = items, as_term(0), []
    for index in map(as_term, indices):
        if len(indices) > 1 and not 0 <= index.lo <= index.hi < len(axis):
            inside.append(one_of(index, range(len(axis))))
        place, axis = index if axis is items else place * len(axis) + index, axis[0]
    return Element(if_then_else(all_of(inside), place, -1) if inside else place, _terms(items))


def _table(xs: Any, rows: list[list[int]]) -> Expr:
    return Table(_terms(xs), Rows(map(tuple, rows)))


def short_table(xs: Any, rows: list[list[Any]]) -> Expr:
    terms, starred = _terms(xs), [row for row in rows if STAR in row]
    domains = [*map(values_of, terms)]

    def options(row: list[Any]) -> list[Any]:
        return [d if cell == STAR else [int(cell)] for d, cell in zip(domains, row, strict=True)]

    sizes = ([d.size for d in options(row) if isinstance(d, Domain)] for row in starred)
    if sum(map(math.prod, sizes)) <= _MOST_ROWS_FILLED_IN:
        plain = (tuple(map(int, row)) for row in rows if STAR not in row)
        return Table(terms, Rows(chain(plain, *(product(*options(row)) for row in starred))))
    equals = cache(lambda column, cell: terms[column] == int(cell))
    return Or(And(equals(*each) for each in enumerate(row) if each[1] != STAR) for row in rows)


def automaton(xs: Any, transitions: Iterable[Any], start: Any, accepting: Iterable[Any]) -> Expr:
    moves: dict[Any, Any] = {}
    for state, value, following in transitions:
        if moves.setdefault((state, value), following) != following:
            raise ModelError(
                f"the state {state} has two moves on {value}: make the automaton deterministic"
            )
    return regular(xs, moves, start, accepting)


def diagram(xs: Any, transitions: list[Any], root: Any) -> Expr:
    """An MDD. Any path that has an arc for each term is accepted."""
    return automaton(xs, transitions, root, {node for _, _, node in transitions})


def _timed(starts: Any, durations: Any, ends: Any, amounts: list[Any], present: Any) -> list[Any]:
    """What CPMpy asks of each task that is present: its end is right, and no amount is negative."""
    rules: list[Any] = []
    for task, start in enumerate(_terms(starts)):
        own = [start + durations[task] == ends[task]] if ends else []
        own += [amount[task] >= 0 for amount in amounts if as_term(amount[task]).lo < 0]
        rules += own if present is None else [implies(present[task], each) for each in own]
    return rules


def _cumulative(starts: Any, durations: Any, *rest: Any, present: Any = None) -> Expr:
    *ends, demands, capacity = rest
    rules = _timed(starts, durations, ends and ends[0], [durations, demands], present)
    return _both(cumulative(starts, durations, demands, capacity, present=present), rules)


def _no_overlap(starts: Any, durations: Any, ends: Any = None, *, present: Any = None) -> Expr:
    rules = _timed(starts, durations, ends, [durations], present)
    return _both(no_overlap(starts, durations, present=present), rules)


def _both(condition: Expr, others: list[Any]) -> Expr:
    return And([condition, *map(as_term, others)]) if others else condition


def boxes_apart(corners: Sequence[Any], sizes: Sequence[Any], *, empty_too: bool) -> Expr:
    """Each argument has a list for each axis. Unless `empty_too`, a flat box may lie anywhere."""
    corners, sizes = [*map(_terms, corners)], [*map(_terms, sizes)]
    if len(corners) <= 2 and (not empty_too or all(size.lo > 0 for size in flattened(sizes))):
        return (no_overlap if len(corners) == 1 else no_overlap_2d)(*corners, *sizes)
    axes = list(zip(corners, sizes, strict=True))

    def before(i: int, j: int) -> list[Expr]:
        flat = [size[i] <= 0 for size in sizes if size[i].lo <= 0 and not empty_too]
        return [at[i] + size[i] <= at[j] for at, size in axes] + flat

    return And(Or(before(i, j) + before(j, i)) for i, j in combinations(range(len(sizes[0])), 2))


def _rectangles(xs: Any, widths: Any, rights: Any, ys: Any, heights: Any, tops: Any) -> Expr:
    ends = _timed([*xs, *ys], [*widths, *heights], [*rights, *tops], [], None)
    return _both(boxes_apart([xs, ys], [widths, heights], empty_too=True), ends)


def _precedence(xs: Any, values: list[int]) -> Expr:
    if len(set(values)) == len(values):
        return value_precedence(xs, values)
    pairs = pairwise(values)
    return And(value_precedence(xs, [a, b]) if a != b else count_of(xs, a) == 0 for a, b in pairs)


def _cardinality(xs: Any, values: list[int], counts: list[Any], closed: bool) -> Expr:
    wanted = dict(zip(values, counts, strict=True))
    rules = [wanted[v] == n for v, n in zip(values, counts, strict=True) if wanted[v] is not n]
    return _both(cardinality(xs, wanted), rules + [one_of(x, values) for x in xs if closed])


def channel(xs: Any, ys: Any) -> Expr:
    """`ys[xs[i]] == i`, where `ys` may be the longer."""
    if len(xs) == len(ys):
        return inverse(xs, ys)
    return And(item_at(ys, x) == place for place, x in enumerate(xs))


def subcircuit(successors: Any) -> Any:
    """The nodes that are not their own successors, if there are any, make one cycle.

    It is a whole circuit once the others are visited in order, just before one node of that cycle.
    """
    xs = _terms(successors)
    staying = [node for node, x in enumerate(xs) if node in values_of(x)]
    if not staying:
        return circuit(xs)
    entry: Any = min(set(range(len(xs))).difference(staying), default=None)
    if entry is None:
        entry = 0
        for node in reversed(staying):
            entry = if_then_else(xs[node] != node, node, entry)
    after, detour = {}, entry
    for node in reversed(staying):
        after[node], detour = detour, if_then_else(xs[node] == node, node, detour)
    whole = [if_then_else(x == entry, detour, x) for x in xs]
    for node in staying:
        whole[node] = if_then_else(xs[node] == node, after[node], whole[node])
    return circuit(whole) & all_different(xs)


def _on_terms(function: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda *operands: function(*map(as_term, operands))


#: By the name of an `Operator` or a `Comparison`.
OPERATORS: dict[str, Callable[..., Any]] = {
    "==": _on_terms(operator.eq),
    "!=": _on_terms(operator.ne),
    "<": _on_terms(operator.lt),
    "<=": _on_terms(operator.le),
    ">": _on_terms(operator.gt),
    ">=": _on_terms(operator.ge),
    "and": lambda *conditions: And(map(as_term, conditions)),
    "or": lambda *conditions: Or(map(as_term, conditions)),
    "->": _on_terms(implies),
    "not": _on_terms(operator.invert),
    "sum": lambda *xs: total(xs),
    "wsum": weighted_sum,
    "sub": _on_terms(operator.sub),
    "-": _on_terms(operator.neg),
}

#: By the name of the class. Where an operand is undefined, the caller sees to it.
GLOBALS: dict[str, Callable[..., Any]] = {
    "Abs": _on_terms(abs),
    "Among": lambda xs, values: total([one_of(x, values) for x in _terms(xs)]),
    "Count": count_of,
    "Division": _on_terms(quotient),
    "Element": item_at,
    "Maximum": lambda *xs: maximum(xs),
    "Minimum": lambda *xs: minimum(xs),
    "Modulo": _on_terms(remainder),
    "Multiplication": _on_terms(_product),
    "NDElement": item_at,
    "NValue": lambda *xs: count_distinct(xs),
    "NValueExcept": lambda xs, value: count_distinct([*xs, value]) - 1,
    "Power": _on_terms(operator.pow),
    "AllDifferent": lambda *xs: all_different(xs),
    "AllDifferentExceptN": lambda xs, values: all_different(xs, ignoring=values),
    "AllEqual": lambda *xs: all_equal(xs) if xs else False,
    "Circuit": lambda *xs: circuit(xs),
    "Cumulative": _cumulative,
    "CumulativeOptional": lambda *args: _cumulative(*args[:-1], present=args[-1]),
    "Decreasing": lambda *xs: increasing(xs[::-1]),
    "DecreasingStrict": lambda *xs: increasing(xs[::-1], strict=True),
    "GlobalCardinalityCount": _cardinality,
    "IfThenElse": lambda test, a, b: implies(test, a) & any_of([test, b]),
    "InDomain": one_of,
    "Increasing": lambda *xs: increasing(xs),
    "IncreasingStrict": lambda *xs: increasing(xs, strict=True),
    "Inverse": inverse,
    "LexChainLess": lambda *rows: And(lex_less(a, b) for a, b in pairwise(rows)),
    "LexChainLessEq": lambda *rows: And(lex_leq(a, b) for a, b in pairwise(rows)),
    "LexLess": lex_less,
    "LexLessEq": lex_leq,
    "MDD": diagram,
    "NegativeTable": lambda xs, rows: ~_table(xs, rows),
    "NoOverlap": _no_overlap,
    "NoOverlapOptional": lambda *args: _no_overlap(*args[:-1], present=args[-1]),
    "Precedence": _precedence,
    "Regular": automaton,
    "ShortTable": short_table,
    "Table": _table,
    "Xor": lambda *conditions: odd(_terms(conditions)),
    # Those of its XCSP3 reader.
    "AllDifferentLists": lambda *rows: all_different_rows(rows),
    "DynamicCumulative": _cumulative,
    "IfThenElseNum": if_then_else,
    "InverseOne": lambda xs: inverse(xs, xs),
    "NegativeShortTable": lambda xs, rows: ~short_table(xs, rows),
    "NoOverlap2d": _rectangles,
    "NotInDomain": lambda x, values: ~one_of(x, values),
    "SafeOnlyInverse": channel,
    "SubCircuit": lambda *xs: subcircuit(xs),
}

#: From a node and its operands, the arguments of those that need more than these.
ARGUMENTS: dict[str, Any] = {
    "GlobalCardinalityCount": lambda node, *operands: [*operands, node.closed],
    "MDD": lambda node, xs: [
        xs,
        [(at, value, to) for at, arcs in node.mapping.items() for value, to in arcs.items()],
        node.root_node,
    ],
    "Regular": lambda node, xs, *_: [xs, *node.args[1:]],  # A state that is a tuple stays one.
}
