"""Shops and projects, each to be finished as early as can be."""

from itertools import product

from unriddle import Model, cumulative, element, maximum, no_overlap

from .family import Family


def random_job_shop(rng, n, staged):
    """A staged job visits one half of the machines before the other, which makes bottlenecks."""

    def shuffled(first, stop):
        return rng.sample(range(first, stop), stop - first)

    return {
        "machine": [
            shuffled(0, n // 2) + shuffled(n // 2, n) if job < staged else shuffled(0, n)
            for job in range(n)
        ],
        "duration": [[rng.randint(1, 99) for _ in range(n)] for _ in range(n)],
    }


def job_shop(machine, duration):
    """Each job takes its steps in order, and each machine takes one step at a time."""
    jobs, steps = len(duration), len(duration[0])
    model = Model()
    start = model.int_array("start", (jobs, steps), 0, sum(map(sum, duration)))
    end = start + duration
    model.add(end[:, :-1] <= start[:, 1:])
    for m in range(steps):
        tasks = [(j, machine[j].index(m)) for j in range(jobs)]
        model.add(no_overlap([start[j, s] for j, s in tasks], [duration[j][s] for j, s in tasks]))
    model.minimize(maximum(end[:, -1]))
    return model


def random_open_shop(rng, n):
    """Every job and every machine has the same total work, so that none has time to spare."""
    duration = [[1000 // n] * n for _ in range(n)]
    for _ in range(n**3):
        (i, j), (a, b) = rng.sample(range(n), 2), rng.sample(range(n), 2)
        moved = rng.randrange(min(duration[i][a], duration[j][b]))
        duration[i][a] -= moved
        duration[j][b] -= moved
        duration[i][b] += moved
        duration[j][a] += moved
    return {"duration": duration}


def open_shop(duration):
    """Each job visits each machine, in any order. Neither does two things at once."""
    n = len(duration)
    model = Model()
    start = model.int_array("start", (n, n), 0, sum(map(sum, duration)))
    for i in range(n):
        model.add(no_overlap(start[i], duration[i]))
        model.add(no_overlap(start[:, i], [row[i] for row in duration]))
    model.minimize(maximum(start + duration))
    return model


def random_flexible_shop(rng, jobs, steps, machines):
    def times():
        usual, able = rng.randint(10, 40), rng.sample(range(machines), rng.randint(2, 3))
        return [usual + rng.randint(0, 15) if m in able else 0 for m in range(machines)]

    return {"duration": [[times() for _ in range(steps)] for _ in range(jobs)]}


def flexible_shop(duration):
    """A job shop in which a step may take any machine on which its duration is not 0."""
    jobs, steps, machines = len(duration), len(duration[0]), len(duration[0][0])
    horizon = sum(max(times) for job in duration for times in job)
    model = Model()
    start = model.int_array("start", (jobs, steps), 0, horizon)
    machine = model.int_array("machine", (jobs, steps), 0, machines - 1)
    end = start + [
        [element(duration[j][s], machine[j, s]) for s in range(steps)] for j in range(jobs)
    ]
    model.add(end[:, :-1] <= start[:, 1:])
    for m in range(machines):
        tasks = []
        for j, s in product(range(jobs), range(steps)):
            if duration[j][s][m]:
                tasks.append((start[j, s], duration[j][s][m], machine[j, s] == m))
            else:
                model.add(machine[j, s] != m)
        model.add(cumulative(*zip(*tasks, strict=True), capacity=1))
    model.minimize(maximum(end[:, -1]))
    return model


def random_project(rng, tasks, resources=4):
    return {
        "duration": [rng.randint(1, 10) for _ in range(tasks)],
        "demand": [[rng.randint(1, 10) for _ in range(tasks)] for _ in range(resources)],
        "capacity": [rng.randint(15, 22) for _ in range(resources)],
        "precedence": [
            [before, after]
            for after in range(3, tasks)
            for before in rng.sample(range(max(0, after - 12), after), rng.randint(1, 2))
        ],
    }


def project(duration, demand, capacity, precedence):
    """Resource-constrained project scheduling."""
    model = Model()
    start = model.int_array("start", len(duration), 0, sum(duration))
    end = start + duration
    model.add(end[before] <= start[after] for before, after in precedence)
    for needs, most in zip(demand, capacity, strict=True):
        model.add(cumulative(start, duration, needs, most))
    model.minimize(maximum(end))
    return model


JOB_SHOP = Family(random_job_shop, job_shop)
OPEN_SHOP = Family(random_open_shop, open_shop)
FLEXIBLE_SHOP = Family(random_flexible_shop, flexible_shop)
PROJECT = Family(random_project, project)
