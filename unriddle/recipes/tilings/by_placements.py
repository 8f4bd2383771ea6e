"""A tiling that is held as a Boolean for each placement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ...core.conditions import Or
from ...core.domain import BOOLEAN, Domain
from ...core.expressions import BoolVariable, Expr, Truth, Variable
from ...core.model import Model
from ...core.operands import flattened
from ...core.permutations import Permutation
from ...core.unknowns import Unknown
from ...puzzles.shapes import Point
from ...runtime.errors import ModelError
from .base import Move, Name, Option, Tiling, moved, name_of, total_of


class ByPlacements(Tiling[Name]):
    def _declare(self, model: Model, into: Any) -> None:
        if into is None:
            self._spellings = {cell: name_of(cell) for cell in self.tray.cells}
            model._declare(self, [BOOLEAN] * len(self._listed))
            return
        for name, ways in zip(self.names, self.ways, strict=True):
            given = flattened([into.get(name, [])]) if isinstance(into, Mapping) else []
            if len(given) != len(ways) or not all(isinstance(x, BoolVariable) for x in given):
                raise ModelError(
                    f"with reuse, into= takes a dict that gives the piece {name!r} a Boolean for "
                    f"each of its {len(ways)} placements"
                )
            self.variables += given

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        piece, cells = self._listed[place]
        where = " ".join(map(self._spellings.__getitem__, cells))
        return BoolVariable(index, f"{self.name}[{self.names[piece]} on {where}]", domain)

    def _each(self) -> Iterator[tuple[Option, Variable]]:
        return zip(self._listed, self.variables, strict=True)

    @cached_property
    def _over(self) -> dict[Point, list[tuple[Option, Variable]]]:
        over: dict[Point, list[tuple[Option, Variable]]] = {cell: [] for cell in self.tray.cells}
        for each in self._each():
            for cell in each[0][1]:
                over[cell].append(each)
        return over

    def _cell_rules(self) -> Iterator[tuple[Point, Expr]]:
        for cell, over in self._over.items():
            total = total_of([x for _, x in over])
            if not self.cover:
                yield cell, total <= 1
            else:
                yield cell, total == 1 if over else Truth(0)

    def _piece_rule(self, piece: int) -> Expr:
        return total_of([self._uses((piece, cells)) for cells in self.ways[piece]]) == 1

    def _covers(self, piece: int, cell: Point) -> Expr:
        return Or(x for (each, _), x in self._over[cell] if each == piece)

    def _is_covered(self, cell: Point) -> Expr:
        return Or(x for _, x in self._over[cell])

    def _together(self, cell: Point, other: Point) -> Expr:
        return Or(x for (_, cells), x in self._over[cell] if other in cells)

    def _uses(self, option: Option) -> Expr:
        return self.variables[self._options[option]]

    def _laid(self, assignment: Sequence[int]) -> Iterable[Option]:
        return (option for option, x in self._each() if assignment[x.index])

    def _values(self, laid: list[Option]) -> list[int]:
        chosen = set(laid)
        return [int(option in chosen) for option in self._listed]

    def _permutation(self, move: Move, pieces: list[int]) -> Permutation:
        images = {
            x.index: self.variables[self._options[pieces[piece], moved(move, cells)]].index
            for (piece, cells), x in self._each()
        }
        return Permutation({a: b for a, b in images.items() if a != b})

    def unknowns(self) -> list[Unknown]:
        return [
            Unknown(x, (self._spelt(piece, cells),), (self.name, (self.names[piece], cells)))
            for (piece, cells), x in self._each()
        ]
