"""A value made of hidden variables, such as a route through a graph."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, NamedTuple

from .domain import Domain
from .expressions import Expr, Variable
from .numbers import spelt
from .permutations import Permutation
from .unknowns import Cell, Unknown, unknown_at


class GraphFigure(NamedTuple):
    """A networkx graph, with a line through these nodes; if `closed`, back to the first."""

    graph: Any
    path: Sequence[Hashable]
    closed: bool


class GridFigure(NamedTuple):
    """The text of each cell, row by row; the cells to shade; and any names of rows and columns."""

    rows: list[list[str]]
    filled: Sequence[Cell] = ()
    labels: tuple[list[str], list[str]] | None = None


class PiecesFigure(NamedTuple):
    """The cells of a board, which may be solid; and the name and cells of each piece on it."""

    cells: Sequence[tuple[int, ...]]
    pieces: Sequence[tuple[str, Sequence[tuple[int, ...]]]]


class EdgeDict(dict[Any, Any]):
    """Its keys are the edges of an undirected graph, which may be looked up either way round."""

    def __missing__(self, edge: Any) -> Any:
        if not isinstance(edge, tuple) or edge[::-1] not in self:
            raise KeyError(edge)
        return self[edge[::-1]]


def bare(name: str) -> str:
    return re.sub(r"""[\s'"()]""", "", name)


class Structure(ABC):
    """It says how it is read, projected, printed and drawn, so nothing else need know its class.

    `Model._declare` names it and makes its `variables`.
    """

    #: A word for messages, such as "route".
    kind: ClassVar[str] = "structure"
    #: If not, it is only a view of variables that were there already.
    owns_variables: ClassVar[bool] = True

    def __init__(self, name: str) -> None:
        self.name = name
        self.variables: list[Variable] = []

    @abstractmethod
    def value(self, assignment: Sequence[int]) -> Any:
        """What `solution[structure]` is, given a value for each of the model's variables."""

    @abstractmethod
    def values_for(self, value: Any, /) -> list[int]:
        """The values of `variables` that give this value."""

    def holds(self, value: Any, assignment: Sequence[int]) -> bool:
        """Whether it has this value. `values_for` may turn an impossible one into another."""
        return True

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        """The one at this place in `variables`, which has this index in the model."""
        return Variable(index, self.name, domain)

    def projection(self, among: Sequence[object]) -> list[Variable]:
        """The variables that tell its values apart, when it is asked for along with these."""
        return self.variables

    def parts(self) -> Sequence[Variable | Structure]:
        """What to name, where two of its values differ."""
        return [self]

    def outline(self) -> Any:
        """The terms that have marginals, in lists and dicts that are indexed as its value is."""
        return list(self.variables)

    def panels(self) -> Sequence[Structure]:
        """The pieces of it that each have a picture of their marginals."""
        return [self]

    def indices(self) -> list[list[str]]:
        """What the places along each axis of its outline are called, unless their keys say."""
        return []

    def terms(self) -> dict[str, Any]:
        """The terms within it that a person may ask about, by name."""
        return {}

    def term_named(self, name: str) -> Any:
        """One of those, or None. Spaces, quotes and parentheses make no difference."""
        return next((x for each, x in self.terms().items() if bare(each) == bare(name)), None)

    def unknowns(self) -> list[Unknown]:
        """What a person would fill in, for explanations to speak of."""
        return [unknown_at((self.name, at), each, {}) for at, each in enumerate(self.variables)]

    def local_rules(self, stated: Sequence[Expr]) -> dict[str, Expr]:
        """If its own rule is among these, small consequences of that, by name, to explain with."""
        return {}

    def movable(self) -> Sequence[Hashable]:
        """The nodes of its graph, if it has one."""
        return []

    def with_nodes_moved(self, move: Callable[[Any], Any]) -> Permutation:
        """What a permutation of those does to its variables."""
        raise NotImplementedError

    def reversal(self) -> Permutation | None:
        """If its variables can spell one value in two ways, what takes the one to the other.

        Only the way that `values_for` gives is a solution.
        """
        return None

    def takes(self, place: int, value: int) -> Expr:
        """The condition that one of `variables` has a value, in either of those ways."""
        return self.variables[place] == value

    def described(self) -> str:
        """What follows its name when the model is printed."""
        return f"a {self.kind}"

    def for_json(self, value: Any) -> Any:
        """A value, in a form that JSON holds without loss."""
        return value

    def text(self, value: Any) -> str:
        """How a value is printed, if it has no figure."""
        return spelt(value)

    def figure(self, value: Any) -> GraphFigure | GridFigure | PiecesFigure | None:
        """What to draw for a value."""
        return None

    def is_closed(self, value: Any) -> bool:
        """Whether a value ends next to where it began, for `trials` to count."""
        return False

    @property
    def steps(self) -> int:
        """How many choices a heuristic makes in order to build a whole value."""
        return len(self.variables)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name!r}>"
