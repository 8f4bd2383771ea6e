"""How good the answer is after ten seconds on one core, on problems that are too large to prove.

Set UNRIDDLE_SHOPS to a copy of ScheduleOpt/benchmarks, and UNRIDDLE_TSPLIB to a folder with
TSPLIB's `tsp` and `sop`. The Challenge's problems are found as in `chuffed.py`.

CP-SAT gets the same core in three ways: plain, with its neighbourhood search, and with eight
threads. The manual's figures are for the Challenges of 2015 to 2019 and 2023: each problem with its
median data file, if that flattens in five seconds.
"""

import math
import os
import random
import tempfile
from dataclasses import replace
from functools import partial
from statistics import median

from chuffed import instances
from comparing import chuffed_at, compared, heading, place_in, row
from hard.routing import random_deliveries, time_windows

from unriddle import load
from unriddle.solvers.cpsat import CpSat

from . import shops, tours
from .plans import PLANS

LIMIT = float(os.environ.get("UNRIDDLE_ANYTIME_SECONDS", "10"))
run = partial(compared, limit=LIMIT, memory_limit=8000)


class EightThreads(CpSat):
    def stream(self, job, task):
        return super().stream(replace(job, workers=8), task)


CPSAT = {
    "CP-SAT": "cpsat:name=CP-SAT",
    "with LNS": "cpsat:use_lns=true,name=with LNS",
    "8 threads": EightThreads(name="8 threads"),
}


def beside_the_best_known(title, cases):
    """Each case is a name, how to build it, and the best bound and solution that are published."""
    heading(title, ["Instance"], ["Best known", "auto", "Over (%)", "Bound", "MB"])
    gaps = []
    for name, build, least, best in cases:
        ours = run(build(), ["auto"])["auto"]
        assert ours.bound <= best and ours.objective >= least, f"{name}: {ours}"
        gaps.append(100 * (ours.objective / best - 1))
        row(name, best, ours.objective, f"{gaps[-1]:.2f}", ours.bound, f"{ours.memory:.0f}")
    print(
        f"\nOf {len(gaps)}, the median is {median(gaps):.2f}% over, and the worst {max(gaps):.2f}%."
    )


def beside_cpsat(title, cases, others=()):
    """Each case is a name and how to build it. `others` are asked only if we find no solution."""
    heading(title, ["Instance"], ["auto", *CPSAT])
    losses, unsolved, total = {setting: [] for setting in [*CPSAT, "the best of them"]}, [], 0
    for total, (name, build) in enumerate(cases, 1):  # noqa: B007 (it is used below)
        model = build()
        with tempfile.NamedTemporaryFile() as store:  # So that the peers check our bound.
            ours = run(model, ["auto"], store=store.name)["auto"]
            if ours.finished:  # Nothing can beat it.
                row(name, "settled" if ours.objective is None else f"{ours.objective} (optimal)")
                continue
            peers = [*CPSAT.values(), *(() if ours.objectives else others)]
            runs = run(model, peers, store=store.name)
        sign = model.signs[0] if model.signs else 0
        costs = {
            x: sign * (y.objective or 0) for x, y in runs.items() if y.objectives or y.finished
        }
        beaten_by = [x for x in CPSAT if costs.get(x, math.inf) < costs.get("auto", math.inf)]
        for setting in beaten_by + ["the best of them"] * bool(beaten_by):
            losses[setting].append(name)
        if costs and "auto" not in costs:
            unsolved.append(name)
        row(name, *(runs[x].objective if x in costs else "none" for x in ["auto", *CPSAT]))
    for setting, names in losses.items():
        print(f"\nWorse than {setting} on {len(names)} of {total}: {', '.join(names)}")
    print(f"\nWith no solution where a peer has one: {', '.join(unsolved) or 'none'}")


def anytime_shops():
    if not (folder := place_in("UNRIDDLE_SHOPS")):
        return
    for title, names, read, state in [
        ("jobshop", shops.JOB_SHOPS, shops.read_job_shop, shops.job_shop),
        ("flexible-jobshop", shops.FLEXIBLE_SHOPS, shops.read_flexible_shop, shops.flexible_shop),
    ]:
        published = shops.published(folder / title, names, read)
        cases = ((name, partial(state, jobs), *known) for name, jobs, *known in published)
        beside_the_best_known(f"Published shops: {title}", cases)
    ((_, jobs, *_),) = shops.published(folder / "jobshop", ["ta30js"], shops.read_job_shop)
    variants = shops.shop_with_a_crew, shops.shop_with_due_dates
    beside_cpsat("Shops with more rules", [(x.__name__, partial(x, jobs)) for x in variants])


def anytime_tours():
    if not (folder := place_in("UNRIDDLE_TSPLIB")):
        return
    shortest = tours.shortest_known(folder / "tsp")

    def case(state, name):
        def build():
            return state(tours.read_cities(folder / "tsp" / f"{name}.tsp"))

        return f"{name}, {state.__name__}", build, shortest[name], shortest[name]

    for title, names in ("100 to 500", tours.TOURS), ("1,000", tours.LARGE_TOURS):
        states = [tours.on_a_graph, tours.by_successors]
        cases = [case(states[at % 2], name) for at, name in enumerate(names.split())]
        beside_the_best_known(f"Published tours of {title} cities", cases)
    cases = [
        (name, partial(tours.with_precedences, tours.read_matrix(folder / "sop" / f"{name}.sop")))
        for name in tours.WITH_PRECEDENCES.split()
    ]
    for n in 60, 200:
        deliveries = random_deliveries(random.Random(1), n, 300)
        cases.append((f"{n} time windows", partial(time_windows, **deliveries)))
    beside_cpsat("Tours with precedences or time windows", cases)


def anytime_plans():
    beside_cpsat("Rosters and packings", PLANS.items())


def anytime_challenge():
    folder, peer = place_in("UNRIDDLE_MINIZINC_MODELS"), place_in("UNRIDDLE_CHUFFED")
    if folder and peer:
        cases = ((files[0].parent.name, partial(load, *files)) for files in instances(folder))
        beside_cpsat("The MiniZinc Challenge", cases, chuffed_at(peer))
