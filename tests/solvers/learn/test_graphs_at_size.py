"""Grids large enough that learn must rely on its reasons, where a wrong one loses solutions."""

import itertools
import random

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.fillomino import fillomino
from unriddle.models.nurikabe import nurikabe


def scattered(seed, shape, values, count):
    rng, grid = random.Random(seed), u.Grid.blank(*shape)
    return grid.rows({cell: rng.choice(values) for cell in rng.sample(list(grid), count)})


@pytest.mark.parametrize(
    ("puzzle", "shape", "values", "clues"),
    [(nurikabe, (5, 6), range(2, 9), 3), (fillomino, (4, 4), range(2, 6), 5)],
)
def test_it_lists_what_backtrack_does(puzzle, shape, values, clues, thorough):
    total = 0
    for seed in range(300 if thorough else 15):
        model = puzzle(scattered(seed, shape, values, clues))
        learnt, plain = (set(u.solutions(model, solver=each)) for each in ("learn", "backtrack"))
        assert learnt == plain, seed
        total += len(plain)
    assert total > 100


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", ["tour", "path", "directed", "prizes"])
def test_subtour_cuts_keep_the_best_route(kind, seed):
    rng, model = random.Random(seed), u.Model()
    graph = nx.gnp_random_graph(8, 0.8, seed, directed=kind == "directed")
    # Two clusters, so that the relaxation would rather have two tours.
    for a, b in graph.edges:
        graph[a][b]["weight"] = rng.randint(1, 20) + 30 * (a // 4 != b // 4)
    prizes = [rng.randint(0, 45) * (kind == "prizes") for _ in graph]
    if kind == "path":
        route = u.hamiltonian_path(model, graph, start=0)
        routes = [
            [0, *x] for x in itertools.permutations(range(1, 8)) if nx.is_path(graph, [0, *x])
        ]
    else:
        route = (u.simple_cycle if kind == "prizes" else u.hamiltonian_cycle)(model, graph)
        routes = [[*x, x[0]] for x in nx.simple_cycles(graph) if len(x) == 8 or kind == "prizes"]
    model.minimize(route.cost() - sum(prizes[node] * route.includes(node) for node in graph))
    costs = [nx.path_weight(graph, x, "weight") - sum(prizes[n] for n in set(x)) for x in routes]
    assert u.solve(model, solver="learn").objective == min(costs)
    assert len(list(u.solutions(model, solver="learn"))) == costs.count(min(costs))
