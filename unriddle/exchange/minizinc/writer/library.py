"""Our global constraints as calls on MiniZinc's library, where the two can be made to agree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ....constraints.automata import Regular
from ....constraints.counting import Cardinality, NValue
from ....constraints.difference import AllDifferent, AllDifferentExcept, AllEqual
from ....constraints.lexicographic import LexLeq, LexLess
from ....constraints.ordering import Increasing, ValuePrecedence
from ....constraints.packing import BinPacking, NoOverlap2d
from ....constraints.permutations import Circuit, Inverse
from ....constraints.scheduling import Cumulative, NoOverlap, OptionalCumulative, OptionalNoOverlap
from ....constraints.selection import maximum
from ....constraints.tables import Table, rows_within
from ....core.arithmetic import IfThenElse
from ....core.codes import CodeConstant, names_in
from ....core.conditions import And
from ....core.domain import Domain
from ....core.expressions import Condition, Constant, Expr, Term, as_term
from ....core.numbers import Bounds
from .workarounds import is_wide, weighs_conditions

# The library decomposes some constraints into a part for each value from the least to the greatest.
_WIDEST = 10_000


class Call(Condition):
    """One of the library's predicates. By default, the file to include has the same name."""

    def __init__(self, name: str, *args: Expr, file: str = "") -> None:
        super().__init__(args)
        self.name, self.file = name, file or name


class Argument(Expr):
    """An operand of a Call that is not a number."""

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return 0, 0


class Listed(Argument):
    """An array, whose indices start at `first` if that matters."""

    def __init__(self, terms: Iterable[Term], first: int | None = None) -> None:
        super().__init__(map(as_term, terms))
        self.first = first


class Optional(Argument):
    """Its operands are a condition, and a term that is absent unless that holds."""


class Bounded(Argument):
    """Its one operand, with a name and bounds. MiniZinc may work out looser ones, and refuse it."""


class Values(Argument):
    """A set of constants."""

    def __init__(self, values: Domain, names: dict[int, Any]) -> None:
        super().__init__([])
        self.values, self.names = values, names


class Matrix(Argument):
    """Rows of constants, with the named values of each column."""

    def __init__(
        self, stem: str, rows: Sequence[Sequence[int]], names: Sequence[dict[int, Any]]
    ) -> None:
        super().__init__([])
        self.stem, self.rows, self.names = stem, rows, names


def as_call(node: Any, *, required: bool) -> Expr | None:
    """A condition with calls in it that means the same, if there is one for this use."""
    spell = (_REQUIRED if required else _REIFIABLE).get(type(node))
    return spell(node) if spell and node.args and (required or _reifies_well(node)) else None


def _reifies_well(node: Expr) -> bool:
    """MiniZinc 2.6 can crash on only two terms, or on a constant in `all_different_except`."""
    if isinstance(node, AllDifferentExcept) and any(x.lo == x.hi for x in node.args):
        return False
    return len(node.args) > 2 and not any(map(weighs_conditions, node.args))


def _parallel(*groups: Iterable[Term]) -> list[Listed]:
    """Arrays that must have the same indices."""
    return [Listed(group, 1) for group in groups]


def _hull(terms: Sequence[Expr]) -> Domain:
    return Domain.between(min(x.lo for x in terms), max(x.hi for x in terms))


def _constants(values: Iterable[int], beside: Sequence[Expr]) -> list[Expr]:
    names = names_in(beside)
    return [CodeConstant(v, names[v]) if v in names else Constant(v) for v in values]


def _at_least(least: int, terms: Iterable[Expr]) -> list[Expr]:
    return [x if x.lo >= least else maximum([x, least]) for x in terms]


def _all_different_except(node: AllDifferentExcept) -> Expr | None:
    if (hull := _hull(node.args)).size > _WIDEST:
        return None
    ignored = Values(node.ignoring & hull, names_in(node.args))
    return Call("all_different_except", Listed(node.args), ignored)


def _lexicographic(node: LexLeq) -> Expr | None:
    xs, ys = node.grouped(node.args)
    if not (common := min(len(xs), len(ys))):
        return None
    name = "lex_lesseq" if node.allows_tie else "lex_less"
    return Call(name, Listed(xs[:common]), Listed(ys[:common]))


def _table(node: Table) -> Expr | None:
    """Tables share their rows, unless those have numbers that may be too large."""
    rows = node.rows.ordered
    if any(max(-column.lo, column.hi) > _WIDEST for column in node.rows.columns):
        rows = rows_within(rows, [_hull([x]) for x in node.args])
    names = [names_in([x]) for x in node.args]
    return Call("table", Listed(node.args, 1), Matrix("rows", rows, names)) if rows else None


def _regular(node: Regular) -> Expr | None:
    """The library counts states and letters from 1. State 0 rejects."""
    alphabet = Domain.of(value for out in node.moves for value in out) & _hull(node.args)
    letters = range(alphabet.lo, alphabet.hi + 1)
    if not node.ordinary or not 0 < alphabet.hi + 1 - alphabet.lo <= 100 + 2 * alphabet.size:
        return None
    moves = [[out.get(letter, -1) + 1 for letter in letters] for out in node.moves]
    return Call(
        "regular",
        Listed(x if alphabet.lo == 1 else x + (1 - alphabet.lo) for x in node.args),
        Constant(len(moves)),
        Constant(len(letters)),
        Matrix("moves", moves, [{}] * len(letters)),
        Constant(1),
        Values(Domain.of(node.accepting).shifted(1), {}),
    )


