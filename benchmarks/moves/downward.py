"""Fast Downward as a peer, from the package `up-fast-downward`.

Its translator and its search are run directly, without its driver or unified-planning. It has the
quickest of each way to state the puzzle with each of `HEURISTICS`, under A*.
"""

import importlib.util
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import on_one_core

HEURISTICS = {
    "blind": "blind()",
    "pdb": "pdb()",
    "large pdb": "pdb(greedy(10M))",
    "pairs": "cpdbs(systematic(2))",
    "cegar": "cpdbs(multiple_cegar(total_max_time=1))",
    "ipdb": "ipdb(max_time=1)",
    "long ipdb": "ipdb(max_time=5)",
}
#: Tried first. That only shortens the benchmark, since each run is cut off at the best so far.
LIKELY = {"bridge-and-torch": "large pdb", "sliding-tiles": "ipdb", "pocket-cube": "cegar"}


def program():
    """Found without importing the package, which would need unified-planning."""
    folder = Path(importlib.util.find_spec("up_fast_downward").origin).parent
    return folder / "downward/builds/release/bin/downward"


def process(command, limit, **options):
    """Its seconds on one core, and what it printed; or None, if it is cut off."""
    options |= {"capture_output": True, "text": True, "preexec_fn": on_one_core}
    started = time.perf_counter()
    try:
        done = subprocess.run(command, timeout=limit, check=False, **options)
    except subprocess.TimeoutExpired:
        return None
    assert not done.returncode, done.stdout[-500:] + done.stderr[-500:]
    return time.perf_counter() - started, done.stdout


def quickest(puzzle, tasks, limit):
    """Its seconds in all, those of search, its heuristic and the plan's cost; or None."""
    best, translator = None, [sys.executable, "-m", "fast_downward.translate", "domain", "problem"]
    for domain, problem in tasks:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "domain").write_text(domain)
            Path(folder, "problem").write_text(problem)
            if not (translated := process(translator, limit, cwd=folder)):
                continue
            options = {"cwd": folder, "input": Path(folder, "output.sas").read_text()}
            for name in sorted(HEURISTICS, key=lambda name: name != LIKELY.get(puzzle)):
                command = [program(), "--search", f"astar({HEURISTICS[name]})"]
                if searched := process(command, limit - translated[0], **options):
                    limit = translated[0] + searched[0]  # The rest matter only if they beat it.
                    cost = int(re.search(r"Plan cost: (\d+)", searched[1])[1])
                    best = limit, searched[0], name, cost
    return best
