"""A tiling that is held as the number of the piece on each cell: from 1, or else 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...constraints.tables import Rows, Table
from ...core.arrays import Array
from ...core.conditions import And
from ...core.domain import Domain
from ...core.expressions import Expr, Variable
from ...core.limits import check_size
from ...core.model import Model
from ...core.permutations import Permutation
from ...core.unknowns import Unknown, in_words, unknown_at
from ...puzzles.shapes import Point
from ...runtime.errors import ModelError
from .base import Move, Name, Option, Tiling, name_of


class ByCells(Tiling[Name]):
    def _declare(self, model: Model, into: Any) -> None:
        cells, wanted = self.tray.cells, Domain.between(0, len(self.names))
        if into is None:
            model._declare(self, [wanted] * len(cells))
            into = dict(zip(cells, self.variables, strict=True))
        numbers = into.by_index() if isinstance(into, Array) else into
        is_a_dict = isinstance(numbers, Mapping) and all(cell in numbers for cell in cells)
        if not is_a_dict or any(getattr(x, "domain", None) != wanted for x in numbers.values()):
            raise ModelError(
                f"into= takes an array or a dict with a variable in 0..{len(self.names)} for "
                "each cell of the board"
            )
        self.numbers: dict[Point, Variable] = dict(numbers)
        self.variables = [self.numbers[cell] for cell in cells]

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        return Variable(index, f"{self.name}[{in_words(self.tray.cells[place])}]", domain)

    def _cell_rules(self) -> Iterator[tuple[Point, Expr]]:
        for cell, number in self.numbers.items():
            if cell not in self._cells or self.cover:
                yield cell, number > 0 if cell in self._cells else number == 0

    def _piece_rule(self, piece: int) -> Expr:
        cells = self.tray.cells
        check_size(terms=len(cells) * len(self.ways[piece]))
        rows = (tuple([int(x in way) for x in cells]) for way in map(set, self.ways[piece]))
        return Table([self._covers(piece, cell) for cell in cells], Rows(rows))

    def _covers(self, piece: int, cell: Point) -> Expr:
        return self.numbers[cell] == piece + 1

    def _is_covered(self, cell: Point) -> Expr:
        return self.numbers[cell] != 0

    def _together(self, cell: Point, other: Point) -> Expr:
        same = self.numbers[cell] == self.numbers[other]
        return same if self.cover else And([same, self._is_covered(cell)])

    def _uses(self, option: Option) -> Expr:
        return And(self._covers(option[0], cell) for cell in option[1])

    def _laid(self, assignment: Sequence[int]) -> Iterable[Option]:
        under: dict[int, list[Point]] = {}
        for cell, variable in zip(self.tray.cells, self.variables, strict=True):
            under.setdefault(assignment[variable.index], []).append(cell)
        return ((number - 1, tuple(cells)) for number, cells in under.items() if number)

    def _values(self, laid: list[Option]) -> list[int]:
        numbers: dict[Point, int] = {}
        for piece, cells in laid:
            if shared := numbers.keys() & cells:
                raise ModelError(f"{self.name} is given two pieces on {name_of(min(shared))}")
            numbers |= dict.fromkeys(cells, piece + 1)
        return [numbers.get(cell, 0) for cell in self.tray.cells]

    def _permutation(self, move: Move, pieces: list[int]) -> Permutation:
        images = {self.numbers[a].index: self.numbers[b].index for a, b in move.items()}
        if pieces == sorted(pieces):
            return Permutation({a: b for a, b in images.items() if a != b})
        numbers = list(enumerate([0, *(piece + 1 for piece in pieces)]))
        return Permutation(pairs={(a, x): (b, y) for a, b in images.items() for x, y in numbers})

    def unknowns(self) -> list[Unknown]:
        names = dict(enumerate([None, *self.names]))
        return [unknown_at((self.name, x), self.numbers[x], names) for x in self.tray.cells]
