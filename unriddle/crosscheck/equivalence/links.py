"""Pairs the terms of two models by name, and turns the values of one into those of the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...constraints.graphs.disjoint_paths import DisjointPaths
from ...constraints.graphs.route import Route
from ...constraints.graphs.routes import HamiltonianRoute, UndirectedCircuit, Walk
from ...constraints.permutations import successive
from ...core.arithmetic import Element, IfThenElse, Sum
from ...core.arrays import Array
from ...core.conditions import Or
from ...core.domain import Domain
from ...core.enumerations import EnumTerm, plain_name
from ...core.evaluator import Program
from ...core.expressions import Constant, Expr, Truth, Variable
from ...core.model import Model
from ...core.numbers import spelt
from ...core.structure import Structure
from ...core.walks import conjuncts, scope
from ...exchange.flatzinc.values import Value
from ...exchange.minizinc.values import Impossible, Literal, Subset
from ...runtime.errors import ModelError

#: A table is the better way to recode a term, unless most of its rows would change nothing.
_ROWS_FOR_A_CHANGE = 20


class Cell(NamedTuple):
    """A term, and what its codes stand for. A code that is not listed is a plain number."""

    term: Expr
    names: Mapping[int, Any] = {}


class Link(NamedTuple):
    """The target's `term` is to equal `value`, which is the source's cell in the target's codes."""

    name: str
    term: Expr
    value: Expr
    cell: Cell
    #: Whether the value is sure to be in the term's domain, whatever its bounds say.
    fits: bool = False


