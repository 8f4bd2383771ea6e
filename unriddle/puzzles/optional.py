"""Marks the clues that a setter may leave out of a puzzle."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from ..core.unknowns import Cell, is_cell
from ..runtime.errors import ModelError
from .grids.staggered import StaggeredRows


@dataclass(frozen=True, eq=False)
class OptionalClue:
    value: Any
    at: Cell | None = None
    early: bool = False
    otherwise: Any = None
    omit: bool = False


def optional(
    value: object,
    *,
    at: Cell | None = None,
    early: bool = False,
    otherwise: object = None,
    omit: bool = False,
) -> OptionalClue | None:
    """Mark a clue that `generate` may remove, within what a puzzle's `clues=` function returns.

    Args:
        value: The clue. None is no clue, and is left as it is.
        at: Its row and column, for `pattern=`. In a list of rows, that is its place there. On
            hexagons or triangles, it is one of the grid's own cells or corners.
        early: Whether to try removing it before any that are not early.
        otherwise: What stands in its place once it is removed.
        omit: Whether its list or dict then loses it altogether.

    >>> from unriddle import Model, generate, optional, puzzle
    >>> @puzzle(clues=lambda solution: [optional(solution["x"] % n) for n in (2, 3, 6)])
    ... def remainders(clues=(None, None, None)):
    ...     model = Model()
    ...     x = model.int_var("x", 0, 5)
    ...     model.add(x % n == rest for n, rest in zip((2, 3, 6), clues) if rest is not None)
    ...     return model
    >>> generate(remainders(), seed=1).clues.count(None) > 0
    True
    """
    if at is not None and not (isinstance(at, tuple) and [*map(type, at)] == [int, int]):
        raise ModelError(f"at= takes a row and a column, such as (0, 2), and not {at!r}")
    return None if value is None else OptionalClue(value, at, early, otherwise, omit)


def located(clues: Any, row: int | None = None, at: Cell | None = None) -> Any:
    """A copy in which each optional clue in a list of rows knows its place."""
    if isinstance(clues, OptionalClue):
        return replace(clues, at=clues.at or at)
    if isinstance(clues, Mapping):
        return {key: located(each, at=key if is_cell(key) else None) for key, each in clues.items()}
    if isinstance(clues, StaggeredRows):
        rows = zip(clues, clues.grid.lines, strict=False)
        return _like(clues, ([*map(located, x, repeat(None), cells)] for x, cells in rows))
    if isinstance(clues, list):
        places = (None if row is None else (row, column) for column in range(len(clues)))
        return _like(clues, map(located, clues, range(len(clues)), places))
    return _like(clues, map(located, clues)) if isinstance(clues, tuple) else clues


def optional_in(clues: Any) -> Iterator[OptionalClue]:
    if isinstance(clues, OptionalClue):
        yield clues
    elif isinstance(clues, list | tuple | Mapping):
        for each in clues.values() if isinstance(clues, Mapping) else clues:
            yield from optional_in(each)


def keeping(clues: Any, kept: Collection[OptionalClue]) -> Any:
    """The clues as plain values, with only these of the optional ones."""

    def stays(clue: Any) -> bool:
        return not (isinstance(clue, OptionalClue) and clue.omit) or clue in kept

    if isinstance(clues, OptionalClue):
        return clues.value if clues in kept else clues.otherwise
    if isinstance(clues, Mapping):
        return {key: keeping(each, kept) for key, each in clues.items() if stays(each)}
    if isinstance(clues, list | tuple):
        return _like(clues, (keeping(each, kept) for each in clues if stays(each)))
    return clues


def _like(original: Any, items: Iterable[Any]) -> Any:
    """A list or tuple of the same class. A list keeps any attributes too."""
    if isinstance(original, tuple):
        return getattr(original, "_make", type(original))(items)
    clone = copy.copy(original)
    clone[:] = items
    return clone
