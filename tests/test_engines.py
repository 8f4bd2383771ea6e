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
from unriddle.models.queens import queens

COUNTERS = ["backtrack", "frontier"]
SEARCHERS = ["backtrack", "cpsat", "sat", "python-constraint"]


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


def test_squaring_takes_periods_of_several_layers_and_constraints_that_span_the_run():
    fibonacci = [1, 1]
    while len(fibonacci) < 3002:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert u.count(dominoes(3000, 2), solver="frontier") == fibonacci[3000]
    model = u.Model()
    x = model.bool_array("x", 3000)
    model.add(~(x[i] & x[i - 1]) for i in range(3000))
    assert u.count(model, solver="frontier") == fibonacci[3000] + fibonacci[2998]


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


@pytest.mark.parametrize("solver", COUNTERS)
def test_sampling_is_uniform_and_repeatable(solver):
    model = dominoes(4)
    draws = [solution.assignment for solution in u.sample(model, 7200, seed=1, solver=solver)]
    assert len(set(draws)) == 36
    # With 35 degrees of freedom, chi-square is outside these bounds once in 500 times.
    assert 14.7 < sum((seen - 200) ** 2 / 200 for seen in Counter(draws).values()) < 66.6
    assert u.sample(model, 5, seed=2, solver=solver) == u.sample(model, 5, seed=2, solver=solver)
    assert u.sample(model, 5, seed=2, solver=solver) != u.sample(model, 5, seed=3, solver=solver)


def test_sampling_a_huge_space_and_an_empty_one():
    assert len({tuple(s["number"]) for s in u.sample(keypad(100), 20, seed=1)}) == 20
    assert u.sample(queens(3), 2) == []


@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat"])
def test_a_wide_objective_does_not_creep(solver):
    model = u.Model()
    x, y = model.int_var("x", 0, 10**12), model.int_var("y", 0, 10**12)
    model.add(x + y <= 10**12 + 7, y >= 100)
    model.maximize(3 * x + y)
    assert u.solve(model, solver=solver, time_limit=60).objective == 3 * (10**12 - 93) + 100


@pytest.mark.parametrize("seed", range(10))
def test_lookups_in_a_flattened_grid(seed):
    rng, model = random.Random(seed), u.Model()
    cells = [rng.randrange(6) for _ in range(70)]
    r, c, k = model.int_var("r", -1, 7), model.int_var("c", 0, 9), model.int_var("k", 0, 9)
    model.add(u.element(cells, 10 * r + c) < u.element(cells, 69 - 7 * k - r), c != k)
    cases = itertools.product(range(7), range(10), range(10))
    expected = sum(cells[10 * r + c] < cells[69 - 7 * k - r] and c != k for r, c, k in cases)
    assert u.count(model, solver="backtrack") == expected


def test_backtrack_finds_large_tours_and_refutes_by_parity():
    assert len(u.solve(knight_tour(50), solver="backtrack").solution["tour"]) == 2500
    assert u.solve(knight_tour(8, closed=True), solver="backtrack").status == "solved"
    assert u.solve(knight_tour(9, closed=True), solver="backtrack").status == "unsatisfiable"


@pytest.mark.parametrize(
    ("select", "choose", "first"),
    [
        ("input_order", "max", [3, 2]),
        ("first_fail", "max", [1, 3]),
        ("input_order", "median", [1, 2]),
    ],
)
def test_backtrack_follows_a_stated_search(select, choose, first):
    model = u.Model()
    x, y = model.int_var("x", -1, 3), model.int_var("y", 2, 3)
    model.add(x + y != 6, x + y != 5 + (x == 3))
    model.search([x, y], select, choose)
    assert u.solve(model, solver="backtrack").solution[[x, y]] == first


@pytest.mark.parametrize("solver", [*SEARCHERS, "exhaustive", "frontier", "auto"])
def test_a_run_cut_short_never_looks_finished(solver):
    pytest.importorskip("pysat" if solver == "sat" else "os")
    with pytest.raises(u.LimitReached):
        u.count(queens(20), solver=solver, time_limit=0.2)
    assert u.solve(queens(20), solver=solver, time_limit=0).status == "stopped"
    assert u.unique(queens(20), solver=solver, time_limit=0).status == "stopped"


def test_a_stopped_listing_carries_what_it_found():
    seen = []
    with pytest.raises(u.LimitReached) as stop:
        seen.extend(u.solutions(queens(16), time_limit=0.5))
    assert stop.value.found == len(seen) > 0
    assert stop.value.solutions == seen[:1000]


def test_cpsat_survives_an_element_that_indexes_itself():
    model = u.Model()
    x, y = model.int_var("x", 0, 3), model.int_var("y", 0, 3)
    picked = u.element([x, y, y, y], x)
    model.add(picked == y - 1, u.lex_leq([y - 1, y - 1, y, x], [picked, x, picked, 2, y]))
    assert u.check(model, ["cpsat", "exhaustive"]).count == 0


@pytest.mark.parametrize("cache", ["true", "false"])
@pytest.mark.parametrize("large", [12_000, 10**9])
def test_bounds_that_chase_each_other_over_a_vast_range_do_not_stall_search(cache, large):
    model = u.Model()
    base, exponent = model.int_var("base", values=[-3, large]), model.int_var("exponent", 0, 3)
    choice, other = model.int_var("choice", 0, 1), model.int_var("other", values=[-4, 2, 6000])
    power = base**exponent
    model.add(u.element([other, power], choice) < power)
    expected = sum(o < b**e for b in (-3, large) for e in range(4) for o in (-4, 2, 6000))
    assert u.count(model, solver=f"backtrack:cache={cache}", time_limit=60) == expected


@pytest.mark.parametrize("top", [7, 70, 600])
def test_conditions_on_single_values_follow_a_domain_of_any_width(top):
    marks = [0, 1, top // 2, top - 1, top]

    def rules(x, y):
        hits = sum(x == mark for mark in marks) + sum(y == mark for mark in marks)
        return [hits == 1, x != y + 1, x + y >= top // 3, (x != 1) | (y > 3)]

    model = u.Model()
    model.add(rules(model.int_var("x", 0, top), model.int_var("y", 0, top)))
    expected = {(x, y) for x in range(top + 1) for y in range(top + 1) if all(rules(x, y))}
    assert {(s["x"], s["y"]) for s in u.solutions(model, solver="backtrack")} == expected
