"""Things that must fit: rectangles in a plane, and items in bins."""

from __future__ import annotations

import operator
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Any

from ..core.arithmetic import Sum
from ..core.codes import names_in, spelt_value
from ..core.conditions import And, Or
from ..core.enumerations import (
    Comparables,
    Enumeration,
    numbering_of,
)
from ..core.expressions import Constant, Expr, Term, as_term
from ..core.operands import as_terms, leaves_of
from ..core.types import Condition, Conditions, Terms
from ..runtime.errors import ModelError
from .base import Constraint, Refutable, examples, listed, same_length
from .occurrences import takers_of
from .scheduling import Cumulative, OptionalCumulative, WithPresence, only_present, presence_of
from .selection import maximum

# A product past this would make CP-SAT do without its presolve.
_LARGEST_AREA = 2**31


class NoOverlap2d(Refutable, parameters=[]):
    """The operands are the xs, the ys, the widths and the heights."""

    function = "no_overlap_2d"

    @property
    def ordinary(self) -> bool:
        _, _, widths, heights, *_ = self.grouped(self.args)
        return bool(self.args) and all(size.lo > 0 for size in (*widths, *heights))

    def violated(self, values: Sequence[int | None]) -> bool:
        """It sweeps from left to right, past the rectangles that have ended."""
        groups = self.grouped(values)
        present = only_present(zip(*groups[:4], strict=True), *groups[4:])
        known = (each for each in present if None not in each)
        crossing: list[tuple[int, int, int]] = []
        for x, y, width, height in sorted(each for each in known if min(each[2:]) > 0):
            crossing = [each for each in crossing if each[0] > x]
            if any(bottom < y + height and y < top for _, bottom, top in crossing):
                return True
            crossing.append((x + width, y, y + height))
        return False

    def decompose(self) -> Expr:
        rectangles = [
            (x, y, x + w, y + h, [size <= 0 for size in (w, h) if size.lo <= 0] + [~p for p in on])
            for x, y, w, h, *on in zip(*self.grouped(self.args), strict=True)
            if w.hi > 0 and h.hi > 0
        ]
        return And(
            Or([right <= u, far <= x, top <= v, high <= y, *empty, *void])
            for (x, y, right, top, empty), (u, v, far, high, void) in combinations(rectangles, 2)
        )

    def projections(self) -> list[Expr]:
        """What follows, if it is ordinary: seen along either axis, they share the other."""
        xs, ys, widths, heights, *presence = self.grouped(self.args)
        wide, high = (
            maximum(map(operator.add, starts, sizes)) - min(start.lo for start in starts)
            for starts, sizes in ((xs, widths), (ys, heights))
        )
        areas = [w.lo * h.lo for w, h in zip(widths, heights, strict=True)]
        area = Sum(presence[0], areas) if presence else sum(areas)
        resource = OptionalCumulative if presence else Cumulative
        return [
            resource(xs, widths, heights, high, *presence),
            resource(ys, heights, widths, wide, *presence),
            *([wide * high >= area] if wide.hi * high.hi < _LARGEST_AREA else []),
        ]


class OptionalNoOverlap2d(WithPresence, NoOverlap2d, parameters=[]):
    """The operands are those of NoOverlap2d, and then whether each rectangle is present."""

    def decompose(self) -> Expr:
        """Few back ends take it whole, and the pairs alone cannot see that too much is present."""
        return And([super().decompose(), *(self.projections() if self.ordinary else [])])


class BinPacking(Constraint, parameters=[]):
    """The operands are the bins, the sizes and the loads."""

    function = "bin_packing"

    def meaning(self, values: Sequence[int]) -> bool:
        bins, sizes, loads = self.grouped(values)
        totals = [0] * len(loads)
        for chosen, size in zip(bins, sizes, strict=True):
            if not 0 <= chosen < len(loads):
                return False
            totals[chosen] += size
        return totals == list(loads)

    def decompose(self) -> Expr:
        bins, sizes, loads = self.grouped(self.args)
        rules = [(x >= 0) & (x < len(loads)) for x in bins]
        for number, items in takers_of(bins, range(len(loads))).items():
            parts = [sizes[item] * (bins[item] == number) for item in items]
            rules.append(loads[number] == Sum(parts, [1] * len(parts)))
        # It follows from the rest, but lets a search see early that too much room is wasted.
        rules.append(Sum(loads, [1] * len(loads)) == Sum(sizes, [1] * len(sizes)))
        return And(rules)

    def spell(self, args: Sequence[str]) -> str:
        if len(args) != len(self.args) or not (names := names_in(self.grouped(self.args)[0])):
            return super().spell(args)
        bins, sizes, loads = self.grouped(args)
        by_name = ", ".join(f"{spelt_value(code, names)}: {loads[code]}" for code in names)
        return f"bin_packing({listed(bins)}, {listed(sizes)}, {{{by_name}}})"


