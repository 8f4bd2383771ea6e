"""With `checking=true` every method has turns, and a false solution or bound is an error."""

import random
from itertools import compress, pairwise, product

import pytest
import wordings

import unriddle as u
from unriddle.lowering import lower
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.runtime.clock import Clock
from unriddle.solvers.lns.space import Space

CHECKING = "lns:checking=true"
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))]


def assert_reaches(model, best, seed):
    result = u.solve(model, solver=CHECKING, seed=seed, time_limit=60)
    assert (result.status, result.objective) == ("stopped", best)
    assert model.signs[0] * result.bound <= model.signs[0] * best


def until(model, enough, **options):
    """It runs until a solution is good enough. The time limit is only for a failure."""
    options = {"solver": "lns", "seed": 1, "time_limit": 60} | options
    return u.solve(model, on_solution=lambda found: found.objective <= enough, **options)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wording", wordings.FLEXIBLE + wordings.RIGID)
def test_small_shops(wording, seed):
    choices = 2 if wording in wordings.FLEXIBLE else 1
    time = wordings.random_jobs(random.Random(seed), 3, 2, 2 + seed % 2, choices)
    schedules = list(wordings.ends_of_every_schedule(time))
    model, ends = wordings.shop(time, wording)
    if seed % 3:
        model.minimize(u.maximum(ends.values()))
        best = min(max(each.values()) for each in schedules)
    else:
        model.minimize(sum((1 + job) * u.maximum([end - 9, 0]) for job, end in ends.items()))
        best = min(sum((1 + j) * max(end - 9, 0) for j, end in x.items()) for x in schedules)
    assert_reaches(model, best, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_small_shops_with_setups(seed):
    def setup(a, b):
        return (3 * a[0] + 5 * b[0] + b[1] + seed) % 4

    time = wordings.random_jobs(random.Random(seed), 3, 2, 2, 2)
    model, ends = wordings.shop(time, wordings.by_machine_variables, setup)
    model.minimize(u.maximum(ends.values()))
    best = min(max(each.values()) for each in wordings.ends_of_every_schedule(time, setup))
    assert_reaches(model, best, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_small_projects(seed):
    rng, model = random.Random(seed), u.Model()
    times, needs = ([rng.randint(0, 3) for _ in range(4)] for _ in range(2))
    start, crew = model.int_array("start", 4, -2, 5), model.int_var("crew", 3, 3 + seed % 2)
    model.add(u.cumulative(start, times, needs, crew), start[0] + times[0] <= start[1])
    model.minimize(u.maximum(start + times) + crew)
    costs = []
    for starts in product(range(-2, 6), repeat=4):
        tasks = list(zip(starts, times, needs, strict=True))
        peak = max(sum(need for s, d, need in tasks if s <= t < s + d) for t in starts)
        if peak <= crew.hi and starts[0] + times[0] <= starts[1]:
            costs.append(max(s + d for s, d, _ in tasks) + max(peak, 3))
    assert_reaches(model, min(costs), seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wording", wordings.TOURS)
def test_small_tours(wording, seed):
    n = 8 - seed % 5
    d = wordings.random_distances(random.Random(seed), n, seed % 2 == 0, lo=-20 * (seed % 3))
    lengths = [wordings.length_of(tour, d) for tour in wordings.every_tour(n)]
    model, cost = wording(d)
    (model.maximize if seed % 4 == 1 else model.minimize)(3 * cost + 7)
    assert_reaches(model, 3 * (max if seed % 4 == 1 else min)(lengths) + 7, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wording", [wordings.windows_by_lookups, wordings.windows_by_implications])
def test_small_tours_with_windows(wording, seed):
    model, d, opens, closes = wordings.timed_tour(random.Random(seed), 7, wording, 60)

    def is_on_time(tour, time=0):
        return all((time := max(time + d[a][b], opens[b])) <= closes[b] for a, b in pairwise(tour))

    tours = filter(is_on_time, wordings.every_tour(7))
    assert_reaches(model, min(wordings.length_of(tour, d) for tour in tours), seed)


def strip(widths, heights, across):
    model = u.Model()
    x = model.int_array("x", len(widths), 0, across)
    y = model.int_array("y", len(widths), 0, sum(heights))
    model.add(x + widths <= across, u.no_overlap_2d(x, y, widths, heights))
    model.minimize(u.maximum(y + heights))
    return model


def cut_up(rng, pieces, side):
    """The widths and heights of pieces that fill a square."""
    parts = [(side, side)]
    while len(parts) < pieces:
        parts.sort(key=max)
        w, h = parts.pop()
        cut = rng.randint(1, max(w, h) - 1)
        parts += [(cut, h), (w - cut, h)] if w > h else [(w, cut), (w, h - cut)]
    return [list(sizes) for sizes in zip(*parts, strict=True)]


@pytest.mark.parametrize("seed", SEEDS)
def test_small_packings(seed):
    assert_reaches(strip(*cut_up(random.Random(seed), 5, 6), 6), 6, seed)


def test_a_large_packing_is_made_against_a_skyline():
    result = until(strip(*cut_up(random.Random(1), 60, 50), 50), 51)
    assert result.objective <= 51 and result.stats["gains by skyline"]


@pytest.mark.parametrize("wording", wordings.FLEXIBLE + wordings.RIGID)
def test_tabu_search_reads_a_shop_however_it_is_worded(wording):
    choices = 3 if wording in wordings.FLEXIBLE else 1
    time = wordings.random_jobs(random.Random(2), 12, 8, 6, choices)
    model, ends = wordings.shop(time, wording)
    model.minimize(u.maximum(ends.values()))
    first = until(model, float("inf"))
    second = until(model, first.objective - 1)
    assert first.stats["first solution by"] == "list scheduling"
    assert second.objective < first.objective and second.stats["gains by resequencing"] == 1


def test_the_bound_is_at_least_the_load_on_a_pool_of_machines():
    time = {(job, 0): {0: 5 + job % 3, 1: 9, 2: 5 + job % 3} for job in range(30)}
    model, ends = wordings.shop(time, wordings.by_booleans)
    model.minimize(u.maximum(ends.values()))
    assert u.solve(model, solver="lns", seed=1, time_limit=0.3).bound == 180 // 3


@pytest.mark.parametrize("wording", [wordings.on_a_graph, wordings.by_successors])
def test_a_long_tour_meets_its_one_tree(wording):
    d, shortest = wordings.on_a_circle(random.Random(1), 150)
    model, cost = wording(d)
    model.minimize(cost)
    result = u.solve(model, time_limit=60, workers=1)
    assert (result.status, result.objective, result.solver) == ("optimal", shortest, "lns")


@pytest.mark.parametrize("wording", [wordings.windows_by_lookups, wordings.windows_by_implications])
def test_a_long_tour_with_narrow_windows_is_found(wording):
    model, *_ = wordings.timed_tour(random.Random(1), 30, wording, 100)
    assert until(model, float("inf")).stats["first solution by"] == "annealing on a route"


def knapsack(rng, items, limits):
    weights = [[rng.randint(1, 50) for _ in range(items)] for _ in range(limits)]
    worth = [sum(column) + rng.randint(-20, 20) for column in zip(*weights, strict=True)]
    model = u.Model()
    take = model.bool_array("take", items)
    model.add((take * row).sum() <= sum(row) // 3 for row in weights)
    model.maximize((take * worth).sum())
    return model, weights, worth


@pytest.mark.parametrize("seed", SEEDS)
def test_small_knapsacks(seed):
    model, weights, worth = knapsack(random.Random(seed), 9, 3)
    picks = [
        x
        for x in product([0, 1], repeat=9)
        if all(sum(compress(w, x)) <= sum(w) // 3 for w in weights)
    ]
    assert_reaches(model, max(sum(compress(worth, pick)) for pick in picks), seed)


def test_a_large_knapsack_gains_from_prices():
    model = knapsack(random.Random(1), 200, 10)[0]
    result = u.solve(
        model,
        solver="lns",
        seed=1,
        time_limit=60,
        on_solution=lambda x: "gains by prices" in x.stats,
    )
    assert "gains by prices" in result.stats


def test_a_long_chain_of_equal_starts_is_read_once():
    model = u.Model()
    start = model.int_array("start", 3000, 0, 10**5)
    model.add(start[1:] == start[:-1] + 3, u.no_overlap(start, [2] * 3000))
    model.minimize(start[-1])
    assert until(model, 8997).objective == 8997


def test_it_may_wander_past_the_top_of_the_cost():
    model = u.Model()
    model.minimize(model.int_var("x", 0, 9))
    space = Space(lower(model, {}, Clock()), 1, Clock())
    assert space.begin(2**70) and space.hi(0) == 9


def test_violations_lead_to_a_solution():
    result = u.solve(queens(200), solver="lns", seed=1, time_limit=60)
    assert (result.status, result.stats["first solution by"]) == ("solved", "feasibility jump")


def test_it_never_says_that_there_is_no_solution():
    result = u.solve(queens(3), solver="lns")
    assert (result.status, "cannot prove" in result.reason) == ("stopped", True)


def test_a_seed_gives_the_same_solutions_in_the_same_order():
    def first_few(seed):
        found = []

        def note(result):
            found.append(result.solution["start"])
            return len(found) == 4

        u.solve(model, solver="lns", seed=seed, on_solution=note, time_limit=60)
        return found

    time = wordings.random_jobs(random.Random(1), 15, 8, 8, 1)
    model, ends = wordings.shop(time, wordings.by_plain_machines)
    model.minimize(sum(ends.values()))
    assert first_few(5) == first_few(5) != first_few(6)


def test_it_goes_on_from_a_start():
    start = {"marks": [0, 1, 4, 9, 15, 22, 32, 50]}
    assert until(golomb(8), 49, start_from=start).objective < 50
