"""Finds a model's *words*: the terms that are better known by their bits than by their bounds.

Those are the bit operations and shifts, and every wide term that arithmetic or an equation ties to
one. An inequality ties nothing, since bounds suit it.
"""

from __future__ import annotations

from typing import Final

from ..constraints.bits import Bitwise
from ..core.arithmetic import (
    Element,
    IfThenElse,
    LeftShift,
    Product,
    Quotient,
    Remainder,
    RightShift,
    Sum,
)
from ..core.conditions import Comparison
from ..core.expressions import Expr
from ..core.walks import identity, postorder

_WIDE: Final = 128


def words_in(roots: list[Expr]) -> dict[int, Expr]:
    """By their identities. The equations that tie them are among them."""
    nodes = postorder(roots)
    words = [node for node in nodes if is_on_bits(node)]
    ties: dict[int, list[Expr]] = {}
    for node in nodes if words else []:
        if not is_on_bits(node) and _counts_bits(node) and not is_wide(node):
            words.append(node)
        is_equation = isinstance(node, Comparison) and node.relation in ("==", "!=")
        if is_equation or has_gates(node):
            for arg in node.args:
                if is_wide(arg) or (is_equation and _counts_bits(arg)):
                    ties.setdefault(identity(node), []).append(arg)
                    ties.setdefault(identity(arg), []).append(node)
    found = {identity(node): node for node in words}
    for word in words:  # It grows.
        for other in ties.get(identity(word), []):
            if identity(other) not in found:
                found[identity(other)] = other
                words.append(other)
    return found


def is_wide(term: Expr) -> bool:
    return term.hi - term.lo >= _WIDE


def is_on_bits(node: Expr) -> bool:
    return isinstance(node, (LeftShift, RightShift)) or isinstance(node, Bitwise)  # noqa: SIM101


def _counts_bits(node: Expr) -> bool:
    """Whether it is a bit operation, or a sum with one in it."""
    return is_on_bits(node) or (isinstance(node, Sum) and any(map(is_on_bits, node.args)))


def has_gates(node: Expr) -> bool:
    """Whether its bits follow from its operands' by a few gates."""
    if isinstance(node, (Quotient, Remainder)):
        return is_power_of_two(node.args[1])
    return isinstance(node, (Sum, Product, IfThenElse, Element)) or is_on_bits(node)


def is_power_of_two(term: Expr) -> bool:
    return term.lo == term.hi > 0 and not term.lo & (term.lo - 1)


def width(lo: int, hi: int) -> int:
    """How many bits hold any number in a range. If one is negative, the last is the sign."""
    return hi.bit_length() if lo >= 0 else max(hi, ~lo).bit_length() + 1


def place_values(lo: int, hi: int) -> list[int]:
    """What each of those bits is worth."""
    values = [1 << place for place in range(width(lo, hi))]
    return values if lo >= 0 else [*values[:-1], -values[-1]]
