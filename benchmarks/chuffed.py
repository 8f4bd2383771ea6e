"""`learn` beside Chuffed on published MiniZinc models. Each is a program that reads FlatZinc.

Set UNRIDDLE_CHUFFED to Chuffed's .msc file, and UNRIDDLE_MINIZINC_MODELS to a folder. Each folder
within that has a model and its data files, or else models that need no data. If there is an
`instances.txt` at the top, only its lines are run: each names a model, and then any data.

Chuffed gets the better of the model's own search and `-f`. We get one run, with no flag.

Flattening is not timed. The manual's figures are from one run, on the Challenges of 2010 to 2019
and 2023: each problem's latest model, with its smallest data file, if Chuffed finishes it in five
seconds with `-f`.
"""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from comparing import chuffed_at, compared, place_in
from timing import report

import unriddle

LIMIT = float(os.environ.get("UNRIDDLE_MINIZINC_SECONDS", "10"))


def instances(folder):
    if (listing := folder / "instances.txt").exists():
        return [[folder / each for each in line.split()] for line in listing.open() if line.strip()]
    found = []
    for model in sorted(folder.rglob("*.mzn")):
        data = sorted([*model.parent.rglob("*.dzn"), *model.parent.rglob("*.json")])
        found += [[model, each] for each in data] or [[model]]
    return found


def chuffed():
    peer, folder = map(place_in, ["UNRIDDLE_CHUFFED", "UNRIDDLE_MINIZINC_MODELS"])
    if not (peer and folder):
        return
    compileall.compile_dir(Path(unriddle.__file__).parent, quiet=1)  # As installing it does.
    times = []

    def rows(solvers):
        for files in instances(folder):
            runs = compared(unriddle.load(*files), solvers, LIMIT)
            ours, *theirs = (each.seconds for each in runs.values())
            if any(theirs):
                times.append([ours, *theirs])
                yield f"{files[0].parent.name} {files[-1].stem}", ours, min(filter(None, theirs))

    with tempfile.TemporaryDirectory() as place:
        register = [sys.executable, "-m", "unriddle", "register-minizinc", "--folder", place]
        subprocess.run(register, check=True, capture_output=True)
        solvers = [f"minizinc:solver={place}/unriddle.msc,backend=learn", *chuffed_at(peer)]
        report("Published MiniZinc models", "learn", "Chuffed at its best", rows(solvers))
    for column, setting in enumerate(["the stated search", "`-f`"], 1):
        if ratios := [each[0] / each[column] for each in times if each[0] and each[column]]:
            mean = geometric_mean(ratios)
            print(f"\nBeside Chuffed with {setting} alone: {mean:.2f}, on {len(ratios)} instances.")
