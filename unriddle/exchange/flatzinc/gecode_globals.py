"""The global constraints that Gecode takes whole, under its own names."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, pairwise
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
    variables: dict[int, None] = {}
    for variable in native.variables:  # Gecode refuses the same variable twice.
        variables[writer.shifted(variable, 0, copy=variable in variables)] = None
    xs = writer.numbers(variables)
    if any(native.offsets):
        writer.post("all_different_offset", native.offsets, xs, level=writer.level)
    else:
        writer.post("all_different_int", xs, level=writer.level)


def _table(writer: Writer, native: Native) -> None:
    domains = [writer.domains[variable] for variable in native.variables]
    if rows := rows_within(native.node.rows.ordered, domains):
        writer.post("gecode_table_int", writer.numbers(native.variables), [*chain(*rows)])
    else:
        writer.clause(Clause([]))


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
    writer.post("cumulatives", *_spelt(writer, native, "IIIi"))


def _optional_no_overlap(writer: Writer, native: Native) -> None:
    writer.post("gecode_schedule_unary_optional", *_spelt(writer, native, "INB"))


def _optional_cumulative(writer: Writer, native: Native) -> None:
    *tasks, capacity, present = _spelt(writer, native, "INNnB")
    writer.post("gecode_schedule_cumulative_optional", *tasks, present, capacity)


def _no_overlap_2d(writer: Writer, native: Native) -> None:
    xs, ys, widths, heights = map(writer.numbers, native.groups())
    writer.post("gecode_nooverlap", xs, widths, ys, heights)


def _bin_packing(writer: Writer, native: Native) -> None:
    bins, sizes, loads = _spelt(writer, native, "INI")
    writer.post("gecode_bin_packing_load", loads, bins, sizes, 0)


def _value_precedence(writer: Writer, native: Native) -> None:
    for earlier, later in pairwise(native.node.values):
        writer.post("gecode_precede", writer.numbers(native.variables), earlier, later)


def _nvalue(writer: Writer, native: Native) -> None:
    *xs, count = native.variables
    writer.post("nvalue", writer.number(count), writer.numbers(xs))


def _lexicographic(writer: Writer, native: Native) -> None:
    name = "array_int_lq" if native.node.allows_tie else "array_int_lt"
    writer.post(name, *map(writer.numbers, native.groups()))


def _spelt(writer: Writer, native: Native, kinds: str) -> Iterator[str]:
    """Its groups of operands. `kinds` has a letter for each, as a `Builtin`'s does."""
    spellings = {"i": writer.number, "b": writer.flag, "n": writer.constant}
    for kind, group in zip(kinds, native.groups(), strict=True):
        spell = spellings[kind.lower()]
        yield spell(group) if kind.islower() else f"[{', '.join(map(spell, group))}]"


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
