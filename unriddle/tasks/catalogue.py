"""What puzzles are there?"""

from __future__ import annotations

from ..puzzles.catalogue import puzzles
from ..runtime.errors import ModelError, warn


def catalogue() -> list[dict[str, str]]:
    """The `name`, `parameters` and `summary` of each puzzle that `load` knows by name.

    >>> from unriddle import catalogue
    >>> [each["parameters"] for each in catalogue() if each["name"] == "golomb"]
    ['n=...']
    """
    from .load.values import signature  # Late: it brings the readers of files.

    records = []
    for name, puzzle in puzzles().items():
        if isinstance(puzzle, ModelError):
            warn(str(puzzle))
        else:
            summary = " ".join(puzzle.description.partition("\n\n")[0].split())
            records.append({"name": name, "parameters": signature(puzzle), "summary": summary})
    return records