@dataclass(eq=False)
class Translation:
    """The links from a source to a target; and those rules of the target that follow from them."""

    source: Model
    target: Model
    links: list[Link] = field(default_factory=list)
    granted: list[Expr] = field(default_factory=list)

    def share(self, name: str, only: set[int] | None = None) -> None:
        """Link what has this name; or just the part of it that has variables with these `id`s."""
        part = Translation(self.source, self.target)
        try:
            part._pair(name, self.source[name], self.target[name])
        except ModelError as error:
            raise ModelError(
                f"the models cannot be compared: {error}. "
                f"Give both the same parameters, or leave {name} out with over="
            ) from None
        for link in part.links:
            if only is None or not only.isdisjoint(map(id, scope(link.term, link.cell.term))):
                self.links.append(link)
        self.granted += part.granted if only is None else []

    def with_namesakes(self) -> Translation | None:
        """With a guess: that hidden variables which are declared alike are equal too."""
        linked, mine = {id(link.term) for link in self.links}, dict(_declarations(self.source))
        guesses = [
            Link(variable.name, variable, mine[key], Cell(mine[key]))
            for key, variable in _declarations(self.target)
            if key in mine and id(variable) not in linked
        ]
        if not guesses:
            return None
        return Translation(self.source, self.target, self.links + guesses, self.granted)

    def as_rules(self) -> tuple[list[Link], list[Expr]]:
        """Links that each give a different variable its value; and the rules that must then hold.

        A term of the target that is no such variable is made equal to a new one.
        """
        granted = {*map(id, self.granted)}
        rules = conjuncts(rule for rule in self.target.conditions if id(rule) not in granted)
        pins: dict[int, Link] = {}
        for index, link in enumerate(self.links, len(self.target.variables)):
            if not isinstance(term := link.term, Variable) or id(term) in pins:
                new = Variable(index, link.name, Domain.between(term.lo, term.hi))
                rules += [] if isinstance(term, Constant) else [term == new]
                term = new
            pins[id(term)] = link._replace(term=term)
        return list(pins.values()), rules

    def values_in_target(self, solution: Sequence[int]) -> list[Any]:
        """For each link, what a solution of the source makes it."""
        return self._program.evaluate(solution)

    @cached_property
    def _program(self) -> Program:
        return Program([link.value for link in self.links], self.source.variables)

    def _pair(self, name: str, mine: Any, theirs: Any) -> None:
        both = mine, theirs
        if any(isinstance(each, Impossible) for each in both):
            return
        if all(isinstance(each, Route) and not isinstance(each, Walk) for each in both):
            return self._routes(name, mine, theirs)
        if all(isinstance(each, Subset) for each in both):
            members = ({(_plain(x),): y for x, y in each.outline().items()} for each in both)
            return self._conditions(lambda x: f"({x} in {name})", *members)
        mine, theirs = _opened(mine), _opened(theirs)
        if isinstance(mine, Cell) and isinstance(theirs, Cell):
            own = getattr(theirs.term, "name", "")  # MiniZinc's indices may start from 1.
            self._link(own if own.endswith("]") else name, mine, theirs)
        elif isinstance(mine, list) and isinstance(theirs, list) and len(mine) == len(theirs):
            for place, items in enumerate(zip(mine, theirs, strict=True)):
                self._pair(f"{name}[{place}]", *items)
        elif isinstance(mine, dict) and isinstance(theirs, dict) and len(mine) == len(theirs):
            for key, item in mine.items():
                try:
                    other = theirs[key]
                except KeyError:
                    raise ModelError(f"only one has {name}[{spelt(key)}]") from None
                self._pair(f"{name}[{spelt(key)}]", item, other)
        else:
            raise ModelError(
                f"{name} is {_shape(mine)} in the first, {_shape(theirs)} in the second"
            )

    def _link(self, name: str, mine: Cell, theirs: Cell, fits: bool = False) -> None:
        self.links.append(Link(name, theirs.term, _recoded(mine, theirs), mine, fits))

    def _conditions(self, name: Callable[..., str], mine: dict[Any, Any], theirs: Any) -> None:
        """One that is missing is false. A key has the arguments of `name`."""
        for key in mine | theirs:
            self._pair(name(*key), *(each.get(key, Truth(0)) for each in (mine, theirs)))

    def _routes(self, name: str, mine: Route[Any], theirs: Route[Any]) -> None:
        if _kind(mine) != _kind(theirs):
            raise ModelError(f"{name} is {_kind(mine)} in the first, {_kind(theirs)} in the second")
        if isinstance(mine, HamiltonianRoute) and isinstance(theirs, HamiltonianRoute):
            stated = {*map(id, self.source.conditions), *map(id, self.target.conditions)}
            is_stated = {id(mine.rule), id(theirs.rule)} <= stated
            if set(mine.nodes) == set(theirs.nodes) and len(mine.nodes) > 1 and is_stated:
                return self._tours(name, mine, theirs)
        nodes = dict.fromkeys(mine.nodes + theirs.nodes)
        ranks = {node: rank for rank, node in enumerate(nodes)}
        either_way = not (mine.directed and theirs.directed)

        def parts(route: Route[Any]) -> dict[Any, Expr]:
            found: dict[Any, Expr] = {("includes", x): route.includes(x) for x in route.nodes}
            for edge, used in route.outline().items():
                key = "uses", *(sorted(edge, key=ranks.__getitem__) if either_way else edge)
                found[key] = Or([found[key], used]) if key in found else used
            if (ends := getattr(route, "ends", None)) is not None:
                return found | {("at", 0, route.nodes[ends[0]]): Truth(1)}
            return found | {("at", 0, x): route.at(0, x) for x in route.nodes if not route.closed}

        def call(method: str, *arguments: Any) -> str:
            return f"{name}.{method}({', '.join(map(repr, arguments))})"

        self._conditions(call, parts(mine), parts(theirs))

    def _tours(self, name: str, mine: HamiltonianRoute, theirs: HamiltonianRoute) -> None:
        """Through the same nodes. One's successors are a circuit however the nodes are numbered."""
        after: Sequence[Expr] = mine.variables
        if isinstance(rule := theirs.rule, UndirectedCircuit):
            if (mine.nodes, getattr(mine.rule, "anchor", None)) != (theirs.nodes, rule.anchor):
                after = _oriented(mine, theirs, rule.anchor)
        ends = [] if mine.closed else [None]  # No node of a graph is None.
        names, their_names = (dict(enumerate([*x.nodes, *ends])) for x in (mine, theirs))
        fits = mine.closed and all(theirs.graph.has_edge(*edge) for edge in mine.graph.edges())
        for variable, node in zip(theirs.variables, their_names.values(), strict=True):
            at = -1 if node is None else mine.number(node)
            own = Cell(after[at], {code: names[code] for code in mine.variables[at].domain})
            other = Cell(variable, {code: their_names[code] for code in variable.domain})
            place = f"the start of {name}" if node is None else f"the node after {node!r} in {name}"
            self._link(place, own, other, fits)
        self.granted.append(rule)


