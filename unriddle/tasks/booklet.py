"""Puzzles on paper."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from ..core.errors import ModelError
from ..core.files import require_path, write_whole
from ..pictures import picture_of
from ..pictures.picture import Picture, Stack
from .generate import Generated


def booklet(puzzles: Iterable[Generated], path: str | Path, *, title: str | None = None) -> None:
    """Write a PDF of puzzles with their levels, and their answers at the back.

    Args:
        puzzles: Results of `generate`. Their functions' docstrings are printed as the rules.
        path: The file to write.
        title: By default, the puzzle's name.

    >>> from unriddle import booklet, generate
    >>> from unriddle.models.sudoku import sudoku
    >>> booklet([generate(sudoku(size=4), seed) for seed in range(2)], "small.pdf")
    """
    from ..pictures.booklet import Entry, booklet_of  # Late: its libraries are slow to import.

    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not listed or not all(isinstance(each, Generated) for each in listed):
        raise ModelError("a booklet takes a list of one or more results of generate")
    origins = [each.model.origin if each.model else None for each in listed]
    kinds = list(dict.fromkeys(origin.puzzle for origin in origins if origin))
    rules = [re.split(r"\n(?:Args:|>>>)", kind.description)[0].strip() for kind in kinds]
    if len(kinds) > 1:
        rules = [f"{kind.title}: {text}" for kind, text in zip(kinds, rules, strict=True)]
    entries = []
    for each, origin in zip(listed, origins, strict=True):
        words = [origin.puzzle.title if origin and len(kinds) > 1 else None, each.level]
        entries.append(Entry(", ".join(filter(None, words)), each.picture(), _answer(each)))
    title = title or (kinds[0].title if len(kinds) == 1 else "Puzzles")
    write_whole(require_path(path), booklet_of(title, rules, entries))


def _answer(puzzle: Generated) -> Picture:
    """A lone grid needs no caption with its variable's name."""
    picture = picture_of(puzzle.solution)
    return (
        picture.pictures[-1]
        if isinstance(picture, Stack) and len(puzzle.solution) == 1
        else picture
    )
