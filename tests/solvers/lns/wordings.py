"""Small random shops and tours, each worded in several ways, with their optima by brute force."""

import math
from itertools import combinations, pairwise, permutations, product

import networkx as nx

import unriddle as u


def random_jobs(rng, jobs, steps, machines, choices):
    """Each step is a dict from the machines that could do it to their times."""
    return {
        (job, step): {
            machine: rng.randint(1, 9)
            for machine in rng.sample(range(machines), rng.randint(1, choices))
        }
        for job in range(jobs)
        for step in range(steps)
    }


def ends_of_every_schedule(time, setup=lambda a, b: 0):
    """For each order of the steps and choice of machines, when each job ends."""
    for jobs in set(permutations(job for job, _ in time)):
        steps = [(job, jobs[:at].count(job)) for at, job in enumerate(jobs)]
        for machines in product(*(time[step] for step in steps)):
            ends, placed = {}, []
            for step, machine in zip(steps, machines, strict=True):
                free = [end + setup(other, step) for other, on, end in placed if on == machine]
                ends[step[0]] = max([ends.get(step[0], 0), *free]) + time[step][machine]
                placed.append((step, machine, ends[step[0]]))
            yield ends


def _on_each_machine(time):
    machines = sorted({machine for options in time.values() for machine in options})
    return {machine: [step for step in time if machine in time[step]] for machine in machines}


def by_machine_variables(model, time, start, setup=None):
    on = {step: model.int_var(f"on {step}", values=time[step]) for step in time}
    for m, here in _on_each_machine(time).items():
        setups = setup and [[setup(a, b) for b in here] for a in here]
        starts, times = [start[s] for s in here], [time[s][m] for s in here]
        model.add(u.no_overlap(starts, times, present=[on[s] == m for s in here], setups=setups))
    table = {s: [time[s].get(m, 0) for m in range(1 + max(time[s]))] for s in time}
    return {step: start[step] + u.element(table[step], on[step]) for step in time}


def _booleans(model, time):
    on = model.bool_dict("on", [(step, machine) for step in time for machine in time[step]])
    model.add(sum(on[step, machine] for machine in time[step]) == 1 for step in time)
    return on, {step: sum(t * on[step, m] for m, t in time[step].items()) for step in time}


def by_booleans(model, time, start):
    on, taken = _booleans(model, time)
    for m, here in _on_each_machine(time).items():
        starts, times = [start[s] for s in here], [time[s][m] for s in here]
        model.add(u.no_overlap(starts, times, present=[on[s, m] for s in here]))
    return {step: start[step] + taken[step] for step in time}


def by_cumulatives(model, time, start):
    on, taken = _booleans(model, time)
    for m, here in _on_each_machine(time).items():
        starts, times = [start[s] for s in here], [time[s][m] for s in here]
        model.add(u.cumulative(starts, times, [1] * len(here), 1, present=[on[s, m] for s in here]))
    return {step: start[step] + taken[step] for step in time}


def by_variable_durations(model, time, start):
    on, taken = _booleans(model, time)
    duration = model.int_dict("duration", time, 1, 9)
    model.add(duration[step] == taken[step] for step in time)
    for m, here in _on_each_machine(time).items():
        starts, times = [start[s] for s in here], [duration[s] for s in here]
        model.add(u.no_overlap(starts, times, present=[on[s, m] for s in here]))
    return {step: start[step] + duration[step] for step in time}


def by_a_start_for_each_machine(model, time, start):
    on, horizon = _booleans(model, time)[0], 10 * len(time)
    own, end = model.int_dict("own", list(on), 0, horizon), model.int_dict("end", time, 0, horizon)
    for s, m in on:
        model.add(u.implies(on[s, m], (own[s, m] == start[s]) & (end[s] == own[s, m] + time[s][m])))
    for m, here in _on_each_machine(time).items():
        starts, times = [own[s, m] for s in here], [time[s][m] for s in here]
        model.add(u.no_overlap(starts, times, present=[on[s, m] for s in here]))
    return end


