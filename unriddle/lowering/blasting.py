"""*Bit-blasting*: lowers words to logic gates, with a literal for each bit.

Only the bits that are needed are made, so a product that is cut to 32 bits has no higher ones. A
term that has no gates of its own is an *input*. It is lowered as usual, and then split into bits.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, final

from ..constraints.bits import BitAnd, BitOr
from ..constraints.selection import Extremum
from ..core.arithmetic import (
    Absolute,
    Element,
    IfThenElse,
    LeftShift,
    Power,
    Product,
    Quotient,
    Remainder,
    RightShift,
    Sum,
)
from ..core.conditions import Comparison
from ..core.expressions import Constant, Expr
from ..core.walks import identity, postorder
from ..runtime.clock import Clock
from .builder import Builder
from .forms import Form
from .gates import FALSE, TRUE, Weighted, weighted
from .wiring import Wiring
from .words import has_gates, is_on_bits, is_power_of_two, is_wide, place_values, width

_LARGEST: Final = 1 << 60


@final
class Blaster:
    def __init__(
        self, builder: Builder, clock: Clock, words: dict[int, Expr], lower: Callable[[Expr], Form]
    ) -> None:
        """`lower` gives the form of an input."""
        self.wiring, self.words, self.lower = Wiring(builder, clock), words, lower
        self.gates = self.wiring.gates
        self.room = (builder.largest or _LARGEST) // 4
        # These go by a node's identity.
        self._bits: dict[int, list[int]] = {}  # As many of its lowest as have been needed.
        self._simpler: dict[int, Expr] = {}
        self._kept_alive: list[Expr] = []

    def takes(self, node: Expr) -> bool:
        """Whether a term or a comparison is to be lowered here. It must then be total."""
        is_wanted = is_on_bits(node) or identity(node) in self.words or self.is_too_large(node)
        return is_wanted and (isinstance(node, Comparison) or self._has_gates(node))

    def is_too_large(self, node: Expr) -> bool:
        """Whether the back end might not hold its value, or an operand's."""
        return any(max(-each.lo, each.hi) > self.room for each in (node, *node.args))

    def inputs(self, node: Expr) -> list[Expr]:
        """Those of a node that it takes."""

        def below(each: Expr) -> Sequence[Expr]:
            is_open = each is node or (identity(each) not in self._bits and self._has_gates(each))
            return self._simplified(each).args if is_open else ()

        return [each for each in postorder([node], below)[:-1] if not self._has_gates(each)]

    def form(self, term: Expr) -> Form:
        bits = self._lowest(term, width(term.lo, term.hi))
        return self.wiring.form(list(zip(place_values(term.lo, term.hi), bits, strict=True)))

    def literal(self, node: Comparison) -> int:
        left, right = self._sides(node)
        if node.relation in ("<", "<="):
            truth = self.gates.less(left, right, or_equal=node.relation == "<=")
        else:
            differs = self.gates.any_of(list(map(self.gates.xor, left, right)))
            truth = differs if node.relation == "!=" else -differs
        return self.wiring.literal(truth)

    def require(self, node: Comparison) -> None:
        if node.relation == "==":
            self.wiring.equate(*self._sides(node))
        else:
            self.wiring.builder.clause([self.literal(node)])

    def _sides(self, node: Comparison) -> tuple[list[int], list[int]]:
        """As many bits for each. A sign is flipped, so that they compare as if unsigned."""
        a, b = node.args[0], node.args[1]
        count = width(lo := min(a.lo, b.lo), max(a.hi, b.hi))
        left, right = self._lowest(a, count), self._lowest(b, count)
        if lo < 0:
            left[-1], right[-1] = -left[-1], -right[-1]
        return left, right

    def _has_gates(self, node: Expr) -> bool:
        """A division's gates are many, and the rest of these do well on bounds if they fit."""
        if not node.total or has_gates(node):
            return node.total
        if isinstance(node, (Quotient, Remainder)):
            return node.args[0].lo >= 0 and node.args[1].lo > 0 and self.is_too_large(node)
        return isinstance(node, (Absolute, Power, Extremum)) and self.is_too_large(node)

    def _simplified(self, node: Expr) -> Expr:
        if identity(node) not in self._simpler:
            self._kept_alive.append(node)
            self._simpler[identity(node)] = _simplified(node)
        return self._simpler[identity(node)]

    def _lowest(self, root: Expr, count: int) -> list[int]:
        """So many of a term's bits. A chain of rounds is deep, so this does not recurse."""
        self.wiring.note_rule()
        stack = [(root, count)]
        while stack:
            node, wanted = stack[-1]
            if not self._lacks(node, wanted):
                stack.pop()
                continue
            wanted = min(wanted, width(node.lo, node.hi))
            if not self._has_gates(node):
                self._kept_alive.append(node)
                terms = self.wiring.terms(self.lower(node))
                self._bits[identity(node)] = self.gates.modular(terms, width(node.lo, node.hi))
                continue
            simpler = self._simplified(node)
            needs = list(zip(simpler.args, _needs(simpler, wanted), strict=True))
            if missing := [need for need in needs if self._lacks(need[0], need[1])]:
                stack += missing[::-1]
            else:
                self._bits[identity(node)] = self._worked_out(simpler, needs, wanted)
        return self._known(root, count)

    def _lacks(self, node: Expr, count: int) -> bool:
        return len(self._bits.get(identity(node), [])) < min(count, width(node.lo, node.hi))

    def _known(self, node: Expr, count: int) -> list[int]:
        """Past its width, each bit is its sign."""
        bits = self._bits.get(identity(node), [])[:count]
        return bits + [bits[-1] if bits and node.lo < 0 else FALSE] * (count - len(bits))

    def _weighted(self, node: Expr, count: int) -> Weighted:
        values = place_values(node.lo, node.hi)[:count]
        return list(zip(values, self._known(node, len(values)), strict=True))

    def _worked_out(self, node: Expr, needs: list[tuple[Expr, int]], count: int) -> list[int]:
        gates = self.gates
        if isinstance(node, Sum):
            addends = [
                [(factor * value, bit) for value, bit in self._weighted(arg, needed)]
                for factor, (arg, needed) in zip(node.weights, needs, strict=True)
            ]
            # Search can reason on a count through its subtotals, so that is added up in pairs.
            while len(addends) > 2 and not is_wide(node):
                pairs = range(0, len(addends), 2)
                addends = [
                    weighted(gates.modular(_joined(addends[n : n + 2]), count)) for n in pairs
                ]
            return gates.modular([(node.constant, TRUE), *_joined(addends)], count)
        if isinstance(node, Product):
            left, right = [self._weighted(arg, count) for arg in node.args]
            return gates.multiplied(left, right, count)
        first, *rest = [self._known(arg, needed) for arg, needed in needs]
        if isinstance(node, LeftShift):
            return gates.shifted(first + [FALSE] * (count - len(first)), rest[0], -1, FALSE)
        if isinstance(node, RightShift):
            shifted = gates.shifted(first, rest[0], 1, first[-1])
            return (shifted + [first[-1]] * count)[:count]
        if isinstance(node, IfThenElse):
            return [gates.either(first[0], a, b) for a, b in zip(rest[0], rest[1], strict=True)]
        if isinstance(node, Element):
            return gates.looked_up(first, rest, node.args[0].lo, node.args[0].hi)
        if isinstance(node, (Quotient, Remainder)):
            return gates.divided(first, rest[0])[isinstance(node, Remainder)][:count]
        both = zip(first, rest[0], strict=True)
        if isinstance(node, BitAnd):
            return [gates.both(a, b) for a, b in both]
        if isinstance(node, BitOr):
            return [-gates.both(-a, -b) for a, b in both]
        return [gates.xor(a, b) for a, b in both]


