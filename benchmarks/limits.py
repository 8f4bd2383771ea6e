"""How far past a time limit each back end runs, on models too large or too hard to finish.

Each gets eight models. The limits, of 0.5 and 5 seconds, are chosen to fall in different phases:
lowering, posting and search.
"""

import contextlib
import time

from building import chain
from cases import LONG_RULES, one_rule

from unriddle import (
    Declined,
    LimitReached,
    cardinality,
    check,
    count,
    cumulative,
    no_overlap,
    solve,
)
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens
from unriddle.runtime.supervisor import Supervisor

BACK_ENDS = "auto", "backtrack", "learn", "cpsat", "sat", "gecode", "frontier", "python-constraint"
LIMITS = 0.5, 5


MODELS = {
    "no_overlap of 3,000 tasks": lambda: one_rule(lambda x: no_overlap(x, [3] * 3000), 3000, 10**4),
    "cumulative of 2,000 tasks": lambda: one_rule(
        lambda x: cumulative(x, [3] * 2000, [2] * 2000, 5), 2000, 4000
    ),
    "cardinality of 2,000 values": lambda: one_rule(
        lambda x: cardinality(x, dict.fromkeys(range(2000), 1)), 2000, 1999
    ),
    "regular of 100,000 terms": lambda: one_rule(LONG_RULES["regular"], 100_000, 1),
    "100,000 constraints": lambda: chain(100_000),
    "2,000 queens": lambda: queens(2000),
    "60×60 tours": lambda: knight_tour(60, closed=True),
    "Golomb 16": lambda: golomb(16),
}


def overrun(build, solver, limit):
    """Seconds past the limit until the call has returned, in a fresh process."""

    def run():
        model = build()
        started = time.perf_counter()
        with contextlib.suppress(LimitReached, Declined):
            if solver == "check":
                check(model, time_limit=limit)
            else:
                (count if model.objective is None else solve)(
                    model, solver=solver, time_limit=limit
                )
        yield time.perf_counter() - started - limit

    with Supervisor() as supervisor:
        child = supervisor.start(run)
        while child.running:
            supervisor.wait(1)
    return child.outcome.result()


def limits():
    print("\n### Time limits\n\n| Back end | Worst overrun (s) | Model | Limit (s) |")
    print("|---|--:|---|--:|")
    for solver in *BACK_ENDS, "exhaustive", "check":
        runs = (
            (overrun(build, solver, limit), name, limit)
            for name, build in MODELS.items()
            for limit in LIMITS
        )
        print("| {} | {:.2f} | {} | {} |".format(solver, *max(runs)), flush=True)