def _starts(starts: Sequence[Expr], present: Sequence[Expr] | None = None) -> Sequence[Expr]:
    return starts if present is None else [*map(Optional, zip(present, starts, strict=True))]


def _would_be_listed(starts: Sequence[Expr], presence: Sequence[object]) -> bool:
    """MiniZinc adds 0 to the domain of an optional start, which may make a hole in it."""
    return bool(presence) and any(map(is_wide, starts))


def _disjunctive(node: NoOverlap) -> Expr | None:
    starts, durations, *presence = node.grouped(node.args)
    if _would_be_listed(starts, presence):
        return None
    arrays = _parallel(_starts(starts, *presence), _at_least(0, durations))
    return Call("disjunctive", *arrays, file="disjunctive_opt" if presence else "")


def _cumulative(node: Cumulative) -> Expr | None:
    starts, durations, demands, capacity, *presence = node.grouped(node.args)
    if not starts or _would_be_listed(starts, presence) or any(x.lo < 0 for x in demands):
        return None
    # Gecode holds the demand of an empty task.
    demands = [
        need if length.lo > 0 else IfThenElse([length > 0, need, Constant(0)])
        for length, need in zip(durations, demands, strict=True)
    ]
    amounts = (
        [Bounded([x]) if x.args else x for x in xs] for xs in (_at_least(0, durations), demands)
    )
    arrays = _parallel(_starts(starts, *presence), *amounts)
    call = Call("cumulative", *arrays, capacity, file="cumulative_opt" if presence else "")
    return call if capacity.lo >= 0 else And([capacity >= 0, call])


def _diffn(node: NoOverlap2d) -> Expr:
    xs, ys, widths, heights = node.grouped(node.args)
    arrays = _parallel(xs, ys, _at_least(0, widths), _at_least(0, heights))
    return Call("diffn" if node.ordinary else "diffn_nonstrict", *arrays)


def _bin_packing(node: BinPacking) -> Expr | None:
    bins, sizes, loads = node.grouped(node.args)
    if not bins or not loads or not all(0 <= size.lo == size.hi for size in sizes):
        return None
    return Call("bin_packing_load", Listed(loads, 0), *_parallel(bins, [x.lo for x in sizes]))


def _cardinality(node: Cardinality) -> Expr | None:
    xs, counts = node.grouped(node.args)
    if not xs or _hull(xs).size > _WIDEST:
        return None
    parts: list[Expr] = []
    if counts:
        cover = _constants(node.counted, xs)
        parts.append(Call("global_cardinality", *_parallel(xs, cover, counts)))
    if ranges := node.ranges:
        allowed = [
            Domain.of(n for n in range(len(xs) + 1) if n in each) for each in ranges.values()
        ]
        if any(len(each.intervals) != 1 for each in allowed):
            return None
        # Its newer name, global_cardinality, is hidden by Gecode 6.2's library.
        arrays = _constants(ranges, xs), [n.lo for n in allowed], [n.hi for n in allowed]
        parts.append(Call("global_cardinality_low_up", *_parallel(xs, *arrays)))
    return And(parts)


def _nvalue(node: NValue) -> Expr | None:
    *xs, count = node.args
    return Call("nvalue", count, Listed(xs)) if _hull(xs).size <= _WIDEST else None


def _value_precede_chain(node: ValuePrecedence) -> Expr | None:
    chain = _constants(node.values, node.args)
    if len(chain) < 2 or _hull([*chain, *node.args]).size > _WIDEST:
        return None
    return Call("value_precede_chain", *_parallel(chain, node.args))


_REIFIABLE: dict[type, Callable[[Any], Expr | None]] = {
    AllDifferent: lambda node: Call("all_different", Listed(node.args)),
    AllDifferentExcept: _all_different_except,
    AllEqual: lambda node: Call("all_equal", Listed(node.args)),
    Increasing: lambda node: Call("strictly_" * node.strict + "increasing", Listed(node.args)),
    LexLeq: _lexicographic,
    LexLess: _lexicographic,
}
_REQUIRED: dict[type, Callable[[Any], Expr | None]] = _REIFIABLE | {
    Table: _table,
    Regular: _regular,
    Circuit: lambda node: Call("circuit", Listed(node.args, 0)) if node.ordinary else None,
    Inverse: lambda node: Call("inverse", *(Listed(xs, 0) for xs in node.grouped(node.args))),
    NoOverlap: _disjunctive,
    OptionalNoOverlap: _disjunctive,
    Cumulative: _cumulative,
    OptionalCumulative: _cumulative,
    NoOverlap2d: _diffn,
    BinPacking: _bin_packing,
    Cardinality: _cardinality,
    NValue: _nvalue,
    ValuePrecedence: _value_precede_chain,
}
