"""The linear relaxation never loses an optimum, and proves what clauses alone could not."""

import itertools
import random

import networkx as nx
import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i64

import unriddle as u
from unriddle.solvers.learn.simplex import OPTIMAL, UNBOUNDED, Simplex


def best_vertex(rows, limits, bounds):
    """The least first coordinate, over every choice of constraints to make tight."""
    size = len(bounds)
    matrix = np.vstack([rows, -np.eye(size), np.eye(size)])
    right = np.array([*limits, *(-lo for lo, _ in bounds), *(hi for _, hi in bounds)])
    choices = map(list, itertools.combinations(range(len(right)), size))
    points = (
        np.linalg.solve(matrix[tight], right[tight])
        for tight in choices
        if abs(np.linalg.det(matrix[tight])) > 1e-9
    )
    return min((p[0] for p in points if (matrix @ p <= right + 1e-7).all()), default=None)


@pytest.mark.parametrize("seed", range(8))
def test_simplex_follows_new_rows_and_bounds(seed):
    rng, simplex, rows, limits = random.Random(seed), Simplex(3, 5), [], []
    for step in range(10):
        if step % 2 == 0:
            rows.append([rng.choice([-2.0, -1.0]), *(rng.randint(-4, 4) / 2 for _ in range(2))])
            rows[-1][0] *= step != 4
            limits.append(float(rng.randint(-3, 3)))
            simplex.add_row(vec[i64]([0, 1, 2]), rows[-1], limits[-1], False)
        bounds = [(-50, UNBOUNDED), *(sorted(rng.choices(range(-3, 4), k=2)) for _ in range(2))]
        for column, (lo, hi) in enumerate(bounds):
            simplex.lower[column], simplex.upper[column] = float(lo), float(hi)
        status = simplex.solve(UNBOUNDED, 100)
        if (expected := best_vertex(rows, limits, [(-50, 1000), *bounds[1:]])) is None:
            assert status >= 0
        else:
            assert status == OPTIMAL and simplex.value[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("scale", [1, 10**8])
@pytest.mark.parametrize("seed", range(6))
def test_knapsacks(m, seed, scale):
    rng, x = random.Random(seed), m.int_array("x", 7, -1, 2)
    profit, *rows = np.array([[rng.randint(-9 * scale, 30 * scale) for _ in x] for _ in range(4)])
    m.add((x * row).sum() <= 40 * scale for row in rows)
    # With a wide term there is no core-guided search, which would finish first.
    m.maximize((x * profit).sum() + m.int_var("wide", -99, 0))
    picks = np.array(list(itertools.product(range(-1, 3), repeat=7)))
    best = (picks[(picks @ np.transpose(rows) <= 40 * scale).all(axis=1)] @ profit).max()
    assert u.solve(m, solver="learn:checking=true").objective == best


@pytest.mark.parametrize("seed", range(6))
def test_tours(m, seed):
    rng, after = random.Random(seed), m.int_array("after", 8, 0, 7)
    places = [complex(rng.randint(0, 9) + 30 * (i % 2), rng.randint(0, 30)) for i in range(8)]
    distance = [[round(abs(a - b)) for b in places] for a in places]
    m.add(u.circuit(after))
    m.minimize(sum(map(u.element, distance, after)))
    best = min(
        sum(distance[a][b] for a, b in itertools.pairwise([0, *visits, 0]))
        for visits in itertools.permutations(range(1, 8))
    )
    assert u.solve(m, solver="learn").objective == best


def test_an_assignment_problem_needs_little_search(m):
    """By the rearrangement inequality, the least sum pairs the largest with the smallest."""
    job = m.int_array("job", 25, 0, 24)
    m.add(u.all_different(job))
    m.minimize(sum(u.element([(i + 1) * (j + 1) for j in range(25)], job[i]) for i in range(25)))
    result = u.solve(m, solver="learn", time_limit=100)
    assert (result.status, result.objective) == ("optimal", sum(i * (26 - i) for i in range(1, 26)))
    assert result.stats["conflicts"] < 20_000


def test_the_program_leads_the_search_for_a_tour(m):
    """On a line, the shortest tour goes out and back."""
    places = random.Random(0).sample(range(1000), 30)
    graph = nx.Graph((a, b, {"weight": abs(a - b)}) for a, b in itertools.combinations(places, 2))
    m.minimize(u.hamiltonian_cycle(m, graph).cost())
    result = u.solve(m, solver="learn", time_limit=100)
    assert result.objective == 2 * (max(places) - min(places))
    assert result.stats["nodes"] < 500
