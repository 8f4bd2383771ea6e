"""The global constraints that Gecode takes whole, under its own names."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, pairwise
from typing import Any

from ...constraints.automata import Regular
from ...constraints.counting import NValue
from ...constraints.difference import AllDifferent
from ...constraints.lexicographic import LexLeq, LexLess
from ...constraints.ordering import ValuePrecedence
from ...constraints.packing import BinPacking, NoOverlap2d, OptionalNoOverlap2d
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


def _value_precedence(writer: Writer, native: Native) -> None:
    for earlier, later in pairwise(native.node.values):
        writer.post("gecode_precede", writer.numbers(native.variables), earlier, later)


def _nvalue(writer: Writer, native: Native) -> None:
    *xs, count = native.variables
    writer.post("nvalue", writer.number(count), writer.numbers(xs))


def _call(form: str, kinds: str, when: Callable[[Any], bool] | None = None) -> Poster:
    """Posts one call, whose `form` has a place for each group of operands.

    `kinds` has a letter for each group, as a `Builtin`'s does.
    """

    def post(writer: Writer, native: Native) -> None:
        spellings, groups = {"i": writer.number, "b": writer.flag, "n": writer.constant}, []
        for kind, group in zip(kinds, native.groups(), strict=True):
            spell = spellings[kind.lower()]
            groups.append(spell(group) if kind.islower() else f"[{', '.join(map(spell, group))}]")
        writer.constraints.append(f"constraint {form.format(*groups, level=writer.level)};")

    return Poster(post, when=when)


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
    Circuit: _call("gecode_circuit(0, {}){level}", "I"),
    Inverse: _call("inverse_offsets({}, 0, {}, 0){level}", "II"),
    Cumulative: _call("cumulatives({}, {}, {}, {})", "IIIi", _suits_cumulative),
    OptionalCumulative: _call(
        "gecode_schedule_cumulative_optional({0}, {1}, {2}, {4}, {3})",
        "INNnB",
        _suits_optional_cumulative,
    ),
    OptionalNoOverlap: _call(
        "gecode_schedule_unary_optional({}, {}, {})", "INB", _has_fixed_amounts
    ),
    NoOverlap2d: _call("gecode_nooverlap({0}, {2}, {1}, {3})", "IIII"),
    # Only the pairs: Gecode cannot take the implied cumulatives whole, and their parts slow it.
    OptionalNoOverlap2d: Poster(
        lambda writer, native: None, implied=lambda node: [NoOverlap2d.decompose(node)]
    ),
    BinPacking: _call("gecode_bin_packing_load({2}, {0}, {1}, 0)", "INI", _has_fixed_amounts),
    ValuePrecedence: Poster(
        _value_precedence, when=lambda node: all(abs(value) < 2**30 for value in node.values)
    ),
    NValue: _nvalue,
    LexLeq: _call("array_int_lq({}, {})", "II", _has_equal_lengths),
    LexLess: _call("array_int_lt({}, {})", "II", _has_equal_lengths),
}
