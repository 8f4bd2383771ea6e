"""Random models that declare symmetries, truly or falsely, with their classes by brute force."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import networkx as nx

import unriddle as u

from ..core.errors import FalseSymmetry
from ..runtime.clock import Clock
from ..search.symmetry.classes import count_classes
from ..search.verified import VerifiedSearch
from ..solvers.protocol import Backend
from . import meanings
from .trial import SECONDS_FOR_A_SMALL_MODEL

_RULES: list[Callable[[Any, Any, Any, int], Any]] = [
    lambda a, b, c, k: a != b,
    lambda a, b, c, k: a + b + c <= k + 2,
    lambda a, b, c, k: (a == k) | (b != k),
    lambda a, b, c, k: (a <= b) | (c == k),
    lambda a, b, c, k: a + b != c + k,
]
_GRAPHS: list[Callable[[], Any]] = [
    lambda: nx.complete_graph(4),
    lambda: nx.complete_graph(5),
    lambda: nx.wheel_graph(5),
    lambda: nx.complete_bipartite_graph(3, 3),
    lambda: nx.ladder_graph(3),
    lambda: nx.complete_graph(4, nx.DiGraph),
    lambda: nx.Graph([(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (0, 4)]),
]


class SymmetricCase:
    """`solutions` are plain values, and each of `moves` takes one to its image or to None.

    `read` gives the plain value of a Solution.
    """

    def __init__(self, seed: int) -> None:
        self.rng, self.model = random.Random(seed), u.Model()
        self.moves: list[Callable[[Any], Any]] = []
        self.solutions: set[Any] = set()
        self.over: Any = None
        self.read: Callable[[u.Solution], Any] = lambda solution: tuple(solution["x"])
        (self._on_a_graph if seed % 2 else self._on_an_array)()

    def classes(self) -> set[frozenset[Any]] | None:
        """None if a symmetry is false."""
        graph: Any = nx.empty_graph(self.solutions)
        graph.add_edges_from(
            (each, move(each) or ()) for each in self.solutions for move in self.moves
        )
        is_closed = len(graph) == len(self.solutions)
        return set(map(frozenset, nx.connected_components(graph))) if is_closed else None

    def _on_an_array(self) -> None:
        rng, model = self.rng, self.model
        size = rng.randint(3, 4)
        x = model.int_array("x", size, 0, size - 1)
        generators = [self._declare_on(x, size) for _ in range(rng.randint(1, 2))]
        rule, places, k = rng.choice(_RULES), rng.sample(range(size), 3), rng.randrange(size)
        triples: Any = [*itertools.permutations(range(size), 3)] if rng.random() < 0.6 else [places]
        model.add(rule(x[a], x[b], x[c], k) for a, b, c in triples)
        candidates = itertools.product(range(size), repeat=size)
        self.solutions = {
            v for v in candidates if all(rule(v[a], v[b], v[c], k) for a, b, c in triples)
        }
        self.moves = [lambda v, g=g: _image(v, g) for g in generators]  # type: ignore[misc]
        if rng.random() < 0.4:  # Only those whose whole orbits are solutions are kept.
            while lost := {
                v for v in self.solutions if any(f(v) not in self.solutions for f in self.moves)
            }:
                self.solutions -= lost
            model.add(u.table(x, self.solutions))
        if rng.random() < 0.2:
            model.add(model.int_var("helper", 0, size) >= x[0])
            self.over = x
        elif rng.random() < 0.2:
            model.maximize(sum(x))
            best = max(map(sum, self.solutions), default=0)
            self.solutions = {v for v in self.solutions if sum(v) == best}

    def _declare_on(self, x: Any, size: int) -> dict[tuple[int, int], tuple[int, int]]:
        rng, pairs = self.rng, list(itertools.product(range(size), repeat=2))
        to, kind = rng.sample(range(size), size), rng.choice(["onto", "places", "values", "pairs"])
        moves = {(i, v): (i, to[v]) if kind == "values" else (to[i], v) for i, v in pairs}
        if kind == "onto":
            self.model.symmetry([x[i] for i in to], x)
        elif kind == "pairs":
            moves = {(i, v): (v, to[i]) for i, v in pairs}
            self.model.symmetry(x, pairs=moves)
        else:
            self.model.symmetry(x, **{kind: dict(enumerate(to))})
        return moves

    def _on_a_graph(self) -> None:
        rng, model, graph = self.rng, self.model, self.rng.choice(_GRAPHS)()
        kind = rng.choice(["simple_cycle", "simple_path", "hamiltonian_cycle", "hamiltonian_path"])
        closed, ends = "cycle" in kind, rng.sample(list(graph), 2)
        ends = [] if closed else ends if kind == "simple_path" else ends[: rng.randint(0, 2)]
        route = getattr(u, kind)(model, graph, *ends)

        def plain(nodes: Sequence[int]) -> Any:
            """The edges; or in order, the nodes of a path that may not be read backwards."""
            if not closed and len(ends) < 2:
                return tuple(nodes)
            taken = meanings.steps(nodes, closed)
            return frozenset(taken if graph.is_directed() else map(frozenset, taken))

        shortest = 3 if closed and not graph.is_directed() else 2
        routes = {
            plain(nodes): nodes
            for nodes in meanings.routes(graph, closed)
            if len(nodes) >= (len(graph) if "hamiltonian" in kind else shortest)
            and [nodes[0], nodes[-1]][: len(ends)] == ends
        }
        if rng.random() < 0.3:
            model.add(route.cost() % 2 == 0)
            routes = {key: nodes for key, nodes in routes.items() if len(nodes) % 2 != closed}
        if rng.random() < 0.2:
            model.add(~route.uses(0, 1))
            routes = {k: x for k, x in routes.items() if not meanings.uses(graph, x, closed, 0, 1)}
        self.solutions, self.read = set(routes), lambda solution: plain(solution["route"])
        automorphisms = list(nx.vf2pp_all_isomorphisms(graph, graph))
        likely = [g for g in automorphisms if {g[end] for end in ends} == set(ends)]
        for _ in range(rng.randint(1, 2)):
            any_at_all = dict(zip(graph, rng.sample(list(graph), len(graph)), strict=True))
            move = rng.choice(likely) if rng.random() < 0.85 else any_at_all
            model.symmetry(route, places=move)
            self.moves.append(lambda key, g=move: plain([g[x] for x in routes[key]]))  # type: ignore[misc]


def _image(values: Sequence[int], moves: dict[tuple[int, int], tuple[int, int]]) -> Any:
    image = sorted(moves[pair] for pair in enumerate(values))
    is_whole = [place for place, _ in image] == list(range(len(values)))
    return tuple(value for _, value in image) if is_whole else None


def symmetry_faults(backend: Backend, case: SymmetricCase) -> Iterator[str]:
    """It counts once as a user would, and once with search in place of listing."""
    expected, limit = case.classes(), SECONDS_FOR_A_SMALL_MODEL
    options: dict[str, Any] = {"solver": backend, "time_limit": limit, "up_to_symmetry": True}

    def listing() -> Any:
        found = [*map(case.read, u.solutions(case.model, over=case.over, **options))]
        each_once = all(sum(one in each for one in found) == 1 for each in expected or ())
        return len(found) if each_once else found

    def without_listing() -> int:
        return count_classes(VerifiedSearch(case.model, backend, Clock(limit), case.over), 0)

    for ask in lambda: u.count(case.model, case.over, **options), without_listing, listing:
        try:
            found = ask()
        except u.Declined:
            continue
        except FalseSymmetry as refusal:
            shown = case.read(refusal.solution)
            if shown not in case.solutions or all(f(shown) in case.solutions for f in case.moves):
                yield f"classes: it refuses a symmetry, because of {shown}"
        except Exception as error:
            yield f"classes: {error!r}"
        else:
            if found != (wanted := "a false symmetry" if expected is None else len(expected)):
                yield f"classes: it finds {found}, not {wanted}"
