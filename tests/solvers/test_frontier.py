"""Models too large for the fuzzer, with answers from published tables or a direct calculation."""

import itertools
import math
import random
from collections import Counter

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.dominoes import dominoes
from unriddle.models.keypad import keypad
from unriddle.models.knight_tour import knight_tour

COUNTERS = ["backtrack", "frontier"]


def shuffled_kings(n, seed):
    cells = list(itertools.product(range(n), repeat=2))
    rng, model = random.Random(seed), u.Model()
    king = {cell: model.bool_var(str(cell)) for cell in rng.sample(cells, len(cells))}
    pairs = [(a, b) for a, b in itertools.combinations(cells, 2) if math.dist(a, b) < 2]
    model.add(king[a] + king[b] <= 1 for a, b in rng.sample(pairs, len(pairs)))
    return model


@pytest.mark.parametrize("solver", [*COUNTERS, "recurrence"])
def test_keypad(solver):
    assert [u.count(keypad(n), solver=solver) for n in range(1, 6)] == [8, 16, 36, 82, 188]
    assert u.count(keypad(100), solver=solver) == 2657396588204099682921354979006480384


def test_a_long_walk_is_taken_by_squaring():
    total = u.count(keypad(10_000), solver="frontier")
    assert (total // 10**3584, total % 10**12) == (316645546763, 432438562816)


@pytest.mark.slow
def test_squaring_takes_periods_of_several_layers_and_constraints_that_span_the_run():
    fibonacci = [1, 1]
    while len(fibonacci) < 3002:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert u.count(dominoes(3000, 2), solver="frontier") == fibonacci[3000]
    model = u.Model()
    x = model.bool_array("x", 3000)
    model.add(~(x[i] & x[i - 1]) for i in range(3000))
    assert u.count(model, solver="frontier") == fibonacci[3000] + fibonacci[2998]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda: dominoes(8), 12988816),
        (lambda: dominoes(12), 53060477521960000),
        (lambda: knight_tour(6, closed=True), 9862),
        (lambda: knight_tour(5), 1728),
        (lambda: knight_tour(5, start_row=0, start_col=0), 304),
        (lambda: shuffled_kings(8, seed=1), 1355115601),  # OEIS A063443
    ],
)
def test_published_counts(model, expected):
    assert u.count(model(), solver="frontier") == u.count(model()) == expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_the_counters_agree_with_brute_force_on_sparse_models(seed):
    rng, model = random.Random(seed), u.Model()
    x = model.int_array("x", 9, values=rng.choice([[0, 1, 2], [-70, 0, 70], [1, 2, 5000]]))
    top, tests = x[0].hi, []
    for _ in range(7):
        a, b, c = (rng.randrange(3) + first for first in [rng.randrange(7)] * 3)
        tests.append(
            rng.choice([
                lambda v, a=a, b=b, c=c: v[a] + v[b] - v[c] <= top,
                lambda v, a=a, c=c: v[a] != v[(c + 3) % 9],
                lambda v, a=a, b=b, c=c: (v[a] < v[b]) | (v[b] * v[c] != top),
            ])
        )  # fmt: skip
    model.add(test(x) for test in tests)
    found = [v for v in itertools.product(x[0].domain, repeat=9) if all(test(v) for test in tests)]
    for solver in COUNTERS:
        assert u.count(model, solver=solver) == len(found)
        assert u.count(model, over=x[::2], solver=solver) == len({v[::2] for v in found})
    model.maximize(sum((i % 3 - 1) * x[i] for i in range(9)))
    scores = Counter(sum((i % 3 - 1) * v[i] for i in range(9)) for v in found)
    for solver in [*COUNTERS, "auto"]:
        assert u.count(model, solver=solver) == (scores[max(scores)] if scores else 0)


@pytest.mark.parametrize("seed", range(12))
def test_routes_on_random_graphs(seed):
    graph = nx.gnp_random_graph(7, 0.6, seed, directed=seed % 2)
    paths = [p for p in itertools.permutations(graph) if nx.is_path(graph, p)]
    cycles = sum(p[0] == 0 and graph.has_edge(p[-1], 0) for p in paths) // (2 - seed % 2)
    for declare, expected in (u.hamiltonian_path, len(paths)), (u.hamiltonian_cycle, cycles):
        model = u.Model()
        declare(model, graph)
        assert [u.count(model, solver=solver) for solver in COUNTERS] == [expected] * 2


@pytest.mark.parametrize("solver", COUNTERS)
def test_independent_parts_multiply(solver):
    model = u.Model()
    for part in range(40):
        model.add(u.all_different(model.int_array(f"p{part}", 4, 0, 3)))
    model.int_var("free", 1, 10**30)
    assert u.count(model, solver=solver) == 24**40 * 10**30


def test_a_frontier_past_its_budget_stops_and_says_how_wide():
    with pytest.raises(u.LimitReached, match=r"grew to [\d,]+ states.*budget of 20 MB"):
        u.count(knight_tour(8, closed=True), solver="frontier:memory=20")
    with pytest.raises(u.Declined, match="out of reach"):
        u.sample(knight_tour(8, closed=True), solver="frontier:memory=20")
