from itertools import pairwise

from unriddle import Model, ModelError, Solution, element, maximum, no_overlap, puzzle
from unriddle.models._shops import chart
from unriddle.models.flexible_job_shop.reading import Jobs, read_shop
from unriddle.pictures import Gantt

WORKSHOP: Jobs = {
    "desk": [{"saw": 3, "mill": 5}, {"drill": 2, "mill": 3}, {"booth": 4}],
    "chair": [{"saw": 2, "mill": 2}, {"lathe": 5}, {"booth": 2}],
    "stool": [{"lathe": 3, "mill": 4}, {"drill": 2}, {"booth": 1}],
    "shelf": [{"saw": 4}, {"drill": 3, "mill": 2}, {"booth": 3}],
}


def draw(solution: Solution, jobs: Jobs) -> Gantt:
    steps = []
    for (job, n), start in solution["start"].items():
        machine = solution[f"machine for {job} {n}"]
        steps.append((machine, job, start, jobs[job][n - 1][machine]))
    return chart(steps)


@puzzle(read=read_shop, draw=draw)
def flexible_job_shop(jobs: Jobs = WORKSHOP) -> Model:
    """Give each step of each job a machine and a start, so that all are soonest done.

    Args:
        jobs: For each job, its steps in order. A step is a dict from each machine that can take it
            to the time that it takes there.

    In a file, write a line for each machine that could take a step, with four cells: the job, the
    step's number, the machine, and the time that it takes there. Under a heading, such as
    `job,step,machine,time`, they may come in any order. Names that differ only in letter case are
    the same.

    - A heading with three of those titles and one other, such as `Job,Step,Machine,Minutes`, is
      read. If the other is taken for the step and does not sound like one, as `Quantity` does not,
      you get a warning.
    - One with two titles for a column, such as `step` and `operation`, is read, with a warning that
      names the one that is not used.
    - One that numbers the columns from 0, as pandas does, is skipped. Where jobs and machines are
      numbers too, `0,1,2,3` is a step, with a warning.
    - One that leaves more than one column in doubt is refused.

    Or give a `.fjs` file, in Brandimarte's layout. Its first line is `JOBS MACHINES`; a third
    number there, the mean number of machines for a step, is not used. Each job then has a line: its
    number of steps; and for each step, a number of machines, and each of those with its time. Jobs
    are called `J1`, `J2` and so on. Machines may be counted from 0 or from 1, and number 3 is
    called `M3`. A file that has less or more than it declares is refused. For the layouts of JSPLIB
    and Taillard, use `job-shop`.

    The answer is the dictionary `start`.

    >>> from unriddle import solve
    >>> solve(flexible_job_shop({"a": [{"saw": 3, "mill": 4}], "b": [{"saw": 3}]})).objective
    4
    """
    time = {(job, n): step for job, steps in jobs.items() for n, step in enumerate(steps, 1)}
    if not time or not all(time.values()):
        raise ModelError("give at least one job, and each of its steps at least one machine")

    model = Model()
    start = model.int_dict("start", time, 0, sum(max(step.values()) for step in time.values()))
    machine = {(j, n): model.enum_var(f"machine for {j} {n}", time[j, n]) for j, n in time}
    end = {task: start[task] + element(time[task], machine[task]) for task in time}
    model.add(end[a] <= start[b] for a, b in pairwise(time) if a[0] == b[0])
    for m in dict.fromkeys(name for step in time.values() for name in step):
        tasks = [task for task in time if m in time[task]]
        starts, times = [start[t] for t in tasks], [time[t][m] for t in tasks]
        model.add(no_overlap(starts, times, present=[machine[t] == m for t in tasks]))
    model.minimize(maximum(end.values()))
    return model
