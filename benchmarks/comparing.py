"""Back ends beside one another, through `compare`, and the tables that report them."""

import os
from pathlib import Path

from timing import on_one_core

from unriddle import compare


def compared(model, solvers, limit, repeats=1, **options):
    """Each one's row, by name: for the optimum, or else one solution. All share one core."""
    allowed = os.sched_getaffinity(0)
    on_one_core()
    try:
        result = compare(model, solvers, task="best", repeats=repeats, time_limit=limit, **options)
    finally:
        os.sched_setaffinity(0, allowed)
    if result.interrupted:
        raise KeyboardInterrupt
    assert not result.disagreements, result.disagreements
    return {each.solver: each for each in result.rows}


def chuffed_at(configuration):
    """With the model's own search, and with `-f`."""
    named = f"minizinc:solver={configuration},name=Chuffed"
    return [named, f"{named} -f,free_search=true"]


def place_in(setting):
    if not (path := os.environ.get(setting)):
        print(f"\nFor this part, set {setting}.")
    return path and Path(path)


def heading(title, texts, figures):
    print(f"\n### {title}\n")
    row(*texts, *figures)
    print(f"|{'---|' * len(texts)}{'--:|' * len(figures)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
