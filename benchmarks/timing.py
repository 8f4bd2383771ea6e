"""Timing in a fresh process on one core, and the tables that report it.

A time is the median of three runs, which stop once they have taken five seconds. Imports are not
timed, except in whole processes. Garbage left by earlier cases is collected first.
"""

import gc
import os
import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from unriddle.runtime.supervisor import Supervisor

REPEATS = 3
LONG_SECONDS = 5  # A run this long is not repeated.
# Without -P, Python would run the clone's uncompiled source in place of what is installed.
UNRIDDLE = [sys.executable, "-P", "-m", "unriddle"]


def on_one_core():
    on_cores(1)


def on_cores(count):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:count])


class Run(NamedTuple):
    seconds: float
    answer: object
    memory: int  # The bytes by which it raised the peak resident size.


def measured(prepare, limit=120, cores=1, repeats=REPEATS):
    """The median Run of `prepare()()`; None past the limit.

    Imports and input belong in `prepare`, which is not measured.
    """

    def peak():
        return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def run():
        on_cores(cores)
        work = prepare()
        gc.collect()  # Or one that earlier cases have made due could fall in the timed part.
        held, started = peak(), time.perf_counter()
        answer = work()
        yield time.perf_counter() - started, answer, peak() - held

    runs = []
    while len(runs) < repeats and sum(each.seconds for each in runs) < LONG_SECONDS:
        with Supervisor() as supervisor:
            child = supervisor.start(run, time.monotonic() + limit)
            while child.running:
                supervisor.wait(1)
        assert child.outcome.status != "failed", child.outcome.reason
        if child.latest is None:
            return None
        runs.append(Run(*child.latest))
    times, answers, memories = zip(*runs, strict=True)
    assert all(answer == answers[0] for answer in answers), answers
    return Run(statistics.median(times), answers[0], max(memories))


def timed(prepare, expected, limit=120, cores=1):
    """Median seconds for `prepare()()`, which must give `expected`; None past the limit."""
    run = measured(prepare, limit, cores)
    assert not run or run.answer == expected, f"got {run.answer}, expected {expected}"
    return run and run.seconds


def timed_process(command, expected="", repeats=REPEATS, one_core=True):
    """Median seconds for a whole process, whose output must contain `expected`."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            check=True,
            preexec_fn=on_one_core if one_core else None,
        )
        times.append(time.perf_counter() - started)
        assert expected in done.stdout, done.stdout[-200:]
    return statistics.median(times)


def report(title, ours, peer, rows, mean=True, unit="s"):
    """Print rows of (case, our figure, the peer's) as Markdown. None is a run that was cut off."""
    print(f"\n### {title}\n")
    print(f"| Case | {ours} ({unit}) | {peer} ({unit}) | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for case, mine, theirs in rows:
        ratios += [mine / theirs] if mine and theirs else []
        cells = [f"{value:.3g}" if value else "cut off" for value in (mine, theirs)]
        print(
            f"| {case} | {' | '.join(cells)} | {f'{ratios[-1]:.2g}' if mine and theirs else ''} |",
            flush=True,
        )
    if mean and len(ratios) > 1:
        print(f"| **Geometric mean** | | | **{statistics.geometric_mean(ratios):.2g}** |")
