"""Runs some solvers on some of the hard suite, and prints a line for each run.

python benchmarks/tune.py --solvers learn,cpsat,pumpkin --limit 10 job_shop killer
"""

import argparse
import sys
from statistics import geometric_mean

from hard.running import agree, run
from hard.suite import INSTANCES


def figures(stats):
    return " ".join(
        f"{name}={value:.3g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in stats.items()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fragments", nargs="*", help="run the instances whose names hold any")
    parser.add_argument("--solvers", default="learn", help="names, with commas between")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run")
    options = parser.parse_args()
    names = [name for name in INSTANCES if any(part in name for part in options.fragments or [""])]
    if not names:
        parser.error(f"no such instance: choose from {', '.join(INSTANCES)}")
    columns = {solver: [] for solver in options.solvers.split(",")}
    faults = []
    for name in names:
        for solver, column in columns.items():
            column.append(each := run(name, solver, options.limit))
            times = f"{each.seconds:6.2f} s ({each.processor_seconds:5.2f} cpu)"
            answer = f"{each.status:13} {'' if each.objective is None else each.objective:>6}"
            print(f"{name:29} {solver:9} {times} {answer}  {figures(each.stats)}", flush=True)
        runs = [column[-1] for column in columns.values()]
        if not agree(runs) or any(each.status == "failed" for each in runs):
            faults.append(name)
    for solver, column in columns.items():
        mean = geometric_mean(
            each.seconds if each.finished else 2 * options.limit for each in column
        )
        solved = sum(each.finished for each in column)
        print(f"{solver}: {solved} of {len(names)} solved, geometric mean {mean:.3g} s")
    if faults:
        sys.exit(f"failures or differing answers on {', '.join(faults)}")


if __name__ == "__main__":
    main()