@examples(
    (([0, 2], [0, 1], [2, 1], [2, 2]), True),
    (([0, 1], [0, 1], [2, 0], [2, 2]), True),
    (([], [], [], []), True),
    (([0, 1], [0, 1], [2, 1], [2, 2]), False),
    (([0, 1], [0, 1], [2, 1], [2, 2], [True, False]), True),
    (([0, 1], [0, 1], [2, 0], [2, 2], [True, True]), True),
    (([], [], [], [], []), True),
    (([0, 1], [0, 1], [2, 1], [2, 2], [True, True]), False),
)
def no_overlap_2d(
    xs: Terms, ys: Terms, widths: Terms, heights: Terms, *, present: Conditions | None = None
) -> Condition:
    """The condition that no two rectangles overlap. They may touch.

    Args:
        xs, ys: A term for each rectangle: its corner with the least x and y.
        widths, heights: A term for each. If either is 0 or less, it conflicts with nothing.
        present: A condition for each. Where it is false, the rectangle takes no room.

    >>> from unriddle import Model, count, no_overlap_2d
    >>> model = Model()
    >>> xs, ys = model.int_array("x", 2, 0, 1), model.int_array("y", 2, 0, 0)
    >>> model.add(no_overlap_2d(xs, ys, widths=[1, 1], heights=[2, 2]))
    >>> count(model)
    2
    >>> model = Model()
    >>> packed = model.bool_array("packed", 2)
    >>> model.add(no_overlap_2d([0, 1], [0, 1], [2, 2], [2, 2], present=packed))
    >>> count(model)  # Either of them, or neither.
    3
    """
    columns = {"xs": xs, "ys": ys, "widths": widths, "heights": heights}
    terms = {name: as_terms(column, "no_overlap_2d") for name, column in columns.items()}
    same_length("no_overlap_2d", **terms)
    if present is None:
        return NoOverlap2d(*terms.values())
    return OptionalNoOverlap2d(
        *terms.values(), presence_of(present, "no_overlap_2d", xs=terms["xs"])
    )


@examples(
    (([1, 1], [2, 1], [0, 3]), True),
    (([], [], [0]), True),
    (([], [], []), True),
    (([0], [2], [1, 1]), False),
    (([1], [0], [0]), False),
)
def bin_packing(bins: Comparables, sizes: Terms, loads: Terms | Mapping[Any, Term]) -> Condition:
    """The condition that item `i` is in bin `bins[i]`, and each load is the total in its bin.

    Args:
        bins: A term for each item: the number of its bin, counted from 0; or its name.
        sizes: A term for each item.
        loads: A term for each bin, whose range is what the bin may hold. If the bins have names,
            this is a dict with a key for each.

    >>> from unriddle import Model, bin_packing, solve
    >>> model = Model()
    >>> bins, loads = model.int_array("bins", 3, 0, 1), model.int_array("loads", 2, 0, 5)
    >>> model.add(bin_packing(bins, [2, 5, 3], loads), bins[0] == 0)
    >>> solve(model).solution[bins]
    [0, 1, 0]
    """
    chosen, amounts = leaves_of(bins, "bin_packing"), as_terms(sizes, "bin_packing")
    same_length("bin_packing", bins=chosen, sizes=amounts)
    given = loads.values() if isinstance(loads, Mapping) else loads
    if isinstance(loads, int | Expr) or (
        isinstance(given, Collection) and range in map(type, given)
    ):
        raise ModelError(
            "bin_packing takes a term for each bin's load, whose range is what the bin may hold: "
            'declare them, as in model.int_array("loads", number_of_bins, 0, capacity)'
        )
    numbering = numbering_of(chosen, "bin_packing")
    if isinstance(numbering, Enumeration):
        totals = _by_code(loads, numbering)
    else:
        totals = as_terms(loads if chosen else given, "bin_packing")
    return BinPacking([*map(numbering.term, chosen)], amounts, totals)


def _by_code(loads: Any, bins: Enumeration) -> list[Expr]:
    """A code that is no bin's gets an empty one."""
    if not isinstance(loads, Mapping) or any(name not in loads for name in bins.codes):
        raise ModelError(f"these bins have names, so their loads are a dict with the keys {bins}")
    by_code = {bins.code(name): as_term(load) for name, load in loads.items()}
    return [by_code.get(code, Constant(0)) for code in range(max(by_code) + 1)]
