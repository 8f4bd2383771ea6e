"""A piece of a model: the part of it in which some variables lie in narrower ranges."""

from __future__ import annotations

from typing import Any, TypeAlias

from ..core.model import Model

#: (variable index, lo, hi) for each variable that the piece narrows.
Piece: TypeAlias = tuple[tuple[int, int, int], ...]


class Narrowed(Model):
    """An ordinary model of the piece, which also knows the whole.

    All pieces of the whole share `translations`, in which the lowering keeps its work.
    """

    def __init__(self, whole: Model, piece: Piece, translations: dict[Any, Any]) -> None:
        variables = whole.variables
        limits = [(variables[i] >= lo) & (variables[i] <= hi) for i, lo, hi in piece]
        vars(self).update(vars(whole.restricted(*limits)))
        self.whole, self.piece, self.translations = whole, piece, translations
