"""How good the answer is after ten seconds on one core, on problems that are too large to prove.

Set UNRIDDLE_SHOPS to a copy of ScheduleOpt/benchmarks, and UNRIDDLE_TSPLIB to a folder with
TSPLIB's `tsp` and `sop`. The Challenge's problems are found as in `chuffed.py`.
"""

import os
import random
from functools import partial
from pathlib import Path
from statistics import median

from chuffed import instances
from hard.routing import random_deliveries, time_windows
from hard.sections import heading, row

from unriddle import load

from . import shops, tours
from .challenge import chuffed_solves
from .plans import PLANS
from .running import run

#: Its usual search; that and then its neighbourhood search; and eight threads on the one core.
CPSAT = {"plain": ("cpsat:use_lns=false", 1), "with LNS": ("cpsat", 1), "8 threads": ("cpsat", 8)}


def folder_in(setting):
    if not (path := os.environ.get(setting)):
        print(f"\nFor this part, set {setting}.")
    return path and Path(path)


def beside_the_best_known(title, cases):
    """Each case is a name, how to build it, and the best bound and solution that are published."""
    heading(title, ["Instance"], ["Best known", "auto", "Over (%)", "Bound", "MB"])
    gaps = []
    for name, build, least, best in cases:
        ours = run(build)
        assert ours.bound <= best and ours.objective >= least, f"{name}: {ours}"
        gaps.append(100 * (ours.objective / best - 1))
        row(name, best, ours.objective, f"{gaps[-1]:.2f}", ours.bound, f"{ours.megabytes:.0f}")
    print(
        f"\nOf {len(gaps)}, the median is {median(gaps):.2f}% over, and the worst {max(gaps):.2f}%."
    )


def beside_cpsat(title, cases):
    """Each case is a name, how to build it, and perhaps a test of whether Chuffed solves it."""
    heading(title, ["Instance"], ["auto", *(f"CP-SAT, {setting}" for setting in CPSAT)])
    losses, unsolved, total = {setting: [] for setting in [*CPSAT, "the best of them"]}, [], 0
    for total, (name, build, *chuffed) in enumerate(cases, 1):  # noqa: B007 (it is used below)
        ours = run(build)
        if ours.status != "stopped":  # Nothing can beat it.
            row(name, ours.status if ours.objective is None else f"{ours.objective} (optimal)")
            continue
        peers = {setting: run(build, *how) for setting, how in CPSAT.items()}
        costs = {setting: each.cost for setting, each in peers.items() if each.cost is not None}
        for each in peers.values():
            assert None in (each.cost, ours.least) or each.cost >= ours.least, f"{name}: {ours}"
        beaten_by = [x for x, cost in costs.items() if ours.cost is None or cost < ours.cost]
        for setting in beaten_by + ["the best of them"] * bool(beaten_by):
            losses[setting].append(name)
        if ours.cost is None and (costs or any(solves() for solves in chuffed)):
            unsolved.append(name)
        row(name, *("none" if x.cost is None else x.objective for x in [ours, *peers.values()]))
    for setting, names in losses.items():
        print(f"\nWorse than CP-SAT, {setting}, on {len(names)} of {total}: {', '.join(names)}")
    print(f"\nWith no solution where a peer has one: {', '.join(unsolved) or 'none'}")


def anytime_shops():
    if not (folder := folder_in("UNRIDDLE_SHOPS")):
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
    if not (folder := folder_in("UNRIDDLE_TSPLIB")):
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
    folder, peer = folder_in("UNRIDDLE_MINIZINC_MODELS"), folder_in("UNRIDDLE_CHUFFED")
    if folder and peer:
        cases = (
            (files[0].parent.name, partial(load, *files), partial(chuffed_solves, peer, files))
            for files in instances(folder)
        )
        beside_cpsat("The MiniZinc Challenge", cases)
