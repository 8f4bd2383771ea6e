"""Pieces, and the places where they fit on a board."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, permutations, product
from math import prod
from operator import add, sub
from typing import Any


def placements(
    piece: Any, cells: Iterable[Any], turn: bool = True, flip: bool | None = None
) -> list[frozenset[Any]]:
    """Every set of cells that a piece could cover, each once.

    Args:
        piece: Its cells, or a drawing such as "XX/X.".
        cells: Those of the board.
        turn: Whether it may be rotated.
        flip: Whether its mirror image may be used. By default it may, unless it is solid.

    >>> from unriddle import Grid, placements
    >>> len(placements("XX/X.", Grid.blank(2, 3)))
    8
    """
    if isinstance(piece, str):
        rows = enumerate(piece.replace("/", " ").split())
        piece = [(r, c) for r, row in rows for c, mark in enumerate(row) if mark != "."]
    board, piece = dict.fromkeys(cells), list(piece)
    axes = range(len(piece[0]))
    flip = turn and len(axes) == 2 if flip is None else flip
    shapes = set()
    for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
        is_mirror = prod(signs) * (-1) ** sum(a > b for a, b in combinations(order, 2)) < 0
        is_upright = order == tuple(axes) and -1 not in signs[:-1]
        if (turn or is_upright) and (flip or not is_mirror):
            moved = sorted(tuple(signs[k] * cell[order[k]] for k in axes) for cell in piece)
            shapes.add(tuple(tuple(map(sub, cell, moved[0])) for cell in moved))
    laid = (
        frozenset(tuple(map(add, first, step)) for step in shape)
        for shape, first in product(sorted(shapes), board)
    )
    return [each for each in laid if each <= board.keys()]