def _joined(addends: list[Weighted]) -> Weighted:
    return [term for addend in addends for term in addend]


def _needs(node: Expr, count: int) -> list[int]:
    """How many bits of each operand decide so many of its own."""
    widths = [width(arg.lo, arg.hi) for arg in node.args]
    if isinstance(node, Sum):
        return [max(count - (w & -w).bit_length() + 1, 0) if w else 0 for w in node.weights]
    if isinstance(node, LeftShift):
        return [max(count - node.args[1].lo, 0), widths[1]]
    if isinstance(node, RightShift):
        return [min(count + node.args[1].hi, widths[0] + 1), widths[1]]
    if isinstance(node, (IfThenElse, Element)):
        return [max(widths[0], 1)] + [count] * len(widths[1:])
    return widths if isinstance(node, (Quotient, Remainder)) else [count, count]


def _simplified(node: Any) -> Expr:
    """The same value, by a node that `_worked_out` knows."""
    if isinstance(node, (Quotient, Remainder)) and is_power_of_two(node.args[1]):
        term, mask = node.args[0], node.args[1].lo - 1
        if isinstance(node, Quotient):
            return RightShift((term, Constant(mask.bit_length())))
        return BitAnd((term, Constant(mask)))
    if isinstance(node, Absolute):
        return IfThenElse((node.args[0] < 0, -node.args[0], node.args[0]))
    if isinstance(node, Power):
        return Sum([node.decompose()], [1])
    if isinstance(node, Extremum):
        best: Expr = node.args[0]
        for term in node.args[1:]:
            best = IfThenElse((term < best if node.least else best < term, term, best))
        return Sum([best], [1])
    return node  # type: ignore[no-any-return]
