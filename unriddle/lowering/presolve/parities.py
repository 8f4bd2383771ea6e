"""Gaussian elimination modulo 2.

A *parity* is a list of distinct wires, of which an even number are true. A *row* is a sum of
*inputs*, as a set of bits. Input 0 is the constant TRUE.
"""

from __future__ import annotations

from typing import Final

from ..builder import Infeasible
from ..gates import TRUE, ones_in
from .draft import Draft

_MOST_BITS_IN_ALL_ROWS: Final = 1 << 31
_MOST_LEFT_FREE: Final = 40
_MOST_WIRES_IN_ALL: Final = 20_000


def implied_parities(draft: Draft, parities: list[list[int]]) -> list[list[int]]:
    """Those on one or two inputs; or if few inputs are free, one that gives each of the others."""
    inputs, equations = _on_inputs(draft, parities)
    reduced, free, wires = _reduced(draft, equations), 0, 0
    for pivot, row in reduced.items():
        free |= row ^ 1 << pivot
        wires += row.bit_count()
    few_are_free = free.bit_count() <= _MOST_LEFT_FREE and wires <= _MOST_WIRES_IN_ALL
    implied = []
    for row in reduced.values():
        if few_are_free or (row >> 1).bit_count() <= 2:
            first, *others = [inputs[place + 1] for place in ones_in(row >> 1)[::-1]]
            implied.append([-first if row & 1 else first, *others])
    return implied


def _on_inputs(draft: Draft, parities: list[list[int]]) -> tuple[list[int], list[int]]:
    """The inputs, and the rows that must be 0. A parity with a new wire just defines that."""
    inputs, rows, equations = [TRUE], {TRUE: 1}, list[int]()
    for wires in parities:
        if len(rows) * len(inputs) > _MOST_BITS_IN_ALL_ROWS:
            break
        draft.spend(1)
        total = defined = 0
        for wire in wires[::-1]:
            if abs(wire) not in rows and defined:
                rows[abs(wire)] = 1 << len(inputs)
                inputs.append(abs(wire))
            elif abs(wire) not in rows:
                defined = abs(wire)
            total ^= rows.get(abs(wire), 0) ^ int(wire < 0)
        if defined:
            rows[defined] = total
        else:
            equations.append(total)
    return inputs, equations


def _reduced(draft: Draft, equations: list[int]) -> dict[int, int]:
    """Each by its *pivot*, the place of its highest bit. No pivot is in another's row."""
    reduced: dict[int, int] = {}
    for equation in equations:
        row = equation
        while row > 1 and (pivot := row.bit_length() - 1) in reduced:
            draft.spend(1 + (pivot >> 10))
            row ^= reduced[pivot]
        if row == 1:
            raise Infeasible
        if row:
            reduced[row.bit_length() - 1] = row
    lower = 0
    for pivot in sorted(reduced):
        for place in ones_in(reduced[pivot] & lower):
            draft.spend(1 + (pivot >> 10))
            reduced[pivot] ^= reduced[place]
        lower |= 1 << pivot
    return reduced