def by_plain_machines(model, time, start):
    """For steps with one machine each."""
    for m, here in _on_each_machine(time).items():
        model.add(u.no_overlap([start[s] for s in here], [time[s][m] for s in here]))
    return {step: start[step] + sum(time[step].values()) for step in time}


def by_pairs(model, time, start):
    """For steps with one machine each."""
    end = {step: start[step] + sum(time[step].values()) for step in time}
    for here in _on_each_machine(time).values():
        model.add((end[a] <= start[b]) | (end[b] <= start[a]) for a, b in combinations(here, 2))
    return end


FLEXIBLE = [
    by_machine_variables,
    by_booleans,
    by_cumulatives,
    by_variable_durations,
    by_a_start_for_each_machine,
]
RIGID = [by_plain_machines, by_pairs]


def shop(time, wording, *more):
    """A model with no objective yet, and when each job ends."""
    model = u.Model()
    start = model.int_dict("start", time, 0, 10 * len(time) * (1 + len(more)))
    end = wording(model, time, start, *more)
    model.add(end[a] <= start[b] for a, b in pairwise(time) if a[0] == b[0])
    return model, {job: end[job, step] for job, step in time}


def random_distances(rng, n, symmetric, lo=1):
    d = [[rng.randint(lo, 50) for _ in range(n)] for _ in range(n)]
    return [[d[min(i, j)][max(i, j)] if symmetric else d[i][j] for j in range(n)] for i in range(n)]


def on_a_circle(rng, n):
    """Cities in a random order round a circle, and the length of the tour round it."""
    angles = [2 * math.pi * (turn + rng.random() / 2) / n for turn in rng.sample(range(n), n)]
    places = [(1e5 * math.cos(angle), 1e5 * math.sin(angle)) for angle in angles]
    d = [[round(math.dist(a, b)) for b in places] for a in places]
    return d, length_of(sorted(range(n), key=angles.__getitem__), d)


def length_of(tour, d):
    return sum(d[a][b] for a, b in pairwise([*tour, tour[0]]))


def every_tour(n):
    return ([0, *rest] for rest in permutations(range(1, n)))


def on_a_graph(d):
    symmetric, model = d == [list(column) for column in zip(*d, strict=True)], u.Model()
    graph = nx.Graph() if symmetric else nx.DiGraph()
    graph.add_weighted_edges_from((a, b, d[a][b]) for a, b in permutations(range(len(d)), 2))
    return model, u.hamiltonian_cycle(model, graph).cost()


def by_successors(d):
    model = u.Model()
    after = model.int_array("after", len(d), 0, len(d) - 1)
    model.add(u.circuit(after))
    return model, sum(u.element(row, x) for row, x in zip(d, after, strict=True))


def counted_from_one(d):
    model = u.Model()
    after = model.int_array("after", len(d), 1, len(d))
    model.add(u.circuit(after - 1))
    flat = [each for row in d for each in row]
    return model, sum(u.element(flat, len(d) * i + x - 1) for i, x in enumerate(after))


TOURS = [on_a_graph, by_successors, counted_from_one]


def windows_by_lookups(model, d, time):
    after = model["after"]
    for i, x in enumerate(after):
        model.add((x == 0) | (time[x] >= time[i] + u.element(d[i], x)))


def windows_by_implications(model, d, time):
    for i, j in permutations(range(len(d)), 2):
        if j:
            model.add(u.implies(model["after"][i] == j, time[j] >= time[i] + d[i][j]))


def timed_tour(rng, n, wording, slack):
    """Its windows lie round the times of a random tour. Also its distances and windows."""
    d, arrival = random_distances(rng, n, symmetric=True), [0] * n
    for a, b in pairwise([0, *rng.sample(range(1, n), n - 1)]):
        arrival[b] = arrival[a] + d[a][b]
    opens = [max(each - rng.randint(0, slack), 0) for each in arrival]
    closes = [0] + [each + rng.randint(0, slack) for each in arrival[1:]]
    model, cost = by_successors(d)
    time = model.int_array("time", n, 0, max(closes))
    model.add(time >= opens, time <= closes)
    wording(model, d, time)
    model.minimize(cost)
    return model, d, opens, closes
