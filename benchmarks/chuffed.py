"""`learn` beside Chuffed on published MiniZinc models, as whole processes, flattening included.

Set UNRIDDLE_CHUFFED to Chuffed's .msc file, and UNRIDDLE_MINIZINC_MODELS to a folder. Each folder
within that has a model and its data files, or else models that need no data. If there is an
`instances.txt` at the top, only its lines are run: each names a model, and then any data.

Chuffed gets the better of the model's own search and `-f`. We get one run, with no flag.
"""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

from timing import on_one_core, report

import unriddle
from unriddle.runtime.processes import kill_family

LIMIT = float(os.environ.get("UNRIDDLE_MINIZINC_SECONDS", "10"))
OUTPUT = ["--output-mode", "dzn", "--output-objective"]


def instances(folder):
    if (listing := folder / "instances.txt").exists():
        return [[folder / each for each in line.split()] for line in listing.open() if line.strip()]
    found = []
    for model in sorted(folder.rglob("*.mzn")):
        data = sorted([*model.parent.rglob("*.dzn"), *model.parent.rglob("*.json")])
        found += [[model, each] for each in data] or [[model]]
    return found


def run(solver, files, *flags):
    """Its seconds and its answer; or two Nones, if it did not finish."""
    command = ["minizinc", "--solver", solver, *flags, *OUTPUT, *files]
    started = time.perf_counter()
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        preexec_fn=on_one_core,  # noqa: PLW1509 (there are no threads)
    ) as process:
        try:
            printed = process.communicate(timeout=LIMIT)[0]
        except subprocess.TimeoutExpired:
            # A solver can outlive MiniZinc, and would then slow every later run.
            kill_family(process.pid)
            return None, None
    seconds = time.perf_counter() - started
    answer = None if process.returncode else answer_in(printed)
    return answer and seconds, answer


def answer_in(printed):
    if "=====UNSATISFIABLE=====" in printed:
        return "unsatisfiable"
    if objectives := re.findall(r"^_objective = (-?\d+);", printed, re.MULTILINE):
        return f"optimal at {objectives[-1]}" if "==========" in printed else None
    return "satisfiable" if "----------" in printed else None


def measured(files, ours, peer):
    """Our seconds, and the peer's with the stated search and with `-f`."""
    runs = [run(peer, files), run(peer, files, "-f")]
    if any(seconds for seconds, _ in runs):
        runs.insert(0, run(ours, files, "--backend", "learn"))
        answers = {answer for _, answer in runs if answer}
        assert len(answers) == 1, f"the answers to {files[-1]} differ: {answers}"
        return [seconds for seconds, _ in runs]
    return None


def chuffed():
    peer, folder = map(os.environ.get, ["UNRIDDLE_CHUFFED", "UNRIDDLE_MINIZINC_MODELS"])
    if not (peer and folder):
        print("\nTo compare with Chuffed, set UNRIDDLE_CHUFFED and UNRIDDLE_MINIZINC_MODELS.")
        return
    compileall.compile_dir(Path(unriddle.__file__).parent, quiet=1)  # As installing it does.
    times = []

    def rows(ours):
        for files in instances(Path(folder)):
            if each := measured(files, ours, peer):
                times.append(each)
                yield (
                    f"{files[0].parent.name} {files[-1].stem}",
                    each[0],
                    min(filter(None, each[1:])),
                )

    with tempfile.TemporaryDirectory() as place:
        register = [sys.executable, "-m", "unriddle", "register-minizinc", "--folder", place]
        subprocess.run(register, check=True, capture_output=True)
        title = "Published MiniZinc models, as whole processes"
        report(title, "learn", "Chuffed at its best", rows(Path(place, "unriddle.msc")))
    for column, setting in enumerate(["the stated search", "`-f`"], 1):
        if ratios := [each[0] / each[column] for each in times if each[0] and each[column]]:
            mean = geometric_mean(ratios)
            print(f"\nBeside Chuffed with {setting} alone: {mean:.2f}, on {len(ratios)} instances.")
