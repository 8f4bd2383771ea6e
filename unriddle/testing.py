"""The conformance suite that any back end can run, under pytest.

    class TestMine(Conformance):
        backend = Mine()

A back end may decline a model, but not all of them. One that is not installed is skipped.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import networkx as nx
import pytest

import unriddle as u

from .constraints.base import EXAMPLES
from .core.evaluator import Program
from .core.expressions import Expr, Term, Variable
from .fuzzing.examples import with_terms_replaced
from .fuzzing.generator import Case
from .fuzzing.meanings import uses
from .fuzzing.planners import plan_faults
from .fuzzing.spaces import SpaceCase
from .fuzzing.trial import faults
from .solvers import registry

__all__ = ["Conformance"]

Expected = tuple[u.Model, set[tuple[int, ...]], Sequence[Variable] | None]

_USES: dict[str, Callable[[u.Condition, u.Condition], u.Condition]] = {
    "plain": lambda condition, flag: condition,
    "negated": lambda condition, flag: ~condition,
    "implied": lambda condition, flag: u.implies(flag, condition),
    "reified": lambda condition, flag: flag == condition,
}
_GRAPHS: dict[str, Callable[[], Any]] = {
    "wheel": lambda: nx.wheel_graph(5),
    "named": lambda: nx.Graph(zip("abcdab", "bcdacb", strict=True)),
    "directed": lambda: nx.DiGraph(
        [(0, 1), (1, 2), (2, 0), (1, 0), (2, 3), (3, 0), (3, 1), (0, 3)]
    ),
    "apart": lambda: nx.disjoint_union(nx.cycle_graph(3), nx.path_graph(2)),
    "one edge": lambda: nx.path_graph(2),
    "two arcs": lambda: nx.DiGraph([(0, 1), (1, 0)]),
    "one node": lambda: nx.empty_graph(1),
    "one loop": lambda: nx.Graph([(0, 0)]),
}


class Conformance:
    """The tests that any back end should pass. pytest runs a subclass whose name starts with Test.

    Attributes:
        backend: The back end to test, or its name.
        random_models: How many random models it is given. It fails if it declines them all.
        random_spaces: How many tiny state spaces it is given, unrolled, if it searches completely.
        may_decline: The names of the other tests in which it may decline every model, such as
            "circuit" or "routes". Those are then skipped, and any others fail. By default, all may.
            It may always decline the spaces.

    >>> class TestBacktrack(Conformance):
    ...     backend = "backtrack"
    >>> TestBacktrack().test_large_numbers_are_exact_or_declined()
    """

    backend: registry.Solver
    random_models = 200
    random_spaces = 4
    may_decline: Sequence[str] | None = None

    @pytest.mark.parametrize(
        "function", dict.fromkeys(f for f, _, _ in EXAMPLES), ids=lambda f: f.__name__
    )
    def test_constraint(self, function: Callable[..., Expr]) -> None:
        """Plain, negated, implied and reified; on variables, constants and a repeated variable."""
        examples = [(arguments, value) for each, arguments, value in EXAMPLES if each is function]
        cases = (case for example in examples for case in _varied(function, *example))
        self._conform(function.__name__, cases)

    @pytest.mark.parametrize("graph", _GRAPHS)
    def test_routes(self, graph: str) -> None:
        self._conform("routes", _routes(_GRAPHS[graph]()))

    def test_random_models(self) -> None:
        cases = map(Case, range(self.random_models))
        self._conform(None, ((case.model, case.expected, case.over) for case in cases))

    def test_random_spaces(self) -> None:
        backend, answered = self._available(), Counter[str]()
        for seed in range(self.random_spaces):
            found = plan_faults(backend, case := SpaceCase(seed, tiny=True), answered, seed > 0)
            assert not found, f"case {seed}: {found} on\n{case.space}"
        if not answered:
            pytest.skip(f"{backend.label} declined every state space")

    def test_a_model_with_no_variables_has_one_solution_or_none(self) -> None:
        impossible = u.Model()
        impossible.add(False)
        self._conform("no variables", [(u.Model(), {()}, None), (impossible, set(), None)])

    def test_large_numbers_are_exact_or_declined(self) -> None:
        models: list[Expected] = []
        for size in 2**31, 2**53, 2**62, 2**64, 10**30:
            model = u.Model()
            x, y = model.int_var("x", size - 1, size + 1), model.int_var("y", -2, 2)
            model.add(y * size * size != size * size, x + y <= size + 1)
            model.maximize(x + 2 * y)
            models.append((model, {(size - 1, 2)}, None))
        self._conform("large numbers", models)

    def test_a_run_that_is_cut_short_says_so(self) -> None:
        model = u.Model()
        q = model.int_array("q", 30, 0, 29)
        model.add(u.all_different(q[i] + slope * i for i in range(30)) for slope in (-1, 0, 1))
        with pytest.raises((u.LimitReached, u.Declined)):
            u.count(model, solver=self.backend, time_limit=0.3)

    def _available(self) -> u.Backend:
        backend = registry.backend(self.backend).self_checking()
        if reason := backend.unavailable():
            pytest.skip(reason)
        return backend

    def _conform(self, name: str | None, cases: Iterable[Expected]) -> None:
        backend, answered = self._available(), Counter[str]()
        for number, (model, expected, over) in enumerate(cases):
            found = list(faults(backend, model, expected, over, answered))
            domains = {variable.name: variable.domain for variable in model.variables}
            assert not found, f"case {number}: {found} on {model.conditions} with {domains}"
        if not answered:
            is_allowed = name and (self.may_decline is None or name in self.may_decline)
            report = pytest.skip if is_allowed else pytest.fail
            report(f"{backend.label} declined every model in the test of {name or 'random models'}")


def _varied(
    function: Callable[..., Expr], arguments: tuple[Any, ...], value: int
) -> Iterator[Expected]:
    """The example with its numbers replaced by variables around them, in several ways."""
    for layout, use in itertools.product(("own", "shared", "mixed"), _USES.values()):
        model = u.Model()
        made = function(*_with_variables(function, arguments, model, layout))
        condition = made if isinstance(made, u.Condition) else made == value
        model.add(use(condition, model.bool_var("flag")))
        candidates = itertools.product(*(variable.domain for variable in model.variables))
        yield model, set(filter(Program(model.conditions, model.variables).holds, candidates)), None


def _with_variables(
    function: Callable[..., Expr], arguments: tuple[Any, ...], model: u.Model, layout: str
) -> list[Any]:
    places = itertools.count()

    def varied(value: int) -> Term:
        if (place := next(places)) >= 4 or (layout == "mixed" and place % 2):
            return value
        name = f"x{place % 2 if layout == 'shared' else place}{type(value).__name__}"
        if name in model.named:
            return model[name]  # type: ignore[no-any-return]
        if isinstance(value, bool):
            return model.bool_var(name)
        return model.int_var(name, values={-1, value - 1, value, value + 1})

    return with_terms_replaced(function, arguments, varied)


def _routes(graph: Any) -> Iterator[Expected]:
    nodes = list(graph)
    first, last = nodes[0], nodes[-1]

    paths = [each for each in itertools.permutations(nodes) if nx.is_path(graph, each)]
    has_cycles = graph.is_directed() or len(nodes) != 2
    cycles = [path for path in paths if has_cycles and graph.has_edge(path[-1], path[0])]
    triples = itertools.product((first, last), nodes, nodes)
    walks = [each for each in triples if nx.is_path(graph, each)]
    kinds: list[tuple[Callable[..., Any], dict[str, Any], list[tuple[Any, ...]]]] = [
        (u.hamiltonian_path, {}, paths),
        (u.hamiltonian_path, {"start": last}, [path for path in paths if path[0] == last]),
        (u.hamiltonian_path, {"end": first}, [path for path in paths if path[-1] == first]),
        (u.hamiltonian_cycle, {"start": last}, cycles),
        (u.walk, {"length": 3, "starts": {first, last}}, walks),
    ]
    for (declare, options, routes), extra in itertools.product(kinds, ("none", "uses", "at")):
        model, closed = u.Model(), declare is u.hamiltonian_cycle
        route, kept = declare(model, graph, **options), routes
        if extra == "uses":
            model.add(~route.uses(first, last))
            kept = [visits for visits in routes if not uses(graph, visits, closed, first, last)]
        elif extra == "at" and not closed:
            model.add(route.at(len(nodes) > 1, last))
            kept = [visits for visits in routes if visits[len(nodes) > 1] == last]
        yield model, {tuple(route.values_for(visits)) for visits in kept}, None
