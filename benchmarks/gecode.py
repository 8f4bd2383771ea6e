"""Gecode as a peer: its own program, on a file written beforehand, by its own clock.

It has its own global constraints. Its time is for reading and solving, at the best of three
propagation levels and two branchings. The 100×100 tour gets one setting.
"""

import itertools
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import REPEATS, on_one_core

from unriddle.exchange.flatzinc.writer import write_flatzinc
from unriddle.runtime.clock import Clock

LIMIT = 10


def run(path, every, limit=LIMIT):
    """Its statistics, with `output` and `total`; None if it was cut off."""
    command = ["fzn-gecode", "-s", *["-a"] * every, str(path)]
    with tempfile.TemporaryFile("w+") as file:
        try:
            subprocess.run(command, stdout=file, check=True, timeout=limit, preexec_fn=on_one_core)
        except subprocess.TimeoutExpired:
            return None
        file.seek(0)
        output = file.read()
    stats = {name: float(value) for name, value in re.findall(r"stat: (\w+)=([-\d.e]+)", output)}
    return stats | {"output": output, "total": stats["initTime"] + stats["solveTime"]}


def flatten(source, path):
    """Have MiniZinc write a model as FlatZinc, with every global constraint decomposed."""
    command = ["minizinc", "-c", "-G", "std", "--solver", "gecode", "-O-", source, "-o", path]
    subprocess.run(command, check=True, capture_output=True)


def written(model, level="", select="dom_w_deg"):
    return write_flatzinc(model, Clock(), gecode=True, level=level, select=select).text


def best_time(case, models):
    """Seconds to read and solve the models, at its best propagation level and branching."""
    best = None
    with tempfile.TemporaryDirectory() as folder:
        settings = itertools.product(["dom_w_deg", "first_fail"], ["", "bounds", "domain"])
        for select, level in settings if len(models[0].variables) < 5000 else [("first_fail", "")]:
            paths = [Path(folder, f"{number}.fzn") for number in range(len(models))]
            for path, model in zip(paths, models, strict=True):
                path.write_text(written(model, level, select))
            times = []
            while len(times) < REPEATS and (not times or not best or times[0] < 1.1 * best):
                runs = [
                    run(path, case.task != "one", 0.2 + 1.1 * best if best else LIMIT)
                    for path in paths
                ]
                if None in runs:
                    break
                assert _answer(case, models, runs) == case.expected
                times.append(sum(each["total"] for each in runs))
            best = min(filter(None, [best, times and statistics.median(times)]), default=None)
    return best


def _answer(case, models, runs):
    if case.task == "all":
        return sum(each["solutions"] for each in runs)
    if case.task == "one":
        return all(each["solutions"] for each in runs)
    last = re.findall(r"\[(.*)\]", runs[0]["output"])[-1]
    return int(last.split(",")[models[0].objective.index])
