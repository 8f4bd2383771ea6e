"""Random models that reach what the small families do not: linear programs, cores and the like."""

import itertools
import math

import networkx as nx

import unriddle as u


def shortest_tour(model, rng, directed=False):
    graph = nx.complete_graph(9, nx.DiGraph if directed else nx.Graph)
    points = [(rng.choice([0, 60, 200]) + rng.randrange(30), rng.randrange(30)) for _ in graph]
    for a, b in graph.edges:
        graph[a][b]["weight"] = round(math.dist(points[a], points[b])) + directed * rng.randrange(9)
    model.minimize(u.hamiltonian_cycle(model, graph).cost())


def shortest_directed_tour(model, rng):
    shortest_tour(model, rng, directed=True)


def best_cycle(model, rng):
    graph = nx.gnm_random_graph(9, 20, rng.randrange(1000), directed=rng.random() < 0.5)
    for a, b in graph.edges:
        graph[a][b]["weight"] = rng.randint(-20, 9)
    model.minimize(u.simple_cycle(model, graph).cost())


def assignment(model, rng):
    jobs = model.int_array("job", 7, 0, 6)
    costs = [u.element([rng.randrange(900) for _ in jobs], job) for job in jobs]
    model.add(u.all_different(jobs), jobs[0] + jobs[1] + 2 * jobs[2] <= 9)
    model.add((jobs[3] == 1) | (jobs[4] == 2) | (jobs[5] == 0))
    model.minimize(sum(costs) + u.maximum(costs[:3]))


def knapsack(model, rng):
    taken = model.int_array("taken", 9, -1, 2)
    for _ in range(3):
        model.add(sum(rng.randint(-9, 30) * each for each in taken) <= 40)
    model.maximize(sum(rng.randint(1, 99) * each for each in taken) + model.int_var("w", -99, 0))


def preferences(model, rng):
    flags = list(model.bool_array("flag", 14))
    for _ in range(25):
        model.add(u.any_of(~each for each in rng.sample(flags, rng.randint(2, 3))))
    for flag in flags:
        model.prefer(flag, rng.choice([1, 1, 2, 5]))


def job_shop(model, rng):
    """Its times are long, so precedences meet in cycles."""
    start = model.int_array("start", (4, 3), 0, 40_000)
    takes = [[rng.randint(100, 3000) for _ in range(3)] for _ in range(4)]
    orders = [rng.sample(range(3), 3) for _ in takes]
    for job, order in enumerate(orders):
        model.add(
            start[job, a] + takes[job][a] <= start[job, b] for a, b in itertools.pairwise(order)
        )
    for machine in range(3):
        model.add(u.no_overlap(start[:, machine], [row[machine] for row in takes]))
    model.minimize(u.maximum(start[j, o[-1]] + takes[j][o[-1]] for j, o in enumerate(orders)))


def cycles_of_differences(model, rng):
    xs, flag = list(model.int_array("x", 4, 0, 100_000)), model.bool_var("flag")
    for a, b in itertools.combinations(xs, 2):
        weight = rng.randint(1, 3)
        model.add((weight * a + 2 <= weight * b) | (b + rng.randint(1, 3) <= a))
    model.add(u.maximum(xs[:2]) + 1 <= flag * xs[2] + 40, u.minimum(xs[2:]) < xs[0])
    model.minimize(xs[3] - xs[1])


def cages(model, rng):
    least = rng.choice([-3, 1])
    cells = model.int_array("cell", (3, 4), least, least + 5)
    for line in [*cells, *cells.T]:
        model.add(u.all_different(line))
    for row in cells:
        model.add(sum(row[:3]) == 3 * least + rng.randint(4, 10), row[0] < row[3])


def aliases(model, rng):
    xs = [model.int_var(f"x{at}", values=rng.sample(range(-6, 7), 10)) for at in range(6)]
    model.add(xs[0] == xs[1] + 1, xs[2] == 1 - xs[1], xs[3] + xs[2] == 0)
    model.add(u.all_different([xs[1], xs[3] + 2, xs[4], xs[5]]), (xs[0] == 2) | (xs[4] == xs[2]))


def latin_square_with_bounds(model, rng):
    """So many values go at the root that it is posted a second time."""
    size = 16
    cells = model.int_array("cell", (size, size), 0, size - 1)
    for line in [*cells, *cells.T]:
        model.add(u.all_different(line))
    for row, column in itertools.product(range(size), repeat=2):
        value = (row + column) % size
        spare = 0 if rng.random() < 0.3 else size
        model.add(abs(cells[row, column] - value) <= spare)
        model.add(cells[row, column] + cells[row, column - 1] <= 2 * size - 3 + (value % size < 1))
    model.minimize(cells[0, 0] + cells[1, 1])


HARDER = [
    shortest_tour, shortest_directed_tour, best_cycle, assignment, knapsack, preferences, job_shop,
    cycles_of_differences, cages, aliases, latin_square_with_bounds,
]  # fmt: skip
