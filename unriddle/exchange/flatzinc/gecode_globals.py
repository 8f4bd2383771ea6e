"""The global constraints that Gecode takes whole, under its own names."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from ...constraints.automata import Regular
from ...constraints.counting import NValue
from ...constraints.difference import AllDifferent
from ...constraints.lexicographic import LexLeq, LexLess
from ...constraints.ordering import ValuePrecedence
from ...constraints.packing import BinPacking, NoOverlap2d
from ...constraints.permutations import Circuit, Inverse
from ...constraints.scheduling import Cumulative, OptionalCumulative, OptionalNoOverlap
from ...constraints.tables import Table, rows_within
from ...core.domain import Domain
from ...core.expressions import Expr
from ...core.limits import MAX_TERMS
from ...lowering.flat import Clause, Native
from ...lowering.posters import Poster
from ...runtime.errors import Declined
from .primitives import Writer, spelt_set


def _all_different(writer: Writer, native: Native) -> None:
    seen: set[int] = set()
    variables = []
    for variable in native.variables:  # Gecode refuses the same variable twice.
        variables.append(writer.shifted(variable, 0, copy=variable in seen))
        seen.add(variable)
    if any(native.offsets):
        writer.post(
            "all_different_offset", native.offsets, writer.numbers(variables), level=writer.level
        )
    else:
        writer.post("all_different_int", writer.numbers(variables), level=writer.level)


def _table(writer: Writer, native: Native) -> None:
    domains = [writer.domains[variable] for variable in native.variables]
    rows = rows_within(native.node.rows.ordered, domains)
    if not rows:
        return writer.clause(Clause([]))
    return writer.post(
        "gecode_table_int",
        writer.numbers(native.variables),
        [cell for row in rows for cell in row],
    )


def _regular(writer: Writer, native: Native) -> None:
    moves = native.node.moves
    letters = Domain.of(value for out in moves for value in out)
    lo, hi = letters.lo, letters.hi
    if (hi - lo) * len(moves) > MAX_TERMS or max(-lo, hi) > MAX_TERMS:
        raise Declined("an automaton's values are too far apart for Gecode's table of moves")
    xs = writer.numbers(writer.shifted(variable, 1 - lo) for variable in native.variables)
    following = [out.get(value, -1) + 1 for out in moves for value in range(lo, hi + 1)]
    final = spelt_set(Domain.of(native.node.accepting).shifted(1))
    writer.post("gecode_regular", xs, len(moves), hi - lo + 1, following, 1, final)


def _circuit(writer: Writer, native: Native) -> None:
    writer.post("gecode_circuit", 0, writer.numbers(native.variables), level=writer.level)


def _inverse(writer: Writer, native: Native) -> None:
    xs, ys = map(writer.numbers, native.groups())
    writer.post("inverse_offsets", xs, 0, ys, 0, level=writer.level)


def _cumulative(writer: Writer, native: Native) -> None:
    *columns, capacity = native.groups()
    writer.post("cumulatives", *map(writer.numbers, columns), writer.number(capacity))


def _optional_no_overlap(writer: Writer, native: Native) -> None:
    starts, durations, present = native.groups()
    writer.post(
        "gecode_schedule_unary_optional",
        writer.numbers(starts),
        _constants(writer, durations),
        _flags(writer, present),
    )


def _optional_cumulative(writer: Writer, native: Native) -> None:
    starts, durations, demands, capacity, present = native.groups()
    writer.post(
        "gecode_schedule_cumulative_optional",
        writer.numbers(starts),
        _constants(writer, durations),
        _constants(writer, demands),
        _flags(writer, present),
        writer.domains[capacity].lo,
    )


def _no_overlap_2d(writer: Writer, native: Native) -> None:
    xs, ys, widths, heights = map(writer.numbers, native.groups())
    writer.post("gecode_nooverlap", xs, widths, ys, heights)


def _bin_packing(writer: Writer, native: Native) -> None:
    bins, sizes, loads = native.groups()
    writer.post(
        "gecode_bin_packing_load",
        writer.numbers(loads),
        writer.numbers(bins),
        _constants(writer, sizes),
        0,
    )


def _value_precedence(writer: Writer, native: Native) -> None:
    for earlier, later in pairwise(native.node.values):
        writer.post("gecode_precede", writer.numbers(native.variables), earlier, later)


def _nvalue(writer: Writer, native: Native) -> None:
    writer.post(
        "nvalue", writer.number(native.variables[-1]), writer.numbers(native.variables[:-1])
    )


def _lexicographic(writer: Writer, native: Native) -> None:
    name = "array_int_lq" if native.node.allows_tie else "array_int_lt"
    writer.post(name, *map(writer.numbers, native.groups()))


def _constants(writer: Writer, variables: list[int]) -> list[int]:
    return [writer.domains[variable].lo for variable in variables]


def _flags(writer: Writer, variables: list[int]) -> str:
    return f"[{', '.join(map(writer.flag, variables))}]"


def _are_fixed(*amounts: Expr) -> bool:
    """Gecode holds the demand of an empty task, and can stall on amounts that vary."""
    return all(0 < amount.lo == amount.hi for amount in amounts)


def _suits_cumulative(node: Cumulative) -> bool:
    _, durations, demands, _ = node.grouped(node.args)
    return _are_fixed(*durations) and all(demand.lo == demand.hi for demand in demands)


def _suits_optional_cumulative(node: OptionalCumulative) -> bool:
    """It fails outright on a demand above the capacity, even that of an absent task."""
    _, durations, demands, capacity, _ = node.grouped(node.args)
    return _are_fixed(*durations, *demands, capacity) and all(x.lo <= capacity.lo for x in demands)


def _has_fixed_amounts(node: OptionalNoOverlap | BinPacking) -> bool:
    return all(groups := node.grouped(node.args)) and _are_fixed(*groups[1])


def _has_equal_lengths(node: LexLeq) -> bool:
    return 2 * len(node.grouped(node.args)[0]) == len(node.args)


GECODE_POSTERS: dict[type, Callable[[Writer, Any], None]] = {
    AllDifferent: Poster(_all_different, offsets=True),
    Table: _table,
    Regular: _regular,
    Circuit: _circuit,
    Inverse: _inverse,
    Cumulative: Poster(_cumulative, when=_suits_cumulative),
    OptionalCumulative: Poster(_optional_cumulative, when=_suits_optional_cumulative),
    OptionalNoOverlap: Poster(_optional_no_overlap, when=_has_fixed_amounts),
    NoOverlap2d: _no_overlap_2d,
    BinPacking: Poster(_bin_packing, when=_has_fixed_amounts),
    ValuePrecedence: Poster(
        _value_precedence, when=lambda node: all(abs(value) < 2**30 for value in node.values)
    ),
    NValue: _nvalue,
    **dict.fromkeys([LexLeq, LexLess], Poster(_lexicographic, when=_has_equal_lengths)),
}