def _oriented(mine: HamiltonianRoute, theirs: HamiltonianRoute, anchor: int) -> list[Expr]:
    """My successors, if the cycle is run in the direction in which they hold it."""
    after = mine.variables
    before = [
        Sum([after[tail] == node for tail in tails], tails)
        for node, tails in enumerate(mine.neighbours)
    ]
    numbers = [Constant(theirs.number(node)) for node in mine.nodes]
    at = mine.number(theirs.nodes[anchor])
    agree = Element(after[at], numbers) < Element(before[at], numbers)
    return [IfThenElse([agree, *ways]) for ways in zip(after, before, strict=True)]


def _kind(route: Route[Any]) -> str:
    if not route.closed:
        return "a path"
    return "a directed cycle" if route.directed else "an undirected cycle"


def _opened(thing: Any) -> Any:
    """A cell, or a list or a dict of parts, as its value is. A set or a simple route stays."""
    if isinstance(thing, Expr):
        return Cell(thing)
    if isinstance(thing, EnumTerm):
        return Cell(thing.codes, thing.enumeration.names)
    if isinstance(thing, HamiltonianRoute):
        visits = successive(thing.variables, [Constant(thing.origin)], len(thing.variables) - 1)
        names = dict(enumerate(thing.nodes))
        return [Cell(term, names) for term in visits[not thing.closed :]]
    if isinstance(thing, Array | DisjointPaths):
        return list(thing if isinstance(thing, Array) else thing.paths)
    if isinstance(thing, Subset | Route) and not isinstance(thing, Walk):
        return thing
    if isinstance(thing, Value) and not thing.is_whole:  # Its items may be sets.
        return thing.arranged(list(thing.items))
    return _opened(thing.outline()) if isinstance(thing, Structure) else thing


def _shape(opened: Any) -> str:
    if isinstance(opened, list | dict):
        return f"a {'list' if isinstance(opened, list) else 'dictionary'} of {len(opened)}"
    return "a single value" if isinstance(opened, Cell) else f"a {opened.kind}"


def _plain(value: Any) -> Any:
    """A member of an enum goes by its name, in either language."""
    return value.text if isinstance(value, Literal) else plain_name(value)


def _recoded(mine: Cell, theirs: Cell) -> Expr:
    """My term in their codes. A value that they lack becomes a number that theirs never is."""
    if mine.names == theirs.names:
        return mine.term
    term, lacking = mine.term, theirs.term.hi + 1
    codes = {_plain(value): code for code, value in theirs.names.items()}
    codes |= {value: code for code, value in theirs.names.items()}

    def recode(code: int) -> int:
        for value in (named := mine.names.get(code, code)), _plain(named):
            if value in codes:
                return codes[value]
        return int(named) if isinstance(named, int) and named not in theirs.names else lacking

    special = {*mine.names, *theirs.names, *(int(x) for x in codes if isinstance(x, int))}
    possible = (code for code in sorted(special) if _may_be(term, code))
    changes = {code: recode(code) for code in possible if recode(code) != code}
    if not changes:
        return term
    if term.hi - term.lo < _ROWS_FOR_A_CHANGE * len(changes):
        table = [Constant(changes.get(code, code)) for code in range(term.lo, term.hi + 1)]
        return Element(term - term.lo if term.lo else term, table)
    return Sum([term, *(term == x for x in changes)], [1, *(y - x for x, y in changes.items())])


def _may_be(term: Expr, value: int) -> bool:
    return value in term.domain if isinstance(term, Variable) else term.lo <= value <= term.hi


def _declarations(model: Model) -> Iterator[tuple[Any, Variable]]:
    """A route's variables have one name between them, so they are numbered."""
    seen = Counter[str]()
    for variable in model.variables:
        seen[variable.name] += 1
        yield (variable.name, seen[variable.name], variable.domain), variable
