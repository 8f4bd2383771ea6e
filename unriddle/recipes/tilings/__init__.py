"""Laying pieces on a board.

A tiling is held as a Boolean for each placement. But if each piece is used once and the board is
small, it is held as the number of the piece on each cell, with a table for each piece: there are
then far fewer variables, so that solutions are several times as quick to list and to check.
`backtrack` finds the exact cover in either.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from math import gcd
from typing import Any

from ...core.arrays import Array
from ...core.expressions import Term
from ...core.model import Model
from ...core.types import Terms
from ...puzzles.shapes import Shape, piece_of
from ...puzzles.trays import Tray, check_flags
from ...runtime.errors import ModelError
from ...runtime.garbage import collector_paused
from .base import Name, Tiling
from .by_cells import ByCells
from .by_placements import ByPlacements

#: Tables have an entry for each placement and cell. Past so many, Booleans are quicker.
_MOST_ENTRIES = 200_000


def tiling(
    model: Model,
    cells: Shape,
    pieces: Mapping[Name, Shape],
    name: str = "tiling",
    turn: bool = True,
    flip: bool | None = None,
    reuse: bool = False,
    cover: bool = True,
    *,
    into: Array | Mapping[Any, Term | Terms] | None = None,
) -> Tiling[Name]:
    """Add to the model a way to lay pieces on a board, so that no two overlap.

    `solution[tiling]` lists `(name, cells)`. Each such list counts once: copies of a piece are
    alike, but pieces with different names are not, even if they have one shape. So for three of a
    kind, allow `reuse` and add `tiling.count(name) == 3`.

    Args:
        model: The model that gains the tiling.
        cells: The board: squares, hexagons, triangles or cubes, in a form that `placements` takes.
        pieces: A dict from each name to a piece, in any such form.
        name: Its name in solutions.
        turn: Whether the pieces may be rotated.
        flip: Whether their mirror images may be used, as by default those of flat pieces may. To
            lay flat pieces only as they are given, write `turn=False, flip=False`.
        reuse: Whether each piece may be used any number of times, or none, and not just once.
        cover: Whether every cell must be covered. With `reuse` and without this, even the empty
            board is a solution.
        into: Variables of your own to hold the tiling, which solutions then list in its place. It
            is an array or a dict, in which each cell gets the number of its piece, from 1, and all
            else gets 0. But with `reuse`, it is a dict that gives each name a Boolean for each of
            that piece's `placements`, in their order.

    There is no solution if a piece that must be used fits nowhere, or if the areas do not agree,
    and `explain` says which. The pieces may have 2,000,000 placements between them, with
    10,000,000 cells in all. More are refused at once.

    >>> from unriddle import Grid, Model, count, solve, tiling
    >>> model = Model()
    >>> laid = tiling(model, "XX/XX/X.", {"L": "XX/X.", "I": [(0, 0), (1, 0)]})
    >>> model.add(laid.at((0, 0)) == "L")
    >>> solve(model).solution[laid]
    [('L', [(0, 0), (0, 1), (1, 1)]), ('I', [(1, 0), (2, 0)])]
    >>> model = Model()
    >>> laid = tiling(model, Grid.blank(8, 8), {"domino": "XX"}, reuse=True)
    >>> count(model)
    12988816
    """
    if not isinstance(model, Model):
        raise ModelError("a tiling takes the model first, as in tiling(model, cells, pieces)")
    if not isinstance(pieces, Mapping) or None in pieces:
        raise ModelError(
            "the pieces are a dict from each name, which is not None, to its cells: "
            "to number a list of them, write dict(enumerate(pieces))"
        )
    check_flags(turn=turn, flip=flip or False, reuse=reuse, cover=cover)
    with collector_paused():
        tray = Tray(cells)
        shapes = {
            (what := f"the piece {x!r}"): piece_of(pieces[x], what, tray.grid) for x in pieces
        }
        found = tray.placements(shapes, turn, flip)
        fault = _fault_in_area(len(tray.cells), [*map(len, shapes.values())], reuse, cover)
        if reuse and into is not None:  # Its variables are for placements, so those must be made.
            fault = None
        ways = {x: [] if fault else list(each) for x, each in zip(pieces, found, strict=True)}
        is_small = len(tray.cells) * sum(map(len, ways.values())) <= _MOST_ENTRIES
        kind = ByCells if fault or (not reuse and (is_small or into is not None)) else ByPlacements
        laid = kind(name, tray, ways, model._codes, reuse, cover)
        laid._declare(model, into)
        if len({*map(id, laid.variables)}) < len(laid.variables):
            raise ModelError("into= has a variable twice: give each once")
        caller = sys._getframe(1)
        rules = list(laid._rules(fault, caller.f_code.co_filename, caller.f_lineno))
        model._add_rules(rules)
    laid.stated = [rule.condition for rule in rules]
    return laid


def _fault_in_area(area: int, sizes: list[int], reuse: bool, cover: bool) -> str | None:
    """A search would be slow to find this."""
    total, unit = sum(sizes), gcd(*sizes) or 1
    if reuse and cover and area % unit:
        return f"an area of {area}, where the pieces cover a multiple of {unit}"
    if not reuse and (area < total or (cover and area > total)):
        return f"an area of {area}, where the pieces cover {total}"
    return None
