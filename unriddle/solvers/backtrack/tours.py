"""What a circuit's propagators and the search along it both know."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from .store import Cell, Var


@final
class Tour:
    """The paths that fixed successors have formed, each known at its two ends."""

    def __init__(self, successors: list[Var], predecessors: list[Var]) -> None:
        self.size: i64 = len(successors)
        self.successors = vec[Var](successors)
        self.predecessors = vec[Var](predecessors)
        self.head = vec[Cell]([Cell(node) for node in range(len(successors))])
        self.tail = vec[Cell]([Cell(node) for node in range(len(successors))])
        self.joins = Cell(0)
