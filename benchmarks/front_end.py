"""Large models with an easy search, where building, reading and lowering take the time.

The FlatZinc files are MiniZinc's decompositions, of 6 to 11 MB, and both sides follow the same
search. Each time is a median of seven.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import gecode
from timing import on_one_core, report, timed_process

HERE = Path(__file__).resolve().parent
BASELINE = "1dbe2f7"
REPEATS = 7
# By default Gecode copies the whole model every few levels, which is slower on all of these.
GECODE = ["fzn-gecode", "-c-d", "1000000", "-a-d", "1000000"]


def building_time(package_folder=None):
    settings = os.environ | ({"PYTHONPATH": package_folder} if package_folder else {})
    command = [sys.executable, HERE / "building.py", "50000"]
    printed = subprocess.check_output(command, text=True, env=settings, preexec_fn=on_one_core)
    seconds, file = printed.split(maxsplit=1)
    assert file.startswith(package_folder or "")
    return float(seconds)


def in_turns(ours, theirs):
    """The two medians. They take turns, so that a busy spell slows both."""
    return map(statistics.median, zip(*[(ours(), theirs()) for _ in range(REPEATS)], strict=True))


def flatzinc_row(source, path):
    gecode.flatten(source, path)
    ours = [shutil.which("fzn-unriddle", path=Path(sys.executable).parent), path]
    times = in_turns(
        lambda: timed_process(ours, "----------", repeats=1),
        lambda: timed_process([*GECODE, path], "----------", repeats=1),
    )
    assert solution(ours) == solution([*GECODE, path])
    return f"{source.stem}, {path.stat().st_size / 1e6:.0f} MB", *times


def solution(command):
    return subprocess.check_output(command, text=True).replace(" ", "").split()


def front_end():
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, BASELINE], cwd=HERE.parent, check=True)
        subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
        times = in_turns(building_time, lambda: building_time(folder))
        report("Building and lowering", "Now", BASELINE, [("50,000 constraints", *times)])
        sources = sorted((HERE / "minizinc" / "large").glob("*.mzn"))
        rows = (flatzinc_row(source, Path(folder, "model.fzn")) for source in sources)
        report("Large FlatZinc files, as whole processes", "Unriddle", "Gecode", rows)
