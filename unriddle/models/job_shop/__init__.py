from itertools import pairwise

from unriddle import Model, ModelError, Solution, maximum, no_overlap, puzzle
from unriddle.models._shops import chart
from unriddle.models.job_shop.reading import Jobs, read_job_shops
from unriddle.pictures import Gantt

PRINT_SHOP: Jobs = {
    "atlas": [("press", 5), ("folder", 2), ("binder", 4), ("cutter", 1)],
    "diary": [("cutter", 2), ("press", 2), ("folder", 3), ("binder", 3)],
    "flyer": [("press", 1), ("cutter", 3), ("folder", 2)],
    "album": [("cutter", 3), ("folder", 2), ("binder", 2), ("press", 3)],
}


def draw(solution: Solution, jobs: Jobs) -> Gantt:
    return chart(
        (machine, job, solution["start"][job, n], time)
        for job, steps in jobs.items()
        for n, (machine, time) in enumerate(steps, 1)
    )


@puzzle(read=read_job_shops, draw=draw)
def job_shop(jobs: Jobs = PRINT_SHOP) -> Model:
    """Give each step of each job a start on its machine, so that all are soonest done.

    Args:
        jobs: For each job, its steps in order. A step is a machine and the time that it takes.

    The answer is the dictionary `start`, whose keys are a job and a step, counted from 1.

    A file starts with the line `JOBS MACHINES`, below any comments or titles. Its jobs are called
    `J1`, `J2` and so on. Its machines may be counted from 0 or from 1, and number 3 is called `M3`.

    - In JSPLIB's layout, each job has a line of pairs: a machine, and then a time.
    - In Taillard's, each job has a line of times, and below all those a line of machines. They may
      have his headings, `Nb of jobs, ...`, `Times` and `Machines`. With those, a file may hold
      several instances. His seeds and bounds are not used.
    - A file that has less or more than it declares is refused. If jobs have more or fewer steps
      than there are machines, end each line of pairs with `-1 -1`. Without that, a file in which
      most of them vary is read with a warning.

    For a table with names, use `flexible-job-shop`.

    >>> from unriddle import solve
    >>> jobs = {"a": [("saw", 3), ("drill", 2)], "b": [("saw", 1), ("drill", 4)]}
    >>> solve(job_shop(jobs)).objective
    7
    """
    machine, time = {}, {}
    try:
        for job, steps in jobs.items():
            for n, step in enumerate(steps, 1):
                machine[job, n], time[job, n] = step
        is_sound = min(time.values()) >= 0
    except (AttributeError, TypeError, ValueError):
        is_sound = False
    if not is_sound:
        raise ModelError('give jobs whose times are 0 or more, as in {"desk": [("saw", 3)]}')

    model = Model()
    start = model.int_dict("start", time, 0, sum(time.values()))
    end = {task: start[task] + time[task] for task in time}
    model.add(end[a] <= start[b] for a, b in pairwise(time) if a[0] == b[0])
    for m in dict.fromkeys(machine.values()):
        tasks = [task for task in time if machine[task] == m]
        model.add(no_overlap([start[t] for t in tasks], [time[t] for t in tasks]))
    model.minimize(maximum(end.values()))
    return model
