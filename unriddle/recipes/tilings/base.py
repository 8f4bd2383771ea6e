"""What a tiling offers, however it is held."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar, cast

from ...core.arithmetic import Sum
from ...core.conditions import Not
from ...core.enumerations import Codes, EitherName, Enumerated, EnumTerm, enumeration_of, plain_name
from ...core.expressions import Expr, Truth
from ...core.model import Model, Rule
from ...core.permutations import Permutation, check_one_to_one
from ...core.places import grid_of
from ...core.structure import PiecesFigure, Structure
from ...core.types import Condition
from ...core.unknowns import cell_name, in_words, is_cell
from ...puzzles.shapes import Point, Shape, cells_of
from ...puzzles.trays import Placement, Tray
from ...runtime.errors import ModelError

Name = TypeVar("Name", bound=Hashable)
#: The place of a piece among the pieces, and the cells that it covers.
Option: TypeAlias = tuple[int, Placement]
Move: TypeAlias = dict[Point, Point]


class _PieceOn(EnumTerm[Any]):
    """Its code is a sum with a case for each name. To test for a name, that case prunes more."""

    cases: list[Expr]

    def _compared(self, compare: Callable[[Any, Any], Condition], other: object) -> Condition:
        names = list(self.enumeration.names.values())
        if isinstance(other, Enumerated | EitherName | Expr) or other not in self.enumeration:
            return super()._compared(compare, other)
        case = self.cases[names.index(other)]
        return cast(Condition, case if compare is operator.eq else Not([case]))


class Tiling(Structure, Generic[Name]):
    """Pieces on a board. `solution[tiling]` lists `(name, cells)` for each that is laid.

    They come in the order of the pieces, and then in that of their cells, which are a sorted list.
    Its methods make terms for rules of your own, and cost nothing until they are used.

    Marginals are of the piece on each cell; or with `reuse`, of each `(name, tuple(cells))`.
    """

    kind = "tiling"

    def __init__(
        self,
        name: str,
        tray: Tray,
        ways: Mapping[Name, list[Placement]],
        codes: Codes,
        reuse: bool,
        cover: bool,
    ) -> None:
        super().__init__(name)
        self.tray, self.reuse, self.cover = tray, reuse, cover
        self.names, self.ways = list(ways), list(ways.values())
        values = [*ways] if cover and ways else [*ways, None]
        self.enumeration = enumeration_of(name, values, codes)
        self.stated: list[Expr] = []

    def at(self, cell: Sequence[int]) -> EnumTerm[Name | None]:
        """The name of the piece that covers a cell, as a term with named values.

        Without `cover`, it is None where there is none.

        Args:
            cell: One of the board's.

        >>> from unriddle import Model, solve, tiling
        >>> model = Model()
        >>> laid = tiling(model, "XXX", {"long": "XX", "short": "X"})
        >>> model.add(laid.at((0, 0)) != laid.at((0, 1)))
        >>> solve(model).solution[laid.at((0, 0))]
        'short'
        """
        cell, codes = self._own(cell), list(self.enumeration.names)
        cases = [self._covers(piece, cell) for piece in range(len(self.names))]
        cases += [Not([self._is_covered(cell)])] * (len(codes) - len(cases))
        term = _PieceOn(f"{self.name}.at({cell})", Sum(cases, codes), self.enumeration)
        term.cases = cases
        return term

    def __getitem__(self, key: object) -> NoReturn:
        raise ModelError(
            f"{self.name} cannot be indexed or looped over: write {self.name}.at((0, 0)) for the "
            f"piece on a cell, and solution[{self.name}] for the pieces that are laid"
        )

    def covered(self, cell: Sequence[int], by: Name | None = None) -> Condition:
        """The condition that a piece covers a cell.

        Args:
            cell: One of the board's.
            by: The name of the piece, if not just any will do.

        >>> from unriddle import Model, count, tiling
        >>> model = Model()
        >>> laid = tiling(model, "XXXX", {"domino": "XX"}, cover=False)
        >>> model.add(~laid.covered((0, 1)))
        >>> count(model)
        1
        """
        cell = self._own(cell)
        return cast(
            Condition, self._is_covered(cell) if by is None else self._covers(self._place(by), cell)
        )

    def together(self, cell: Sequence[int], other: Sequence[int]) -> Condition:
        """The condition that one piece covers two cells. Two copies of a piece are not one.

        Args:
            cell, other: Two of the board's.

        >>> from unriddle import Grid, Model, count, tiling
        >>> model = Model()
        >>> laid = tiling(model, Grid.blank(2, 4), {"domino": "XX"}, reuse=True)
        >>> model.add(laid.together((0, 0), (1, 0)))
        >>> count(model)
        3
        """
        return cast(Condition, self._together(self._own(cell), self._own(other)))

    def uses(self, piece: Name, cells: Shape) -> Condition:
        """The condition that a piece lies on just these cells. It is false if it cannot.

        Args:
            piece: Its name.
            cells: Some of the board's, such as one of the piece's `placements`.

        >>> from unriddle import Model, solve, tiling
        >>> model = Model()
        >>> laid = tiling(model, "XXX", {"long": "XX", "short": "X"})
        >>> model.add(laid.uses("short", [(0, 2)]))
        >>> solve(model).solution[laid]
        [('long', [(0, 0), (0, 1)]), ('short', [(0, 2)])]
        """
        option = self._option(piece, cells)
        return cast(Condition, self._uses(option) if option in self._options else Truth(0))

    def count(self, piece: Name | None = None) -> Expr:
        """The term for how many times a piece is used.

        Args:
            piece: Its name. With none, all the pieces are counted.

        >>> from unriddle import Grid, Model, solve, tiling
        >>> model = Model()
        >>> laid = tiling(model, Grid.blank(4, 4), {"S": ".XX/XX."}, reuse=True, cover=False)
        >>> model.maximize(laid.count("S"))
        >>> solve(model).objective
        3
        """
        pieces = range(len(self.names)) if piece is None else [self._place(piece)]
        if not self.reuse:
            return Sum([], [], len(pieces))
        return total_of([self._uses((each, cells)) for each in pieces for cells in self.ways[each]])

    def turns(self) -> list[Move]:
        """Generators for the turns that leave the board as it is, as `Model.symmetry` takes them.

        A piece may turn into another. A turn that would make one into none is left out.

        >>> from unriddle import Model, count, tiling
        >>> model = Model()
        >>> laid = tiling(model, "XX/XX|XX/XX", {"domino": "XX"}, reuse=True)
        >>> model.symmetry(laid, places=laid.turns())
        >>> count(model), count(model, up_to_symmetry=True)
        (9, 2)
        """
        return self._generators(flip=False)

    def turns_and_flips(self) -> list[Move]:
        """Like `turns`, with the mirror images too.

        >>> from unriddle import Grid, Model, count, tiling
        >>> model = Model()
        >>> laid = tiling(model, Grid.blank(4, 4), {"domino": "XX"}, reuse=True)
        >>> model.symmetry(laid, places=laid.turns_and_flips())
        >>> count(model), count(model, up_to_symmetry=True)
        (36, 9)
        """
        return self._generators(flip=True)

    def _rules(self, fault: str | None, file: str, line: int) -> Iterator[Rule]:
        """What plainly cannot hold has a label, so that `explain` names it."""
        for cell, condition in self._cell_rules():
            most = "no" if cell not in self._cells else "one" if self.cover else "at most one"
            yield Rule(condition, None, file, line, f"{most} piece on {name_of(cell)}")
        if fault:
            yield Rule(Truth(0), fault, file, line)
        for piece, name in enumerate([] if fault or self.reuse else map(in_words, self.names)):
            if self.ways[piece]:
                yield Rule(self._piece_rule(piece), None, file, line, f"the piece {name}")
            else:
                yield Rule(
                    self._piece_rule(piece), f"the piece {name}, which fits nowhere", file, line
                )

    @abstractmethod
    def _declare(self, model: Model, into: Any) -> None:
        """Make its variables, or take those that are given."""

    @abstractmethod
    def _cell_rules(self) -> Iterator[tuple[Point, Expr]]: ...

    @abstractmethod
    def _piece_rule(self, piece: int) -> Expr:
        """That it is laid once."""

    @abstractmethod
    def _covers(self, piece: int, cell: Point) -> Expr: ...

    @abstractmethod
    def _is_covered(self, cell: Point) -> Expr: ...

    @abstractmethod
    def _together(self, cell: Point, other: Point) -> Expr: ...

    @abstractmethod
    def _uses(self, option: Option) -> Expr: ...

    @abstractmethod
    def _laid(self, assignment: Sequence[int]) -> Iterable[Option]: ...

    @abstractmethod
    def _values(self, laid: list[Option]) -> list[int]: ...

    @abstractmethod
    def _permutation(self, move: Move, pieces: list[int]) -> Permutation:
        """`pieces` has the one that each turns into."""

    @cached_property
    def _listed(self) -> list[Option]:
        return [(piece, cells) for piece, ways in enumerate(self.ways) for cells in ways]

    @cached_property
    def _options(self) -> dict[Option, int]:
        return {option: place for place, option in enumerate(self._listed)}

    @cached_property
    def _cells(self) -> Move:
        return {cell: cell for cell in self.tray.cells}

    def _own(self, cell: Any) -> Point:
        try:
            return self._cells[tuple(cell)]
        except (KeyError, TypeError):
            example = "".join(f": its cells look like {each}" for each in self.tray.cells[:1])
            raise ModelError(f"{cell!r:.60} is not on the board of {self.name}{example}") from None

    def _place(self, piece: Any) -> int:
        if piece not in self.enumeration or piece not in self.names:
            raise ModelError(f"{self.name} has no piece {piece!r:.60}: choose from {self.names}")
        return self.names.index(piece)

    def _option(self, piece: Any, cells: Shape) -> Option:
        given = cells_of(cells, "the placement", is_sure=True)
        return self._place(piece), tuple(sorted(map(self._own, given)))

    def _spelt(self, piece: int, cells: Iterable[Point]) -> str:
        return f"{in_words(self.names[piece])} on {' '.join(map(name_of, cells))}"

    def _generators(self, flip: bool) -> list[Move]:
        generators: list[Move] = []
        reached = {tuple(self.tray.cells)}
        for move in self.tray.moves(flip):
            if tuple(move.values()) not in reached and self._pieces_under(move) is not None:
                generators.append(move)
                while more := {_images(g, x) for g in generators for x in reached} - reached:
                    reached |= more
        return generators

    def _pieces_under(self, move: Move) -> list[int] | None:
        """The piece that each turns into, if all do. Those of one shape keep their order."""
        shapes: dict[frozenset[Placement], list[int]] = {}
        for piece, ways in enumerate(self.ways):
            shapes.setdefault(frozenset(ways), []).append(piece)
        images = [shapes.get(frozenset(moved(move, x) for x in ways), []) for ways in self.ways]
        pieces = [each.pop(0) for each in images if each]
        return pieces if len(pieces) == len(images) else None

    def movable(self) -> Sequence[Hashable]:
        return self.tray.cells

    def with_nodes_moved(self, move: Callable[[Any], Any]) -> Permutation:
        images = {cell: self._own(move(cell)) for cell in self.tray.cells}
        check_one_to_one(self.tray.cells, list(images.values()))
        if (pieces := self._pieces_under(images)) is None:
            raise ModelError(
                f"this symmetry moves a piece of {self.name} to where none can lie: "
                "for those that do not, use the tiling's turns() or turns_and_flips()"
            )
        permutation = self._permutation(images, pieces)
        permutation.preserved = [*self.stated]
        return permutation

    def value(self, assignment: Sequence[int]) -> list[tuple[Name, list[Point]]]:
        return [(self.names[piece], list(cells)) for piece, cells in sorted(self._laid(assignment))]

    def values_for(self, value: Iterable[tuple[Any, Shape]], /) -> list[int]:
        """A name may be as it comes back from JSON."""
        names = {repr(_in_json(name)): name for name in self.names}
        laid = [self._option(names.get(repr(name), name), cells) for name, cells in value]
        if len(set(laid)) < len(laid):
            raise ModelError(f"{self.name} is given the same piece twice in one place")
        for option in laid:
            if option not in self._options:
                raise ModelError(f"{self.name} cannot have {self._spelt(*option)}: it does not fit")
        return self._values(laid)

    def for_json(self, value: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
        return [(_in_json(name), cells) for name, cells in value]

    def text(self, value: Iterable[tuple[Any, Any]]) -> str:
        return f"[{', '.join(self._spelt(self._place(name), cells) for name, cells in value)}]"

    def figure(self, value: Iterable[tuple[Any, Any]]) -> PiecesFigure | None:
        pieces = [(in_words(name), cells) for name, cells in value]
        return PiecesFigure(self.tray.cells, pieces) if self.tray.cells else None

    def described(self) -> str:
        return f"a tiling of {len(self.tray.cells)} cells by {self.enumeration}"

    def outline(self) -> dict[Any, Any]:
        if self.reuse:
            return {(self.names[x[0]], x[1]): self._uses(x) for x in self._options}
        return {cell: self.at(cell) for cell in self.tray.cells}

    def parts(self) -> Sequence[Any]:
        return list(self.outline().values())

    def terms(self) -> dict[str, Any]:
        counts = {f"{self.name}.count({in_words(x)})": self.count(x) for x in self.names}
        cells = {each.name: each for each in map(self.at, self.tray.cells)}
        return counts | {f"{self.name}.count()": self.count()} | cells if self.reuse else cells


def total_of(terms: Sequence[Expr]) -> Expr:
    return Sum(terms, [1] * len(terms))


def moved(move: Move, cells: Placement) -> Placement:
    return tuple(sorted(_images(move, cells)))


def _images(move: Move, cells: Placement) -> Placement:
    return tuple(map(move.__getitem__, cells))


def name_of(cell: Point) -> str:
    if not is_cell(cell):
        return str(cell)
    grid = grid_of([cell])
    return grid.name(cell) if grid and cell in grid else cell_name(cell)


def _in_json(name: Any) -> Any:
    return [*map(_in_json, name)] if isinstance(name, tuple) else plain_name(name)
