"""Published job shops and flexible shops, from a copy of ScheduleOpt/benchmarks."""

import json
from functools import partial
from itertools import islice, pairwise

from unriddle import Model, cumulative, element, maximum, no_overlap

#: The last of each size in each collection, from 200 to 1,000 steps.
JOB_SHOPS = """
    la30 la35 la40 abz9 yn4 swv05 swv10 swv15 swv20 ta10js ta20js ta30js ta40js ta50js ta60js
    ta70js dmu05 dmu10 dmu15 dmu20 dmu25 dmu30 dmu35 dmu40 dmu45 dmu50 dmu55 dmu60 dmu65 dmu70
    dmu75 dmu80
""".split()  # noqa: SIM905
FLEXIBLE_SHOPS = """
    mk08 mk10 mk13 mk15 dpp07a dpp09a dpp12a dpp13a dpp15a dpp18a seti5xyz behnke15 behnke20
    behnke35 behnke40 behnke55 behnke60
""".split()  # noqa: SIM905


def job_shop(jobs):
    """A job is its steps, in order. A step is a dict from its one machine to its time."""
    steps = {(j, n): min(step.items()) for j, job in enumerate(jobs) for n, step in enumerate(job)}
    model = Model()
    start = model.int_dict("start", steps, 0, sum(time for _, time in steps.values()))
    end = {step: start[step] + time for step, (_, time) in steps.items()}
    model.add(end[a] <= start[b] for a, b in pairwise(steps) if a[0] == b[0])
    for machine in sorted({machine for machine, _ in steps.values()}):
        here = [step for step in steps if steps[step][0] == machine]
        model.add(no_overlap([start[step] for step in here], [steps[step][1] for step in here]))
    model.minimize(maximum(end.values()))
    return model


def flexible_shop(jobs):
    """The same, where a step may have several machines to choose from."""
    time = {(j, n): step for j, job in enumerate(jobs) for n, step in enumerate(job)}
    machines = range(1 + max(map(max, time.values())))
    model = Model()
    start = model.int_dict("start", time, 0, sum(max(each.values()) for each in time.values()))
    on = {step: model.int_var(f"on {step}", values=time[step]) for step in time}
    end = {s: start[s] + element([time[s].get(m, 0) for m in machines], on[s]) for s in time}
    model.add(end[a] <= start[b] for a, b in pairwise(time) if a[0] == b[0])
    for m in machines:
        here = [step for step in time if m in time[step]]
        starts, times = [start[s] for s in here], [time[s][m] for s in here]
        model.add(no_overlap(starts, times, present=[on[s] == m for s in here]))
    model.minimize(maximum(end.values()))
    return model


def shop_with_a_crew(jobs):
    """Each step needs a worker, and there are two for every three machines."""
    model, times = job_shop(jobs), [time for job in jobs for step in job for time in step.values()]
    starts = list(model["start"].values())
    model.add(cumulative(starts, times, [1] * len(times), 2 * len(jobs[0]) // 3))
    return model


def shop_with_due_dates(jobs):
    """For the least total lateness, where each job is due after half as long again as its work."""
    plain = job_shop(jobs)
    model, start, lateness = plain.restricted(), plain["start"], []
    for j, job in enumerate(jobs):
        times = [time for step in job for time in step.values()]
        lateness.append(maximum([start[j, len(job) - 1] + times[-1] - 3 * sum(times) // 2, 0]))
    model.minimize(sum(lateness))
    return model


def read_job_shop(path):
    (jobs, steps), *rows = (list(map(int, line.split())) for line in path.open() if line.strip())
    numbers = iter(number for row in rows for number in row)
    return [[dict([islice(numbers, 2)]) for _ in range(steps)] for _ in range(jobs)]


def read_flexible_shop(path):
    heading, *rows = path.read_text().splitlines()
    take = partial(next, map(int, " ".join(rows).split()))
    return [
        [{take(): take() for _ in range(take())} for _ in range(take())]
        for _ in range(int(heading.split()[0]))
    ]


def published(folder, names, read):
    """Each one's name, its jobs, and the best bound and the best schedule that are known."""
    known = {x["instance"]: x for x in json.loads((folder / "solutions/bks.json").read_text())}
    for name in names:
        path = max(folder.glob(f"instances/*/*/{name.removeprefix('dpp')}.txt"))
        yield name, read(path), known[name]["lower_bound"], known[name]["upper_bound"]
